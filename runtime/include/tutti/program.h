/* Whole computations on vectors of real numbers. The compiler places the bootstraps, scales the
 * values for them, approximates functions, and can choose the set.
 *
 * A program is built, then compiled, and then run. The rules of tutti.h hold, and:
 * - A call that adds a node returns its number, or 0 if it cannot. The program remembers the first
 *   such failure, and tutti_program_check and every later call with a status report it.
 * - Two operands have one length, or one of them has length 1 and stands for each value.
 * - A compiled program no longer changes, so such calls return 0. Threads may share it. */
#ifndef TUTTI_PROGRAM_H
#define TUTTI_PROGRAM_H

#include <tutti/tutti.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum {
    TUTTI_MAX_NODES = 1 << 20,
    TUTTI_MAX_LENGTH = 1 << 24,
    TUTTI_MAX_PORTS = 1 << 12, /* ciphertexts of the inputs, and of the outputs */
    TUTTI_MAX_TEXT = 1 << 26,  /* bytes of the notes, and of the names of columns */
};

typedef uint32_t tutti_node;

tutti_status tutti_program_create(tutti_program **program, tutti_error *error);
void tutti_program_free(tutti_program *program);
tutti_status tutti_program_check(const tutti_program *program, tutti_error *error);
/* Fitting and compiling then call `progress`, as a runtime's long calls do. NULL ends that. */
void tutti_program_watch(tutti_program *program,
                         void (*progress)(void *context, const char *activity, double fraction),
                         void *context);

/* ---- Building. Arrays are copied. ---- */

/* `length` values in [low, high]. With -INFINITY and INFINITY, tutti_program_fit_ranges gives it a
 * range. Inputs and outputs are numbered from 0, in the order of the calls. */
tutti_node tutti_program_input(tutti_program *program, size_t length, double low, double high);
/* These two return x. The second states a range that its values are known to keep within. */
tutti_node tutti_program_output(tutti_program *program, tutti_node x);
tutti_node tutti_program_state_range(tutti_program *program, tutti_node x, double low, double high);

tutti_node tutti_program_add(tutti_program *program, tutti_node x, tutti_node y);
tutti_node tutti_program_subtract(tutti_program *program, tutti_node x, tutti_node y);
tutti_node tutti_program_multiply(tutti_program *program, tutti_node x, tutti_node y);
tutti_node tutti_program_add_plain(tutti_program *program, tutti_node x, const double *values,
                                   size_t count);
tutti_node tutti_program_multiply_plain(tutti_program *program, tutti_node x, const double *values,
                                        size_t count);
tutti_node tutti_program_add_constant(tutti_program *program, tutti_node x, double constant);
tutti_node tutti_program_multiply_constant(tutti_program *program, tutti_node x, double constant);

/* The entries lie row by row, and x has a value for each column. */
tutti_node tutti_program_matvec(tutti_program *program, const double *entries, size_t rows,
                                size_t columns, tutti_node x);
/* These three have length 1. */
tutti_node tutti_program_sum(tutti_program *program, tutti_node x);
tutti_node tutti_program_mean(tutti_program *program, tutti_node x);
tutti_node tutti_program_dot(tutti_program *program, tutti_node x, tutti_node y);

/* Value j of the result is value j + steps of x, cyclically within its length. */
tutti_node tutti_program_rotate(tutti_program *program, tutti_node x, int64_t steps);
tutti_node tutti_program_slice(tutti_program *program, tutti_node x, size_t first, size_t length);
tutti_node tutti_program_concatenate(tutti_program *program, tutti_node x, tutti_node y);

/* A function is approximated on the range of x, to within `error`; with 0, the compiler decides.
 * The names are "relu", "abs", "sigmoid", "tanh", "gelu", "exp", "log", "inverse", "sqrt",
 * "erf", "hardswish", "clip", which holds x to [0, 1], and "sign". The sign is within `error` only
 * where |x| is at least `error` times the range's magnitude. */
tutti_node tutti_program_function(tutti_program *program, const char *name, tutti_node x,
                                  double error);
/* Your own function. It is called while the program is compiled or evaluated. */
tutti_node tutti_program_apply(tutti_program *program, double (*function)(double x, void *context),
                               void *context, tutti_node x, double error);
