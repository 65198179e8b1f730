/* The library on a caller's own communicators: even and odd ranks each share a bootstrap, side by
 * side. Run it on at least four ranks. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tutti/mpi.h>

static tutti_error error;
static const uint64_t seed = 1;
static const tutti_keygen_options for_tests = {.test_seed = &seed};

#define expect(condition) ((condition) ? (void)0 : give_up(#condition, __LINE__))

static void give_up(const char *condition, int line) {
    fprintf(stderr, "line %d: %s; the last error was '%s'\n", line, condition, error.message);
    exit(EXIT_FAILURE);
}

static tutti_set *tiny_set(size_t slots, size_t share) {
    tutti_set_options options = TUTTI_OPTIONS(tutti_set_options);
    tutti_set *set = NULL;
    options.allow_insecure = 1;
    options.slots = slots;
    options.share = share;
    expect(!tutti_set_open("tiny", &options, &set, &error));
    return set;
}

/* Each must come back on every rank, or the others would wait for ever. */
static void check_refusals(tutti_runtime *runtime, const tutti_keys *keys, int rank) {
    tutti_set *own = tiny_set(rank ? 128 : 256, 0), *undivided = tiny_set(1, 0);
    tutti_set *own_layout = tiny_set(256, rank ? 2 : 4);
    tutti_secret *no_secret;
    tutti_keys *no_keys;
    tutti_ciphertext *empty;
    expect(tutti_keygen(runtime, own, &for_tests, &no_secret, &no_keys, &error) == TUTTI_MISMATCH);
    expect(strstr(error.message, "rank 1 has another set"));
    expect(tutti_keygen(runtime, own_layout, &for_tests, &no_secret, &no_keys, &error) ==
           TUTTI_MISMATCH);
    expect(tutti_keygen(runtime, undivided, &for_tests, &no_secret, &no_keys, &error) ==
           TUTTI_INVALID);
    expect(!tutti_ciphertext_create(&empty, &error));
    expect(tutti_bootstrap(runtime, keys, empty, empty, &error) == TUTTI_INVALID);
    expect(strstr(error.message, "on rank 0: the ciphertext is empty"));
    tutti_ciphertext *twice[] = {empty, empty};
    expect(tutti_bootstrap_batch(runtime, keys, (const tutti_ciphertext *const *)twice, twice,
                                 rank ? 1 : 2, &error) == TUTTI_INVALID);
    expect(strstr(error.message, "on rank 0: outputs 0 and 1"));
    expect(tutti_bootstrap_batch(runtime, keys, (const tutti_ciphertext *const *)twice, twice,
                                 rank ? 1 : 0, &error) == TUTTI_MISMATCH);
    expect(tutti_bootstrap(runtime, rank ? NULL : keys, empty, empty, &error) == TUTTI_INVALID);
    expect(tutti_keygen(runtime, rank ? NULL : own, &for_tests, &no_secret, &no_keys, &error) ==
           TUTTI_INVALID);
    expect(tutti_keys_load(runtime, rank ? "absent" : NULL, NULL, &no_keys, &error) ==
           TUTTI_INVALID);
    expect(tutti_keys_save(runtime, keys, "/dev/null", NULL, &error) == TUTTI_INVALID);
    expect(strstr(error.message, "share"));
    tutti_ciphertext_free(empty);
    tutti_set_free(own);
    tutti_set_free(own_layout);
    tutti_set_free(undivided);
}

static void run_job(MPI_Comm job, double value) {
    tutti_set *set = tiny_set(256, 1); /* with shared rows, rank 0 could hold every key */
    tutti_runtime *runtime, *alone;
    tutti_secret *secret;
    tutti_keys *keys;
    tutti_ciphertext *x;
    double decrypted;
    int rank;
    MPI_Comm_rank(job, &rank);
    expect(!tutti_mpi_runtime_create(job, NULL, &runtime, &error));
    expect(tutti_keygen(runtime, set, NULL, &secret, &keys, &error) == TUTTI_INSECURE);
    expect(!tutti_keygen(runtime, set, &for_tests, &secret, &keys, &error));
    check_refusals(runtime, keys, rank);

    expect(!tutti_ciphertext_create(&x, &error));
    expect(rank > 0 || !tutti_encrypt_within(runtime, secret, &value, 1, -2, 3, x, &error));
    expect(!tutti_bootstrap(runtime, keys, x, x, &error));
    expect(!tutti_multiply(runtime, keys, x, x, x, &error));
    expect(!tutti_decrypt(runtime, secret, x, &decrypted, 1, &error));
    expect(fabs(decrypted - value * value) < 0.01 && tutti_ciphertext_count(x) == 1);

    expect(!tutti_runtime_create(NULL, &alone, &error));
    expect(tutti_bootstrap(alone, keys, x, x, &error) == TUTTI_MISMATCH &&
           strstr(error.message, "share"));
    tutti_ciphertext_free(x);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
    tutti_runtime_free(alone);
    tutti_runtime_free(runtime);
    tutti_set_free(set);
}

int main(void) {
    tutti_runtime_options options = TUTTI_OPTIONS(tutti_runtime_options);
    tutti_runtime *runtime;
    MPI_Comm job;
    int provided, rank;
    expect(tutti_mpi_runtime_create(MPI_COMM_WORLD, NULL, &runtime, &error) == TUTTI_INVALID);
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    options.isa = rank == 2 ? "none" : NULL;
    expect(tutti_mpi_runtime_create(MPI_COMM_WORLD, &options, &runtime, &error) == TUTTI_INVALID);
    expect(strstr(error.message, "on rank 2: unknown instruction set"));
    expect(tutti_mpi_runtime_create(MPI_COMM_WORLD, NULL, rank == 1 ? NULL : &runtime, &error) ==
           TUTTI_INVALID);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, 0, &job);
    run_job(job, rank % 2 ? 0.9 : -0.5);
    MPI_Comm_free(&job);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
