/* Brings together the bootstraps that can share a pass over the key. */
#include "runtime/nodes/order.h"

#include "runtime/compiler/passes/passes.h"
#include "runtime/routines/excerpt.h"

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
