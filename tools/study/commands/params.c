#include "runtime/params/safety.h"
#include "runtime/params/security.h"
#include "runtime/sets/precision.h"
#include "runtime/sets/resolve.h"
#include "tools/cli/commands.h"
#include "tools/study/commands/print.h"
#include "tools/study/describe.h"

#include <math.h>
#include <stdlib.h>

static void print_primes(const json_t *report) {
    size_t i;
    json_t *prime;
    printf("\n  %-5s %19s %6s %12s %11s %14s\n", "role", "prime", "bits", "levels left",
           "log2 scale", "largest value");
    json_array_foreach (json_object_get(report, "primes"), i, prime) {
        printf("  %-5s %19" JSON_INTEGER_FORMAT " %6.2f", text_in(prime, "role"),
               json_integer_value(json_object_get(prime, "value")), number_in(prime, "bits"));
        if (json_object_get(prime, "scale"))
            printf(" %12.0f %11.2f %14.3g", number_in(prime, "levels_left"),
                   log2(number_in(prime, "scale")), number_in(prime, "largest_value"));
        putchar('\n');
    }
}

static void print_ladder(const json_t *ladder) {
    size_t i;
    json_t *rung;
    printf("\n  the product has a ladder in place of boot, and AccMul %s\n",
           json_is_true(json_object_get(ladder, "divide_factors")) ? "divides by a P"
                                                                   : "needs no division");
    printf("  %-5s %7s %7s %11s %12s %10s %7s\n", "rung", "primes", "bits", "log2 scale",
           "primes of P", "bits of P", "digits");
    json_array_foreach (json_object_get(ladder, "rungs"), i, rung)
        printf("  %-5zu %7.0f %7.2f %11.2f %12.0f %10.2f %7.0f\n", i + 1, number_in(rung, "primes"),
               number_in(rung, "bits"), log2(number_in(rung, "scale")),
               number_in(rung, "aux_primes"), number_in(rung, "aux_bits"),
               number_in(rung, "digits"));
}

static void print_errors(const json_t *report) {
    const json_t *errors = json_object_get(report, "errors");
    double total = number_in(errors, "deviation");
    const char *stage;
    json_t *deviation;
    printf("\n  %-16s %10s %10s\n", "predicted noise", "deviation", "variance");
    json_object_foreach (json_object_get(errors, "stages"), stage, deviation)
        printf("  %-16s %10.2g %9.0f%%\n", stage, json_number_value(deviation),
               100 * pow(json_number_value(deviation) / total, 2));
    if (json_is_real(json_object_get(report, "predicted_bits")))
        printf(
            "  with the %s error, a bootstrap is predicted to keep %.1f bits in the worst slot\n",
            json_object_get(report, "tables") ? "identity's" : "sine's",
            number_in(report, "predicted_bits"));
    else
        printf("  the worst table leaves a deviation of %.2g in the worst slot, and errors stop "
               "shrinking at %.2g\n",
               number_in(json_object_get(report, "tables"), "deviation"),
               number_in(json_object_get(report, "tables"), "threshold"));
    printf("  for more: %s\n", text_in(errors, "weakest"));
}

static void print_keys(const json_t *report) {
    const char *name;
    json_t *key;
    printf("\n  %-16s %10s %10s\n", "key", "in memory", "stored");
    json_object_foreach (json_object_get(report, "keys"), name, key) {
        double stored = number_in(key, "stored_bytes");
        printf("  %-16s %10s %10s\n", name, size_text(number_in(key, "bytes")).text,
               stored > 0 ? size_text(stored).text : "rebuilt");
    }
    printf("  %-16s %10s %10s\n", "all", size_text(number_in(report, "key_bytes")).text,
           size_text(number_in(report, "file_bytes")).text);
    printf("  stored is what keygen writes, with its rotations; loaded, that takes %s\n",
           size_text(number_in(report, "loaded_bytes")).text);
    printf("  predicted peak memory: %s with %.0f worker threads\n",
           size_text(number_in(report, "peak_bytes")).text, number_in(report, "threads"));
}

