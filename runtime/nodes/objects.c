#include "runtime/nodes/objects.h"

#include "runtime/rlwe/secret_memory.h"

#include <stdlib.h>

tutti_secret *secret_handle_create(void) {
    tutti_secret *secret = secret_allocate(sizeof *secret);
    if (secret)
        *secret = (tutti_secret){0};
    return secret;
}

bool has_rotation(struct rotations rotations, int64_t steps) {
    for (size_t i = 0; i < rotations.count; i++)
        if (rotations.steps[i] == steps)
            return true;
    return steps == 0;
}

void add_rotation(struct rotations *rotations, int64_t steps) {
    if (!has_rotation(*rotations, steps))
        rotations->steps[rotations->count++] = steps;
}

bool collect_rotations(struct rotations *rotations, const struct set *set, const int64_t *steps,
                       size_t count, bool sums, struct fault *fault) {
    if (count && !steps)
        return fail(fault, FAULT_INVALID, "rotation_count is %zu, but rotations is NULL", count);
    if (!(rotations->steps = calloc(set->slots, sizeof *rotations->steps)))
        return out_of_memory(fault, "keys");
    for (size_t i = 0; i < count; i++)
        add_rotation(rotations, reduce_rotation(set, steps[i]));
    for (int64_t power = 1; sums && power < set->slots; power *= 2)
        add_rotation(rotations, power);
    return true;
}
