/* "Multiplying" in docs/integers.md: the schoolbook's rows, as one pile. */
#include "runtime/words/moves.h"
#include "runtime/words/piles.h"
#include "runtime/words/rules.h"

/* ---- By a plain factor ---- */

struct plain_factor {
    struct word factor;
    unsigned pitch;
};

static bool row_source(const struct move *move, struct digit_place *place) {
    const struct plain_factor *f = move->context;
    return value_at(f->factor, place->lane / f->pitch) >> move->planes & 1 &&
           shift_source(move, place);
}

static unsigned rows_for(struct word factor, uint64_t *used) {
    *used = 0;
    for (size_t i = 0; i < (factor.is_uniform ? 1 : factor.length); i++)
        *used |= wrapped(as_unsigned(factor.type), value_at(factor, i));
    *used += !*used; /* a row of zeros */
    return (unsigned)__builtin_popcountll(*used);
}

/* A row for each bit that is set in some value. */
static struct word by_plain(struct circuit *c, struct word x, struct word factor) {
    uint64_t used;
    unsigned count = rows_for(factor, &used);
    struct demand_on_bits demand = {2, 0.6 * PILE_TOLERANCE, ALONG_PLANES, count};
    struct digits bits = prepared(c, bits_of(c, x), demand), pile = {0};
    struct word sum = {0};
    bool are_few = count <= 3; /* and so their additions take fewer bootstraps than a pile */
    for (unsigned k = 0; k < count; k++, used &= used - 1) {
        struct move move = {bits.layout, row_source, .planes = __builtin_ctzll(used),
                            .context = &(struct plain_factor){factor, c->pitch}};
        struct digits row = moved_digits(c, bits, move);
        if (are_few)
            sum = k ? word_sum(c, sum, word_of(c, x.type, x.length, row))
                    : word_of(c, x.type, x.length, row);
        else
            pile = k ? digit_sum(c, pile, row) : row;
    }
    if (are_few)
        return sum;
    struct level_noise noise = noise_at(c, digits_level(c, bits));
    pile.error = with_new_noise(
        c, error_along(bits.error, ALONG_PLANES, count),
        count * (most_switches(bits.layout.period) * noise.rotation + 2 * noise.rescaling), 1,
        bits.layout.period);
    return word_of(c, x.type, x.length, pile);
}

/* ---- Of two ciphertexts ---- */

/* The masks, the products and the division by the gain, and one for the pile. With the gain, the
 * rows hardly feel the noise of their rotations and masks. */
enum { LEVELS = 4, GAIN = 8 };

static struct digits as_factor(struct circuit *c, struct digits bits) {
    return digits_at_level(c, digits_times(c, bits, GAIN), c->list.set->entry_level + LEVELS);
}

/* What the rows add to the errors of the bits is independent from one row to the next. */
static struct digit_error error_of_rows(const struct circuit *c, struct digits x, struct digits y,
                                        double own_deviation) {
    unsigned planes = x.layout.planes;
    struct digit_error e = error_sum(error_along(x.error, ALONG_PLANES, planes),
                                     error_along(y.error, ALONG_PLANES, planes));
    e.bias += planes * error_reach(c, x.error) * error_reach(c, y.error);
    e.deviation = hypot(e.deviation, sqrt(planes) * own_deviation);
    return e;
}

static struct digits pile_of_rows(struct circuit *c, struct digits x, struct digits y) {
    struct digits a = as_factor(c, x), b = as_factor(c, y), pile = new_digits(c, x.layout);
    double own = 0;
    /* Only the noise that is new to a row counts towards its own. */
    x.error = error_times(a.error, 1.0 / GAIN), y.error = error_times(b.error, 1.0 / GAIN);
    a.error = b.error = (struct digit_error){0};
    for (unsigned plane = 0; plane < x.layout.planes; plane++) {
        struct digits row = moved_digits(c, a,
                                         (struct move){a.layout, shift_source, .planes = plane}),
                      bit = moved_digits(c, b, plane_move(c, b, plane));
        FOR_EACH_PART (i, c, pile) {
            struct signal product = times(c, row.parts[i], bit.parts[i / x.layout.depth]);
            pile.parts[i] = plane ? plus(c, pile.parts[i], product) : product;
        }
        own = fmax(own, 1.1 * (row.error.deviation + bit.error.deviation) / GAIN);
    }
    pile.error = error_times(error_of_rows(c, x, y, own), GAIN * GAIN);
    pile.top = x.layout.planes;
    return digits_times(c, pile, 1.0 / (GAIN * GAIN));
}

struct word product_rule(struct circuit *c, const struct word *x) {
    if (is_plain(x[0]) || is_plain(x[1]))
        return by_plain(c, x[is_plain(x[0])], x[!is_plain(x[0])]);
    struct demand_on_bits demand = {LEVELS, 0.45 * PILE_TOLERANCE, ALONG_PLANES,
                                    type_bits(x->type)};
    struct digits a = prepared(c, bits_of(c, x[0]), demand),
                  b = prepared(c, bits_of(c, x[1]), demand);
    return word_of(c, x->type, x->length, pile_of_rows(c, a, b));
}
