#include "tools/study/trial.h"

#include "runtime/api/encrypt.h"
#include "runtime/executor/cluster.h"
#include "sched/clock.h"
#include "tools/study/disturbance.h"
#include "tools/study/gate_trial.h"
#include "tools/study/table_trial.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

bool succeeded(tutti_status status, const tutti_error *error, struct fault *fault) {
    return status == TUTTI_OK || fail(fault, (enum fault_kind)status, "%s", error->message);
}

bool subject_create(struct subject *subject, tutti_runtime *runtime, const tutti_set *set,
                    const uint64_t *seed, struct fault *fault) {
    *subject = (struct subject){.set = &set->set, .seed = seed};
    tutti_keygen_options options = TUTTI_OPTIONS(tutti_keygen_options);
    tutti_error error;
    static const uint64_t common_seed = 1; /* ranks make only test keys */
    options.test_seed = !seed && is_clustered(runtime) ? &common_seed : seed;
    struct disturbance disturbance = {0};
    struct delays before = delays_now("");
    uint64_t start = clock_nanos();
    tutti_status status =
        tutti_keygen(runtime, set, &options, &subject->secret, &subject->keys, &error);
    subject->keygen_seconds = seconds_since(start);
    disturbance_add(&disturbance, &before, runtime);
    subject->keygen_was_disturbed = is_disturbed(disturbance);
    return succeeded(status, &error, fault);
}

void subject_free(struct subject *subject) {
    tutti_secret_free(subject->secret);
    tutti_keys_free(subject->keys);
    *subject = (struct subject){0};
}

bool subject_seeds(const struct subject *subject, uint64_t number, struct seeds *seeds,
                   struct fault *fault) {
    return subject->seed ? seeds_from_number(seeds, *subject->seed, number, fault)
                         : seeds_from_system(seeds, fault);
}

/* A batch of gates is three ciphertexts of that many bits; a chain of tables has three too. */
static size_t ciphertext_count(const struct trial *trial) {
    return set_has_gates(trial->subject->set)
               ? 3
               : (2 + (size_t)set_has_integers(trial->subject->set)) * trial->batch;
}

bool trial_create(struct trial *trial, tutti_runtime *runtime, const struct subject *subject,
                  unsigned batch, struct fault *fault) {
    size_t values = set_values(subject->set);
    *trial = (struct trial){.runtime = runtime, .subject = subject, .batch = batch};
    trial->ciphertexts = calloc(ciphertext_count(trial), sizeof(tutti_ciphertext *));
    trial->expected = calloc((set_has_integers(subject->set) ? 3 : 1) * (batch * values),
                             sizeof *trial->expected);
    trial->decrypted = calloc(values, sizeof *trial->decrypted);
    trial->errors = calloc(batch, sizeof *trial->errors);
    trial->bits = calloc(batch, 1);
    bool created =
        trial->ciphertexts && trial->bits && trial->errors && trial->expected && trial->decrypted;
    for (size_t i = 0; created && i < ciphertext_count(trial); i++)
        created = tutti_ciphertext_create(&trial->ciphertexts[i], NULL) == TUTTI_OK;
    return created || out_of_memory(fault, "the batch");
}

void trial_free(struct trial *trial) {
    for (size_t i = 0; trial->ciphertexts && i < ciphertext_count(trial); i++)
        tutti_ciphertext_free(trial->ciphertexts[i]);
    free(trial->ciphertexts);
    free(trial->expected);
    free(trial->decrypted);
    free(trial->errors);
    free(trial->bits);
    *trial = (struct trial){0};
}

static void choose_values(const struct set *set, const struct seeds *seeds, double *values) {
    size_t count = set_values(set);
    uint64_t words[2];
    private_words(seeds, (struct stream_name){.kind = STREAM_TEST_VALUES}, words, 2);
    for (size_t i = 0; i < count; i++)
        values[i] = set->slots == 1 ? (double)(words[i] >> 11) * 0x1p-52 - 1
                                    : 2 * (double)i / (double)count - 1;
}

static bool encrypt_input(struct trial *trial, uint64_t number, unsigned lane,
                          struct fault *fault) {
    const struct subject *s = trial->subject;
    struct values values = {trial->expected + (size_t)lane * set_values(s->set),
                            set_values(s->set)};
    struct seeds fresh;
    if (!subject_seeds(s, number * trial->batch + lane, &fresh, fault))
        return false;
    choose_values(s->set, &fresh, trial->expected + lane * values.count);
    for (size_t i = 0; trial->only_value && i < values.count; i++)
        trial->expected[lane * values.count + i] = *trial->only_value;
    if (!encrypt_with_seeds(trial->runtime, s->secret, &fresh,
                            (struct cleartext){values, .level = s->set->entry_level},
                            trial->ciphertexts[lane], fault))
        return false;
    /* The error is measured here, so no estimate may refuse a set that keeps few bits. */
    trial->ciphertexts[lane]->facts.trust = RANGE_UNKNOWN;
    return true;
}

static bool check_output(struct trial *trial, unsigned lane, struct run *run, struct fault *fault) {
    const struct set *set = trial->subject->set;
    const tutti_ciphertext *out = trial->ciphertexts[trial->batch + lane];
    size_t count = set_values(set), row_bytes = set_row_bytes(set);
    tutti_error error;
    if (!succeeded(tutti_decrypt_raw(trial->runtime, trial->subject->secret, out, trial->decrypted,
                                     count, &error),
                   &error, fault))
        return false;
    double *worst = &trial->errors[lane];
    *worst = 0;
    for (size_t i = 0; i < count; i++) {
        double off = fabs(trial->decrypted[i] - trial->expected[lane * count + i]);
        *worst = fmax(*worst, off);
        trial->summed_errors += off;
    }
    trial->values += count;
    run->worst_error = fmax(run->worst_error, *worst);
    trial->digest = XXH3_64bits_withSeed(out->rows, ciphertext_bytes(row_bytes, out->facts.level),
                                         trial->digest);
    return run->worst_error < 0.5 || fail(fault, FAULT_INVALID,
                                          "%s bootstraps to noise: a value is off by %.3g; give it "
                                          "wider primes or a smaller gamma",
                                          set_title(set).text, run->worst_error);
}

bool trial_run(struct trial *trial, uint64_t number, struct run *run, struct fault *fault) {
    if (set_has_gates(trial->subject->set))
        return gate_trial_run(trial, number, run, fault);
    if (set_has_integers(trial->subject->set))
        return table_trial_run(trial, number, run, fault);
    tutti_error error;
    for (unsigned lane = 0; lane < trial->batch; lane++)
        if (!encrypt_input(trial, number, lane, fault))
            return false;
    uint64_t start = clock_nanos();
    tutti_status status = tutti_bootstrap_batch(
        trial->runtime, trial->subject->keys, (const tutti_ciphertext *const *)trial->ciphertexts,
        trial->ciphertexts + trial->batch, trial->batch, &error);
    *run = (struct run){.milliseconds = seconds_since(start) * 1e3};
    bool right = succeeded(status, &error, fault);
    for (unsigned lane = 0; right && lane < trial->batch; lane++)
        right = check_output(trial, lane, run, fault);
    return right;
}

bool trial_rehearse(const struct trial *trial, double input, struct run *run, struct fault *fault) {
    struct trial scratch = *trial;
    scratch.only_value = &input;
    return trial_run(&scratch, 0, run, fault);
}
