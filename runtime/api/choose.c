/* Choosing a set, and writing its file. */
#include "runtime/sizing/choose.h"

#include "kernels/scalar.h"
#include "runtime/api/store.h"
#include "runtime/executor/runtime.h"
#include "runtime/params/exactness.h"
#include "runtime/params/set_file.h"
#include "runtime/sets/precision.h"

#include <stdlib.h>

static bool read_exactness(struct needs *out, tutti_needs needs, struct fault *fault) {
    double failure = needs.log2_failure != 0 ? needs.log2_failure : -128;
    if (needs.modulus < 2 || needs.modulus > MAX_MODULUS || !is_power_of_two(needs.modulus))
        return fail(fault, FAULT_INVALID, "the modulus is 2, 4, 8 or 16, not %zu", needs.modulus);
    if (needs.bits != 0 || needs.complex_slots)
        return fail(fault, FAULT_INVALID,
                    "integers are exact and real; ask for no bits and no complex slots");
    if (!(failure >= LEAST_LOG2_FAILURE && failure <= -8) || needs.input_weight > 1024)
        return fail(fault, FAULT_INVALID,
                    "ask for a failure between 2^-8 and 2^-1024, and for a weight up to 1024");
    out->modulus = (unsigned)needs.modulus;
    out->weight = needs.input_weight ? (unsigned)needs.input_weight : 2;
    out->bits = log2(deviations_for(failure));
    return true;
}

static bool read_needs(struct choosing *c, const tutti_needs *given, struct fault *fault) {
    tutti_needs needs = *OR_DEFAULTS(given);
    if (needs.slots == 0 || needs.slots > MOST_CHOSEN_SLOTS)
        return fail(fault, FAULT_INVALID,
                    "a secure set has 1 to %d slots, not %zu; split the values among ciphertexts",
                    MOST_CHOSEN_SLOTS, needs.slots);
    if ((needs.levels == 0 && !needs.modulus) || needs.levels > MOST_CHOSEN_LEVELS)
        return fail(fault, FAULT_INVALID, "ask for 1 to %d levels, not %zu", MOST_CHOSEN_LEVELS,
                    needs.levels);
    if (!needs.modulus && (needs.log2_failure != 0 || needs.input_weight))
        return fail(fault, FAULT_INVALID,
                    "a failure and a weight are for integers; give a modulus too");
    if (!needs.modulus && !(needs.bits >= LEAST_USEFUL_BITS && needs.bits <= 53))
        return fail(fault, FAULT_INVALID, "ask for %g to 53 bits, not %g", LEAST_USEFUL_BITS,
                    needs.bits);
    c->needs = (struct needs){1U << bit_length(needs.slots - 1), (unsigned)needs.levels, needs.bits,
                              .complex_slots = needs.complex_slots};
    c->most_file_bytes = needs.most_key_bytes;
    c->threads = needs.threads;
    c->most_memory = needs.most_memory_bytes;
    if (needs.scheme && !(c->only = scheme_named(needs.scheme)))
        return fail(fault, FAULT_INVALID, "no scheme is named '%.40s'; give tutti or conventional",
                    needs.scheme);
    c->has_target = needs.isa != NULL;
    return (!needs.isa || isa_named(needs.isa, &c->target, fault)) &&
           (!needs.modulus || read_exactness(&c->needs, needs, fault));
}

static bool hand_over(const struct choosing *c, tutti_choice *choices, size_t count,
                      struct fault *fault) {
    tutti_set *sets[MOST_CHOICES];
    for (size_t i = 0; i < count; i++)
        if (!(sets[i] = malloc(sizeof **sets))) {
            while (i-- > 0)
                free(sets[i]);
            return out_of_memory(fault, "a set");
        }
    for (size_t i = 0; i < count; i++) {
        const struct forecast *forecast = &c->choices[i].forecast;
        sets[i]->set = c->choices[i].set;
        choices[i] = (tutti_choice){sets[i], c->choices[i].nanos * 1e-6, forecast->file_bytes,
                                    footprint_bytes(&forecast->footprint)};
    }
    return true;
}

static bool choose(struct choosing *c, tutti_choice *choices, size_t *count, struct fault *fault) {
    if (!choose_sets(c, fault))
        return false;
    size_t found = c->count < *count ? c->count : *count;
    if (!hand_over(c, choices, found, fault))
        return false;
    *count = found;
    return true;
}

tutti_status tutti_choose(const tutti_needs *needs, tutti_choice *choices, size_t *count,
                          tutti_error *error) {
    struct fault fault;
    struct choosing *c = calloc(1, sizeof *c);
    bool chosen = REQUIRE(&fault, needs, choices, count) &&
                  (c || out_of_memory(&fault, "the search")) && read_needs(c, needs, &fault) &&
                  choose(c, choices, count, &fault);
    free(c);
    return status_of(chosen, &fault, error);
}

tutti_status tutti_set_save(const tutti_set *set, const char *path,
                            const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    bool saved = REQUIRE(&fault, set, path) &&
                 save_set(&set->set, path, OR_DEFAULTS(options)->overwrite, &fault);
    return status_of(saved, &fault, error);
}
