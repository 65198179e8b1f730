/* A climb by moving bits from one role's primes to another's. It starts on ideal primes, which are
 * powers of two and cost nothing to find, and ends on real ones. */
#include "runtime/sizing/search.h"

#include "kernels/scalar.h"
#include "runtime/params/chain.h"
#include "runtime/params/exactness.h"
#include "runtime/params/grouping.h"
#include "runtime/params/security.h"
#include "runtime/sets/ladder_search.h"
#include "runtime/sets/ladders.h"
#include "runtime/sets/precision.h"
#include "runtime/sets/resolve.h"

#include <math.h>

enum width {
    BASE,
    S2C,
    MULT,
    LOW_BOOT,
    HIGH_BOOT,
    AUX,
    POWERS,
    PRIME_WIDTHS,
    GAMMA = PRIME_WIDTHS,
    WIDTHS
};

struct point {
    double widths[WIDTHS], bits;
};

struct search {
    struct family family;
    struct needs needs;
    double counts[PRIME_WIDTHS], cap;
    bool is_ideal;
    struct set set; /* the last that was tried */
};

double assured_bits(const struct set *set) {
    const double margin = 0.2;
    if (set_has_integers(set))
        return log2(failure_deviations(set));
    double scale = fmin(set->scales[set->entry_level], set->scales[set->exit_level]);
    double deviation = sqrt(rounding_variance(set) * set->slots) / scale;
    return fmin(reliable_bits(set) - margin,
                -log2(deviation * masked_deviations(100.0 * set_values(set), set_copies(set))));
}

static double gain_for(const struct search *s, double gamma) {
    return s->needs.slots == 1 ? 1 : centring_gain(gamma);
}

static bool resolve_real(struct search *s, const double *w) {
    char text[RECIPE_TEXT], own[128];
    struct recipe recipe;
    struct fault ignored;
    struct family f = s->family;
    if (s->needs.modulus)
        snprintf(own, sizeof own, "modulus=%u\nseries=%u\ninput_weight=%u\n", s->needs.modulus,
                 f.series, s->needs.weight);
    else
        snprintf(own, sizeof own, "gamma=2^%.2f\ngain=%.12f\nharmonics=%d\n", w[GAMMA],
                 gain_for(s, exp2(w[GAMMA])), s->needs.slots == 1 ? 2 : 1);
    int length =
        snprintf(text, sizeof text,
                 "name=chosen\nrevision=%d\ndegree=2^%u\nslots=%u\ncomplex=%s\ndense_weight=%u\n"
                 "sparse_weight=%u\nsubring=%u\nladder=none\nboot=%.2f x %.0f, %.2f x %.0f\n%s",
                 REVISION_LATEST, f.log_n, s->needs.slots, s->needs.complex_slots ? "yes" : "no",
                 f.dense_weight, f.weight, f.subring, w[LOW_BOOT], s->counts[LOW_BOOT],
                 w[HIGH_BOOT], s->counts[HIGH_BOOT], own);
    if (!recipe_parse(&recipe, "choice", text, (size_t)length, &ignored))
        return false;
    recipe_override_widths(&recipe, FIELD_BASE, w[BASE], 1);
    recipe_override_widths(&recipe, FIELD_S2C, w[S2C], (unsigned)s->counts[S2C]);
    recipe_override_widths(&recipe, FIELD_MULT, w[MULT], (unsigned)s->counts[MULT]);
    recipe_override_widths(&recipe, FIELD_AUX, w[AUX], 1);
    recipe_override_widths(&recipe, FIELD_POWERS, w[POWERS], (unsigned)s->counts[POWERS]);
    return recipe_resolve(&recipe, &s->set, &ignored) && s->set.tables.depth == s->counts[POWERS];
}

static void make_ideal(struct search *s, const double *w) {
    static const enum width of_role[ROLE_COUNT] = {
        [ROLE_BASE] = BASE,     [ROLE_S2C] = S2C, [ROLE_MULT] = MULT,
        [ROLE_BOOT] = LOW_BOOT, [ROLE_AUX] = AUX, [ROLE_POWER] = POWERS};
    struct set *set = &s->set;
    for (unsigned i = 0; i < set_prime_count(set); i++) {
        bool is_high = set->roles[i] == ROLE_BOOT &&
                       i > set->exit_level + set->tables.depth + s->counts[LOW_BOOT];
        set->primes[i] = (uint64_t)exp2(w[is_high ? HIGH_BOOT : of_role[set->roles[i]]]) - 1;
    }
    if (!s->needs.modulus) {
        set->gamma = exp2(w[GAMMA]);
        set->gain = gain_for(s, set->gamma);
    }
    derive_scales(set);
    if (s->needs.modulus)
        set->noise = summarise_noise(set);
}

/* Below this width, too few primes are 1 modulo 2N. */
static double narrowest(const struct search *s, enum width role) {
    return s->family.log_n + (role == S2C ? 4 : 5 + log2(s->counts[role] + 1) / 2);
}

static double widest(const struct search *s, enum width role) {
    double most = fmin(s->family.widest, role == AUX || role == HIGH_BOOT ? 58.5 : 60);
    return role == BASE ? fmin(most, sparse_cap((1U << s->family.log_n) / s->family.subring,
                                                s->family.weight))
                        : most;
}

