/* Sums of products, dot products with key rows, and the ways in which both read their operands. */
#include "tests/kernels/harness.h"

#include <string.h>

/* ---- The schoolbook ---- */

/* x(X^g) at psi^e is x at psi^(e g). */
static uint64_t operand_at(const struct subject *s, struct operand x, size_t i) {
    if (x.galois == 1)
        return get(s, x.row, i >> x.log_repeat);
    size_t exponent = (2 * mirrored(i, s->log_n) + 1) * x.galois % (2 * s->n);
    return get(s, x.row, mirrored(exponent / 2, s->log_n));
}

static uint64_t sum_at(const struct subject *s, struct sum sum, size_t i) {
    uint64_t total = 0;
    for (unsigned t = 0; t < sum.count; t++) {
        const struct product *term = &sum.terms[t];
        uint64_t x = operand_at(s, term->x, i), y = term->y.row ? operand_at(s, term->y, i) : 1;
        total = mul_add(term->negate ? s->p - x : x, y, total, s->p);
    }
    return total;
}

/* ---- Operands ---- */

enum { STOCK = 4, MOST_TERMS = 1100 };

/* Terms draw on a few rows, so that thousands of them cost little memory. */
struct stock {
    const struct subject *s;
    enum pattern pattern;
    const void *rows[STOCK];
};

static struct stock stock_of(const struct subject *s, enum pattern pattern) {
    struct stock stock = {.s = s, .pattern = pattern};
    for (unsigned k = 0; k < STOCK; k++)
        stock.rows[k] = row_below(s, s->p, pattern);
    return stock;
}

static uint32_t random_galois(const struct subject *s) {
    return (uint32_t)(2 * random_below(s->n) + 1);
}

/* A dot whose terms are all read in one way may get a loop of its own. */
enum reading { IN_ORDER, PERMUTED, REPEATED, MIXED, READINGS };

static uint32_t random_log_repeat(const struct subject *s) {
    return (uint32_t)random_below(s->log_n) + 1;
}

static struct operand operand_read(const struct stock *stock, enum reading reading,
                                   uint32_t log_repeat) {
    if (reading == MIXED) {
        reading = (enum reading)random_below(MIXED);
        log_repeat = random_log_repeat(stock->s);
    }
    return (struct operand){stock->rows[random_below(STOCK)],
                            reading == PERMUTED ? random_galois(stock->s) : 1,
                            reading == REPEATED ? log_repeat : 0};
}

static struct operand random_operand(const struct stock *stock) {
    return operand_read(stock, MIXED, 0);
}

/* With the largest residues every term is a plain product, to fill the accumulator fastest. */
static struct sum random_sum(const struct stock *stock, unsigned count, bool with_products) {
    struct product *terms = scratch((count + 1) * sizeof *terms);
    bool mixed = stock->pattern != LARGEST;
    for (unsigned t = 0; t < count; t++) {
        terms[t] = (struct product){.x = random_operand(stock), .negate = mixed && random_below(2)};
        if (with_products && (!mixed || random_below(4)))
            terms[t].y = random_operand(stock);
    }
    return (struct sum){terms, count};
}

/* ---- Sums ---- */

/* Accumulators fold after 15, 63, 255 or 1023 products, by the width of the prime. */
static const unsigned term_counts[] = {0, 1, 2, 15, 16, 17, 64, 257, 1024, MOST_TERMS};
enum { SHORT_COUNTS = 6 }; /* those up to 17 */

static void check_sum(const struct subject *s, struct sum sum, void *dst) {
    void *expected = blank_row(s);
    for (size_t i = 0; i < s->n; i++)
        put(s, expected, i, sum_at(s, sum, i));
    s->kernels->sum(s->m, dst, sum);
    expect_rows(s, dst, expected, s->n);
}

static void check_alone(const struct subject *s, struct operand x) {
    check_sum(s, (struct sum){&(struct product){.x = x}, 1}, blank_row(s));
}

