#include "runtime/compiler/graph/trials.h"

#include <float.h>
#include <stdlib.h>

static double uniform_in(struct range range, uint64_t *seed) {
    return range.low + (range.high - range.low) * next_uniform(seed);
}

void draw_trial_inputs(const tutti_program *p, unsigned trial, uint64_t *seed, double *inputs) {
    size_t length = total_length(&p->inputs), k = 0;
    for (const struct port *port = p->inputs.all.at; port < p->inputs.all.at + p->inputs.all.count;
         port++)
        for (size_t end = k + port->length; k < end; k++)
            inputs[k] = p->sample_count ? p->samples[trial % p->sample_count * length + k]
                                        : uniform_in(term_at(p, port->term)->range, seed);
}

/* There are enough trials to see some hundred errors of the shortest output. */
static unsigned count_trials(const tutti_program *p) {
    unsigned shortest = TUTTI_MAX_LENGTH;
    for (size_t i = 0; i < p->outputs.all.count; i++)
        shortest = p->outputs.all.at[i].length < shortest ? p->outputs.all.at[i].length : shortest;
    return 16 + 112 / shortest;
}

struct tally {
    double squares;
    struct range seen;
};

static void add_errors(const tutti_program *p, struct tally *tallies, const double *exact,
                       const double *found) {
    for (size_t k = 0; k < p->outputs.all.count; k++)
        for (size_t i = 0; i < p->outputs.all.at[k].length; i++, exact++, found++) {
            tallies[k].squares += (*found - *exact) * (*found - *exact);
            tallies[k].seen = range_union(tallies[k].seen, (struct range){*exact, *exact});
        }
}

/* For an output that hardly varies, its value or 1 stands in for its spread. */
static double size_of(struct range range, struct range seen, bool by_spread) {
    double magnitude = fmax(magnitude_of(range), 1e-30), spread = seen.high - seen.low;
    if (spread <= 1e-9 * magnitude_of(seen))
        spread = fmax(magnitude_of(seen), 1);
    return by_spread ? fmin(magnitude, spread) : magnitude;
}

static bool tally_trials(const tutti_program *p, const struct trials *t, struct tally *tallies,
                         struct fault *fault) {
    size_t ins = total_length(&p->inputs), outs = total_length(&p->outputs);
    double *inputs = calloc(ins + 2 * outs, sizeof *inputs);
    struct clear_run exact = {.is_clamped = t->is_clamped},
                     noisy = {true, t->own, 1ULL << 62, .is_clamped = t->is_clamped};
    uint64_t seed = 0;
    bool done = inputs || out_of_memory(fault, "a program's values");
    for (size_t i = 0; i < p->outputs.all.count; i++)
        tallies[i].seen = (struct range){INFINITY, -INFINITY};
    for (unsigned trial = 0; done && trial < count_trials(p); trial++) {
        draw_trial_inputs(p, trial, &seed, inputs);
        done = run_in_clear(p, &exact, inputs, inputs + ins, fault) &&
               run_in_clear(p, &noisy, inputs, inputs + ins + outs, fault);
        add_errors(p, tallies, inputs + ins, inputs + ins + outs);
    }
    free(inputs);
    return done;
}

bool run_trials(const tutti_program *p, struct trials *t, struct fault *fault) {
    struct tally *tallies = calloc(p->outputs.all.count, sizeof *tallies);
    bool done = (tallies || out_of_memory(fault, "a program's values")) &&
                tally_trials(p, t, tallies, fault);
    t->worst_share = 0;
    for (size_t i = 0; done && i < p->outputs.all.count; i++) {
        const struct port *port = &p->outputs.all.at[i];
        double rms = sqrt(tallies[i].squares / count_trials(p) / port->length),
               error = isfinite(rms) ? rms : INFINITY;
        t->worst_share = fmax(t->worst_share, error / size_of(term_at(p, port->term)->range,
                                                              tallies[i].seen, t->by_spread));
        if (t->errors)
            t->errors[i] = error;
    }
    free(tallies);
    return done;
}

/* ---- Each term's own noise ---- */

/* Charges what the node has gathered to the term that it holds, and goes on from an exact input in
 * its place. The bias of an approximation stays out, since trials compute with that itself. */
static node_id charge(struct nodes *list, struct node node, struct own_error *own) {
    node.remark.bias = 0;
    struct facts facts = facts_of(list, nodes_add(list, node));
    double factor = fabs(node.remark.factor);
    own->bias += facts.values.bias / factor;
    own->deviation = hypot(own->deviation, facts.values.deviation / factor);
    assume_estimate(list->set, &facts,
                    (struct estimate){node.remark.range, 0, DBL_EPSILON, DBL_EPSILON, DBL_EPSILON});
    return nodes_input(list, facts, NULL);
}

struct own_error *collect_own_errors(const tutti_program *p, struct fault *fault) {
    struct nodes list = {.set = &p->set, .fault = fault};
    node_id *copies = nodes_allocate(&list, p->code.all.count + 1, sizeof *copies);
    struct own_error *own = calloc(p->terms.count + 1, sizeof *own);
    list.failed = list.failed || (!own && !out_of_memory(fault, "a program"));
    for (node_id id = 1; own && id <= p->code.all.count && !list.failed; id++) {
        struct node node = with_inputs_in(copies, node_at(&p->code, id));
        copies[id] = node.operation == OP_INPUT ? nodes_push(&list, node)
                     : node.operation == OP_STATED && node.remark.term
                         ? charge(&list, node, &own[node.remark.term])
                         : nodes_add(&list, node);
    }
    nodes_free(&list);
    if (list.failed)
        free(own);
    return list.failed ? NULL : own;
}
