/* The kernels on residues, with operands that stay in the cache. Row 0 takes the result. */
#include "bench/common/rows.h"
#include "bench/common/setup.h"
#include "bench/suite/suite.h"

enum { LIMBS = 3, TERMS = 4, DIGIT_BITS = 3, GALOIS = 5, LOG_REPEAT = 2 };
enum { PACKED_NARROW_BITS = 24, PACKED_WIDE_BITS = 48 }; /* three quarters of a word */
/* Two results, the terms' operands, and a pair of key rows for each term. */
enum { FIRST_OPERAND = 2, FIRST_KEY = FIRST_OPERAND + TERMS, ROWS = FIRST_KEY + 2 * TERMS };

static const struct operand plain = {.galois = 1}, permuted = {.galois = GALOIS},
                            repeated = {.galois = 1, .log_repeat = LOG_REPEAT};

static struct operand operand_at(const struct rows *rows, unsigned term, struct operand view) {
    view.row = row_at(rows, FIRST_OPERAND + term);
    return view;
}

static struct combination combination_of(const struct rows *rows) {
    struct combination c = {.count = LIMBS, .constant = rows->modulus.p / 2};
    for (unsigned i = 0; i < LIMBS; i++) {
        c.rows[i] = row_at(rows, FIRST_OPERAND + i);
        c.weights[i] = rows->modulus.p / (i + 2);
        c.bounds[i] = rows->modulus.p;
    }
    return c;
}

static void combine(const struct rows *rows) {
    struct combination c = combination_of(rows);
    rows->modulus.kernels->combine(&rows->modulus, row_at(rows, 0), &c, rows->n);
}

static void lift(const struct rows *rows) {
    struct combination c = combination_of(rows);
    rows->modulus.kernels->lift(&rows->modulus, row_at(rows, 0), &c, rows->modulus.log_n);
}

static void add_lift(const struct rows *rows) {
    const struct modulus *m = &rows->modulus;
    struct combination c = combination_of(rows);
    m->kernels->add_lift(m, row_at(rows, 0), &c,
                         &(struct addend){row_at(rows, 1), m->p / 3, m->p / 5});
}

static void sum(const struct rows *rows) {
    struct product terms[TERMS];
    for (unsigned i = 0; i < TERMS; i++)
        terms[i] = (struct product){.x = operand_at(rows, i, plain),
                                    .y = operand_at(rows, TERMS + i, plain)};
    rows->modulus.kernels->sum(&rows->modulus, row_at(rows, 0), (struct sum){terms, TERMS});
}

/* The key rows are interleaved tile by tile, as in a panel. */
static void dot_through(const struct rows *rows, struct operand view, bool packed) {
    const struct modulus *m = &rows->modulus;
    size_t pair_bytes = m->kernels->word_bytes * (TILE + (packed ? TILE / 2 : TILE));
    uint32_t stride = (uint32_t)(TERMS * pair_bytes);
    const char *panel = row_at(rows, FIRST_KEY);
    struct key_term terms[TERMS];
    for (unsigned i = 0; i < TERMS; i++)
        terms[i] = (struct key_term){operand_at(rows, i, view), panel + i * pair_bytes, stride,
                                     stride, NULL};
    struct dot dot = {.terms = terms,
                      .count = TERMS,
                      .out = {row_at(rows, 0), row_at(rows, 1)},
                      .packed = packed};
    m->kernels->dot(m, &dot, 1, 0, rows->n);
}

static void dot_plain(const struct rows *rows) {
    dot_through(rows, plain, false);
}

static void dot_permuted(const struct rows *rows) {
    dot_through(rows, permuted, false);
}

static void dot_repeated(const struct rows *rows) {
    dot_through(rows, repeated, false);
}

/* Any bits unpack to residues of the right width, which is all that the time depends on. */
static void dot_packed(const struct rows *rows) {
    dot_through(rows, plain, true);
}

