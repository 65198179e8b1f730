#include "runtime/sizing/choose.h"

#include "runtime/params/ladder.h"
#include "runtime/params/security.h"
#include "runtime/ring/backend_rates.h"
#include "runtime/sets/ladders.h"
#include "runtime/sets/resolve.h"
#include "runtime/sizing/conventional_search.h"

#include <math.h>
#include <string.h>

/* ---- Candidates ---- */

static bool takes(const struct choosing *c, enum scheme scheme) {
    return !c->only || c->only == &schemes[scheme];
}

static bool is_known(const struct choosing *c, const struct set *set) {
    for (unsigned i = 0; i < c->count; i++)
        if (sets_are_equal(&c->choices[i].set, set))
            return true;
    return false;
}

/* Of sets that differ only in the sparse switch's digits and their ladders, one is kept: the first,
 * which has the most bits, unless another saves a hundredth of the time. Returns whether that is
 * `choice`. */
static bool displaces_twin(struct choosing *c, const struct choice *choice) {
    for (struct choice *twin = c->choices; twin < c->choices + c->count; twin++) {
        struct set same = twin->set, other = choice->set;
        same.digit_bits = other.digit_bits;
        remove_ladder(&same);
        remove_ladder(&other);
        if (!sets_are_equal(&same, &other))
            continue;
        if (choice->nanos > 0.99 * twin->nanos)
            return false;
        memmove(twin, twin + 1, (size_t)(c->choices + --c->count - twin) * sizeof *twin);
        break;
    }
    return true;
}

static void insert(struct choosing *c, const struct choice *choice) {
    unsigned place = c->count -= c->count == MOST_CHOICES;
    for (; place > 0 && c->choices[place - 1].nanos > choice->nanos; place--)
        c->choices[place] = c->choices[place - 1];
    c->choices[place] = *choice;
    c->count++;
}

static uint64_t least_of(uint64_t known, uint64_t found) {
    return known && known < found ? known : found;
}

enum outcome { UNSUITABLE, TOO_LARGE, KEPT, FAILED };

static enum outcome consider(struct choosing *c, const struct set *set, struct fault *fault) {
    struct choice choice = {.set = *set};
    if (set->verdict != SECURE || is_disputed(set) || set_levels(set) < c->needs.levels ||
        set_has_tables(set) != (c->needs.modulus > 0) || set->tables.modulus != c->needs.modulus ||
        set->tables.weight < c->needs.weight || assured_bits(set) < c->needs.bits ||
        is_known(c, set))
        return UNSUITABLE;
    if (!forecast_keys(&choice.forecast, set, &c->plan, NULL, 0, fault))
        return FAILED;
    uint64_t file = choice.forecast.file_bytes,
             memory = footprint_bytes(&choice.forecast.footprint);
    c->least_file_bytes = least_of(c->least_file_bytes, file);
    c->least_memory = least_of(c->least_memory, memory);
    if ((c->most_file_bytes && file > c->most_file_bytes) ||
        (c->most_memory && memory > c->most_memory))
        return TOO_LARGE;
    if (c->has_target &&
        !forecast_work(&choice.forecast.work_nanos, set, &c->plan, c->target, fault))
        return FAILED;
    choice.nanos = choice.forecast.work_nanos;
    if (displaces_twin(c, &choice))
        insert(c, &choice);
    return KEPT;
}

/* Any built-in set may change its share under its own name. Others spend their spare bits anew. */
static bool vary(const struct choosing *c, const struct set *set, enum field field, unsigned count,
                 struct set *varied) {
    struct recipe recipe;
    struct fault ignored;
    if (!recipe_of_set(&recipe, set, &ignored))
        return false;
    recipe_override_count(&recipe, field, count);
    unpin_ladder(&recipe);
    if (field == FIELD_SHARE && strcmp(set->name, "chosen") != 0)
        return recipe_resolve(&recipe, varied, &ignored);
    recipe_override(&recipe, FIELD_NAME, "chosen");
    recipe_override(&recipe, FIELD_LADDER, "none");
    if (!recipe_resolve(&recipe, varied, &ignored))
        return false;
    add_ladder(varied, c->needs.bits);
    return true;
}

