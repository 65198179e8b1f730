#include "tools/cli/options.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <tutti/program.h>
#include <tutti/tutti.h>
#include <xxhash.h>

/* A `value` with bars lists the choices. One with a `most` is a whole number. */
static const struct {
    const char *name, *value, *help;
    uint64_t least, most;
} flags[FLAG_COUNT] = {
    [FLAG_SET] = {"set", "NAME", "a set that tutti params lists, such as LL13, or a set file", 0,
                  0},
    [FLAG_SCHEME] = {"scheme", "tutti|spru|ship|paco|conventional|leveled|ap|ginx|lmkcdey|signed",
                     "the bootstrap, or none; the last four are for gates", 0, 0},
    [FLAG_CIRCUIT] = {"circuit", "fast|paper", "ours, the default, or as published", 0, 0},
    [FLAG_SLOTS] = {"slots", "N", "a power of two; fewer take less time and a smaller key", 1,
                    UINT32_MAX},
    [FLAG_COMPLEX] = {"complex", NULL, "complex slots in place of real ones", 0, 0},
    [FLAG_COSETS] = {"cosets", "C", "the paper's way to a smaller key; --share costs less", 1,
                     UINT32_MAX},
    [FLAG_SHARE] = {"share", "K", "blocks in each key row, for a key up to K times smaller", 1,
                    UINT32_MAX},
    [FLAG_WINDOW] = {"window", "W", "automorphism keys of lmkcdey and signed; 10 and 7 by default",
                     1, UINT16_MAX},
    [FLAG_GADGET_BASE] = {"gadget-base", "B", "of a blind rotation's digits; any whole number", 4,
                          UINT32_MAX},
    [FLAG_INSECURE] = {"insecure", NULL, "accept a set that is not shown to be safe", 0, 0},
    [FLAG_SECRET] = {"secret", "FILE", "the secret, which stays with its owner", 0, 0},
    [FLAG_KEYS] = {"keys", "FILE", "the evaluation keys, which a server may have", 0, 0},
    [FLAG_PUBLIC] = {"public", "FILE", "the public key, with which anyone can encrypt", 0, 0},
    [FLAG_EXISTING] = {"existing", "FILE",
                       "keys of the same secret; write only those that they lack", 0, 0},
    [FLAG_KEEP_SECRET] = {"keep-secret", NULL, "make more keys for the secret that exists", 0, 0},
    [FLAG_PROGRAM] = {"program", "FILE", "a compiled program or its description, which has its set",
                      0, 0},
    [FLAG_INPUT] = {"input", "K", "which of the program's inputs this is, from 0", 0,
                    TUTTI_MAX_PORTS},
    [FLAG_TYPE] = {"type", "TYPE", "of exact integers: bool, or int8, uint8 and so on to uint64", 0,
                   0},
    [FLAG_ROWS] = {"rows", NULL,
                   "the input has rows for a batch, whatever the program was compiled for", 0, 0},
    [FLAG_DESCRIPTION] = {"description", "FILE",
                          "write what a client needs of a program: all but its weights", 0, 0},
    [FLAG_PASSES] = {"passes", NULL, "show what each pass of the compiler did", 0, 0},
    [FLAG_ROTATIONS] = {"rotations", "LIST", "the steps that rotate will be given, such as 3,-1", 0,
                        0},
    [FLAG_INTERVAL] = {"interval", "LOW,HIGH",
                       "where the values given to poly lie; -1,1 by default", 0, 0},
    [FLAG_RANGE] = {"range", "LOW,HIGH", "a public range that holds the values", 0, 0},
    [FLAG_ERROR] = {"error", "E", "a bound that you know the result's error to keep", 0, 0},
    [FLAG_ROUND] = {"round", NULL, "print only the digits that the estimate supports", 0, 0},
    [FLAG_RAW] = {"raw", NULL, "leave out the mask and the checks; never share such values", 0, 0},
    [FLAG_BITS] = {"bits", "B", "that a bootstrap must keep in the worst slot", 0, 0},
    [FLAG_LEVELS] = {"levels", "L", "the multiplications between two bootstraps", 0, 32},
    [FLAG_MODULUS] = {"modulus", "P", "for exact integers modulo 2, 4, 8 or 16, in place of --bits",
                      2, 16},
    [FLAG_FAILURE] = {"failure", "CHANCE",
                      "that an integer is wrong in a bootstrap; 2^-128 by default", 0, 0},
    [FLAG_INPUT_WEIGHT] = {"input-weight", "W",
                           "the results that may be added before a table; 2 by default", 1, 1024},
    [FLAG_TABLE] = {"table", "FILE", "a value file with what each of 0 to p - 1 becomes", 0, 0},
    [FLAG_FUNCTION] = {"function", "NAME",
                       "relu, abs, sign, sigmoid, tanh, gelu or exp, on [-1, 1]", 0, 0},
    [FLAG_KEY_SIZE] = {"key-size", "SIZE", "the most for the key file, in MiB or such as 2G", 0, 0},
    [FLAG_MEMORY] = {"memory", "SIZE", "the most for the keys and a bootstrap, likewise", 0, 0},
    [FLAG_COMMA] = {"comma", "decimal|separator",
                    "what 1,5 has, where a file of values leaves doubt", 0, 0},
    [FLAG_COLUMN] = {"column", "NAME", "of a table of values, by its name or its number from 1", 0,
                     0},
    [FLAG_LINES] = {"lines", "FIRST-LAST", "of a file, that hold its values, such as 2-9 or 2-", 0,
                    0},
    [FLAG_THREADS] = {"threads", "T", "a run takes one per physical core by default", 1,
                      TUTTI_MAX_THREADS},
    [FLAG_ISA] = {"isa", "portable|avx2|avx512|avx512-doubles|neon",
                  "the kernels; a run takes the best there are by default", 0, 0},
    [FLAG_CPUS] = {"cpus", "LIST", "use only these CPUs, such as 0-15,32", 0, 0},
    [FLAG_UNPINNED] = {"unpinned", NULL, "let the system move workers among the CPUs", 0, 0},
    [FLAG_COMPARE] = {"compare", NULL,
                      "interleave the cases, and give each one's ratio to the first", 0, 0},
    [FLAG_PREDICT] = {"predict", NULL, "put the simulator's figure beside each measurement", 0, 0},
    [FLAG_RUNS] = {"runs", "N", "timed runs; 100 for one slot and 5 for more by default", 1,
                   10000000},
    [FLAG_BATCH] = {"batch", "K", "ciphertexts in each call", 1, 1024},
    [FLAG_SEED] = {"seed", "N", "use test keys, the same on every machine, and not secret", 0,
                   UINT64_MAX},
    [FLAG_PLAN] = {"plan", "PLAN", "default, paper, or a plan file", 0, 0},
    [FLAG_ALONE] = {"alone", NULL, "under mpirun or srun, work without the other ranks", 0, 0},
    [FLAG_RANKS] = {"ranks", "R", "machines like this one that share each bootstrap", 1,
                    TUTTI_MAX_THREADS},
    [FLAG_MACHINE] = {"machine", "FILE", "hwloc XML, or a built-in machine such as xeon-6975p", 0,
                      0},
    [FLAG_SECONDS] = {"seconds", "S", "the time budget, key generation included; 50 by default", 1,
                      1000000},
    [FLAG_MINUTES] = {"minutes", "M", "the time budget; 0 only rewrites the tables", 0, 1000000},
    [FLAG_QUICK] = {"quick", NULL, "fewer runs and points, and only the small keys", 0, 0},
    [FLAG_LIST] = {"list", NULL, "name the tables, with their time and memory", 0, 0},
    [FLAG_FOLDER] = {"folder", "DIR",
                     "to write to and resume from, results by default; -o for short", 0, 0},
    [FLAG_TRACE] = {"trace", "FILE", "write a Chrome trace, which Perfetto opens", 0, 0},
    [FLAG_SAVE] = {"save", "FILE", "measure this machine, and write its description", 0, 0},
    [FLAG_OUTPUT] = {"output", "FILE", "the file to write; -o for short", 0, 0},
    [FLAG_FORCE] = {"force", NULL, "overwrite a file even if it is of another kind", 0, 0},
    [FLAG_INI] = {"ini", NULL, "print it as a file to start from", 0, 0},
    [FLAG_JSON] = {"json", NULL, "print JSON in place of a table", 0, 0},
};

