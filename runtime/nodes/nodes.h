/* Work as a list of nodes, each an operation on the results of earlier ones. Every call is such a
 * list. The first refusal stays with the list, so those who build one need not check each step. */
#pragma once

#include "runtime/ckks/ciphertext.h"
#include "runtime/ckks/table.h"
#include "runtime/nodes/objects.h"
#include "runtime/ring/encode.h"

enum operation {
    OP_INPUT,
    OP_LOWER, /* to level `number`; at that level it is a copy */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_ADD_PLAIN,
    OP_MULTIPLY_PLAIN,
    OP_ADD_CONSTANT, /* these three have a constant of period `number` */
    OP_MULTIPLY_CONSTANT,
    OP_MULTIPLY_WHOLE,
    OP_SERIES, /* with `values` for coefficients, down to level `number` */
    OP_ROTATE, /* by `number` */
    OP_ADD_ROTATED,
    OP_CONJUGATE,
    OP_MATRIX,    /* of `number` diagonals */
    OP_BOOTSTRAP, /* with a table, if the set has them */
    OP_GATE,      /* with the truth table `number` */
    OP_HEAD,      /* the rest are parts of a bootstrap that ranks share; see shard.h */
    OP_SUBTREE,
    OP_JOIN,
    OP_TAIL,
    OP_SEND, /* to or from rank `number` */
    OP_RECEIVE,
    OP_COUNT,
};

enum { MAX_INPUTS = 6, EVERY_RANK = -1 };

/* A node's place in its list, from 1. 0 is no node. */
typedef uint32_t node_id;

struct node {
    enum operation operation;
    node_id inputs[MAX_INPUTS]; /* 0 after the last */
    int64_t number;
    struct values values; /* the builder's, until the list is freed */
    struct constant constant;
    struct table_use lookup;
    tutti_matrix *matrix;
    struct {
        double factor;
        unsigned first, keys; /* the diagonal to which its input was rotated; an enum matrix_keys */
    } matrix_use;
    /* Of the result. Between ranks, it is several ciphertexts and a side product. */
    struct facts facts;
    unsigned extra_lanes, side_lanes;
    bool is_output;
    tutti_ciphertext *destination; /* of an output, in a list that is to run */
    char *rows;                    /* an input's; or the executor's, while it needs them */
    node_id last_reader;
    node_id twin; /* the same node in an excerpt, or in the list that an excerpt is of */
};

struct nodes {
    const struct set *set;
    ARRAY(struct node) all;
    struct fault *fault;
    bool failed;
    ARRAY(void *) owned;
    const tutti_table *identity; /* among those, once it has been needed */
};

#define nodes_fail(list, ...)                                                                      \
    ((list)->failed = (list)->failed || !fail((list)->fault, __VA_ARGS__), (node_id)0)

static inline struct node *node_at(const struct nodes *list, node_id id) {
    return &list->all.at[id - 1];
}

static inline struct facts facts_of(const struct nodes *list, node_id id) {
    return id ? node_at(list, id)->facts : (struct facts){0};
}

static inline unsigned node_inputs(const struct node *node) {
    unsigned count = 0;
    while (count < MAX_INPUTS && node->inputs[count])
        count++;
    return count;
}

/* Lowers the inputs to one level, and derives the facts by the table of operations. These return 0
 * once the list has failed. */
node_id nodes_add(struct nodes *list, struct node node);
/* Appends the node as it is. */
node_id nodes_push(struct nodes *list, struct node node);
node_id nodes_lower(struct nodes *list, node_id x, unsigned level);
void nodes_output(struct nodes *list, node_id x, tutti_ciphertext *destination);
/* Frees it with the list. NULL is a failure, whose cause is in the list's fault. */
void *nodes_own(struct nodes *list, void *memory);
/* Zeros that last as long as the list; NULL fails it. */
void *nodes_allocate(struct nodes *list, size_t count, size_t size);
void nodes_free(struct nodes *list);

static inline double *nodes_values(struct nodes *list, size_t count) {
    return nodes_allocate(list, count, sizeof(double));
}

static inline node_id nodes_input(struct nodes *list, struct facts facts, char *rows) {
    return nodes_push(list, (struct node){.operation = OP_INPUT, .facts = facts, .rows = rows});
}

/* Fails the list, naming `job`, unless x has that many levels left. */
bool require_levels(struct nodes *list, node_id x, unsigned needed, const char *job);

/* Of a node's result, where the side product follows the other lanes. */
size_t node_bytes(const struct set *set, const struct node *node);
