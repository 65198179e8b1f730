#include "runtime/params/tables.h"

#include "kernels/scalar.h"

#include <math.h>

/* ---- The recipe ---- */

enum { DEFAULT_WEIGHT = 2, LARGEST_WEIGHT = 1024 };

/* Powers take about as long as two more accumulators do. */
enum { CHEAP_ACCUMULATORS = 2 };

static bool refuse_without_series(const struct reading *r) {
    enum field field = field_given(r, FIELD_POWERS) ? FIELD_POWERS : FIELD_ACCMUL;
    return !field_given(r, field) || refuse(r, field, "give a series too");
}

static bool check_circuit(const struct reading *r, const struct set *set) {
    if (set->circuit == CIRCUIT_PAPER)
        return refuse(r, FIELD_CIRCUIT, "the paper's circuit has no tables");
    if (set->complex_slots)
        return refuse(r, FIELD_COMPLEX, "tables work on real slots");
    return set->cosets == 1 || refuse(r, FIELD_COSETS, "tables have no cosets; use a share");
}

static bool resolve_integers(const struct reading *r, struct table_set *t) {
    if (!read_power_of_two(r, FIELD_MODULUS, 2, MAX_MODULUS, &t->modulus))
        return false;
    t->degree = 2 * t->modulus - 1;
    t->weight = DEFAULT_WEIGHT;
    if (field_given(r, FIELD_GAMMA))
        return refuse(r, FIELD_GAMMA, "with a modulus, gamma is that modulus; leave it out");
    if ((field_given(r, FIELD_INPUT_WEIGHT) &&
         !read_count(r, FIELD_INPUT_WEIGHT, 1, LARGEST_WEIGHT, &t->weight)) ||
        (field_given(r, FIELD_SERIES) &&
         !read_count(r, FIELD_SERIES, 1, 4 * t->modulus - 1, &t->degree)))
        return false;
    return (t->degree + 1) % t->modulus == 0 ||
           refuse(r, FIELD_SERIES, "give one less than a multiple of the modulus, such as %u",
                  2 * t->modulus - 1);
}

/* Only TUTTI can give each harmonic slots of its own. */
static bool choose_method(const struct reading *r, struct set *set) {
    struct table_set *t = &set->tables;
    set->harmonics = 1U << bit_length(t->degree - 1);
    bool fits = set->slots * set->harmonics <= set_degree(set) / 2;
    if (set->scheme != SCHEME_TUTTI ||
        (t->degree > 1 && field_given(r, FIELD_POWERS) &&
         (!fits || set_accumulators(set, ROOTS_ENCODED) > CHEAP_ACCUMULATORS))) {
        t->depth = bit_length(t->degree);
        set->harmonics = 1;
        return true;
    }
    return fits || refuse(r, FIELD_SLOTS,
                          "%u harmonics leave room for %u slots; give fewer, or primes for powers",
                          t->degree, set_degree(set) / 2 / set->harmonics);
}

bool resolve_tables(const struct reading *r, struct set *set) {
    bool has_integers = field_given(r, FIELD_MODULUS);
    if (field_given(r, FIELD_WORDS) && !read_answer(r, FIELD_WORDS, &set->has_words))
        return false;
    if (!has_integers && field_given(r, FIELD_INPUT_WEIGHT))
        return refuse(r, FIELD_INPUT_WEIGHT, "give a modulus too");
    if (!has_integers && !field_given(r, FIELD_SERIES))
        return refuse_without_series(r);
    set->has_accmul_prime = field_given(r, FIELD_ACCMUL);
    return check_circuit(r, set) &&
           (has_integers ? resolve_integers(r, &set->tables)
                         : read_count(r, FIELD_SERIES, 1, MAX_HARMONICS, &set->tables.degree)) &&
           choose_method(r, set);
}

/* ---- Flat series ---- */

/* r: the series has r p harmonics, and its first 2r - 1 derivatives vanish at every integer. */
static int order_of(const struct set *set) {
    return (int)((set->tables.degree + 1) / set->tables.modulus);
}

/* The harmonics that are k modulo p, of either sign, lie at u + j in units of p. Their parts are
 * the weights with which Lagrange's formula takes values there to 0. */
double flattening(const struct set *set, unsigned k) {
    double own = (double)k / set->tables.modulus, u = own - floor(own), part = 1;
    for (int j = -order_of(set); j < order_of(set); j++)
        part *= u + j == own ? 1 : (u + j) / (u + j - own);
    return part;
}

/* The sum of f(k) times the part of each harmonic that is `residue` modulo p, of either sign. */
static double over_class(const struct set *set, unsigned residue,
                         double (*f)(double part, double k)) {
    unsigned p = set->tables.modulus;
    double sum = 0;
    for (unsigned k = 1; k <= set->tables.degree; k++)
        sum += ((k % p == residue) + ((k + residue) % p == 0)) * f(flattening(set, k), k);
    return sum;
}

static double squared_part(double part, double k) {
    (void)k;
    return part * part;
}

static double radial_part(double part, double k) {
    return part * k;
}

double worst_series_power(const struct set *set) {
    double span = set->tables.modulus - 1, most = 0;
    for (unsigned residue = 1; residue < set->tables.modulus; residue++)
        most = fmax(most, over_class(set, residue, squared_part));
    return most * span * span / 2;
}

/* The most that a table gives through a filter with that response, which has none to a constant. */
static double worst_response(const struct set *set, const double *response) {
    unsigned p = set->tables.modulus;
    double sum = 0;
    for (unsigned entry = 0; entry < p; entry++) {
        double tap = 0;
        for (unsigned residue = 1; residue < p; residue++)
            tap += response[residue] * cos(2 * M_PI * residue * entry / p) / p;
        sum += fabs(tap);
    }
    return sum / 2 * (p - 1);
}

double worst_radial_gain(const struct set *set) {
    double response[MAX_MODULUS];
    for (unsigned residue = 1; residue < set->tables.modulus; residue++)
        response[residue] = over_class(set, residue, radial_part);
    return worst_response(set, response);
}

/* An input error d gives C d^2r, by the remainder of Lagrange's formula. */
double error_threshold(const struct set *set, double weight) {
    double response[MAX_MODULUS];
    int r = order_of(set);
    for (unsigned residue = 1; residue < set->tables.modulus; residue++) {
        response[residue] = 1;
        for (int j = -r; j < r; j++)
            response[residue] *=
                2 * M_PI * ((double)residue / set->tables.modulus + j) / (j + r + 1);
    }
    return fmin(pow(weight * worst_response(set, response), -1.0 / (2 * r - 1)), 0.5);
}

/* In units of the threshold, an error e becomes e^2r plus noise. The likeliest way from 0 to 1 is
 * that with the least sum of squared noise, and it only climbs. */
double threshold_share(const struct set *set) {
    enum { STEPS = 32 };
    double least[STEPS + 1] = {0}, kept[STEPS + 1] = {0};
    for (unsigned to = 1; to <= STEPS; to++) {
        double error = (double)to / STEPS;
        least[to] = INFINITY;
        kept[to] = pow(error, 2 * order_of(set));
        for (unsigned from = 0; from < to; from++)
            least[to] = fmin(least[to], least[from] + (error - kept[from]) * (error - kept[from]));
    }
    return sqrt(least[STEPS]);
}
