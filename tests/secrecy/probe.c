/* Does all that touches a secret, for a checker to watch: scripts/test-secrecy runs it.
 *
 *   probe ISA             prints the kernel tables that ran
 *   probe ISA CONTROL     leaks a decrypted value on purpose, by branch, address or residue */

#include "runtime/batch/envelope.h"
#include "runtime/compiler/graph/terms.h"
#include "runtime/executor/runtime.h"
#include "runtime/keys/encryption.h"
#include "runtime/rlwe/public_key.h"
#include "runtime/sets/resolve.h"
#include "runtime/words/forest.h"
#include "tests/secrecy/taint.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { VALUES = 2, MOST_SLOTS = 256, MOST_TABLES = 8 };

/* Every sampler and every maker of keys, on residues of each width that it serves. */
static const struct subject {
    const char *set, *changes;
} subjects[] = {
    {"tiny", "slots = 1"},
    {"tiny", "slots = 256\ncosets = 2\ndense_weight = 64"},
    {"tiny", "slots = 256\nshare = 16"},
    {"tiny", "slots = 32\nshare = 1"},
    {"tiny", "slots = 128\nrevision = 1"},
    {"tiny64", "slots = 32\nshare = 4"},
    {"tiny", "slots = 4\ncircuit = paper\nscheme = spru"},
    {"tiny64", "slots = 128\ncomplex = yes"},
    {"tiny64", "slots = 4\ncircuit = paper\nscheme = spru\ndense_weight = 64"},
    {"tinytables", "slots = 4"},
    {"tinytables", "slots = 4\nmodulus = 2"},
    {"tinywords", "sparse_weight = 4"},
    {"tiny-ship", "slots = 256\ncolumns = 3\nwindow = 8"},
    {"tiny-ship", "slots = 256\ncolumns = 1\nwindow = 2\nbase = 50\naux = 53 x 2"},
    {"tiny-paco", "slots = 16"},
    {"tiny-paco", "slots = 16\nbase = 50\naux = 53"},
    {"tinyfft", "slots = 2\nsparse_weight = 4\nharmonics = 1\nboot = 40 x 7\nc2s = 38"},
    {"tinygates", "lwe_dimension = 16\nscheme = ap\nap_base = 2"},
    {"tinygates", "lwe_dimension = 16\nscheme = ginx"},
    {"tinygates", "lwe_dimension = 16\nscheme = lmkcdey\nsecret = gaussian"},
    {"tinygates", "lwe_dimension = 16\nscheme = signed"},
};

static const struct subject *subject = subjects;
static const char *control = "";
static tutti_runtime *runtime;
static tutti_error error;

static void require(bool condition, const char *complaint) {
    if (condition)
        return;
    fprintf(stderr, "%s\n%s\n: %s\n", subject->set, subject->changes, complaint);
    exit(EXIT_FAILURE);
}

#define SUCCEEDS(function, ...) require(function(__VA_ARGS__, &error) == TUTTI_OK, error.message)

/* A checker that lost the mark on the way would pass anything. */
static void publish(const void *memory, size_t bytes) {
    require(is_tainted(memory, bytes), "an output is not marked, so the checker is blind");
    declassify(memory, bytes);
}

static void publish_ciphertext(const tutti_ciphertext *x) {
    publish(x->rows, ciphertext_size(&x->lineage.set, x->facts));
}

static void publish_keys(const struct ring *ring, const struct keyring *keyring) {
    for (const struct stored_key *key = keyring->keys; key < keyring->keys + keyring->count; key++)
        if (!key_is_table(key->id))
            publish(key->rows.base, key_bytes(ring, key->rows.shape));
}

static void leak_if_asked(const double *number) {
    static volatile uint8_t table[256];
    uint8_t byte = *(const uint8_t *)number;
    if (strcmp(control, "branch") == 0 && byte & 1)
        puts("odd");
    if (strcmp(control, "address") == 0)
        table[byte]++;
    if (strcmp(control, "residue") == 0) {
        uint8_t *volatile copy = malloc(1);
        require(copy != NULL, "out of memory");
        *(volatile uint8_t *)copy = byte;
        free(copy);
    }
}

