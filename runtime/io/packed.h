/* One ciphertext of real numbers as few bytes, with no header: the payload of a block in a file
 * that holds many. It has its facts, but no units. Threads may pack and unpack at once. */
#pragma once

#include "runtime/io/ciphertext.h"
#include "runtime/io/compact.h"

enum packed_form {
    PACKED_WHOLE = 0,   /* every residue, in as many bits as its prime has */
    PACKED_SEEDED = 1,  /* the same, with the seed in place of a */
    PACKED_COMPACT = 2, /* a result that will only be decrypted; see compact.h */
};

/* How ciphertexts of one level are packed, which decides their size. */
struct packing {
    enum packed_form form;
    unsigned level;
    struct rounding rounding; /* if it is compact */
};

/* For fresh ciphertexts. Those from the secret are seeded. */
static inline struct packing fresh_packing(unsigned level, bool is_public) {
    return (struct packing){is_public ? PACKED_WHOLE : PACKED_SEEDED, .level = level};
}

/* For results with those facts, of which no slot exceeds `reach`; that may be INFINITY. It is
 * compact wherever that can be, and otherwise whole. */
struct packing result_packing(const struct set *set, const struct facts *facts, double reach);
/* The facts that a ciphertext has once it is unpacked, with what rounding adds to its error. */
struct facts packed_facts(const struct set *set, struct facts facts, struct packing packing);

size_t packed_bytes(const struct set *set, struct packing packing);
/* Writes that many bytes, at any alignment. Refuses a ciphertext that the packing is not for. */
bool pack_ciphertext(const struct ring *ring, const tutti_ciphertext *x, struct packing packing,
                     void *bytes, struct fault *fault);

enum unpacked_use { FOR_COMPUTING, FOR_DECRYPTION };

/* Checks the bytes, whoever wrote them. The message of a FAULT_FILE is a clause, to follow "is
 * malformed: ". After a failure, `x` is as it was; otherwise ciphertext_clear frees what it has. */
bool unpack_ciphertext(const struct ring *ring, const struct lineage *lineage, const void *bytes,
                       size_t size, enum unpacked_use use, tutti_ciphertext *x,
                       struct fault *fault);
