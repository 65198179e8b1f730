/* Every constant here decides what keys hold, and so belongs to a revision. */
#include "runtime/params/ladder.h"

#include "kernels/kernels.h"
#include "kernels/scalar.h"
#include "runtime/base/exact.h"
#include "runtime/params/grouping.h"
#include "runtime/params/security.h"

#include <math.h>

/* ---- Levels ---- */

const struct rung *rung_at(const struct set *set, unsigned level) {
    return set_has_ladder(set) && level > product_end(set) && level <= set->factor_level
               ? &set->ladder.rungs[level - product_end(set) - 1]
               : NULL;
}

basis level_primes(const struct set *set, unsigned level) {
    const struct rung *rung = rung_at(set, level);
    return rung ? rung->primes : chain_to(level);
}

unsigned level_of(const struct set *set, basis primes) {
    for (unsigned i = 0; set_has_ladder(set) && i < set_depth(set); i++)
        if (set->ladder.rungs[i].primes == primes)
            return product_end(set) + 1 + i;
    return basis_top(primes);
}

/* A modulus may be beyond the range of a double, so primes above and below the line take turns. */
double level_ratio(const struct set *set, unsigned level) {
    basis upper = level_primes(set, level), lower = level_primes(set, level - 1);
    double ratio = 1;
    for (basis above = upper & ~lower, below = lower & ~upper; above | below;) {
        basis *side = above && (ratio <= 1 || !below) ? &above : &below;
        double prime = (double)set->primes[basis_top(*side)];
        ratio = side == &above ? ratio * prime : ratio / prime;
        *side ^= basis_of(basis_top(*side));
    }
    return ratio;
}

double basis_bits(const struct set *set, basis primes) {
    double bits = 0;
    FOR_EACH_PRIME (i, primes)
        bits += exact_log2((double)set->primes[i]);
    return bits;
}

double ladder_log_modulus(const struct set *set) {
    if (!set_has_ladder(set))
        return 0;
    double most = basis_bits(set, level_primes(set, set->factor_level) | set->ladder.accmul_aux);
    for (const struct rung *rung = set->ladder.rungs; rung < set->ladder.rungs + set_depth(set);
         rung++)
        most = fmax(most, basis_bits(set, rung->primes | rung->aux));
    return most;
}

/* The digits that have one prime more take the narrowest primes, in turn. */
void deal_rung(const struct set *set, basis primes, unsigned count, basis *digits) {
    unsigned longer = basis_size(primes) % count,
             in_longer = longer * (basis_size(primes) / count + 1);
    memset(digits, 0, count * sizeof *digits);
    FOR_EACH_PRIME (i, primes) {
        unsigned rank = 0;
        FOR_EACH_PRIME (other, primes)
            rank += set->primes[other] < set->primes[i];
        digits[rank < in_longer ? rank % longer : longer + (rank - in_longer) % (count - longer)] |=
            basis_of(i);
    }
}

/* ---- Primes ---- */

struct builder {
    struct set *set;
    bool is_ideal, failed;
    double narrowest, widest; /* of a prime */
    double limit;             /* the bits of any key's modulus */
    double bits[MAX_PRIMES];  /* of each prime, since a search builds thousands of ladders */
};

static double bits_in(const struct builder *b, basis primes) {
    double bits = 0;
    FOR_EACH_PRIME (i, primes)
        bits += b->bits[i];
    return bits;
}

/* A search asks about the same few numbers again and again. An entry is 2 n, plus 1 for a prime. */
static bool is_known_prime(uint64_t n) {
    enum { ENTRIES = 16381 };
    static _Atomic uint64_t known[ENTRIES];
    uint64_t entry = known[n % ENTRIES];
    if (entry / 2 != n)
        known[n % ENTRIES] = entry = 2 * n + is_prime(n);
    return entry % 2;
}

/* Adds to *primes the largest prime of that width which is in neither basis. Rungs that ask for the
 * same width thus share their primes. */
static void add_prime(struct builder *b, basis *primes, basis taken, double bits) {
    struct set *set = b->set;
    uint64_t step = (uint64_t)2 << set->log_n, limit = (uint64_t)exact_exp2(bits);
    taken |= *primes | set_aux_primes(set);
    for (uint64_t p = (limit - 1) / step * step + 1; p > step && p > limit / 2; p -= step) {
        unsigned index = 0;
        while (index < set_all_primes(set) && set->primes[index] != p)
            index++;
        bool is_new = index == set_all_primes(set);
        if (index == MAX_PRIMES)
            break;
        if (is_new ? !b->is_ideal && !is_known_prime(p) : (taken & basis_of(index)) != 0)
            continue;
        set->primes[index] = p;
        b->bits[index] = is_new ? exact_log2((double)p) : b->bits[index];
        set->ladder.prime_count += is_new;
        *primes |= basis_of(index);
        return;
    }
    b->failed = true;
}

