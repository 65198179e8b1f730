/* A tensor is an affine map of one term. It exists only while a program is built, and passes see
 * nothing of it but the terms that placing.h makes. */
#pragma once

#include "runtime/compiler/graph/terms.h"
#include "runtime/compiler/tensors/shapes.h"
#include "runtime/nodes/linear_map.h"

/* Value i is offsets[i], plus row i of the map times `base`. It never changes. */
struct tensor {
    tutti_shape shape;
    term_id base;          /* 0 if it is plain, and then it has no map */
    size_t held;           /* the values that the base holds; its other places are gaps */
    struct linear_map map; /* sparse */
    double *offsets;
    size_t area;    /* the values in each channel, which a window has made; or 0 */
    bool is_origin; /* it came with its base, each of whose values it has once */
    /* If `operand` is not 0, the values are that function of those of that tensor, in order. */
    struct application {
        tutti_tensor operand;
        enum function_name function;
        double error;
    } applied;
};

/* These two fail the program unless it is open, and it has such a tensor, or that such an axis. */
const struct tensor *find_tensor(tutti_program *p, tutti_tensor x);
const struct tensor *find_with_axis(tutti_program *p, tutti_tensor x, size_t axis);
bool check_tensor_shape(tutti_program *p, tutti_shape shape);

/* Takes over its arrays. If the program has failed, it frees them. */
tutti_tensor add_tensor(tutti_program *p, struct tensor tensor);
/* The tensor whose value i is at places[i] of `base`. NULL stands for the places in order. */
tutti_tensor add_origin(tutti_program *p, term_id base, tutti_shape shape, size_t area,
                        const uint32_t *places);
/* Tells a tensor that was just made where its values come from. Returns x. */
tutti_tensor note_application(tutti_program *p, tutti_tensor x, struct application applied);
/* Zeros for the caller to free; or NULL, and then the program has failed. */
void *allocate_for(tutti_program *p, size_t count, size_t size);
/* As build_map, but it is the program that fails. */
bool build_for(tutti_program *p, struct linear_map *out, struct map_recipe recipe);

/* A linear operation, which `make_row` gives as a row over the values of x for each of its own. */
tutti_tensor transform_tensor(tutti_program *p, tutti_tensor x, tutti_shape shape,
                              void (*make_row)(const void *, size_t, struct map_builder *),
                              const void *context);
/* The same, for one that gives each channel `area` values. */
tutti_tensor transform_by_window(tutti_program *p, tutti_tensor x, tutti_shape shape, size_t area,
                                 void (*make_row)(const void *, size_t, struct map_builder *),
                                 const void *context);
