/* What goes into a program and what comes out, as a client sees it. */
#pragma once

#include "runtime/base/range.h"
#include "runtime/base/units.h"
#include "sched/array.h"

#include <stdint.h>

/* One ciphertext. It has `length` values of each row, and value i of row r lies in slot
 * i * rows + r. A long vector has several ports, with one term. Its numbers are those that the
 * slots hold, before any units. */
struct port {
    uint32_t term, length;
    struct range range;
    double error;
    /* Of an output: the magnitude that no slot exceeds, witness included, even for a row that is
     * refused. INFINITY if that is not known. */
    double reach;
    unsigned level; /* of an input: the lowest that will do */
    uint32_t first; /* of its term's values */
    uint32_t vector;
};

/* All the inputs, or all the outputs. */
struct ports {
    ARRAY(struct port) all;
    /* For each value of a row, through all the ports; or NULL if the slots hold the values. */
    struct unit *units;
};

static inline size_t total_length(const struct ports *ports) {
    size_t total = 0;
    for (size_t i = 0; i < ports->all.count; i++)
        total += ports->all.at[i].length;
    return total;
}

static inline struct unit unit_of_value(const struct ports *ports, size_t index) {
    return unit_among(ports->units, index);
}

static inline size_t values_before(const struct ports *ports, size_t port) {
    size_t total = 0;
    for (size_t i = 0; i < port; i++)
        total += ports->all.at[i].length;
    return total;
}

/* Or NULL. */
static inline const struct unit *units_of_port(const struct ports *ports, size_t port) {
    return ports->units ? ports->units + values_before(ports, port) : NULL;
}
