#include "runtime/compiler/graph/terms.h"

#include "runtime/compiler/graph/kinds.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

term_id run_out_of_memory(tutti_program *p) {
    p->failed = !out_of_memory(&p->fault, "a program");
    return 0;
}

bool is_open(tutti_program *p) {
    if (p->is_normalised)
        (void)program_fail(p, "no node can be added after tutti_program_fit; call that last");
    if (is_exact(p))
        (void)program_fail(p, "a program of integers or of a forest takes no node of real numbers");
    return !p->failed && !p->is_compiled;
}

/* ---- Plain operands ---- */

uint32_t add_plain(tutti_program *p, const double *entries, size_t rows, size_t columns) {
    return add_plain_map(p, &(struct linear_map){rows, columns, .entries = (double *)entries});
}

uint32_t add_plain_map(tutti_program *p, const struct linear_map *map) {
    if (!is_open(p))
        return 0;
    tutti_matrix *plain = map->entries ? matrix_of_map(map, &p->fault) : NULL;
    if (!plain) {
        struct fault cause = p->fault;
        p->failed = !fail(&p->fault, map->entries ? cause.kind : FAULT_INVALID,
                          "the plain operand of node %zu: %.440s", p->terms.count + 1,
                          map->entries ? cause.message : "it is NULL");
        return 0;
    }
    uint64_t hash = hash_map(map);
    struct index_entry *place = index_make_room(&p->plain_index, p->plains.count)
                                    ? first_place(&p->plain_index, hash)
                                    : NULL;
    for (; place && place->number; place = next_place(&p->plain_index, place)) {
        struct linear_map known = map_of(p->plains.at[place->number - 1]);
        if (place->hash == hash && maps_are_equal(&known, map)) {
            matrix_destroy(plain);
            return place->number;
        }
    }
    if (place)
        ARRAY_PUSH(p->plains, plain);
    if (!place || p->plains.failed) {
        matrix_destroy(plain);
        return run_out_of_memory(p);
    }
    plain->number = (uint32_t)p->plains.count;
    *place = (struct index_entry){hash, plain->number};
    return place->number;
}

/* ---- Terms ---- */

/* A term reads only earlier ones, so there can be no cycle. */
static bool check_operands(tutti_program *p, struct term_form form) {
    const struct term_row *row = term_rows[form.kind];
    size_t own = p->terms.count + 1;
    const term_id operands[] = {form.x, form.y};
    if (row->operands && (!form.x || (row->operands == 2 && !form.y)))
        return program_fail(p, "node %zu, %s, reads node 0, and nodes count from 1", own,
                            row->name);
    for (unsigned i = 0; i < 2; i++)
        if (i < row->operands ? operands[i] >= own : operands[i] != 0)
            return program_fail(
                p,
                "node %zu, %s, reads node %u, which is not an earlier one; a program has no cycles",
                own, row->name, operands[i]);
    if (row->has_plain ? form.plain == 0 || form.plain > p->plains.count : form.plain != 0)
        return program_fail(p, "node %zu has no plain values %u", own, form.plain);
    if (row->has_plain && form.kind != TERM_MATRIX && p->plains.at[form.plain - 1]->sparsity.spans)
        return program_fail(p, "node %zu has a sparse matrix for its plain values", own);
    return (form.tolerance >= 0 && form.tolerance < INFINITY) ||
           program_fail(p, "node %zu is to err by %g; give a positive error, or 0", own,
                        form.tolerance);
}

static bool complete_form(tutti_program *p, struct term_form *form) {
    if (form->kind >= TERM_KINDS || p->terms.count >= TUTTI_MAX_NODES)
        return program_fail(p, "a program has at most %d nodes, each of a known kind",
                            TUTTI_MAX_NODES);
    if (!check_operands(p, *form))
        return false;
    form->length = term_rows[form->kind]->length(p, *form);
    if (term_rows[form->kind]->commutes && form->x > form->y)
        *form = (struct term_form){form->kind, form->y, form->x, .length = form->length};
    return (form->length >= 1 && form->length <= TUTTI_MAX_LENGTH) ||
           program_fail(p, "node %zu would have %u values; give it 1 to %d", p->terms.count + 1,
                        form->length, TUTTI_MAX_LENGTH);
}

term_id add_term(tutti_program *p, struct term_form form, struct custom_function custom) {
    if (!is_open(p) || !complete_form(p, &form))
        return 0;
    if (!index_make_room(&p->term_index, p->terms.count))
        return run_out_of_memory(p);
    uint64_t hash = XXH3_64bits(&form, sizeof form);
    struct index_entry *place = first_place(&p->term_index, hash);
    for (; place->number; place = next_place(&p->term_index, place)) {
        const struct term *known = term_at(p, place->number);
        if (place->hash == hash && known->custom.at == custom.at &&
            known->custom.context == custom.context &&
            memcmp((const char *)&known->form, (const char *)&form, sizeof form) == 0)
            return place->number;
    }
    ARRAY_PUSH(p->terms, (struct term){form, term_rows[form.kind]->type, .custom = custom});
    if (p->terms.failed)
        return run_out_of_memory(p);
    *place = (struct index_entry){hash, (uint32_t)p->terms.count};
    return place->number;
}

