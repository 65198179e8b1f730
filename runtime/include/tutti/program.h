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
    TUTTI_MAX_LENGTH = 1 << 15,
    TUTTI_MAX_PORTS = 1 << 12, /* inputs, and outputs */
};

typedef uint32_t tutti_node;

tutti_status tutti_program_create(tutti_program **program, tutti_error *error);
void tutti_program_free(tutti_program *program);
tutti_status tutti_program_check(const tutti_program *program, tutti_error *error);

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
 * The names are "relu", "abs", "sigmoid", "tanh", "gelu", "exp", "log", "inverse", "sqrt" and
 * "sign". The sign is within `error` only where |x| is at least `error` times the range's
 * magnitude. */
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
 * `margin` times its width. An input that takes a node beyond it may give wrong results. */
tutti_status tutti_program_fit_ranges(tutti_program *program, const double *samples, size_t count,
                                      double margin, tutti_error *error);

/* Whether a compiled program is right on these inputs. The message names a node that they take too
 * far beyond its range. A description knows only the ranges of the inputs themselves. */
tutti_status tutti_program_check_inputs(const tutti_program *program, const double *inputs,
                                        tutti_error *error);

/* ---- Compiling, which needs no keys ---- */

/* Give a set or bits. */
typedef struct tutti_compile_options {
    const tutti_set *set;
    double bits; /* each output's rms error is to be at most 2^-bits of its range */
    /* Whether a long input that only matrices read may be cut into parts, so that bootstraps need
     * fewer slots. Each part then has a port and a ciphertext of its own. */
    bool cuts_inputs;
} tutti_compile_options;

/* A failure names the node that cannot work, and leaves the program as it was. */
tutti_status tutti_program_compile(tutti_program *program, const tutti_compile_options *options,
                                   tutti_error *error);

/* NULL until it is compiled. It lives as long as the program does. */
const tutti_set *tutti_program_set(const tutti_program *program);

typedef struct tutti_port {
    size_t length;
    double low, high;
    double error; /* predicted for the worst value of an output, once it is compiled */
} tutti_port;

/* False past the last. */
bool tutti_program_input_port(const tutti_program *program, size_t index, tutti_port *port);
bool tutti_program_output_port(const tutti_program *program, size_t index, tutti_port *port);
/* The error that the approximation of a function, a comparison or a maximum reached; or NaN. */
double tutti_program_reached_error(const tutti_program *program, tutti_node x);

/* Predictions, for one typical core. All are 0 until it is compiled. */
typedef struct tutti_program_cost {
    size_t bootstraps;
    size_t rotation_keys;
    size_t key_bytes, memory_bytes; /* of the key file; and of a server while it runs */
    double milliseconds;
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
