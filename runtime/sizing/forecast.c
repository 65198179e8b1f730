#include "runtime/sizing/forecast.h"

#include "runtime/io/key_file.h"
#include "runtime/routines/fit.h"

#include <stdlib.h>

static void count_stored_bytes(struct forecast *forecast, const struct computation *catalogue,
                               size_t rotations) {
    size_t keys = 0;
    for (size_t i = 0; i < catalogue->key_specs.count; i++) {
        const struct key_spec *spec = &catalogue->key_specs.at[i];
        if (key_is_table(spec->id))
            continue;
        uint64_t bytes = stored_key_bytes(
            catalogue->set, (struct key_record){spec->id, spec->shape.terms, spec->shape.primes});
        forecast->stored_bytes[spec->id.kind] += bytes;
        forecast->file_bytes += bytes;
        keys++;
    }
    forecast->file_bytes += key_index_bytes(rotations, keys);
}

bool forecast_needs(struct forecast *forecast, const struct set *set, const struct plan *plan,
                    struct key_needs needs, struct fault *fault) {
    struct ring ring;
    struct computation catalogue = {0};
    struct routine *bootstrap = NULL;
    bool predicted =
        (ring_init(&ring, set, isa_best()) || out_of_memory(fault, "the ring's tables")) &&
        list_keys(&catalogue, set, &ring, plan, needs, fault) &&
        (bootstrap = typical_routine(set, &ring, plan, 1, fault));
    if (predicted) {
        *forecast = (struct forecast){footprint_of(&catalogue, bootstrap),
                                      .work_nanos = work_nanos(bootstrap)};
        count_stored_bytes(forecast, &catalogue, needs.rotations.count);
    }
    routine_free(bootstrap);
    computation_free(&catalogue);
    ring_free(&ring);
    return predicted;
}

bool forecast_keys(struct forecast *forecast, const struct set *set, const struct plan *plan,
                   const int64_t *more, size_t count, struct fault *fault) {
    struct key_needs needs = usual_needs(set);
    bool predicted = collect_rotations(&needs.rotations, set, more, count, true, fault) &&
                     forecast_needs(forecast, set, plan, needs, fault);
    free(needs.rotations.steps);
    return predicted;
}
