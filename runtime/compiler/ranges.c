#include "runtime/compiler/ranges.h"

#include "kernels/scalar.h"
#include "runtime/compiler/lower.h"
#include "runtime/nodes/estimates.h"
#include "runtime/nodes/matrix.h"

static bool needs_a_sign(const struct term *term) {
    enum function_name name = term->shape.number;
    return term->shape.kind == TERM_FUNCTION
               ? name == FUNCTION_LOG || name == FUNCTION_INVERSE || name == FUNCTION_SQRT
               : term->keeps_sign;
}

void mark_live_terms(tutti_program *p) {
    for (size_t i = 0; i < p->outputs.count; i++)
        term_at(p, p->outputs.at[i].term)->is_live = true;
    for (size_t i = p->terms.count; i-- > 0;) {
        const uint32_t operands[] = {p->terms.at[i].shape.x, p->terms.at[i].shape.y};
        for (unsigned k = 0; k < 2 && operands[k] && p->terms.at[i].is_live; k++) {
            term_at(p, operands[k])->is_live = true;
            term_at(p, operands[k])->keeps_sign |= needs_a_sign(&p->terms.at[i]);
        }
    }
}

static struct range plain_range(const tutti_matrix *plain) {
    struct range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < plain->rows * plain->columns; i++)
        range = range_union(range, (struct range){plain->entries[i], plain->entries[i]});
    return range;
}

/* y + relu(x - y), whose operands come in that order. The sum of their ranges would be too wide. */
static bool is_maximum(const tutti_program *p, struct term_shape sum) {
    struct term_shape relu = term_at(p, sum.y)->shape;
    return relu.kind == TERM_FUNCTION && relu.number == FUNCTION_RELU &&
           term_at(p, relu.x)->shape.kind == TERM_SUBTRACT && term_at(p, relu.x)->shape.y == sum.x;
}

static struct range maximum_range(const tutti_program *p, struct term_shape sum) {
    const struct term *relu = term_at(p, sum.y);
    struct range x = term_at(p, term_at(p, relu->shape.x)->shape.x)->range,
                 y = term_at(p, sum.x)->range;
    return (struct range){fmax(x.low, y.low) - relu->approximation.error,
                          fmax(x.high, y.high) + relu->approximation.error};
}

static struct range bounding_range(const tutti_program *p, const struct term *term) {
    struct term_shape s = term->shape;
    struct range x = term_at(p, s.x)->range, y = s.y ? term_at(p, s.y)->range : x;
    y = s.plain && s.kind != TERM_MATRIX ? plain_range(plain_of_term(p, term)) : y;
    switch (s.kind) {
    case TERM_ADD:
        return is_maximum(p, s) ? maximum_range(p, s) : range_sum(x, y);
    case TERM_ADD_PLAIN:
        return range_sum(x, y);
    case TERM_SUBTRACT:
        return range_sum(x, range_negated(y));
    case TERM_MULTIPLY:
    case TERM_MULTIPLY_PLAIN:
        return (struct range){fmax(range_times(x, y).low, s.x == s.y ? 0 : -INFINITY),
                              range_times(x, y).high};
    case TERM_MATRIX:
        return matrix_range(plain_of_term(p, term), x);
    case TERM_SUM:
        return range_scaled(x, term_at(p, s.x)->shape.length);
    case TERM_FUNCTION:
        return term->approximation.range;
    default:
        return range_union(x, y);
    }
}

/* Within what was stated. */
static bool derive_range(const tutti_program *p, struct term *term, struct fault *fault) {
    struct range bound = term->shape.kind == TERM_INPUT ? term->stated : bounding_range(p, term);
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
        if (!term->is_live || term->shape.kind == TERM_INPUT)
            continue;
        struct range bound = bounding_range(p, term);
        const struct term *x = term_at(p, term->shape.x),
                          *y = term->shape.y ? term_at(p, term->shape.y) : x;
        term->is_narrowed = term->range.low > bound.low || term->range.high < bound.high ||
                            x->is_narrowed || y->is_narrowed;
        term->follows_function =
            term->shape.kind == TERM_FUNCTION || x->follows_function || y->follows_function;
    }
}

double reached_error(const tutti_program *p, tutti_node x) {
    const struct term *term = term_at(p, x);
    double gain = 1;
    if (term->shape.kind == TERM_ADD && is_maximum(p, term->shape))
        term = term_at(p, term->shape.y);
    for (; term->shape.kind == TERM_ADD_PLAIN || term->shape.kind == TERM_MULTIPLY_PLAIN;
         term = term_at(p, term->shape.x))
        gain *= term->shape.kind == TERM_ADD_PLAIN ? 1 : plain_of_term(p, term)->largest;
    return term->approximation.count ? gain * term->approximation.error : NAN;
}

static double default_tolerance(const struct term *term, struct range on, struct closeness c) {
    struct function f = {term->shape.number, term->custom};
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
    if (a->error <= tolerance && !a->cubics &&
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
    struct range on = term_at(p, term->shape.x)->range;
    double stated = term->shape.tolerance,
           tolerance = stated > 0 ? stated : default_tolerance(term, on, c);
    approximation_free(a);
    struct function f = {term->shape.number, term->custom};
    if (!approximate(a, f, on, tolerance, c.most_degree, fault) ||
        (c.with_tables && !prefer_table(a, f, on, tolerance, c.with_tables, fault)))
        return false;
    return a->error <=
               (stated > 0 ? stated : fmax(tolerance, (a->range.high - a->range.low) / 7)) ||
           fail(fault, FAULT_INVALID,
                "on [%g, %g], the closest approximation errs by %.2g; state a narrower range%s%s",
                on.low, on.high, a->error,
                c.most_degree < MOST_DEGREE && !a->cubics ? ", or take a set with more levels" : "",
                stated > 0 ? ", or allow more" : "");
}

bool derive_ranges(tutti_program *p, struct closeness c, struct fault *fault) {
    for (tutti_node number = 1; number <= p->terms.count; number++) {
        struct term *term = term_at(p, number);
        if (term->is_live &&
            !((term->shape.kind != TERM_FUNCTION || fit_function(p, term, c, fault)) &&
              derive_range(p, term, fault)))
            return blame_term(p, number, fault);
    }
    return true;
}
