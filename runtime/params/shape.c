#include "runtime/params/shape.h"

#include "kernels/kernels.h"
#include "runtime/params/layout.h"

bool read_blocks(const struct reading *r, struct set *set, unsigned least_block) {
    return read_power_of_two(r, FIELD_SPARSE_WEIGHT, 4,
                             lesser(set_degree(set) / least_block, MAX_WEIGHT), &set->weight);
}

bool read_subring(const struct reading *r, struct set *set, unsigned most) {
    return read_power_of_two(r, FIELD_SUBRING, 1, most, &set->subring);
}

bool read_slots(const struct reading *r, struct set *set, unsigned usual, unsigned most) {
    set->slots = usual;
    return (!field_given(r, FIELD_SLOTS) ||
            read_power_of_two(r, FIELD_SLOTS, 1, most, &set->slots)) &&
           read_power_of_two(r, FIELD_COSETS, 1, MAX_COSETS, &set->cosets);
}

/* The fast circuit takes `fast_field` if the recipe gives it. Both fields must be valid. */
static bool read_by_circuit(const struct reading *r, const struct set *set, enum field field,
                            enum field fast_field, bool power_of_two, unsigned most,
                            unsigned *out) {
    __typeof__(read_count) *read = power_of_two ? read_power_of_two : read_count;
    unsigned fast;
    if (!read(r, field, 1, most, out) ||
        !read(r, field_given(r, fast_field) ? fast_field : field, 1, most, &fast))
        return false;
    *out = set->circuit == CIRCUIT_FAST ? fast : *out;
    return true;
}

bool read_tuning(const struct reading *r, struct set *set) {
    return read_count(r, FIELD_DIGIT_PRIMES, 1, MAX_LIMBS, &set->digit_primes) &&
           read_real_by_circuit(r, set->circuit, FIELD_GAIN, FIELD_FAST_GAIN, 0.5, 2, &set->gain) &&
           read_count(r, FIELD_HARMONICS, 1, 2, &set->harmonics) &&
           read_by_circuit(r, set, FIELD_GROUPS, FIELD_FAST_GROUPS, true, set_block(set),
                           &set->groups) &&
           read_by_circuit(r, set, FIELD_DIGIT_BITS, FIELD_FAST_DIGIT_BITS, false, 8,
                           &set->digit_bits);
}

bool read_plain_tuning(const struct reading *r, struct set *set) {
    if (set->cosets > 1)
        return refuse(r, FIELD_COSETS, "only the tutti scheme has cosets");
    if (!read_tuning(r, set))
        return false;
    set->harmonics = set->groups = 1;
    return resolve_plain_layout(r, set);
}
