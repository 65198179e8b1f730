/* Also marks the library's secrets where they arise, through the linker's --wrap. */
#include "tests/secrecy/taint.h"

#include "runtime/ckks/ciphertext.h"
#include "runtime/ckks/flaws.h"
#include "runtime/ckks/strength.h"
#include "runtime/rlwe/keygen.h"
#include "runtime/words/codec.h"
#include "runtime/words/formula.h"
#include "tests/wrap.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

WRAP(bool, seeds_from_system, (struct seeds * seeds, struct fault *fault)) {
    static uint64_t number;
    declassify(seeds, sizeof *seeds);
    bool made = seeds_from_number(seeds, ++number, 0, fault);
    taint(seeds->private, sizeof seeds->private);
    return made;
}

/* Whether values are in range is no secret, since the caller is told. */
WRAP(bool, check_values,
     (const struct set *set, struct values values, unsigned level, struct fault *fault)) {
    declassify(values.at, values.count * sizeof *values.at);
    bool fit = REAL(check_values)(set, values, level, fault);
    taint(values.at, values.count * sizeof *values.at);
    return fit;
}

WRAP(bool, check_integers, (const struct set *set, struct values values, struct fault *fault)) {
    declassify(values.at, values.count * sizeof *values.at);
    return REAL(check_integers)(set, values, fault);
}

WRAP(bool, check_within,
     (struct values values, struct range range, bool is_stated, struct fault *fault)) {
    declassify(values.at, values.count * sizeof *values.at);
    return REAL(check_within)(values, range, is_stated, fault);
}

WRAP(size_t, first_outside, (struct values values, const struct unit *units, struct range held)) {
    declassify(values.at, values.count * sizeof *values.at);
    size_t place = REAL(first_outside)(values, units, held);
    taint(values.at, values.count * sizeof *values.at);
    return place;
}

WRAP(bool, check_integers_given, (const tutti_integers *given, struct fault *fault)) {
    declassify(given->values, given->length * sizeof *given->values);
    bool fit = REAL(check_integers_given)(given, fault);
    taint(given->values, given->length * sizeof *given->values);
    return fit;
}

/* The caller is also told whether a decrypted result shows a flaw. */
WRAP(bool, read_digits,
     (const struct set *set, const struct word_facts *f, size_t part, const double *slots,
      uint64_t *sums)) {
    bool has_strays = REAL(read_digits)(set, f, part, slots, sums);
    declassify(&has_strays, sizeof has_strays);
    return has_strays;
}

WRAP(unsigned, find_flaws,
     (const struct set *set, const struct facts *facts, struct decoded found)) {
    unsigned flaws = REAL(find_flaws)(set, facts, found);
    declassify(&flaws, sizeof flaws);
    return flaws;
}

WRAP(unsigned, find_flaws_by_row,
     (const struct set *set, const struct facts *facts, struct decoded found,
      struct verdicts verdicts)) {
    unsigned flaws = REAL(find_flaws_by_row)(set, facts, found, verdicts);
    declassify(&flaws, sizeof flaws);
    declassify(verdicts.is_refused, verdicts.rows * sizeof *verdicts.is_refused);
    return flaws;
}

/* That a secret was redrawn says nothing of the one that is kept. */
WRAP(bool, secret_is_even,
     (const struct ring *ring, const struct set *set, const struct seeds *seeds,
      struct workbench *bench)) {
    bool is_even = REAL(secret_is_even)(ring, set, seeds, bench);
    declassify(&is_even, sizeof is_even);
    return is_even;
}

#ifdef MEMORY_SANITIZER
#include <sanitizer/msan_interface.h>
#include <sodium.h>
#include <stdio.h>

void taint(const void *memory, size_t bytes) {
    __msan_poison(memory, bytes);
}

void declassify(const void *memory, size_t bytes) {
    __msan_unpoison(memory, bytes);
}

