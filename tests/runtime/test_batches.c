/* Batches, against a formula in the clear. */
#include "runtime/batch/batch.h"
#include "runtime/batch/envelope.h"
#include "tests/runtime/programs.h"

enum { COLUMNS = 3, RESULTS = 2 };

/* Of a row (x0, x1, y) in [-2, 2]^2 x [0, 1], the results are x y + shift. */
static tutti_program *new_product(const char *set_name, size_t batch, double shift) {
    tutti_program *p = new_program();
    tutti_node x = tutti_program_input(p, 2, -2, 2), y = tutti_program_input(p, 1, 0, 1);
    tutti_program_output(p, tutti_program_add_constant(p, tutti_program_multiply(p, x, y), shift));
    struct set set = set_with(set_name, "slots = 64");
    tutti_compile_options options = {.set = (const tutti_set *)&set, .batch = batch};
    assert_done(tutti_program_compile(p, &options, &error));
    return p;
}

struct trial {
    tutti_program *program;
    struct party party;
    tutti_public_key *key;
    size_t rows;
    double (*table)[COLUMNS];
    double *found; /* with room for the inputs or the results */
    uint8_t *refusals;
};

static struct trial trial_of(const char *set_name, size_t batch, size_t rows, unsigned threads) {
    struct trial t = {new_product(set_name, batch, 1), .rows = rows,
                      .table = calloc(rows, sizeof *t.table),
                      .found = calloc(rows, sizeof *t.table), .refusals = calloc(rows, 1)};
    t.party = party_for(t.program, threads);
    assert_done(tutti_public_key_create(t.party.runtime, t.party.secret, &t.key, &error));
    for (size_t r = 0; r < rows; r++) {
        random_values(t.table[r], 2, -2, 2);
        t.table[r][2] = r % 5 ? uniform(0, 1) : (double)(r % 2); /* the ends are in range */
    }
    return t;
}

static void trial_free(struct trial *t) {
    tutti_public_key_free(t->key);
    party_free(&t->party);
    tutti_program_free(t->program);
    free(t->table);
    free(t->found);
    free(t->refusals);
}

static tutti_batch *encrypted_rows(const struct trial *t, size_t rows, bool is_public) {
    tutti_runtime *runtime = t->party.runtime;
    tutti_batch *batch;
    assert_done(is_public ? tutti_batch_public_encrypt(runtime, t->key, t->program, *t->table, rows,
                                                       COLUMNS, &batch, &error)
                          : tutti_batch_encrypt(runtime, t->party.secret, t->program, *t->table,
                                                rows, COLUMNS, &batch, &error));
    return batch;
}

static tutti_batch *results_of(const struct trial *t, const tutti_batch *inputs) {
    tutti_batch *results;
    assert_done(
        tutti_batch_run(t->party.runtime, t->party.keys, t->program, inputs, &results, &error));
    return results;
}

static tutti_status decrypt(const struct trial *t, const tutti_batch *batch, bool is_raw,
                            tutti_error *error) {
    return (is_raw ? tutti_batch_decrypt_raw : tutti_batch_decrypt)(
        t->party.runtime, t->party.secret, batch, t->found,
        tutti_batch_rows(batch) * tutti_batch_columns(batch), t->refusals, error);
}

static bool is_in_range(const double *row) {
    return fabs(row[0]) <= 2 && fabs(row[1]) <= 2 && row[2] >= 0 && row[2] <= 1;
}

/* Exactly the rows out of range are refused, and the others are within their errors. */
static void assert_right_or_refused(const struct trial *t, const tutti_batch *batch, bool is_raw) {
    size_t columns = tutti_batch_columns(batch);
    double errors[COLUMNS];
    bool are_all_valid = true;
    tutti_status status = decrypt(t, batch, is_raw, NULL);
    tutti_batch_errors(batch, errors);
    for (size_t r = 0; r < tutti_batch_rows(batch); r++) {
        const double *row = t->table[r], *found = t->found + r * columns;
        are_all_valid &= is_in_range(row);
        assert_int_equal(t->refusals[r], is_in_range(row) ? 0 : TUTTI_REFUSED_INPUT);
        for (size_t i = 0; i < columns; i++)
            if (t->refusals[r])
                assert_true(isnan(found[i]));
            else
                assert_near(found[i], tutti_batch_has_results(batch) ? row[i] * row[2] + 1 : row[i],
                            fmin(errors[i], 0.05));
    }
    assert_int_equal(status, are_all_valid ? TUTTI_OK : TUTTI_UNRELIABLE);
}

