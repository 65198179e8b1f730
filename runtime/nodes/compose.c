#include "runtime/nodes/compose.h"

#include "runtime/nodes/remarks.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* ---- Constants ---- */

node_id apply_constant(struct nodes *list, enum operation operation, node_id x, double live,
                       double beyond) {
    const struct set *set = list->set;
    size_t count = facts_of(list, x).count, slots = set->complex_slots ? (count + 1) / 2 : count;
    bool is_uniform = live == beyond || slots == set->slots;
    if (is_uniform && operation != OP_MULTIPLY_CONSTANT && live == (operation == OP_MULTIPLY_WHOLE))
        return x;
    unsigned period = is_uniform ? 1 : set->slots;
    struct constant constant = {{live, 0}, beyond, (uint32_t)slots, period - 1};
    return nodes_add(list, (struct node){operation, {x}, .period = period, .constant = constant});
}

node_id nodes_add_constant(struct nodes *list, node_id x, double constant) {
    return apply_constant(list, OP_ADD_CONSTANT, x, constant,
                          facts_of(list, x).padding == PADDING_ZERO ? 0 : constant);
}

double least_factor(const struct nodes *list, node_id x) {
    return 32 / list->set->scales[facts_of(list, x).level];
}

node_id nodes_scale(struct nodes *list, node_id x, double constant) {
    return apply_constant(list, is_whole(constant) ? OP_MULTIPLY_WHOLE : OP_MULTIPLY_CONSTANT, x,
                          constant, constant);
}

node_id nodes_multiply_constant(struct nodes *list, node_id x, double constant) {
    if (constant != 0 && !set_has_integers(list->set) && fabs(constant) < least_factor(list, x))
        return nodes_fail(list, FAULT_INVALID,
                          "%g would be lost in rounding, where %s needs a factor of at least %.2g; "
                          "multiply by two larger ones in turn, or scale the values before "
                          "encrypting them",
                          constant, list->set->name, least_factor(list, x));
    return nodes_scale(list, x, constant);
}

node_id multiply_and_clear(struct nodes *list, node_id x, double constant) {
    return apply_constant(list, OP_MULTIPLY_CONSTANT, x, constant, 0);
}

/* ---- Rotations ---- */

/* A search in breadth from 0. `last[k]` gets the last step of a shortest way to k, and `queue` is
 * scratch; both have an entry for each slot. */
static bool find_way(const struct set *set, int64_t goal, struct rotations at_hand, uint32_t *last,
                     uint32_t *queue) {
    size_t begin = 0, end = 1;
    for (unsigned length = 0; length < MOST_ROTATIONS_COMPOSED && !last[goal]; length++)
        for (size_t reached = end; begin < reached && !last[goal]; begin++)
            for (size_t i = 0; i < at_hand.count; i++) {
                int64_t next = reduce_rotation(set, queue[begin] + at_hand.steps[i]);
                if (next && !last[next]) {
                    last[next] = (uint32_t)at_hand.steps[i];
                    queue[end++] = (uint32_t)next;
                }
            }
    return last[goal];
}

static node_id rotate_once(struct nodes *list, enum operation operation, node_id x, int64_t steps) {
    return nodes_add(list, (struct node){.operation = operation, .inputs = {x}, .steps = steps});
}

node_id nodes_rotate(struct nodes *list, node_id x, int64_t steps,
                     const struct rotations *at_hand) {
    const struct set *set = list->set;
    int64_t left = reduce_rotation(set, steps);
    if (!at_hand || has_rotation(*at_hand, left))
        return left ? rotate_once(list, OP_ROTATE, x, left) : x;
    uint32_t *last = calloc(2 * (size_t)set->slots, sizeof *last);
    if (!last)
        return nodes_fail(list, FAULT_MEMORY, "out of memory for a rotation; free some");
    if (!find_way(set, left, *at_hand, last, last + set->slots))
        x = nodes_fail(list, FAULT_MISMATCH,
                       "the keys have no rotation by %" PRId64
                       ", nor %d that add up to it; make that key from the secret",
                       steps, MOST_ROTATIONS_COMPOSED);
    for (; x && left; left = reduce_rotation(set, left - last[left]))
        x = rotate_once(list, OP_ROTATE, x, last[left]);
    free(last);
    return x;
}