static void check_every_automorphism(const struct subject *s) {
    void *row = row_below(s, s->p, RANDOM);
    for (uint32_t galois = 1; galois < 2 * s->n; galois += 2)
        check_alone(s, (struct operand){row, galois, 0});
}

static void check_outer_automorphisms(const struct subject *s) {
    void *row = row_below(s, s->p, RANDOM);
    check_alone(s, (struct operand){row, (uint32_t)(2 * s->n - 1), 0});
    check_alone(s, (struct operand){row, random_galois(s), 0});
}

static void operands_are_read_through_automorphisms(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_every_automorphism);
    for_each_subject(MAX_LOG_N, check_outer_automorphisms);
}

static void check_repetitions(const struct subject *s) {
    for (uint32_t log_repeat = 1; log_repeat <= s->log_n; log_repeat++) {
        size_t length = s->n >> log_repeat;
        void *row = scratch(length * s->word_bytes + ROW_ALIGN);
        for (size_t i = 0; i < length; i++)
            put(s, row, i, random_below(s->p));
        check_alone(s, (struct operand){row, 1, log_repeat});
    }
}

static void short_operands_are_repeated(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N + 2, check_repetitions);
}

static void check_sums(const struct subject *s) {
    for (enum pattern pattern = RANDOM; pattern <= EXTREMES; pattern++) {
        struct stock stock = stock_of(s, pattern);
        for (size_t i = 0; i < COUNT(term_counts); i++)
            check_sum(s, random_sum(&stock, term_counts[i], true), blank_row(s));
        check_sum(s, random_sum(&stock, 40, false), blank_row(s));
    }
}

static void sums_of_any_length_are_exact(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_sums);
}

static void check_sum_in_place(const struct subject *s) {
    void *x = row_below(s, s->p, RANDOM), *y = row_below(s, s->p, RANDOM);
    const struct product terms[] = {
        {.x = {y, 5, 0}}, {.x = {x, 1, 0}}, {{x, 1, 0}, {y, 1, 0}, true}};
    check_sum(s, (struct sum){terms, 2}, x);
    check_sum(s, (struct sum){terms, 3}, x);
}

static void a_sum_may_overwrite_a_term(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_sum_in_place);
}

/* ---- Dots ---- */

/* MOST_TERMS pairs of key rows, interleaved by tile. Pair t holds stock rows t and t + 1. */
struct stocked_panel {
    struct stock stock;
    bool packed;
    size_t term_bytes, stride;
    char *tiles;
};

/* The only code here that knows how a tile is stored. */
static void store_tile(const struct stocked_panel *panel, char *tile, unsigned term, size_t begin) {
    const struct subject *s = panel->stock.s;
    size_t quarter_bits = 2 * s->word_bytes, half_bytes = s->word_bytes / 2;
    for (size_t i = 0; i < TILE; i++) {
        uint64_t first = get(s, panel->stock.rows[term % STOCK], begin + i);
        uint64_t second = get(s, panel->stock.rows[(term + 1) % STOCK], begin + i);
        if (panel->packed) {
            put(s, tile, i, first | second >> 2 * quarter_bits << 3 * quarter_bits);
            memcpy(tile + TILE * s->word_bytes + i * half_bytes, &second, half_bytes);
        } else {
            put(s, tile, i, first);
            put(s, tile, TILE + i, second);
        }
    }
}

static struct stocked_panel panel_from(struct stock stock, bool packed) {
    const struct subject *s = stock.s;
    struct stocked_panel panel = {.stock = stock, .packed = packed};
    panel.term_bytes = TILE * s->word_bytes / 2 * (packed ? 3 : 4);
    panel.stride = MOST_TERMS * panel.term_bytes;
    panel.tiles = scratch(s->n / TILE * panel.stride);
    for (size_t tile = 0; tile < s->n / TILE; tile++)
        for (unsigned t = 0; t < MOST_TERMS; t++)
            store_tile(&panel, panel.tiles + tile * panel.stride + t * panel.term_bytes, t,
                       tile * TILE);
    return panel;
}