TEST(any_number_of_rows_is_right_or_refused) {
    static const size_t batches[] = {1, 8, 1000};
    for (size_t k = 0; k < 2 * COUNT(batches); k++) {
        struct trial t =
            trial_of(tiny_sets[k % 2], batches[k / 2], 3 * 64 + 5, 1 + (unsigned)k % 3);
        size_t group = tutti_program_rows(t.program), counts[] = {1, group, 3 * group + 5};
        assert_true((group > 1) == (batches[k / 2] > 1));
        t.table[group][0] = 2.001;
        t.table[3 * group + 4][2] = -1e300;
        for (size_t i = 0; i < 2 * COUNT(counts); i++) {
            tutti_batch *inputs = encrypted_rows(&t, counts[i / 2], i % 2),
                        *results = results_of(&t, inputs);
            assert_int_equal(tutti_batch_rows(results), counts[i / 2]);
            assert_int_equal(tutti_batch_columns(results), RESULTS);
            for (size_t v = 0; v < 3; v++) {
                assert_int_equal(tutti_batch_vector_length(inputs, v), 2 - v);
                assert_int_equal(tutti_batch_vector_length(results, v), v ? 0 : RESULTS);
            }
            assert_right_or_refused(&t, inputs, false);
            assert_right_or_refused(&t, results, false);
            assert_right_or_refused(&t, results, true);
            tutti_batch_free(inputs);
            tutti_batch_free(results);
        }
        trial_free(&t);
    }
}

TEST(the_message_names_the_first_refused_rows) {
    struct trial t = trial_of("tiny", 1000, 33000, 2); /* with two blocks of marks */
    for (size_t r = 32765; r < 32772; r++)
        t.table[r][1] = 3;
    tutti_batch *inputs = encrypted_rows(&t, t.rows, false), *results = results_of(&t, inputs);
    assert_right_or_refused(&t, results, false);
    assert_refused(decrypt(&t, results, false, &error),
                   "7 of 33000 rows are refused: rows 32765, 32766, 32767, 32768, 32769 and 2 "
                   "more, where a value is outside its input's range");
    tutti_batch_free(inputs);
    tutti_batch_free(results);
    trial_free(&t);
}

/* ---- What a server sees ---- */

static const uint8_t *hidden_marks(const tutti_batch *batch) {
    return (const uint8_t *)batch->bytes + tutti_batch_bytes(batch) - CHECKSUM_BYTES -
           tutti_batch_rows(batch) / 8;
}

/* With no row marked, the bits must still look random, and be new for each batch. */
TEST(marks_are_hidden) {
    struct trial t = trial_of("tiny", 1000, 2048, 1);
    for (int is_public = 0; is_public < 2; is_public++) {
        tutti_batch *one = encrypted_rows(&t, t.rows, is_public),
                    *other = encrypted_rows(&t, t.rows, is_public);
        unsigned ones = 0, differences = 0;
        for (size_t i = 0; i < t.rows / 8; i++) {
            ones += (unsigned)__builtin_popcount(hidden_marks(one)[i]);
            differences +=
                (unsigned)__builtin_popcount(hidden_marks(one)[i] ^ hidden_marks(other)[i]);
        }
        assert_near(ones, 1024, 200); /* nine deviations */
        assert_near(differences, 1024, 200);
        tutti_batch_free(one);
        tutti_batch_free(other);
    }
    trial_free(&t);
}

TEST(only_its_secret_opens_an_envelope) {
    struct trial t = trial_of("tiny64", 1, 1, 1);
    const struct ring *ring = party_ring(&t.party);
    uint16_t envelope[2 * TINY_DEGREE];
    tutti_secret *stranger;
    struct fault fault;
    assert_done(
        tutti_secret_create(t.party.runtime, tutti_program_set(t.program), &stranger, &error));
    for (int is_public = 0; is_public < 2; is_public++) {
        struct seeds key, found;
        assert_true(seal_envelope(ring, is_public ? by_key(t.key) : by_secret(t.party.secret),
                                  envelope, &key, &fault));
        assert_true(
            open_envelope(ring, &t.party.secret->secret, is_public, envelope, &found, &fault));
        assert_memory_equal(found.private, key.private, SEED_BYTES);
        assert_true(open_envelope(ring, &stranger->secret, is_public, envelope, &found, &fault));
        assert_memory_not_equal(found.private, key.private, SEED_BYTES);
    }
    tutti_secret_free(stranger);
    trial_free(&t);
}

