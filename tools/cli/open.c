#include "tools/cli/open.h"

#include "tools/cli/launch.h"
#include "tools/cli/messages.h"
#include "tools/cli/signals.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const enum flag listed[] = {FLAG_GADGET_BASE, FLAG_WINDOW,  FLAG_SHARE,  FLAG_COSETS,
                                   FLAG_SLOTS,       FLAG_CIRCUIT, FLAG_SCHEME, FLAG_SET};

unsigned set_variants(const struct arguments *arguments) {
    unsigned variants = 1;
    for (size_t i = 0; i < sizeof listed / sizeof *listed; i++)
        variants *= variants_of(arguments, listed[i]);
    return variants;
}

static unsigned choice_in(const struct arguments *arguments, unsigned variant, enum flag flag) {
    for (size_t i = 0; listed[i] != flag; i++)
        variant /= variants_of(arguments, listed[i]);
    return variant % variants_of(arguments, flag);
}

const char *set_name_of(const struct arguments *arguments, unsigned variant) {
    if (given(arguments, FLAG_SET))
        return text_of(arguments, FLAG_SET, choice_in(arguments, variant, FLAG_SET));
    const char *name = text_of(arguments, FLAG_SCHEME, choice_in(arguments, variant, FLAG_SCHEME));
    return tutti_default_set(name);
}

tutti_set_options set_options_of(const struct arguments *a, unsigned variant) {
    tutti_set_options options = TUTTI_OPTIONS(tutti_set_options);
    options.scheme = text_of(a, FLAG_SCHEME, choice_in(a, variant, FLAG_SCHEME));
    options.circuit = text_of(a, FLAG_CIRCUIT, choice_in(a, variant, FLAG_CIRCUIT));
    options.slots = number_of(a, FLAG_SLOTS, choice_in(a, variant, FLAG_SLOTS));
    options.cosets = number_of(a, FLAG_COSETS, choice_in(a, variant, FLAG_COSETS));
    options.share = number_of(a, FLAG_SHARE, choice_in(a, variant, FLAG_SHARE));
    options.window = number_of(a, FLAG_WINDOW, choice_in(a, variant, FLAG_WINDOW));
    options.gadget_base = number_of(a, FLAG_GADGET_BASE, choice_in(a, variant, FLAG_GADGET_BASE));
    options.complex_slots = given(a, FLAG_COMPLEX);
    options.allow_insecure = given(a, FLAG_INSECURE);
    return options;
}

/* SHIP's published chains exceed the caps, and the paper's gates fail too often. They are measured
 * as they are, on keys that are not kept. */
static bool is_published(const char *name, const char *scheme) {
    static const char *const ship[] = {"LL13", "LL14", "HT14", "HT15", NULL},
                             *const gates[] = {"STD128", "STD128-paper", "STD128_LMKCDEY",
                                               "STD128_LMKCDEY-paper", NULL};
    const char *const *listed_name = scheme && strcasecmp(scheme, "ship") == 0 ? ship : gates;
    while (*listed_name && strcasecmp(name, *listed_name) != 0)
        listed_name++;
    return *listed_name != NULL;
}

void warn_of_set(const tutti_set *set) {
    tutti_error note;
    if (!tutti_set_is_disputed(set) &&
        tutti_set_security_note(set, note.message, sizeof note.message))
        warn_that("%s", note.message);
}

void warn_of_precision(const tutti_set *set) {
    const char *cause = tutti_set_warning(set);
    if (cause)
        warn_that("%s %s is predicted to keep only %.1f bits: %s",
                  tutti_set_has_bootstrap(set) ? "a bootstrap of" : "a rescaling on",
                  tutti_set_name(set), tutti_set_predicted_bits(set), cause);
}

static tutti_set *open_named_set(const char *name, const tutti_set_options *options) {
    tutti_set *set = NULL;
    tutti_error error;
    if (!check_status(tutti_set_open(name, options, &set, &error), &error))
        return NULL;
    warn_of_set(set);
    warn_of_precision(set);
    return set;
}

tutti_set *open_set(const struct arguments *arguments, unsigned variant) {
    tutti_set_options options = set_options_of(arguments, variant);
    const char *name = set_name_of(arguments, variant);
    options.allow_insecure |= is_published(name, options.scheme);
    return open_named_set(name, &options);
}

tutti_set *open_set_to_keep(const struct arguments *arguments) {
    tutti_set_options options = set_options_of(arguments, 0);
    return open_named_set(set_name_of(arguments, 0), &options);
}

tutti_runtime *open_runtime(const struct arguments *arguments, size_t threads) {
    tutti_runtime_options options = TUTTI_OPTIONS(tutti_runtime_options);
    tutti_runtime *runtime = NULL;
    tutti_error error;
    options.threads = threads;
    options.isa = text_of(arguments, FLAG_ISA, 0);
    options.plan = text_of(arguments, FLAG_PLAN, 0);
    options.cpus = text_of(arguments, FLAG_CPUS, 0);
    options.unpinned = given(arguments, FLAG_UNPINNED);
    options.progress = launch_is_root() ? show_progress : NULL;
    options.should_stop = was_signalled;
    if (launch_runtime(&options, &runtime, &error))
        complain(error.message);
    return runtime;
}

int64_t *rotations_of(const struct arguments *arguments, size_t *count) {
    const char *list = text_of(arguments, FLAG_ROTATIONS, 0);
    *count = list ? parse_steps(list, NULL, 0) : 0;
    if (list && !*count)
        usage_error("--rotations %s is not valid; give whole numbers, such as 1,-1,16", list);
    int64_t *steps = allocate(*count, sizeof *steps);
    if (steps && list)
        parse_steps(list, steps, *count);
    return steps;
}