term_id add_product(tutti_program *p, const struct linear_map *map, term_id x) {
    return add_term(p, (struct term_form){TERM_MATRIX, x, .plain = add_plain_map(p, map)},
                    (struct custom_function){0});
}

term_id add_with_values(tutti_program *p, enum term_kind kind, term_id x, const double *values,
                        size_t count) {
    size_t equal = 1;
    while (equal < count && is_close(values[equal], *values))
        equal++;
    if (equal == count && *values == (kind == TERM_MULTIPLY_PLAIN))
        return x;
    return add_term(
        p, (struct term_form){kind, x, .plain = add_plain(p, values, 1, equal < count ? count : 1)},
        (struct custom_function){0});
}

bool has_terms(const tutti_program *p, enum term_kind kind) {
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        if (term->form.kind == kind)
            return true;
    return false;
}

bool blame_term(const tutti_program *p, term_id id, struct fault *fault) {
    struct fault cause = *fault;
    return fail(fault, cause.kind, "node %u, %s: %.440s", id, name_of_term(term_at(p, id)),
                cause.message);
}

/* ---- Ports and ranges ---- */

static bool check_node(tutti_program *p, term_id x) {
    return is_open(p) &&
           ((x && x <= p->terms.count) || program_fail(p, "the program has no node %u", x));
}

term_id state_term_range(tutti_program *p, term_id x, struct range range) {
    if (!check_node(p, x))
        return 0;
    if (!(range.low <= range.high && magnitude_of(range) < 1e100))
        return program_fail(p,
                            "[%g, %g] is no range for node %u; give finite ends, the lower first",
                            range.low, range.high, x);
    struct term *term = term_at(p, x);
    term->claim = RANGE_STATED;
    term->stated = range;
    if (term->form.kind == TERM_INPUT && term->form.input < p->inputs.all.count)
        p->inputs.all.at[term->form.input].range = range;
    return x;
}

term_id add_input(tutti_program *p, size_t length, struct range range) {
    if (length > TUTTI_MAX_LENGTH || p->inputs.all.count >= TUTTI_MAX_PORTS)
        return program_fail(p, "a program has at most %d inputs, each of 1 to %d values",
                            TUTTI_MAX_PORTS, TUTTI_MAX_LENGTH);
    struct term_form form = {TERM_INPUT, .length = (uint32_t)length,
                             .input = (uint32_t)p->inputs.all.count};
    term_id x = add_term(p, form, (struct custom_function){0});
    if (range.low != -INFINITY || range.high != INFINITY)
        x = state_term_range(p, x, range);
    if (!x)
        return 0;
    p->sample_count = 0; /* they lack this input */
    ARRAY_PUSH(p->inputs.all, (struct port){x, form.length, range, .vector = form.input});
    return p->inputs.all.failed ? run_out_of_memory(p) : x;
}

term_id add_output(tutti_program *p, term_id x) {
    if (!check_node(p, x))
        return 0;
    if (p->outputs.all.count >= TUTTI_MAX_PORTS)
        return program_fail(p, "a program has at most %d outputs", TUTTI_MAX_PORTS);
    struct port port = {
        x, term_at(p, x)->form.length, {NAN, NAN}, NAN, .vector = (uint32_t)p->outputs.all.count};
    ARRAY_PUSH(p->outputs.all, port);
    return p->outputs.all.failed ? run_out_of_memory(p) : x;
}

tutti_program *program_create(void) {
    tutti_program *p = calloc(1, sizeof *p);
    if (p)
        *p = (tutti_program){.rows = 1, .batch = 1, .validity.refusals = NAN};
    return p;
}

void program_destroy(tutti_program *p) {
    if (!p)
        return;
    for (size_t i = 0; i < p->terms.count; i++)
        approximation_free(&p->terms.at[i].approximation);
    for (size_t i = 0; i < p->plains.count; i++)
        matrix_destroy(p->plains.at[i]);
    nodes_free(&p->code);
    texts_free(&p->texts);
    free_tensors(p);
    formula_free(&p->formula);
    void *arrays[] = {p->terms.at,
                      p->report,
                      p->plains.at,
                      p->inputs.all.at,
                      p->outputs.all.at,
                      p->term_index.entries,
                      p->plain_index.entries,
                      p->samples,
                      p->inputs.units,
                      p->outputs.units,
                      p->needs.rotations.steps,
                      p};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
}
