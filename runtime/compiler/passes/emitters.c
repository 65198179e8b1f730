#include "runtime/compiler/passes/emitters.h"

#include "runtime/compiler/passes/witness.h"
#include "runtime/nodes/blocks.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/lookups.h"
#include "runtime/nodes/polynomials.h"

static uint32_t rows_of(const struct emitting *e) {
    return e->c->program->rows;
}

static uint32_t width_of(const struct emitting *e) {
    return e->c->program->width;
}

/* ---- One ciphertext at a time ---- */

static node_id emit_input(struct emitting *e, uint32_t i) {
    size_t count = (size_t)part_of(e->step->length, width_of(e), i).length * rows_of(e);
    struct facts fresh = fresh_facts(e->list->set, count, e->step->level, true, e->step->range);
    return nodes_push(e->list, (struct node){OP_INPUT, .port = e->ports + i, .facts = fresh});
}

static node_id emit_keep(struct emitting *e, uint32_t i) {
    return part_at(e->x, i);
}

static node_id emit_add(struct emitting *e, uint32_t i) {
    return nodes_plus(e->list, part_at(e->x, i), part_at(e->y, i));
}

static node_id emit_binary(struct emitting *e, uint32_t i) {
    enum operation operation = e->step->kind == STEP_SUBTRACT ? OP_SUBTRACT : OP_MULTIPLY;
    return nodes_add(e->list,
                     (struct node){operation, .inputs = {part_at(e->x, i), part_at(e->y, i)}});
}

static node_id emit_shift(struct emitting *e, uint32_t i) {
    return nodes_add_constant(e->list, part_at(e->x, i), e->size);
}

/* Meets x with `factor` times the values, or times ones, in those places of each row. One number
 * in every slot is a constant, which needs no transform. */
static node_id with_values(const struct emitting *e, bool adds, node_id x, const double *values,
                           struct part places, double factor) {
    if (places.length == width_of(e) && (!values || places.length == 1)) {
        double constant = factor * (values ? *values : 1);
        return apply_constant(e->list, adds ? OP_ADD_CONSTANT : OP_MULTIPLY_CONSTANT, x, constant,
                              constant);
    }
    size_t rows = rows_of(e), first = places.first * rows, end = first + places.length * rows;
    double *slots = nodes_values(e->list, end);
    for (size_t slot = first; slots && slot < end; slot++)
        slots[slot] = factor * (values ? values[(slot - first) / rows] : 1);
    return nodes_add(
        e->list,
        (struct node){adds ? OP_ADD_PLAIN : OP_MULTIPLY_PLAIN, {x}, .values = {slots, end}});
}

/* Only a step of one ciphertext has a place. */
static node_id emit_plain(struct emitting *e, uint32_t i) {
    const struct scaled_step *step = e->step;
    struct part part = part_of((uint32_t)step->plain.count, width_of(e), i);
    bool adds = step->kind == STEP_ADD_PLAIN;
    if (i > 0 && e->x.is_spread && !step->plain.at && part.length == width_of(e))
        return e->out.at[0];
    return with_values(e, adds, part_at(e->x, i),
                       step->plain.at ? step->plain.at + part.first : NULL,
                       (struct part){step->place, part.length}, adds ? e->size : e->multiplier);
}

static node_id emit_raise(struct emitting *e, uint32_t i) {
    return nodes_scale(e->list, part_at(e->x, i), round(e->multiplier));
}

static node_id emit_scale(struct emitting *e, uint32_t i) {
    return apply_constant(e->list, OP_MULTIPLY_CONSTANT, part_at(e->x, i), e->multiplier,
                          e->multiplier);
}

static node_id emit_shrink(struct emitting *e, uint32_t i) {
    double scale = e->list->set->scales[e->step->level],
           exact = fmax(floor(scale * e->multiplier), 1) / scale;
    e->rounding = exact / e->multiplier;
    return apply_constant(e->list, OP_MULTIPLY_CONSTANT, part_at(e->x, i), exact, exact);
}

static node_id emit_sum(struct emitting *e, uint32_t i) {
    node_id sum = 0;
    for (; i < e->x.count; i++)
        sum = nodes_plus(e->list, sum, e->x.at[i]);
    if (rows_of(e) == 1)
        return nodes_sum(e->list, sum, NULL);
    for (int64_t steps = rows_of(e); steps < e->list->set->slots; steps *= 2)
        sum = nodes_add_rotated(e->list, sum, steps, NULL);
    return sum;
}

static node_id emit_rotate(struct emitting *e, uint32_t i) {
    return nodes_rotate(e->list, part_at(e->x, i), e->step->rotation * rows_of(e), NULL);
}

/* The places of the result's part i that get values of x's part `source`. */
static struct part places_from(const struct emitting *e, uint32_t i, uint32_t source) {
    int64_t width = width_of(e), start = i * width, moved = source * width - e->step->rotation;
    double first = fmax(fmax(e->step->place, (double)start), (double)moved),
           end =
               fmin(fmin((double)(e->step->place + e->step->plain.count), (double)(start + width)),
                    (double)(moved + width));
    return first < end ? (struct part){(uint32_t)(first - (double)start), (uint32_t)(end - first)}
                       : (struct part){0};
}

static uint32_t first_source(const struct emitting *e, uint32_t i) {
    int64_t first = (int64_t)i * width_of(e) + e->step->rotation;
    return first > 0 ? (uint32_t)(first / width_of(e)) : 0;
}

