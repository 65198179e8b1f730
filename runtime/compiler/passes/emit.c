/* Turns steps into nodes, at their levels and with their bootstraps. After each settled result, a
 * remark states what the compiler knows of it. */
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/witness.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/shard.h"

#include <stdlib.h>

struct emitted {
    struct parts parts; /* the latest, which may be bootstraps of the first */
    double rounding;
};

struct emission {
    struct compilation *c;
    struct nodes *list;
    struct emitted *all;
    struct nodes scratch; /* it only owns the arrays of parts */
    uint32_t ports;
};

static struct parts new_parts(struct emission *e, uint32_t count, bool is_spread) {
    static node_id none;
    node_id *at = nodes_allocate(&e->scratch, count, sizeof *at);
    e->list->failed |= !at;
    return at ? (struct parts){at, count, is_spread} : (struct parts){&none, 0, false};
}

/* That they hold the step's result, `gain` times as large. */
static void state(const struct emission *e, struct parts x, const struct scaled_step *step,
                  double gain, double bias) {
    const tutti_program *p = e->c->program;
    for (uint32_t i = 0; i < x.count; i++) {
        struct remark remark = {range_scaled(step->range, gain),
                                part_of(step->length, p->width, i).length * p->rows,
                                step->is_spread && p->width > 1 ? PADDING_COPIES : PADDING_ZERO,
                                step->term,
                                .factor = step->factor * gain,
                                bias * gain};
        x.at[i] =
            nodes_add(e->list, (struct node){OP_STATED, {x.at[i]}, .part = i, .remark = remark});
    }
}

/* A large result is divided by a whole number, so that scaling it back is free. */
static void refresh(struct emission *e, step_id id) {
    const struct scaled_step *step = step_at(&e->c->steps, id);
    double whole = fmax(whole_above(magnitude_of(step->range)), 1);
    struct parts x = e->all[id].parts, before = new_parts(e, x.count, x.is_spread);
    for (uint32_t i = 0; i < before.count; i++)
        x.at[i] = before.at[i] = nodes_scale(e->list, x.at[i], 1 / whole);
    if (!e->list->failed)
        add_bootstraps(e->list, x.at, x.count, 0, 1);
    if (may_leave_range(step) && !e->list->failed)
        testify_by_bootstrap(e->c, before, x.at, step->reach / whole, false);
    for (uint32_t i = 0; i < x.count; i++)
        x.at[i] = nodes_scale(e->list, x.at[i], whole);
    state(e, x, step, 1, 0);
}

/* The parts of a broadcast are one ciphertext, and stay one. */
static struct parts operand_at(struct emission *e, step_id id, unsigned level) {
    struct parts x = e->all[id].parts, lowered = new_parts(e, id ? x.count : 1, x.is_spread);
    for (uint32_t i = 0; id && i < lowered.count; i++) {
        bool repeats = i > 0 && x.at[i] && x.at[i - 1] &&
                       holder_of(e->list, x.at[i]) == holder_of(e->list, x.at[i - 1]) &&
                       facts_of(e->list, x.at[i]).count == facts_of(e->list, x.at[i - 1]).count;
        lowered.at[i] = repeats ? lowered.at[i - 1]
                        : facts_of(e->list, x.at[i]).level > level
                            ? nodes_lower(e->list, x.at[i], level)
                            : x.at[i];
    }
    return lowered;
}

static void emit_step(struct emission *e, step_id id) {
    const struct scaled_steps *steps = &e->c->steps;
    const struct scaled_step *step = step_at(steps, id);
    for (unsigned i = 0; i < 2; i++)
        if (step->refreshes >> i & 1)
            refresh(e, i ? step->y : step->x);
    struct emitting o = {e->c,
                         e->list,
                         step,
                         operand_at(e, step->x, step->level),
                         .size = step->coefficient * step->gain,
                         .rounding = 1,
                         e->ports};
    o.y = step->y == step->x ? o.x : operand_at(e, step->y, step->level);
    o.origin = e->all[step->origin].parts;
    o.out = new_parts(e, step->parts, step->is_spread);
    o.multiplier = o.size / step_at(steps, step->x)->gain / e->all[step->x].rounding;
    if (!e->list->failed)
        emit_nodes(&o);
    if (step->is_settled)
        state(e, o.out, step, step->gain, step->bias);
    e->all[id] = (struct emitted){o.out, o.rounding};
    e->ports += step->kind == STEP_INPUT ? step->parts : 0;
}

static bool collect_results(const struct emission *e) {
    struct compilation *c = e->c;
    const struct ports *outputs = &c->program->outputs;
    ARRAY(node_id) results = {0};
    for (size_t k = 0; k < outputs->all.count; k++) {
        struct parts x = e->all[c->last_steps[outputs->all.at[k].term]].parts;
        for (uint32_t i = 0; i < x.count; i++)
            ARRAY_PUSH(results, x.at[i]);
    }
    free(c->results);
    c->results = results.at;
    return !results.failed || out_of_memory(c->fault, "a program");
}

static bool emit(struct compilation *c) {
    tutti_program *p = c->program;
    nodes_free(&p->code);
    p->code = (struct nodes){&p->set, .fault = c->fault};
    c->testimonies.count = 0;
    struct emission e = {c, &p->code, calloc(c->steps.all.count, sizeof *e.all),
                         .scratch.fault = c->fault};
    bool emitted = e.all || out_of_memory(c->fault, "a program");
    if (emitted)
        e.all->rounding = 1;
    for (step_id id = 1; emitted && id < c->steps.all.count; id++) {
        emit_step(&e, id);
        emitted = !p->code.failed || blame_term(p, step_at(&c->steps, id)->owner, c->fault);
    }
    emitted = emitted && collect_results(&e);
    nodes_free(&e.scratch);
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
