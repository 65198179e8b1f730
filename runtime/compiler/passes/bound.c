/* Bounds each output's error, and adds the nodes of the outputs.
 *
 * The rules of estimates add worst case to worst case, which through a deep network says little.
 * Where they leave an output no bit, or bits were asked for, trials in the clear have the last
 * word. */
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/graph/trials.h"
#include "runtime/compiler/passes/witness.h"
#include "runtime/io/compact.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/witness.h"
#include "runtime/params/grouping.h"

#include <stdlib.h>

enum { WORST_OVER_RMS = 8 };

/* ---- Trials ---- */

static bool keeps_a_bit(const struct nodes *code, node_id id) {
    const struct facts *facts = &node_at(code, id)->facts;
    return estimated_bits(code->set, &facts->values, facts->count) >= 1;
}

static bool blame_first_without_a_bit(const struct compilation *c) {
    const tutti_program *p = c->program;
    term_id blamed = 0;
    for (node_id id = 1; id <= p->code.all.count && !blamed; id++)
        if (node_at(&p->code, holder_of(&p->code, id))->operation != OP_INPUT &&
            !keeps_a_bit(&p->code, id))
            blamed = node_at(&p->code, id)->remark.term;
    fault_set(c->fault, FAULT_INVALID,
              "it is predicted to keep no bit on %s; state narrower ranges, or compile for bits",
              p->set.name);
    return blame_term(p, blamed ? blamed : p->outputs.all.at->term, c->fault);
}

/* A stored program has no samples, and its inputs' ranges may hold far more than they did. */
static bool try_in_clear(struct compilation *c, struct tried_errors *errors) {
    struct own_error *own = collect_own_errors(c->program, c->fault);
    struct trials trials = {own, c->keeps_errors, c->wants_trials, .errors = errors};
    bool tried = own && run_trials(c->program, &trials, c->fault);
    free(own);
    c->worst_share = trials.worst_share;
    return tried && (c->wants_trials || c->keeps_errors || c->worst_share <= 0.25 ||
                     blame_first_without_a_bit(c));
}

/* ---- One output ---- */

struct result {
    struct port *port;
    const struct term *term;
    node_id *parts;
    uint32_t count;
    struct tried_errors errors;
};

static double error_of(const struct nodes *code, node_id x) {
    const struct facts *facts = &node_at(code, x)->facts;
    return worst_error(code->set, &facts->values, facts->count);
}

/* The witness is raised above the output's own imaginary noise, in which it would hide. Its
 * conjugate takes away its imaginary parts, which would reach the output's values. */
static struct testimony witness_for(const struct compilation *c, const struct result *o) {
    struct nodes *code = &c->program->code;
    struct testimony w = c->witness;
    double noise = fmin(1.5 * WORST_OVER_RMS * o->errors.noise, error_of(code, *o->parts)),
           whole = fmin(ceil(noise / quiet_bound(code->set, w) / 2), 0x1p40);
    node_id x = nodes_scale(code, w.node, whole);
    x = nodes_add(
        code,
        (struct node){OP_ADD,
                      .inputs = {x, nodes_add(code, (struct node){OP_CONJUGATE, .inputs = {x}})}});
    struct estimate e =
        with_noise(code->set, (struct estimate){.deviation = 2 * whole * w.deviation},
                   3 * rounding_variance(code->set), code->set->entry_level);
    return (struct testimony){x, 2 * whole * w.bias + noise, e.deviation, 2 * whole * w.reach};
}

/* Half of what would wrap around, which leaves room for the error and a witness. */
static bool level_holds(const struct set *set, unsigned level, double magnitude) {
    return magnitude <= level_capacity(set, level) / 2;
}

/* Whether it is right, and cannot wrap around, however far a row leaves the fitted ranges. */
static bool is_always_right(const struct compilation *c, const struct result *o, unsigned level) {
    return o->term->is_sound && (is_proved(o->term) || level_holds(&c->program->set, level,
                                                                   magnitude_of(o->term->proved)));
}

