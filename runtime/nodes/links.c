#include "runtime/nodes/links.h"

size_t chain_length(const struct nodes *list, node_id chain) {
    size_t length = 0;
    ALONG_CHAIN (link, list, chain)
        length++;
    return length;
}

void settle_last_readers(struct nodes *list) {
    for (node_id id = (node_id)list->all.count; id > 0; id--) {
        const struct node *link = node_at(list, id);
        for (unsigned i = 0; link->operation == OP_LINK && i < node_inputs(link); i++) {
            struct node *input = node_at(list, holder_of(list, link->inputs[i]));
            if (input->last_reader < link->last_reader)
                input->last_reader = link->last_reader;
        }
    }
}

void as_linked(const struct set *set, struct node *node, const struct facts *origin) {
    struct facts *facts = &node->facts;
    struct estimate e = all_slots(set, facts);
    if (node->inputs[1]) {
        e = estimate_union(e, origin->values);
        inherit_facts(facts, *facts, *origin);
        facts->witness = fmax(facts->witness, origin->witness);
    }
    facts->count = set_values(set);
    facts->padding = PADDING_ZERO;
    assume_estimate(set, facts, e);
}
