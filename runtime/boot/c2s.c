/* "C2S" in docs/conventional.md. Only a s goes through the factors: b is public, and is encoded. */
#include "runtime/boot/c2s.h"

#include "kernels/scalar.h"
#include "runtime/boot/exponential.h"
#include "runtime/boot/fft.h"
#include "runtime/boot/product.h"
#include "runtime/ring/encode.h"
#include "runtime/ring/lift.h"

/* The rotations of the first factor. With twice as many, streaming its key takes longer than the
 * later factors gain. Keys depend on it. */
enum { KEY_TERMS = 64 };

/* The slots that the first factor adds up. With few, its spare terms start the trace. */
static unsigned first_span(const struct set *set) {
    return set->slots > KEY_TERMS ? set->slots : KEY_TERMS;
}

/* The errors of a key's samples, beside the h coefficients of the secret that they encrypt. */
static double key_variance(const struct set *set) {
    return square(ERROR_SIGMA) * set_degree(set) / set->weight;
}

/* The first factor is divided by the first prime of P, and so spends no level. The result is twice
 * a real part. */
static struct fft c2s_of(const struct set *set) {
    struct fft fft = {true, .count = set->spends.c2s + 1};
    double variances[MOST_FACTORS] = {key_variance(set)};
    for (unsigned i = 0, high = set->slots; i < fft.count; high = fft.at[i++].low) {
        unsigned layers = i ? floor_log2(high) / (fft.count - i) : floor_log2(KEY_TERMS),
                 level = set->chain_count - i;
        fft.at[i] = (struct fft_factor){high >> layers ? high >> layers : 1, high, level,
                                        .divisor = (double)set->primes[level]};
        variances[i] = i ? factor_rounding(set, &fft.at[i]) : variances[i];
    }
    balance_factors(&fft, variances, exponential_unit(set) * set_copies(set) * sqrt(set->slots),
                    set->scales[set->factor_level] / 2);
    return fft;
}

/* ---- The first factor, by AccMul ---- */

static void rotate_sparse_secret(const struct keygen *k, int64_t steps, double *coefficients) {
    size_t n = k->ring->n, galois = ring_rotation(k->ring, steps);
    for (size_t i = 0; i < n; i++)
        coefficients[i * galois & (n - 1)] = (double)(k->sparse[i] * (i * galois & n ? -1 : 1));
}

/* Term d encrypts diagonal d times the sparse secret, rotated as far. */
static void make_term(struct key_job *job) {
    const struct keygen *k = job->keygen;
    const struct matrix *m = job->spec->details;
    int64_t steps = (int64_t)job->term * m->step;
    struct slots slots = slots_in(k->ring, job->bench.slots, k->ring->n / 2);
    double *secret = (void *)job->bench.noise;
    rotate_sparse_secret(k, steps, secret);
    slots_decode(k->ring, slots, secret, 1);
    for (size_t i = 0; i < slots.count; i++) {
        int64_t row = slots.order[i] & (int64_t)(m->period - 1);
        slots_set(slots, i,
                  complex_product((struct complex){slots.values.re[i], slots.values.im[i]},
                                  m->entry(k, m, row, row + steps)));
    }
    encode_integers(k->ring, &job->bench, slots, m->scale);
    key_job_encrypt(job, (struct sample){.has_integers = true});
}

/* a is below q0, so it is one digit, and the sum needs no key switch. */
static void raise_by_accmul(struct computation *c, struct lanes *x, const struct matrix *m) {
    basis primes = chain_to(c->set->chain_count);
    struct key_spec spec = {.id = {KEY_ACCUMULATOR, 0, 0},
                            .shape = {.primes = primes, .terms = KEY_TERMS},
                            .anchored = true,
                            .make = make_term,
                            .details = m};
    struct accumulation sums[MAX_LANES] = {0};
    struct key key = computation_key(c, spec, sizeof *m);
    for (unsigned lane = 0; lane < x->count; lane++) {
        enter_stage(c, STAGE_SWITCH);
        struct coeffs a = poly_decompose(&c->r, x->at[lane].a, basis_of(0));
        enter_stage(c, STAGE_ACCMUL);
        struct poly rows = coeffs_transform(&c->r, &a, primes);
        for (unsigned d = 0; d < KEY_TERMS; d++) {
            uint32_t galois = ring_rotation(c->r.ring, (int64_t)d * m->step);
            ARRAY_PUSH(
                sums[lane].keyed,
                (struct key_product){key, d, coeffs_known(poly_automorphism(&c->r, rows, galois))});
        }
    }
    ckks_accumulate(c, sums, primes, x);
}

/* ---- The parts ---- */

struct public_part {
    size_t word_bytes, first, stride;
    unsigned log_slots;
    uint64_t modulus;
    double unit;
};

