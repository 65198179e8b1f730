/* A user's program, as terms on vectors. It knows nothing of levels; lower.h turns it into nodes.
 */
#pragma once

#include "runtime/compiler/functions.h"
#include "runtime/routines/catalogue.h"

#include <tutti/program.h>

/* Files hold these numbers. */
enum term_kind {
    TERM_INPUT = 0, /* number `number` */
    TERM_ADD = 1,
    TERM_SUBTRACT = 2,
    TERM_MULTIPLY = 3,
    TERM_ADD_PLAIN = 4,
    TERM_MULTIPLY_PLAIN = 5,
    TERM_MATRIX = 6,
    TERM_SUM = 7,
    TERM_ROTATE = 8, /* by `number`, in [0, length) */
    TERM_SLICE = 9,  /* from `number` on */
    TERM_CONCATENATE = 10,
    TERM_FUNCTION = 11, /* an enum function_name is its `number` */
    TERM_KINDS,
};

extern const char *const term_names[TERM_KINDS];

/* What makes two terms equal. A file holds it as it is. */
struct term_shape {
    uint32_t kind, x, y, length;
    uint32_t number;
    uint32_t plain;   /* from 1, among the program's */
    double tolerance; /* of a function, or 0 */
};

struct term {
    struct term_shape shape;
    struct custom_function custom;
    enum { RANGE_OPEN, RANGE_FITTED, RANGE_STATED } claim;
    struct range stated;
    /* Derived by compiling: */
    struct range range;
    bool is_live;     /* whether an output needs it */
    bool keeps_sign;  /* for the sake of a logarithm, an inverse or a root that follows */
    bool is_narrowed; /* its range, or one before it, is narrower than the operands' imply */
    bool follows_function;
    struct approximation approximation;
};

/* A table of the entries of an array, by their hashes. */
struct index {
    struct index_entry {
        uint64_t hash;
        uint32_t number;
    } * entries;
    size_t capacity;
};

struct port {
    uint32_t term, length;
    struct range range;
    double error;
};

struct tutti_program {
    ARRAY(struct term) terms;
    ARRAY(tutti_matrix *) plains; /* a vector or a constant is one row */
    ARRAY(struct port) inputs, outputs;
    struct index term_index, plain_index;
    struct fault fault; /* the first, if it has failed */
    bool failed;
    double *samples; /* a few arrays of inputs, from tutti_program_fit_ranges */
    size_t sample_count;
    /* Of a compiled one: */
    bool is_compiled, is_description;
    bool is_simulated; /* its outputs' errors come from trials in the clear */
    struct set set;
    struct key_needs needs;
    tutti_program_cost cost;
};

/* A compiled program may be shared, so it notes nothing. */
#define program_fail(p, ...)                                                                       \
    ((void)((p)->failed || (p)->is_compiled ||                                                     \
            ((p)->failed = !fail(&(p)->fault, FAULT_INVALID, __VA_ARGS__))),                       \
     (tutti_node)0)

static inline struct term *term_at(const tutti_program *p, tutti_node number) {
    return &p->terms.at[number - 1];
}

static inline tutti_matrix *plain_of_term(const tutti_program *p, const struct term *term) {
    return p->plains.at[term->shape.plain - 1];
}

/* These return 0 on failure, and an equal one that there is already in place of a new one. The
 * first derives the length, unless the kind has one of its own. */
tutti_node add_term(tutti_program *p, struct term_shape shape, struct custom_function custom);
uint32_t add_plain(tutti_program *p, const double *entries, size_t rows, size_t columns);

tutti_node add_input(tutti_program *p, size_t length, struct range range);
tutti_node add_output(tutti_program *p, tutti_node x);
tutti_node state_term_range(tutti_program *p, tutti_node x, struct range range);

size_t total_length(const struct port *ports, size_t count);
void program_destroy(tutti_program *p);
