#include "runtime/nodes/verify.h"

#include "runtime/ckks/polynomial.h"
#include "runtime/nodes/block_layout.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/operations.h"
#include "runtime/nodes/polynomials.h"

#include <string.h>

/* ---- The form of each operation ---- */

static unsigned level_of_input(const struct nodes *list, const struct node *node, unsigned i) {
    return facts_of(list, node->inputs[i]).level;
}

static bool is_size(double x) {
    return x >= 0 && x <= 1e100;
}

static bool is_range(struct range range) {
    return range.low <= range.high && is_size(magnitude_of(range));
}

bool is_input(const struct nodes *list, const struct node *node) {
    return node->port >= 0 && node->facts.level >= list->set->entry_level &&
           node->facts.level <= list->set->exit_level && node->facts.count >= 1 &&
           node->facts.count <= list->set->slots;
}

bool is_copy(const struct nodes *list, const struct node *node) {
    (void)list;
    return node->port >= 0;
}

bool is_lowering(const struct nodes *list, const struct node *node) {
    return node->level >= list->set->entry_level && node->level < level_of_input(list, node, 0);
}

bool has_level_operands(const struct nodes *list, const struct node *node) {
    return node->parameter == 0 && level_of_input(list, node, 0) == level_of_input(list, node, 1);
}

/* nodes_add checks the values themselves. */
bool has_plain_values(const struct nodes *list, const struct node *node) {
    (void)list;
    return node->parameter == 0 && node->values.count > 0;
}

bool has_constant(const struct nodes *list, const struct node *node) {
    const struct constant *c = &node->constant;
    bool is_uniform = node->period == 1, is_factor = node->operation == OP_MULTIPLY_WHOLE;
    return (is_uniform || (node->period == list->set->slots && !is_factor)) &&
           c->slot_mask == node->period - 1 && c->live_slots <= list->set->slots &&
           c->live_slots > 0 && c->live.im == 0 && (!is_factor || is_whole(c->live.re)) &&
           (c->beyond == c->live.re ||
            fabs(c->beyond) <= largest_value(list->set, level_of_input(list, node, 0)));
}

bool is_series(const struct nodes *list, const struct node *node) {
    struct values coefficients = node->values;
    if (coefficients.count < 2 || coefficients.count > MAX_SERIES)
        return false;
    unsigned from = level_of_input(list, node, 0),
             depth = series_depth((struct series){.degree = (unsigned)coefficients.count - 1});
    bool is_valid = node->level >= list->set->entry_level && node->level == (int64_t)from - depth;
    double most = is_valid ? largest_coefficient(list->set, depth, from, from - depth) : 0;
    for (size_t k = 0; k < coefficients.count; k++)
        is_valid &= fabs(coefficients.at[k]) <= most;
    return is_valid;
}

bool is_rotation(const struct nodes *list, const struct node *node) {
    return node->steps > 0 && node->steps < list->set->slots;
}

static bool has_weights_for(const struct set *set, const struct node *node, unsigned level) {
    return node->matrix && level > set->entry_level &&
           fabs(node->matrix_use.factor) * node->matrix->largest <= largest_value(set, level);
}

bool is_conjugation(const struct nodes *list, const struct node *node) {
    (void)list;
    return node->parameter == 0;
}

static bool has_matrix_for(const struct set *set, const struct node *node, unsigned level) {
    return has_weights_for(set, node, level) && node->matrix->rows <= set->slots &&
           node->matrix->columns <= set->slots;
}

bool is_matrix_product(const struct nodes *list, const struct node *node) {
    if (!has_matrix_for(list->set, node, level_of_input(list, node, 0)))
        return false;
    struct band band = band_of(node->matrix, list->set->slots);
    return band.filled > 2 && node->diagonals == band.width &&
           node->matrix_use.first == band.first && node->matrix_use.keys == KEYS_ROTATION;
}

bool is_link(const struct nodes *list, const struct node *node) {
    node_id before = node->inputs[1];
    return before ? node->place > node_at(list, before)->place &&
                        level_of_input(list, node, 0) == level_of_input(list, node, 1)
                  : node->place >= 0;
}

static bool has_blocks_for(const struct nodes *list, const struct node *node, unsigned chain) {
    return !list->set->complex_slots && !set_has_integers(list->set) && !node->matrix_use.keys &&
           has_weights_for(list->set, node, level_of_input(list, node, chain));
}

/* Places ascend, so that of the last link is the largest. */
static bool is_sum_within(const struct nodes *list, const struct node *node, size_t sums,
                          size_t places) {
    return node->matrix_use.sum < sums && (uint64_t)node_at(list, node->inputs[0])->place < places;
}

bool is_combination(const struct nodes *list, const struct node *node) {
    return has_blocks_for(list, node, 0) && node->parameter == 0 &&
           is_sum_within(list, node, node->matrix->rows, node->matrix->columns);
}

bool is_diagonal_sum(const struct nodes *list, const struct node *node) {
    if (!has_blocks_for(list, node, 0) || !is_block_layout(node->layout, list->set->slots))
        return false;
    struct block_shape s = block_shape_in(list->set, node);
    return is_sum_within(list, node, s.results * s.giants, s.inputs * s.babies);
}

bool is_assembly(const struct nodes *list, const struct node *node) {
    return has_blocks_for(list, node, 1) && is_block_layout(node->layout, list->set->slots) &&
           node->matrix_use.part < block_shape_in(list->set, node).results &&
           node->remark.count <= 2 * list->set->slots && is_size(node->remark.factor);
}

