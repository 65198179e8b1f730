#include "runtime/api/checks.h"

#include <inttypes.h>
#include <math.h>

bool require_gates(const struct set *set, struct fault *fault) {
    return set_has_bits(set) ||
           fail(fault, FAULT_MISMATCH,
                "%s is for %s, and has no gates; use a set such as STD128_LMKCDEY or BIT13",
                set->name, set_has_integers(set) ? "integers" : "CKKS");
}

bool require_ckks(const struct set *set, struct fault *fault) {
    return !set_has_gates(set) ||
           fail(fault, FAULT_MISMATCH,
                "%s is for gates, which work on bits; for real numbers, use a set such as S13",
                set->name);
}

bool require_reals(const struct set *set, struct fault *fault) {
    return require_ckks(set, fault) &&
           (!set_has_integers(set) || fail(fault, FAULT_MISMATCH,
                                           "%s holds integers, and this is for real numbers; use "
                                           "sums and tables, or a set such as HT14",
                                           set->name));
}

bool check_owner_of(const tutti_ciphertext *x, const struct lineage *owner, const char *owner_name,
                    struct fault *fault) {
    const struct set *has = &x->lineage.set, *wanted = &owner->set;
    if (!x->rows)
        return fail(fault, FAULT_INVALID, "the ciphertext is empty; encrypt into it first");
    if (!sets_share_ciphertexts(has, wanted))
        return fail(fault, FAULT_MISMATCH,
                    "the ciphertext is for %s, but the %s for %s; use those that it was made with",
                    set_title(has).text, owner_name, set_title(wanted).text);
    return x->lineage.key == owner->key ||
           fail(fault, FAULT_MISMATCH,
                "the ciphertext is under key %016" PRIx64 ", but the %s for key %016" PRIx64
                "; use those that it was made with",
                x->lineage.key, owner_name, owner->key);
}

bool check_lineage(const tutti_ciphertext *x, const struct lineage *owner, const char *owner_name,
                   struct fault *fault) {
    return check_owner_of(x, owner, owner_name, fault) &&
           (!x->words.type ||
            fail(fault, FAULT_MISMATCH,
                 x->words.purpose || x->words.unit != 0
                     ? "the ciphertext belongs to a forest, and nothing else can compute on it"
                     : "the ciphertext holds wide integers, which take only the calls of "
                       "tutti/integers.h, and the operators of docs/integers.md"));
}

bool check_range(struct range range, struct fault *fault) {
    return (range.low <= range.high && isfinite(range.high - range.low)) ||
           fail(fault, FAULT_INVALID, "[%g, %g] is no range; give finite ends, the lower first",
                range.low, range.high);
}

bool check_ciphertexts(const char *function, const tutti_ciphertext *const *x, size_t x_count,
                       tutti_ciphertext *const *out, size_t out_count, struct fault *fault) {
    for (size_t i = 0; i < x_count; i++)
        if (!x[i])
            return fail(fault, FAULT_INVALID, "%s: x[%zu] is NULL", function, i);
    for (size_t i = 0; i < out_count; i++) {
        if (!out[i])
            return fail(fault, FAULT_INVALID, "%s: out[%zu] is NULL", function, i);
        for (size_t j = 0; j < i; j++)
            if (out[i] == out[j])
                return fail(fault, FAULT_INVALID,
                            "outputs %zu and %zu are the same ciphertext; give each its own", j, i);
    }
    return true;
}
