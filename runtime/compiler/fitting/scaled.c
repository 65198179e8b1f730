#include "runtime/compiler/fitting/scaled.h"

#include <stdlib.h>
#include <string.h>

/* Values are alike if the smallest loses at most four bits beside the largest. */
#define MOST_LOSS 16
/* A channel's range rests on many values, so it is sure enough to be made like the others'. Only
 * one that is nearly dead stays smaller. */
#define MOST_CHANNEL_LOSS 1.25
#define LEAST_CHANNEL_SHARE 0x1p-5

void *rewriting_allocate(struct rewriting *r, size_t count, size_t size) {
    void *memory = r->to->failed ? NULL : calloc(count, size);
    if (memory)
        ARRAY_PUSH(r->owned, memory);
    if (memory && !r->owned.failed)
        return memory;
    free(memory);
    r->to->failed = r->to->failed || !out_of_memory(&r->to->fault, "a program");
    return NULL;
}

const struct linear_map *rewriting_multiply(struct rewriting *r, struct map_factors factors) {
    struct linear_map *map = rewriting_allocate(r, 1, sizeof *map);
    if (map)
        ARRAY_PUSH(r->maps, map);
    if (r->maps.failed)
        run_out_of_memory(r->to);
    r->to->failed = r->to->failed || !multiply_maps(map, factors, &r->to->fault);
    return r->to->failed ? NULL : map;
}

void rewriting_free(struct rewriting *r) {
    for (size_t i = 0; i < r->maps.count; i++)
        map_free(r->maps.at[i]);
    free(r->maps.at);
    for (size_t i = 0; i < r->owned.count; i++)
        free(r->owned.at[i]);
    free(r->owned.at);
}

/* ---- Sizes ---- */

bool are_proportional(const struct unit *a, const struct unit *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (a[i].scale == 0 ||
            !is_close(a[i].scale * (b ? b->scale : 1), a->scale * (b ? b[i].scale : 1)))
            return false;
    return true;
}

/* Offsets vary within a channel. */
static double size_beside(const struct scaled *x, size_t i, double offset) {
    offset = x->has_channels ? 0 : offset;
    return fmax(x->seen[i].high - offset, offset - x->seen[i].low);
}

/* A value that is always 0 suits any unit. */
bool are_alike_in(const struct scaled *x, const struct unit *units) {
    struct range sizes = {INFINITY, 0};
    for (size_t i = 0; i < x->length; i++) {
        double size = size_beside(x, i, units[i].offset) / fabs(units[i].scale);
        if (units[i].scale == 0)
            return false;
        sizes = size > 0 ? range_union(sizes, (struct range){size, size}) : sizes;
    }
    return sizes.high <= (x->has_channels ? MOST_CHANNEL_LOSS : MOST_LOSS) * sizes.low;
}

/* A small value keeps some slack, since its range on the samples is no surer than the others'. */
void grade_scales(const struct scaled *x, struct unit *units) {
    enum { SLACK = 4 };
    double largest = 0;
    for (size_t i = 0; i < x->length; i++) {
        units[i].scale = 1;
        largest = fmax(largest, size_beside(x, i, units[i].offset));
    }
    if (are_alike_in(x, units))
        return;
    for (size_t i = 0; i < x->length; i++) {
        double share = size_beside(x, i, units[i].offset) / largest;
        share = x->has_channels ? fmax(share, LEAST_CHANNEL_SHARE) : SLACK * share;
        units[i].scale = share > 0x1p-60 && share < 1 ? share : 1;
    }
}

/* Terms hold values of about 1, so a scale and a matrix tell what size to expect. */
void ignore_rounding(struct scaled *x) {
    for (size_t i = 0; i < x->length; i++) {
        double largest = x->matrix ? 0 : 1, offset = x->units[i].offset;
        struct map_row row = x->matrix ? row_in(x->matrix, i) : (struct map_row){0};
        for (size_t k = 0; k < row.count; k++)
            largest = fabs(row.entries[k]) > largest ? fabs(row.entries[k]) : largest;
        double rounding =
                   1e-10 * largest * fabs(x->units[i].scale) + 0x1p-48 * magnitude_of(x->seen[i]),
               low = x->seen[i].low;
        if (x->seen[i].high - low > rounding)
            continue;
        low = fabs(low - offset) <= rounding ? offset : fabs(low) <= rounding ? 0 : low;
        x->seen[i] = (struct range){low, low};
    }
}

/* ---- Terms ---- */

static term_id times_matrix(struct rewriting *r, const struct scaled *x, const double *factors) {
    const struct linear_map *map =
        rewriting_multiply(r, (struct map_factors){factors, .outer = x->matrix});
    return map ? add_product(r->to, map, x->node) : 0;
}

term_id in_units(struct rewriting *r, struct scaled *x, const struct unit *units, uint32_t length) {
    double *factors = rewriting_allocate(r, 2 * (size_t)length, sizeof *factors);
    if (!factors)
        return 0;
    double *shifts = factors + length;
    for (size_t i = 0; i < length; i++) {
        factors[i] = unit_at(x, i).scale / units[i].scale;
        shifts[i] = (unit_at(x, i).offset - units[i].offset) / units[i].scale;
    }
    term_id node = x->matrix
                       ? times_matrix(r, x, factors)
                       : add_with_values(r->to, TERM_MULTIPLY_PLAIN, x->node, factors, length);
    for (size_t i = 0; x->matrix && i < length; i++)
        x->units[i].scale = units[i].scale;
    if (x->matrix)
        *x = (struct scaled){node, length, x->units, NULL, x->seen, x->has_channels};
    return add_with_values(r->to, TERM_ADD_PLAIN, node, shifts, length);
}

void settle_matrix(struct rewriting *r, struct scaled *x) {
    struct unit *units = x->matrix ? rewriting_allocate(r, x->length, sizeof *units) : NULL;
    if (!units)
        return;
    memcpy(units, x->units, x->length * sizeof *units);
    grade_scales(x, units);
    in_units(r, x, units, x->length);
}
