/* Finds each term's range, and approximates each function on the range of its operand. The two go
 * together, since a function's range is that of its approximation. */
#include "kernels/scalar.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"

/* ---- Approximations ---- */

static double default_tolerance(const struct term *term, struct range on, struct closeness c) {
    struct function f = {term->form.function, term->custom};
    struct range values = function_range(f, on);
    double tolerance = c.share * (isfinite(magnitude_of(values)) ? magnitude_of(values) : 1);
    if (c.prefers_series && (f.name == FUNCTION_RELU || f.name == FUNCTION_ABS))
        tolerance = fmax(tolerance, 0.35 * (on.high - on.low) / fmin(c.most_degree, 63) /
                                        (f.name == FUNCTION_RELU ? 2 : 1));
    double least = fmax(values.low, -values.high);
    return term->keeps_sign && least > 0 ? fmin(tolerance, least / 16) : tolerance;
}

/* A table comes with a bootstrap that the levels would soon need anyway. So it takes the place of
 * any polynomial but one that is close enough and leaves a level. */
static bool prefer_table(struct approximation *a, struct function f, struct range on,
                         double tolerance, const struct set *set, struct fault *fault) {
    struct approximation table;
    if (a->error <= fmax(tolerance, 1e-12) && !a->cubics &&
        (bit_length(a->count - 1) < set_levels(set) || a->count == 2))
        return true;
    bool made = tabulate(&table, f, on, set, fault);
    bool wins = made && table.error <= fmax(tolerance, a->error);
    approximation_free(wins ? a : &table);
    *a = wins ? table : *a;
    return made || fault->kind == FAULT_INVALID;
}

static bool fit_function(const tutti_program *p, struct term *term, struct closeness c,
                         struct fault *fault) {
    struct approximation *a = &term->approximation;
    struct range on = term_at(p, term->form.x)->range;
    double stated = term->form.tolerance,
           tolerance = stated > 0 ? stated : default_tolerance(term, on, c);
    approximation_free(a);
    struct function f = {term->form.function, term->custom};
    if (!approximate(a, f, on, tolerance, c.most_degree, fault) ||
        (c.with_tables && !prefer_table(a, f, on, tolerance, c.with_tables, fault)))
        return false;
    return a->error <= (stated > 0
                            ? stated
                            : fmax(fmax(tolerance, 1e-12), (a->range.high - a->range.low) / 7)) ||
           fail(fault, FAULT_INVALID,
                "on [%g, %g], the closest approximation errs by %.2g; state a narrower range%s%s",
                on.low, on.high, a->error,
                c.most_degree < MOST_DEGREE && !a->cubics ? ", or take a set with more levels" : "",
                stated > 0 ? ", or allow more" : "");
}

/* ---- Ranges ---- */

/* It keeps within what was stated or fitted. */
static bool derive_range(const tutti_program *p, struct term *term, struct fault *fault) {
    struct range bound = row_of(term)->range(p, term);
    struct range both = {fmax(bound.low, term->stated.low), fmin(bound.high, term->stated.high)};
    term->range = term->claim == RANGE_OPEN ? bound : both.low <= both.high ? both : term->stated;
    if (term->claim == RANGE_STATED && both.low > both.high)
        return fail(fault, FAULT_INVALID,
                    "it lies in [%g, %g], and so never in the stated [%g, %g]", bound.low,
                    bound.high, term->stated.low, term->stated.high);
    return magnitude_of(term->range) < 1e30 ||
           fail(fault, FAULT_INVALID,
                "its range grows beyond 1e30; state one, or fit the ranges to samples");
}

void note_typical_ranges(tutti_program *p) {
    for (struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        if (!term->is_live || !term->form.x)
            continue;
        struct range bound = row_of(term)->range(p, term);
        const struct term *x = term_at(p, term->form.x),
                          *y = term->form.y ? term_at(p, term->form.y) : x;
        term->is_narrowed = term->range.low > bound.low || term->range.high < bound.high ||
                            x->is_narrowed || y->is_narrowed;
        term->follows_function =
            row_of(term)->is_approximated || x->follows_function || y->follows_function;
    }
}

/* An input that nothing reads has a ciphertext all the same. */
static bool find_ranges(struct compilation *c) {
    tutti_program *p = c->program;
    for (term_id id = 1; id <= p->terms.count; id++) {
        struct term *term = term_at(p, id);
        if ((term->is_live || !term->form.x) &&
            !((!row_of(term)->is_approximated || fit_function(p, term, c->closeness, c->fault)) &&
              derive_range(p, term, c->fault)))
            return blame_term(p, id, c->fault);
    }
    note_typical_ranges(p);
    return true;
}

static void describe(const struct compilation *c, FILE *file) {
    const tutti_program *p = c->program;
    size_t listed = 0;
    fputs("of the terms' values\n", file);
    for (term_id id = 1; id <= p->terms.count; id++) {
        const struct term *term = term_at(p, id);
        const struct approximation *a = &term->approximation;
        if (!term->is_live || !may_list(file, &listed))
            continue;
        fprintf(file, "    term %u: [%.3g, %.3g]", id, term->range.low, term->range.high);
        if (a->period > 0)
            fprintf(file, ", by a table within %.2g", a->error);
        else if (a->cubics)
            fprintf(file, ", by %u cubics within %.2g", a->cubics, a->error);
        else if (a->count)
            fprintf(file, ", by a series of degree %u within %.2g", a->count - 1, a->error);
        fputc('\n', file);
    }
}

const struct pass ranges_pass = {"ranges", find_ranges, describe};
