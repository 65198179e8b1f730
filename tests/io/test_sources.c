/* Every kind of file loads, or is refused with its cause, from a file, a pipe or standard input. */
#include "tests/io/bundle.h"

#include "tools/study/file_info.h"

#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum source { FROM_FILE, FROM_FIFO, FROM_DASH, FROM_DEV_STDIN, SOURCES };

struct feed {
    struct bytes bytes;
    const char *path, *fifo;
    int descriptor;
    pthread_t thread;
};

/* In pieces that end within blocks. */
static void *write_slowly(void *context) {
    enum { PIECE = 1000 };
    struct feed *feed = context;
    int descriptor = feed->fifo ? open(feed->fifo, O_WRONLY) : feed->descriptor;
    for (size_t done = 0, left; (left = feed->bytes.count - done) > 0; done += PIECE)
        if (write(descriptor, feed->bytes.at + done, left < PIECE ? left : PIECE) < PIECE)
            break;
    close(descriptor);
    return NULL;
}

static void start_feed(struct feed *feed, enum source source, const char *path,
                       struct bytes bytes) {
    int ends[2];
    *feed = (struct feed){bytes, path, .descriptor = -1};
    unlink(path);
    if (source == FROM_FILE) {
        write_file(path, bytes.at, bytes.count);
        return;
    }
    if (source == FROM_FIFO) {
        assert_int_equal(mkfifo(feed->fifo = path, 0600), 0);
    } else {
        assert_true(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) == 0 && close(ends[0]) == 0);
        feed->descriptor = ends[1];
        feed->path = source == FROM_DASH ? "-" : "/dev/stdin";
    }
    assert_int_equal(pthread_create(&feed->thread, NULL, write_slowly, feed), 0);
}

static void stop_feed(struct feed *feed) {
    assert_non_null(freopen("/dev/null", "r", stdin));
    if (feed->fifo || feed->descriptor >= 0)
        pthread_join(feed->thread, NULL);
    if (feed->fifo)
        unlink(feed->fifo);
}

static tutti_status load_from(struct bundle *b, enum file_kind kind, enum source source,
                              struct bytes bytes) {
    struct feed feed;
    start_feed(&feed, source, b->path, bytes);
    tutti_status status = bundle_load(b, kind, feed.path);
    stop_feed(&feed);
    return status;
}

static void every_kind_loads_from_every_source(void **state) {
    struct bundle *b = *state;
    for (enum source source = 0; source < SOURCES; source++)
        FOR_EACH_KIND (kind) {
            struct bytes file = read_file(golden_path(source % 2 ? "gates" : "wide", kind).text);
            assert_ok(load_from(b, kind, source, file));
            assert_saves_as(b, kind, file);
            test_free(file.at);
        }
}

static void assert_refused(struct bundle *b, enum file_kind kind, struct bytes bytes,
                           const char *cause) {
    for (enum source source = FROM_FILE; source <= FROM_DASH; source++) {
        struct feed feed;
        struct file_info info;
        struct fault fault;
        assert_int_equal(load_from(b, kind, source, bytes), TUTTI_BAD_FILE);
        assert_cause(b->error.message, cause);
        start_feed(&feed, source, b->path, bytes);
        assert_false(file_info_read(feed.path, &info, &fault));
        stop_feed(&feed);
        assert_string_equal(fault.message, b->error.message);
    }
}

static void bad_files_are_refused_and_change_nothing(void **state) {
    struct bundle *b = *state;
    FOR_EACH_KIND (kind) {
        struct bytes file = read_file(golden_path("narrow", kind).text);
        assert_refused(b, kind, (struct bytes){"", 0}, "is empty");
        assert_refused(b, kind, (struct bytes){"0.5\n", 4}, "not a tutti file");
        assert_refused(b, kind, (struct bytes){file.at, file.count + 1}, "too long");
        for (size_t back = 1; back < file.count - 16; back += 1 + 3 * back) {
            assert_refused(b, kind, (struct bytes){file.at, file.count - back}, "truncated");
            file.at[file.count - back] ^= 4;
            assert_refused(b, kind, file, "checksum");
            file.at[file.count - back] ^= 4;
        }
        ((struct file_header *)file.at)->version++;
        assert_refused(b, kind, file, "newer");
        ((struct file_header *)file.at)->version--;
        assert_saves_as(b, kind, file);
        test_free(file.at);
    }
}