/* LL13's AccMul: the results, then the encodings, the scratch and the key. */
enum { LANES = 16, OFFSETS = 32, OPERANDS = 2 * (OFFSETS + LANES / 2 - 1) };
enum { FIRST_ENCODING = 2 * LANES, SCRATCH = 3 * LANES, SHARED_ROWS = SCRATCH + 1 + 2 * OFFSETS };

static void window_dots(const struct rows *rows) {
    struct operand operands[OPERANDS];
    struct window windows[LANES];
    for (unsigned i = 0; i < OPERANDS; i++)
        operands[i] = (struct operand){row_at(rows, FIRST_ENCODING + i % LANES),
                                       1 + i % (OPERANDS / 2) / 8 * 4, 0};
    for (unsigned i = 0; i < LANES; i++)
        windows[i] = (struct window){i / 8 * OPERANDS / 2 + i % 8,
                                     {row_at(rows, 2 * i), row_at(rows, 2 * i + 1)}};
    struct window_dots dots = {{row_at(rows, SCRATCH + 1), OFFSETS, false},
                               operands,
                               windows,
                               OPERANDS,
                               LANES,
                               row_at(rows, SCRATCH)};
    rows->modulus.kernels->window_dots(&rows->modulus, &dots, 0, rows->n);
}

static void series(const struct rows *rows) {
    const void *in[LANES];
    void *out[2 * LANES];
    for (unsigned i = 0; i < LANES; i++)
        in[i] = row_at(rows, FIRST_ENCODING + i);
    for (unsigned i = 0; i < 2 * LANES; i++)
        out[i] = row_at(rows, i);
    struct series_sums sums = {
        {row_at(rows, SCRATCH + 1), 2 * LANES, false}, in, out, LANES, 2 * LANES};
    rows->modulus.kernels->series(&rows->modulus, &sums, 0, rows->n);
}

/* A dense layer on a ciphertext for each feature, and the baby steps of a search. The results come
 * first, then the operands, the weights and the scratch. All sums read the same weights. */
enum { SUMS = 32, SCALAR_TERMS = 128, PLAIN_TERMS = 32, FIRST_TERM = 2 * SUMS };
enum { WEIGHTS = FIRST_TERM + 2 * SCALAR_TERMS, SUM_SCRATCH = WEIGHTS + PLAIN_TERMS / 2 };
enum { SUM_ROWS = SUM_SCRATCH + (WEIGHTED_SCRATCH_BYTES / sizeof(uint32_t) >> LEAST_TIMED_LOG_N) };

static void weighted_sums(const struct rows *rows, bool is_plain) {
    const struct modulus *m = &rows->modulus;
    const void *in[2 * SCALAR_TERMS], *weights[SUMS];
    void *out[2 * SUMS];
    for (unsigned i = 0; i < 2 * SCALAR_TERMS; i++)
        in[i] = row_at(rows, FIRST_TERM + i);
    for (unsigned i = 0; i < 2 * SUMS; i++)
        out[i] = row_at(rows, i), weights[i / 2] = row_at(rows, WEIGHTS);
    struct weighted_sums sums = {
        in, out, weights, is_plain ? PLAIN_TERMS : SCALAR_TERMS, SUMS, row_at(rows, SUM_SCRATCH),
        0};
    (is_plain ? m->kernels->plain_sums : m->kernels->scalar_sums)(m, &sums, 0, rows->n >> is_plain);
}

static void scalar_sums(const struct rows *rows) {
    weighted_sums(rows, false);
}

static void plain_sums(const struct rows *rows) {
    weighted_sums(rows, true);
}

static void unwind(const struct rows *rows) {
    rows->modulus.kernels->unwind(&rows->modulus, row_at(rows, 0), operand_at(rows, 0, plain), 0,
                                  rows->n / TILE);
}

static void pack_tiles(const struct rows *rows) {
    size_t bytes = TILE * rows->modulus.kernels->word_bytes;
    const char *first = row_at(rows, 0), *second = row_at(rows, 1);
    char *tiles = row_at(rows, FIRST_KEY);
    for (size_t at = 0; at < rows->n / TILE * bytes; at += bytes)
        rows->modulus.kernels->pack_tile(tiles + at / 2 * 3, first + at, second + at);
}

