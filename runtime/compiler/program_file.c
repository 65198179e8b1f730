#include "runtime/compiler/program_file.h"

#include "runtime/compiler/details_file.h"
#include "runtime/compiler/exact.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/passes/passes.h"
#include "runtime/nodes/matrix.h"

#include <stdlib.h>
#include <string.h>

enum { HAS_BOOTSTRAP = 1, IS_SIMULATED = 2, HAS_CODE = 4, HAS_DETAILS = 8, HAS_CONJUGATION = 16 };

struct summary {
    uint32_t inputs, outputs, rotations, plains, terms, flags;
    uint64_t products, bootstraps, key_bytes, memory_bytes;
    double milliseconds;
};

struct stored_port {
    uint32_t term, length;
    struct range range;
    double error;
};

struct stored_term {
    struct term_form form;
    struct range range;
    /* Of a function, whose coefficients follow: */
    struct range interval;
    uint16_t cubics, is_table;
    uint32_t count;
    double error;
};

_Static_assert(sizeof(struct summary) == 64 && sizeof(struct stored_port) == 32 &&
                   sizeof(struct stored_term) == 80 && sizeof(struct map_span) == 12,
               "another layout needs another FILE_VERSION");

/* ---- Writing. With no writer, the blocks are only counted. ---- */

/* This is added to the rows of a sparse matrix. */
#define IS_SPARSE (1U << 31)

static bool put_plain(struct sink *sink, struct linear_map map) {
    const uint32_t sides[] = {(uint32_t)map.rows | (is_sparse(&map) ? IS_SPARSE : 0),
                              (uint32_t)map.columns};
    uint64_t count = stored_entries(&map);
    return put_block(sink, sides, sizeof sides) &&
           (!is_sparse(&map) ||
            (put_block(sink, &count, sizeof count) &&
             put_block(sink, map.sparsity.spans, map.rows * sizeof(struct map_span)) &&
             put_block(sink, map.sparsity.offsets, count * sizeof(uint32_t)))) &&
           put_block(sink, map.entries, count * sizeof(double));
}

static bool put_terms(struct sink *sink, const tutti_program *p) {
    bool written = true;
    for (size_t i = 0; written && i < p->plains.count; i++)
        written = put_plain(sink, map_of(p->plains.at[i]));
    for (const struct term *term = p->terms.at; written && term < p->terms.at + p->terms.count;
         term++) {
        const struct approximation *a = &term->approximation;
        struct stored_term stored = {term->form,    term->range, a->interval, (uint16_t)a->cubics,
                                     a->period > 0, a->count,    a->error};
        written = put_block(sink, &stored, sizeof stored) &&
                  (!a->count || put_block(sink, a->coefficients, a->count * sizeof(double)));
    }
    return written;
}

static bool put_ports(struct sink *sink, const struct ports *ports) {
    struct stored_port *stored = calloc(ports->all.count, sizeof *stored);
    for (size_t i = 0; stored && i < ports->all.count; i++) {
        const struct port *port = &ports->all.at[i];
        stored[i] = (struct stored_port){port->term, port->length, port->range, port->error};
    }
    bool written = (stored || out_of_memory(sink->fault, "a program")) &&
                   put_block(sink, stored, ports->all.count * sizeof *stored);
    free(stored);
    return written;
}

static bool put_program(struct sink *sink, const tutti_program *p, bool is_description) {
    const struct rotations *rotations = &p->needs.rotations;
    struct summary s = {(uint32_t)p->inputs.all.count,
                        (uint32_t)p->outputs.all.count,
                        (uint32_t)rotations->count,
                        is_description ? 0 : (uint32_t)p->plains.count,
                        is_description ? 0 : (uint32_t)p->terms.count,
                        (p->needs.bootstrap ? HAS_BOOTSTRAP : 0) |
                            (p->is_simulated ? IS_SIMULATED : 0) | (is_description ? 0 : HAS_CODE) |
                            (p->lacks_details ? 0 : HAS_DETAILS) |
                            (p->needs.conjugation ? HAS_CONJUGATION : 0),
                        p->needs.products,
                        p->cost.bootstraps,
                        p->cost.key_bytes,
                        p->cost.memory_bytes,
                        p->cost.milliseconds};
    return put_block(sink, &s, sizeof s) && put_ports(sink, &p->inputs) &&
           put_ports(sink, &p->outputs) && (p->lacks_details || put_details(sink, p)) &&
           put_block(sink, rotations->steps, s.rotations * sizeof(int64_t)) &&
           (is_description || (put_terms(sink, p) && put_code(sink, p)));
}

