#include "tools/cli/integers.h"
#include "tools/cli/stored.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

enum { MOST_OPERANDS = 3, MOST_ENTRIES = 1 << 24 };

/* What an operation takes beside ciphertexts. */
enum plain { PLAIN_NONE, PLAIN_OPTIONAL, PLAIN_STEPS, PLAIN_COEFFICIENTS, PLAIN_MATRIX };

struct job;

struct verb {
    const char *name, *operands;
    unsigned operand_count;
    enum plain plain;
    tutti_status (*run)(struct job *job);
    tutti_gate_kind gate;
    const char *exact; /* the operator that does its work on exact integers, or NULL */
};

struct job {
    struct verb verb;
    struct cli_operand operands[MOST_OPERANDS];
    tutti_ciphertext
        *x[MOST_OPERANDS];     /* those that are encrypted; the result replaces the first */
    struct cli_operand *plain; /* the one that is not, or NULL */
    tutti_operand integers[MOST_OPERANDS];
    int64_t steps;
    double interval[2];
    tutti_runtime *runtime;
    tutti_keys *keys;
    tutti_error error;
};

/* ---- The operations ---- */

static tutti_status add(struct job *j) {
    if (!j->plain)
        return tutti_add(j->runtime, j->keys, j->x[0], j->x[1], j->x[0], &j->error);
    const struct value_list *v = &j->plain->values;
    if (j->plain->is_literal)
        return tutti_add_constant(j->runtime, j->keys, j->x[0], v->at[0], j->x[0], &j->error);
    return tutti_add_plain(j->runtime, j->keys, j->x[0], v->at, v->count, j->x[0], &j->error);
}

static tutti_status subtract(struct job *j) {
    if (!j->plain)
        return tutti_subtract(j->runtime, j->keys, j->x[0], j->x[1], j->x[0], &j->error);
    if (j->plain == &j->operands[0]) {
        tutti_status status =
            tutti_multiply_constant(j->runtime, j->keys, j->x[0], -1, j->x[0], &j->error);
        return status ? status : add(j);
    }
    for (size_t i = 0; i < j->plain->values.count; i++)
        j->plain->values.at[i] *= -1;
    return add(j);
}

static tutti_status multiply(struct job *j) {
    if (!j->plain)
        return tutti_multiply(j->runtime, j->keys, j->x[0], j->x[1], j->x[0], &j->error);
    const struct value_list *v = &j->plain->values;
    if (j->plain->is_literal)
        return tutti_multiply_constant(j->runtime, j->keys, j->x[0], v->at[0], j->x[0], &j->error);
    return tutti_multiply_plain(j->runtime, j->keys, j->x[0], v->at, v->count, j->x[0], &j->error);
}

static tutti_status square(struct job *j) {
    return tutti_multiply(j->runtime, j->keys, j->x[0], j->x[0], j->x[0], &j->error);
}

static tutti_status rotate(struct job *j) {
    return tutti_rotate(j->runtime, j->keys, j->x[0], j->steps, j->x[0], &j->error);
}

static tutti_status conjugate(struct job *j) {
    return tutti_conjugate(j->runtime, j->keys, j->x[0], j->x[0], &j->error);
}

static tutti_status sum(struct job *j) {
    return tutti_sum(j->runtime, j->keys, j->x[0], j->x[0], &j->error);
}

static tutti_status polynomial(struct job *j) {
    return tutti_chebyshev(j->runtime, j->keys, j->x[0], j->plain->values.at,
                           j->plain->values.count, j->interval[0], j->interval[1], j->x[0],
                           &j->error);
}

static size_t slots_of(const tutti_ciphertext *x) {
    const tutti_set *set = tutti_ciphertext_set(x);
    size_t count = tutti_ciphertext_count(x);
    return tutti_set_values(set) > tutti_set_slots(set) ? (count + 1) / 2 : count;
}

static tutti_status times_matrix(struct job *j) {
    const struct value_list *v = &j->plain->values;
    size_t columns = j->plain->is_literal ? v->count : slots_of(j->x[0]);
    tutti_matrix *matrix = NULL;
    tutti_status status =
        tutti_matrix_create(v->at, v->count / columns, columns, &matrix, &j->error);
    if (!status)
        status = tutti_matvec(j->runtime, j->keys, matrix, j->x[0], j->x[0], &j->error);
    tutti_matrix_free(matrix);
    return status;
}

