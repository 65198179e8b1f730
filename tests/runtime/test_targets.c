/* Forecasts and choices for a back end, which this processor need not have. */
#include "tests/runtime/support.h"

#include "runtime/sizing/choose.h"

static double work_of(struct set set, enum isa isa) {
    struct topology topology;
    struct plan plan;
    double nanos = 0;
    assert_true(topology_from_synthetic(&topology, "package:1 core:1 pu:1"));
    plan_default(&plan, &topology, 1);
    assert_true(forecast_work(&nanos, &set, &plan, isa, &(struct fault){0}));
    topology_free(&topology);
    return nanos;
}

static void only_wide_words_miss_ifma(void **state) {
    (void)state;
    struct set narrow = set_with("LL13", "%s", ""), wide = set_with("LL14", "%s", "");
    assert_true(work_of(narrow, ISA_AVX512_DOUBLES) == work_of(narrow, ISA_AVX512));
    assert_true(work_of(wide, ISA_AVX512_DOUBLES) > work_of(wide, ISA_AVX512));
}

/* HT15's P has more than 50 bits, which AVX2 multiplies one by one. A ladder has no such prime. */
static void the_widest_primes_count_by_their_share(void **state) {
    (void)state;
    struct set set = set_with("HT15", "%s", "ladder=none"),
               narrower = set_with("HT15", "%s", "ladder=none\naux=50");
    double with_vectors = work_of(set, ISA_AVX2) / work_of(narrower, ISA_AVX2);
    double without = work_of(set, ISA_PORTABLE) / work_of(narrower, ISA_PORTABLE);
    assert_true(with_vectors > 1.02 * without && with_vectors < 1.5 * without);
}

static struct set chosen_for(enum isa isa) {
    struct choosing *c = calloc(1, sizeof *c);
    assert_non_null(c);
    c->needs = (struct needs){.slots = 256, .levels = 1, .bits = 6};
    c->has_target = true;
    c->target = isa;
    assert_true(choose_sets(c, &(struct fault){0}));
    struct choice best = c->choices[0];
    free(c);
    assert_true(best.forecast.work_nanos == work_of(best.set, isa));
    return best.set;
}

/* A small ring with a large key waits for memory, and a large ring for its arithmetic. */
static void each_target_gets_the_set_that_is_faster_there(void **state) {
    (void)state;
    struct set for_vectors = chosen_for(ISA_AVX512), for_scalars = chosen_for(ISA_PORTABLE);
    assert_true(work_of(for_vectors, ISA_AVX512) < work_of(for_scalars, ISA_AVX512));
    assert_true(work_of(for_scalars, ISA_PORTABLE) < work_of(for_vectors, ISA_PORTABLE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_wide_words_miss_ifma),
        cmocka_unit_test(the_widest_primes_count_by_their_share),
        cmocka_unit_test(each_target_gets_the_set_that_is_faster_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
