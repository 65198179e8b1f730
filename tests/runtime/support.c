#include "tests/runtime/support.h"

#include <xxhash.h>

const char *const tiny_sets[2] = {"tiny", "tiny64"};

void fail_test(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    _fail(file, line);
    abort();
}

void check_near(const char *file, int line, const char *what, double actual, double expected,
                double tolerance) {
    if (!(fabs(actual - expected) <= tolerance))
        fail_test(file, line, "%s is %.17g, not within %g of %.17g", what, actual, tolerance,
                  expected);
}

struct recipe recipe_with(const char *name, const char *changes) {
    struct recipe recipe, changed;
    struct fault fault;
    check(recipe_load(&recipe, name, &fault) &&
              recipe_parse(&changed, "changes", changes, strlen(changes), &fault),
          "%s", fault.message);
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (changed.fields[field].line)
            recipe_override(&recipe, field, changed.fields[field].text);
    return recipe;
}

struct set set_with(const char *name, const char *changes, ...) {
    char text[RECIPE_TEXT];
    va_list arguments;
    va_start(arguments, changes);
    vsnprintf(text, sizeof text, changes, arguments);
    va_end(arguments);
    struct recipe recipe = recipe_with(name, text);
    struct set set;
    struct fault fault;
    check(recipe_resolve(&recipe, &set, &fault), "%s", fault.message);
    set.is_allowed = true;
    return set;
}

uint64_t random_word(void) {
    static uint64_t counter;
    counter++;
    return XXH3_64bits(&counter, sizeof counter);
}

void random_values(double *values, size_t count, double least, double most) {
    for (size_t i = 0; i < count; i++)
        values[i] = least + (most - least) * (double)(random_word() >> 11) * 0x1p-53;
}

struct seeds numbered_seeds(uint64_t number) {
    struct seeds seeds;
    struct fault fault;
    check(seeds_from_number(&seeds, number, 0, &fault), "%s", fault.message);
    return seeds;
}

tutti_runtime *runtime_with(unsigned threads, const char *isa) {
    tutti_runtime_options options = {.threads = threads, .isa = isa};
    tutti_runtime *runtime = NULL;
    tutti_error error;
    check(tutti_runtime_create(&options, &runtime, &error) == TUTTI_OK, "%s", error.message);
    return runtime;
}

struct party party_with(struct set set, tutti_runtime *runtime, uint64_t seed,
                        struct rotations rotations) {
    struct party party = {.set = set, .runtime = runtime};
    tutti_keygen_options options = {
        .rotations = rotations.steps, .rotation_count = rotations.count, .test_seed = &seed};
    tutti_error error;
    check(tutti_keygen(runtime, &(tutti_set){set}, &options, &party.secret, &party.keys, &error) ==
              TUTTI_OK,
          "%s", error.message);
    return party;
}

struct party party_of(struct set set) {
    return party_with(set, runtime_with(1, NULL), 1, (struct rotations){0});
}

void party_free(struct party *party) {
    tutti_runtime_free(party->runtime);
    tutti_secret_free(party->secret);
    tutti_keys_free(party->keys);
}

const struct ring *party_ring(const struct party *party) {
    struct fault fault;
    const struct ring *ring = runtime_ring(party->runtime, &party->set, &fault);
    check(ring, "%s", fault.message);
    return ring;
}

tutti_ciphertext *empty_ciphertext(void) {
    tutti_ciphertext *x = NULL;
    assert_ok(tutti_ciphertext_create(&x, NULL));
    return x;
}

void free_ciphertexts(tutti_ciphertext **ciphertexts, size_t count) {
    for (size_t i = 0; i < count; i++)
        tutti_ciphertext_free(ciphertexts[i]);
}

tutti_ciphertext *encrypted(const struct party *party, const double *values, unsigned levels) {
    struct values all = {values, set_values(&party->set)};
    /* The same values give the same ciphertext, so that runs can be compared bit for bit. */
    struct seeds fresh = numbered_seeds(XXH3_64bits(values, all.count * sizeof *values));
    tutti_ciphertext *x = empty_ciphertext();
    struct fault fault;
    check(encrypt_with_seeds(party->runtime, party->secret, &fresh,
                             (struct cleartext){all, .level = party->set.entry_level + levels}, x,
                             &fault),
          "%s", fault.message);
    return x;
}

tutti_ciphertext *encrypted_random(const struct party *party, double *values, unsigned levels) {
    random_values(values, set_values(&party->set), -1, 1);
    return encrypted(party, values, levels);
}

void decrypt_all(const struct party *party, const tutti_ciphertext *x, double *values) {
    assert_ok(
        tutti_decrypt_raw(party->runtime, party->secret, x, values, set_values(&party->set), NULL));
}

double precision_of(const struct party *party, const tutti_ciphertext *x, const double *expected) {
    double values[MOST_VALUES], worst = 0;
    decrypt_all(party, x, values);
    for (size_t i = 0; i < set_values(&party->set); i++) {
        check(isfinite(values[i]), "value %zu is %g", i, values[i]);
        worst = fmax(worst, fabs(values[i] - expected[i]));
    }
    return -log2(worst);
}

uint64_t digest_of(const tutti_ciphertext *x) {
    const struct set *set = &x->lineage.set;
    size_t row_bytes = (size_t)set_degree(set) * (set_is_narrow(set) ? 4 : 8);
    return XXH3_64bits_withSeed(x->rows, ciphertext_bytes(row_bytes, x->facts.level),
                                x->facts.level);
}
