#include "runtime/compiler/terms.h"

#include "runtime/nodes/matrix.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

const char *const term_names[TERM_KINDS] = {"an input",
                                            "an addition",
                                            "a subtraction",
                                            "a product",
                                            "an addition of plain values",
                                            "a product with plain values",
                                            "a matrix product",
                                            "a sum",
                                            "a rotation",
                                            "a slice",
                                            "a concatenation",
                                            "a function"};

static tutti_node run_out_of_memory(tutti_program *p) {
    p->failed = !out_of_memory(&p->fault, "a program");
    return 0;
}

/* ---- Finding equals ---- */

static struct index_entry *first_place(const struct index *index, uint64_t hash) {
    return &index->entries[hash & (index->capacity - 1)];
}

static struct index_entry *next_place(const struct index *index, struct index_entry *entry) {
    return first_place(index, (uint64_t)(entry + 1 - index->entries));
}

/* Keeps it at most half full, with one more than `count` entries. */
static bool index_make_room(struct index *index, size_t count) {
    if (2 * (count + 1) <= index->capacity)
        return true;
    size_t capacity = index->capacity ? 2 * index->capacity : 64;
    struct index larger = {calloc(capacity, sizeof *larger.entries), capacity};
    for (size_t i = 0; larger.entries && i < index->capacity; i++) {
        struct index_entry *place = first_place(&larger, index->entries[i].hash);
        while (index->entries[i].number && place->number)
            place = next_place(&larger, place);
        if (index->entries[i].number)
            *place = index->entries[i];
    }
    if (!larger.entries)
        return false;
    free(index->entries);
    *index = larger;
    return true;
}

static bool is_open(tutti_program *p) {
    return !p->failed && !p->is_compiled;
}

uint32_t add_plain(tutti_program *p, const double *entries, size_t rows, size_t columns) {
    if (!is_open(p))
        return 0;
    tutti_matrix *plain = entries ? matrix_create(entries, rows, columns, &p->fault) : NULL;
    if (!plain) {
        struct fault cause = p->fault;
        p->failed = !fail(&p->fault, entries ? cause.kind : FAULT_INVALID,
                          "the plain operand of node %zu: %.440s", p->terms.count + 1,
                          entries ? cause.message : "it is NULL");
        return 0;
    }
    size_t bytes = rows * columns * sizeof *entries;
    uint64_t hash = XXH3_64bits_withSeed(entries, bytes, rows);
    struct index_entry *place = index_make_room(&p->plain_index, p->plains.count)
                                    ? first_place(&p->plain_index, hash)
                                    : NULL;
    for (; place && place->number; place = next_place(&p->plain_index, place)) {
        const tutti_matrix *known = p->plains.at[place->number - 1];
        if (place->hash == hash && known->rows == rows && known->columns == columns &&
            memcmp(known->entries, entries, bytes) == 0) {
            matrix_destroy(plain);
            return place->number;
        }
    }
    if (place)
        ARRAY_PUSH(p->plains, plain);
    if (!place || p->plains.failed) {
        matrix_destroy(plain);
        return run_out_of_memory(p);
    }
    *place = (struct index_entry){hash, (uint32_t)p->plains.count};
    return place->number;
}

/* ---- Shapes ---- */

static unsigned operands_of(enum term_kind kind) {
    bool is_binary = kind == TERM_ADD || kind == TERM_SUBTRACT || kind == TERM_MULTIPLY ||
                     kind == TERM_CONCATENATE;
    return kind == TERM_INPUT ? 0 : is_binary ? 2 : 1;
}

static bool has_plain(enum term_kind kind) {
    return kind == TERM_ADD_PLAIN || kind == TERM_MULTIPLY_PLAIN || kind == TERM_MATRIX;
}

/* A node reads only earlier ones, so there can be no cycle. */
static bool check_operands(tutti_program *p, struct term_shape s) {
    size_t own = p->terms.count + 1;
    const uint32_t operands[] = {s.x, s.y};
    if (operands_of(s.kind) && (!s.x || (operands_of(s.kind) == 2 && !s.y)))
        return program_fail(p, "node %zu, %s, reads node 0, and nodes count from 1", own,
                            term_names[s.kind]);
    for (unsigned i = 0; i < 2; i++)
        if (i < operands_of(s.kind) ? operands[i] >= own : operands[i] != 0)
            return program_fail(
                p,
                "node %zu, %s, reads node %u, which is not an earlier one; a program has no cycles",
                own, term_names[s.kind], operands[i]);
    if (has_plain(s.kind) ? s.plain == 0 || s.plain > p->plains.count : s.plain != 0)
        return program_fail(p, "node %zu has no plain values %u", own, s.plain);
    if (s.kind == TERM_FUNCTION && s.number >= FUNCTION_NAMES)
        return program_fail(p, "node %zu is an unknown function", own);
    return (s.tolerance >= 0 && s.tolerance < INFINITY) ||
           program_fail(p, "node %zu is to err by %g; give a positive error, or 0", own,
                        s.tolerance);
}

