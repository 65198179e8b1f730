#include "runtime/boot/s2c.h"

#include "runtime/boot/encapsulate.h"
#include "runtime/params/tiers.h"

/* Slot j of X^(k N / count). Counts are powers of two, and divisions would slow the loading of
 * keys. */
static struct complex spread_slot(const struct keygen *keygen, int64_t j, size_t k, size_t count) {
    return monomial_slot(keygen, j, k * (keygen->ring->n >> __builtin_ctzl(count)));
}

static struct complex opening_entry(const struct keygen *keygen, const struct matrix *m,
                                    int64_t row, int64_t column) {
    const struct set *set = keygen->set;
    size_t per_coset = set->slots >> __builtin_ctz(set->cosets),
           k = (size_t)column & (set->slots - 1);
    size_t place = (k >> __builtin_ctzl(per_coset)) + (k & (per_coset - 1)) * set->cosets;
    (void)m;
    return monomial_slot(keygen, row, place * set_message_stride(set));
}

/* The sum of X^t over the t < N/2 that are k modulo n is X^k (i - 1) / (X^n - 1). */
static struct complex packing_entry(const struct keygen *keygen, const struct matrix *m,
                                    int64_t row, int64_t column) {
    struct complex w = monomial_slot(keygen, row, m->diagonals);
    struct complex quotient =
        complex_product((struct complex){-1, 1}, (struct complex){w.re - 1, -w.im});
    return complex_product(monomial_slot(keygen, row, (size_t)column % m->diagonals),
                           complex_scaled(quotient, 1 / ((w.re - 1) * (w.re - 1) + w.im * w.im)));
}

static struct complex complex_entry(const struct keygen *keygen, const struct matrix *m,
                                    int64_t row, int64_t column) {
    return spread_slot(keygen, row, (size_t)column % m->period, m->period);
}

/* A message of n real slots has m_(2n-k) = -m_k, so each of its first n coefficients counts twice.
 */
static struct complex real_entry(const struct keygen *keygen, const struct matrix *m, int64_t row,
                                 int64_t column) {
    size_t k = (size_t)column % m->period;
    double re = spread_slot(keygen, row, k, 2 * m->period).re;
    return (struct complex){k ? 2 * re : re, 0};
}

static struct matrix s2c_matrix(matrix_entry *entry, size_t period, unsigned diagonals,
                                double scale) {
    return (struct matrix){.name = MATRIX_S2C,
                           .entry = entry,
                           .period = period,
                           .diagonals = diagonals,
                           .step = 1,
                           .scale = scale};
}

/* Column k of `m` is a multiple of X^(k ratio). Marks it as geometric if that pays. */
static void use_ratio(const struct set *set, struct matrix *m, unsigned ratio) {
    if (set->revision >= REVISION_SHARED && m->diagonals >= LEAST_GEOMETRIC &&
        2 * ratio * m->diagonals == set_degree(set))
        m->ratio = ratio;
}

static void transform(struct computation *c, struct lanes *x, const struct matrix *m) {
    ckks_linear(c, x, m);
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] = ckks_rescale(c, x->at[lane]);
}

/* `period` coefficients have only period / 2 distinct slots, so half the diagonals do, and one
 * rotation adds the two half sums. */
static void half_width_transform(struct computation *c, struct lanes *x, const struct matrix *m) {
    ckks_linear(c, x, m);
    uint32_t halves[] = {1, ring_rotation(c->r.ring, m->diagonals)};
    for (unsigned lane = 0; lane < x->count; lane++) {
        struct cipher sum = ckks_sum_images(c, x->at[lane], halves, 2);
        x->at[lane] =
            ckks_rescale(c, c->set->circuit == CIRCUIT_FAST ? sum : ckks_mod_down(c, sum));
    }
}

/* This is the matrix of the step "S2C" in docs/bootstrap.md, whose input is twice the real parts.
 * Where messages lie as far apart as they can, half of the diagonals give half of each message. The
 * other diagonals would only clear coefficients that are never read. */
static struct matrix opening_matrix(const struct set *set) {
    unsigned stride = set_message_stride(set), period = set_degree(set) / stride;
    bool is_half = period == set->slots, is_whole = !is_half || set->revision == REVISION_FIRST;
    struct matrix m = s2c_matrix(
        opening_entry, is_half ? period : period / 2, is_half ? period / 2 : set->slots,
        (double)set->primes[1] / (is_whole ? 2 : 1) * (set_message_scale(set) / set->scales[1]));
    m.name = name_in_tier(set, m.name);
    m.spare_variance = s2c_spare_variance(set);
    if (is_half && set->cosets == 1)
        use_ratio(set, &m, stride);
    return m;
}

/* `weight` is the sum of a row's squared entries, and `power` that of the inputs which it meets. */
static void add_opening_matrix(struct path p, const struct matrix *m, double weight, double power) {
    const struct set *set = p.set;
    bool is_geometric = m->ratio > 0;
    unsigned babies = baby_steps_for(m->diagonals, is_geometric), giants = m->diagonals / babies;
    double prime = (double)set->primes[1];
    add_baby_noise(scaled(before_opening(through_opening(p)), weight * (babies - 1) / babies),
                   CAUSE_INPUT_SCALE, 1);
    add_variance(p, CAUSE_S2C,
                 power * (is_geometric ? babies : 1) / 12 * square(set->scales[1] / prime));
    add_switch_noise(scaled(p, giants / square(prime)),
                     set->circuit == CIRCUIT_FAST
                         ? giant_grouping(set, 1, giants, m->spare_variance)
                         : rotation_grouping(set, 1),
                     1);
    add_rounding_noise(p, CAUSE_INPUT_SCALE);
}

