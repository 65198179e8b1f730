/* Turns steps into nodes, at their levels and with their bootstraps. After each settled result, a
 * remark states what the compiler knows of it. */
#include "runtime/compiler/graph/held.h"
#include "runtime/compiler/passes/passes.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/lookups.h"
#include "runtime/nodes/polynomials.h"
#include "runtime/nodes/shard.h"

#include <stdlib.h>

struct emitted {
    node_id node;    /* the latest, which may be a bootstrap of the first */
    double rounding; /* what shrinking has left of it, which the next step makes up for */
};

struct emission {
    struct nodes *list;
    const struct scaled_steps *steps;
    struct emitted *all;
    uint32_t ports;
};

struct emitting {
    struct emission *e;
    const struct scaled_step *step;
    struct emitted *own;
    node_id x, y;
    double size;       /* its coefficient, for a result with its gain */
    double multiplier; /* the same, for one that multiplies an operand with a gain of its own */
};

static node_id emit_input(struct nodes *list, const struct emitting *o) {
    struct facts fresh =
        fresh_facts(list->set, o->step->length, list->set->exit_level, true, o->step->range);
    return nodes_push(list, (struct node){OP_INPUT, .port = o->e->ports++, .facts = fresh});
}

static node_id emit_keep(struct nodes *list, const struct emitting *o) {
    (void)list;
    return o->x;
}

static node_id emit_binary(struct nodes *list, const struct emitting *o) {
    enum step_kind kind = o->step->kind;
    enum operation operation = kind == STEP_ADD        ? OP_ADD
                               : kind == STEP_SUBTRACT ? OP_SUBTRACT
                                                       : OP_MULTIPLY;
    return nodes_add(list, (struct node){operation, .inputs = {o->x, o->y}});
}

static node_id emit_shift(struct nodes *list, const struct emitting *o) {
    return nodes_add_constant(list, o->x, o->size);
}

/* The step's plain values or ones, times `factor`, from its place on. */
static struct values plain_times(struct nodes *list, const struct scaled_step *step,
                                 double factor) {
    double *values = nodes_values(list, step->place + step->plain.count);
    for (size_t i = 0; values && i < step->plain.count; i++)
        values[step->place + i] = factor * (step->plain.at ? step->plain.at[i] : 1);
    return (struct values){values, values ? step->place + step->plain.count : 0};
}

static node_id emit_add_plain(struct nodes *list, const struct emitting *o) {
    return nodes_add(
        list, (struct node){OP_ADD_PLAIN, {o->x}, .values = plain_times(list, o->step, o->size)});
}

static node_id emit_raise(struct nodes *list, const struct emitting *o) {
    return nodes_scale(list, o->x, round(o->multiplier));
}

static node_id emit_scale(struct nodes *list, const struct emitting *o) {
    return apply_constant(list, OP_MULTIPLY_CONSTANT, o->x, o->multiplier, o->multiplier);
}

static node_id emit_shrink(struct nodes *list, const struct emitting *o) {
    double scale = list->set->scales[o->step->level],
           exact = fmax(floor(scale * o->multiplier), 1) / scale;
    o->own->rounding = exact / o->multiplier;
    return apply_constant(list, OP_MULTIPLY_CONSTANT, o->x, exact, exact);
}

static node_id emit_mask(struct nodes *list, const struct emitting *o) {
    return nodes_add(list, (struct node){OP_MULTIPLY_PLAIN,
                                         {o->x},
                                         .values = plain_times(list, o->step, o->multiplier)});
}

static node_id emit_matrix(struct nodes *list, const struct emitting *o) {
    return nodes_matrix(list, o->x, o->step->matrix, o->multiplier, NULL);
}

static node_id emit_sum(struct nodes *list, const struct emitting *o) {
    return nodes_sum(list, o->x, NULL);
}

static node_id emit_rotate(struct nodes *list, const struct emitting *o) {
    return nodes_rotate(list, o->x, o->step->rotation, NULL);
}

static node_id emit_series(struct nodes *list, const struct emitting *o) {
    return nodes_polynomial(list, o->x, plain_times(list, o->step, o->size), (struct range){-1, 1});
}

static node_id emit_table(struct nodes *list, const struct emitting *o) {
    const tutti_table *table =
        nodes_own(list, table_of_series(list->set, (const struct complex *)o->step->plain.at,
                                        o->size, list->fault));
    return table ? nodes_lookup(list, o->x, table) : 0;
}

static node_id emit_signed(struct nodes *list, const struct emitting *o) {
    return nodes_add(list,
                     (struct node){OP_SIGNED,
                                   {o->x, o->e->all[o->step->origin].node},
                                   .cubics = o->step->cubics,
                                   .remark = {o->step->range, .factor = o->step->coefficient}});
}

