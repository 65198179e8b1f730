/* SHIP, reconstructed. Under a secret that is a sum of h monomials X^J, exp(2 pi i m / q0) is the
 * roots of b times h copies of the roots of a, each blindly rotated by its J. */
#include "runtime/boot/ship.h"

#include "kernels/scalar.h"
#include "runtime/boot/parts.h"
#include "runtime/boot/product.h"
#include "runtime/boot/s2c.h"
#include "runtime/boot/tree.h"
#include "runtime/params/shape.h"
#include "runtime/ring/encode.h"
#include "runtime/ring/lift.h"

/* ---- Public roots, which all factors share ---- */

/* The other two quarters of a are the conjugates of these. */
enum plain { FIRST_QUARTER, SECOND_QUARTER, ROOTS_OF_B, PLAINS };

struct roots {
    unsigned lanes;
    struct poly of[MAX_LANES][PLAINS];
};

struct root_row {
    struct root_grid grid;
    enum plain plain;
};

static void fill_roots(const void *details, const void *table, struct slots slots) {
    const struct root_row *row = details;
    for (size_t i = 0; i < slots.count; i++)
        slots_set(slots, i,
                  row->plain == ROOTS_OF_B
                      ? root_of_c0(&row->grid, table, slots.order[i])
                      : root_of_c1(&row->grid, table,
                                   (uint32_t)(slots.order[i] + row->plain * slots.count)));
}

static void encode_roots(struct computation *c, struct cipher x, struct poly plains[PLAINS]) {
    unsigned slots = set_degree(c->set) / 2;
    struct root_grid grid = root_grid_of(c->set, 1, 1, slots);
    value table = root_table(c, x, &grid);
    enter_stage(c, STAGE_ACCMUL);
    for (enum plain plain = 0; plain < PLAINS; plain++) {
        struct root_row row = {grid, plain};
        struct coeffs encoded =
            poly_encode(&c->r, &(struct encoding){fill_roots, &row, sizeof row, table, slots,
                                                  factor_scale(c->set), 1});
        basis primes = plain == ROOTS_OF_B ? chain_to(c->set->factor_level) : column_primes(c);
        plains[plain] = coeffs_transform(&c->r, &encoded, primes);
    }
}

/* ---- A blind rotation ---- */

/* Encrypted masks pick the roots that are moved by the secret column, with the sign of each wrap.
 */
static void select_column(struct computation *c, const struct roots *roots, unsigned factor,
                          struct lanes *x) {
    const struct ring *ring = c->r.ring;
    struct accumulation sums[MAX_LANES] = {0};
    struct key key = column_key(c, factor);
    enter_stage(c, STAGE_ACCMUL);
    for (unsigned term = 0; term < key.shape.terms; term++) {
        uint32_t galois = ring_compose(ring, ring_rotation(ring, -(int64_t)(term / QUARTERS)),
                                       term % QUARTERS < 2 ? 1 : ring_conjugation(ring));
        for (unsigned lane = 0; lane < x->count; lane++) {
            struct poly moved = poly_automorphism(&c->r, roots->of[lane][term % 2], galois);
            ARRAY_PUSH(sums[lane].keyed, (struct key_product){key, term, coeffs_known(moved)});
        }
    }
    ckks_accumulate(c, sums, key.shape.primes, x);
}

/* Both halves are multiplied by a secret bit, so both are decomposed; all branches share that. */
static void multiplex(struct computation *c, unsigned factor, unsigned digit, struct lanes *x) {
    struct grouping grouping = ordinary_grouping(c->set, c->set->factor_level);
    struct accumulation sums[MAX_LANES] = {0};
    struct key key = mux_key(c, factor, digit);
    enter_stage(c, STAGE_MUX);
    for (unsigned lane = 0; lane < x->count; lane++) {
        struct decomposition halves[2];
        decompose(c, &halves[0], x->at[lane].b, grouping);
        decompose(c, &halves[1], x->at[lane].a, grouping);
        for (unsigned part = 0; part < 2 * BRANCHES; part++)
            add_digits(c, &sums[lane], key, part * grouping.count, &halves[part % 2],
                       branch_galois(c->r.ring, c->set, factor, digit, part / 2));
    }
    ckks_accumulate(c, sums, key.shape.primes, x);
}

