#include "runtime/ring/backend_rates.h"

/* Measured on a Zen 5 core at 3.3 GHz, by tutti topo --save with each --isa. */
static const struct rates portable_narrow = {1.1, 1.2, 0.64, 0.74, 0.54, 1.2,
                                             10,  6.1, 1.1,  0.36, 1.1};
static const struct rates portable_wide = {1, 1.3, 1.1, 0.98, 0.82, 0.97, 11, 6.1, 1.4, 0.63, 1.3};
static const struct rates avx2_narrow = {0.19, 0.19, 0.13, 0.094, 0.078, 0.17,
                                         4.6,  2.8,  0.12, 0.051, 0.13};
static const struct rates avx2_doubles = {0.31, 0.42, 0.45, 0.22, 0.2, 0.34,
                                          5.3,  2.8,  0.31, 0.12, 0.25};
static const struct rates avx512_narrow = {0.075, 0.091, 0.064, 0.088, 0.068, 0.039,
                                           3.2,   1.4,   0.08,  0.026, 0.063};
static const struct rates avx512_ifma = {0.14, 0.17, 0.11,  0.08,  0.097, 0.14,
                                         4,    1.4,  0.094, 0.055, 0.12};
static const struct rates avx512_doubles = {0.16, 0.22, 0.22, 0.12, 0.1, 0.16,
                                            3.9,  1.4,  0.15, 0.06, 0.14};
static const struct rates avx512_wide = {0.29, 0.34, 0.23, 0.31, 0.27, 0.14,
                                         4.1,  1.5,  0.35, 0.23, 0.31};

/* The round figures of rates_of are those of a core that is this much slower. */
static const double TYPICAL_SLOWDOWN = 1.5;

struct scaled_rates {
    const struct rates *measured;
    double factor;
};

/* NEON is predicted. Its rates are those of the nearest kernels that were measured, scaled to the
 * butterflies that llvm-mca models on Neoverse V2: 1 cycle when narrow, and 1.7 when scalar. */
static const struct {
    struct scaled_rates bits30, bits50, bits60;
} backends[ISA_COUNT] = {
    [ISA_PORTABLE] = {{&portable_narrow, 1}, {&portable_wide, 1}, {&portable_wide, 1}},
    [ISA_AVX2] = {{&avx2_narrow, 1}, {&avx2_doubles, 1}, {&portable_wide, 1}},
    [ISA_AVX512_DOUBLES] = {{&avx512_narrow, 1}, {&avx512_doubles, 1}, {&avx512_wide, 1}},
    [ISA_AVX512] = {{&avx512_narrow, 1}, {&avx512_ifma, 1}, {&avx512_wide, 1}},
    [ISA_NEON] = {{&avx2_narrow, 1.6}, {&portable_wide, 0.52}, {&portable_wide, 0.52}},
};

static void add_rates(double total[TASK_RATES], struct scaled_rates scaled, double share) {
    double rates[TASK_RATES];
    memcpy(rates, scaled.measured, sizeof rates);
    for (unsigned i = 0; i < TASK_RATES; i++)
        total[i] += share * TYPICAL_SLOWDOWN * scaled.factor * rates[i];
}

struct rates backend_rates(enum isa isa, bool narrow, double widest) {
    double total[TASK_RATES] = {0};
    struct rates rates;
    add_rates(total, narrow ? backends[isa].bits30 : backends[isa].bits50, 1 - widest);
    add_rates(total, backends[isa].bits60, widest);
    memcpy(&rates, total, sizeof rates);
    return rates;
}

bool widest_primes_cost_more(enum isa isa) {
    return backends[isa].bits60.measured != backends[isa].bits50.measured;
}