/* Adds `count` primes with that many bits in all, as many as possible of the full width, or a bit
 * less if that will do, since they then transform faster. Narrow ones come first, since they may
 * fall short and the others make up for it. */
static void add_primes(struct builder *b, basis *primes, basis taken, unsigned count, double bits) {
    double total = bits_in(b, *primes) + bits,
           widest = bits <= count * (b->widest - 1) ? b->widest - 1 : b->widest;
    for (; count > 0; count--, bits = total - bits_in(b, *primes))
        add_prime(
            b, primes, taken,
            fmin(widest, fmax(bits - widest * (count - 1), fmin(b->narrowest, bits / count))));
}

static unsigned fewest_primes(const struct builder *b, double bits) {
    return (unsigned)fmax(ceil(bits / b->widest), 0);
}

/* ---- The key switch of a rung ---- */

struct switching {
    unsigned primes, digits, aux;
    double aux_bits;
    double cost; /* infinite if no P is wide enough */
};

/* What the product on a rung must do. */
struct layer {
    double bits, spent; /* of its modulus, and of what it is then divided by */
    double noise;       /* that its switch may add, in variances of that division's rounding */
};

static struct switching switching_for(const struct builder *b, struct layer layer, unsigned primes,
                                      unsigned digits, double widest_digit) {
    const struct set *set = b->set;
    double variance = digits * ERROR_SIGMA * ERROR_SIGMA * set_degree(set) / 12,
           needed = widest_digit - layer.spent +
                    exact_log2(variance / (layer.noise * rounding_variance(set))) / 2,
           room = b->limit - layer.bits;
    struct switching s = {primes, digits, fewest_primes(b, needed), room, INFINITY};
    if (needed <= s.aux * (b->widest - 1))
        s.aux_bits = fmin(room, s.aux * (b->widest - 1));
    if (needed > room || s.aux * b->narrowest > room || s.aux >= MAX_LIMBS - 1 ||
        primes > digits * MAX_LIMBS)
        return s;
    s.cost = 2 * extension_cost(s.aux + 1, primes - 1);
    for (unsigned i = 0; i < digits; i++)
        s.cost += digit_cost((primes + i) / digits, primes + s.aux);
    return s;
}

static void add_switching(struct builder *b, struct rung *rung, struct switching s) {
    b->failed |= isinf(s.cost);
    rung->digits = s.digits;
    add_primes(b, &rung->aux, rung->primes, s.aux,
               fmin(s.aux_bits, b->limit - bits_in(b, rung->primes)));
}

/* ---- The top rung, which has half of the products and so gets the primes that suit it ---- */

/* Digits are of equal size, unless those with a prime fewer cannot hold that much. */
static double shorter_digit_bits(const struct builder *b, double bits, struct switching s) {
    unsigned length = s.primes / s.digits;
    return fmin(bits / s.digits, length * b->widest);
}

static double longer_digit_bits(const struct builder *b, double bits, struct switching s) {
    unsigned longer = s.primes % s.digits;
    double shorter = shorter_digit_bits(b, bits, s);
    return longer ? (bits - shorter * (s.digits - longer)) / longer : shorter;
}

/* A prime costs AccMul two accumulators for each product. */
static struct switching top_switching(const struct builder *b, struct layer layer) {
    struct switching best = {.cost = INFINITY};
    unsigned fewest = fewest_primes(b, layer.bits);
    for (unsigned primes = fewest; primes <= fewest + 2; primes++)
        for (unsigned digits = 1; digits <= primes; digits++) {
            double bits = longer_digit_bits(b, layer.bits,
                                            (struct switching){.primes = primes, .digits = digits});
            unsigned length = (primes + digits - 1) / digits;
            struct switching s = switching_for(b, layer, primes, digits, bits);
            s.cost += 2 * accumulator_cost(b->set, primes, b->set->ladder.shape.divides);
            if (s.cost < best.cost && bits >= length * b->narrowest)
                best = s;
        }
    return best;
}

