#include "runtime/boot/boot.h"

#include "runtime/boot/lookup.h"
#include "runtime/boot/step.h"

_Static_assert((int)STAGE_COUNT <= (int)MAX_STAGES, "every stage needs a pool");

const char *const stage_names[STAGE_COUNT] = {"eval",  "s2c", "switch",  "accmul", "mux",
                                              "trace", "c2s", "product", "im2",    "gates"};

#define BOOTSTRAPPER(id, name, ...) [id] = &name##_bootstrapper,

const struct bootstrapper *bootstrapper_for(const struct set *set) {
    static const struct boot_step *const no_steps[] = {NULL};
    static const struct bootstrapper none = {.circuit = no_steps};
    static const struct bootstrapper *const bootstrappers[] = {[SCHEME_LEVELED] = &none,
                                                               CKKS_SCHEMES(BOOTSTRAPPER)};
    return bootstrappers[set->scheme];
}

const struct boot_step *const *circuit_of(const struct set *set) {
    return set_has_tables(set) ? lookup_circuit(set) : bootstrapper_for(set)->circuit;
}

void record_bootstrap(struct computation *c, struct lanes *x) {
    if (set_has_tables(c->set))
        record_any_tables(c, x);
    else
        record_steps(c, circuit_of(c->set), x, NULL);
}

unsigned largest_batch(const struct set *set) {
    /* Beyond it, the key's share of the time is gone and the rows leave L3. */
    enum { LARGEST = 16 };
    if (set_has_gates(set))
        return UINT16_MAX;
    unsigned fitting = MAX_LANES / set->cosets / (set->complex_slots ? 2 : 1);
    unsigned own = bootstrapper_for(set)->largest_batch;
    return own ? own : fitting < LARGEST ? fitting : LARGEST;
}
