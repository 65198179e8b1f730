/* The physical limits of the calling core. Each call takes one sample; callers keep the best. */
#pragma once

#include "sched/arena.h"

enum { REFERENCE_LOG_N = 13, IFMA_BITS = 50 };
enum { TRANSFORMS_PER_SAMPLE = 100 }; /* long against the clock, short against a time slice */

bool has_aes_limit(void);

/* t: the in-register butterflies of one NTT of 2^REFERENCE_LOG_N points, for primes of `bits`
 * on the best back end. */
double butterfly_seconds(unsigned bits);
/* The butterflies of an NTT of 2^log_n points, in units of t. */
double transform_weight(unsigned log_n);

/* m: the multiply-accumulates of one row of 2^REFERENCE_LOG_N residues in L1. */
enum { ROWS_PER_SAMPLE = 1000 };
double product_seconds(unsigned bits);

/* One pass over the block, in four streams. */
double read_seconds(struct block block);

/* The bare rounds of AES-128 for AES_SAMPLE_BYTES. NaN without the limit. */
enum { AES_SAMPLE_BYTES = 4 << 20 };
double aes_seconds(void);
