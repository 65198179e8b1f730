/* SPRU, Algorithm 1 of the TUTTI paper. It refreshes a message's coefficients where they are, all
 * in one accumulator of 2n key rows, and S2C comes last. */
#include "runtime/boot/product.h"
#include "runtime/boot/s2c.h"
#include "runtime/params/shape.h"

static struct packing packing_of(const struct set *set) {
    return pack_messages(set, set_values(set), set_degree(set) / (2 * set->slots), 1);
}

static void record_product(struct computation *c, struct lanes *x) {
    struct packing packing = packing_of(c->set);
    struct root_lanes roots = {.grid = root_grid_of(c->set, 1, packing.stride, packing.messages),
                               .count = x->count};
    for (unsigned lane = 0; lane < x->count; lane++)
        roots.tables[lane] = root_table(c, x->at[lane], &roots.grid);
    multiply_roots(c, &packing, &roots, x);
}

static void add_noise(struct prediction *p) {
    struct packing packing = packing_of(p->set);
    p->factors = factors_of_packing(p->set, &packing);
    add_roots_noise(p, &packing);
}

static const struct boot_step product = {.record = record_product,
                                         .add_noise = add_noise,
                                         .role = ROLE_BOOT,
                                         .levels = set_depth,
                                         .settle = check_accmul_scales};

/* One run refreshes B/2 coefficients, and groups fill the slots that fewer leave over. */
static bool resolve(const struct reading *r, struct set *set) {
    if (!read_blocks(r, set, 4) || !read_subring(r, set, set_block(set) / 2))
        return false;
    unsigned most = set_block(set) / (set->complex_slots ? 4 : 2);
    if (!read_slots(r, set, most, most) || !read_plain_tuning(r, set))
        return false;
    set->groups = set_block(set) / 2 / set_values(set);
    /* The gain suits values that fill [-1, 1]. The coefficients of several slots are smaller. */
    set->gain = set->slots > 1 ? 1 : set->gain;
    return true;
}

static const struct boot_step *const circuit[] = {&sparse_switch, &product, &plain_im2,
                                                  &closing_s2c, NULL};

const struct bootstrapper spru_bootstrapper = {resolve, sample_block_binary, .circuit = circuit};
