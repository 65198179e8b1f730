#include "runtime/compiler/fitting/fit.h"

#include "runtime/compiler/fitting/channels.h"
#include "runtime/compiler/fitting/inputs.h"
#include "runtime/compiler/fitting/normalise.h"
#include "runtime/compiler/graph/samples.h"

#include <stdlib.h>

enum { MOST_VALUES = 1 << 26 };

/* An empty range for each value of each term, in one allocation. NULL on failure. */
static struct range **empty_value_ranges(const tutti_program *p, struct fault *fault) {
    size_t values = 0;
    for (term_id id = 1; id <= p->terms.count; id++)
        values += term_at(p, id)->form.length;
    if (values > MOST_VALUES &&
        !fail(fault, FAULT_INVALID,
              "the nodes have %zu values in all, and at most %d can be fitted", values,
              MOST_VALUES))
        return NULL;
    struct range **by_term =
        malloc((p->terms.count + 1) * sizeof(struct range *) + values * sizeof(struct range));
    if (!by_term && !out_of_memory(fault, "the samples"))
        return NULL;
    struct range *next = (struct range *)(by_term + p->terms.count + 1);
    for (term_id id = 1; id <= p->terms.count; id++) {
        by_term[id] = next;
        for (uint32_t i = 0; i < term_at(p, id)->form.length; i++)
            *next++ = (struct range){INFINITY, -INFINITY};
    }
    return by_term;
}

static bool rewrite(tutti_program *to, tutti_program *from, struct samples samples,
                    struct leeway leeway, struct fault *fault) {
    struct range *ranges = calloc(from->terms.count + 1, sizeof *ranges), **seen = NULL;
    bool done = (ranges || out_of_memory(fault, "the samples")) &&
                (seen = empty_value_ranges(from, fault)) &&
                check_samples(from, samples.at, samples.count,
                              (struct clear_run){.ranges = ranges, seen}, fault) &&
                add_fitted_inputs(to, from, samples, seen, leeway, fault);
    if (done)
        pool_channels(from, seen);
    done = done && normalise_terms(to, from, seen, fault);
    free(seen);
    free(ranges);
    return done;
}

static bool fit_inner_ranges(tutti_program *p, struct samples samples, struct leeway leeway,
                             struct fault *fault) {
    double *held = inputs_in_units(p, samples.at, samples.count, fault);
    bool fitted = held && fit_ranges(p, held, samples.count, leeway, fault);
    free(held);
    return fitted;
}

/* The inputs and the terms after them may each take half of the refusals. */
bool fit_program(tutti_program *p, const double *samples, size_t count, struct leeway leeway,
                 struct fault *fault) {
    tutti_program *fitted = program_create();
    struct leeway half = {leeway.refusals / 2, leeway.margin};
    if (fitted)
        fitted->progress = p->progress;
    bool done = (fitted || out_of_memory(fault, "a program")) &&
                rewrite(fitted, p, (struct samples){samples, count}, half, fault) &&
                fit_inner_ranges(fitted, (struct samples){samples, count}, half, fault);
    if (done) {
        tutti_program old = *p;
        *p = *fitted;
        p->texts = old.texts;
        p->is_normalised = true;
        if (leeway.refusals > 0)
            p->validity.refusals = fmax(leeway.refusals, 1 / ((double)count + 1));
        old.texts = (struct texts){0};
        *fitted = old;
    }
    program_destroy(fitted);
    return done;
}
