/* tutti: low-latency bootstrapping for CKKS, and FHEW gates.
 *
 * These rules hold for every function.
 * - A call that can fail returns a status, and describes a failure in *error unless that is NULL.
 *   It then leaves its outputs and inputs as they were. Nothing prints or aborts.
 * - Sets, secrets and keys never change, and threads may share them. A runtime serves one call at a
 *   time; other callers wait. A ciphertext may be read by many threads, or written by one.
 * - A call that returns no status must not be given NULL, unless it frees.
 * - An output ciphertext may also be an input. Objects may be freed in any order, and freeing NULL
 *   does nothing.
 * - Start a struct of options as TUTTI_OPTIONS(type), which gives every field its default. Passing
 *   NULL for the options also gives the defaults.
 * - A ciphertext has slots, each of which holds one real value. With complex slots, values come in
 *   pairs, real part first.
 * - A ciphertext has levels, of which a multiplication spends one. A bootstrap gives back all the
 *   set's levels. The level determines the fixed-point scale, so callers never handle scales.
 * - Every ciphertext has a public range and a bound on its error. A result is right within that
 *   bound, or the call fails with TUTTI_UNRELIABLE. */
#ifndef TUTTI_TUTTI_H
#define TUTTI_TUTTI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

typedef enum tutti_status {
    TUTTI_OK = 0,
    TUTTI_INVALID = 1, /* an argument, an option or a set that cannot be used */
    TUTTI_NO_MEMORY = 2,
    TUTTI_UNSUPPORTED = 3, /* by this processor */
    TUTTI_INSECURE = 4,    /* a set that is not shown to be safe */
    TUTTI_WRONG_LEVEL = 5,
    TUTTI_MISMATCH = 6, /* objects from different sets or keys, or a missing key */
    TUTTI_BAD_FILE = 7,
    TUTTI_SYSTEM = 8,
    TUTTI_STOPPED = 9,     /* by the runtime's should_stop */
    TUTTI_UNRELIABLE = 10, /* a result that could be wrong, or that decryption shows to be */
} tutti_status;

typedef struct tutti_error {
    tutti_status status;
    char message[508]; /* one line, which names the cause */
} tutti_error;

/* A struct of options with every field at its default, which is 0 or NULL. */
#ifdef __cplusplus
#define TUTTI_OPTIONS(type) (type())
#else
#define TUTTI_OPTIONS(type) ((type){0})
#endif

enum {
    TUTTI_MAX_THREADS = 1024,
    TUTTI_MAX_COEFFICIENTS = 4096, /* of a polynomial */
    TUTTI_MAX_BITS = 1 << 20,      /* in a ciphertext, and gates times bits in a call */
};

const char *tutti_version(void);

/* ---- Parameter sets ---- */

typedef struct tutti_set tutti_set;

/* A field that is NULL or 0 keeps the set's own setting. */
typedef struct tutti_set_options {
    /* "tutti", "spru", "ship", "paco", "conventional" or "leveled"; for gates, "ap", "ginx",
     * "lmkcdey" or "signed" */
    const char *scheme;
    const char *circuit;        /* "fast" or "paper" */
    size_t slots;               /* a power of two */
    size_t cosets;              /* the paper's way to a smaller key; `share` costs less */
    size_t complex_slots;       /* not 0 for complex slots */
    size_t allow_insecure;      /* not 0 to accept a set that is not shown to be safe */
    size_t window, gadget_base; /* for sets with gates; see docs/gates.md */
    size_t share; /* the blocks that share a key row, a power of two; 1 shares nothing */
} tutti_set_options;

/* `name` is a built-in set, such as "S13" or "LL13s", or the path of a set file. */
tutti_status tutti_set_open(const char *name, const tutti_set_options *options, tutti_set **set,
                            tutti_error *error);
