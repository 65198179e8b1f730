/* A replacement for aligned_alloc. conda-forge's jemalloc replaces free but not aligned_alloc, and
 * so crashes when it is given the C library's block. */
#pragma once

#include <stdlib.h>

/* Release the result with free. It is NULL if there is no memory. */
static inline void *allocate_aligned(size_t alignment, size_t bytes) {
    void *memory;
    return posix_memalign(&memory, alignment, bytes) == 0 ? memory : NULL;
}
