#include "runtime/compiler/fitting/inputs.h"

#include "runtime/base/sorting.h"
#include "runtime/compiler/graph/samples.h"

#include <stdlib.h>

/* One value of the inputs. */
struct feature {
    struct range range;
    bool is_sparse; /* most samples have its least value */
    struct extremes extremes;
    size_t leader; /* the feature whose extremes stand for it: itself, or the first of its input */
};

struct fitting {
    const tutti_program *from;
    struct samples samples;
    size_t length;
    struct feature *features;
};

static double width_of(struct range range) {
    return range.high - range.low;
}

static bool is_mostly(const struct fitting *f, size_t index, double x) {
    size_t equal = 0;
    for (size_t i = 0; i < f->samples.count; i++)
        equal += f->samples.at[i * f->length + index] == x;
    return 2 * equal > f->samples.count;
}

/* The samples say little of a rare category, or of a pixel at an image's border. So such a feature
 * reaches at least as far as the median of its kind. `widths` is scratch. */
static void widen_sparse(const struct fitting *f, struct part input, double *widths) {
    struct feature *first = f->features + input.first;
    size_t count = 0;
    for (uint32_t i = 0; i < input.length; i++) {
        first[i].is_sparse = is_mostly(f, input.first + i, first[i].range.low);
        if (first[i].is_sparse && width_of(first[i].range) > 0)
            widths[count++] = width_of(first[i].range);
    }
    sort_numbers(widths, count);
    for (struct feature *x = first; count && x < first + input.length; x++)
        if (x->is_sparse)
            x->range.high = fmax(x->range.high, x->range.low + widths[count / 2]);
}

/* Features share a range if none loses more than three bits by it, or if they are too many for the
 * samples to tell apart, as in one long column. */
static void share_if_alike(const struct fitting *f, struct part input) {
    enum { MOST_LOSS = 8, MOST_FOR_A_SAMPLE = 64 };
    struct feature *first = f->features + input.first, *end = first + input.length;
    struct range all = first->range;
    double narrowest = INFINITY;
    for (const struct feature *x = first; x < end; x++) {
        all = range_union(all, x->range);
        narrowest = width_of(x->range) > 0 ? fmin(narrowest, width_of(x->range)) : narrowest;
    }
    if (MOST_LOSS * narrowest < width_of(all) &&
        input.length <= MOST_FOR_A_SAMPLE * f->samples.count)
        return;
    for (struct feature *x = first; x < end; x++)
        *x = (struct feature){all, .extremes = no_extremes(), input.first};
}

static void group_features(const struct fitting *f, struct range *const *seen, double *scratch) {
    struct part input = {0, 0};
    for (size_t k = 0; k < f->from->inputs.all.count; k++, input.first += input.length) {
        const struct port *port = &f->from->inputs.all.at[k];
        input.length = port->length;
        for (uint32_t i = 0; i < port->length; i++)
            f->features[input.first + i] =
                (struct feature){seen[port->term][i], .extremes = no_extremes(), input.first + i};
        if (f->samples.count > 2)
            widen_sparse(f, input, scratch);
        share_if_alike(f, input);
    }
}

static void note_sample(const struct fitting *f, size_t sample) {
    const double *x = f->samples.at + sample * f->length;
    for (size_t i = 0, end; i < f->length; i = end) {
        struct range seen = {x[i], x[i]};
        for (end = i + 1; end < f->length && f->features[end].leader == i; end++)
            seen = range_union(seen, (struct range){x[end], x[end]});
        note_extremes(&f->features[i].extremes, seen, sample);
    }
}

/* A sparse feature's range does not hang on one sample. `needed` is zeros, one for each sample. */
static double find_margin(const struct fitting *f, double *needed, struct leeway leeway) {
    for (size_t sample = 0; sample < f->samples.count; sample++)
        note_sample(f, sample);
    for (const struct feature *x = f->features; x < f->features + f->length; x++)
        if (!x->is_sparse || x->range.high == x->extremes.all.high)
            hold_back(&x->extremes, needed);
    return margin_for(needed, f->samples.count, leeway);
}

/* A range that is far from 0, or far from 1 in size, would waste a ciphertext's bits as it is. */
static bool needs_unit(struct range range) {
    double magnitude = magnitude_of(range);
    return magnitude > 256 || magnitude < 1.0 / 16 || magnitude > 8 * width_of(range);
}

/* It maps the range onto [-1, 1]. A feature that never varies gets a little room. */
static struct unit unit_for(struct range range) {
    double centre = (range.low + range.high) / 2,
           half = fmax(range.high - centre, centre - range.low);
    return (struct unit){centre, half > 0 ? half : fmax(fabs(centre), 1) / 8};
}

/* Returns whether its values have units. */
static bool add_fitted_input(tutti_program *to, const struct fitting *f, const struct port *port,
                             size_t first, double margin) {
    const struct term *term = term_at(f->from, port->term);
    const struct feature *x = f->features + first;
    bool needs_sign = needs_signs(f->from);
    struct range shared =
        term->claim == RANGE_STATED ? term->stated : widened(x->range, margin, true, needs_sign);
    bool has_units =
        term->claim != RANGE_STATED && (x[port->length - 1].leader != first || needs_unit(shared));
    to->has_fitted_inputs |= term->claim != RANGE_STATED;
    add_input(to, port->length, has_units ? (struct range){-1, 1} : shared);
    for (uint32_t i = 0; i < port->length; i++)
        to->inputs.units[first + i] = has_units
                                          ? unit_for(widened(x[i].range, margin, true, needs_sign))
                                          : (struct unit){0, 1};
    return has_units;
}

static void add_inputs(tutti_program *to, const struct fitting *f, double margin) {
    const struct ports *inputs = &f->from->inputs;
    bool has_units = false;
    for (size_t k = 0, first = 0; k < inputs->all.count; first += inputs->all.at[k++].length)
        has_units |= add_fitted_input(to, f, &inputs->all.at[k], first, margin);
    if (!has_units) {
        free(to->inputs.units);
        to->inputs.units = NULL;
    }
}

bool add_fitted_inputs(tutti_program *to, const tutti_program *from, struct samples samples,
                       struct range *const *seen, struct leeway leeway, struct fault *fault) {
    size_t length = total_length(&from->inputs);
    struct fitting f = {from, samples, length, calloc(length, sizeof *f.features)};
    double *widths = calloc(length, sizeof *widths),
           *needed = calloc(samples.count, sizeof *needed);
    to->inputs.units = calloc(length, sizeof *to->inputs.units);
    bool has_memory = f.features && widths && needed && to->inputs.units;
    if (has_memory) {
        group_features(&f, seen, widths);
        add_inputs(to, &f, find_margin(&f, needed, leeway));
    }
    free(needed);
    free(widths);
    free(f.features);
    return has_memory || out_of_memory(fault, "the samples");
}
