#include "runtime/compiler/fitting/normalise.h"

#include "runtime/compiler/fitting/outputs.h"
#include "runtime/nodes/matrix.h"

#include <stdlib.h>

struct source {
    struct scaled values;
    uint32_t readers;
    const struct term *reader; /* the first of them, or NULL for an output */
};

/* A term of the user's while it is rewritten. Its units start as ones with no offset. */
struct rewrite {
    struct rewriting *r;
    const tutti_program *from;
    const struct term *term;
    const struct source *own;
    struct scaled *x, *y, *out;
};

static term_id like_term(const struct rewrite *w, term_id x, term_id y) {
    struct term_form form = w->term->form;
    form.x = x, form.y = y;
    return add_term(w->r->to, form, w->term->custom);
}

static struct unit *own_units(struct rewriting *r, const struct scaled *x, bool keeps_offsets) {
    struct unit *units = rewriting_allocate(r, x->length, sizeof *units);
    for (size_t i = 0; units && i < x->length; i++)
        units[i] = (struct unit){keeps_offsets ? x->units[i].offset : 0, x->units[i].scale};
    return units;
}

/* Units without offsets. Its own scales are free, and do unless an offset dwarfs a value. */
static struct unit *plain_scales(struct rewriting *r, const struct scaled *x) {
    struct unit *units = own_units(r, x, false);
    bool has_offset = false, has_zero = false;
    for (size_t i = 0; units && i < x->length; i++) {
        has_offset |= fabs(x->units[i].offset) > 8 * (x->seen[i].high - x->seen[i].low);
        has_zero |= units[i].scale == 0;
    }
    if (units &&
        (x->matrix || has_zero || x->has_channels || (has_offset && !are_alike_in(x, units))))
        grade_scales(x, units);
    return units;
}

/* ---- Affine maps ---- */

static void map_plain(const struct rewrite *w) {
    const tutti_matrix *plain = plain_of_term(w->from, w->term);
    bool adds = w->term->form.kind == TERM_ADD_PLAIN;
    if (w->x->length < w->out->length) {
        term_id x = in_units(w->r, w->x, w->out->units, 1);
        w->out->node = (adds ? tutti_program_add_plain : tutti_program_multiply_plain)(
            w->r->to, x, plain->entries, plain->columns);
        return;
    }
    w->out->node = w->x->node;
    w->out->matrix = w->x->matrix;
    for (size_t i = 0; i < w->out->length; i++) {
        struct unit x = w->x->units[i];
        double y = plain->entries[plain->columns == 1 ? 0 : i];
        w->out->units[i] =
            adds ? (struct unit){x.offset + y, x.scale} : (struct unit){x.offset * y, x.scale * y};
    }
}

/* One matrix saves a level over two, and is kept unless it has many more entries. Sparse ones were
 * fused where that pays while they were tensors. */
static bool should_fuse(const struct rewrite *w, const struct linear_map *weights) {
    if (is_sparse(weights) || is_sparse(w->x->matrix))
        return false;
    size_t rows = w->out->length, inner = w->x->length,
           columns = tutti_program_length(w->r->to, w->x->node);
    return rows * columns <= 2 * inner * (rows + columns) && rows * columns <= 1 << 26 &&
           (double)(rows * columns) * (double)inner <= 0x1p32;
}

static void multiply_matrices(const struct rewrite *w) {
    struct linear_map weights = map_of(plain_of_term(w->from, w->term));
    if (w->x->matrix && !should_fuse(w, &weights))
        settle_matrix(w->r, w->x);
    const struct scaled *x = w->x;
    double *scales = rewriting_allocate(w->r, 2 * (size_t)x->length, sizeof *scales);
    if (!scales)
        return;
    double *offsets = scales + x->length;
    for (size_t k = 0; k < x->length; k++)
        scales[k] = x->units[k].scale, offsets[k] = x->units[k].offset;
    for (size_t i = 0; i < w->out->length; i++)
        w->out->units[i].offset = row_times(row_in(&weights, i), offsets);
    w->out->node = x->node;
    w->out->matrix =
        rewriting_multiply(w->r, (struct map_factors){NULL, &weights, scales, x->matrix});
}

/* ---- Sums ---- */

static bool is_free_in(const struct scaled *x, const struct unit *units, size_t length) {
    return !x->matrix && are_proportional(units, x->length < length ? NULL : x->units, length);
}

/* An operand's scales do if they cost the other nothing, or if they suit the result. */
static void choose_common_scales(const struct rewrite *w) {
    const struct scaled *both[] = {w->x, w->y};
    struct scaled *out = w->out;
    for (unsigned k = 0; k < 2; k++) {
        for (size_t i = 0; i < out->length; i++)
            out->units[i].scale = unit_at(both[k], i).scale;
        if (!both[k]->matrix &&
            (is_free_in(both[1 - k], out->units, out->length) || are_alike_in(out, out->units)))
            return;
    }
    grade_scales(out, out->units);
}