static void blind_rotate(struct computation *c, const struct roots *roots, unsigned factor,
                         struct lanes *x) {
    select_column(c, roots, factor, x);
    for (unsigned digit = 0; digit < mux_digits(c->set); digit++)
        multiplex(c, factor, digit, x);
    uint32_t alignment = ring_rotation(c->r.ring, -window_start(c->set, factor));
    for (unsigned lane = 0; c->set->circuit == CIRCUIT_PAPER && lane < x->count; lane++)
        x->at[lane] = ckks_apply(c, x->at[lane], alignment);
}

static void add_blind_rotation_noise(const struct prediction *p) {
    const struct set *set = p->set;
    unsigned level = set->factor_level;
    struct path each = in_stage(at_factors(p->product, p->factors, set->weight, 1), NOISE_ACCMUL);
    struct path moved = at_scale(each, factor_scale(set));
    double masks;
    mask_primes(set, &masks);
    add_variance(at_scale(each, set->circuit == CIRCUIT_FAST ? masks : set_aux_modulus(set)),
                 CAUSE_AUX, QUARTERS * set->columns * square(ERROR_SIGMA));
    add_variance(at_scale(each, masks), CAUSE_AUX, encoding_variance(1));
    moved.spread = INFINITY;
    add_rounding_noise(moved, CAUSE_BOOT);
    moved.stage = NOISE_MUX;
    add_switch_noise(scaled(moved, 2 * BRANCHES * mux_digits(set)), ordinary_grouping(set, level),
                     level);
    add_rounding_noise(scaled(moved, mux_digits(set) - (set->circuit == CIRCUIT_FAST)), CAUSE_BOOT);
    each = in_stage(at_scale(each, factor_scale(set)), NOISE_MUX);
    if (set->circuit == CIRCUIT_FAST)
        add_rounding_noise(each, CAUSE_BOOT);
    else
        add_rotation_noise(each, CAUSE_BOOT, level);
}

/* Leaf 0 is public. */
static void make_leaf(struct computation *c, const void *context, unsigned index,
                      struct lanes *out) {
    const struct roots *roots = context;
    out->count = roots->lanes;
    if (index > 0)
        blind_rotate(c, roots, index - 1, out);
    else
        for (unsigned lane = 0; lane < out->count; lane++)
            out->at[lane] = (struct cipher){roots->of[lane][ROOTS_OF_B], poly_on(0)};
}

/* ---- The product ---- */

static unsigned count_leaves(const struct set *set) {
    return set->weight + 1;
}

static void subtree(struct computation *c, const struct lanes *x, unsigned first, unsigned count,
                    struct subtree *out) {
    struct roots roots;
    for (roots.lanes = 0; roots.lanes < x->count; roots.lanes++)
        encode_roots(c, x->at[roots.lanes], roots.of[roots.lanes]);
    product_tree(c, make_leaf, &roots, first, count, &out->product);
    out->side.count = 0;
}

static void join(struct computation *c, unsigned leaves, struct lanes *left,
                 const struct lanes *right) {
    (void)leaves;
    multiply_factors(c, left, right);
}

static void add_tree_noise(struct prediction *p) {
    p->factors = factors_of_sine(p->set, 1, p->set->slots, 1);
    add_blind_rotation_noise(p);
    add_product_noise(p, 1);
}

static const struct tree_bootstrap tree = {count_leaves, NULL, subtree, join, NULL};
static const struct boot_step product = {
    .tree = &tree, .add_noise = add_tree_noise, .role = ROLE_BOOT, .levels = set_depth};

/* ---- The scheme ---- */

static bool resolve(const struct reading *r, struct set *set) {
    unsigned n = set_degree(set);
    if (!read_count(r, FIELD_SPARSE_WEIGHT, 3, lesser(n / 4, MAX_WEIGHT) - 1, &set->weight))
        return false;
    if (!is_power_of_two(set->weight + 1))
        return refuse(r, FIELD_SPARSE_WEIGHT,
                      "ship takes one less than a power of two, such as 31");
    return read_count(r, FIELD_WINDOW, 2, n / 2, &set->window) &&
           read_count(r, FIELD_COLUMNS, 1, lesser(set->window, 256), &set->columns) &&
           read_subring(r, set, 1) && read_slots(r, set, n / 2, n / 2) && read_plain_tuning(r, set);
}

static const struct boot_step *const circuit[] = {
    &packing_s2c, &complex_split, &sparse_switch, &product, &plain_im2, &complex_join, NULL};

const struct bootstrapper ship_bootstrapper = {resolve, sample_windowed, .circuit = circuit};
