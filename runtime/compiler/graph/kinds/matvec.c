/* A plain matrix times a term. */
#include "runtime/compiler/graph/kinds.h"

#include "runtime/nodes/blocks.h"
#include "runtime/nodes/sparse_layout.h"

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

static void in_clear(const struct clear_operands *o, double *values) {
    matrix_times(o->plain, o->x.at, values);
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
    return !p->lacks_details && !plain_of_term(p, term)->sparsity.spans &&
           work_by(block_matrix_work, p, term).plain_products >
               2 * work_by(folded_matrix_work, p, term).plain_products + LEAST_SAVED;
}

static struct block_work sparse_work(tutti_matrix *matrix, size_t width) {
    struct linear_map map = map_of(matrix);
    return width > 1
               ? plan_sparse(matrix, width).work
               : (struct block_work){(double)map_products(&map), .rescalings = (double)map.rows};
}

static struct work work(const tutti_program *p, const struct term *term) {
    tutti_matrix *matrix = plain_of_term(p, term);
    struct block_work w =
        matrix->sparsity.spans
            ? sparse_work(matrix, p->width)
            : work_by(is_folded(p, term) ? folded_matrix_work : block_matrix_work, p, term);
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
                                    .values = in_clear,
                                    .gathers = GATHERS_NEVER,
                                    .work = work,
                                    .lower = lower};