static struct stocked_panel panel_of(const struct subject *s, enum pattern pattern, bool packed) {
    return panel_from(stock_of(s, pattern), packed);
}

/* One dot in four takes equal key rows from places that are not consecutive. */
static struct dot random_dot(const struct stocked_panel *panel, unsigned count,
                             enum reading reading) {
    const struct stock *stock = &panel->stock;
    struct key_term *terms = scratch((count + 1) * sizeof *terms);
    uint32_t log_repeat = random_log_repeat(stock->s);
    unsigned places = random_below(4) ? MOST_TERMS : STOCK;
    for (unsigned t = 0; t < count; t++)
        terms[t] = (struct key_term){.x = operand_read(stock, reading, log_repeat),
                                     .key = panel->tiles + t % places * panel->term_bytes,
                                     .stride = (uint32_t)panel->stride};
    struct dot dot = {.terms = terms, .count = count, .packed = panel->packed};
    for (unsigned k = 0; k < 2; k++) {
        dot.extra[k] = random_sum(stock, term_counts[random_below(SHORT_COUNTS)], true);
        dot.out[k] = blank_row(stock->s);
    }
    return dot;
}

static void *expected_dot(const struct stock *stock, const struct dot *dot, unsigned k,
                          size_t begin, size_t end) {
    const struct subject *s = stock->s;
    void *expected = blank_row(s);
    for (size_t i = begin; i < end; i++) {
        uint64_t total = sum_at(s, dot->extra[k], i);
        for (unsigned t = 0; t < dot->count; t++) {
            uint64_t key = get(s, stock->rows[(t + k) % STOCK], i);
            total = mul_add(operand_at(s, dot->terms[t].x, i), key, total, s->p);
        }
        put(s, expected, i, total);
    }
    return expected;
}

/* Words outside the range must keep their junk. */
static void check_dots_on(const struct stock *stock, const struct dot *dots, unsigned count,
                          size_t begin, size_t end) {
    const struct subject *s = stock->s;
    s->kernels->dot(s->m, dots, count, begin, end);
    for (unsigned i = 0; i < count; i++)
        for (unsigned k = 0; k < 2; k++)
            expect_rows(s, dots[i].out[k], expected_dot(stock, &dots[i], k, begin, end), s->n);
}

/* The same keys, read in the same way from other rows. */
static struct dot twin_of(const struct stock *stock, struct dot dot) {
    struct key_term *terms = scratch((dot.count + 1) * sizeof *terms);
    for (unsigned t = 0; t < dot.count; t++) {
        terms[t] = dot.terms[t];
        terms[t].x.row = stock->rows[random_below(STOCK)];
    }
    return (struct dot){.terms = terms,
                        .count = dot.count,
                        .out = {blank_row(stock->s), blank_row(stock->s)},
                        .packed = dot.packed};
}

/* Seven twins split into every size of family. */
static void check_twins(const struct stocked_panel *panel, enum reading reading) {
    enum { TWINS = 7, TERMS = 17 };
    size_t n = panel->stock.s->n;
    struct dot first = random_dot(panel, TERMS, reading), twins[TWINS];
    for (unsigned i = 0; i < TWINS; i++)
        twins[i] = twin_of(&panel->stock, first);
    check_dots_on(&panel->stock, &first, 1, 0, n);
    check_dots_on(&panel->stock, twins, TWINS, 0, n);
}

/* ---- Along the orbit ---- */

