/* A plain matrix times a vector that spans many ciphertexts, for each of `rows` interleaved rows of
 * inputs. With width = slots / rows, value i of row r is in slot (i mod width) rows + r of part
 * i / width. No slot of one row ever meets another's. */
#pragma once

#include "runtime/nodes/block_layout.h"

/* `factor` times the matrix times x, in one level, on a set of real numbers. `rows` is a power of
 * two. x has ceil(columns / width) parts, and `out` gets ceil(matrix->rows / width), with zeros in
 * their unused slots. Those of x may hold anything, though zeros make a short x faster. */
void nodes_block_matrix(struct nodes *list, const node_id *x, tutti_matrix *matrix, double factor,
                        uint32_t rows, node_id *out);

/* The same, but the unused slots may get copies of the product, with zeros between them: position s
 * then holds value s mod the least power of two that is not below matrix->rows, and the result's
 * padding says so. That takes as many diagonals as the matrix has rows, where zeros take as many as
 * it has columns. So it is far faster for few rows, even if multiply_and_clear must follow. */
void nodes_folded_matrix(struct nodes *list, const node_id *x, tutti_matrix *matrix, double factor,
                         uint32_t rows, node_id *out);

/* What those two take, in constant time. They are equal where folding gains nothing. */
struct block_work block_matrix_work(size_t matrix_rows, size_t matrix_columns, unsigned slots,
                                    uint32_t rows);
struct block_work folded_matrix_work(size_t matrix_rows, size_t matrix_columns, unsigned slots,
                                     uint32_t rows);
