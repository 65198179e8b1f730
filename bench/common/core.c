#include "bench/common/core.h"

#include "kernels/avx512/limits.h"
#include "kernels/backends.h"
#include "sched/clock.h"

#include <math.h>

#if defined(__x86_64__)
#define ON_X86(function) function
#else
#define ON_X86(function) NULL
#endif

enum { VECTOR_BYTES = 64 };

typedef size_t bare_loop(uint64_t p, size_t count);
typedef uint64_t read_loop(const void *memory, size_t bytes);

static volatile uint64_t sink;

bool has_aes_limit(void) {
#if defined(__x86_64__)
    return backend_for(isa_best()).aes_ctr == avx512_aes_ctr;
#else
    return false;
#endif
}

static size_t butterflies(unsigned log_n) {
    return (size_t)log_n << (log_n - 1);
}

static const struct residue_kernels *kernels_for(unsigned bits) {
    struct backend backend = backend_for(isa_best());
    return bits <= NARROW_BITS ? backend.bits30
           : bits <= IFMA_BITS ? backend.bits50
                               : backend.bits60;
}

/* Of one of `rows` runs of `count` operations on single residues. */
static double row_seconds(bare_loop *loop, unsigned bits, size_t count, size_t rows) {
    uint64_t start = clock_nanos();
    size_t done = loop(((uint64_t)1 << bits) - 1, rows * count);
    return seconds_since(start) * (double)count / (double)done;
}

double butterfly_seconds(unsigned bits) {
    return row_seconds(kernels_for(bits)->bare_butterflies, bits, butterflies(REFERENCE_LOG_N),
                       TRANSFORMS_PER_SAMPLE);
}

double product_seconds(unsigned bits) {
    return row_seconds(kernels_for(bits)->bare_products, bits, (size_t)1 << REFERENCE_LOG_N,
                       ROWS_PER_SAMPLE);
}

double transform_weight(unsigned log_n) {
    return (double)butterflies(log_n) / (double)butterflies(REFERENCE_LOG_N);
}

static uint64_t portable_read(const void *memory, size_t bytes) {
    size_t quarter = bytes / 4 / sizeof(uint64_t);
    const uint64_t *words = memory;
    uint64_t all = 0;
    for (size_t i = 0; i < quarter; i++)
        all ^= words[i] ^ words[quarter + i] ^ words[2 * quarter + i] ^ words[3 * quarter + i];
    return all;
}

double read_seconds(struct block block) {
    read_loop *wide = ON_X86(isa_available(ISA_AVX512_DOUBLES) ? avx512_read : NULL);
    uint64_t start = clock_nanos();
    sink = (wide ? wide : portable_read)(block.base, block.bytes);
    return seconds_since(start);
}

double aes_seconds(void) {
    uint64_t (*rounds)(size_t steps) = ON_X86(has_aes_limit() ? avx512_aes_rounds : NULL);
    if (!rounds)
        return NAN;
    uint64_t start = clock_nanos();
    sink = rounds((size_t)AES_SAMPLE_BYTES / VECTOR_BYTES * AES_ROUNDS / LIMIT_CHAINS);
    return seconds_since(start);
}
