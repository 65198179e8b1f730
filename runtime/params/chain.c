#include "runtime/params/chain.h"

#include "kernels/kernels.h"
#include "kernels/scalar.h"
#include "runtime/base/exact.h"
#include "runtime/params/security.h"

#include <math.h>
#include <strings.h>

/* Primes by role, before they are put in order. */
struct picks {
    unsigned demanded[ROLE_COUNT];
    unsigned counts[ROLE_COUNT], total;
    uint64_t primes[ROLE_COUNT][MAX_PRIMES];
    double log_modulus;
};

static bool is_picked(const struct picks *picks, uint64_t p) {
    for (enum role role = 0; role < ROLE_COUNT; role++)
        for (unsigned i = 0; i < picks->counts[role]; i++)
            if (picks->primes[role][i] == p)
                return true;
    return false;
}

/* The largest unused prime of that width which is 1 mod 2N, or 0. A width takes no prime more than
 * two bits short of it: that would silently be another set. */
static uint64_t largest_unused_prime(const struct picks *picks, double bits, unsigned log_n) {
    uint64_t step = (uint64_t)2 << log_n, limit = (uint64_t)exact_exp2(bits);
    for (uint64_t p = (limit - 1) / step * step + 1; p > step && p > limit / 4; p -= step)
        if (!is_picked(picks, p) && is_prime(p))
            return p;
    return 0;
}

static void add_pick(struct picks *picks, enum role role, uint64_t p) {
    picks->primes[role][picks->counts[role]++] = p;
    picks->total++;
    picks->log_modulus += log2((double)p);
}

static bool pick(const struct reading *r, const struct set *set, struct picks *picks,
                 enum role role, enum field field, unsigned least, unsigned most) {
    struct widths widths;
    if (!read_widths(r, field, least, most, &widths))
        return false;
    for (unsigned i = 0; i < widths.count; i++) {
        uint64_t p = largest_unused_prime(picks, widths.bits[i], set->log_n);
        if (!p)
            return refuse(r, field, "too few primes of %g bits are 1 mod %u; use wider primes",
                          widths.bits[i], 2 * set_degree(set));
        if (picks->total == MAX_PRIMES)
            return refuse(r, field, "a set has at most %d primes in all", MAX_PRIMES);
        add_pick(picks, role, p);
    }
    return true;
}

/* Gives `role` the top prime of the application's. */
static void spend_level(struct picks *picks, enum role role) {
    picks->primes[role][picks->counts[role]++] =
        picks->primes[ROLE_MULT][--picks->counts[ROLE_MULT]];
}

static bool pick_mask(const struct reading *r, const struct set *set, struct picks *picks) {
    struct widths widths;
    bool wanted = strcasecmp(recipe_text(r->recipe, FIELD_MASK), "none") != 0;
    enum field field = wanted && field_given(r, FIELD_MASK) ? FIELD_MASK : FIELD_MULT;
    if (set_has_tables(set))
        return true;
    if (!read_widths(r, field, 1, field == FIELD_MASK ? 1 : MAX_PRIMES, &widths))
        return false;
    if (!picks->demanded[ROLE_MASK])
        return true;
    uint64_t p = wanted && picks->total < MAX_PRIMES
                     ? largest_unused_prime(picks, widths.bits[widths.count - 1], set->log_n)
                     : 0;
    double cap = dense_cap(set->log_n, set->dense_weight);
    if (p && (cap == 0 || picks->log_modulus + log2((double)p) <= cap))
        add_pick(picks, ROLE_MASK, p);
    else
        spend_level(picks, ROLE_MASK);
    return true;
}

static bool leave_a_level(const struct reading *r, const struct set *set, struct picks *picks) {
    if (picks->demanded[ROLE_S2C] && !picks->counts[ROLE_S2C] && picks->counts[ROLE_MULT])
        spend_level(picks, ROLE_S2C);
    if (picks->counts[ROLE_MULT] ||
        (set_has_integers(set) && (picks->counts[ROLE_S2C] || !picks->demanded[ROLE_S2C])))
        return true;
    if (set->cosets > 1)
        return refuse(r, FIELD_COSETS,
                      "the cosets' mask would take the last level, and the security "
                      "cap allows no further prime; use a set with more levels, such as HT14");
    return refuse(r, FIELD_SLOTS,
                  "S2C would take the last level; use one slot, or a set with an "
                  "s2c prime, such as LL13");
}

static void append(struct set *set, const struct picks *picks, enum role role) {
    for (unsigned i = 0; i < picks->counts[role]; i++) {
        set->primes[set_prime_count(set)] = picks->primes[role][i];
        set->roles[set_prime_count(set)] = role;
        ++*(role == ROLE_AUX ? &set->aux_count : &set->chain_count);
    }
}

/* A bootstrap works its way down the chain, so the last step's primes are the lowest of their side.
 * Below the application's levels, a prime that the recipe gives stays even if no step spends it. */