static node_id emit_pick(struct emitting *e, uint32_t i) {
    return places_from(e, i, first_source(e, i)).length ? part_at(e->x, first_source(e, i)) : 0;
}

static node_id emit_move(struct emitting *e, uint32_t i) {
    node_id sum = 0;
    for (uint32_t source = first_source(e, i); source <= first_source(e, i) + 1; source++) {
        struct part places = places_from(e, i, source);
        if (places.length)
            sum = nodes_plus(
                e->list, sum,
                with_values(e, false, emit_rotate(e, source), NULL, places, e->multiplier));
    }
    return sum;
}

/* The rule knows a sine's error in the bootstraps between the cubics, but not a table's. */
static node_id emit_signed(struct emitting *e, uint32_t i) {
    const struct scaled_step *step = e->step;
    double bias = e->list->identity ? 2 * magnitude_of(step->range) * e->list->identity->error : 0;
    return nodes_add(e->list,
                     (struct node){OP_SIGNED,
                                   {part_at(e->x, i), part_at(e->origin, i)},
                                   .cubics = step->cubics,
                                   .remark = {step->range, .factor = step->coefficient, bias}});
}

/* ---- All of them at once ---- */

/* A band of diagonals wastes most of them on a matrix that is far from square. A stored program
 * has the keys for its bands. */
static void emit_matrix(struct emitting *e) {
    tutti_matrix *m = e->step->matrix;
    bool is_lopsided =
        !e->c->keeps_errors && (m->rows >= 4 * m->columns || m->columns >= 4 * m->rows);
    if (rows_of(e) > 1 || e->x.count > 1 || e->out.count > 1 || m->sparsity.spans ||
        (is_lopsided && m->rows + m->columns > 32))
        nodes_block_matrix(e->list, e->x.at, m, e->multiplier, rows_of(e), e->out.at);
    else
        *e->out.at = nodes_matrix(e->list, *e->x.at, m, e->multiplier, NULL);
}

static void emit_folded_matrix(struct emitting *e) {
    nodes_folded_matrix(e->list, e->x.at, e->step->matrix, e->multiplier, rows_of(e), e->out.at);
}

static void emit_series(struct emitting *e) {
    struct values series = e->step->plain;
    double *scaled = nodes_values(e->list, series.count);
    for (size_t k = 0; scaled && k < series.count; k++)
        scaled[k] = e->size * series.at[k];
    series.at = scaled;
    for (uint32_t i = 0; scaled && i < e->out.count; i++)
        e->out.at[i] = nodes_polynomial(e->list, part_at(e->x, i), series, (struct range){-1, 1});
    if (e->step->kind == STEP_GUARD && !e->list->failed)
        testify_by_guard(e, series);
}

/* A guarded table has the identity for a neighbour, with which it shares its bootstrap. */
static void emit_table(struct emitting *e) {
    struct nodes *list = e->list;
    const tutti_table *table =
        nodes_own(list, table_of_series(list->set, (const struct complex *)e->step->plain.at,
                                        e->size, list->fault));
    node_id *identities = nodes_allocate(list, e->out.count, sizeof *identities);
    for (uint32_t i = 0; identities && i < e->out.count; i++) {
        node_id x = nodes_lower(list, part_at(e->x, i), list->set->entry_level);
        e->out.at[i] = nodes_lookup(list, x, table);
        identities[i] = e->step->guard ? nodes_lookup(list, x, NULL) : 0;
    }
    if (e->step->guard && !list->failed)
        testify_by_bootstrap(e->c, e->x, identities, step_at(&e->c->steps, e->step->x)->reach,
                             e->step->guard == GUARDED_BY_SQUARE);
}

static const struct {
    node_id (*each)(struct emitting *e, uint32_t part);
    void (*all)(struct emitting *e);
} emitters[STEP_KINDS] = {
    [STEP_INPUT] = {.each = emit_input},
    [STEP_KEEP] = {.each = emit_keep},
    [STEP_ADD] = {.each = emit_add},
    [STEP_SUBTRACT] = {.each = emit_binary},
    [STEP_MULTIPLY] = {.each = emit_binary},
    [STEP_SHIFT] = {.each = emit_shift},
    [STEP_ADD_PLAIN] = {.each = emit_plain},
    [STEP_RAISE] = {.each = emit_raise},
    [STEP_SCALE] = {.each = emit_scale},
    [STEP_SHRINK] = {.each = emit_shrink},
    [STEP_MASK] = {.each = emit_plain},
    [STEP_MATRIX] = {.all = emit_matrix},
    [STEP_SUM] = {.each = emit_sum},
    [STEP_ROTATE] = {.each = emit_rotate},
    [STEP_MOVE] = {.each = emit_move},
    [STEP_PICK] = {.each = emit_pick},
    [STEP_SERIES] = {.all = emit_series},
    [STEP_TABLE] = {.all = emit_table},
    [STEP_SIGNED] = {.each = emit_signed},
    [STEP_GUARD] = {.all = emit_series},
    [STEP_FOLDED_MATRIX] = {.all = emit_folded_matrix},
};

void emit_nodes(struct emitting *e) {
    if (emitters[e->step->kind].all)
        emitters[e->step->kind].all(e);
    for (uint32_t i = 0; emitters[e->step->kind].each && i < e->out.count && !e->list->failed; i++)
        e->out.at[i] = emitters[e->step->kind].each(e, i);
}
