/* Gates become sums and products, their bootstraps are placed by the shortest path of route.h, and
 * then they become nodes. A bit's condition is all its facts, so the nodes' own rules say what is
 * exact. */
#include "runtime/compiler/bits.h"

#include "runtime/compiler/passes/route.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/lookups.h"
#include "runtime/nodes/order.h"
#include "runtime/nodes/remarks.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* ---- Steps ---- */

/* Negation is only noted, and step 0 is the constant 0. */
struct bit {
    uint32_t step;
    bool negated;
};

struct bit_step {
    enum {
        BIT_WIRE, /* a node that exists already */
        BIT_XOR,
        BIT_AND,
        BIT_MOVE,   /* a fresh x, `places` slots on */
        BIT_RESULT, /* a fresh x, or a constant of its shape */
    } kind;
    struct bit x, y;
    bool is_constant;
    uint32_t places;
    node_id node;                  /* the latest, which may be a bootstrap of the first */
    tutti_ciphertext *destination; /* of a result that is an output */
};

struct known_condition {
    struct facts facts;
    bool is_fresh;
};

/* The search asks the same few questions over and over. */
struct answer {
    struct question {
        uint32_t kind_and_signs, places;
        condition x, y;
    } question;
    condition result;
};

enum { RECENT = 1 << 11, REFRESH = 1 << 8 };

struct netlist {
    struct nodes *list;
    const struct rotations *at_hand;
    ARRAY(struct bit_step) steps; /* from 1 */
    /* While bootstraps are placed: */
    struct nodes trial;
    ARRAY(struct known_condition) conditions; /* from 1 */
    condition recent[RECENT];                 /* these two by their hashes */
    struct answer answers[RECENT];
};

static struct bit add_bit(struct netlist *n, struct bit_step step) {
    if (n->steps.count == 0)
        ARRAY_PUSH(n->steps, (struct bit_step){0});
    ARRAY_PUSH(n->steps, step);
    if (n->steps.failed)
        (void)nodes_fail(n->list, FAULT_MEMORY, "out of memory for the gates; free some");
    return (struct bit){n->list->failed ? 0 : (uint32_t)n->steps.count - 1, false};
}

static struct bit xor_of(struct netlist *n, struct bit x, struct bit y) {
    uint32_t sum =
        x.step && y.step
            ? add_bit(n, (struct bit_step){BIT_XOR, {x.step, false}, .y = {y.step, false}}).step
            : x.step + y.step;
    return (struct bit){sum, x.negated != y.negated};
}

static struct bit and_of(struct netlist *n, struct bit x, struct bit y) {
    if (x.step && y.step)
        return add_bit(n, (struct bit_step){BIT_AND, x, .y = y});
    return (x.step ? y : x).negated ? (x.step ? x : y) : (struct bit){0};
}

/* By the last input x, f is f0 XOR x (f0 XOR f1), and so with f1 and NOT x. Every gate of two
 * inputs has a constant for one of the two, or for their XOR, and so takes one operation. */
static struct bit look_up(struct netlist *n, uint64_t table, const struct bit *inputs,
                          unsigned count) {
    if (count == 0)
        return (struct bit){0, table & 1};
    unsigned half = 1U << (count - 1);
    uint64_t all = ((uint64_t)1 << half) - 1, low = table & all, high = table >> half & all;
    bool from_high = high == 0 || high == all;
    struct bit x = {inputs[count - 1].step, inputs[count - 1].negated != from_high};
    struct bit change = and_of(n, x, look_up(n, low ^ high, inputs, count - 1));
    return xor_of(n, look_up(n, from_high ? high : low, inputs, count - 1), change);
}

/* ---- Nodes ---- */

/* 1 - x keeps the range of a bit, where 1 + x would double the errors of a product. */
static node_id negated_if(struct nodes *list, node_id x, bool negated) {
    return negated && !list->failed ? nodes_add_constant(list, nodes_scale(list, x, -1), 1) : x;
}

static node_id emit_bit(const struct netlist *n, struct nodes *list, const struct bit_step *step,
                        node_id x, node_id y) {
    if (step->kind == BIT_MOVE)
        return nodes_recount(list, nodes_rotate(list, x, -(int64_t)step->places, n->at_hand),
                             facts_of(list, x).count + step->places, PADDING_ZERO);
    x = negated_if(list, step->is_constant ? nodes_scale(list, x, 0) : x, step->x.negated);
    if (step->kind == BIT_RESULT)
        return x;
    y = negated_if(list, y, step->y.negated);
    return nodes_add(list,
                     (struct node){step->kind == BIT_XOR ? OP_ADD : OP_MULTIPLY, .inputs = {x, y}});
}