/* Copies a set, which lets it outlive the keys or ciphertext that it came from. */
tutti_status tutti_set_copy(const tutti_set *set, tutti_set **copy, tutti_error *error);
/* A set is safe if it is shown to have 128 bits of security, and fails less than once in 2^60. Keys
 * and ciphertexts are made on an unsafe set only if you allow that: with allow_insecure when you
 * open it or load its file, or by using the copy that this makes. */
tutti_status tutti_set_copy_allowing_insecure(const tutti_set *set, tutti_set **copy,
                                              tutti_error *error);
bool tutti_set_is_allowed(const tutti_set *set);
void tutti_set_free(tutti_set *set);
/* The name of the set to start with for a scheme, where NULL stands for "tutti". Returns NULL
 * if there is no such scheme. */
const char *tutti_default_set(const char *scheme);

const char *tutti_set_name(const tutti_set *set);
const char *tutti_set_scheme(const tutti_set *set); /* as in tutti_set_options */
size_t tutti_set_degree(const tutti_set *set);
size_t tutti_set_slots(const tutti_set *set);
/* The real numbers that a ciphertext holds: one for each slot, or two if slots are complex. On a
 * set for gates, this and the slots are 1, and do not limit the number of bits. */
size_t tutti_set_values(const tutti_set *set);
/* The levels that a fresh or bootstrapped ciphertext has. */
unsigned tutti_set_levels(const tutti_set *set);
/* The magnitude that values may safely have with `levels` left. 0 if there is no such level. */
double tutti_set_largest_value(const tutti_set *set, unsigned levels);
/* Whether the set is for gates on bits, and not for CKKS. */
bool tutti_set_has_gates(const tutti_set *set);
/* False for a set of the scheme "leveled", such as "LEV13", whose levels cannot be given back. */
bool tutti_set_has_bootstrap(const tutti_set *set);
/* Whether the set's bootstrap applies a table; see tutti/table.h. */
bool tutti_set_has_tables(const tutti_set *set);
/* Returns p if the set's values are exact integers modulo p, and otherwise 0. */
unsigned tutti_set_modulus(const tutti_set *set);
/* The log2 of the predicted chance that one gate, or one integer in a bootstrap, is wrong. It is at
 * least -1024, or minus infinity if the set has neither gates nor integers. */
double tutti_set_log2_failure(const tutti_set *set);
/* Returns "128-bit", "unchecked" or "insecure". */
const char *tutti_set_security(const tutti_set *set);
/* Whether the set is "128-bit" by the TUTTI paper's estimates, but not by a stricter table. */
bool tutti_set_is_disputed(const tutti_set *set);
/* Writes one line on why the set is unsafe or disputed. Returns false if it is neither. */
bool tutti_set_security_note(const tutti_set *set, char *note, size_t capacity);

/* The predicted precision after a bootstrap of values in [-1, 1], as -log2 of the worst slot's
 * error. On a leveled set, it is that after one rescaling. It is NaN for gates and integers. */
double tutti_set_predicted_bits(const tutti_set *set);
/* If that precision is below 2 bits, this names the setting to blame and the remedy.
 * Otherwise it is NULL. */
const char *tutti_set_warning(const tutti_set *set);

typedef struct tutti_needs {
    size_t slots;  /* up to 32768; rounded up to a power of two */
    double bits;   /* the precision that a bootstrap must keep in the worst slot */
    size_t levels; /* the multiplications that a bootstrap must leave room for */
    size_t complex_slots;
    size_t most_key_bytes, most_memory_bytes; /* 0 for no bound */
    /* For exact integers, give a modulus in place of bits. The levels may then be 0. */
    size_t modulus;
    double log2_failure; /* the highest to accept, such as -64; 0 for -128 */
    size_t input_weight; /* the results that may be added before a table; 0 for 2 */
    /* The kernels that will compute, as in tutti_runtime_options; this processor need not have
     * them. NULL for typical costs, which are close to those of "avx512". */
    const char *isa;
    /* The cores that will share each bootstrap, for the least latency on those. 0 gives the least
     * work, and so the most throughput on any number of cores. */
    size_t threads;
    const char *scheme; /* "tutti" or "conventional"; NULL for the better of the two */
} tutti_needs;

