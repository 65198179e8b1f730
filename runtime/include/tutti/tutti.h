/* tutti: low-latency bootstrapping for CKKS, and FHEW gates.
 *
 * These rules hold for every function.
 * - A call that can fail returns a status, and describes a failure in *error unless that is NULL.
 *   It then leaves its outputs and inputs as they were. Nothing prints or aborts.
 * - Sets, secrets and keys never change, and threads may share them. A runtime serves one call at a
 *   time; other callers wait. A ciphertext may be read by many threads, or written by one.
 * - A call that returns no status must not be given NULL, unless it frees.
 * - An output ciphertext may also be an input. Objects may be freed in any order, and NULL too.
 * - Options start as TUTTI_OPTIONS(type), where every field has its default. NULL does the same.
 * - Values are real numbers, one per slot. With complex slots they come in pairs, real part first.
 * - A multiplication spends one level. A bootstrap gives back all the set's levels. Scales follow
 *   from levels.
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

/* NULL or 0 keeps what the set says. */
typedef struct tutti_set_options {
    const char *scheme;    /* "tutti", "spru", "ship", "paco"; "ap", "ginx", "lmkcdey", "signed" */
    const char *circuit;   /* "fast" or "paper" */
    size_t slots;          /* a power of two */
    size_t cosets;         /* the paper's way to a smaller key; `share` costs less */
    size_t complex_slots;  /* not 0 for complex slots */
    size_t allow_insecure; /* not 0 to accept a set that is not shown to be safe */
    size_t window, gadget_base; /* of gates */
    size_t share; /* the blocks that share a key row, a power of two; 1 shares nothing */
} tutti_set_options;

/* `name` is a built-in set, such as "S13" or "LL13s", or the path of a set file. */
tutti_status tutti_set_open(const char *name, const tutti_set_options *options, tutti_set **set,
                            tutti_error *error);
/* For one that must outlive the object it came from. */
tutti_status tutti_set_copy(const tutti_set *set, tutti_set **copy, tutti_error *error);
/* A set is safe if it is shown to have 128 bits of security, and fails less than once in 2^60. Keys
 * and ciphertexts are made on any other only if you allow that: when you open it or load its file,
 * or with this copy. */
tutti_status tutti_set_copy_allowing_insecure(const tutti_set *set, tutti_set **copy,
                                              tutti_error *error);
bool tutti_set_is_allowed(const tutti_set *set);
void tutti_set_free(tutti_set *set);
/* The name of the set to start with, for a scheme or NULL. NULL if there is no such scheme. */
const char *tutti_default_set(const char *scheme);

const char *tutti_set_name(const tutti_set *set);
size_t tutti_set_degree(const tutti_set *set);
size_t tutti_set_slots(const tutti_set *set);
/* Real numbers in a ciphertext: the slots, or twice as many if they are complex. For gates,
 * this and the slots are 1, and do not limit the bits. */
size_t tutti_set_values(const tutti_set *set);
/* Of a fresh or bootstrapped ciphertext. */
unsigned tutti_set_levels(const tutti_set *set);
/* The magnitude that values may safely have with `levels` left. 0 if there is no such level. */
double tutti_set_largest_value(const tutti_set *set, unsigned levels);
/* Whether it is for gates on bits, and not for CKKS. */
bool tutti_set_has_gates(const tutti_set *set);
/* Whether its bootstrap applies a table; see tutti/table.h. */
bool tutti_set_has_tables(const tutti_set *set);
/* p, if its values are exact integers modulo p; otherwise 0. */
unsigned tutti_set_modulus(const tutti_set *set);
/* log2 of the predicted chance that one gate, or one integer in a bootstrap, is wrong: at least
 * -1024, or minus infinity if the set has neither. */
double tutti_set_log2_failure(const tutti_set *set);
/* "128-bit", "unchecked" or "insecure". */
const char *tutti_set_security(const tutti_set *set);
/* Whether it is "128-bit" by the TUTTI paper's estimates, and not by a stricter table. */
bool tutti_set_is_disputed(const tutti_set *set);
/* Writes one line on why it is not safe, or is disputed. False if it is neither. */
bool tutti_set_security_note(const tutti_set *set, char *note, size_t capacity);

