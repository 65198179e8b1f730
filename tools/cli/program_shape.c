#include "tools/cli/program_shape.h"

#include "runtime/base/range.h"
#include "tools/cli/messages.h"

#include <jansson.h>
#include <stdlib.h>

struct program_shape shape_of(const tutti_program *program) {
    struct program_shape shape = {.is_for_tables = tutti_program_batch_size(program) > 1 ||
                                                   tutti_program_column(program, 0)};
    tutti_port port;
    for (; tutti_program_input_port(program, shape.input_ports, &port); shape.input_ports++) {
        shape.inputs = port.vector + 1;
        shape.columns += port.length;
    }
    shape.has_long_vector = shape.inputs < shape.input_ports;
    for (size_t i = 0; tutti_program_output_port(program, i, &port); i++)
        shape.has_long_vector |= port.vector < i;
    return shape;
}

size_t input_length(const tutti_program *program, size_t input) {
    size_t length = 0;
    tutti_port port;
    for (size_t i = 0; tutti_program_input_port(program, i, &port); i++)
        length += port.vector == input ? port.length : 0;
    return length;
}

size_t columns_before(const tutti_program *program, size_t port) {
    size_t count = 0;
    tutti_port earlier;
    for (size_t i = 0; i < port && tutti_program_input_port(program, i, &earlier); i++)
        count += earlier.length;
    return count;
}

bool takes_prepared_columns(const tutti_program *program) {
    json_t *notes =
        json_loads(tutti_program_notes(program), JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    bool prepares = json_is_true(json_object_get(notes, "prepares"));
    json_decref(notes);
    return prepares;
}

bool column_ranges_of(const tutti_program *program, struct column_ranges *ranges) {
    size_t columns = shape_of(program).columns;
    if (!(ranges->lows = allocate(2 * columns, sizeof *ranges->lows)))
        return false;
    ranges->highs = ranges->lows + columns;
    tutti_program_input_ranges(program, ranges->lows, ranges->highs);
    return true;
}

void column_ranges_free(struct column_ranges *ranges) {
    free(ranges->lows);
}

bool is_within_column(const struct column_ranges *ranges, size_t column, double value) {
    struct range taken =
        range_with_roundoff((struct range){ranges->lows[column], ranges->highs[column]});
    return value >= taken.low && value <= taken.high;
}
