/* The nodes of an exact program, which are the terms of its formula. */
#pragma once

#include "runtime/compiler/graph/terms.h"

tutti_node add_exact_slice(tutti_program *p, tutti_node x, size_t first, size_t length);
tutti_node add_exact_output(tutti_program *p, tutti_node x);
/* Gives the program a port for each input and output of its formula that lacks one. */
bool list_exact_ports(tutti_program *p, struct fault *fault);
