#include "runtime/nodes/diagonals.h"

#include "runtime/nodes/block_layout.h"
#include "runtime/nodes/links.h"
#include "runtime/ring/weighted.h"
#include "sched/resources.h"

#include <stdlib.h>

/* The diagonals of one sum, for one chain of places. */
struct encoded_sum {
    struct encoded_sum *next;
    char *weights;
    size_t terms;
    uint32_t places[];
};

/* Every run streams all the weights, so they lie together on huge pages. */
struct slabs {
    struct arena arena;
    ARRAY(struct block) all;
    struct block left; /* of the last */
    size_t bytes, most_bytes;
};

/* One use of a matrix. */
struct encoded_blocks {
    struct encoded_blocks *next;
    struct set_identity set;
    unsigned level;
    int64_t layout;
    double factor;
    struct slabs slabs;
    size_t count;
    struct encoded_sum *sums[];
};

static size_t bytes_of(const struct ring *ring, const struct set *set, const struct node *node,
                       size_t terms) {
    return basis_size(chain_to(node->facts.level + 1)) *
               plain_weight_bytes(ring, set->slots, terms) +
           ROW_ALIGN;
}

size_t diagonals_bytes(const struct ring *ring, const struct nodes *list, const struct node *node) {
    return bytes_of(ring, list->set, node, chain_length(list, node->inputs[0]));
}

/* ---- Memory ---- */

static bool add_slab(struct slabs *slabs, size_t least) {
    enum { MOST_GROWTH = 32 << 20 };
    size_t bytes = least + (slabs->bytes < MOST_GROWTH ? slabs->bytes : MOST_GROWTH);
    if (slabs->bytes + bytes >= slabs->most_bytes)
        return false;
    struct block slab = arena_allocate(&slabs->arena, bytes);
    slabs->all.failed = !slab.base;
    if (slab.base)
        ARRAY_PUSH(slabs->all, slab);
    if (slabs->all.failed)
        arena_release(&slabs->arena, &slab);
    slabs->left = slab;
    slabs->bytes += slab.bytes;
    return !slabs->all.failed;
}

static char *take_from(struct slabs *slabs, size_t bytes) {
    if (bytes > slabs->left.bytes && !add_slab(slabs, bytes))
        return NULL;
    char *taken = slabs->left.base;
    slabs->left = (struct block){taken + bytes, slabs->left.bytes - bytes};
    return taken;
}

static void free_slabs(struct slabs *slabs) {
    for (size_t i = 0; i < slabs->all.count; i++)
        arena_release(&slabs->arena, &slabs->all.at[i]);
    arena_close(&slabs->arena);
    free(slabs->all.at);
}

/* ---- Encoding ---- */

struct encoder {
    const struct set *set;
    const struct ring *ring;
    const struct node *node;
    struct encoded_sum *sum;
};

/* Real slots make coefficient N - k the negative of coefficient k. That must also hold after
 * rounding, since only half of each row is kept. */
static void make_symmetric(int64_t *coefficients, size_t n) {
    coefficients[n / 2] = 0;
    for (size_t k = 1; k < n / 2; k++)
        coefficients[n - k] = -coefficients[k];
}

static void fill_diagonal(const struct encoder *e, size_t place, struct slots slots) {
    const struct node *node = e->node;
    struct block_shape shape = block_shape_in(e->set, node);
    for (size_t i = 0; i < slots.count; i++) {
        double entry = block_entry(node->matrix, &shape, node->matrix_use.sum, place,
                                   slots.order[i] >> node->layout.log_rows);
        slots_set(slots, i, (struct complex){node->matrix_use.factor * entry, 0});
    }
}

static void encode_term(void *context, size_t term, void *scratch) {
    const struct encoder *e = context;
    const struct ring *ring = e->ring;
    unsigned level = e->node->facts.level + 1;
    struct workbench bench = workbench_in(ring, scratch);
    struct slots slots = slots_in(ring, bench.slots, e->set->slots);
    char *weights = e->sum->weights;
    fill_diagonal(e, e->sum->places[term], slots);
    encode_integers(ring, &bench, slots, e->set->scales[level]);
    make_symmetric(bench.integers, ring->n);
    load_integers(ring, &bench);
    FOR_EACH_PRIME (i, chain_to(level)) {
        transform_integers(ring, &bench, i, 1, bench.a);
        store_plain_weight(ring, e->set->slots, weights, e->sum->terms, term, bench.a);
        weights += plain_weight_bytes(ring, e->set->slots, e->sum->terms);
    }
}