static void another_kind_is_named(void **state) {
    struct bundle *b = *state;
    FOR_EACH_KIND (wanted)
        FOR_EACH_KIND (found) {
            char cause[100];
            snprintf(cause, sizeof cause, "holds %s, not %s", file_contents[found],
                     file_contents[wanted]);
            tutti_status status = bundle_load(b, wanted, golden_path("narrow", found).text);
            assert_int_equal(status, found == wanted ? TUTTI_OK : TUTTI_BAD_FILE);
            if (found != wanted)
                assert_cause(b->error.message, cause);
        }
}

static void insecure_key_material_needs_consent(void **state) {
    struct bundle *b = *state;
    assert_int_equal(tutti_secret_load(b->runtime, golden_path("narrow", FILE_SECRET).text, NULL,
                                       &b->secret, NULL),
                     TUTTI_INSECURE);
    assert_int_equal(tutti_public_key_load(b->runtime, golden_path("narrow", FILE_PUBLIC_KEY).text,
                                           NULL, &b->public_key, NULL),
                     TUTTI_INSECURE);
}

static void a_ciphertext_goes_through_memory(void **state) {
    struct bundle *b = *state;
    struct bytes file = read_file(golden_path("wide", FILE_CIPHERTEXT).text);
    tutti_ciphertext *x = b->ciphertext, empty = {0};
    char *sent = test_malloc(file.count);
    assert_int_equal(tutti_ciphertext_read(file.at, file.count - 1, x, NULL), TUTTI_BAD_FILE);
    assert_ok(tutti_ciphertext_read(file.at, file.count, x, NULL));
    assert_int_equal(tutti_ciphertext_bytes(x), file.count);
    assert_int_equal(tutti_ciphertext_write(x, sent, file.count - 1, NULL), TUTTI_INVALID);
    assert_ok(tutti_ciphertext_write(x, sent, file.count, NULL));
    assert_memory_equal(sent, file.at, file.count);
    assert_int_equal(tutti_ciphertext_bytes(&empty), 0);
    assert_int_equal(tutti_ciphertext_write(&empty, sent, file.count, NULL), TUTTI_INVALID);
    test_free(sent);
    test_free(file.at);
}

/* The header and the shape alone, with right checksums and a length for that many bits. */
static void assert_shape_refused(struct bundle *b, const char *set, uint32_t level, uint32_t count,
                                 const char *cause) {
    struct bytes file = read_file(golden_path(set, FILE_CIPHERTEXT).text);
    struct file_header *header = (void *)file.at;
    uint64_t *shape = (void *)(header + 1);
    file.count = sizeof *header + block_bytes(sizeof *shape);
    header->file_bytes = file.count + count * block_bytes(257 * sizeof(uint32_t));
    header->checksum = XXH3_64bits(header, offsetof(struct file_header, checksum));
    shape[0] = (uint64_t)count << 32 | level;
    shape[1] = XXH3_64bits_withSeed(shape, sizeof *shape, header->checksum + sizeof *header);
    assert_int_equal(load_from(b, FILE_CIPHERTEXT, FROM_DASH, file), TUTTI_BAD_FILE);
    assert_cause(b->error.message, cause);
    test_free(file.at);
}

