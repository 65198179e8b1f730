/* How far a range must reach beyond its samples. Each sample is held back in turn, and needs a
 * margin on the others' range if it alone holds an end. A new row is as likely to need more than
 * some margin as a held-back one is. */
#pragma once

#include "runtime/base/range.h"

#include <stdbool.h>
#include <stddef.h>

/* The share of rows that may leave some range of a group; or, with 0, a fixed margin. */
struct leeway {
    double refusals, margin;
};

/* Of one range, over the samples. */
struct extremes {
    struct range all, others; /* the second lacks the sample that holds each end */
    size_t lowest, highest;   /* those samples */
};

static inline struct extremes no_extremes(void) {
    return (struct extremes){{INFINITY, -INFINITY}, .others = {INFINITY, -INFINITY}};
}

void note_extremes(struct extremes *e, struct range seen, size_t sample);
/* Raises the margins that the samples at its ends need, in an array with one for each sample. */
void hold_back(const struct extremes *e, double *needed);
/* From what the samples need, which it sorts. */
double margin_for(double *needed, size_t count, struct leeway leeway);

/* At each end, by the margin times its width. */
struct range widened(struct range seen, double margin, bool is_input, bool needs_sign);