/* The lowest level that holds so much, if the output is to be small; and one that the witness has.
 */
static unsigned level_for(const struct compilation *c, const struct result *o, double reach) {
    const struct nodes *code = &c->program->code;
    unsigned level = facts_of(code, *o->parts).level;
    if (c->witness.node && facts_of(code, c->witness.node).level < level)
        level = facts_of(code, c->witness.node).level;
    while (c->is_frugal && level > code->set->entry_level &&
           level_holds(code->set, level - 1, reach))
        level--;
    return level;
}

/* Decryption holds any other output to its range. */
static bool is_typical(const struct compilation *c, const struct result *o, node_id x) {
    struct facts facts = facts_of(&c->program->code, x);
    return has_typical_range(o->term) && !facts.bootstraps && is_always_right(c, o, facts.level);
}

/* The bootstraps of a stored program may now lie elsewhere, so its ciphertexts get the larger of
 * the error that it stated and the one that is found now. */
static node_id with_trials(const struct compilation *c, const struct result *o, node_id x,
                           double lowering) {
    struct nodes *code = &c->program->code;
    double usual = hypot(WORST_OVER_RMS * o->errors.rms, lowering),
           worst = fmax(usual, o->errors.stray + hypot(WORST_OVER_RMS * o->errors.noise, lowering));
    struct remark remark = {.is_typical = is_typical(c, o, x), .ruled = error_of(code, x)};
    worst = fmax(o->errors.allowance * worst, c->keeps_errors ? o->port->error : 0);
    remark.tried = fmin(worst, remark.ruled);
    remark.bias = fmax(remark.tried - usual, 0);
    c->program->validity.is_error_proved &= remark.tried == remark.ruled;
    return nodes_add(code, (struct node){OP_TRIED, {x}, .remark = remark});
}

/* Where a proof or a witness vouches for a result, leaving the fitted range is no reason to refuse
 * it. */
static node_id with_proved_range(const struct compilation *c, const struct result *o, node_id x) {
    struct nodes *code = &c->program->code;
    struct facts facts = facts_of(code, x);
    if (is_proved(o->term) || !is_always_right(c, o, facts.level) ||
        (is_typical(c, o, x) && !c->witness.node && c->program->rows == 1))
        return x;
    struct remark remark = {o->term->proved, (uint32_t)facts.count, facts.padding, .term = 0};
    return nodes_add(code, (struct node){OP_STATED, {x}, .remark = remark});
}

static node_id finish_part(const struct compilation *c, const struct result *o, node_id x,
                           unsigned level) {
    struct nodes *code = &c->program->code;
    struct estimate rounding =
        with_noise(code->set, (struct estimate){0}, rounding_variance(code->set), level);
    double lowering = facts_of(code, x).level > level ? WORST_OVER_RMS * rounding.deviation : 0;
    x = with_proved_range(c, o, nodes_lower(code, x, level));
    return x ? with_trials(c, o, x, lowering) : 0;
}

static bool check_room(const struct compilation *c, const struct result *o, unsigned level,
                       double reach) {
    const tutti_program *p = c->program;
    if (reach < level_capacity(&p->set, level) || (p->rows == 1 && !c->witness.node))
        return true;
    fault_set(c->fault, FAULT_LEVEL,
              "with its witness it may reach %.3g, and %s holds %.3g there; compile for bits, or "
              "for another set",
              reach, p->set.name, level_capacity(&p->set, level));
    return blame_term(p, o->port->term, c->fault);
}