static void build_top(struct builder *b, struct rung *rung, struct layer layer) {
    struct switching s = top_switching(b, layer);
    for (unsigned i = 0; i < s.digits; i++) {
        unsigned length = (s.primes + i) / s.digits;
        double bits = (length * s.digits > s.primes ? longer_digit_bits
                                                    : shorter_digit_bits)(b, layer.bits, s);
        double total = bits_in(b, rung->primes) + bits;
        for (; length > 0; length--)
            add_prime(b, &rung->primes, 0,
                      fmin(b->widest, (total - bits_in(b, rung->primes)) / length));
    }
    /* A trace's rotations have no division to hide their noise, and gain from every bit of a P. */
    if (b->set->groups > 1 && s.aux == 0 && b->limit - layer.bits >= b->narrowest)
        s.aux = 1;
    s.aux_bits = INFINITY;
    add_switching(b, rung, s);
    if (b->set->ladder.shape.divides)
        add_primes(b, &b->set->ladder.accmul_aux, rung->primes, 1,
                   b->limit - bits_in(b, rung->primes));
}

/* ---- Lower rungs ---- */

static basis without_narrowest(const struct set *set, basis primes) {
    unsigned narrowest = basis_top(primes);
    FOR_EACH_PRIME (i, primes)
        narrowest = set->primes[i] < set->primes[narrowest] ? i : narrowest;
    return primes ^ basis_of(narrowest);
}

/* A prime that stays saves two transforms, so this keeps all that the other primes leave room for.
 */
static basis primes_below(struct builder *b, basis above, double bits) {
    unsigned count = fewest_primes(b, bits);
    for (basis kept = above;; kept = without_narrowest(b->set, kept)) {
        double rest = bits - bits_in(b, kept), others = (double)count - basis_size(kept);
        if (!kept || (others > 0 && rest >= others * b->narrowest && rest <= others * b->widest)) {
            add_primes(b, &kept, 0, (unsigned)others, rest);
            return kept;
        }
    }
}

static void build_lower(struct builder *b, struct rung *rung, struct layer layer) {
    struct switching best = {.cost = INFINITY};
    rung->primes = primes_below(b, rung[1].primes, layer.bits);
    for (unsigned count = 1; count <= basis_size(rung->primes); count++) {
        basis digits[MAX_PRIMES];
        double widest = 0;
        deal_rung(b->set, rung->primes, count, digits);
        for (unsigned i = 0; i < count; i++)
            widest = fmax(widest, bits_in(b, digits[i]));
        struct switching s = switching_for(b, layer, basis_size(rung->primes), count, widest);
        best = s.cost < best.cost ? s : best;
    }
    add_switching(b, rung, best);
}

/* ---- The ladder ---- */

double ladder_cap(const struct set *set) {
    return fmax(safe_cap(set), set_log_modulus(set));
}

bool may_have_ladder(const struct set *set) {
    return set->scheme == SCHEME_TUTTI && set->revision >= REVISION_LADDER;
}

void remove_ladder(struct set *set) {
    memset(set->primes + set_prime_count(set), 0, set->ladder.prime_count * sizeof *set->primes);
    set->ladder = (struct ladder){0};
}

/* Primes of 50 bits are the widest that every vector unit multiplies, and those below 128 N are too
 * scarce to have a given width. The more products a layer has, the more noise a digit is worth. */
bool build_ladder(struct set *set, const struct ladder_shape *shape, bool is_ideal) {
    unsigned depth = set_depth(set);
    struct layer layers[MAX_DEPTH];
    double bits = basis_bits(set, chain_to(product_end(set)));
    for (unsigned i = 0; i < depth; i++)
        layers[i] = (struct layer){bits += shape->spent[i] / CENTIBITS, shape->spent[i] / CENTIBITS,
                                   ldexp(4, (int)(i + 1 - depth))};
    remove_ladder(set);
    struct builder b = {set, is_ideal, .narrowest = set->log_n + 7,
                        .widest = set_is_narrow(set) ? NARROW_BITS : 50,
                        .limit = bits + shape->room / CENTIBITS};
    for (unsigned i = 0; i < MAX_PRIMES && set->primes[i]; i++)
        b.bits[i] = exact_log2((double)set->primes[i]);
    set->ladder.shape = *shape;
    build_top(&b, &set->ladder.rungs[depth - 1], layers[depth - 1]);
    for (unsigned i = depth - 1; i-- > 0 && !b.failed;)
        build_lower(&b, &set->ladder.rungs[i], layers[i]);
    if (b.failed)
        remove_ladder(set);
    return !b.failed;
}