static tutti_status gate(struct job *j) {
    tutti_gate one = {.kind = j->verb.gate, .out = j->x[0], .inputs = {j->x[0], j->x[1], j->x[2]}};
    return tutti_gates(j->runtime, j->keys, &one, 1, &j->error);
}

static tutti_status operate(struct job *j) {
    return tutti_operate(j->runtime, j->keys, j->verb.exact, j->integers, j->verb.operand_count,
                         j->x[0], &j->error);
}

static const struct verb verbs[] = {
    {"add", "X Y", 2, PLAIN_OPTIONAL, add, 0, "add"},
    {"sub", "X Y", 2, PLAIN_OPTIONAL, subtract, 0, "subtract"},
    {"mul", "X Y", 2, PLAIN_OPTIONAL, multiply, 0, "multiply"},
    {"square", "X", 1, PLAIN_NONE, square, 0, NULL},
    {"rotate", "STEPS X", 2, PLAIN_STEPS, rotate, 0, NULL},
    {"conjugate", "X", 1, PLAIN_NONE, conjugate, 0, NULL},
    {"sum", "X", 1, PLAIN_NONE, sum, 0, "sum"},
    {"poly", "COEFFICIENTS X", 2, PLAIN_COEFFICIENTS, polynomial, 0, NULL},
    {"matvec", "MATRIX X", 2, PLAIN_MATRIX, times_matrix, 0, NULL},
    {"and", "X Y", 2, PLAIN_NONE, gate, TUTTI_AND, "bitwise_and"},
    {"or", "X Y", 2, PLAIN_NONE, gate, TUTTI_OR, "bitwise_or"},
    {"nand", "X Y", 2, PLAIN_NONE, gate, TUTTI_NAND, NULL},
    {"nor", "X Y", 2, PLAIN_NONE, gate, TUTTI_NOR, NULL},
    {"xor", "X Y", 2, PLAIN_NONE, gate, TUTTI_XOR, "bitwise_xor"},
    {"xnor", "X Y", 2, PLAIN_NONE, gate, TUTTI_XNOR, NULL},
    {"not", "X", 1, PLAIN_NONE, gate, TUTTI_NOT, "invert"},
    {"mux", "S X Y", 3, PLAIN_NONE, gate, TUTTI_MUX, "where"},
};

/* ---- The command line, which is judged before any file is read ---- */

static struct verb verb_named(const char *name) {
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++)
        if (strcasecmp(name, verbs[i].name) == 0)
            return verbs[i];
    static const char *const operands[] = {NULL, "X", "X Y", "S X Y"};
    unsigned count = (unsigned)tutti_operator_arity(name);
    if (count)
        return (struct verb){
            name, operands[count], count, count > 1 ? PLAIN_OPTIONAL : PLAIN_NONE, operate, 0,
            name};
    usage_error("eval has no operation '%s'; tutti eval --help lists them", name);
}

static void read_interval(struct job *job, const char *text) {
    if (text && job->verb.plain != PLAIN_COEFFICIENTS)
        usage_error("--interval is for poly; leave it out of %s", job->verb.name);
    if (parse_numbers(text ? text : "-1,1", job->interval, 2) != 2 ||
        job->interval[0] >= job->interval[1])
        usage_error("--interval %s is not valid; give LOW,HIGH, such as -8,8", text);
}

static void read_literals(struct job *job, char *const *words) {
    const struct verb *verb = &job->verb;
    unsigned literals = 0;
    for (unsigned i = 0; i < verb->operand_count; i++) {
        size_t count = parse_numbers(words[i], NULL, 0);
        literals += count > 0;
        if (count && verb->plain == PLAIN_NONE)
            usage_error("%s takes only ciphertexts; if %s is a file, write ./%s", verb->name,
                        words[i], words[i]);
        if (count > 1 && verb->plain == PLAIN_OPTIONAL)
            usage_error("%s is not one constant; write a decimal point, or put values in a file",
                        words[i]);
        if (count && verb->plain == PLAIN_STEPS && parse_steps(words[i], &job->steps, 1) != 1)
            usage_error("cannot rotate by %s; give a whole number of steps", words[i]);
    }
    if (literals == verb->operand_count)
        usage_error("%s needs a ciphertext; if a number names a file, put ./ before it",
                    verb->name);
    if (verb->plain == PLAIN_STEPS && !literals)
        usage_error("rotate needs a whole number of steps; give rotate %s", verb->operands);
}

