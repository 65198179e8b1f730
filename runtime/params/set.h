/* A resolved set: all that changes a key or an output bit. Plain data, never changed once made. */
#pragma once

#include "runtime/base/fault.h"
#include "runtime/params/basis.h"
#include "runtime/params/scheme.h"

#include <stddef.h>
#include <stdint.h>

#define ERROR_SIGMA 3.2

/* A basis has a bit for each prime. A file's header and a set's identity have fewer slots. */
enum { MAX_PRIMES = 64, PRIME_SLOTS = 48 };
enum { MAX_COSETS = 32, SET_NAME = 40, RECIPE_TEXT = 1024 };
enum { MAX_DEPTH = 8, MAX_WEIGHT = 1 << MAX_DEPTH, MAX_COEFFICIENTS = 512, MAX_SHARE = 64 };
enum { ENCODED_BITS = 62 }; /* of the integers that hold values times their scale */
enum { TIERS = 5 };         /* see tiers.h */
enum { MAX_MODULUS = 16, MAX_HARMONICS = 64, SET_HASH_WORDS = 4 };

enum circuit_kind { CIRCUIT_PAPER, CIRCUIT_FAST, CIRCUIT_COUNT };
enum verdict { SECURE, UNCHECKED, INSECURE, VERDICT_COUNT };

extern const char *const circuit_names[CIRCUIT_COUNT], *const verdict_names[VERDICT_COUNT];

/* A revision fixes every constant that decides what a key holds. Stored sets name theirs, so a
 * change to any such constant needs a new one. */
enum revision {
    REVISION_FIRST = 1,  /* also that of the paper's circuit, and of gates */
    REVISION_SHARED = 2, /* shared rows, guarded runs, borrowed primes and geometric S2C */
    REVISION_HASHED = 3, /* the same, in streams that a cryptographic hash of the set names */
    REVISION_LADDER = 4, /* TUTTI's product may have primes of its own */
    REVISION_LATEST = REVISION_LADDER,
};

/* Where TUTTI's AccMul gets the roots of each offset in a block. */
enum root_source {
    ROOTS_ENCODED, /* an encoding each */
    ROOTS_CYCLIC,  /* rotations of a few, which spoil the first messages for a side product to redo
                    */
    ROOTS_GUARDED, /* rotations of a few, with spare slots between blocks, so that none is spoilt */
};

/* What a prime is for. */
enum role {
    ROLE_BASE,
    ROLE_S2C,
    ROLE_MULT,
    ROLE_MASK,
    ROLE_BOOT,
    ROLE_C2S,
    ROLE_AUX,
    ROLE_POWER,
    ROLE_ACCMUL,
    ROLE_COUNT
};

extern const char *const role_names[ROLE_COUNT];

/* What a set for FHEW gates has beside its ring, which has one prime. */
struct gate_set {
    unsigned dimension, modulus; /* n and q */
    unsigned switch_modulus, switch_base, gadget_base, ap_base;
    unsigned gaussian; /* 1 if both secrets are, and 0 if they are uniform ternary */
};

/* What a set has whose bootstrap applies a table, as a series of harmonics in place of the sine. */
struct table_set {
    unsigned degree;  /* the highest harmonic; 0 for a set without tables */
    unsigned modulus; /* p; 0 for real numbers */
    unsigned depth;   /* the levels of its powers; 0 if each harmonic has slots of its own */
    unsigned weight;  /* W: how many results of tables may be added before the next */
};

#define CENTIBITS 100.0

/* What decides a ladder, in hundredths of a bit. It has no padding. */
struct ladder_shape {
    uint32_t spent[MAX_DEPTH]; /* by each layer of the product, from the last up; 0 for no ladder */
    uint32_t room;             /* for P above the top rung; no key has a larger modulus */
    uint32_t divides;          /* 1 if AccMul has a P, which it divides by */
};

/* See ladder.h. Its primes follow those of P in the set. */
struct ladder {
    struct ladder_shape shape;
    unsigned prime_count;
    basis accmul_aux;
    struct rung {
        basis primes, aux; /* of its ciphertexts, and the P of its key switches */
        unsigned digits;   /* in a product's */
    } rungs[MAX_DEPTH];
};

/* What estimates need of the noise model, worked out once. */
struct set_noise {
    /* Variances in a coefficient, by the level of the inputs and at the scale of the result. */
    float rotation[MAX_PRIMES], product[MAX_PRIMES];
    /* The variance of a bootstrap's result as it is decrypted, and in one of the N/2 slots of the
     * ring. */
    double bootstrap, bootstrap_in_ring;
    /* The variances of a table's input before its series, and of its result. Each has a fixed part,
     * and a part that grows with the input's mean square or with the table's load. For integers,
     * they are those of the worst slot. */
    struct growing_variance {
        double fixed, growing;
    } opening, table;
    /* Of a set with words: the first of those for each tier, and the variance of a refreshed bit.
     */
    struct tier_noise {
        struct growing_variance opening;
        double bit;
    } tiers[TIERS];
};

/* A level is the index of a ciphertext's highest prime. Users count levels left instead, which is
 * the level minus `entry_level`. */
struct set {
    char name[SET_NAME];
    enum scheme scheme;
    enum circuit_kind circuit;
    unsigned log_n, slots, cosets;
    bool complex_slots;
    bool has_words; /* its keys also serve arrays of wide integers */
    unsigned tier;  /* 0, but in a copy that set_at_tier has made */

    unsigned revision;
    unsigned share; /* K, the blocks that share a key row */
    enum root_source roots;