static void fill_public_part(const void *details, const void *b, struct slots slots) {
    const struct public_part *p = details;
    for (size_t i = 0; i < slots.count; i++) {
        size_t k = reverse_bits(slots.order[i] & ((1U << p->log_slots) - 1), p->log_slots);
        uint64_t residue = word_at(b, p->word_bytes, p->first + k * p->stride);
        int64_t centred = (int64_t)(residue - (residue > p->modulus / 2 ? p->modulus : 0));
        slots_set(slots, i, (struct complex){(double)centred / p->unit, 0});
    }
}

static struct cipher with_public_part(struct computation *c, struct cipher y, value b,
                                      unsigned part) {
    const struct set *set = c->set;
    size_t half = set_degree(set) / 2;
    struct public_part p = {c->r.ring->word_bytes,  part * half,    half / set->slots,
                            floor_log2(set->slots), set->primes[0], exponential_unit(set)};
    struct coeffs plain = poly_encode(
        &c->r, &(struct encoding){fill_public_part, &p, sizeof p, b, set->slots,
                                  set->scales[set->factor_level], (double)p.modulus / p.unit});
    return ckks_add_plain(c, y, coeffs_transform(&c->r, &plain, y.b.primes));
}

/* 2 Re x is x plus its conjugate, and 2 Im x is -i times their difference. */
static void split_parts(struct computation *c, struct cipher x, value b, struct cipher *parts) {
    struct cipher conjugate = ckks_conjugate_unrescaled(c, x);
    parts[0] = with_public_part(c, ckks_rescale(c, ckks_add(c, x, conjugate)), b, 0);
    if (!c->set->complex_slots)
        return;
    struct cipher difference = ckks_rescale(c, ckks_subtract(c, x, conjugate));
    parts[1] = with_public_part(
        c, ckks_multiply_constant(c, difference, (struct complex){0, -1}, 1), b, 1);
}

/* ---- The step ---- */

static void record_c2s(struct computation *c, struct lanes *x) {
    const struct set *set = c->set;
    struct fft fft = c2s_of(set);
    struct matrix m = factor_matrix(set, &fft, 0);
    unsigned parts = set->complex_slots ? 2 : 1;
    value b[MAX_LANES] = {0};
    for (unsigned lane = 0; lane < x->count; lane++)
        b[lane] = poly_coefficients(&c->r, x->at[lane].b, 0);
    raise_by_accmul(c, x, &m);
    enter_stage(c, STAGE_TRACE);
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] = trace(c, x->at[lane], set_degree(set) / 2, first_span(set));
    enter_stage(c, STAGE_C2S);
    for (unsigned i = 1; i < fft.count; i++) {
        m = factor_matrix(set, &fft, i);
        m.is_rescaled = i + 1 < fft.count;
        ckks_linear(c, x, &m);
    }
    for (size_t lane = x->count; lane-- > 0;)
        split_parts(c, x->at[lane], b[lane], &x->at[lane * parts]);
    x->count *= parts;
}

/* The last rounding is the exponential's first. A table works on each copy of a slot apart. */
static void add_c2s_noise(struct prediction *p) {
    const struct set *set = p->set;
    struct fft fft = c2s_of(set);
    struct path slots = scaled(p->message, square(exponential_unit(set)) / 2),
                raised = at_scale(slots, fft.at[0].output_scale);
    double power = 2 * exponential_mean_square(set);
    unsigned summed = set_degree(set) / 2 / first_span(set);
    add_variance(in_stage(slots, NOISE_ACCMUL), CAUSE_C2S,
                 power * key_variance(set) / square(fft.at[0].scale));
    add_rounding_noise(in_stage(scaled(raised, summed), NOISE_ACCMUL), CAUSE_C2S);
    slots.kept = raised.kept = set_has_tables(set) ? 1 : 1 / set_copies(set);
    add_trace_noise(in_stage(raised, NOISE_TRACE), summed, set->chain_count - 1);
    slots.stage = NOISE_C2S;
    for (unsigned i = 1; i < fft.count; i++) {
        add_factor_noise(slots, &fft, i, power, CAUSE_C2S);
        if (i + 1 < fft.count)
            add_rounding_noise(at_scale(slots, fft.at[i].output_scale), CAUSE_C2S);
    }
    unsigned last = set->factor_level + 1;
    add_switch_noise(at_scale(slots, set->scales[last - 1] * (double)set->primes[last]),
                     product_grouping(set, last), last);
}

static unsigned c2s_levels(const struct set *set) {
    return set->spends.c2s;
}

static bool settle_c2s(const struct reading *r, struct set *set) {
    if (!settle_exponential_scales(r, set))
        return false;
    struct fft fft = c2s_of(set);
    return check_factors(r, FIELD_C2S, &fft);
}

const struct boot_step factored_c2s = {.record = record_c2s,
                                       .add_noise = add_c2s_noise,
                                       .role = ROLE_C2S,
                                       .levels = c2s_levels,
                                       .settle = settle_c2s};
