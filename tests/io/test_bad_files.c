/* Every bad file is refused, with its cause. */
#include "tests/io/fixture.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static void assert_refused(struct fixture *f, const char *cause) {
    tutti_keys *keys = NULL;
    tutti_error error;
    assert_int_equal(load_insecure(f->runtime, f->path, &keys, &error), TUTTI_BAD_FILE);
    assert_null(keys);
    assert_cause(error.message, cause);
}

static void assert_bytes_refused(struct fixture *f, const void *data, size_t count,
                                 const char *cause) {
    write_file(f->path, data, count);
    assert_refused(f, cause);
}

static void refuses_what_is_no_key_file(void **state) {
    struct fixture *f = *state;
    assert_bytes_refused(f, "", 0, "is empty");
    assert_bytes_refused(f, "0.5\n", 4, "not a tutti file");
    assert_bytes_refused(f, (char[4096]){0}, 4096, "not a tutti file");
    unlink(f->path);
    assert_refused(f, "cannot be read");
    assert_int_equal(mkdir(f->path, 0700), 0);
    assert_refused(f, "Is a directory");
    assert_int_equal(rmdir(f->path), 0);
}

static void refuses_a_wrong_length(void **state) {
    struct fixture *f = *state;
    struct bytes file = read_file(f->path);
    for (size_t count = 1; count < file.count; count *= 3)
        assert_bytes_refused(f, file.at, count, "truncated");
    assert_bytes_refused(f, file.at, file.count - 1, "truncated");
    assert_bytes_refused(f, file.at, file.count + 1, "too long");
    test_free(file.at);
}

static void refuses_a_flipped_bit(void **state) {
    struct fixture *f = *state;
    struct bytes file = read_file(f->path);
    for (size_t at = offsetof(struct file_header, kind); at < file.count;
         at += at < 2000 ? 23 : file.count / 17) {
        file.at[at] ^= 1;
        assert_bytes_refused(f, file.at, file.count, "checksum");
        file.at[at] ^= 1;
    }
    file.at[file.count - 1] ^= 1;
    assert_bytes_refused(f, file.at, file.count, "checksum");
    test_free(file.at);
}

/* A file to edit, whose checksums up to the rows are then made right as docs/formats.md says. */
struct draft {
    struct bytes file;
    struct file_header *header;
    struct key_summary *summary;
    int64_t *rotations;
    struct key_record *records;
    char *rows;
    const struct ring *ring;
};

static struct draft draft_of(struct fixture *f) {
    struct draft d = {.ring = &f->ring};
    unlink(f->path);
    assert_ok(tutti_keys_save(f->runtime, f->keys, f->path, NULL, NULL));
    d.file = read_file(f->path);
    d.header = (void *)d.file.at;
    d.summary = (void *)(d.header + 1);
    d.rotations = (void *)((char *)d.summary + block_bytes(sizeof *d.summary));
    d.records = (void *)(d.rotations + d.summary->rotation_count + 1);
    d.rows = (char *)(d.records + d.summary->key_count) + CHECKSUM_BYTES;
    return d;
}

static size_t residue_bytes(const struct ring *ring, unsigned prime) {
    return ring->packed & basis_of(prime) ? ring->word_bytes / 4 * 3 : ring->word_bytes;
}

static size_t row_block_bytes(const struct ring *ring, unsigned prime) {
    return block_bytes(ring->n * residue_bytes(ring, prime));
}

/* The first key's first row of that prime. */
static char *row_of(const struct draft *d, unsigned prime) {
    char *row = d->rows;
    assert_true(d->records->primes & basis_of(prime));
    FOR_EACH_PRIME (lower, d->records->primes & (basis_of(prime) - 1))
        row += d->records->terms * row_block_bytes(d->ring, lower);
    return row;
}

static void refuses_a_row_out_of_place(void **state) {
    struct fixture *f = *state;
    struct draft d = draft_of(f);
    size_t block = row_block_bytes(d.ring, 0);
    assert_true(d.records->terms > 1);
    memcpy(row_of(&d, 0) + block, row_of(&d, 0), block);
    assert_bytes_refused(f, d.file.at, d.file.count, "checksum");
    test_free(d.file.at);
}

static void seal_block(const struct draft *d, void *payload, void *next_block) {
    size_t offset = (char *)payload - d->file.at;
    size_t bytes = (char *)next_block - (char *)payload - CHECKSUM_BYTES;
    uint64_t checksum = XXH3_64bits_withSeed(payload, bytes, d->header->checksum + offset);
    memcpy((char *)payload + bytes, &checksum, sizeof checksum);
}

static void assert_draft_refused(struct fixture *f, struct draft d, const char *cause) {
    d.header->checksum = XXH3_64bits(d.header, offsetof(struct file_header, checksum));
    seal_block(&d, d.summary, d.rotations);
    seal_block(&d, d.rotations, d.records);
    seal_block(&d, d.records, d.rows);
    assert_bytes_refused(f, d.file.at, d.file.count, cause);
    test_free(d.file.at);
}

#define assert_edit_refused(f, edit, cause)                                                        \
    do {                                                                                           \
        struct draft d = draft_of(f);                                                              \
        (edit);                                                                                    \
        assert_draft_refused(f, d, cause);                                                         \
    } while (0)

