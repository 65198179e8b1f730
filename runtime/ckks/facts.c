#include "runtime/ckks/facts.h"

#include "runtime/params/grouping.h"

size_t used_slots(const struct set *set, const struct facts *facts) {
    return set->complex_slots ? (facts->count + 1) / 2 : facts->count;
}

struct estimate all_slots(const struct set *set, const struct facts *facts) {
    return facts->count < set_values(set) ? estimate_union(facts->values, facts->unused)
                                          : facts->values;
}

/* The cap keeps the figures of a long and hopeless computation finite. Adding 0 turns -0 into 0. */
static double capped(double x) {
    return fmax(fmin(x, 1e100), -1e100) + 0.0;
}

/* Even a product by 0 gets the least noise, since decryption's mask is never smaller. */
static struct estimate tidied(struct estimate e, struct estimate least) {
    double deviation = fmax(capped(e.deviation), least.deviation);
    return (struct estimate){{capped(fmin(e.range.low, e.range.high)), capped(e.range.high)},
                             capped(e.bias),
                             deviation,
                             fmax(capped(e.in_ring), least.in_ring),
                             fmax(capped(e.joint), deviation)};
}

static void narrow_by_padding(const struct set *set, struct facts *facts) {
    double used = (double)used_slots(set, facts);
    if (facts->count == set_values(set) || facts->padding == PADDING_COPIES)
        facts->unused = facts->values;
    if (facts->padding == PADDING_ZERO)
        facts->unused.range = (struct range){0, 0};
    struct range slotwise = range_sum(range_scaled(facts->values.range, used),
                                      range_scaled(facts->unused.range, set->slots - used));
    facts->total = range_within(facts->total, slotwise);
}

void tidy_facts(const struct set *set, struct facts *facts) {
    struct estimate least =
        with_noise(set, (struct estimate){0}, ERROR_SIGMA * ERROR_SIGMA, facts->level);
    facts->values = tidied(facts->values, least);
    facts->unused = tidied(facts->unused, least);
    narrow_by_padding(set, facts);
}

void inherit_facts(struct facts *result, struct facts x, struct facts y) {
    enum defect defect = x.defect && x.defect != DEFECT_TOO_SMALL ? x.defect : y.defect;
    result->trust = x.trust < y.trust ? x.trust : y.trust;
    /* A result's error holds only within its operands' ranges, so decryption must check it. */
    result->trust = result->trust == RANGE_ASSUMED ? RANGE_BINDING : result->trust;
    result->defect = defect == DEFECT_TOO_SMALL ? DEFECT_NONE : defect;
    result->bootstraps = x.bootstraps > y.bootstraps ? x.bootstraps : y.bootstraps;
}

void assume_estimate(const struct set *set, struct facts *facts, struct estimate e) {
    facts->values = facts->unused = e;
    facts->total = ANY_RANGE;
    narrow_by_padding(set, facts);
}

/* With the public key, the noise is the rounding of a division by one prime of P. */
struct facts fresh_facts(const struct set *set, size_t count, unsigned level, bool is_public,
                         struct range range) {
    struct facts facts = {level, PADDING_ZERO, count, .trust = RANGE_BINDING};
    if (set->complex_slots && count % 2) /* the last imaginary part is 0 */
        range = range_union(range, (struct range){0, 0});
    struct estimate e = {range, .bias = 0x1p-48 * magnitude_of(range)};
    double noise = is_public ? rounding_variance(set) : ERROR_SIGMA * ERROR_SIGMA;
    assume_estimate(set, &facts, with_noise(set, e, noise + 1.0 / 6, level));
    return facts;
}

static bool are_equal(const struct estimate *a, const struct estimate *b) {
    return a->range.low == b->range.low && a->range.high == b->range.high && a->bias == b->bias &&
           a->deviation == b->deviation && a->in_ring == b->in_ring && a->joint == b->joint;
}

bool are_facts_equal(const struct facts *a, const struct facts *b) {
    return a->level == b->level && a->padding == b->padding && a->count == b->count &&
           a->trust == b->trust && a->witness == b->witness && are_equal(&a->values, &b->values) &&
           are_equal(&a->unused, &b->unused);
}

const char *defect_text(enum defect defect) {
    static const char *const texts[DEFECT_COUNT] = {
        [DEFECT_NO_BITS] = "it was stored with no bit left",
        [DEFECT_POLYNOMIAL] = "it was stored after a polynomial that left it no bit",
        [DEFECT_INTERVAL] = "it was stored after its range had left a polynomial's interval",
        [DEFECT_LEVEL] = "it was stored with a range that its level cannot hold",
        [DEFECT_BOOTSTRAP] = "it was stored after a bootstrap of a range beyond [-1, 1]",
        [DEFECT_LEFT_OUT] =
            "it was stored after a sum that left out values which a rotation had moved",
        [DEFECT_EARLIER_LEVEL] = "it was stored after a range had outgrown its level",
        [DEFECT_TOO_SMALL] = ("its values are so small that their error leaves no bit; scale them "
                              "up sooner, or take a set with more bits from tutti choose"),
    };
    return texts[defect];
}

bool blame_lost_witness(const char *job, struct fault *fault) {
    return fail(fault, FAULT_UNRELIABLE,
                "the ciphertext has a witness, which tells decryption whether a program kept to "
                "its fitted ranges, and %s would lose it; make this step part of the program, or "
                "drop the witness by stating a range: within in Python, "
                "tutti_ciphertext_state_range in C, or --range",
                job);
}
