#include "runtime/boot/product.h"

#include "runtime/boot/step.h"

/* A pass over a key makes more accumulators than a cache holds. So each stays on PQ until the
 * product that reads it. */
static struct cipher finished(struct computation *c, struct cipher accumulator) {
    if (accumulator.b.aux | accumulator.a.aux)
        enter_stage(c, STAGE_ACCMUL);
    return ckks_mod_down(c, accumulator);
}

static void multiply_together(struct computation *c, struct cipher *x, const struct cipher *y,
                              unsigned count, uint32_t galois) {
    struct portion whole = c->r.graph.portion;
    struct cipher others[PRODUCTS_TOGETHER];
    for (unsigned i = 0; i < count; i++) {
        take_portion(c, whole, 2 * i, 2 * count);
        x[i] = finished(c, x[i]);
        take_portion(c, whole, 2 * i + 1, 2 * count);
        others[i] = finished(c, y[i]);
    }
    bool waits = cipher_level(c, *x) == c->set->exit_level + 1 && rescales_last(c->set);
    c->r.graph.portion = whole;
    enter_stage(c, STAGE_PRODUCT);
    ckks_products(c, x, others, count, galois);
    for (unsigned i = 0; i < count && !waits; i++) {
        take_portion(c, whole, i, count);
        x[i] = ckks_rescale(c, x[i]);
    }
    c->r.graph.portion = whole;
}

/* x[i] times the image of y[i], into x. */
static void multiply(struct computation *c, struct cipher *x, const struct cipher *y,
                     unsigned count, uint32_t galois) {
    struct portion whole = c->r.graph.portion;
    enter_stage(c, STAGE_PRODUCT);
    unsigned most = products_together(c, *x, count);
    for (unsigned first = 0; first < count; first += most) {
        unsigned together = count - first < most ? count - first : most;
        c->r.graph.portion = portion_part(whole, first, together, count);
        multiply_together(c, x + first, y + first, together, galois);
    }
    c->r.graph.portion = whole;
}

/* The first revision leaves even its division by P for later. */
basis side_product_primes(const struct set *set) {
    unsigned level = product_end(set);
    if (level > set->exit_level || !rescales_last(set))
        return chain_to(level);
    return level_primes(set, level + 1) |
           (set->revision == REVISION_FIRST ? set_aux_primes(set) : 0);
}

void fold_tree(struct computation *c, factor_maker *make, joiner *join, const void *context,
               unsigned first, unsigned count, struct lanes *out) {
    if (count == 1) {
        make(c, context, first, out);
        return;
    }
    struct portion whole = c->r.graph.portion;
    struct lanes right;
    take_portion(c, whole, 0, 2);
    fold_tree(c, make, join, context, first, count / 2, out);
    take_portion(c, whole, 1, 2);
    fold_tree(c, make, join, context, first + count / 2, count / 2, &right);
    c->r.graph.portion = whole;
    join(c, out, &right);
}

void multiply_factors(struct computation *c, struct lanes *left, const struct lanes *right) {
    multiply(c, left->at, right->at, left->count, 1);
}

void product_tree(struct computation *c, factor_maker *make, const void *context, unsigned first,
                  unsigned count, struct lanes *out) {
    fold_tree(c, make, multiply_factors, context, first, count, out);
}

/* Only a is decomposed, so in the fast circuit b waits on PQ until the last sum of rotations. */
static struct cipher ready_to_rotate(struct computation *c, struct cipher x) {
    if (c->set->circuit == CIRCUIT_PAPER)
        return ckks_mod_down(c, x);
    x.a = ckks_mod_down(c, (struct cipher){poly_on(0), x.a}).a;
    return x;
}

/* The fast circuit adds four rotations at a time: one decomposition in place of two, for one more
 * key to read. */
static unsigned trace_radix(const struct set *set, unsigned terms) {
    return set->circuit == CIRCUIT_FAST && terms >= 4 ? 4 : 2;
}

struct cipher trace(struct computation *c, struct cipher x, unsigned from, unsigned to) {
    while (from > to) {
        unsigned terms = trace_radix(c->set, from / to);
        uint32_t galois[4];
        from /= terms;
        for (unsigned i = 0; i < terms; i++)
            galois[i] = ring_rotation(c->r.ring, (int64_t)i * from);
        x = ckks_sum_images(c, ready_to_rotate(c, x), galois, terms);
    }
    return ckks_mod_down(c, x);
}

