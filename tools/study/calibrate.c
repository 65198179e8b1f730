/* Kernels are timed as a bootstrap meets them, moving from prime to prime, but on rows that stay in
 * L2: the simulator prices every fetch from further away by itself. Each rate is the median of
 * several rounds, since a bootstrap lasts through a machine's slow moments too. */
#include "tools/study/calibrate.h"

#include "kernels/scalar.h"
#include "runtime/base/sorting.h"
#include "runtime/ring/encode.h"
#include "runtime/sets/resolve.h"
#include "sched/clock.h"

#include <math.h>
#include <stdlib.h>

enum { CALLS = 48, TERMS = 32, SWITCH_TERMS = 4, WINDOWS = 16, LEAST_STREAM_BYTES = 256 << 20 };

#ifdef __SANITIZE_ADDRESS__
enum { ROUNDS = 1 }; /* more would take seconds to refine times that mean nothing */
#else
enum { ROUNDS = 9 };
#endif

struct rig {
    struct ring ring;
    unsigned first_prime;  /* of the set's ladder, which has most of a bootstrap's work */
    unsigned primes, rows; /* that take turns */
    char *memory;          /* padded rows, and the keys that are streamed; all zero */
    size_t stream_bytes;
};

typedef void probe(const struct rig *rig, const struct modulus *m, unsigned i);

static void *row_at(const struct rig *rig, unsigned i) {
    return rig->memory + i * (rig->ring.row_bytes + ROW_ALIGN);
}

static void *row_of(const struct rig *rig, unsigned i) {
    return row_at(rig, i % rig->rows);
}

static struct operand operand_of(const struct rig *rig, unsigned i) {
    return (struct operand){row_of(rig, i), 1, 0};
}

static struct combination two_limbs(const struct rig *rig, const struct modulus *m, unsigned i) {
    return (struct combination){.count = 2,
                                .rows = {row_of(rig, i + 1), row_of(rig, i + 2)},
                                .weights = {2, 3},
                                .bounds = {m->p, m->p}};
}

static void probe_forward(const struct rig *rig, const struct modulus *m, unsigned i) {
    struct combination c = {
        .count = 1, .rows = {row_of(rig, i + 1)}, .weights = {1}, .bounds = {m->p}};
    m->kernels->lift(m, row_of(rig, i), &c, m->log_n);
}

static void probe_inverse(const struct rig *rig, const struct modulus *m, unsigned i) {
    m->kernels->inverse(m, row_of(rig, i), row_of(rig, i + 1), 1, 0);
}

static void probe_combine(const struct rig *rig, const struct modulus *m, unsigned i) {
    struct combination c = two_limbs(rig, m, i);
    m->kernels->combine(m, row_of(rig, i), &c, rig->ring.n);
}

static void sum_of(const struct rig *rig, const struct modulus *m, unsigned i, unsigned count) {
    struct product terms[4];
    for (unsigned t = 0; t < count; t++)
        terms[t] = (struct product){operand_of(rig, i + 1 + t), operand_of(rig, i + 2 + t), false};
    m->kernels->sum(m, row_of(rig, i), (struct sum){terms, count});
}

static void probe_one_product(const struct rig *rig, const struct modulus *m, unsigned i) {
    sum_of(rig, m, i, 1);
}

static void probe_four_products(const struct rig *rig, const struct modulus *m, unsigned i) {
    sum_of(rig, m, i, 4);
}

/* A dot product like AccMul's. A stride of 0 keeps the key in L1. */
static void dot_over(const struct rig *rig, const struct modulus *m, const char *key,
                     uint32_t stride, char *out) {
    struct key_term terms[TERMS];
    size_t pair_bytes = rig->ring.word_bytes * 2 * TILE;
    for (size_t t = 0; t < TERMS; t++)
        terms[t] = (struct key_term){{(char *)row_of(rig, 0) + t * pair_bytes, 1, 0},
                                     key + t * pair_bytes,
                                     stride,
                                     2 * stride,
                                     NULL};
    struct dot dot = {.terms = terms,
                      .count = TERMS,
                      .out = {out, out + rig->ring.row_bytes},
                      .orbit = rig->ring.orbit};
    m->kernels->dot(m, &dot, 1, 0, rig->ring.n);
}

static void probe_dot(const struct rig *rig, const struct modulus *m, unsigned i) {
    (void)i;
    dot_over(rig, m, row_at(rig, 2), 0, row_at(rig, 3));
}

/* A key switch's dot product, whose digits lie in rows of their own, under an automorphism. */
static void probe_switch(const struct rig *rig, const struct modulus *m, unsigned i) {
    struct key_term terms[SWITCH_TERMS];
    for (unsigned t = 0; t < SWITCH_TERMS; t++)
        terms[t] = (struct key_term){.x = {row_of(rig, i + 2 + t), 5, 0},
                                     .key = row_at(rig, rig->rows + t)};
    struct dot dot = {
        .terms = terms, .count = SWITCH_TERMS, .out = {row_of(rig, i), row_of(rig, i + 1)}};
    m->kernels->dot(m, &dot, 1, 0, rig->ring.n);
}