static node_id (*const emitters[STEP_KINDS])(struct nodes *list, const struct emitting *o) = {
    [STEP_INPUT] = emit_input,
    [STEP_KEEP] = emit_keep,
    [STEP_ADD] = emit_binary,
    [STEP_SUBTRACT] = emit_binary,
    [STEP_MULTIPLY] = emit_binary,
    [STEP_SHIFT] = emit_shift,
    [STEP_ADD_PLAIN] = emit_add_plain,
    [STEP_RAISE] = emit_raise,
    [STEP_SCALE] = emit_scale,
    [STEP_SHRINK] = emit_shrink,
    [STEP_MASK] = emit_mask,
    [STEP_MATRIX] = emit_matrix,
    [STEP_SUM] = emit_sum,
    [STEP_ROTATE] = emit_rotate,
    [STEP_SERIES] = emit_series,
    [STEP_TABLE] = emit_table,
    [STEP_SIGNED] = emit_signed,
};

/* ---- Around each step ---- */

/* That x holds the step's result, `gain` times as large. */
static node_id stated(struct nodes *list, node_id x, const struct scaled_step *step, double gain,
                      double bias) {
    bool has_copies = step->is_spread && list->set->slots > 1;
    struct remark remark = {range_scaled(step->range, gain),
                            step->length,
                            has_copies ? PADDING_COPIES : PADDING_ZERO,
                            step->term,
                            .factor = step->factor * gain,
                            bias * gain};
    return nodes_add(list, (struct node){OP_STATED, {x}, .remark = remark});
}

/* A large result is divided by a whole number, so that scaling it back is free. */
static void refresh(const struct emission *e, step_id id) {
    const struct scaled_step *step = step_at(e->steps, id);
    double whole = fmax(whole_above(magnitude_of(step->range)), 1);
    node_id x = nodes_scale(e->list, e->all[id].node, 1 / whole);
    if (!e->list->failed)
        add_bootstraps(e->list, &x, 1, 0, 1);
    e->all[id].node = stated(e->list, nodes_scale(e->list, x, whole), step, 1, 0);
}

static node_id operand_at(const struct emission *e, step_id id, unsigned level) {
    node_id x = e->all[id].node;
    return facts_of(e->list, x).level > level ? nodes_lower(e->list, x, level) : x;
}

static void emit_step(struct emission *e, step_id id) {
    const struct scaled_step *step = step_at(e->steps, id);
    for (unsigned i = 0; i < 2; i++)
        if (step->refreshes >> i & 1)
            refresh(e, i ? step->y : step->x);
    struct emitting o = {e, step, &e->all[id], operand_at(e, step->x, step->level),
                         .size = step->coefficient * step->gain};
    o.y = step->y == step->x ? o.x : operand_at(e, step->y, step->level);
    o.multiplier = o.size / step_at(e->steps, step->x)->gain / e->all[step->x].rounding;
    o.own->rounding = 1;
    node_id result = e->list->failed ? 0 : emitters[step->kind](e->list, &o);
    o.own->node = step->is_settled ? stated(e->list, result, step, step->gain, step->bias) : result;
}

static bool emit(struct compilation *c) {
    tutti_program *p = c->program;
    nodes_free(&p->code);
    p->code = (struct nodes){&p->set, .fault = c->fault};
    free(c->results);
    c->results = calloc(p->outputs.all.count, sizeof *c->results);
    struct emission e = {&p->code, &c->steps, .all = calloc(c->steps.all.count, sizeof *e.all)};
    bool emitted = (c->results && e.all) || out_of_memory(c->fault, "a program");
    if (emitted)
        e.all->rounding = 1;
    for (step_id id = 1; emitted && id < c->steps.all.count; id++) {
        emit_step(&e, id);
        emitted = !p->code.failed || blame_term(p, step_at(&c->steps, id)->owner, c->fault);
    }
    for (size_t i = 0; emitted && i < p->outputs.all.count; i++)
        c->results[i] = e.all[c->last_steps[p->outputs.all.at[i].term]].node;
    free(e.all);
    return emitted;
}

static void describe(const struct compilation *c, FILE *file) {
    const struct nodes *code = &c->program->code;
    size_t working = 0;
    for (node_id id = 1; id <= code->all.count; id++)
        working += !is_idle(node_at(code, id));
    fprintf(file, "%zu nodes, of which %zu compute\n", code->all.count, working);
}

const struct pass emit_pass = {"emit", emit, describe};
