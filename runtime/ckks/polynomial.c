/* Baby steps and giant steps. A series is split as q T_g + r, or as q z^g + r, at the largest power
 * of two g, until a part is a short sum of the T_k. Such a sum spends a level on its constants, so
 * a part with no level to spare is split further: that keeps the depth at log2 of the number of
 * coefficients. */
#include "runtime/ckks/polynomial.h"

#include "kernels/scalar.h"
#include "runtime/ckks/table.h"
#include "runtime/ring/encode.h"
#include "runtime/ring/lift.h"

#include <stdlib.h>
#include <string.h>

struct powers {
    struct computation *c;
    unsigned top, babies; /* the level of T_1; and sums take the T_k below this */
    struct cipher *of;    /* T_k, where it has been recorded */
    bool is_chebyshev;    /* or else T_k is z^k */
};

/* The coefficients from `first` on: Chebyshev's, or `factor` times those of a replay's table. */
struct part {
    double *weights;
    value use;
    double factor;
    unsigned first;
};

/* The constant term is left to whoever knows the unused slots. */
static void fill_coefficient(const void *details, const void *use, struct slots slots) {
    const struct part *part = details;
    struct complex z =
        complex_scaled(table_coefficient(use, 0, part->first), part->first ? part->factor : 0);
    for (size_t i = 0; i < slots.count; i++)
        slots_set(slots, i, z);
}

static struct poly coefficient(struct computation *c, struct part part, unsigned k, double scale,
                               basis primes) {
    part.first += k;
    if (part.weights)
        return poly_constant(&c->r, (struct complex){part.weights[part.first], 0}, scale, primes);
    struct coeffs plain =
        poly_encode(&c->r, &(struct encoding){fill_coefficient, &part, sizeof part, part.use, 1,
                                              scale, MAX_MODULUS});
    return coeffs_transform(&c->r, &plain, primes);
}

unsigned series_depth(struct series series) {
    return bit_length(series.degree);
}

static unsigned level_of_power(const struct powers *p, unsigned k) {
    return p->top - bit_length(k - 1);
}

static struct cipher add_constant(struct computation *c, struct cipher x, struct part part) {
    return ckks_add_plain(c, x,
                          coefficient(c, part, 0, c->set->scales[cipher_level(c, x)], x.b.primes));
}

/* T_(a + b) = 2 T_a T_b - T_(a - b) */
static struct cipher power(const struct powers *p, unsigned k) {
    struct computation *c = p->c;
    if (p->of[k].b.primes)
        return p->of[k];
    unsigned a = 1U << floor_log2(k - 1), b = k - a, level = level_of_power(p, k);
    struct cipher high = power(p, a), low = ckks_lower(c, power(p, b), level + 1);
    if (!p->is_chebyshev)
        return p->of[k] = ckks_multiply(c, high, low, 1);
    struct cipher twice = ckks_multiply(c, ckks_add(c, high, high), low, 1);
    return p->of[k] = a == b ? add_constant(c, twice, (struct part){.weights = &(double){-1}})
                             : ckks_subtract(c, twice, ckks_lower(c, power(p, a - b), level));
}

/* Terms `first` to `last` at `level`, with one rescaling for all. They must lie above it. */
static struct cipher weighted_sum(const struct powers *p, struct part part, unsigned first,
                                  unsigned last, unsigned level) {
    struct computation *c = p->c;
    struct cipher sum = {0};
    for (unsigned k = first; k <= last; k++) {
        if (part.weights && part.weights[part.first + k] == 0 && k < last)
            continue;
        struct cipher x = power(p, k), term = ckks_drop(x, level + 1);
        term = ckks_multiply_plain(c, term,
                                   coefficient(c, part, k,
                                               scale_towards(c->set, cipher_level(c, x), level),
                                               term.b.primes));
        sum = sum.b.primes ? ckks_add(c, sum, term) : term;
    }
    return ckks_rescale(c, sum);
}

/* T_(g + k) = 2 T_g T_k - T_(g - k) gives the quotient and the rest, in place. */
static void divide_by_giant(double *weights, unsigned giant, unsigned degree) {
    for (unsigned k = 1; giant + k <= degree; k++) {
        weights[giant - k] -= weights[giant + k];
        weights[giant + k] *= 2;
    }
}

static struct cipher evaluate(const struct powers *p, struct part part, unsigned degree,
                              unsigned level) {
    struct computation *c = p->c;
    if (degree < p->babies && level_of_power(p, degree) > level)
        return add_constant(c, weighted_sum(p, part, 1, degree, level), part);
    unsigned giant = 1U << floor_log2(degree);
    if (part.weights)
        divide_by_giant(part.weights + part.first, giant, degree);
    struct cipher high;
    if (degree == giant) {
        high = weighted_sum(p, part, giant, giant, level);
    } else {
        struct part upper = part;
        upper.first += giant;
        struct cipher quotient = evaluate(p, upper, degree - giant, level + 1);
        high = ckks_multiply(c, quotient, ckks_lower(c, power(p, giant), level + 1), 1);
    }
    return ckks_add(c, high, evaluate(p, part, giant - 1, level));
}

/* The caller frees `of`, which is NULL on failure. */
static struct powers powers_of(struct computation *c, struct cipher x, unsigned degree,
                               bool is_chebyshev) {
    struct powers powers = {c, cipher_level(c, x), 1U << (bit_length(degree) + 1) / 2,
                            computation_scratch(c, degree + 1, sizeof *powers.of), is_chebyshev};
    if (powers.of)
        powers.of[1] = x;
    return powers;
}

struct cipher ckks_chebyshev(struct computation *c, struct cipher x, struct series series) {
    struct powers powers = powers_of(c, x, series.degree, true);
    double *weights = computation_scratch(c, series.degree + 1, sizeof *weights);
    if (powers.of && weights) {
        memcpy(weights, series.coefficients, (series.degree + 1) * sizeof *weights);
        x = evaluate(&powers, (struct part){.weights = weights}, series.degree,
                     powers.top - series_depth(series));
    }
    free(powers.of);
    free(weights);
    return x;
}

void ckks_power_series(struct computation *c, struct cipher z, const value *uses, unsigned count,
                       double factor, struct cipher *out) {
    unsigned degree = c->set->tables.degree;
    struct powers powers = powers_of(c, z, degree, false);
    for (unsigned i = 0; i < count; i++)
        out[i] = powers.of ? evaluate(&powers, (struct part){NULL, uses[i], factor, 0}, degree,
                                      powers.top - bit_length(degree))
                           : z;
    free(powers.of);
}
