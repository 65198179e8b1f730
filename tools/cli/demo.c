/* A ciphertext runs out of levels, is bootstrapped, and goes on. Only the public API is used. */
#include "tools/cli/demo.h"

#include "tools/cli/commands.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

/* Decrypts x beside the cleartext. Each step is judged against its own input, so the cleartext then
 * continues from what was decrypted. */
static bool show(struct demo *d, const char *step, const tutti_ciphertext *x) {
    if (tutti_decrypt(d->runtime, d->secret, x, d->decrypted, d->count, &d->error))
        return false;
    double worst = 0;
    for (size_t i = 0; i < d->count; i++)
        worst = fmax(worst, fabs(d->decrypted[i] - d->expected[i]));
    printf("%-12s %6u  %10.6f  %10.6f  %9.1e (%.1f bits)\n", step, tutti_ciphertext_levels(x),
           d->decrypted[0], d->expected[0], worst, -log2(worst));
    for (size_t i = 0; i < d->count; i++)
        d->expected[i] = d->decrypted[i];
    snprintf(d->error.message, sizeof d->error.message,
             "the result is noise; give the set wider primes or a smaller gamma");
    return worst < 0.5;
}

static void square_in_clear(struct demo *d) {
    double *z = d->expected;
    size_t parts = d->count / tutti_set_slots(d->set);
    for (size_t i = 0; i < d->count; i += parts) {
        double re = z[i], im = parts == 2 ? z[i + 1] : 0;
        z[i] = re * re - im * im + d->shift[i];
        if (parts == 2)
            z[i + 1] = 2 * re * im;
    }
}

static bool is_real(const struct demo *d) {
    return d->count == tutti_set_slots(d->set);
}

/* Complex values stay within 0.5 of zero, which the ranges of their parts cannot tell. */
static bool square_and_shift(struct demo *d, tutti_ciphertext *x) {
    square_in_clear(d);
    return !tutti_multiply(d->runtime, d->keys, x, x, x, &d->error) &&
           !tutti_add_plain(d->runtime, d->keys, x, d->shift, d->count, x, &d->error) &&
           (is_real(d) || !tutti_ciphertext_state_range(x, -0.5, 0.5, &d->error)) &&
           show(d, "x^2 - 0.25", x);
}

static bool make_keys(struct demo *d) {
    unsigned levels = tutti_set_levels(d->set);
    size_t slots = tutti_set_slots(d->set), threads = tutti_runtime_threads(d->runtime);
    double start = now_ms();
    if (tutti_keygen(d->runtime, d->set, NULL, &d->secret, &d->keys, &d->error))
        return false;
    printf("%s: N = %zu, ", tutti_set_name(d->set), tutti_set_degree(d->set));
    if (!tutti_set_has_gates(d->set))
        printf("%zu slot%s, %u level%s, ", slots, slots == 1 ? "" : "s", levels,
               levels == 1 ? "" : "s");
    printf("security %s; %zu thread%s, %s\n", tutti_set_security(d->set), threads,
           threads == 1 ? "" : "s", tutti_runtime_isa(d->runtime));
    printf("Made %.0f MiB of keys in %.2f s.\n\n", (double)tutti_keys_memory(d->keys) / (1 << 20),
           (now_ms() - start) / 1e3);
    return true;
}

static bool encrypt(struct demo *d) {
    size_t parts = d->count / tutti_set_slots(d->set);
    /* If a complex x lies within 0.5 of zero, then so does x^2 - 0.25. */
    double radius = parts == 2 ? 0.35 : 0.95;
    for (size_t i = 0; i < d->count; i++) {
        d->expected[i] = radius * cos((double)i);
        d->shift[i] = i % parts ? 0 : -0.25;
    }
    printf("%-12s %6s  %10s  %10s  %s\n", "step", "levels", "slot 0", "expected", "worst error");
    return !tutti_ciphertext_create(&d->x, &d->error) &&
           !tutti_ciphertext_create(&d->refreshed, &d->error) &&
           !tutti_encrypt_within(d->runtime, d->secret, d->expected, d->count, -radius, radius,
                                 d->x, &d->error) &&
           show(d, "encrypt", d->x);
}

