/* Arrays of exact integers in the commands. A function that fails has printed why. */
#pragma once

#include "tools/cli/operand.h"

#include <tutti/forest.h>

/* Those of --type, or TUTTI_NO_TYPE without it. Exits if it names none. */
tutti_type type_for(const struct arguments *arguments);

/* Parses a plain operand, to which `integers` then points. With `columns`, it has rows of those. */
bool parse_integers(const struct arguments *arguments, struct cli_operand *operand, tutti_type type,
                    size_t columns, tutti_integers *integers);

/* Plain operands take the type of the encrypted ones, as Python's integers do in NumPy. */
bool parse_operands(const struct arguments *arguments, struct cli_operand *given, size_t count,
                    tutti_operand *operands);
