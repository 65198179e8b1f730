#include "tools/cli/file_group.h"
#include "tools/cli/files.h"
#include "tools/cli/program_shape.h"
#include "tools/cli/signals.h"
#include "tools/cli/stored.h"

#include <signal.h>
#include <stdlib.h>

/* Either a program or a circuit. */
struct job {
    tutti_program *program;
    tutti_circuit *circuit;
    tutti_ciphertext **inputs, *outputs[MAX_OUTPUTS];
    size_t input_count, output_count;
    struct file_group files; /* of the outputs, if there are several */
};

static bool load_work(struct job *job, const struct arguments *arguments) {
    const char *path = arguments->operands[0];
    tutti_error error;
    if (holds_text(path))
        return check_status(tutti_circuit_load(path, &job->circuit, &error), &error);
    return (job->program = load_program(arguments, path));
}

static bool takes(const struct job *job, size_t count) {
    size_t inputs = 0, wires = 0;
    tutti_port port;
    while (job->program && tutti_program_input_port(job->program, inputs, &port))
        inputs++;
    while (job->circuit && tutti_circuit_input_wires(job->circuit, inputs))
        wires += tutti_circuit_input_wires(job->circuit, inputs++);
    return count == inputs || (job->circuit && count == wires);
}

/* A pattern for a bundle's parts also names the files that merely lie beside them. They are left
 * out if the job has no inputs for them. */
static bool choose_inputs(struct job *job, char *const *given_paths, const char **paths) {
    size_t count = job->input_count, kept = 0;
    bool *is_stray = allocate(count, sizeof *is_stray);
    bool is_whole = is_stray && find_strays_of_bundles(given_paths, count, is_stray);
    for (size_t i = 0; is_whole && i < count; i++)
        kept += !is_stray[i];
    bool drops = !takes(job, count) && takes(job, kept);
    job->input_count = 0;
    for (size_t i = 0; is_whole && i < count; i++)
        if (drops && is_stray[i])
            fprintf(stderr, "note: '%s' is no part of its folder's bundle, and is left out\n",
                    given_paths[i]);
        else
            paths[job->input_count++] = given_paths[i];
    free(is_stray);
    return is_whole;
}

/* Ciphertexts are loaded before the keys, which may take minutes. */
static bool load_ciphertexts(struct job *job, const struct arguments *arguments) {
    const char **paths = allocate(job->input_count, sizeof *paths);
    bool loaded = paths && choose_inputs(job, arguments->operands + 1, paths) &&
                  (job->inputs = allocate(job->input_count, sizeof(tutti_ciphertext *)));
    for (size_t i = 0; loaded && i < job->input_count; i++)
        loaded = (job->inputs[i] = load_ciphertext(paths[i]));
    free(paths);
    for (size_t i = 0; loaded && i < job->output_count; i++)
        loaded = (job->outputs[i] = new_ciphertext());
    return loaded;
}

static bool compute(struct job *job, const struct arguments *arguments) {
    const tutti_ciphertext *const *inputs = (const tutti_ciphertext *const *)job->inputs;
    tutti_error error;
    tutti_runtime *runtime = open_runtime(arguments, number_of(arguments, FLAG_THREADS, 0));
    tutti_keys *keys = runtime ? load_keys(arguments, FLAG_KEYS, runtime) : NULL;
    bool done =
        keys &&
        check_status(job->circuit
                         ? tutti_circuit_run(runtime, keys, job->circuit, inputs, job->input_count,
                                             job->outputs, job->output_count, &error)
                         : tutti_program_run(runtime, keys, job->program, inputs, job->input_count,
                                             job->outputs, job->output_count, &error),
                     &error);
    tutti_keys_free(keys);
    tutti_runtime_free(runtime);
    return done;
}

static bool plan_files(struct job *job, const struct arguments *arguments) {
    bool planned = file_group_start(&job->files, job->output_count, true);
    for (unsigned i = 0; planned && job->output_count > 1 && i < job->output_count; i++)
        planned = file_group_add(&job->files, text_of(arguments, FLAG_OUTPUT, i));
    return planned;
}

/* Several outputs are first saved under fresh names, so that they can take their own names
 * together. */
