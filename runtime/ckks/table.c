#include "runtime/ckks/table.h"

#include "kernels/kernels.h"
#include "runtime/params/circuit.h"
#include "runtime/params/tables.h"

#include <stdlib.h>
#include <string.h>

/* The kernel's, which is the same on every machine. */
static struct complex unit_root(double turns) {
    struct complex root;
    backend_for(ISA_PORTABLE).real->unit_roots((struct complex_row){&root.re, &root.im}, &turns, 1);
    return root;
}

static struct tutti_table *new_table(const struct set *set, size_t count, struct fault *fault) {
    unsigned terms = set->tables.degree + 1;
    if (!set_has_tables(set) &&
        !fail(fault, FAULT_MISMATCH,
              "%s has no tables; use a set such as INT13, INT14, BIT13, FUN13, FUN14 or FUN15",
              set->name))
        return NULL;
    struct tutti_table *table = calloc(1, sizeof *table + count * terms * sizeof(struct complex));
    if (!table && !out_of_memory(fault, "a table"))
        return NULL;
    *table = (struct tutti_table){identity_of(set), terms, .count = count};
    return table;
}

static struct tutti_table *kept_if(bool is_valid, struct tutti_table *table) {
    if (!is_valid)
        free(table);
    return is_valid ? table : NULL;
}

struct complex table_coefficient(const struct table_use *use, uint32_t value, unsigned k) {
    const struct tutti_table *t = use->table;
    return value < use->live && k < t->terms
               ? t->coefficients[(t->count > 1 ? value * t->terms : 0) + k]
               : (struct complex){0};
}

/* ---- Integers ---- */

/* Noise grows with the span of the results, so they are taken from the shortest arc of the circle
 * modulo p that holds them all, within p/2 of 0. Bits stay 0 and 1, whose product is their AND. */
static struct range shortest_arc(const double *entries, unsigned p) {
    struct range best = {0, INFINITY};
    for (unsigned start = 0; start < p; start++) {
        double span = 0;
        for (unsigned m = 0; m < p; m++)
            span = fmax(span, fmod(entries[m] + p - start, p));
        double low = start + span / 2 > p / 2.0 ? (double)start - p : start;
        struct range arc = {low, low + span};
        best = span < best.high - best.low && 2 * magnitude_of(arc) <= p ? arc : best;
    }
    return best;
}

static void flatten(struct tutti_table *t, const struct set *set, const double *entries) {
    unsigned p = set->tables.modulus;
    struct complex roots[MAX_MODULUS];
    t->range = shortest_arc(entries, p);
    t->load = (t->range.high - t->range.low) / (p - 1) * (t->range.high - t->range.low) / (p - 1);
    for (unsigned m = 0; m < p; m++)
        roots[m] = unit_root(-(double)m / p);
    for (unsigned k = 0; k < t->terms; k++) {
        double part = (k ? 2 : 1) * flattening(set, k) / p;
        for (unsigned m = 0; m < p; m++) {
            double result = t->range.low + fmod(entries[m] + p - t->range.low, p);
            t->coefficients[k].re += part * result * roots[k * m % p].re;
            t->coefficients[k].im += part * result * roots[k * m % p].im;
        }
    }
}

static bool check_entries(const struct set *set, const double *entries, size_t count,
                          struct fault *fault) {
    unsigned p = set->tables.modulus;
    if (!p)
        return fail(fault, FAULT_MISMATCH,
                    "%s is for real numbers, and takes a function; for a table of entries, use "
                    "INT13 or INT14",
                    set->name);
    if (count != p)
        return fail(fault, FAULT_INVALID, "a table of %s has %u entries, not %zu", set->name, p,
                    count);
    for (unsigned m = 0; m < p; m++)
        if (!(entries[m] >= 0 && entries[m] < p && entries[m] == floor(entries[m])))
            return fail(fault, FAULT_INVALID,
                        "the table takes %u to %g; give whole numbers from 0 to %u", m, entries[m],
                        p - 1);
    return true;
}

struct tutti_table *table_of_entries(const struct set *set, const double *entries, size_t count,
                                     struct fault *fault) {
    struct tutti_table *t = new_table(set, 1, fault);
    t = t ? kept_if(check_entries(set, entries, count, fault), t) : NULL;
    if (t)
        flatten(t, set, entries);
    return t;
}

