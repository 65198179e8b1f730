/* The task that poly_accumulate records for each prime, and its replay. */
#pragma once

#include "runtime/ring/transform.h"

enum { NOT_LIFTED = -1 };

struct source {
    struct row_operand x;
    int lift; /* which of the task's lifts makes x */
};

struct term {
    value key;
    unsigned index;
    struct source source;
    size_t unwound, shift; /* in orbit: which of the task's unwound rows, and from which tile */
    bool lifts;            /* the kernel makes its x, block by block */
    bool prefetches;       /* of the terms that share a key row, one does */
};

struct row_dot {
    struct term *terms;
    unsigned count;
    struct row_sum plain[2];
    value out[2];
};

/* All the sums on one prime. */
struct prime_job {
    const struct ring *ring;
    unsigned prime, dot_count, lift_count;
    struct row_dot *dots;
    struct row_lift *lifts;
    size_t lift_pitch;
    size_t term_count, plain_count, key_rows; /* over all dots; key_rows counts distinct ones */
    bool is_fused;                            /* the kernel makes all the lifts */
    double lift_nanos;
    struct source *unwound; /* NULL unless the keys are in orbit */
    size_t unwound_count, most_shift;
};

size_t dot_scratch_bytes(const struct prime_job *job);
/* Takes a piece of a prime_job. */
task_function run_dot;
