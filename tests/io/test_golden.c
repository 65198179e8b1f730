/* The files in golden/ stand for those that users keep. They are never written again: a release
 * that fails these tests has broken the format. Their keys come from the test seed 1, with a
 * rotation by 1. Their ciphertexts hold 0.5 and -0.25, the integers 3 and 2, or the bits 1, 0
 * and 1. */
#include "tests/io/bundle.h"

#include "runtime/executor/runtime.h"
#include "runtime/io/packed.h"
#include "tools/study/file_info.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static const char *const sets[] = {"narrow", "wide", "gates", "shared", "integers", "ladder"};

static void on_every_set_and_isa(void (*check)(struct bundle *b, const char *set)) {
    for (size_t i = 0; i < sizeof sets / sizeof *sets; i++)
        for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
            if (!isa_available(isa))
                continue;
            struct bundle *b = bundle_create(sets[i], isa, 1 + isa % 2);
            check(b, sets[i]);
            bundle_free(b);
        }
}

static void assert_values(struct bundle *b, const tutti_ciphertext *x, double first,
                          double second) {
    double values[2];
    assert_int_equal(tutti_ciphertext_count(x), 2);
    assert_ok(tutti_decrypt(b->runtime, b->secret, x, values, 2, NULL));
    assert_true(fabs(values[0] - first) < 0.005 && fabs(values[1] - second) < 0.005);
}

/* Each result goes through a file, at whatever level it has. */
static void reload(struct bundle *b) {
    unsigned levels = tutti_ciphertext_levels(b->ciphertext);
    assert_ok(bundle_save(b, FILE_CIPHERTEXT, b->path, true));
    assert_ok(bundle_load(b, FILE_CIPHERTEXT, b->path));
    assert_int_equal(tutti_ciphertext_levels(b->ciphertext), levels);
}

static void compute_with_values(struct bundle *b, tutti_ciphertext *x, tutti_ciphertext *y) {
    assert_values(b, x, 0.5, -0.25);
    assert_ok(tutti_public_encrypt(b->runtime, b->public_key, (double[]){-1, 0.75}, 2, y, NULL));
    assert_ok(tutti_rotate(b->runtime, b->keys, x, 1, x, NULL));
    assert_ok(tutti_multiply(b->runtime, b->keys, x, y, x, NULL));
    reload(b);
    assert_ok(tutti_bootstrap(b->runtime, b->keys, x, x, NULL));
    reload(b);
    assert_values(b, x, 0.25, tutti_set_slots(tutti_keys_set(b->keys)) == 2 ? 0.375 : 0);
}

static void assert_bits(struct bundle *b, const tutti_ciphertext *x, const char *expected) {
    uint8_t bits[3];
    assert_int_equal(tutti_ciphertext_count(x), 3);
    assert_ok(tutti_decrypt_bits(b->runtime, b->secret, x, bits, 3, NULL));
    assert_memory_equal(bits, expected, 3);
}

static void compute_with_bits(struct bundle *b, tutti_ciphertext *x, tutti_ciphertext *y) {
    assert_bits(b, x, "\1\0\1");
    assert_ok(
        tutti_public_encrypt_bits(b->runtime, b->public_key, (uint8_t[]){1, 1, 0}, 3, y, NULL));
    assert_ok(tutti_gates(b->runtime, b->keys, &(tutti_gate){TUTTI_NAND, x, {x, y}, 0}, 1, NULL));
    reload(b);
    assert_bits(b, x, "\0\1\1");
}

static void compute_with_integers(struct bundle *b, tutti_ciphertext *x, tutti_ciphertext *y) {
    assert_values(b, x, 3, 2);
    assert_ok(tutti_public_encrypt(b->runtime, b->public_key, (double[]){2, 1}, 2, y, NULL));
    assert_ok(tutti_add(b->runtime, b->keys, x, y, x, NULL));
    reload(b);
    assert_ok(tutti_bootstrap(b->runtime, b->keys, x, x, NULL));
    reload(b);
    assert_values(b, x, 1, 3);
}

static void check_computing(struct bundle *b, const char *set) {
    tutti_ciphertext *y;
    assert_ok(tutti_ciphertext_create(&y, NULL));
    (strcmp(set, "gates") == 0      ? compute_with_bits
     : strcmp(set, "integers") == 0 ? compute_with_integers
                                    : compute_with_values)(b, b->ciphertext, y);
    tutti_ciphertext_free(y);
}

static void they_compute_and_decrypt(void **state) {
    (void)state;
    on_every_set_and_isa(check_computing);
}

static void check_saving(struct bundle *b, const char *set) {
    tutti_public_key_free(b->public_key);
    assert_ok(tutti_public_key_create(b->runtime, b->secret, &b->public_key, NULL));
    FOR_EACH_KIND (kind) {
        struct bytes golden = read_file(golden_path(set, kind).text);
        assert_saves_as(b, kind, golden);
        test_free(golden.at);
    }
}

static void saving_gives_the_same_bytes(void **state) {
    (void)state;
    on_every_set_and_isa(check_saving);
}

static void they_are_described(void **state) {
    (void)state;
    FOR_EACH_KIND (kind) {
        struct file_info info;
        struct fault fault;
        struct bytes file = read_file(golden_path("wide", kind).text);
        assert_true(file_info_read(golden_path("wide", kind).text, &info, &fault));
        assert_true(info.kind == kind && info.version == 1 && info.is_test);
        assert_string_equal(info.set.name, "wide");
        assert_int_equal(info.bytes, file.count);
        assert_int_equal(info.facts.level, kind == FILE_CIPHERTEXT ? info.set.entry_level + 1 : 0);
        assert_int_equal(info.facts.count, kind == FILE_CIPHERTEXT ? 2 : 0);
        assert_int_equal(info.rotation_count, kind == FILE_KEYS);
        assert_true(kind != FILE_KEYS || info.rotations[0] == 1);
        file_info_free(&info);
        test_free(file.at);
    }
}

