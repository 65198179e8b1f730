/* Checks of a set's bootstrap, each with test keys of its own. */
#pragma once

#include "tests/runtime/support.h"

/* Sanitizers would take minutes over every case, and fewer take the same branches. */
#ifdef __SANITIZE_ADDRESS__
enum { EXHAUSTIVE = false };
#else
enum { EXHAUSTIVE = true };
#endif

/* Both tiny sets have blocks of 32, so that 16 slots fill an accumulator. */
enum { ACCUMULATOR_SLOTS = 16, ALL_SLOTS = TINY_DEGREE / 2 };

/* The sine alone leaves 9.3 bits at gamma = 2^6 and 19.3 at 2^11; tiny's second harmonic, which
 * serves one slot only, cancels most of that. */
static const double tiny_bits = 8.9, tiny_harmonic_bits = 11.5, tiny64_bits = 19.1;

void assert_refreshes(struct set set, double least_bits);
/* Batches give the bits of single calls. */
void assert_batches(struct set set);
/* Threads, plans and instruction sets change no bit. */
void assert_one_digest(struct set set);
/* The same for one thread and that many, of which each gets tasks. */
void assert_one_digest_among(struct set set, unsigned threads);
