#include "runtime/boot/fft.h"

#include "kernels/scalar.h"

/* ---- Matrices ---- */

/* Sub-block s of a block holds the values of the coefficients that are s reversed, modulo the
 * radix. The matrix's step is the length of a sub-block, and its period that of a block. */
static struct complex forward_entry(const struct keygen *k, const struct matrix *m, int64_t row,
                                    int64_t column) {
    int64_t high = (int64_t)m->period;
    if (m->first && (column < 0 || column >= high))
        return (struct complex){0};
    unsigned log_low = floor_log2(m->step), log_high = floor_log2(high);
    size_t residue = reverse_bits((uint32_t)(column & (high - 1)) >> log_low, log_high - log_low);
    return monomial_slot(k, row, residue * (k->ring->n / 2 >> log_high));
}

static struct complex backward_entry(const struct keygen *k, const struct matrix *m, int64_t row,
                                     int64_t column) {
    if (m->first && (column < 0 || column >= (int64_t)m->period))
        return (struct complex){0};
    struct complex z = forward_entry(k, m, column & (int64_t)(m->period - 1), row);
    return (struct complex){z.re, -z.im};
}

/* A block of all the slots wraps around, and so needs no diagonal below the main one. */
static unsigned diagonals_below(const struct set *set, const struct fft_factor *f) {
    return f->high == set->slots || f->high == f->low ? 0 : factor_radix(f);
}

/* A switch may be as much noisier as the scale is larger than at the FFT's weakest end. */
static double tolerance_of(const struct set *set, const struct fft *fft, unsigned index) {
    double least = fmin(fft->at[0].input_scale, fft->at[fft->count - 1].output_scale);
    return unnoticed_variance(set) * square(fmax(fft->at[index].input_scale / least, 1));
}

/* At the top of the chain, digits are many, so a giant step costs about two baby steps. */
struct matrix factor_matrix(const struct set *set, const struct fft *fft, unsigned index) {
    const struct fft_factor *f = &fft->at[index];
    unsigned below = diagonals_below(set, f), diagonals = below + factor_radix(f);
    return (struct matrix){.name = fft->is_backwards * MOST_FACTORS + index,
                           .entry = fft->is_backwards ? backward_entry : forward_entry,
                           .period = f->high,
                           .diagonals = diagonals,
                           .first = -(int)(below * f->low),
                           .step = (int)f->low,
                           .babies = 1U << (floor_log2(diagonals) + fft->is_backwards) / 2,
                           .scale = f->scale,
                           .tolerance = tolerance_of(set, fft, index),
                           .divides_late = fft->is_backwards};
}

/* ---- Scales ---- */

double factor_rounding(const struct set *set, const struct fft_factor *f) {
    return encoding_variance(f->high) * (diagonals_below(set, f) ? 2 : 1);
}

/* Keys depend on these scales, so all but the last are powers of two, which need no libm. */
void balance_factors(struct fft *fft, const double *variances, double from, double to) {
    double spare = to / from;
    for (unsigned i = 0; i < fft->count; i++)
        spare *= fft->at[i].divisor / sqrt(factor_radix(&fft->at[i]) * variances[i]);
    for (unsigned i = 0; i < fft->count; i++) {
        struct fft_factor *f = &fft->at[i];
        unsigned left = fft->count - i;
        double share = left > 1 ? ldexp(1, (ilogb(spare) + (int)left / 2) / (int)left) : spare;
        spare /= share;
        f->scale = share * sqrt(variances[i]);
        f->input_scale = from;
        f->output_scale = from *= f->scale * sqrt(factor_radix(f)) / f->divisor;
    }
}

bool check_factors(const struct reading *r, enum field field, const struct fft *fft) {
    for (unsigned i = 0; i < fft->count; i++)
        if (fft->at[i].scale > 0x1p60)
            return refuse(r, field, "a matrix would have entries beyond 60 bits; narrow it");
    return true;
}

/* ---- Noise ---- */

void add_factor_noise(struct path p, const struct fft *fft, unsigned index, double power,
                      enum noise_cause cause) {
    const struct set *set = p.set;
    const struct fft_factor *f = &fft->at[index];
    struct matrix m = factor_matrix(set, fft, index);
    double babies = m.babies, giants = m.diagonals / babies;
    struct path before = scaled(at_scale(p, f->input_scale), 1 - 1 / babies),
                after = at_scale(p, f->output_scale * f->divisor);
    add_switch_noise(before, grouping_of_babies(set, &m, f->level), f->level);
    if (!m.divides_late)
        add_rounding_noise(before, index ? cause : CAUSE_INPUT_SCALE);
    add_switch_noise(scaled(after, giants - 1), grouping_of_giants(set, &m, f->level), f->level);
    p.kept = 1; /* All the copies of a slot meet the same entries. */
    add_variance(p, cause, power * factor_rounding(set, f) / square(f->scale));
}

/* ---- S2C ---- */

/* The first two factors share a prime, since their scales need not be large. */
static struct fft s2c_of(const struct set *set) {
    struct fft fft = {.count = set->spends.s2c + 1};
    double variances[MOST_FACTORS];
    for (unsigned i = 0, low = 1; i < fft.count; low = fft.at[i++].high) {
        unsigned level = set->entry_level - (i ? i - 1 : 0);
        fft.at[i] = (struct fft_factor){low, low << floor_log2(set->slots / low) / (fft.count - i),
                                        level, .divisor = i ? (double)set->primes[level] : 1};
        variances[i] = factor_rounding(set, &fft.at[i]);
    }
    balance_factors(&fft, variances, set->scales[set->entry_level],
                    set_message_scale(set) * sqrt(set->slots));
    return fft;
}

static void record_s2c(struct computation *c, struct lanes *x) {
    struct fft fft = s2c_of(c->set);
    enter_stage(c, STAGE_S2C);
    for (unsigned i = 0; i < fft.count; i++) {
        struct matrix m = factor_matrix(c->set, &fft, i);
        m.is_rescaled = i > 0;
        ckks_linear(c, x, &m);
    }
}

/* A coefficient is the mean of all the copies. The last rounding is a coefficient's own. */
static void add_s2c_noise(struct prediction *p) {
    const struct set *set = p->set;
    struct fft fft = s2c_of(set);
    struct path message = in_stage(p->message, NOISE_S2C),
                slots = scaled(message, square(set_message_scale(set)) / 2);
    double power = p->mean_square * (set->complex_slots || set_has_tables(set) ? 2 : 1);
    slots.kept = 1 / set_copies(set);
    for (unsigned i = 0; i < fft.count; i++) {
        add_factor_noise(slots, &fft, i, power, CAUSE_S2C);
        add_rounding_noise(at_scale(slots, fft.at[i].output_scale), CAUSE_S2C);
    }
}

static unsigned s2c_levels(const struct set *set) {
    return set->spends.s2c;
}

/* A sine may have a gamma of its own, to which S2C enlarges the messages. */
static bool settle_s2c(const struct reading *r, struct set *set) {
    if (!set_has_tables(set) && field_given(r, FIELD_SINE_GAMMA) &&
        !read_real(r, FIELD_SINE_GAMMA, 4, set->gamma, &set->sine_gamma))
        return false;
    struct fft fft = s2c_of(set);
    return check_factors(r, FIELD_S2C, &fft);
}

const struct boot_step factored_s2c = {.record = record_s2c,
                                       .add_noise = add_s2c_noise,
                                       .role = ROLE_S2C,
                                       .levels = s2c_levels,
                                       .settle = settle_s2c};
