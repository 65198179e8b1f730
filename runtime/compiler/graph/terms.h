/* A user's program, as terms: operations on vectors that know nothing of levels or of slots. The
 * public header calls a term a node. */
#pragma once

#include "runtime/compiler/graph/functions.h"
#include "runtime/compiler/graph/ports.h"
#include "runtime/routines/catalogue.h"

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

struct shape {
    uint32_t length;
};

/* Which ciphertext and which slot hold each value of a term. */
struct layout {
    enum {
        LAYOUT_PACKED, /* value i is in slot i, and the other slots are zero */
        LAYOUT_SPREAD, /* its one value is in every slot */
        LAYOUT_CUT,    /* as if packed, in several ciphertexts of `part_length` values */
    } kind;
    uint32_t part_length;
};

struct term {
    struct term_form form;
    enum term_type type;
    struct shape shape;
    struct custom_function custom;
    enum { RANGE_OPEN, RANGE_FITTED, RANGE_STATED } claim;
    struct range stated;
    /* The passes write the rest. */
    bool is_live; /* an output needs it */
    bool is_output;
    bool keeps_sign; /* for the sake of a logarithm, an inverse or a root that follows */
    struct layout layout;
    struct range range;
    struct approximation approximation;
    bool is_narrowed; /* its range, or one before it, is narrower than its operands imply */
    bool follows_function;
};

/* A table of the entries of an array, by their hashes. */
struct index {
    struct index_entry {
        uint64_t hash;
        uint32_t number;
    } * entries;
    size_t capacity;
};

struct tutti_program {
    ARRAY(struct term) terms;
    ARRAY(tutti_matrix *) plains; /* a vector or a constant is one row */
    struct ports inputs, outputs;
    uint32_t rows; /* that share the ciphertexts of one run: a power of two, and 1 or more */
    struct index term_index, plain_index;
    struct fault fault; /* the first, if it has failed */
    bool failed;
    double *samples; /* a few arrays of inputs, from tutti_program_fit_ranges */
    size_t sample_count;
    char *columns, *notes; /* the user's texts, or NULL */
    /* Compiling writes the rest. */
    bool is_compiled, is_description;
    bool is_simulated; /* its outputs' errors come from trials in the clear */
    struct nodes code; /* what a run replays; its inputs and outputs have no ciphertexts */
    char *report;      /* of what each pass did */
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

/* These return 0 on failure. If the program has an equal one already, they return that. */
term_id add_term(tutti_program *p, struct term_form form, struct custom_function custom);
uint32_t add_plain(tutti_program *p, const double *entries, size_t rows, size_t columns);

/* With ANY_RANGE, it gets its range from the samples. */
term_id add_input(tutti_program *p, size_t length, struct range range);
term_id add_output(tutti_program *p, term_id x);
term_id state_term_range(tutti_program *p, term_id x, struct range range);

/* Gives the cause in `fault` the name of the term. Returns false. */
bool blame_term(const tutti_program *p, term_id id, struct fault *fault);

/* Plain arithmetic is right outside a fitted or stated range too, so nothing enforces that. */
static inline bool has_typical_range(const struct term *term) {
    return term->is_narrowed && !term->follows_function;
}

static inline uint32_t parts_of_term(const struct term *term) {
    return term->layout.kind == LAYOUT_CUT ? (term->shape.length - 1) / term->layout.part_length + 1
                                           : 1;
}

/* The values of a term that one of its ciphertexts holds. */
struct part {
    uint32_t first, length;
};

static inline struct part part_of_term(const struct term *term, uint32_t index) {
    uint32_t most = term->layout.kind == LAYOUT_CUT ? term->layout.part_length : term->shape.length,
             left = term->shape.length - index * most;
    return (struct part){index * most, left < most ? left : most};
}

void program_destroy(tutti_program *p);
