/* Makes a table of residue kernels, named TABLE, from the vector operations listed in words.h. */
#pragma once

#include "kernels/generic/bare.h"
#include "kernels/generic/digits.h"
#include "kernels/generic/parts.h"
#include "kernels/generic/series.h"
#include "kernels/generic/switch.h"
#include "kernels/generic/weighted.h"

static void prepare(struct modulus *m, uint64_t psi, void *tables) {
    void *inverse_twiddles = fill_twiddles(m, psi, true, tables);
    void *selectors = fill_twiddles(m, inverse_mod(psi, m->p), false, inverse_twiddles);
    uint16_t *reversed = (void *)((char *)selectors + LANE_SELECTOR_BYTES);
    fill_selectors(selectors);
    for (uint32_t v = 0; v < vector_count(m); v++)
        reversed[v] = (uint16_t)reverse_bits(v, m->log_n - LOG_LANES);
    m->twiddles = tables;
    m->inverse_twiddles = inverse_twiddles;
    m->lane_selectors = selectors;
    m->reversed_vectors = reversed;
}

#define SPELL(name) #name
#define NAME_OF(name) SPELL(name)

const struct residue_kernels TABLE = {
    .name = NAME_OF(TABLE),
    .word_bytes = sizeof(word),
    .prepare = prepare,
    .forward = forward,
    .inverse = inverse,
    .combine = combine,
    .lift = lift,
    .add_lift = add_lift,
    .lift_part = lift_part,
    .inverse_part = inverse_part,
    .sum = sum_products,
    .sum_range = sum_range,
    .unwind = unwind,
    .dot = dot_products,
    .key_switch = key_switch,
    .window_dots = window_dots,
    .series = series,
    .scalar_sums = scalar_sums,
    .plain_sums = plain_sums,
    .pack_tile = pack_tile,
    .mask = mask,
    .sift = sift,
    .digit = digit,
    .gadget = gadget,
    .add_halfwords = add_halfwords,
    .bare_butterflies = bare_butterflies,
    .bare_products = bare_products,
};
