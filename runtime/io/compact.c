#include "runtime/io/compact.h"

#include "kernels/scalar.h"
#include "runtime/io/bit_string.h"
#include "runtime/io/rows.h"
#include "runtime/params/grouping.h"
#include "sched/aligned.h"

#include <stdlib.h>

/* ---- Choosing ---- */

static double modulus_of(const struct set *set, uint64_t primes) {
    double modulus = 1;
    for (unsigned i = 0; i < primes; i++)
        modulus *= (double)set->primes[i];
    return modulus;
}

/* No coefficient exceeds the largest slot, of which each part may have the reach. */
static struct compaction compaction_for(const struct set *set, const struct facts *facts,
                                        double reach) {
    struct estimate all = all_slots(set, facts);
    double most = fmax(reach, fmax(magnitude_of(all.range), facts->witness)),
           span = 3 * (most + worst_error(set, &all, set->slots)) * set->scales[facts->level];
    struct compaction c = {.primes = 1};
    while (c.primes < primes_read(facts->level) && modulus_of(set, c.primes) < span)
        c.primes++;
    c.factor = (uint64_t)fmin(fmax(modulus_of(set, c.primes) / span, 1), 0x1p62);
    return c;
}

/* What rounding a half there and back adds to a coefficient of the message. An error of a meets the
 * secret, as in a rescaling. */
static double variance_of_half(const struct set *set, struct rounding r, unsigned half) {
    double step = ldexp(modulus_of(set, r.compaction.primes), -(int)r.bits[half]),
           factor = (double)r.compaction.factor,
           gain = half ? rounding_variance(set) - 1.0 / 12 : 1.0 / 12;
    return step <= 1 ? 0 : (step * step + 2) * gain / (factor * factor);
}

/* In a coefficient. Deviations add as their squares, but a threshold gains the whole new error. A
 * bias may be that of the worst row alone, and so counts for no more than the noise does. */
static double allowed_variance(const struct set *set, const struct facts *facts, double share) {
    struct estimate usual = facts->values, *e = &usual;
    e->bias = fmin(e->bias,
                   worst_error(set, &(struct estimate){.deviation = e->deviation}, facts->count));
    struct estimate of_one = with_noise(set, (struct estimate){0}, 1, facts->level);
    double growth =
               share * worst_error(set, e, facts->count) / worst_error(set, &of_one, facts->count),
           for_values = growth * (growth + 2 * e->deviation / of_one.deviation),
           for_witness = share * facts->witness / worst_error(set, &of_one, set->slots);
    return facts->witness > 0 ? fmin(for_values, for_witness * for_witness) : for_values;
}

static bool fit_bits(const struct set *set, struct rounding *r, unsigned half, double variance) {
    for (r->bits[half] = 1; r->bits[half] <= MAX_INTEGER_BITS; r->bits[half]++)
        if (variance_of_half(set, *r, half) <= variance)
            return true;
    return false;
}

/* The bits are fewest where the halves share the variance evenly; b takes what a has left. */
static bool choose_bits(const struct set *set, const struct facts *facts, double growth,
                        struct rounding *r) {
    if (facts->trust == RANGE_UNKNOWN || set_has_integers(set) || !(growth > 1))
        return false;
    double variance = allowed_variance(set, facts, 0.99 * (growth - 1));
    return fit_bits(set, r, 1, variance / 2) &&
           fit_bits(set, r, 0, variance - variance_of_half(set, *r, 1));
}

bool choose_rounding(const struct set *set, const struct facts *facts, double reach,
                     struct rounding *rounding) {
    rounding->compaction =
        compaction_for(set, facts, isfinite(reach) ? reach : 2 * largest_value(set, facts->level));
    return choose_bits(set, facts, ROUNDING_GROWTH, rounding);
}

bool is_rounding(const struct set *set, unsigned level, struct rounding r) {
    return !set_has_integers(set) && r.compaction.primes >= 1 &&
           r.compaction.primes <= primes_read(level) && r.compaction.factor >= 1 &&
           r.bits[0] >= 1 && r.bits[0] <= MAX_INTEGER_BITS && r.bits[1] >= 1 &&
           r.bits[1] <= MAX_INTEGER_BITS;
}

struct facts rounded_facts(const struct set *set, struct facts facts, struct rounding rounding) {
    double variance = variance_of_half(set, rounding, 0) + variance_of_half(set, rounding, 1);
    struct estimate added = with_noise(set, (struct estimate){0}, variance, facts.level);
    facts.values = with_noise(set, facts.values, variance, facts.level);
    facts.unused = with_noise(set, facts.unused, variance, facts.level);
    if (facts.witness > 0)
        facts.witness += worst_error(set, &added, set->slots);
    return facts;
}

/* ---- Rounding, and back ---- */

static struct bit_string string_of_half(size_t n, struct rounding rounding, unsigned half) {
    return (struct bit_string){n, rounding.bits[half], sizeof(uint64_t)};
}

size_t compact_bytes(const struct set *set, struct rounding rounding) {
    return string_bytes(string_of_half(set_degree(set), rounding, 0)) +
           string_bytes(string_of_half(set_degree(set), rounding, 1));
}

/* Modulo 1, x / Q is the sum over the primes p of (x (Q / p)^-1 mod p) / p. This adds one such term
 * to each fraction, in units of 2^-128. 1 / p takes 192 bits, so that the largest primes stay
 * exact. */
