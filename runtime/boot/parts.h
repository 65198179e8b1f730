/* Complex slots, for schemes that refresh real ones: the two parts are two lanes. */
#pragma once

#include "runtime/boot/boot.h"

/* The first follows each lane by -i times it, whose real part is the imaginary one. The second
 * joins each pair again. Neither does anything to real slots, or adds noise. */
extern const struct boot_step complex_split, complex_join;
