/* Set files as people write them, and what they are told about a mistake. */
#include "tests/runtime/support.h"

#include <unistd.h>

#define ALL_BUT_GAMMA                                                                              \
    "[set]\ndegree = 2^9\nsparse_weight = 16\nbase = 28\ns2c = 23\nmult = 24 x 2\n"                \
    "boot = 28 x 4\naux = 30\n"
#define PLAIN ALL_BUT_GAMMA "gamma = 64\n"

static tutti_status open_file(const char *bytes, size_t length, tutti_set **set,
                              tutti_error *error) {
    char path[] = "./set-XXXXXX";
    int file = mkstemp(path);
    check(file >= 0 && write(file, bytes, length) == (ssize_t)length, "cannot write %s", path);
    close(file);
    tutti_set_options options = {.allow_insecure = 1};
    tutti_status status = tutti_set_open(path, &options, set, error);
    unlink(path);
    if (status != TUTTI_OK)
        assert_mentions(error->message, path);
    return status;
}

static uint64_t digest_of_file(const char *bytes, size_t length) {
    tutti_set *set = NULL;
    tutti_error error;
    check(open_file(bytes, length, &set, &error) == TUTTI_OK, "%s", error.message);
    uint64_t digest = set_digest(&set->set);
    tutti_set_free(set);
    return digest;
}

static uint64_t digest_of_text(const char *text) {
    return digest_of_file(text, strlen(text));
}

TEST(errors_name_the_file_the_line_and_the_cause) {
    static const char *const cases[][2] = {
        {PLAIN "colour = red\n", ":10: unknown key 'colour'"},
        {PLAIN "\n# again\nbase = 27\n", ":12: base is repeated; line 4"},
        {PLAIN "slots =\n", ":10: slots has no value"},
        {PLAIN "slots 4\n", ":10: expected key = value"},
        {PLAIN "slots = 3\n", ":10: slots = 3: give a power of two"},
        {PLAIN "slots = 4 or 8\n", ":10: slots = 4 or 8: give a power of two"},
        {PLAIN "circuit = slow\n", ":10: circuit = slow: give one of"},
        {PLAIN "dense_weight = 33\n", ":10: dense_weight = 33: give an even number"},
        {PLAIN "mask = 61\n", ":10: mask = 61: a prime has 10 to 60 bits"},
        {PLAIN "[other]\nslots = 4\n", ":11: slots is under [other]"},
        {ALL_BUT_GAMMA "gamma = nan\n", ":9: gamma = nan: give a number"},
        {PLAIN "circuit = paper\nfast_gamma = 1\n", ":11: fast_gamma = 1: give a number"},
        {ALL_BUT_GAMMA, ": gamma is missing"},
        {"", ": degree is missing"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        tutti_set *set = NULL;
        tutti_error error;
        assert_int_equal(open_file(cases[i][0], strlen(cases[i][0]), &set, &error), TUTTI_INVALID);
        assert_mentions(error.message, cases[i][1]);
    }
}

TEST(spelling_changes_nothing) {
    static const char *const spellings[] = {
        "[SET]\nDegree = 2^9\nSPARSE_WEIGHT = 16\nBase = 28\nS2C = 23\nmult = 24 X 2\n"
        "boot = 28 x 4\nAUX = 30\ngamma = 64\nScheme = TUTTI\n",
        "\n [ set ] \n\tdegree=512\n  sparse_weight\t=\t16 \nbase=28\ns2c=23\nmult=24,24\n"
        "boot=28x3 , 28\naux=30\n\n\ngamma=2 ^ 6",
        "# first\n; second\n" ALL_BUT_GAMMA "gamma = 64# third\n# slots = 4\n",
        "[set]\r\ndegree = 2^9\r\nsparse_weight = 16\r\nbase = 28\r\ns2c = 23\r\n"
        "mult = 24 x 2\r\nboot = 28 x 4\r\naux = 30\r\ngamma = 64\r\n",
        ALL_BUT_GAMMA "gamma = '64'\nscheme = \"tutti\" # quoted\n",
        "\xef\xbb\xbf" PLAIN,
    };
    for (size_t i = 0; i < COUNT(spellings); i++)
        check(digest_of_text(spellings[i]) == digest_of_text(PLAIN), "spelling %zu differs", i);
    assert_int_not_equal(digest_of_text(ALL_BUT_GAMMA "gamma = 65\n"), digest_of_text(PLAIN));
}

TEST(utf16_changes_nothing) {
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        char bytes[2 * sizeof PLAIN] = {0};
        bytes[big_endian] = '\xff';
        bytes[1 - big_endian] = '\xfe';
        for (size_t i = 0; PLAIN[i]; i++)
            bytes[2 + 2 * i + big_endian] = PLAIN[i];
        assert_int_equal(digest_of_file(bytes, sizeof bytes), digest_of_text(PLAIN));
        assert_int_equal(digest_of_file(bytes + 2, sizeof bytes - 2), digest_of_text(PLAIN));
    }
}

static void assert_round_trip(const char *name, const char *changes) {
    struct recipe recipe = recipe_with(name, changes);
    struct set set = set_with(name, "%s", changes);
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    check(file, "no memory");
    recipe_print(&recipe, file);
    assert_int_equal(fclose(file), 0);
    assert_int_equal(digest_of_file(text, length), set_digest(&set));
    free(text);
}

TEST(a_printed_recipe_gives_the_same_set) {
    for (const struct builtin_set *set = builtin_sets; set->name; set++) {
        bool gates = strstr(set->text, "lwe_dimension") != NULL;
        if (!strstr(set->text, "\nmodulus") && !strstr(set->text, "\nseries") &&
            !strstr(set->text, "= conventional"))
            assert_round_trip(set->name, gates ? "scheme = ap" : "circuit = paper");
        assert_round_trip(set->name, gates ? "scheme = lmkcdey\nwindow = 3" : "circuit = fast");
    }
    assert_round_trip("tiny", "slots = 64\ncomplex = yes\ncosets = 2\nmask = none");
    assert_round_trip("tiny", "share = 8");
    assert_round_trip("tiny", "revision = 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_name_the_file_the_line_and_the_cause),
        cmocka_unit_test(spelling_changes_nothing),
        cmocka_unit_test(utf16_changes_nothing),
        cmocka_unit_test(a_printed_recipe_gives_the_same_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
