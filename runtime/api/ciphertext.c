#include "runtime/api/checks.h"
#include "runtime/ckks/user_units.h"
#include "runtime/nodes/judgement.h"

#include <math.h>
#include <stdlib.h>

tutti_status tutti_ciphertext_create(tutti_ciphertext **ciphertext, tutti_error *error) {
    struct fault fault;
    if (!REQUIRE(&fault, ciphertext))
        return status_of(false, &fault, error);
    tutti_ciphertext *empty = calloc(1, sizeof *empty);
    if (empty)
        *ciphertext = empty;
    return status_of(empty || out_of_memory(&fault, "a ciphertext"), &fault, error);
}

void tutti_ciphertext_free(tutti_ciphertext *ciphertext) {
    if (ciphertext)
        ciphertext_clear(ciphertext);
    free(ciphertext);
}

unsigned tutti_ciphertext_levels(const tutti_ciphertext *ciphertext) {
    return ciphertext->facts.level - ciphertext->lineage.set.entry_level;
}

size_t tutti_ciphertext_count(const tutti_ciphertext *ciphertext) {
    return ciphertext->facts.count;
}

tutti_unused_slots tutti_ciphertext_unused_slots(const tutti_ciphertext *ciphertext) {
    static const tutti_unused_slots kinds[] = {[PADDING_ZERO] = TUTTI_UNUSED_ZERO,
                                               [PADDING_COPIES] = TUTTI_UNUSED_COPIES,
                                               [PADDING_ANY] = TUTTI_UNUSED_ANY,
                                               [PADDING_MOVED] = TUTTI_UNUSED_MOVED,
                                               [PADDING_MIXED] = TUTTI_UNUSED_ANY};
    return kinds[ciphertext->facts.padding];
}

bool tutti_ciphertext_has_units(const tutti_ciphertext *ciphertext) {
    return ciphertext->units;
}

static struct user_estimate estimate_of(const tutti_ciphertext *x) {
    return estimate_for_user(&x->lineage.set, &x->facts, x->units);
}

double tutti_ciphertext_error(const tutti_ciphertext *ciphertext) {
    return estimate_of(ciphertext).error;
}

void tutti_ciphertext_errors(const tutti_ciphertext *ciphertext, double *errors) {
    errors_for_user(&ciphertext->lineage.set, &ciphertext->facts, ciphertext->units, errors);
}

double tutti_ciphertext_precision(const tutti_ciphertext *ciphertext) {
    return estimate_of(ciphertext).bits;
}

bool tutti_ciphertext_range(const tutti_ciphertext *ciphertext, double *low, double *high) {
    struct range range = estimate_of(ciphertext).range;
    *low = range.low;
    *high = range.high;
    return ciphertext->facts.trust == RANGE_BINDING;
}

const char *tutti_ciphertext_warning(const tutti_ciphertext *ciphertext) {
    return defect_text(ciphertext->facts.defect);
}

static bool holds_reals(const tutti_ciphertext *x, struct fault *fault) {
    return check_lineage(x, &x->lineage, "", fault) && require_reals(&x->lineage.set, fault);
}

/* A witness is dropped so that any operation may follow. With units none can, and so it stays. */
static bool state_user_range(tutti_ciphertext *x, struct range range, struct fault *fault) {
    const struct set *set = &x->lineage.set;
    if (!state_range(set, &x->facts, range_for_slots(set, &x->facts, x->units, range), fault))
        return false;
    if (!x->units)
        x->facts.witness = 0;
    return true;
}

static bool state_user_error(tutti_ciphertext *x, double most, struct fault *fault) {
    const struct set *set = &x->lineage.set;
    return state_error(set, &x->facts, error_for_slots(set, &x->facts, x->units, most), fault);
}

tutti_status tutti_ciphertext_state_range(tutti_ciphertext *ciphertext, double low, double high,
                                          tutti_error *error) {
    struct fault fault;
    struct range range = {low, high};
    return status_of(REQUIRE(&fault, ciphertext) && holds_reals(ciphertext, &fault) &&
                         check_range(range, &fault) && state_user_range(ciphertext, range, &fault),
                     &fault, error);
}

tutti_status tutti_ciphertext_state_error(tutti_ciphertext *ciphertext, double most,
                                          tutti_error *error) {
    struct fault fault;
    return status_of(
        REQUIRE(&fault, ciphertext) && holds_reals(ciphertext, &fault) &&
            ((most >= 0 && isfinite(most)) ||
             fail(&fault, FAULT_INVALID, "%g is no error; give a finite one from 0", most)) &&
            state_user_error(ciphertext, most, &fault),
        &fault, error);
}