/* For writing over a block, with a sound checksum. */
static struct writer writer_at(const tutti_batch *batch, uint64_t offset) {
    return (struct writer){
        .memory = batch->bytes, .header_checksum = batch->reader.header.checksum, .offset = offset};
}

/* Clearing a mark shows the row that was encrypted in its place. */
TEST(a_row_out_of_range_never_reaches_the_server) {
    struct trial t = trial_of("tiny", 8, 8, 1);
    t.table[3][1] = 2.5;
    tutti_batch *batch = encrypted_rows(&t, t.rows, false);
    uint8_t marks = *hidden_marks(batch) ^ 1 << 3;
    struct fault fault;
    struct writer writer = writer_at(batch, tutti_batch_bytes(batch) - block_bytes(1));
    assert_true(write_block(&writer, &marks, 1, &fault));
    assert_done(decrypt(&t, batch, false, &error));
    for (size_t i = 0; i < COLUMNS; i++)
        assert_near(t.found[(size_t)3 * COLUMNS + i], i < 2 ? 0 : 0.5, 0.01);
    tutti_batch_free(batch);
    trial_free(&t);
}

/* ---- Mistakes ---- */

TEST(bad_tables_are_refused) {
    struct trial t = trial_of("tiny", 8, 9, 1), other = trial_of("tiny64", 8, 1, 1);
    tutti_program *open = new_program();
    tutti_batch *batch = NULL;
#define ENCRYPT(program, rows, columns)                                                            \
    tutti_batch_encrypt(t.party.runtime, t.party.secret, program, *t.table, rows, columns, &batch, \
                        &error)
    assert_refused(ENCRYPT(t.program, 0, COLUMNS), "the batch is empty");
    assert_refused(ENCRYPT(t.program, TUTTI_MAX_ROWS + 1, COLUMNS), "too many");
    assert_refused(ENCRYPT(t.program, 9, 2), "a row has 2 values, but the program takes 3");
    assert_refused(ENCRYPT(other.program, 9, COLUMNS), "make a key for this program");
    assert_refused(ENCRYPT(open, 9, COLUMNS), "not compiled");
    t.table[8][1] = -INFINITY;
    assert_refused(ENCRYPT(t.program, 9, COLUMNS), "row 8 has an infinity in column 1");
    t.table[4][2] = NAN;
    assert_refused(ENCRYPT(t.program, 9, COLUMNS), "row 4 has NaN in column 2");
    assert_null(batch);
    tutti_program_free(open);
    trial_free(&t);
    trial_free(&other);
}

TEST(a_batch_suits_one_program_and_one_secret) {
    struct trial t = trial_of("tiny", 8, 9, 1);
    struct party stranger =
        party_with(t.party.set, runtime_with(1, NULL), 2, (struct rotations){0});
    tutti_program *shifted = new_product("tiny", 8, 0.5), *wider = new_product("tiny", 1, 1);
    tutti_batch *inputs = encrypted_rows(&t, t.rows, false), *results = results_of(&t, inputs),
                *none = NULL;
    tutti_runtime *runtime = t.party.runtime;
    assert_refused(tutti_batch_run(runtime, t.party.keys, shifted, inputs, &none, &error),
                   "another program");
    assert_refused(tutti_batch_run(runtime, t.party.keys, wider, inputs, &none, &error),
                   "another program");
    assert_refused(tutti_batch_run(runtime, stranger.keys, t.program, inputs, &none, &error),
                   "the batch is under key");
    assert_refused(tutti_batch_run(runtime, t.party.keys, t.program, results, &none, &error),
                   "has results, not inputs");
    assert_refused(
        tutti_batch_decrypt(runtime, stranger.secret, results, t.found, 18, NULL, &error),
        "the batch is under key");
    assert_refused(tutti_batch_decrypt(runtime, t.party.secret, results, t.found, 17, NULL, &error),
                   "room for 17 values, but the batch has 9 rows of 2");
    assert_refused(tutti_batch_write(results, t.found, 8, &error), "but there are 8");
    assert_null(none);
    tutti_batch_free(inputs);
    tutti_batch_free(results);
    tutti_program_free(shifted);
    tutti_program_free(wider);
    party_free(&stranger);
    trial_free(&t);
}

