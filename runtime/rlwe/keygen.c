#include "runtime/rlwe/keygen.h"

#include "runtime/rlwe/secret_memory.h"

#include <sodium.h>

struct loop {
    struct keygen keygen;
    const struct keyring *keyring;
    const struct key_spec *specs;
};

static size_t terms_to_make(const struct loop *loop, size_t key) {
    return loop->keygen.secret || key_is_table(loop->specs[key].id) ? loop->specs[key].shape.terms
                                                                    : 0;
}

static void make_term(void *context, size_t index, void *scratch) {
    const struct loop *loop = context;
    const struct ring *ring = loop->keygen.ring;
    size_t key = 0;
    for (; index >= terms_to_make(loop, key); key++)
        index -= terms_to_make(loop, key);
    struct keygen keygen = loop->keygen;
    keygen.set = loop->specs[key].tier ? loop->specs[key].tier : keygen.set;
    struct key_job job = {&keygen, &loop->specs[key], &loop->keyring->keys[key].rows,
                          (unsigned)index, workbench_in(ring, scratch)};
    job.spec->make(&job);
    if (!key_is_table(job.spec->id))
        sodium_memzero(scratch, workbench_bytes(ring));
}

/* In rounds, so that progress is reported on the caller's thread. */
static bool make_all_terms(struct loop *loop, struct team *team, const struct keygen_order *order) {
    enum { TERMS_PER_WORKER = 64 };
    size_t total = 0, round = (size_t)TERMS_PER_WORKER * team_size(team);
    for (size_t key = 0; key < loop->keyring->count; key++)
        total += terms_to_make(loop, key);
    for (size_t begin = 0; begin < total; begin += round) {
        size_t end = begin + round < total ? begin + round : total;
        if (!team_for(team, begin, end, workbench_bytes(loop->keygen.ring), make_term, loop))
            return out_of_memory(order->fault, "key generation");
        if (!progress_advance(order->progress, order->secret ? "making keys" : "making tables",
                              (double)end / (double)total, order->fault))
            return false;
    }
    return true;
}

static struct complex_row fill_roots(const struct ring *ring, double *memory) {
    struct complex_row roots = {memory, memory + 2 * ring->n};
    for (size_t k = 0; k < 2 * ring->n; k++)
        roots.re[k] = (double)k / (double)(2 * ring->n);
    ring->backend.real->unit_roots(roots, roots.re, 2 * ring->n);
    return roots;
}

static const uint32_t *fill_slot_exponents(const struct ring *ring, uint32_t *exponents) {
    for (size_t j = 0; j < ring->n / 2; j++)
        exponents[j] = j ? ring_compose(ring, exponents[j - 1], 5) : 1;
    return exponents;
}

bool keyring_generate(struct keyring *keyring, const struct keygen_order *order,
                      struct team *team) {
    const struct ring *ring = order->ring;
    size_t bytes =
        workbench_bytes(ring) + 4 * ring->n * sizeof(double) + ring->n / 2 * sizeof(uint32_t);
    char *memory = secret_allocate(bytes);
    if (!memory)
        return out_of_memory(order->fault, "key generation");
    struct workbench bench = workbench_in(ring, memory);
    if (order->secret && order->sample_sparse) {
        order->sample_sparse(order->set, &order->secret->seeds, bench.integers);
        load_integers(ring, &bench);
        transform_integers(ring, &bench, 0, 1, bench.spare);
    }
    struct complex_row roots = fill_roots(ring, (void *)(memory + workbench_bytes(ring)));
    const uint32_t *exponents = fill_slot_exponents(ring, (void *)(roots.im + 2 * ring->n));
    struct loop loop = {
        {ring, order->set, roots, exponents, order->secret, bench.integers, bench.spare},
        keyring,
        order->specs};
    bool made = make_all_terms(&loop, team, order);
    secret_release(memory, bytes);
    return made;
}
