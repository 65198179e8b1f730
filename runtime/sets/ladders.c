#include "runtime/sets/ladders.h"

#include "runtime/boot/variance.h"
#include "runtime/params/ladder.h"
#include "runtime/sets/ladder_search.h"

#include <math.h>
#include <strings.h>

/* With fewer slots there is less noise, and the sine's error is what matters. */
static bool takes_sine_gamma(const struct set *set) {
    return !set_has_tables(set) && set->slots == set_degree(set) / 2;
}

static bool gives_ladder(const struct reading *r) {
    return field_given(r, FIELD_LADDER) &&
           strcasecmp(recipe_text(r->recipe, FIELD_LADDER), "none") != 0;
}

static bool read_shape(const struct reading *r, const struct set *set, struct ladder_shape *shape) {
    enum { MOST_BITS = 2000 };
    unsigned depth = set_depth(set);
    struct widths widths;
    bool divides = true;
    if (!read_bit_counts(r, FIELD_LADDER, depth + 1, depth + 1, &widths) ||
        (field_given(r, FIELD_DIVIDE_FACTORS) && !read_answer(r, FIELD_DIVIDE_FACTORS, &divides)))
        return false;
    *shape = (struct ladder_shape){.divides = divides};
    for (unsigned i = 0; i <= depth; i++) {
        if (widths.bits[i] < (i < depth ? LEAST_SPENT : 0) || widths.bits[i] > MOST_BITS)
            return refuse(r, FIELD_LADDER,
                          "a layer spends %d to %d bits, and P has at most as many", LEAST_SPENT,
                          MOST_BITS);
        *(i < depth ? &shape->spent[i] : &shape->room) =
            (uint32_t)lround(widths.bits[i] * CENTIBITS);
    }
    return true;
}

static bool take_ladder(const struct reading *r, struct set *set) {
    struct ladder_shape shape;
    return !gives_ladder(r) ||
           (read_shape(r, set, &shape) &&
            (build_ladder(set, &shape, false) ||
             refuse(r, FIELD_LADDER,
                    "no primes fit it, or its last width leaves key switches too small a P; leave "
                    "it out, and the fastest is found")));
}

bool resolve_ladder(const struct reading *r, struct set *set) {
    double slack = 0, sine_gamma = 0;
    if ((field_given(r, FIELD_SLACK) && !read_real(r, FIELD_SLACK, 0, MOST_SLACK, &slack)) ||
        (field_given(r, FIELD_SINE_GAMMA) &&
         !read_real(r, FIELD_SINE_GAMMA, 4, set->gamma, &sine_gamma)))
        return false;
    if (!may_have_ladder(set))
        return set->scheme != SCHEME_TUTTI || set->circuit == CIRCUIT_PAPER || !gives_ladder(r) ||
               refuse(r, FIELD_LADDER, "only keys of revision = %d or later have one",
                      REVISION_LADDER);
    if (field_given(r, FIELD_DIVIDE_FACTORS) && !gives_ladder(r))
        return refuse(r, FIELD_DIVIDE_FACTORS, "it describes a ladder, so give the ladder too");
    sine_gamma = takes_sine_gamma(set) ? sine_gamma : 0;
    if (!field_given(r, FIELD_LADDER)) {
        search_ladder(set, slack, sine_gamma);
        return true;
    }
    set->sine_gamma = sine_gamma;
    return take_ladder(r, set);
}

void pin_ladder(struct recipe *recipe, const struct set *set) {
    const struct ladder_shape *shape = &set->ladder.shape;
    char text[INI_LINE] = "none";
    for (size_t i = 0, length = 0; set_has_ladder(set) && i <= set_depth(set); i++) {
        unsigned width = i < set_depth(set) ? shape->spent[i] : shape->room;
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%u.%02u", i ? ", " : "",
                                   width / 100, width % 100);
    }
    recipe_override(recipe, FIELD_LADDER, may_have_ladder(set) ? text : "");
    recipe_override(recipe, FIELD_DIVIDE_FACTORS,
                    set_has_ladder(set) && !shape->divides ? "no" : "");
    recipe_override(recipe, FIELD_SLACK, may_have_ladder(set) ? NULL : "");
    recipe_override(recipe, FIELD_SINE_GAMMA, set->sine_gamma > 0 ? NULL : "");
}

void unpin_ladder(struct recipe *recipe) {
    recipe_override(recipe, FIELD_LADDER, "");
    recipe_override(recipe, FIELD_DIVIDE_FACTORS, "");
}

void allow_for_earlier_results(struct set *set) {
    if (!set_has_ladder(set) || !set_has_integers(set))
        return;
    struct set plain = *set;
    remove_ladder(&plain);
    struct growing_variance earlier = summarise_noise(&plain).table, *own = &set->noise.table;
    if (earlier.fixed + earlier.growing > own->fixed + own->growing)
        *own = earlier;
}
