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

static struct block_work work_by(__typeof__(block_matrix_work) *way, const tutti_program *p,
                                 const struct term *term) {
    const tutti_matrix *matrix = plain_of_term(p, term);
    return way(matrix->rows, matrix->columns, p->rows * p->width, p->rows);
}

/* A few long rows take far fewer diagonals when they are folded. But a mask must then clear the
 * copies, and its level is worth some hundred diagonals. A file without details has its levels. */
static bool is_folded(const tutti_program *p, const struct term *term) {
    enum { LEAST_SAVED = 1024 };
    return !p->lacks_details &&
           work_by(block_matrix_work, p, term).plain_products >
               2 * work_by(folded_matrix_work, p, term).plain_products + LEAST_SAVED;
}

static struct work work(const tutti_program *p, const struct term *term) {
    struct block_work w =
        work_by(is_folded(p, term) ? folded_matrix_work : block_matrix_work, p, term);
    return (struct work){w.scalar_products, w.plain_products, w.rescalings, w.key_switches, 0};
}

static struct held lower(const struct lowering *l) {
    struct held x = raised(l->steps, *l->x);
    struct scaled_step step = {
        is_folded(l->program, l->term) && set_levels(l->steps->set) != 1 ? STEP_FOLDED_MATRIX
                                                                         : STEP_MATRIX,
        x.step, .coefficient = l->wanted / x.factor, .matrix = plain_of_term(l->program, l->term),
        .parts = parts_of_term(l->program, l->term)};
    struct held product = made(add_step(l->steps, step), l->wanted);
    if (step.kind == STEP_FOLDED_MATRIX)
        product.step =
            moved(l->steps, product, (struct part){0, l->term->form.length}, 0, l->wanted);
    return product;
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