/* `count` values of x from `first` on, alone in the slots from `place` on. */
static node_id moved_part(struct nodes *list, node_id x, size_t first, size_t count, size_t place,
                          const struct rotations *at_hand) {
    size_t parts = list->set->complex_slots ? 2 : 1, length = parts * (place + count);
    double *mask = nodes_values(list, length);
    for (size_t slot = place; mask && slot < place + count; slot++)
        mask[parts * slot] = 1;
    x = nodes_rotate(list, x, (int64_t)first - (int64_t)place, at_hand);
    return nodes_add(list, (struct node){OP_MULTIPLY_PLAIN, {x}, .values = {mask, length}});
}

/* Each slot gets its value from one of two parts, and nothing from the other. */
node_id nodes_rotate_values(struct nodes *list, node_id x, int64_t steps,
                            const struct rotations *at_hand) {
    struct facts before = facts_of(list, x);
    int64_t length = (int64_t)used_slots(list->set, &before);
    size_t first = length ? (size_t)((steps % length + length) % length) : 0,
           rest = (size_t)length - first;
    if (first == 0 || length == list->set->slots)
        return nodes_rotate(list, x, (int64_t)first, at_hand);
    if (!require_levels(list, x, 1, "a rotation of fewer values than slots"))
        return 0;
    node_id front = moved_part(list, x, first, rest, 0, at_hand),
            back = moved_part(list, x, 0, first, rest, at_hand);
    node_id both = nodes_add(list, (struct node){OP_ADD, .inputs = {front, back}});
    return nodes_add(list, (struct node){OP_REORDERED, .inputs = {both, x}});
}

node_id nodes_add_rotated(struct nodes *list, node_id x, int64_t steps,
                          const struct rotations *at_hand) {
    if (!at_hand || has_rotation(*at_hand, steps))
        return rotate_once(list, OP_ADD_ROTATED, x, steps);
    return nodes_add(list, (struct node){.operation = OP_ADD,
                                         .inputs = {x, nodes_rotate(list, x, steps, at_hand)}});
}

/* Values that a rotation has moved still count, so only other things in unused slots are cleared.
 */
node_id nodes_sum(struct nodes *list, node_id x, const struct rotations *at_hand) {
    enum padding padding = facts_of(list, x).padding;
    if (padding == PADDING_MIXED)
        return nodes_fail(list, FAULT_UNRELIABLE,
                          "this sum would leave out values that a rotation has moved beyond the "
                          "ciphertext's count; encrypt zeros up to the number of slots to keep "
                          "them, or multiply by plain ones to drop them");
    if (padding != PADDING_ZERO && padding != PADDING_MOVED &&
        require_levels(list, x, 1, "clearing the unused slots before this sum"))
        x = multiply_and_clear(list, x, 1);
    node_id terms = x;
    size_t first = list->all.count;
    unsigned switches = 0;
    bool had_operand = !list->failed;
    for (int64_t steps = 1; steps < list->set->slots; steps *= 2)
        x = nodes_add_rotated(list, x, steps, at_hand);
    if (!x && had_operand && list->fault->kind == FAULT_LEVEL)
        fault_set(list->fault, FAULT_LEVEL,
                  "a sum adds the errors of all %u slots, which is more than the weight of %u that "
                  "%s allows; take fewer slots, or a larger input weight",
                  list->set->slots, list->set->tables.weight, list->set->name);
    for (size_t i = first; i < list->all.count; i++)
        switches += list->all.at[i].operation != OP_ADD;
    return nodes_add(list, (struct node){OP_SUMMED, {x, terms}, .switches = switches});
}

node_id nodes_total(struct nodes *list, node_id x, const struct rotations *at_hand) {
    node_id sum = nodes_sum(list, x, at_hand);
    return list->set->slots == 1
               ? sum
               : nodes_recount(list, sum, list->set->complex_slots ? 2 : 1, PADDING_COPIES);
}
