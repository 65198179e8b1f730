/* The search around the passes: for how close the functions are to be, and for the set.
 *
 * A wanted precision is met by trials in the clear: first with the approximations alone, to find
 * how close they must be, and then with each step's noise, to find the bits that the set needs. */
#include "runtime/compiler/compile.h"

#include "kernels/scalar.h"
#include "runtime/compiler/graph/trials.h"
#include "runtime/compiler/passes/passes.h"
#include "runtime/sets/precision.h"
#include "runtime/sets/resolve.h"
#include "runtime/sizing/choose.h"

#include <stdlib.h>

static bool approximate_functions(struct compilation *c, struct closeness closeness) {
    c->closeness = closeness;
    return run_passes(c, PASS_RANGES, PASS_RANGES);
}

static bool compile_on(struct compilation *c, const struct set *set) {
    c->program->set = *set;
    c->worst_share = INFINITY;
    return lower_program(c);
}

/* The term that has the most values in one ciphertext. */
static term_id widest_term(const tutti_program *p) {
    term_id widest = p->inputs.all.at->term;
    for (term_id id = 1; id <= p->terms.count; id++) {
        const struct term *term = term_at(p, id);
        if ((term->is_live || !term->form.x) &&
            part_of_term(term, 0).length > part_of_term(term_at(p, widest), 0).length)
            widest = id;
    }
    return widest;
}

/* ---- For a set ---- */

/* A series leaves a level for the scaling before it, if the set has one to spare. High degrees
 * amplify noise, so where they fail, lower ones are tried. The first failure is the one to report.
 */
static bool compile_for_set(struct compilation *c, const struct set *set) {
    if (set_has_gates(set) || set->complex_slots || set_has_integers(set))
        return fail(c->fault, FAULT_MISMATCH, "programs work on real numbers, and %s is for %s",
                    set_title(set).text,
                    set_has_gates(set)   ? "gates"
                    : set->complex_slots ? "complex ones"
                                         : "integers");
    term_id widest = widest_term(c->program);
    if (part_of_term(term_at(c->program, widest), 0).length > set->slots)
        return !fail(c->fault, FAULT_INVALID, "it has %u values, and %s has %u slots",
                     term_at(c->program, widest)->shape.length, set->name, set->slots) &&
               blame_term(c->program, widest, c->fault);
    unsigned levels = set_levels(set), depth = levels > 8 ? 8 : levels - (levels > 2);
    struct fault *fault = c->fault, later;
    bool compiled = false;
    for (bool goes_on = true; goes_on; depth--, c->fault = &later) {
        struct closeness closeness = {exp2(-fmin(predicted_bits(set), 12)), (1U << depth) - 1,
                                      !set_has_tables(set), set_has_tables(set) ? set : NULL};
        goes_on =
            approximate_functions(c, closeness) && !(compiled = compile_on(c, set)) && depth > 3;
    }
    c->fault = fault;
    return compiled;
}

/* ---- For bits ---- */

/* Trials find an error only roughly, so they may show this share of the one that was asked for. */
#define ALLOWED_SHARE 0.9

/* Half the variance that is allowed goes to the approximations. Closer ones need not end in a
 * smaller error, since stated ones stay as they are, so the search also ends when it stops gaining.
 */
static bool find_closeness(struct compilation *c, double allowed) {
    enum { STEPS = 32 };
    struct trials t = {.by_spread = true, .worst_share = INFINITY};
    for (unsigned step = 0; step < STEPS && t.worst_share > 0.7 * allowed; step++) {
        double share = allowed * 2 * exp2(-0.5 * step) *
                       (isfinite(t.worst_share) ? fmin(1, 2 * allowed / t.worst_share) : 1);
        if (!approximate_functions(
                c, (struct closeness){fmin(share, 0.125), MOST_DEGREE, false, NULL}) ||
            !run_trials(c->program, &t, c->fault))
            return false;
    }
    return t.worst_share <= 0.7 * allowed ||
           fail(c->fault, FAULT_INVALID,
                "the functions' errors alone leave only %.1f bits; state "
                "smaller ones or narrower ranges, or ask for fewer bits",
                fmax(-log2(t.worst_share), 0));
}

/* The most levels that one step spends, and the bits with which its polynomial stays stable. */
static struct needs needs_of_functions(const tutti_program *p, unsigned slots) {
    struct needs needs = {slots, 1, .bits = LEAST_USEFUL_BITS};
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        unsigned degree = term->approximation.cubics ? 3 : term->approximation.count - 1;
        if (!term->is_live || !term->approximation.count)
            continue;
        needs.levels = bit_length(degree) > needs.levels ? bit_length(degree) : needs.levels;
        needs.bits = fmax(needs.bits, log2(fmax(degree, 8)) + 1 + log2(8192.0 / slots) / 4);
    }
    return needs;
}

/* Raises the needs' bits until the program's error is allowed on the set that is chosen. One that
 * fails on a set may only need wider levels. */
static bool compile_on_chosen(struct compilation *c, struct needs needs, double allowed,
                              struct choosing *choosing) {
    enum { MOST_FAILURES = 2 };
    for (unsigned failures = 0; failures <= MOST_FAILURES;) {
        *choosing = (struct choosing){.needs = needs};
        if (!choose_sets(choosing, c->fault))
            return false;
        bool compiled = compile_on(c, &choosing->choices[0].set);
        if (compiled && c->worst_share <= allowed)
            return true;
        failures += !compiled;
        needs.bits = fmax(needs.bits, assured_bits(&c->program->set)) +
                     fmax(0.5, fmin(log2(c->worst_share / allowed), 6));
    }
    return false;
}