bool write_program_file(struct destination to, const tutti_program *p, bool is_description,
                        struct fault *fault) {
    struct writer writer;
    struct sink sink = {NULL, sizeof(struct file_header), fault};
    __typeof__(put_program) *put = is_exact(p) ? put_exact : put_program;
    if (!put(&sink, p, is_description))
        return false;
    sink.writer = &writer;
    bool written = writer_open(&writer, to, FILE_PROGRAM, (struct file_label){.set = &p->set},
                               sink.bytes, fault) &&
                   put(&sink, p, is_description);
    return writer_close(&writer, written, fault);
}

/* ---- Reading. Terms pass the same checks as those that a user adds. ---- */

static bool check_built(const struct reader *reader, const tutti_program *p, struct fault *fault) {
    if (p->failed && p->fault.kind == FAULT_MEMORY)
        return out_of_memory(fault, "a program");
    return is_malformed(reader, p->failed ? p->fault.message : "it has one part twice", fault);
}

static bool is_range(struct range range) {
    return range.low <= range.high && fabs(range.low) < 1e100 && fabs(range.high) < 1e100;
}

static bool read_summary(struct reader *reader, struct summary *s, struct fault *fault) {
    const struct set *set = &reader->set;
    return read_block(reader, s, sizeof *s, fault) &&
           ((!set_has_gates(set) && !set_has_integers(set) && !set->complex_slots && s->inputs &&
             s->inputs <= TUTTI_MAX_PORTS && s->outputs && s->outputs <= TUTTI_MAX_PORTS &&
             s->rotations < set->slots && s->terms <= TUTTI_MAX_NODES &&
             s->plains <= TUTTI_MAX_NODES && s->flags < 2 * HAS_CONJUGATION &&
             (s->terms ? (s->flags & (HAS_CODE | HAS_DETAILS)) != HAS_DETAILS
                       : !(s->flags & HAS_CODE)) &&
             !(s->products & ~usual_needs(set).products) && isfinite(s->milliseconds)) ||
            is_malformed(reader, "its summary does not suit its set", fault));
}

static bool is_port(const struct stored_port *port, const struct set *set, uint32_t terms) {
    return port->length && port->length <= set->slots && is_range(port->range) &&
           port->error >= 0 && port->error < INFINITY && port->term &&
           (!terms || port->term <= terms);
}

static bool read_ports(struct reader *reader, const struct summary *s, size_t count,
                       struct ports *ports, struct fault *fault) {
    struct stored_port *stored = read_long_block(reader, count * sizeof *stored, fault);
    bool read = stored;
    for (const struct stored_port *port = stored; read && port < stored + count; port++) {
        ARRAY_PUSH(ports->all,
                   (struct port){port->term, port->length, port->range, port->error, INFINITY,
                                 reader->set.exit_level, .vector = (uint32_t)(port - stored)});
        read = is_port(port, &reader->set, s->terms) ||
               is_malformed(reader, "an input or an output is not valid", fault);
    }
    free(stored);
    return read && (!ports->all.failed || out_of_memory(fault, "a program"));
}

static bool read_needs(struct reader *reader, const struct summary *s, tutti_program *p,
                       struct fault *fault) {
    int64_t *steps = read_long_block(reader, s->rotations * sizeof *steps, fault);
    p->needs = (struct key_needs){s->flags & HAS_BOOTSTRAP, s->flags & HAS_CONJUGATION,
                                  .products = s->products};
    p->cost = (tutti_program_cost){s->bootstraps, s->rotations, s->key_bytes, s->memory_bytes,
                                   s->milliseconds};
    bool read = steps && collect_rotations(&p->needs.rotations, &reader->set, steps, s->rotations,
                                           false, fault);
    free(steps);
    return read;
}