/* 1 where x > y, 0 where x < y and 1/2 where they are equal, from the sign of x - y. */
tutti_node tutti_program_greater(tutti_program *program, tutti_node x, tutti_node y, double error);
tutti_node tutti_program_maximum(tutti_program *program, tutti_node x, tutti_node y, double error);

/* 0 if there is no such node. */
size_t tutti_program_length(const tutti_program *program, tutti_node x);

/* ---- In the clear. An array holds all the inputs, or all the outputs, one after the other. ----
 */

/* With the functions themselves; but a loaded program has only the approximation of your own. */
tutti_status tutti_program_evaluate(const tutti_program *program, const double *inputs,
                                    double *outputs, tutti_error *error);
/* Gives each node the range that it has on `count` such arrays of inputs, widened at each end by
 * `margin` times its width. Decryption refuses a result that is wrong for having left it. */
tutti_status tutti_program_fit_ranges(tutti_program *program, const double *samples, size_t count,
                                      double margin, tutti_error *error);

typedef struct tutti_fit_options {
    double refusals; /* the share of rows like the samples that may be refused; 0 for 0.005 */
    double margin;   /* in place of that, if `has_margin` is set */
    bool has_margin;
} tutti_fit_options;

/* Like tutti_program_fit_ranges, but values of different sizes each get a range and bits of their
 * own, and the margins follow from holding back each sample in turn. It rewrites the program, so
 * the numbers of its nodes no longer apply, and none can be added. Encrypt the inputs of such a
 * program with tutti_program_encrypt, or as a batch. */
tutti_status tutti_program_fit(tutti_program *program, const double *samples, size_t count,
                               const tutti_fit_options *options, tutti_error *error);

/* Whether a compiled program is right on these inputs. The message names a node that they take too
 * far beyond its range. A description knows only the ranges of the inputs themselves. */
tutti_status tutti_program_check_inputs(const tutti_program *program, const double *inputs,
                                        tutti_error *error);

/* ---- Texts for the client. Set them before compiling; files and descriptions keep them. ---- */

/* A name for each value of the inputs. */
tutti_status tutti_program_name_columns(tutti_program *program, const char *const *names,
                                        size_t count, tutti_error *error);
/* NULL if there are no names, and past the last. */
const char *tutti_program_column(const tutti_program *program, size_t index);
/* The library does not read them. Python keeps JSON here. */
tutti_status tutti_program_write_notes(tutti_program *program, const char *text,
                                       tutti_error *error);
const char *tutti_program_notes(const tutti_program *program);

/* ---- Compiling, which needs no keys ---- */

/* Give a set, bits or an agreement. */
typedef struct tutti_compile_options {
    const tutti_set *set;
    double bits; /* each output's rms error is to be at most 2^-bits of its range */
    /* Whether an input or an output may be cut into parts, so that the set needs fewer slots. Each
     * part then has a port and a ciphertext of its own. A vector of more than 16384 values, and
     * any in a batch, may always be cut. */
    bool cuts_inputs;
    size_t batch; /* the rows that usually come together, for tutti/batch.h; 0 for 1 */
    /* For a classifier, whose one output is its scores: the share of rows like the samples that
     * are to keep their class, such as 0.999. A single score decides by its sign. */
    double agreement;
    size_t threads; /* as in tutti_needs, for a program that needs a chosen set */
} tutti_compile_options;

/* A failure names the node that cannot work, and leaves the program as it was. */
tutti_status tutti_program_compile(tutti_program *program, const tutti_compile_options *options,
                                   tutti_error *error);

/* NULL until it is compiled. It lives as long as the program does. */
const tutti_set *tutti_program_set(const tutti_program *program);

/* What it was compiled for; and the rows that share the ciphertexts of one run. */
size_t tutti_program_batch_size(const tutti_program *program);
size_t tutti_program_rows(const tutti_program *program);

/* A ciphertext that goes in or comes out. Before compiling, it is a whole input or output. */
typedef struct tutti_port {
    size_t length; /* the values that it has of each row */
    double low, high;
    double error;  /* predicted for the worst value of an output, once it is compiled */
    size_t vector; /* the number of the input or the output that it is a part of */
} tutti_port;

