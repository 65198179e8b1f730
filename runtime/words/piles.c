#include "runtime/words/piles.h"

#include "kernels/scalar.h"
#include "runtime/words/moves.h"

static struct digits carried(struct circuit *c, struct digits x, unsigned planes) {
    return moved_digits(
        c, x,
        (struct move){x.layout, shift_source, .planes = planes, .weight = ldexp(1, -(int)planes)});
}

unsigned rounds_to_split(unsigned top) {
    unsigned rounds = 1;
    for (; top > 3; top = 1 + top / 2)
        rounds++;
    return rounds;
}

/* A round keeps each digit's parity, and moves half of the rest up a plane. The pile's own share in
 * that is moved from the start each time, so that it spends one level in all. */
struct two_rows split_pile(struct circuit *c, struct digits pile) {
    struct digits digits = pile, others = {0}; /* the share of the earlier parities */
    for (unsigned round = 1;; round++) {
        struct digits parities = refreshed(c, digits);
        struct digits rest =
            round > 1 ? digit_difference(c, others, parities) : digits_times(c, parities, -1);
        rest.top = 2;
        rest = carried(c, rest, 1);
        struct digits carries = digit_sum(c, carried(c, pile, round), rest);
        carries.top = digits.top / 2;
        if (carries.top <= 1)
            return (struct two_rows){parities, carries};
        others = digit_sum(c, parities, rest);
        digits = digit_sum(c, parities, carries);
    }
}

static const struct demand_on_bits for_a_pile = {1, .tolerance = 0.02};

static struct digits flattened_pile(struct circuit *c, struct digits x) {
    if (x.top == 1)
        return prepared(c, x, for_a_pile);
    struct two_rows rows = split_pile(c, x);
    return digit_sum(c, prepared(c, rows.parities, for_a_pile),
                     prepared(c, rows.carries, for_a_pile));
}

static bool fit_one_pile(const struct circuit *c, struct digits x, struct digits y) {
    return x.top + y.top <= HIGHEST_PILE &&
           error_reach(c, error_sum(x.error, y.error)) <= PILE_TOLERANCE;
}

struct digits piled(struct circuit *c, struct digits x, struct digits y) {
    x = x.top == 1 ? flattened_pile(c, x) : x;
    y = y.top == 1 ? flattened_pile(c, y) : y;
    if (!fit_one_pile(c, x, y))
        x = flattened_pile(c, x);
    if (!fit_one_pile(c, x, y))
        y = flattened_pile(c, y);
    return digit_sum(c, x, y);
}
