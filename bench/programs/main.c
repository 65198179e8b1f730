/* Matrices and programs beside the eager calls that they replace, and the compiler's own cost. What
 * is compared takes turns, and each figure is the least of its rounds. */
#include "bench/common/setup.h"
#include "runtime/compiler/binding.h"
#include "sched/clock.h"
#include "sched/resources.h"
#include "tools/study/disturbance.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <tutti/program.h>

enum { SIDE = 128, ROUNDS = 7, CHAINS = 4, DEPTH = 12 };

#define OK(call)                                                                                   \
    do {                                                                                           \
        tutti_error error;                                                                         \
        insist_ok(call, &error);                                                                   \
    } while (0)

static double entries[SIDE][SIDE], values[SIDE];
static tutti_set *set;
static tutti_secret *secret;
static tutti_keys *keys, *few_keys; /* for every rotation; and for powers of two */
static tutti_matrix *matrix;
static tutti_program *program;

/* One way to compute, with a runtime of its own. */
struct way {
    void (*run)(struct way *w);
    tutti_runtime *runtime;
    tutti_ciphertext *x, *y, *scratch;
    double seconds;
};

static struct way way_of(void (*run)(struct way *w), tutti_runtime *runtime) {
    struct way w = {run, runtime, .seconds = INFINITY};
    OK(tutti_ciphertext_create(&w.x, &error));
    OK(tutti_ciphertext_create(&w.y, &error));
    OK(tutti_ciphertext_create(&w.scratch, &error));
    return w;
}

static void *take_turn(void *way) {
    struct way *w = way;
    OK(tutti_encrypt(w->runtime, secret, values, SIDE, w->x, &error));
    uint64_t start = clock_nanos();
    w->run(w);
    w->seconds = fmin(w->seconds, seconds_since(start));
    return NULL;
}

static void conclude(const char *name, struct way *w, const double *truth) {
    double found[SIDE], worst = 0;
    OK(tutti_decrypt(w->runtime, secret, w->y, found, SIDE, &error));
    for (size_t i = 0; i < SIDE; i++)
        worst = fmax(worst, fabs(found[i] - truth[i]));
    if (!(worst < 0.25))
        give_up("a result is wrong");
    printf("  %-28s %9.2f ms, worst error %.2g\n", name, 1e3 * w->seconds, worst);
    tutti_ciphertext_free(w->x);
    tutti_ciphertext_free(w->y);
    tutti_ciphertext_free(w->scratch);
    tutti_runtime_free(w->runtime);
}

/* ---- A dense matrix ---- */

static void by_diagonals(struct way *w) {
    double diagonal[SIDE];
    for (int d = 0; d < SIDE; d++) {
        tutti_ciphertext *term = d ? w->scratch : w->y;
        for (int row = 0; row < SIDE; row++)
            diagonal[row] = entries[row][(row + d) % SIDE];
        OK(tutti_rotate(w->runtime, keys, w->x, d, term, &error));
        OK(tutti_multiply_plain(w->runtime, keys, term, diagonal, SIDE, term, &error));
        if (d)
            OK(tutti_add(w->runtime, keys, w->y, term, w->y, &error));
    }
}

static void by_matvec(struct way *w) {
    OK(tutti_matvec(w->runtime, keys, matrix, w->x, w->y, &error));
}

static void by_matvec_with_few_keys(struct way *w) {
    OK(tutti_matvec(w->runtime, few_keys, matrix, w->x, w->y, &error));
}

static void compare_matrices(void) {
    struct way single = way_of(by_diagonals, start_runtime(1, isa_best())),
               whole = way_of(by_matvec, start_runtime(1, isa_best())),
               few = way_of(by_matvec_with_few_keys, start_runtime(1, isa_best()));
    double truth[SIDE] = {0};
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        truth[i / SIDE] += entries[i / SIDE][i % SIDE] * values[i % SIDE];
    for (unsigned round = 0; round < ROUNDS; round++) {
        take_turn(&single);
        take_turn(&whole);
        take_turn(&few);
    }
    printf("A dense matrix: tutti_matvec is %.1f times as fast\n", single.seconds / whole.seconds);
    conclude("a call for each diagonal", &single, truth);
    conclude("tutti_matvec", &whole, truth);
    conclude("with keys for sums alone", &few, truth);
}

/* ---- The sum of some branches, each of which iterates x^2 - 1/2 on a rotation of the input ----
 */

static void eagerly(struct way *w) {
    for (int branch = 0; branch < CHAINS; branch++) {
        tutti_ciphertext *z = branch ? w->scratch : w->y;
        OK(tutti_rotate(w->runtime, keys, w->x, branch + 1, z, &error));
        for (unsigned i = 0; i < DEPTH; i++) {
            if (tutti_ciphertext_levels(z) == 0)
                OK(tutti_bootstrap(w->runtime, keys, z, z, &error));
            OK(tutti_multiply(w->runtime, keys, z, z, z, &error));
            OK(tutti_add_constant(w->runtime, keys, z, -0.5, z, &error));
        }
        if (branch)
            OK(tutti_add(w->runtime, keys, w->y, z, w->y, &error));
    }
}

