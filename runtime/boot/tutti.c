/* TUTTI. A message m modulo q0 is a sum over the h blocks of a sparse secret, so exp(2 pi i m / q0)
 * is a product of h roots of unity, and its imaginary part is m again, under a far larger modulus.
 * docs/bootstrap.md derives it, and the names in quotes are its headings. */
#include "runtime/boot/parts.h"
#include "runtime/boot/product.h"
#include "runtime/boot/s2c.h"
#include "runtime/boot/tree.h"
#include "runtime/params/layout.h"
#include "runtime/params/shape.h"
#include "runtime/params/tables.h"
#include "runtime/ring/encode.h"
#include "runtime/ring/lift.h"

/* ---- "Cosets": each refreshes a part of the messages, and repeats it in all the slots ---- */

struct mask {
    unsigned period, first, count;
};

static void fill_mask(const void *details, const void *input, struct slots slots) {
    const struct mask *mask = details;
    (void)input;
    for (size_t i = 0; i < slots.count; i++)
        slots_set(slots, i,
                  (struct complex){slots.order[i] % mask->period - mask->first < mask->count, 0});
}

/* Not rescaled. */
static struct cipher join_cosets(struct computation *c, const struct cipher *cosets) {
    const struct set *set = c->set;
    struct cipher masked[MAX_COSETS];

    for (unsigned j = 0; j < set->cosets; j++) {
        struct mask mask = {set->slots, j * (set->slots / set->cosets), set->slots / set->cosets};
        struct encoding encoding = {
            fill_mask, &mask, sizeof mask, 0, set->slots, set->scales[set->exit_level + 1], 1};
        struct coeffs plain = poly_encode(&c->r, &encoding);
        masked[j] =
            ckks_multiply_plain(c, cosets[j], coeffs_transform(&c->r, &plain, cosets[j].b.primes));
    }
    return ckks_sum(c, masked, set->cosets);
}

/* The step "Im2". Masks are real, so the fast circuit takes one imaginary part for all cosets. */
static struct cipher extract_messages(struct computation *c, struct cipher *cosets) {
    enter_stage(c, STAGE_IM2);
    if (c->set->cosets == 1)
        return twice_imaginary(c, cosets[0], c->set->harmonics);
    if (c->set->circuit == CIRCUIT_FAST)
        return twice_imaginary(c, join_cosets(c, cosets), c->set->harmonics);
    for (unsigned j = 0; j < c->set->cosets; j++)
        cosets[j] = twice_imaginary(c, cosets[j], c->set->harmonics);
    return ckks_rescale(c, join_cosets(c, cosets));
}

static void record_extraction(struct computation *c, struct lanes *x) {
    x->count /= c->set->cosets;
    for (size_t lane = 0; lane < x->count; lane++)
        x->at[lane] = extract_messages(c, &x->at[lane * c->set->cosets]);
}

static unsigned mask_levels(const struct set *set) {
    return set->cosets > 1;
}

/* All copies of a slot meet the same rounding of a mask. */
static void add_extraction_noise(struct prediction *p) {
    const struct set *set = p->set;
    struct path masks = in_stage(p->product, NOISE_IM2);
    masks.kept = 1;
    if (mask_levels(set))
        add_variance(masks, CAUSE_MULT,
                     square(sine_amplitude(set) / set->scales[set->exit_level + 1]) * set->cosets *
                         2 * set->slots / 12);
    add_im2_noise(p, set->harmonics, mask_levels(set));
}

static const struct boot_step extraction = {.record = record_extraction,
                                            .add_noise = add_extraction_noise,
                                            .role = ROLE_MASK,
                                            .levels = mask_levels};

/* ---- From "Roots" to "Product" ---- */

static unsigned count_accumulators(const struct set *set) {
    return main_packing(set).accumulators;
}

static bool has_side(const struct set *set) {
    return main_packing(set).edge > 0;
}

static void roots_of_cosets(struct computation *c, const struct lanes *x,
                            struct root_lanes *roots) {
    const struct set *set = c->set;
    unsigned stride = set_message_stride(set);
    *roots = (struct root_lanes){.grid = root_grid_of(set, set->subring, stride, set->slots)};
    for (unsigned lane = 0; lane < x->count; lane++) {
        value table = root_table(c, x->at[lane], &roots->grid);
        for (unsigned j = 0; j < set->cosets; j++, roots->count++) {
            roots->tables[roots->count] = table;
            roots->firsts[roots->count] = j * stride;
        }
    }
}

static void subtree(struct computation *c, const struct lanes *x, unsigned first, unsigned count,
                    struct subtree *out) {
    struct root_lanes roots;
    roots_of_cosets(c, x, &roots);
    multiply_subtree(c, &roots, first, count, out);
}

static void join(struct computation *c, unsigned leaves, struct lanes *left,
                 const struct lanes *right) {
    struct packing main = main_packing(c->set);
    join_subtrees(c, &main, leaves, left->at, right->at, left->count);
}

static void add_tree_noise(struct prediction *p) {
    struct packing main = main_packing(p->set);
    p->factors = factors_of_packing(p->set, &main);
    add_roots_noise(p, &main);
}

static const struct tree_bootstrap tree = {count_accumulators, has_side, subtree, join,
                                           finish_product};
static const struct boot_step product = {.tree = &tree,
                                         .add_noise = add_tree_noise,
                                         .role = ROLE_BOOT,
                                         .levels = set_depth,
                                         .settle = check_accmul_scales};

/* ---- The scheme ---- */

/* Cosets divide the accumulators, of which B/2 slots fill one. */
static bool check_cosets(const struct reading *r, const struct set *set) {
    unsigned accumulators = set->slots / (set_block(set) / 2);
    return set->cosets == 1 || set->cosets <= accumulators ||
           refuse(r, FIELD_COSETS, "with %u slots, more than %u would not shrink the key",
                  set->slots, accumulators ? accumulators : 1);
}

/* A second harmonic and groups use the slots that the h factors of each message leave over. */
static void fit_to_spare_slots(struct set *set) {
    unsigned spare = set_block(set) / 2 * set->cosets / set->slots;
    /* The sine's harmonics are summed from neighbouring slots, which would mix several messages. */
    if (!set_has_tables(set) && (spare < 2 || set->slots > 1))
        set->harmonics = 1;
    spare = spare > set->harmonics ? spare / set->harmonics : 1;
    set->groups = lesser(lesser(set->groups, spare), set_block(set) / set->subring);
}

static bool resolve(const struct reading *r, struct set *set) {
    unsigned most = set_degree(set) / 2;
    if (!read_blocks(r, set, 4) || !read_subring(r, set, set_block(set) / 2) ||
        !read_slots(r, set, most, most) || !check_cosets(r, set) || !read_tuning(r, set) ||
        !resolve_tables(r, set))
        return false;
    fit_to_spare_slots(set);
    return resolve_shared_layout(r, set);
}

static const struct boot_step *const circuit[] = {
    &complex_split, &opening_s2c, &sparse_switch, &product, &extraction, &complex_join, NULL};

const struct bootstrapper tutti_bootstrapper = {resolve, sample_block_binary, .circuit = circuit};
