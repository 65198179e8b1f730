/* A plain matrix times a term. */
#include "runtime/compiler/graph/kinds.h"

#include <string.h>

static uint32_t length(tutti_program *p, struct term_form form) {
    const tutti_matrix *matrix = p->plains.at[form.plain - 1];
    if (matrix->columns != length_of(p, form.x))
        return program_fail(p, "the matrix of node %zu has %zu columns, but node %u has %u values",
                            p->terms.count + 1, matrix->columns, form.x, length_of(p, form.x));
    return (uint32_t)matrix->rows;
}

static struct range range(const tutti_program *p, const struct term *term) {
    return matrix_range(plain_of_term(p, term), range_of_x(p, term));
}

static double in_clear(const struct clear_operands *o, size_t i) {
    double sum = 0;
    for (size_t k = 0; k < o->x.length; k++)
        sum += o->y.at[i * o->x.length + k] * o->x.at[k];
    return sum;
}

static step_id product_with(const struct lowering *l, tutti_matrix *matrix, struct held x) {
    x = raised(l->steps, x);
    return add_step(l->steps,
                    (struct scaled_step){STEP_MATRIX, x.step, .coefficient = l->wanted / x.factor,
                                         .matrix = matrix});
}

/* The columns that meet one part of the operand. NULL fails the steps. */
static tutti_matrix *block_of(const struct lowering *l, struct part part) {
    const tutti_matrix *whole = plain_of_term(l->program, l->term);
    double *entries = steps_values(l->steps, whole->rows * part.length);
    for (size_t row = 0; entries && row < whole->rows; row++)
        memcpy(entries + row * part.length, whole->entries + row * whole->columns + part.first,
               part.length * sizeof *entries);
    uint32_t number = entries ? add_plain(l->program, entries, whole->rows, part.length) : 0;
    l->steps->failed |= !number;
    return number ? l->program->plains.at[number - 1] : NULL;
}

/* Only the sum of the blocks' products has a fitted range. Each of them may exceed what its level
 * holds, since the sum undoes any wrap-around. */
static struct held lower_by_blocks(const struct lowering *l, const struct term *operand) {
    step_id sum = 0;
    for (uint32_t i = 0; i < parts_of_term(operand); i++) {
        tutti_matrix *block = block_of(l, part_of_term(operand, i));
        if (!block)
            break;
        step_id product = product_with(l, block, l->x[i]);
        settle(l->steps, (struct held){product, l->wanted, matrix_range(block, operand->range),
                                       l->part.length, .term = l->steps->term});
        step_at(l->steps, product)->may_wrap = true;
        sum = sum ? add_step(l->steps, (struct scaled_step){STEP_ADD, sum, .y = product}) : product;
    }
    return made(sum, l->wanted);
}

static struct held lower(const struct lowering *l) {
    const struct term *operand = term_at(l->program, l->term->form.x);
    return operand->layout.kind == LAYOUT_CUT
               ? lower_by_blocks(l, operand)
               : made(product_with(l, plain_of_term(l->program, l->term), *l->x), l->wanted);
}

const struct term_row matrix_row = {"a matrix product",
                                    1,
                                    true,
                                    .length = length,
                                    range,
                                    in_clear,
                                    .gathers = GATHERS_NEVER,
                                    .parts = JOINS_PARTS,
                                    .lower = lower};
