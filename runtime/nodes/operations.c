#include "runtime/nodes/operations.h"

#include "runtime/ckks/polynomial.h"
#include "runtime/nodes/links.h"
#include "runtime/nodes/matrix.h"
#include "runtime/nodes/shard.h"
#include "runtime/ring/lift.h"

#include <math.h>
#include <stdlib.h>

/* ---- Unused slots ---- */

static bool holds_others(enum padding x) {
    return x != PADDING_ZERO && x != PADDING_MOVED;
}

static bool holds_moved(enum padding x) {
    return x == PADDING_MOVED || x == PADDING_MIXED;
}

static enum padding kept(const struct node *node, enum padding x, enum padding y) {
    (void)node;
    if (x == y)
        return x;
    if (!holds_others(x) && !holds_others(y))
        return PADDING_MOVED;
    return holds_moved(x) || holds_moved(y) ? PADDING_MIXED : PADDING_ANY;
}

/* Other ranks' products stand for the same ciphertext. */
static enum padding of_first(const struct node *node, enum padding x, enum padding y) {
    (void)y;
    return kept(node, x, x);
}

static enum padding multiplied(const struct node *node, enum padding x, enum padding y) {
    return x == PADDING_ZERO || y == PADDING_ZERO ? PADDING_ZERO : kept(node, x, y);
}

static enum padding plus_plain(const struct node *node, enum padding x, enum padding y) {
    return x == PADDING_COPIES ? PADDING_ANY : kept(node, x, y);
}

static enum padding plus_constant(const struct node *node, enum padding x, enum padding y) {
    return x == PADDING_MOVED ? PADDING_MIXED : kept(node, x, y);
}

static enum padding looked_up(const struct node *node, enum padding x, enum padding y) {
    const tutti_table *table = node->lookup.table;
    return !table || table->is_identity ? kept(node, x, y)
           : table->count > 1           ? PADDING_ZERO
                                        : plus_constant(node, x, y);
}

/* A constant's `beyond` is 0 in a node with plain values. */
static enum padding times_plain(const struct node *node, enum padding x, enum padding y) {
    return node->constant.beyond == 0 ? PADDING_ZERO : kept(node, x, y);
}

static enum padding rotated(const struct node *node, enum padding x, enum padding y) {
    return x == PADDING_ZERO ? PADDING_MOVED : kept(node, x, y);
}

/* ---- Recording ---- */

static double scale_of(const struct computation *c, const struct operands *o) {
    return c->set->scales[cipher_level(c, o->x)];
}

value field_of_node(struct computation *c, uint32_t port, size_t offset) {
    value field = graph_value(&c->r.graph, 0);
    graph_bind(&c->r.graph, field, port, offset);
    return field;
}

static void fill_from_node(const void *set, const void *values, struct slots slots) {
    fill_slots(set, *(const struct values *)values, slots);
}

static struct poly plain_of(struct computation *c, const struct operands *o) {
    struct encoding encoding = {.fill = fill_from_node,
                                .details = c->set,
                                .detail_bytes = sizeof *c->set,
                                .input = field_of_node(c, o->port, offsetof(struct node, values)),
                                .period = o->node->period ? (size_t)o->node->period : c->set->slots,
                                .scale = scale_of(c, o),
                                .largest_slot = INFINITY};
    struct coeffs plain = poly_encode(&c->r, &encoding);
    return coeffs_transform(&c->r, &plain, o->x.b.primes);
}

static struct poly constant_of(struct computation *c, const struct operands *o, double scale) {
    return poly_given_constant(&c->r, field_of_node(c, o->port, offsetof(struct node, constant)),
                               (size_t)o->node->period, scale, o->x.b.primes);
}

static struct cipher lower(struct computation *c, const struct operands *o) {
    return ckks_lower(c, o->x, o->node->facts.level);
}

static struct cipher add(struct computation *c, const struct operands *o) {
    return ckks_add(c, o->x, o->y);
}

static struct cipher subtract(struct computation *c, const struct operands *o) {
    return ckks_subtract(c, o->x, o->y);
}

static struct cipher multiply(struct computation *c, const struct operands *o) {
    return ckks_multiply(c, o->x, o->y, 1);
}

static struct cipher add_plain(struct computation *c, const struct operands *o) {
    return ckks_add_plain(c, o->x, plain_of(c, o));
}

static struct cipher multiply_plain(struct computation *c, const struct operands *o) {
    return ckks_rescale(c, ckks_multiply_plain(c, o->x, plain_of(c, o)));
}

