#include "runtime/words/logic.h"

#include "runtime/params/tiers.h"
#include "runtime/words/moves.h"

static const struct demand_on_bits for_a_gate = {1, .tolerance = 0.03};

struct digits inverted(struct circuit *c, struct digits x) {
    struct digits y = digits_times(c, x, -1);
    FOR_EACH_PART (i, c, y)
        y.parts[i] = plus_number(c, y.parts[i], 1);
    return y;
}

/* A gate's slope in each operand is at most 1. `weight` is that of the product in the gate. */
static struct digit_error error_of_gate(const struct circuit *c, struct digits x, struct digits y,
                                        double weight) {
    struct level_noise noise = noise_at(c, common_level(c, x, y));
    struct digit_error e = error_sum(x.error, y.error);
    e.bias += weight * error_reach(c, x.error) * error_reach(c, y.error);
    return with_new_noise(c, e,
                          weight * weight * (noise.product + 2 * noise.arrival) + noise.rescaling,
                          1, x.layout.period);
}

struct digits gated(struct circuit *c, enum gate gate, struct digits x, struct digits y) {
    x = prepared(c, x, for_a_gate);
    y = prepared(c, y, for_a_gate);
    struct digits z = new_digits(c, x.layout);
    FOR_EACH_PART (i, c, z) {
        z.parts[i] = times_number(c, times(c, x.parts[i], y.parts[i]), gate);
        if (gate != GATE_AND)
            z.parts[i] = plus(c, z.parts[i], plus(c, x.parts[i], y.parts[i]));
    }
    z.error = error_of_gate(c, x, y, gate == GATE_XOR ? 2 : 1);
    return z;
}

static size_t slots_to_refresh(const struct circuit *c, struct word_layout layout) {
    return layout_parts(layout) *
           tier_slots(c->list.set, tier_for_period(c->list.set, layout.period));
}

/* Where the condition is far cheaper to bootstrap than the result, it is not to cost the result a
 * level or a bootstrap. */
static struct demand_on_bits for_a_condition(const struct circuit *c, struct digits condition,
                                             struct digits branches) {
    if (4 * slots_to_refresh(c, condition.layout) > slots_to_refresh(c, branches.layout))
        return for_a_gate;
    return (struct demand_on_bits){levels_left(c, branches), 0.06, ALONG_LANES, 64};
}

struct digits selected(struct circuit *c, struct digits condition, struct digits x,
                       struct digits y) {
    x = prepared(c, x, for_a_gate);
    y = prepared(c, y, for_a_gate);
    struct digits change = digit_difference(c, x, y), z = new_digits(c, x.layout);
    condition = prepared(c, condition, for_a_condition(c, condition, change));
    condition = in_all_planes(c, condition, x.layout);
    FOR_EACH_PART (i, c, z)
        z.parts[i] = plus(c, y.parts[i], times(c, condition.parts[i], change.parts[i]));
    change.error = error_of_either(x.error, y.error);
    z.error = error_of_gate(c, condition, change, 2);
    return z;
}

struct digits joined(struct circuit *c, struct digits x, struct digits y) {
    struct digits z = digit_sum(c, x, y);
    z.top = 1;
    z.error = error_of_either(x.error, y.error);
    z.error.deviation = hypot(x.error.deviation, y.error.deviation);
    z.error =
        with_new_noise(c, z.error, noise_at(c, digits_level(c, z)).arrival, 1, z.layout.period);
    return z;
}
