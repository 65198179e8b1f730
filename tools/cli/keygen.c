#include "tools/cli/file_group.h"
#include "tools/cli/files.h"
#include "tools/cli/launch.h"
#include "tools/cli/signals.h"
#include "tools/cli/stored.h"

#include <signal.h>
#include <stdlib.h>

struct generation {
    struct file_group group;
    struct grouped_file *keys_file, *public_file, *secret_file;
    tutti_runtime *runtime;
    tutti_set *set;         /* NULL for that of a program, or of a secret which is kept */
    tutti_program *program; /* or NULL */
    int64_t *rotations;
    size_t rotation_count;
    tutti_secret *secret;
    tutti_keys *keys, *existing;
    tutti_public_key *public_key; /* NULL unless it was asked for */
};

/* Not even --force may put the new keys in the place of a secret, or of their inputs. */
static bool spares_inputs(const struct generation *g, const struct arguments *arguments) {
    bool spared = file_group_spares(&g->group, text_of(arguments, FLAG_SECRET, 0));
    for (unsigned i = 0; spared && i < g->group.count; i++)
        spared = !holds_secret(g->group.files[i].path) ||
                 !complain_that("'%s' holds a secret; choose another name", g->group.files[i].path);
    for (unsigned i = 0; spared && i < arguments->flags[FLAG_EXISTING].count; i++)
        spared = file_group_spares(&g->group, text_of(arguments, FLAG_EXISTING, i));
    return spared;
}

/* The secret is last: it cannot be made again, and the others are useless without it. */
static bool plan_files(struct generation *g, const struct arguments *arguments) {
    const char *public_path = text_of(arguments, FLAG_PUBLIC, 0);
    enum { MOST_FILES = 3 };
    if (!file_group_start(&g->group, MOST_FILES, given(arguments, FLAG_FORCE)))
        return false;
    g->keys_file = file_group_add(&g->group, text_of(arguments, FLAG_KEYS, 0));
    if (g->keys_file && public_path)
        g->public_file = file_group_add(&g->group, public_path);
    if (!(public_path ? g->public_file : g->keys_file))
        return false;
    if (given(arguments, FLAG_KEEP_SECRET)) {
        file_group_follow(&g->group, text_of(arguments, FLAG_SECRET, 0));
        return spares_inputs(g, arguments);
    }
    if (!g->group.overwrite && holds_secret(text_of(arguments, FLAG_SECRET, 0)))
        return !complain_that(
            "'%s' exists; choose another name, give --keep-secret to make more keys for it, or "
            "--force to replace it and lose its data",
            text_of(arguments, FLAG_SECRET, 0));
    g->secret_file = file_group_add(&g->group, text_of(arguments, FLAG_SECRET, 0));
    return g->secret_file != NULL;
}

static const tutti_set *set_of(const struct generation *g) {
    return g->program ? tutti_program_set(g->program) : g->set;
}

static bool read_inputs(struct generation *g, const struct arguments *arguments) {
    bool keeps = given(arguments, FLAG_KEEP_SECRET);
    if (given(arguments, FLAG_PROGRAM) &&
        !(g->program = load_program(arguments, text_of(arguments, FLAG_PROGRAM, 0))))
        return false;
    if ((given(arguments, FLAG_SET) || given(arguments, FLAG_SCHEME)) &&
        !(g->set = open_set_to_keep(arguments)))
        return false;
    if (!(g->runtime = open_runtime(arguments, number_of(arguments, FLAG_THREADS, 0))) ||
        (keeps && !(g->secret = load_secret(arguments, g->runtime))))
        return false;
    const tutti_set *set = keeps ? tutti_secret_set(g->secret) : set_of(g);
    if (g->program && !keeps && tutti_set_is_allowed(set))
        warn_of_set(set);
    if (!g->set)
        warn_of_precision(set);
    tutti_error note;
    if (tutti_set_is_disputed(set) &&
        tutti_set_security_note(set, note.message, sizeof note.message))
        fprintf(stderr, "note: %s\n", note.message);
    if (given(arguments, FLAG_ROTATIONS) && tutti_set_has_gates(set))
        return !complain_that("%s is for gates, which do not rotate; leave out --rotations",
                              tutti_set_name(set));
    return !given(arguments, FLAG_EXISTING) ||
           (g->existing = load_keys(arguments, FLAG_EXISTING, g->runtime));
}

static tutti_status make_keys(struct generation *g, const struct arguments *arguments,
                              tutti_error *error) {
    uint64_t seed = number_of(arguments, FLAG_SEED, 0);
    tutti_keys_options more = {g->rotations, g->rotation_count, !g->program,
                               g->set,       g->existing,       g->program};
    tutti_keygen_options first = {g->rotations, g->rotation_count,
                                  given(arguments, FLAG_SEED) ? &seed : NULL, !g->program,
                                  g->program};
    if (first.test_seed)
        warn_of_test_keys();
    return g->secret ? tutti_keys_create(g->runtime, g->secret, &more, &g->keys, error)
                     : tutti_keygen(g->runtime, set_of(g), &first, &g->secret, &g->keys, error);
}

