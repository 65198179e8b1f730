#include "tests/faults/sweep.h"

#include "runtime/batch/batch.h"
#include "runtime/rlwe/public_key.h"
#include "sched/aligned.h"
#include "tests/faults/allocator.h"
#include "tests/wrap.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

/* A second try costs more than a failure, so it follows only a sample of a long call's allocations:
 * this many throughout, and as many at the end, where the runtime changes. Sanitizers are slow, and
 * fail only those. */
#ifdef __SANITIZE_ADDRESS__
enum { SAMPLES = 5, FAILS_ALL = false };
#else
enum { SAMPLES = 24, FAILS_ALL = true };
#endif

#define SAVED_FOLDER "saved"
#define SAVED_FILE SAVED_FOLDER "/file"

/* So that keys and ciphertexts can be compared bit for bit. */
WRAP(bool, seeds_from_system, (struct seeds * seeds, struct fault *fault)) {
    return seeds_from_number(seeds, 1, 0, fault);
}

/* ---- A digest of a scene ---- */

static void mix(uint64_t *digest, const void *memory, size_t bytes) {
    *digest = XXH3_64bits_withSeed(memory, bytes, *digest);
}

static void mix_number(uint64_t *digest, uint64_t number) {
    mix(digest, &number, sizeof number);
}

static size_t size_of(const tutti_ciphertext *x) {
    return ciphertext_size(&x->lineage.set, x->facts);
}

static void mix_ciphertext(uint64_t *digest, const tutti_ciphertext *x) {
    mix_number(digest, x != NULL);
    if (!x || !x->rows)
        return;
    mix(digest, (uint64_t[]){x->lineage.key, x->facts.level, x->facts.count}, 3 * sizeof(uint64_t));
    mix(digest, x->rows, size_of(x));
    mix_number(digest, x->units != NULL);
}

