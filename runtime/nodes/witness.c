#include "runtime/nodes/witness.h"

#include "runtime/nodes/operations.h"

node_id nodes_witnessed(struct nodes *list, node_id x, node_id witness, double threshold) {
    return nodes_add(
        list, (struct node){OP_WITNESSED, {x, witness}, .remark.range = {-threshold, threshold}});
}

/* A factor must be the same in every slot, since the witness may lie in unused ones too. */
static bool keeps_witness(const struct node *node) {
    switch (node->operation) {
    case OP_LOWER:
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_ADD_PLAIN:
    case OP_ADD_CONSTANT:
    case OP_MULTIPLY_WHOLE:
        return true;
    case OP_MULTIPLY_CONSTANT:
        return node->period == 1;
    default:
        return false;
    }
}

bool require_witness_kept(struct nodes *list, const struct node *node) {
    bool has_witness =
        facts_of(list, node->inputs[0]).witness > 0 || facts_of(list, node->inputs[1]).witness > 0;
    if (!list->failed && has_witness && !keeps_witness(node))
        list->failed = !blame_lost_witness(operations[node->operation].name, list->fault);
    return !list->failed;
}

/* Without a witness, imaginary parts are zero but for an error like that of the values. */
static struct estimate imaginary_parts(const struct set *set, const struct facts *facts) {
    struct estimate e = facts->witness > 0 ? (struct estimate){0} : all_slots(set, facts);
    e.range = (struct range){-facts->witness, facts->witness};
    return e;
}

/* These operations are linear, so their rules hold for imaginary parts too. A plain term is real.
 */
double following_threshold(estimate_rule *rule, struct inputs in) {
    if (in.x_facts.witness == 0 && in.y_facts.witness == 0)
        return 0;
    in.x = imaginary_parts(in.set, &in.x_facts);
    in.y = imaginary_parts(in.set, &in.y_facts);
    if (rule == after_plain_addition)
        in.plain.range = (struct range){0, 0};
    struct estimate e = rule(&in);
    return fmin(magnitude_of(e.range) + worst_error(in.set, &e, in.set->slots), 1e100);
}
