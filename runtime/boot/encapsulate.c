#include "runtime/boot/encapsulate.h"

#include "kernels/scalar.h"
#include "runtime/boot/step.h"
#include "runtime/ckks/table.h"
#include "runtime/ring/lift.h"

#include <sodium.h>

void sample_block(const struct set *set, const struct seeds *seeds, unsigned index,
                  int64_t *coefficients, size_t pitch) {
    uint64_t word;
    private_words(seeds, (struct stream_name){.kind = STREAM_SPARSE_SECRET, .index = index}, &word,
                  1);
    word = index == 0 ? 0 : word_below(word, set_block(set) / set->subring) * set->subring;
    for (unsigned offset = 0; offset < set_block(set); offset++)
        coefficients[offset * pitch] = (int64_t)is_equal(offset, word);
    sodium_memzero(&word, sizeof word);
}

void sample_block_binary(const struct set *set, const struct seeds *seeds, int64_t *coefficients) {
    for (unsigned b = 0; b < set->weight; b++)
        sample_block(set, seeds, b, coefficients + b * set_block(set), 1);
}

/* For "Sparse switch" in docs/bootstrap.md, term i encrypts 2^(omega i) s under the sparse key.
 * That key is safe modulo q0 and no higher, so this switch has digits in place of P. */
static void make_sparse_switch(struct key_job *job) {
    const struct set *set = job->keygen->set;
    key_job_encrypt(
        job, (struct sample){.gadget = basis_of(0),
                             .multiple =
                                 pow_mod(2, (uint64_t)job->term * set->digit_bits, set->primes[0]),
                             .times_secret = true,
                             .other_key = job->keygen->sparse_row});
}

static struct cipher switch_to_sparse(struct computation *c, struct cipher x) {
    unsigned bits = c->set->digit_bits, count = sparse_digits(c->set);
    struct key_spec spec = {.id = {.kind = KEY_TO_SPARSE},
                            .shape = {.primes = basis_of(0), .terms = count},
                            .make = make_sparse_switch};
    struct key key = computation_key(c, spec, 0);
    struct accumulation sum = {0};
    value a = poly_coefficients(&c->r, x.a, 0);
    for (unsigned i = 0; i < count; i++)
        ARRAY_PUSH(sum.keyed,
                   (struct key_product){key, i, coefficients_digit(&c->r, a, 0, bits, i, count)});
    ARRAY_PUSH(sum.plain[0], (struct poly_product){.x = x.b});
    poly_accumulate(&c->r, &sum, 1, basis_of(0));
    return cipher_of(&sum);
}

static void encapsulate(struct computation *c, struct lanes *x) {
    enter_stage(c, STAGE_SWITCH);
    for (unsigned lane = 0; lane < x->count; lane++)
        x->at[lane] = switch_to_sparse(c, ckks_drop(x->at[lane], 0));
}

/* Balanced digits of one bit are a non-adjacent form, of which a third are not zero. */
static void add_sparse_switch_noise(struct prediction *p) {
    const struct set *set = p->set;
    double digit = set->digit_bits == 1 ? 1.0 / 3 : ((1U << 2 * set->digit_bits) + 2) / 12.0;
    add_variance(in_stage(p->message, NOISE_SWITCH),
                 set->digit_bits > 1 ? CAUSE_DIGIT_BITS : CAUSE_INPUT_SCALE,
                 sparse_digits(set) * digit * set_degree(set) * square(ERROR_SIGMA));
}

const struct boot_step sparse_switch = {.record = encapsulate,
                                        .add_noise = add_sparse_switch_noise,
                                        .role = ROLE_BASE,
                                        .levels = one_level};

struct root_grid root_grid_of(const struct set *set, unsigned step, unsigned stride,
                              unsigned count) {
    return (struct root_grid){set->log_n, floor_log2(step < stride ? step : stride),
                              floor_log2(stride), count, floor_log2(set->harmonics)};
}

struct roots_task {
    const struct ring *ring;
    struct root_grid grid;
    value c0, c1, table, use;
    double per_coefficient;
    size_t begin, end;
};