/* In a batch, no row may overflow, however far it has left its ranges. */
static bool add_output_nodes(const struct compilation *c, const struct result *o,
                             size_t first_port) {
    tutti_program *p = c->program;
    struct testimony witness = c->witness.node ? witness_for(c, o) : (struct testimony){0};
    double threshold = quiet_bound(&p->set, witness), error = 0,
           proved = magnitude_of(o->term->proved),
           reach = p->rows > 1 ? 1.01 * proved + witness.reach + threshold
                               : magnitude_of(o->term->range) + threshold;
    unsigned level = level_for(c, o, fmax(reach, proved));
    for (uint32_t i = 0; i < o->count && !p->code.failed; i++) {
        node_id x = finish_part(c, o, o->parts[i], level);
        x = witness.node ? nodes_witnessed(&p->code, x, witness.node, threshold) : x;
        error = x ? fmax(error, error_of(&p->code, x)) : error;
        nodes_add(
            &p->code,
            (struct node){OP_COPY, {x}, .port = (int64_t)(first_port + i), .is_output = true});
    }
    p->validity.is_proved &= is_always_right(c, o, level);
    if (!c->keeps_errors) {
        o->port->range = o->term->range;
        o->port->error = ROUNDING_GROWTH * error;
        o->port->reach =
            p->rows > 1 || p->validity.is_proved ? fmax(reach, proved) + error : INFINITY;
    }
    return !p->code.failed && check_room(c, o, level, reach + error);
}

/* ---- The pass ---- */

static double widest_undecided(const tutti_program *p) {
    double widest = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        if (term->is_live && term->approximation.cubics && term->form.function == FUNCTION_SIGN)
            widest = fmax(widest, undecided_within(&term->approximation));
    return widest;
}

static bool needs_trials(const struct compilation *c) {
    const tutti_program *p = c->program;
    const node_id *result = c->results;
    bool needs = c->keeps_errors ? p->is_simulated : c->wants_trials;
    for (size_t k = 0; k < p->outputs.all.count; k++)
        for (uint32_t i = 0; i < parts_of(p->outputs.all.at[k].length, p->width); i++)
            needs |= !keeps_a_bit(&p->code, *result++);
    return needs;
}

/* The error of its approximation is known only at the points of a grid. */
static bool has_own_function(const tutti_program *p) {
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        if (term->is_live && term->form.kind == TERM_FUNCTION &&
            term->form.function == FUNCTION_CUSTOM)
            return true;
    return false;
}

static bool add_outputs(struct compilation *c, const struct tried_errors *errors) {
    tutti_program *p = c->program;
    p->validity = (tutti_program_validity){!c->witness.node, c->witness.node, !has_own_function(p),
                                           p->validity.refusals, widest_undecided(p)};
    for (size_t k = 0, first = 0; k < p->outputs.all.count; k++) {
        struct port *port = &p->outputs.all.at[k];
        struct result o = {port, term_at(p, port->term), c->results + first,
                           parts_of(port->length, p->width),
                           errors ? errors[k] : (struct tried_errors){INFINITY, INFINITY, 0, 1}};
        if (!add_output_nodes(c, &o, first))
            return false;
        first += o.count;
    }
    return true;
}

static bool bound(struct compilation *c) {
    tutti_program *p = c->program;
    bool is_tried = needs_trials(c);
    p->is_simulated = c->keeps_errors ? p->is_simulated : is_tried;
    struct tried_errors *errors = is_tried ? calloc(p->outputs.all.count, sizeof *errors) : NULL;
    bool done = (!is_tried ||
                 ((errors || out_of_memory(c->fault, "a program")) && try_in_clear(c, errors))) &&
                add_outputs(c, errors);
    free(errors);
    return done;
}

static void describe(const struct compilation *c, FILE *file) {
    const tutti_program *p = c->program;
    size_t listed = 0;
    fputs(p->validity.is_error_proved ? "by the rules\n" : "by trials in the clear\n", file);
    for (size_t i = 0; i < p->outputs.all.count && may_list(file, &listed); i++)
        fprintf(file, "    output %zu errs by at most %.2g%s\n", i, p->outputs.all.at[i].error,
                p->outputs.units ? " of its unit" : "");
    if (p->validity.undecided > 0)
        fprintf(file, "    but a sign is undecided within %.2g of 0\n", p->validity.undecided);
}

const struct pass bound_pass = {"bound", bound, describe};