static size_t entries_in(const char *path) {
    size_t count = 0;
    DIR *folder = opendir(path);
    check(folder, "cannot list %s", path);
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void mix_files(uint64_t *digest) {
    char chunk[1 << 16];
    FILE *file = fopen(SAVED_FILE, "rb");
    check(file, "the old file is gone");
    for (size_t bytes; (bytes = fread(chunk, 1, sizeof chunk, file));)
        mix(digest, chunk, bytes);
    fclose(file);
    mix_number(digest, entries_in(SAVED_FOLDER));
    mix_number(digest, entries_in("/proc/self/fd"));
}

static uint64_t digest_of_scene(const struct scene *s) {
    uint64_t digest = 0;
    mix_ciphertext(&digest, s->x);
    mix_ciphertext(&digest, s->y);
    mix_ciphertext(&digest, s->out);
    mix_ciphertext(&digest, s->made.ciphertext);
    if (s->made.set)
        mix_number(&digest, set_digest(&s->made.set->set));
    if (s->made.runtime)
        mix_number(&digest, tutti_runtime_threads(s->made.runtime));
    if (s->made.secret)
        mix(&digest, s->made.secret->secret.rows, s->made.secret->secret.bytes);
    if (s->made.keys)
        mix(&digest, s->made.keys->keyring.block.base, s->made.keys->keyring.bytes);
    if (s->made.public_key)
        mix(&digest, s->made.public_key->rows, public_key_bytes(&s->made.public_key->lineage.set));
    if (s->made.batch)
        mix(&digest, s->made.batch->bytes, tutti_batch_bytes(s->made.batch));
    mix(&digest, s->made.values, sizeof s->made.values);
    mix(&digest, s->made.bytes, sizeof s->made.bytes);
    mix_files(&digest);
    return digest;
}

/* ---- Attempts ---- */

static tutti_ciphertext *copy_of(const tutti_ciphertext *x) {
    tutti_ciphertext *copy = empty_ciphertext();
    if (!x)
        return copy;
    *copy = *x;
    copy->capacity = size_of(x);
    copy->rows = allocate_aligned(ROW_ALIGN, copy->capacity);
    check(copy->rows, "out of memory");
    memcpy(copy->rows, x->rows, copy->capacity);
    assert_true(copy_units(x->units, x->facts.count, &copy->units, &(struct fault){0}));
    return copy;
}

static void set_scene(struct scene *s, const struct sweep *sweep) {
    *s = (struct scene){.runtime = runtime_with(sweep->threads ? sweep->threads : 1, NULL),
                        .x = copy_of(sweep->x),
                        .y = copy_of(sweep->y),
                        .out = copy_of(sweep->out),
                        .path = SAVED_FILE};
    if (sweep->planned)
        assert_ok(tutti_keys_place(s->runtime, sweep->planned, NULL));
}

static void write_old_file(void) {
    FILE *file = fopen(SAVED_FILE, "w");
    check(file && fputs("old", file) >= 0 && fclose(file) == 0, "cannot write " SAVED_FILE);
}

static void strike_scene(struct scene *s) {
    struct stat status;
    tutti_runtime_free(s->runtime);
    free_ciphertexts((tutti_ciphertext *[]){s->x, s->y, s->out, s->made.ciphertext}, 4);
    tutti_batch_free(s->made.batch);
    tutti_set_free(s->made.set);
    tutti_runtime_free(s->made.runtime);
    tutti_secret_free(s->made.secret);
    tutti_keys_free(s->made.keys);
    tutti_public_key_free(s->made.public_key);
    if (stat(SAVED_FILE, &status) != 0 || status.st_size != sizeof "old" - 1)
        write_old_file();
}

struct outcome {
    size_t allocations;
    uint64_t digest;
};

static struct outcome undisturbed(const struct sweep *sweep) {
    struct scene scene;
    set_scene(&scene, sweep);
    fail_allocation(SIZE_MAX);
    check(sweep->call(&scene) == TUTTI_OK, "%s: %s", sweep->name, scene.error.message);
    size_t allocations = stop_failing();
    struct outcome outcome = {allocations, digest_of_scene(&scene)};
    strike_scene(&scene);
    return outcome;
}

#define check_attempt(condition, complaint)                                                        \
    check(condition, "%s, failing allocation %zu: " complaint " (%s)", sweep->name, number,        \
          scene.error.message)

static void attempt(const struct sweep *sweep, size_t number, uint64_t expected, bool tries_again) {
    struct holdings held = current_holdings();
    struct scene scene;
    set_scene(&scene, sweep);
    uint64_t before = digest_of_scene(&scene);
    fail_allocation(number);
    tutti_status status = sweep->call(&scene);
    check_attempt(stop_failing() > number, "it was never made");
    if (status != TUTTI_OK) {
        check_attempt(status == TUTTI_NO_MEMORY && scene.error.status == status &&
                          strstr(scene.error.message, "memory"),
                      "the wrong error");
        check_attempt(digest_of_scene(&scene) == before, "something changed");
        check_attempt(!tries_again || sweep->call(&scene) == TUTTI_OK, "a second try fails");
    }
    if (status == TUTTI_OK || tries_again)
        check_attempt(digest_of_scene(&scene) == expected, "the wrong result");
    strike_scene(&scene);
    check_attempt(current_holdings().blocks == held.blocks, "a block leaks");
    check_attempt(current_holdings().mapped_bytes == held.mapped_bytes, "a mapping leaks");
}

void fail_each_allocation(struct sweep sweep) {
    undisturbed(&sweep); /* after which a file's set is remembered, as it is in each attempt */
    struct outcome outcome = undisturbed(&sweep);
    for (size_t number = 0; number < outcome.allocations; number++) {
        bool sampled = number + SAMPLES >= outcome.allocations ||
                       random_word() % outcome.allocations < SAMPLES;
        if (sampled || FAILS_ALL)
            attempt(&sweep, number, outcome.digest, sampled);
    }
    print_message("%s: %zu allocations\n", sweep.name, outcome.allocations);
}

/* ---- The folder ---- */

static char folder[PATH_MAX];

int enter_scratch_folder(__attribute__((unused)) void **state) {
    snprintf(folder, sizeof folder, "%s/tutti-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    if (!mkdtemp(folder) || chdir(folder) != 0 || mkdir(SAVED_FOLDER, 0700) != 0)
        return -1;
    write_old_file();
    /* Two nodes bring in the placing of keys, and a described machine loads quickly. */
    return setenv("HWLOC_SYNTHETIC", "numa:2 core:1 pu:1", 1);
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *status,
                        __attribute__((unused)) int kind, __attribute__((unused)) struct FTW *at) {
    return remove(path);
}

int leave_scratch_folder(__attribute__((unused)) void **state) {
    return nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}