/* Step i is the tile with the exponent g_i, by the definition. */
static struct orbit_step *orbit_of(const struct subject *s) {
    struct orbit_step *orbit = scratch(s->n / TILE * sizeof *orbit);
    for (size_t i = 0; i < s->n / TILE; i++) {
        uint64_t sign = i % 2 ? 2 * s->n - 1 : 1;
        uint64_t exponent = mul_add(sign, power(5, s->n - i / 2, 2 * s->n), 0, 2 * s->n);
        orbit[i] =
            (struct orbit_step){(uint32_t)(mirrored(exponent / 2, s->log_n) / TILE),
                                (uint32_t)mul_add(sign, power(5, i / 2, 2 * s->n), 0, 2 * s->n)};
    }
    return orbit;
}

/* Makes the dot's terms rotations of its rows, some conjugated. Returns it with those unwound, for
 * key tiles from `begin` on. */
static struct dot unwound_dot(const struct subject *s, struct dot rotated, size_t begin) {
    struct key_term *terms = (struct key_term *)rotated.terms;
    struct key_term *unwound = copy_of(terms, rotated.count * sizeof *terms);
    for (unsigned t = 0; t < rotated.count; t++) {
        size_t tiles = s->n / TILE + 2 * t;
        char *row = scratch(tiles * TILE * s->word_bytes);
        terms[t].x.galois = t % 3 ? 1 : (uint32_t)(2 * s->n - 1);
        s->kernels->unwind(s->m, row, terms[t].x, begin, tiles);
        terms[t].x.galois =
            (uint32_t)mul_add(terms[t].x.galois, power(5, s->n - t, 2 * s->n), 0, 2 * s->n);
        unwound[t].x.row = row + (size_t)2 * t * TILE * s->word_bytes;
    }
    rotated.terms = unwound;
    rotated.orbit = orbit_of(s);
    return rotated;
}

static void check_orbit(const struct stocked_panel *panel) {
    enum { TWINS = 7, TERMS = 17, BEGIN = 2 };
    const struct subject *s = panel->stock.s;
    const struct orbit_step *orbit = orbit_of(s);
    struct stock keys = {.s = s}; /* as rows, what the panel holds in the orbit's order */
    for (unsigned k = 0; k < STOCK; k++) {
        void *row = blank_row(s);
        for (size_t i = 0; i < s->n; i++)
            put(s, row, (size_t)orbit[i / TILE].tile * TILE + i % TILE,
                get(s, panel->stock.rows[k], i));
        keys.rows[k] = row;
    }
    struct dot first = random_dot(panel, TERMS, IN_ORDER), rotated[TWINS], dots[TWINS];
    for (unsigned i = 0; i < TWINS; i++) {
        rotated[i] = twin_of(&panel->stock, first);
        dots[i] = unwound_dot(s, rotated[i], BEGIN);
    }
    s->kernels->dot(s->m, dots, TWINS, (size_t)BEGIN * TILE, s->n);
    for (unsigned i = 0; i < 2 * TWINS; i++) {
        const char *expected = expected_dot(&keys, &rotated[i / 2], i % 2, 0, s->n);
        for (size_t step = BEGIN; step < s->n / TILE; step++) {
            size_t at = (size_t)orbit[step].tile * TILE * s->word_bytes;
            expect_rows(s, (char *)dots[i / 2].out[i % 2] + at, expected + at, TILE);
        }
    }
}

/* ---- Lazy operands ---- */

/* Every operand is the largest word of a lazy lift, whose first row is as large as it may be. */
static void check_lazy_dots(const struct stocked_panel *panel) {
    const struct subject *s = panel->stock.s;
    uint64_t range = (uint64_t)1 << (s->word_bytes == 4 ? 32 : 52), largest = 0;
    void *lifted = blank_row(s);
    for (uint64_t bound = range; bound > 1; bound -= bound / 4 + 1) {
        struct combination c = {.count = 1,
                                .rows = {row_below(s, bound, LARGEST)},
                                .weights = {1},
                                .bounds = {bound},
                                .lazy = true};
        s->kernels->lift(s->m, lifted, &c, s->log_n);
        for (size_t i = 0; i < s->n; i++)
            largest = get(s, lifted, i) > largest ? get(s, lifted, i) : largest;
    }
    struct stock operands = panel->stock;
    for (unsigned k = 0; k < STOCK; k++)
        operands.rows[k] = row_below(s, largest + 1, LARGEST);
    for (size_t length = 0; length < COUNT(term_counts); length++) {
        struct dot dot = twin_of(&operands, random_dot(panel, term_counts[length], IN_ORDER));
        dot.lazy = true;
        check_dots_on(&panel->stock, &dot, 1, 0, (size_t)2 * TILE);
    }
}

