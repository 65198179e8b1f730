#include "runtime/routines/catalogue.h"

#include "runtime/fhew/gates.h"
#include "runtime/params/tiers.h"

#include <stdio.h>

struct key_needs usual_needs(const struct set *set) {
    return (struct key_needs){.bootstrap = set_has_bootstrap(set),
                              .conjugation = !set_has_gates(set),
                              .products = chain_to(set->exit_level) & ~chain_to(set->entry_level)};
}

static struct cipher any_input(struct computation *c, unsigned level) {
    return computation_input(c, graph_port(&c->r.graph), 0, chain_to(level));
}

static void use_bootstrap_keys(struct computation *c) {
    if (set_has_gates(c->set)) {
        struct wire x = wire_input(c, graph_port(&c->r.graph), 0);
        look_up(c, NAND_TABLE, (struct wire[]){x, x}, 2);
        return;
    }
    const struct set *set = c->set;
    for (unsigned tier = 0; tier < tier_count(set); tier++, c->set = set) {
        struct lanes x = {.count = 1};
        x.at[0] = any_input(c, set->entry_level);
        enter_tier(c, tier);
        record_bootstrap(c, &x);
    }
}

static void use_rotation_key(struct computation *c, int64_t steps) {
    ckks_apply(c, any_input(c, c->set->exit_level), ring_rotation(c->r.ring, steps));
}

bool list_keys(struct computation *c, const struct set *set, const struct ring *ring,
               const struct plan *plan, struct key_needs needs, struct fault *fault) {
    computation_start(c, set, ring, plan);
    c->most_key_rows = needs.most_rows ? needs.most_rows : SIZE_MAX;
    if (needs.bootstrap && !require_bootstrap(set, fault))
        return false;
    if (needs.bootstrap)
        use_bootstrap_keys(c);
    for (unsigned level = set->exit_level; level > set->entry_level; level--)
        if (needs.products & basis_of(level))
            ckks_product(c, any_input(c, level), any_input(c, level), 1);
    if (needs.conjugation)
        ckks_apply(c, any_input(c, set->exit_level), ring_conjugation(ring));
    for (size_t i = 0; i < needs.rotations.count; i++)
        use_rotation_key(c, needs.rotations.steps[i]);
    for (int64_t steps = 1; set->has_words && needs.bootstrap && steps < set->slots; steps *= 2) {
        use_rotation_key(c, steps);
        use_rotation_key(c, -steps);
    }
    return computation_check(c, fault);
}

/* The shapes that one id can have lie within one another. */
void catalogue_add(struct computation *catalogue, struct key_spec spec) {
    for (size_t i = 0; i < catalogue->key_specs.count; i++) {
        struct key_spec *known = &catalogue->key_specs.at[i];
        if (!key_ids_equal(known->id, spec.id))
            continue;
        if (basis_size(spec.shape.primes) > basis_size(known->shape.primes))
            *known = spec;
        return;
    }
    ARRAY_PUSH(catalogue->key_specs, spec);
}

bool has_bootstrap_keys(const struct computation *catalogue) {
    for (size_t i = 0; i < catalogue->key_specs.count; i++)
        if (!key_is_switching(catalogue->set, catalogue->key_specs.at[i].id))
            return true;
    return false;
}

bool can_bootstrap(const tutti_keys *keys) {
    for (size_t i = 0; i < keys->keyring.count; i++)
        if (!key_is_switching(&keys->lineage.set, keys->keyring.keys[i].id))
            return true;
    return false;
}

bool blame_missing_key(const tutti_keys *keys, struct key_id id, bool bootstraps,
                       struct fault *fault) {
    unsigned order = 2 * set_degree(&keys->lineage.set), steps = 0;
    char name[48] = "the key for multiplications at this level";
    for (uint32_t galois = 1; steps < order / 4 && galois != id.index; galois = galois * 5 % order)
        steps++;
    if (keys->is_shard && bootstraps && can_bootstrap(keys))
        return fail(fault, FAULT_MISMATCH,
                    "the keys are another rank's share; use the runtime that made or loaded them");
    if (bootstraps)
        snprintf(name, sizeof name, "%s bootstrapping key",
                 can_bootstrap(keys) ? "a part of the" : "the");
    else if (id.kind == KEY_AUTOMORPHISM)
        snprintf(name, sizeof name,
                 steps < order / 4 ? "the key for a rotation by %u" : "the key for conjugation",
                 steps);
    return fail(fault, FAULT_MISMATCH,
                "the keys lack %s; load it with them, or make it from the secret", name);
}
