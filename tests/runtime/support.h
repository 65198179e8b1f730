/* What the runtime's tests share. Every function fails the running test if it cannot do its job. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the runtime has its own */

#include "runtime/api/encrypt.h"
#include "runtime/executor/runtime.h"
#include "runtime/sets/resolve.h"
#include "runtime/sizing/budget.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TEST(name) static void name(__attribute__((unused)) void **state)

/* An assertion that says which case failed, in the manner of printf. */
#define check(condition, ...) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, __VA_ARGS__))
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected), tolerance)
#define assert_mentions(text, part) check(strstr(text, part), "'%s' lacks '%s'", text, part)
#define assert_ok(call) assert_int_equal(call, TUTTI_OK)

__attribute__((format(printf, 3, 4))) _Noreturn void fail_test(const char *file, int line,
                                                               const char *format, ...);
void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance);

enum { TINY_DEGREE = 512, MOST_VALUES = 4096 };

extern const char *const tiny_sets[2]; /* of 32-bit and of 64-bit residues */

/* A built-in set, with the fields that the lines of `changes` give. */
struct recipe recipe_with(const char *name, const char *changes);
__attribute__((format(printf, 2, 3))) struct set set_with(const char *name, const char *changes,
                                                          ...);

/* One fixed sequence, which owes nothing to the generators under test. */
uint64_t random_word(void);
void random_values(double *values, size_t count, double least, double most);
struct seeds numbered_seeds(uint64_t number);

tutti_runtime *runtime_with(unsigned threads, const char *isa);

/* Test keys, and a runtime of one thread. */
struct party {
    struct set set;
    tutti_runtime *runtime;
    tutti_secret *secret;
    tutti_keys *keys;
};

struct party party_of(struct set set);
struct party party_with(struct set set, tutti_runtime *runtime, uint64_t seed,
                        struct rotations rotations);
void party_free(struct party *party);
const struct ring *party_ring(const struct party *party);

tutti_ciphertext *empty_ciphertext(void);
void free_ciphertexts(tutti_ciphertext **ciphertexts, size_t count);
/* These fill every slot. The second draws the values from [-1, 1]. */
tutti_ciphertext *encrypted(const struct party *party, const double *values, unsigned levels);
tutti_ciphertext *encrypted_random(const struct party *party, double *values, unsigned levels);
/* Raw, so that bits compare with the published ones. */
void decrypt_all(const struct party *party, const tutti_ciphertext *x, double *values);
/* -log2 of the worst slot's error. */
double precision_of(const struct party *party, const tutti_ciphertext *x, const double *expected);
/* A hash of the level and of every residue. */
uint64_t digest_of(const tutti_ciphertext *x);