/* ---- Real numbers ---- */

enum { POINTS = 513 };

/* The penalty on harmonic k, which keeps the noise small where the function leaves the series free.
 * With spare slots, noise grows with the coefficients. By powers, it grows with the series' slope,
 * so the penalty is on its curvature. */
static double ridge(const struct set *set, unsigned k) {
    return POINTS * (set->tables.depth ? 1e-8 * (1 + k * k * k * k) : 2.5e-6);
}

static double point(unsigned i) {
    return 2.0 * i / (POINTS - 1) - 1;
}

double series_at(const struct complex *coefficients, unsigned terms, double period, double x) {
    struct complex z = unit_root(x / period), sum = {0};
    while (terms--) {
        sum = complex_product(sum, z);
        sum = (struct complex){sum.re + coefficients[terms].re, sum.im + coefficients[terms].im};
    }
    return sum.re;
}

/* By Gauss's elimination, which a positive definite matrix needs no pivots for. Column `size` is
 * the right side, and gets the solution. */
static void solve(double system[][MAX_HARMONICS + 2], unsigned size) {
    for (unsigned k = 0; k < size; k++)
        for (unsigned row = 0; row < size; row++) {
            double factor = row == k ? 0 : system[row][k] / system[k][k];
            for (unsigned column = k; column <= size; column++)
                system[row][column] -= factor * system[k][column];
        }
    for (unsigned k = 0; k < size; k++)
        system[k][size] /= system[k][k];
}

/* Least squares. The points lie evenly around 0, so cosines and sines are fitted apart, and the sum
 * of a product of two follows from the sums of single cosines. */
static void fit(struct tutti_table *t, const struct set *set, const double *values, double reach) {
    double sums[2 * MAX_HARMONICS + 1] = {0}, system[MAX_HARMONICS + 1][MAX_HARMONICS + 2];
    struct complex moments[MAX_HARMONICS + 1] = {{0}};
    for (unsigned i = 0; i < POINTS; i++) {
        struct complex z = unit_root(reach * point(i) / set->gamma), power = {1, 0};
        for (unsigned k = 0; k < 2 * t->terms - 1; k++, power = complex_product(power, z)) {
            sums[k] += power.re;
            if (k < t->terms)
                moments[k] = (struct complex){moments[k].re + values[i] * power.re,
                                              moments[k].im - values[i] * power.im};
        }
    }
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (unsigned j = 0; j < t->terms; j++) {
            for (unsigned k = 0; k < t->terms; k++)
                system[j][k] = (sums[j > k ? j - k : k - j] + sign * sums[j + k]) / 2 +
                               (j == k) * ridge(set, k);
            system[j][t->terms] = sign > 0 ? moments[j].re : moments[j].im;
        }
        solve(system, t->terms);
        for (unsigned k = 0; k < t->terms; k++)
            *(sign > 0 ? &t->coefficients[k].re : &t->coefficients[k].im) = system[k][t->terms];
    }
}

/* The squared magnitude of the series' derivative by z, which is what an error in z meets. */
static double squared_gain_at(const struct tutti_table *t, double turns) {
    struct complex z = unit_root(turns), sum = {0};
    for (unsigned k = t->terms - 1; k > 0; k--) {
        struct complex term = complex_scaled(t->coefficients[k], k);
        sum = complex_product(sum, z);
        sum = (struct complex){sum.re + term.re, sum.im + term.im};
    }
    return sum.re * sum.re + sum.im * sum.im;
}

