/* Dot products with keys: the heart of every key switch, of AccMul and of linear transforms. */
#pragma once

#include "runtime/ring/panel.h"
#include "runtime/ring/sum.h"

/* A key as a graph knows it. Its port holds the address of a struct key_rows, which may have more
 * primes and terms than `shape` unless the key is anchored. */
struct key {
    value rows;
    uint32_t port;
    struct key_shape shape;
    bool anchored; /* large and read once, so worth keeping on its reader's node */
};

/* The bytes of words [begin, end) of one prime, if they are to live beside the task that reads
 * them.
 */
struct anchor key_anchor(const struct recorder *r, const struct key *key, unsigned prime,
                         size_t begin, size_t end);

struct key_product {
    struct key key;
    unsigned term;
    struct coeffs x;
};

/* out[k] = plain[k] + the sum of each x times polynomial k of its key term. */
struct accumulation {
    ARRAY(struct key_product) keyed;
    ARRAY(struct poly_product) plain[2];
    struct poly out[2];
};

/* Records `count` sums on `primes`, and frees their terms. They share tasks, so key rows and
 * operands that they have in common are fetched, or transformed, once. All their keys, or none, are
 * in orbit; if so, operands are rotated by small negative steps, and may be conjugated. All
 * borrow the same primes. All have a keyed term, or none has. */
void poly_accumulate(struct recorder *r, struct accumulation *sums, unsigned count, basis primes);
