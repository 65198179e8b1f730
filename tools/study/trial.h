/* Timed bootstraps of fresh ciphertexts, each decrypted and checked outside the timing. */
#pragma once

#include "runtime/executor/runtime.h"

/* A set with its keys. */
struct subject {
    const struct set *set;
    tutti_secret *secret;
    tutti_keys *keys;
    const uint64_t *seed; /* or NULL */
    double keygen_seconds;
    bool keygen_was_disturbed;
};

/* Call subject_free even after a failure. */
bool subject_create(struct subject *subject, tutti_runtime *runtime, const tutti_set *set,
                    const uint64_t *seed, struct fault *fault);
void subject_free(struct subject *subject);
/* Gives fresh seeds for an encryption. With test keys, it gives the seeds that `number`
 * determines. */
bool subject_seeds(const struct subject *subject, uint64_t number, struct seeds *seeds,
                   struct fault *fault);

struct trial {
    tutti_runtime *runtime;
    const struct subject *subject;
    unsigned batch;
    tutti_ciphertext **ciphertexts; /* the inputs, then the outputs */
    double *expected, *decrypted;
    double *errors;       /* the last run's worst, by ciphertext */
    double summed_errors; /* of every value so far */
    size_t values;
    uint64_t digest; /* of every output so far */
    uint8_t *bits;   /* of a set with gates: the last to be decrypted */
    size_t gates, wrong_gates;
    struct {
        size_t values, wrong;
        double squares, worst_error;
    } tables;                 /* of a set of integers */
    const double *only_value; /* for every slot, in place of the usual values; or NULL */
};

struct run {
    double milliseconds, worst_error;
};

/* Call trial_free even after a failure. */
bool trial_create(struct trial *trial, tutti_runtime *runtime, const struct subject *subject,
                  unsigned batch, struct fault *fault);
void trial_free(struct trial *trial);

/* With a seed, run `number` always has the same ciphertexts. A single slot holds a uniform value in
 * [-1, 1], and n slots hold the ramp 2i/n - 1. A result that is only noise is a failure. */
bool trial_run(struct trial *trial, uint64_t number, struct run *run, struct fault *fault);
/* A run that leaves the digest and the counts as they are. Every slot holds `input`. */
bool trial_rehearse(const struct trial *trial, double input, struct run *run, struct fault *fault);

/* Turns a public call's failure into a fault. */
bool succeeded(tutti_status status, const tutti_error *error, struct fault *fault);
