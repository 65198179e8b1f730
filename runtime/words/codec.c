#include "runtime/words/codec.h"

#include "runtime/ckks/decryption.h"
#include "runtime/words/errors.h"

#define IDLE SIZE_MAX

/* A digit of the values, which lie row after row. */
struct value_digit {
    size_t index; /* or IDLE */
    unsigned plane;
};

static struct value_digit digit_at(const struct word_facts *f, struct word_layout layout,
                                   size_t part, unsigned slot) {
    struct digit_place place = digit_in(layout, part % layout_parts(layout), slot);
    size_t row =
        part / layout_parts(layout) / (1 + f->more_addends) * f->pitch + place.lane % f->pitch;
    bool is_used = place.lane < layout.count && row < f->rows;
    return (struct value_digit){is_used ? row * f->length + place.lane / f->pitch : IDLE,
                                place.plane};
}

void place_bits(const struct set *set, const struct word_facts *f, size_t part,
                const uint64_t *values, double *slots) {
    struct word_layout layout = layout_in(set, f);
    for (unsigned slot = 0; slot < set->slots; slot++) {
        struct value_digit digit = digit_at(f, layout, part, slot % layout.period);
        slots[slot] = digit.index == IDLE ? 0 : (int32_t)(values[digit.index] >> digit.plane & 1);
    }
}

bool read_digits(const struct set *set, const struct word_facts *f, size_t part,
                 const double *slots, uint64_t *sums) {
    struct word_layout layout = layout_in(set, f);
    unsigned strays = 0;
    for (unsigned slot = 0; slot < layout.period; slot++) {
        struct value_digit digit = digit_at(f, layout, part, slot);
        double mean = 0;
        for (unsigned copy = slot; copy < set->slots; copy += layout.period)
            mean += slots[copy] * layout.period / set->slots;
        uint32_t whole = nearest_whole(mean);
        if (digit.index == IDLE)
            continue;
        sums[digit.index] += (uint64_t)whole << digit.plane;
        strays |= (whole > f->top) | (fabs(mean - (int32_t)whole) > READABLE);
    }
    return strays;
}