/* The next two probes work on so many rows that they take only this many words of each. */
static size_t part_words(const struct rig *rig) {
    return rig->ring.n / 16;
}

static void probe_windows(const struct rig *rig, const struct modulus *m, unsigned i) {
    enum { OPERANDS = TERMS + WINDOWS };
    struct operand operands[OPERANDS];
    struct window windows[WINDOWS];
    (void)i;
    for (unsigned k = 0; k < OPERANDS; k++)
        operands[k] = (struct operand){row_at(rig, k % WINDOWS), 5, 0};
    for (unsigned k = 0; k < WINDOWS; k++)
        windows[k] = (struct window){k, {row_at(rig, WINDOWS + k), row_at(rig, 2 * WINDOWS + k)}};
    struct window_dots dots = {{row_at(rig, 4 * WINDOWS), TERMS, false},
                               operands,
                               windows,
                               OPERANDS,
                               WINDOWS,
                               row_at(rig, 3 * WINDOWS)};
    m->kernels->window_dots(m, &dots, 0, part_words(rig));
}

static void probe_series(const struct rig *rig, const struct modulus *m, unsigned i) {
    void *rows[3 * TERMS];
    (void)i;
    for (unsigned k = 0; k < 3 * TERMS; k++)
        rows[k] = row_at(rig, k);
    struct series_sums sums = {{row_at(rig, 3 * TERMS), 2 * TERMS, false},
                               (const void *const *)rows,
                               rows + TERMS,
                               TERMS,
                               2 * TERMS};
    m->kernels->series(m, &sums, 0, part_words(rig));
}

static void probe_slots(const struct rig *rig, const struct modulus *m, unsigned i) {
    struct slots slots = slots_in(&rig->ring, row_of(rig, 0), rig->ring.n / 2);
    const struct complex *table = row_at(rig, 8);
    (void)m;
    for (size_t k = 0; k < slots.count; k++)
        slots_set(slots, k, table[(slots.order[k] + i) % slots.count]);
    slots_encode(&rig->ring, slots, 1, row_at(rig, 12), rig->ring.word_bytes, 0);
}

static void probe_roots(const struct rig *rig, const struct modulus *m, unsigned i) {
    (void)m, (void)i;
    struct complex_row roots = {row_of(rig, 0), row_at(rig, 4)};
    rig->ring.backend.real->unit_roots(roots, row_at(rig, 8), rig->ring.n);
}

/* Nanoseconds per word, after a few calls that fetch the rows. `run_length` calls in a row share a
 * prime. */
static double time_calls(const struct rig *rig, probe *run, unsigned calls, unsigned run_length) {
    for (unsigned i = 0; i < calls / 3; i++)
        run(rig, &rig->ring.moduli[rig->first_prime + i % rig->primes], i);
    uint64_t start = clock_nanos();
    for (unsigned i = 0; i < calls; i++)
        run(rig, &rig->ring.moduli[rig->first_prime + i / run_length % rig->primes], i);
    return (double)(clock_nanos() - start) / calls / (double)rig->ring.n;
}

/* The digits of a key switch share a prime. */
static double time_probe(const struct rig *rig, probe *run) {
    return time_calls(rig, run, CALLS, SWITCH_TERMS);
}

static double time_long_probe(const struct rig *rig, probe *run) {
    return time_calls(rig, run, CALLS / 8, 1);
}

static void measure_products(const struct rig *rig, struct rates *rates) {
    double parts = (double)rig->ring.n / (double)part_words(rig);
    double switched = time_probe(rig, probe_switch);
    double series_products = TERMS * (TERMS + 1) / 2.0 + 2.0 * TERMS * (1 + floor_log2(TERMS));
    rates->key_product = time_long_probe(rig, probe_dot) / (2 * TERMS);
    rates->switch_product = fmax(switched - 2 * rates->reduce, switched / 2) / (2 * SWITCH_TERMS);
    rates->window_product = parts * time_long_probe(rig, probe_windows) / (2 * WINDOWS * TERMS);
    rates->series_product = parts * time_long_probe(rig, probe_series) / series_products;
}

static struct rates measure_rates(const struct rig *rig) {
    struct rates rates;
    double butterflies_per_word = rig->ring.log_n / 2.0;
    rates.butterfly = time_probe(rig, probe_forward) / butterflies_per_word;
    rates.inverse_butterfly = time_calls(rig, probe_inverse, CALLS, 1) / butterflies_per_word;
    rates.limb = time_probe(rig, probe_combine) / 2;
    double one = time_probe(rig, probe_one_product), four = time_probe(rig, probe_four_products);
    rates.product = fmax((four - one) / 3, one / 8);
    rates.reduce = fmax(one - rates.product, one / 8);
    measure_products(rig, &rates);
    rates.slot = 2 * time_probe(rig, probe_slots);
    rates.root = time_probe(rig, probe_roots);
    return rates;
}

