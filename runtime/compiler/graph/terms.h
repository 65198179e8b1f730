/* A user's program, as terms: operations on vectors that know nothing of levels or of slots. The
 * public header calls a term a node. */
#pragma once

#include "runtime/base/progress.h"
#include "runtime/compiler/graph/functions.h"
#include "runtime/compiler/graph/ports.h"
#include "runtime/compiler/graph/texts.h"
#include "runtime/nodes/linear_map.h"
#include "runtime/routines/catalogue.h"
#include "runtime/words/formula.h"

#include <tutti/program.h>

/* A term's place in its program, from 1. 0 is no term. */
typedef tutti_node term_id;

/* Files hold these numbers. Each has a row in kinds.h. */
enum term_kind {
    TERM_INPUT = 0,
    TERM_ADD = 1,
    TERM_SUBTRACT = 2,
    TERM_MULTIPLY = 3,
    TERM_ADD_PLAIN = 4,
    TERM_MULTIPLY_PLAIN = 5,
    TERM_MATRIX = 6,
    TERM_SUM = 7,
    TERM_ROTATE = 8,
    TERM_SLICE = 9,
    TERM_CONCATENATE = 10,
    TERM_FUNCTION = 11,
    TERM_KINDS,
};

/* What makes two terms equal. A file holds it as it is. */
struct term_form {
    uint32_t kind;
    term_id x, y;
    uint32_t length;
    union {
        uint32_t input;    /* its number among the program's */
        uint32_t steps;    /* of a rotation, below its length */
        uint32_t first;    /* value of a slice */
        uint32_t function; /* an enum function_name */
    };
    uint32_t plain;   /* from 1, among the program's plain operands */
    double tolerance; /* of a function, or 0 */
};

enum term_type { TYPE_REAL };

struct term {
    struct term_form form;
    enum term_type type;
    struct custom_function custom;
    enum { RANGE_OPEN, RANGE_FITTED, RANGE_STATED } claim;
    struct range stated;
    bool has_channels; /* see fitting/channels.h */
    /* The passes write the rest. */
    bool is_live; /* an output needs it */
    bool is_output;
    bool keeps_sign; /* for the sake of a logarithm, an inverse or a root that follows */
    bool is_spread;  /* its one value fills its row's slots; otherwise the unused ones are zero */
    struct range range;  /* that the steps are made for */
    struct range proved; /* that it keeps within, for any inputs of which no witness complains */
    struct approximation approximation;
    unsigned
        guard_degree; /* of the witness of a function's operand, if it needs one; see guards.h */
    bool is_sound;    /* it keeps its error beyond its range too, unless a witness complains */
    bool is_narrowed; /* its range, or one before it, is narrower than its operands imply */
    bool follows_function;
};

struct tutti_program {
    ARRAY(struct term) terms;
    ARRAY(tutti_matrix *) plains; /* a vector or a constant is one row */
    struct formula formula;       /* an exact program has this in place of those */
    struct ports inputs, outputs;
    ARRAY(struct tensor *) tensors;
    size_t tensor_values; /* in all of them */
    struct index term_index, plain_index;
    struct fault fault; /* the first, if it has failed */
    bool failed;
    double *samples; /* arrays of inputs as the slots hold them, from fitting the ranges */
    size_t sample_count;
    bool is_normalised;     /* by tutti_program_fit, so that each value has bits of its own */
    bool has_fitted_inputs; /* so that a row may be refused even if the rest is proved */
    struct texts texts;
    struct progress progress; /* of fitting and of compiling */
    /* Compiling writes the rest. The layout is that of ports.h, and both are powers of two. */
    uint32_t rows, width; /* that share a run; and the values of each in one ciphertext */
    size_t batch;
    tutti_program_validity validity;
    bool is_compiled, is_description;
    bool lacks_details; /* it is from a file that has none, and is saved as it was */
    bool is_simulated;  /* its outputs' errors come from trials in the clear */
    struct nodes code;  /* what a run replays; its inputs and outputs have no ciphertexts */
    char *report;       /* of what each pass did */
    struct set set;
    struct key_needs needs;
    tutti_program_cost cost;
};

/* A compiled program may be shared, so it notes nothing. */
#define program_fail(p, ...)                                                                       \
    ((void)((p)->failed || (p)->is_compiled ||                                                     \
            ((p)->failed = !fail(&(p)->fault, FAULT_INVALID, __VA_ARGS__))),                       \
     (term_id)0)

static inline struct term *term_at(const tutti_program *p, term_id number) {
    return &p->terms.at[number - 1];
}

static inline tutti_matrix *plain_of_term(const tutti_program *p, const struct term *term) {
    return p->plains.at[term->form.plain - 1];
}

static inline bool is_exact(const tutti_program *p) {
    return p->formula.terms.count;
}

/* Whether terms can still be added. */
bool is_open(tutti_program *p);
term_id run_out_of_memory(tutti_program *p);

/* These return 0 on failure. If the program has an equal one already, they return that. */
term_id add_term(tutti_program *p, struct term_form form, struct custom_function custom);
uint32_t add_plain(tutti_program *p, const double *entries, size_t rows, size_t columns);
uint32_t add_plain_map(tutti_program *p, const struct linear_map *map);
term_id add_product(tutti_program *p, const struct linear_map *map, term_id x);
/* Adds plain values or multiplies by them. Equal ones become a constant, and none at all if that
 * changes nothing. */
term_id add_with_values(tutti_program *p, enum term_kind kind, term_id x, const double *values,
                        size_t count);

static inline bool is_close(double x, double y) {
    return fabs(x - y) <= 0x1p-46 * fabs(y);
}

/* With ANY_RANGE, it gets its range from the samples. */
term_id add_input(tutti_program *p, size_t length, struct range range);
term_id add_output(tutti_program *p, term_id x);
term_id state_term_range(tutti_program *p, term_id x, struct range range);

bool has_terms(const tutti_program *p, enum term_kind kind);

static inline bool has_functions(const tutti_program *p) {
    return has_terms(p, TERM_FUNCTION);
}

static inline bool is_affine(const tutti_program *p) {
    return !has_functions(p) && !has_terms(p, TERM_MULTIPLY);
}

/* Gives the cause in `fault` the name of the term. Returns false. */
bool blame_term(const tutti_program *p, term_id id, struct fault *fault);

/* Plain arithmetic is right outside a fitted or stated range too, so nothing enforces that. */
static inline bool has_typical_range(const struct term *term) {
    return term->is_narrowed && !term->follows_function;
}

static inline bool is_proved(const struct term *term) {
    return term->range.low <= term->proved.low && term->range.high >= term->proved.high;
}

/* The ciphertexts that so many values take. */
static inline uint32_t parts_of(uint32_t length, uint32_t width) {
    return (length - 1) / width + 1;
}

/* Some neighbouring values of a term. */
struct part {
    uint32_t first, length;
};

/* Those that ciphertext `index` holds. */
static inline struct part part_of(uint32_t length, uint32_t width, uint32_t index) {
    uint32_t left = length - index * width;
    return (struct part){index * width, left < width ? left : width};
}

/* NULL for want of memory. */
tutti_program *program_create(void);
void program_destroy(tutti_program *p);
void free_tensors(tutti_program *p);