static bool run_out_of_levels(struct demo *d) {
    while (tutti_ciphertext_levels(d->x) > 0)
        if (!square_and_shift(d, d->x))
            return false;
    if (tutti_multiply(d->runtime, d->keys, d->x, d->x, d->x, &d->error) == TUTTI_WRONG_LEVEL)
        printf("%-12s refused: %s\n", "x^2 - 0.25", d->error.message);
    return true;
}

/* The first call also touches the workers' buffers, so the second is the one to time. */
static bool bootstrap(struct demo *d, char *timing, size_t capacity) {
    double milliseconds = 0;
    for (int call = 0; call < 2; call++) {
        show_progress(NULL, "bootstrapping", call / 2.0);
        double start = now_ms();
        if (tutti_bootstrap(d->runtime, d->keys, d->x, d->refreshed, &d->error))
            return false;
        milliseconds = now_ms() - start;
    }
    show_progress(NULL, "bootstrapping", 1);
    size_t length =
        (size_t)snprintf(timing, capacity, "The bootstrap took %.2f ms:\n", milliseconds);
    const char *stage;
    for (size_t i = 0; tutti_runtime_stage(d->runtime, i, &stage, &milliseconds); i++)
        length += (size_t)snprintf(timing + length, capacity - length, "  %-8s %9.2f ms\n", stage,
                                   milliseconds);
    return show(d, "bootstrap", d->refreshed);
}

static bool tell_the_story(struct demo *d) {
    char timing[1024];
    d->count = tutti_set_values(d->set);
    d->expected = calloc(3 * d->count, sizeof *d->expected);
    snprintf(d->error.message, sizeof d->error.message, "out of memory");
    if (!d->expected)
        return false;
    d->decrypted = d->expected + d->count;
    d->shift = d->decrypted + d->count;
    if (!encrypt(d) || !run_out_of_levels(d))
        return false;
    if (!tutti_set_has_bootstrap(d->set))
        return true;
    if (!bootstrap(d, timing, sizeof timing) || !square_and_shift(d, d->refreshed))
        return false;
    printf("\n%s", timing);
    return true;
}

static int run_demo(const struct arguments *arguments) {
    /* SHIP has no secure set, and so is shown on the published ones. */
    bool is_ship =
        given(arguments, FLAG_SCHEME) && !strcasecmp(text_of(arguments, FLAG_SCHEME, 0), "ship");
    struct demo d = {.set = is_ship ? open_set(arguments, 0) : open_set_to_keep(arguments)};
    d.runtime = d.set ? open_runtime(arguments, number_of(arguments, FLAG_THREADS, 0)) : NULL;
    int status = d.runtime ? EXIT_SUCCESS : EXIT_FAILURE;
    if (d.runtime && !(make_keys(&d) && (tutti_set_has_gates(d.set) ? demo_gates
                                         : tutti_set_modulus(d.set) ? demo_integers
                                                                    : tell_the_story)(&d)))
        status = complain(d.error.message);
    free(d.expected);
    tutti_ciphertext_free(d.x);
    tutti_ciphertext_free(d.refreshed);
    tutti_keys_free(d.keys);
    tutti_secret_free(d.secret);
    tutti_runtime_free(d.runtime);
    tutti_set_free(d.set);
    return status;
}

const struct command demo_command = {
    .name = "demo",
    .summary = "Use up a ciphertext's levels, bootstrap it, and time each stage.\nThe set is S13 "
               "by default. With a scheme for gates, show their truth tables.",
    .example = "tutti demo --set LL13s",
    .flags = FLAGS(SET_FLAGS, WORKER_FLAGS),
    .run = run_demo,
};