/* No set keeps so few bits, although those of integers may be negative. */
#define HOPELESS (-100.0)

static double bits_at(struct search *s, const double *w) {
    for (enum width role = 0; role < PRIME_WIDTHS; role++)
        if (w[role] < narrowest(s, role) - 0.5 || w[role] > widest(s, role))
            return HOPELESS;
    if (w[GAMMA] < 2 || w[GAMMA] > w[BASE] - 4)
        return HOPELESS;
    if (s->is_ideal)
        make_ideal(s, w);
    else if (!resolve_real(s, w) || s->set.verdict != SECURE)
        return HOPELESS;
    return set_log_modulus(&s->set) <= s->cap ? assured_bits(&s->set) : HOPELESS;
}

/* Widens one role by `step`, at the cost of another or, for PRIME_WIDTHS, of none. Gamma is free.
 */
static bool try_move(struct search *s, struct point *best, enum width up, enum width down,
                     double step) {
    struct point next = *best;
    next.widths[up] += step;
    if (up < PRIME_WIDTHS && down < PRIME_WIDTHS)
        next.widths[down] -= step * s->counts[up] / s->counts[down];
    next.bits = bits_at(s, next.widths);
    if (next.bits <= best->bits + 0.003)
        return false;
    *best = next;
    return true;
}

static void climb(struct search *s, struct point *best, double step) {
    for (bool moved = true; moved;) {
        moved =
            try_move(s, best, GAMMA, GAMMA, step / 2) || try_move(s, best, GAMMA, GAMMA, -step / 2);
        for (enum width up = 0; up < PRIME_WIDTHS; up++)
            for (enum width down = WIDTHS; s->counts[up] > 0 && down-- > 0;)
                if (down != up && (down == PRIME_WIDTHS || s->counts[down] > 0))
                    moved |= try_move(s, best, up, down, step / s->counts[up]);
    }
}

/* Each role gets the bits that are needed above its usual noise, and all then shrink to the cap. */
static bool start(const struct search *s, struct point *p) {
    double bits = s->needs.bits + (s->needs.modulus ? 6 : 0),
           gamma = s->needs.modulus
                       ? 4
                       : fmax(s->needs.slots == 1 ? bits / 4 + 2.5 : bits / 2 + 1.2, 3);
    const double wanted[PRIME_WIDTHS] = {bits + gamma + 15, bits + 13,         bits + 16,
                                         bits + gamma + 14, bits + gamma + 16, bits + gamma + 19,
                                         bits + gamma + 15};
    p->widths[GAMMA] = gamma;
    for (int quarters = -4; quarters < 160; quarters++) {
        double total = 0;
        for (enum width role = 0; role < PRIME_WIDTHS; role++) {
            p->widths[role] =
                fmin(fmax(wanted[role] - quarters / 4.0, narrowest(s, role)), widest(s, role));
            total += p->widths[role] * s->counts[role];
        }
        if (total <= s->cap)
            return true;
    }
    return false;
}

/* Only a part of the error is noise, so the noise may grow by more than is spare. */
void add_ladder(struct set *set, double needed) {
    static const double shares[] = {2, 1, 0.5, 0};
    double spare = assured_bits(set) - needed;
    struct recipe recipe;
    struct fault ignored;
    struct set faster;
    if (spare < 0 || !recipe_of_set(&recipe, set, &ignored))
        return;
    unpin_ladder(&recipe);
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++) {
        char slack[16];
        snprintf(slack, sizeof slack, "%.2f",
                 fmin(floor(100 * shares[i] * spare) / 100, MOST_SLACK));
        recipe_override(&recipe, FIELD_SLACK, slack);
        if (recipe_resolve(&recipe, &faster, &ignored) && assured_bits(&faster) >= needed) {
            *set = faster;
            return;
        }
    }
}

double search_widths(struct family family, struct needs needs, struct set *best) {
    double depth = log2(family.weight);
    struct search s = {family,
                       needs,
                       {1, needs.slots > 1, needs.levels, 2, depth - 2, 1,
                        family.by_powers ? bit_length(family.series) : 0},
                       .is_ideal = true};
    struct point p;
    s.cap = safe_cap(&(struct set){.log_n = family.log_n, .dense_weight = family.dense_weight});
    /* Any primes serve for the shape of the set. */
    if (!start(&s, &p) || !resolve_real(&s, (double[]){30, 30, 30, 30, 30, 30, 30, 4}))
        return 0;
    p.bits = bits_at(&s, p.widths);
    for (unsigned halves = 8; halves && (halves == 8 || p.bits > needs.bits - halves / 2.0 - 0.5);
         halves /= 2)
        climb(&s, &p, halves / 2.0);
    if (p.bits < needs.bits - 0.1)
        return fmin(p.bits, needs.bits - 0.1);
    s.is_ideal = false;
    for (enum width role = 0; role < WIDTHS; role++)
        p.widths[role] = floor(p.widths[role] * 100) / 100;
    p.bits = bits_at(&s, p.widths);
    for (unsigned halves = 4; halves && p.bits < needs.bits; halves /= 2)
        climb(&s, &p, halves / 2.0);
    p.bits = bits_at(&s, p.widths);
    *best = s.set;
    if (p.bits >= needs.bits)
        add_ladder(best, needs.bits);
    return p.bits;
}
