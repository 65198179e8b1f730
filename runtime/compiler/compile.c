/* The rules of estimates add worst case to worst case, which through a deep network says little. So
 * a wanted precision is met by trials in the clear: first with the approximations alone, to find
 * how close they must be, and then with each step's noise, to find the bits that the set needs. */
#include "runtime/compiler/compile.h"

#include "kernels/scalar.h"
#include "runtime/compiler/cost.h"
#include "runtime/compiler/lower.h"
#include "runtime/compiler/ranges.h"
#include "runtime/compiler/trials.h"
#include "runtime/sets/precision.h"
#include "runtime/sets/resolve.h"
#include "runtime/sizing/choose.h"

#include <stdlib.h>

/* ---- For a set ---- */

static uint32_t longest_term(const tutti_program *p, tutti_node *which) {
    uint32_t longest = 0;
    for (tutti_node number = 1; number <= p->terms.count; number++)
        if ((term_at(p, number)->is_live || term_at(p, number)->shape.kind == TERM_INPUT) &&
            term_at(p, number)->shape.length > longest)
            longest = term_at(p, *which = number)->shape.length;
    return longest;
}

/* With the errors that each term gets on the program's set. */
static bool try_on_set(tutti_program *p, bool by_spread, double *worst, struct fault *fault) {
    struct own_error *own = collect_own_errors(p, fault);
    bool tried = own && run_trials(p, own, by_spread, worst, fault);
    free(own);
    return tried;
}

/* Where the rules leave an output no bit, or `worst` asks for them, trials have the last word. */
static bool predict_errors(tutti_program *p, const struct estimate *estimates, tutti_node blamed,
                           double *worst, struct fault *fault) {
    enum { WORST_OVER_RMS = 8 };
    bool is_lost = false;
    double share = 0;
    for (size_t i = 0; i < p->outputs.count; i++)
        is_lost |= estimated_bits(&p->set, &estimates[i], p->outputs.at[i].length) < 1;
    if ((is_lost || worst) && !try_on_set(p, worst, worst ? worst : &share, fault))
        return false;
    p->is_simulated = is_lost || worst;
    if (share > 0.25)
        return !fail(fault, FAULT_INVALID,
                     "it is predicted to keep no bit on %s; state narrower ranges, or compile for "
                     "bits",
                     p->set.name) &&
               blame_term(p, blamed, fault);
    for (size_t i = 0; i < p->outputs.count; i++) {
        struct port *port = &p->outputs.at[i];
        port->range = term_at(p, port->term)->range;
        port->error = fmin(worst_error(&p->set, &estimates[i], port->length),
                           p->is_simulated ? WORST_OVER_RMS * port->error : INFINITY);
    }
    return true;
}

/* The terms have their approximations. `worst`, unless it is NULL, gets that of the trials. */
static bool compile_on(tutti_program *p, const struct set *set, double *worst,
                       struct fault *fault) {
    struct estimate *estimates = calloc(p->outputs.count, sizeof *estimates);
    struct nodes list = {.set = &p->set, .fault = fault};
    tutti_node blamed = 0;
    p->set = *set;
    p->is_simulated = false;
    bool compiled =
        (estimates || out_of_memory(fault, "a program")) &&
        lower_program(p, (struct lowering_order){.estimates = estimates, .blamed = &blamed},
                      &list) &&
        predict_errors(p, estimates, blamed, worst, fault) && assess_program(p, &list, fault);
    nodes_free(&list);
    free(estimates);
    return compiled;
}

/* A series leaves a level for the scaling before it, if the set has one to spare. High degrees
 * amplify noise, so where they fail, lower ones are tried. */
static bool compile_for_set(tutti_program *p, const struct set *set, struct fault *fault) {
    tutti_node longest = 0;
    if (set_has_gates(set) || set->complex_slots || set_has_integers(set))
        return fail(fault, FAULT_MISMATCH, "programs work on real numbers, and %s is for %s",
                    set_title(set).text,
                    set_has_gates(set)   ? "gates"
                    : set->complex_slots ? "complex ones"
                                         : "integers");
    if (longest_term(p, &longest) > set->slots)
        return !fail(fault, FAULT_INVALID, "it has %u values, and %s has %u slots",
                     term_at(p, longest)->shape.length, set->name, set->slots) &&
               blame_term(p, longest, fault);
    unsigned levels = set_levels(set), depth = levels > 8 ? 8 : levels - (levels > 2);
    struct fault later;
    for (struct fault *cause = fault;; depth--, cause = &later) {
        struct closeness c = {exp2(-fmin(predicted_bits(set), 12)), (1U << depth) - 1,
                              !set_has_tables(set), set_has_tables(set) ? set : NULL};
        if (!derive_ranges(p, c, cause))
            return false;
        bool compiled = compile_on(p, set, NULL, cause);
        if (compiled || depth <= 3)
            return compiled;
    }
}

/* ---- For bits ---- */

/* Of the error that was asked for, since trials find it only so closely. */
#define ALLOWED_SHARE 0.9

/* Half the variance that is allowed goes to the approximations. Closer ones need not end in a
 * smaller error, since stated ones stay as they are, so the search also ends when it stops gaining.
 */