/* ---- Windows and series: each takes the first terms of a panel as a key of its own ---- */

static struct panel key_of(const struct stocked_panel *panel, unsigned terms) {
    size_t tiles = panel->stock.s->n / TILE, tile_bytes = terms * panel->term_bytes;
    char *base = scratch(tiles * tile_bytes);
    for (size_t tile = 0; tile < tiles; tile++)
        memcpy(base + tile * tile_bytes, panel->tiles + tile * panel->stride, tile_bytes);
    return (struct panel){base, terms, panel->packed};
}

/* On two tiles from `begin`. The windows have only their `first`, and receive their rows. */
static void check_window_dots(const struct stocked_panel *panel, unsigned terms,
                              struct window_dots dots, struct window *windows, size_t begin) {
    const struct subject *s = panel->stock.s;
    struct key_term *list = scratch(dots.operand_count * sizeof *list);
    for (unsigned i = 0; i < dots.operand_count; i++)
        list[i].x = dots.operands[i];
    for (unsigned i = 0; i < 2 * dots.count; i++)
        windows[i / 2].out[i % 2] = blank_row(s);
    dots.key = key_of(panel, terms);
    dots.windows = windows;
    dots.scratch = scratch(windows_scratch_bytes(dots.operand_count, terms));
    s->kernels->window_dots(s->m, &dots, begin, begin + 2 * TILE);
    for (unsigned i = 0; i < 2 * dots.count; i++) {
        struct dot dot = {.terms = list + windows[i / 2].first, .count = terms};
        expect_rows(s, windows[i / 2].out[i % 2],
                    expected_dot(&panel->stock, &dot, i % 2, begin, begin + 2 * TILE), s->n);
    }
}

static size_t random_pair_of_tiles(const struct subject *s) {
    return TILE * random_below(s->n / TILE - 1);
}

/* Windows come in runs of neighbours or start anywhere, and each operand is read in its own way. */
static void check_windows(const struct stocked_panel *panel, unsigned terms, unsigned count,
                          unsigned run) {
    unsigned operand_count = terms + 2 * count;
    struct operand *operands = scratch(operand_count * sizeof *operands);
    struct window *windows = scratch(count * sizeof *windows);
    for (unsigned i = 0; i < operand_count; i++)
        operands[i] = operand_read(&panel->stock, random_below(2) ? PERMUTED : IN_ORDER, 0);
    for (unsigned w = 0; w < count; w++)
        windows[w].first = w % run ? windows[w - 1].first + 1 : (unsigned)random_below(count);
    struct window_dots dots = {
        .operands = operands, .operand_count = operand_count, .count = count};
    check_window_dots(panel, terms, dots, windows, random_pair_of_tiles(panel->stock.s));
}

/* As AccMul's: each run of windows has operands of its own, and `run` of those in a row share an
 * automorphism. */
static void check_diagonals(const struct stocked_panel *panel, unsigned terms, unsigned count,
                            unsigned run) {
    unsigned length = terms + run - 1, operand_count = count / run * length;
    struct operand *operands = scratch(operand_count * sizeof *operands);
    struct window *windows = scratch(count * sizeof *windows);
    for (unsigned i = 0; i < operand_count; i++) {
        operands[i] = operand_read(&panel->stock, PERMUTED, 0);
        if (i % length % run)
            operands[i].galois = operands[i - 1].galois;
    }
    for (unsigned w = 0; w < count; w++)
        windows[w].first = w / run * length + w % run;
    struct window_dots dots = {
        .operands = operands, .operand_count = operand_count, .count = count};
    check_window_dots(panel, terms, dots, windows, random_pair_of_tiles(panel->stock.s));
}

