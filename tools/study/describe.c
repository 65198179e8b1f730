#include "tools/study/describe.h"

#include "runtime/ckks/ciphertext.h"
#include "runtime/params/circuit.h"
#include "runtime/params/security.h"
#include "runtime/sets/precision.h"
#include "runtime/sizing/forecast.h"
#include "sched/resources.h"

#include <math.h>

static json_t *primes_report(const struct set *set) {
    json_t *primes = json_array();
    for (unsigned i = 0; i < set_prime_count(set); i++) {
        json_t *prime = json_pack("{sI sf ss}", "value", (json_int_t)set->primes[i], "bits",
                                  log2((double)set->primes[i]), "role", role_names[set->roles[i]]);
        if (i >= set->entry_level && i <= set->exit_level) {
            put(prime, "levels_left", json_count(i - set->entry_level));
            put(prime, "scale", json_real(set->scales[i]));
            put(prime, "largest_value", json_real(largest_value(set, i)));
        }
        json_array_append_new(primes, prime);
    }
    return primes;
}

/* From the top down, as the product goes. */
static json_t *ladder_report(const struct set *set) {
    if (!set_has_ladder(set))
        return json_null();
    json_t *rungs = json_array();
    for (unsigned level = set->factor_level; level > product_end(set); level--) {
        const struct rung *rung = rung_at(set, level);
        json_array_append_new(
            rungs, json_pack("{si sf sf si sf si}", "primes", basis_size(rung->primes), "bits",
                             basis_bits(set, rung->primes), "scale", product_scale(set, level),
                             "aux_primes", basis_size(rung->aux), "aux_bits",
                             basis_bits(set, rung->aux), "digits", rung->digits));
    }
    return json_pack("{sb so}", "divide_factors", set->ladder.shape.divides, "rungs", rungs);
}

/* Returns JSON's null where there is no figure. */
static json_t *figure(double bits, const char *source) {
    return bits > 0 && isfinite(bits) ? json_pack("{sf ss}", "bits", bits, "source", source)
                                      : json_null();
}

static json_t *security_report(const struct set *set) {
    struct security s = assess_security(set);
    json_t *report = json_pack("{ss ss si}", "verdict", verdict_names[s.verdict], "reason",
                               s.reason, "sparse_degree", s.sparse_degree);
    put(report, "log_pq", figure(s.log_modulus, "computed"));
    put(report, "dense_cap", figure(s.dense_cap, "quoted"));
    put(report, "strict_cap", figure(s.strict_cap, "quoted"));
    put(report, "log_q0", figure(s.log_base, "computed"));
    put(report, "sparse_cap", figure(s.sparse_cap, "quoted"));
    put(report, "odlyzko", figure(s.odlyzko, "computed"));
    put(report, "meet_lwe", figure(s.meet_lwe, "computed"));
    put(report, "meet_lwe_at_cap", figure(s.meet_lwe_at_cap, "computed"));
    put(report, "guessing_free",
        figure(s.guessing_free, s.guessing_free_is_bound ? "quoted upper bound" : "quoted"));
    return report;
}

static json_t *keys_report(const struct footprint *footprint, const struct forecast *written) {
    static const char *const names[KEY_KINDS] = {
        [KEY_AUTOMORPHISM] = "rotation", [KEY_PRODUCT] = "relinearisation",
        [KEY_TO_SPARSE] = "to_sparse",   [KEY_ACCUMULATOR] = "bootstrapping",
        [KEY_DIAGONALS] = "tables",      [KEY_MUX] = "multiplexer",
        [KEY_LWE] = "key_switching",
    };
    json_t *keys = json_object();
    for (enum key_kind kind = 0; kind < KEY_KINDS; kind++) {
        size_t bytes = footprint->key_bytes[kind];
        uint64_t stored = written->stored_bytes[kind];
        if (bytes)
            put(keys, names[kind],
                json_pack("{sI sI}", "bytes", (json_int_t)bytes, "stored_bytes",
                          (json_int_t)stored));
    }
    return keys;
}

/* Reports the deviation that each stage adds to a decrypted value, and the sine's largest error. */
static json_t *errors_report(const struct set *set) {
    struct noise_budget budget = bootstrap_noise(set);
    json_t *stages = json_object();
    for (enum noise_stage stage = 0; stage < NOISE_STAGES; stage++)
        if (budget.by_stage[stage] > 0)
            put(stages, noise_stage_names[stage], json_real(sqrt(budget.by_stage[stage])));
    return json_pack("{so sf ss}", "stages", stages, "deviation", sqrt(budget.total), "weakest",
                     weakest_setting(set));
}

static void add_ckks_settings(json_t *report, const struct set *set) {
    json_object_update_new(report,
                           json_pack("{si si si sf sf si si si}", "dense_weight", set->dense_weight,
                                     "sparse_weight", set->weight, "subring", set->subring, "gamma",
                                     set->gamma, "gain", set->gain, "harmonics", set->harmonics,
                                     "groups", set->groups, "digit_bits", set->digit_bits));
    if (set->scheme == SCHEME_SHIP)
        json_object_update_new(
            report, json_pack("{si si}", "columns", set->columns, "window", set->window));
    if (set->scheme == SCHEME_PACO)
        json_object_update_new(report, json_pack("{si si}", "coefficients", set->coefficients,
                                                 "instances", 2 * set->slots / set->coefficients));
    put(report, "primes", primes_report(set));
    put(report, "ladder", ladder_report(set));
    put(report, "predicted_bits",
        set_has_integers(set) ? json_null() : json_real(predicted_bits(set)));
    put(report, "errors", errors_report(set));
    if (set_has_integers(set))
        return;
    put(report, "sine_gamma", json_real(set_sine_gamma(set)));
    put(report, "input_bound", json_real(1));
    put(report, "sine_error", json_real(sine_error(set, 1)));
}

static void add_leveled_settings(json_t *report, const struct set *set) {
    put(report, "dense_weight", json_count(set->dense_weight));
    put(report, "primes", primes_report(set));
    put(report, "predicted_bits", json_real(predicted_bits(set)));
}

json_t *describe_set(const struct set *set, const struct plan *plan, struct rotations more,
                     struct fault *fault) {
    /* The command's own code, libraries and allocator, as measured before any set is opened. */
    enum { PROCESS_BYTES = 9 << 20 };
    struct footprint footprint;
    struct forecast written;
    if (!predict_footprint(&footprint, set, plan, fault) ||
        !forecast_keys(&written, set, plan, more.steps, more.count, fault))
        return NULL;
    json_t *report = set_report(set);
    put(report, "degree", json_count(set_degree(set)));
    if (set_has_gates(set))
        put(report, "predicted_bits", json_null());
    else
        (set_has_bootstrap(set) ? add_ckks_settings : add_leveled_settings)(report, set);
    put(report, "residue_bits", json_count(set_is_narrow(set) ? 32 : 64));
    put(report, "log_pq", json_real(set_log_modulus(set)));
    put(report, "keys", keys_report(&footprint, &written));
    put(report, "key_bytes", json_count(footprint.key_bytes[KEY_KINDS]));
    put(report, "file_bytes", json_count(written.file_bytes));
    put(report, "loaded_bytes", json_count(written.footprint.key_bytes[KEY_KINDS]));
    put(report, "threads", json_count(plan->crew.workers));
    put(report, "peak_bytes", json_count(footprint_bytes(&footprint) + PROCESS_BYTES));
    put(report, "disputed", json_boolean(is_disputed(set)));
    put(report, "attacks", security_report(set));
    return report;
}
