/* A node's round is the most bootstraps on a path to it. Nodes are sorted by round, with its
 * bootstraps first. That keeps more values alive, so it is done within windows of the list. */
#include "runtime/nodes/order.h"

#include <stdlib.h>

enum { BOOTSTRAPS_IN_A_WINDOW = 32 };

struct place {
    uint32_t window, round, is_other, tier;
    node_id id;
};

static int compare_places(const void *left, const void *right) {
    const struct place *a = left, *b = right;
    const uint32_t pairs[][2] = {{a->window, b->window},
                                 {a->round, b->round},
                                 {a->is_other, b->is_other},
                                 {a->tier, b->tier},
                                 {a->id, b->id}};
    for (unsigned i = 0; i < 5; i++)
        if (pairs[i][0] != pairs[i][1])
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

static void find_places(const struct nodes *list, struct place *places) {
    uint32_t bootstraps = 0;
    for (node_id id = 1; id <= list->all.count; id++) {
        const struct node *node = node_at(list, id);
        struct place place = {bootstraps / BOOTSTRAPS_IN_A_WINDOW, 0,
                              node->operation != OP_BOOTSTRAP, node->tier, id};
        for (unsigned i = 0; i < node_inputs(node); i++) {
            const struct place *input = &places[node->inputs[i] - 1];
            if (input->window == place.window && input->round > place.round)
                place.round = input->round;
        }
        place.round += !place.is_other;
        bootstraps += !place.is_other;
        places[id - 1] = place;
    }
}

/* Replaces the list by those of its nodes, in that order. */
static void rearrange(struct nodes *list, const struct place *places, size_t count) {
    struct nodes next = {.set = list->set, .fault = list->fault, .failed = list->failed};
    node_id *copies = nodes_allocate(&next, list->all.count + 1, sizeof *copies);
    for (size_t k = 0; k < count && !next.failed; k++)
        copies[places[k].id] =
            nodes_push(&next, with_inputs_in(copies, node_at(list, places[k].id)));
    if (!(list->failed = next.failed)) {
        struct node *old = list->all.at;
        list->all = next.all;
        next.all.at = old;
    }
    nodes_free(&next);
}

static struct place *empty_places(struct nodes *list) {
    struct place *places = list->failed ? NULL : calloc(list->all.count + 1, sizeof *places);
    if (!places)
        (void)nodes_fail(list, FAULT_MEMORY, "out of memory for the operations; free some");
    return places;
}

bool gather_bootstraps(struct nodes *list) {
    struct place *places = empty_places(list);
    if (!places)
        return false;
    find_places(list, places);
    qsort(places, list->all.count, sizeof *places, compare_places);
    rearrange(list, places, list->all.count);
    free(places);
    return !list->failed;
}

bool drop_unread(struct nodes *list) {
    struct place *places = empty_places(list);
    if (!places)
        return false;
    for (node_id id = (node_id)list->all.count; id > 0; id--) {
        const struct node *node = node_at(list, id);
        places[id].id = node->is_output ? id : places[id].id;
        for (unsigned i = 0; places[id].id && i < node_inputs(node); i++)
            places[node->inputs[i]].id = node->inputs[i];
    }
    size_t count = 0;
    for (node_id id = 1; id <= list->all.count; id++)
        if (places[id].id)
            places[count++].id = id;
    rearrange(list, places, count);
    free(places);
    return !list->failed;
}
