/* A program on a batch, one group after the other. Only that group's ciphertexts are expanded. */
#include "runtime/batch/batch.h"
#include "runtime/batch/marks.h"
#include "runtime/batch/waves.h"
#include "runtime/compiler/binding.h"
#include "runtime/executor/execute.h"

#include <stdlib.h>

struct run {
    tutti_runtime *runtime;
    const tutti_keys *keys;
    const tutti_program *program;
    const struct batch_head *inputs;
    struct batch_head results;
    const struct ring *ring;
    struct packing *packings;                  /* of each output */
    tutti_ciphertext *ciphertexts, **pointers; /* a group's inputs, and then its outputs */
    struct waves reading, writing;
    uint64_t group;
};

static size_t ciphertext_count(const struct run *r) {
    return r->program->inputs.all.count + r->program->outputs.all.count;
}

static tutti_ciphertext **outputs_of(const struct run *r) {
    return r->pointers + r->program->inputs.all.count;
}

static bool make_ciphertexts(struct run *r, struct fault *fault) {
    r->ciphertexts = calloc(ciphertext_count(r), sizeof *r->ciphertexts);
    r->pointers = calloc(ciphertext_count(r), sizeof(tutti_ciphertext *));
    r->packings = calloc(r->program->outputs.all.count, sizeof *r->packings);
    if (!r->ciphertexts || !r->pointers || !r->packings)
        return out_of_memory(fault, "a batch");
    for (size_t i = 0; i < ciphertext_count(r); i++)
        r->pointers[i] = &r->ciphertexts[i];
    return true;
}

static void run_free(struct run *r) {
    for (size_t i = 0; r->ciphertexts && i < ciphertext_count(r); i++)
        ciphertext_clear(&r->ciphertexts[i]);
    free(r->ciphertexts);
    free(r->pointers);
    free(r->packings);
    waves_close(&r->reading);
    waves_close(&r->writing);
    head_free(&r->results);
}

/* The facts are those of a fresh input, whatever the part claims, and so alike in all groups. */
static bool expand_input(void *context, uint64_t part, const void *bytes, struct fault *fault) {
    const struct run *r = context;
    const struct port *port = &r->program->inputs.all.at[part % r->inputs->summary.ports];
    tutti_ciphertext *x = r->pointers[part % r->inputs->summary.ports];
    if (!unpack_part(r->ring, r->inputs, part, bytes, FOR_COMPUTING, x, fault))
        return false;
    x->facts = fresh_facts(&x->lineage.set, x->facts.count, x->facts.level,
                           r->inputs->summary.flags & BATCH_IS_PUBLIC, port->range);
    return x->facts.level >= port->level ||
           fail(fault, FAULT_LEVEL,
                "the batch has too few levels for this program; encrypt the rows for it");
}

static bool pack_output(void *context, uint64_t part, void *bytes, struct fault *fault) {
    const struct run *r = context;
    size_t k = part % r->results.summary.ports;
    return pack_ciphertext(r->ring, outputs_of(r)[k], r->packings[k], bytes, fault);
}

/* ---- One bar over all groups ---- */

static double fraction_of_batch(const struct run *r, double of_group) {
    return ((double)r->group + of_group) / (double)group_count(r->inputs);
}

/* A group's end is reported once it is written. */
static void report_within_group(void *context, const char *activity, double fraction) {
    const struct run *r = context;
    if (fraction < 1)
        progress_report(r->runtime->progress, activity, fraction_of_batch(r, fraction));
}

static bool should_stop(void *context) {
    struct progress progress = ((const struct run *)context)->runtime->progress;
    return progress.should_stop && progress.should_stop(progress.context);
}

/* ---- Groups ---- */

static bool compute_group(struct run *r, struct fault *fault) {
    struct nodes list = {.set = &r->keys->lineage.set, .fault = fault};
    struct binding binding = {(const tutti_ciphertext *const *)r->pointers, outputs_of(r),
                              &r->keys->rotations};
    bind_program(r->program, binding, &list);
    return execute_reporting(r->runtime, r->keys, &list,
                             (struct progress){report_within_group, r, should_stop});
}

/* Facts follow from facts alone, so those of the first group's outputs hold for all groups. */
static bool begin_results(struct run *r, struct batch_output *out, struct fault *fault) {
    const struct batch_summary *s = &r->inputs->summary;
    if (!head_create(&r->results, r->program, &r->keys->lineage, s->rows,
                     BATCH_HAS_RESULTS | (s->flags & BATCH_IS_PUBLIC), fault))
        return false;
    for (size_t k = 0; k < r->results.summary.ports; k++) {
        const tutti_ciphertext *x = outputs_of(r)[k];
        const struct set *set = &x->lineage.set;
        r->packings[k] = result_packing(set, &x->facts, r->program->outputs.all.at[k].reach);
        describe_port(&r->results.ports[k], set, x->facts, r->packings[k]);
    }
    return waves_open(&r->writing, r->runtime, &r->results, NULL, fault) &&
           batch_output_open(out, &r->results, fault);
}

static bool run_group(struct run *r, struct reader *reader, struct batch_output *out,
                      struct fault *fault) {
    return read_parts(&r->reading, reader, r->inputs->summary.ports, expand_input, r, fault) &&
           compute_group(r, fault) && (r->group > 0 || begin_results(r, out, fault)) &&
           write_parts(&r->writing, &out->writer, r->results.summary.ports, pack_output, r,
                       fault) &&
           progress_advance(r->runtime->progress, "computing", fraction_of_batch(r, 1), fault);
}

bool run_batch(tutti_runtime *runtime, const tutti_keys *keys, const tutti_program *p,
               struct reader *reader, const struct batch_head *head, struct batch_output *out,
               struct fault *fault) {
    struct run r = {runtime, keys, p, .inputs = head};
    bool done = (r.ring = borrow_ring(runtime, &keys->lineage.set, fault)) &&
                make_ciphertexts(&r, fault) && waves_open(&r.reading, runtime, head, NULL, fault);
    for (; done && r.group < group_count(head); r.group++)
        done = run_group(&r, reader, out, fault);
    done = done && pass_marks(reader, &out->writer, head, fault) && expect_end(reader, fault);
    done = batch_output_close(out, &r.results, done, fault);
    run_free(&r);
    return return_ring(r.ring, done);
}