/* One slot is its own coefficient. So is one complex slot, part by part. */
static unsigned opening_levels(const struct set *set) {
    return set->slots > 1;
}

static void record_opening(struct computation *c, struct lanes *x) {
    if (!opening_levels(c->set))
        return;
    struct matrix m = opening_matrix(c->set);
    enter_stage(c, STAGE_S2C);
    /* A computed ciphertext has imaginary noise, which the matrix would mix into the values. */
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] = ckks_add_image(c, x->at[lane], ring_conjugation(c->r.ring));
    (c->set->revision == REVISION_FIRST ? half_width_transform : transform)(c, x, &m);
}

static void add_opening_noise(struct prediction *p) {
    const struct set *set = p->set;
    if (!opening_levels(set))
        return;
    struct matrix m = opening_matrix(set);
    struct path path = in_stage(p->message, NOISE_S2C), own = before_opening(path);
    double n = set->slots;
    own.spread = set_copies(set);
    add_rotation_noise(scaled(own, n / 4), CAUSE_INPUT_SCALE, 1);
    add_rotation_noise(scaled(before_opening(path), n / 4), CAUSE_INPUT_SCALE, 1);
    add_opening_matrix(path, &m, m.diagonals < set->slots ? n / 2 : n / 4,
                       4 * p->mean_square * m.diagonals *
                           (set->revision == REVISION_FIRST ? 4 : 1));
}

const struct boot_step opening_s2c = {.record = record_opening,
                                      .add_noise = add_opening_noise,
                                      .role = ROLE_S2C,
                                      .levels = opening_levels};

static struct matrix packing_matrix(const struct set *set) {
    struct matrix m =
        s2c_matrix(packing_entry, set_degree(set) / 2, set->slots, (double)set->primes[1]);
    m.spare_variance = s2c_spare_variance(set);
    use_ratio(set, &m, 1);
    return m;
}

static void record_packing(struct computation *c, struct lanes *x) {
    struct matrix m = packing_matrix(c->set);
    enter_stage(c, STAGE_S2C);
    transform(c, x, &m);
}

static void add_packing_noise(struct prediction *p) {
    struct matrix m = packing_matrix(p->set);
    add_opening_matrix(in_stage(p->message, NOISE_S2C), &m, set_degree(p->set) / 2.0,
                       set_values(p->set) * p->mean_square);
}

/* The matrix gives each copy of a slot a coefficient of its own. */
static bool keep_copies(const struct reading *r, struct set *set) {
    (void)r;
    set->keeps_copies = true;
    return true;
}

const struct boot_step packing_s2c = {.record = record_packing,
                                      .add_noise = add_packing_noise,
                                      .role = ROLE_S2C,
                                      .levels = one_level,
                                      .settle = keep_copies};

static double closing_scale(const struct set *set) {
    return scale_towards(set, set->exit_level + 1, set->exit_level);
}

void slots_to_coefficients(struct computation *c, struct lanes *x, unsigned count) {
    struct matrix m = s2c_matrix(complex_entry, count, count / 2, closing_scale(c->set));
    use_ratio(c->set, &m, set_degree(c->set) / count);
    enter_stage(c, STAGE_S2C);
    half_width_transform(c, x, &m);
}

double add_closing_matrix(struct path p, double count, double terms, double gain) {
    const struct set *set = p.set;
    unsigned level = set->exit_level + 1;
    double power = set_values(set) * MEAN_SQUARE / (2.0 * set->slots * set->slots); /* of one */
    double scale = closing_scale(set);
    p.stage = NOISE_S2C;
    add_baby_noise(scaled(at_scale(p, set->scales[level]), 2 * set->slots), CAUSE_BOOT, level);
    add_rounding_noise(scaled(at_scale(p, set->scales[level - 1]), count / terms), CAUSE_MULT);
    p.kept = fmin(1, p.kept * set_degree(set) / 2 / terms);
    add_variance(p, CAUSE_S2C, count * power * 2 * terms / 12 / square(scale));
    /* A coefficient is about Gaussian, and the sine's error is cubic. */
    p.kept = 1;
    add_variance(in_stage(p, NOISE_SINE), CAUSE_SINE,
                 2 * gain *
                     (15 * pow(power, 3) * pow(2 * M_PI / set->gamma, 4) / 36 +
                      power * square(set->gain - 1)));
    return gain;
}

static void record_closing(struct computation *c, struct lanes *x) {
    const struct set *set = c->set;
    struct matrix real = s2c_matrix(real_entry, set->slots, set->slots, closing_scale(set));
    enter_stage(c, STAGE_S2C);
    if (set->complex_slots)
        slots_to_coefficients(c, x, set_values(set));
    else if (set->slots > 1)
        transform(c, x, &real);
}

/* One real slot is its own coefficient. */
static unsigned closing_levels(const struct set *set) {
    return set_values(set) > 1;
}

static double add_closing_noise(struct path result) {
    const struct set *set = result.set;
    if (!closing_levels(set))
        return 1;
    return add_closing_matrix(result, set_values(set), set_values(set),
                              set->complex_slots ? set->slots : 2.0 * set->slots - 1);
}

const struct boot_step closing_s2c = {.record = record_closing,
                                      .add_closing_noise = add_closing_noise,
                                      .role = ROLE_S2C,
                                      .levels = closing_levels};
