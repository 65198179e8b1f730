/* A table of the entries of an array, by their hashes. Entries have numbers from 1. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct index {
    struct index_entry {
        uint64_t hash;
        uint32_t number; /* 0 in a free place, where a search ends */
    } * entries;
    size_t capacity;
};

static inline struct index_entry *first_place(const struct index *index, uint64_t hash) {
    return &index->entries[hash & (index->capacity - 1)];
}

static inline struct index_entry *next_place(const struct index *index, struct index_entry *entry) {
    return first_place(index, (uint64_t)(entry + 1 - index->entries));
}

/* Keeps it at most half full, with one more than `count` entries. */
bool index_make_room(struct index *index, size_t count);
