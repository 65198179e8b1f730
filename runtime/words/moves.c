#include "runtime/words/moves.h"

#include <stdlib.h>

bool shift_source(const struct move *move, struct digit_place *place) {
    uint64_t plane = place->plane - (uint64_t)move->planes,
             lane = place->lane - (uint64_t)move->lanes;
    *place = (struct digit_place){(unsigned)plane, lane};
    return plane < move->from.planes && lane < move->from.count;
}

bool signed_shift_source(const struct move *move, struct digit_place *place) {
    int64_t top = (int64_t)move->from.planes - 1 + move->planes;
    if (place->plane > top)
        *place = (struct digit_place){(unsigned)top, place->lane};
    return shift_source(move, place);
}

/* ---- One part of the result ---- */

#define NO_ROUTE UINT64_MAX

/* A slot's route is its source's part, times the period, plus the turn that brings it here. */
static void find_routes(const struct circuit *c, const struct move *move, size_t part,
                        uint64_t *routes) {
    for (unsigned slot = 0; slot < move->to.period; slot++) {
        struct digit_place place = digit_in(move->to, part, slot);
        place.lane %= move->repeats ? move->to.lanes : SIZE_MAX;
        routes[slot] = NO_ROUTE;
        if (place.lane >= (move->repeats ? c->pitch : move->to.count) ||
            !move->source(move, &place))
            continue;
        struct slot_place from = slot_of(move->from, place);
        routes[slot] =
            from.part * move->from.period + ((from.slot - slot) & (move->from.period - 1));
    }
}

static unsigned longer_period(const struct move *move) {
    return move->to.period > move->from.period ? move->to.period : move->from.period;
}

/* Takes the slots that have the route of `first` off the list. Where the period shrinks, the mask
 * fills only the first of the result's. */
static struct signal take_mask(struct circuit *c, const struct move *move, uint64_t *routes,
                               unsigned first) {
    uint64_t route = routes[first];
    for (unsigned slot = 0; slot < longer_period(move); slot++) {
        bool is_taken = slot < move->to.period && routes[slot] == route;
        c->scratch[slot] = is_taken ? move->weight : 0;
        if (is_taken)
            routes[slot] = NO_ROUTE;
    }
    return plain_from_scratch(c, longer_period(move));
}

/* `terms` rises to the number of masks. */
static struct signal moved_part(struct circuit *c, struct digits x, const struct move *move,
                                uint64_t *routes, unsigned *terms) {
    struct signal sum = {0};
    unsigned count = 0, period = x.layout.period;
    for (unsigned slot = 0; slot < move->to.period && !has_failed(c); slot++) {
        uint64_t route = routes[slot];
        if (route == NO_ROUTE)
            continue;
        struct signal term = turned(c, x.parts[route / period], (int64_t)(route % period), period);
        term = times(c, term, take_mask(c, move, routes, slot));
        sum = count++ ? plus(c, sum, term) : term;
    }
    *terms = count > *terms ? count : *terms;
    if (!count)
        return times_number(c, x.parts[0], 0);
    sum = sum_of_turns(c, sum, move->to.period, period);
    return move->repeats ? sum_of_turns(c, sum, -(int64_t)c->pitch, move->to.lanes) : sum;
}

/* ---- All parts ---- */

/* The slots whose noise meets in one, as the result is repeated. */
static unsigned spread_of(const struct circuit *c, const struct move *move) {
    return longer_period(move) / move->to.period * (move->repeats ? move->to.lanes / c->pitch : 1);
}

/* A mask's own rounding meets the digits, and is to a rescaling's as their square is to the
 * secret's norm. */
static struct digit_error error_of_move(const struct circuit *c, struct digits x,
                                        const struct move *move, unsigned terms) {
    unsigned level = digits_level(c, x), spread = spread_of(c, move), period = longer_period(move);
    struct level_noise before = noise_at(c, level), after = noise_at(c, level - 1);
    double masking = before.rescaling * (1 + (double)x.top * x.top / c->list.set->slots);
    struct digit_error e = with_new_noise(
        c, x.error, most_switches(x.layout.period) * before.rotation, 1, x.layout.period);
    e = error_times(with_period(c, e, x.layout.period, move->to.period), move->weight);
    e = with_new_noise(c, e, spread * (terms + 1) * masking + (spread - 1) * after.rotation, spread,
                       period);
    e.shared |= move->shares | (move->repeats ? ALONG_LANES : 0);
    return e;
}

struct digits moved_digits(struct circuit *c, struct digits x, struct move move) {
    move.from = x.layout;
    move.weight = move.weight != 0 ? move.weight : 1;
    uint64_t *routes = malloc(move.to.period * sizeof *routes);
    if (!routes)
        (void)nodes_fail(&c->list, FAULT_MEMORY, "out of memory for a circuit; free some");
    struct digits y = new_digits(c, move.to);
    unsigned terms = 0;
    for (size_t i = 0; routes && !has_failed(c) && i < layout_parts(y.layout); i++) {
        find_routes(c, &move, i, routes);
        y.parts[i] = moved_part(c, x, &move, routes, &terms);
    }
    free(routes);
    y.top = x.top;
    y.error = error_of_move(c, x, &move, terms);
    return y;
}

/* Repeating adds up the noise of many slots. Bits that are larger meanwhile feel it less. */
struct digits moved_bits(struct circuit *c, struct digits x, struct move move) {
    enum { QUIET_SPREAD = 64, GAIN = 16 };
    move.from = x.layout;
    bool is_quiet = spread_of(c, &move) <= QUIET_SPREAD;
    x = prepared(c, x, (struct demand_on_bits){is_quiet ? 1 : 2, .tolerance = 0.05});
    return is_quiet ? moved_digits(c, x, move)
                    : digits_times(c, moved_digits(c, digits_times(c, x, GAIN), move), 1.0 / GAIN);
}

struct digits in_all_planes(struct circuit *c, struct digits bit, struct word_layout layout) {
    struct digits y = new_digits(c, layout);
    FOR_EACH_PART (i, c, y)
        y.parts[i] = bit.parts[i / layout.depth];
    y.error = with_period(c, bit.error, bit.layout.period, layout.period);
    y.error.shared |= ALONG_PLANES;
    return y;
}

struct signal cycled(struct circuit *c, struct word_layout layout, const struct signal *block,
                     unsigned part, unsigned distance) {
    unsigned rows = (distance + layout.depth - 1 - part) / layout.depth;
    return turned(c, block[(part - distance) & (layout.depth - 1)], -(int64_t)rows * layout.lanes,
                  layout.period);
}
