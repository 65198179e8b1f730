#include "runtime/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/files.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SHOWN = 4 };

/* Reads a size in MiB, or a number with K, M, G or T and then perhaps iB or B. Returns 0 if the
 * flag was not given. */
static size_t size_of(const struct arguments *arguments, enum flag flag) {
    static const char units[] = "kmgt";
    const char *given = text_of(arguments, flag, 0), *text = given;
    double number = 0;
    if (!given)
        return 0;
    bool is_number = text_number(&text, &number);
    text += strspn(text, " ");
    const char *unit = strchr(units, *text ? *text++ | ' ' : 'm');
    double bytes = unit ? ldexp(number, 10 * (int)(unit - units + 1)) : 0;
    if (!is_number || !(bytes >= 1 && bytes < 0x1p60) ||
        (*text && strcasecmp(text, "ib") != 0 && strcasecmp(text, "b") != 0))
        usage_error("%s is no size; give MiB, or a size such as 500M or 2G", given);
    return (size_t)bytes;
}

/* Reads --failure, such as 2^-64 or 1e-20. Returns 0 if the flag was not given. */
static double log2_failure_of(const struct arguments *arguments) {
    const char *given = text_of(arguments, FLAG_FAILURE, 0);
    if (!given)
        return 0;
    bool is_power = strncmp(given, "2^", 2) == 0;
    const char *text = given + (is_power ? 2 : 0);
    double number;
    if (!text_number(&text, &number) || *text ||
        !(is_power ? number < 0 : number > 0 && number < 1))
        usage_error("--failure %s is no chance; give one such as 2^-64 or 1e-20", given);
    return is_power ? number : log2(number);
}

static tutti_needs needs_of(const struct arguments *arguments) {
    tutti_needs needs = TUTTI_OPTIONS(tutti_needs);
    const char *bits = text_of(arguments, FLAG_BITS, 0);
    if (bits && (!text_number(&bits, &needs.bits) || *bits))
        usage_error("--bits %s is not valid; give a number, such as 12",
                    text_of(arguments, FLAG_BITS, 0));
    needs.slots = number_of(arguments, FLAG_SLOTS, 0);
    needs.levels = number_of(arguments, FLAG_LEVELS, 0);
    needs.modulus = number_of(arguments, FLAG_MODULUS, 0);
    needs.log2_failure = log2_failure_of(arguments);
    needs.input_weight = number_of(arguments, FLAG_INPUT_WEIGHT, 0);
    if (needs.modulus == 2 && !given(arguments, FLAG_LEVELS))
        needs.levels = 1; /* for AND */
    needs.complex_slots = given(arguments, FLAG_COMPLEX);
    needs.most_key_bytes = size_of(arguments, FLAG_KEY_SIZE);
    needs.most_memory_bytes = size_of(arguments, FLAG_MEMORY);
    needs.isa = text_of(arguments, FLAG_ISA, 0);
    needs.threads = number_of(arguments, FLAG_THREADS, 0);
    needs.scheme = text_of(arguments, FLAG_SCHEME, 0);
    return needs;
}

static void print_as_json(FILE *file, const tutti_choice *choices, size_t count) {
    json_t *all = json_array();
    for (const tutti_choice *c = choices; c < choices + count; c++)
        json_array_append_new(
            all, json_pack("{ss ss sI sI si so? so* sf sI sI}", "set", tutti_set_name(c->set),
                           "scheme", tutti_set_scheme(c->set), "degree",
                           (json_int_t)tutti_set_degree(c->set), "slots",
                           (json_int_t)tutti_set_slots(c->set), "levels", tutti_set_levels(c->set),
                           "predicted_bits", json_real(tutti_set_predicted_bits(c->set)),
                           "log2_failure", json_real(tutti_set_log2_failure(c->set)),
                           "predicted_ms", c->milliseconds, "file_bytes", (json_int_t)c->key_bytes,
                           "memory_bytes", (json_int_t)c->memory_bytes));
    json_t *report = json_pack("{so}", "choices", all);
    json_dumpf(report, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    fputc('\n', file);
    json_decref(report);
}

static void print_as_table(FILE *file, const tutti_choice *choices, size_t count, size_t threads) {
    bool is_exact = tutti_set_modulus(choices->set);
    fprintf(file, "%-10s %-12s %6s %6s %6s %12s %9s %10s %10s\n", "", "scheme", "N", "slots",
            "levels", is_exact ? "log2 failure" : "bits", "ms", "key file", "memory");
    for (const tutti_choice *c = choices; c < choices + count; c++)
        fprintf(file, "%-10s %-12s %6zu %6zu %6u %12.1f %9.1f %10s %10s\n",
                c == choices ? "fastest" : "runner-up", tutti_set_scheme(c->set),
                tutti_set_degree(c->set), tutti_set_slots(c->set), tutti_set_levels(c->set),
                (is_exact ? tutti_set_log2_failure : tutti_set_predicted_bits)(c->set),
                c->milliseconds, size_text((double)c->key_bytes).text,
                size_text((double)c->memory_bytes).text);
    fprintf(file,
            "\nAll figures are predicted; the time is that of a bootstrap on %zu typical core%s.\n",
            threads, plural(threads));
}

static int run_choose(const struct arguments *arguments) {
    const char *path = text_of(arguments, FLAG_OUTPUT, 0);
    tutti_needs needs = needs_of(arguments);
    tutti_save_options replace = {.overwrite = true};
    tutti_choice choices[SHOWN];
    tutti_error error;
    size_t count = SHOWN;
    if (!can_write(arguments, path, TEXT_SET) ||
        !check_status(tutti_choose(&needs, choices, &count, &error), &error))
        return EXIT_FAILURE;
    FILE *file = path && strcmp(path, "-") == 0 ? stderr : stdout;
    if (given(arguments, FLAG_JSON))
        print_as_json(file, choices, count);
    else
        print_as_table(file, choices, count, needs.threads ? needs.threads : 1);
    bool saved =
        !path || (spares_keys(path) &&
                  check_status(tutti_set_save(choices[0].set, path, &replace, &error), &error));
    while (count)
        tutti_set_free(choices[--count].set);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command choose_command = {
    .name = "choose",
    .summary =
        "Find the fastest secure set for your slots, bits and levels.\n"
        "Its bootstrap is TUTTI or the conventional one, unless --scheme names one.\n"
        "For exact integers, give --modulus in place of --bits, and any --levels.\n"
        "With --isa, go by the costs of those kernels, on any processor; else by typical ones.\n"
        "With --threads, go by the latency on that many cores; else by the most throughput.\n"
        "With -o, write it as a set file, which --set then takes.",
    .example = "tutti choose --slots 256 --bits 12 --levels 4 -o mine.ini",
    .flags = FLAGS(FLAG_SLOTS, FLAG_COMPLEX, FLAG_BITS, FLAG_LEVELS, FLAG_MODULUS, FLAG_FAILURE,
                   FLAG_INPUT_WEIGHT, FLAG_KEY_SIZE, FLAG_MEMORY, FLAG_ISA, FLAG_THREADS,
                   FLAG_SCHEME, RESULT_FLAGS, FLAG_JSON),
    .required = FLAGS(FLAG_SLOTS, FLAG_BITS, FLAG_LEVELS),
    .run = run_choose,
};
