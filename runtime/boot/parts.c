#include "runtime/boot/parts.h"

#include "runtime/boot/step.h"

static void split_complex(struct computation *c, struct lanes *x) {
    if (!c->set->complex_slots)
        return;
    enter_stage(c, STAGE_S2C);
    for (size_t lane = x->count; lane-- > 0;) {
        x->at[2 * lane + 1] = ckks_multiply_constant(c, x->at[lane], (struct complex){0, -1}, 1);
        x->at[2 * lane] = x->at[lane];
    }
    x->count *= 2;
}

static void join_complex(struct computation *c, struct lanes *x) {
    if (!c->set->complex_slots)
        return;
    x->count /= 2;
    for (size_t lane = 0; lane < x->count; lane++)
        x->at[lane] =
            ckks_add(c, x->at[2 * lane],
                     ckks_multiply_constant(c, x->at[2 * lane + 1], (struct complex){0, 1}, 1));
}

const struct boot_step complex_split = {.record = split_complex};
const struct boot_step complex_join = {.record = join_complex};