/* 0 after a refusal. */
static uint32_t length_of(tutti_program *p, struct term_shape s) {
    size_t own = p->terms.count + 1;
    uint32_t x = s.x ? term_at(p, s.x)->shape.length : 0,
             y = s.y ? term_at(p, s.y)->shape.length : x;
    const tutti_matrix *plain = s.plain ? p->plains.at[s.plain - 1] : NULL;
    if (s.kind == TERM_MATRIX)
        return plain->columns == x
                   ? (uint32_t)plain->rows
                   : program_fail(
                         p, "the matrix of node %zu has %zu columns, but node %u has %u values",
                         own, plain->columns, s.x, x);
    if (s.kind == TERM_SLICE && (uint64_t)s.number + s.length > x)
        return program_fail(p, "node %zu slices %u values from %u on, but node %u has %u", own,
                            s.length, s.number, s.x, x);
    if (s.kind == TERM_ROTATE && s.number >= x)
        return program_fail(p, "node %zu rotates by %u, but has %u values", own, s.number, x);
    if (s.kind == TERM_INPUT || s.kind == TERM_SLICE)
        return s.length;
    if (s.kind == TERM_SUM || s.kind == TERM_CONCATENATE)
        return s.kind == TERM_SUM ? 1 : x + y;
    y = plain ? (uint32_t)(plain->rows * plain->columns) : y;
    if (x != y && x != 1 && y != 1)
        return program_fail(
            p, "node %zu, %s, has operands of %u and %u values; give one length, or a length of 1",
            own, term_names[s.kind], x, y);
    return x > y ? x : y;
}

static bool complete_shape(tutti_program *p, struct term_shape *s) {
    if (s->kind >= TERM_KINDS || p->terms.count >= TUTTI_MAX_NODES)
        return program_fail(p, "a program has at most %d nodes, each of a known kind",
                            TUTTI_MAX_NODES);
    if (!check_operands(p, *s))
        return false;
    s->length = length_of(p, *s);
    if ((s->kind == TERM_ADD || s->kind == TERM_MULTIPLY) && s->x > s->y)
        *s = (struct term_shape){s->kind, s->y, s->x, .length = s->length};
    return (s->length >= 1 && s->length <= TUTTI_MAX_LENGTH) ||
           program_fail(p, "node %zu would have %u values; give it 1 to %d", p->terms.count + 1,
                        s->length, TUTTI_MAX_LENGTH);
}

tutti_node add_term(tutti_program *p, struct term_shape shape, struct custom_function custom) {
    if (!is_open(p) || !complete_shape(p, &shape))
        return 0;
    if (!index_make_room(&p->term_index, p->terms.count))
        return run_out_of_memory(p);
    uint64_t hash = XXH3_64bits(&shape, sizeof shape);
    struct index_entry *place = first_place(&p->term_index, hash);
    for (; place->number; place = next_place(&p->term_index, place)) {
        const struct term *known = term_at(p, place->number);
        if (place->hash == hash && known->custom.at == custom.at &&
            known->custom.context == custom.context &&
            memcmp((const char *)&known->shape, (const char *)&shape, sizeof shape) == 0)
            return place->number;
    }
    ARRAY_PUSH(p->terms, (struct term){shape, .custom = custom});
    if (p->terms.failed)
        return run_out_of_memory(p);
    *place = (struct index_entry){hash, (uint32_t)p->terms.count};
    return place->number;
}

/* ---- Ports and ranges ---- */

static bool check_node(tutti_program *p, tutti_node x) {
    return is_open(p) &&
           ((x && x <= p->terms.count) || program_fail(p, "the program has no node %u", x));
}

tutti_node state_term_range(tutti_program *p, tutti_node x, struct range range) {
    if (!check_node(p, x))
        return 0;
    if (!(range.low <= range.high && magnitude_of(range) < 1e100))
        return program_fail(p,
                            "[%g, %g] is no range for node %u; give finite ends, the lower first",
                            range.low, range.high, x);
    struct term *term = term_at(p, x);
    term->claim = RANGE_STATED;
    term->stated = range;
    if (term->shape.kind == TERM_INPUT && term->shape.number < p->inputs.count)
        p->inputs.at[term->shape.number].range = range;
    return x;
}

tutti_node add_input(tutti_program *p, size_t length, struct range range) {
    if (length > TUTTI_MAX_LENGTH || p->inputs.count >= TUTTI_MAX_PORTS)
        return program_fail(p, "a program has at most %d inputs, each of 1 to %d values",
                            TUTTI_MAX_PORTS, TUTTI_MAX_LENGTH);
    struct term_shape shape = {TERM_INPUT, .length = (uint32_t)length,
                               .number = (uint32_t)p->inputs.count};
    tutti_node x = state_term_range(p, add_term(p, shape, (struct custom_function){0}), range);
    if (!x)
        return 0;
    p->sample_count = 0; /* they lack this input */
    ARRAY_PUSH(p->inputs, (struct port){x, shape.length, range, 0});
    return p->inputs.failed ? run_out_of_memory(p) : x;
}

tutti_node add_output(tutti_program *p, tutti_node x) {
    if (!check_node(p, x))
        return 0;
    if (p->outputs.count >= TUTTI_MAX_PORTS)
        return program_fail(p, "a program has at most %d outputs", TUTTI_MAX_PORTS);
    ARRAY_PUSH(p->outputs, (struct port){x, term_at(p, x)->shape.length, {NAN, NAN}, NAN});
    return p->outputs.failed ? run_out_of_memory(p) : x;
}

size_t total_length(const struct port *ports, size_t count) {
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += ports[i].length;
    return total;
}

void program_destroy(tutti_program *p) {
    if (!p)
        return;
    for (size_t i = 0; i < p->terms.count; i++)
        approximation_free(&p->terms.at[i].approximation);
    for (size_t i = 0; i < p->plains.count; i++)
        matrix_destroy(p->plains.at[i]);
    void *arrays[] = {p->terms.at,
                      p->plains.at,
                      p->inputs.at,
                      p->outputs.at,
                      p->term_index.entries,
                      p->plain_index.entries,
                      p->samples,
                      p->needs.rotations.steps,
                      p};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
}