/* A set that is too large is tried again with more blocks in a key row, or else more groups. */
static bool consider_smaller(struct choosing *c, struct set set, struct fault *fault) {
    enum outcome outcome = consider(c, &set, fault);
    for (struct set next; outcome == TOO_LARGE; set = next) {
        if (!vary(c, &set, FIELD_SHARE, 2 * set.share, &next) &&
            (!vary(c, &set, FIELD_FAST_GROUPS, 2 * set.groups, &next) || next.groups == set.groups))
            break;
        outcome = consider(c, &next, fault);
    }
    return outcome != FAILED;
}

static bool consider_built_in_sets(struct choosing *c, enum scheme scheme, struct fault *fault) {
    for (const struct builtin_set *builtin = builtin_sets; builtin->name; builtin++) {
        struct recipe recipe;
        struct set set;
        struct fault ignored;
        if (!recipe_load(&recipe, builtin->name, fault))
            return false;
        recipe_override_count(&recipe, FIELD_SLOTS, c->needs.slots);
        recipe_override(&recipe, FIELD_COMPLEX, c->needs.complex_slots ? "yes" : NULL);
        if (recipe_resolve(&recipe, &set, &ignored) && set.scheme == scheme &&
            (!c->count || set.log_n <= c->choices[0].set.log_n) && !consider_smaller(c, set, fault))
            return false;
    }
    return true;
}

/* ---- TUTTI ---- */

enum { MOST_TUTTI_SLOTS = 16384 }; /* as in the largest tier below */

/* A sparse secret in a smaller subring is faster, and allows a smaller base. So the first that
 * keeps the bits is the one. Returns the most bits that it finds. */
static double search_subrings(struct family family, struct needs needs, struct set *set) {
    double most = 0;
    for (unsigned degree = 1 << 11; degree <= 1U << family.log_n && most < needs.bits;
         degree *= 2) {
        double cap = sparse_cap(degree, family.weight);
        family.subring = (1U << family.log_n) / degree;
        if (cap > needs.bits + 12)
            most = fmax(most, search_widths(family, needs, set));
        if (cap >= family.widest)
            break;
    }
    return most;
}

static bool search_family(struct choosing *c, struct family family, struct fault *fault) {
    struct set set;
    return search_subrings(family, c->needs, &set) < c->needs.bits ||
           consider_smaller(c, set, fault);
}

/* Both methods, with the shortest series that is flat enough. */
static bool search_tables(struct choosing *c, struct family family, struct fault *fault) {
    unsigned p = c->needs.modulus;
    for (family.series = p == 2 ? 1 : 2 * p - 1; family.series < 3 * p; family.series += p) {
        unsigned known = c->count;
        family.by_powers = false;
        if (!search_family(c, family, fault))
            return false;
        family.by_powers = true;
        if (family.series > 1 && !search_family(c, family, fault))
            return false;
        if (c->count > known)
            break;
    }
    return true;
}

static bool search_tier(struct choosing *c, unsigned log_n, unsigned widest, struct fault *fault) {
    for (unsigned dense_weight = 0; dense_weight <= 512; dense_weight += 512)
        for (unsigned weight = 32; weight <= 64 && dense_cap(log_n, dense_weight) > 0; weight *= 2)
            if (!(c->needs.modulus ? search_tables : search_family)(
                    c, (struct family){log_n, dense_weight, weight, .widest = widest}, fault))
                return false;
    return true;
}

/* Work grows with the bytes of a row, so rows four times those of a set that fits cannot win.
 * Primes beyond 50 bits are a last resort, unless the target multiplies them as fast as others. */
static bool search_tiers(struct choosing *c, struct fault *fault) {
    static const unsigned tiers[][2] = {{13, 30}, {14, 30}, {13, 50}, {15, 30},
                                        {14, 50}, {14, 60}, {15, 50}, {15, 60}};
    bool widest_are_slow = !c->has_target || widest_primes_cost_more(c->target);
    for (size_t i = 0; i < sizeof tiers / sizeof *tiers; i++) {
        unsigned log_n = tiers[i][0], widest = tiers[i][1];
        size_t row_bytes = (size_t)(widest > 30 ? 8 : 4) << log_n;
        if (c->count &&
            (row_bytes > 2 * set_row_bytes(&c->choices[0].set) ||
             (widest > 50 && widest_are_slow && set_row_bytes(&c->choices[0].set) <= row_bytes)))
            continue;
        if (c->needs.slots <= 1U << (log_n - 1) && !search_tier(c, log_n, widest, fault))
            return false;
    }
    return true;
}

