#include "runtime/compiler/graph/held.h"

static double held_magnitude(struct held x) {
    return fabs(x.factor) * magnitude_of(x.range);
}

static bool is_multiple(double factor, double of) {
    return fabs(factor / of - round(factor / of)) < SLACK * fabs(factor / of);
}

/* Whether values of that range neither grow too large with the factor, nor drown in noise. */
static bool suits(double factor, struct range range) {
    double magnitude = fabs(factor) * magnitude_of(range);
    return magnitude <= LARGEST_HELD && (magnitude >= 1.0 / 32 || magnitude == 0);
}

double natural_factor(struct range range) {
    double magnitude = magnitude_of(range);
    return magnitude > 1                            ? 1 / whole_above(magnitude)
           : magnitude > 1.0 / 16 || magnitude == 0 ? 1
                                                    : floor(1 / magnitude);
}

/* The whole part of a factor with which a bootstrap could follow at any level. */
static double modest_part(double factor, struct range range) {
    return factor / fmax(whole_above(fabs(factor) * magnitude_of(range)), 1);
}

double suitable_factor(double wish, struct range range) {
    double modest = modest_part(wish, range);
    return suits(modest, range) ? modest : natural_factor(range);
}

/* Terms that differ by a constant factor share a step, which gets the narrowest of their ranges. */
struct held settle(struct scaled_steps *steps, struct held x) {
    struct scaled_step *step = step_at(steps, x.step);
    struct range range = range_scaled(x.range, x.factor);
    step->range = step->is_settled ? range_within(range, step->range) : range;
    step->reach = fmax(step->reach, fabs(x.factor) * x.reach);
    step->is_settled = true;
    step->is_spread = x.is_spread;
    step->length = x.length;
    if (!step->term) {
        step->term = x.term;
        step->factor = x.factor;
    }
    return x;
}

/* ---- Factors ---- */

static struct held times(struct scaled_steps *steps, struct held x, enum step_kind kind,
                         double constant) {
    x.step = add_step(steps, (struct scaled_step){kind, x.step, .coefficient = constant});
    x.factor *= constant;
    return settle(steps, x);
}

/* A tiny constant would lose most of its digits at a level's scale. So large values first shrink by
 * one that the scale holds exactly, which only the level will tell. */
static struct held shrunk(struct scaled_steps *steps, struct held x) {
    const struct set *set = steps->set;
    double least = 64 / fmin(set->scales[set->entry_level], set->scales[set->exit_level]);
    while (held_magnitude(x) > 1 + SLACK && !steps->failed)
        x = times(steps, x, STEP_SHRINK, fmax(1 / held_magnitude(x), fmin(least, 0.5)));
    return x;
}

struct held with_factor(struct scaled_steps *steps, struct held x, double factor) {
    if (!is_multiple(factor, x.factor)) {
        double modest = modest_part(factor, x.range), magnitude = held_magnitude(x);
        if (magnitude > 4 * LARGEST_HELD && isfinite(magnitude) &&
            fabs(factor / x.factor) < 1 / LARGEST_HELD)
            x = shrunk(steps, x);
        x = times(steps, x, STEP_SCALE, modest / x.factor);
    }
    double whole = round(factor / x.factor);
    x = whole == 1 ? x : times(steps, x, STEP_RAISE, whole);
    x.factor = factor;
    return x;
}

struct held raised(struct scaled_steps *steps, struct held x) {
    double magnitude = held_magnitude(x);
    return magnitude > 0 && magnitude <= steps->way.least
               ? times(steps, x, STEP_RAISE, fmin(floor(1 / magnitude), 0x1p30))
               : x;
}

/* ---- Layouts ---- */

step_id summed(struct scaled_steps *steps, step_id x) {
    return add_step(steps, (struct scaled_step){STEP_SUM, x, .parts = 1});
}

/* Its noise is then that of all the slots, which trials work out for themselves. */
struct held spread(struct scaled_steps *steps, struct held x) {
    if (x.is_spread)
        return x;
    x.step = summed(steps, x.step);
    x.is_spread = true;
    x.term = 0;
    return settle(steps, x);
}

struct held broadcast(struct scaled_steps *steps, struct held x, uint32_t length, double wanted) {
    wanted = modest_part(wanted, x.range);
    if (length > 1)
        x = spread(steps, x);
    if (length % steps->width)
        x = (struct held){moved(steps, x, (struct part){0, length}, 0, wanted), wanted, x.range,
                          .reach = x.reach};
    else
        x.step = add_step(steps,
                          (struct scaled_step){STEP_KEEP, x.step, .parts = length / steps->width});
    x.length = length;
    x.is_spread = false;
    return settle(steps, x);
}

