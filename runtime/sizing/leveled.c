/* Each role gets the narrowest primes that do its job, so that ciphertexts have the fewest bytes.
 * What the cap leaves goes to P, so that keys have the fewest digits. */
#include "runtime/sizing/leveled.h"

#include "kernels/kernels.h"
#include "kernels/scalar.h"
#include "runtime/base/exact.h"
#include "runtime/params/grouping.h"
#include "runtime/params/security.h"
#include "runtime/sets/resolve.h"

#include <math.h>

/* In the order in which a recipe's primes are picked. */
enum part { BASE, MULT, AUX, PARTS };

/* `count` primes between 2^least and 2^width. */
struct span {
    unsigned count;
    double least, width;
};

struct draft {
    struct leveled_needs needs;
    unsigned widest; /* the bits of a prime, which decide the kernels that it gets */
    struct span spans[PARTS];
};

/* A recipe's numbers have two decimals. */
static double rounded_up(double bits) {
    return (floor(bits * 100) + 1) / 100;
}

/* ---- Primes ---- */

static bool may_be_taken(const struct draft *d, enum part part, double bits) {
    for (const struct span *earlier = d->spans; earlier < d->spans + part; earlier++)
        if (bits >= earlier->least && bits <= earlier->width)
            return true;
    return false;
}

/* The least width that has `count` free primes of at least `bits` each. */
static double width_for(const struct draft *d, enum part part, unsigned count, double bits) {
    uint64_t step = (uint64_t)2 << d->needs.log_n, p = (uint64_t)exact_exp2(bits) / step * step + 1;
    while (count) {
        p += step;
        if (may_be_taken(d, part, log2((double)p)))
            p += (p >> 10) / step * step;
        else
            count -= is_prime(p);
    }
    return rounded_up(log2((double)p));
}

/* Few narrow primes are 1 modulo 2N, and a width takes none that is two bits short of it. */
static bool place_primes(struct draft *d, enum part part, unsigned count, double bits) {
    for (bits = fmax(bits, d->needs.log_n + 2); bits < d->widest;) {
        double width = width_for(d, part, count, bits);
        d->spans[part] = (struct span){count, bits, width};
        if (width < bits + 2)
            return width <= d->widest;
        bits = width - 1.9;
    }
    return false;
}

/* Finds the fewest primes that have `bits` in all. */
static bool place_product(struct draft *d, enum part part, double bits) {
    for (unsigned count = 1; count < MAX_LIMBS; count++)
        if (place_primes(d, part, count, bits / count))
            return true;
    return false;
}

/* ---- Key switches ---- */

/* The bits of a P with which a switch goes unnoticed, if its digits have `length` primes each. */
static double aux_bits(const struct draft *d, unsigned length) {
    const struct set ring = {.log_n = d->needs.log_n};
    unsigned primes = d->spans[BASE].count + d->spans[MULT].count;
    double digits[MAX_PRIMES] = {0}, squares = 0;
    for (unsigned i = 0; i < primes; i++)
        digits[i / length] += d->spans[i < d->spans[BASE].count ? BASE : MULT].width;
    for (unsigned i = 0; i * length < primes; i++)
        squares += exp2(2 * digits[i]);
    return log2(squares * ERROR_SIGMA * ERROR_SIGMA * set_degree(&ring) / 12 /
                unnoticed_variance(&ring)) /
           2;
}

/* ---- The set ---- */

static bool resolve_draft(const struct draft *d, struct set *set) {
    static const enum field fields[PARTS] = {FIELD_BASE, FIELD_MULT, FIELD_AUX};
    double cap = safe_cap(&(struct set){.log_n = d->needs.log_n}), least = 0;
    struct recipe recipe = {.source = "leveled"};
    struct fault ignored;
    char text[32];
    for (enum part part = 0; part < PARTS; part++) {
        const struct span *span = &d->spans[part];
        snprintf(text, sizeof text, span->count > 1 ? "%.2f x %u" : "%.2f", span->width,
                 span->count);
        recipe_override(&recipe, fields[part], span->count ? text : NULL);
        least += span->count * span->least;
    }
    snprintf(text, sizeof text, "%.2f", d->needs.scale_bits);
    recipe_override(&recipe, FIELD_SCALE, text);
    recipe_override(&recipe, FIELD_NAME, "chosen");
    recipe_override(&recipe, FIELD_SCHEME, schemes[SCHEME_LEVELED].name);
    recipe_override_count(&recipe, FIELD_DEGREE, 1U << d->needs.log_n);
    recipe_override_count(&recipe, FIELD_SLOTS, d->needs.slots);
    return least <= cap && recipe_resolve(&recipe, set, &ignored) && set_log_modulus(set) <= cap;
}

/* Without key switches, P serves only a public key, for which any prime is wide enough. */
static bool complete_draft(struct draft *d, struct set *set) {
    struct leveled_needs needs = d->needs;
    /* Values may fill a quarter of the modulus on each side of 0. */
    if (!place_product(d, BASE, needs.scale_bits + needs.room_bits + 2) ||
        (needs.levels && !place_primes(d, MULT, needs.levels, needs.scale_bits)))
        return false;
    if (!needs.switches_keys)
        return place_product(d, AUX, 0) && resolve_draft(d, set);
    unsigned primes = d->spans[BASE].count + needs.levels;
    for (unsigned digits = (primes - 1) / MAX_LIMBS + 1, tried = 0; digits <= primes; digits++) {
        unsigned length = (primes - 1) / digits + 1;
        if (length != tried && place_product(d, AUX, aux_bits(d, length)) && resolve_draft(d, set))
            return true;
        tried = length;
    }
    return false;
}

bool leveled_set(struct set *set, struct leveled_needs needs) {
    enum { LEAST_SCALE_BITS = 4, IFMA_BITS = 50 };
    static const unsigned tiers[] = {NARROW_BITS, IFMA_BITS, WIDE_BITS};
    if (dense_cap(needs.log_n, 0) == 0 || needs.levels > MAX_PRIMES - MAX_LIMBS ||
        !(needs.scale_bits + needs.room_bits < INFINITY))
        return false;
    needs.scale_bits = rounded_up(fmax(needs.scale_bits, LEAST_SCALE_BITS));
    needs.room_bits = fmax(needs.room_bits, 0);
    if (needs.scale_bits + 2 > ENCODED_BITS)
        return false;
    for (size_t i = 0; i < sizeof tiers / sizeof *tiers; i++)
        if (complete_draft(&(struct draft){needs, .widest = tiers[i]}, set))
            return true;
    return false;
}
