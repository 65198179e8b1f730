#include "runtime/nodes/shard.h"

#include "kernels/scalar.h"
#include "runtime/nodes/lookups.h"

#include <string.h>

/* ---- Nodes ---- */

struct node head_result(const struct set *set) {
    return (struct node){.extra_lanes = set->complex_slots};
}

struct node product_result(const struct set *set, unsigned leaves) {
    return (struct node){.facts.level = set->factor_level - floor_log2(leaves),
                         .extra_lanes = (set->complex_slots ? 2 : 1) * set->cosets - 1};
}

/* One of these for each ciphertext of the batch. */
struct batch {
    struct nodes *list;
    size_t count;
};

/* Replaces each of x by a node of the shape `result`, which also reads y and z if they are given.
 */
static void add_part(struct batch b, enum operation operation, struct node result, node_id *x,
                     const node_id *y, const node_id *z) {
    for (size_t i = 0; i < b.count; i++)
        x[i] = nodes_add(b.list, (struct node){operation,
                                               {x[i], y ? y[i] : 0, z ? z[i] : 0},
                                               .level = result.facts.level,
                                               .extra_lanes = result.extra_lanes,
                                               .side_lanes = result.side_lanes});
}

static void send_all(struct batch b, int64_t rank, const node_id *x) {
    for (size_t i = 0; i < b.count; i++)
        nodes_push(b.list, (struct node){OP_SEND, {x[i]}, .rank = rank});
}

static void receive_all(struct batch b, int64_t rank, struct node shape, node_id *x) {
    shape.operation = OP_RECEIVE;
    shape.rank = rank;
    for (size_t i = 0; i < b.count; i++)
        x[i] = nodes_push(b.list, shape);
}

static void add_shard(struct batch b, node_id *x, unsigned rank, unsigned ranks) {
    const struct set *set = b.list->set;
    struct shard shard = shard_of(set, rank, ranks);
    struct node own = product_result(set, shard.count), result = {.facts.level = set->exit_level};
    node_id subtrees[MAX_LANES], theirs[MAX_LANES];
    if (rank == 0) {
        add_part(b, OP_HEAD, head_result(set), x, NULL, NULL);
        send_all(b, EVERY_RANK, x);
    } else {
        receive_all(b, EVERY_RANK, head_result(set), x);
    }
    if (rank == 0 && tree_of(set)->has_side && tree_of(set)->has_side(set))
        own.side_lanes = 1 + own.extra_lanes;
    add_part(b, OP_SUBTREE, own, x, NULL, NULL);
    memcpy(subtrees, x, b.count * sizeof *x);
    for (unsigned i = 0; i < shard.child_count; i++) {
        receive_all(b, shard.children[i], product_result(set, shard.count << i), theirs);
        if (rank == 0 && i + 1 == shard.child_count)
            add_part(b, OP_TAIL, result, x, theirs, subtrees);
        else
            add_part(b, OP_JOIN, product_result(set, 2 * shard.count << i), x, theirs, NULL);
    }
    if (rank > 0)
        send_all(b, shard.parent, x);
}

void share_results(struct nodes *list, node_id *x, size_t count, unsigned rank, unsigned ranks) {
    struct batch b = {list, count};
    if (ranks > 1 && rank == 0)
        send_all(b, EVERY_RANK, x);
    else if (ranks > 1)
        receive_all(b, EVERY_RANK, (struct node){.facts.level = list->set->exit_level}, x);
}

void add_bootstraps(struct nodes *list, node_id *x, size_t count, unsigned rank, unsigned ranks) {
    const struct set *set = list->set;
    list->failed = list->failed || !require_bootstrap(set, list->fault) ||
                   !check_ranks(set, ranks, list->fault);
    if (ranks > 1 && count > largest_batch(set))
        (void)nodes_fail(list, FAULT_INVALID,
                         "ranks share a batch of at most %u, not %zu; split it", largest_batch(set),
                         count);
    for (size_t i = 0; rank == 0 && i < count; i++)
        x[i] = nodes_lower(list, x[i], set->entry_level);
    if (set_has_tables(set))
        for (size_t i = 0; i < count; i++)
            x[i] = nodes_lookup(list, x[i], NULL);
    else if (ranks <= 1)
        add_part((struct batch){list, count}, OP_BOOTSTRAP,
                 (struct node){.facts.level = set->exit_level}, x, NULL, NULL);
    else if (!list->failed)
        add_shard((struct batch){list, count}, x, rank, ranks);
}

void add_typical_bootstraps(struct nodes *list, unsigned batch, unsigned rank, unsigned ranks) {
    node_id x[MAX_LANES] = {0};
    struct facts any = {list->set->entry_level,
                        .trust = set_has_integers(list->set) ? RANGE_BINDING : RANGE_UNKNOWN};
    for (unsigned i = 0; i < batch; i++)
        x[i] = nodes_input(list, any, NULL);
    add_bootstraps(list, x, batch, rank, ranks);
    share_results(list, x, batch, rank, ranks);
    for (unsigned i = 0; i < batch; i++)
        nodes_output(list, x[i], NULL);
}

/* ---- Recording ---- */

void record_head(struct computation *c, struct subtree *inputs) {
    record_before_tree(c, &inputs->product);
}

void record_subtree(struct computation *c, struct subtree *inputs) {
    struct shard shard = shard_of(c->set, c->rank, c->ranks);
    struct lanes x = inputs->product;
    tree_of(c->set)->subtree(c, &x, shard.first, shard.count, inputs);
}

void record_join(struct computation *c, struct subtree *inputs) {
    unsigned leaves = 1U << (c->set->factor_level - cipher_level(c, inputs->product.at[0]));
    tree_of(c->set)->join(c, leaves, &inputs[0].product, &inputs[1].product);
}

void record_tail(struct computation *c, struct subtree *inputs) {
    record_join(c, inputs);
    inputs[2].product = inputs[0].product;
    record_after_tree(c, &inputs[2], &inputs[0].product);
}

/* ---- Keys ---- */

bool check_ranks(const struct set *set, unsigned ranks, struct fault *fault) {
    if (ranks <= most_ranks(set))
        return true;
    if (set_has_tables(set))
        return fail(fault, FAULT_INVALID, "ranks do not share the tables of %s; run one process",
                    set->name);
    if (most_ranks(set) == 1 && set->scheme == SCHEME_TUTTI)
        return fail(
            fault, FAULT_INVALID,
            "%s has no blocks that ranks could share, as %u slots for each coset would give; "
            "run one process, or a larger set such as LL13",
            set_title(set).text, 2 * set_block(set));
    if (most_ranks(set) == 1)
        return fail(
            fault, FAULT_INVALID,
            "%s has no blocks that ranks could share; run one process, or use tutti or ship",
            set_title(set).text);
    return fail(fault, FAULT_INVALID, "%s has blocks for at most %u ranks, not %u; start fewer",
                set_title(set).text, most_ranks(set), ranks);
}

static bool reads_key(const struct computation *c, struct key_id id) {
    for (size_t i = 0; i < c->key_specs.count; i++)
        if (key_ids_equal(c->key_specs.at[i].id, id))
            return true;
    return false;
}

/* The tables are the head's. */
void keep_own_keys(struct computation *catalogue, const struct computation *subtree) {
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->key_specs.count; i++) {
        struct key_spec spec = catalogue->key_specs.at[i];
        if (reads_key(subtree, spec.id) ||
            (key_is_table(spec.id) ? subtree->rank == 0 : !spec.anchored))
            catalogue->key_specs.at[kept++] = spec;
    }
    catalogue->key_specs.count = kept;
    catalogue->keys.count = 0;
}
