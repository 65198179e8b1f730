#include "runtime/words/run.h"

#include "runtime/executor/execute.h"
#include "runtime/executor/runtime.h"
#include "runtime/nodes/order.h"
#include "runtime/words/forest_circuit.h"
#include "runtime/words/rules.h"

#include <stdlib.h>
#include <string.h>

/* ---- Terms ---- */

static struct word lower_term(struct circuit *c, const struct formula_term *term,
                              const struct word *words) {
    const struct formula_form *form = &term->form;
    const uint32_t *x = form->operands;
    if (form->kind == FORMULA_PLAIN)
        return (struct word){form->type, form->length, term->values,
                             .is_uniform = form->length == 1};
    return form->kind == FORMULA_SLICE ? word_slice(c, words[*x], form->first, form->length)
                                       : APPLY(c, form->op, words[x[0]], words[x[1]], words[x[2]]);
}

/* `words` has a place for each term, from 1, and those of the inputs are filled. */
static void lower_terms(struct circuit *c, const struct formula *f, struct word *words) {
    if (f->forest)
        words[2] = forest_scores(c, f->forest, bits_of(c, words[1]));
    for (uint32_t id = 1; !f->forest && id <= f->terms.count && !has_failed(c); id++)
        if (formula_at(f, id)->form.kind != FORMULA_INPUT)
            words[id] = lower_term(c, formula_at(f, id), words);
}

/* Plain operands fold as they are lowered, and that needs no set. */
bool evaluate_formula(const struct formula *f, const uint64_t *inputs, uint64_t *outputs,
                      struct fault *fault) {
    struct circuit c = {{.fault = fault}, .pitch = 1};
    struct word *words = nodes_allocate(&c.list, f->terms.count + 1, sizeof *words);
    for (size_t k = 0; k < f->inputs.count && !has_failed(&c); k++) {
        const struct formula_form *form = &formula_at(f, f->inputs.at[k])->form;
        words[f->inputs.at[k]] = (struct word){form->type, form->length, .values = inputs};
        c.list.failed = !check_integers_given(
            &(tutti_integers){form->type, inputs, .length = form->length}, fault);
        inputs += form->length;
    }
    if (words && !has_failed(&c))
        lower_terms(&c, f, words);
    for (size_t k = 0; words && k < f->outputs.count && !has_failed(&c); k++)
        for (size_t i = 0; i < words[f->outputs.at[k]].length; i++)
            *outputs++ = value_at(words[f->outputs.at[k]], i);
    nodes_free(&c.list);
    return !has_failed(&c);
}

/* ---- One run ---- */

/* An input, or an output. */
struct array {
    struct word_facts facts;
    char *rows;              /* of all its runs */
    tutti_ciphertext *parts; /* of an output, which one run writes */
};

struct run {
    const struct formula *formula;
    const struct set *set;
    struct array *inputs, *outputs;
    size_t index;
};

static struct word input_word(struct circuit *c, const struct array *x, size_t run) {
    const struct word_facts *f = &x->facts;
    struct digits bits = new_digits(c, layout_in(c->list.set, f));
    size_t bytes = word_part_bytes(c->list.set, f), first = run * layout_parts(bits.layout);
    FOR_EACH_PART (i, c, bits)
        bits.parts[i].node =
            nodes_input(&c->list, (struct facts){f->level, .count = c->list.set->slots},
                        x->rows ? x->rows + (first + i) * bytes : NULL);
    bits.error = (struct digit_error){f->deviation, f->bias, f->shared};
    return word_of(c, f->type, f->length, bits);
}