/* A set with its predicted costs. They assume keys made with `sums`, and a bootstrap on the needs'
 * threads of a typical server. */
typedef struct tutti_choice {
    tutti_set *set; /* for the caller to free */
    double milliseconds;
    /* The size of the key file, and the memory that the loaded keys and a bootstrap take. */
    size_t key_bytes, memory_bytes;
} tutti_choice;

/* Finds the fastest sets that meet the needs within both security tables of docs/sets.md, and lists
 * the fastest first. *count gives the room in `choices`, and receives the number found. If no set
 * meets the needs, the message suggests needs that one does. The search takes a few seconds. */
tutti_status tutti_choose(const tutti_needs *needs, tutti_choice *choices, size_t *count,
                          tutti_error *error);

/* ---- Runtimes: worker threads, and the plans and buffers of their work ---- */

typedef struct tutti_runtime tutti_runtime;

typedef struct tutti_runtime_options {
    size_t threads; /* 0 for one per physical core that the process may use */
    /* "portable", "avx2", "avx512", "avx512-doubles" or "neon"; NULL for the best there is. */
    const char *isa;
    /* Called on the caller's thread during long calls. It must not call this runtime. */
    void (*progress)(void *context, const char *activity, double fraction);
    void *progress_context;
    const char *plan; /* "default" or NULL, "paper", or the path of a plan file */
    /* A list by the system's numbers, such as "0-15,32"; NULL for all CPUs that are allowed. */
    const char *cpus;
    size_t unpinned; /* not 0 to let the system move workers among the CPUs */
    /* Called with progress_context wherever progress is reported before a call's end. If it returns
     * true, the call ends with TUTTI_STOPPED. MPI ranks never call it. */
    bool (*should_stop)(void *context);
} tutti_runtime_options;

tutti_status tutti_runtime_create(const tutti_runtime_options *options, tutti_runtime **runtime,
                                  tutti_error *error);
void tutti_runtime_free(tutti_runtime *runtime);

size_t tutti_runtime_threads(const tutti_runtime *runtime);
const char *tutti_runtime_isa(const tutti_runtime *runtime);

/* The CPU to which a thread is pinned; -1 if it is not, and past the last thread. */
int tutti_runtime_pinned_cpu(const tutti_runtime *runtime, size_t thread);
/* Each note is one line, and lives as long as the runtime does. The pinning note is NULL if every
 * thread that was asked for is pinned to a CPU of its own, and otherwise says why not. The
 * placement note is NULL unless the machine has several NUMA nodes and keys cannot be placed on
 * them, and then says why. */
const char *tutti_runtime_pinning_note(const tutti_runtime *runtime);
const char *tutti_runtime_placement_note(const tutti_runtime *runtime);

/* Gives the name of stage `index` of the runtime's last operation, and that stage's part of the
 * latency. Returns false past the last stage. */
bool tutti_runtime_stage(tutti_runtime *runtime, size_t index, const char **name,
                         double *milliseconds);

/* ---- Keys ---- */

typedef struct tutti_secret tutti_secret;
typedef struct tutti_program tutti_program; /* see tutti/program.h */
typedef struct tutti_keys tutti_keys;       /* for evaluation; they do not reveal the secret */

typedef struct tutti_keygen_options {
    const int64_t *rotations; /* the steps that tutti_rotate will be given */
    size_t rotation_count;
    const uint64_t *test_seed; /* makes test keys, which anyone who knows this number can break */
    size_t sums;               /* not 0 to add the rotations that tutti_sum needs */
    /* If given, only the keys that this program needs are made, with those asked for above. */
    const tutti_program *program;
} tutti_keygen_options;

