#include "tests/faults/allocator.h"

#include "tests/wrap.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>

static atomic_size_t next_number, failing_number = SIZE_MAX;
static atomic_long blocks, mapped_bytes;

void fail_allocation(size_t number) {
    next_number = 0;
    failing_number = number;
}

size_t stop_failing(void) {
    failing_number = SIZE_MAX;
    return next_number;
}

struct holdings current_holdings(void) {
    return (struct holdings){blocks, mapped_bytes};
}

static bool fails(void) {
    if (next_number++ != failing_number)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *block) {
    blocks += block != NULL;
    return block;
}

WRAP(void *, malloc, (size_t bytes)) {
    return fails() ? NULL : counted(REAL(malloc)(bytes));
}

WRAP(void *, calloc, (size_t count, size_t bytes)) {
    return fails() ? NULL : counted(REAL(calloc)(count, bytes));
}

WRAP(int, posix_memalign, (void **block, size_t alignment, size_t bytes)) {
    int error = fails() ? ENOMEM : REAL(posix_memalign)(block, alignment, bytes);
    blocks += error == 0;
    return error;
}

WRAP(void *, realloc, (void *block, size_t bytes)) {
    if (fails())
        return NULL;
    return block ? REAL(realloc)(block, bytes) : counted(REAL(realloc)(NULL, bytes));
}

WRAP(char *, strdup, (const char *text)) {
    return fails() ? NULL : counted(REAL(strdup)(text));
}

/* Its caller frees the text. */
WRAP(FILE *, open_memstream, (char **text, size_t *bytes)) {
    return fails() ? NULL : counted(REAL(open_memstream)(text, bytes));
}

WRAP(void, free, (void *block)) {
    blocks -= block != NULL;
    REAL(free)(block);
}

/* With 64-bit offsets, the headers rename mmap. */
WRAP(void *, mmap64, (void *at, size_t bytes, int protection, int flags, int file, off_t offset)) {
    void *map = fails() ? MAP_FAILED : REAL(mmap64)(at, bytes, protection, flags, file, offset);
    mapped_bytes += map == MAP_FAILED ? 0 : (long)bytes;
    return map;
}

WRAP(int, munmap, (void *at, size_t bytes)) {
    mapped_bytes -= (long)bytes;
    return REAL(munmap)(at, bytes);
}