TEST(any_damage_is_found) {
    struct trial t = trial_of("tiny", 8, 9, 1);
    tutti_batch *inputs = encrypted_rows(&t, t.rows, true), *results = results_of(&t, inputs),
                *read = NULL;
    size_t size = tutti_batch_bytes(results);
    char *bytes = calloc(size + 1, 1);
    assert_done(tutti_batch_write(results, bytes, size, &error));
    for (size_t place = 0; place < size; place += 37) {
        assert_int_equal(tutti_batch_read(bytes, place, &read, NULL), TUTTI_BAD_FILE);
        bytes[size - 1 - place] ^= 4;
        assert_int_equal(tutti_batch_read(bytes, size, &read, NULL), TUTTI_BAD_FILE);
        bytes[size - 1 - place] ^= 4;
    }
    assert_refused(tutti_batch_read(bytes, size + 1, &read, &error), "too long");
    assert_done(tutti_batch_read(bytes, size, &read, &error));
    assert_right_or_refused(&t, read, false);
    free(bytes);
    tutti_batch_free(read);
    tutti_batch_free(inputs);
    tutti_batch_free(results);
    trial_free(&t);
}

/* A part of noise with a sound checksum is what an overflow leaves. */
TEST(an_unsound_ciphertext_refuses_only_its_group) {
    for (size_t batch_size = 1; batch_size <= 8; batch_size *= 8) {
        struct trial t = trial_of("tiny", batch_size, 20, 1);
        tutti_batch *inputs = encrypted_rows(&t, t.rows, false), *results = results_of(&t, inputs);
        size_t bytes = results->head.ports[0].bytes;
        char *part = memcpy(malloc(bytes), results->bytes + results->reader.offset, bytes);
        struct writer writer = writer_at(results, results->reader.offset);
        struct fault fault;
        for (size_t i = bytes / 2; i < bytes; i++)
            part[i] = (char)random_word();
        assert_true(write_block(&writer, part, bytes, &fault));
        assert_refused(decrypt(&t, results, false, &error), "the computation left a range");
        for (size_t r = 0; r < t.rows; r++) {
            bool is_spoiled = r < tutti_program_rows(t.program);
            assert_int_equal(t.refusals[r], is_spoiled ? TUTTI_REFUSED_RESULT : 0);
            assert_int_equal(isnan(t.found[r * RESULTS]) != 0, is_spoiled);
        }
        free(part);
        tutti_batch_free(inputs);
        tutti_batch_free(results);
        trial_free(&t);
    }
}

/* With another head of the same size, and sound checksums. */
static tutti_status read_forged(const tutti_batch *batch, const struct batch_head *head,
                                tutti_batch **forged, tutti_error *error) {
    size_t size = tutti_batch_bytes(batch);
    char *bytes = memcpy(malloc(size), batch->bytes, size);
    struct writer writer = writer_at(batch, sizeof(struct file_header));
    writer.memory = bytes;
    struct fault fault;
    assert_true(write_block(&writer, &head->summary, sizeof head->summary, &fault));
    assert_true(
        write_block(&writer, head->ports, batch->head.summary.ports * sizeof *head->ports, &fault));
    tutti_status status = tutti_batch_read(bytes, size, forged, error);
    free(bytes);
    return status;
}