static struct cipher add_constant(struct computation *c, const struct operands *o) {
    return ckks_add_plain(c, o->x, constant_of(c, o, scale_of(c, o)));
}

static struct cipher multiply_constant(struct computation *c, const struct operands *o) {
    return ckks_rescale(c, ckks_multiply_plain(c, o->x, constant_of(c, o, scale_of(c, o))));
}

static struct cipher multiply_whole(struct computation *c, const struct operands *o) {
    return ckks_multiply_plain(c, o->x, constant_of(c, o, 1));
}

static struct cipher series(struct computation *c, const struct operands *o) {
    struct values coefficients = o->node->values;
    return ckks_chebyshev(c, o->x,
                          (struct series){coefficients.at, (unsigned)coefficients.count - 1});
}

static struct cipher rotate(struct computation *c, const struct operands *o) {
    uint32_t galois = ring_rotation(c->r.ring, o->node->steps);
    return o->digits ? ckks_apply_decomposed(c, o->x, o->digits, galois)
                     : ckks_apply(c, o->x, galois);
}

static struct cipher add_rotated(struct computation *c, const struct operands *o) {
    return ckks_add_image(c, o->x, ring_rotation(c->r.ring, o->node->steps));
}

static struct cipher conjugate(struct computation *c, const struct operands *o) {
    return ckks_apply(c, o->x, ring_conjugation(c->r.ring));
}

static struct cipher witnessed(struct computation *c, const struct operands *o) {
    return ckks_add(c, o->x, ckks_multiply_constant(c, o->y, (struct complex){0, 1}, 1));
}

static struct cipher times_matrix(struct computation *c, const struct operands *o) {
    struct matrix transform = transform_of(c->set, o->node, o->port);
    struct lanes *x = computation_scratch(c, 1, sizeof *x);
    if (!x)
        return o->x;
    x->count = 1;
    x->at[0] = o->x;
    ckks_linear(c, x, &transform);
    struct cipher product = computation_failed(c) ? o->x : ckks_rescale(c, x->at[0]);
    free(x);
    return product;
}

static void bootstrap(struct computation *c, struct subtree *inputs) {
    record_bootstrap(c, &inputs->product);
}

