#include "runtime/ckks/ciphertext.h"

#include "runtime/rlwe/public_key.h"

#include <math.h>

/* A quarter of the modulus leaves room for noise, and for a sum of two. */
double largest_value(const struct set *set, unsigned level) {
    if (set_has_integers(set))
        return set->tables.modulus - 1;
    double modulus = 1;
    for (unsigned i = 0; i <= level && modulus < 0x1p62; i++)
        modulus *= (double)set->primes[i];
    return fmin(modulus, 0x1p62) / 4 / set->scales[level];
}

/* A complex slot has two parts of that magnitude. */
double level_capacity(const struct set *set, unsigned level) {
    double modulus = 1;
    for (unsigned i = 0; i < primes_read(level); i++)
        modulus *= (double)set->primes[i];
    return modulus / 2 / set->scales[level] / (set->complex_slots ? M_SQRT2 : 1);
}

bool check_values(const struct set *set, struct values values, unsigned level,
                  struct fault *fault) {
    if (values.count > set_values(set))
        return fail(fault, FAULT_INVALID,
                    "%zu values do not fit: %s holds %u; split them, or use more slots",
                    values.count, set->name, set_values(set));
    double largest = largest_value(set, level);
    for (size_t i = 0; i < values.count; i++)
        if (!(fabs(values.at[i]) <= largest))
            return fail(fault, FAULT_INVALID,
                        "value %zu is %g; give finite values of at most %.3g in magnitude", i + 1,
                        values.at[i], largest);
    return true;
}

size_t first_outside(struct values values, const struct unit *units, struct range held) {
    struct range taken = range_with_roundoff(held);
    for (size_t i = 0; i < values.count; i++) {
        taken = units ? values_taken(units[i], held) : taken;
        if (!((values.at[i] >= taken.low) & (values.at[i] <= taken.high)))
            return i;
    }
    return values.count;
}

bool check_within(struct values values, struct range range, bool is_stated, struct fault *fault) {
    size_t i = first_outside(values, NULL, range);
    return i == values.count ||
           fail(fault, FAULT_INVALID, "value %zu is %.15g, outside the %s range [%.15g, %.15g]%s",
                i + 1, values.at[i], is_stated ? "stated" : "default", range.low, range.high,
                is_stated ? ""
                          : "; state a public range that holds every value: --range "
                            "LOW,HIGH, range=(low, high) in Python, or tutti_encrypt_within "
                            "in C");
}

static double value_or_zero(struct values values, size_t i) {
    return i < values.count ? values.at[i] : 0;
}

bool check_integers(const struct set *set, struct values values, struct fault *fault) {
    for (size_t i = 0; i < values.count; i++)
        if (!((values.at[i] >= 0) & (values.at[i] < set->tables.modulus) &
              (values.at[i] == rint(values.at[i]))))
            return fail(fault, FAULT_INVALID,
                        "value %zu is %g, and %s holds whole numbers from 0 to %u", i + 1,
                        values.at[i], set->name, set->tables.modulus - 1);
    return true;
}

struct range centred_integers(const struct set *set) {
    return (struct range){1 - set->tables.modulus / 2.0, set->tables.modulus / 2.0};
}

void fill_slots(const struct set *set, struct values values, struct slots slots) {
    for (size_t i = 0; i < slots.count; i++) {
        size_t slot = slots.order[i] % set->slots;
        struct complex z = {value_or_zero(values, slot), 0};
        if (set_has_integers(set))
            z.re -= set->tables.modulus * (2 * z.re > set->tables.modulus);
        if (set->complex_slots)
            z = (struct complex){value_or_zero(values, 2 * slot),
                                 value_or_zero(values, 2 * slot + 1)};
        slots_set(slots, i, z);
    }
}

void encode_values(const struct ring *ring, const struct set *set, struct values values,
                   unsigned level, struct workbench *bench) {
    struct slots slots = slots_in(ring, bench->slots, set->slots);
    fill_slots(set, values, slots);
    encode_integers(ring, bench, slots, set->scales[level]);
}

static const struct stream_name fresh_stream = {.kind = STREAM_CIPHERTEXT};

bool encrypt_values(const struct ring *ring, const struct set *set, const struct secret *secret,
                    const struct seeds *fresh, struct values values, unsigned level, char *rows) {
    struct workbench bench;
    if (!workbench_open(&bench, ring, 0))
        return false;
    encode_values(ring, set, values, level, &bench);
    struct sample sample = {
        .seeds = fresh, .name = fresh_stream, .primes = chain_to(level), .has_integers = true};
    sample_begin(ring, secret, &sample, &bench);
    for (unsigned i = 0; i <= level; i++) {
        bench.b = rows + i * ring->row_bytes;
        bench.a = rows + (level + 1 + i) * ring->row_bytes;
        sample_row(ring, secret, &sample, i, &bench);
    }
    workbench_close(&bench);
    return true;
}

bool encrypt_values_publicly(const struct ring *ring, const struct set *set, const char *key,
                             const struct seeds *fresh, struct values values, unsigned level,
                             char *rows) {
    struct workbench bench;
    if (!workbench_open(&bench, ring, 0))
        return false;
    bool done = encrypt_zero(ring, set, key, fresh, 0, level, rows);
    encode_values(ring, set, values, level, &bench);
    load_integers(ring, &bench);
    for (unsigned i = 0; done && i <= level; i++, rows += ring->row_bytes) {
        struct product terms[] = {{.x = {rows, 1, 0}}, {.x = {bench.b, 1, 0}}};
        transform_integers(ring, &bench, i, 1, bench.b);
        ring->moduli[i].kernels->sum(&ring->moduli[i], rows, (struct sum){terms, 2});
    }
    workbench_close(&bench);
    return done;
}

void expand_ciphertext(const struct ring *ring, const uint8_t public_seed[SEED_BYTES],
                       unsigned level, char *rows) {
    for (unsigned i = 0; i <= level; i++)
        uniform_row(ring, public_seed, fresh_stream, i, rows + (level + 1 + i) * ring->row_bytes);
}
