#include "sched/arena.h"

#include "sched/array.h"

#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef HAVE_LIBNUMA
#include <numaif.h>
#endif

/* jemalloc's symbols are weak, so that the library neither needs it nor replaces its host's
 * malloc. */
#ifdef HAVE_JEMALLOC
#include <jemalloc/jemalloc.h>
#pragma weak mallctl
#pragma weak mallocx
#pragma weak dallocx
#endif

/* MADV_COLD came with Linux 5.4. glibc 2.28 does not name it, and older kernels refuse it
 * harmlessly. */
#ifndef MADV_COLD
#define MADV_COLD 20
#endif

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

#ifdef HAVE_JEMALLOC
static bool has_jemalloc(void) {
    return mallctl && mallocx && dallocx;
}

/* An arena reserves more addresses than it is asked for, which would count against ulimit -v. */
static bool uses_jemalloc(void) {
    struct rlimit limit;
    return has_jemalloc() && getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

static int flags_for(const struct arena *arena) {
    return MALLOCX_ARENA(arena->jemalloc_index) | MALLOCX_TCACHE_NONE;
}

static void control(const struct arena *arena, const char *action) {
    char name[48];
    snprintf(name, sizeof name, "arena.%u.%s", arena->jemalloc_index, action);
    mallctl(name, NULL, NULL, NULL, 0);
}

static void *jemalloc_allocate(struct arena *arena, size_t bytes, size_t alignment) {
    size_t size = sizeof arena->jemalloc_index;
    if (!arena->jemalloc_index &&
        (!uses_jemalloc() || mallctl("arenas.create", &arena->jemalloc_index, &size, NULL, 0)))
        return NULL;
    return mallocx(bytes, flags_for(arena) | MALLOCX_LG_ALIGN(__builtin_ctzl(alignment)));
}

static void jemalloc_release(const struct arena *arena, void *base) {
    dallocx(base, flags_for(arena));
    control(arena, "purge");
}
#else
#define uses_jemalloc() false
#define control(arena, action) (void)(arena)
#define jemalloc_allocate(arena, bytes, alignment) NULL
#define jemalloc_release(arena, base) (void)(base)
#endif

static void *map_aligned(size_t bytes, size_t alignment) {
    char *map =
        mmap(NULL, bytes + alignment, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (map == MAP_FAILED)
        return NULL;
    size_t lead = round_up((uintptr_t)map, alignment) - (uintptr_t)map;
    if (lead)
        munmap(map, lead);
    munmap(map + lead + bytes, alignment - lead);
    return map + lead;
}

static size_t page_for(size_t bytes) {
    return bytes >= HUGE_PAGE_BYTES / 2 ? HUGE_PAGE_BYTES : page_bytes();
}

size_t arena_block_bytes(size_t bytes) {
    return round_up(bytes ? bytes : 1, page_for(bytes));
}

struct block arena_allocate(struct arena *arena, size_t bytes) {
    size_t alignment = page_for(bytes);
    struct block block = {.bytes = arena_block_bytes(bytes)};
    block.base = jemalloc_allocate(arena, block.bytes, alignment);
    if (!arena->jemalloc_index)
        block.base = map_aligned(block.bytes, alignment);
    if (!block.base)
        return (struct block){0};
    madvise(block.base, block.bytes, MADV_HUGEPAGE);
    /* Workers' buffers hold secrets while keys are made, and keys would only bloat a core dump. */
    madvise(block.base, block.bytes, MADV_DONTDUMP);
    if (arena->node != ANY_NODE)
        pages_prefer_node(block.base, block.bytes, arena->node);
    return block;
}

void arena_release(struct arena *arena, struct block *block) {
    if (block->base && arena->jemalloc_index)
        jemalloc_release(arena, block->base);
    else if (block->base)
        munmap(block->base, block->bytes);
    *block = (struct block){0};
}

void arena_close(struct arena *arena) {
    if (arena->jemalloc_index)
        control(arena, "destroy");
    arena->jemalloc_index = 0;
}

void arena_purge_all(void) {
#ifdef HAVE_JEMALLOC
    if (has_jemalloc())
        control(&(struct arena){.jemalloc_index = MALLCTL_ARENAS_ALL}, "purge");
#endif
}

const char *arena_allocator_name(void) {
    return uses_jemalloc() ? "jemalloc" : "mmap";
}

#ifdef HAVE_LIBNUMA
bool pages_prefer_node(void *address, size_t bytes, int node) {
    enum { MASK_BITS = 1024, LONG_BITS = sizeof(long) * CHAR_BIT };
    unsigned long mask[MASK_BITS / LONG_BITS] = {0};
    if (node < 0 || node >= MASK_BITS)
        return false;
    mask[node / LONG_BITS] = 1UL << node % LONG_BITS;
    size_t lead = round_up((uintptr_t)address, page_bytes()) - (uintptr_t)address;
    return lead >= bytes || mbind((char *)address + lead, round_up(bytes - lead, page_bytes()),
                                  MPOL_PREFERRED, mask, MASK_BITS + 1, MPOL_MF_MOVE) == 0;
}

int pages_refusal(void) {
    return mbind(NULL, 0, MPOL_DEFAULT, NULL, 0, 0) == 0 ? 0 : errno;
}

static bool find_nodes(void **pages, int *nodes, size_t count) {
    return move_pages(0, count, pages, NULL, nodes, 0) == 0;
}
#else
bool pages_prefer_node(void *address, size_t bytes, int node) {
    (void)address, (void)bytes, (void)node;
    return false;
}

int pages_refusal(void) {
    return ENOTSUP;
}

#define find_nodes(pages, nodes, count) ((void)(pages), false)
#endif

/* A huge page moves whole, even if a range covers only a part of it. The only call that splits one
 * and keeps its data is the hint that a part of it is cold. */
static void split_huge_page_at(char *boundary) {
    char *page = boundary + (round_up((uintptr_t)boundary, page_bytes()) - (uintptr_t)boundary);
    if ((uintptr_t)page % HUGE_PAGE_BYTES)
        madvise(page - page_bytes(), page_bytes(), MADV_COLD);
}

bool pages_move_to_node(void *address, size_t bytes, int node) {
    split_huge_page_at(address);
    split_huge_page_at((char *)address + bytes);
    return pages_prefer_node(address, bytes, node);
}

void pages_census(const void *address, size_t bytes, int node, struct census *census) {
    enum { SAMPLES = 16 };
    void *pages[SAMPLES];
    int nodes[SAMPLES] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        const char *at = (const char *)address + bytes * (2 * i + 1) / (2 * (size_t)SAMPLES);
        pages[i] = (void *)(at - (uintptr_t)at % page_bytes());
    }
    bool found = find_nodes(pages, nodes, SAMPLES);
    /* Under automatic NUMA balancing, a page that is being sampled has a negative status. */
    for (size_t i = 0; i < SAMPLES; i++) {
        double *share = !found || nodes[i] < 0 ? &census->unknown
                        : nodes[i] == node     ? &census->local
                                               : &census->remote;
        *share += (double)bytes / SAMPLES;
    }
}
