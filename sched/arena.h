/* Large blocks on huge pages, with a say in which NUMA node holds them. They come from a jemalloc
 * arena of their own if the process has jemalloc, and otherwise from plain mappings. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { ANY_NODE = -1, HUGE_PAGE_BYTES = 2 << 20 };

struct arena {
    int node;                /* as the system numbers it, or ANY_NODE */
    unsigned jemalloc_index; /* 0 until the first block, and without jemalloc */
};

struct block {
    char *base;
    size_t bytes;
};

/* What a block of `bytes` takes, in whole pages. */
size_t arena_block_bytes(size_t bytes);
/* The base is page-aligned, or NULL if there is no memory. Pages are not yet touched. */
struct block arena_allocate(struct arena *arena, size_t bytes);
void arena_release(struct arena *arena, struct block *block);
/* All blocks must have been released. */
void arena_close(struct arena *arena);
const char *arena_allocator_name(void);
/* Gives the pages of all freed memory back to the system, if the process has jemalloc. */
void arena_purge_all(void);

/* Asks that the pages which start within [address, address + bytes) be on `node`, moving those that
 * exist. False if the system refuses; pages then stay where they are first touched. */
bool pages_prefer_node(void *address, size_t bytes, int node);
/* Like pages_prefer_node, for a part of a block that may be on huge pages already. */
bool pages_move_to_node(void *address, size_t bytes, int node);
/* The errno with which the system refuses every request for a node, ENOTSUP without libnuma, or 0
 * if such requests work. */
int pages_refusal(void);

/* A census counts bytes by the place where the kernel says that they are. */
struct census {
    double local, remote, unknown;
};

/* Adds [address, address + bytes) to the census, from a sample of its pages. */
void pages_census(const void *address, size_t bytes, int node, struct census *census);