/* -log2 of the worst slot's error after a bootstrap of values in [-1, 1]. NaN for gates and
 * integers. */
double tutti_set_predicted_bits(const tutti_set *set);
/* If that is under 2, the setting to blame and the remedy; otherwise NULL. */
const char *tutti_set_warning(const tutti_set *set);

typedef struct tutti_needs {
    size_t slots;  /* up to 16384; rounded up to a power of two */
    double bits;   /* that a bootstrap keeps in the worst slot */
    size_t levels; /* after it */
    size_t complex_slots;
    size_t most_key_bytes, most_memory_bytes; /* 0 for no bound */
    /* For exact integers, in place of bits. The levels may then be 0. */
    size_t modulus;
    double log2_failure; /* the most, such as -64; 0 for -128 */
    size_t input_weight; /* 0 for 2 */
} tutti_needs;

/* Predictions, for keys that can sum and for a bootstrap on one typical core. */
typedef struct tutti_choice {
    tutti_set *set; /* for the caller to free */
    double milliseconds;
    size_t key_bytes, memory_bytes; /* of the key file; and of the loaded keys and a bootstrap */
} tutti_choice;

/* The fastest sets that meet the needs within both security tables, the fastest first. *count is
 * the room in `choices`, and becomes their number. If none does, the message names needs that fit.
 * It takes a few seconds. */
tutti_status tutti_choose(const tutti_needs *needs, tutti_choice *choices, size_t *count,
                          tutti_error *error);

/* ---- Runtimes: worker threads, and the plans and buffers of their work ---- */

typedef struct tutti_runtime tutti_runtime;

typedef struct tutti_runtime_options {
    size_t threads;  /* 0 for one per physical core that the process may use */
    const char *isa; /* "portable", "avx2", "avx512" or "neon"; NULL for the best there is */
    /* Called on the caller's thread during long calls. It must not call this runtime. */
    void (*progress)(void *context, const char *activity, double fraction);
    void *progress_context;
    const char *plan; /* "default" or NULL, "paper", or the path of a plan file */
    const char
        *cpus;       /* such as "0-15,32", by the system's numbers; NULL for all that are allowed */
    size_t unpinned; /* not 0 to let the system move workers among the CPUs */
    /* Asked with progress_context, wherever progress is reported before a call's end. Ranks do not
     * ask it. */
    bool (*should_stop)(void *context);
} tutti_runtime_options;

tutti_status tutti_runtime_create(const tutti_runtime_options *options, tutti_runtime **runtime,
                                  tutti_error *error);
void tutti_runtime_free(tutti_runtime *runtime);

size_t tutti_runtime_threads(const tutti_runtime *runtime);
const char *tutti_runtime_isa(const tutti_runtime *runtime);

/* The CPU to which a thread is pinned; -1 if it is not, and past the last thread. */
int tutti_runtime_pinned_cpu(const tutti_runtime *runtime, size_t thread);
/* Each note is one line, and lives as long as the runtime does. The first is NULL if every thread
 * that was asked for is pinned to a CPU of its own, and otherwise says why not. The second is NULL
 * unless the machine has several NUMA nodes and keys cannot be placed on them, and then says why.
 */
const char *tutti_runtime_pinning_note(const tutti_runtime *runtime);
const char *tutti_runtime_placement_note(const tutti_runtime *runtime);

/* Stage `index` of the runtime's last operation: its name, and its part of the latency. False past
 * the last stage. */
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
    const tutti_program *program; /* to make only the keys that it needs, and those above */
} tutti_keygen_options;

/* Refuses, before it allocates them, keys that would not fit in memory. */
tutti_status tutti_keygen(tutti_runtime *runtime, const tutti_set *set,
                          const tutti_keygen_options *options, tutti_secret **secret,
                          tutti_keys **keys, tutti_error *error);

/* A secret alone, for tutti_keys_create. */
tutti_status tutti_secret_create(tutti_runtime *runtime, const tutti_set *set,
                                 tutti_secret **secret, tutti_error *error);

typedef struct tutti_keys_options {
    const int64_t *rotations; /* these three are as for tutti_keygen */
    size_t rotation_count;
    size_t sums;
    /* For another layout than the secret's: its own set, with another share or revision. */
    const tutti_set *set;
    const tutti_keys *existing;   /* to make only the keys that these lack */
    const tutti_program *program; /* as for tutti_keygen; its set gives the layout */
} tutti_keys_options;