static void round_trip_values(const tutti_secret *secret, const tutti_public_key *key,
                              tutti_ciphertext *x) {
    size_t count = set_values(&secret->lineage.set) < VALUES ? 1 : VALUES;
    double values[VALUES] = {0.5, -0.25}, decrypted[VALUES];
    if (set_has_integers(&secret->lineage.set))
        memcpy(values, (double[VALUES]){7, 2}, sizeof values);
    if (key)
        SUCCEEDS(tutti_public_encrypt, runtime, key, values, count, x);
    else
        SUCCEEDS(tutti_encrypt, runtime, secret, values, count, x);
    publish(values, sizeof values);
    publish_ciphertext(x);
    SUCCEEDS(tutti_decrypt, runtime, secret, x, decrypted, count);
    leak_if_asked(decrypted);
    publish(decrypted, sizeof decrypted);
    for (size_t i = 0; i < count; i++)
        require(fabs(decrypted[i] - values[i]) < 0.01, "a value decrypts wrongly");
}

/* The client's part of a program with units and a witness, for one row and for two. */
static void round_trip_units(const struct ring *ring, const tutti_secret *secret,
                             tutti_ciphertext *x) {
    const struct set *set = &secret->lineage.set;
    struct unit units[VALUES] = {{100, 4}, {0, -0.5}};
    struct port port = {.length = VALUES, .range = {-1, 1}, .level = set->entry_level};
    tutti_program p = {.inputs = {.all = {.at = &port, .count = 1}, units},
                       .rows = 1,
                       .is_compiled = true,
                       .set = *set};
    double values[VALUES] = {102, 0.125}, slots[MOST_SLOTS];
    bool is_refused[VALUES] = {0};
    struct fault fault;
    SUCCEEDS(tutti_program_encrypt, runtime, secret, &p, 0, values, VALUES, x);
    publish_ciphertext(x);
    x->facts.witness = 0.1;
    SUCCEEDS(tutti_decrypt, runtime, secret, x, values, VALUES);
    require(decrypt_rows(ring, secret, x, VALUES, slots, is_refused, &fault), fault.message);
    publish(values, sizeof values);
    publish(slots, set->slots * sizeof *slots);
    require(fabs(values[0] - 102) < 0.04 && fabs(slots[1] + 0.25) < 0.01, "a unit is lost");
}

static void round_trip_bits(const tutti_secret *secret, const tutti_public_key *key,
                            tutti_ciphertext *x) {
    uint8_t bits[] = {0, 1, 200}, decrypted[sizeof bits];
    taint(bits, sizeof bits);
    if (key)
        SUCCEEDS(tutti_public_encrypt_bits, runtime, key, bits, sizeof bits, x);
    else
        SUCCEEDS(tutti_encrypt_bits, runtime, secret, bits, sizeof bits, x);
    publish_ciphertext(x);
    SUCCEEDS(tutti_decrypt_bits, runtime, secret, x, decrypted, sizeof bits);
    publish(decrypted, sizeof decrypted);
    require(memcmp(decrypted, "\0\1\1", sizeof bits) == 0, "a bit decrypts wrongly");
}

static void round_trip_words(const tutti_secret *secret, const tutti_public_key *key,
                             tutti_ciphertext *x) {
    uint64_t values[VALUES] = {-128, 77}, decrypted[VALUES];
    tutti_integers integers = {TUTTI_INT8, values, .length = VALUES};
    if (key)
        SUCCEEDS(tutti_public_encrypt_integers, runtime, key, &integers, x);
    else
        SUCCEEDS(tutti_encrypt_integers, runtime, secret, &integers, x);
    publish(values, sizeof values);
    publish_ciphertext(x);
    SUCCEEDS(tutti_decrypt_integers, runtime, secret, x, decrypted, VALUES);
    publish(decrypted, sizeof decrypted);
    require(memcmp(decrypted, values, sizeof values) == 0, "an integer decrypts wrongly");
}

