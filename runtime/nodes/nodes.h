/* Work as a list of nodes, each an operation on the results of earlier ones. Every call is such a
 * list. The first refusal stays with the list, so those who build one need not check each step. */
#pragma once

#include "runtime/ckks/ciphertext.h"
#include "runtime/ckks/table.h"
#include "runtime/nodes/objects.h"
#include "runtime/ring/encode.h"

/* Program files hold the numbers of those before OP_GATE. */
enum operation {
    OP_INPUT,
    OP_COPY,
    OP_LOWER,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_ADD_PLAIN,
    OP_MULTIPLY_PLAIN,
    OP_ADD_CONSTANT,
    OP_MULTIPLY_CONSTANT,
    OP_MULTIPLY_WHOLE,
    OP_SERIES, /* its `values` are the coefficients */
    OP_ROTATE,
    OP_ADD_ROTATED,
    OP_MATRIX,
    OP_BOOTSTRAP, /* with a table, if the set has them */
    /* Remarks, which remarks.h explains. */
    OP_STATED,
    OP_TRIED,
    OP_SUMMED,
    OP_TRANSFORMED,
    OP_SIGNED,
    OP_WITNESSED, /* its remark's range is that of a valid witness; see witness.h */
    /* The parts of a product by a matrix that spans ciphertexts; see links.h and blocks.h. */
    OP_LINK,
    OP_COMBINATION, /* the rescaled sum of a chain's operands, each times an entry of one row */
    OP_DIAGONALS,   /* the same, each times a diagonal */
    OP_ASSEMBLED,   /* a remark */
    OP_CONJUGATE,
    OP_GATE,
    OP_RECOUNTED, /* two more remarks */
    OP_REORDERED,
    OP_HEAD, /* the rest are parts of a bootstrap that ranks share; see shard.h */
    OP_SUBTREE,
    OP_JOIN,
    OP_TAIL,
    OP_SEND,
    OP_RECEIVE,
    OP_COUNT,
};

enum { MAX_INPUTS = 6, EVERY_RANK = -1 };

/* A node's place in its list, from 1. 0 is no node. */
typedef uint32_t node_id;

struct matrix_use {
    double factor;
    union {
        uint32_t first; /* the diagonal to which its input was rotated */
        uint32_t sum;   /* which of the matrix's weighted sums it is */
        uint32_t part;  /* and which part of the product */
    };
    uint32_t keys; /* an enum matrix_keys */
};

/* block_layout.h explains it. */
struct block_layout {
    uint8_t log_rows, log_period, log_copies, log_fold, log_babies;
    uint8_t detours; /* the most key switches that one rotation takes beyond its first */
    uint16_t zero;
};

/* What a remark says of a ciphertext. Each kind of remark uses only some of the fields. */
struct remark {
    struct range range;
    uint32_t count, padding;
    uint32_t term;       /* the ciphertext holds this term of a program, times `factor`; or 0 */
    uint32_t is_typical; /* its values may leave their range, and still be right */
    double factor;
    double bias;         /* of an approximation, which the rules cannot know */
    double tried, ruled; /* its worst error by trials and by the rules, for fresh inputs */
};

struct node {
    enum operation operation;
    node_id inputs[MAX_INPUTS]; /* 0 after the last */
    /* An operation has at most one whole number, which is part of its routine's signature. */
    union {
        int64_t parameter;
        int64_t level;       /* of the result, where the operation does not imply it */
        int64_t period;      /* of a constant; or of plain values, if it is below the slots */
        int64_t steps;       /* of a rotation */
        int64_t diagonals;   /* of a matrix */
        int64_t switches;    /* that a sum has made */
        int64_t cubics;      /* that led to a sign */
        int64_t truth_table; /* of a gate */
        int64_t rank;        /* at the other end of a message */
        int64_t part;        /* of a term, which a stated ciphertext holds */
        int64_t port;        /* of a program's input or output */
        int64_t place;       /* of a link's operand */
        struct block_layout layout;
    };
    struct values values; /* they stay the builder's, until the list is freed */
    struct constant constant;
    struct table_use lookup;
    tutti_matrix *matrix;
    struct matrix_use matrix_use;
    struct remark remark;
    /* What is known of the result. Between ranks, that is several ciphertexts and a side product.
     */
    struct facts facts;
    unsigned extra_lanes, side_lanes;
    uint8_t tier; /* of a bootstrap; see params/tiers.h */
    bool is_output;
    tutti_ciphertext *destination; /* of an output, in a list that is to run */
    char *rows;                    /* an input's; or the executor's, while it needs them */
    const char *weights;           /* of diagonals, which the executor finds for an excerpt */
    node_id holder;                /* whose rows these are: itself, unless it is a remark */
    node_id last_reader;
    node_id copy, original; /* the same node in an excerpt; and in the list that one is cut from */
};

struct nodes {
    const struct set *set;
    ARRAY(struct node) all;
    struct fault *fault;
    bool failed;
    /* Its builder answers for the errors, so the rules of a set's modulus do not apply. */
    bool holds_digits;
    ARRAY(void *) owned;
    const tutti_table *identity; /* the list owns it, from when it is first needed */
};

#define nodes_fail(list, ...)                                                                      \
    ((list)->failed = (list)->failed || !fail((list)->fault, __VA_ARGS__), (node_id)0)

static inline struct node *node_at(const struct nodes *list, node_id id) {
    return &list->all.at[id - 1];
}

static inline struct facts facts_of(const struct nodes *list, node_id id) {
    return id ? node_at(list, id)->facts : (struct facts){0};
}

static inline node_id holder_of(const struct nodes *list, node_id id) {
    return node_at(list, id)->holder;
}

static inline unsigned node_inputs(const struct node *node) {
    unsigned count = 0;
    while (count < MAX_INPUTS && node->inputs[count])
        count++;
    return count;
}

/* The node for another list, in which node i of its own has become copies[i]. */
static inline struct node with_inputs_in(const node_id *copies, const struct node *node) {
    struct node copy = *node;
    for (unsigned i = 0; i < node_inputs(node); i++)
        copy.inputs[i] = copies[node->inputs[i]];
    copy.last_reader = copy.copy = 0;
    return copy;
}

/* Lowers the inputs to one level, and derives the facts by the table of operations. These return 0
 * once the list has failed. */
node_id nodes_add(struct nodes *list, struct node node);
/* Appends the node as it is. */
node_id nodes_push(struct nodes *list, struct node node);
node_id nodes_lower(struct nodes *list, node_id x, unsigned level);
void nodes_output(struct nodes *list, node_id x, tutti_ciphertext *destination);
/* The list takes over the memory. NULL fails the list, and the cause must be in its fault. */
void *nodes_own(struct nodes *list, void *memory);
/* Returns zeros that last as long as the list does, or NULL once the list has failed. */
void *nodes_allocate(struct nodes *list, size_t count, size_t size);
void nodes_free(struct nodes *list);

static inline double *nodes_values(struct nodes *list, size_t count) {
    return nodes_allocate(list, count, sizeof(double));
}

static inline node_id nodes_input(struct nodes *list, struct facts facts, char *rows) {
    return nodes_push(list, (struct node){.operation = OP_INPUT, .facts = facts, .rows = rows});
}

/* Whether the node computes nothing, as an input, a link or a remark does. */
bool is_idle(const struct node *node);

/* Fails the list, naming `job`, unless x has that many levels left. */
bool require_levels(struct nodes *list, node_id x, unsigned needed, const char *job);

/* The size of a node's result. In memory, the side product follows the other lanes. */
size_t node_bytes(const struct set *set, const struct node *node);
