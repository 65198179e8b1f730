/* Arrays of several axes in a program, with NumPy's meaning, and the layers of convolutional
 * networks. The rules of program.h hold: a call returns 0 if it fails, and the program remembers
 * why.
 *
 * Linear operations cost nothing by themselves. They fold into one matrix, which becomes a node
 * when a function, a product or an output needs the values. Values lie in row-major order. */
#ifndef TUTTI_TENSOR_H
#define TUTTI_TENSOR_H

#include <tutti/program.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

enum { TUTTI_MAX_RANK = 8 };

typedef uint32_t tutti_tensor;

/* It has 1 to TUTTI_MAX_LENGTH values. Rank 0 is a single one. */
typedef struct tutti_shape {
    size_t rank;
    size_t sizes[TUTTI_MAX_RANK];
} tutti_shape;

/* ---- From nodes, and back ---- */

tutti_tensor tutti_tensor_of(tutti_program *program, tutti_node x, tutti_shape shape);
/* Plain values, such as weights. They are copied. */
tutti_tensor tutti_tensor_plain(tutti_program *program, const double *values, tutti_shape shape);
tutti_node tutti_tensor_node(tutti_program *program, tutti_tensor x);
/* Rank 0 if there is no such tensor. */
tutti_shape tutti_tensor_shape(const tutti_program *program, tutti_tensor x);

/* ---- Moving values ---- */

/* Value i is value indices[i] of x, or 0 for an index of -1. */
tutti_tensor tutti_tensor_take(tutti_program *program, tutti_tensor x, const int64_t *indices,
                               tutti_shape shape);
tutti_tensor tutti_tensor_reshape(tutti_program *program, tutti_tensor x, tutti_shape shape);
tutti_tensor tutti_tensor_broadcast(tutti_program *program, tutti_tensor x, tutti_shape shape);
/* Axis i of the result is axis axes[i] of x. */
tutti_tensor tutti_tensor_transpose(tutti_program *program, tutti_tensor x, const size_t *axes);
/* `count` places along the axis: first, first + step and so on. */
tutti_tensor tutti_tensor_slice(tutti_program *program, tutti_tensor x, size_t axis, size_t first,
                                size_t count, int64_t step);
/* With zeros. */
tutti_tensor tutti_tensor_pad(tutti_program *program, tutti_tensor x, size_t axis, size_t before,
                              size_t after);
tutti_tensor tutti_tensor_concatenate(tutti_program *program, tutti_tensor x, tutti_tensor y,
                                      size_t axis);

/* ---- Arithmetic. Two operands are broadcast, and either may be plain. ---- */

tutti_tensor tutti_tensor_add(tutti_program *program, tutti_tensor x, tutti_tensor y);
tutti_tensor tutti_tensor_subtract(tutti_program *program, tutti_tensor x, tutti_tensor y);
tutti_tensor tutti_tensor_multiply(tutti_program *program, tutti_tensor x, tutti_tensor y);
tutti_tensor tutti_tensor_maximum(tutti_program *program, tutti_tensor x, tutti_tensor y,
                                  double error);
/* Products of the matrices in the last two axes. */
tutti_tensor tutti_tensor_matmul(tutti_program *program, tutti_tensor x, tutti_tensor y);
/* As tutti_program_function and tutti_program_apply. */
tutti_tensor tutti_tensor_function(tutti_program *program, const char *name, tutti_tensor x,
                                   double error);
tutti_tensor tutti_tensor_apply(tutti_program *program, double (*function)(double x, void *context),
                                void *context, tutti_tensor x, double error);

/* These leave the axis a size of 1. */
tutti_tensor tutti_tensor_sum(tutti_program *program, tutti_tensor x, size_t axis);
tutti_tensor tutti_tensor_max(tutti_program *program, tutti_tensor x, size_t axis, double error);

/* ---- Windows. The axes of x are the batch, the channels, and one or two of space. ---- */

/* A number for each axis of space. A stride or a dilation of 0 stands for 1. */
typedef struct tutti_window {
    size_t size[2]; /* for pooling; a convolution's is that of its kernel */
    size_t stride[2], dilation[2];
    size_t before[2], after[2]; /* the padding */
} tutti_window;

/* The kernel is plain. Its axes are the result's channels, those of x in a group, and space. As in
 * networks, it is not mirrored. */
tutti_tensor tutti_tensor_convolve(tutti_program *program, tutti_tensor x, tutti_tensor kernel,
                                   const tutti_window *window, size_t groups);
/* Padding counts in neither. */
tutti_tensor tutti_tensor_mean_pool(tutti_program *program, tutti_tensor x,
                                    const tutti_window *window);
tutti_tensor tutti_tensor_max_pool(tutti_program *program, tutti_tensor x,
                                   const tutti_window *window, double error);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
