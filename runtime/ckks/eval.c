#include "runtime/ckks/eval.h"

#include "runtime/ring/encode.h"

#include <stdlib.h>

struct cipher ckks_drop(struct cipher x, unsigned level) {
    return (struct cipher){poly_restrict(x.b, chain_to(level)),
                           poly_restrict(x.a, chain_to(level))};
}

static struct poly sum_parts(struct computation *c, const struct cipher *terms, unsigned count,
                             bool second, bool negate_last) {
    ARRAY(struct poly_product) parts = {0};
    basis primes = 0;
    for (unsigned i = 0; i < count; i++) {
        struct poly x = second ? terms[i].a : terms[i].b;
        ARRAY_PUSH(parts, (struct poly_product){.x = x, .negate = negate_last && i == count - 1});
        primes |= x.primes;
    }
    c->r.graph.args.failed |= parts.failed;
    struct poly sum = poly_sum(&c->r, primes, parts.at, parts.count);
    free(parts.at);
    return sum;
}

static struct cipher signed_sum(struct computation *c, const struct cipher *terms, unsigned count,
                                bool negate_last) {
    struct poly b = sum_parts(c, terms, count, false, negate_last);
    return (struct cipher){b, sum_parts(c, terms, count, true, negate_last)};
}

struct cipher ckks_sum(struct computation *c, const struct cipher *terms, unsigned count) {
    return count == 1 ? terms[0] : signed_sum(c, terms, count, false);
}

struct cipher ckks_add(struct computation *c, struct cipher x, struct cipher y) {
    return signed_sum(c, (struct cipher[]){x, y}, 2, false);
}

struct cipher ckks_subtract(struct computation *c, struct cipher x, struct cipher y) {
    return signed_sum(c, (struct cipher[]){x, y}, 2, true);
}

struct cipher ckks_add_plain(struct computation *c, struct cipher x, struct poly plain) {
    x.b = sum_parts(c, (struct cipher[]){x, {.b = plain}}, 2, false, false);
    return x;
}

struct cipher ckks_multiply_plain(struct computation *c, struct cipher x, struct poly plain) {
    x.b = poly_multiply(&c->r, x.b, plain);
    x.a = poly_multiply(&c->r, x.a, plain);
    return x;
}

struct cipher ckks_multiply_constant(struct computation *c, struct cipher x, struct complex z,
                                     double scale) {
    return ckks_multiply_plain(c, x, poly_constant(&c->r, z, scale, x.b.primes));
}

static double factor_towards(const struct set *set, double scale, struct footing to) {
    return to.scale * (double)set->primes[to.level + 1] / scale;
}

double scale_towards(const struct set *set, unsigned from, unsigned level) {
    return factor_towards(set, set->scales[from], own_footing(set, level));
}

/* Dropping primes keeps the scale, so the last step multiplies by a one that corrects it. */
struct cipher ckks_move(struct computation *c, struct cipher x, double scale, struct footing to) {
    return ckks_rescale(c, ckks_multiply_constant(c, ckks_drop(x, to.level + 1),
                                                  (struct complex){1, 0},
                                                  factor_towards(c->set, scale, to)));
}

struct cipher ckks_lower(struct computation *c, struct cipher x, unsigned level) {
    unsigned from = cipher_level(x);
    return level == from ? x : ckks_move(c, x, c->set->scales[from], own_footing(c->set, level));
}

static struct cipher image_of(const struct computation *c, struct cipher x, uint32_t galois) {
    return (struct cipher){poly_automorphism(&c->r, x.b, galois),
                           poly_automorphism(&c->r, x.a, galois)};
}

/* x sigma(y) has terms in 1, s, sigma(s) and sigma(s) s. Those not in 1 or s are switched, side by
 * side, and the sum is left on PQ. */
static struct cipher tensor_and_switch(struct computation *c, struct cipher x, struct cipher y,
                                       uint32_t galois) {
    struct grouping grouping = product_grouping(c->set, cipher_level(x));
    struct accumulation sum = {0};
    struct decomposition digits;
    y = image_of(c, y, galois);
    decompose(c, &digits, poly_multiply(&c->r, x.a, y.a), grouping);
    add_switch(c, &sum, &digits, 1, KEY_PRODUCT, galois);
    if (galois == 1) {
        ARRAY_PUSH(sum.plain[1], (struct poly_product){.x = x.b, .y = y.a});
    } else {
        decompose(c, &digits, poly_multiply(&c->r, x.b, y.a), grouping);
        add_switch(c, &sum, &digits, 1, KEY_AUTOMORPHISM, galois);
    }
    ARRAY_PUSH(sum.plain[0], (struct poly_product){.x = x.b, .y = y.b});
    ARRAY_PUSH(sum.plain[1], (struct poly_product){.x = x.a, .y = y.b});
    poly_accumulate(&c->r, &sum, 1, digits.extended);
    return cipher_of(&sum);
}

struct cipher ckks_product(struct computation *c, struct cipher x, struct cipher y,
                           uint32_t galois) {
    if (!x.a.primes)
        return ckks_multiply_plain(c, y, x.b);
    if (c->set->circuit == CIRCUIT_FAST)
        return tensor_and_switch(c, x, y, galois);
    y = ckks_apply(c, y, galois);
    return ckks_mod_down(c, tensor_and_switch(c, x, y, 1));
}

void add_image(struct computation *c, struct accumulation *sum, struct cipher x,
               const struct decomposition *digits, uint32_t galois) {
    ARRAY_PUSH(sum->plain[0], (struct poly_product){.x = poly_automorphism(&c->r, x.b, galois)});
    if (galois == 1)
        ARRAY_PUSH(sum->plain[1], (struct poly_product){.x = x.a});
    else
        add_switch(c, sum, digits, galois, KEY_AUTOMORPHISM, galois);
}

struct cipher ckks_sum_images(struct computation *c, struct cipher x, const uint32_t *galois,
                              unsigned count) {
    if (count == 1 && galois[0] == 1)
        return x;
    struct accumulation sum = {0};
    struct decomposition digits;
    decompose(c, &digits, x.a, rotation_grouping(c->set, cipher_level(x)));
    if (x.b.primes != digits.extended) /* b may wait for its division only if that is by this P */
        x = ckks_mod_down(c, x);
    for (unsigned i = 0; i < count; i++)
        add_image(c, &sum, x, &digits, galois[i]);
    poly_accumulate(&c->r, &sum, 1, digits.extended);
    return cipher_of(&sum);
}

struct cipher ckks_apply(struct computation *c, struct cipher x, uint32_t galois) {
    return ckks_mod_down(c, ckks_sum_images(c, x, &galois, 1));
}

struct cipher ckks_apply_decomposed(struct computation *c, struct cipher x,
                                    const struct decomposition *digits, uint32_t galois) {
    struct accumulation sum = {0};
    add_image(c, &sum, x, digits, galois);
    poly_accumulate(&c->r, &sum, 1, digits->extended);
    return ckks_mod_down(c, cipher_of(&sum));
}

struct cipher ckks_add_image(struct computation *c, struct cipher x, uint32_t galois) {
    return ckks_mod_down(c, ckks_sum_images(c, x, (uint32_t[]){1, galois}, 2));
}