/* More keys for a secret that exists. Its ciphertexts work with old keys and new alike. */
tutti_status tutti_keys_create(tutti_runtime *runtime, const tutti_secret *secret,
                               const tutti_keys_options *options, tutti_keys **keys,
                               tutti_error *error);
/* A copy of the keys of up to 256 parts, which must be of one secret and one layout. */
tutti_status tutti_keys_merge(tutti_runtime *runtime, const tutti_keys *const *parts, size_t count,
                              tutti_keys **keys, tutti_error *error);

/* Wipes it. */
void tutti_secret_free(tutti_secret *secret);
void tutti_keys_free(tutti_keys *keys);

/* With it, anyone can encrypt. It is about as large as one ciphertext, and the same for each call.
 */
typedef struct tutti_public_key tutti_public_key;

tutti_status tutti_public_key_create(tutti_runtime *runtime, const tutti_secret *secret,
                                     tutti_public_key **key, tutti_error *error);
void tutti_public_key_free(tutti_public_key *key);

/* These live as long as the object does, and must not be freed. */
const tutti_set *tutti_secret_set(const tutti_secret *secret);
const tutti_set *tutti_keys_set(const tutti_keys *keys);
const tutti_set *tutti_public_key_set(const tutti_public_key *key);

/* Whether they were made from a test_seed, and so hide nothing. */
bool tutti_secret_is_for_tests(const tutti_secret *secret);
bool tutti_keys_are_for_tests(const tutti_keys *keys);
bool tutti_public_key_is_for_tests(const tutti_public_key *key);

/* Keys start on the NUMA nodes that suit the runtime which made or loaded them. This moves their
 * pages for another runtime's plan. It changes no result, and others may use the keys meanwhile. */
tutti_status tutti_keys_place(tutti_runtime *runtime, const tutti_keys *keys, tutti_error *error);

/* In bytes, with the tables of the linear transforms. */
size_t tutti_keys_memory(const tutti_keys *keys);

/* ---- Ciphertexts ---- */

typedef struct tutti_ciphertext tutti_ciphertext;
typedef struct tutti_table tutti_table; /* see tutti/table.h */

/* An empty one, to serve as the output of any call. */
tutti_status tutti_ciphertext_create(tutti_ciphertext **ciphertext, tutti_error *error);
void tutti_ciphertext_free(tutti_ciphertext *ciphertext);
/* The multiplications that are left before a bootstrap. */
unsigned tutti_ciphertext_levels(const tutti_ciphertext *ciphertext);
/* NULL while it is empty. It lives until the ciphertext is written or freed. */
const tutti_set *tutti_ciphertext_set(const tutti_ciphertext *ciphertext);

/* The values or bits that were encrypted. A result has as many as its longest operand. */
size_t tutti_ciphertext_count(const tutti_ciphertext *ciphertext);

typedef enum tutti_unused_slots {
    TUTTI_UNUSED_ZERO = 0,   /* also where there are none */
    TUTTI_UNUSED_COPIES = 1, /* every slot is the same, as after a sum */
    TUTTI_UNUSED_ANY = 2,
    TUTTI_UNUSED_MOVED = 3, /* zeros, and values that a rotation has moved there */
} tutti_unused_slots;

/* What the slots beyond its values hold. */
tutti_unused_slots tutti_ciphertext_unused_slots(const tutti_ciphertext *ciphertext);

/* The values must lie in [-1, 1]; with a modulus, they are whole numbers below it. Slots beyond
 * `count` values are zero. */
tutti_status tutti_encrypt(tutti_runtime *runtime, const tutti_secret *secret, const double *values,
                           size_t count, tutti_ciphertext *out, tutti_error *error);
tutti_status tutti_public_encrypt(tutti_runtime *runtime, const tutti_public_key *key,
                                  const double *values, size_t count, tutti_ciphertext *out,
                                  tutti_error *error);
/* The same for values in another range, which is public. */
tutti_status tutti_encrypt_within(tutti_runtime *runtime, const tutti_secret *secret,
                                  const double *values, size_t count, double low, double high,
                                  tutti_ciphertext *out, tutti_error *error);
