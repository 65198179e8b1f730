/* Inputs may take a term beyond the range that was fitted to it. That spoils a function, which is
 * approximated on its range, and a bootstrap, which is scaled by the range's magnitude. Anywhere
 * else it only changes the noise, which a trial in the clear measures. */
#include "runtime/compiler/admission.h"

#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/graph/samples.h"
#include "runtime/compiler/graph/trials.h"

#include <stdlib.h>

static bool has_left_range(const tutti_program *p, const struct range *seen, term_id number) {
    const struct term *term = term_at(p, number);
    return term->is_live && !is_roughly_within(seen[number], term->range);
}

static term_id first_beyond_range(const tutti_program *p, const struct range *seen) {
    for (term_id number = 1; number <= p->terms.count; number++)
        if (has_left_range(p, seen, number))
            return number;
    return 0;
}

static bool has_outgrown(const tutti_program *p, const struct range *seen, term_id number,
                         double room) {
    double most = fmax(magnitude_of(term_at(p, number)->range), room);
    return term_at(p, number)->is_live &&
           !is_roughly_within(seen[number], (struct range){-most, most});
}

/* The first term whose values spoil the result whatever the noise, or 0. Without a bootstrap, only
 * the outputs must fit their level: all before them is exact modulo its own. */
static term_id first_spoiled(const tutti_program *p, const struct range *seen) {
    for (term_id number = 1; number <= p->terms.count; number++) {
        const struct term *term = term_at(p, number);
        if (term->is_live && row_of(term)->is_approximated && has_left_range(p, seen, term->form.x))
            return term->form.x;
        if (p->needs.bootstrap && has_outgrown(p, seen, number, 0))
            return number;
    }
    for (const struct port *port = p->outputs.all.at;
         port < p->outputs.all.at + p->outputs.all.count; port++)
        if (has_typical_range(term_at(p, port->term))
                ? has_outgrown(p, seen, port->term, largest_value(&p->set, p->set.entry_level))
                : has_left_range(p, seen, port->term))
            return port->term;
    return 0;
}

/* The errors of a few trials stand for rarer ones that are about twice as large. */
static bool is_within_errors(const tutti_program *p, const double *exact, const double *noisy) {
    bool is_within = true;
    for (const struct port *port = p->outputs.all.at;
         port < p->outputs.all.at + p->outputs.all.count; port++)
        for (size_t i = 0; i < port->length; i++)
            is_within &= 2 * fabs(*noisy++ - *exact++) <= port->error;
    return is_within;
}

static bool try_with_noise(const tutti_program *p, const double *inputs, bool *keeps_errors,
                           struct fault *fault) {
    enum { TRIALS = 8 };
    size_t length = total_length(&p->outputs);
    struct own_error *own = collect_own_errors(p, fault);
    double *outputs = own ? calloc(2 * length, sizeof *outputs) : NULL;
    struct clear_run noisy = {true, own, .seed = 1};
    bool tried = own && (outputs || out_of_memory(fault, "a program's values")) &&
                 run_in_clear(p, &(struct clear_run){0}, inputs, outputs, fault);
    *keeps_errors = true;
    for (unsigned trial = 0; tried && trial < TRIALS; trial++) {
        tried = run_in_clear(p, &noisy, inputs, outputs + length, fault);
        *keeps_errors &= is_within_errors(p, outputs, outputs + length);
    }
    free(outputs);
    free(own);
    return tried;
}

static bool judge_ranges(const tutti_program *p, const double *inputs, const struct range *seen,
                         struct fault *fault) {
    term_id beyond = first_beyond_range(p, seen), spoiled = beyond ? first_spoiled(p, seen) : 0;
    bool keeps_errors = !beyond;
    if (beyond && !spoiled && !try_with_noise(p, inputs, &keeps_errors, fault))
        return false;
    if (keeps_errors)
        return true;
    term_id blamed = spoiled ? spoiled : beyond;
    struct range range = term_at(p, blamed)->range;
    fault_set(fault, FAULT_INVALID,
              "these inputs take it to [%g, %g], beyond its range [%g, %g]; compile with more "
              "samples or a wider margin",
              seen[blamed].low, seen[blamed].high, range.low, range.high);
    return blame_term(p, blamed, fault);
}

static bool check_held(const tutti_program *p, const double *held, struct fault *fault) {
    struct range *seen = calloc(p->terms.count + 1, sizeof *seen);
    bool fits = (seen || out_of_memory(fault, "a program's values")) &&
                survey_samples(p, held, 1, (struct clear_run){.ranges = seen}, fault) &&
                judge_ranges(p, held, seen, fault);
    free(seen);
    return fits;
}

bool check_inputs(const tutti_program *p, const double *inputs, struct fault *fault) {
    double *held = inputs_in_units(p, inputs, 1, fault);
    bool fits = held && (p->is_description || p->validity.is_proved ? check_ports(p, held, 1, fault)
                                                                    : check_held(p, held, fault));
    free(held);
    return fits;
}
