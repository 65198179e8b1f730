/* A class flips where the error exceeds the gap. If the gaps have a density r near 0, an error of
 * deviation s flips r s / sqrt(2 pi) of the rows. The density is taken from the closest hundredth
 * of the samples. */
#include "runtime/compiler/agreement.h"

#include "runtime/base/sorting.h"
#include "runtime/compiler/graph/clear.h"

#include <stdlib.h>

/* A model is surer of the rows that it was trained on, which the samples often are. */
#define CAUTION 3

/* One score stands against 0. */
static double gap_of(const double *scores, size_t count) {
    double best = count == 1 ? 0 : -INFINITY, second = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        second = fmax(second, fmin(best, scores[i]));
        best = fmax(best, scores[i]);
    }
    return best - second;
}

/* Gives each sample's gap, but for exact ties, and the widest spread of a score. */
static size_t find_gaps(const tutti_program *p, double *gaps, double *scores, struct range *seen,
                        struct fault *fault) {
    size_t ins = total_length(&p->inputs), outs = total_length(&p->outputs), count = 0;
    for (size_t i = 0; i < outs; i++)
        seen[i] = (struct range){INFINITY, -INFINITY};
    for (size_t sample = 0; sample < p->sample_count; sample++) {
        if (!run_in_clear(p, &(struct clear_run){0}, p->samples + sample * ins, scores, fault))
            return 0;
        for (size_t i = 0; i < outs; i++) {
            scores[i] = from_unit(unit_of_value(&p->outputs, i), scores[i]);
            seen[i] = range_union(seen[i], (struct range){scores[i], scores[i]});
        }
        gaps[count] = gap_of(scores, outs);
        count += gaps[count] > 0;
    }
    return count || fail(fault, FAULT_INVALID,
                         "the best scores are equal on every sample; give bits")
               ? count
               : 0;
}

/* Bits cost next to nothing where there is no function, so such a program gets some to spare. With
 * products it gets more, since their worst rows would make many others look like ties. */
static double bits_from(const tutti_program *p, double *gaps, size_t count,
                        const struct range *seen, double agreement) {
    size_t outs = total_length(&p->outputs),
           closest = (size_t)fmin(fmax(3, (double)count / 100), (double)count);
    double spread = 0;
    for (size_t i = 0; i < outs; i++)
        spread = fmax(spread, seen[i].high - seen[i].low);
    sort_numbers(gaps, count);
    double density = (double)closest / (double)count / gaps[closest - 1],
           deviation =
               (1 - agreement) * sqrt(2 * M_PI) / density / (outs > 1 ? M_SQRT2 : 1) / CAUTION;
    double bits = log2(spread / deviation);
    return has_functions(p) ? fmax(bits, 5) : fmax(bits, is_affine(p) ? 13 : 18);
}

bool bits_for_agreement(const tutti_program *p, double agreement, double *bits,
                        struct fault *fault) {
    if (!p->sample_count || p->outputs.all.count != 1)
        return fail(
            fault, FAULT_INVALID,
            "an agreement needs one output of scores, and samples; call tutti_program_fit first");
    size_t outs = total_length(&p->outputs), count = 0;
    double *gaps = calloc(p->sample_count + outs, sizeof *gaps);
    struct range *seen = calloc(outs, sizeof *seen);
    if ((gaps && seen) || out_of_memory(fault, "the samples"))
        count = find_gaps(p, gaps, gaps + p->sample_count, seen, fault);
    if (count)
        *bits = bits_from(p, gaps, count, seen, agreement);
    free(seen);
    free(gaps);
    return count > 0;
}
