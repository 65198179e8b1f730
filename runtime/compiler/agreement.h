/* The bits with which a classifier keeps its classes. */
#pragma once

#include "runtime/compiler/graph/terms.h"

/* From the gaps between the two best scores of the program's samples. */
bool bits_for_agreement(const tutti_program *p, double agreement, double *bits,
                        struct fault *fault);
