/* A result that will only be decrypted needs few of its bits. It keeps the lowest primes that hold
 * its message, whose product is Q. A whole factor makes the message fill Q, so that no high bit is
 * idle. Each coefficient x of b and of a is then stored as round(2^bits x / Q), which leaves out
 * the low bits that noise has anyway. */
#pragma once

#include "runtime/io/ciphertext.h"

/* Rounding multiplies an error by less than this. A program's stated errors include it. */
#define ROUNDING_GROWTH 1.1

/* Files hold it as it is. */
struct rounding {
    struct compaction compaction;
    uint32_t bits[2]; /* of b, and of a */
};

/* The fewest bits that add under a tenth to the error, and to a witness's threshold. No slot may
 * exceed `reach`; INFINITY stands for all that could have been encrypted at that level. False if
 * the error is not known, or is too small beside the reach. */
bool choose_rounding(const struct set *set, const struct facts *facts, double reach,
                     struct rounding *rounding);
bool is_rounding(const struct set *set, unsigned level, struct rounding rounding);
/* With the noise of the rounding. */
struct facts rounded_facts(const struct set *set, struct facts facts, struct rounding rounding);

size_t compact_bytes(const struct set *set, struct rounding rounding);
/* From the rows of a ciphertext at `level`, and back to rows on the primes that were kept. Any
 * bytes can be read. The ring needs tables only for those primes. */
bool write_compact(const struct ring *ring, const char *rows, unsigned level,
                   struct rounding rounding, char *bytes, struct fault *fault);
bool read_compact(const struct ring *ring, const char *bytes, struct rounding rounding, char *rows,
                  struct fault *fault);

/* ---- A result that may still be computed on can lose only its low bits ---- */

/* Scratch, so that rounding itself cannot fail. Closing may follow a failure too. */
struct rounder {
    const struct ring *ring;
    struct workbench bench;
};

bool rounder_open(struct rounder *rounder, const struct ring *ring, struct fault *fault);
void rounder_close(struct rounder *rounder);

static inline struct rounding rounding_of(const tutti_ciphertext *x) {
    return (struct rounding){{x->facts.level + 1, 1}, {x->kept_bits[0], x->kept_bits[1]}};
}

/* Rounds a result that has no level left in place, as far as its error stays below `error`. It is
 * left as it is unless that makes its file smaller. */
void drop_low_bits(struct rounder *rounder, tutti_ciphertext *x, double error);
