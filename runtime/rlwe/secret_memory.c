/* sodium_malloc would map fresh pages for every encryption, whose faults take longer than it does.
 */
#include "runtime/rlwe/secret_memory.h"

#include "sched/aligned.h"
#include "sched/array.h"

#include <sodium.h>
#include <sys/mman.h>
#include <unistd.h>

static size_t in_whole_pages(size_t bytes) {
    return round_up(bytes, (size_t)sysconf(_SC_PAGESIZE));
}

void *secret_allocate(size_t bytes) {
    void *memory = allocate_aligned(in_whole_pages(1), in_whole_pages(bytes));
    if (memory)
        madvise(memory, in_whole_pages(bytes), MADV_DONTDUMP);
    return memory;
}

void secret_release(void *memory, size_t bytes) {
    if (!memory)
        return;
    sodium_memzero(memory, bytes);
    madvise(memory, in_whole_pages(bytes), MADV_DODUMP);
    free(memory);
}
