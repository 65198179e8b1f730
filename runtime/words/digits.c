#include "runtime/words/digits.h"

struct digits new_digits(struct circuit *c, struct word_layout layout) {
    return (struct digits){
        layout, nodes_allocate(&c->list, layout_parts(layout), sizeof(struct signal)), .top = 1};
}

unsigned digits_level(const struct circuit *c, struct digits x) {
    unsigned level = c->list.set->exit_level;
    FOR_EACH_PART (i, c, x)
        level = signal_level(c, x.parts[i]) < level ? signal_level(c, x.parts[i]) : level;
    return level;
}

struct signal plane_mask(struct circuit *c, struct word_layout layout, size_t part, unsigned plane,
                         double inside, double outside) {
    for (unsigned slot = 0; !has_failed(c) && slot < layout.period; slot++)
        c->scratch[slot] = digit_in(layout, part, slot).plane == plane ? inside : outside;
    return plain_from_scratch(c, layout.period);
}

/* ---- Digit by digit ---- */

static struct digits partwise(struct circuit *c, struct digits x, struct digits y,
                              struct signal (*join)(struct circuit *, struct signal,
                                                    struct signal)) {
    struct digits z = new_digits(c, x.layout);
    FOR_EACH_PART (i, c, z)
        z.parts[i] = join(c, x.parts[i], y.parts[i]);
    z.top = x.top + y.top;
    z.error = with_new_noise(
        c, error_sum(x.error, y.error),
        are_plain(x) || are_plain(y) ? 0 : noise_at(c, common_level(c, x, y)).arrival, 1,
        z.layout.period);
    return z;
}

struct digits digit_sum(struct circuit *c, struct digits x, struct digits y) {
    return partwise(c, x, y, plus);
}

struct digits digit_difference(struct circuit *c, struct digits x, struct digits y) {
    return partwise(c, x, y, minus);
}

/* For a result that has been rescaled at most once. */
static struct digits with_rescaling(struct circuit *c, struct digits y, struct digits x) {
    unsigned level = digits_level(c, y);
    if (level < digits_level(c, x))
        y.error = with_new_noise(c, y.error, noise_at(c, level).arrival, 1, y.layout.period);
    return y;
}

struct digits digits_times(struct circuit *c, struct digits x, double factor) {
    struct digits y = new_digits(c, x.layout);
    FOR_EACH_PART (i, c, y)
        y.parts[i] = times_number(c, x.parts[i], factor);
    y.top = x.top;
    y.error = error_times(x.error, fabs(factor));
    return with_rescaling(c, y, x);
}

struct digits digits_at_level(struct circuit *c, struct digits x, unsigned level) {
    struct digits y = new_digits(c, x.layout);
    bool rounds = false;
    FOR_EACH_PART (i, c, y) {
        y.parts[i] = lowered(c, x.parts[i], level);
        rounds |= y.parts[i].node != x.parts[i].node;
    }
    y.top = x.top;
    y.error =
        with_new_noise(c, x.error, rounds ? noise_at(c, level).arrival : 0, 1, y.layout.period);
    return y;
}

/* ---- Bootstraps ---- */

bool require_readable(struct circuit *c, struct digit_error error) {
    if (!(error_reach(c, error) <= READABLE))
        (void)nodes_fail(&c->list, FAULT_UNRELIABLE,
                         "%s is too noisy for this operation: a digit could err by %.2g, and so be "
                         "wrong more than once in 2^128; use WORDS, or widen the set's primes",
                         c->list.set->name, error_reach(c, error));
    return !has_failed(c);
}

/* S2C's noise grows with the digits, so an even number centres them first. */
struct digits refreshed(struct circuit *c, struct digits x) {
    unsigned period = x.layout.period, centre = x.top / 4 * 2;
    struct digit_error seen = error_at_bootstrap(c, x.error, x.top - centre, period);
    if (are_plain(x) || !require_readable(c, seen))
        return x;
    struct digits y = new_digits(c, x.layout);
    FOR_EACH_PART (i, c, y)
        y.parts[i] = parity_of(c, plus_number(c, x.parts[i], -(double)centre), period);
    y.error = error_after_bootstrap(c, seen, period);
    return y;
}

static double demanded_reach(const struct circuit *c, struct digit_error e,
                             struct demand_on_bits demand) {
    return error_reach(c, demand.terms ? error_along(e, demand.axis, demand.terms) : e);
}

bool meets_demand(const struct circuit *c, struct digits x, struct demand_on_bits demand) {
    return levels_left(c, x) >= demand.levels &&
           demanded_reach(c, x.error, demand) <= demand.tolerance;
}

static bool gains_by_bootstrap(const struct circuit *c, struct digits x,
                               struct demand_on_bits demand) {
    struct digit_error seen = error_at_bootstrap(c, x.error, 1, x.layout.period),
                       after = error_after_bootstrap(c, seen, x.layout.period);
    return levels_left(c, x) < demand.levels ||
           demanded_reach(c, after, demand) < 0.75 * demanded_reach(c, x.error, demand);
}

static bool is_refresh_free(struct circuit *c, struct digits x) {
    bool is_free = !are_plain(x);
    FOR_EACH_PART (i, c, x)
        is_free = is_free && has_parity(c, x.parts[i], x.layout.period);
    return is_free;
}

struct digits prepared(struct circuit *c, struct digits x, struct demand_on_bits demand) {
    while (!has_failed(c) && (is_refresh_free(c, x) ||
                              (!meets_demand(c, x, demand) && gains_by_bootstrap(c, x, demand))))
        x = refreshed(c, x);
    return x;
}
