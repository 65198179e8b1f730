#include "runtime/compiler/graph/trials.h"

#include <float.h>
#include <stdlib.h>

static double uniform_in(struct range range, uint64_t *seed) {
    return range.low + (range.high - range.low) * next_uniform(seed);
}

void draw_trial_inputs(const tutti_program *p, size_t trial, uint64_t *seed, double *inputs) {
    size_t length = total_length(&p->inputs), k = 0;
    for (const struct port *port = p->inputs.all.at; port < p->inputs.all.at + p->inputs.all.count;
         port++)
        for (size_t end = k + port->length; k < end; k++)
            inputs[k] = p->sample_count ? p->samples[trial % p->sample_count * length + k]
                                        : uniform_in(term_at(p, port->term)->range, seed);
}

/* Each value is at an end of its range, or in every fourth row anywhere in it. */
static void draw_corner(const tutti_program *p, size_t trial, uint64_t *seed, double *inputs) {
    for (const struct port *port = p->inputs.all.at; port < p->inputs.all.at + p->inputs.all.count;
         port++) {
        struct range range = term_at(p, port->term)->range;
        for (double *end = inputs + port->length; inputs < end; inputs++)
            *inputs = trial % 4 == 3             ? uniform_in(range, seed)
                      : next_uniform(seed) < 0.5 ? range.low
                                                 : range.high;
    }
}

/* Trials take every sample if that is quick. At the least they see some hundred errors of the
 * shortest output, unless even that would take seconds. */
static size_t count_trials(const tutti_program *p) {
    unsigned shortest = TUTTI_MAX_LENGTH;
    for (size_t i = 0; i < p->outputs.all.count; i++)
        shortest = p->outputs.all.at[i].length < shortest ? p->outputs.all.at[i].length : shortest;
    double work = clear_work(p), least = fmin(16 + 112.0 / shortest, fmax(0x1p30 / work, 4));
    return (size_t)fmax(fmin((double)p->sample_count, 0x1p26 / work), least);
}

/* The errors of one value of an output. */
struct tally {
    double squares, worst;
    struct range seen;
};

struct series_of_trials {
    struct clear_run run;
    size_t count;
    struct tally *tallies;
    bool at_corners;
};

static bool tally_trials(const tutti_program *p, struct series_of_trials s, struct fault *fault) {
    size_t ins = total_length(&p->inputs), outs = total_length(&p->outputs);
    double *inputs = calloc(ins + 2 * outs, sizeof *inputs);
    if (!inputs)
        return out_of_memory(fault, "a program's values");
    double *exact = inputs + ins, *found = exact + outs;
    uint64_t seed = 0;
    bool done = true;
    for (size_t i = 0; i < outs; i++)
        s.tallies[i] = (struct tally){.seen = {INFINITY, -INFINITY}};
    for (size_t trial = 0; done && trial < s.count; trial++) {
        size_t sample = p->sample_count > s.count ? trial * p->sample_count / s.count : trial;
        if (s.at_corners)
            draw_corner(p, trial, &seed, inputs);
        else
            draw_trial_inputs(p, sample, &seed, inputs);
        done = run_in_clear(p, &(struct clear_run){.is_clamped = s.run.is_clamped}, inputs, exact,
                            fault) &&
               run_in_clear(p, &s.run, inputs, found, fault);
        for (size_t i = 0; i < outs; i++) {
            double error = isfinite(found[i]) ? fabs(found[i] - exact[i]) : INFINITY;
            struct tally *t = &s.tallies[i];
            *t = (struct tally){t->squares + error * error, fmax(t->worst, error),
                                range_union(t->seen, (struct range){exact[i], exact[i]})};
        }
    }
    free(inputs);
    return done;
}

static struct tally pooled(const struct tally *tallies, size_t count) {
    struct tally all = {.seen = {INFINITY, -INFINITY}};
    for (const struct tally *t = tallies; t < tallies + count; t++)
        all = (struct tally){all.squares + t->squares / (double)count, fmax(all.worst, t->worst),
                             range_union(all.seen, t->seen)};
    return all;
}

/* For an output that hardly varies, its value or 1 stands in for its spread. */
static double size_of(struct range range, struct range seen, bool by_spread) {
    double magnitude = fmax(magnitude_of(range), 1e-30), spread = seen.high - seen.low;
    if (by_spread && spread <= 1e-9 * magnitude_of(seen))
        return fmax(magnitude_of(seen), 1);
    return by_spread ? fmin(magnitude, spread) : magnitude;
}

/* Returns the output's rms error, and raises the worst share. With enough trials to tell, each
 * value of a normalised program is judged by itself. Its unit has made it about as large as the
 * others, so one that is far smaller is one that nothing could scale. */
static double judge_output(const tutti_program *p, struct trials *t, const struct port *port,
                           const struct tally *tallies, size_t trials) {
    enum { ENOUGH_FOR_ONE = 64, SMALLEST = 16 };
    struct tally all = pooled(tallies, port->length);
    double size = size_of(term_at(p, port->term)->range, all.seen, t->by_spread),
           rms = sqrt(all.squares / (double)trials);
    t->worst_share = fmax(t->worst_share, rms / size);
    for (size_t i = 0; p->is_normalised && trials >= ENOUGH_FOR_ONE && i < port->length; i++) {
        double own = sqrt(tallies[i].squares / (double)trials),
               spread = tallies[i].seen.high - tallies[i].seen.low;
        rms = fmax(rms, own);
        if (t->by_spread && spread > 0)
            t->worst_share = fmax(t->worst_share, own / fmax(spread, size / SMALLEST));
    }
    return rms;
}

