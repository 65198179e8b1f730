#include "runtime/ckks/decryption.h"

#include "runtime/ckks/mask.h"

#include <string.h>

/* Limb i of b + a s. */
static void phase_limb(const struct ring *ring, const struct radix *radix, struct product phase[2],
                       void *const *limbs, unsigned i) {
    const struct modulus *m = &ring->moduli[i];
    m->kernels->sum(m, limbs[i], (struct sum){phase, 2});
    m->kernels->inverse(m, limbs[i], limbs[i], 1, radix_offset(radix, m->p));
    struct combination c = radix_limb(radix, i);
    for (unsigned j = 0; j <= i; j++)
        c.rows[j] = limbs[j];
    m->kernels->combine(m, limbs[i], &c, ring->n);
}

/* The set's values, and after real ones their imaginary parts. */
static void read_slots(const struct set *set, struct slots slots, double *numbers) {
    /* A short period was transformed in several copies. Their mean has the least noise. */
    double share = (double)set->slots / (double)slots.count;
    size_t pitch = set->complex_slots ? 2 : 1, apart = set->complex_slots ? 1 : set->slots;
    memset(numbers, 0, 2 * (size_t)set->slots * sizeof *numbers);
    for (size_t i = 0; i < slots.count; i++) {
        double *real = numbers + pitch * (slots.order[i] & (set->slots - 1));
        real[0] += share * slots.values.re[i];
        real[apart] += share * slots.values.im[i];
    }
}

/* The coefficients of the message with its noise, as doubles on a new workbench. NULL if out of
 * memory. */
static double *open_phase(struct workbench *bench, const struct ring *ring,
                          const struct secret *secret, struct halves x) {
    struct radix radix = radix_of_primes(ring, chain_to(x.primes - 1));
    if (!workbench_open(bench, ring, radix.count * ring->row_bytes))
        return NULL;
    void *limbs[MAX_LIMBS];
    for (unsigned i = 0; i < radix.count; i++) {
        const char *b = x.b + i * ring->row_bytes, *a = x.a + i * ring->row_bytes;
        struct product phase[2] = {{.x = {b, 1, 0}},
                                   {{a, 1, 0}, {secret_row(secret, ring, i), 1, 0}, false}};
        limbs[i] = (char *)bench->extra + i * ring->row_bytes;
        phase_limb(ring, &radix, phase, limbs, i);
    }
    double *coefficients = (void *)bench->integers;
    radix_join(ring, &radix, coefficients, (const void *const *)limbs, ring->n);
    for (size_t i = 0; x.factor != 1 && i < ring->n; i++)
        coefficients[i] *= 1 / x.factor;
    return coefficients;
}

/* Replaces the coefficients by what read_slots gives. */
static void decode(const struct ring *ring, const struct set *set, struct workbench *bench,
                   double *numbers, unsigned level) {
    struct slots slots = slots_in(ring, bench->slots, set->slots);
    slots_decode(ring, slots, numbers, set->scales[level]);
    read_slots(set, slots, numbers);
}

bool decrypt_values(const struct ring *ring, const struct set *set, const struct secret *secret,
                    struct halves x, unsigned level, double *values, size_t count) {
    struct workbench bench;
    double *numbers = open_phase(&bench, ring, secret, x);
    if (!numbers)
        return false;
    decode(ring, set, &bench, numbers, level);
    memcpy(values, numbers, count * sizeof *values);
    workbench_close(&bench);
    return true;
}

/* On a new workbench. Its values are NULL if out of memory. */
static struct decoded open_masked(struct workbench *bench, const struct ring *ring,
                                  const struct set *set, const struct secret *secret,
                                  struct halves x, const struct facts *facts) {
    double *numbers = open_phase(bench, ring, secret, x), stray = 0;
    if (!numbers)
        return (struct decoded){0};
    if (!set_has_integers(set)) {
        stray = stray_variance(set, numbers);
        struct mask_source source = {secret, x.a, x.primes * ring->row_bytes};
        add_mask(ring, set, source, mask_deviation(set, facts, stray), numbers, bench->noise);
    }
    decode(ring, set, bench, numbers, facts->level);
    return (struct decoded){numbers, numbers + set->slots, stray};
}

bool decrypt_guarded(const struct ring *ring, const struct set *set, const struct secret *secret,
                     struct halves x, const struct facts *facts, double *values, size_t count,
                     unsigned *flaws) {
    struct workbench bench;
    struct decoded found = open_masked(&bench, ring, set, secret, x, facts);
    if (!found.values)
        return false;
    *flaws = find_flaws(set, facts, found);
    if (!*flaws)
        memcpy(values, found.values, count * sizeof *values);
    workbench_close(&bench);
    return true;
}

bool decrypt_guarded_rows(const struct ring *ring, const struct set *set,
                          const struct secret *secret, struct halves x, const struct facts *facts,
                          double *values, struct verdicts verdicts, unsigned *flaws) {
    struct workbench bench;
    struct decoded found = open_masked(&bench, ring, set, secret, x, facts);
    if (!found.values)
        return false;
    *flaws = find_flaws_by_row(set, facts, found, verdicts);
    if (!*flaws)
        memcpy(values, found.values, set->slots * sizeof *values);
    workbench_close(&bench);
    return true;
}

void round_to_integers(const struct set *set, double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i] = (int32_t)(nearest_whole(values[i]) & (set->tables.modulus - 1));
}
