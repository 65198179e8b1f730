#include "runtime/compiler/graph/samples.h"

#include "runtime/compiler/graph/clear.h"

#include <stdlib.h>
#include <string.h>

bool check_ports(const tutti_program *p, const double *samples, size_t count, struct fault *fault) {
    size_t length = total_length(&p->inputs);
    for (size_t i = 0; i < count * length;)
        for (const struct port *port = p->inputs.all.at;
             port < p->inputs.all.at + p->inputs.all.count; port++)
            for (size_t end = i + port->length; i < end; i++)
                if (!(samples[i] >= port->range.low && samples[i] <= port->range.high))
                    return fail(fault, FAULT_INVALID,
                                "value %zu of sample %zu is %g, outside its input's range [%g, %g]",
                                i % length, i / length, samples[i], port->range.low,
                                port->range.high);
    return true;
}

bool survey_samples(const tutti_program *p, const double *samples, size_t count,
                    struct range *ranges, struct fault *fault) {
    size_t length = total_length(&p->inputs);
    if (!check_ports(p, samples, count, fault))
        return false;
    for (size_t i = 0; i <= p->terms.count; i++)
        ranges[i] = (struct range){INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        if (!run_in_clear(p, &(struct clear_run){.ranges = ranges}, samples + i * length, NULL,
                          fault))
            return false;
    for (term_id number = 1; number <= p->terms.count; number++)
        if (!(ranges[number].low <= ranges[number].high && magnitude_of(ranges[number]) < 1e100))
            return fail(fault, FAULT_INVALID, "node %u has no finite value on some sample", number);
    return true;
}

/* Whether some function may have no value on the other side of 0. */
static bool needs_signs(const tutti_program *p) {
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        if (term->form.kind == TERM_FUNCTION &&
            (term->form.function == FUNCTION_CUSTOM || ends_at_zero(term->form.function)))
            return true;
    return false;
}

/* A margin keeps the sign of values that are all positive, whose logarithm may be taken. An input's
 * does so only where that may matter, since users bring values beyond their samples. */
static struct range widened(struct range seen, double margin, bool is_input, bool needs_sign) {
    double extra = margin * (seen.high - seen.low), ratio = 1 + 4 * margin;
    bool stays_above = is_input ? needs_sign && seen.low >= 0 : seen.low > 0,
         stays_below = (needs_sign || !is_input) && seen.high < 0;
    return (struct range){stays_above ? fmax(seen.low - extra, seen.low / ratio) : seen.low - extra,
                          stays_below ? fmin(seen.high + extra, seen.high / ratio)
                                      : seen.high + extra};
}

static void adopt_ranges(tutti_program *p, const struct range *seen, double margin) {
    bool needs_sign = needs_signs(p);
    for (term_id id = 1; id <= p->terms.count; id++) {
        struct term *term = term_at(p, id);
        if (term->claim == RANGE_STATED)
            continue;
        term->claim = RANGE_FITTED;
        term->stated = widened(seen[id], margin, term->form.kind == TERM_INPUT, needs_sign);
    }
}

static bool check_inputs_vary(const tutti_program *p, const struct range *seen,
                              struct fault *fault) {
    for (size_t i = 0; i < p->inputs.all.count; i++) {
        term_id id = p->inputs.all.at[i].term;
        if (term_at(p, id)->claim != RANGE_STATED && seen[id].low == seen[id].high)
            return fail(fault, FAULT_INVALID,
                        "every sample of input %zu is %g; give ones that vary", i, seen[id].low);
    }
    return true;
}

static bool check_stated_ranges(const tutti_program *p, const struct range *seen,
                                struct fault *fault) {
    for (term_id number = 1; number <= p->terms.count; number++) {
        struct range stated = term_at(p, number)->stated;
        if (term_at(p, number)->claim == RANGE_STATED && !is_roughly_within(seen[number], stated))
            return !fail(fault, FAULT_INVALID,
                         "the samples take it to [%g, %g], beyond the stated [%g, %g]; state a "
                         "range that holds them",
                         seen[number].low, seen[number].high, stated.low, stated.high) &&
                   blame_term(p, number, fault);
    }
    return true;
}

bool fit_ranges(tutti_program *p, const double *samples, size_t count, double margin,
                struct fault *fault) {
    enum { KEPT = 128 };
    size_t length = total_length(&p->inputs), kept = count < KEPT ? count : KEPT;
    if (count == 0 || length == 0 || !(margin >= 0 && margin <= 100))
        return fail(fault, FAULT_INVALID,
                    "ranges need an input, a sample, and a margin from 0 to 100");
    struct range *ranges = calloc(p->terms.count + 1, sizeof *ranges);
    double *copies = calloc(kept * length, sizeof *copies);
    bool fitted = ((ranges && copies) || out_of_memory(fault, "the samples")) &&
                  survey_samples(p, samples, count, ranges, fault) &&
                  check_stated_ranges(p, ranges, fault) && check_inputs_vary(p, ranges, fault);
    if (fitted)
        adopt_ranges(p, ranges, margin);
    for (size_t i = 0; fitted && i < kept; i++)
        memcpy(copies + i * length, samples + i * count / kept * length, length * sizeof *copies);
    free(fitted ? p->samples : copies);
    p->samples = fitted ? copies : p->samples;
    p->sample_count = fitted ? kept : p->sample_count;
    free(ranges);
    return fitted;
}
