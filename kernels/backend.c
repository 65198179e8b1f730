/* Picks kernels for this processor: portable C first, overwritten by what the processor has. */
#include "kernels/backends.h"
#include "kernels/scalar.h"

const char *isa_name(enum isa isa) {
    static const char *const names[ISA_COUNT] = {"portable", "avx2", "avx512-doubles", "avx512",
                                                 "neon"};
    return names[isa];
}

#if defined(__x86_64__) && !defined(KERNELS_PORTABLE_ONLY)
#include <cpuid.h>

bool isa_available(enum isa isa) {
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                  __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (isa == ISA_AVX512)
        return avx512 && __builtin_cpu_supports("avx512ifma");
    return isa == ISA_PORTABLE || (isa == ISA_AVX2 && avx2) ||
           (isa == ISA_AVX512_DOUBLES && avx512);
}

/* Older versions of Clang have no name for VAES in __builtin_cpu_supports. */
static bool has_vaes(void) {
    unsigned a, b, c, d;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (c & bit_VAES);
}

static void use_vectors(struct backend *backend) {
    backend->bits30 = &avx2_bits30;
    backend->bits50 = &avx2_bits50;
    backend->real = &avx2_real;
    if (__builtin_cpu_supports("aes"))
        backend->aes_ctr = avx2_aes_ctr;
    if (backend->isa == ISA_AVX2)
        return;
    backend->bits30 = &avx512_bits30;
    backend->bits50 = backend->isa == ISA_AVX512 ? &avx512_bits50 : &avx512_bits50_doubles;
    backend->bits60 = &avx512_bits60;
    backend->real = &avx512_real;
    if (has_vaes())
        backend->aes_ctr = avx512_aes_ctr;
}

#elif defined(__aarch64__) && !defined(KERNELS_PORTABLE_ONLY)
#include <sys/auxv.h>

bool isa_available(enum isa isa) {
    return isa == ISA_PORTABLE || isa == ISA_NEON;
}

/* 64-bit residues stay scalar: on Neoverse V1 and V2 that beats two lanes of doubles. */
static void use_vectors(struct backend *backend) {
    backend->bits30 = &neon_bits30;
    backend->real = &neon_real;
    if (getauxval(AT_HWCAP) & HWCAP_AES)
        backend->aes_ctr = neon_aes_ctr;
}

#else
bool isa_available(enum isa isa) {
    return isa == ISA_PORTABLE;
}

static void use_vectors(struct backend *backend) {
    (void)backend;
}
#endif

enum isa isa_best(void) {
    enum isa isa = ISA_COUNT - 1;
    while (!isa_available(isa))
        isa--;
    return isa;
}

struct backend backend_for(enum isa isa) {
    struct backend backend = {.isa = isa,
                              .bits30 = &portable_bits30,
                              .bits50 = &portable_bits60,
                              .bits60 = &portable_bits60,
                              .real = &portable_real,
                              .aes_ctr = portable_aes_ctr};
    if (isa != ISA_PORTABLE)
        use_vectors(&backend);
    return backend;
}

size_t modulus_table_bytes(unsigned log_n, bool narrow) {
    return 4 * twiddle_array_bytes(log_n, narrow ? 4 : 8) + LANE_SELECTOR_BYTES +
           (sizeof(uint16_t) << log_n);
}

void modulus_init(struct modulus *m, const struct backend *backend, uint64_t p, unsigned log_n,
                  bool narrow, void *tables) {
    const struct residue_kernels *wide = bit_length(p) <= 50 ? backend->bits50 : backend->bits60;
    *m = (struct modulus){.kernels = narrow ? backend->bits30 : wide, .p = p, .log_n = log_n};
    if (tables)
        m->kernels->prepare(m, least_negacyclic_root(p, log_n), tables);
}

/* Node 2^d + j of the butterfly tree splits X^m - w^2 into X^(m/2) -+ w. The root is X^n - i, and
 * w is (4 bitrev_d(j) + 1) / 2^(d + 3) of a turn. */
void fft_twiddles(const struct real_kernels *real, struct complex_row twiddles, unsigned log_n) {
    twiddles.re[0] = 0;
    for (unsigned depth = 0; depth < log_n; depth++)
        for (uint32_t j = 0; j < 1U << depth; j++)
            twiddles.re[(1U << depth) + j] = (4.0 * reverse_bits(j, depth) + 1) / (8U << depth);
    real->unit_roots(twiddles, twiddles.re, (size_t)1 << log_n);
}
