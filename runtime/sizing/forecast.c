#include "runtime/sizing/forecast.h"

#include "kernels/scalar.h"
#include "runtime/io/key_file.h"
#include "runtime/params/circuit.h"
#include "runtime/ring/backend_rates.h"
#include "runtime/routines/fit.h"
#include "runtime/routines/record.h"
#include "sched/forecast.h"

#include <math.h>
#include <stdio.h>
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

/* Up to 32 cores share a node, and up to three nodes a socket. */
static bool typical_server(struct topology *topology, unsigned cores, struct fault *fault) {
    unsigned sockets = (cores + 95) / 96, nodes = (cores + 32 * sockets - 1) / (32 * sockets);
    char description[64];
    snprintf(description, sizeof description, "package:%u numa:%u core:%u pu:1", sockets, nodes,
             (cores + sockets * nodes - 1) / (sockets * nodes));
    return topology_from_synthetic(topology, description) || out_of_memory(fault, "a simulation");
}

static bool simulate_bootstrap(double *nanos, const struct set *set, const struct ring *ring,
                               unsigned threads, struct fault *fault) {
    struct topology topology;
    struct plan plan;
    if (!typical_server(&topology, threads, fault))
        return false;
    plan_default(&plan, &topology, threads);
    struct routine *bootstrap = typical_routine(set, ring, &plan, 1, fault);
    *nanos = bootstrap ? forecast_nanos(&bootstrap->schedule, &topology.costs, CAUTIOUS, NULL) : 0;
    bool simulated = bootstrap && (!isnan(*nanos) || out_of_memory(fault, "a simulation"));
    routine_free(bootstrap);
    topology_free(&topology);
    return simulated;
}

bool forecast_speedup(double *speedup, const struct set *set, unsigned threads,
                      struct fault *fault) {
    struct ring ring;
    double alone = 1, together = 1;
    bool simulated =
        (ring_init(&ring, set, isa_best()) || out_of_memory(fault, "the ring's tables")) &&
        simulate_bootstrap(&alone, set, &ring, 1, fault) &&
        simulate_bootstrap(&together, set, &ring, threads, fault);
    *speedup = alone / together;
    ring_free(&ring);
    return simulated;
}