enum { FIRST_CODE = 256 }; /* getopt's codes for flags, clear of its own */

bool is_among(enum flag flag, const enum flag *list) {
    for (; list && *list != FLAG_COUNT; list++)
        if (*list == flag)
            return true;
    return false;
}

void usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("tutti: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_USAGE);
}

void print_help(const struct command *command) {
    printf("usage: tutti %s", command->name);
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++)
        if (is_among(flag, command->required) && flags[flag].value)
            printf(" --%s %s", flags[flag].name, flags[flag].value);
    printf(" [options]%s%s\n\n%s\n\n", command->operands ? " " : "",
           command->operands ? command->operands : "", command->summary);
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++) {
        if (!is_among(flag, command->flags))
            continue;
        int width =
            printf("  --%s %s%s", flags[flag].name, flags[flag].value ? flags[flag].value : "",
                   is_among(flag, command->lists) ? ",..." : "");
        printf("%s%*s%s%s\n", width < 26 ? "" : "\n", width < 26 ? 26 - width : 26, "",
               flags[flag].help, is_among(flag, command->repeated) ? "; may be repeated" : "");
    }
    printf("\nexample: %s\n", command->example);
    exit(EXIT_SUCCESS);
}

static bool is_choice(const char *choices, const char *text) {
    for (size_t length; *choices; choices += length + (choices[length] == '|')) {
        length = strcspn(choices, "|");
        if (length == strlen(text) && strncasecmp(choices, text, length) == 0)
            return true;
    }
    return false;
}

