#include "runtime/compiler/graph/clear.h"

#include "runtime/compiler/graph/kinds.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

double next_uniform(uint64_t *seed) {
    ++*seed;
    return (double)(XXH3_64bits(seed, sizeof *seed) >> 11) * 0x1p-53;
}

/* A term's values are freed after their last reader. */
struct computed {
    struct vector values;
    term_id last_reader;
};

/* Sums, and the spreading of a single value, take in every unused slot. */
static double gathered(const tutti_program *p, const struct term *term, struct vector x) {
    bool widens = x.length == 1 && term->form.length > 1;
    bool gathers = row_of(term)->gathers == GATHERS_IF_WIDENED
                       ? widens
                       : row_of(term)->gathers == GATHERS_ALWAYS;
    return gathers && x.length ? x.unused * sqrt((double)(round_up(x.length, p->width) - x.length))
                               : 0;
}

/* Half a bias goes with the value, as the sine's does, and so adds up. */
static double draw_error(struct clear_run *run, struct own_error own, double share) {
    double centred = 2 * next_uniform(&run->seed) - 1;
    return own.bias * share / 2 + centred * hypot(own.bias / 2, sqrt(3) * own.deviation);
}

static double draw_stray(struct clear_run *run, const struct term *term) {
    bool is_upwards = run->strays == WORST_UPWARDS || next_uniform(&run->seed) < 0.5;
    return is_upwards ? term->approximation.error : -term->approximation.error;
}

/* Comparisons are much faster than fmin and fmax. NaN counts as infinite. */
static void widen(struct range *range, double x) {
    range->low = x < range->low ? x : range->low;
    range->high = x <= range->high ? range->high : isnan(x) ? INFINITY : x;
}

static void compute(const tutti_program *p, struct clear_run *run, term_id id, struct vector x,
                    struct computed *all) {
    const struct term *term = term_at(p, id);
    const struct term_row *row = row_of(term);
    const tutti_matrix *plain = term->form.plain ? plain_of_term(p, term) : NULL;
    struct clear_operands o = {term, x, all[term->form.y].values, run->approximates, plain};
    struct vector *result = &all[id].values;
    struct own_error own = {0};
    if (plain)
        o.y = (struct vector){plain->entries, .length = (uint32_t)(plain->rows * plain->columns)};
    if (run->errors && term->is_live) {
        own = run->errors[id];
        result->unused = hypot(own.deviation, row->unused_noise ? row->unused_noise(p, &o) : 0);
        own.deviation = hypot(own.deviation, hypot(gathered(p, term, o.x), gathered(p, term, o.y)));
    }
    double size = fmax(magnitude_of(term->range), 1e-30);
    if (row->values)
        row->values(&o, result->at);
    for (size_t i = 0; i < term->form.length; i++) {
        double found = row->values ? result->at[i] : row->value(&o, i);
        if (run->is_clamped && term->is_live)
            found = fmin(fmax(found, term->range.low), term->range.high);
        result->at[i] = found;
        if (own.deviation > 0)
            result->at[i] += draw_error(run, own, found / size);
        if (run->strays && row->is_approximated)
            result->at[i] += draw_stray(run, term);
        if (run->ranges)
            widen(&run->ranges[id], found);
        if (run->value_ranges)
            widen(&run->value_ranges[id][i], found);
    }
}

static void note_last_readers(const tutti_program *p, struct computed *all) {
    for (term_id id = 1; id <= p->terms.count; id++) {
        struct term_form form = term_at(p, id)->form;
        all[id].values.length = form.length;
        all[form.x].last_reader = all[form.y].last_reader = all[id].last_reader = id;
    }
    for (size_t i = 0; i < p->outputs.all.count; i++)
        all[p->outputs.all.at[i].term].last_reader = UINT32_MAX;
}

static bool compute_all(const tutti_program *p, struct clear_run *run, const double *inputs,
                        struct computed *all) {
    for (term_id id = 1; id <= p->terms.count; id++) {
        struct term_form form = term_at(p, id)->form;
        if (!(all[id].values.at = malloc(form.length * sizeof(double))))
            return false;
        compute(p, run, id,
                form.x ? all[form.x].values
                       : (struct vector){(double *)inputs, .length = form.length},
                all);
        inputs += form.x ? 0 : form.length;
        const term_id touched[] = {form.x, form.y, id};
        for (unsigned i = 0; i < 3; i++)
            if (all[touched[i]].last_reader == id) {
                free(all[touched[i]].values.at);
                all[touched[i]].values.at = NULL;
            }
    }
    return true;
}

bool run_in_clear(const tutti_program *p, struct clear_run *run, const double *inputs,
                  double *outputs, struct fault *fault) {
    struct computed *all = calloc(p->terms.count + 1, sizeof *all);
    if (!all)
        return out_of_memory(fault, "a program's values");
    note_last_readers(p, all);
    bool done = compute_all(p, run, inputs, all) || out_of_memory(fault, "a program's values");
    for (size_t i = 0; done && outputs && i < p->outputs.all.count;
         outputs += p->outputs.all.at[i++].length)
        memcpy(outputs, all[p->outputs.all.at[i].term].values.at + p->outputs.all.at[i].first,
               p->outputs.all.at[i].length * sizeof *outputs);
    for (size_t i = 0; i <= p->terms.count; i++)
        free(all[i].values.at);
    free(all);
    return done;
}

double *inputs_in_units(const tutti_program *p, const double *inputs, size_t count,
                        struct fault *fault) {
    size_t length = total_length(&p->inputs);
    double *held = calloc(count * length + 1, sizeof *held);
    if (!held && !out_of_memory(fault, "a program's values"))
        return NULL;
    for (size_t row = 0; row < count; row++)
        for (size_t i = 0; i < length; i++)
            held[row * length + i] = in_unit(unit_of_value(&p->inputs, i), *inputs++);
    return held;
}

bool evaluate_program(const tutti_program *p, const double *inputs, double *outputs,
                      struct fault *fault) {
    double *held = inputs_in_units(p, inputs, 1, fault);
    bool done = held && run_in_clear(p, &(struct clear_run){0}, held, outputs, fault);
    for (size_t i = 0, length = total_length(&p->outputs); done && i < length; i++)
        outputs[i] = from_unit(unit_of_value(&p->outputs, i), outputs[i]);
    free(held);
    return done;
}

double clear_work(const tutti_program *p) {
    enum { FOR_A_TERM = 100, FOR_A_VALUE = 20 };
    double work = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        work += FOR_A_TERM + term->form.length * (FOR_A_VALUE + 4.0 * term->approximation.count);
        if (term->form.kind != TERM_MATRIX)
            continue;
        struct linear_map map = map_of(plain_of_term(p, term));
        work += (double)map_products(&map);
    }
    return work;
}