tutti_status tutti_public_encrypt_within(tutti_runtime *runtime, const tutti_public_key *key,
                                         const double *values, size_t count, double low,
                                         double high, tutti_ciphertext *out, tutti_error *error);
/* The first `count` values. Real numbers get a mask of noise, which costs at most half a bit and is
 * the same at every call; docs/security.md says how many of them may be shared. If the numbers
 * show that something has overflowed, the call fails and writes nothing. */
tutti_status tutti_decrypt(tutti_runtime *runtime, const tutti_secret *secret,
                           const tutti_ciphertext *x, double *values, size_t count,
                           tutti_error *error);
/* Without the mask and the check. Such values and their ciphertext give the secret away. */
tutti_status tutti_decrypt_raw(tutti_runtime *runtime, const tutti_secret *secret,
                               const tutti_ciphertext *x, double *values, size_t count,
                               tutti_error *error);

/* ---- Estimates. Every operation updates them, from the set and from ranges alone. They are NaN
 * for bits, and for what comes of a file of release 0.1. ---- */

/* A bound on the worst value's error, mask included. Under one ciphertext in 100,000 exceeds it. */
double tutti_ciphertext_error(const tutti_ciphertext *ciphertext);
/* The bits by which that lies below the largest magnitude of the range; at least 0. */
double tutti_ciphertext_precision(const tutti_ciphertext *ciphertext);
/* Returns whether the values are bound to the range. They are not if it was fitted to a program's
 * samples and needs no enforcing, or comes of a stored ciphertext whose range was assumed. */
bool tutti_ciphertext_range(const tutti_ciphertext *ciphertext, double *low, double *high);
/* These replace the range, or the error, by one that you know to hold. The second is for an
 * iteration that converges, whose error the estimates would multiply at every step. */
tutti_status tutti_ciphertext_state_range(tutti_ciphertext *ciphertext, double low, double high,
                                          tutti_error *error);
tutti_status tutti_ciphertext_state_error(tutti_ciphertext *ciphertext, double most,
                                          tutti_error *error);
/* NULL; or one line on why tutti_decrypt would refuse it. */
const char *tutti_ciphertext_warning(const tutti_ciphertext *ciphertext);

/* ---- Evaluation, slot by slot. Of two ciphertexts, the one with more levels loses them. ---- */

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
/* Spends a level. */
tutti_status tutti_multiply_plain(tutti_runtime *runtime, const tutti_keys *keys,
                                  const tutti_ciphertext *x, const double *values, size_t count,
                                  tutti_ciphertext *out, tutti_error *error);

/* Added to each of the ciphertext's values. Unused slots stay zero, unless a rotation or a sum has
 * filled them. */
tutti_status tutti_add_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                const tutti_ciphertext *x, double constant, tutti_ciphertext *out,
                                tutti_error *error);
/* Spends a level, unless the constant is a whole number. Any other is rounded at the level's scale,
 * and refused if it would keep fewer than 5 bits. */
tutti_status tutti_multiply_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                     const tutti_ciphertext *x, double constant,
                                     tutti_ciphertext *out, tutti_error *error);

/* The sum of coefficients[k] T_k(t), where t maps [low, high], which must hold the range of x, onto
 * [-1, 1]. Degree d spends ceil(log2(d + 1)) levels, and the map one more unless 2 / (high - low)
 * is a whole number. Unused slots that might lie outside the interval are cleared by the map, which
 * then always spends its level. An interval is refused if the rounding of the map's slope could
 * move t by 1/64. */
tutti_status tutti_chebyshev(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, const double *coefficients, size_t count,
                             double low, double high, tutti_ciphertext *out, tutti_error *error);

/* Every slot gets the sum of the values. It rotates by each power of two, which keys made with
 * `sums` can. Spends a level to clear the unused slots, unless they hold only zeros and values that
 * a rotation has moved there, which count. */
tutti_status tutti_sum(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                       tutti_ciphertext *out, tutti_error *error);
/* The same, as one value, which stands for each value of a longer operand. */
tutti_status tutti_total(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                         tutti_ciphertext *out, tutti_error *error);
/* Slot j of the result is slot j + steps of x, cyclically. A rotation with no key of its own is
 * composed of up to 16 that have one, and takes the time and the noise of each. */
