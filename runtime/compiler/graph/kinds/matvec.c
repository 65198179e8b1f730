/* A plain matrix times a term. */
#include "runtime/compiler/graph/kinds.h"

#include "runtime/nodes/blocks.h"

static uint32_t length(tutti_program *p, struct term_form form) {
    const tutti_matrix *matrix = p->plains.at[form.plain - 1];
    if (matrix->columns != length_of(p, form.x))
        return program_fail(p, "the matrix of node %zu has %zu columns, but node %u has %u values",
                            p->terms.count + 1, matrix->columns, form.x, length_of(p, form.x));
    return (uint32_t)matrix->rows;
}

static struct range range(const tutti_program *p, const struct term *term, enum range_kind kind) {
    return matrix_range(plain_of_term(p, term), range_of_x(p, term, kind));
}

/* Four sums at a time hide the latency of an addition. */
static double in_clear(const struct clear_operands *o, size_t i) {
    const double *row = o->y.at + i * o->x.length;
    double sums[4] = {0};
    size_t k = 0;
    for (; k + 4 <= o->x.length; k += 4)
        for (unsigned j = 0; j < 4; j++)
            sums[j] += row[k + j] * o->x.at[k + j];
    for (; k < o->x.length; k++)
        sums[0] += row[k] * o->x.at[k];
    return sums[0] + sums[1] + (sums[2] + sums[3]);
}

static struct work work(const tutti_program *p, const struct term *term) {
    const tutti_matrix *matrix = plain_of_term(p, term);
    struct block_work w =
        block_matrix_work(matrix->rows, matrix->columns, p->rows * p->width, p->rows);
    return (struct work){w.scalar_products, w.plain_products, w.rescalings, w.key_switches, 0};
}

static struct held lower(const struct lowering *l) {
    struct held x = raised(l->steps, *l->x);
    return made(
        add_step(l->steps,
                 (struct scaled_step){STEP_MATRIX, x.step, .coefficient = l->wanted / x.factor,
                                      .matrix = plain_of_term(l->program, l->term),
                                      .parts = parts_of_term(l->program, l->term)}),
        l->wanted);
}

const struct term_row matrix_row = {"a matrix product",
                                    1,
                                    true,
                                    .length = length,
                                    range,
                                    in_clear,
                                    .gathers = GATHERS_NEVER,
                                    .work = work,
                                    .lower = lower};