/* Doubles or halves one setting of the fastest set, for as long as that is faster still. */
static bool tune_field(struct choosing *c, enum field field, bool doubles, struct fault *fault) {
    for (struct set_identity tried = {0}; !has_identity(&c->choices[0].set, &tried);) {
        const struct set *best = &c->choices[0].set;
        unsigned count = field == FIELD_SHARE         ? best->share
                         : field == FIELD_FAST_GROUPS ? best->groups
                                                      : best->digit_bits;
        struct set next;
        tried = identity_of(best);
        if (vary(c, best, field, doubles ? 2 * count : count / 2, &next) &&
            consider(c, &next, fault) == FAILED)
            return false;
    }
    return true;
}

static bool search_tutti(struct choosing *c, struct fault *fault) {
    return search_tiers(c, fault) && consider_built_in_sets(c, SCHEME_TUTTI, fault) &&
           (!c->count ||
            (tune_field(c, FIELD_FAST_GROUPS, true, fault) &&
             tune_field(c, FIELD_FAST_DIGIT_BITS, true, fault) &&
             tune_field(c, FIELD_SHARE, true, fault) && tune_field(c, FIELD_SHARE, false, fault)));
}

/* ---- The conventional bootstrap ---- */

static bool search_conventional_tier(struct choosing *c, struct family family,
                                     struct fault *fault) {
    unsigned p = c->needs.modulus;
    family.series = !p ? 0 : p == 2 ? 1 : 2 * p - 1;
    for (unsigned harmonics = 1; harmonics <= (p ? 1 : 2); harmonics++) {
        struct set set;
        if (search_conventional(family, harmonics, c->needs, &set) >= c->needs.bits &&
            consider(c, &set, fault) == FAILED)
            return false;
    }
    return true;
}

/* Its work hardly depends on the slots, and is at least this much for each byte of a row. */
static bool search_conventional_tiers(struct choosing *c, struct fault *fault) {
    static const unsigned tiers[][2] = {{14, 30}, {14, 50}, {15, 30}, {15, 50},
                                        {15, 60}, {16, 30}, {16, 50}, {16, 60}};
    const double least_nanos = 600;
    for (size_t i = 0; i < sizeof tiers / sizeof *tiers; i++) {
        struct family family = {tiers[i][0], .widest = tiers[i][1]};
        size_t row_bytes = (size_t)(family.widest > 30 ? 8 : 4) << family.log_n;
        const struct choice *best = c->count ? c->choices : NULL;
        bool is_beaten =
            best &&
            (best->nanos < least_nanos * (double)row_bytes ||
             (best->set.scheme == SCHEME_CONVENTIONAL && set_row_bytes(&best->set) <= row_bytes));
        if (!is_beaten && c->needs.slots <= 1U << (family.log_n - 1) &&
            !search_conventional_tier(c, family, fault))
            return false;
    }
    return consider_built_in_sets(c, SCHEME_CONVENTIONAL, fault);
}

/* ---- Threads ---- */

/* A simulation takes long, so only the first set of each scheme stays. */
static bool rank_by_latency(struct choosing *c, struct fault *fault) {
    bool has_scheme[SCHEME_COUNT] = {0};
    unsigned found = c->count;
    c->count = 0;
    for (unsigned i = 0; i < found; i++) {
        struct choice choice = c->choices[i];
        double speedup;
        if (has_scheme[choice.set.scheme])
            continue;
        has_scheme[choice.set.scheme] = true;
        if (!forecast_speedup(&speedup, &choice.set, (unsigned)c->threads, fault))
            return false;
        choice.nanos /= speedup;
        insert(c, &choice);
    }
    return true;
}

/* ---- When nothing fits ---- */

