/* What the commands need to know of a program's inputs and outputs. */
#pragma once

#include <tutti/forest.h>

struct program_shape {
    size_t inputs, input_ports; /* the vectors, and their ciphertexts */
    size_t columns;             /* the values of all inputs */
    bool is_for_tables;         /* it was compiled for a batch, or names its columns */
    bool has_long_vector;       /* an input or an output that has several ciphertexts */
};

static inline bool is_exact_program(const tutti_program *program) {
    return tutti_program_is_forest(program) || tutti_program_input_type(program, 0);
}

struct program_shape shape_of(const tutti_program *program);
size_t input_length(const tutti_program *program, size_t input);
/* The values that the input ports before that one have. */
size_t columns_before(const tutti_program *program, size_t port);
/* Whether its notes say that Python prepares the columns before it encrypts them. */
bool takes_prepared_columns(const tutti_program *program);

/* For each column. */
struct column_ranges {
    double *lows, *highs;
};

/* Prints why it fails. Call column_ranges_free in any case. */
bool column_ranges_of(const tutti_program *program, struct column_ranges *ranges);
void column_ranges_free(struct column_ranges *ranges);
bool is_within_column(const struct column_ranges *ranges, size_t column, double value);
