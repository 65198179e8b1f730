/* TUTTI's product is z = exp(2 pi i m / q0), so any periodic function of m is the real part of a
 * sum of c_k z^k. docs/tables.md derives the two ways to it. */
#include "runtime/boot/lookup.h"

#include "runtime/boot/product.h"
#include "runtime/boot/s2c.h"
#include "runtime/ckks/polynomial.h"
#include "runtime/ckks/table.h"
#include "runtime/params/tables.h"
#include "runtime/ring/encode.h"
#include "runtime/ring/lift.h"

/* Makes a lane for each of `count` inputs. Unless `uses` is NULL, they weigh each block 0. */
static void multiply_all_roots(struct computation *c, const struct cipher *x, const value *uses,
                               unsigned count, struct lanes *out) {
    const struct set *set = c->set;
    struct root_lanes roots = {root_grid_of(set, set->subring, set_message_stride(set), set->slots),
                               .count = count};
    struct subtree root;
    for (unsigned lane = 0; lane < count; lane++) {
        roots.tables[lane] = weighted_root_table(c, x[lane], &roots.grid, uses ? uses[lane] : 0);
        roots.is_twin[lane] = lane > 0 && x[lane].a.rows[0] == x[lane - 1].a.rows[0];
    }
    multiply_subtree(c, &roots, 0, main_packing(set).accumulators, &root);
    finish_product(c, &root);
    *out = root.product;
}

/* A result lies in the slots of all its harmonics. Relative errors reach it with that power. */
static void add_all_roots_noise(struct prediction *p, double power, double first_power) {
    struct packing main = main_packing(p->set);
    double run = main.run * main.harmonics;
    p->factors = (struct factors){main.runs, run,        main.share, set_degree(p->set) / 2.0 / run,
                                  power,     first_power};
    add_roots_noise(p, &main);
}

static unsigned accmul_levels(const struct set *set) {
    return set->has_accmul_prime;
}

/* The product that follows spends it. See "No division" in docs/bootstrap.md. */
static const struct boot_step accmul_prime = {.role = ROLE_ACCMUL, .levels = accmul_levels};

/* ---- By spare slots ---- */

/* Each harmonic has its own slots, with roots to the power k, and c_k in the public block 0. A
 * trace adds them, unless the one over the guards has. */
static void record_harmonics(struct computation *c, struct lanes *x, const void *context) {
    const struct lookups *l = context;
    const struct set *set = c->set;
    struct cipher inputs[MAX_LANES];
    for (unsigned i = 0; i < l->count; i++)
        inputs[i] = x->at[l->lanes[i]];
    multiply_all_roots(c, inputs, l->uses, l->count, x);
    enter_stage(c, STAGE_IM2);
    unsigned period = set->slots * (set->roots == ROOTS_GUARDED ? 1 : set->harmonics);
    for (unsigned i = 0; i < l->count && !ends_in_the_mean(set); i++)
        x->at[i] = rescaled_twice_real(c, trace(c, x->at[i], period, set->slots));
}

static void add_harmonics_noise(struct prediction *p) {
    const struct set *set = p->set;
    struct packing main = main_packing(set);
    add_all_roots_noise(p, set_has_integers(set) ? p->load * worst_series_power(set) : p->load,
                        square(2 * table_amplitude(set)) * (main.run * main.harmonics) /
                            set->slots);
    if (!ends_in_the_mean(set))
        add_im2_noise(p, 1, false);
}

static const struct boot_step harmonics = {.record_with = record_harmonics,
                                           .add_noise = add_harmonics_noise,
                                           .role = ROLE_BOOT,
                                           .levels = set_depth,
                                           .settle = check_accmul_scales};

/* ---- By powers ---- */

static void record_root(struct computation *c, struct lanes *x) {
    multiply_all_roots(c, x->at, NULL, x->count, x);
}

double radial_gain_of(const struct prediction *p) {
    return sqrt(p->load) * (set_has_integers(p->set) ? worst_radial_gain(p->set) : 1);
}

static void add_root_noise(struct prediction *p) {
    double power = square(radial_gain_of(p));
    add_all_roots_noise(p, power, power);
}

static const struct boot_step root_of_unity = {.record = record_root,
                                               .add_noise = add_root_noise,
                                               .role = ROLE_BOOT,
                                               .levels = set_depth,
                                               .settle = check_accmul_scales};

/* With no level for a product, only S2C reads the result, and that drops the imaginary part. */
static void record_powers(struct computation *c, struct lanes *x, const void *context) {
    const struct lookups *l = context;
    bool takes_real_part = set_levels(c->set) > 0;
    struct lanes z = *x;
    enter_stage(c, STAGE_IM2);
    x->count = l->count;
    for (unsigned first = 0, end; first < l->count; first = end) {
        for (end = first + 1; end < l->count && l->lanes[end] == l->lanes[first];)
            end++;
        ckks_power_series(c, z.at[l->lanes[first]], l->uses + first, end - first,
                          takes_real_part ? 0.5 : 1, x->at + first);
    }
    for (unsigned i = 0; takes_real_part && i < l->count; i++)
        x->at[i] = ckks_add_image(c, x->at[i], ring_conjugation(c->r.ring));
}