static void print_security(const json_t *attacks, const struct set *set) {
    enum { DENSE_ROWS = 3 };
    static const char *const gate_rows[][2] = {{"log_pq", "log Q"},
                                               {"dense_cap", "  its cap, at dimension N"},
                                               {"log_q0", "log Q_ks"},
                                               {"sparse_cap", "  its cap, at dimension n"}};
    static const char *const rows[][2] = {
        {"log_pq", "log PQ"},
        {"dense_cap", "  its cap, for the dense key"},
        {"strict_cap", "  its cap in the stricter table"},
        {"log_q0", "log q0"},
        {"sparse_cap", "  its cap, for the sparse key"},
        {"odlyzko", "Odlyzko, list elements"},
        {"meet_lwe", "Meet-LWE, error guessed, list elements"},
        {"meet_lwe_at_cap", "  with q0 at its cap"},
        {"guessing_free", "Meet-LWE, guessing-free, word operations"},
    };
    bool gates = set_has_gates(set);
    size_t count = gates                    ? sizeof gate_rows / sizeof *gate_rows
                   : set_has_bootstrap(set) ? sizeof rows / sizeof *rows
                                            : DENSE_ROWS;
    printf("\n  security: %s (%s)\n", text_in(attacks, "verdict"), text_in(attacks, "reason"));
    for (size_t i = 0; i < count; i++) {
        const char *const *row = gates ? gate_rows[i] : rows[i], *label = row[1];
        const json_t *figure = json_object_get(attacks, row[0]);
        if (json_is_null(figure))
            printf("  %-41s %7s  not in the table\n", label, "-");
        else
            printf("  %-41s %7.2f  %s\n", label, number_in(figure, "bits"),
                   text_in(figure, "source"));
    }
}

static void print_layout(const struct set *set) {
    if (set->circuit == CIRCUIT_PAPER)
        return;
    printf("  keys of revision %u", set->revision);
    if (set->revision == REVISION_FIRST)
        printf("; revision = %d in the set file gives smaller ones", REVISION_LATEST);
    else if (set->scheme == SCHEME_TUTTI)
        printf(", share %u", set->share);
    putchar('\n');
}

static void print_ring(const struct set *set, const json_t *report) {
    printf("  N = %u, %.0f-bit residues, %u level%s %s bootstrap\n", set_degree(set),
           number_in(report, "residue_bits"), set_levels(set), plural(set_levels(set)),
           set_has_bootstrap(set) ? "after a" : "and no");
    if (set->dense_weight)
        printf("  dense key: ternary, of weight %u\n", set->dense_weight);
    else
        printf("  dense key: uniform ternary\n");
}

static void print_leveled_set(const struct set *set, const json_t *report) {
    print_ring(set, report);
    print_primes(report);
    printf("\n  a rescaling is predicted to keep %.1f bits in the worst slot\n",
           number_in(report, "predicted_bits"));
}

static void print_ckks_set(const struct set *set, const json_t *report) {
    print_ring(set, report);
    printf("  sparse key: h = %u, R = %u, switched to with %u-bit digits\n", set->weight,
           set->subring, set->digit_bits);
    if (set->scheme == SCHEME_SHIP)
        printf("  windows of half-width %u, and %u columns\n", set->window, set->columns);
    if (set->scheme == SCHEME_PACO)
        printf("  instances: %.0f, of %u coefficients each\n", number_in(report, "instances"),
               set->coefficients);
    printf("  gamma = %.4g, gain %.8g, harmonics %u, groups %u\n", set->gamma, set->gain,
           set->harmonics, set->groups);
    if (set->sine_gamma > 0)
        printf("  S2C enlarges the values, so that the sine has gamma = %.4g and gain %.8g\n",
               set->sine_gamma, set_sine_gain(set));
    print_layout(set);
    if (set_has_tables(set))
        print_table_figures(json_object_get(report, "tables"), "  ");
    else
        printf("  a bootstrap takes values in [-1, 1]; there the sine alone errs by %.2g (%.1f "
               "bits)\n",
               sine_error(set, 1), -log2(sine_error(set, 1)));
    print_primes(report);
    if (set_has_ladder(set))
        print_ladder(json_object_get(report, "ladder"));
    print_errors(report);
}

static void print_set(const struct set *set, const json_t *report) {
    puts(set_title(set).text);
    if (set_has_gates(set))
        print_gate_set(report);
    else
        (set_has_bootstrap(set) ? print_ckks_set : print_leveled_set)(set, report);
    print_keys(report);
    print_security(json_object_get(report, "attacks"), set);
    if (is_disputed(set))
        puts("  disputed: beyond the stricter table; LL13s and the sets of tutti choose are within "
             "both");
}

static struct size_text bits_text(const json_t *set) {
    struct size_text bits = {"-"};
    if (json_is_real(json_object_get(set, "predicted_bits")))
        snprintf(bits.text, sizeof bits.text, "%.1f", number_in(set, "predicted_bits"));
    return bits;
}

