/* Reads a program's inputs from files of values. A function that fails has printed why. */
#pragma once

#include "tools/cli/operand.h"
#include "tools/cli/program_shape.h"

/* Row after row, for the caller to free even after a failure. */
struct input_rows {
    double *values;
    size_t count, columns;
};

/* The operand is a table, with any number of rows. Those out of range get a warning. */
bool read_table_of_inputs(const struct arguments *arguments, const tutti_program *program,
                          struct input_rows *rows);
/* Each operand is one input, and all make one row. A value out of range is refused. */
bool read_row_of_inputs(const struct arguments *arguments, const tutti_program *program,
                        struct input_rows *rows);
/* The operand has the values of one input port. */
bool read_port_of_inputs(const struct arguments *arguments, const tutti_program *program,
                         size_t port, struct input_rows *rows);