static void refuses_a_wrong_header(void **state) {
    struct fixture *f = *state;
    assert_edit_refused(f, d.header->version++, "newer");
    assert_edit_refused(f, d.header->version = 0, "malformed header");
    assert_edit_refused(f, d.header->kind++, "holds a secret, not evaluation keys");
    assert_edit_refused(f, d.header->kind = FILE_KINDS, "newer");
    assert_edit_refused(f, d.header->flags |= 2, "newer");
    assert_edit_refused(f, memset(d.header->recipe, 'x', RECIPE_TEXT), "malformed header");
    assert_edit_refused(f, d.header->recipe[0] = 'x', "set that cannot be used");
    assert_edit_refused(f, d.header->set_digest++, "resolves differently");
    assert_edit_refused(f, d.header->primes[1] += 2, "resolves differently");
    assert_edit_refused(f, d.header->prime_count = UINT32_MAX, "resolves differently");
    assert_edit_refused(f, d.header->key++, "another seed");
}

static void refuses_wrong_contents(void **state) {
    struct fixture *f = *state;
    const char *other_keys = "does not hold the keys";
    assert_edit_refused(f, d.summary->rotation_count = UINT32_MAX, "rotations");
    assert_edit_refused(f, d.rotations[0] = 0, "out of range");
    assert_edit_refused(f, d.rotations[0] = f->set->set.slots, "out of range");
    assert_edit_refused(f, d.rotations[0] = d.rotations[1], "repeated");
    assert_edit_refused(f, d.summary->key_count = UINT32_MAX, other_keys);
    assert_edit_refused(f, d.header->file_bytes = d.file.count = d.rows - d.file.at, "length");
    assert_edit_refused(f, d.records[0].id.kind = KEY_KINDS, other_keys);
    assert_edit_refused(f, d.records[0].terms--, "length");
    assert_edit_refused(f, d.records[0].primes = 0, other_keys);
    assert_edit_refused(f, d.records[0].id = d.records[1].id, other_keys);
}

static void relabel(struct draft *d, const char *path, const char *recipe) {
    tutti_set_options options = TUTTI_OPTIONS(tutti_set_options);
    tutti_set *set;
    options.allow_insecure = 1;
    write_file(path, recipe, strlen(recipe));
    assert_ok(tutti_set_open(path, &options, &set, NULL));
    memcpy(d->header->recipe, set->set.recipe, RECIPE_TEXT);
    memcpy(d->header->primes, set->set.primes, sizeof d->header->primes);
    d->header->prime_count = set_prime_count(&set->set);
    d->header->set_digest = set_digest(&set->set);
    tutti_set_free(set);
}

/* Its keys would take terabytes, and recording its circuit whole more memory than tests have. */
static void refuses_a_small_file_that_claims_a_huge_set(void **state) {
    struct fixture *f = *state;
    struct draft d = draft_of(f);
    relabel(&d, f->path,
            "degree = 2^16\ncircuit = paper\nsparse_weight = 64\nbase = 50\ns2c = 39\n"
            "mult = 39 x 36\nboot = 46 x 6\naux = 53\ngamma = 2^11\n");
    d.summary->key_count = 1;
    d.records[0] = (struct key_record){{.kind = KEY_ACCUMULATOR}, 1, basis_of(0)};
    d.rows = (char *)(d.records + 1) + CHECKSUM_BYTES;
    d.header->file_bytes = d.file.count = d.rows - d.file.at + block_bytes(8 << 16);
    assert_draft_refused(f, d, "does not hold the keys");
}

static void set_last_residue(const struct draft *d, unsigned prime, uint64_t residue) {
    size_t bytes = residue_bytes(d->ring, prime);
    char *row = row_of(d, prime);
    memcpy(row + (d->ring->n - 1) * bytes, &residue, bytes);
    seal_block(d, row, row + row_block_bytes(d->ring, prime));
}

/* Returns the residue sizes that it met, a bit each. */
static unsigned check_unreduced_residues(const char *set, const char *circuit) {
    struct fixture *f = fixture_create(set, NULL, circuit);
    struct draft whole = draft_of(f);
    unsigned sizes = 0;
    FOR_EACH_PRIME (prime, whole.records->primes) {
        unsigned size = 1U << residue_bytes(&f->ring, prime);
        if (sizes & size)
            continue;
        sizes |= size;
        assert_edit_refused(f, set_last_residue(&d, prime, f->ring.moduli[prime].p),
                            "not below its prime");
        assert_edit_refused(f, set_last_residue(&d, prime, UINT64_MAX), "not below its prime");
    }
    test_free(whole.file.at);
    fixture_free(f);
    return sizes;
}

static void refuses_residues_that_are_not_reduced(void **state) {
    (void)state;
    unsigned sizes = 0;
    for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++) {
        sizes |= check_unreduced_residues("tiny", circuit_names[circuit]);
        sizes |= check_unreduced_residues("tiny64", circuit_names[circuit]);
    }
    assert_int_equal(sizes, 1 << 3 | 1 << 4 | 1 << 6 | 1 << 8);
}

static void refuses_an_insecure_set_unless_allowed(void **state) {
    struct fixture *f = *state;
    tutti_keys *keys;
    assert_int_equal(tutti_keys_load(f->runtime, f->path, NULL, &keys, NULL), TUTTI_INSECURE);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up_tiny, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(refuses_what_is_no_key_file),
        TEST(refuses_a_wrong_length),
        TEST(refuses_a_flipped_bit),
        TEST(refuses_a_row_out_of_place),
        TEST(refuses_a_wrong_header),
        TEST(refuses_wrong_contents),
        TEST(refuses_a_small_file_that_claims_a_huge_set),
        cmocka_unit_test(refuses_residues_that_are_not_reduced),
        TEST(refuses_an_insecure_set_unless_allowed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