static void order_primes(struct set *set, const struct picks *picks,
                         const struct demands *demands) {
    const struct demand *first = demands->at, *base = first;
    while (base->role != ROLE_BASE)
        base++;
    for (const struct demand *end = base + 1; end > first; end--) {
        const struct demand *d = end - 1;
        append(set, picks, d->role);
        set->opens_with_s2c |= d->role == ROLE_S2C && d->primes;
    }
    set->entry_level = set->chain_count - 1;
    append(set, picks, ROLE_MULT);
    set->exit_level = set->chain_count - 1;
    for (const struct demand *d = first + demands->count - 1; d > base; d--) {
        if (d->primes)
            append(set, picks, d->role);
        set->closes_with_s2c |= d->role == ROLE_S2C && d->primes;
        if (d->role == ROLE_BOOT)
            set->factor_level = set->chain_count - 1;
    }
    append(set, picks, ROLE_AUX);
}

/* With tables, S2C is a level like any other, so the values need not have the messages' scale.
 * Digits bear a coarser matrix than that gives, which saves a set with words four bits of its
 * modulus. */
void derive_scales(struct set *set) {
    unsigned lowest = set_has_tables(set) && set->opens_with_s2c ? 0 : set->entry_level;
    set->scales[lowest] = (double)set->primes[0] / set->gamma;
    for (unsigned level = lowest + 1; level < set->chain_count; level++)
        set->scales[level] = sqrt(set->scales[level - 1] * (double)set->primes[level]) *
                             (set->has_words && level == 1 ? 4 : 1);
}

static bool resolve_scales(const struct reading *r, struct set *set) {
    /* Below 4 the sine turns back within [-1, 1]; a scale below 16 holds nothing. A series
     * needs a part of the circle to join its ends in. */
    set->gamma = set->tables.modulus;
    if (!set_has_integers(set) &&
        !read_real_by_circuit(r, set->circuit, FIELD_GAMMA, FIELD_FAST_GAMMA,
                              set_has_tables(set) ? 2.25 : 4, (double)set->primes[0] / 16,
                              &set->gamma))
        return false;
    derive_scales(set);
    return true;
}

static bool pick_demanded(const struct reading *r, const struct set *set, struct picks *picks,
                          enum role role, enum field field) {
    unsigned count = picks->demanded[role];
    return !count || pick(r, set, picks, role, field, count, count);
}

/* The order of the picks decides which prime each role gets, so it may never change. */
bool resolve_chain(const struct reading *r, struct set *set, const struct demands *demands) {
    struct picks picks = {0};
    for (unsigned i = 0; i < demands->count; i++)
        picks.demanded[demands->at[i].role] = demands->at[i].primes;
    if (!pick_demanded(r, set, &picks, ROLE_BASE, FIELD_BASE) ||
        !pick(r, set, &picks, ROLE_S2C, FIELD_S2C, 0, set->spends.s2c ? set->spends.s2c : 1) ||
        !pick(r, set, &picks, ROLE_MULT, FIELD_MULT, !set_has_integers(set), MAX_PRIMES) ||
        !pick_demanded(r, set, &picks, ROLE_BOOT, FIELD_BOOT) ||
        !pick_demanded(r, set, &picks, ROLE_C2S, FIELD_C2S) ||
        !pick(r, set, &picks, ROLE_AUX, FIELD_AUX, 1, MAX_LIMBS - 1 - set->has_accmul_prime) ||
        !pick_demanded(r, set, &picks, ROLE_POWER, FIELD_POWERS) ||
        !pick_demanded(r, set, &picks, ROLE_ACCMUL, FIELD_ACCMUL) || !pick_mask(r, set, &picks) ||
        !leave_a_level(r, set, &picks))
        return false;
    order_primes(set, &picks, demands);
    return resolve_scales(r, set);
}

/* The scale is kept as gamma, which is part of a set's identity. */
static bool resolve_leveled_scales(const struct reading *r, struct set *set) {
    double base_bits = 0, bits;
    for (unsigned i = 0; i <= set->entry_level; i++)
        base_bits += bit_length(set->primes[i]);
    if (!read_real(r, FIELD_SCALE, 4, fmin(base_bits, ENCODED_BITS) - 2, &bits))
        return false;
    set->gamma = (double)set->primes[0] / exact_exp2(bits);
    derive_scales(set);
    return true;
}

bool resolve_leveled_chain(const struct reading *r, struct set *set) {
    struct picks picks = {0};
    if (!pick(r, set, &picks, ROLE_BASE, FIELD_BASE, 1, MAX_LIMBS) ||
        !pick(r, set, &picks, ROLE_MULT, FIELD_MULT, 0, MAX_PRIMES) ||
        !pick(r, set, &picks, ROLE_AUX, FIELD_AUX, 1, MAX_LIMBS - 1))
        return false;
    order_primes(set, &picks, &(struct demands){1, {{ROLE_BASE, picks.counts[ROLE_BASE]}}});
    return resolve_leveled_scales(r, set);
}

bool resolve_base(const struct reading *r, struct set *set) {
    struct picks picks = {0};
    if (!pick(r, set, &picks, ROLE_BASE, FIELD_BASE, 1, 1))
        return false;
    append(set, &picks, ROLE_BASE);
    return true;
}