const struct operation_row operations[OP_COUNT] = {
    [OP_INPUT] = {"an input", AS_INPUT, 0, SAME_LEVEL, unchanged, .padding = kept,
                  .is_valid = is_input},
    [OP_COPY] = {"a copy", AS_GRAPH, 1, .record = lower, .is_valid = is_copy},
    [OP_LOWER] = {"a lowering", AS_GRAPH, 1, GIVEN_LEVEL, after_lowering, kept, lower,
                  .total = same_total, .is_valid = is_lowering},
    [OP_ADD] = {"an addition", AS_GRAPH, 2, SAME_LEVEL, after_addition, kept, add,
                .total = added_totals, .is_valid = has_level_operands},
    [OP_SUBTRACT] = {"a subtraction", AS_GRAPH, 2, SAME_LEVEL, after_subtraction, kept, subtract,
                     .total = subtracted_totals, .is_valid = has_level_operands},
    [OP_MULTIPLY] = {"a multiplication", AS_GRAPH, 2, SPENDS_LEVEL, after_product, multiplied,
                     .record = multiply, .is_valid = has_level_operands},
    [OP_ADD_PLAIN] = {"an addition", AS_GRAPH, 1, SAME_LEVEL, after_plain_addition, plus_plain,
                      add_plain, .plain = PLAIN_BOUND, .parts = HAS_VALUES, has_plain_values},
    [OP_MULTIPLY_PLAIN] = {"a multiplication", AS_GRAPH, 1, SPENDS_LEVEL, after_plain_product,
                           times_plain, multiply_plain, .plain = PLAIN_BOUND, weighted_total,
                           .parts = HAS_VALUES, has_plain_values},
    [OP_ADD_CONSTANT] = {"an addition", AS_GRAPH, 1, SAME_LEVEL, after_plain_addition,
                         plus_constant, add_constant, .plain = PLAIN_BOUND, .parts = HAS_CONSTANT,
                         has_constant},
    [OP_MULTIPLY_CONSTANT] = {"a multiplication", AS_GRAPH, 1, SPENDS_LEVEL, after_plain_product,
                              times_plain, multiply_constant, .plain = PLAIN_BOUND, weighted_total,
                              .parts = HAS_CONSTANT, has_constant},
    [OP_MULTIPLY_WHOLE] = {"a multiplication", AS_GRAPH, 1, SAME_LEVEL, after_plain_product, kept,
                           multiply_whole, .plain = PLAIN_BOUND, weighted_total,
                           .parts = HAS_CONSTANT, has_constant},
    [OP_SERIES] = {"a polynomial", AS_GRAPH, 1, GIVEN_LEVEL, after_series, kept, series,
                   .plain = PLAIN_RECORDED, .parts = HAS_VALUES, is_series},
    [OP_ROTATE] = {"a rotation", AS_GRAPH, 1, SAME_LEVEL, after_rotation, rotated, rotate,
                   .total = same_total, .is_valid = is_rotation},
    [OP_ADD_ROTATED] = {"a sum", AS_GRAPH, 1, SAME_LEVEL, after_added_rotation, rotated,
                        .record = add_rotated, .is_valid = is_rotation},
    [OP_CONJUGATE] = {"a conjugation", AS_GRAPH, 1, SAME_LEVEL, after_conjugation, kept,
                      .record = conjugate, .is_valid = is_conjugation},
    [OP_MATRIX] = {"a matrix product", AS_GRAPH, 1, SPENDS_LEVEL, unchanged, times_plain,
                   .record = times_matrix, .parts = HAS_MATRIX, is_matrix_product},
    [OP_BOOTSTRAP] = {"a bootstrap", AS_LANES, 1, GIVEN_LEVEL, after_bootstrap, looked_up,
                      .record_lanes = bootstrap, .parts = HAS_TABLE, is_bootstrap},
    [OP_STATED] = {"a stated range", AS_REMARK, 1, .remark = as_stated, HAS_REMARK, is_statement},
    [OP_TRIED] = {"a tried error", AS_REMARK, 1, .remark = as_tried, HAS_REMARK, is_trial},
    [OP_SUMMED] = {"the end of a sum", AS_REMARK, 2, .remark = as_summed, .is_valid = is_sum},
    [OP_TRANSFORMED] = {"the end of a matrix product", AS_REMARK, 2, .remark = as_transformed,
                        HAS_MATRIX, is_transform},
    [OP_SIGNED] = {"the end of some cubics", AS_REMARK, 2, .remark = as_signed, HAS_REMARK,
                   is_sign},
    [OP_WITNESSED] = {"adding a witness", AS_GRAPH, 2, .record = witnessed, .remark = as_witnessed,
                      HAS_REMARK, is_witnessing},
    [OP_LINK] = {"a link", AS_LINK, 2, .remark = as_linked, .is_valid = is_link, .chain_input = 2},
    [OP_COMBINATION] = {"a matrix product", AS_SUMS, 1, SPENDS_LEVEL, after_combination, kept,
                        .parts = HAS_MATRIX, is_combination, .chain_input = 1},
    [OP_DIAGONALS] = {"a matrix product", AS_SUMS, 1, SPENDS_LEVEL, after_diagonals, kept,
                      .parts = HAS_MATRIX, is_diagonal_sum, .chain_input = 1},
    [OP_ASSEMBLED] = {"the end of a matrix product", AS_REMARK, 2, .remark = as_assembled,
                      HAS_MATRIX | HAS_REMARK, is_assembly, .chain_input = 2},
    [OP_RECOUNTED] = {"another count", AS_REMARK, 1, .remark = as_recounted},
    [OP_REORDERED] = {"the end of a rotation", AS_REMARK, 2, .remark = as_reordered},
    [OP_GATE] = {"a gate", AS_BITS, 6, SAME_LEVEL, unchanged, .padding = kept},
    [OP_HEAD] = {"a bootstrap", AS_LANES, 1, GIVEN_LEVEL, unchanged, kept,
                 .record_lanes = record_head},
    [OP_SUBTREE] = {"a bootstrap", AS_LANES, 1, GIVEN_LEVEL, unchanged, kept,
                    .record_lanes = record_subtree},
    [OP_JOIN] = {"a bootstrap", AS_LANES, 2, GIVEN_LEVEL, unchanged, of_first,
                 .record_lanes = record_join},
    [OP_TAIL] = {"a bootstrap", AS_LANES, 3, GIVEN_LEVEL, after_bootstrap, of_first,
                 .record_lanes = record_tail},
    [OP_SEND] = {"a message", AS_MESSAGE, 1, SAME_LEVEL, unchanged, .padding = kept},
    [OP_RECEIVE] = {"a message", AS_MESSAGE, 0, SAME_LEVEL, unchanged, .padding = kept},
};