static void make_keys_of_features(void) {
    struct forest forest = {{1, 1, 1, .missing = NAN}, .columns = &(struct column){0, 1, 1}};
    double feature = 0.5;
    uint64_t key;
    taint(&feature, sizeof feature);
    keys_of_row(&forest, &feature, &key, 1);
    publish(&key, sizeof key);
    require(key == 0xbf000000, "a feature has the wrong key");
}

static void round_trip_envelope(const struct ring *ring, const tutti_secret *secret,
                                struct encrypter e) {
    struct seeds sealed, opened;
    struct fault fault;
    size_t bytes = envelope_bytes(&secret->lineage.set, !e.secret);
    void *envelope = calloc(1, bytes);
    require(envelope != NULL, "out of memory");
    require(seal_envelope(ring, e, envelope, &sealed, &fault), fault.message);
    declassify(envelope, bytes);
    require(open_envelope(ring, &secret->secret, !e.secret, envelope, &opened, &fault),
            fault.message);
    publish(sealed.private, SEED_BYTES);
    publish(opened.private, SEED_BYTES);
    require(memcmp(sealed.private, opened.private, SEED_BYTES) == 0, "an envelope opens wrongly");
    free(envelope);
}

static tutti_set subject_set(void) {
    struct recipe recipe, changed;
    struct fault fault;
    tutti_set set;
    require(
        recipe_load(&recipe, subject->set, &fault) &&
            recipe_parse(&changed, "changes", subject->changes, strlen(subject->changes), &fault),
        fault.message);
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (changed.fields[field].line)
            recipe_override(&recipe, field, changed.fields[field].text);
    require(recipe_resolve(&recipe, &set.set, &fault), fault.message);
    set.set.is_allowed = true;
    return set;
}

static void print_new_tables(const struct ring *ring, const struct set *set) {
    static const struct residue_kernels *seen[MOST_TABLES];
    for (unsigned prime = 0; prime < set_prime_count(set); prime++) {
        const struct residue_kernels *table = ring->moduli[prime].kernels, **at = seen;
        while (*at && *at != table)
            at++;
        if (!*at)
            puts((*at = table)->name);
    }
}

static void use_secrets(void) {
    tutti_set set = subject_set();
    tutti_secret *secret;
    tutti_keys *keys;
    tutti_public_key *key;
    tutti_ciphertext *x;
    struct fault fault;
    const struct ring *ring = runtime_ring(runtime, &set.set, &fault);
    require(ring != NULL, fault.message);
    print_new_tables(ring, &set.set);

    SUCCEEDS(tutti_keygen, runtime, &set, NULL, &secret, &keys);
    publish_keys(ring, &keys->keyring);
    SUCCEEDS(tutti_public_key_create, runtime, secret, &key);
    publish(key->rows, public_key_bytes(&set.set));
    SUCCEEDS(tutti_ciphertext_create, &x);
    void (*round_trip)(const tutti_secret *, const tutti_public_key *, tutti_ciphertext *) =
        set.set.has_words        ? round_trip_words
        : set_has_bits(&set.set) ? round_trip_bits
                                 : round_trip_values;
    round_trip(secret, NULL, x);
    round_trip(secret, key, x);
    if (set.set.has_words)
        make_keys_of_features();
    if (set_has_real_slots(&set.set) && set.set.slots >= VALUES)
        round_trip_units(ring, secret, x);
    if (!set_has_gates(&set.set)) {
        round_trip_envelope(ring, secret, by_secret(secret));
        round_trip_envelope(ring, secret, by_key(key));
    }

    tutti_ciphertext_free(x);
    tutti_public_key_free(key);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
}

int main(int argc, char **argv) {
    require(argc == 2 || argc == 3, "usage: probe ISA [branch|address|residue]");
    control = argc == 3 ? argv[2] : control;
    tutti_runtime_options options = {.threads = 1, .isa = argv[1]};
    /* A runtime for each, since the next subject would overwrite what one left in the scratch. */
    for (; subject < subjects + (*control ? 1 : COUNT(subjects)); subject++) {
        SUCCEEDS(tutti_runtime_create, &options, &runtime);
        use_secrets();
        tutti_runtime_free(runtime);
    }
    return EXIT_SUCCESS;
}
