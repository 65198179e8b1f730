/* A function of each value, by a series, by cubics or by a table. */
#include "runtime/compiler/graph/guards.h"
#include "runtime/compiler/graph/kinds.h"

static uint32_t length(tutti_program *p, struct term_form form) {
    if (form.function >= FUNCTION_NAMES)
        return program_fail(p, "node %zu is an unknown function", p->terms.count + 1);
    return length_of(p, form.x);
}

/* In a batch, a row that the witness refuses must not overflow either. */
static struct range range(const tutti_program *p, const struct term *term, enum range_kind kind) {
    const struct approximation *a = &term->approximation;
    return kind == PROVED && term->guard_degree && p->rows > 1 ? range_over_period(a) : a->range;
}

/* A program from a file has only the approximation of the user's own function. */
static double in_clear(const struct clear_operands *o, size_t i) {
    const struct approximation *a = &o->term->approximation;
    struct function f = {o->term->form.function, o->term->custom};
    if (o->approximates || (f.name == FUNCTION_CUSTOM && !f.custom.at))
        return a->count ? approximation_at(a, f.name, o->x.at[i]) : 0;
    return function_at(f, o->x.at[i]);
}

static double unused_noise(const tutti_program *p, const struct clear_operands *o) {
    return o->x.unused * magnitude_of(o->term->range) /
           fmax(magnitude_of(range_of_x(p, o->term, WORKING)), 1e-30);
}

static struct work work(const tutti_program *p, const struct term *term) {
    const struct approximation *a = &term->approximation;
    double parts = parts_of_term(p, term),
           products = parts * (a->cubics ? 2.0 * a->cubics : 2 * sqrt(a->count) - 2);
    return a->period > 0 ? (struct work){.bootstraps = parts}
                         : (struct work){.rescalings = 2 * products, .key_switches = products};
}

static double slope_of(struct range interval) {
    return 2 / (interval.high - interval.low);
}

/* The coefficients of a series, without the zeros at its end. */
static struct values series_of(const struct approximation *a) {
    struct values series = {a->coefficients, a->count};
    while (series.count > 1 && series.at[series.count - 1] == 0)
        series.count--;
    return series;
}

static double wish(const tutti_program *p, const struct term *term, double own) {
    (void)p, (void)own;
    const struct approximation *a = &term->approximation;
    return series_of(a).count > 1 || term->guard_degree ? slope_of(a->interval) : 0;
}

/* The operand, from the interval onto [-1, 1]. A polynomial's guard reads it there. */
static step_id mapped(const struct lowering *l, const struct approximation *a) {
    double slope = slope_of(a->interval), centre = (a->interval.low + a->interval.high) / 2;
    struct held x = with_factor(l->steps, *l->x, slope);
    if (centre != 0) {
        x.step = add_step(l->steps,
                          (struct scaled_step){STEP_SHIFT, x.step, .coefficient = -slope * centre});
        x.range = range_sum(x.range, (struct range){-centre, -centre});
        x.reach = magnitude_of(
            range_sum(range_of_x(l->program, l->term, PROVED), (struct range){-centre, -centre}));
        settle(l->steps, x);
    }
    if (l->term->guard_degree && a->period == 0)
        add_guard(l->steps, x.step, l->term->guard_degree, range_scaled(x.range, slope));
    return x.step;
}

/* A function that is constant on its range, such as a dead relu, spends no level. */
static struct held lower_series(const struct lowering *l, const struct approximation *a) {
    struct values series = series_of(a);
    struct scaled_step step = {STEP_SERIES, .coefficient = l->wanted, .plain = series};
    if (series.count > 1 || l->term->guard_degree)
        step.x = mapped(l, a);
    if (series.count == 1)
        step = (struct scaled_step){
            STEP_SHIFT, add_step(l->steps, (struct scaled_step){STEP_RAISE, .x = l->x->step}),
            .coefficient = l->wanted * series.at[0]};
    return made(add_step(l->steps, step), l->wanted);
}

/* A table's noise hardly depends on its results, so small ones are raised by a whole number. */
static struct held lower_table(const struct lowering *l, const struct approximation *a) {
    double magnitude = fabs(l->wanted) * magnitude_of(a->range),
           factor = l->wanted * fmax(floor(0.5 / fmax(magnitude, 1e-30)), 1);
    struct scaled_step step = {STEP_TABLE, mapped(l, a), .coefficient = factor,
                               .plain = {a->coefficients, a->count}};
    if (l->term->guard_degree)
        step.guard = parts_of_term(l->program, l->term) > 1 && set_levels(l->steps->set) > 1
                         ? GUARDED_BY_SQUARE
                         : GUARDED;
    return made(add_step(l->steps, step), factor);
}

/* For relu, the last cubic gives (sign + 1) / 2. */
static struct held sign_by_cubics(const struct lowering *l, const struct approximation *a) {
    struct held sign = {mapped(l, a), 1, {-1, 1}, l->x->length, .is_spread = l->x->is_spread};
    for (unsigned i = 0; i < a->cubics; i++) {
        bool halves = i + 1 == a->cubics && l->term->form.function == FUNCTION_RELU;
        double weight = halves ? 0.5 : 1, *c = steps_values(l->steps, 4);
        if (!c)
            break;
        c[0] = 1 - weight;
        c[1] = weight * a->coefficients[2 * i];
        c[3] = weight * a->coefficients[2 * i + 1];
        sign.step = add_step(l->steps, (struct scaled_step){STEP_SERIES, sign.step,
                                                            .coefficient = 1, .plain = {c, 4}});
        sign.range.low = halves ? 0 : -1;
        settle(l->steps, sign);
    }
    return sign;
}

/* The cubics drive the noise of unused slots to a sign too. A product with x clears that, or else a
 * mask. Outside the gap around 0, the sign itself does not depend on small errors of x. */
static struct held lower_cubics(const struct lowering *l, const struct approximation *a) {
    bool is_sign = l->term->form.function == FUNCTION_SIGN;
    struct held result = sign_by_cubics(l, a);
    if (!is_sign)
        result = product_of(l->steps, l->x, &result);
    else if (result.length % l->steps->width && !result.is_spread)
        result =
            made(moved(l->steps, result, (struct part){0, result.length}, 0, l->wanted), l->wanted);
    struct scaled_step end = {STEP_SIGNED, result.step, .origin = l->x->step, .cubics = a->cubics,
                              .coefficient =
                                  is_sign ? 0 : 1.5 * fabs(result.factor / l->x->factor)};
    return made(add_step(l->steps, end), result.factor);
}

static struct held lower(const struct lowering *l) {
    const struct approximation *a = &l->term->approximation;
    struct held result = (a->period > 0 ? lower_table
                          : a->cubics   ? lower_cubics
                                        : lower_series)(l, a);
    step_at(l->steps, result.step)->bias = fabs(result.factor) * a->error;
    return result;
}

const struct term_row function_row = {"a function",
                                      1,
                                      .is_approximated = true,
                                      .length = length,
                                      range,
                                      in_clear,
                                      unused_noise,
                                      .is_spread = if_both_spread,
                                      .work = work,
                                      wish,
                                      lower};