/* Refuses, before it allocates them, keys that would not fit in memory. */
tutti_status tutti_keygen(tutti_runtime *runtime, const tutti_set *set,
                          const tutti_keygen_options *options, tutti_secret **secret,
                          tutti_keys **keys, tutti_error *error);

/* Makes a secret without keys, which tutti_keys_create can add later. */
tutti_status tutti_secret_create(tutti_runtime *runtime, const tutti_set *set,
                                 tutti_secret **secret, tutti_error *error);

typedef struct tutti_keys_options {
    const int64_t *rotations; /* these three are as for tutti_keygen */
    size_t rotation_count;
    size_t sums;
    /* For keys in another layout than the secret's, give the secret's own set with another share or
     * revision. */
    const tutti_set *set;
    const tutti_keys *existing;   /* to make only the keys that these lack */
    const tutti_program *program; /* as for tutti_keygen; its set gives the layout */
} tutti_keys_options;

/* Makes more keys for a secret that exists. Its ciphertexts work with old keys and new alike. */
tutti_status tutti_keys_create(tutti_runtime *runtime, const tutti_secret *secret,
                               const tutti_keys_options *options, tutti_keys **keys,
                               tutti_error *error);
/* Copies the keys of up to 256 parts into one object. All must be of one secret and one layout. */
tutti_status tutti_keys_merge(tutti_runtime *runtime, const tutti_keys *const *parts, size_t count,
                              tutti_keys **keys, tutti_error *error);

/* Wipes the secret from memory as it frees it. */
void tutti_secret_free(tutti_secret *secret);
void tutti_keys_free(tutti_keys *keys);

/* Anyone who has the public key can encrypt. It is about as large as one ciphertext, and a secret
 * always gives the same one. */
typedef struct tutti_public_key tutti_public_key;

tutti_status tutti_public_key_create(tutti_runtime *runtime, const tutti_secret *secret,
                                     tutti_public_key **key, tutti_error *error);
void tutti_public_key_free(tutti_public_key *key);

/* Each of these sets lives as long as the object that it belongs to, and must not be freed. */
const tutti_set *tutti_secret_set(const tutti_secret *secret);
const tutti_set *tutti_keys_set(const tutti_keys *keys);
const tutti_set *tutti_public_key_set(const tutti_public_key *key);

/* Whether the object was made from a test_seed, and so hides nothing. */
bool tutti_secret_is_for_tests(const tutti_secret *secret);
bool tutti_keys_are_for_tests(const tutti_keys *keys);
bool tutti_public_key_is_for_tests(const tutti_public_key *key);

/* Keys start on the NUMA nodes that suit the runtime which made or loaded them. This moves their
 * pages for another runtime's plan. It changes no result, and others may use the keys meanwhile. */
tutti_status tutti_keys_place(tutti_runtime *runtime, const tutti_keys *keys, tutti_error *error);

/* The bytes that the keys take in memory, with the tables of the linear transforms. */
size_t tutti_keys_memory(const tutti_keys *keys);

/* ---- Ciphertexts ---- */

typedef struct tutti_ciphertext tutti_ciphertext;
typedef struct tutti_table tutti_table; /* see tutti/table.h */

/* Makes an empty ciphertext, to serve as the output of any call. */
tutti_status tutti_ciphertext_create(tutti_ciphertext **ciphertext, tutti_error *error);
void tutti_ciphertext_free(tutti_ciphertext *ciphertext);
/* The multiplications that are left before a bootstrap. */
unsigned tutti_ciphertext_levels(const tutti_ciphertext *ciphertext);
/* Returns NULL for an empty ciphertext. The set lives until the ciphertext is written or freed. */
const tutti_set *tutti_ciphertext_set(const tutti_ciphertext *ciphertext);

/* How many values or bits were encrypted. A result has as many as its longest operand. */
size_t tutti_ciphertext_count(const tutti_ciphertext *ciphertext);

