#include "tools/study/table_trial.h"

#include "runtime/api/encrypt.h"
#include "runtime/ckks/decryption.h"
#include "sched/clock.h"

#include <math.h>
#include <stdlib.h>
#include <tutti/table.h>
#include <xxhash.h>

/* The ciphertexts of a lane, and its rows of `expected`. A result first holds the next one's input.
 */
enum { OLDER, NEWER, RESULT };

static tutti_ciphertext **link_of(const struct trial *trial, unsigned link, unsigned lane) {
    return &trial->ciphertexts[link * trial->batch + lane];
}

static double *values_of(const struct trial *trial, unsigned link, unsigned lane) {
    return trial->expected + (size_t)(link * trial->batch + lane) * trial->subject->set->slots;
}

static void draw(const struct set *set, uint64_t *state, double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *state = XXH3_64bits(state, sizeof *state);
        values[i] = (double)(*state % set->tables.modulus);
    }
}

static bool start_chain(struct trial *trial, unsigned lane, uint64_t *state, struct fault *fault) {
    const struct subject *s = trial->subject;
    bool started = true;
    for (unsigned link = OLDER; started && link <= NEWER; link++) {
        struct seeds fresh;
        struct cleartext clear = {{values_of(trial, link, lane), s->set->slots},
                                  .level = s->set->exit_level};
        draw(s->set, state, values_of(trial, link, lane), s->set->slots);
        started = subject_seeds(s, ~(uint64_t)(2 * lane + link), &fresh, fault) &&
                  encrypt_with_seeds(trial->runtime, s->secret, &fresh, clear,
                                     *link_of(trial, link, lane), fault);
    }
    return started;
}

/* On a set of weight 1, the input is the last result alone. No table is constant, since a constant
 * result would have no noise. */
static bool prepare_lane(struct trial *trial, uint64_t number, unsigned lane, tutti_table **table,
                         struct fault *fault) {
    const struct subject *s = trial->subject;
    double entries[MAX_MODULUS] = {0}, *values = values_of(trial, RESULT, lane);
    tutti_ciphertext *input = *link_of(trial, RESULT, lane);
    unsigned p = s->set->tables.modulus;
    bool adds = s->set->tables.weight > 1;
    struct seeds seeds;
    uint64_t state;
    tutti_error error;
    if (!subject_seeds(s, number * trial->batch + lane, &seeds, fault))
        return false;
    private_words(&seeds, (struct stream_name){.kind = STREAM_TEST_VALUES}, &state, 1);
    if (!(*link_of(trial, OLDER, lane))->rows && !start_chain(trial, lane, &state, fault))
        return false;
    draw(s->set, &state, entries, p);
    entries[0] = entries[0] == entries[1] ? fmod(entries[0] + 1, p) : entries[0];
    draw(s->set, &state, values, s->set->slots);
    bool ready = !tutti_add_plain(trial->runtime, s->keys, *link_of(trial, NEWER, lane), values,
                                  s->set->slots, input, &error) &&
                 !(adds && tutti_add(trial->runtime, s->keys, *link_of(trial, OLDER, lane), input,
                                     input, &error)) &&
                 !tutti_table_create(tutti_keys_set(s->keys), entries, p, table, &error);
    for (size_t i = 0; i < s->set->slots; i++)
        values[i] = entries[(unsigned)(values[i] + values_of(trial, NEWER, lane)[i] +
                                       adds * values_of(trial, OLDER, lane)[i]) %
                            p];
    return ready || succeeded(error.status, &error, fault);
}

/* A chain goes on from what was decrypted, so that a wrong value counts once. */
static bool check_lane(struct trial *trial, unsigned lane, struct fault *fault) {
    const struct set *set = trial->subject->set;
    const struct ring *ring = runtime_ring(trial->runtime, set, fault);
    tutti_ciphertext *result = *link_of(trial, RESULT, lane);
    double *found = trial->decrypted, *expected = values_of(trial, RESULT, lane);
    if (!ring || !(decrypt_values(ring, set, &trial->subject->secret->secret,
                                  halves_of(ring, result->rows, result->facts.level),
                                  result->facts.level, found, set->slots) ||
                   out_of_memory(fault, "decryption")))
        return false;
    for (size_t i = 0; i < set->slots; i++) {
        double error = fabs(remainder(found[i] - expected[i], set->tables.modulus));
        trial->tables.squares += error * error;
        trial->tables.worst_error = fmax(trial->tables.worst_error, error);
        trial->tables.wrong += error >= 0.5;
    }
    trial->tables.values += set->slots;
    trial->digest =
        XXH3_64bits_withSeed(result->rows, ciphertext_size(set, result->facts), trial->digest);
    round_to_integers(set, found, set->slots);
    for (size_t i = 0; i < set->slots; i++) {
        values_of(trial, OLDER, lane)[i] = values_of(trial, NEWER, lane)[i];
        values_of(trial, NEWER, lane)[i] = found[i];
    }
    *link_of(trial, RESULT, lane) = *link_of(trial, OLDER, lane);
    *link_of(trial, OLDER, lane) = *link_of(trial, NEWER, lane);
    *link_of(trial, NEWER, lane) = result;
    return true;
}

bool table_trial_run(struct trial *trial, uint64_t number, struct run *run, struct fault *fault) {
    tutti_table **tables = calloc(trial->batch, sizeof(tutti_table *));
    tutti_ciphertext **results = link_of(trial, RESULT, 0);
    tutti_error error;
    bool done = tables || out_of_memory(fault, "the batch");
    for (unsigned lane = 0; done && lane < trial->batch; lane++)
        done = prepare_lane(trial, number, lane, &tables[lane], fault);
    uint64_t start = clock_nanos();
    done = done && succeeded(tutti_lookup_batch(trial->runtime, trial->subject->keys,
                                                (const tutti_table *const *)tables,
                                                (const tutti_ciphertext *const *)results, results,
                                                trial->batch, &error),
                             &error, fault);
    *run = (struct run){.milliseconds = seconds_since(start) * 1e3};
    for (unsigned lane = 0; tables && lane < trial->batch; lane++) {
        done = done && check_lane(trial, lane, fault);
        tutti_table_free(tables[lane]);
    }
    free(tables);
    return done;
}