void add_trace_noise(struct path p, unsigned terms, unsigned level) {
    const struct set *set = p.set;
    for (unsigned left = terms; left > 1;) {
        unsigned step = trace_radix(set, left);
        left /= step;
        struct path later = scaled(p, left); /* only the later steps repeat these errors */
        later.kept = fmax(p.kept * left / terms, 1 / set_copies(set));
        add_switch_noise(scaled(later, step - 1), rotation_grouping(set, level), level);
        add_rounding_noise(later, CAUSE_BOOT);
    }
}

struct cipher product_operator(struct computation *c, struct cipher x, unsigned from, unsigned to) {
    for (; from > to; from /= 2)
        multiply(c, &x, &x, 1, ring_rotation(c->r.ring, from / 2));
    return x;
}

void add_product_noise(const struct prediction *prediction, unsigned summed) {
    const struct set *set = prediction->set;
    struct path p = in_stage(prediction->product, NOISE_PRODUCT);
    struct factors l = prediction->factors;
    for (unsigned i = 0, level = set->factor_level; i < set_depth(set); i++, level--) {
        double count = 1U << (set_depth(set) - 1 - i),
               scale = i ? product_scale(set, level) : factor_scale(set);
        unsigned switched = i ? level : first_product_level(set);
        bool rotates = count < l.runs * l.lags, is_fast = set->circuit == CIRCUIT_FAST;
        struct path each = at_factors(p, l, count, 1);
        if (rotates && !is_fast)
            add_rotation_noise(at_scale(each, scale), CAUSE_BOOT, level);
        add_switch_noise(scaled(at_scale(each, square(scale)), rotates && is_fast ? 2 : 1),
                         product_grouping(set, switched), switched);
        if (level > set->exit_level + 1 || !rescales_last(set))
            add_rounding_noise(
                scaled(at_scale(each, product_scale(set, level - 1)), count == 1 ? summed : 1),
                CAUSE_BOOT);
    }
}

struct accumulators {
    const struct packing *packing;
    struct root_lanes roots;
    struct lags lags;
};

static void traced_accumulators(struct computation *c, const void *context, unsigned index,
                                struct lanes *out) {
    const struct accumulators *a = context;
    acc_mul(c, a->packing, &a->roots, index, a->lags, out);
    for (unsigned lane = 0; lane < out->count && a->packing->groups > 1; lane++) {
        enter_stage(c, STAGE_ACCMUL);
        out->at[lane] = ready_to_rotate(c, out->at[lane]);
        enter_stage(c, STAGE_TRACE);
        out->at[lane] =
            trace(c, out->at[lane], packing_period(a->packing), block_period(a->packing));
    }
}

/* The joins of "Shared rows" in docs/bootstrap.md. Lags come in bit-reversed order, so the first
 * joins of two lags are K/2 apart, and the last 1. */
void join_subtrees(struct computation *c, const struct packing *packing, unsigned leaves,
                   struct cipher *x, const struct cipher *y, unsigned count) {
    unsigned lag = leaves < packing_keys(packing) ? 0 : packing->accumulators / leaves / 2;
    multiply(c, x, y, count, ring_rotation(c->r.ring, lag));
}

/* Layer by layer, since each has one key. This overwrites the lags. */
static struct cipher join_lags(struct computation *c, const struct packing *packing,
                               struct cipher *lags, unsigned count) {
    struct cipher odd[MAX_LANES / 2];
    if (count == 1)
        return packing_keys(packing) == 1 ? finished(c, lags[0]) : lags[0];
    for (unsigned pairs = count / 2; pairs > 0; pairs /= 2) {
        for (size_t i = 0; i < pairs; i++) {
            odd[i] = lags[2 * i + 1];
            lags[i] = lags[2 * i];
        }
        join_subtrees(c, packing, packing_keys(packing) * count / pairs / 2, lags, odd, pairs);
    }
    return lags[0];
}