static void median_rates(const struct rig *rig, double medians[TASK_RATES]) {
    double rounds[ROUNDS][TASK_RATES], column[ROUNDS];
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct rates rates = measure_rates(rig);
        memcpy(rounds[round], &rates, sizeof rates);
    }
    for (unsigned rate = 0; rate < TASK_RATES; rate++) {
        for (unsigned round = 0; round < ROUNDS; round++)
            column[round] = rounds[round][rate];
        sort_numbers(column, ROUNDS);
        medians[rate] = column[ROUNDS / 2];
    }
}

static size_t panel_size(const struct rig *rig) {
    return (size_t)2 * TERMS * rig->ring.row_bytes;
}

static void stream_panel(void *context, size_t index, void *scratch) {
    const struct rig *rig = context;
    const char *panel = rig->memory + index * panel_size(rig) % rig->stream_bytes;
    dot_over(rig, &rig->ring.moduli[0], panel, (uint32_t)(panel_size(rig) / (rig->ring.n / TILE)),
             scratch);
}

/* The rate of streaming the first `bytes` of memory, which are a whole number of panels. It is 0 if
 * the team cannot be started. */
static double stream_rate(struct rig rig, const struct topology *topology, unsigned workers,
                          size_t bytes) {
    struct crew crew;
    crew_init(&crew, topology, workers);
    struct team *team = team_create(&crew);
    size_t panels = (bytes > LEAST_STREAM_BYTES ? bytes : LEAST_STREAM_BYTES) / panel_size(&rig);
    double best = 0;
    rig.stream_bytes = bytes;
    for (unsigned round = 0; team && round < ROUNDS; round++) {
        uint64_t start = clock_nanos();
        if (team_for(team, 0, panels, 2 * rig.ring.row_bytes, stream_panel, &rig))
            best =
                fmax(best, (double)(panels * panel_size(&rig)) / (double)(clock_nanos() - start));
    }
    team_destroy(team);
    return best;
}

static bool measure_bandwidths(const struct rig *rig, struct topology *topology) {
    struct costs *costs = &topology->costs;
    struct crew crew;
    unsigned node_cores = 1;
    crew_init(&crew, topology, default_threads(topology));
    while (node_cores < crew.workers && crew_distance(&crew, 0, node_cores) <= SAME_NODE)
        node_cores++;
    size_t cached = round_up(4 * (size_t)costs->core_cache_bytes, panel_size(rig));
    double remote_share = costs->remote_bandwidth / costs->core_bandwidth;
    double core = stream_rate(*rig, topology, 1, rig->stream_bytes);
    costs->core_bandwidth = core;
    costs->node_bandwidth = fmax(stream_rate(*rig, topology, node_cores, rig->stream_bytes), core);
    costs->cache_bandwidth = fmax(stream_rate(*rig, topology, 1, cached), core);
    costs->remote_bandwidth = remote_share * core;
    /* Under one L3, a row that another core wrote comes about as fast as one from the L3. */
    costs->link_bandwidth[SAME_CACHE] = costs->cache_bandwidth;
    return core > 0;
}

static size_t uncached_bytes(const struct topology *topology) {
    return round_up(costs_uncached_bytes(&topology->costs), LEAST_STREAM_BYTES);
}

static bool calibrate_width(struct topology *topology, enum isa isa, const char *name,
                            struct block memory, struct fault *fault) {
    struct recipe recipe;
    struct set set;
    if (!recipe_load(&recipe, name, fault) || !recipe_resolve(&recipe, &set, fault))
        return false;
    struct rig rig = {.first_prime = set_prime_count(&set), .primes = set.ladder.prime_count};
    rig.memory = memory.base;
    rig.stream_bytes = uncached_bytes(topology);
    bool narrow = set_is_narrow(&set), measured = ring_init(&rig.ring, &set, isa);
    if (measured) {
        rig.rows = (unsigned)fmin(
            fmax(topology->costs.core_cache_bytes / 2 / (double)rig.ring.row_bytes, 4), CALLS);
        memset(rig.memory, 0, narrow ? rig.stream_bytes : LEAST_STREAM_BYTES);
        measured = !narrow || measure_bandwidths(&rig, topology);
        median_rates(&rig, narrow ? topology->costs.narrow_rates : topology->costs.wide_rates);
    }
    ring_free(&rig.ring);
    return measured || out_of_memory(fault, "measuring this machine");
}

bool calibrate(struct topology *topology, enum isa isa, struct fault *fault) {
    struct crew first;
    crew_init(&first, topology, 1);
    struct arena arena = {.node = (int)topology->nodes[crew_cpu(&first, 0)->node].os_index};
    struct block block = arena_allocate(&arena, uncached_bytes(topology));
    bool measured = (block.base || out_of_memory(fault, "measuring this machine")) &&
                    calibrate_width(topology, isa, "LL13", block, fault) &&
                    calibrate_width(topology, isa, "LL14", block, fault);
    arena_release(&arena, &block);
    arena_close(&arena);
    return measured;
}