/* False past the last. */
bool tutti_program_input_port(const tutti_program *program, size_t index, tutti_port *port);
bool tutti_program_output_port(const tutti_program *program, size_t index, tutti_port *port);
/* The same for each value, through all the ports. */
void tutti_program_input_ranges(const tutti_program *program, double *lows, double *highs);
void tutti_program_output_errors(const tutti_program *program, double *errors);

/* What is known of the results of a compiled program, for inputs within their ranges. */
typedef struct tutti_program_validity {
    bool is_proved;       /* no result depends on a range that was fitted to samples */
    bool has_witness;     /* some do, and decryption refuses a row that has left one */
    bool is_error_proved; /* the outputs' errors follow from the rules, and not from trials */
    double refusals;      /* the share of rows like the samples that is refused; or NaN */
    double undecided;     /* the errors hold only where no sign's operand is this close to 0 */
} tutti_program_validity;

tutti_program_validity tutti_program_validity_of(const tutti_program *program);

/* The error that the approximation of a function, a comparison or a maximum reached; or NaN. */
double tutti_program_reached_error(const tutti_program *program, tutti_node x);

/* Predictions, for one typical core. All are 0 until it is compiled. */
typedef struct tutti_program_cost {
    size_t bootstraps;
    size_t rotation_keys;
    size_t key_bytes, memory_bytes; /* of the key file; and of a server while it runs */
    double milliseconds;            /* of one run, which takes tutti_program_rows rows */
} tutti_program_cost;

tutti_program_cost tutti_program_cost_of(const tutti_program *program);

/* Lines of text on what each pass of the compiler did, which live as long as the program does. NULL
 * until it is compiled, and for a description. */
const char *tutti_program_passes(const tutti_program *program);

/* ---- Running. For the keys, give tutti_keygen the program's set, and the program as an option.
 * ---- */

/* These encrypt the values of one input port, as small as the program allows. A value outside its
 * range is refused. A description serves too. */
tutti_status tutti_program_encrypt(tutti_runtime *runtime, const tutti_secret *secret,
                                   const tutti_program *program, size_t port, const double *values,
                                   size_t count, tutti_ciphertext *out, tutti_error *error);
tutti_status tutti_program_public_encrypt(tutti_runtime *runtime, const tutti_public_key *key,
                                          const tutti_program *program, size_t port,
                                          const double *values, size_t count, tutti_ciphertext *out,
                                          tutti_error *error);

/* Each port has a ciphertext. Unless the program gives its inputs units, any with the right length,
 * range and levels will do. Outputs must differ. */
tutti_status tutti_program_run(tutti_runtime *runtime, const tutti_keys *keys,
                               const tutti_program *program, const tutti_ciphertext *const *inputs,
                               size_t input_count, tutti_ciphertext *const *outputs,
                               size_t output_count, tutti_error *error);

/* ---- Files, of compiled programs ---- */

tutti_status tutti_program_save(const tutti_program *program, const char *path,
                                const tutti_save_options *options, tutti_error *error);
/* Only the set, the ports, the cost and the keys needed: enough for a client, and no weights. */
tutti_status tutti_program_save_description(const tutti_program *program, const char *path,
                                            const tutti_save_options *options, tutti_error *error);
/* Either kind. A description cannot run or be evaluated. */
tutti_status tutti_program_load(const char *path, const tutti_load_options *options,
                                tutti_program **program, tutti_error *error);
bool tutti_program_is_description(const tutti_program *program);

/* ---- Boolean circuits, on a set for gates ---- */

typedef struct tutti_circuit tutti_circuit;

/* From a text file in Bristol Fashion. */
tutti_status tutti_circuit_load(const char *path, tutti_circuit **circuit, tutti_error *error);
void tutti_circuit_free(tutti_circuit *circuit);
/* 0 past the last. */
size_t tutti_circuit_input_wires(const tutti_circuit *circuit, size_t index);
size_t tutti_circuit_output_wires(const tutti_circuit *circuit, size_t index);

/* There is a ciphertext for each input, or one for each of their wires; and so for the outputs.
 * With k bits for every wire, k instances run side by side. A ciphertext then has the k bits of its
 * first wire, then those of the next, and so on. */
tutti_status tutti_circuit_run(tutti_runtime *runtime, const tutti_keys *keys,
                               const tutti_circuit *circuit, const tutti_ciphertext *const *inputs,
                               size_t input_count, tutti_ciphertext *const *outputs,
                               size_t output_count, tutti_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
