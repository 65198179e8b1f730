#include "runtime/nodes/blocks.h"

#include "kernels/scalar.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/links.h"
#include "runtime/nodes/sparse_layout.h"

#include <stdlib.h>
#include <string.h>

struct product_job {
    struct nodes *list;
    tutti_matrix *matrix;
    double factor;
    struct block_layout layout;
    struct block_shape shape;
    unsigned level;    /* of the operands */
    size_t places;     /* that a sum may read */
    node_id *operands; /* by place */
    /* Whether a weight is not zero, by sum and then by place. Scalars have one for a whole batch of
     * sums. */
    bool *is_read;
    const bool *chained; /* the places of the last chain */
    node_id chain;
};

static void *scratch_for(struct nodes *list, size_t count, size_t size) {
    void *memory = list->failed ? NULL : calloc(count + 1, size);
    if (!memory)
        (void)nodes_fail(list, FAULT_MEMORY, "out of memory for a matrix product; free some");
    return memory;
}

static bool has_any(const bool *flags, size_t count) {
    return memchr(flags, true, count);
}

/* Neighbours that read the same places share a chain, and so are recorded together. */
static node_id add_sum(struct product_job *job, enum operation operation, size_t sum,
                       const bool *is_read) {
    if (!job->chained || memcmp(job->chained, is_read, job->places) != 0) {
        job->chain = 0;
        for (size_t place = 0; place < job->places; place++)
            if (is_read[place])
                job->chain = nodes_link(job->list, job->chain, job->operands[place], place);
    }
    job->chained = is_read;
    struct node node = {operation,
                        {job->chain},
                        .matrix = job->matrix,
                        .matrix_use = {job->factor, .sum = (uint32_t)sum}};
    if (operation == OP_DIAGONALS)
        node.layout = job->layout;
    return nodes_add(job->list, node);
}

/* ---- A ciphertext for each value ---- */

static void by_scalars(struct product_job *job, node_id *out) {
    const tutti_matrix *m = job->matrix;
    job->is_read = scratch_for(job->list, m->rows / MAX_WEIGHTED_SUMS + 1, m->columns);
    for (size_t first = 0; first < m->rows && !job->list->failed; first += MAX_WEIGHTED_SUMS) {
        size_t end = m->rows - first < MAX_WEIGHTED_SUMS ? m->rows : first + MAX_WEIGHTED_SUMS;
        bool *is_read = job->is_read + first / MAX_WEIGHTED_SUMS * m->columns;
        for (size_t i = first; i < end; i++) {
            struct map_row row = matrix_row_at(m, i);
            for (size_t k = 0; k < row.count; k++)
                is_read[column_in(row, k)] |= row.entries[k] != 0;
        }
        is_read[0] |= !has_any(is_read, m->columns);
        for (size_t row = first; row < end; row++)
            out[row] = add_sum(job, OP_COMBINATION, row, is_read);
    }
}

/* ---- Finding the diagonals ---- */

/* Describes those of one part of the result, by input and then by diagonal. */
static void survey_part(const struct product_job *job, size_t part, struct diagonal *diagonals) {
    const tutti_matrix *m = job->matrix;
    const struct block_shape *s = &job->shape;
    size_t count = s->babies * s->giants;
    memset(diagonals, 0, s->inputs * count * sizeof *diagonals);
    unsigned log_width = floor_log2(s->width);
    for (size_t i = part * s->width; i < m->rows && i < (part + 1) * s->width; i++) {
        struct map_row row = matrix_row_at(m, i);
        double sign = fingerprint_sign(i);
        for (size_t k = 0; k < row.count; k++) {
            size_t column = column_in(row, k);
            add_to_diagonal(
                &diagonals[(column >> log_width) * count + ((column - i) & (count - 1))],
                row.entries[k], sign);
        }
    }
    for (size_t i = 0; i < s->inputs * count; i++)
        diagonals[i].squares *= (double)s->rows;
}

/* A part that is all zero still takes one diagonal, which makes it a ciphertext. */
static void mark_part(const struct product_job *job, size_t part, const struct diagonal *diagonal) {
    const struct block_shape *s = &job->shape;
    bool *is_read = job->is_read + part * s->giants * job->places;
    for (size_t input = 0; input < s->inputs; input++)
        for (size_t giant = 0; giant < s->giants; giant++)
            for (size_t baby = 0; baby < s->babies; baby++)
                is_read[giant * job->places + input * s->babies + baby] = diagonal++->largest > 0;
    is_read[0] |= !has_any(is_read, s->giants * job->places);
}