typedef enum tutti_unused_slots {
    TUTTI_UNUSED_ZERO = 0,   /* the unused slots hold zeros, or all slots are used */
    TUTTI_UNUSED_COPIES = 1, /* every slot is the same, as after a sum */
    TUTTI_UNUSED_ANY = 2,
    TUTTI_UNUSED_MOVED = 3, /* zeros, and values that a rotation has moved there */
} tutti_unused_slots;

/* What the unused slots hold. Those are the slots beyond the ciphertext's count of values. */
tutti_unused_slots tutti_ciphertext_unused_slots(const tutti_ciphertext *ciphertext);

/* The values must lie in [-1, 1]; with a modulus, they are whole numbers below it. Slots beyond
 * `count` values are zero. */
tutti_status tutti_encrypt(tutti_runtime *runtime, const tutti_secret *secret, const double *values,
                           size_t count, tutti_ciphertext *out, tutti_error *error);
tutti_status tutti_public_encrypt(tutti_runtime *runtime, const tutti_public_key *key,
                                  const double *values, size_t count, tutti_ciphertext *out,
                                  tutti_error *error);
/* These encrypt values that lie in [low, high]. That range is public. */
tutti_status tutti_encrypt_within(tutti_runtime *runtime, const tutti_secret *secret,
                                  const double *values, size_t count, double low, double high,
                                  tutti_ciphertext *out, tutti_error *error);
tutti_status tutti_public_encrypt_within(tutti_runtime *runtime, const tutti_public_key *key,
                                         const double *values, size_t count, double low,
                                         double high, tutti_ciphertext *out, tutti_error *error);
/* Decrypts the first `count` values. Real numbers get a mask of added noise, which costs at most
 * half a bit and is the same at every call; docs/security.md says how many of them may be shared.
 * If the numbers show that something has overflowed, the call fails and writes nothing. */
tutti_status tutti_decrypt(tutti_runtime *runtime, const tutti_secret *secret,
                           const tutti_ciphertext *x, double *values, size_t count,
                           tutti_error *error);
/* Decrypts without the mask and without the check for overflow. Anyone who sees such values and
 * their ciphertext can work out the secret. */
tutti_status tutti_decrypt_raw(tutti_runtime *runtime, const tutti_secret *secret,
                               const tutti_ciphertext *x, double *values, size_t count,
                               tutti_error *error);

/* ---- Estimates. Every operation updates them from the set and the ranges, without the secret.
 * They are NaN for bits, and for any result that depends on a file of release 0.1. ---- */

/* A bound on the worst value's error, mask included. Fewer than one ciphertext in 100,000 exceeds
 * it. */
double tutti_ciphertext_error(const tutti_ciphertext *ciphertext);
/* Such a bound for each of its tutti_ciphertext_count values. They differ only with units. */
void tutti_ciphertext_errors(const tutti_ciphertext *ciphertext, double *errors);
/* An input or output of a fitted program may hold each value in a unit of its own. Decryption and
 * these estimates still give your own numbers. It can be stored, lowered and decrypted, but only
 * its program can compute on it. */
bool tutti_ciphertext_has_units(const tutti_ciphertext *ciphertext);
/* The bits by which the error bound lies below the largest magnitude of the range; at least 0. */
double tutti_ciphertext_precision(const tutti_ciphertext *ciphertext);
/* Gives the range, and returns whether the values are certain to lie in it. They are not if the
 * range was only fitted to a program's samples and needs no enforcing, or if it derives from a
 * stored ciphertext whose range was assumed. */
bool tutti_ciphertext_range(const tutti_ciphertext *ciphertext, double *low, double *high);
/* These replace the range, or the error bound, by one that you know to hold. State the error in an
 * iteration that converges, where the estimates would multiply it at every step. Stating a range
 * also drops a program's witness, unless the ciphertext has units. */
tutti_status tutti_ciphertext_state_range(tutti_ciphertext *ciphertext, double low, double high,
                                          tutti_error *error);
