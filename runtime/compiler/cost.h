#pragma once

#include "runtime/compiler/terms.h"
#include "runtime/nodes/nodes.h"

/* Fills in the keys that the program needs and its cost, from its nodes. */
bool assess_program(tutti_program *p, struct nodes *list, struct fault *fault);