bool is_bootstrap(const struct nodes *list, const struct node *node) {
    const struct set *set = list->set;
    const struct table_use *use = &node->lookup;
    return set_has_bootstrap(set) && level_of_input(list, node, 0) == set->entry_level &&
           node->level == set->exit_level &&
           (set_has_tables(set) ? use->table && use->live >= 1 && use->live <= set->slots
                                : !use->table && !use->live);
}

bool is_statement(const struct nodes *list, const struct node *node) {
    const struct remark *r = &node->remark;
    return r->count >= 1 && r->count <= list->set->slots && is_range(r->range) &&
           is_size(r->bias) && (r->padding == PADDING_ZERO || r->padding == PADDING_COPIES) &&
           (!r->term || (isfinite(r->factor) && r->factor != 0));
}

bool is_trial(const struct nodes *list, const struct node *node) {
    (void)list;
    return node->remark.tried >= 0 && node->remark.tried <= node->remark.ruled &&
           isfinite(node->remark.ruled) && node->remark.bias >= 0 &&
           node->remark.bias <= node->remark.tried;
}

bool is_sum(const struct nodes *list, const struct node *node) {
    return node->switches >= 0 && node->switches <= list->set->slots;
}

bool is_transform(const struct nodes *list, const struct node *node) {
    return has_matrix_for(list->set, node, level_of_input(list, node, 1)) &&
           node->diagonals == band_of(node->matrix, list->set->slots).filled;
}

bool is_sign(const struct nodes *list, const struct node *node) {
    (void)list;
    return node->cubics > 0 && is_size(node->remark.bias) && is_size(node->remark.factor) &&
           is_range(node->remark.range);
}

bool is_witnessing(const struct nodes *list, const struct node *node) {
    struct range valid = node->remark.range;
    return has_level_operands(list, node) && set_has_real_slots(list->set) && is_range(valid) &&
           valid.high > 0 && valid.low == -valid.high;
}

/* ---- Nodes and lists ---- */

static bool is_blank(const void *part, size_t bytes) {
    static const struct node blank;
    return memcmp(part, (const char *)&blank, bytes) == 0;
}

static unsigned parts_of(const struct node *node) {
    return (node->values.at ? HAS_VALUES : 0) |
           (is_blank(&node->constant, sizeof node->constant) ? 0 : HAS_CONSTANT) |
           (node->matrix || !is_blank(&node->matrix_use, sizeof node->matrix_use) ? HAS_MATRIX
                                                                                  : 0) |
           (node->lookup.table || node->lookup.live ? HAS_TABLE : 0) |
           (is_blank(&node->remark, sizeof node->remark) ? 0 : HAS_REMARK);
}

static bool reads_earlier_nodes(const struct nodes *list, const struct node *node) {
    bool starts_chain = node->operation == OP_LINK && !node->inputs[1];
    for (unsigned i = 0; i < MAX_INPUTS; i++)
        if (i < operations[node->operation].inputs - starts_chain
                ? !node->inputs[i] || node->inputs[i] > list->all.count
                : node->inputs[i] != 0)
            return false;
    return true;
}

static bool reads_chains_aright(const struct nodes *list, const struct node *node) {
    for (unsigned i = 0; i < node_inputs(node); i++)
        if ((node_at(list, node->inputs[i])->operation == OP_LINK) !=
            (i + 1 == operations[node->operation].chain_input))
            return false;
    return true;
}

/* NULL if there is none. */
static const char *flaw_of(const struct nodes *list, const struct node *node) {
    const struct operation_row *row = &operations[node->operation];
    if (!reads_earlier_nodes(list, node))
        return "it does not read as many earlier nodes as it should";
    if (!reads_chains_aright(list, node))
        return "it takes a link for a ciphertext, or a ciphertext for a link";
    if (parts_of(node) & ~row->parts || node->extra_lanes || node->side_lanes)
        return "it has a part that its operation does not take";
    if (node->is_output && node->operation != OP_COPY)
        return "it is an output, and only a copy can be one";
    return row->is_valid(list, node) ? NULL : "its level or one of its numbers is out of range";
}

static node_id refuse_node(struct nodes *list, size_t place, const struct node *node,
                           const char *flaw) {
    list->failed = !fail(list->fault, FAULT_INVALID, "operation %zu, %s: %.400s", place,
                         operations[node->operation].name, flaw);
    return 0;
}

node_id nodes_add_verified(struct nodes *list, struct node node) {
    size_t place = list->all.count + 1;
    if (list->failed || (unsigned)node.operation >= OP_COUNT ||
        !operations[node.operation].is_valid)
        return nodes_fail(list, FAULT_INVALID, "operation %zu is of no kind that programs have",
                          place);
    const char *flaw = flaw_of(list, &node);
    if (flaw)
        return refuse_node(list, place, &node, flaw);
    node.last_reader = 0;
    if (node.operation == OP_INPUT)
        return nodes_push(list, node);
    node.facts = (struct facts){0};
    if (nodes_add(list, node) || list->fault->kind == FAULT_MEMORY)
        return list->failed ? 0 : (node_id)place;
    struct fault cause = *list->fault;
    return refuse_node(list, place, &node, cause.message);
}

bool verify_nodes(const struct nodes *list, struct fault *fault) {
    struct nodes again = {.set = list->set, .fault = fault};
    for (node_id id = 1; id <= list->all.count && !again.failed; id++) {
        const struct node *node = node_at(list, id);
        if (nodes_add_verified(&again, *node) &&
            !are_facts_equal(&node->facts, &node_at(&again, id)->facts))
            refuse_node(&again, id, node, "its facts are not those that its rule gives");
    }
    nodes_free(&again);
    return !again.failed;
}