    unsigned dense_weight;    /* 0 for a uniform ternary secret */
    unsigned weight, subring; /* h and R of the sparse secret */
    unsigned window, columns; /* w, of SHIP or of LMKCDEY; and SHIP's theta */
    unsigned coefficients;    /* C, which one instance of PaCo refreshes */
    struct {
        unsigned s2c, c2s, boot;
    } spends; /* the primes of each role in the conventional bootstrap, and otherwise zeros */

    unsigned chain_count, aux_count; /* primes of Q from the base up, then those of P */
    uint64_t primes[MAX_PRIMES];
    enum role roles[MAX_PRIMES];
    unsigned digit_primes; /* per digit of an ordinary key switch */

    struct ladder ladder;

    double gamma, gain;
    double sine_gamma; /* if not 0, S2C enlarges the messages to q0 over this */
    unsigned groups, harmonics, digit_bits; /* G, those with slots of their own, and omega */

    unsigned entry_level, exit_level; /* of a bootstrap's input and output */
    unsigned factor_level;            /* at which its product starts */
    /* Whether S2C spends a level before the sparse switch, or one after the sine. */
    bool opens_with_s2c, closes_with_s2c;
    /* Whether the top prime takes the place of P in AccMul. The first products then divide by it,
     * and no accumulator is divided on its own. */
    bool has_accmul_prime;
    /* Whether a bootstrap refreshes each copy of a slot apart, and so does not take their mean. */
    bool keeps_copies;
    /* The scale of each level from entry_level up. A product lands exactly on the scale below. */
    double scales[MAX_PRIMES];
    struct set_noise noise;
    struct table_set tables;
    struct gate_set gates;
    enum verdict verdict;
    /* Whether keys and ciphertexts may be made on it. It is either safe, or this process was told
     * to allow it. No file holds this. */
    bool is_allowed;
    uint64_t hash[SET_HASH_WORDS]; /* of its identity */
    char recipe[RECIPE_TEXT];      /* the set file that gives this set, without comments */
};

static inline unsigned set_degree(const struct set *set) {
    return 1U << set->log_n;
}

static inline unsigned set_block(const struct set *set) {
    return set_degree(set) / set->weight;
}

/* Levels of the product. SHIP has h + 1 factors, and the others h. */
static inline unsigned set_depth(const struct set *set) {
    return 32 - (unsigned)__builtin_clz(set->weight - 1);
}

/* The number of TUTTI's accumulators for one coset. Each harmonic of a message takes h slots, or
 * twice as many with guards. */
static inline unsigned set_accumulators(const struct set *set, enum root_source roots) {
    unsigned run = set->slots / set->cosets * set->harmonics * (roots == ROOTS_GUARDED ? 2 : 1);
    return run > set_block(set) / 2 ? run / (set_block(set) / 2) : 1;
}

/* The distance between the coefficients in which TUTTI's S2C leaves two messages. If it is R, the
 * roots of each offset are those of the previous offset, moved by one message. */
static inline unsigned set_message_stride(const struct set *set) {
    unsigned widest = set_degree(set) / set->slots;
    return set->roots == ROOTS_GUARDED && set->subring < widest ? set->subring : widest;
}

static inline bool set_has_gates(const struct set *set) {
    return schemes[set->scheme].has_gates;
}

static inline bool set_has_bootstrap(const struct set *set) {
    return set->scheme != SCHEME_LEVELED;
}

static inline bool set_has_tables(const struct set *set) {
    return set->tables.degree > 0;
}

static inline bool set_has_integers(const struct set *set) {
    return set->tables.modulus > 0;
}

static inline bool set_has_real_slots(const struct set *set) {
    return !set_has_gates(set) && !set_has_integers(set) && !set->complex_slots;
}

static inline bool set_has_bits(const struct set *set) {
    return set_has_gates(set) || set->tables.modulus == 2;
}

static inline bool set_has_ladder(const struct set *set) {
    return set->ladder.shape.spent[0] > 0;
}

/* The gamma and the gain that the sine has. */
static inline double set_sine_gamma(const struct set *set) {
    return set->sine_gamma > 0 ? set->sine_gamma : set->gamma;
}

double set_sine_gain(const struct set *set);
/* The gain that centres the error of one sine. */
double centring_gain(double gamma);

/* The scale at which a message lies modulo q0. */
static inline double set_message_scale(const struct set *set) {
    return (double)set->primes[0] / set_sine_gamma(set);
}

static inline unsigned set_levels(const struct set *set) {
    return set->exit_level - set->entry_level;
}

static inline unsigned set_prime_count(const struct set *set) {
    return set->chain_count + set->aux_count;
}

/* With those of its ladder, which no ciphertext of a user has. */
static inline unsigned set_all_primes(const struct set *set) {
    return set_prime_count(set) + set->ladder.prime_count;
}

static inline basis set_aux_primes(const struct set *set) {
    return chain_to(set_prime_count(set) - 1) & ~chain_to(set->chain_count - 1);
}

/* Real numbers in a ciphertext. */
static inline unsigned set_values(const struct set *set) {
    return set->slots * (set->complex_slots ? 2 : 1);
}

bool require_bootstrap(const struct set *set, struct fault *fault);
/* Whether residues fit 32-bit words. */
bool set_is_narrow(const struct set *set);
size_t set_row_bytes(const struct set *set);
double basis_modulus(const struct set *set, basis primes);
double set_aux_modulus(const struct set *set);
/* log2 PQ. For reports and the caps only: it uses libm. */
double set_log_modulus(const struct set *set);
/* "LL13 (tutti, fast, 4096 slots)" and the like. The text lives to the end of the statement. */
struct set_title {
    char text[128];
};
struct set_title set_title(const struct set *set);