static void add_addend(struct circuit *c, struct digits x, size_t number, struct array *out) {
    struct word_facts *f = &out->facts;
    x = digits_at_level(c, x, f->level);
    struct digit_error e =
        error_of_either(x.error, (struct digit_error){f->deviation, f->bias, f->shared});
    f->top = x.top > f->top ? (uint16_t)x.top : f->top;
    f->shared = (uint16_t)e.shared, f->deviation = e.deviation, f->bias = e.bias;
    if (require_readable(c, x.error) && !out->parts &&
        !(out->parts = calloc(parts_in_run(c->list.set, f), sizeof *out->parts)))
        (void)nodes_fail(&c->list, FAULT_MEMORY, "out of memory for a result; free some");
    FOR_EACH_PART (i, c, x)
        nodes_output(&c->list, x.parts[i].node, &out->parts[number * layout_parts(x.layout) + i]);
}

/* Every run has the same circuit, and so gives its outputs the same facts. A forest's scores stay a
 * pile for each grove. */
static void add_output(struct circuit *c, const struct run *r, struct word x, struct array *out) {
    const struct forest *forest = r->formula->forest;
    struct digits bits = forest ? (struct digits){0} : bits_of(c, x);
    out->facts = (struct word_facts){x.type,
                                     (uint32_t)x.length,
                                     r->inputs->facts.rows,
                                     c->pitch,
                                     forest ? r->set->entry_level : digits_level(c, bits),
                                     .more_addends = forest ? x.count - 1 : 0,
                                     .unit = forest ? forest->shape.unit : 0};
    for (size_t k = 0; k <= out->facts.more_addends && !has_failed(c); k++)
        add_addend(c, forest ? x.addends[k] : bits, k, out);
}

static struct nodes nodes_of_run(const struct run *r, struct fault *fault) {
    const struct formula *f = r->formula;
    struct circuit c;
    circuit_open(&c, r->set, r->inputs->facts.pitch, fault);
    struct word *words = nodes_allocate(&c.list, f->terms.count + 1, sizeof *words);
    for (size_t k = 0; words && k < f->inputs.count; k++)
        words[f->inputs.at[k]] = input_word(&c, &r->inputs[k], r->index);
    if (words && !has_failed(&c))
        lower_terms(&c, f, words);
    for (size_t k = 0; words && k < f->outputs.count && !has_failed(&c); k++)
        add_output(&c, r, words[f->outputs.at[k]], &r->outputs[k]);
    circuit_close(&c);
    (void)(drop_unread(&c.list) && gather_bootstraps(&c.list));
    return c.list;
}

static bool run_open(struct run *r, const struct formula *f, const struct set *set,
                     struct fault *fault) {
    *r = (struct run){f, set,
                      .inputs = calloc(f->inputs.count + f->outputs.count, sizeof *r->inputs)};
    r->outputs = r->inputs ? r->inputs + f->inputs.count : NULL;
    return r->inputs || out_of_memory(fault, "a program's inputs");
}

static void run_close(struct run *r) {
    for (size_t k = 0; r->outputs && k < r->formula->outputs.count; k++) {
        struct array *out = &r->outputs[k];
        for (size_t i = 0; out->parts && i < parts_in_run(r->set, &out->facts); i++)
            ciphertext_clear(&out->parts[i]);
        free(out->parts);
        free(out->rows);
    }
    free(r->inputs);
}

/* What the input must be, but for its rows and its error. */
static struct word_facts facts_wanted(const struct formula *f, const struct set *set,
                                      size_t index) {
    const struct formula_form *form = &formula_at(f, f->inputs.at[index])->form;
    return f->forest ? facts_of_features(f->forest, set, 1)
                     : (struct word_facts){form->type, form->length, .rows = 1, .pitch = 1};
}

bool typical_run(const struct formula *f, const struct set *set, struct nodes *list,
                 struct fault *fault) {
    struct run r;
    *list = (struct nodes){.failed = !run_open(&r, f, set, fault)};
    for (size_t k = 0; !list->failed && k < f->inputs.count; k++) {
        r.inputs[k].facts = facts_wanted(f, set, k);
        r.inputs[k].facts.level = set->exit_level;
        r.inputs[k].facts.deviation = error_of_encryption(set, true).deviation;
    }
    if (!list->failed)
        *list = nodes_of_run(&r, fault);
    for (size_t i = 0; i < list->all.count; i++)
        list->all.at[i].destination = NULL;
    run_close(&r);
    return !list->failed;
}

