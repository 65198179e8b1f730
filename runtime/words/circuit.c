#include "runtime/words/circuit.h"

#include "kernels/scalar.h"
#include "runtime/nodes/compose.h"
#include "runtime/params/tiers.h"
#include "runtime/words/errors.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* An encoding reads that many slots, however short their period is. */
enum { LEAST_STORED = 1 << (MIN_LOG_N - 1) };

void circuit_open(struct circuit *c, const struct set *set, unsigned pitch, struct fault *fault) {
    *c = (struct circuit){
        {set, .fault = fault, .holds_digits = true}, pitch, .deviations = DEVIATIONS};
    c->scratch = nodes_values(&c->list, set->slots);
}

void circuit_close(struct circuit *c) {
    free(c->node_index.entries);
    free(c->pattern_index.entries);
    free(c->patterns.at);
}

/* Where a search for the hash starts, in an index with room for one more. NULL on failure. */
static struct index_entry *search_in(struct circuit *c, struct index *index, size_t count,
                                     uint64_t hash) {
    c->list.failed = has_failed(c) ||
                     (!index_make_room(index, count) && !out_of_memory(c->list.fault, "a circuit"));
    return has_failed(c) ? NULL : first_place(index, hash);
}

/* ---- Plain slots ---- */

static size_t stored_slots(unsigned period) {
    return period < LEAST_STORED ? LEAST_STORED : period;
}

static const struct pattern *keep_scratch(struct circuit *c, unsigned period) {
    struct pattern *p =
        nodes_allocate(&c->list, 1, sizeof *p + stored_slots(period) * sizeof *p->at);
    if (!p)
        return NULL;
    p->period = period;
    for (size_t i = 0; i < stored_slots(period); i++)
        p->at[i] = c->scratch[i & (period - 1)];
    ARRAY_PUSH(c->patterns, p);
    c->list.failed = c->patterns.failed && !out_of_memory(c->list.fault, "a circuit");
    return has_failed(c) ? NULL : p;
}

static bool starts_scratch(const struct circuit *c, const double *slots, unsigned count) {
    return memcmp((const char *)c->scratch, (const char *)slots, count * sizeof *slots) == 0;
}

struct signal plain_from_scratch(struct circuit *c, unsigned period) {
    if (has_failed(c))
        return (struct signal){0};
    while (period > 1 && starts_scratch(c, c->scratch + period / 2, period / 2))
        period /= 2;
    uint64_t hash = XXH3_64bits(c->scratch, period * sizeof *c->scratch);
    struct index_entry *entry = search_in(c, &c->pattern_index, c->patterns.count, hash);
    for (; entry && entry->number; entry = next_place(&c->pattern_index, entry)) {
        const struct pattern *known = c->patterns.at[entry->number - 1];
        if (entry->hash == hash && known->period == period && starts_scratch(c, known->at, period))
            return (struct signal){.plain = known};
    }
    const struct pattern *kept = entry ? keep_scratch(c, period) : NULL;
    if (kept)
        *entry = (struct index_entry){hash, (uint32_t)c->patterns.count};
    return (struct signal){.plain = kept};
}

struct signal everywhere(struct circuit *c, double number) {
    if (!has_failed(c))
        *c->scratch = number;
    return plain_from_scratch(c, 1);
}

static struct signal in_clear(struct circuit *c, const struct pattern *x, const struct pattern *y,
                              bool multiplies) {
    unsigned period = x->period > y->period ? x->period : y->period;
    for (unsigned i = 0; i < period; i++) {
        double a = x->at[i & (x->period - 1)], b = y->at[i & (y->period - 1)];
        c->scratch[i] = (multiplies ? a * b : a + b) + 0.0; /* which turns -0 into 0 */
    }
    return plain_from_scratch(c, period);
}

/* ---- Nodes ---- */

struct node_key {
    uint64_t words[5];
};

static struct node_key key_of(const struct node *node) {
    struct node_key key = {{node->operation | node->tier << 8,
                            node->inputs[0] | (uint64_t)node->inputs[1] << 32,
                            (uint64_t)node->parameter, (uintptr_t)node->values.at}};
    memcpy(&key.words[4], &node->constant.live.re, sizeof(double));
    return key;
}

/* The entry of an equal node, or else a free one. NULL on failure. */
static struct index_entry *entry_for(struct circuit *c, const struct node *node) {
    struct node_key key = key_of(node);
    uint64_t hash = XXH3_64bits(&key, sizeof key);
    struct index_entry *entry = search_in(c, &c->node_index, c->list.all.count, hash);
    for (; entry && entry->number; entry = next_place(&c->node_index, entry)) {
        struct node_key known = key_of(node_at(&c->list, entry->number));
        if (memcmp(&key, &known, sizeof key) == 0)
            return entry;
    }
    if (entry)
        entry->hash = hash;
    return entry;
}

