#include "runtime/boot/accmul.h"

#include "kernels/scalar.h"
#include "runtime/base/exact.h"
#include "runtime/boot/variance.h"
#include "runtime/ring/encode.h"
#include "runtime/ring/lift.h"
#include "runtime/ring/windows.h"

#include <math.h>
#include <stdlib.h>

/* ---- Slots ---- */

/* The harmonics of "Im2": (8 sin x - sin 2x) / 6 has no cubic term. Each of the h factors carries
 * an h-th root of 4/3 or of -1/6. */
static struct complex harmonic_weight(const struct keygen *k, bool second) {
    unsigned h = k->set->weight;
    if (k->set->harmonics == 1 || set_has_tables(k->set))
        return (struct complex){1, 0};
    if (!second)
        return (struct complex){exact_root(4.0 / 3, h), 0};
    return complex_scaled(ring_unit_root(k->ring, 0.5 / h), exact_root(1.0 / 6, h));
}

static void make_key_row(struct key_job *job) {
    const struct keygen *k = job->keygen;
    struct key_row row = {*(const struct packing *)job->spec->details, job->spec->id.index,
                          job->term};
    struct complex weights[2] = {harmonic_weight(k, false), harmonic_weight(k, true)};
    struct slots slots = slots_in(k->ring, job->bench.slots, packing_period(&row.packing));
    for (size_t i = 0; i < slots.count; i++) {
        struct place place = place_of(&row, slots.order[i]);
        double bit = place.in_run && place.message >= 0 ? (double)k->sparse[place.index] : 0;
        slots_set(slots, i, complex_scaled(weights[place.harmonic > 0], bit));
    }
    encode_integers(k->ring, &job->bench, slots, key_scale(k->set));
    key_job_encrypt(job, (struct sample){.has_integers = true});
}

struct root_row {
    struct key_row row;
    unsigned lag;
    struct root_grid grid;
    unsigned first;
};

/* Block 0 has its 1 at offset 0, so its roots are never rotated, and its zeros erase the edge. */
static void fill_roots(const void *details, const void *table, struct slots slots) {
    const struct root_row r = *(const struct root_row *)details;
    const struct packing *p = &r.row.packing;
    uint32_t wrap = p->roots == ROOTS_CYCLIC ? p->messages - 1 : UINT32_MAX;
    for (size_t i = 0; i < slots.count; i++) {
        struct place place = place_of(&r.row, slots.order[i]);
        uint32_t message = ((uint32_t)place.message - r.lag) & wrap;
        struct complex root = {0};
        if (place.in_run &&
            (place.index >= p->block || (message >= p->edge && message < p->messages)))
            root = root_at(&r.grid, (const struct complex *)table + place.harmonic, place.index,
                           r.first + message * p->stride);
        slots_set(slots, i, root);
    }
}

static struct coeffs encode_roots(struct computation *c, struct key_row row, unsigned lag,
                                  const struct root_lanes *roots, unsigned lane, double scale) {
    struct root_row details = {row, lag, roots->grid, roots->firsts[lane]};
    struct encoding encoding = {fill_roots,
                                &details,
                                sizeof details,
                                roots->tables[lane],
                                packing_period(&row.packing),
                                scale,
                                set_has_tables(c->set) ? LARGEST_TABLE_WEIGHT : 1};
    return poly_encode(&c->r, &encoding);
}

/* ---- The plaintexts: "Rotated roots" and "Shared rows" ---- */

/* Moving an offset on by `stride` moves every root to the next message's slot, and so does one more
 * lag. So a plaintext depends only on its offset modulo `stride`, and on its distance: the lag plus
 * the messages that the offset has moved. Distances K apart differ by a rotation.
 *
 * A diagonal lists plaintexts in the order of the key rows that they meet, and lags that are a
 * whole number of rows apart read overlapping windows of one diagonal. */
struct diagonals {
    unsigned offsets; /* key rows that have one distance */
    unsigned gap;     /* from one distance of a diagonal to the next */
    unsigned encoded; /* plaintexts of a diagonal before it repeats, rotated */
    ARRAY(struct coeffs) plains;
};

static struct diagonals diagonals_of(const struct packing *p) {
    if (p->roots == ROOTS_ENCODED)
        return (struct diagonals){packing_rows(p), 1, packing_rows(p), {0}};
    unsigned offsets = p->stride > p->step ? p->stride / p->step : 1;
    unsigned gap = p->step > p->stride ? p->step / p->stride : 1;
    return (struct diagonals){offsets, gap, offsets * (p->share > gap ? p->share / gap : 1), {0}};
}

/* Where in its diagonal the window of a lag starts. */
static unsigned window_of(const struct diagonals *d, unsigned least_lag, unsigned lag) {
    return (lag - least_lag) / d->gap * d->offsets;
}

static void add_diagonal(struct computation *c, struct diagonals *d, struct key_row row,
                         unsigned least_lag, unsigned length, const struct root_lanes *roots,
                         unsigned lane) {
    struct portion whole = c->r.graph.portion;
    for (unsigned i = 0; i < length && !d->plains.failed; i++) {
        unsigned distance = least_lag + i / d->offsets * d->gap, lag = distance % row.packing.share;
        struct coeffs plain;
        if (i < d->encoded) {
            row.number = i % d->offsets;
            take_portion(c, whole, i, d->encoded);
            plain = encode_roots(c, row, lag, roots, lane, root_scale(c->set));
        } else {
            plain = d->plains.at[d->plains.count - d->encoded];
        }
        plain.known.galois = ring_rotation(c->r.ring, (int64_t)lag - distance);
        ARRAY_PUSH(d->plains, plain);
    }
    c->r.graph.portion = whole;
}

