/* Gates on a set of integers modulo 2, where XOR is a sum and AND a product. */
#pragma once

#include "runtime/nodes/nodes.h"

/* Replaces the gates of a list by such operations, and by the bootstraps that keep them
 * exact and leave each output fresh. Does nothing on a set of FHEW gates. */
void expand_gates(struct nodes *gates);
/* An output of fresh bits side by side: part i from slot i times its count on. */
void pack_bits(struct nodes *list, const node_id *parts, size_t count,
               const struct rotations *at_hand, tutti_ciphertext *destination);