/* Signed products are largest when keys lie beside p / 2, and operands are 0 or p - 1. The bits of
 * a position say on which side its keys lie, and which of each four operands are large. */
static void check_signed_extremes(const struct subject *s) {
    enum { WINDOWS = 16, LONGEST = 64, OPERANDS = LONGEST + WINDOWS - 1 };
    static const unsigned lengths[] = {32, 36, LONGEST};
    struct stock stock = {.s = s};
    struct operand operands[OPERANDS];
    struct window windows[WINDOWS];
    void *key = blank_row(s), *rows[] = {blank_row(s), blank_row(s), blank_row(s), blank_row(s)};
    for (size_t i = 0; i < s->n; i++) {
        put(s, key, i, s->p / 2 + i % 2);
        for (unsigned k = 0; k < 4; k++)
            put(s, rows[k], i, (i >> (k + 1) & 1) * (s->p - 1));
    }
    for (unsigned k = 0; k < STOCK; k++)
        stock.rows[k] = key;
    for (unsigned i = 0; i < OPERANDS; i++)
        operands[i] = (struct operand){rows[i % 4], 1, 0};
    for (unsigned w = 0; w < WINDOWS; w++)
        windows[w].first = w;
    struct stocked_panel panel = panel_from(stock, false);
    struct window_dots dots = {.operands = operands, .operand_count = OPERANDS, .count = WINDOWS};
    for (size_t i = 0; i < COUNT(lengths); i++)
        check_window_dots(&panel, lengths[i], dots, windows, 0);
}

static void windows_hold_the_largest_signed_products(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_signed_extremes);
}

/* The kernel's formula, at position i. */
static uint64_t series_at(const struct stock *stock, const struct series_sums *sums, unsigned k,
                          uint64_t psi, size_t i) {
    const struct subject *s = stock->s;
    uint64_t p = s->p, point = power(psi, 2 * mirrored(i, s->log_n) + 1, p), total = 0;
    uint64_t z = power(point, (2 * k + 1) * (s->n / sums->out_count), p), x[MAX_SERIES_TERMS];
    uint64_t lead = get(s, stock->rows[(sums->in_count + k / 2 + k % 2) % STOCK], i);
    for (unsigned t = sums->in_count; t-- > 0;) {
        x[t] = mul_add(get(s, sums->in[t], i), get(s, stock->rows[t % STOCK], i), 0, p);
        total = mul_add(total, z, mul_add(lead, x[t], 0, p), p);
        for (unsigned j = 1; t + j < sums->in_count; j++)
            total = mul_add(get(s, stock->rows[(j + 1) % STOCK], i), x[t + j], total, p);
    }
    return total;
}

static void check_series(const struct stocked_panel *panel, unsigned in_count, unsigned out_count) {
    const struct subject *s = panel->stock.s;
    size_t begin = TILE * random_below(s->n / TILE), end = begin + TILE;
    uint64_t psi = least_negacyclic_root(s->p, s->log_n);
    const void **in = scratch(in_count * sizeof *in);
    void **out = scratch(out_count * sizeof *out), *expected = blank_row(s);
    for (unsigned t = 0; t < in_count; t++)
        in[t] = row_below(s, s->p, panel->stock.pattern);
    for (unsigned k = 0; k < out_count; k++)
        out[k] = blank_row(s);
    struct series_sums sums = {key_of(panel, in_count + out_count / 2), in, out, in_count,
                               out_count};
    s->kernels->series(s->m, &sums, begin, end);
    for (unsigned k = 0; k < out_count; k++) {
        for (size_t i = begin; i < end; i++)
            put(s, expected, i, series_at(&panel->stock, &sums, k, psi, i));
        expect_rows(s, out[k], expected, s->n);
    }
}

