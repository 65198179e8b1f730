/* An array of integers in a circuit. It is plain, or else a sum whose carries have not moved yet:
 * they do when something needs its bits, so a run of additions shares their bootstraps. */
#pragma once

#include "runtime/words/digits.h"

struct word {
    tutti_type type;
    size_t length;
    const uint64_t *values; /* if it is plain; one stands for all if it is uniform */
    bool is_uniform;
    const struct digits *addends; /* the circuit's; the first is encrypted */
    unsigned count, ones;         /* of the addends, and a smaller number that is added too */
};

static inline bool is_plain(struct word x) {
    return x.count == 0;
}

/* 0 after a failure. */
static inline uint64_t value_at(struct word x, size_t index) {
    return x.values ? x.values[x.is_uniform ? 0 : index] : 0;
}

struct word_layout layout_for_word(const struct circuit *c, tutti_type type, size_t length);
struct word word_of(struct circuit *c, tutti_type type, size_t length, struct digits digits);
/* The caller fills in the values, unless they are NULL after a failure. */
struct word new_plain(struct circuit *c, tutti_type type, size_t length, bool is_uniform,
                      uint64_t **values);
/* That number, with the type and the length of x. */
struct word constant_like(struct circuit *c, struct word x, uint64_t number);

struct digits bits_of(struct circuit *c, struct word x);

/* These have one type and length, and are not both plain. They add no node. */
struct word word_sum(struct circuit *c, struct word x, struct word y);
/* But this one needs the bits of y. */
struct word word_difference(struct circuit *c, struct word x, struct word y);

/* ---- Other shapes ---- */

/* The low bits, or more with the sign of x; for a bool, only from one. */
struct word resized(struct circuit *c, struct word x, tutti_type type);
/* x has that length already, or 1. */
struct word word_broadcast(struct circuit *c, struct word x, size_t length);
struct word word_slice(struct circuit *c, struct word x, size_t first, size_t length);