static bool generate(struct generation *g, const struct arguments *arguments) {
    tutti_error error;
    tutti_status status = make_keys(g, arguments, &error);
    if (!status && g->public_file)
        status = tutti_public_key_create(g->runtime, g->secret, &g->public_key, &error);
    if (status == TUTTI_MISMATCH && g->existing)
        return !complain_that("with '%s', %s", text_of(arguments, FLAG_EXISTING, 0), error.message);
    return check_status(status, &error);
}

static bool note_written(struct grouped_file *file, tutti_status status, const tutti_error *error) {
    file->is_written = status != TUTTI_STOPPED && check_status(status, error);
    return file->is_written;
}

static bool write_files(struct generation *g) {
    tutti_error error;
    defer_signals();
    signal(SIGPIPE, SIG_IGN); /* a reader that left is an error to clean up after */
    if (!note_written(g->keys_file,
                      tutti_keys_save(g->runtime, g->keys, g->keys_file->fresh, NULL, &error),
                      &error))
        return false;
    return (!g->public_file ||
            note_written(g->public_file,
                         tutti_public_key_save(g->public_key, g->public_file->fresh, NULL, &error),
                         &error)) &&
           (!g->secret_file ||
            note_written(g->secret_file,
                         tutti_secret_save(g->secret, g->secret_file->fresh, NULL, &error),
                         &error));
}

static void check_flags_for_a_kept_secret(const struct arguments *arguments) {
    if (given(arguments, FLAG_SEED))
        usage_error("--seed makes a new secret; leave it out with --keep-secret");
    for (enum flag flag = FLAG_CIRCUIT; flag < FLAG_INSECURE; flag++)
        if (given(arguments, flag) && !given(arguments, FLAG_SET))
            usage_error("the secret has its own set; for another layout, give --set with the flags "
                        "that made the secret");
    check_one_standard_input(arguments, FLAGS(FLAG_SECRET, FLAG_EXISTING));
}

static void check_flags(const struct arguments *arguments) {
    if (has_other_ranks(arguments))
        usage_error("each of %ld ranks would make other keys; run keygen without a launcher, or "
                    "give --alone",
                    launched_ranks());
    if (given(arguments, FLAG_KEEP_SECRET))
        check_flags_for_a_kept_secret(arguments);
    else if (given(arguments, FLAG_EXISTING))
        usage_error("--existing needs --keep-secret, since a new secret has no keys yet");
}

static int run_keygen(const struct arguments *arguments) {
    struct generation g = {0};
    check_flags(arguments);
    catch_signals();
    bool done = (g.rotations = rotations_of(arguments, &g.rotation_count)) &&
                plan_files(&g, arguments) &&
                (!given(arguments, FLAG_PROGRAM) ||
                 file_group_spares(&g.group, text_of(arguments, FLAG_PROGRAM, 0))) &&
                read_inputs(&g, arguments) && generate(&g, arguments) && write_files(&g);
    done = file_group_finish(&g.group, done && !was_signalled(NULL));
    if (!done)
        end_if_signalled();
    tutti_public_key_free(g.public_key);
    tutti_keys_free(g.existing);
    tutti_keys_free(g.keys);
    tutti_secret_free(g.secret);
    tutti_runtime_free(g.runtime);
    tutti_set_free(g.set);
    tutti_program_free(g.program);
    free(g.rotations);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command keygen_command = {
    .name = "keygen",
    .summary = "Make a secret, and the keys with which a server computes.\n"
               "The keys can always sum, and so rotate: by a power of two or a step of\n"
               "--rotations at once, and by any other in several steps.\n"
               "With --program, they are just those that it needs.\n"
               "With --keep-secret, the secret is only read, and --set is not needed.",
    .example = "tutti keygen --set LL13s --secret my.secret --keys server.keys --rotations 3,-1",
    .flags = FLAGS(SET_FLAGS, FLAG_SECRET, FLAG_KEYS, FLAG_PUBLIC, FLAG_EXISTING, FLAG_KEEP_SECRET,
                   FLAG_PROGRAM, FLAG_ROTATIONS, WORKER_FLAGS, FLAG_ALONE, FLAG_SEED, FLAG_FORCE),
    .repeated = FLAGS(FLAG_EXISTING),
    .required = FLAGS(FLAG_SET, FLAG_SECRET, FLAG_KEYS),
    .run = run_keygen,
};