/* ---- All of them ---- */

static void check_packing(const struct stocked_panel *panel) {
    const struct subject *s = panel->stock.s;
    void *tile = scratch(panel->term_bytes);
    s->kernels->pack_tile(tile, panel->stock.rows[0], panel->stock.rows[1]);
    expect(memcmp(tile, panel->tiles, panel->term_bytes) == 0);
}

/* Every length and reading on one tile, the short ones again to make a long list; then whole rows.
 */
static void check_panel(struct stocked_panel panel) {
    enum { EVERY_KIND = COUNT(term_counts) * READINGS, MANY = 140 };
    const struct subject *s = panel.stock.s;
    struct dot dots[MANY];
    for (unsigned i = 0; i < MANY; i++) {
        size_t length = i < EVERY_KIND ? i / READINGS : random_below(SHORT_COUNTS);
        dots[i] = random_dot(&panel, term_counts[length], i % READINGS);
    }
    size_t begin = TILE * random_below(s->n / TILE);
    check_dots_on(&panel.stock, dots, 1, begin, begin);
    check_dots_on(&panel.stock, dots, MANY, begin, begin + TILE);
    check_dots_on(&panel.stock, dots, SHORT_COUNTS * READINGS, 0, s->n);
    for (unsigned i = 0; i < SHORT_COUNTS * READINGS; i++) /* one alone has a loop of its own */
        check_dots_on(&panel.stock, &dots[i], 1, 0, s->n);
    for (enum reading reading = 0; reading < READINGS; reading++)
        check_twins(&panel, reading);
    if (panel.packed)
        check_packing(&panel);
    check_orbit(&panel);
    check_lazy_dots(&panel);
    for (size_t length = 1; length < COUNT(term_counts); length++)
        check_windows(&panel, term_counts[length], length < SHORT_COUNTS ? 19 : 2, 1);
    for (unsigned count = 1; count <= 16; count *= 2)
        check_windows(&panel, 32, count, count);
    check_diagonals(&panel, 32, 16, 4);
    check_diagonals(&panel, 64, 16, 8);
    check_diagonals(&panel, 20, 32, 32);
    check_diagonals(&panel, 18, 8, 4);
    check_series(&panel, 2, 2);
    check_series(&panel, 4, (unsigned)s->n / TILE);
}

static void check_dots(const struct subject *s) {
    for (enum pattern pattern = RANDOM; pattern <= LARGEST; pattern++) {
        check_panel(panel_of(s, pattern, false));
        if (bit_length(s->p) <= 6 * s->word_bytes)
            check_panel(panel_of(s, pattern, true));
    }
}

static void dots_are_exact_on_their_range_alone(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N, check_dots);
}

static void check_long_series(const struct subject *s) {
    for (enum pattern pattern = RANDOM; pattern <= LARGEST; pattern++) {
        struct stocked_panel panel = panel_of(s, pattern, false);
        check_series(&panel, 32, 32);
    }
}

static void series_fold_their_long_sums(void **state) {
    (void)state;
    for_each_subject(MIN_LOG_N + 2, check_long_series);
}

int run_sum_tests(void) {
    const struct CMUnitTest sums[] = {
        cmocka_unit_test(operands_are_read_through_automorphisms),
        cmocka_unit_test(short_operands_are_repeated),
        cmocka_unit_test(sums_of_any_length_are_exact),
        cmocka_unit_test(a_sum_may_overwrite_a_term),
        cmocka_unit_test(dots_are_exact_on_their_range_alone),
        cmocka_unit_test(windows_hold_the_largest_signed_products),
        cmocka_unit_test(series_fold_their_long_sums),
    };
    return cmocka_run_group_tests(sums, NULL, NULL);
}
