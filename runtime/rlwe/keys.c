#include "runtime/rlwe/keys.h"

#include "runtime/params/identity.h"

#include <stdlib.h>
#include <string.h>

struct stream_name key_stream(struct key_id id, unsigned term) {
    return (struct stream_name){STREAM_KEYS + id.kind, id.index, id.variant, .term = term};
}

/* Two samples from one stream share a and the error, so their difference would show what they
 * encrypt. The id, the primes and the set decide a sample, and so all three name its stream. */
struct stream_name sample_stream(const struct set *set, struct key_id id, basis primes,
                                 unsigned term) {
    struct stream_name name = key_stream(id, term);
    name.context[0] = primes;
    if (set->revision == REVISION_SHARED) {
        name.context[1] = set_digest(set);
        name.context_words = 2;
    } else if (set->revision >= REVISION_HASHED) {
        memcpy(name.context + 1, set->hash, sizeof set->hash);
        name.context_words = 1 + SET_HASH_WORDS;
    }
    return name;
}

void key_job_encrypt(struct key_job *job, struct sample sample) {
    const struct keygen *k = job->keygen;
    sample.seeds = &k->secret->seeds;
    sample.primes = job->spec->shape.primes;
    sample.borrowed = job->spec->shape.borrowed;
    sample.name = sample_stream(k->set, job->spec->id, sample.primes, job->term);
    sample_begin(k->ring, k->secret, &sample, &job->bench);
    FOR_EACH_PRIME (i, sample.primes) {
        sample_row(k->ring, k->secret, &sample, i, &job->bench);
        panel_store(k->ring, job->rows, i, job->term, job->bench.b, job->bench.a);
    }
}

bool keyring_allocate(struct keyring *keyring, const struct ring *ring,
                      const struct key_spec *specs, size_t count) {
    *keyring = (struct keyring){.arena = {.node = ANY_NODE}};
    for (size_t i = 0; i < count; i++)
        keyring->bytes += key_bytes(ring, specs[i].shape);
    keyring->keys = calloc(count + 1, sizeof *keyring->keys);
    keyring->block = arena_allocate(&keyring->arena, count ? keyring->bytes : 1);
    if (!keyring->keys || !keyring->block.base)
        return false;
    for (char *next = keyring->block.base; keyring->count < count; keyring->count++) {
        const struct key_spec *spec = &specs[keyring->count];
        keyring->keys[keyring->count] = (struct stored_key){spec->id, {spec->shape, next}};
        next += key_bytes(ring, spec->shape);
    }
    return true;
}

void keyring_free(struct keyring *keyring) {
    arena_release(&keyring->arena, &keyring->block);
    arena_close(&keyring->arena);
    free(keyring->keys);
    *keyring = (struct keyring){0};
}

const struct key_rows *keyring_find(const struct keyring *keyring, struct key_id id,
                                    struct key_shape shape) {
    for (const struct stored_key *key = keyring->keys; key < keyring->keys + keyring->count; key++)
        if (key_ids_equal(key->id, id) && !(shape.primes & ~key->rows.shape.primes) &&
            shape.terms <= key->rows.shape.terms)
            return &key->rows;
    return NULL;
}

const struct key_rows *keyring_find_exactly(const struct keyring *keyring, struct key_id id,
                                            struct key_shape shape) {
    const struct key_rows *rows = keyring_find(keyring, id, shape);
    return rows && rows->shape.primes == shape.primes && rows->shape.terms == shape.terms ? rows
                                                                                          : NULL;
}
