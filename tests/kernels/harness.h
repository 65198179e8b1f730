/* Runs a check on every table of kernels that this processor has, portable C included. A check
 * compares with schoolbook arithmetic where that is exact and affordable, so all tables agree bit
 * for bit; elsewhere it compares with portable C. */
#pragma once

#include "kernels/kernels.h"
#include "kernels/scalar.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* One table of residue kernels on one prime. */
struct subject {
    const struct residue_kernels *kernels;
    const struct modulus *m, *portable;
    uint64_t p;
    unsigned log_n;
    size_t n, word_bytes;
};

void for_each_subject(unsigned log_n, void (*check)(const struct subject *));
void for_each_backend(void (*check)(const struct backend *));

/* Memory full of junk, aligned like a row, that is freed when the current check returns. */
void *scratch(size_t bytes);

uint64_t random_word(void);
uint64_t random_below(uint64_t bound);

enum pattern { RANDOM, LARGEST, EXTREMES, ZERO, PATTERNS };

uint64_t value_below(uint64_t bound, enum pattern pattern);
void *blank_row(const struct subject *s);
void *row_below(const struct subject *s, uint64_t bound, enum pattern pattern);
void *copy_of(const void *source, size_t bytes);

static inline uint64_t get(const struct subject *s, const void *row, size_t i) {
    return word_at(row, s->word_bytes, i);
}

static inline void put(const struct subject *s, void *row, size_t i, uint64_t x) {
    set_word(row, s->word_bytes, i, x);
}

/* The schoolbook: (x y + z) mod p, and bit reversal, with nothing from the code under test. */
static inline uint64_t mul_add(uint64_t x, uint64_t y, uint64_t z, uint64_t p) {
    return (uint64_t)(((uint128)x * y + z) % p);
}

uint64_t power(uint64_t base, uint64_t exponent, uint64_t p);
size_t mirrored(size_t x, unsigned bits);

/* Failures name the table and the prime. */
#define expect(condition) ((condition) ? (void)0 : fail_at(#condition, __FILE__, __LINE__))
#define expect_rows(s, actual, expected, n) compare_rows(s, actual, expected, n, __FILE__, __LINE__)

void fail_at(const char *what, const char *file, int line);
void compare_rows(const struct subject *s, const void *actual, const void *expected, size_t n,
                  const char *file, int line);

/* Each returns its number of failures. */
int run_aes_tests(void);
int run_digit_tests(void);
int run_ntt_tests(void);
int run_real_tests(void);
int run_rns_tests(void);
int run_scalar_tests(void);
int run_staged_tests(void);
int run_sum_tests(void);
int run_weighted_tests(void);
