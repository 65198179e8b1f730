#include "tools/cli/launch.h"
#include "tools/cli/operand.h"
#include "tools/cli/stored.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <tutti/table.h>

/* The entries are not checked here, since the library checks them against the set. */
static bool read_entries(const struct arguments *arguments, const tutti_set *set,
                         tutti_table **table) {
    enum { MOST_ENTRIES = 1 << 16 };
    struct cli_operand file = {0};
    struct value_rules rules = rules_for(arguments, set);
    tutti_error error;
    rules = (struct value_rules){rules.kind == VALUES_BITS ? VALUES_WHOLE : rules.kind,
                                 rules.comma,
                                 MOST_ENTRIES,
                                 DBL_MAX,
                                 .column = rules.column,
                                 .lines = rules.lines};
    bool read = operand_read_file(&file, text_of(arguments, FLAG_TABLE, 0)) &&
                (!file.ciphertext ||
                 !complain_that("%s is a ciphertext; a table is a file of values", file.name)) &&
                operand_parse(&file, rules) &&
                (!tutti_table_create(set, file.values.at, file.values.count, table, &error) ||
                 !complain_that("%s: %s", file.name, error.message));
    operand_free(&file);
    return read;
}

/* The table stays NULL for the identity. */
static bool make_table(const struct arguments *arguments, const tutti_set *set,
                       tutti_table **table) {
    tutti_error error;
    if (given(arguments, FLAG_TABLE))
        return read_entries(arguments, set, table);
    return !given(arguments, FLAG_FUNCTION) ||
           check_status(
               tutti_table_of_name(set, text_of(arguments, FLAG_FUNCTION, 0), table, &error),
               &error);
}

static bool bootstrap_in_place(const struct arguments *arguments, tutti_ciphertext *x) {
    tutti_error error;
    tutti_table *table = NULL;
    if (launch_is_root() && !make_table(arguments, tutti_ciphertext_set(x), &table))
        return false;
    tutti_runtime *runtime = open_runtime(arguments, number_of(arguments, FLAG_THREADS, 0));
    tutti_keys *keys = runtime ? load_keys(arguments, FLAG_KEYS, runtime) : NULL;
    bool done = keys && check_status(table ? tutti_lookup(runtime, keys, table, x, x, &error)
                                           : tutti_bootstrap(runtime, keys, x, x, &error),
                                     &error);
    tutti_keys_free(keys);
    tutti_runtime_free(runtime);
    tutti_table_free(table);
    return done;
}

static bool state_range(const struct arguments *arguments, tutti_ciphertext *x) {
    double range[2];
    tutti_error error;
    return !range_of(arguments, range) ||
           check_status(tutti_ciphertext_state_range(x, range[0], range[1], &error), &error);
}

static bool check_output(const struct arguments *arguments) {
    if (has_other_ranks(arguments) && !strcmp(text_of(arguments, FLAG_OUTPUT, 0), "-"))
        return !complain("launchers treat standard output as text; give -o a file, or --alone");
    return check_paths(arguments);
}

/* Under a launcher, rank 0 alone reads and writes the ciphertext. */
static int run_bootstrap(const struct arguments *arguments) {
    const char *path = only_operand(&bootstrap_command, arguments);
    if (given(arguments, FLAG_TABLE) && given(arguments, FLAG_FUNCTION))
        usage_error("--table is for integers, and --function for real numbers; give one");
    tutti_ciphertext *x = NULL;
    tutti_error error;
    if (launch_is_root())
        x = check_output(arguments) ? load_ciphertext(path) : NULL;
    else
        check_status(tutti_ciphertext_create(&x, &error), &error);
    bool done =
        x && (!launch_is_root() || state_range(arguments, x)) && bootstrap_in_place(arguments, x);
    done = launch_finish(done ? EXIT_SUCCESS : EXIT_FAILURE) == EXIT_SUCCESS &&
           (!launch_is_root() || save_result(arguments, 0, x));
    tutti_ciphertext_free(x);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command bootstrap_command = {
    .name = "bootstrap",
    .summary = "Give a ciphertext all its levels back.\n"
               "It may be at any level. A range wider than [-1, 1] needs a level to be scaled in.\n"
               "On a set with tables, it applies --table or --function, or else the identity.\n"
               "Under mpirun or srun, the ranks share the work; give -o a file.",
    .operands = "CIPHERTEXT",
    .example = "tutti bootstrap --keys server.keys x.ct -o fresh.ct",
    .flags = FLAGS(VALUE_FLAGS, FLAG_KEYS, FLAG_INSECURE, FLAG_TABLE, FLAG_FUNCTION, FLAG_RANGE,
                   WORKER_FLAGS, FLAG_ALONE, RESULT_FLAGS),
    .repeated = FLAGS(FLAG_KEYS),
    .required = FLAGS(FLAG_KEYS, FLAG_OUTPUT),
    .shared_by_ranks = true,
    .run = run_bootstrap,
};
