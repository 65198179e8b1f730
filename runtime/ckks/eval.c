#include "runtime/ckks/eval.h"

#include "runtime/ring/encode.h"

#include <math.h>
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
    unsigned from = cipher_level(c, x);
    return level == from ? x : ckks_move(c, x, c->set->scales[from], own_footing(c->set, level));
}

static struct cipher image_of(const struct computation *c, struct cipher x, uint32_t galois) {
    return (struct cipher){poly_automorphism(&c->r, x.b, galois),
                           poly_automorphism(&c->r, x.a, galois)};
}

/* x sigma(y) has terms in 1, s, sigma(s) and sigma(s) s. Those not in 1 or s are switched, side by
 * side. Returns the primes of the sum, which is on PQ. */
static basis add_tensor(struct computation *c, struct accumulation *sum, struct cipher x,
                        struct cipher y, uint32_t galois) {
    struct grouping grouping = product_grouping(c->set, cipher_level(c, x));
    struct decomposition digits;
    y = image_of(c, y, galois);
    decompose_product(c, &digits, x.a, y.a, grouping);
    add_switch(c, sum, &digits, 1, KEY_PRODUCT, galois);
    if (galois == 1) {
        ARRAY_PUSH(sum->plain[1], (struct poly_product){.x = x.b, .y = y.a});
    } else {
        decompose_product(c, &digits, x.b, y.a, grouping);
        add_switch(c, sum, &digits, 1, KEY_AUTOMORPHISM, galois);
    }
    ARRAY_PUSH(sum->plain[0], (struct poly_product){.x = x.b, .y = y.b});
    ARRAY_PUSH(sum->plain[1], (struct poly_product){.x = x.a, .y = y.b});
    return digits.extended;
}

static void switched_products(struct computation *c, struct cipher *x, const struct cipher *y,
                              unsigned count, uint32_t galois) {
    struct portion whole = c->r.graph.portion;
    struct accumulation sums[PRODUCTS_TOGETHER] = {0};
    basis primes = 0;
    for (unsigned i = 0; i < count; i++) {
        take_portion(c, whole, i, count);
        primes = add_tensor(c, &sums[i], x[i], y[i], galois);
    }
    c->r.graph.portion = whole;
    poly_accumulate(&c->r, sums, count, primes);
    for (unsigned i = 0; i < count; i++)
        x[i] = cipher_of(&sums[i]);
}

struct cipher ckks_product(struct computation *c, struct cipher x, struct cipher y,
                           uint32_t galois) {
    bool is_fast = c->set->circuit == CIRCUIT_FAST;
    if (!x.a.primes)
        return ckks_multiply_plain(c, y, x.b);
    if (!is_fast)
        y = ckks_apply(c, y, galois);
    switched_products(c, &x, &y, 1, is_fast ? galois : 1);
    return is_fast ? x : ckks_mod_down(c, x);
}

/* A small key stays in cache anyway. Each worker gets products of its own, while there are enough.
 */
unsigned products_together(const struct computation *c, struct cipher x, unsigned count) {
    enum { CACHED_BYTES = 4 << 20 };
    if (c->set->circuit != CIRCUIT_FAST || !x.a.primes || count == 1)
        return 1;
    struct grouping grouping = product_grouping(c->set, cipher_level(c, x));
    size_t key_rows = (size_t)2 * grouping.count * basis_size(x.a.primes | grouping.aux);
    if (key_rows * c->r.ring->row_bytes <= CACHED_BYTES)
        return 1;
    return (unsigned)fmin(fmax(count / portion_workers(&c->r) + 0.01, 1), PRODUCTS_TOGETHER);
}

void ckks_products(struct computation *c, struct cipher *x, const struct cipher *y, unsigned count,
                   uint32_t galois) {
    if (count == 1)
        *x = ckks_product(c, *x, *y, galois);
    else
        switched_products(c, x, y, count, galois);
}

/* Returns the primes of the sum. The terms in s^2 are added before they are switched. */
static basis add_products(struct computation *c, struct accumulation *sum,
                          const struct product_sum *terms) {
    struct poly_product squares[MOST_SUMMED_PRODUCTS];
    basis primes = terms->y->b.primes;
    unsigned count = 0;
    for (unsigned i = 0; i < terms->count; i++) {
        struct cipher x = terms->x[i], y = terms->y[i];
        ARRAY_PUSH(sum->plain[0], (struct poly_product){.x = y.b, .y = x.b});
        ARRAY_PUSH(sum->plain[1], (struct poly_product){.x = y.a, .y = x.b});
        if (!x.a.primes)
            continue;
        ARRAY_PUSH(sum->plain[1], (struct poly_product){.x = y.b, .y = x.a});
        squares[count++] = (struct poly_product){.x = x.a, .y = y.a};
    }
    if (!count)
        return primes;
    struct grouping grouping = product_grouping(c->set, cipher_level(c, *terms->y));
    struct decomposition digits;
    if (count == 1)
        decompose_product(c, &digits, squares->x, squares->y, grouping);
    else
        decompose(c, &digits, poly_sum(&c->r, primes, squares, count), grouping);
    add_switch(c, sum, &digits, 1, KEY_PRODUCT, 1);
    return digits.extended;
}

void ckks_product_sums(struct computation *c, const struct product_sum *sums, unsigned count,
                       struct cipher *out) {
    struct portion whole = c->r.graph.portion;
    struct accumulation accumulations[PRODUCTS_TOGETHER] = {0};
    basis primes = 0;
    for (unsigned i = 0; i < count; i++) {
        take_portion(c, whole, i, count);
        primes = add_products(c, &accumulations[i], &sums[i]);
    }
    c->r.graph.portion = whole;
    poly_accumulate(&c->r, accumulations, count, primes);
    for (unsigned i = 0; i < count; i++)
        out[i] = cipher_of(&accumulations[i]);
}

void ckks_rescale_each(struct computation *c, struct cipher *x, unsigned count) {
    struct portion whole = c->r.graph.portion;
    for (unsigned i = 0; i < count; i++) {
        take_portion(c, whole, i, count);
        x[i] = ckks_rescale(c, x[i]);
    }
    c->r.graph.portion = whole;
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
    decompose(c, &digits, x.a, rotation_grouping(c->set, cipher_level(c, x)));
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

struct cipher ckks_conjugate_unrescaled(struct computation *c, struct cipher x) {
    struct accumulation sum = {0};
    struct decomposition digits;
    decompose(c, &digits, x.a, product_grouping(c->set, cipher_level(c, x)));
    add_image(c, &sum, x, &digits, ring_conjugation(c->r.ring));
    poly_accumulate(&c->r, &sum, 1, digits.extended);
    return cipher_of(&sum);
}
