/* What a long-lived host sees of threads and memory. */
#include "sched/resources.h"
#include "tests/runtime/support.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, CYCLES = 50, WARM_CYCLES = 5 };

static atomic_uint threads_started;

/* Sees OpenMP's threads too, and those that end before a call returns. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attr, void *(*routine)(void *),
                   void *arg) {
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    threads_started++;
    return create(thread, attr, routine, arg);
}

/* The paper's plan has pools of several sizes, and uses every thread. */
static struct party new_party(void) {
    tutti_runtime_options options = {.threads = THREADS, .plan = "paper"};
    tutti_runtime *runtime = NULL;
    assert_ok(tutti_runtime_create(&options, &runtime, NULL));
    return party_with(set_with("tiny", "slots = 16"), runtime, 1, (struct rotations){0});
}

static void bootstrap_once(const struct party *party) {
    double values[MOST_VALUES];
    tutti_ciphertext *x = encrypted_random(party, values, 0);
    assert_ok(tutti_bootstrap(party->runtime, party->keys, x, x, NULL));
    tutti_ciphertext_free(x);
}

TEST(the_same_threads_serve_every_bootstrap) {
    struct party party = new_party();
    unsigned at_first = threads_started;
    assert_in_range(at_first, THREADS, 2 * THREADS - 1); /* with OpenMP, a trial comes first */
    for (int i = 0; i < 5; i++)
        bootstrap_once(&party);
    assert_int_equal(threads_started, at_first);
    party_free(&party);
}

/* The least of several cycles, since allocators give pages back in their own time. */
static double least_resident_bytes(unsigned cycles) {
    double least = INFINITY;
    for (unsigned i = 0; i < cycles; i++) {
        struct party party = new_party();
        bootstrap_once(&party);
        party_free(&party);
        least = fmin(least, (double)resident_bytes());
    }
    return least;
}

TEST(resident_memory_is_flat_over_many_lifetimes) {
    least_resident_bytes(WARM_CYCLES);
    double before = least_resident_bytes(WARM_CYCLES);
    least_resident_bytes(CYCLES - WARM_CYCLES);
    double after = least_resident_bytes(WARM_CYCLES);
    check(before > 0 && after < before + (2 << 20), "%.0f bytes grew to %.0f", before, after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_threads_serve_every_bootstrap),
        cmocka_unit_test(resident_memory_is_flat_over_many_lifetimes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