/* The square of 0.5 and -0.25, which were stated to lie in [-0.5, 0.5]. */
static void an_estimate_is_kept(void **state) {
    (void)state;
    struct bundle *b = bundle_create("narrow", isa_best(), 1);
    struct bytes golden = read_file(golden_path("estimated", FILE_CIPHERTEXT).text);
    double low, high;
    assert_ok(bundle_load(b, FILE_CIPHERTEXT, golden_path("estimated", FILE_CIPHERTEXT).text));
    assert_values(b, b->ciphertext, 0.25, 0.0625);
    tutti_ciphertext_range(b->ciphertext, &low, &high);
    assert_true(low == -0.25 && high == 0.25 && tutti_ciphertext_error(b->ciphertext) < 0.005);
    assert_saves_as(b, FILE_CIPHERTEXT, golden);
    test_free(golden.at);
    bundle_free(b);
}

static void check_form(struct bundle *b, const char *name, double first, double second) {
    struct bytes golden = read_file(golden_path(name, FILE_CIPHERTEXT).text);
    assert_ok(bundle_load(b, FILE_CIPHERTEXT, golden_path(name, FILE_CIPHERTEXT).text));
    assert_values(b, b->ciphertext, first, second);
    assert_saves_as(b, FILE_CIPHERTEXT, golden);
    test_free(golden.at);
}

/* All hold 0.5 and -0.25. The last has the units 100 + 4 x and -x / 2, and a witness of 0.001
 * and -0.001 below the threshold 2^-8. */
static void a_seed_a_rounding_units_and_a_witness_are_kept(void **state) {
    struct bundle *b = *state;
    check_form(b, "seeded", 0.5, -0.25);
    check_form(b, "rounded", 0.5, -0.25);
    check_form(b, "witnessed", 102, 0.125);
    assert_true(b->ciphertext->facts.witness == 0x1p-8);
}

/* The seeded and the witnessed one, without the units. */
static void packed_ciphertexts_are_unpacked(void **state) {
    static const char *const names[] = {"seeded", "whole", "compact"};
    struct bundle *b = *state;
    struct fault fault;
    const struct ring *ring = runtime_ring(b->runtime, &b->secret->lineage.set, &fault);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        struct golden_path path = golden_path(names[i], FILE_CIPHERTEXT);
        memcpy(strrchr(path.text, '.'), ".packed", sizeof ".packed");
        struct bytes golden = read_file(path.text);
        assert_true(unpack_ciphertext(ring, &b->secret->lineage, golden.at, golden.count,
                                      FOR_DECRYPTION, b->ciphertext, &fault));
        assert_values(b, b->ciphertext, 0.5, -0.25);
        assert_int_equal(b->ciphertext->facts.witness > 0, i > 0);
        test_free(golden.at);
    }
}

/* These keys are too large to keep, so here is the hash of each file. */
static void every_scheme_keeps_its_keys(void **state) {
    static const struct {
        const char *set, *scheme, *circuit;
        unsigned revision;
        uint64_t hash;
    } files[] = {
        {"tiny", "tutti", "fast", 1, 0x120150315dcbba04},
        {"tiny", "tutti", "paper", 0, 0xb3992c62bd2ea523},
        {"tiny", "spru", "fast", 1, 0xe48146e29cbd841c},
        {"tiny", "ship", "fast", 1, 0xe08c0a40b037b98c},
        {"tiny", "paco", "fast", 1, 0xd62dfcad31e15185},
        {"tiny", "tutti", "fast", 2, 0xc6767f729b3750ae},
        {"tiny64", "tutti", "fast", 2, 0xce08a693e8f95776},
        {"tiny", "spru", "fast", 2, 0x7bf7c43310eea16a},
        {"tiny", "ship", "fast", 2, 0xb915016c1142e117},
        {"tiny", "paco", "fast", 2, 0x754dc1dd5e1c3441},
        {"tinywords", "tutti", "fast", 4, 0x621341d66d89505e},
        {"tinyfft", "conventional", "fast", 4, 0x4fc487beb76536dc},
        {"tinygates", "ap", NULL, 0, 0xdbe5d9b313c72a5b},
        {"tinygates", "ginx", NULL, 0, 0x775d13176d42f180},
        {"tinygates", "lmkcdey", NULL, 0, 0xec66b2ca6ea8e670},
    };
    (void)state;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        struct fixture *f =
            fixture_of_revision(files[i].set, files[i].scheme, files[i].circuit, files[i].revision);
        struct bytes file = read_file(f->path);
        tutti_keys *loaded;
        assert_int_equal(XXH3_64bits(file.at, file.count), files[i].hash);
        assert_ok(load_insecure(f->runtime, f->path, &loaded, NULL));
        assert_same_keys(loaded, f->keys);
        tutti_keys_free(loaded);
        test_free(file.at);
        fixture_free(f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_compute_and_decrypt),
        cmocka_unit_test(saving_gives_the_same_bytes),
        cmocka_unit_test(they_are_described),
        cmocka_unit_test(an_estimate_is_kept),
        cmocka_unit_test_setup_teardown(a_seed_a_rounding_units_and_a_witness_are_kept,
                                        set_up_bundle, tear_down_bundle),
        cmocka_unit_test_setup_teardown(packed_ciphertexts_are_unpacked, set_up_bundle,
                                        tear_down_bundle),
        cmocka_unit_test(every_scheme_keeps_its_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