static void read_command_line(struct job *job, const struct arguments *arguments) {
    if (arguments->operand_count == 0)
        usage_error("eval needs an operation; for example: %s", eval_command.example);
    job->verb = verb_named(arguments->operands[0]);
    const struct verb *verb = &job->verb;
    if (arguments->operand_count - 1 != verb->operand_count)
        usage_error("%s takes %u operand%s, not %u; give %s %s", verb->name, verb->operand_count,
                    verb->operand_count == 1 ? "" : "s", arguments->operand_count - 1, verb->name,
                    verb->operands);
    read_interval(job, text_of(arguments, FLAG_INTERVAL, 0));
    read_literals(job, arguments->operands + 1);
}

/* ---- The operands, which are read before the keys: those may take minutes ---- */

static bool read_operands(struct job *job, char *const *words) {
    const struct verb *verb = &job->verb;
    for (unsigned i = 0, encrypted = 0; i < verb->operand_count; i++) {
        struct cli_operand *operand = &job->operands[i];
        bool may_be_plain = verb->plain == PLAIN_STEPS ? parse_numbers(words[i], NULL, 0) > 0
                                                       : verb->plain != PLAIN_NONE;
        if (may_be_plain ? !operand_read(operand, words[i])
                         : !(operand->ciphertext = load_ciphertext(words[i])))
            return false;
        if (operand->ciphertext)
            job->x[encrypted++] = operand->ciphertext;
        else
            job->plain = operand;
    }
    if (!job->x[0])
        return !complain_that("neither %s nor %s is a ciphertext; encrypt one first",
                              job->operands[0].name, job->operands[1].name);
    return job->plain || verb->plain < PLAIN_COEFFICIENTS ||
           !complain_that("%s was given two ciphertexts; its %s must be plain", verb->name,
                          verb->plain == PLAIN_MATRIX ? "matrix" : "coefficients");
}

/* On exact integers, the verb becomes their operator. */
static bool adapt_to_set(struct job *job) {
    const tutti_set *set = tutti_ciphertext_set(job->x[0]);
    if (tutti_set_has_words(set) || job->verb.run == operate) {
        job->verb.run = operate;
        return (tutti_set_modulus(set) && job->verb.exact) ||
               !complain_that("%s is %sfor exact integers, such as those of WORDS, and the "
                              "ciphertext is of %s; see tutti eval --help",
                              job->verb.name, job->verb.exact ? "" : "not ", tutti_set_name(set));
    }
    bool has_gates = tutti_set_has_gates(set);
    return has_gates == (job->verb.run == gate) || tutti_set_modulus(set) == 2 ||
           !complain_that("%s is for %s, but a ciphertext of %s holds %s; see tutti eval --help",
                          job->verb.name, has_gates ? "numbers" : "bits", tutti_set_name(set),
                          has_gates ? "bits" : "numbers");
}

/* What the user knows of the result. */
struct statement {
    bool has_range, has_error;
    double range[2], error;
};

static struct statement statement_of(const struct arguments *arguments) {
    const char *error = text_of(arguments, FLAG_ERROR, 0);
    struct statement s = {.has_error = error != NULL};
    s.has_range = range_of(arguments, s.range);
    if (error && (parse_numbers(error, &s.error, 1) != 1 || s.error < 0))
        usage_error("--error %s is not valid; give a number from 0, such as 0.01", error);
    return s;
}

static bool can_state(const struct job *job, const struct statement *s) {
    return !(s->has_range || s->has_error) || !isnan(tutti_ciphertext_error(job->x[0])) ||
           !complain_that("bits, and what comes of a file of tutti 0.1, have no range and no "
                          "error; leave out --%s",
                          s->has_range ? "range" : "error");
}

static bool state(struct job *job, const struct statement *s) {
    tutti_status status =
        s->has_error ? tutti_ciphertext_state_error(job->x[0], s->error, &job->error) : TUTTI_OK;
    if (!status && s->has_range)
        status = tutti_ciphertext_state_range(job->x[0], s->range[0], s->range[1], &job->error);
    return check_status(status, &job->error);
}

