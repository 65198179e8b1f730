#include "runtime/base/index.h"

#include <stdlib.h>

bool index_make_room(struct index *index, size_t count) {
    if (2 * (count + 1) <= index->capacity)
        return true;
    size_t capacity = index->capacity ? 2 * index->capacity : 64;
    struct index larger = {calloc(capacity, sizeof *larger.entries), capacity};
    for (size_t i = 0; larger.entries && i < index->capacity; i++) {
        struct index_entry *place = first_place(&larger, index->entries[i].hash);
        while (index->entries[i].number && place->number)
            place = next_place(&larger, place);
        if (index->entries[i].number)
            *place = index->entries[i];
    }
    if (!larger.entries)
        return false;
    free(index->entries);
    *index = larger;
    return true;
}