static bool read_map(struct reader *reader, struct linear_map *map, struct fault *fault) {
    uint32_t sides[2];
    if (!read_block(reader, sides, sizeof sides, fault))
        return false;
    *map = (struct linear_map){sides[0] & ~IS_SPARSE, .columns = sides[1]};
    uint64_t count = (uint64_t)map->rows * map->columns;
    if (sides[0] & IS_SPARSE && !read_block(reader, &count, sizeof count, fault))
        return false;
    if (count > MOST_MATRIX_ENTRIES || map->rows > MOST_MATRIX_SIDE)
        return is_malformed(reader, "a matrix is too large", fault);
    struct sparsity *s = &map->sparsity;
    s->count = sides[0] & IS_SPARSE ? count : 0;
    return (!(sides[0] & IS_SPARSE) ||
            ((s->spans = read_long_block(reader, map->rows * sizeof *s->spans, fault)) &&
             (s->offsets = read_long_block(reader, count * sizeof *s->offsets, fault)))) &&
           (map->entries = read_long_block(reader, count * sizeof *map->entries, fault));
}

static bool read_plain(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct linear_map map = {0};
    size_t next = p->plains.count + 1;
    bool read = read_map(reader, &map, fault) &&
                (add_plain_map(p, &map) == next || check_built(reader, p, fault));
    map_free(&map);
    return read;
}

static bool read_approximation(struct reader *reader, const struct stored_term *s,
                               struct term *term, struct fault *fault) {
    struct approximation *a = &term->approximation;
    const struct set *set = &reader->set;
    bool has_sign = s->form.function >= FUNCTION_RELU && s->form.function <= FUNCTION_SIGN;
    if (s->form.kind != TERM_FUNCTION || s->count > MOST_DEGREE + 1 ||
        (s->cubics && (!has_sign || s->count != 2 * (uint64_t)s->cubics)) ||
        s->is_table >
            (set_has_tables(set) && !s->cubics && s->count == 2 * (set->tables.degree + 1)) ||
        !is_range(s->interval) || s->interval.low == s->interval.high ||
        !(s->error >= 0 && s->error < INFINITY))
        return is_malformed(reader, "a function's approximation is not valid", fault);
    *a = (struct approximation){s->interval,
                                s->range,
                                s->cubics,
                                s->count,
                                s->error,
                                read_long_block(reader, s->count * sizeof(double), fault),
                                s->is_table ? set->gamma : 0};
    return a->coefficients != NULL;
}

/* The user's own functions are not in the file, so each gets a tolerance that keeps it distinct. */
static bool read_term(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct stored_term s;
    size_t next = p->terms.count + 1;
    if (!read_block(reader, &s, sizeof s, fault))
        return false;
    if (s.form.kind == TERM_FUNCTION && s.form.function == FUNCTION_CUSTOM)
        s.form.tolerance = (double)next;
    if (add_term(p, s.form, (struct custom_function){0}) != next)
        return check_built(reader, p, fault);
    struct term *term = term_at(p, (term_id)next);
    term->range = term->proved = term->stated = s.range;
    if (!is_range(s.range))
        return is_malformed(reader, "a node's range is not valid", fault);
    return !s.count || read_approximation(reader, &s, term, fault);
}

/* A file without details tells the parts of an input only by their term. */
static void number_parts(struct ports *inputs) {
    for (struct port *port = inputs->all.at + 1; port < inputs->all.at + inputs->all.count;
         port++) {
        bool continues = port->term == port[-1].term;
        port->first = continues ? port[-1].first + port[-1].length : 0;
        port->vector = port[-1].vector + !continues;
    }
}

/* Whether they are the parts of their terms, each whole and in order. */
static bool are_parts_of_terms(const tutti_program *p, const struct ports *ports) {
    uint32_t next = 0;
    for (const struct port *port = ports->all.at; port < ports->all.at + ports->all.count; port++) {
        uint32_t length = length_of(p, port->term);
        if (port->first != next ||
            port->length != part_of(length, p->width, next / p->width).length)
            return false;
        next = (next + port->length) % length;
    }
    return next == 0;
}

