#include "runtime/compiler/graph/margins.h"

#include "runtime/base/sorting.h"

/* The least allows for a top gap that is small by chance. Beyond the most, a stray sample would
 * cost all the others their precision. */
#define LEAST_MARGIN 0.1
#define MOST_MARGIN 8.0

void note_extremes(struct extremes *e, struct range seen, size_t sample) {
    if (seen.low < e->others.low) {
        e->others.low = fmax(seen.low, e->all.low);
        e->lowest = seen.low < e->all.low ? sample : e->lowest;
        e->all.low = fmin(seen.low, e->all.low);
    }
    if (seen.high > e->others.high) {
        e->others.high = fmin(seen.high, e->all.high);
        e->highest = seen.high > e->all.high ? sample : e->highest;
        e->all.high = fmax(seen.high, e->all.high);
    }
}

static void need(double *needed, double gap, double width) {
    if (gap > 0)
        *needed = fmax(*needed, gap < MOST_MARGIN * width ? gap / width : MOST_MARGIN);
}

void hold_back(const struct extremes *e, double *needed) {
    if (isinf(e->others.low)) /* one sample says nothing of others */
        return;
    need(&needed[e->lowest], e->others.low - e->all.low, e->all.high - e->others.low);
    need(&needed[e->highest], e->all.high - e->others.high, e->others.high - e->all.low);
}

/* The j-th largest need is exceeded by j in count + 1 rows. For a lower rate than one sample
 * stands for, the largest is stretched as an exponential tail would be. */
double margin_for(double *needed, size_t count, struct leeway leeway) {
    if (leeway.refusals == 0)
        return leeway.margin;
    double place = leeway.refusals * (double)(count + 1);
    sort_numbers(needed, count);
    double margin = place >= 1 ? needed[count - (size_t)fmin(place, (double)count)]
                               : needed[count - 1] * (1 - log(place) / 2);
    return fmin(fmax(margin, LEAST_MARGIN), MOST_MARGIN);
}

/* A margin keeps the sign of values that are all positive, whose logarithm may be taken. An input's
 * does so only where that may matter, since users bring values beyond their samples. */
struct range widened(struct range seen, double margin, bool is_input, bool needs_sign) {
    double extra = margin * (seen.high - seen.low), ratio = 1 + 4 * margin;
    bool stays_above = is_input ? needs_sign && seen.low >= 0 : seen.low > 0,
         stays_below = (needs_sign || !is_input) && seen.high < 0;
    return (struct range){stays_above ? fmax(seen.low - extra, seen.low / ratio) : seen.low - extra,
                          stays_below ? fmin(seen.high + extra, seen.high / ratio)
                                      : seen.high + extra};
}