static struct signal shared(struct circuit *c, struct node node) {
    struct index_entry *entry = entry_for(c, &node);
    if (entry && !entry->number)
        entry->number = nodes_add(&c->list, node);
    return (struct signal){.node = entry ? entry->number : 0};
}

unsigned signal_level(const struct circuit *c, struct signal x) {
    return x.node ? facts_of(&c->list, x.node).level : c->list.set->exit_level;
}

struct signal lowered(struct circuit *c, struct signal x, unsigned level) {
    return x.node && signal_level(c, x) > level
               ? shared(c, (struct node){OP_LOWER, {x.node}, .level = level})
               : x;
}

static struct signal of_nodes(struct circuit *c, enum operation operation, struct signal x,
                              struct signal y) {
    x = lowered(c, x, signal_level(c, y));
    y = lowered(c, y, signal_level(c, x));
    return shared(c, (struct node){operation, .inputs = {x.node, y.node}});
}

static struct signal with_constant(struct circuit *c, node_id x, double number, bool multiplies) {
    if (number == multiplies)
        return (struct signal){.node = x};
    enum operation operation = !multiplies        ? OP_ADD_CONSTANT
                               : is_whole(number) ? OP_MULTIPLY_WHOLE
                                                  : OP_MULTIPLY_CONSTANT;
    return shared(c, (struct node){operation,
                                   {x},
                                   .period = 1,
                                   .constant = {{number, 0}, number, c->list.set->slots, 0}});
}

static struct signal combined(struct circuit *c, struct signal x, struct signal y,
                              bool multiplies) {
    if (has_failed(c))
        return (struct signal){0};
    if (x.node && y.node)
        return of_nodes(c, multiplies ? OP_MULTIPLY : OP_ADD, x, y);
    if (x.plain && y.plain)
        return in_clear(c, x.plain, y.plain, multiplies);
    node_id node = x.node | y.node;
    const struct pattern *plain = x.plain ? x.plain : y.plain;
    assert(plain); /* Only a failure leaves a signal empty. */
    if (plain->period == 1)
        return with_constant(c, node, *plain->at, multiplies);
    return shared(c, (struct node){multiplies ? OP_MULTIPLY_PLAIN : OP_ADD_PLAIN,
                                   {node},
                                   .period = plain->period,
                                   .values = {plain->at, stored_slots(plain->period)}});
}

struct signal plus(struct circuit *c, struct signal x, struct signal y) {
    return combined(c, x, y, false);
}

struct signal minus(struct circuit *c, struct signal x, struct signal y) {
    return x.node && y.node ? of_nodes(c, OP_SUBTRACT, x, y) : plus(c, x, times_number(c, y, -1));
}

struct signal times(struct circuit *c, struct signal x, struct signal y) {
    return combined(c, x, y, true);
}

/* The keys turn by each power of two in both directions, so the steps go in non-adjacent form. The
 * lowest digit comes last, and neighbouring turns thus share all but that. */
struct signal turned(struct circuit *c, struct signal x, int64_t steps, unsigned period) {
    uint64_t left = (uint64_t)steps & (period - 1), lowest = left & -left;
    if (!left || has_failed(c))
        return x;
    int64_t digit = left & 2 * lowest ? -(int64_t)lowest : (int64_t)lowest;
    x = turned(c, x, (int64_t)left - digit, period);
    return shared(c,
                  (struct node){OP_ROTATE, {x.node}, .steps = reduce_rotation(c->list.set, digit)});
}

unsigned most_switches(unsigned period) {
    return bit_length(period) / 2;
}

struct signal sum_of_turns(struct circuit *c, struct signal x, int64_t step, unsigned end) {
    for (; llabs(step) < end; step *= 2)
        x = shared(c, (struct node){
                          OP_ADD_ROTATED, {x.node}, .steps = reduce_rotation(c->list.set, step)});
    return x;
}

static struct node bootstrap_of(struct circuit *c, struct signal x, unsigned period) {
    struct nodes *list = &c->list;
    unsigned tier = tier_for_period(list->set, period);
    if (!list->identity && !list->failed)
        list->identity = nodes_own(list, table_identity(list->set, list->fault));
    return (struct node){OP_BOOTSTRAP,
                         {lowered(c, x, list->set->entry_level).node},
                         .level = list->set->exit_level,
                         .lookup = {list->identity, tier_slots(list->set, tier)},
                         .tier = (uint8_t)tier};
}

struct signal parity_of(struct circuit *c, struct signal x, unsigned period) {
    return shared(c, bootstrap_of(c, x, period));
}

bool has_parity(struct circuit *c, struct signal x, unsigned period) {
    struct node node = bootstrap_of(c, x, period);
    const struct index_entry *entry = entry_for(c, &node);
    return entry && entry->number;
}