tutti_status tutti_ciphertext_state_error(tutti_ciphertext *ciphertext, double most,
                                          tutti_error *error);
/* One line on why tutti_decrypt would refuse the ciphertext, or NULL if nothing is known against
 * it. */
const char *tutti_ciphertext_warning(const tutti_ciphertext *ciphertext);

/* ---- Evaluation, slot by slot. If two operands have different levels, the higher one is first
 * brought down to the lower. ---- */

tutti_status tutti_add(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                       const tutti_ciphertext *y, tutti_ciphertext *out, tutti_error *error);
tutti_status tutti_subtract(tutti_runtime *runtime, const tutti_keys *keys,
                            const tutti_ciphertext *x, const tutti_ciphertext *y,
                            tutti_ciphertext *out, tutti_error *error);
/* Rescales, and so spends a level. */
tutti_status tutti_multiply(tutti_runtime *runtime, const tutti_keys *keys,
                            const tutti_ciphertext *x, const tutti_ciphertext *y,
                            tutti_ciphertext *out, tutti_error *error);

/* Slots beyond `count` values are taken as zero. */
tutti_status tutti_add_plain(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, const double *values, size_t count,
                             tutti_ciphertext *out, tutti_error *error);
/* Multiplies by plain values, and spends a level. */
tutti_status tutti_multiply_plain(tutti_runtime *runtime, const tutti_keys *keys,
                                  const tutti_ciphertext *x, const double *values, size_t count,
                                  tutti_ciphertext *out, tutti_error *error);

/* Adds the constant to each of the ciphertext's values. Unused slots stay zero, unless a rotation
 * or a sum has filled them. */
tutti_status tutti_add_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                const tutti_ciphertext *x, double constant, tutti_ciphertext *out,
                                tutti_error *error);
/* Spends a level, unless the constant is a whole number. Any other constant is rounded at the
 * level's scale, and refused if it would keep fewer than 5 bits. */
tutti_status tutti_multiply_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                     const tutti_ciphertext *x, double constant,
                                     tutti_ciphertext *out, tutti_error *error);

/* Computes the sum of coefficients[k] T_k(t). T_k is a Chebyshev polynomial, and t is x mapped
 * linearly from [low, high] onto [-1, 1]. That interval must hold the range of x. Degree d spends
 * ceil(log2(d + 1)) levels, and the map one more unless 2 / (high - low) is a whole number. If
 * unused slots might lie outside the interval, the map clears them, and then always spends its
 * level. An interval is refused if the rounding of the map's slope could move t by 1/64. */
tutti_status tutti_chebyshev(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, const double *coefficients, size_t count,
                             double low, double high, tutti_ciphertext *out, tutti_error *error);

/* Puts the sum of the values into every slot. It rotates by each power of two, for which keys made
 * with `sums` suffice. It spends a level to clear the unused slots, unless they are
 * TUTTI_UNUSED_ZERO or TUTTI_UNUSED_MOVED. Values that a rotation has moved there count towards the
 * sum. */
tutti_status tutti_sum(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                       tutti_ciphertext *out, tutti_error *error);
/* Like tutti_sum, but the result counts as one value. Combined with a longer operand, that value
 * applies to each of the operand's values. */
tutti_status tutti_total(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                         tutti_ciphertext *out, tutti_error *error);
/* Slot j of the result is slot j + steps of x, cyclically. A rotation with no key of its own is
 * composed of up to 16 rotations that have one, and takes the time and the noise of each. */
tutti_status tutti_rotate(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                          int64_t steps, tutti_ciphertext *out, tutti_error *error);
/* Value j of the result is value j + steps of x, cyclically among its values. This spends a level,
 * unless the values fill all the slots. */
tutti_status tutti_rotate_values(tutti_runtime *runtime, const tutti_keys *keys,
                                 const tutti_ciphertext *x, int64_t steps, tutti_ciphertext *out,
                                 tutti_error *error);