static uint64_t checked_value(enum flag flag, const char *text) {
    const char *name = flags[flag].name;
    if (!*text)
        usage_error("--%s has an empty value; give %s", name, flags[flag].value);
    if (flag == FLAG_SCHEME ? !tutti_default_set(text)
                            : strchr(flags[flag].value, '|') && !is_choice(flags[flag].value, text))
        usage_error("--%s %s is unknown; give %s", name, text, flags[flag].value);
    if (!flags[flag].most)
        return 0;
    errno = 0;
    uint64_t number = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || errno || number < flags[flag].least ||
        number > flags[flag].most)
        usage_error("--%s %s is not valid; give a whole number from %" PRIu64 " to %" PRIu64, name,
                    text, flags[flag].least, flags[flag].most);
    return number;
}

static void take_flag(const struct command *command, enum flag flag, char *text,
                      struct setting *setting) {
    static char nothing[] = "";
    if (setting->count && !is_among(flag, command->repeated))
        usage_error("--%s is given twice; give it once%s", flags[flag].name,
                    is_among(flag, command->lists) ? ", with commas between values" : "");
    if (!flags[flag].value)
        setting->texts[setting->count++] = nothing;
    while (flags[flag].value && text) {
        unsigned most = flag == FLAG_OUTPUT ? MAX_OUTPUTS : MAX_LIST;
        if (setting->count == most)
            usage_error("--%s has too many values; give at most %u", flags[flag].name, most);
        char *item = strsep(&text, is_among(flag, command->lists) ? "," : "");
        setting->numbers[setting->count % MAX_LIST] = checked_value(flag, item);
        setting->texts[setting->count++] = item;
    }
}

static void list_options(const struct command *command, struct option *options) {
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++)
        if (is_among(flag, command->flags))
            *options++ = (struct option){flags[flag].name,
                                         flags[flag].value ? required_argument : no_argument, NULL,
                                         FIRST_CODE + (int)flag};
    *options = (struct option){"help", no_argument, NULL, 'h'};
}

static _Noreturn void refuse_flag(const struct command *command, int code, const char *word) {
    const char *name = command->name;
    if (code == ':')
        usage_error("%s needs a value; see tutti %s --help", word, name);
    if (optopt >= FIRST_CODE)
        usage_error("--%s takes no value; give it alone", flags[optopt - FIRST_CODE].name);
    if (optopt > 0)
        usage_error("%s has no flag -%c; see tutti %s --help", name, optopt, name);
    usage_error("%s has no flag %s; see tutti %s --help", name, word, name);
}

static _Noreturn void refuse_operand(const struct command *command,
                                     const struct arguments *arguments) {
    const char *name = command->name, *word = arguments->operands[0];
    if (is_among(FLAG_SET, command->flags) && !given(arguments, FLAG_SET))
        usage_error("%s does not take '%s'; if that is a set, give --set %s", name, word, word);
    usage_error("%s does not take '%s'; see tutti %s --help", name, word, name);
}

static bool is_negative_number(const char *word) {
    return word[0] == '-' && word[1] && strchr("0123456789.", word[1]);
}

