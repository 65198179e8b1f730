#include "runtime/ckks/mask.h"

#include "runtime/params/grouping.h"
#include "runtime/params/noise.h"
#include "sched/array.h"

#include <sodium.h>

/* The values lie in every stride-th coefficient. In real slots, coefficients k and N - k cancel. */
static size_t stride_of(const struct set *set) {
    return set_degree(set) / 2 / set->slots;
}

static size_t stray_places(const struct set *set) {
    return set_degree(set) - set_values(set);
}

double stray_variance(const struct set *set, const double *coefficients) {
    size_t n = set_degree(set), stride = stride_of(set);
    double squares = 0;
    for (size_t k = 0; stride > 1 && k < n; k += stride)
        for (size_t i = k + 1; i < k + stride; i++)
            squares += coefficients[i] * coefficients[i];
    for (size_t k = stride; !set->complex_slots && k <= n / 2; k += stride) {
        double imaginary = coefficients[k] + coefficients[n - k];
        squares += imaginary * imaginary / (k < n / 2 ? 2 : 4);
    }
    return stray_places(set) ? squares / (double)stray_places(set) : 0;
}

/* Positive doubles are ordered as their bits are, which spares a branch on the secret. */
union number {
    double real;
    uint64_t bits;
};

static uint64_t larger(uint64_t x, uint64_t y) {
    return x ^ ((x ^ y) & -is_less(x, y));
}

static uint64_t smaller(uint64_t x, uint64_t y) {
    return x ^ y ^ larger(x, y);
}

/* Halving the exponent gives the root, or up to 6% more. Four bits of it are kept, so that
 * ciphertexts with nearly the same noise have the same mask. */
static double rough_root(union number x) {
    enum { MANTISSA_BITS = 52, KEPT_BITS = 4, EXPONENT_BIAS = 1023 };
    uint64_t root = (x.bits >> 1) + ((uint64_t)EXPONENT_BIAS << (MANTISSA_BITS - 1));
    return (union number){.bits = root >> (MANTISSA_BITS - KEPT_BITS)
                                              << (MANTISSA_BITS - KEPT_BITS)}
        .real;
}

static double in_a_coefficient(const struct set *set, const struct facts *facts, double variance) {
    return variance * set->scales[facts->level] * set->scales[facts->level] / set->slots;
}

/* What the ciphertext has of noise that no stray place shows. A bootstrap's noise is real, and is
 * still all there at the top level; the set states it for the largest values. Where there is
 * nothing to measure, it is taken as a rounding's, or as a quarter of the estimated deviation. */
static double unseen_variance(const struct set *set, const struct facts *facts, double estimated) {
    if (facts->bootstraps && facts->level == set->exit_level)
        return in_a_coefficient(set, facts, set->noise.bootstrap) / 3;
    return stray_places(set) ? 0 : fmax(rounding_variance(set), estimated / 16);
}

double mask_deviation(const struct set *set, const struct facts *facts, double stray) {
    double estimated =
        in_a_coefficient(set, facts, facts->values.deviation * facts->values.deviation);
    union number measured = {stray}, unseen = {unseen_variance(set, facts, estimated)},
                 most = {facts->trust == RANGE_UNKNOWN ? INFINITY : estimated},
                 least = {ERROR_SIGMA * ERROR_SIGMA};
    return 0.9 *
           rough_root((union number){
               .bits = larger(smaller(larger(measured.bits, unseen.bits), most.bits), least.bits)});
}

/* The same draws at two deviations would give the mask away, so the deviation names the stream too.
 * A uniform part fills the gaps of the discrete Gaussian, through which the noise would show. */
void add_mask(const struct ring *ring, const struct set *set, struct mask_source source,
              double deviation, double *coefficients, uint64_t *scratch) {
    struct stream_name name = {STREAM_MASK, .context_words = 1 + SET_HASH_WORDS};
    size_t count = 2 * (size_t)set->slots, words = round_up(count, ROW_ALIGN),
           stride = stride_of(set);
    double step = deviation / sqrt(ERROR_SIGMA * ERROR_SIGMA + 1.0 / 12);
    name.context[0] = (union number){deviation}.bits;
    crypto_generichash((uint8_t *)(name.context + 1), SET_HASH_WORDS * sizeof *name.context,
                       (const uint8_t *)source.a, source.bytes, NULL, 0);
    private_words(&source.secret->seeds, name, scratch, words);
    to_gaussian(&ring->backend, &source.secret->error, scratch, words);
    for (size_t k = 0; k < count; k++)
        coefficients[k * stride] += step * (double)(int64_t)scratch[k];
    name.term = 1;
    private_words(&source.secret->seeds, name, scratch, words);
    for (size_t k = 0; k < count; k++)
        coefficients[k * stride] += step * 0x1p-64 * (double)(int64_t)scratch[k];
}