/* ---- All runs ---- */

static bool check_input(const struct run *r, size_t index, struct fault *fault) {
    struct word_facts has = r->inputs[index].facts,
                      wanted = facts_wanted(r->formula, r->set, index);
    if (has.purpose != wanted.purpose || has.unit != 0)
        return fail(fault, FAULT_MISMATCH,
                    wanted.purpose
                        ? "input %zu was not encrypted for this forest; encrypt the features for it"
                        : "input %zu belongs to a forest, and nothing else can compute on it",
                    index);
    if (has.type != wanted.type || has.length != wanted.length)
        return fail(fault, FAULT_MISMATCH, "input %zu has %u of %s, but the program takes %u of %s",
                    index, has.length, type_name(has.type), wanted.length, type_name(wanted.type));
    return has.rows == r->inputs->facts.rows ||
           fail(fault, FAULT_MISMATCH,
                "the operands are batches of %u and of %u rows; give equally many",
                r->inputs->facts.rows, has.rows);
}

static bool check_outputs(const struct run *r, struct fault *fault) {
    for (size_t k = 0; k < r->formula->outputs.count; k++) {
        size_t values = (size_t)formula_at(r->formula, r->formula->outputs.at[k])->form.length *
                        r->inputs->facts.rows;
        if (values > TUTTI_MAX_INTEGERS)
            return fail(
                fault, FAULT_INVALID,
                "the result would have %zu integers, and an array has at most %d; give fewer rows",
                values, TUTTI_MAX_INTEGERS);
    }
    return true;
}

static bool collect_output(const struct run *r, struct array *out, struct fault *fault) {
    size_t bytes = word_part_bytes(r->set, &out->facts), parts = parts_in_run(r->set, &out->facts);
    if (!out->rows && !(out->rows = rows_allocate(word_parts(r->set, &out->facts) * bytes, fault)))
        return false;
    for (size_t i = 0; i < parts; i++) {
        memcpy(out->rows + (r->index * parts + i) * bytes, out->parts[i].rows, bytes);
        ciphertext_clear(&out->parts[i]);
    }
    return true;
}

/* With several runs, progress goes by those. */
static bool run_all(tutti_runtime *runtime, const tutti_keys *keys, struct run *r,
                    struct fault *fault) {
    size_t runs = word_runs(&r->inputs->facts);
    struct progress within = runtime->progress;
    within.report = runs > 1 ? NULL : within.report;
    bool done = true;
    for (; done && r->index < runs; r->index++) {
        struct nodes list = nodes_of_run(r, fault);
        done = execute_reporting(runtime, keys, &list, within);
        for (size_t k = 0; done && k < r->formula->outputs.count; k++)
            done = collect_output(r, &r->outputs[k], fault);
        done =
            done && (runs == 1 || progress_advance(runtime->progress, "computing",
                                                   (double)(r->index + 1) / (double)runs, fault));
    }
    return done;
}

bool run_formula(tutti_runtime *runtime, const tutti_keys *keys, const struct formula *f,
                 const tutti_ciphertext *const *inputs, tutti_ciphertext *const *outputs,
                 struct fault *fault) {
    struct run r;
    bool done = run_open(&r, f, &keys->lineage.set, fault);
    for (size_t k = 0; done && k < f->inputs.count; k++) {
        r.inputs[k] = (struct array){inputs[k]->words, .rows = inputs[k]->rows};
        done = check_input(&r, k, fault);
    }
    done = done && check_outputs(&r, fault) && run_all(runtime, keys, &r, fault);
    for (size_t k = 0; done && k < f->outputs.count; k++) {
        words_assign(outputs[k], &keys->lineage, r.outputs[k].facts, r.outputs[k].rows);
        r.outputs[k].rows = NULL;
    }
    run_close(&r);
    return done;
}