static bool find_closeness(tutti_program *p, double allowed, struct fault *fault) {
    enum { STEPS = 32 };
    double worst = INFINITY;
    for (unsigned step = 0; step < STEPS && worst > 0.7 * allowed; step++) {
        double share =
            allowed * 2 * exp2(-0.5 * step) * (isfinite(worst) ? fmin(1, 2 * allowed / worst) : 1);
        if (!derive_ranges(p, (struct closeness){fmin(share, 0.125), MOST_DEGREE, false, NULL},
                           fault) ||
            !run_trials(p, NULL, true, &worst, fault))
            return false;
    }
    return worst <= 0.7 * allowed || fail(fault, FAULT_INVALID,
                                          "the functions' errors alone leave only %.1f bits; state "
                                          "smaller ones or narrower ranges, or ask for fewer bits",
                                          fmax(-log2(worst), 0));
}

/* The most levels that one step spends, and the bits with which its polynomial stays stable. */
static struct needs needs_of_functions(const tutti_program *p, unsigned slots) {
    struct needs needs = {slots, 1, .bits = LEAST_USEFUL_BITS};
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        unsigned degree = term->approximation.cubics ? 3 : term->approximation.count - 1;
        if (!term->is_live || term->shape.kind != TERM_FUNCTION)
            continue;
        needs.levels = bit_length(degree) > needs.levels ? bit_length(degree) : needs.levels;
        needs.bits = fmax(needs.bits, log2(fmax(degree, 8)) + 1 + log2(8192.0 / slots) / 4);
    }
    return needs;
}

/* Raises the needs' bits until the program's error is allowed on the set that is chosen. One that
 * fails on a set may only need wider levels. */
static bool compile_on_chosen(tutti_program *p, struct needs *needs, double allowed,
                              struct choosing *c, struct fault *fault) {
    enum { MOST_FAILURES = 2 };
    for (unsigned failures = 0; failures <= MOST_FAILURES;) {
        double worst = INFINITY;
        *c = (struct choosing){.needs = *needs};
        if (!choose_sets(c, fault))
            return false;
        bool compiled = compile_on(p, &c->choices[0].set, &worst, fault);
        if (compiled && worst <= allowed)
            return true;
        failures += !compiled;
        needs->bits =
            fmax(needs->bits, assured_bits(&p->set)) + fmax(0.5, fmin(log2(worst / allowed), 6));
    }
    return false;
}

/* A few more levels than the least make a bootstrap slower, and may save many. */
static bool compile_on_fastest(tutti_program *p, struct needs least, double allowed,
                               struct choosing *c, struct fault *fault) {
    static const unsigned extra_levels[] = {0, 1, 2, 4, 7};
    struct set best;
    struct fault later;
    double milliseconds = INFINITY;
    for (size_t i = 0; i < sizeof extra_levels / sizeof *extra_levels; i++) {
        struct needs needs = least;
        needs.levels += extra_levels[i];
        if (!compile_on_chosen(p, &needs, allowed, c, i ? &later : fault))
            continue;
        best = p->cost.milliseconds < milliseconds ? p->set : best;
        milliseconds = fmin(milliseconds, p->cost.milliseconds);
        if (p->cost.bootstraps == 0)
            break;
    }
    return isfinite(milliseconds) && compile_on(p, &best, &(double){0}, fault);
}

static bool compile_with_polynomials(tutti_program *p, unsigned slots, double bits,
                                     struct fault *fault) {
    if (!find_closeness(p, exp2(-bits), fault))
        return false;
    struct needs needs = needs_of_functions(p, slots);
    needs.bits = fmax(needs.bits, bits - 2);
    struct choosing *choosing = malloc(sizeof *choosing);
    bool compiled = (choosing || out_of_memory(fault, "the search")) &&
                    compile_on_fastest(p, needs, ALLOWED_SHARE * exp2(-bits), choosing, fault);
    free(choosing);
    return compiled;
}

/* On the built-in set for functions, if that is precise enough. */
static bool compile_with_tables(tutti_program *p, unsigned slots, double bits) {
    struct recipe recipe;
    struct set set;
    struct fault ignored;
    double worst = INFINITY;
    if (!recipe_load(&recipe, "FUN13", &ignored))
        return false;
    recipe_override_count(&recipe, FIELD_SLOTS, slots);
    return recipe_resolve(&recipe, &set, &ignored) &&
           derive_ranges(p, (struct closeness){exp2(-bits - 2), 1, false, &set}, &ignored) &&
           compile_on(p, &set, &worst, &ignored) && worst <= ALLOWED_SHARE * exp2(-bits);
}

static bool compile_for_bits(tutti_program *p, double bits, struct fault *fault) {
    tutti_node longest = 0;
    unsigned slots = 1U << bit_length(longest_term(p, &longest) - 1);
    if (slots > MOST_CHOSEN_SLOTS)
        return !fail(fault, FAULT_INVALID, "a secure set has at most %d slots",
                     MOST_CHOSEN_SLOTS) &&
               blame_term(p, longest, fault);
    double with_tables = compile_with_tables(p, slots, bits) ? p->cost.milliseconds : INFINITY;
    bool compiled = compile_with_polynomials(p, slots, bits, fault);
    return (compiled && p->cost.milliseconds <= with_tables) ||
           (isfinite(with_tables) && compile_with_tables(p, slots, bits));
}

bool compile_program(tutti_program *p, const struct set *set, double bits, struct fault *fault) {
    if (p->outputs.count == 0)
        return fail(fault, FAULT_INVALID, "the program has no output; mark one");
    mark_live_terms(p);
    p->is_compiled = set ? compile_for_set(p, set, fault) : compile_for_bits(p, bits, fault);
    if (p->is_compiled)
        note_typical_ranges(p);
    return p->is_compiled;
}