static struct encoded_sum *encode_sum(struct slabs *slabs, const struct nodes *list,
                                      const struct node *node, const struct ring *ring,
                                      struct team *team) {
    size_t terms = chain_length(list, node->inputs[0]);
    struct encoded_sum *sum = calloc(1, sizeof *sum + terms * sizeof *sum->places);
    if (!sum)
        return NULL;
    ALONG_CHAIN (link, list, node->inputs[0])
        sum->places[sum->terms++] = (uint32_t)node_at(list, link)->place;
    sum->weights = take_from(slabs, bytes_of(ring, list->set, node, terms));
    if (sum->weights && team_for(team, 0, terms, workbench_bytes(ring), encode_term,
                                 &(struct encoder){list->set, ring, node, sum}))
        return sum;
    free(sum);
    return NULL;
}

/* ---- Keeping them ---- */

static struct encoded_blocks *blocks_for(const struct set *set, const struct node *node) {
    struct encoded_blocks *b = node->matrix->blocks;
    for (; b; b = b->next)
        if (b->level == node->facts.level && b->layout == node->parameter &&
            b->factor == node->matrix_use.factor && has_identity(set, &b->set))
            return b;
    struct block_shape shape = block_shape_in(set, node);
    size_t count = shape.results * shape.giants;
    if (!(b = calloc(1, sizeof *b + count * sizeof(struct encoded_sum *))))
        return NULL;
    *b = (struct encoded_blocks){node->matrix->blocks, identity_of(set),        node->facts.level,
                                 node->parameter,      node->matrix_use.factor, .count = count};
    b->slabs = (struct slabs){{.node = ANY_NODE}, .most_bytes = limit_memory("").bytes};
    return node->matrix->blocks = b;
}

static bool has_places_of(const struct encoded_sum *sum, const struct nodes *list, node_id chain) {
    size_t term = 0;
    ALONG_CHAIN (link, list, chain)
        if (term == sum->terms || sum->places[term++] != node_at(list, link)->place)
            return false;
    return term == sum->terms;
}

static const struct encoded_sum *sum_for(struct encoded_blocks *blocks, const struct nodes *list,
                                         const struct node *node, const struct ring *ring,
                                         struct team *team) {
    struct encoded_sum **sum = &blocks->sums[node->matrix_use.sum];
    for (; *sum; sum = &(*sum)->next)
        if (has_places_of(*sum, list, node->inputs[0]))
            return *sum;
    return *sum = encode_sum(&blocks->slabs, list, node, ring, team);
}

const char *encoded_diagonals(const struct nodes *list, const struct node *node,
                              const struct ring *ring, struct team *team) {
    pthread_mutex_lock(&node->matrix->lock);
    struct encoded_blocks *blocks = blocks_for(list->set, node);
    const struct encoded_sum *sum = blocks ? sum_for(blocks, list, node, ring, team) : NULL;
    pthread_mutex_unlock(&node->matrix->lock);
    if (!sum)
        fault_set(list->fault, FAULT_MEMORY,
                  "out of memory for the diagonals of a matrix of %zu by %zu; free some, or take a "
                  "smaller matrix",
                  node->matrix->rows, node->matrix->columns);
    return sum ? sum->weights : NULL;
}

static void free_sums(struct encoded_sum *sum) {
    for (struct encoded_sum *next; sum; sum = next) {
        next = sum->next;
        free(sum);
    }
}

void free_encoded_blocks(struct encoded_blocks *blocks) {
    for (struct encoded_blocks *next; blocks; blocks = next) {
        next = blocks->next;
        for (size_t i = 0; i < blocks->count; i++)
            free_sums(blocks->sums[i]);
        free_slabs(&blocks->slabs);
        free(blocks);
    }
}
