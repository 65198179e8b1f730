/* Power-of-two masks and digits. */
#include "tests/kernels/harness.h"

#include <stdlib.h>
#include <string.h>

static void check_masks(const struct subject *s) {
    void *row = row_below(s, UINT64_MAX, RANDOM);
    put(s, row, 0, UINT64_MAX);
    for (unsigned bits = 1; bits <= 8 * s->word_bytes; bits++) {
        size_t n = s->n - TILE;
        void *actual = blank_row(s), *expected = blank_row(s);
        for (size_t i = 0; i < n; i++)
            put(s, expected, i, (uint64_t)(get(s, row, i) % ((uint128)1 << bits)));
        s->kernels->mask(actual, row, bits, n);
        expect_rows(s, actual, expected, s->n);
    }
}

static void mask_keeps_the_low_bits(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_masks);
}

static void check_sifting(const struct subject *s) {
    void *row = row_below(s, UINT64_MAX, RANDOM), *expected = blank_row(s);
    size_t kept = 0;
    put(s, row, 0, s->p);
    put(s, row, 1, s->p - 1);
    for (size_t i = 0; i < s->n; i++) {
        uint64_t candidate = get(s, row, i) % ((uint64_t)1 << bit_length(s->p));
        if (candidate < s->p)
            put(s, expected, kept++, candidate);
    }
    void *apart = blank_row(s);
    expect(s->kernels->sift(s->m, apart, row, s->n) == kept);
    expect_rows(s, apart, expected, kept);
    expect(s->kernels->sift(s->m, row, row, s->n) == kept);
    expect_rows(s, row, expected, kept);
}

static void sift_keeps_what_is_below_the_prime(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_sifting);
}

/* Word 2i + 1 is minus word 2i. Powers of two are ties in some base. */
static void *opposite_pairs(const struct subject *s) {
    const uint64_t edges[] = {0, 1, s->p / 2, s->p / 2 - 1};
    void *row = blank_row(s);
    for (size_t i = 0; i < s->n / 2; i++) {
        uint64_t x = i < 64 ? ((uint64_t)1 << i) % s->p : random_below(s->p);
        x = i >= 64 && i - 64 < COUNT(edges) ? edges[i - 64] : x;
        put(s, row, 2 * i, x);
        put(s, row, 2 * i + 1, (s->p - x) % s->p);
    }
    return row;
}

static void *checked_digits(const struct subject *s, const void *row, unsigned bits,
                            unsigned index) {
    void *actual = blank_row(s), *expected = blank_row(s);
    s->kernels->digit(s->m, actual, row, bits, index);
    s->portable->kernels->digit(s->portable, expected, row, bits, index);
    expect_rows(s, actual, expected, s->n);
    return actual;
}

static void check_base(const struct subject *s, const void *row, unsigned bits) {
    unsigned count = (bit_length(s->p) + bits - 1) / bits;
    int64_t half = (int64_t)1 << (bits - 1);
    const void *digits[WIDE_BITS];
    for (unsigned index = 0; index < count; index++)
        digits[index] = checked_digits(s, row, bits, index);
    for (size_t i = 0; i < s->n; i++) {
        int64_t total = 0, higher = 0;
        for (unsigned index = count; index-- > 0;) {
            int64_t digit = (int64_t)get(s, digits[index], i) - half;
            int64_t opposite = (int64_t)get(s, digits[index], i ^ 1) - half;
            expect(llabs(digit) <= half);
            expect(opposite == -digit);
            expect(bits > 1 || digit == 0 || higher == 0); /* the non-adjacent form */
            total = total * 2 * half + digit;
            higher = digit;
        }
        uint64_t x = get(s, row, i);
        expect(total == (int64_t)x - (x > s->p / 2 ? (int64_t)s->p : 0));
    }
}

static void check_digits(const struct subject *s) {
    void *row = opposite_pairs(s);
    for (unsigned bits = 1; bits <= bit_length(s->p); bits++)
        check_base(s, row, bits);
}

static void digits_are_small_symmetric_and_recompose(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N + 1, check_digits);
}

/* What is missing must be a balanced digit, and the digits as small as the base allows. */
static void check_gadget(const struct subject *s, const void *row, uint32_t base) {
    void *digits[WIDE_BITS] = {0}, *portable[WIDE_BITS] = {0};
    unsigned count = 0;
    for (uint128 reach = base; reach < s->p; reach *= base, count++) {
        digits[count] = blank_row(s);
        portable[count] = blank_row(s);
    }
    s->kernels->gadget(s->m, digits, row, base, count);
    s->portable->kernels->gadget(s->portable, portable, row, base, count);
    for (unsigned j = 0; j < count; j++)
        expect_rows(s, digits[j], portable[j], s->n);
    for (size_t i = 0; i < s->n; i++) {
        int64_t total = 0, x = (int64_t)get(s, row, i);
        for (unsigned j = count; j-- > 0;) {
            int64_t digit = (int64_t)(get(s, digits[j], i) - s->p);
            expect(llabs(digit) <= base / 2 + 1);
            total = (total + digit) * base;
        }
        expect(llabs((x > (int64_t)s->p / 2 ? x - (int64_t)s->p : x) - total) <= base / 2);
    }
}

static void check_gadgets(const struct subject *s) {
    static const uint32_t bases[] = {4, 5, 6, 101, 128, 646, 1024, 65537};
    const void *row = opposite_pairs(s);
    for (size_t i = 0; i < COUNT(bases) && bases[i] < s->p / 2; i++)
        check_gadget(s, row, bases[i]);
}

static void gadget_digits_recompose_in_any_base(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_gadgets);
}

static void check_halfwords(const struct subject *s) {
    enum { ROWS = 11, WORDS = 96 };
    const uint16_t *rows[ROWS];
    uint16_t *total = row_below(s, UINT64_MAX, RANDOM), expected[WORDS + 1];
    memcpy(expected, total, sizeof expected);
    for (size_t r = 0; r < ROWS; r++) {
        rows[r] = row_below(s, UINT64_MAX, RANDOM);
        for (size_t i = 0; i < WORDS; i++)
            expected[i] = (uint16_t)(expected[i] + rows[r][i]);
    }
    s->kernels->add_halfwords(total, rows, ROWS, WORDS);
    expect(memcmp(total, expected, sizeof expected) == 0);
}

static void halfwords_add_with_wraparound(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_halfwords);
}

int run_digit_tests(void) {
    const struct CMUnitTest digits[] = {
        cmocka_unit_test(mask_keeps_the_low_bits),
        cmocka_unit_test(sift_keeps_what_is_below_the_prime),
        cmocka_unit_test(gadget_digits_recompose_in_any_base),
        cmocka_unit_test(halfwords_add_with_wraparound),
        cmocka_unit_test(digits_are_small_symmetric_and_recompose),
    };
    return cmocka_run_group_tests(digits, NULL, NULL);
}
