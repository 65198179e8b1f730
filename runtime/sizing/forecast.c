#include "runtime/sizing/forecast.h"

#include "kernels/scalar.h"
#include "runtime/io/key_file.h"
#include "runtime/params/circuit.h"
#include "runtime/ring/backend_rates.h"
#include "runtime/routines/fit.h"
#include "runtime/routines/record.h"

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

/* By the primes of the first products, which have most of the work. */
static struct rates rates_on(enum isa isa, const struct set *set) {
    basis primes = level_primes(set, first_product_level(set)) |
                   product_grouping(set, first_product_level(set)).aux;
    unsigned widest = 0;
    FOR_EACH_PRIME (i, primes)
        widest += bit_length(set->primes[i]) > 50;
    return backend_rates(isa, set_is_narrow(set), (double)widest / basis_size(primes));
}

/* Recording gives the tasks' costs, and needs no planning. */
static bool price_work(double *nanos, const struct nodes *excerpt, const struct ring *ring,
                       const struct plan *plan, enum isa isa) {
    struct computation c;
    computation_start(&c, excerpt->set, ring, plan);
    c.r.rates = rates_on(isa, excerpt->set);
    record_nodes(&c, excerpt);
    bool priced = computation_check(&c, excerpt->fault);
    *nanos = graph_work_nanos(&c.r.graph);
    computation_free(&c);
    return priced;
}

bool forecast_work(double *nanos, const struct set *set, const struct plan *plan, enum isa isa,
                   struct fault *fault) {
    struct ring ring;
    struct nodes excerpt = {.set = set, .fault = fault};
    typical_excerpt(&excerpt, plan, 1);
    bool priced =
        (ring_init(&ring, set, isa_best()) || out_of_memory(fault, "the ring's tables")) &&
        !excerpt.failed && price_work(nanos, &excerpt, &ring, plan, isa);
    nodes_free(&excerpt);
    ring_free(&ring);
    return priced;
}