static bool write_files(struct job *job, const struct arguments *arguments) {
    if (job->output_count == 1)
        return save_result(arguments, 0, job->outputs[0]);
    struct arguments *staged = allocate(1, sizeof *staged);
    /* The paths are checked again, since keys may have taken one of them during the work. */
    bool written = staged && check_paths(arguments);
    if (written)
        *staged = *arguments;
    defer_signals();
    signal(SIGPIPE, SIG_IGN); /* a reader that left is an error to clean up after */
    for (unsigned i = 0; written && i < job->output_count; i++) {
        struct grouped_file *file = &job->files.files[i];
        staged->flags[FLAG_OUTPUT].texts[i] = file->fresh;
        written = file->is_written = save_result(staged, i, job->outputs[i]);
    }
    free(staged);
    return written;
}

/* ---- Batches ---- */

/* A pipe cannot be looked into, so it is taken to have what encrypt makes for this program. */
static bool is_given_a_batch(const struct job *job, const struct arguments *arguments) {
    const char *path = arguments->operands[1];
    if (job->program && is_exact_program(job->program)) /* whose ciphertexts hold their rows */
        return false;
    if (given(arguments, FLAG_ROWS) || holds_batch(path))
        return true;
    if (!job->program || job->input_count > 1 || job->output_count > 1 || !is_stream(path))
        return false;
    struct program_shape shape = shape_of(job->program);
    return shape.is_for_tables || shape.has_long_vector || shape.inputs > 1;
}

static bool run_on_batch(const struct job *job, const struct arguments *arguments) {
    if (!job->program)
        return !complain("a batch is for a program, and this is a circuit");
    if (job->input_count > 1 || job->output_count > 1)
        return !complain("a batch has all the inputs, and gives all the outputs; give one batch "
                         "and one -o");
    tutti_save_options options;
    tutti_error error;
    tutti_runtime *runtime = open_runtime(arguments, number_of(arguments, FLAG_THREADS, 0));
    tutti_keys *keys = runtime ? load_keys(arguments, FLAG_KEYS, runtime) : NULL;
    bool done =
        keys && options_for_batch(arguments, &options) &&
        check_status(tutti_batch_run_file(runtime, keys, job->program, arguments->operands[1],
                                          text_of(arguments, FLAG_OUTPUT, 0), &options, &error),
                     &error);
    tutti_keys_free(keys);
    tutti_runtime_free(runtime);
    return done;
}

static bool run_job(struct job *job, const struct arguments *arguments) {
    if (is_given_a_batch(job, arguments))
        return run_on_batch(job, arguments);
    return load_ciphertexts(job, arguments) && compute(job, arguments) &&
           write_files(job, arguments);
}

static int run_run(const struct arguments *arguments) {
    if (arguments->operand_count < 2)
        usage_error("run needs a program and its inputs; for example: %s", run_command.example);
    struct job job = {.input_count = arguments->operand_count - 1,
                      .output_count = arguments->flags[FLAG_OUTPUT].count};
    bool done = check_paths(arguments) && plan_files(&job, arguments) &&
                load_work(&job, arguments) && run_job(&job, arguments);
    done = file_group_finish(&job.files, done && !was_signalled(NULL));
    if (!done)
        end_if_signalled();
    for (unsigned i = 0; i < job.output_count; i++)
        tutti_ciphertext_free(job.outputs[i]);
    for (size_t i = 0; job.inputs && i < job.input_count; i++)
        tutti_ciphertext_free(job.inputs[i]);
    free(job.inputs);
    tutti_circuit_free(job.circuit);
    tutti_program_free(job.program);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command run_command = {
    .name = "run",
    .summary =
        "Run a compiled program, or a Boolean circuit in Bristol Fashion.\n"
        "Give a ciphertext for each input and an -o for each output, in their order.\n"
        "Or give a batch and one -o; it streams, in memory that does not grow with its rows.",
    .operands = "PROGRAM INPUT...",
    .example = "tutti run --keys server.keys model.program x.ct -o y.ct",
    .flags = FLAGS(FLAG_KEYS, FLAG_INSECURE, FLAG_ROWS, WORKER_FLAGS, RESULT_FLAGS),
    .repeated = FLAGS(FLAG_KEYS, FLAG_OUTPUT),
    .required = FLAGS(FLAG_KEYS, FLAG_OUTPUT),
    .run = run_run,
};