static term_id in_scales_of(struct rewriting *r, struct scaled *x, const struct scaled *other) {
    struct unit *units = rewriting_allocate(r, other->length, sizeof *units);
    for (size_t i = 0; units && i < other->length; i++)
        units[i] = (struct unit){unit_at(x, i).offset, other->units[i].scale};
    return units ? in_units(r, x, units, other->length) : 0;
}

static void add(const struct rewrite *w) {
    double sign = w->term->form.kind == TERM_ADD ? 1 : -1;
    if (w->x->length != w->y->length)
        settle_matrix(w->r, w->x->length == 1 ? w->x : w->y);
    for (size_t i = 0; i < w->out->length; i++)
        w->out->units[i].offset = unit_at(w->x, i).offset + sign * unit_at(w->y, i).offset;
    choose_common_scales(w);
    term_id x = in_scales_of(w->r, w->x, w->out);
    w->out->node = like_term(w, x, in_scales_of(w->r, w->y, w->out));
}

static void sum(const struct rewrite *w) {
    struct unit *units = own_units(w->r, w->x, true), *total = w->out->units;
    if (!units)
        return;
    if (!w->x->matrix && are_proportional(units, NULL, w->x->length))
        total->scale = units->scale;
    for (size_t i = 0; i < w->x->length; i++) {
        total->offset += units[i].offset;
        units[i].scale = total->scale;
    }
    w->out->node = like_term(w, in_units(w->r, w->x, units, w->x->length), 0);
}

/* ---- Products and functions ---- */

static void multiply(const struct rewrite *w) {
    const struct unit *a = plain_scales(w->r, w->x),
                      *b = w->y == w->x ? a : plain_scales(w->r, w->y);
    if (!a || !b)
        return;
    for (size_t i = 0; i < w->out->length; i++)
        w->out->units[i].scale =
            a[w->x->length == 1 ? 0 : i].scale * b[w->y->length == 1 ? 0 : i].scale;
    term_id x = in_units(w->r, w->x, a, w->x->length);
    w->out->node = like_term(w, x, w->y == w->x ? x : in_units(w->r, w->y, b, w->y->length));
}

/* The p for which f(s x) = s^p f(x), or NaN. A negative one would enlarge a stated error. */
static double degree_of(const struct term *term) {
    switch (term->form.function) {
    case FUNCTION_RELU:
    case FUNCTION_ABS:
        return 1;
    case FUNCTION_SQRT:
        return 0.5;
    case FUNCTION_SIGN:
    case FUNCTION_LOG: /* but for a shift */
        return 0;
    case FUNCTION_INVERSE:
        return term->form.tolerance > 0 ? NAN : -1;
    default:
        return NAN;
    }
}

static double largest_in_column(const tutti_matrix *matrix, size_t column) {
    double largest = 0;
    for (size_t row = 0; row < matrix->rows; row++)
        largest = fmax(largest, fabs(matrix->entries[row * matrix->columns + column]));
    return largest;
}

/* A neuron that is small and also weighs little needs no bits of its own. Its range is too unsure
 * to be worth a refusal. */
static void spare_the_slight(struct unit *units, const tutti_matrix *reader) {
    enum { OUTWEIGHS = 16 };
    double usual = 0;
    for (size_t i = 0; i < reader->columns; i++)
        usual = units[i].scale == 1 ? fmax(usual, largest_in_column(reader, i)) : usual;
    for (size_t i = 0; i < reader->columns; i++)
        if (largest_in_column(reader, i) <= OUTWEIGHS * usual)
            units[i].scale = 1;
}

/* Small values are only ever made larger, so a stated error holds for them all the more. */
static const struct unit *scales_for_function(const struct rewrite *w) {
    struct unit *units = isnan(degree_of(w->term)) ? w->out->units : plain_scales(w->r, w->x);
    double largest = 0;
    for (size_t i = 0; units && i < w->x->length; i++)
        largest = fmax(largest, fabs(units[i].scale));
    for (size_t i = 0; units && i < w->x->length; i++)
        units[i].scale = fabs(units[i].scale) / largest;
    const struct term *reader = w->own->readers == 1 ? w->own->reader : NULL;
    if (units && w->x->matrix && !w->x->has_channels && reader &&
        reader->form.kind == TERM_MATRIX && !plain_of_term(w->from, reader)->sparsity.spans)
        spare_the_slight(units, plain_of_term(w->from, reader));
    return units;
}

static void apply(const struct rewrite *w) {
    const struct unit *units = scales_for_function(w);
    if (!units)
        return;
    w->out->node = like_term(w, in_units(w->r, w->x, units, w->x->length), 0);
    for (size_t i = 0; i < w->out->length; i++)
        w->out->units[i] =
            (struct unit){w->term->form.function == FUNCTION_LOG ? log(units[i].scale) : 0,
                          pow(units[i].scale, degree_of(w->term))};
}

/* ---- Moves ---- */

static void rotate_or_slice(const struct rewrite *w) {
    settle_matrix(w->r, w->x);
    for (size_t i = 0; i < w->out->length; i++)
        w->out->units[i] = w->x->units[(i + w->term->form.first) % w->x->length];
    w->out->node = like_term(w, w->x->node, 0);
}

