/* The baby steps that suit a sparse matrix, by counting the diagonals that it fills. */
#pragma once

#include "runtime/nodes/matrix.h"

/* For a width of at least 2. The matrix keeps it. Without memory, its work is infinite. */
struct sparse_plan plan_sparse(tutti_matrix *matrix, size_t width);
