#include "runtime/io/bit_string.h"

#include "kernels/scalar.h"

#include <string.h>

/* These two are inlined for each size of word. */
static inline void pack_words(struct bit_string string, size_t word_bytes, const void *words,
                              char *bytes) {
    uint64_t pending = 0;
    unsigned filled = 0;
    for (size_t i = 0; i < string.count; i++) {
        uint64_t word = word_at(words, word_bytes, i);
        pending |= word << filled;
        filled += string.bits;
        if (filled >= 64) {
            memcpy(bytes, &pending, sizeof pending);
            bytes += sizeof pending;
            filled -= 64;
            pending = word >> (string.bits - filled);
        }
    }
}

static inline bool unpack_words(struct bit_string string, size_t word_bytes, const char *bytes,
                                uint64_t bound, void *words) {
    uint64_t mask = ((uint64_t)1 << string.bits) - 1, pending = 0, excess = 0;
    unsigned left = 0;
    for (size_t i = 0; i < string.count; i++) {
        uint64_t word = pending;
        if (left < string.bits) {
            memcpy(&pending, bytes, sizeof pending);
            bytes += sizeof pending;
            word |= pending << left;
            pending >>= string.bits - left;
            left += 64;
        } else {
            pending >>= string.bits;
        }
        left -= string.bits;
        excess |= bound - 1 - (word & mask);
        set_word(words, word_bytes, i, word & mask);
    }
    return !(excess >> 63);
}

void pack_string(struct bit_string string, const void *words, void *bytes) {
    if (string.word_bytes == 4)
        pack_words(string, 4, words, bytes);
    else
        pack_words(string, 8, words, bytes);
}

bool unpack_string(struct bit_string string, const void *bytes, uint64_t bound, void *words) {
    return string.word_bytes == 4 ? unpack_words(string, 4, bytes, bound, words)
                                  : unpack_words(string, 8, bytes, bound, words);
}
