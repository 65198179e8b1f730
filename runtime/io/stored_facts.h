/* A ciphertext's facts as files hold them, all but its witness. */
#pragma once

#include "runtime/ckks/facts.h"
#include "runtime/io/container.h"

enum { ESTIMATE_FLAGS = FLAG_ESTIMATE | FLAG_DETAILS };

struct stored_facts {
    struct ciphertext_shape {
        uint16_t level, padding;
        uint32_t count;
    } shape;
    struct stored_estimate { /* only with FLAG_ESTIMATE */
        struct range range;
        double bias, deviation, in_ring;
        uint32_t occupied; /* the slots that may hold more than noise */
        uint8_t one, is_binding, defect, bootstraps;
    } estimate;
    struct stored_details { /* only with FLAG_DETAILS, where the rest does not imply them */
        double joint;
        struct range total;
        struct estimate unused;
    } details;
};

_Static_assert(sizeof(struct stored_facts) == 56 + 72, "another layout needs another flag");

/* The fewest of ESTIMATE_FLAGS that keep the facts; and the bytes that are in use with some flags.
 */
uint32_t flags_of_facts(const struct set *set, const struct facts *facts);
size_t stored_facts_bytes(uint32_t flags);

struct stored_facts facts_to_store(const struct set *set, const struct facts *facts);
struct facts facts_from_store(const struct set *set, const struct stored_facts *block,
                              uint32_t flags);

/* The message of a failure is a clause, to follow "is malformed: ". */
bool check_stored_facts(const struct set *set, const struct stored_facts *block, uint32_t flags,
                        struct fault *fault);
bool check_witness(const struct set *set, double threshold, struct fault *fault);