static void mask(const struct rows *rows) {
    rows->modulus.kernels->mask(row_at(rows, 0), row_at(rows, 1), DIGIT_BITS, rows->n);
}

static void digit(const struct rows *rows) {
    rows->modulus.kernels->digit(&rows->modulus, row_at(rows, 0), row_at(rows, 1), DIGIT_BITS, 1);
}

static void gadget(const struct rows *rows) {
    void *digits[] = {row_at(rows, 0), row_at(rows, 1)};
    rows->modulus.kernels->gadget(&rows->modulus, digits, row_at(rows, 2), 512, 2);
}

static void add_halfwords(const struct rows *rows) {
    const uint16_t *terms[] = {row_at(rows, 1), row_at(rows, 2)};
    rows->modulus.kernels->add_halfwords(row_at(rows, 0), terms, 2, rows->n);
}

static void prepare(const struct rows *rows) {
    struct modulus m = rows->modulus;
    m.kernels->prepare(&m, rows->root, rows->tables.base);
}

static const struct kernel {
    const char *name;
    void (*run)(const struct rows *rows);
    bool every_size;
    unsigned rows;
} kernels[] = {
    {"ntt_forward", rows_forward, true, ROWS},
    {"ntt_inverse", rows_inverse, true, ROWS},
    {"combine", combine, false, ROWS},
    {"lift", lift, false, ROWS},
    {"add_lift", add_lift, false, ROWS},
    {"sum", sum, false, ROWS},
    {"dot", dot_plain, false, ROWS},
    {"dot_permuted", dot_permuted, false, ROWS},
    {"dot_repeated", dot_repeated, false, ROWS},
    {"window_dots", window_dots, false, SHARED_ROWS},
    {"series", series, false, SHARED_ROWS},
    {"scalar_sums", scalar_sums, false, SUM_ROWS},
    {"plain_sums", plain_sums, false, SUM_ROWS},
    {"unwind", unwind, false, ROWS},
    {"pack_tile", pack_tiles, false, ROWS},
    {"mask", mask, false, ROWS},
    {"digit", digit, false, ROWS},
    {"gadget", gadget, false, ROWS},
    {"add_halfwords", add_halfwords, false, ROWS},
    {"prepare", prepare, false, ROWS},
};

struct kernel_case {
    const struct kernel *kernel;
    struct shape shape;
};

static void time_kernel(struct bench *bench, const void *args) {
    const struct kernel_case *c = args;
    struct rows rows = rows_create(c->shape, c->kernel->rows);
    while (bench_running(bench))
        c->kernel->run(&rows);
    bench_time_per(bench, "per_word", rows.n);
    rows_free(&rows);
}

static void add_sizes(const struct kernel *kernel, enum isa isa, unsigned bits) {
    unsigned most = kernel->every_size ? MOST_TIMED_LOG_N : LEAST_TIMED_LOG_N;
    for (unsigned log_n = LEAST_TIMED_LOG_N; log_n <= most; log_n++) {
        struct kernel_case c = {kernel, {isa, bits, log_n}};
        bench_add(time_kernel, TIME_LOOP, &c, sizeof c, "%s/%s/bits:%u/n:%u", kernel->name,
                  isa_name(isa), bits, 1U << log_n);
    }
}

void add_residue_kernels(enum isa isa) {
    for (size_t k = 0; k < LENGTH(kernels); k++)
        for (unsigned i = 0; i < PRIME_CLASSES; i++)
            add_sizes(&kernels[k], isa, prime_bits[i]);
    static const struct kernel packed = {"dot_packed", dot_packed, false, ROWS};
    add_sizes(&packed, isa, PACKED_NARROW_BITS);
    add_sizes(&packed, isa, PACKED_WIDE_BITS);
}
