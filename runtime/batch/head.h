/* What a batch says once. Its file has this head, then the parts, then the marks. A group is the
 * rows that share one run, and a part is one of a group's ciphertexts, laid out as in ports.h. */
#pragma once

#include "runtime/compiler/graph/terms.h"
#include "runtime/io/packed.h"

enum batch_flag {
    BATCH_HAS_RESULTS = 1,
    BATCH_IS_PUBLIC = 2, /* it was encrypted with the public key */
    BATCH_HAS_UNITS = 4,
};

struct batch_summary {
    uint64_t rows;
    uint64_t program; /* its digest */
    uint32_t group_rows, ports, columns, flags;
};

/* What the parts at one place in every group have in common. */
struct batch_port {
    uint32_t vector;        /* the number of its input or output */
    uint32_t first, length; /* of its columns */
    uint32_t bytes;         /* of a part */
    struct range range;     /* this and the error are of its slots, before any units */
    double error;
};

struct batch_head {
    struct lineage lineage;
    struct batch_summary summary;
    struct batch_port *ports;
    struct unit *units; /* for each column, or NULL */
};

/* Equal for a program and its description. It covers all that a client relies on. */
uint64_t program_digest(const tutti_program *p);

/* For the program's inputs, or with BATCH_HAS_RESULTS its outputs. The caller describes each
 * port. Call head_free even after a failure. */
bool head_create(struct batch_head *head, const tutti_program *p, const struct lineage *lineage,
                 uint64_t rows, uint32_t flags, struct fault *fault);
/* From the facts of its ciphertexts before they are packed. */
void describe_port(struct batch_port *port, const struct set *set, struct facts facts,
                   struct packing packing);
void head_free(struct batch_head *head);
/* Whether the program takes a batch of inputs with that head. */
bool is_head_for(const struct batch_head *head, const tutti_program *p);

static inline uint64_t group_count(const struct batch_head *head) {
    return (head->summary.rows - 1) / head->summary.group_rows + 1;
}

static inline uint64_t part_count(const struct batch_head *head) {
    return group_count(head) * head->summary.ports;
}

static inline struct batch_port *port_of_part(const struct batch_head *head, uint64_t part) {
    return &head->ports[part % head->summary.ports];
}

/* The rows of the batch that a part holds. Only the last group may have fewer than it could. */
struct row_span {
    size_t first, count;
};

struct row_span rows_of_part(const struct batch_head *head, uint64_t part);

static inline struct unit unit_of_column(const struct batch_head *head, size_t column) {
    return unit_among(head->units, column);
}

/* In the user's units. */
double error_of_column(const struct batch_head *head, const struct batch_port *port, size_t column);

/* The slots that a port's rows take. */
static inline size_t slots_of_port(const struct batch_head *head, const struct batch_port *port) {
    return (size_t)port->length * head->summary.group_rows;
}

/* As unpack_ciphertext does, and checks that the part suits its port. */
bool unpack_part(const struct ring *ring, const struct batch_head *head, uint64_t part,
                 const void *bytes, enum unpacked_use use, tutti_ciphertext *x,
                 struct fault *fault);

uint64_t batch_file_bytes(const struct batch_head *head);
/* Opens the writer, as writer_open does, and writes the head. */
bool write_head(struct writer *writer, struct destination to, const struct batch_head *head,
                struct fault *fault);
/* Also checks the file's length. Call head_free even after a failure. */
bool read_head(struct reader *reader, struct batch_head *head, struct fault *fault);