static struct root_lanes some_lanes(const struct root_lanes *roots, unsigned first, unsigned most) {
    struct root_lanes some = {.grid = roots->grid};
    for (; some.count < most && first + some.count < roots->count; some.count++) {
        some.tables[some.count] = roots->tables[first + some.count];
        some.firsts[some.count] = roots->firsts[first + some.count];
    }
    return some;
}

/* Finishes each lane once, and repeats them all until there are `count`. */
static void repeat_finished(struct computation *c, struct lanes *x, unsigned count) {
    struct portion whole = c->r.graph.portion;
    for (unsigned lane = 0; lane < x->count; lane++) {
        take_portion(c, whole, lane, x->count);
        x->at[lane] = finished(c, x->at[lane]);
    }
    c->r.graph.portion = whole;
    for (unsigned lane = x->count; lane < count; lane++)
        x->at[lane] = x->at[lane - x->count];
    x->count = count;
}

/* Twins differ only in key 0, which has block 0. So they share the upper half of its subtree, at
 * every height. */
static void multiply_twins(struct computation *c, const struct accumulators *twins, unsigned keys,
                           struct lanes *out) {
    struct portion whole = c->r.graph.portion;
    struct accumulators first = *twins;
    struct lanes shared;
    first.roots.count = 1;
    take_portion(c, whole, 0, keys);
    traced_accumulators(c, twins, 0, out);
    for (unsigned half = 1; half < keys; half *= 2) {
        c->r.graph.portion = portion_part(whole, half, half, keys);
        product_tree(c, traced_accumulators, &first, half, half, &shared);
        repeat_finished(c, &shared, out->count);
        c->r.graph.portion = portion_part(whole, 0, 2 * half, keys);
        multiply_factors(c, out, &shared);
    }
    c->r.graph.portion = whole;
}

/* How many lanes from `first` on have its input, and fit one pass. Without shared rows, a pass over
 * the key for all the lanes saves more. */
static unsigned count_twins(const struct accumulators *a, const struct root_lanes *roots,
                            unsigned first) {
    unsigned count = 1;
    while (a->packing->share > 1 && first + count < roots->count && roots->is_twin[first + count] &&
           (count + 1) * a->lags.count <= MAX_LANES)
        count++;
    return count;
}

/* Accumulators are numbered by lag, and within a lag by key. Once a pass over a key serves
 * BUSY_PASS of them it no longer waits for memory, and more would only leave the cache. */
void multiply_accumulators(struct computation *c, const struct packing *packing,
                           const struct root_lanes *roots, unsigned first, unsigned count,
                           struct lanes *out) {
    enum { BUSY_PASS = 16 };
    unsigned keys = packing_keys(packing);
    struct accumulators a = {packing, .lags = {first / keys, count > keys ? count / keys : 1}};
    unsigned per_pass =
        packing->share == 1 ? MAX_LANES : (BUSY_PASS + a.lags.count - 1) / a.lags.count;
    for (out->count = 0; out->count < roots->count;) {
        struct lanes products;
        unsigned twins = count_twins(&a, roots, out->count);
        a.roots = some_lanes(roots, out->count, twins > 1 ? twins : per_pass);
        if (twins > 1 && first % keys == 0)
            multiply_twins(c, &a, count / a.lags.count, &products);
        else
            product_tree(c, traced_accumulators, &a, first % keys, count / a.lags.count, &products);
        for (unsigned i = 0; i < products.count; i += a.lags.count)
            out->at[out->count++] = join_lags(c, packing, products.at + i, a.lags.count);
    }
}

/* Where runs do not fill the period, its zeros erase the copies that the operator would make. Zeros
 * then remain around the messages, and a trace fills them. See "Guards". */
void multiply_blocks(struct computation *c, const struct packing *packing, struct lanes *x) {
    struct portion whole = c->r.graph.portion;
    unsigned run = packing->harmonics * packing->run, filled = run * packing->runs;
    enter_stage(c, STAGE_PRODUCT);
    for (unsigned lane = 0; lane < x->count; lane++) {
        take_portion(c, whole, lane, x->count);
        x->at[lane] = product_operator(c, x->at[lane], filled, run);
        if (packing->roots == ROOTS_GUARDED)
            x->at[lane] =
                trace(c, x->at[lane], filled == block_period(packing) ? run : packing->period,
                      c->set->slots / c->set->cosets);
    }
    c->r.graph.portion = whole;
}

