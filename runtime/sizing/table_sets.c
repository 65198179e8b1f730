#include "runtime/sizing/table_sets.h"

#include "runtime/sets/resolve.h"

/* What each candidate changes of FUN14. Only the shortest series leaves the cap room for AccMul's
 * own prime. A wide s2c prime keeps an input far beyond [-1, 1] from spoiling the other slots. */
static const char *const of_fun14[][FIELD_COUNT] = {
    {[FIELD_NAME] = "FUN14-15",
     [FIELD_SERIES] = "15",
     [FIELD_BASE] = "24",
     [FIELD_MULT] = "24 x 2",
     [FIELD_POWERS] = "24 x 4",
     [FIELD_BOOT] = "24 x 2, 26, 30 x 3",
     [FIELD_ACCMUL] = "30"},
    {NULL},
    {[FIELD_NAME] = "FUN14-63",
     [FIELD_SERIES] = "63",
     [FIELD_BASE] = "24",
     [FIELD_S2C] = "28",
     [FIELD_MULT] = "24 x 2",
     [FIELD_POWERS] = "24.5 x 6",
     [FIELD_BOOT] = "25.5 x 6"},
};

/* The conventional bootstrap costs about the same for any slots, so it serves only a full ring. */
static const char *const of_fun15[][FIELD_COUNT] = {
    {[FIELD_NAME] = "FUN15-15", [FIELD_SERIES] = "15", [FIELD_POWERS] = "28 x 4"},
    {NULL},
};

bool table_set(struct set *set, unsigned slots, unsigned index) {
    struct recipe recipe;
    struct fault ignored;
    bool is_full = slots == CONVENTIONAL_TABLE_SLOTS;
    const char *const(*changes)[FIELD_COUNT] = is_full ? of_fun15 : of_fun14;
    if (index >= (is_full ? sizeof of_fun15 : sizeof of_fun14) / sizeof *changes ||
        slots < LEAST_TABLE_SLOTS || !recipe_load(&recipe, is_full ? "FUN15" : "FUN14", &ignored))
        return false;
    for (enum field field = 0; field < FIELD_COUNT; field++)
        recipe_override(&recipe, field, changes[index][field]);
    recipe_override_count(&recipe, FIELD_SLOTS, slots);
    return recipe_resolve(&recipe, set, &ignored);
}
