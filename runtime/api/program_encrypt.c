/* Encrypting one row's values for an input of a program. */
#include "runtime/api/checks.h"
#include "runtime/api/encrypt.h"
#include "runtime/api/integers.h"
#include "runtime/api/program.h"

#include <sodium.h>
#include <stdlib.h>

enum { MOST_OF_A_NAME = 200 }; /* the bytes that a message has room for */

static bool check_port(const tutti_program *p, const struct set *set, size_t index, size_t count,
                       struct fault *fault) {
    size_t ports = p->inputs.all.count;
    if (!check_state(p, COMPILED, fault) || !require_one_row(p, fault))
        return false;
    if (!sets_share_ciphertexts(set, &p->set))
        return fail(fault, FAULT_MISMATCH,
                    "the key is for %s, but the program for %s; make a key for this program",
                    set_title(set).text, set_title(&p->set).text);
    if (index >= ports)
        return fail(fault, FAULT_INVALID,
                    "the program has %zu input%s, from 0, and so no input %zu", ports,
                    plural(ports), index);
    return count == p->inputs.all.at[index].length || is_exact(p) ||
           fail(fault, FAULT_INVALID, "%zu value%s given, but input %zu of the program takes %u",
                count, count == 1 ? " was" : "s were", index, p->inputs.all.at[index].length);
}

static bool blame_value(const tutti_program *p, size_t index, size_t place, double x,
                        struct fault *fault) {
    size_t column = values_before(&p->inputs, index) + place;
    struct range range =
        range_from_unit(unit_of_value(&p->inputs, column), p->inputs.all.at[index].range);
    const char *title = tutti_program_column(p, column);
    char name[MOST_OF_A_NAME + 16];
    if (title)
        snprintf(name, sizeof name, "column '%.*s'", MOST_OF_A_NAME, title);
    else
        snprintf(name, sizeof name, "value %zu of input %zu", place + 1, index);
    return fail(fault, FAULT_INVALID,
                "%s is %.15g, outside the range [%.15g, %.15g] that the program takes; compile it "
                "with a wider range, or with samples like this one",
                name, x, range.low, range.high);
}

static bool encrypt_in_units(tutti_runtime *runtime, struct encrypter e, struct cleartext clear,
                             const struct unit *units, tutti_ciphertext *out, struct fault *fault) {
    size_t count = clear.values.count;
    struct unit *kept = NULL;
    double *held = malloc(count * sizeof *held);
    if (!held)
        return out_of_memory(fault, "a ciphertext");
    for (size_t i = 0; i < count; i++)
        held[i] = held_within(units[i], *clear.range, clear.values.at[i]);
    clear.values.at = held;
    bool done =
        copy_units(units, count, &kept, fault) && encrypt_afresh(runtime, e, clear, out, fault);
    if (done)
        out->units = kept;
    else
        free(kept);
    sodium_memzero(held, count * sizeof *held);
    free(held);
    return done;
}

static bool encrypt_for_port(tutti_runtime *runtime, struct encrypter e, const tutti_program *p,
                             size_t index, struct values values, tutti_ciphertext *out,
                             struct fault *fault) {
    if (!check_port(p, &e.lineage->set, index, values.count, fault))
        return false;
    if (is_exact(p))
        return encrypt_features(runtime, e, p->formula.forest, values, out, fault);
    const struct port *port = &p->inputs.all.at[index];
    const struct unit *units = units_of_port(&p->inputs, index);
    size_t outside = first_outside(values, units, port->range);
    if (outside < values.count)
        return blame_value(p, index, outside, values.at[outside], fault);
    struct cleartext clear = {values, .level = port->level, .range = &port->range};
    return units ? encrypt_in_units(runtime, e, clear, units, out, fault)
                 : encrypt_afresh(runtime, e, clear, out, fault);
}

tutti_status tutti_program_encrypt(tutti_runtime *runtime, const tutti_secret *secret,
                                   const tutti_program *program, size_t port, const double *values,
                                   size_t count, tutti_ciphertext *out, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, secret, program, values, out) &&
                         encrypt_for_port(runtime, by_secret(secret), program, port,
                                          (struct values){values, count}, out, &fault),
                     &fault, error);
}

tutti_status tutti_program_public_encrypt(tutti_runtime *runtime, const tutti_public_key *key,
                                          const tutti_program *program, size_t port,
                                          const double *values, size_t count, tutti_ciphertext *out,
                                          tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime, key, program, values, out) &&
                         encrypt_for_port(runtime, by_key(key), program, port,
                                          (struct values){values, count}, out, &fault),
                     &fault, error);
}
