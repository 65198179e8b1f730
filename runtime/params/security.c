#include "runtime/params/security.h"

#include "kernels/scalar.h"
#include "runtime/params/attacks.h"
#include "runtime/params/ladder.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { TARGET_BITS = 128 };

/* Table 1 of the paper. Weight 0 is uniform ternary. The paper ends at 2^15, so the last row is
 * that of the stricter table below. */
static const struct {
    unsigned log_n, weight;
    double cap;
} dense_rows[] = {{12, 0, 106}, {13, 512, 212}, {13, 0, 214},
                  {14, 0, 430}, {15, 0, 868},   {16, 0, 1746}};

/* Tables 2 and 3, by rising cap. */
static const struct {
    unsigned degree, weight;
    double cap, guessing_free;
} sparse_rows[] = {{2048, 64, 27, 165}, {8192, 32, 27, 132},  {4096, 64, 51, 194},
                   {16384, 32, 59, 0},  {8192, 64, 102, 224}, {16384, 64, 209, 254}};

#define COUNT(rows) (sizeof(rows) / sizeof *(rows))

double dense_cap(unsigned log_n, unsigned dense_weight) {
    for (size_t i = 0; i < COUNT(dense_rows); i++)
        if (dense_rows[i].log_n == log_n && dense_rows[i].weight == dense_weight)
            return dense_rows[i].cap;
    return 0;
}

/* From Jules Dumezy's rlwe-params tables, which apply hybrid attacks to every secret. A secret
 * takes the column of the largest weight that it reaches; the last is uniform ternary. */
static double strict_cap(const struct set *set) {
    static const double caps[][5] = {{100, 104, 105, 106, 106},
                                     {196, 208, 211, 213, 214},
                                     {387, 415, 424, 428, 430},
                                     {771, 826, 851, 861, 868},
                                     {1545, 1651, 1707, 1730, 1746}};
    unsigned weight = set->dense_weight;
    if (set->log_n < 12 || (weight && weight < 256))
        return 0;
    return caps[set->log_n - 12][!weight ? 4 : weight >= 2048 ? 3 : floor_log2(weight / 256)];
}

double safe_cap(const struct set *set) {
    return fmin(dense_cap(set->log_n, set->dense_weight), strict_cap(set));
}

double sparse_cap(unsigned degree, unsigned weight) {
    for (size_t i = 0; i < COUNT(sparse_rows); i++)
        if (degree == sparse_rows[i].degree && weight == sparse_rows[i].weight)
            return sparse_rows[i].cap;
    return 0;
}

/* Each key has errors of its own, so keys on different primes never combine into a larger modulus.
 */
static double largest_log_modulus(const struct set *set) {
    return fmax(set_log_modulus(set), ladder_log_modulus(set));
}

bool is_disputed(const struct set *set) {
    return set->verdict == SECURE && !set_has_gates(set) &&
           largest_log_modulus(set) > strict_cap(set);
}

/* Keeps the first reason for the worst verdict. */
__attribute__((format(printf, 3, 4))) static void judge(struct security *s, enum verdict verdict,
                                                        const char *format, ...) {
    if (verdict <= s->verdict)
        return;
    va_list arguments;
    va_start(arguments, format);
    s->verdict = verdict;
    vsnprintf(s->reason, sizeof s->reason, format, arguments);
    va_end(arguments);
}

/* The cap of a row also condemns every secret that is smaller and no denser. */
static void judge_dense(struct security *s, const struct set *set) {
    unsigned weight = set->dense_weight;
    s->dense_cap = dense_cap(set->log_n, weight);
    s->strict_cap = strict_cap(set);
    for (size_t i = 0; i < COUNT(dense_rows); i++) {
        bool no_denser = !dense_rows[i].weight || (weight && weight <= dense_rows[i].weight);
        if (set->log_n <= dense_rows[i].log_n && no_denser && s->log_modulus > dense_rows[i].cap)
            judge(s, INSECURE, "log PQ is %.2f, above the cap of %g for the dense key at N = %u",
                  s->log_modulus, dense_rows[i].cap, 1U << dense_rows[i].log_n);
    }
    double split_bits = log_multinomial(set_degree(set), weight / 2, weight / 2) / 2;
    if (weight && split_bits < TARGET_BITS)
        judge(s, INSECURE, "a dense key of weight %u falls to a search of 2^%.0f", weight,
              split_bits);
    if (s->dense_cap == 0)
        judge(s, UNCHECKED, "the table has no cap for this dense key at N = %u", set_degree(set));
}