/* A file has no range for an input that nothing reads, but in its port. */
static bool take_input_ports(tutti_program *p) {
    const struct port *port = p->inputs.all.at, *end = port + p->inputs.all.count;
    for (term_id id = 1; id <= p->terms.count; id++) {
        struct term *term = term_at(p, id);
        for (uint32_t i = 0; !term->form.x && i < parts_of_term(p, term); i++, port++) {
            if (port == end || port->term != id)
                return false;
            term->range = term->proved = port->range;
        }
    }
    return port == end;
}

/* Only a file with code may have a term beyond its slots, but for an input and plain maps of it.
 * Otherwise a few bytes could ask for a long compilation. */
static bool are_terms_whole(const tutti_program *p, bool has_code) {
    bool are_whole = are_parts_of_terms(p, &p->inputs) && are_parts_of_terms(p, &p->outputs);
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        are_whole &=
            !term->is_live || ((has_code || term->form.length <= p->width || !term->form.x ||
                                row_of(term)->is_plain_map) &&
                               (!row_of(term)->is_approximated || term->approximation.count > 1));
    return are_whole;
}

static bool read_terms(struct reader *reader, const struct summary *s, struct compilation *c) {
    tutti_program *p = c->program;
    bool read = true;
    for (uint32_t i = 0; read && i < s->plains; i++)
        read = read_plain(reader, p, c->fault);
    for (uint32_t i = 0; read && i < s->terms; i++)
        read = read_term(reader, p, c->fault);
    if (!read || !run_passes(c, PASS_PRUNE, PASS_LAY_OUT))
        return false;
    if (!take_input_ports(p) || !are_terms_whole(p, s->flags & HAS_CODE))
        return is_malformed(reader, "its nodes do not suit its inputs, its outputs or its set",
                            c->fault);
    note_typical_ranges(p);
    return true;
}

/* The terms of an old program have their ranges, but not whether those were proved. */
static bool compile_again(struct compilation *c) {
    tutti_program *p = c->program;
    struct key_needs needs = {0};
    bool compiled = lower_program(c) && list_needs(&needs, &p->code, c->fault);
    for (size_t i = 0; compiled && i < needs.rotations.count; i++)
        add_rotation(&p->needs.rotations, needs.rotations.steps[i]);
    free(needs.rotations.steps);
    p->validity = (tutti_program_validity){.is_error_proved = !p->is_simulated, NAN};
    return compiled;
}

/* A program that was stored without its code is compiled for the keys that its description asked
 * for, of whose rotations a run composes any others. Should those not do, it asks for more. */
static bool complete_program(struct reader *reader, const struct summary *s,
                             struct compilation *c) {
    bool has_code = s->flags & HAS_CODE;
    if (!read_terms(reader, s, c) || (has_code && !read_code(reader, c->program, c->fault)))
        return false;
    c->keeps_errors = !has_code;
    bool is_valid = has_code ? run_passes(c, PASS_VERIFY, PASS_VERIFY) : compile_again(c);
    c->keys = NULL;
    if (is_valid || (!has_code && compile_again(c)))
        return true;
    struct fault cause = *c->fault;
    return cause.kind != FAULT_MEMORY && is_malformed(reader, cause.message, c->fault);
}

static bool read_program(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct summary s;
    if (!read_summary(reader, &s, fault) || !read_ports(reader, &s, s.inputs, &p->inputs, fault) ||
        !read_ports(reader, &s, s.outputs, &p->outputs, fault))
        return false;
    p->set = reader->set;
    p->width = p->set.slots;
    number_parts(&p->inputs);
    p->is_description = s.terms == 0;
    p->lacks_details = !(s.flags & HAS_DETAILS);
    p->is_simulated = s.flags & IS_SIMULATED;
    struct compilation c = {p, fault, .keys = &p->needs};
    p->is_compiled = (p->lacks_details || read_details(reader, p, fault)) &&
                     read_needs(reader, &s, p, fault) &&
                     (p->is_description || complete_program(reader, &s, &c)) &&
                     expect_rest(reader, 0, fault) && expect_end(reader, fault);
    p->code.fault = NULL;
    compilation_free(&c);
    return p->is_compiled;
}

tutti_program *read_program_file(struct reader *reader, struct fault *fault) {
    tutti_program *p = program_create();
    if ((p || out_of_memory(fault, "a program")) &&
        (reader->set.has_words ? read_exact : read_program)(reader, p, fault))
        return p;
    program_destroy(p);
    return NULL;
}
