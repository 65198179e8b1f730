#pragma once

#include "runtime/boot/step.h"

/* C2S. Over the integers, b + a s of a ciphertext under the sparse key is t = m + q0 I. This gives
 * t / q0 K in the slots, under the dense key, for K the exponential's half width. It undoes the
 * order of factored_s2c, and complex slots get a lane for each part. */
extern const struct boot_step factored_c2s;
