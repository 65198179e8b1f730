/* Finds each term's range, and approximates each function on the range of its operand. The two go
 * together, since a function's range is that of its approximation. */
#include "kernels/scalar.h"
#include "runtime/compiler/graph/guards.h"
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
static bool prefer_table(const struct compilation *c, struct term *term, double tolerance) {
    const struct term *x = term_at(c->program, term->form.x);
    const struct set *set = c->closeness.with_tables;
    struct approximation *a = &term->approximation, table;
    struct function f = {term->form.function, term->custom};
    bool always = !is_proved(x) && (c->program->rows > 1 || c->closeness.most_degree < 6);
    if (!always && a->error <= fmax(tolerance, NEGLIGIBLE) && !a->cubics &&
        (bit_length(a->count - 1) < set_levels(set) || a->count == 2))
        return true;
    double reach = is_proved(x) ? 1 : reach_of_guarded_table(x->range, f.name, set);
    bool made = tabulate(&table, f, x->range, reach, set, c->fault);
    bool wins = made && (always || table.error <= fmax(tolerance, a->error));
    approximation_free(wins ? a : &table);
    *a = wins ? table : *a;
    return made || c->fault->kind == FAULT_INVALID;
}

/* The most that may meet in one slot of the witness. */
static double count_guards(const tutti_program *p) {
    double guards = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        guards += term->is_live && row_of(term)->is_approximated ? parts_of_term(p, term) : 0;
    return guards;
}

/* Of an operand's proved magnitude, in widths of a table's interval. With more, the worst rows
 * would add to the noise of the others. */
#define MOST_LOOSENESS 64

/* Beyond its interval a table only repeats, but a polynomial overflows, and takes every row of its
 * ciphertext with it. */
static bool guard_function(const struct compilation *c, struct term *term, double tolerance,
                           double guards) {
    struct approximation *a = &term->approximation;
    struct function f = {term->form.function, term->custom};
    term->guard_degree = a->period > 0 ? 1 : guard_degree_for(a, c->closeness.most_degree);
    double looseness =
        magnitude_of(range_of_x(c->program, term, PROVED)) / (a->interval.high - a->interval.low);
    if (c->program->rows > 1 && (a->period == 0 || looseness > MOST_LOOSENESS))
        return fail(c->fault, FAULT_INVALID,
                    "in a batch, a row beyond its fitted range could spoil the others");
    if (a->period > 0)
        return true;
    struct range on =
        with_guard_zone(range_of_x(c->program, term, WORKING), f.name, term->guard_degree, guards);
    approximation_free(a);
    return approximate(a, f, on, tolerance, c->closeness.most_degree, c->fault);
}

static bool fit_function(const struct compilation *compilation, struct term *term, double guards) {
    const struct term *x = term_at(compilation->program, term->form.x);
    struct closeness c = compilation->closeness;
    struct fault *fault = compilation->fault;
    struct approximation *a = &term->approximation;
    struct function f = {term->form.function, term->custom};
    struct range on = x->range;
    double stated = term->form.tolerance,
           tolerance = stated > 0 ? stated : default_tolerance(term, on, c);
    approximation_free(a);
    term->guard_degree = 0;
    if (!approximate(a, f, on, tolerance, c.most_degree, fault) ||
        (c.with_tables && !prefer_table(compilation, term, tolerance)) ||
        (!is_proved(x) && !guard_function(compilation, term, tolerance, guards)))
        return false;
    return a->error <= (stated > 0 ? stated
                                   : fmax(fmax(tolerance, NEGLIGIBLE),
                                          (a->range.high - a->range.low) / 7)) ||
           fail(fault, FAULT_INVALID,
                "on [%g, %g], the closest approximation errs by %.2g; state a narrower range%s%s",
                on.low, on.high, a->error,
                c.most_degree < MOST_DEGREE && !a->cubics ? ", or take a set with more levels" : "",
                stated > 0 ? ", or allow more" : "");
}

/* ---- Ranges ---- */

/* A proof is worth a range that is so many times as wide. */
#define PRICE_OF_PROOF 1.25

/* What the user has stated counts as proved, and so do the inputs' ranges, which are checked. */
static void prove_range(const struct compilation *c, struct term *term) {
    bool is_given = term->claim == RANGE_STATED || !term->form.x;
    struct range proved = range_within(
        row_of(term)->range(c->program, term, PROVED),
        is_given && term->claim != RANGE_OPEN ? term->stated : (struct range){-1e100, 1e100});
    term->proved = range_union(proved, term->range);
    double width = term->range.high - term->range.low;
    /* Noise would not stay within a range that has no width, as on samples that never vary. */
    bool is_point = width <= NEGLIGIBLE * fmax(magnitude_of(term->range), 1) &&
                    magnitude_of(term->proved) < 1e30;
    if (c->takes_proved || is_point ||
        term->proved.high - term->proved.low <= PRICE_OF_PROOF * width)
        term->range = term->proved;
}

/* It keeps within what was stated or fitted. */
static bool derive_range(const struct compilation *c, struct term *term) {
    struct fault *fault = c->fault;
    struct range bound = row_of(term)->range(c->program, term, WORKING);
    struct range both = {fmax(bound.low, term->stated.low), fmin(bound.high, term->stated.high)};
    term->range = term->claim == RANGE_OPEN ? bound : both.low <= both.high ? both : term->stated;
    prove_range(c, term);
    if (term->claim == RANGE_STATED && both.low > both.high)
        return fail(fault, FAULT_INVALID,
                    "it lies in [%g, %g], and so never in the stated [%g, %g]", bound.low,
                    bound.high, term->stated.low, term->stated.high);
    return magnitude_of(term->range) < 1e30 ||
           fail(fault, FAULT_INVALID,
                "its range grows beyond 1e30; state one, or fit the ranges to samples");
}

/* A product's error grows with its operands. */
static bool keeps_error_beyond_range(const struct term *term, const struct term *x,
                                     const struct term *y) {
    if (row_of(term)->is_approximated)
        return is_proved(x) || term->guard_degree;
    return term->form.kind != TERM_MULTIPLY || (is_proved(x) && is_proved(y));
}

void note_typical_ranges(tutti_program *p) {
    for (struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        term->is_sound = !term->form.x;
        if (!term->is_live || !term->form.x)
            continue;
        struct range bound = row_of(term)->range(p, term, WORKING);
        const struct term *x = term_at(p, term->form.x),
                          *y = term->form.y ? term_at(p, term->form.y) : x;
        term->is_narrowed = term->range.low > bound.low || term->range.high < bound.high ||
                            x->is_narrowed || y->is_narrowed;
        term->is_sound = x->is_sound && y->is_sound && keeps_error_beyond_range(term, x, y);
        term->follows_function =
            row_of(term)->is_approximated || x->follows_function || y->follows_function;
    }
}

/* An input that nothing reads has a ciphertext all the same. */
static bool find_ranges(struct compilation *c) {
    tutti_program *p = c->program;
    double guards = count_guards(p);
    for (term_id id = 1; id <= p->terms.count; id++) {
        struct term *term = term_at(p, id);
        if ((term->is_live || !term->form.x) &&
            !((!row_of(term)->is_approximated || fit_function(c, term, guards)) &&
              derive_range(c, term)))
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
        fprintf(file, "    term %u: [%.3g, %.3g], %s", id, term->range.low, term->range.high,
                is_proved(term) ? "proved" : "fitted");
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
