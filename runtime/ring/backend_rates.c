#include "runtime/ring/backend_rates.h"

/* Measured on a Zen 5 core at 3.3 GHz, by tutti topo --save with each --isa. */
static const struct rates portable_narrow = {1.2, 1.2, 0.6,  0.76, 0.63, 0.97,
                                             9.6, 5.6, 0.82, 0.37, 1.1};
static const struct rates portable_wide = {1, 1.3, 1, 0.87, 0.8, 0.93, 11, 5.8, 1.2, 0.6, 1.2};
static const struct rates avx2_narrow = {0.21, 0.2, 0.13, 0.096, 0.094, 0.16,
                                         4.4,  2.7, 0.1,  0.049, 0.16};
static const struct rates avx2_doubles = {0.32, 0.45, 0.44, 0.24, 0.21, 0.33,
                                          5,    2.8,  0.28, 0.12, 0.24};
static const struct rates avx512_narrow = {0.082, 0.093, 0.062, 0.082, 0.056, 0.0097,
                                           3.1,   1.4,   0.061, 0.023, 0.059};
static const struct rates avx512_ifma = {0.12, 0.18, 0.1, 0.082, 0.095, 0.13,
                                         3.8,  1.4,  0.1, 0.055, 0.12};
static const struct rates avx512_doubles = {0.16, 0.25, 0.22, 0.13,  0.11, 0.16,
                                            3.9,  1.4,  0.13, 0.062, 0.14};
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
