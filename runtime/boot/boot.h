/* The bootstraps. Each takes ciphertexts from the set's entry level to its exit level, in place. */
#pragma once

#include "runtime/ckks/eval.h"
#include "runtime/params/circuit.h"
#include "runtime/params/fields.h"
#include "runtime/rlwe/keygen.h"

enum stage {
    STAGE_EVAL, /* operations outside a bootstrap */
    STAGE_S2C,
    STAGE_SWITCH,
    STAGE_ACCMUL, /* also SHIP's columns and PaCo's selection */
    STAGE_MUX,    /* the rest of SHIP's blind rotation */
    STAGE_TRACE,
    STAGE_C2S,
    STAGE_PRODUCT,
    STAGE_IM2,
    STAGE_GATES,
    STAGE_COUNT,
};

extern const char *const stage_names[STAGE_COUNT];

/* These stream the bootstrapping key, in parts that share nothing. */
static inline bool stage_is_wide(enum stage stage) {
    return stage == STAGE_ACCMUL || stage == STAGE_MUX || stage == STAGE_GATES;
}

static inline void enter_stage(struct computation *c, enum stage stage) {
    c->r.graph.stage = stage;
}

struct boot_step;
struct prediction;

/* What a scheme's file defines. */
struct bootstrapper {
    /* Reads every setting but those of the ring and of the chain; see params/shape.h. */
    bool (*resolve)(const struct reading *r, struct set *set);
    sparse_sampler *sample_sparse;
    const struct boot_step *const *circuit; /* The list ends with NULL; see step.h. */
    const struct boot_step *const *lookup;  /* for tables, unless it takes TUTTI's; see lookup.h */
    unsigned largest_batch;                 /* 0 for the usual */
};

#define DECLARE_BOOTSTRAPPER(id, name, ...) extern const struct bootstrapper name##_bootstrapper;
CKKS_SCHEMES(DECLARE_BOOTSTRAPPER)

/* That of a leveled set has no steps and no sparse secret. */
const struct bootstrapper *bootstrapper_for(const struct set *set);
/* Returns the scheme's circuit, or that of the set's tables. */
const struct boot_step *const *circuit_of(const struct set *set);
/* Gives a set whose other settings are resolved the primes and scales that its steps need. */
bool compose_chain(const struct reading *r, struct set *set);

void record_bootstrap(struct computation *c, struct lanes *x);
/* The most ciphertexts that one recording takes. */
unsigned largest_batch(const struct set *set);