/* Fills `is_read`, and gives the deviation that rounding adds to each part's weights. */
static void survey(struct product_job *job, double *roundings) {
    const struct set *set = job->list->set;
    size_t count = job->shape.giants * job->places;
    double scale = set->scales[job->level];
    job->is_read = scratch_for(job->list, job->shape.results, count);
    struct diagonal *diagonals = scratch_for(job->list, count, sizeof *diagonals);
    for (size_t part = 0; diagonals && part < job->shape.results; part++) {
        survey_part(job, part, diagonals);
        mark_part(job, part, diagonals);
        roundings[part] = rounding_of_diagonals(set, scale, fabs(job->factor), diagonals, count);
    }
    free(diagonals);
}

/* ---- Steps ---- */

static node_id rotated(const struct product_job *job, node_id x, size_t positions) {
    return nodes_rotate(job->list, x, (int64_t)(positions * job->shape.rows), NULL);
}

static node_id plus_rotated(const struct product_job *job, node_id x, size_t positions) {
    return nodes_add_rotated(job->list, x, (int64_t)(positions * job->shape.rows), NULL);
}

/* Copies that fill the ciphertext may go either way round, and so take the keys of sums. */
static node_id with_copies(const struct product_job *job, node_id x) {
    size_t width = job->shape.width, reach = job->shape.period << job->layout.log_copies;
    for (size_t step = job->shape.period; step < reach; step *= 2)
        x = plus_rotated(job, x, reach == width ? step : width - step);
    return x;
}

/* A baby is its source rotated by its lowest bit. Those of one source are neighbours, so that they
 * share its digits. */
static void add_babies(const struct product_job *job, node_id *babies, bool *is_needed) {
    size_t count = job->shape.babies;
    for (size_t baby = count - 1; baby > 0; baby--)
        is_needed[baby & (baby - 1)] |= is_needed[baby];
    for (size_t source = 0; source < count; source++)
        for (size_t step = 1; step < count && !(source & step); step *= 2)
            if (is_needed[source + step])
                babies[source + step] = rotated(job, babies[source], step);
}

static void add_baby_steps(const struct product_job *job) {
    bool *is_needed = scratch_for(job->list, job->places, sizeof *is_needed);
    for (size_t sum = 0; is_needed && sum < job->shape.results * job->shape.giants; sum++)
        for (size_t place = 0; place < job->places; place++)
            is_needed[place] |= job->is_read[sum * job->places + place];
    for (size_t first = 0; is_needed && first < job->places; first += job->shape.babies)
        add_babies(job, job->operands + first, is_needed + first);
    free(is_needed);
}

/* A balanced tree of sums, whose right halves are rotated. Sums that are 0 are left out. */
static node_id add_giant_steps(const struct product_job *job, node_id *sums) {
    for (size_t step = 1; step < job->shape.giants; step *= 2)
        for (size_t left = 0; left < job->shape.giants; left += 2 * step) {
            if (!sums[left + step])
                continue;
            node_id right = rotated(job, sums[left + step], step * job->shape.babies);
            sums[left] = nodes_plus(job->list, sums[left], right);
        }
    return sums[0];
}

/* ---- Several values in a ciphertext ---- */

static node_id assemble(const struct product_job *job, size_t part, node_id *sums, node_id origin,
                        double rounding) {
    size_t before = job->list->all.count;
    node_id y = add_giant_steps(job, sums);
    uint32_t nodes = (uint32_t)(job->list->all.count - before);
    for (size_t step = job->shape.fold; step < job->shape.width; step *= 2)
        y = plus_rotated(job, y, step);
    return nodes_add(job->list, (struct node){OP_ASSEMBLED,
                                              {y, origin},
                                              .layout = job->layout,
                                              .matrix = job->matrix,
                                              .matrix_use = {job->factor, .part = (uint32_t)part},
                                              .remark = {.count = nodes, .factor = rounding}});
}