static bool parse_plain(struct job *job, const struct arguments *arguments) {
    struct cli_operand *plain = job->plain;
    struct value_rules rules = rules_for(arguments, tutti_ciphertext_set(job->x[0]));
    if (job->verb.run == operate)
        return parse_operands(arguments, job->operands, job->verb.operand_count, job->integers);
    if (!plain || plain->is_literal)
        return true;
    if (job->verb.plain == PLAIN_COEFFICIENTS)
        return operand_parse(
            plain, (struct value_rules){VALUES_REAL, rules.comma, TUTTI_MAX_COEFFICIENTS, DBL_MAX,
                                        .column = rules.column, .lines = rules.lines});
    if (job->verb.plain == PLAIN_MATRIX)
        return operand_parse(plain,
                             (struct value_rules){VALUES_MATRIX, rules.comma, MOST_ENTRIES, DBL_MAX,
                                                  slots_of(job->x[0]), .column = rules.column,
                                                  .lines = rules.lines});
    if (rules.kind == VALUES_WHOLE) /* a plain operand may be negative, and wraps around */
        rules.largest = DBL_MAX;
    if (!operand_parse(plain, rules))
        return false;
    return plain->values.count == tutti_ciphertext_count(job->x[0]) ||
           !complain_that("%s has %zu value%s, but the ciphertext has %zu; fill the shorter with "
                          "zeros, before it is encrypted if that is the ciphertext",
                          plain->name, plain->values.count, plural(plain->values.count),
                          tutti_ciphertext_count(job->x[0]));
}

static int run_eval(const struct arguments *arguments) {
    struct job job = {0};
    struct statement statement = statement_of(arguments);
    read_command_line(&job, arguments);
    if (check_paths(arguments) && read_operands(&job, arguments->operands + 1) &&
        adapt_to_set(&job) && can_state(&job, &statement) && parse_plain(&job, arguments))
        job.runtime = open_runtime(arguments, number_of(arguments, FLAG_THREADS, 0));
    job.keys = job.runtime ? load_keys(arguments, FLAG_KEYS, job.runtime) : NULL;
    bool done = job.keys && check_status(job.verb.run(&job), &job.error) &&
                state(&job, &statement) && save_result(arguments, 0, job.x[0]);
    tutti_keys_free(job.keys);
    tutti_runtime_free(job.runtime);
    for (unsigned i = 0; i < MOST_OPERANDS; i++)
        operand_free(&job.operands[i]);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command eval_command = {
    .name = "eval",
    .summary =
        "Compute on ciphertexts, slot by slot, without the secret.\n"
        "Two ciphertexts meet at the lower one's level. --range states that of the result.\n\n"
        "  add|sub|mul X Y         either may be a constant or a file of values\n"
        "  square X                X times X\n"
        "  rotate STEPS X          slot j gets slot j + STEPS\n"
        "  conjugate X             negates the imaginary parts of complex slots\n"
        "  sum X                   every slot gets the sum of the values\n"
        "  poly COEFFICIENTS X     a Chebyshev series, from c0,c1,... or a file\n"
        "  matvec MATRIX X         a file with a row on each line, times X\n"
        "  and|or|nand|nor|xor|xnor X Y\n"
        "                          gates on bits, with a set for gates\n"
        "  not X                   the other bit\n"
        "  mux S X Y               X where S is 1, and Y elsewhere\n\n"
        "Exact integers also take NumPy's operators by name, with plain or encrypted operands:\n"
        "  add subtract multiply floor_divide remainder minimum maximum left_shift right_shift\n"
        "  bitwise_and bitwise_or bitwise_xor equal not_equal less less_equal greater\n"
        "  greater_equal where negative absolute invert sum min max argmin argmax any all\n"
        "A type's name, such as uint8, casts them.",
    .operands = "OPERATION OPERAND...",
    .example = "tutti eval --keys server.keys mul x.ct -0.5 -o y.ct",
    .flags = FLAGS(FLAG_KEYS, FLAG_INSECURE, WORKER_FLAGS, FLAG_INTERVAL, FLAG_RANGE, FLAG_ERROR,
                   VALUE_FLAGS, RESULT_FLAGS),
    .repeated = FLAGS(FLAG_KEYS),
    .required = FLAGS(FLAG_KEYS, FLAG_OUTPUT),
    .run = run_eval,
};
