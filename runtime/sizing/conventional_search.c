/* The modulus is least where each role's share of the variance is that of its primes in the chain.
 * So each round widens or narrows every role towards its share, as the noise model shows it. */
#include "runtime/sizing/conventional_search.h"

#include "kernels/kernels.h"
#include "kernels/scalar.h"
#include "runtime/boot/prediction.h"
#include "runtime/params/security.h"
#include "runtime/sets/resolve.h"

#include <math.h>

enum { SPARSE_WEIGHT = 32, LEAST_BOOT = 8, MOST_BOOT = 11, MOST_FFT_PRIMES = 3 };
/* The polynomial and the first squaring feel noise the most. The other boot primes are narrower,
 * unless those are as wide as they can be. */
enum { WIDE_BOOT = 5 };
#define TAPER 2.5

struct draft {
    struct family family;
    struct needs needs;
    unsigned harmonics;
    double sine_gamma; /* in bits */
    struct {
        double width;
        unsigned count;
    } roles[ROLE_COUNT];
};

/* Below this width, too few primes are 1 modulo 2N. */
static double narrowest(const struct draft *d, enum role role) {
    return d->family.log_n + 5 + log2(d->roles[role].count + 1) + (role == ROLE_BOOT) * TAPER;
}

static void set_width(struct draft *d, enum role role, double width) {
    double most = role == ROLE_BOOT ? d->family.widest + TAPER
                                    : fmin(d->family.widest, role == ROLE_MULT ? 56 : 60);
    d->roles[role].width = ceil(20 * fmin(fmax(width, narrowest(d, role)), most)) / 20;
}

/* With a centred gain, the sine errs by a^2 / 24 at the angle a, and two harmonics by a^4 / 90. */
static double sine_gamma_for(double bits, unsigned harmonics) {
    double log_angle = harmonics > 1 ? (log2(90) - bits - 2.7) / 4 : (log2(24) - bits - 1.8) / 2;
    return fmax(round(20 * (log2(2 * M_PI) - log_angle)) / 20, 3);
}

/* Each further squaring makes the polynomial about 14 bits better. */
static struct draft first_draft(struct family family, unsigned harmonics, struct needs needs) {
    unsigned layers = floor_log2(needs.slots);
    double gamma = needs.modulus ? log2(needs.modulus) : sine_gamma_for(needs.bits, harmonics),
           scale = needs.bits + (family.log_n + layers) / 2.0 + 3;
    struct draft d = {
        family,
        needs,
        harmonics,
        gamma,
        {[ROLE_BASE] = {scale + gamma + 2, 1},
         [ROLE_S2C] = {scale + 10, 1},
         [ROLE_MULT] = {scale, needs.levels},
         [ROLE_POWER] = {scale + 4, family.series ? bit_length(family.series) : 0},
         [ROLE_BOOT] = {fmin(scale + gamma + 4, family.widest - 1),
                        LEAST_BOOT + (needs.bits > 6) + (needs.bits > 21) + harmonics - 1},
         [ROLE_C2S] = {scale + 4, layers > 11 ? 2 : 1}}};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        set_width(&d, role, d.roles[role].width);
    return d;
}

/* ---- From a draft to a set ---- */

static double chain_bits(const struct draft *d) {
    double bits = -TAPER * (d->roles[ROLE_BOOT].count - WIDE_BOOT) -
                  WIDE_BOOT * fmax(d->roles[ROLE_BOOT].width - d->family.widest, 0);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        bits += d->roles[role].width * d->roles[role].count;
    return bits;
}

/* P has at least two primes as wide as the widest boot prime, even where that passes the cap,
 * unless one prime is enough. More than a quarter as many as the chain has would slow a switch. */
static void give_aux(const struct draft *d, struct recipe *recipe, double cap) {
    unsigned primes = 0;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        primes += d->roles[role].count;
    double widest = d->family.widest,
           room = fmax(cap - chain_bits(d),
                       fmax(d->roles[ROLE_BOOT].width + 6, 2 * narrowest(d, ROLE_AUX) + 2)),
           count = fmin(fmax(round(room / widest + 0.3), 2), fmin(MAX_LIMBS - 1, primes / 4.0));
    recipe_override_widths(recipe, FIELD_AUX, fmin(floor(100 * room / floor(count)) / 100, widest),
                           (unsigned)count);
}

static void give_gammas(const struct draft *d, char *text, size_t size) {
    double gamma = fmax(d->roles[ROLE_BASE].width - d->roles[ROLE_MULT].width, d->sine_gamma);
    if (d->needs.modulus)
        snprintf(text, size, "modulus=%u\nseries=%u\ninput_weight=%u\n", d->needs.modulus,
                 d->family.series, d->needs.weight);
    else
        snprintf(text, size, "gamma=2^%.2f\nsine_gamma=2^%.2f\nharmonics=%u\n", gamma,
                 d->sine_gamma, d->harmonics);
}