step_id rotated(struct scaled_steps *steps, step_id x, int64_t rotation) {
    return rotation ? add_step(steps, (struct scaled_step){STEP_ROTATE, x, .rotation = rotation})
                    : x;
}

static struct scaled_step moving(const struct scaled_steps *steps, enum step_kind kind, step_id x,
                                 struct part part, uint32_t place) {
    return (struct scaled_step){kind,
                                x,
                                .plain.count = part.length,
                                .place = place,
                                .rotation = (int64_t)part.first - place,
                                .parts = parts_of(place + part.length, steps->width)};
}

step_id moved(struct scaled_steps *steps, struct held x, struct part part, uint32_t place,
              double wanted) {
    struct scaled_step step = moving(steps, STEP_MOVE, x.step, part, place);
    if (x.is_spread || (step.parts == 1 && x.length <= steps->width)) {
        step.kind = STEP_MASK;
        step.x = rotated(steps, x.step, step.rotation);
    }
    step.coefficient = wanted / x.factor;
    return add_step(steps, step);
}

bool is_aligned(const struct scaled_steps *steps, struct held x, struct part part, uint32_t place) {
    return part.first % steps->width == 0 && place % steps->width == 0 &&
           (part.length % steps->width == 0 || part.first + part.length == x.length);
}

step_id picked(struct scaled_steps *steps, struct held x, struct part part, uint32_t place) {
    return add_step(steps, moving(steps, STEP_PICK, x.step, part, place));
}

/* ---- Two operands ---- */

/* One that is masked spends a level anyway, and so takes any factor. */
static unsigned depth_with(const struct scaled_steps *steps, const struct held both[2],
                           const bool is_masked[2], double factor) {
    unsigned depths[2];
    for (unsigned i = 0; i < 2; i++)
        depths[i] = step_at(steps, both[i].step)->depth +
                    (is_masked[i] || !is_multiple(factor, both[i].factor));
    return depths[0] > depths[1] ? depths[0] : depths[1];
}

/* The wanted one, unless an operand's own saves a level. The rounding of a mask meets all that its
 * operand holds, so beside a large one, the larger factor wins a tie. */
static double common_factor(const struct scaled_steps *steps, const struct held both[2],
                            const bool is_masked[2], struct range range, double wanted) {
    double best = wanted;
    for (unsigned i = 0; i < 2; i++) {
        bool meets_mask = is_masked[1 - i] && held_magnitude(both[1 - i]) > LARGEST_HELD &&
                          fabs(both[i].factor) > fabs(best),
             wins_tie = meets_mask || (steps->way.sums == OWN_IF_AS_DEEP && best == wanted);
        if (suits(both[i].factor, range) && (meets_mask || steps->way.sums != ALWAYS_WANTED) &&
            depth_with(steps, both, is_masked, both[i].factor) <
                depth_with(steps, both, is_masked, best) + wins_tie)
            best = both[i].factor;
    }
    return best;
}

void match_operands(struct scaled_steps *steps, struct held both[2], const uint32_t lengths[2],
                    bool stay_spread, struct range range, double wanted) {
    bool is_repacked[2], is_masked[2];
    for (unsigned i = 0; i < 2; i++) {
        is_repacked[i] = !stay_spread && (both[i].is_spread || both[i].length < lengths[i]);
        is_masked[i] = is_repacked[i] && lengths[i] % steps->width;
    }
    double factor = common_factor(steps, both, is_masked, range, wanted);
    for (unsigned i = 0; i < 2; i++)
        both[i] = with_factor(
            steps, is_repacked[i] ? broadcast(steps, both[i], lengths[i], factor) : both[i],
            factor);
}

/* Large operands would overflow, and tiny ones drown in the product's rounding. */
static struct held fit_to_multiply(struct scaled_steps *steps, struct held x) {
    double magnitude = held_magnitude(x);
    return magnitude > steps->way.largest + SLACK
               ? with_factor(steps, x, x.factor / whole_above(magnitude))
               : raised(steps, x);
}

struct held product_of(struct scaled_steps *steps, const struct held *x, const struct held *y) {
    struct held a = fit_to_multiply(steps, *x), b = y == x ? a : fit_to_multiply(steps, *y);
    if (a.length < b.length)
        a = spread(steps, a);
    if (b.length < a.length)
        b = spread(steps, b);
    return made(add_step(steps, (struct scaled_step){STEP_MULTIPLY, a.step, .y = b.step}),
                a.factor * b.factor);
}
