#include "runtime/params/layout.h"

#include "runtime/params/shape.h"

enum {
    /* With fewer accumulators, the side product costs more than rotated roots save. */
    LEAST_ACCUMULATORS_FOR_A_SIDE = 8,
    /* Beyond these, the rotations that join the lags cost more than the smaller key saves. */
    LARGEST_DEFAULT_SHARE = 16,
    DEFAULT_GROUPS = 4,
    /* Below this, AccMul waits for the key. */
    LEAST_DEFAULT_SHARE = 4,
};

static bool resolve_revision(const struct reading *r, struct set *set) {
    set->revision = REVISION_LATEST;
    if (field_given(r, FIELD_REVISION) &&
        !read_count(r, FIELD_REVISION, REVISION_FIRST, REVISION_LATEST, &set->revision))
        return refuse(r, FIELD_REVISION, "give %d to %d; a later one needs a later tutti",
                      REVISION_FIRST, REVISION_LATEST);
    if (set->circuit == CIRCUIT_PAPER)
        set->revision = REVISION_FIRST;
    return set->revision >= REVISION_SHARED || !set_has_tables(set) ||
           refuse(r, FIELD_REVISION, "that revision has no tables");
}

/* A guard must fit beside the messages and hold a whole block's offsets, and the runs must fill the
 * slots. */
static bool suits_guards(const struct set *set) {
    return set->revision >= REVISION_SHARED && set->cosets == 1 && set->groups == 1 &&
           set->slots * set->harmonics <= set_degree(set) / 4 &&
           set->slots >= set_block(set) / set->subring &&
           set->slots * set->harmonics >= set_block(set) / 4;
}

static enum root_source root_source_of(const struct set *set) {
    if (set->circuit == CIRCUIT_PAPER)
        return ROOTS_ENCODED;
    if (set->harmonics > 1)
        return suits_guards(set) ? ROOTS_GUARDED : ROOTS_ENCODED;
    if (set_accumulators(set, ROOTS_CYCLIC) >= LEAST_ACCUMULATORS_FOR_A_SIDE)
        return ROOTS_CYCLIC;
    if (suits_guards(set))
        return ROOTS_GUARDED;
    return set->share > 1 ? ROOTS_CYCLIC : ROOTS_ENCODED;
}

/* Each lag is an accumulator. Lags also take slots from a guard: they can have half of it, unless
 * the offsets need it all. */
static unsigned largest_share(const struct set *set) {
    unsigned accumulators = set_accumulators(set, set->roots), room = MAX_SHARE;
    if (set->roots == ROOTS_GUARDED && set->slots / 2 < room)
        room = set->slots / 2;
    if (set->roots == ROOTS_ENCODED ||
        (set->roots == ROOTS_GUARDED && set->slots == set_block(set) / set->subring))
        room = 1;
    return accumulators < room ? accumulators : room;
}

static unsigned default_share(const struct set *set) {
    unsigned largest = largest_share(set), share = largest / DEFAULT_GROUPS;
    if (set->revision < REVISION_SHARED || set->roots == ROOTS_ENCODED)
        return 1;
    if (share < LEAST_DEFAULT_SHARE)
        return largest < LEAST_DEFAULT_SHARE ? largest : LEAST_DEFAULT_SHARE;
    return share < LARGEST_DEFAULT_SHARE ? share : LARGEST_DEFAULT_SHARE;
}

static bool check_share(const struct reading *r, const struct set *set) {
    if (set->share == 1)
        return true;
    if (set->circuit == CIRCUIT_PAPER)
        return refuse(r, FIELD_SHARE, "only the fast circuit shares key rows");
    if (set->revision < REVISION_SHARED)
        return refuse(r, FIELD_SHARE, "revision %u shares no key rows; give revision = %d",
                      set->revision, REVISION_LATEST);
    return set->share <= largest_share(set) ||
           refuse(r, FIELD_SHARE, "with %u slot%s%s, at most %u blocks can share a key row",
                  set->slots / set->cosets, set->slots / set->cosets == 1 ? "" : "s",
                  set->cosets > 1 ? " in each coset" : "", largest_share(set));
}

static bool read_layout(const struct reading *r, struct set *set) {
    return resolve_revision(r, set) &&
           (!field_given(r, FIELD_SHARE) ||
            read_power_of_two(r, FIELD_SHARE, 1, MAX_SHARE, &set->share));
}

bool resolve_plain_layout(const struct reading *r, struct set *set) {
    return read_layout(r, set) &&
           (set->share == 1 || refuse(r, FIELD_SHARE, "only the tutti scheme shares key rows"));
}

bool resolve_shared_layout(const struct reading *r, struct set *set) {
    if (!read_layout(r, set))
        return false;
    set->roots = root_source_of(set);
    set->share = field_given(r, FIELD_SHARE) ? set->share : default_share(set);
    return check_share(r, set);
}

void take_smallest_layout(struct set *set) {
    set->share = 1;
    set->roots = root_source_of(set);
    set->share = lesser(largest_share(set), LARGEST_DEFAULT_SHARE);
}

/* Files of the first revision have neither field, and recipe_parse_stored reads them so. */
void pin_layout(struct recipe *recipe, const struct set *set) {
    recipe_override(recipe, FIELD_REVISION, "");
    recipe_override(recipe, FIELD_SHARE, "");
    if (set->revision < REVISION_SHARED)
        return;
    recipe_override_count(recipe, FIELD_REVISION, set->revision);
    recipe_override_count(recipe, FIELD_SHARE, set->share);
}