tutti_status tutti_conjugate(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error);

/* A plain matrix. It is encoded at its first use on each set and level, and keeps those encodings.
 * Threads may share it. */
typedef struct tutti_matrix tutti_matrix;

/* Copies the entries, which lie row by row. There may be up to 2^26, and 2^24 rows or columns. */
tutti_status tutti_matrix_create(const double *entries, size_t rows, size_t columns,
                                 tutti_matrix **matrix, tutti_error *error);
void tutti_matrix_free(tutti_matrix *matrix);
/* Multiplies the matrix by x, which must have a value for each column. The result has a value for
 * each row. This spends a level, and keys made with `sums` suffice. */
tutti_status tutti_matvec(tutti_runtime *runtime, const tutti_keys *keys,
                          const tutti_matrix *matrix, const tutti_ciphertext *x,
                          tutti_ciphertext *out, tutti_error *error);

/* Gives the same values with only `levels` levels left. */
tutti_status tutti_lower(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                         unsigned levels, tutti_ciphertext *out, tutti_error *error);

/* Refreshes a ciphertext at any level. A range beyond [-1, 1] is first centred and scaled into [-1,
 * 1], and mapped back afterwards, which multiplies the bootstrap's error. The scaling needs a
 * level, and the call fails if none is left. */
tutti_status tutti_bootstrap(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error);
/* Gives the same results as `count` calls of tutti_bootstrap, in fewer passes over the keys. The
 * outputs must be distinct ciphertexts. */
tutti_status tutti_bootstrap_batch(tutti_runtime *runtime, const tutti_keys *keys,
                                   const tutti_ciphertext *const *x, tutti_ciphertext *const *out,
                                   size_t count, tutti_error *error);

/* ---- Gates, with a set such as "STD128_LMKCDEY" or "BIT13". Every result is bootstrapped, so
 * circuits may be of any depth. ---- */

/* `bits` has one byte for each bit, and any byte but 0 stands for a 1. Gates work on all the bits
 * of a ciphertext side by side. */
tutti_status tutti_encrypt_bits(tutti_runtime *runtime, const tutti_secret *secret,
                                const uint8_t *bits, size_t count, tutti_ciphertext *out,
                                tutti_error *error);
tutti_status tutti_public_encrypt_bits(tutti_runtime *runtime, const tutti_public_key *key,
                                       const uint8_t *bits, size_t count, tutti_ciphertext *out,
                                       tutti_error *error);
/* Decrypts the first `count` bits, each as a byte that is 0 or 1. */
tutti_status tutti_decrypt_bits(tutti_runtime *runtime, const tutti_secret *secret,
                                const tutti_ciphertext *x, uint8_t *bits, size_t count,
                                tutti_error *error);

typedef enum tutti_gate_kind {
    TUTTI_AND = 1, /* this and the next five take two inputs, and one bootstrap */
    TUTTI_OR = 2,
    TUTTI_NAND = 3,
    TUTTI_NOR = 4,
    TUTTI_XOR = 5,
    TUTTI_XNOR = 6,
    TUTTI_NOT = 7,   /* one input, and no bootstrap */
    TUTTI_MUX = 8,   /* inputs[0] ? inputs[1] : inputs[2], in three bootstraps */
    TUTTI_TABLE = 9, /* bit k of `table`, where inputs[i] is bit i of k */
} tutti_gate_kind;

enum { TUTTI_GATE_INPUTS = 6 };

typedef struct tutti_gate {
    tutti_gate_kind kind;
    tutti_ciphertext *out;
    const tutti_ciphertext *inputs[TUTTI_GATE_INPUTS]; /* NULL after the last */
    uint64_t table;
} tutti_gate;

/* The results are those of running the gates in order, so a gate may read what an earlier one
 * wrote. Those that do not depend on each other run side by side. All inputs must have equally many
 * bits. */
