/* A node's round is the most bootstraps on a path to it. Nodes are sorted by round, with its
 * bootstraps first. That keeps more values alive, so it is done within windows of the list. */
#include "runtime/compiler/passes/order.h"

#include "runtime/compiler/passes/passes.h"
#include "runtime/routines/excerpt.h"

#include <stdlib.h>

enum { BOOTSTRAPS_IN_A_WINDOW = 32 };

struct place {
    uint32_t window, round, is_other;
    node_id id;
};

static int compare_places(const void *left, const void *right) {
    const struct place *a = left, *b = right;
    const uint32_t pairs[][2] = {
        {a->window, b->window}, {a->round, b->round}, {a->is_other, b->is_other}, {a->id, b->id}};
    for (unsigned i = 0; i < 4; i++)
        if (pairs[i][0] != pairs[i][1])
            return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

static void find_places(const struct nodes *list, struct place *places) {
    uint32_t bootstraps = 0;
    for (node_id id = 1; id <= list->all.count; id++) {
        const struct node *node = node_at(list, id);
        struct place place = {bootstraps / BOOTSTRAPS_IN_A_WINDOW, 0,
                              node->operation != OP_BOOTSTRAP, id};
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

bool gather_bootstraps(struct nodes *list) {
    struct nodes sorted = {.set = list->set, .fault = list->fault};
    struct place *places = nodes_allocate(&sorted, list->all.count, sizeof *places);
    node_id *copies = nodes_allocate(&sorted, list->all.count + 1, sizeof *copies);
    if (copies) {
        find_places(list, places);
        qsort(places, list->all.count, sizeof *places, compare_places);
    }
    for (size_t k = 0; copies && k < list->all.count && !sorted.failed; k++)
        copies[places[k].id] =
            nodes_push(&sorted, with_inputs_in(copies, node_at(list, places[k].id)));
    if (!sorted.failed) {
        struct node *unsorted = list->all.at;
        list->all = sorted.all;
        sorted.all.at = unsorted;
    }
    nodes_free(&sorted);
    return !sorted.failed;
}

static bool order(struct compilation *c) {
    return gather_bootstraps(&c->program->code);
}

static void describe(const struct compilation *c, FILE *file) {
    struct excerpt e = excerpts_of(&c->program->code);
    size_t counts[2] = {0, 0};
    while (next_excerpt(&e))
        counts[last_node(&e.part)->operation == OP_BOOTSTRAP]++;
    nodes_free(&e.part);
    fprintf(file, "%zu task graph%s of arithmetic, and %zu of bootstraps\n", counts[0],
            plural(counts[0]), counts[1]);
}

const struct pass order_pass = {"order", order, describe};
