/* From variances to bits: the error of the worst slot, and what to blame for it. */
#pragma once

#include "runtime/boot/prediction.h"

/* A set that keeps less is of no use. */
#define LEAST_USEFUL_BITS 2.0

/* What `tutti bench` would find: -log2 of the worst error, as the median over ciphertexts. On
 * a leveled set, one rescaling takes the place of the bootstrap. */
double predicted_bits(const struct set *set);
/* The bits that 99 of 100 ciphertexts keep, with decryption's mask. */
double reliable_bits(const struct set *set);
/* The setting that costs the most, and what to do about it. */
const char *weakest_setting(const struct set *set);