tutti_status tutti_gates(tutti_runtime *runtime, const tutti_keys *keys, const tutti_gate *gates,
                         size_t count, tutti_error *error);

/* ---- Files. Each carries its set, appears whole or not at all, and is the same on every machine.
 * The path "-" is standard input or output. A load gives TUTTI_BAD_FILE if the file is unreadable,
 * damaged, of another kind or too new. ---- */

typedef enum tutti_file_kind {
    TUTTI_FILE_UNKNOWN = -1, /* ours, but damaged or of a later release */
    TUTTI_FILE_FOREIGN = 0,
    TUTTI_FILE_KEYS = 1,
    TUTTI_FILE_SECRET = 2,
    TUTTI_FILE_PUBLIC_KEY = 3,
    TUTTI_FILE_CIPHERTEXT = 4,
    TUTTI_FILE_PROGRAM = 5,
    TUTTI_FILE_BATCH = 6,
} tutti_file_kind;

/* Tells a file's kind from its first 16 bytes, or as many as it has. The rest is not checked. */
tutti_file_kind tutti_file_kind_of(const void *bytes, size_t size);

typedef struct tutti_save_options {
    size_t overwrite; /* not 0 to replace a file that exists */
} tutti_save_options;

typedef struct tutti_load_options {
    size_t allow_insecure; /* not 0 to accept a set that is not shown to be safe */
} tutti_load_options;

/* Saves the set as a set file, which tutti_set_open reads. */
tutti_status tutti_set_save(const tutti_set *set, const char *path,
                            const tutti_save_options *options, tutti_error *error);

/* The file is about half the size of the keys in memory: a seed stands for their uniformly random
 * halves, and tables are rebuilt on loading. */
tutti_status tutti_keys_save(tutti_runtime *runtime, const tutti_keys *keys, const char *path,
                             const tutti_save_options *options, tutti_error *error);

tutti_status tutti_keys_load(tutti_runtime *runtime, const char *path,
                             const tutti_load_options *options, tutti_keys **keys,
                             tutti_error *error);

/* Loads up to 256 files as one object. The result is that of tutti_keys_merge, but memory is needed
 * for only one copy. */
tutti_status tutti_keys_load_merged(tutti_runtime *runtime, const char *const *paths, size_t count,
                                    const tutti_load_options *options, tutti_keys **keys,
                                    tutti_error *error);

/* Only the file's owner may read it. The secret in it is not encrypted. */
tutti_status tutti_secret_save(const tutti_secret *secret, const char *path,
                               const tutti_save_options *options, tutti_error *error);
tutti_status tutti_secret_load(tutti_runtime *runtime, const char *path,
                               const tutti_load_options *options, tutti_secret **secret,
                               tutti_error *error);

tutti_status tutti_public_key_save(const tutti_public_key *key, const char *path,
                                   const tutti_save_options *options, tutti_error *error);
tutti_status tutti_public_key_load(tutti_runtime *runtime, const char *path,
                                   const tutti_load_options *options, tutti_public_key **key,
                                   tutti_error *error);

/* Security is judged where keys are loaded, so a ciphertext of any set loads. */
tutti_status tutti_ciphertext_save(const tutti_ciphertext *x, const char *path,
                                   const tutti_save_options *options, tutti_error *error);
tutti_status tutti_ciphertext_load(const char *path, tutti_ciphertext *out, tutti_error *error);

/* These move a ciphertext through memory, in the same bytes as its file has. For writing, `bytes`
 * must have room for tutti_ciphertext_bytes(x). */
size_t tutti_ciphertext_bytes(const tutti_ciphertext *x);
tutti_status tutti_ciphertext_write(const tutti_ciphertext *x, void *bytes, size_t capacity,
                                    tutti_error *error);
tutti_status tutti_ciphertext_read(const void *bytes, size_t size, tutti_ciphertext *out,
                                   tutti_error *error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
