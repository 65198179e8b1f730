#include "runtime/compiler/fitting/outputs.h"

#include <stdlib.h>

static double half_width(struct range range) {
    return (range.high - range.low) / 2;
}

/* Values that one function has made share its error, so no units could set them apart. */
static bool needs_units(const struct scaled *x) {
    struct range widths = {INFINITY, 0};
    double magnitude = 0;
    for (const struct range *seen = x->seen; seen < x->seen + x->length; seen++) {
        double width = half_width(*seen);
        widths = width > 0 ? range_union(widths, (struct range){width, width}) : widths;
        magnitude = fmax(magnitude, magnitude_of(*seen));
    }
    bool can_differ = x->matrix || !are_proportional(x->units, NULL, x->length);
    return widths.high > 0 &&
           (magnitude > 0x1p12 || magnitude < 0x1p-6 || magnitude > 128 * widths.high ||
            (can_differ && widths.high > 16 * widths.low));
}

/* A matrix scales each value for free. Otherwise only a constant is free. Even that spends a level
 * if it shrinks a long sum, which may stay large where no bootstrap has to hold it. */
static void choose_units(const struct scaled *x, bool may_be_large, struct unit *units) {
    double widest = 0;
    for (size_t i = 0; i < x->length; i++) {
        double scale = x->matrix || x->units[i].scale == 0 ? 1 : x->units[i].scale;
        units[i] = (struct unit){(x->seen[i].low + x->seen[i].high) / 2, scale};
        widest = fmax(widest, half_width(x->seen[i]) / fabs(scale));
    }
    for (size_t i = 0; widest > 0 && i < x->length; i++)
        if (x->matrix)
            units[i].scale *= half_width(x->seen[i]) > 0 ? half_width(x->seen[i]) : widest;
        else if (may_be_large && widest > 1)
            units[i].offset = x->units[i].offset;
        else
            units[i].scale *= widest;
}

void add_fitted_outputs(struct rewriting *r, struct scaled *const *outputs, size_t count) {
    size_t length = 0;
    bool has_units = false, may_be_large = !has_functions(r->to);
    for (size_t k = 0; k < count; k++) {
        length += outputs[k]->length;
        has_units |= needs_units(outputs[k]);
    }
    struct unit *units = calloc(length + 1, sizeof *units), *next = units;
    r->to->failed = !units && !out_of_memory(&r->to->fault, "a program");
    for (size_t k = 0; units && k < count; next += outputs[k++]->length) {
        for (size_t i = 0; i < outputs[k]->length; i++)
            next[i].scale = 1;
        if (has_units)
            choose_units(outputs[k], may_be_large, next);
        add_output(r->to, in_units(r, outputs[k], next, outputs[k]->length));
    }
    r->to->outputs.units = has_units ? units : NULL;
    if (!has_units)
        free(units);
}
