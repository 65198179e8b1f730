#include "runtime/rlwe/computation.h"

#include "runtime/params/tiers.h"

#include <stdlib.h>
#include <string.h>

void computation_init(struct computation *c, const struct set *set, struct recorder r) {
    *c = (struct computation){.r = r, .set = set, .most_key_rows = SIZE_MAX};
    graph_init(&c->r.graph);
}

void enter_tier(struct computation *c, unsigned tier) {
    struct set *copy = tier ? graph_args(&c->r.graph, sizeof *copy) : NULL;
    if (!copy)
        return;
    *copy = set_at_tier(c->set, tier);
    c->set = copy;
}

void computation_free(struct computation *c) {
    graph_free(&c->r.graph);
    free(c->key_specs.at);
    free(c->keys.at);
    *c = (struct computation){0};
}

bool computation_failed(const struct computation *c) {
    return graph_failed(&c->r.graph) || c->key_specs.failed || c->keys.failed;
}

bool computation_check(const struct computation *c, struct fault *fault) {
    if (c->key_rows > c->most_key_rows)
        return fail(fault, FAULT_FILE, "the set's bootstrap needs more than %zu key rows",
                    c->most_key_rows);
    return !computation_failed(c) || out_of_memory(fault, "the task graph");
}

static size_t bind_cipher(struct computation *c, uint32_t port, size_t offset, struct cipher x) {
    return poly_bind(&c->r, x.a, port, poly_bind(&c->r, x.b, port, offset));
}

struct cipher computation_input(struct computation *c, uint32_t port, size_t offset, basis primes) {
    struct cipher x;
    x.b = poly_new(&c->r, primes, 0);
    x.a = poly_new(&c->r, primes, 0);
    bind_cipher(c, port, offset, x);
    return x;
}

/* The task that makes a row writes it straight to the caller, unless it is the caller's already. */
static struct poly writable(struct computation *c, struct poly x) {
    bool copies = x.galois != 1 || x.log_repeat || graph_is_bound(&c->r.graph, x.rows[0]);
    return copies ? poly_copy(&c->r, x) : x;
}

size_t computation_output(struct computation *c, uint32_t port, size_t offset, struct cipher x) {
    x.b = writable(c, x.b);
    x.a = writable(c, x.a);
    return bind_cipher(c, port, offset, x);
}

struct key computation_key(struct computation *c, struct key_spec spec, size_t detail_bytes) {
    struct graph *graph = &c->r.graph;
    for (size_t i = 0; i < c->keys.count && !computation_failed(c); i++) {
        struct key_shape *shape = &c->key_specs.at[i].shape;
        if (!key_ids_equal(c->key_specs.at[i].id, spec.id))
            continue;
        shape->primes |= spec.shape.primes;
        shape->terms = spec.shape.terms > shape->terms ? spec.shape.terms : shape->terms;
        return (struct key){c->keys.at[i].rows, c->keys.at[i].port, spec.shape, spec.anchored};
    }
    void *details = detail_bytes ? graph_args(graph, detail_bytes) : NULL;
    spec.details = details ? memcpy(details, spec.details, detail_bytes) : NULL;
    spec.tier = c->set->tier ? c->set : NULL;
    struct key key = {graph_value(graph, 0), graph_port(graph), spec.shape, spec.anchored};
    graph_bind(graph, key.rows, key.port, 0);
    ARRAY_PUSH(c->key_specs, spec);
    ARRAY_PUSH(c->keys, key);
    if (!key_is_table(spec.id) && !key_is_switching(c->set, spec.id) && !computation_failed(c))
        c->key_rows += (size_t)spec.shape.terms * basis_size(spec.shape.primes);
    graph->args.failed |= c->key_rows > c->most_key_rows;
    return key;
}

size_t computation_key_bytes(const struct computation *c, enum key_kind kind) {
    size_t bytes = 0;
    for (size_t i = 0; i < c->key_specs.count; i++)
        if (kind == KEY_KINDS || c->key_specs.at[i].id.kind == kind)
            bytes += key_bytes(c->r.ring, c->key_specs.at[i].shape);
    return bytes;
}

void *computation_scratch(struct computation *c, size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    c->r.graph.args.failed |= !memory;
    return memory;
}
