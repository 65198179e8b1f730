#include "runtime/ring/panel.h"

#include <string.h>

size_t panel_term_bytes(const struct ring *ring, unsigned prime) {
    return TILE * ring->word_bytes / 2 * (ring->packed & basis_of(prime) ? 3 : 4);
}

size_t panel_bytes(const struct ring *ring, struct key_shape shape, unsigned prime) {
    return ring->n / TILE * shape.terms * panel_term_bytes(ring, prime);
}

static size_t bytes_of_panels(const struct ring *ring, struct key_shape shape, basis primes) {
    size_t bytes = 0;
    FOR_EACH_PRIME (i, primes)
        bytes += panel_bytes(ring, shape, i);
    return bytes;
}

size_t panel_offset(const struct ring *ring, struct key_shape shape, unsigned prime) {
    return bytes_of_panels(ring, shape, shape.primes & (basis_of(prime) - 1));
}

size_t key_bytes(const struct ring *ring, struct key_shape shape) {
    return bytes_of_panels(ring, shape, shape.primes) +
           (size_t)shape.terms * shape.lwe.samples * lwe_pitch(shape.lwe) * sizeof(uint16_t);
}

static unsigned interleaved_terms(struct key_shape shape) {
    return shape.group ? shape.group : shape.terms;
}

static char *first_tile(const struct ring *ring, const struct key_rows *key, unsigned prime,
                        unsigned term) {
    size_t within = term % interleaved_terms(key->shape),
           tiles_before = (term - within) * (ring->n / TILE) + within;
    return key->base + panel_offset(ring, key->shape, prime) +
           tiles_before * panel_term_bytes(ring, prime);
}

static size_t tile_stride(const struct ring *ring, const struct key_rows *key, unsigned prime) {
    return interleaved_terms(key->shape) * panel_term_bytes(ring, prime);
}

struct panel panel_of(const struct ring *ring, const struct key_rows *key, unsigned prime) {
    return (struct panel){first_tile(ring, key, prime, 0), key->shape.terms,
                          ring->packed & basis_of(prime)};
}

struct key_term panel_term(const struct ring *ring, const struct key_rows *key, unsigned prime,
                           unsigned term) {
    return (struct key_term){.key = first_tile(ring, key, prime, term),
                             .stride = (uint32_t)tile_stride(ring, key, prime)};
}

/* Where in a row the panel's tile number `index` lies. */
static size_t row_offset(const struct ring *ring, const struct key_rows *key, size_t index) {
    return (key->shape.in_orbit ? ring->orbit[index].tile : index) * TILE * ring->word_bytes;
}

void panel_store(const struct ring *ring, const struct key_rows *key, unsigned prime, unsigned term,
                 const void *first, const void *second) {
    char *tile = first_tile(ring, key, prime, term);
    size_t bytes = TILE * ring->word_bytes, stride = tile_stride(ring, key, prime);
    for (size_t i = 0; i < ring->n / TILE; i++, tile += stride) {
        size_t at = row_offset(ring, key, i);
        const char *x = (const char *)first + at, *y = (const char *)second + at;
        __builtin_prefetch(tile + 24 * stride, 1); /* a stride of pages defeats the hardware's */
        __builtin_prefetch(tile + 24 * stride + bytes, 1);
        if (ring->packed & basis_of(prime)) {
            ring->moduli[prime].kernels->pack_tile(tile, x, y);
        } else {
            memcpy(tile, x, bytes);
            memcpy(tile + bytes, y, bytes);
        }
    }
}

void panel_load_first(const struct ring *ring, const struct key_rows *key, unsigned prime,
                      unsigned term, void *first) {
    const char *tile = first_tile(ring, key, prime, term);
    size_t bytes = TILE * ring->word_bytes, stride = tile_stride(ring, key, prime);
    for (size_t i = 0; i < ring->n / TILE; i++, tile += stride)
        memcpy((char *)first + row_offset(ring, key, i), tile, bytes);
    if (ring->packed & basis_of(prime))
        ring->moduli[prime].kernels->mask(first, first, 6 * (unsigned)ring->word_bytes, ring->n);
}