tutti_status tutti_rotate(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                          int64_t steps, tutti_ciphertext *out, tutti_error *error);
/* Value j of the result is value j + steps of x, cyclically among its values. Spends a level,
 * unless they fill the slots. */
tutti_status tutti_rotate_values(tutti_runtime *runtime, const tutti_keys *keys,
                                 const tutti_ciphertext *x, int64_t steps, tutti_ciphertext *out,
                                 tutti_error *error);
tutti_status tutti_conjugate(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error);

/* A plain matrix. It is encoded at its first use on each set and level, and keeps those encodings.
 * Threads may share it. */
typedef struct tutti_matrix tutti_matrix;

/* Copies the entries, which lie row by row. There may be up to 2^26, and 2^15 rows or columns. */
tutti_status tutti_matrix_create(const double *entries, size_t rows, size_t columns,
                                 tutti_matrix **matrix, tutti_error *error);
void tutti_matrix_free(tutti_matrix *matrix);
/* The matrix times x, which has a value for each column; the result has one for each row. Spends a
 * level. Keys made with `sums` serve. */
tutti_status tutti_matvec(tutti_runtime *runtime, const tutti_keys *keys,
                          const tutti_matrix *matrix, const tutti_ciphertext *x,
                          tutti_ciphertext *out, tutti_error *error);

/* The same values, with `levels` left. */
tutti_status tutti_lower(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                         unsigned levels, tutti_ciphertext *out, tutti_error *error);

/* Takes a ciphertext at any level. A range beyond [-1, 1] is centred and scaled into it, and back,
 * which multiplies the bootstrap's error. Scaling needs a level; without one, the call fails. */
tutti_status tutti_bootstrap(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error);
/* The same results as `count` single calls, in fewer passes over the keys. Outputs must differ. */
tutti_status tutti_bootstrap_batch(tutti_runtime *runtime, const tutti_keys *keys,
                                   const tutti_ciphertext *const *x, tutti_ciphertext *const *out,
                                   size_t count, tutti_error *error);

/* ---- Gates, with a set such as "STD128_LMKCDEY" or "BIT13". Every result is bootstrapped, so
 * circuits may be of any depth. ---- */

/* One byte for each bit; any but 0 is a 1. Gates work on all the bits of a ciphertext side by side.
 */
tutti_status tutti_encrypt_bits(tutti_runtime *runtime, const tutti_secret *secret,
                                const uint8_t *bits, size_t count, tutti_ciphertext *out,
                                tutti_error *error);
tutti_status tutti_public_encrypt_bits(tutti_runtime *runtime, const tutti_public_key *key,
                                       const uint8_t *bits, size_t count, tutti_ciphertext *out,
                                       tutti_error *error);
/* The first `count` bits, as 0 or 1. */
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
} tutti_file_kind;

/* What the first 16 bytes of a file, or as many as it has, say that it is. Nothing is checked. */
tutti_file_kind tutti_file_kind_of(const void *bytes, size_t size);

typedef struct tutti_save_options {
    size_t overwrite; /* not 0 to replace a file that exists */
} tutti_save_options;

typedef struct tutti_load_options {
    size_t allow_insecure; /* not 0 to accept a set that is not shown to be safe */
} tutti_load_options;

/* As a set file, which tutti_set_open reads. */
tutti_status tutti_set_save(const tutti_set *set, const char *path,
                            const tutti_save_options *options, tutti_error *error);

/* Compressed: with a seed in place of their uniform halves, and without tables. */
tutti_status tutti_keys_save(tutti_runtime *runtime, const tutti_keys *keys, const char *path,
                             const tutti_save_options *options, tutti_error *error);

tutti_status tutti_keys_load(tutti_runtime *runtime, const char *path,
                             const tutti_load_options *options, tutti_keys **keys,
                             tutti_error *error);

/* The keys of up to 256 files, as tutti_keys_merge would give them, in the memory of one copy. */
tutti_status tutti_keys_load_merged(tutti_runtime *runtime, const char *const *paths, size_t count,
                                    const tutti_load_options *options, tutti_keys **keys,
                                    tutti_error *error);

/* Readable by its owner alone. It is not encrypted. */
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

/* The same bytes as its file has, for sending. `bytes` must have room for tutti_ciphertext_bytes.
 */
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