static void print_summary(const json_t *sets) {
    size_t i;
    json_t *set;
    printf("%-20s %6s %6s %6s %7s %5s %10s %10s  %s\n", "set", "N", "slots", "levels", "log PQ",
           "bits", "keys", "peak", "security");
    json_array_foreach (sets, i, set)
        printf("%-20s %6.0f %6.0f %6.0f %7.2f %5s %10s %10s  %s%s\n", text_in(set, "set"),
               number_in(set, "degree"), number_in(set, "slots"), number_in(set, "levels"),
               number_in(set, "log_pq"), bits_text(set).text,
               size_text(number_in(set, "key_bytes")).text,
               size_text(number_in(set, "peak_bytes")).text, text_in(set, "security"),
               json_is_true(json_object_get(set, "disputed")) ? ", disputed" : "");
    puts("\nThe bits are predicted. tutti params --set NAME shows one in full.");
}

/* Sets that the other flags do not suit are left out. */
static bool list_sets(const struct arguments *arguments, const struct plan *plan,
                      struct rotations more, struct fault *fault) {
    tutti_set_options options = set_options_of(arguments, 0);
    json_t *sets = json_array();
    for (const struct builtin_set *builtin = builtin_sets; builtin->name; builtin++) {
        struct recipe recipe;
        struct set set;
        if (!rival_of(builtin) && recipe_with_options(&recipe, builtin->name, &options, fault) &&
            recipe_resolve(&recipe, &set, fault))
            json_array_append_new(sets, describe_set(&set, plan, more, fault));
    }
    bool listed = json_array_size(sets) > 0;
    json_t *report = json_pack("{so}", "sets", sets);
    if (listed && given(arguments, FLAG_JSON))
        print_json(report);
    else if (listed)
        print_summary(sets);
    json_decref(report);
    return listed;
}

/* An insecure set is described before it is refused, since the description says why. */
static bool show_set(const struct arguments *arguments, const struct plan *plan,
                     struct rotations more, struct fault *fault) {
    tutti_set_options options = set_options_of(arguments, 0);
    struct recipe recipe;
    struct set set;
    if (!recipe_with_options(&recipe, set_name_of(arguments, 0), &options, fault) ||
        !recipe_resolve(&recipe, &set, fault))
        return false;
    if (given(arguments, FLAG_INI)) {
        printf(
            "# Security as printed: %s. After any change, check it with tutti params --set FILE.\n",
            verdict_names[set.verdict]);
        recipe_print(&recipe, stdout);
    } else {
        json_t *report = describe_set(&set, plan, more, fault);
        if (!report)
            return false;
        if (given(arguments, FLAG_JSON))
            print_json(report);
        else
            print_set(&set, report);
        json_decref(report);
    }
    warn_of_precision(&(tutti_set){set});
    if (options.allow_insecure)
        warn_of_set(&(tutti_set){set});
    return options.allow_insecure || require_allowed(&set, fault);
}

static int run_params(const struct arguments *arguments) {
    struct topology topology;
    struct plan plan;
    struct fault fault;
    if (given(arguments, FLAG_INI) && given(arguments, FLAG_JSON))
        usage_error("--ini and --json are two formats; give one");
    struct rotations more;
    if (!(more.steps = rotations_of(arguments, &more.count)))
        return EXIT_FAILURE;
    if (!topology_open(&topology, NULL, &fault)) {
        free(more.steps);
        return complain(fault.message);
    }
    unsigned threads = (unsigned)number_of(arguments, FLAG_THREADS, 0);
    plan_default(&plan, &topology, threads ? threads : default_threads(&topology));
    bool one_set = given(arguments, FLAG_SET) || given(arguments, FLAG_INI);
    bool shown = (one_set ? show_set : list_sets)(arguments, &plan, more, &fault);
    free(more.steps);
    topology_free(&topology);
    return shown ? EXIT_SUCCESS : complain(fault.message);
}

const struct command params_command = {
    .name = "params",
    .summary = "Show a set's primes, levels, precision, key sizes, memory and security.\nWithout "
               "--set, list "
               "the built-in sets.",
    .example = "tutti params --set HT15 --share 32",
    .flags = FLAGS(SET_FLAGS, FLAG_ROTATIONS, FLAG_THREADS, FLAG_INI, FLAG_JSON),
    .run = run_params,
};
