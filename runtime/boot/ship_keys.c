#include "runtime/boot/accmul.h"
#include "runtime/boot/ship.h"

#include <sodium.h>

/* ---- The secret. No branch or address depends on it. ---- */

struct position {
    uint64_t exponent; /* J, below 2N */
    uint64_t column, high;
};

/* Windows overlap, so a taken place is drawn again. Should every try fail, the secret has a 0 or
 * a 2 there, and the bootstrap is still right. */
static uint64_t draw_exponent(const struct set *set, const struct seeds *seeds, unsigned factor,
                              const uint64_t *earlier) {
    enum { TRIES = 16 };
    uint64_t words[TRIES], n = set_degree(set), exponent = 0, taken = 1;
    private_words(seeds, (struct stream_name){.kind = STREAM_SPARSE_SECRET, .index = factor}, words,
                  TRIES);
    for (unsigned i = 0; i < TRIES; i++) {
        uint64_t drawn =
            (uint64_t)window_start(set, factor) + word_below(words[i], 2 * set->window);
        exponent ^= (exponent ^ ((drawn + n * (words[i] & 1)) & (2 * n - 1))) & -taken;
        taken = 0;
        for (unsigned other = 0; other < factor; other++)
            taken |= is_equal(earlier[other] & (n - 1), exponent & (n - 1));
    }
    sodium_memzero(words, sizeof words);
    return exponent;
}

static void draw_exponents(const struct set *set, const struct seeds *seeds, unsigned count,
                           uint64_t *exponents) {
    for (unsigned factor = 0; factor < count; factor++)
        exponents[factor] = draw_exponent(set, seeds, factor, exponents);
}

void sample_windowed(const struct set *set, const struct seeds *seeds, int64_t *coefficients) {
    uint64_t exponents[MAX_WEIGHT], n = set_degree(set);
    draw_exponents(set, seeds, set->weight, exponents);
    for (uint64_t i = 0; i < n; i++) {
        coefficients[i] = 0;
        for (unsigned factor = 0; factor < set->weight; factor++)
            coefficients[i] +=
                (int64_t)(is_equal(exponents[factor], i) - is_equal(exponents[factor], i + n));
    }
    sodium_memzero(exponents, sizeof exponents);
}

static struct position position_of(const struct keygen *k, unsigned factor) {
    const struct set *set = k->set;
    uint64_t exponents[MAX_WEIGHT] = {0};
    draw_exponents(set, &k->secret->seeds, factor + 1, exponents);
    struct position p = {.exponent = exponents[factor]};
    uint64_t offset = (p.exponent - (uint64_t)window_start(set, factor)) & (set_degree(set) - 1);
    p.high =
        offset * (((uint64_t)1 << 32) / set->columns + 1) >> 32; /* division takes no fixed time */
    p.column = offset - p.high * set->columns;
    sodium_memzero(exponents, sizeof exponents);
    return p;
}

/* ---- Columns ---- */

static void make_column(struct key_job *job) {
    const struct keygen *k = job->keygen;
    struct position secret = position_of(k, job->spec->id.index);
    struct slots slots = slots_in(k->ring, job->bench.slots, k->ring->n / 2);
    unsigned column = job->term / QUARTERS, quarter = job->term % QUARTERS;
    uint64_t chosen = is_equal(secret.column, column);
    for (size_t i = 0; i < slots.count; i++) {
        uint64_t slot = (slots.order[i] - column) & (slots.count - 1);
        uint64_t wraps = (slot + secret.exponent) >> (k->ring->log_n - 1);
        int64_t bit = (int64_t)(chosen & is_equal((quarter + wraps) % QUARTERS, 0));
        slots_set(slots, i, (struct complex){(double)bit, 0});
    }
    double scale;
    basis others = job->spec->shape.primes & k->ring->aux & ~mask_primes(k->set, &scale);
    encode_integers(k->ring, &job->bench, slots, scale);
    key_job_encrypt(job, (struct sample){.has_integers = true, .cofactor = others});
    sodium_memzero(&secret, sizeof secret);
}

/* The masks are at the scale of P. The fast circuit leaves out the primes that they do not need. */
basis column_primes(const struct computation *c) {
    double scale;
    bool trims = c->set->circuit == CIRCUIT_FAST;
    return chain_to(c->set->factor_level) | (trims ? mask_primes(c->set, &scale) : c->r.ring->aux);
}

struct key column_key(struct computation *c, unsigned factor) {
    const struct set *set = c->set;
    struct key_spec spec = {
        .id = {.kind = KEY_ACCUMULATOR, .index = factor},
        .shape = {.primes = column_primes(c), .terms = QUARTERS * set->columns, .in_orbit = true},
        .anchored = true,
        .make = make_column};
    return computation_key(c, spec, 0);
}

/* ---- Multiplexers ---- */

/* The fast circuit folds the public shift to the window's start into the first digit. */
uint32_t branch_galois(const struct ring *ring, const struct set *set, unsigned factor,
                       unsigned digit, unsigned branch) {
    int64_t shift = (int64_t)branch * set->columns << 2 * digit;
    if (set->circuit == CIRCUIT_FAST && digit == 0)
        shift += window_start(set, factor);
    return ring_rotation(ring, -shift);
}

static void make_mux(struct key_job *job) {
    const struct keygen *k = job->keygen;
    struct grouping grouping = ordinary_grouping(k->set, k->set->factor_level);
    unsigned factor = job->spec->id.index, digit = job->spec->id.variant;
    unsigned part = job->term / grouping.count, branch = part / 2;
    struct position secret = position_of(k, factor);
    key_job_encrypt(
        job,
        (struct sample){.gadget = grouping.digits[job->term % grouping.count],
                        .multiple = is_equal((secret.high >> 2 * digit) % BRANCHES, branch),
                        .source_galois =
                            part % 2 ? branch_galois(k->ring, k->set, factor, digit, branch) : 0});
    sodium_memzero(&secret, sizeof secret);
}

struct key mux_key(struct computation *c, unsigned factor, unsigned digit) {
    unsigned level = c->set->factor_level;
    struct key_spec spec = {
        .id = {KEY_MUX, factor, digit},
        .shape = {.primes = chain_to(level) | c->r.ring->aux,
                  .terms = BRANCHES * 2 * ordinary_grouping(c->set, level).count},
        .anchored = true,
        .make = make_mux};
    return computation_key(c, spec, 0);
}

/* The fewest primes of P whose product drowns the key's noise, and fits an integer. */
basis mask_primes(const struct set *set, double *product) {
    basis primes = 0;
    *product = 1;
    for (unsigned i = set->chain_count; i < set_prime_count(set); i++)
        if (*product < 8 * factor_scale(set) && *product * (double)set->primes[i] < 0x1p60) {
            primes |= basis_of(i);
            *product *= (double)set->primes[i];
        }
    return primes;
}