/* An error in z^a reaches the result about 1/a as strongly as one in z does. The short sums, and
 * the products that join them, are rounded at the last level, and at those above it, which count
 * with their least scale. */
static void add_powers_noise(struct prediction *prediction) {
    const struct set *set = prediction->set;
    struct path p = in_stage(prediction->product, NOISE_POWERS);
    double radial_gain = radial_gain_of(prediction),
           size =
               sqrt(prediction->load) * (set_has_integers(set) ? set->tables.modulus - 1 : 1) / 2;
    unsigned depth = set->tables.depth, level = set->exit_level + depth;
    for (unsigned i = 1; i < depth; i++, level--) {
        struct path power =
            scaled(p, square(ldexp(radial_gain, -(int)i) + size) + (i > 1) * size * size);
        add_switch_noise(at_scale(power, square(set->scales[level])), product_grouping(set, level),
                         level);
        add_rounding_noise(at_scale(power, set->scales[level - 1]), CAUSE_POWERS);
    }
    p = scaled(p, set_levels(set) ? 4 : 1); /* the conjugate doubles the real part */
    double least = fmin(set->scales[level], set->scales[set->exit_level + depth - 1]);
    add_rounding_noise(scaled(at_scale(p, least), depth), CAUSE_POWERS);
    add_rounding_noise(scaled(at_scale(p, set->scales[set->exit_level]), floor(depth / 2.0) + 1),
                       CAUSE_POWERS);
    if (set_levels(set))
        add_rotation_noise(at_scale(scaled(p, 0.25), set->scales[set->exit_level]), CAUSE_MULT,
                           set->exit_level);
}

static unsigned power_levels(const struct set *set) {
    return set->tables.depth;
}

const struct boot_step table_powers = {.record_with = record_powers,
                                       .add_noise = add_powers_noise,
                                       .role = ROLE_POWER,
                                       .levels = power_levels};

/* ---- The circuits ---- */

/* Powers also give an unused slot the series' other terms at 0, which this takes away. */
static void fill_constant_terms(const void *details, const void *input, struct slots slots) {
    const struct set *set = details;
    const struct table_use *use = input;
    double unused = 0;
    for (unsigned k = 1; set->tables.depth && k <= set->tables.degree; k++)
        unused -= table_coefficient(use, 0, k).re;
    for (size_t i = 0; i < slots.count; i++) {
        uint32_t slot = slots.order[i] & (set->slots - 1);
        slots_set(
            slots, i,
            (struct complex){slot < use->live ? table_coefficient(use, slot, 0).re : unused, 0});
    }
}

static struct cipher add_constant_term(struct computation *c, struct cipher x, value use) {
    const struct set *set = c->set;
    struct coeffs plain =
        poly_encode(&c->r, &(struct encoding){fill_constant_terms, set, sizeof *set, use,
                                              set->slots, set->scales[set->exit_level], INFINITY});
    return ckks_add_plain(c, x, coeffs_transform(&c->r, &plain, x.b.primes));
}

static void record_constant_terms(struct computation *c, struct lanes *x, const void *context) {
    const struct lookups *l = context;
    for (unsigned i = 0; i < l->count; i++)
        x->at[i] = add_constant_term(c, x->at[i], l->uses[i]);
}

const struct boot_step table_constant = {.record_with = record_constant_terms};

const struct boot_step *const *lookup_circuit(const struct set *set) {
    static const struct boot_step *const by_spare_slots[] = {
        &opening_s2c, &sparse_switch, &accmul_prime, &harmonics, &table_constant, NULL};
    static const struct boot_step *const by_powers[] = {
        &opening_s2c,  &sparse_switch,  &accmul_prime, &root_of_unity,
        &table_powers, &table_constant, NULL};
    const struct boot_step *const *own = bootstrapper_for(set)->lookup;
    return own ? own : set->tables.depth ? by_powers : by_spare_slots;
}

void record_lookups(struct computation *c, struct lanes *x, const struct lookups *lookups) {
    record_steps(c, lookup_circuit(c->set), x, lookups);
}

void record_any_tables(struct computation *c, struct lanes *x) {
    struct lookups lookups = {.count = x->count};
    for (unsigned i = 0; i < x->count; i++) {
        lookups.lanes[i] = i;
        lookups.uses[i] = graph_value(&c->r.graph, 0);
        graph_bind(&c->r.graph, lookups.uses[i], graph_port(&c->r.graph), 0);
    }
    record_lookups(c, x, &lookups);
}