static bool resolve_draft(const struct draft *d, struct set *set) {
    static const enum field fields[ROLE_COUNT] = {[ROLE_BASE] = FIELD_BASE,
                                                  [ROLE_S2C] = FIELD_S2C,
                                                  [ROLE_MULT] = FIELD_MULT,
                                                  [ROLE_C2S] = FIELD_C2S,
                                                  [ROLE_POWER] = FIELD_POWERS};
    char text[RECIPE_TEXT], own[128];
    struct recipe recipe;
    struct fault ignored;
    double boot = d->roles[ROLE_BOOT].width;
    give_gammas(d, own, sizeof own);
    int length = snprintf(text, sizeof text,
                          "name=chosen\nscheme=conventional\ndegree=2^%u\nslots=%u\ncomplex=%s\n"
                          "sparse_weight=%d\ndigit_bits=2\nboot=%.2f x %u, %.2f x %d\n%s",
                          d->family.log_n, d->needs.slots, d->needs.complex_slots ? "yes" : "no",
                          SPARSE_WEIGHT, boot - TAPER, d->roles[ROLE_BOOT].count - WIDE_BOOT,
                          fmin(boot, d->family.widest), WIDE_BOOT, own);
    if (!recipe_parse(&recipe, "choice", text, (size_t)length, &ignored))
        return false;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (fields[role])
            recipe_override_widths(&recipe, fields[role], d->roles[role].width,
                                   d->roles[role].count);
    give_aux(d, &recipe, safe_cap(&(struct set){.log_n = d->family.log_n}));
    return recipe_resolve(&recipe, set, &ignored);
}

/* ---- Rounds ---- */

/* The bits by which a role's error exceeds its share of the variance that is wanted. */
static double excess_of(const struct draft *d, enum role role, double variance, double wanted) {
    double primes = 2;
    for (enum role each = 0; each < ROLE_COUNT; each++)
        primes += d->roles[each].count;
    double share = (d->roles[role].count + (role == ROLE_S2C || role == ROLE_C2S)) / primes;
    return fmin(fmax(log2(variance / (share * wanted)) / 2, -4), 4);
}

/* An FFT has one more factor than it has primes. Where those would be too wide, it gets another. */
static void adjust_fft(struct draft *d, enum role role, double excess) {
    unsigned count = d->roles[role].count;
    double bits = d->roles[role].width * count + excess * (count + 1);
    if (bits > d->family.widest * count + 1 && count < MOST_FFT_PRIMES)
        bits *= (count + 2.0) / (count + 1), d->roles[role].count++;
    set_width(d, role, bits / d->roles[role].count);
}

/* The base holds the values at their scale, and what it has beyond that serves S2C's entries. */
static void adjust_base(struct draft *d, double excess, double *s2c_excess) {
    double before = d->roles[ROLE_BASE].width, factors = d->roles[ROLE_S2C].count + 1,
           beyond = d->roles[ROLE_S2C].width + *s2c_excess * factors - d->family.widest,
           least = d->needs.modulus ? 0 : d->roles[ROLE_MULT].width + d->sine_gamma;
    set_width(d, ROLE_BASE, fmax(before + fmax(excess, beyond), least));
    *s2c_excess -= (d->roles[ROLE_BASE].width - before) / factors;
}

static void adjust(struct draft *d, const struct set *set, double spare_bits) {
    struct noise_budget noise = noise_of_all_steps(set);
    const double *by = noise.by_cause;
    double wanted = (noise.total - by[CAUSE_SQUARINGS] - by[CAUSE_SWITCHES]) *
                    exp2(2 * fmin(spare_bits, 4)),
           mult = excess_of(d, ROLE_MULT, by[CAUSE_INPUT_SCALE] + by[CAUSE_MULT], wanted),
           s2c = excess_of(d, ROLE_S2C, by[CAUSE_S2C], wanted);
    if (by[CAUSE_SQUARINGS] > noise.total * exp2(2 * spare_bits) / 2 &&
        d->roles[ROLE_BOOT].count < MOST_BOOT) {
        d->roles[ROLE_BOOT].count++;
        return;
    }
    double scale = d->roles[ROLE_MULT].width;
    set_width(d, ROLE_MULT, scale + (d->roles[ROLE_MULT].count ? mult : 0));
    s2c += (d->roles[ROLE_MULT].width - scale) / (d->roles[ROLE_S2C].count + 1);
    adjust_base(d,
                excess_of(d, ROLE_BASE,
                          by[CAUSE_DIGIT_BITS] + (d->needs.modulus ? by[CAUSE_INPUT_SCALE] : 0),
                          wanted),
                &s2c);
    adjust_fft(d, ROLE_S2C, s2c);
    adjust_fft(d, ROLE_C2S, excess_of(d, ROLE_C2S, by[CAUSE_C2S], wanted));
    set_width(d, ROLE_BOOT,
              d->roles[ROLE_BOOT].width + excess_of(d, ROLE_BOOT, by[CAUSE_BOOT], wanted));
    if (d->needs.modulus)
        set_width(d, ROLE_POWER,
                  d->roles[ROLE_POWER].width + excess_of(d, ROLE_POWER, by[CAUSE_POWERS], wanted));
}

/* For a draft that no set can have, such as one whose constants are too wide to encode. */
static void go_halfway_back(struct draft *d, const struct draft *before) {
    for (enum role role = 0; role < ROLE_COUNT; role++)
        set_width(d, role, (d->roles[role].width + before->roles[role].width) / 2 - 0.05);
}

double search_conventional(struct family family, unsigned harmonics, struct needs needs,
                           struct set *best) {
    enum { ROUNDS = 12 };
    const double aim = 0.08;
    struct draft d = first_draft(family, harmonics, needs), before = d;
    double found = 0, least_chain = INFINITY;
    struct set set;
    for (unsigned round = 0; round < ROUNDS; round++) {
        if (!resolve_draft(&d, &set)) {
            go_halfway_back(&d, &before);
            continue;
        }
        before = d;
        double bits = assured_bits(&set);
        bool suits = bits >= needs.bits;
        if (set.verdict == SECURE &&
            (suits ? chain_bits(&d) < least_chain : least_chain == INFINITY && bits > found)) {
            least_chain = suits ? chain_bits(&d) : INFINITY;
            found = bits;
            *best = set;
        }
        adjust(&d, &set, bits - needs.bits - aim);
    }
    return found;
}
