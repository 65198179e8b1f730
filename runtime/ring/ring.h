/* Z[X] / (X^N + 1) over a set's primes, with one back end's tables. Never changed once made. */
#pragma once

#include "kernels/kernels.h"
#include "runtime/params/basis.h"
#include "runtime/params/set.h"
#include "sched/arena.h"

struct ring {
    unsigned log_n;
    size_t n, word_bytes, row_bytes;
    basis aux;    /* the primes of P */
    basis packed; /* those whose key rows take three quarters of a word per residue */
    struct modulus moduli[MAX_PRIMES];
    struct backend backend;
    struct complex_row fft_twiddles;
    /* The transform of `count` slots has slot slot_orders[count + i] at position i. */
    const uint16_t *slot_orders;
    const struct orbit_step *orbit;
    struct arena arena;
    struct block tables;
};

bool ring_init(struct ring *ring, const struct set *set, enum isa isa);
/* With only the tables to transform rows of the lowest primes. */
bool ring_init_lowest(struct ring *ring, const struct set *set, enum isa isa, unsigned primes);
/* Without tables: enough to expand seeds. It needs no freeing. */
void ring_init_bare(struct ring *ring, const struct set *set, enum isa isa);
void ring_free(struct ring *ring);

/* The product of `primes`, modulo prime number `modulo`. */
uint64_t ring_product(const struct ring *ring, basis primes, unsigned modulo);

/* On a basis that includes the auxiliary primes `aux`, whose product is P, a polynomial X stands
 * for the fraction X / P: its other rows hold X P^-1, so that ordinary rows add to it as they are.
 * This is the factor from X to its row. */
uint64_t ring_row_factor(const struct ring *ring, basis aux, unsigned prime);

/* The Galois elements that move slot j + steps to slot j, and that conjugate every slot. */
uint32_t ring_rotation(const struct ring *ring, int64_t steps);
uint32_t ring_conjugation(const struct ring *ring);
uint32_t ring_compose(const struct ring *ring, uint32_t galois, uint32_t other);
