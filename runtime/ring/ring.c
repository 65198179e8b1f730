#include "runtime/ring/ring.h"

#include "kernels/scalar.h"
#include "runtime/ring/orbit.h"
#include "sched/array.h"

/* Slot j is the value at exponent 5^j, which for `count` slots is taken modulo 4 count. */
static void fill_slot_orders(uint16_t *orders, unsigned log_n) {
    for (unsigned log_count = 0; log_count < log_n; log_count++) {
        uint32_t count = 1U << log_count;
        for (uint32_t slot = 0, exponent = 1; slot < count;
             slot++, exponent = exponent * 5 % (4 * count))
            orders[count + reverse_bits(exponent / 4, log_count)] = (uint16_t)slot;
    }
}

void ring_init_bare(struct ring *ring, const struct set *set, enum isa isa) {
    bool narrow = set_is_narrow(set);
    size_t n = set_degree(set), word_bytes = narrow ? 4 : 8;
    *ring = (struct ring){.log_n = set->log_n,
                          .n = n,
                          .word_bytes = word_bytes,
                          .row_bytes = n * word_bytes,
                          .aux = set_aux_primes(set),
                          .backend = backend_for(isa),
                          .arena = {.node = ANY_NODE}};
    for (unsigned i = 0; set->circuit == CIRCUIT_FAST && i < set_all_primes(set); i++)
        ring->packed |= bit_length(set->primes[i]) <= 6 * word_bytes ? basis_of(i) : 0;
    for (unsigned i = 0; i < set_all_primes(set); i++)
        modulus_init(&ring->moduli[i], &ring->backend, set->primes[i], set->log_n, narrow, NULL);
}

/* Returns `extra_bytes` more of the same memory, or NULL. */
static char *init_moduli(struct ring *ring, unsigned primes, size_t extra_bytes) {
    bool narrow = ring->word_bytes == 4;
    size_t per_prime = round_up(modulus_table_bytes(ring->log_n, narrow), ROW_ALIGN);
    ring->tables = arena_allocate(&ring->arena, primes * per_prime + extra_bytes);
    char *next = ring->tables.base;
    for (struct modulus *m = ring->moduli; next && m < ring->moduli + primes;
         m++, next += per_prime)
        modulus_init(m, &ring->backend, m->p, ring->log_n, narrow, next);
    return next;
}

bool ring_init_lowest(struct ring *ring, const struct set *set, enum isa isa, unsigned primes) {
    ring_init_bare(ring, set, isa);
    return init_moduli(ring, primes, 0);
}

bool ring_init(struct ring *ring, const struct set *set, enum isa isa) {
    size_t n = set_degree(set);
    ring_init_bare(ring, set, isa);
    char *next =
        init_moduli(ring, set_all_primes(set), n * (sizeof(double) + 2 * sizeof(uint16_t)));
    if (!next)
        return false;
    double *twiddles = (void *)next;
    uint16_t *slot_orders = (void *)(twiddles + n);
    ring->fft_twiddles = (struct complex_row){twiddles, twiddles + n / 2};
    fft_twiddles(ring->backend.real, ring->fft_twiddles, set->log_n - 1);
    fill_slot_orders(slot_orders, set->log_n);
    ring->slot_orders = slot_orders;
    struct orbit_step *orbit = (void *)(slot_orders + n);
    orbit_fill(orbit, n);
    ring->orbit = orbit;
    return true;
}

void ring_free(struct ring *ring) {
    arena_release(&ring->arena, &ring->tables);
    arena_close(&ring->arena);
}

uint64_t ring_product(const struct ring *ring, basis primes, unsigned modulo) {
    uint64_t product = 1;
    FOR_EACH_PRIME (i, primes)
        product = mul_mod(product, ring->moduli[i].p, ring->moduli[modulo].p);
    return product;
}

uint64_t ring_row_factor(const struct ring *ring, basis aux, unsigned prime) {
    if (!aux || (aux & basis_of(prime)))
        return 1;
    return inverse_mod(ring_product(ring, aux, prime), ring->moduli[prime].p);
}

uint32_t ring_rotation(const struct ring *ring, int64_t steps) {
    return (uint32_t)pow_mod(5, (uint64_t)steps % (ring->n / 2), 2 * ring->n);
}

uint32_t ring_conjugation(const struct ring *ring) {
    return (uint32_t)(2 * ring->n - 1);
}

uint32_t ring_compose(const struct ring *ring, uint32_t galois, uint32_t other) {
    return (uint32_t)mul_mod(galois, other, 2 * ring->n);
}