/* getopt takes any unique start of a name, which the next new flag could make ambiguous. */
static void require_whole_name(const struct command *command, enum flag flag, const char *word) {
    if (word[1] == '-' && strcspn(word + 2, "=") != strlen(flags[flag].name))
        usage_error("%s has no flag %s; did you mean --%s?", command->name, word, flags[flag].name);
}

/* Gathers the operands, in their order, at the start of argv. */
static void take_words(const struct command *command, int argc, char **argv,
                       struct arguments *arguments) {
    struct option options[FLAG_COUNT + 2] = {0};
    list_options(command, options);
    enum flag output = is_among(FLAG_FOLDER, command->flags) ? FLAG_FOLDER : FLAG_OUTPUT;
    while (optind < argc) {
        char *word = argv[optind];
        if (word[0] != '-' || !word[1] || is_negative_number(word)) {
            argv[arguments->operand_count++] = argv[optind++];
            continue;
        }
        int code = getopt_long(argc, argv, is_among(output, command->flags) ? "+:ho:" : "+:h",
                               options, NULL);
        if (code == -1) /* at "--" */
            break;
        code = code == 'o' ? FIRST_CODE + (int)output : code;
        if (code == 'h')
            print_help(command);
        if (code < FIRST_CODE)
            refuse_flag(command, code, word);
        enum flag flag = (enum flag)(code - FIRST_CODE);
        require_whole_name(command, flag, word);
        take_flag(command, flag, optarg, &arguments->flags[flag]);
    }
    while (optind < argc)
        argv[arguments->operand_count++] = argv[optind++];
}

static void refuse_beside_a_program(const struct arguments *arguments) {
    const enum flag *settled =
        FLAGS(RECIPE_FLAGS, FLAG_RANGE, FLAG_BATCH, FLAG_RANKS, FLAG_COMPARE, FLAG_PREDICT);
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++)
        if (is_among(flag, settled) && given(arguments, flag))
            usage_error("--%s does not go with --program; leave one of them out", flags[flag].name);
}

void parse_arguments(const struct command *command, int argc, char **argv,
                     struct arguments *arguments) {
    memset(arguments, 0, sizeof *arguments);
    arguments->operands = argv;
    take_words(command, argc, argv, arguments);
    if (arguments->operand_count && !command->operands)
        refuse_operand(command, arguments);
    /* Each scheme has a default set, and a secret and a program have their own. Integers need no
     * bits and no levels. */
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++)
        if (is_among(flag, command->required) && !given(arguments, flag) &&
            !((flag == FLAG_BITS || flag == FLAG_LEVELS) && given(arguments, FLAG_MODULUS)) &&
            !(flag == FLAG_SET &&
              (given(arguments, FLAG_SCHEME) || given(arguments, FLAG_KEEP_SECRET) ||
               given(arguments, FLAG_PROGRAM))))
            usage_error("%s needs --%s; for example: %s", command->name, flags[flag].name,
                        command->example);
    if (given(arguments, FLAG_PROGRAM))
        refuse_beside_a_program(arguments);
}

static uint64_t add_word(uint64_t digest, const char *word) {
    return XXH3_64bits_withSeed(word, strlen(word), digest);
}

/* Each rank may have its own copy of the keys, and its own hardware. */
uint64_t shared_digest(const struct command *command, const struct arguments *arguments) {
    uint64_t digest = add_word(variants_of(arguments, FLAG_THREADS), command->name);
    for (unsigned i = 0; i < arguments->operand_count; i++)
        digest = add_word(digest, arguments->operands[i]);
    for (enum flag flag = 0; flag < FLAG_COUNT; flag++)
        if (!is_among(flag, FLAGS(WORKER_FLAGS, FLAG_KEYS)))
            for (unsigned i = 0; i < arguments->flags[flag].count; i++)
                digest = add_word(digest + flag, text_of(arguments, flag, i));
    return digest;
}

const char *only_operand(const struct command *command, const struct arguments *arguments) {
    if (arguments->operand_count != 1)
        usage_error("%s takes one file, not %u; for example: %s", command->name,
                    arguments->operand_count, command->example);
    return arguments->operands[0];
}

size_t parse_steps(const char *text, int64_t *steps, size_t capacity) {
    char *end;
    for (size_t count = 0;; text = end + 1) {
        errno = 0;
        int64_t step = strtoll(text, &end, 10);
        if (end == text || errno)
            return 0;
        if (count < capacity)
            steps[count] = step;
        count++;
        if (*end != ',')
            return *end ? 0 : count;
    }
}
