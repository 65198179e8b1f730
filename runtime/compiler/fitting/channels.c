#include "runtime/compiler/fitting/channels.h"

#include "runtime/compiler/tensors/tensors.h"

static void pool(const struct map_span *values, size_t count, struct range *seen) {
    struct range mean = {0, 0};
    for (const struct map_span *x = values; x < values + count; x++)
        mean = range_sum(mean, range_scaled(seen[x->first], 1 / (double)count));
    for (const struct map_span *x = values; x < values + count; x++)
        seen[x->first] = mean;
}

void pool_channels(tutti_program *p, struct range *const *seen) {
    for (size_t i = 0; i < p->tensors.count; i++) {
        const struct tensor *t = p->tensors.at[i];
        if (!t->is_origin || t->area < 2 || term_at(p, t->base)->has_channels)
            continue;
        for (size_t first = 0; first < t->map.rows; first += t->area)
            pool(t->map.sparsity.spans + first, t->area, seen[t->base]);
        term_at(p, t->base)->has_channels = true;
    }
}
