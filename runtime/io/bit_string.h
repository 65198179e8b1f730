/* Words of any width as one little-endian string of bits, with no gaps. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct bit_string {
    size_t count;      /* a multiple of 64 */
    unsigned bits;     /* from 1 to 62, and no more than a word has */
    size_t word_bytes; /* in memory: 4 or 8 */
};

static inline size_t string_bytes(struct bit_string string) {
    return string.count / 8 * string.bits;
}

/* No word may have more bits than the string gives it. */
void pack_string(struct bit_string string, const void *words, void *bytes);
/* Returns whether every word is below the bound, which is at most 2^62. */
bool unpack_string(struct bit_string string, const void *bytes, uint64_t bound, void *words);
