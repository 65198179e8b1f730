#include "runtime/api/checks.h"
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
        free(ciphertext->rows);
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

double tutti_ciphertext_error(const tutti_ciphertext *ciphertext) {
    const struct facts *facts = &ciphertext->facts;
    return facts->trust != RANGE_UNKNOWN
               ? worst_error(&ciphertext->lineage.set, &facts->values, facts->count)
               : NAN;
}

double tutti_ciphertext_precision(const tutti_ciphertext *ciphertext) {
    const struct facts *facts = &ciphertext->facts;
    return facts->trust != RANGE_UNKNOWN
               ? estimated_bits(&ciphertext->lineage.set, &facts->values, facts->count)
               : NAN;
}

bool tutti_ciphertext_range(const tutti_ciphertext *ciphertext, double *low, double *high) {
    const struct facts *facts = &ciphertext->facts;
    *low = facts->trust == RANGE_UNKNOWN ? NAN : facts->values.range.low;
    *high = facts->trust == RANGE_UNKNOWN ? NAN : facts->values.range.high;
    return facts->trust == RANGE_BINDING;
}

const char *tutti_ciphertext_warning(const tutti_ciphertext *ciphertext) {
    return defect_text(ciphertext->facts.defect);
}

static bool holds_reals(const tutti_ciphertext *x, struct fault *fault) {
    return check_lineage(x, &x->lineage, "", fault) && require_reals(&x->lineage.set, fault);
}

tutti_status tutti_ciphertext_state_range(tutti_ciphertext *ciphertext, double low, double high,
                                          tutti_error *error) {
    struct fault fault;
    struct range range = {low, high};
    return status_of(REQUIRE(&fault, ciphertext) && holds_reals(ciphertext, &fault) &&
                         check_range(range, &fault) &&
                         state_range(&ciphertext->lineage.set, &ciphertext->facts, range, &fault),
                     &fault, error);
}

tutti_status tutti_ciphertext_state_error(tutti_ciphertext *ciphertext, double most,
                                          tutti_error *error) {
    struct fault fault;
    return status_of(
        REQUIRE(&fault, ciphertext) && holds_reals(ciphertext, &fault) &&
            ((most >= 0 && isfinite(most)) ||
             fail(&fault, FAULT_INVALID, "%g is no error; give a finite one from 0", most)) &&
            state_error(&ciphertext->lineage.set, &ciphertext->facts, most, &fault),
        &fault, error);
}
