#include "runtime/compiler/clear.h"

#include "runtime/nodes/matrix.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

double next_uniform(uint64_t *seed) {
    ++*seed;
    return (double)(XXH3_64bits(seed, sizeof *seed) >> 11) * 0x1p-53;
}

struct vector {
    double *at;
    uint32_t length, last_reader;
    double unused; /* the deviation of the slots beyond it */
};

/* One of length 1 stands for each value. */
static double value_at(struct vector v, size_t i) {
    return v.at[v.length == 1 ? 0 : i];
}

static double dot(const double *weights, struct vector x) {
    double sum = 0;
    for (size_t i = 0; i < x.length; i++)
        sum += (weights ? weights[i] : 1) * x.at[i];
    return sum;
}

static double function_value(const struct term *term, double x, bool approximates) {
    struct function f = {term->shape.number, term->custom};
    bool is_lost = f.name == FUNCTION_CUSTOM && !f.custom.at; /* in a file */
    if (approximates || is_lost)
        return term->approximation.count ? approximation_at(&term->approximation, f.name, x) : 0;
    return function_at(f, x);
}

static double term_value(const struct term *term, struct vector x, struct vector y, size_t i,
                         bool approximates) {
    switch (term->shape.kind) {
    case TERM_ADD:
    case TERM_ADD_PLAIN:
        return value_at(x, i) + value_at(y, i);
    case TERM_SUBTRACT:
        return value_at(x, i) - value_at(y, i);
    case TERM_MULTIPLY:
    case TERM_MULTIPLY_PLAIN:
        return value_at(x, i) * value_at(y, i);
    case TERM_MATRIX:
        return dot(y.at + i * x.length, x);
    case TERM_SUM:
        return dot(NULL, x);
    case TERM_CONCATENATE:
        return i < x.length ? x.at[i] : y.at[i - x.length];
    case TERM_FUNCTION:
        return function_value(term, x.at[i], approximates);
    default: /* an input, a rotation or a slice */
        return x.at[(i + (term->shape.kind == TERM_INPUT ? 0 : term->shape.number)) % x.length];
    }
}

/* What the operands leave in the unused slots. */
static double passed_on(const tutti_program *p, const struct term *term, struct vector x,
                        struct vector y) {
    switch (term->shape.kind) {
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_ADD_PLAIN:
    case TERM_CONCATENATE:
        return hypot(x.unused, y.unused);
    case TERM_MULTIPLY_PLAIN:
        return y.length == 1 ? x.unused * fabs(y.at[0]) : 0;
    case TERM_FUNCTION:
        return x.unused * magnitude_of(term->range) /
               fmax(magnitude_of(term_at(p, term->shape.x)->range), 1e-30);
    default:
        return 0;
    }
}

/* Sums, and the spreading of a single value, take in every unused slot. */
static double gathered(const tutti_program *p, const struct term *term, struct vector x) {
    bool spreads = x.length == 1 && term->shape.length > 1 && term->shape.kind != TERM_MATRIX;
    return term->shape.kind == TERM_SUM || spreads ? x.unused * sqrt(p->set.slots - x.length) : 0;
}

/* Half a bias goes with the value, as the sine's does, and so adds up. */
static double draw_error(struct clear_run *run, struct own_error own, double share) {
    double centred = 2 * next_uniform(&run->seed) - 1;
    return own.bias * share / 2 + centred * hypot(own.bias / 2, sqrt(3) * own.deviation);
}

static void compute(const tutti_program *p, struct clear_run *run, tutti_node number,
                    struct vector x, struct vector *all) {
    const struct term *term = term_at(p, number);
    const tutti_matrix *plain = term->shape.plain ? plain_of_term(p, term) : NULL;
    struct vector y =
        plain ? (struct vector){plain->entries, .length = (uint32_t)(plain->rows * plain->columns)}
              : all[term->shape.y];
    struct own_error own =
        run->errors && term->is_live ? run->errors[number] : (struct own_error){0};
    if (run->errors && term->is_live) {
        all[number].unused = hypot(own.deviation, passed_on(p, term, x, y));
        own.deviation = hypot(
            own.deviation, hypot(gathered(p, term, x), term->shape.y ? gathered(p, term, y) : 0));
    }
    for (size_t i = 0; i < term->shape.length; i++) {
        double found = all[number].at[i] = term_value(term, x, y, i, run->approximates);
        if (own.deviation > 0)
            all[number].at[i] +=
                draw_error(run, own, found / fmax(magnitude_of(term->range), 1e-30));
        if (run->ranges)
            run->ranges[number] = range_union(
                run->ranges[number], (struct range){found, isnan(found) ? INFINITY : found});
    }
}

static void note_last_readers(const tutti_program *p, struct vector *all) {
    for (tutti_node number = 1; number <= p->terms.count; number++) {
        struct term_shape shape = term_at(p, number)->shape;
        all[number].length = shape.length;
        all[shape.x].last_reader = all[shape.y].last_reader = all[number].last_reader = number;
    }
    for (size_t i = 0; i < p->outputs.count; i++)
        all[p->outputs.at[i].term].last_reader = UINT32_MAX;
}