/* Against the function's `values`, unless they are NULL. */
static bool survey(struct tutti_table *t, const struct set *set, const double *values, double reach,
                   struct fault *fault) {
    double last = 0, largest = 0;
    t->range = (struct range){INFINITY, -INFINITY};
    for (unsigned i = 0; i < POINTS; i++) {
        double y = series_at(t->coefficients, t->terms, set->gamma, reach * point(i)),
               truth = values ? values[i] : y;
        t->range = range_union(t->range, (struct range){truth, truth});
        t->error = fmax(t->error, fabs(y - truth));
        t->slope = i ? fmax(t->slope, fabs(y - last) * (POINTS - 1) / 2 / reach) : 0;
        last = y;
    }
    for (const struct complex *c = t->coefficients + 1; c < t->coefficients + t->terms; c++) {
        t->load += c->re * c->re + c->im * c->im;
        largest = fmax(largest, sqrt(c->re * c->re + c->im * c->im));
    }
    for (unsigned i = 0; set->tables.depth && isfinite(t->load) && i < POINTS; i++)
        t->load = fmax(t->load, squared_gain_at(t, point(i) / set->gamma));
    double most = 2 * LARGEST_TABLE_WEIGHT * table_amplitude(set);
    double excess = fmax(largest / most, magnitude_of(t->range) / (4 * most));
    return (isfinite(t->load) && excess <= 1) || fail(fault, FAULT_INVALID,
                                                      "the function is too large or too steep for "
                                                      "a table; divide it by %.3g, or smooth it",
                                                      1.01 * excess);
}

struct tutti_table *table_reaching(const struct set *set,
                                   double (*function)(double x, void *context), void *context,
                                   double reach, struct fault *fault) {
    double values[POINTS];
    struct tutti_table *t = new_table(set, 1, fault);
    for (unsigned i = 0; t && i < POINTS; i++)
        t = kept_if(
            isfinite(values[i] = function(reach * point(i), context)) ||
                fail(fault, FAULT_INVALID,
                     "the function has no finite value at %g, and a table takes all of [-1, 1]",
                     point(i)),
            t);
    if (t)
        fit(t, set, values, reach);
    return t ? kept_if(survey(t, set, values, reach, fault), t) : NULL;
}

struct tutti_table *table_of_function(const struct set *set,
                                      double (*function)(double x, void *context), void *context,
                                      struct fault *fault) {
    double entries[MAX_MODULUS];
    for (unsigned m = 0; m < set->tables.modulus; m++)
        entries[m] = function(m, context);
    return set_has_integers(set) ? table_of_entries(set, entries, set->tables.modulus, fault)
                                 : table_reaching(set, function, context, 1, fault);
}

struct tutti_table *table_of_series(const struct set *set, const struct complex *coefficients,
                                    double factor, struct fault *fault) {
    struct tutti_table *t = new_table(set, 1, fault);
    for (unsigned k = 0; t && k < t->terms; k++)
        t->coefficients[k] = complex_scaled(coefficients[k], factor);
    return t ? kept_if(survey(t, set, NULL, 1, fault), t) : NULL;
}

/* ---- Of other tables ---- */

static double identity(double x, void *context) {
    (void)context;
    return x;
}

struct tutti_table *table_identity(const struct set *set, struct fault *fault) {
    struct tutti_table *t = table_of_function(set, identity, NULL, fault);
    if (t)
        t->is_identity = true;
    return t;
}

static bool check_parts(const struct set *set, const struct tutti_table *const *tables,
                        size_t count, struct fault *fault) {
    if (set->tables.depth)
        return fail(fault, FAULT_MISMATCH,
                    "%s evaluates a table by powers, so all its values take the same one",
                    set->name);
    if (count == 0 || count > set->slots)
        return fail(fault, FAULT_INVALID, "%s takes tables for 1 to %u values, not %zu", set->name,
                    set->slots, count);
    for (size_t i = 0; i < count; i++)
        if (!tables[i] || !takes_ciphertexts_of(set, &tables[i]->set) || tables[i]->count > 1)
            return fail(fault, FAULT_MISMATCH, "table %zu is NULL, or is not a single table of %s",
                        i, set->name);
    return true;
}

struct tutti_table *table_for_each_value(const struct set *set,
                                         const struct tutti_table *const *tables, size_t count,
                                         struct fault *fault) {
    struct tutti_table *t =
        check_parts(set, tables, count, fault) ? new_table(set, count, fault) : NULL;
    for (size_t i = 0; t && i < count; i++) {
        const struct tutti_table *part = tables[i];
        memcpy(t->coefficients + i * t->terms, part->coefficients,
               t->terms * sizeof(struct complex));
        t->range = i ? range_union(t->range, part->range) : part->range;
        t->error = fmax(t->error, part->error);
        t->slope = fmax(t->slope, part->slope);
        t->load = fmax(t->load, part->load);
    }
    return t;
}