static void add_fractions(const struct ring *ring, const char *row, struct compaction c,
                          unsigned prime, void *spare, uint128 *fractions) {
    const struct modulus *m = &ring->moduli[prime];
    basis others = chain_to((unsigned)c.primes - 1) & ~basis_of(prime);
    uint64_t weight = inverse_mod(ring_product(ring, others, prime), m->p);
    uint128 reciprocal = ~(uint128)0 / m->p;
    uint64_t rest = (uint64_t)((-(reciprocal * m->p) << 64) / m->p);
    m->kernels->inverse(m, spare, row, mul_mod(weight, c.factor % m->p, m->p), 0);
    for (size_t i = 0; i < ring->n; i++) {
        uint128 residue = word_at(spare, ring->word_bytes, i);
        fractions[i] += residue * reciprocal + (residue * rest >> 64);
    }
}

bool rounder_open(struct rounder *rounder, const struct ring *ring, struct fault *fault) {
    size_t bytes = workbench_bytes(ring);
    char *memory = allocate_aligned(ROW_ALIGN, bytes + ring->n * sizeof(uint128));
    *rounder = (struct rounder){.ring = ring};
    if (!memory)
        return out_of_memory(fault, "a ciphertext");
    rounder->bench = workbench_in(ring, memory);
    rounder->bench.extra = memory + bytes;
    return true;
}

void rounder_close(struct rounder *rounder) {
    free(rounder->bench.integers);
}

/* Leaves the rounded coefficients in the bench's integers. */
static void round_half(struct rounder *r, const char *rows, struct compaction c, unsigned bits) {
    const struct ring *ring = r->ring;
    uint128 *fractions = r->bench.extra;
    for (size_t i = 0; i < ring->n; i++) /* so that cutting them off rounds to nearest */
        fractions[i] = (uint128)1 << (127 - bits);
    for (unsigned i = 0; i < c.primes; i++)
        add_fractions(ring, rows + i * ring->row_bytes, c, i, r->bench.spare, fractions);
    for (size_t i = 0; i < ring->n; i++)
        r->bench.integers[i] = (int64_t)((uint64_t)(fractions[i] >> 64) >> (64 - bits));
}

/* From such integers y. round(y Q / 2^bits) is (y Q - r) / 2^bits, where r is the centred remainder
 * of y Q modulo 2^bits. Modulo each prime of Q, that is -r / 2^bits. */
static void restore_half(struct rounder *r, uint64_t primes, unsigned bits, char *rows) {
    const struct ring *ring = r->ring;
    uint64_t *words = (uint64_t *)r->bench.integers, power = (uint64_t)1 << bits, modulus = 1;
    for (unsigned i = 0; i < primes; i++)
        modulus *= ring->moduli[i].p;
    for (size_t i = 0; i < ring->n; i++)
        words[i] = ((words[i] * modulus + power / 2) & (power - 1)) - power / 2;
    load_integers(ring, &r->bench);
    for (unsigned i = 0; i < primes; i++, rows += ring->row_bytes) {
        uint64_t p = ring->moduli[i].p;
        transform_integers(ring, &r->bench, i, negate_mod(inverse_mod(power % p, p), p), rows);
    }
}

bool write_compact(const struct ring *ring, const char *rows, unsigned level,
                   struct rounding rounding, char *bytes, struct fault *fault) {
    struct rounder rounder;
    if (!rounder_open(&rounder, ring, fault))
        return false;
    for (unsigned half = 0; half < 2; half++, rows += (level + 1) * ring->row_bytes) {
        struct bit_string string = string_of_half(ring->n, rounding, half);
        round_half(&rounder, rows, rounding.compaction, string.bits);
        pack_string(string, rounder.bench.integers, bytes);
        bytes += string_bytes(string);
    }
    rounder_close(&rounder);
    return true;
}

bool read_compact(const struct ring *ring, const char *bytes, struct rounding rounding, char *rows,
                  struct fault *fault) {
    uint64_t primes = rounding.compaction.primes;
    struct rounder rounder;
    if (!rounder_open(&rounder, ring, fault))
        return false;
    for (unsigned half = 0; half < 2; half++, rows += primes * ring->row_bytes) {
        struct bit_string string = string_of_half(ring->n, rounding, half);
        unpack_string(string, bytes, (uint64_t)1 << string.bits, rounder.bench.integers);
        restore_half(&rounder, primes, string.bits, rows);
        bytes += string_bytes(string);
    }
    rounder_close(&rounder);
    return true;
}

/* ---- In place ---- */

static bool saves_bytes(const struct set *set, struct rounding rounding) {
    size_t whole = 0;
    for (unsigned i = 0; i < rounding.compaction.primes; i++)
        whole += 2 * row_payload_bytes(row_format_of(set, i));
    return compact_bytes(set, rounding) < whole;
}

void drop_low_bits(struct rounder *rounder, tutti_ciphertext *x, double error) {
    const struct set *set = &x->lineage.set;
    struct rounding rounding = rounding_of(x);
    double growth = error / worst_error(set, &x->facts.values, x->facts.count);
    if (x->facts.level > set->entry_level ||
        !choose_bits(set, &x->facts, fmin(growth, ROUNDING_GROWTH), &rounding) ||
        !is_rounding(set, x->facts.level, rounding) || !saves_bytes(set, rounding))
        return;
    for (unsigned half = 0; half < 2; half++) {
        char *rows = x->rows + half * rounding.compaction.primes * rounder->ring->row_bytes;
        round_half(rounder, rows, rounding.compaction, rounding.bits[half]);
        restore_half(rounder, rounding.compaction.primes, rounding.bits[half], rows);
        x->kept_bits[half] = rounding.bits[half];
    }
    x->facts = rounded_facts(set, x->facts, rounding);
}