static bool is_fresh(const struct nodes *list, node_id x) {
    const struct node *node = node_at(list, x);
    return node->operation == OP_BOOTSTRAP ||
           (node->operation == OP_INPUT && node->facts.level == list->set->exit_level &&
            weight_of(list->set, &node->facts) < 1.01 &&
            magnitude_of(node->facts.values.range) <= 1);
}

/* ---- Conditions ---- */

static bool is_same(const struct known_condition *a, const struct known_condition *b) {
    return a->is_fresh == b->is_fresh && are_facts_equal(&a->facts, &b->facts);
}

/* Equal conditions mostly get one number. Where they do not, the search only has more points. */
static condition condition_of(struct netlist *n, struct facts facts, bool fresh) {
    facts.bootstraps = facts.bootstraps > 0;
    struct known_condition known = {facts, fresh};
    uint64_t hash =
        XXH3_64bits_withSeed(&facts.values, sizeof facts.values, 2 * facts.level + fresh);
    condition *recent = &n->recent[hash % RECENT];
    if (*recent && is_same(&n->conditions.at[*recent - 1], &known))
        return *recent;
    ARRAY_PUSH(n->conditions, known);
    return *recent = n->conditions.failed ? 0 : (condition)n->conditions.count;
}

static node_id start_trial(struct netlist *n, condition x) {
    n->trial.all.count = 0;
    n->trial.failed = false;
    return nodes_input(&n->trial, n->conditions.at[x - 1].facts, NULL);
}

static condition try_step(struct netlist *n, const struct bit_step *step, condition x,
                          condition y) {
    if (step->kind >= BIT_MOVE && !n->conditions.at[x - 1].is_fresh)
        return 0;
    node_id first = start_trial(n, x),
            second = step->y.step == step->x.step
                         ? first
                         : nodes_input(&n->trial, n->conditions.at[y - 1].facts, NULL),
            result = emit_bit(n, &n->trial, step, first, second);
    return n->trial.failed ? 0 : condition_of(n, facts_of(&n->trial, result), false);
}

static condition try_bootstrap(struct netlist *n, condition x) {
    node_id fresh =
        n->conditions.at[x - 1].is_fresh ? 0 : nodes_lookup(&n->trial, start_trial(n, x), NULL);
    return fresh ? condition_of(n, facts_of(&n->trial, fresh), true) : 0;
}

/* The result of the step on those operands; or, for NULL, of a bootstrap of x. */
static condition ask(struct netlist *n, const struct bit_step *step, condition x, condition y) {
    struct question q = {REFRESH, 0, x, y};
    if (step)
        q = (struct question){step->kind << 4 | step->x.negated << 3 | step->y.negated << 2 |
                                  step->is_constant << 1 | (step->x.step == step->y.step),
                              step->places, x, y};
    struct answer *answer = &n->answers[XXH3_64bits(&q, sizeof q) % RECENT];
    if (memcmp(&answer->question, &q, sizeof q) != 0)
        *answer = (struct answer){q, step ? try_step(n, step, x, y) : try_bootstrap(n, x)};
    return answer->result;
}

static struct move take(void *netlist, uint32_t id, condition x, condition y) {
    struct netlist *n = netlist;
    const struct bit_step *step = &n->steps.at[id];
    return (struct move){step->kind == BIT_WIRE ? condition_of(n, facts_of(n->list, step->node),
                                                               is_fresh(n->list, step->node))
                                                : ask(n, step, x, y),
                         0};
}

/* Beside a bootstrap, a sum or a product costs nothing to speak of. */
static struct move refresh(void *netlist, uint32_t id, condition x) {
    (void)id;
    return (struct move){ask(netlist, NULL, x, 0), 1};
}

static double worth(void *netlist, condition x) {
    const struct netlist *n = netlist;
    return n->conditions.at[x - 1].is_fresh ? 0.5 : 0;
}

static void emit_all(struct netlist *n, const struct route *route) {
    for (uint32_t id = 1; id <= route->count && !n->list->failed; id++) {
        struct bit_step *step = &n->steps.at[id], *x = &n->steps.at[step->x.step],
                        *y = &n->steps.at[step->y.step];
        if (route->steps[id].refreshes & 1)
            x->node = nodes_lookup(n->list, x->node, NULL);
        if (route->steps[id].refreshes & 2)
            y->node = nodes_lookup(n->list, y->node, NULL);
        if (step->kind != BIT_WIRE && !n->list->failed)
            step->node = emit_bit(n, n->list, step, x->node, y->node);
        if (step->destination)
            nodes_output(n->list, step->node, step->destination);
    }
}

