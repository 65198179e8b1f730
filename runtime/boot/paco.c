/* PaCo, reconstructed. An instance refreshes C coefficients: it selects the values of h
 * polynomials, interpolates them in two levels, and multiplies their coefficients. More take
 * several instances. */
#include "runtime/boot/paco.h"

#include "kernels/scalar.h"
#include "runtime/boot/product.h"
#include "runtime/boot/s2c.h"
#include "runtime/params/shape.h"
#include "runtime/ring/encode.h"

/* ---- Partial C2S: an inverse DFT within each block, in two steps ---- */

static struct complex inner_entry(const struct keygen *k, const struct matrix *m, int64_t row,
                                  int64_t column) {
    int64_t inner = paco_layout_of(k->set).inner;
    (void)m;
    if (column < 0 || column / inner != row / inner)
        return (struct complex){0};
    return complex_scaled(ring_unit_root(k->ring, -(double)(row * column) / (double)inner),
                          1 / (double)inner);
}

/* Row x < C gets coefficient x, or x + C for the upper matrix; the other rows are zero. */
static struct complex outer_entry(const struct keygen *k, const struct matrix *m, int64_t row,
                                  int64_t column) {
    struct paco_layout p = paco_layout_of(k->set);
    if (row >= p.block / 2 || column < 0 || column >= p.block)
        return (struct complex){0};
    int64_t coefficient = row + (m->name == MATRIX_UPPER ? p.block / 2 : 0),
            point = column / p.inner;
    double turns = -(double)coefficient * ((double)point / p.block + paco_twist(&p));
    return complex_scaled(ring_unit_root(k->ring, turns), 1.0 / p.outer);
}

/* Each starts on a multiple of its baby steps, so that one giant step needs no rotation. Hoisting
 * makes baby steps the cheaper, so the fast circuit takes as many as that allows. */
static struct matrix dft_step(const struct computation *c, enum matrix_name name) {
    struct paco_layout p = paco_layout_of(c->set);
    bool is_inner = name == MATRIX_INNER;
    unsigned below = is_inner ? p.inner : p.outer / 2, above = is_inner ? p.inner : p.outer;
    int step = is_inner ? 1 : (int)p.inner;
    unsigned babies = c->set->circuit == CIRCUIT_FAST ? below : above / 2;
    return (struct matrix){.name = name,
                           .entry = is_inner ? inner_entry : outer_entry,
                           .period = p.block,
                           .diagonals = below + above,
                           .babies = babies,
                           .first = -(int)below * step,
                           .step = step,
                           .scale = (double)c->set->primes[c->set->factor_level + 1 + is_inner]};
}

/* A product that passed Z^C also passed X^N, so its upper half joins the lower conjugated. */
static void interpolate(struct computation *c, struct lanes *x) {
    struct matrix inner = dft_step(c, MATRIX_INNER);
    struct matrix outer[] = {dft_step(c, MATRIX_LOWER), dft_step(c, MATRIX_UPPER)};
    uint32_t conjugation = ring_conjugation(c->r.ring);
    struct lanes halves[2];
    enter_stage(c, STAGE_C2S);
    ckks_linear(c, x, &inner);
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] = ckks_rescale(c, x->at[lane]);
    ckks_linear_each(c, x, outer, 2, halves);
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] =
            ckks_rescale(c, ckks_add(c, halves[0].at[lane],
                                     ckks_sum_images(c, halves[1].at[lane], &conjugation, 1)));
}

/* ---- The steps of an instance ---- */

/* Instance j refreshes the message's coefficients that are j modulo the number of instances. */
struct instance {
    struct root_grid grid;
    unsigned lanes;
    value tables[MAX_LANES];
    unsigned first; /* the lowest of its coefficients */
};

static void record_factors(struct computation *c, struct lanes *x, const void *context) {
    const struct instance *in = context;
    paco_select(c, &in->grid, in->tables, in->first, x);
    enter_stage(c, STAGE_TRACE);
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] = trace(c, x->at[lane], set_degree(c->set) / 2,
                            2 * c->set->coefficients * c->set->weight);
    interpolate(c, x);
}

/* This goes backwards: from the outer step of the interpolation, whose two halves are added,
 * through the inner step and the trace to the selection. */
static void add_factor_noise(struct prediction *p) {
    const struct set *set = p->set;
    struct paco_layout layout = paco_layout_of(set);
    p->factors = factors_of_sine(set, set->weight, layout.block, 1);
    unsigned top = set->chain_count - 1, points = layout.block;
    double scale = factor_scale(set), inner = layout.inner, outer = layout.outer;
    struct path last = in_stage(at_factors(p->product, p->factors, set->weight, 1), NOISE_C2S);
    struct path middle = scaled(last, 2 / outer), first = scaled(middle, 1 / inner);
    add_rounding_noise(at_scale(last, scale), CAUSE_BOOT);
    add_variance(last, CAUSE_C2S,
                 3 * outer * set->coefficients / inner * 2 * points / 12 /
                     square((double)set->primes[top - 1]));
    add_baby_noise(at_scale(middle, scale), CAUSE_BOOT, top - 1);
    add_rounding_noise(at_scale(middle, scale), CAUSE_BOOT);
    add_variance(middle, CAUSE_C2S,
                 2 * inner * set->coefficients * 2 * points / 12 /
                     square((double)set->primes[top]));
    add_baby_noise(at_scale(first, scale), CAUSE_BOOT, top);
    first.kept = at_factors(p->product, p->factors, set->weight, layout.chunks).kept;
    add_trace_noise(in_stage(at_scale(first, scale), NOISE_TRACE), layout.chunks, top);
    first = in_stage(scaled(first, layout.chunks), NOISE_ACCMUL);
    add_rounding_noise(at_scale(first, scale), CAUSE_BOOT);
    add_variance(at_scale(first, set_aux_modulus(set)), CAUSE_AUX,
                 4 * set->coefficients * square(ERROR_SIGMA));
}