/* A constant factor brings x's largest value to 1, so that it is like its neighbours. */
static term_id beside_others(struct rewriting *r, struct scaled *x, struct unit *units) {
    double largest = 0;
    settle_matrix(r, x);
    for (size_t i = 0; i < x->length; i++) {
        units[i] = x->units[i];
        units[i].scale = units[i].scale != 0 ? units[i].scale : 1;
        largest = fmax(largest, fmax(fabs(in_unit(units[i], x->seen[i].low)),
                                     fabs(in_unit(units[i], x->seen[i].high))));
    }
    for (size_t i = 0; (largest > 8 || (largest < 0.125 && largest > 0)) && i < x->length; i++)
        units[i].scale *= largest;
    return in_units(r, x, units, x->length);
}

static void concatenate(const struct rewrite *w) {
    term_id x = beside_others(w->r, w->x, w->out->units);
    w->out->node = like_term(w, x, beside_others(w->r, w->y, w->out->units + w->x->length));
}

/* ---- The program ---- */

static void take_input(const struct rewrite *w) {
    const struct ports *inputs = &w->r->to->inputs;
    size_t first = 0;
    for (size_t k = 0; k < w->term->form.input; k++)
        first += inputs->all.at[k].length;
    w->out->node = inputs->all.at[w->term->form.input].term;
    for (size_t i = 0; i < w->out->length; i++)
        w->out->units[i] = unit_of_value(inputs, first + i);
}

static void (*const rewrites[TERM_KINDS])(const struct rewrite *w) = {
    [TERM_INPUT] = take_input,
    [TERM_ADD] = add,
    [TERM_SUBTRACT] = add,
    [TERM_MULTIPLY] = multiply,
    [TERM_ADD_PLAIN] = map_plain,
    [TERM_MULTIPLY_PLAIN] = map_plain,
    [TERM_MATRIX] = multiply_matrices,
    [TERM_SUM] = sum,
    [TERM_ROTATE] = rotate_or_slice,
    [TERM_SLICE] = rotate_or_slice,
    [TERM_CONCATENATE] = concatenate,
    [TERM_FUNCTION] = apply,
};

static struct unit *ones(struct rewriting *r, size_t length) {
    struct unit *units = rewriting_allocate(r, length, sizeof *units);
    for (size_t i = 0; units && i < length; i++)
        units[i].scale = 1;
    return units;
}

/* A stated range is for the values themselves. */
static void keep_stated_range(struct rewriting *r, struct scaled *x, struct range range) {
    struct unit *units = ones(r, x->length);
    if (units)
        *x = (struct scaled){state_term_range(r->to, in_units(r, x, units, x->length), range),
                             x->length,
                             units,
                             NULL,
                             x->seen,
                             x->has_channels};
}

static void rewrite_term(struct rewriting *r, const tutti_program *from, struct source *all,
                         term_id id) {
    const struct term *term = term_at(from, id);
    struct scaled *out = &all[id].values;
    if (!(out->units = ones(r, out->length)))
        return;
    rewrites[term->form.kind](&(struct rewrite){r, from, term, &all[id], &all[term->form.x].values,
                                                &all[term->form.y].values, out});
    ignore_rounding(out);
    if (term->claim == RANGE_STATED && term->form.x)
        keep_stated_range(r, out, term->stated);
    if (all[id].readers > 1) /* or each of them would multiply by it */
        settle_matrix(r, out);
}

static void count_readers(const tutti_program *from, struct source *all) {
    for (size_t i = 0; i < from->outputs.all.count; i++)
        all[from->outputs.all.at[i].term].readers++;
    for (term_id id = (term_id)from->terms.count; id > 0; id--) {
        const struct term *term = term_at(from, id);
        for (unsigned k = 0; all[id].readers && k < 2; k++) {
            struct source *operand = &all[k ? term->form.y : term->form.x];
            operand->readers += !k || term->form.y != term->form.x;
            operand->reader = term;
        }
    }
}

bool normalise_terms(tutti_program *to, const tutti_program *from, struct range *const *seen,
                     struct fault *fault) {
    struct rewriting r = {.to = to};
    struct source *all = rewriting_allocate(&r, from->terms.count + 1, sizeof *all);
    struct scaled **outputs =
        rewriting_allocate(&r, from->outputs.all.count + 1, sizeof(struct scaled *));
    if (all)
        count_readers(from, all);
    for (term_id id = 1; all && !to->failed && id <= from->terms.count; id++) {
        all[id].values = (struct scaled){.length = term_at(from, id)->form.length,
                                         .seen = seen[id],
                                         term_at(from, id)->has_channels};
        if (all[id].readers)
            rewrite_term(&r, from, all, id);
    }
    for (size_t i = 0; all && outputs && i < from->outputs.all.count; i++)
        outputs[i] = &all[from->outputs.all.at[i].term].values;
    if (outputs && !to->failed)
        add_fitted_outputs(&r, outputs, from->outputs.all.count);
    rewriting_free(&r);
    return !to->failed || fail(fault, to->fault.kind, "%s", to->fault.message);
}