static tutti_program *compile_branches(unsigned depth) {
    tutti_compile_options options = {.set = set};
    tutti_program *p;
    OK(tutti_program_create(&p, &error));
    tutti_node x = tutti_program_input(p, SIDE, -1, 1), sum = 0;
    for (int branch = 0; branch < CHAINS; branch++) {
        tutti_node z = tutti_program_rotate(p, x, branch + 1);
        for (unsigned i = 0; i < depth; i++)
            z = tutti_program_add_constant(p, tutti_program_multiply(p, z, z), -0.5);
        sum = sum ? tutti_program_add(p, sum, z) : z;
    }
    tutti_program_output(p, sum);
    OK(tutti_program_compile(p, &options, &error));
    return p;
}

static void as_program(struct way *w) {
    const tutti_ciphertext *input = w->x;
    OK(tutti_program_run(w->runtime, keys, program, &input, 1, &w->y, 1, &error));
}

static void take_turns_at_once(struct way *first, struct way *second) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, take_turn, second))
        give_up("cannot start a thread");
    take_turn(first);
    pthread_join(thread, NULL);
}

/* All that a run does before its nodes are executed. */
static double binding_seconds(const tutti_ciphertext *x) {
    struct nodes list = {.set = &program->set, .fault = &(struct fault){0}};
    uint64_t start = clock_nanos();
    bind_program(program, (struct binding){&x, .at_hand = &keys->rotations}, &list);
    nodes_free(&list);
    return seconds_since(start);
}

static void compare_programs(void) {
    static const char *const names[] = {"eager calls",         "the program",
                                        "eager, two threads",  "the program, two threads",
                                        "the program, beside", "another such run"};
    struct way ways[LENGTH(names)];
    double truth[SIDE];
    program = compile_branches(DEPTH);
    OK(tutti_program_evaluate(program, values, truth, &error));
    for (unsigned i = 0; i < LENGTH(ways); i++)
        ways[i] = way_of(i == 0 || i == 2 ? eagerly : as_program,
                         start_runtime(i / 2 == 1 ? 2 : 1, isa_best()));
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (unsigned i = 0; i < 4; i++) {
            take_turn(&ways[i]);
            wait_for_idle_threads();
        }
        take_turns_at_once(&ways[4], &ways[5]);
    }
    printf("A program takes %.2f of the eager calls' time; two threads get %.2f of the gain of two "
           "runs\n",
           ways[1].seconds / ways[0].seconds,
           1 / ways[3].seconds / (1 / ways[4].seconds + 1 / ways[5].seconds));
    printf("Binding its input takes %.4f%% of a run\n",
           100 * binding_seconds(ways[1].x) / ways[1].seconds);
    for (unsigned i = 0; i < LENGTH(ways); i++)
        conclude(names[i], &ways[i], truth);
    tutti_program_free(program);
}

static void time_compiling(void) {
    for (unsigned nodes = 1000; nodes <= 100000; nodes *= 10) {
        reset_peak_resident_bytes();
        uint64_t start = clock_nanos(), before = peak_resident_bytes();
        tutti_program_free(compile_branches(nodes / 2 / CHAINS));
        printf("Compiling %u nodes takes %.3f s, and %.1f MiB\n", nodes, seconds_since(start),
               (double)(peak_resident_bytes() - before) / (1 << 20));
    }
}

/* Usage: tutti-programs [SET], which is HT14 by default, and gets 128 slots. */
int main(int argc, char **argv) {
    tutti_set_options shape = {.slots = SIDE, .allow_insecure = 1};
    int64_t steps[SIDE];
    for (int i = 0; i < SIDE; i++) {
        steps[i] = i;
        values[i] = sin(i * i);
        for (int k = 0; k < SIDE; k++)
            entries[i][k] = sin(i * k * k + i) / 8;
    }
    OK(tutti_set_open(argc > 1 ? argv[1] : "HT14", &shape, &set, &error));
    time_compiling();
    tutti_runtime *runtime = start_runtime(0, isa_best());
    tutti_keygen_options options = {.rotations = steps, .rotation_count = SIDE};
    OK(tutti_keygen(runtime, set, &options, &secret, &keys, &error));
    tutti_keys_options sums = {.sums = 1};
    OK(tutti_keys_create(runtime, secret, &sums, &few_keys, &error));
    tutti_runtime_free(runtime);
    OK(tutti_matrix_create(*entries, SIDE, SIDE, &matrix, &error));
    compare_matrices();
    compare_programs();
    tutti_matrix_free(matrix);
    tutti_keys_free(few_keys);
    tutti_keys_free(keys);
    tutti_secret_free(secret);
    tutti_set_free(set);
}