/* The lags are evenly spaced, so neighbours in bit-reversed order share a diagonal. */
static void add_windows(struct computation *c, struct diagonals *d, struct key_row row,
                        struct lags lags, const struct root_lanes *roots, unsigned lane,
                        struct window_sum *sums) {
    struct portion whole = c->r.graph.portion;
    unsigned bits = floor_log2(row.packing.share), together = d->encoded / d->offsets;
    together = together < lags.count ? together : lags.count;
    for (unsigned first = 0; first < lags.count; first += together) {
        unsigned least = reverse_bits(lags.first + first, bits), start = (unsigned)d->plains.count;
        for (unsigned i = first; i < first + together; i++)
            sums[i].first = start + window_of(d, least, reverse_bits(lags.first + i, bits));
        c->r.graph.portion = portion_part(whole, first, together, lags.count);
        add_diagonal(c, d, row, least,
                     sums[first + together - 1].first - start + packing_rows(&row.packing), roots,
                     lane);
    }
    c->r.graph.portion = whole;
}

/* ---- The sum ---- */

/* With nothing shared, each key row is read once, and ordinary dot products stream it best. */
static void separate_dots(struct computation *c, struct key key, const struct coeffs *plains,
                          struct window_sum *windows, unsigned count) {
    struct accumulation sums[MAX_LANES] = {0};
    for (unsigned lane = 0; lane < count; lane++)
        for (unsigned t = 0; t < key.shape.terms; t++)
            ARRAY_PUSH(sums[lane].keyed,
                       (struct key_product){key, t, plains[windows[lane].first + t]});
    poly_accumulate(&c->r, sums, count, key.shape.primes);
    for (unsigned k = 0; k < 2 * count; k++)
        windows[k / 2].out[k % 2] = sums[k / 2].out[k % 2];
}

static basis factor_primes(const struct set *set) {
    return level_primes(set, first_product_level(set));
}

/* Alone in an accumulator, block 0 needs no key, if an integer holds its roots. */
static bool is_public(const struct set *set, const struct packing *p, unsigned index) {
    return p->roots == ROOTS_CYCLIC && p->runs * p->share == 1 && index == 0 &&
           factor_scale(set) <= 0x1p60;
}

static void public_factor(struct computation *c, struct key_row row, const struct root_lanes *roots,
                          struct lanes *out) {
    for (unsigned lane = 0; lane < roots->count; lane++) {
        struct coeffs plain = encode_roots(c, row, 0, roots, lane, factor_scale(c->set));
        out->at[lane] =
            (struct cipher){coeffs_transform(&c->r, &plain, factor_primes(c->set)), poly_on(0)};
    }
}

static struct key accumulator_key(struct computation *c, const struct packing *p, unsigned index) {
    basis aux = accmul_aux(c->set);
    struct key_spec spec = {.id = {KEY_ACCUMULATOR, index, p->name},
                            .shape = {.primes = factor_primes(c->set) | aux,
                                      .borrowed = aux & ~c->r.ring->aux,
                                      .terms = packing_rows(p),
                                      .in_orbit = p->roots != ROOTS_ENCODED && p->share == 1},
                            .anchored = true,
                            .make = make_key_row,
                            .details = p};
    return computation_key(c, spec, sizeof *p);
}

void acc_mul(struct computation *c, const struct packing *p, const struct root_lanes *roots,
             unsigned index, struct lags lags, struct lanes *out) {
    struct key_row row = {*p, index, 0};
    enter_stage(c, STAGE_ACCMUL);
    out->count = roots->count * lags.count;
    if (is_public(c->set, p, index)) {
        public_factor(c, row, roots, out);
        return;
    }
    struct key key = accumulator_key(c, p, index);
    struct diagonals d = diagonals_of(p);
    struct window_sum sums[MAX_LANES] = {0};
    for (size_t lane = 0; lane < roots->count; lane++)
        add_windows(c, &d, row, lags, roots, (unsigned)lane, sums + lane * lags.count);
    c->r.graph.args.failed |= d.plains.failed;
    if (d.plains.failed || !d.plains.at)
        for (unsigned k = 0; k < 2 * out->count; k++)
            sums[k / 2].out[k % 2] = poly_new(&c->r, key.shape.primes, 0);
    else if (p->share > 1)
        poly_windows(&c->r, key, d.plains.at, (unsigned)d.plains.count, sums, out->count);
    else
        separate_dots(c, key, d.plains.at, sums, out->count);
    for (unsigned lane = 0; lane < out->count; lane++) {
        out->at[lane] = (struct cipher){sums[lane].out[0], sums[lane].out[1]};
        out->at[lane].b.aux = out->at[lane].a.aux = accmul_aux(c->set);
    }
    free(d.plains.at);
}

/* ---- Noise and limits ---- */

void add_accmul_noise(struct path each, const struct packing *packing, double period) {
    const struct set *set = each.set;
    double rows = packing_rows(packing);
    struct path periodic = each;
    add_variance(at_scale(each, key_scale(set)), CAUSE_AUX, rows * square(ERROR_SIGMA));
    if (accmul_aux(set))
        add_rounding_noise(at_scale(each, factor_scale(set)), CAUSE_BOOT);
    periodic.kept = fmin(1, each.kept * set_degree(set) / 2 / period);
    add_variance(periodic, CAUSE_AUX,
                 encoding_variance(period) * (rows / square(key_scale(set)) +
                                              1.0 / packing->groups / square(root_scale(set))));
}

/* Keys and roots are encoded as integers below 2^60. */
bool check_accmul_scales(const struct reading *r, struct set *set) {
    return set_aux_modulus(set) * (double)set->primes[set->factor_level] <= 0x1p117 ||
           refuse(r, FIELD_AUX, "P and the top boot prime may have 117 bits together");
}
