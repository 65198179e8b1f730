/* The table of operations: all that the executor knows of each. */
#pragma once

#include "runtime/boot/tree.h"
#include "runtime/nodes/estimates.h"
#include "runtime/nodes/remarks.h"
#include "runtime/nodes/verify.h"

/* How neighbouring nodes become one task graph. */
enum manner {
    AS_INPUT,
    AS_REMARK,  /* it computes nothing */
    AS_LINK,    /* nor does this, which joins the excerpts that read it */
    AS_SUMS,    /* as one matrix product, with others that read the same chain */
    AS_GRAPH,   /* one after the other, with any others of this manner */
    AS_LANES,   /* side by side, in one pass over the keys, with others of their operation */
    AS_BITS,    /* all the gates for one bit, and then for the next */
    AS_MESSAGE, /* not at all */
};

enum level_rule { SAME_LEVEL, SPENDS_LEVEL, GIVEN_LEVEL };

/* A node's values or constant are read at each replay, or are part of the graph. */
enum plain_use { PLAIN_NONE, PLAIN_BOUND, PLAIN_RECORDED };

struct operands {
    const struct node *node;
    uint32_t port; /* at which each replay gives its own such node */
    struct cipher x, y;
    const struct decomposition *digits; /* of x, if several rotations share them */
};

struct operation_row {
    const char *name;
    enum manner manner;
    unsigned inputs; /* at most */
    enum level_rule level;
    estimate_rule *estimate;
    /* What the unused slots hold afterwards. With one input, y is x. */
    enum padding (*padding)(const struct node *node, enum padding x, enum padding y);
    struct cipher (*record)(struct computation *c, const struct operands *operands);
    /* Has the lanes of each input, and leaves the result in the first. */
    void (*record_lanes)(struct computation *c, struct subtree *inputs);
    enum plain_use plain;
    total_rule *total; /* or NULL */
    remark_rule *remark;
    /* What a program's list may hold, for the verifier. An operation without a check is not for
     * programs. */
    unsigned parts;
    form_check *is_valid;
    unsigned chain_input; /* which input is a chain of links, counted from 1; or 0 */
};

extern const struct operation_row operations[OP_COUNT];

/* A part of the node that each replay gives at `port`. */
value field_of_node(struct computation *c, uint32_t port, size_t offset);