static unsigned interpolation_levels(const struct set *set) {
    (void)set;
    return 2;
}

/* The key and the public polynomials are encoded as integers below 2^60. */
static bool check_encodings(const struct reading *r, struct set *set) {
    double aux = set_aux_modulus(set), top = (double)set->primes[set->factor_level];
    return (aux <= 0x1p60 && top * set->coefficients <= 0x1p60) ||
           refuse(r, aux > 0x1p60 ? FIELD_AUX : FIELD_BOOT,
                  "in paco, P may have 60 bits, and the top boot prime %u",
                  60 - floor_log2(set->coefficients));
}

static const struct boot_step factors = {.record_with = record_factors,
                                         .add_noise = add_factor_noise,
                                         .role = ROLE_C2S,
                                         .levels = interpolation_levels,
                                         .settle = check_encodings};

/* The upper half of each block is zero, and the trace fills it with the lower. */
static void record_sine(struct computation *c, struct lanes *x) {
    unsigned block = 2 * c->set->coefficients;
    for (unsigned lane = 0; lane < x->count; lane++) {
        enter_stage(c, STAGE_PRODUCT);
        struct cipher roots = product_operator(c, x->at[lane], block * c->set->weight, block);
        x->at[lane] = twice_imaginary(c, trace(c, roots, block, block / 2), 1);
    }
}

static void add_sine_noise(struct prediction *p) {
    add_product_noise(p, 2);
    add_im2_noise(p, 2, false);
}

static const struct boot_step sine = {
    .record = record_sine, .add_noise = add_sine_noise, .role = ROLE_BOOT, .levels = set_depth};

static void record_closing(struct computation *c, struct lanes *x, const void *context) {
    const struct instance *in = context;
    slots_to_coefficients(c, x, c->set->coefficients);
    for (unsigned lane = 0; in->first > 0 && lane < x->count; lane++)
        x->at[lane] = ckks_multiply_plain(c, x->at[lane],
                                          poly_monomial(&c->r, in->first, x->at[lane].b.primes));
}

static double add_closing_noise(struct path result) {
    const struct set *set = result.set;
    return add_closing_matrix(result, 2 * set->slots, set->coefficients, set->slots);
}

/* S2C adds up the errors of the product, which therefore stays at the scale of its primes. */
static bool raise_closing_scale(const struct reading *r, struct set *set) {
    (void)r;
    set->scales[set->exit_level + 1] =
        (double)set->primes[set->exit_level + 2] * 4 * M_PI / set->gamma;
    return true;
}

static const struct boot_step closing = {.record_with = record_closing,
                                         .add_closing_noise = add_closing_noise,
                                         .role = ROLE_S2C,
                                         .levels = one_level,
                                         .settle = raise_closing_scale};

/* ---- The scheme ---- */

static const struct boot_step *const instance_steps[] = {&factors, &sine, &closing, NULL};

static void run_instance(struct computation *c, const void *context, unsigned index,
                         struct lanes *x) {
    struct instance in = *(const struct instance *)context;
    in.first = index << in.grid.log_stride;
    x->count = in.lanes;
    record_steps(c, instance_steps, x, &in);
}

static void add_instances(struct computation *c, struct lanes *left, const struct lanes *right) {
    struct portion whole = c->r.graph.portion;
    for (unsigned lane = 0; lane < left->count; lane++) {
        take_portion(c, whole, lane, left->count);
        left->at[lane] = ckks_add(c, left->at[lane], right->at[lane]);
    }
    c->r.graph.portion = whole;
}

static void record_instances(struct computation *c, struct lanes *x) {
    const struct set *set = c->set;
    unsigned count = 2 * set->slots, instances = count / set->coefficients;
    struct instance in = {.grid = root_grid_of(set, 1, set_degree(set) / count, count),
                          .lanes = x->count};

    /* Every instance reads every key, so with several no key has one reader to live beside. */
    c->r.anchored_stages = instances > 1 ? 0 : c->r.anchored_stages;
    for (unsigned lane = 0; lane < x->count; lane++)
        in.tables[lane] = root_table(c, x->at[lane], &in.grid);
    fold_tree(c, run_instance, add_instances, &in, 0, instances, x);
}

static const struct boot_step all_instances = {.record = record_instances, .inner = instance_steps};

static bool resolve(const struct reading *r, struct set *set) {
    if (!read_blocks(r, set, 8) || !read_subring(r, set, 1))
        return false;
    unsigned largest_instance = lesser(set_block(set) / 4, MAX_COEFFICIENTS);
    if (!read_slots(r, set, largest_instance / 2, set_degree(set) / 2))
        return false;
    set->coefficients = lesser(largest_instance, 2 * set->slots);
    return read_plain_tuning(r, set);
}

static const struct boot_step *const circuit[] = {&sparse_switch, &all_instances, NULL};

const struct bootstrapper paco_bootstrapper = {resolve, sample_by_class, .circuit = circuit};