static bool compute_all(const tutti_program *p, struct clear_run *run, const double *inputs,
                        struct vector *all) {
    for (tutti_node number = 1; number <= p->terms.count; number++) {
        struct term_shape shape = term_at(p, number)->shape;
        if (!(all[number].at = malloc(shape.length * sizeof(double))))
            return false;
        compute(p, run, number,
                shape.x ? all[shape.x] : (struct vector){(double *)inputs, .length = shape.length},
                all);
        inputs += shape.x ? 0 : shape.length;
        const tutti_node touched[] = {shape.x, shape.y, number};
        for (unsigned i = 0; i < 3; i++)
            if (all[touched[i]].last_reader == number) {
                free(all[touched[i]].at);
                all[touched[i]].at = NULL;
            }
    }
    return true;
}

bool run_in_clear(const tutti_program *p, struct clear_run *run, const double *inputs,
                  double *outputs, struct fault *fault) {
    struct vector *all = calloc(p->terms.count + 1, sizeof *all);
    if (!all)
        return out_of_memory(fault, "a program's values");
    note_last_readers(p, all);
    bool done = compute_all(p, run, inputs, all) || out_of_memory(fault, "a program's values");
    for (size_t i = 0; done && outputs && i < p->outputs.count;
         outputs += p->outputs.at[i++].length)
        memcpy(outputs, all[p->outputs.at[i].term].at, p->outputs.at[i].length * sizeof *outputs);
    for (size_t i = 0; i <= p->terms.count; i++)
        free(all[i].at);
    free(all);
    return done;
}

/* ---- Ranges from samples ---- */

bool check_ports(const tutti_program *p, const double *samples, size_t count, struct fault *fault) {
    size_t length = total_length(p->inputs.at, p->inputs.count);
    for (size_t i = 0; i < count * length;)
        for (const struct port *port = p->inputs.at; port < p->inputs.at + p->inputs.count; port++)
            for (size_t end = i + port->length; i < end; i++)
                if (!(samples[i] >= port->range.low && samples[i] <= port->range.high))
                    return fail(fault, FAULT_INVALID,
                                "value %zu of sample %zu is %g, outside its input's range [%g, %g]",
                                i % length, i / length, samples[i], port->range.low,
                                port->range.high);
    return true;
}

bool survey_samples(const tutti_program *p, const double *samples, size_t count,
                    struct range *ranges, struct fault *fault) {
    size_t length = total_length(p->inputs.at, p->inputs.count);
    if (!check_ports(p, samples, count, fault))
        return false;
    for (size_t i = 0; i <= p->terms.count; i++)
        ranges[i] = (struct range){INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        if (!run_in_clear(p, &(struct clear_run){.ranges = ranges}, samples + i * length, NULL,
                          fault))
            return false;
    for (tutti_node number = 1; number <= p->terms.count; number++)
        if (!(ranges[number].low <= ranges[number].high && magnitude_of(ranges[number]) < 1e100))
            return fail(fault, FAULT_INVALID, "node %u has no finite value on some sample", number);
    return true;
}

/* A margin keeps the sign of values that are all positive, whose logarithm may be taken. */
static struct range widened(struct range seen, double margin) {
    double extra = margin * (seen.high - seen.low);
    return (struct range){
        seen.low > 0 ? fmax(seen.low - extra, seen.low / (1 + 4 * margin)) : seen.low - extra,
        seen.high < 0 ? fmin(seen.high + extra, seen.high / (1 + 4 * margin)) : seen.high + extra};
}

static bool check_stated_ranges(const tutti_program *p, const struct range *seen,
                                struct fault *fault) {
    for (tutti_node number = 1; number <= p->terms.count; number++) {
        struct range stated = term_at(p, number)->stated;
        if (term_at(p, number)->claim == RANGE_STATED && !is_roughly_within(seen[number], stated))
            return !fail(fault, FAULT_INVALID,
                         "the samples take it to [%g, %g], beyond the stated [%g, %g]; state a "
                         "range that holds them",
                         seen[number].low, seen[number].high, stated.low, stated.high) &&
                   blame_term(p, number, fault);
    }
    return true;
}

bool fit_ranges(tutti_program *p, const double *samples, size_t count, double margin,
                struct fault *fault) {
    enum { KEPT = 128 };
    size_t length = total_length(p->inputs.at, p->inputs.count), kept = count < KEPT ? count : KEPT;
    if (count == 0 || length == 0 || !(margin >= 0 && margin <= 100))
        return fail(fault, FAULT_INVALID,
                    "ranges need an input, a sample, and a margin from 0 to 100");
    struct range *ranges = calloc(p->terms.count + 1, sizeof *ranges);
    double *copies = calloc(kept * length, sizeof *copies);
    bool fitted = ((ranges && copies) || out_of_memory(fault, "the samples")) &&
                  survey_samples(p, samples, count, ranges, fault) &&
                  check_stated_ranges(p, ranges, fault);
    for (tutti_node number = 1; fitted && number <= p->terms.count; number++)
        if (term_at(p, number)->claim != RANGE_STATED) {
            term_at(p, number)->claim = RANGE_FITTED;
            term_at(p, number)->stated = widened(ranges[number], margin);
        }
    for (size_t i = 0; fitted && i < kept; i++)
        memcpy(copies + i * length, samples + i * count / kept * length, length * sizeof *copies);
    free(fitted ? p->samples : copies);
    p->samples = fitted ? copies : p->samples;
    p->sample_count = fitted ? kept : p->sample_count;
    free(ranges);
    return fitted;
}
