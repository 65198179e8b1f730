/* The command line of every subcommand, from one table of flags. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EXIT_USAGE = 2, EXIT_ROWS_REFUSED = 3, MAX_LIST = 32, MAX_OUTPUTS = 1024 };

enum flag {
    FLAG_SET,
    FLAG_SCHEME,
    FLAG_CIRCUIT,
    FLAG_SLOTS,
    FLAG_COMPLEX,
    FLAG_COSETS,
    FLAG_SHARE,
    FLAG_WINDOW,
    FLAG_GADGET_BASE,
    FLAG_INSECURE,
    FLAG_SECRET,
    FLAG_KEYS,
    FLAG_PUBLIC,
    FLAG_EXISTING,
    FLAG_KEEP_SECRET,
    FLAG_PROGRAM,
    FLAG_TABLE,
    FLAG_INPUT,
    FLAG_TYPE,
    FLAG_ROWS,
    FLAG_DESCRIPTION,
    FLAG_PASSES,
    FLAG_FUNCTION,
    FLAG_ROTATIONS,
    FLAG_INTERVAL,
    FLAG_RANGE,
    FLAG_ERROR,
    FLAG_ROUND,
    FLAG_RAW,
    FLAG_BITS,
    FLAG_LEVELS,
    FLAG_MODULUS,
    FLAG_FAILURE,
    FLAG_INPUT_WEIGHT,
    FLAG_KEY_SIZE,
    FLAG_MEMORY,
    FLAG_COMMA,
    FLAG_COLUMN,
    FLAG_LINES,
    FLAG_THREADS,
    FLAG_PLAN,
    FLAG_ISA,
    FLAG_CPUS,
    FLAG_UNPINNED,
    FLAG_MACHINE,
    FLAG_RANKS,
    FLAG_ALONE,
    FLAG_RUNS,
    FLAG_BATCH,
    FLAG_COMPARE,
    FLAG_PREDICT,
    FLAG_SEED,
    FLAG_SECONDS,
    FLAG_MINUTES,
    FLAG_QUICK,
    FLAG_LIST,
    FLAG_FOLDER,
    FLAG_TRACE,
    FLAG_SAVE,
    FLAG_OUTPUT,
    FLAG_FORCE,
    FLAG_INI,
    FLAG_JSON,
    FLAG_COUNT,
};

/* A list of flags, which FLAG_COUNT ends. NULL is the empty list. */
#define FLAGS(...) ((const enum flag[]){__VA_ARGS__, FLAG_COUNT})

/* Groups of flags that several subcommands take, for use inside FLAGS. */
#define RECIPE_FLAGS                                                                               \
    FLAG_SET, FLAG_SCHEME, FLAG_CIRCUIT, FLAG_SLOTS, FLAG_COMPLEX, FLAG_COSETS, FLAG_SHARE,        \
        FLAG_WINDOW, FLAG_GADGET_BASE
#define SET_FLAGS RECIPE_FLAGS, FLAG_INSECURE
#define PLAN_FLAGS FLAG_THREADS, FLAG_PLAN, FLAG_ISA, FLAG_CPUS
#define WORKER_FLAGS PLAN_FLAGS, FLAG_UNPINNED
#define VALUE_FLAGS FLAG_COMMA, FLAG_COLUMN, FLAG_LINES
#define RESULT_FLAGS FLAG_OUTPUT, FLAG_FORCE
#define LIST_FLAGS                                                                                 \
    FLAG_SET, FLAG_SCHEME, FLAG_CIRCUIT, FLAG_SLOTS, FLAG_COSETS, FLAG_SHARE, FLAG_WINDOW,         \
        FLAG_GADGET_BASE, FLAG_THREADS

bool is_among(enum flag flag, const enum flag *list);

/* The values that one flag was given. A switch that is given has the one value "". */
struct setting {
    unsigned count;
    char *texts[MAX_OUTPUTS]; /* only -o may have more than MAX_LIST */
    uint64_t numbers[MAX_LIST];
};

struct arguments {
    struct setting flags[FLAG_COUNT];
    char **operands;
    unsigned operand_count;
};

struct command {
    const char *name, *summary;
    const char *operands; /* for the usage line; NULL if it takes none */
    const char *example;
    const enum flag *flags; /* all that it takes */
    const enum flag *lists; /* those that take several values, with commas between them */
    const enum flag *repeated, *required;
    bool shared_by_ranks; /* under an MPI launcher */
    int (*run)(const struct arguments *arguments);
};

/* Exits after --help, and with EXIT_USAGE after a wrong command line. */
void parse_arguments(const struct command *command, int argc, char **argv,
                     struct arguments *arguments);
/* A hash of all the arguments that ranks must have in common. */
uint64_t shared_digest(const struct command *command, const struct arguments *arguments);
/* Exits with EXIT_USAGE unless there is exactly one operand. */
const char *only_operand(const struct command *command, const struct arguments *arguments);
/* Reads whole numbers of either sign, with commas between them. Returns how many there are, or 0 if
 * `text` is no such list. Stores the first `capacity` of them. */
size_t parse_steps(const char *text, int64_t *steps, size_t capacity);
_Noreturn void print_help(const struct command *command);
__attribute__((format(printf, 1, 2))) _Noreturn void usage_error(const char *format, ...);

static inline bool given(const struct arguments *arguments, enum flag flag) {
    return arguments->flags[flag].count > 0;
}

/* Value `index` of a flag; NULL or 0 if it was not given. */
static inline const char *text_of(const struct arguments *arguments, enum flag flag,
                                  unsigned index) {
    return arguments->flags[flag].texts[index];
}

static inline uint64_t number_of(const struct arguments *arguments, enum flag flag,
                                 unsigned index) {
    return arguments->flags[flag].numbers[index];
}

/* A flag that is not given counts once, for its default. */
static inline unsigned variants_of(const struct arguments *arguments, enum flag flag) {
    return given(arguments, flag) ? arguments->flags[flag].count : 1;
}

static inline unsigned batch_of(const struct arguments *arguments) {
    return given(arguments, FLAG_BATCH) ? (unsigned)number_of(arguments, FLAG_BATCH, 0) : 1;
}
