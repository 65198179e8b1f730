/* A panel that is read one vector after another, with much work on each. Fetched all at once, a
 * later tile would stall the core, so the micro-kernels fetch a little at each of their steps. */
#pragma once

#include "kernels/generic/dot.h"

enum { VECTORS_IN_TILE = TILE / LANES, TILES_AHEAD = 2 };

struct key_stream {
    const char *ahead;
    size_t stride;
};

INLINE size_t tile_bytes_of(struct panel key) {
    return key.terms * term_bytes(key.packed);
}

/* For `steps` calls of fetch_ahead at each vector. */
INLINE struct key_stream key_stream_of(struct panel key, size_t steps) {
    return (struct key_stream){key.base, (tile_bytes_of(key) - 1) / (VECTORS_IN_TILE * steps) + 1};
}

/* Returns the tile that has the vector. */
INLINE const char *enter_vector(struct key_stream *stream, struct panel key, size_t vector) {
    const char *tile = (const char *)key.base + vector / VECTORS_IN_TILE * tile_bytes_of(key);
    if (vector % VECTORS_IN_TILE == 0)
        stream->ahead = tile + TILES_AHEAD * tile_bytes_of(key);
    return tile;
}

/* One fetch stands for `steps` of them. */
INLINE void fetch_ahead(struct key_stream *stream, size_t steps) {
    __builtin_prefetch(stream->ahead, 0, 0);
    stream->ahead += steps * stream->stride;
}