/* Primes beyond 50 bits have slower kernels than the forecast knows. With one among a dozen, a
 * program was measured to take a quarter longer. */
static double likely_milliseconds(const tutti_program *p) {
    bool has_wide_prime = false;
    for (unsigned i = 0; i < set_prime_count(&p->set); i++)
        has_wide_prime |= bit_length(p->set.primes[i]) > 50;
    return p->cost.milliseconds * (has_wide_prime ? 1.25 : 1);
}

/* A few more levels than the least make a bootstrap slower, and may save many. */
static bool compile_on_fastest(struct compilation *c, struct needs least, double allowed,
                               struct choosing *choosing) {
    static const unsigned extra_levels[] = {0, 1, 2, 4, 7};
    const tutti_program *p = c->program;
    struct set best;
    struct fault *fault = c->fault, later;
    double milliseconds = INFINITY;
    for (size_t i = 0; i < sizeof extra_levels / sizeof *extra_levels; i++, c->fault = &later) {
        struct needs needs = least;
        needs.levels += extra_levels[i];
        if (!compile_on_chosen(c, needs, allowed, choosing))
            continue;
        best = likely_milliseconds(p) < milliseconds ? p->set : best;
        milliseconds = fmin(milliseconds, likely_milliseconds(p));
        if (p->cost.bootstraps == 0)
            break;
    }
    c->fault = fault;
    return isfinite(milliseconds) && compile_on(c, &best);
}

static bool compile_with_polynomials(struct compilation *c, unsigned slots, double bits) {
    if (!find_closeness(c, exp2(-bits)))
        return false;
    struct needs needs = needs_of_functions(c->program, slots);
    needs.bits = fmax(needs.bits, bits - 2);
    struct choosing *choosing = malloc(sizeof *choosing);
    bool compiled = (choosing || out_of_memory(c->fault, "the search")) &&
                    compile_on_fastest(c, needs, ALLOWED_SHARE * exp2(-bits), choosing);
    free(choosing);
    return compiled;
}

/* Compiles for the built-in set with tables, and fails if that is not precise enough. */
static bool compile_with_tables(struct compilation *c, unsigned slots, double bits) {
    struct recipe recipe;
    struct set set;
    struct fault *fault = c->fault, ignored;
    if (!recipe_load(&recipe, "FUN13", &ignored))
        return false;
    recipe_override_count(&recipe, FIELD_SLOTS, slots);
    c->fault = &ignored;
    bool compiled = recipe_resolve(&recipe, &set, &ignored) &&
                    approximate_functions(c, (struct closeness){exp2(-bits - 2), 1, false, &set}) &&
                    compile_on(c, &set) && c->worst_share <= ALLOWED_SHARE * exp2(-bits);
    c->fault = fault;
    return compiled;
}

static bool compile_for_bits(struct compilation *c, double bits) {
    const tutti_program *p = c->program;
    unsigned slots = 1U << bit_length(part_of_term(term_at(p, widest_term(p)), 0).length - 1);
    if (slots > MOST_CHOSEN_SLOTS)
        return !fail(c->fault, FAULT_INVALID, "a secure set has at most %d slots",
                     MOST_CHOSEN_SLOTS) &&
               blame_term(p, widest_term(p), c->fault);
    c->wants_trials = true;
    double with_tables = compile_with_tables(c, slots, bits) ? p->cost.milliseconds : INFINITY;
    bool compiled = compile_with_polynomials(c, slots, bits);
    return (compiled && p->cost.milliseconds <= with_tables) ||
           (isfinite(with_tables) && compile_with_tables(c, slots, bits));
}

/* ---- Either way ---- */

/* Each ciphertext of an input gets a port, with the range that was found for it. */
static bool list_input_ports(tutti_program *p, struct fault *fault) {
    __typeof__(p->inputs.all) ports = {0};
    for (size_t i = 0; i < p->inputs.all.count; i++) {
        term_id id = p->inputs.all.at[i].term;
        const struct term *term = term_at(p, id);
        for (uint32_t part = 0; part < parts_of_term(term); part++)
            ARRAY_PUSH(ports, (struct port){id, part_of_term(term, part).length, term->range,
                                            .level = p->set.exit_level});
    }
    free(ports.failed ? ports.at : p->inputs.all.at);
    p->inputs.all = ports.failed ? p->inputs.all : ports;
    return !ports.failed || out_of_memory(fault, "a program");
}

bool compile_program(tutti_program *p, struct target target, struct fault *fault) {
    struct compilation c = {p, .fault = fault};
    bool is_pruned = run_passes(&c, PASS_PRUNE, PASS_PRUNE);
    if (target.cuts_inputs)
        c.part_length = suitable_part_length(p, target.set ? target.set->slots : 0);
    p->is_compiled =
        is_pruned && run_passes(&c, PASS_LAY_OUT, PASS_LAY_OUT) &&
        (target.set ? compile_for_set(&c, target.set) : compile_for_bits(&c, target.bits)) &&
        list_input_ports(p, fault);
    p->code.fault = NULL;
    compilation_free(&c);
    return p->is_compiled;
}