static double most_bits_with(const struct choosing *c, struct needs needs) {
    struct set set;
    struct family widest = {16, .widest = 60};
    double most = takes(c, SCHEME_CONVENTIONAL) ? search_conventional(widest, 2, needs, &set) : 0;
    for (unsigned weight = 32; takes(c, SCHEME_TUTTI) && weight <= 64 && most < needs.bits;
         weight *= 2)
        most = fmax(most, search_widths((struct family){15, 0, weight, weight / 16, .widest = 60},
                                        needs, &set));
    return most;
}

static unsigned most_levels(const struct choosing *c) {
    struct needs needs = c->needs;
    unsigned fitting = 0, failing = needs.levels;
    while (failing - fitting > 1) {
        needs.levels = (fitting + failing) / 2;
        *(most_bits_with(c, needs) >= needs.bits ? &fitting : &failing) = needs.levels;
    }
    return fitting;
}

static unsigned most_whole_bits(const struct choosing *c) {
    struct needs needs = c->needs;
    unsigned fitting = 0, failing = (unsigned)ceil(needs.bits);
    while (failing - fitting > 1) {
        unsigned middle = (fitting + failing) / 2;
        needs.bits = middle;
        *(most_bits_with(c, needs) >= needs.bits ? &fitting : &failing) = middle;
    }
    return fitting;
}

static bool refuse_needs(const struct choosing *c, struct fault *fault) {
    struct needs needs = c->needs;
    if (c->least_memory)
        return fail(fault, FAULT_INVALID,
                    "no secure set is that small; for these needs, the least key file takes %s and "
                    "the least memory is %s; or ask for fewer slots",
                    size_text(1.005 * (double)c->least_file_bytes).text,
                    size_text(1.005 * (double)c->least_memory).text);
    if (needs.modulus)
        return fail(fault, FAULT_INVALID,
                    "no secure set keeps %u integers modulo %u that exact with %u level%s; ask for "
                    "fewer, or for a smaller weight",
                    needs.slots, needs.modulus, needs.levels, plural(needs.levels));
    unsigned bits = most_whole_bits(c), levels = most_levels(c);
    char nearest[2][64] = {"", ""};
    if (bits)
        snprintf(nearest[0], sizeof nearest[0], "; %u bits with %u level%s fit", bits, needs.levels,
                 plural(needs.levels));
    if (levels)
        snprintf(nearest[1], sizeof nearest[1], "; %g bits with %u level%s fit", needs.bits, levels,
                 plural(levels));
    return fail(fault, FAULT_INVALID,
                "no secure set keeps %g bits in %u slots with %u level%s%s%s%s", needs.bits,
                needs.slots, needs.levels, plural(needs.levels), nearest[0], nearest[1],
                bits || levels ? "" : "; ask for fewer bits and fewer levels");
}

static bool search(struct choosing *c, struct fault *fault) {
    if ((takes(c, SCHEME_TUTTI) && !search_tutti(c, fault)) ||
        (takes(c, SCHEME_CONVENTIONAL) && !search_conventional_tiers(c, fault)))
        return false;
    return c->count ? c->threads <= 1 || rank_by_latency(c, fault) : refuse_needs(c, fault);
}

bool choose_sets(struct choosing *c, struct fault *fault) {
    struct topology topology;
    if (c->threads > MAX_WORKERS)
        return fail(fault, FAULT_INVALID, "ask for at most %d threads, not %zu", MAX_WORKERS,
                    c->threads);
    if (!takes(c, SCHEME_TUTTI) && !takes(c, SCHEME_CONVENTIONAL))
        return fail(fault, FAULT_INVALID,
                    "sets are chosen for tutti or conventional, and not for %s", c->only->name);
    if (!takes(c, SCHEME_CONVENTIONAL) && c->needs.slots > MOST_TUTTI_SLOTS)
        return fail(fault, FAULT_INVALID,
                    "tutti's sets have at most %d slots; leave out the scheme, or split the values "
                    "among ciphertexts",
                    MOST_TUTTI_SLOTS);
    if (!topology_open(&topology, NULL, fault))
        return false;
    plan_default(&c->plan, &topology, 1);
    bool chosen = search(c, fault);
    c->plan = (struct plan){0};
    topology_free(&topology);
    return chosen;
}