static void judge_blocks(struct security *s, const struct set *set) {
    s->sparse_degree = set_degree(set) / set->subring;
    s->log_base = log2((double)set->primes[0]);
    for (size_t i = 0; i < COUNT(sparse_rows); i++) {
        if (s->sparse_degree == sparse_rows[i].degree && set->weight == sparse_rows[i].weight) {
            s->sparse_cap = sparse_rows[i].cap;
            s->guessing_free = sparse_rows[i].guessing_free;
            s->guessing_free_is_bound = set->weight == 64;
            s->meet_lwe_at_cap = meet_lwe_bits(s->sparse_degree, set->weight, s->sparse_cap);
        }
        if (s->sparse_degree <= sparse_rows[i].degree && set->weight <= sparse_rows[i].weight &&
            s->log_base > sparse_rows[i].cap)
            judge(s, INSECURE,
                  "log q0 is %.2f, above the cap of %g for a sparse key of degree %u and weight %u",
                  s->log_base, sparse_rows[i].cap, sparse_rows[i].degree, sparse_rows[i].weight);
    }
    bool windowed = set->window > 0;
    s->odlyzko = windowed ? windowed_odlyzko_bits(set->window, set->weight)
                          : odlyzko_bits(s->sparse_degree, set->weight);
    s->meet_lwe = windowed ? INFINITY : meet_lwe_bits(s->sparse_degree, set->weight, s->log_base);
}

/* From rlwe-params too, for the weights 32 and 64 at degrees from 2^13 on. */
static void judge_unstructured(struct security *s, const struct set *set) {
    static const double caps[][2] = {{37, 112}, {77, 227}, {162, 464}, {342, 954}};
    s->sparse_degree = set_degree(set);
    s->log_base = log2((double)set->primes[0]);
    s->odlyzko = log_multinomial(s->sparse_degree, set->weight / 2, set->weight / 2) / 2;
    s->meet_lwe = INFINITY;
    double cap = caps[set->log_n < 13 ? 0 : set->log_n - 13][set->weight > 32];
    s->sparse_cap = set->log_n >= 13 && (set->weight == 32 || set->weight == 64) ? cap : 0;
    if (set->weight <= 64 && s->log_base > cap)
        judge(s, INSECURE, "log q0 is %.2f, above the cap of %g for a sparse key of weight %u",
              s->log_base, cap, set->weight > 32 ? 64 : 32);
}

static void judge_sparse(struct security *s, const struct set *set) {
    (schemes[set->scheme].has_unstructured_secret ? judge_unstructured : judge_blocks)(s, set);
    if (fmin(s->odlyzko, s->meet_lwe) < TARGET_BITS)
        judge(s, INSECURE, "the sparse key falls to a search of 2^%.0f",
              fmin(s->odlyzko, s->meet_lwe));
    if (s->sparse_cap == 0)
        judge(s, UNCHECKED, "the table has no cap for a sparse key of degree %u and weight %u",
              s->sparse_degree, set->weight);
}

/* LWE instances that OpenFHE has stated to have 128 bits, by rising modulus; it has since dropped
 * the first two. A Gaussian secret is at least as safe as a ternary one. */
static const struct {
    unsigned dimension, gaussian;
    double cap;
} lwe_rows[] = {{446, 1, 13}, {503, 0, 14}, {556, 0, 15}, {1024, 0, 27}, {1024, 1, 28}};

/* Returns the largest cap that covers the instance, or 0. */
static double judge_lwe(struct security *s, unsigned dimension, unsigned gaussian,
                        double log_modulus) {
    double cap = 0, exceeded = 0;
    for (size_t i = 0; i < COUNT(lwe_rows); i++) {
        if (dimension >= lwe_rows[i].dimension && gaussian >= lwe_rows[i].gaussian)
            cap = lwe_rows[i].cap;
        if (dimension <= lwe_rows[i].dimension && gaussian <= lwe_rows[i].gaussian &&
            log_modulus > lwe_rows[i].cap)
            exceeded = lwe_rows[i].cap;
    }
    if (log_modulus > cap)
        judge(s, exceeded > 0 ? INSECURE : UNCHECKED,
              "a modulus of %.2f bits at dimension %u is %s", log_modulus, dimension,
              exceeded > 0 ? "beyond what is stated to be safe" : "not in the table");
    return cap;
}

static struct security assess_gates(const struct set *set) {
    const struct gate_set *g = &set->gates;
    struct security s = {.verdict = SECURE,
                         .reason = "both secrets are within what OpenFHE states for its sets",
                         .log_modulus = set_log_modulus(set),
                         .sparse_degree = g->dimension,
                         .log_base = log2(g->switch_modulus)};
    if (g->dimension < 556)
        snprintf(s.reason, sizeof s.reason,
                 "within what OpenFHE stated for sets that it dropped after releases 1.1 and 1.4");
    s.dense_cap = judge_lwe(&s, set_degree(set), g->gaussian, s.log_modulus);
    s.sparse_cap = judge_lwe(&s, g->dimension, g->gaussian, s.log_base);
    return s;
}

struct security assess_security(const struct set *set) {
    if (set_has_gates(set))
        return assess_gates(set);
    struct security s = {.verdict = SECURE, .log_modulus = largest_log_modulus(set)};
    snprintf(s.reason, sizeof s.reason, "within %s",
             set_has_bootstrap(set) ? "both caps" : "the cap");
    judge_dense(&s, set);
    if (set_has_bootstrap(set))
        judge_sparse(&s, set);
    return s;
}
