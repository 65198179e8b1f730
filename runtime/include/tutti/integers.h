/* Exact arrays of integers, with NumPy's meaning, on a set such as "WORDS". The rules of tutti.h
 * hold, and:
 * - Every value travels as a uint64_t. A signed one is its int64_t, converted.
 * - Operators have NumPy's names. Their operands have one length, or length 1, and are promoted to
 *   one type. Results wrap around, and a division by zero gives 0.
 * - Bootstraps place themselves. Each value of a result is wrong less than once in 2^128, or the
 *   call fails with TUTTI_UNRELIABLE.
 * - A ciphertext may hold a batch: several rows, each an array by itself. */
#ifndef TUTTI_INTEGERS_H
#define TUTTI_INTEGERS_H

#include <tutti/program.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum { TUTTI_MAX_INTEGERS = 1 << 18 }; /* in all the rows of an array */

typedef enum tutti_type {
    TUTTI_NO_TYPE = 0,
    TUTTI_BOOL = 1,
    TUTTI_UINT8 = 2,
    TUTTI_INT8 = 3,
    TUTTI_UINT16 = 4,
    TUTTI_INT16 = 5,
    TUTTI_UINT32 = 6,
    TUTTI_INT32 = 7,
    TUTTI_UINT64 = 8,
    TUTTI_INT64 = 9,
} tutti_type;

/* "bool", "uint8" and so on. These give NULL and TUTTI_NO_TYPE for anything else. */
const char *tutti_type_name(tutti_type type);
tutti_type tutti_type_named(const char *name);
bool tutti_type_is_signed(tutti_type type);
unsigned tutti_type_bits(tutti_type type); /* 1 for a bool */

bool tutti_set_has_words(const tutti_set *set);

typedef struct tutti_integers {
    tutti_type type;
    const uint64_t *values; /* row after row; each must lie within the type */
    size_t length;          /* of a row */
    size_t rows;            /* 0 for 1; a plain operand has one, which serves every row */
    /* A plain operand that is weak takes the type of the other, as Python's int does in NumPy. Its
     * own type then only says whether its values are signed. */
    bool is_weak;
} tutti_integers;

/* ---- Ciphertexts ---- */

tutti_status tutti_encrypt_integers(tutti_runtime *runtime, const tutti_secret *secret,
                                    const tutti_integers *integers, tutti_ciphertext *out,
                                    tutti_error *error);
tutti_status tutti_public_encrypt_integers(tutti_runtime *runtime, const tutti_public_key *key,
                                           const tutti_integers *integers, tutti_ciphertext *out,
                                           tutti_error *error);
/* `count` must be the ciphertext's rows times tutti_ciphertext_count. */
tutti_status tutti_decrypt_integers(tutti_runtime *runtime, const tutti_secret *secret,
                                    const tutti_ciphertext *x, uint64_t *values, size_t count,
                                    tutti_error *error);

/* TUTTI_NO_TYPE unless it holds such an array. A forest's scores are real numbers. */
tutti_type tutti_ciphertext_type(const tutti_ciphertext *ciphertext);
size_t tutti_ciphertext_rows(const tutti_ciphertext *ciphertext);

/* ---- Operators ----
 *
 * One operand:  negative, absolute, invert, bootstrap, and a type's name for a cast;
 *               sum, min, max, argmin, argmax, any and all, which leave one value in each row
 * Two:          add, subtract, multiply, floor_divide, remainder, minimum, maximum,
 *               bitwise_and, bitwise_or, bitwise_xor, left_shift, right_shift,
 *               equal, not_equal, less, less_equal, greater, greater_equal
 * Three:        where */

/* 0 if there is no such operator. */
size_t tutti_operator_arity(const char *name);

typedef struct tutti_operand {
    const tutti_ciphertext *encrypted; /* or NULL */
    tutti_integers plain;
} tutti_operand;

/* At least one operand is encrypted. A set of integers modulo p, such as "INT13", has just the
 * comparisons: of two ciphertexts, or with one number. */
tutti_status tutti_operate(tutti_runtime *runtime, const tutti_keys *keys, const char *name,
                           const tutti_operand *operands, size_t count, tutti_ciphertext *out,
                           tutti_error *error);

/* ---- Exact programs ----
 *
 * Such a program has no node of real numbers. Of the calls in program.h that add nodes, it takes
 * tutti_program_slice and tutti_program_output. Compile it with no bits, and for "WORDS" with no
 * set either. Encrypt its inputs as any array of integers, and run it with tutti_program_run. */

tutti_node tutti_program_integer_input(tutti_program *program, tutti_type type, size_t length);
/* A plain operand, which is copied. */
tutti_node tutti_program_integer_constant(tutti_program *program, const tutti_integers *integers);
tutti_node tutti_program_operate(tutti_program *program, const char *name,
                                 const tutti_node *operands, size_t count);

/* TUTTI_NO_TYPE for real numbers, and where there is no such node or port. */
tutti_type tutti_program_node_type(const tutti_program *program, tutti_node x);
tutti_type tutti_program_input_type(const tutti_program *program, size_t port);
tutti_type tutti_program_output_type(const tutti_program *program, size_t port);

/* As tutti_program_evaluate. */
tutti_status tutti_program_evaluate_integers(const tutti_program *program, const uint64_t *inputs,
                                             uint64_t *outputs, tutti_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