/* The sums of several parts come together, so that one pass over the babies serves them all. */
static void add_parts(struct product_job *job, node_id origin, const double *roundings,
                      node_id *out) {
    size_t giants = job->shape.giants, results = job->shape.results,
           together = (MAX_WEIGHTED_SUMS + giants - 1) / giants;
    node_id *sums = scratch_for(job->list, together * giants, sizeof *sums);
    for (size_t first = 0; first < results && !job->list->failed; first += together) {
        size_t count = results - first < together ? results - first : together;
        for (size_t i = 0; i < count * giants; i++) {
            const bool *is_read = job->is_read + (first * giants + i) * job->places;
            sums[i] = has_any(is_read, job->places)
                          ? add_sum(job, OP_DIAGONALS, first * giants + i, is_read)
                          : 0;
        }
        for (size_t part = first; part < first + count; part++)
            out[part] =
                assemble(job, part, sums + (part - first) * giants, origin, roundings[part]);
    }
    free(sums);
}

static void by_diagonals(struct product_job *job, node_id *out) {
    double *roundings = scratch_for(job->list, job->shape.results, sizeof *roundings);
    node_id origin = 0;
    survey(job, roundings);
    for (size_t place = 0; place < job->places; place += job->shape.babies)
        origin = nodes_link(job->list, origin, job->operands[place], place);
    job->operands[0] = with_copies(job, job->operands[0]);
    add_baby_steps(job);
    add_parts(job, origin, roundings, out);
    free(roundings);
}

/* ---- Products ---- */

static bool take_operands(struct product_job *job, const node_id *x) {
    node_id lowest = x[0];
    for (size_t i = 0; i < job->shape.inputs; i++)
        lowest =
            facts_of(job->list, x[i]).level < facts_of(job->list, lowest).level ? x[i] : lowest;
    if (job->list->failed || !require_matrix_fits(job->list, lowest, job->matrix, job->factor))
        return false;
    job->level = facts_of(job->list, lowest).level;
    job->operands = scratch_for(job->list, job->places, sizeof *job->operands);
    for (size_t i = 0; job->operands && i < job->shape.inputs; i++)
        job->operands[i * job->shape.babies] = nodes_lower(job->list, x[i], job->level);
    return job->operands && !job->list->failed;
}

static struct block_layout layout_for(tutti_matrix *m, struct block_problem problem) {
    size_t width = problem.slots / problem.rows;
    uint8_t log_width = (uint8_t)floor_log2(width);
    if (!m->sparsity.spans || width == 1)
        return choose_block_layout(problem);
    return (struct block_layout){(uint8_t)floor_log2(problem.rows), log_width,
                                 .log_fold = log_width, plan_sparse(m, width).log_babies};
}

static void add_blocks(struct product_job job, const node_id *x, uint32_t rows, bool may_fold,
                       node_id *out) {
    const tutti_matrix *m = job.matrix;
    unsigned slots = job.list->set->slots;
    struct facts first = facts_of(job.list, x[0]);
    bool may_copy = first.padding == PADDING_ZERO && first.count <= m->columns * rows;
    job.layout = layout_for(
        job.matrix, (struct block_problem){m->rows, m->columns, slots, rows, may_copy, may_fold});
    job.shape = block_shape_of(job.layout, m->rows, m->columns, slots);
    job.places = job.shape.inputs * job.shape.babies;
    if (take_operands(&job, x))
        (job.shape.width == 1 ? by_scalars : by_diagonals)(&job, out);
    if (job.list->failed)
        memset(out, 0, job.shape.results * sizeof *out);
    free(job.operands);
    free(job.is_read);
}

void nodes_block_matrix(struct nodes *list, const node_id *x, tutti_matrix *matrix, double factor,
                        uint32_t rows, node_id *out) {
    add_blocks((struct product_job){list, matrix, .factor = factor}, x, rows, false, out);
}

void nodes_folded_matrix(struct nodes *list, const node_id *x, tutti_matrix *matrix, double factor,
                         uint32_t rows, node_id *out) {
    add_blocks((struct product_job){list, matrix, .factor = factor}, x, rows, true, out);
}

struct block_work block_matrix_work(size_t matrix_rows, size_t matrix_columns, unsigned slots,
                                    uint32_t rows) {
    struct block_problem problem = {matrix_rows, matrix_columns, slots, rows, true, false};
    return work_of_layout(problem, choose_block_layout(problem));
}

struct block_work folded_matrix_work(size_t matrix_rows, size_t matrix_columns, unsigned slots,
                                     uint32_t rows) {
    struct block_problem problem = {matrix_rows, matrix_columns, slots, rows, true, true};
    return work_of_layout(problem, choose_block_layout(problem));
}