/* At a dead end, the last trial has left the cause in the fault. */
static void place_and_emit(struct netlist *n) {
    struct route route = {nodes_allocate(n->list, n->steps.count + 1, sizeof *route.steps),
                          n->steps.count ? n->steps.count - 1 : 0,
                          n,
                          take,
                          refresh,
                          worth,
                          .effort = 1 << 14};
    n->trial = (struct nodes){n->list->set, .fault = n->list->fault};
    for (size_t id = 1; route.steps && id <= route.count; id++)
        route.steps[id] = (struct route_step){n->steps.at[id].x.step, .y = n->steps.at[id].y.step};
    n->list->failed = !route.steps || !find_route(&route, n->list->fault);
    if (n->conditions.failed)
        n->list->failed = !out_of_memory(n->list->fault, "the gates");
    emit_all(n, &route);
    nodes_free(&n->trial);
    free(n->conditions.at);
    free(n->steps.at);
}

/* ---- Lists of gates, and packing ---- */

/* A constant takes its shape from a wire. */
static void add_result(struct netlist *n, struct bit x, struct bit wire,
                       tutti_ciphertext *destination) {
    add_bit(n, (struct bit_step){BIT_RESULT,
                                 {x.step ? x.step : wire.step, x.negated},
                                 .is_constant = !x.step,
                                 .destination = destination});
}

void expand_gates(struct nodes *gates) {
    if (gates->failed || set_has_gates(gates->set))
        return;
    struct nodes list = {.set = gates->set, .fault = gates->fault};
    struct netlist n = {.list = &list};
    struct bit *bits = nodes_allocate(&list, gates->all.count + 1, sizeof *bits), wire = {0};
    node_id *copies = nodes_allocate(&list, gates->all.count + 1, sizeof *copies);
    for (node_id id = 1; id <= gates->all.count && !list.failed; id++) {
        const struct node *node = node_at(gates, id);
        struct bit inputs[MAX_INPUTS] = {{0}};
        for (unsigned i = 0; i < node_inputs(node); i++)
            inputs[i] = bits[node->inputs[i]];
        if (node->operation == OP_GATE) {
            bits[id] = look_up(&n, (uint64_t)node->truth_table, inputs, node_inputs(node));
        } else {
            copies[id] = nodes_push(&list, with_inputs_in(copies, node));
            bits[id] = wire = add_bit(&n, (struct bit_step){BIT_WIRE, .node = copies[id]});
        }
        if (node->is_output)
            add_result(&n, bits[id], wire, node->destination);
    }
    place_and_emit(&n);
    list.failed = list.failed || !gather_bootstraps(&list);
    nodes_free(gates);
    *gates = list;
}

/* A bootstrap in spare slots clears those that count as zeros. */
static node_id cleared(struct nodes *list, node_id x) {
    struct facts facts = facts_of(list, x);
    return facts.padding == PADDING_ZERO
               ? x
               : nodes_lookup(list, nodes_recount(list, x, facts.count, PADDING_ZERO), NULL);
}

/* By halves, so that no part is refreshed more often than the logarithm of their number. */
void pack_bits(struct nodes *list, const node_id *parts, size_t count,
               const struct rotations *at_hand, tutti_ciphertext *destination) {
    struct netlist n = {list, .at_hand = at_hand};
    struct bit *bits = nodes_allocate(list, count, sizeof *bits);
    size_t each = facts_of(list, parts[0]).count;
    for (size_t i = 0; i < count && !list->failed; i++)
        bits[i] =
            add_bit(&n, (struct bit_step){BIT_WIRE,
                                          .node = count > 1 ? cleared(list, parts[i]) : parts[i]});
    for (size_t width = 1; width < count; width *= 2)
        for (size_t i = 0; i + width < count && !list->failed; i += 2 * width)
            bits[i] = xor_of(&n, bits[i],
                             add_bit(&n, (struct bit_step){BIT_MOVE, bits[i + width],
                                                           .places = (uint32_t)(width * each)}));
    if (!list->failed)
        add_result(&n, bits[0], bits[0], destination);
    place_and_emit(&n);
}