bool is_tainted(const void *memory, size_t bytes) {
    return __msan_test_shadow(memory, bytes) >= 0;
}

/* Only secrets are marked here, and not fresh memory. */
const char *__msan_default_options(void) {
    return "poison_in_malloc=0:poison_in_free=0";
}

/* ---- libsodium is not instrumented, so its part in the flow is spelt out ---- */

WRAP(int, crypto_stream_chacha20,
     (uint8_t * stream, unsigned long long bytes, const uint8_t *nonce, const uint8_t *key)) {
    int status = REAL(crypto_stream_chacha20)(stream, bytes, nonce, key);
    taint(stream, bytes);
    return status;
}

WRAP(int, crypto_generichash,
     (uint8_t * hash, size_t bytes, const uint8_t *text, unsigned long long text_bytes,
      const uint8_t *key, size_t key_bytes)) {
    int status = REAL(crypto_generichash)(hash, bytes, text, text_bytes, key, key_bytes);
    (key && is_tainted(key, key_bytes) ? taint : declassify)(hash, bytes);
    return status;
}

WRAP(void, sodium_memzero, (void *memory, size_t bytes)) {
    REAL(sodium_memzero)(memory, bytes);
    declassify(memory, bytes);
}

/* ---- This checker does not follow carries, of which samples are made: they are marked anew ----
 */

WRAP(void, to_ternary, (uint64_t * words, size_t n, unsigned weight)) {
    REAL(to_ternary)(words, n, weight);
    taint(words, n * sizeof *words);
}

WRAP(void, to_gaussian,
     (const struct backend *backend, const struct gaussian *gaussian, uint64_t *words, size_t n)) {
    REAL(to_gaussian)(backend, gaussian, words, n);
    taint(words, n * sizeof *words);
}

static sparse_sampler *real_sampler;

static void sample_marked(const struct set *set, const struct seeds *seeds, int64_t *coefficients) {
    real_sampler(set, seeds, coefficients);
    taint(coefficients, set_degree(set) * sizeof *coefficients);
}

WRAP(bool, keyring_generate,
     (struct keyring * keyring, const struct keygen_order *order, struct team *team)) {
    struct keygen_order marked = *order;
    real_sampler = order->sample_sparse;
    marked.sample_sparse = sample_marked;
    return REAL(keyring_generate)(keyring, &marked, team);
}

WRAP(bool, decrypt_bits,
     (const struct ring *ring, const struct set *set, const struct secret *secret,
      const char *samples, uint8_t *bits, size_t count)) {
    bool done = REAL(decrypt_bits)(ring, set, secret, samples, bits, count);
    taint(bits, count);
    return done;
}

/* ---- Memory that is still marked when it is given back was never wiped ---- */

static void require_wiped(const void *memory, size_t bytes) {
    if (!is_tainted(memory, bytes))
        return;
    fprintf(stderr, "a secret was left in a block of %zu bytes\n", bytes);
    __sanitizer_print_stack_trace();
    _Exit(EXIT_FAILURE);
}

WRAP(void, free, (void *memory)) {
    if (memory)
        require_wiped(memory, malloc_usable_size(memory));
    REAL(free)(memory);
}

WRAP(int, munmap, (void *memory, size_t bytes)) {
    require_wiped(memory, bytes);
    return REAL(munmap)(memory, bytes);
}

#else
#include <valgrind/memcheck.h>

void taint(const void *memory, size_t bytes) {
    VALGRIND_MAKE_MEM_UNDEFINED(memory, bytes);
}

void declassify(const void *memory, size_t bytes) {
    VALGRIND_MAKE_MEM_DEFINED(memory, bytes);
}

bool is_tainted(const void *memory, size_t bytes) {
    uint8_t undefined_bits = 0;
    for (size_t i = 0; i < bytes && !undefined_bits; i++)
        (void)VALGRIND_GET_VBITS((const char *)memory + i, &undefined_bits, 1);
    return undefined_bits != 0;
}
#endif
