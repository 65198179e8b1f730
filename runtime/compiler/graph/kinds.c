#include "runtime/compiler/graph/kinds.h"

extern const struct term_row input_row, add_row, subtract_row, multiply_row, add_plain_row,
    multiply_plain_row, matrix_row, sum_row, rotate_row, slice_row, concatenate_row, function_row;

const struct term_row *const term_rows[TERM_KINDS] = {
    [TERM_INPUT] = &input_row,
    [TERM_ADD] = &add_row,
    [TERM_SUBTRACT] = &subtract_row,
    [TERM_MULTIPLY] = &multiply_row,
    [TERM_ADD_PLAIN] = &add_plain_row,
    [TERM_MULTIPLY_PLAIN] = &multiply_plain_row,
    [TERM_MATRIX] = &matrix_row,
    [TERM_SUM] = &sum_row,
    [TERM_ROTATE] = &rotate_row,
    [TERM_SLICE] = &slice_row,
    [TERM_CONCATENATE] = &concatenate_row,
    [TERM_FUNCTION] = &function_row,
};

const char *name_of_term(const struct term *term) {
    return row_of(term)->is_approximated ? function_names[term->form.function] : row_of(term)->name;
}

double reached_error(const tutti_program *p, term_id x) {
    const struct term *term = term_at(p, x), *excess = excess_of_maximum(p, term);
    double gain = 1;
    for (term = excess ? excess : term; row_of(term)->is_plain_map; term = term_at(p, term->form.x))
        gain *= term->form.kind == TERM_ADD_PLAIN ? 1 : plain_of_term(p, term)->largest;
    return term->approximation.count ? gain * term->approximation.error : NAN;
}

uint32_t length_of_both(tutti_program *p, struct term_form form) {
    const tutti_matrix *plain = form.plain ? p->plains.at[form.plain - 1] : NULL;
    uint32_t x = length_of(p, form.x),
             y = plain ? (uint32_t)(plain->rows * plain->columns) : length_of(p, form.y);
    if (x != y && x != 1 && y != 1)
        return program_fail(
            p, "node %zu, %s, has operands of %u and %u values; give one length, or a length of 1",
            p->terms.count + 1, term_rows[form.kind]->name, x, y);
    return x > y ? x : y;
}

double same_wish(const tutti_program *p, const struct term *term, double own) {
    (void)p, (void)term;
    return own;
}

bool if_both_spread(const tutti_program *p, const struct term *term, bool x, bool y) {
    (void)p, (void)term;
    return x && y;
}

double noise_of_both(const tutti_program *p, const struct clear_operands *o) {
    (void)p;
    return hypot(o->x.unused, o->y.unused);
}

double sum_of_both(const struct clear_operands *o, size_t i) {
    return value_at(o->x, i) + value_at(o->y, i);
}

struct range range_of_y(const tutti_program *p, const struct term *term, enum range_kind kind) {
    if (term->form.y)
        return kind == PROVED ? term_at(p, term->form.y)->proved : term_at(p, term->form.y)->range;
    const tutti_matrix *plain = plain_of_term(p, term);
    struct range range = {INFINITY, -INFINITY};
    for (size_t i = 0; i < plain->rows * plain->columns; i++)
        range = range_union(range, (struct range){plain->entries[i], plain->entries[i]});
    return range;
}