TEST(a_forged_head_is_refused) {
    struct trial t = trial_of("tiny", 1, 2, 1);
    tutti_batch *batch = encrypted_rows(&t, t.rows, false), *forged = NULL, *none = NULL;
    struct batch_port ports[2];
    struct batch_head head;
#define FORGE(edit)                                                                                \
    (head = batch->head, head.ports = memcpy(ports, head.ports, sizeof ports), edit,               \
     read_forged(batch, &head, &forged, &error))
    assert_refused(FORGE(head.summary.rows = 0), "summary does not suit");
    assert_refused(FORGE(head.summary.rows = 3), "length does not suit");
    assert_refused(FORGE(head.summary.group_rows = 3), "summary does not suit");
    assert_refused(FORGE(head.summary.group_rows = 64), "ports do not suit");
    assert_refused(FORGE(head.summary.flags = 8), "summary does not suit");
    assert_refused(FORGE(head.summary.columns = 4), "ports do not suit");
    assert_refused(FORGE(ports[1].first = 1), "ports do not suit");
    assert_refused(FORGE(ports[1].vector = 2), "ports do not suit");
    assert_refused(FORGE(ports[0].bytes = UINT32_MAX), "ports do not suit");
    assert_refused(FORGE(ports[0].error = NAN), "ports do not suit");
    assert_done(FORGE((ports[0].length = ports[1].first = 1, ports[1].length = 2)));
    assert_refused(decrypt(&t, forged, false, &error), "a ciphertext does not suit its port");
    assert_refused(tutti_batch_run(t.party.runtime, t.party.keys, t.program, forged, &none, &error),
                   "another program");
    tutti_batch_free(forged);
    tutti_batch_free(batch);
    trial_free(&t);
}

/* ---- Threads, progress and stopping ---- */

struct watcher {
    double fraction, stop_at;
    unsigned reports;
};

static void watch(void *context, const char *activity, double fraction) {
    struct watcher *w = context;
    check(fraction > w->fraction && fraction <= 1, "%s went from %g to %g", activity, w->fraction,
          fraction);
    w->fraction = fraction;
    w->reports++;
}

static bool has_seen_enough(void *context) {
    const struct watcher *w = context;
    return w->fraction >= w->stop_at;
}

static tutti_status take_step(struct trial *t, unsigned step, tutti_batch **batches) {
    if (step == 0)
        return tutti_batch_encrypt(t->party.runtime, t->party.secret, t->program, *t->table,
                                   t->rows, COLUMNS, &batches[0], NULL);
    return step == 1 ? tutti_batch_run(t->party.runtime, t->party.keys, t->program, batches[0],
                                       &batches[1], NULL)
                     : decrypt(t, batches[1], false, NULL);
}

TEST(each_step_has_one_bar_and_can_be_stopped) {
    struct trial t = trial_of("tiny", 1, 40, 1);
    struct watcher w;
    tutti_batch *batches[3] = {0};
    t.party.runtime->progress = (struct progress){watch, &w, has_seen_enough};
    for (unsigned step = 0; step < 3; step++) {
        w = (struct watcher){.stop_at = 0.5};
        assert_int_equal(take_step(&t, step, batches), TUTTI_STOPPED);
        assert_true(w.fraction < 0.75 && !batches[step]);
        w = (struct watcher){.stop_at = 2};
        assert_ok(take_step(&t, step, batches));
        assert_true(w.fraction == 1 && w.reports >= 5);
    }
    tutti_batch_free(batches[0]);
    tutti_batch_free(batches[1]);
    trial_free(&t);
}

TEST(threads_change_no_bit) {
    struct trial t = trial_of("tiny", 8, 100, 1);
    tutti_batch *inputs = encrypted_rows(&t, t.rows, false), *alone = results_of(&t, inputs);
    tutti_runtime_free(t.party.runtime);
    t.party.runtime = runtime_with(3, "portable");
    tutti_batch *shared = results_of(&t, inputs);
    assert_int_equal(tutti_batch_bytes(shared), tutti_batch_bytes(alone));
    assert_memory_equal(shared->bytes, alone->bytes, tutti_batch_bytes(alone));
    tutti_batch_free(inputs);
    tutti_batch_free(alone);
    tutti_batch_free(shared);
    trial_free(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_rows_is_right_or_refused),
        cmocka_unit_test(the_message_names_the_first_refused_rows),
        cmocka_unit_test(marks_are_hidden),
        cmocka_unit_test(only_its_secret_opens_an_envelope),
        cmocka_unit_test(a_row_out_of_range_never_reaches_the_server),
        cmocka_unit_test(bad_tables_are_refused),
        cmocka_unit_test(a_batch_suits_one_program_and_one_secret),
        cmocka_unit_test(any_damage_is_found),
        cmocka_unit_test(an_unsound_ciphertext_refuses_only_its_group),
        cmocka_unit_test(a_forged_head_is_refused),
        cmocka_unit_test(each_step_has_one_bar_and_can_be_stopped),
        cmocka_unit_test(threads_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