void multiply_roots(struct computation *c, const struct packing *packing,
                    const struct root_lanes *roots, struct lanes *out) {
    multiply_accumulators(c, packing, roots, 0, packing->accumulators, out);
    multiply_blocks(c, packing, out);
}

struct factors factors_of_packing(const struct set *set, const struct packing *packing) {
    return factors_of_sine(set, packing->runs, packing->run, packing->share);
}

/* The trace sums the groups, so it takes AccMul's errors that many times. */
void add_roots_noise(const struct prediction *p, const struct packing *packing) {
    const struct set *set = p->set;
    struct path each = at_factors(p->product, p->factors, set->weight, packing->groups);
    double period = (double)packing->harmonics * packing->run * packing->runs * packing->groups;
    add_trace_noise(in_stage(at_scale(each, factor_scale(set)), NOISE_TRACE), packing->groups,
                    first_product_level(set));
    add_accmul_noise(in_stage(scaled(each, packing->groups), NOISE_ACCMUL), packing,
                     fmin(set_degree(set) / 2.0, period));
    if (key_scale(set) > 0x1p61)
        add_variance(in_stage(p->product, NOISE_ACCMUL), CAUSE_ENCODING, 1);
    add_product_noise(p, 1);
}

/* The side product has no portion of its own, so that the halves of the tree fall on sockets and
 * nodes. */
void multiply_subtree(struct computation *c, const struct root_lanes *roots, unsigned first,
                      unsigned count, struct subtree *out) {
    struct packing main = main_packing(c->set);
    out->side.count = 0;
    if (main.edge && first == 0) {
        struct packing side = side_packing(c->set, &main);
        multiply_roots(c, &side, roots, &out->side);
    }
    multiply_accumulators(c, &main, roots, first, count, &out->product);
}

void finish_product(struct computation *c, struct subtree *root) {
    struct packing main = main_packing(c->set);
    multiply_blocks(c, &main, &root->product);
    for (unsigned lane = 0; lane < root->side.count; lane++)
        root->product.at[lane] = ckks_add(c, root->product.at[lane], root->side.at[lane]);
}

struct cipher rescaled_twice_real(struct computation *c, struct cipher x) {
    uint32_t images[] = {1, ring_conjugation(c->r.ring)};
    return ckks_rescale(c, ckks_sum_images(c, x, images, 2));
}

/* 2 Im z = 2 Re(-i z), and -i is a monomial, which costs no level. */
struct cipher twice_imaginary(struct computation *c, struct cipher x, unsigned harmonics) {
    const struct ring *ring = c->r.ring;
    uint32_t conjugation = ring_conjugation(ring), next = ring_rotation(ring, 1);
    enter_stage(c, STAGE_IM2);
    x = ckks_multiply_constant(c, ckks_mod_down(c, x), (struct complex){0, -1}, 1);
    if (rescales_last(c->set))
        return rescaled_twice_real(c, x);
    if (harmonics == 2 && c->set->circuit == CIRCUIT_FAST) {
        uint32_t images[] = {1, next, conjugation, ring_compose(ring, next, conjugation)};
        return ckks_mod_down(c, ckks_sum_images(c, x, images, 4));
    }
    return ckks_add_image(c, trace(c, x, harmonics, 1), conjugation);
}

void add_im2_noise(const struct prediction *p, unsigned summed, bool is_masked) {
    const struct set *set = p->set;
    unsigned level = product_end(set);
    struct path path = in_stage(p->product, NOISE_IM2);
    if (rescales_last(set) || is_masked)
        add_rounding_noise(at_scale(path, set->scales[set->exit_level]), CAUSE_MULT);
    if (!rescales_last(set))
        add_rotation_noise(scaled(at_scale(path, set->scales[level]), summed * summed), CAUSE_MULT,
                           level);
}

static void record_im2(struct computation *c, struct lanes *x) {
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] = twice_imaginary(c, x->at[lane], 1);
}

static void add_plain_im2_noise(struct prediction *p) {
    add_im2_noise(p, 1, false);
}

const struct boot_step plain_im2 = {.record = record_im2, .add_noise = add_plain_im2_noise};
