#include "runtime/nodes/block_layout.h"

#include "kernels/scalar.h"

static size_t least(size_t x, size_t y) {
    return x < y ? x : y;
}

static size_t parts_for(size_t length, size_t width) {
    return (length + width - 1) / width;
}

static uint8_t ceiling_log2(size_t x) {
    return (uint8_t)bit_length(x - 1);
}

/* ---- Shapes ---- */

bool is_block_layout(struct block_layout layout, unsigned slots) {
    int log_width = (int)floor_log2(slots) - layout.log_rows;
    return log_width > 0 && layout.log_period + layout.log_copies <= log_width &&
           layout.log_fold <= log_width &&
           layout.log_babies <= least(layout.log_period, layout.log_fold) && !layout.zero;
}

struct block_shape block_shape_of(struct block_layout layout, size_t matrix_rows,
                                  size_t matrix_columns, unsigned slots) {
    size_t width = slots >> layout.log_rows, period = (size_t)1 << layout.log_period,
           fold = (size_t)1 << layout.log_fold;
    return (struct block_shape){(size_t)1 << layout.log_rows,
                                width,
                                period,
                                fold,
                                parts_for(matrix_columns, width),
                                parts_for(matrix_rows, width),
                                (size_t)1 << layout.log_babies,
                                least(period, fold) >> layout.log_babies};
}

/* A sum is rotated by its giant step afterwards, so its diagonals lie that much further on. */
double block_entry(const tutti_matrix *matrix, const struct block_shape *s, size_t sum,
                   size_t place, size_t position) {
    unsigned log_giants = floor_log2(s->giants), log_babies = floor_log2(s->babies);
    size_t giant = sum & (s->giants - 1), baby = place & (s->babies - 1);
    return matrix_entry_at(
        matrix, (sum >> log_giants) * s->width + ((position - giant * s->babies) & (s->fold - 1)),
        (place >> log_babies) * s->width + ((position + baby) & (s->period - 1)));
}

/* ---- Work ---- */

static size_t filled_diagonals(const struct block_shape *s, size_t rows, size_t columns) {
    return rows && columns ? least(s->babies * s->giants, rows + columns - 1) : 0;
}

/* Those of all the blocks that have that many rows. */
static double diagonals_across(const struct block_shape *s, size_t rows, size_t columns) {
    size_t whole = columns / s->width;
    return (double)(whole * filled_diagonals(s, rows, s->width) +
                    filled_diagonals(s, rows, columns % s->width));
}

/* All rotations are by powers of two, but for those that make only a few copies. So the diagonals
 * below the main one take some more to reach, if the others leave a gap before them. */
struct block_work work_of_layout(struct block_problem p, struct block_layout layout) {
    if (p.rows == p.slots)
        return (struct block_work){(double)p.matrix_rows * (double)p.matrix_columns,
                                   .rescalings = (double)p.matrix_rows};
    struct block_shape s = block_shape_of(layout, p.matrix_rows, p.matrix_columns, p.slots);
    size_t rows = least(p.matrix_rows, s.width), columns = least(p.matrix_columns, s.width),
           whole = p.matrix_rows / s.width,
           giants = least(s.giants, parts_for(columns, s.babies) + parts_for(rows - 1, s.babies)),
           detour = rows > 1 ? floor_log2(s.giants / giants) : 0,
           folds = floor_log2(s.width / s.fold),
           steps = ceiling_log2(rows > 1 ? s.babies * s.giants : giants * s.babies);
    return (struct block_work){
        .plain_products = (double)whole * diagonals_across(&s, s.width, p.matrix_columns) +
                          diagonals_across(&s, p.matrix_rows % s.width, p.matrix_columns),
        .key_switches = (double)(layout.log_copies + s.inputs * (s.babies - 1) +
                                 s.results * (giants - 1 + detour) + folds),
        .rescalings = (double)(s.results * giants),
        .rotation_keys = (double)(steps + layout.log_copies + folds)};
}

static double time_of(struct block_problem p, struct block_layout layout) {
    return time_of_work(work_of_layout(p, layout));
}

static void try_babies(struct block_problem p, struct block_layout layout,
                       struct block_layout *best) {
    for (; layout.log_babies <= least(layout.log_period, layout.log_fold); layout.log_babies++)
        if (time_of(p, layout) < time_of(p, *best))
            *best = layout;
}

struct block_layout choose_block_layout(struct block_problem p) {
    uint8_t log_rows = (uint8_t)floor_log2(p.rows),
            log_width = (uint8_t)floor_log2(p.slots / p.rows);
    const struct block_layout plain = {log_rows, .log_period = log_width, .log_fold = log_width};
    struct block_layout best = plain, copied = plain, folded = plain;
    try_babies(p, plain, &best);
    copied.log_period = ceiling_log2(p.matrix_columns);
    if (p.may_copy && copied.log_period < log_width) {
        size_t reach = p.matrix_rows + ((size_t)1 << copied.log_period) - 1;
        copied.log_copies = (uint8_t)(least(ceiling_log2(reach), log_width) - copied.log_period);
        try_babies(p, copied, &best);
    }
    folded.log_fold = ceiling_log2(p.matrix_rows);
    if (p.may_fold && folded.log_fold < log_width)
        try_babies(p, folded, &best);
    return best;
}
