/* "Ranges" of docs/networks.md: the values of a channel share one scale. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* In each term that holds the channels of a convolution or a pooling, gives every value the mean of
 * the ranges in its channel, and marks the term. Unlike their union, that hangs on no single
 * sample, so holding a sample back still shows how far others will reach. `seen` has the ranges by
 * term. */
void pool_channels(tutti_program *p, struct range *const *seen);