static void a_wrong_shape_is_refused(void **state) {
    assert_shape_refused(*state, "narrow", 0, 2, "no level 0");
    assert_shape_refused(*state, "narrow", 3, 2, "no level 3");
    assert_shape_refused(*state, "narrow", 2 | 5 << 16, 2, "no padding 5");
    assert_shape_refused(*state, "narrow", 2, 3, "cannot hold 3 values");
    assert_shape_refused(*state, "narrow", 2, 2, "length");
    assert_shape_refused(*state, "gates", 0, 0, "cannot hold 0 bits");
    assert_shape_refused(*state, "gates", 0, (1 << 20) + 1, "cannot hold");
    assert_shape_refused(*state, "gates", 0, 1 << 20, "truncated");
}

/* A stream's rows grow as they arrive, and must leave room for those that the seed gives. */
static void small_ciphertexts_load_from_every_source(void **state) {
    struct bundle *b = *state;
    for (unsigned i = 0; i < 2 * SOURCES; i++) {
        struct bytes file =
            read_file(golden_path(i % 2 ? "seeded" : "rounded", FILE_CIPHERTEXT).text);
        double found;
        assert_ok(load_from(b, FILE_CIPHERTEXT, i / 2, file));
        assert_ok(tutti_decrypt(b->runtime, b->secret, b->ciphertext, &found, 1, NULL));
        assert_true(fabs(found - 0.5) < 0.005);
        assert_refused(b, FILE_CIPHERTEXT, (struct bytes){file.at, file.count - 9}, "truncated");
        assert_refused(b, FILE_CIPHERTEXT, (struct bytes){file.at, file.count + 1}, "too long");
        test_free(file.at);
    }
}

/* The golden ciphertext, which `edit` spoils before it is written with right checksums. */
#define assert_edit_refused(b, name, edit, cause)                                                  \
    do {                                                                                           \
        tutti_ciphertext *x = (b)->ciphertext;                                                     \
        assert_ok(bundle_load(b, FILE_CIPHERTEXT, golden_path(name, FILE_CIPHERTEXT).text));       \
        (edit);                                                                                    \
        assert_bytes_refused(b, cause);                                                            \
    } while (0)

static void assert_bytes_refused(struct bundle *b, const char *cause) {
    size_t size = tutti_ciphertext_bytes(b->ciphertext);
    struct bytes file = {test_malloc(size), size};
    assert_ok(tutti_ciphertext_write(b->ciphertext, file.at, size, NULL));
    assert_refused(b, FILE_CIPHERTEXT, file, cause);
    test_free(file.at);
}

static void a_wrong_witness_unit_seed_or_rounding_is_refused(void **state) {
    struct bundle *b = *state;
    assert_edit_refused(b, "witnessed", x->facts.witness = INFINITY, "witness is not valid");
    assert_edit_refused(b, "witnessed", x->units[1].scale = NAN, "value 2 has no valid unit");
    assert_edit_refused(b, "witnessed", x->units[0].offset = INFINITY, "value 1 has no valid unit");
    assert_edit_refused(b, "witnessed", x->facts.count = 0, "no real values");
    assert_edit_refused(b, "integers", x->facts.witness = 1, "witness is not valid");
    assert_edit_refused(b, "gates", x->units = calloc(3, sizeof *x->units), "no real values");
    assert_edit_refused(b, "gates", x->is_seeded = true, "bits have no seed");
    assert_edit_refused(b, "rounded", x->kept_bits[1] = 63, "rounding is not valid");
    assert_edit_refused(b, "rounded", x->is_seeded = true, "rounding is not valid");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up_bundle, tear_down_bundle)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_kind_loads_from_every_source),
        TEST(bad_files_are_refused_and_change_nothing),
        TEST(another_kind_is_named),
        TEST(insecure_key_material_needs_consent),
        TEST(a_ciphertext_goes_through_memory),
        TEST(a_wrong_shape_is_refused),
        TEST(small_ciphertexts_load_from_every_source),
        TEST(a_wrong_witness_unit_seed_or_rounding_is_refused),
    };
    signal(SIGPIPE, SIG_IGN);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