/* Samples seldom lie just where an approximation is worst, as at a kink, but a user's row may. */
static bool tell_errors_apart(const tutti_program *p, struct trials *t, struct series_of_trials s,
                              struct fault *fault) {
    enum { MOST_TRIALS = 32 };
    const struct clear_run runs[] = {{.errors = t->own, 1ULL << 61, s.run.ranges},
                                     {.strays = WORST_UPWARDS},
                                     {.strays = WORST_AT_RANDOM}};
    s.count = s.count < MOST_TRIALS ? s.count : MOST_TRIALS;
    for (size_t k = 0; k < (has_functions(p) ? sizeof runs / sizeof *runs : 1); k++) {
        s.run = runs[k];
        s.run.is_clamped = t->is_clamped || s.at_corners;
        if (!tally_trials(p, s, fault))
            return false;
        for (size_t i = 0, first = 0; i < p->outputs.all.count;
             first += p->outputs.all.at[i++].length) {
            struct tally all = pooled(s.tallies + first, p->outputs.all.at[i].length);
            if (s.run.strays)
                t->errors[i].stray = fmax(t->errors[i].stray, all.worst);
            else
                t->errors[i].noise = fmax(t->errors[i].noise, sqrt(all.squares / (double)s.count));
        }
    }
    return true;
}

/* A product's error grows with its operands, and random corners take a sum of n inputs only
 * 1/sqrt(n) of the way to its end. A greater gap than the most is a loose range's. */
static double allowance_for_products(const tutti_program *p, const struct range *seen) {
    enum { MOST = 16 };
    double allowance = 1;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        const term_id operands[] = {term->form.x, term->form.y};
        for (unsigned i = 0; term->is_live && term->form.kind == TERM_MULTIPLY && i < 2; i++)
            allowance = fmax(allowance, magnitude_of(term_at(p, operands[i])->range) /
                                            magnitude_of(seen[operands[i]]));
    }
    return fmin(allowance, MOST);
}

/* Products and functions magnify errors more on some rows, and a user's may be far from the
 * samples. A stored program keeps the errors that it stated. */
static bool try_worst_rows(const tutti_program *p, struct trials *t, struct series_of_trials s,
                           struct fault *fault) {
    for (size_t i = 0; i < p->outputs.all.count; i++)
        t->errors[i].noise = 0;
    bool done = tell_errors_apart(p, t, s, fault);
    if (!done || t->is_clamped)
        return done;
    s.at_corners = true;
    s.run.ranges = calloc(p->terms.count + 1, sizeof *s.run.ranges);
    done = (s.run.ranges || out_of_memory(fault, "a program's values")) &&
           tell_errors_apart(p, t, s, fault);
    double allowance = done ? allowance_for_products(p, s.run.ranges) : 1;
    for (size_t i = 0; i < p->outputs.all.count; i++)
        t->errors[i].allowance = allowance;
    free(s.run.ranges);
    return done;
}

bool run_trials(const tutti_program *p, struct trials *t, struct fault *fault) {
    struct series_of_trials s = {{true, t->own, 1ULL << 62, .is_clamped = t->is_clamped},
                                 count_trials(p),
                                 calloc(total_length(&p->outputs) + 1, sizeof *s.tallies),
                                 false};
    bool done =
        (s.tallies || out_of_memory(fault, "a program's values")) && tally_trials(p, s, fault);
    t->worst_share = 0;
    for (size_t i = 0, first = 0; done && i < p->outputs.all.count;
         first += p->outputs.all.at[i++].length) {
        double rms = judge_output(p, t, &p->outputs.all.at[i], s.tallies + first, s.count);
        if (t->errors)
            t->errors[i] = (struct tried_errors){rms, rms, 0, 1};
    }
    done = done && (!t->errors || is_affine(p) || try_worst_rows(p, t, s, fault));
    free(s.tallies);
    return done;
}

/* ---- Each term's own noise ---- */

/* Charges what the node has gathered to the term that it holds, and goes on from an exact input in
 * its place. The bias of an approximation stays out, since trials compute with that itself. The
 * noisiest of a term's ciphertexts stands for all, so each starts from what was `before` the first.
 */
static node_id charge(struct nodes *list, struct node node, struct own_error *own,
                      struct own_error *before) {
    node.remark.bias = 0;
    struct facts facts = facts_of(list, nodes_add(list, node));
    double factor = fabs(node.remark.factor);
    if (node.part == 0)
        *before = *own;
    own->bias = fmax(own->bias, before->bias + facts.values.bias / factor);
    own->deviation =
        fmax(own->deviation, hypot(before->deviation, facts.values.deviation / factor));
    assume_estimate(list->set, &facts,
                    (struct estimate){node.remark.range, 0, DBL_EPSILON, DBL_EPSILON, DBL_EPSILON});
    return nodes_input(list, facts, NULL);
}

struct own_error *collect_own_errors(const tutti_program *p, struct fault *fault) {
    struct nodes list = {.set = &p->set, .fault = fault};
    node_id *copies = nodes_allocate(&list, p->code.all.count + 1, sizeof *copies);
    struct own_error *own = calloc(p->terms.count + 1, sizeof *own), before = {0};
    list.failed = list.failed || (!own && !out_of_memory(fault, "a program"));
    for (node_id id = 1; own && id <= p->code.all.count && !list.failed; id++) {
        struct node node = with_inputs_in(copies, node_at(&p->code, id));
        copies[id] = node.operation == OP_INPUT ? nodes_push(&list, node)
                     : node.operation == OP_STATED && node.remark.term
                         ? charge(&list, node, &own[node.remark.term], &before)
                         : nodes_add(&list, node);
    }
    nodes_free(&list);
    if (list.failed)
        free(own);
    return list.failed ? NULL : own;
}
