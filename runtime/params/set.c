#include "runtime/params/set.h"

#include "kernels/kernels.h"

#include <math.h>
#include <stdio.h>

const char *const circuit_names[CIRCUIT_COUNT] = {"paper", "fast"};
const char *const verdict_names[VERDICT_COUNT] = {"128-bit", "unchecked", "insecure"};
const char *const role_names[ROLE_COUNT] = {"base", "s2c", "mult",  "mask",  "boot",
                                            "c2s",  "aux", "power", "accmul"};

bool require_bootstrap(const struct set *set, struct fault *fault) {
    return set_has_bootstrap(set) ||
           fail(fault, FAULT_MISMATCH,
                "%s is a leveled set, which has no bootstrap; use a set such as HT14", set->name);
}

bool set_is_narrow(const struct set *set) {
    for (unsigned i = 0; i < set_prime_count(set); i++)
        if (set->primes[i] >> NARROW_BITS)
            return false;
    return true;
}

size_t set_row_bytes(const struct set *set) {
    return (size_t)set_degree(set) * (set_is_narrow(set) ? 4 : 8);
}

double centring_gain(double gamma) {
    double angle = 2 * M_PI / gamma;
    return 1 + angle * angle / 8;
}

double set_sine_gain(const struct set *set) {
    if (set->sine_gamma == 0)
        return set->gain;
    double angle = 2 * M_PI / set->sine_gamma; /* Two harmonics err by its fourth power over 30. */
    return set->harmonics > 1 ? 1 + angle * angle * angle * angle / 45
                              : centring_gain(set->sine_gamma);
}

double basis_modulus(const struct set *set, basis primes) {
    double product = 1;
    FOR_EACH_PRIME (i, primes)
        product *= (double)set->primes[i];
    return product;
}

double set_aux_modulus(const struct set *set) {
    return basis_modulus(set, set_aux_primes(set));
}

double set_log_modulus(const struct set *set) {
    double bits = 0;
    for (unsigned i = 0; i < set_prime_count(set); i++)
        bits += log2((double)set->primes[i]);
    return bits;
}

struct set_title set_title(const struct set *set) {
    struct set_title title;
    char cosets[24] = "", share[24] = "", window[24] = "";
    const char *warning = set->verdict == INSECURE ? ", INSECURE" : "";
    if (set_has_gates(set)) {
        if (set->window)
            snprintf(window, sizeof window, ", window %u", set->window);
        snprintf(title.text, sizeof title.text, "%s (%s%s%s)", set->name, schemes[set->scheme].name,
                 window, warning);
        return title;
    }
    if (set->cosets > 1)
        snprintf(cosets, sizeof cosets, ", %u cosets", set->cosets);
    if (set->share > 1)
        snprintf(share, sizeof share, ", share %u", set->share);
    snprintf(title.text, sizeof title.text, "%s (%s, %s, %u %sslot%s%s%s%s)", set->name,
             schemes[set->scheme].name, circuit_names[set->circuit], set->slots,
             set->complex_slots ? "complex " : "", set->slots == 1 ? "" : "s", cosets, share,
             warning);
    return title;
}