static uint64_t table_entry(const struct roots_task *t, const void *c0, const void *c1, size_t i) {
    size_t word_bytes = t->ring->word_bytes, shifts = t->ring->n >> t->grid.log_step;
    if (i < shifts)
        return word_at(c1, word_bytes, i << t->grid.log_step);
    size_t k = (i - shifts) << t->grid.log_stride;
    return word_at(c0, word_bytes, k) + word_at(c1, word_bytes, k);
}

static void write_powers(struct complex *powers, unsigned count, struct complex root) {
    powers[0] = root;
    for (unsigned k = 1; k < count; k++)
        powers[k] = complex_product(powers[k / 2], powers[(k - 1) / 2]);
}

static void weigh_block_0(const struct roots_task *t, const struct table_use *use,
                          struct complex *table) {
    size_t shifts = t->ring->n >> t->grid.log_step;
    for (size_t i = t->begin > shifts ? t->begin : shifts; i < t->end; i++)
        for (unsigned k = 0; k < 1U << t->grid.log_harmonics; k++) {
            struct complex *root = &table[(i << t->grid.log_harmonics) + k];
            *root = complex_product(
                *root, complex_scaled(table_coefficient(use, (uint32_t)(i - shifts), k + 1),
                                      t->per_coefficient));
        }
}

static void run_roots(const void *args, const struct frame *frame) {
    const struct roots_task *t = args;
    const void *c0 = frame_at(frame, t->c0), *c1 = frame_at(frame, t->c1);
    size_t count = t->end - t->begin;
    struct complex_row roots = {frame->scratch, (double *)frame->scratch + count};
    struct complex *table = frame_at(frame, t->table);
    double turn = 1 / (double)t->ring->moduli[0].p;
    for (size_t i = 0; i < count; i++)
        roots.re[i] = (double)(int64_t)table_entry(t, c0, c1, t->begin + i) * turn;
    t->ring->backend.real->unit_roots(roots, roots.re, count);
    for (size_t i = 0; i < count; i++)
        write_powers(&table[(t->begin + i) << t->grid.log_harmonics], 1U << t->grid.log_harmonics,
                     (struct complex){roots.re[i], roots.im[i]});
    if (t->use)
        weigh_block_0(t, frame_at(frame, t->use), table);
}

static value record_roots(struct recorder *r, struct roots_task whole) {
    size_t size = root_table_size(&whole.grid), harmonics = (size_t)1 << whole.grid.log_harmonics;
    double work = 1 + (double)(harmonics - 1) / 2; /* a power takes about half a root's time */
    unsigned pieces = pieces_for(r, 1, work * (double)size * r->typical_rates.root, (unsigned)size);
    value table = whole.table = graph_value(&r->graph, size * harmonics * sizeof(struct complex));
    struct roots_task *tasks = graph_args(&r->graph, pieces * sizeof *tasks);
    for (unsigned i = 0; tasks && i < pieces; i++) {
        tasks[i] = whole;
        tasks[i].begin = size * i / pieces;
        tasks[i].end = size * (i + 1) / pieces;
        size_t count = tasks[i].end - tasks[i].begin;
        struct task task = {.run = run_roots,
                            .args = &tasks[i],
                            .name = "roots",
                            .scratch_bytes = count * sizeof(struct complex),
                            .compute_nanos = work * (double)count * r->rates.root};
        record_part(r, task, i, pieces);
        graph_reads_part(&r->graph, whole.c0, r->ring->row_bytes / pieces);
        graph_reads_part(&r->graph, whole.c1, r->ring->row_bytes / pieces);
        graph_reads_part(&r->graph, whole.use, 0);
        graph_writes(&r->graph, table);
    }
    return table;
}

value weighted_root_table(struct computation *c, struct cipher x, const struct root_grid *grid,
                          value use) {
    enter_stage(c, STAGE_SWITCH);
    struct roots_task whole = {c->r.ring, *grid, .use = use, 0.5 / table_amplitude(c->set)};
    whole.c0 = poly_coefficients(&c->r, x.b, 0);
    whole.c1 = poly_coefficients(&c->r, x.a, 0);
    return record_roots(&c->r, whole);
}

value root_table(struct computation *c, struct cipher x, const struct root_grid *grid) {
    return weighted_root_table(c, x, grid, 0);
}
