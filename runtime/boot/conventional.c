/* The conventional bootstrap. Read modulo a larger number, a ciphertext holds t = m + q0 I for
 * small integers I, and the sine of 2 pi t / q0 is m again. It takes little work, and many levels.
 * docs/conventional.md derives it. */
#include "runtime/boot/c2s.h"
#include "runtime/boot/encapsulate.h"
#include "runtime/boot/exponential.h"
#include "runtime/boot/fft.h"
#include "runtime/boot/lookup.h"
#include "runtime/params/shape.h"
#include "runtime/params/tables.h"

static const struct boot_step *const circuit[] = {&factored_s2c, &sparse_switch, &factored_c2s,
                                                  &sine_by_squarings, NULL};

static const struct boot_step *const circuit_of_tables[] = {
    &factored_s2c, &sparse_switch,  &factored_c2s, &root_by_squarings,
    &table_powers, &table_constant, NULL};

static void sample_sparse_ternary(const struct set *set, const struct seeds *seeds,
                                  int64_t *coefficients) {
    uint64_t *words = (uint64_t *)coefficients;
    private_words(seeds, (struct stream_name){.kind = STREAM_SPARSE_SECRET}, words,
                  set_degree(set));
    to_ternary(words, set_degree(set), set->weight);
}

/* ---- The recipe ---- */

static bool count_primes(const struct reading *r, enum field field, unsigned least, unsigned most,
                         unsigned *count) {
    struct widths widths;
    bool is_read = read_widths(r, field, least, most, &widths);
    *count = is_read ? widths.count : 0;
    return is_read;
}

/* The recipe's primes decide how many factors and squarings there are. */
static bool read_spending(const struct reading *r, struct set *set) {
    return count_primes(r, FIELD_S2C, 1, MOST_FACTORS - 1, &set->spends.s2c) &&
           count_primes(r, FIELD_C2S, 1, MOST_FACTORS - 1, &set->spends.c2s) &&
           count_primes(r, FIELD_BOOT, least_exponential_levels(set),
                        POLYNOMIAL_LEVELS + MOST_SQUARINGS, &set->spends.boot);
}

static bool check_circuit(const struct reading *r, const struct set *set) {
    if (set->circuit != CIRCUIT_FAST)
        return refuse(r, FIELD_CIRCUIT, "the conventional bootstrap has only the fast circuit");
    return set->revision >= REVISION_LADDER ||
           refuse(r, FIELD_REVISION, "the conventional bootstrap needs revision = %d or later",
                  REVISION_LADDER);
}

static bool resolve(const struct reading *r, struct set *set) {
    unsigned most = set_degree(set) / 2;
    if (!field_given(r, FIELD_C2S))
        return refuse(r, FIELD_SCHEME,
                      "this set has no c2s primes, so it is for another bootstrap; take one such "
                      "as CV15, CV16 or FUN15");
    return read_blocks(r, set, 4) && read_subring(r, set, 1) && read_slots(r, set, most, most) &&
           read_plain_tuning(r, set) && check_circuit(r, set) &&
           read_count(r, FIELD_HARMONICS, 1, 2, &set->harmonics) && resolve_tables(r, set) &&
           read_spending(r, set);
}

/* A batch shares its passes over the keys, but each of its ciphertexts has baby steps of its own.
 */
const struct bootstrapper conventional_bootstrapper = {resolve, sample_sparse_ternary, circuit,
                                                       circuit_of_tables, .largest_batch = 2};
