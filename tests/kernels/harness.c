#include "tests/kernels/harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Failures ---- */

static char context[128];

void fail_at(const char *what, const char *file, int line) {
    print_error("%s: expected %s\n", context, what);
    _fail(file, line);
}

void compare_rows(const struct subject *s, const void *actual, const void *expected, size_t n,
                  const char *file, int line) {
    for (size_t i = 0; i < n; i++) {
        if (get(s, actual, i) == get(s, expected, i))
            continue;
        char what[96];
        snprintf(what, sizeof what, "%" PRIu64 " at word %zu of %zu, not %" PRIu64,
                 get(s, expected, i), i, n, get(s, actual, i));
        fail_at(what, file, line);
    }
}

/* ---- Operands ---- */

static void *blocks[1 << 14];
static size_t block_count;
static uint64_t random_state;

/* One allocation each, so that AddressSanitizer sees a kernel leave its row. */
void *scratch(size_t bytes) {
    if (block_count == COUNT(blocks) || posix_memalign(&blocks[block_count], ROW_ALIGN, bytes))
        abort();
    return memset(blocks[block_count++], 0xa5, bytes);
}

static void free_scratch(void) {
    while (block_count)
        free(blocks[--block_count]);
}

/* SplitMix64. */
uint64_t random_word(void) {
    uint64_t x = random_state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

uint64_t random_below(uint64_t bound) {
    return (uint64_t)((uint128)random_word() * bound >> 64);
}

uint64_t value_below(uint64_t bound, enum pattern pattern) {
    if (pattern == RANDOM)
        return random_below(bound);
    return pattern == LARGEST || (pattern == EXTREMES && random_below(2)) ? bound - 1 : 0;
}

void *blank_row(const struct subject *s) {
    return scratch(s->n * s->word_bytes);
}

void *row_below(const struct subject *s, uint64_t bound, enum pattern pattern) {
    void *row = blank_row(s);
    for (size_t i = 0; i < s->n; i++)
        put(s, row, i, value_below(bound, pattern));
    return row;
}

void *copy_of(const void *source, size_t bytes) {
    return memcpy(scratch(bytes), source, bytes);
}

/* ---- The schoolbook ---- */

uint64_t power(uint64_t base, uint64_t exponent, uint64_t p) {
    if (exponent == 0)
        return 1;
    uint64_t half = power(mul_add(base, base, 0, p), exponent / 2, p);
    return exponent % 2 ? mul_add(half, base, 0, p) : half;
}

size_t mirrored(size_t x, unsigned bits) {
    size_t result = 0;
    for (; bits--; x /= 2)
        result = 2 * result + x % 2;
    return result;
}

/* ---- Tables and primes ---- */

void for_each_backend(void (*check)(const struct backend *)) {
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!isa_available(isa))
            continue;
        struct backend backend = backend_for(isa);
        snprintf(context, sizeof context, "%s", isa_name(isa));
        random_state = 0;
        check(&backend);
        free_scratch();
    }
}

struct trial {
    void (*check)(const struct subject *);
    unsigned log_n;
    bool narrow;
};

static struct modulus modulus_for(struct trial trial, struct backend backend, uint64_t p) {
    struct modulus m;
    void *tables = scratch(modulus_table_bytes(trial.log_n, trial.narrow));
    modulus_init(&m, &backend, p, trial.log_n, trial.narrow, tables);
    return m;
}

static void try_backend(struct trial trial, struct backend backend, uint64_t p) {
    struct modulus m = modulus_for(trial, backend, p);
    struct modulus portable =
        backend.isa == ISA_PORTABLE ? m : modulus_for(trial, backend_for(ISA_PORTABLE), p);
    snprintf(context, sizeof context, "%s, p = %" PRIu64 ", N = 2^%u", m.kernels->name, p,
             trial.log_n);
    random_state = p;
    trial.check(&(struct subject){m.kernels, &m, &portable, p, trial.log_n,
                                  (size_t)1 << trial.log_n, trial.narrow ? 4 : 8});
    free_scratch();
}

/* Back ends share tables, and each table is tried once. */
static void try_prime(struct trial trial, uint64_t p) {
    const struct residue_kernels *last = NULL;
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        if (!isa_available(isa))
            continue;
        struct backend backend = backend_for(isa);
        struct modulus m;
        modulus_init(&m, &backend, p, trial.log_n, trial.narrow, NULL);
        if (m.kernels != last)
            try_backend(trial, backend, p);
        last = m.kernels;
    }
}

/* The nearest prime below or above `limit` that suits the ring. Large rings have no small ones. */
static void try_prime_near(struct trial trial, uint64_t limit, int direction) {
    int64_t step = (int64_t)2 << trial.log_n;
    int64_t p = (int64_t)(limit - 1) / step * step + 1 + (direction > 0 ? step : 0);
    while (p > 1 && !is_prime((uint64_t)p))
        p += direction * step;
    if (p > 1)
        try_prime(trial, (uint64_t)p);
}

/* The primes on both sides of each bound at which the forward transform skips more reductions. */
static void try_headroom_bounds(struct trial trial, unsigned multiplier_bits) {
    const unsigned multiples[] = {8, 2 * trial.log_n + 4, (5 * trial.log_n + 7) / 8 + 4};
    for (unsigned i = 0; i < (multiplier_bits == 52 ? 3U : 2U);
         i++) { /* the third is for doubles */
        uint64_t limit = (UINT64_MAX >> (64 - multiplier_bits)) / multiples[i];
        if (bit_length(limit) > WIDE_BITS)
            continue;
        try_prime_near(trial, limit, -1);
        try_prime_near(trial, limit, +1);
    }
}

void for_each_subject(unsigned log_n, void (*check)(const struct subject *)) {
    static const unsigned narrow_bits[] = {17, 20, 24, 27, 28, 29, NARROW_BITS};
    static const unsigned wide_bits[] = {20, 32, 33, 46, 47, 48, 49, 50, 51, 53, 59, WIDE_BITS};
    struct trial narrow = {check, log_n, true}, wide = {check, log_n, false};
    for (size_t i = 0; i < COUNT(narrow_bits); i++)
        try_prime_near(narrow, (uint64_t)1 << narrow_bits[i], -1);
    for (size_t i = 0; i < COUNT(wide_bits); i++)
        try_prime_near(wide, (uint64_t)1 << wide_bits[i], -1);
    try_headroom_bounds(narrow, 32);
    try_headroom_bounds(wide, 52);
    try_headroom_bounds(wide, 64);
}

int main(void) {
    for (enum isa isa = 0; isa < ISA_COUNT; isa++)
        printf("%s: %s\n", isa_name(isa), isa_available(isa) ? "checked" : "not available");
    int failures = run_scalar_tests() + run_ntt_tests() + run_rns_tests() + run_sum_tests() +
                   run_staged_tests() + run_weighted_tests() + run_digit_tests() +
                   run_real_tests() + run_aes_tests();
    return failures != 0;
}
