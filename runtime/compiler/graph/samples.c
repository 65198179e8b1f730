#include "runtime/compiler/graph/samples.h"

#include <stdlib.h>
#include <string.h>

static bool refuse_value(const tutti_program *p, const struct port *port, size_t index,
                         size_t sample, double held, struct fault *fault) {
    struct unit unit = unit_of_value(&p->inputs, index);
    return fail(fault, FAULT_INVALID,
                "value %zu of sample %zu is %g, outside its input's range [%g, %g]", index, sample,
                from_unit(unit, held), from_unit(unit, port->range.low),
                from_unit(unit, port->range.high));
}

bool check_ports(const tutti_program *p, const double *samples, size_t count, struct fault *fault) {
    const struct port *first = p->inputs.all.at, *end = first + p->inputs.all.count;
    for (size_t sample = 0; sample < count; sample++) {
        size_t index = 0;
        for (const struct port *port = first; port < end; port++) {
            struct range range = range_with_roundoff(port->range);
            for (size_t last = index + port->length; index < last; index++, samples++)
                if (!(*samples >= range.low && *samples <= range.high))
                    return refuse_value(p, port, index, sample, *samples, fault);
        }
    }
    return true;
}

bool survey_samples(const tutti_program *p, const double *samples, size_t count,
                    struct clear_run run, struct fault *fault) {
    struct range *ranges = run.ranges;
    size_t length = total_length(&p->inputs);
    if (!check_ports(p, samples, count, fault))
        return false;
    for (size_t i = 0; i <= p->terms.count; i++)
        ranges[i] = (struct range){INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        if (count > 1)
            progress_report(p->progress, "surveying the samples", (double)i / (double)count);
        if (!run_in_clear(p, &run, samples + i * length, NULL, fault))
            return false;
    }
    for (term_id number = 1; number <= p->terms.count; number++)
        if (!(ranges[number].low <= ranges[number].high && magnitude_of(ranges[number]) < 1e100))
            return fail(fault, FAULT_INVALID, "node %u has no finite value on some sample", number);
    return true;
}

bool needs_signs(const tutti_program *p) {
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        if (term->form.kind == TERM_FUNCTION &&
            (term->form.function == FUNCTION_CUSTOM || ends_at_zero(term->form.function)))
            return true;
    return false;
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

static bool require_samples(const tutti_program *p, size_t count, struct fault *fault) {
    return (count && p->inputs.all.count) ||
           fail(fault, FAULT_INVALID, "ranges need an input and a sample");
}

static bool check_seen(const tutti_program *p, const struct range *seen, struct fault *fault) {
    return check_stated_ranges(p, seen, fault) && check_inputs_vary(p, seen, fault);
}

bool check_samples(const tutti_program *p, const double *samples, size_t count,
                   struct clear_run run, struct fault *fault) {
    return require_samples(p, count, fault) && survey_samples(p, samples, count, run, fault) &&
           check_seen(p, run.ranges, fault);
}

/* ---- Margins ---- */

/* A margin costs most around the operand of a function, so those have one of their own. */
struct fitted_term {
    struct extremes extremes;
    bool meets_function;
};

/* `seen` gets each term's range on all the samples. */
static bool find_extremes(const tutti_program *p, const double *samples, size_t count,
                          struct fitted_term *all, struct range *seen, struct fault *fault) {
    size_t length = total_length(&p->inputs);
    for (term_id id = 1; id <= p->terms.count; id++) {
        all[id].extremes = no_extremes();
        all[term_at(p, id)->form.x].meets_function |= term_at(p, id)->form.kind == TERM_FUNCTION;
    }
    for (size_t i = 0; i < count; i++) {
        progress_report(p->progress, "fitting the ranges", (double)i / (double)count);
        if (!survey_samples(p, samples + i * length, 1, (struct clear_run){.ranges = seen}, fault))
            return false;
        for (term_id id = 1; id <= p->terms.count; id++)
            note_extremes(&all[id].extremes, seen[id], i);
    }
    for (term_id id = 1; id <= p->terms.count; id++)
        seen[id] = all[id].extremes.all;
    return true;
}

/* `needed` has room for a number for each sample. */
static double margin_of_group(const tutti_program *p, const struct fitted_term *all,
                              bool meets_function, double *needed, size_t count,
                              struct leeway leeway) {
    memset(needed, 0, count * sizeof *needed);
    for (term_id id = 1; id <= p->terms.count; id++)
        if (all[id].meets_function == meets_function && term_at(p, id)->claim != RANGE_STATED)
            hold_back(&all[id].extremes, needed);
    return margin_for(needed, count, leeway);
}

static void adopt_ranges(tutti_program *p, const struct range *seen, const struct fitted_term *all,
                         const double margins[2]) {
    bool needs_sign = needs_signs(p);
    for (term_id id = 1; id <= p->terms.count; id++) {
        struct term *term = term_at(p, id);
        if (term->claim == RANGE_STATED)
            continue;
        term->claim = RANGE_FITTED;
        term->stated = widened(seen[id], margins[all[id].meets_function],
                               term->form.kind == TERM_INPUT, needs_sign);
    }
}

static bool widen_ranges(tutti_program *p, const double *samples, size_t count,
                         struct leeway leeway, struct fault *fault) {
    struct fitted_term *all = calloc(p->terms.count + 1, sizeof *all);
    struct range *seen = calloc(p->terms.count + 1, sizeof *seen);
    double *needed = calloc(count, sizeof *needed), margins[] = {leeway.margin, leeway.margin};
    bool found = ((all && seen && needed) || out_of_memory(fault, "the samples")) &&
                 find_extremes(p, samples, count, all, seen, fault) && check_seen(p, seen, fault);
    for (unsigned group = 0; found && leeway.refusals > 0 && group < 2; group++)
        margins[group] = margin_of_group(p, all, group, needed, count, leeway);
    if (found)
        adopt_ranges(p, seen, all, margins);
    free(needed);
    free(seen);
    free(all);
    return found;
}

/* Of very many, it keeps some from all over, since samples are often sorted. */
static double *copy_samples(const double *samples, size_t count, size_t length, size_t *kept) {
    enum { MOST_VALUES = 1 << 24, LEAST_KEPT = 2 };
    size_t most = MOST_VALUES / length > LEAST_KEPT ? MOST_VALUES / length : LEAST_KEPT;
    *kept = count < most ? count : most;
    double *copies = calloc(*kept * length, sizeof *copies);
    for (size_t i = 0; copies && i < *kept; i++)
        memcpy(copies + i * length, samples + i * count / *kept * length, length * sizeof *copies);
    return copies;
}

bool fit_ranges(tutti_program *p, const double *samples, size_t count, struct leeway leeway,
                struct fault *fault) {
    double *copies = NULL;
    size_t kept;
    bool fitted = require_samples(p, count, fault) && check_ports(p, samples, count, fault) &&
                  ((copies = copy_samples(samples, count, total_length(&p->inputs), &kept)) ||
                   out_of_memory(fault, "the samples")) &&
                  widen_ranges(p, samples, count, leeway, fault);
    free(fitted ? p->samples : copies);
    if (fitted) {
        p->samples = copies;
        p->sample_count = kept;
    }
    return fitted;
}
