#include "runtime/compiler/code_file.h"

#include "runtime/ckks/polynomial.h"
#include "runtime/nodes/matrix.h"
#include "runtime/nodes/verify.h"

#include <stdlib.h>
#include <string.h>

enum { IS_OUTPUT = 1, IS_IDENTITY = 2, LONGEST_REPORT = 1 << 16 };

struct code_summary {
    uint32_t nodes, report_bytes;
};

/* Its values follow in a block of their own, if it has any. Those of a table are its series. */
struct stored_node {
    uint32_t operation, inputs[2], flags;
    int64_t parameter;
    uint32_t values, live, matrix, zero;
    struct constant constant;
    struct matrix_use matrix_use;
    struct remark remark;
};

_Static_assert(sizeof(struct stored_node) == 152, "another layout needs another flag");

/* ---- Writing ---- */

bool put_block(struct sink *sink, const void *payload, size_t bytes) {
    sink->bytes += block_bytes(bytes);
    return !sink->writer || write_block(sink->writer, bytes ? payload : "", bytes, sink->fault);
}

static bool put_node(struct sink *sink, const struct node *node) {
    const tutti_table *table = node->lookup.table;
    bool is_identity = table && table->is_identity;
    struct values values = table && !is_identity
                               ? (struct values){&table->coefficients->re, 2 * (size_t)table->terms}
                               : node->values;
    struct stored_node stored = {node->operation,
                                 {node->inputs[0], node->inputs[1]},
                                 (node->is_output ? IS_OUTPUT : 0) |
                                     (is_identity ? IS_IDENTITY : 0),
                                 node->parameter,
                                 (uint32_t)values.count,
                                 node->lookup.live,
                                 node->matrix ? node->matrix->number : 0,
                                 0,
                                 node->constant,
                                 node->matrix_use,
                                 node->remark};
    return put_block(sink, &stored, sizeof stored) &&
           (!values.count || put_block(sink, values.at, values.count * sizeof *values.at));
}

bool put_code(struct sink *sink, const tutti_program *p) {
    struct code_summary summary = {(uint32_t)p->code.all.count, (uint32_t)strlen(p->report)};
    bool written = put_block(sink, &summary, sizeof summary) &&
                   put_block(sink, p->report, summary.report_bytes);
    for (node_id id = 1; written && id <= summary.nodes; id++)
        written = put_node(sink, node_at(&p->code, id));
    return written;
}

/* ---- Reading ---- */

static bool read_report(struct reader *reader, tutti_program *p, size_t bytes,
                        struct fault *fault) {
    if (bytes > LONGEST_REPORT)
        return reader_fail(reader, fault, "is malformed: its report is too long");
    if (!(p->report = calloc(bytes + 1, 1)))
        return out_of_memory(fault, "a program");
    if (!read_block(reader, p->report, bytes, fault))
        return false;
    for (size_t i = 0; i < bytes; i++)
        if (p->report[i] != '\n' && (p->report[i] < ' ' || p->report[i] > '~'))
            return reader_fail(reader, fault, "is malformed: its report is not plain text");
    return true;
}

static bool has_known_parts(const tutti_program *p, const struct stored_node *s, size_t inputs) {
    size_t series = set_has_tables(&p->set) ? 2 * (p->set.tables.degree + 1) : 0;
    if (s->operation == OP_BOOTSTRAP
            ? (s->flags & IS_IDENTITY ? s->values || !series : s->values != series)
            : s->flags & IS_IDENTITY || s->values > MAX_SERIES + p->set.slots)
        return false;
    return s->flags <= (IS_OUTPUT | IS_IDENTITY) && !s->zero && s->matrix <= p->plains.count &&
           (s->operation != OP_INPUT ||
            (inputs < p->inputs.all.count && s->parameter == (int64_t)inputs));
}

/* A table is made again from its series, which checks that too. */
static void take_table(struct nodes *code, struct node *node, bool is_identity) {
    if (is_identity && !code->identity)
        code->identity = nodes_own(code, table_identity(code->set, code->fault));
    node->lookup.table =
        is_identity
            ? code->identity
            : nodes_own(code, table_of_series(code->set, (const struct complex *)node->values.at, 1,
                                              code->fault));
    node->values = (struct values){0};
}

static struct facts facts_of_input(const tutti_program *p, const struct port *port) {
    return fresh_facts(&p->set, (size_t)port->length * p->rows, port->level, true, port->range);
}

static void add_stored_node(tutti_program *p, const struct stored_node *s, const double *values) {
    struct node node = {s->operation,
                        {s->inputs[0], s->inputs[1]},
                        .parameter = s->parameter,
                        {values, s->values},
                        s->constant,
                        {.live = s->live},
                        s->matrix ? p->plains.at[s->matrix - 1] : NULL,
                        s->matrix_use,
                        s->remark,
                        .is_output = s->flags & IS_OUTPUT};
    if (s->operation == OP_BOOTSTRAP && set_has_tables(&p->set))
        take_table(&p->code, &node, s->flags & IS_IDENTITY);
    if (s->operation == OP_INPUT)
        node.facts = facts_of_input(p, &p->inputs.all.at[node.port]);
    nodes_add_verified(&p->code, node);
}

static bool read_node(struct reader *reader, tutti_program *p, size_t *inputs,
                      struct fault *fault) {
    struct stored_node s;
    const double *values = NULL;
    if (!read_block(reader, &s, sizeof s, fault))
        return false;
    if (!has_known_parts(p, &s, *inputs))
        return reader_fail(reader, fault,
                           "is malformed: operation %zu names a part that the program lacks",
                           p->code.all.count + 1);
    if (s.values &&
        !(values = nodes_own(&p->code, read_long_block(reader, s.values * sizeof *values, fault))))
        return false;
    *inputs += s.operation == OP_INPUT;
    add_stored_node(p, &s, values);
    if (!p->code.failed || fault->kind == FAULT_MEMORY)
        return !p->code.failed;
    struct fault cause = *fault;
    return reader_fail(reader, fault, "is malformed: %.400s", cause.message);
}

bool read_code(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct code_summary summary;
    size_t inputs = 0;
    p->code = (struct nodes){&p->set, .fault = fault};
    bool read = read_block(reader, &summary, sizeof summary, fault) &&
                read_report(reader, p, summary.report_bytes, fault);
    for (uint32_t i = 0; read && i < summary.nodes; i++)
        read = read_node(reader, p, &inputs, fault);
    return read;
}
