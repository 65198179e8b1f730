#include "tools/study/programs.h"

#include "runtime/compiler/binding.h"
#include "runtime/compiler/graph/trials.h"
#include "runtime/routines/excerpt.h"
#include "sched/clock.h"
#include "tools/study/analysis.h"
#include "tools/study/disturbance.h"
#include "tools/study/simulate.h"
#include "tools/study/trial.h"

#include <stdlib.h>

static json_t *ports_report(const struct port *ports, size_t count, bool has_errors) {
    json_t *all = json_array();
    for (const struct port *port = ports; port < ports + count; port++) {
        json_t *one = json_pack("{si sf sf}", "length", port->length, "low", port->range.low,
                                "high", port->range.high);
        if (has_errors)
            put(one, "predicted_error", json_real(port->error));
        json_array_append_new(all, one);
    }
    return all;
}

json_t *program_report(const tutti_program *p) {
    return json_pack("{sb so so so so so so sf}", "description_only", p->is_description, "inputs",
                     ports_report(p->inputs.all.at, p->inputs.all.count, false), "outputs",
                     ports_report(p->outputs.all.at, p->outputs.all.count, true), "bootstraps",
                     json_count(p->cost.bootstraps), "rotation_keys",
                     json_count(p->cost.rotation_keys), "file_bytes", json_count(p->cost.key_bytes),
                     "peak_bytes", json_count(p->cost.memory_bytes), "predicted_ms",
                     p->cost.milliseconds);
}

/* ---- A run's routines, one after the other ---- */

struct timeline {
    json_t *trace;
    double nanos;
    struct stage_profile stages[MAX_STAGES];
    bool failed;
};

static void append_routine(struct timeline *t, const struct routine *routine,
                           const struct span *spans) {
    struct stage_profile stages[MAX_STAGES];
    double end = 0;
    if ((t->failed |= !spans || !profile_stages(routine->schedule.graph, spans, stages)))
        return;
    for (unsigned stage = 0; stage < MAX_STAGES; stage++) {
        t->stages[stage].nanos += stages[stage].nanos;
        t->stages[stage].tasks += stages[stage].tasks;
    }
    for (size_t i = 0; i < routine->schedule.graph->tasks.count; i++)
        end = fmax(end, spans[i].end);
    if (t->trace)
        extend_trace(t->trace, routine, spans, t->nanos);
    t->nanos += end;
}

static json_t *result_of(const tutti_program *p, unsigned threads, const struct routine *bootstrap,
                         const struct timeline *t, bool simulated) {
    json_t *result = set_report(&p->set);
    json_object_update_new(result, program_report(p));
    put(result, "threads", json_count(threads));
    put(result, "simulated", json_boolean(simulated));
    put(result, "stages_ms", stages_report(t->stages, 1e-6));
    put(result, "plan", plan_report(&bootstrap->plan));
    return result;
}

/* ---- Simulating ---- */

/* Only the first routine finds the workers asleep. */
static void simulate_routine(struct timeline *t, const struct routine *routine,
                             double milliseconds[OUTLOOKS]) {
    struct span *spans = calloc(routine->schedule.step_count + 1, sizeof *spans);
    for (enum outlook outlook = 0; spans && outlook < OUTLOOKS; outlook++) {
        double nanos = forecast_nanos(&routine->schedule, &routine->plan.crew.topology->costs,
                                      outlook == AFTER_IDLE && t->nanos > 0 ? CAUTIOUS : outlook,
                                      outlook == HOPEFUL ? spans : NULL);
        milliseconds[outlook] += nanos * 1e-6;
        t->failed |= isnan(nanos);
    }
    append_routine(t, routine, t->failed ? NULL : spans);
    free(spans);
}

static bool simulate_list(struct timeline *t, struct cache *cache, const struct cached_set *set,
                          struct nodes *list, double milliseconds[OUTLOOKS]) {
    struct excerpt e = excerpts_of(list);
    while (next_excerpt(&e)) {
        const struct cached_routine *entry = cache_routine(cache, set, &e.part, list->fault);
        list->failed = !entry || !routine_reprice(entry->routine, &e.part, list->fault);
        if (!list->failed)
            simulate_routine(t, entry->routine, milliseconds);
    }
    nodes_free(&e.part);
    return !list->failed && (!t->failed || out_of_memory(list->fault, "the task graph"));
}

json_t *simulate_program(const tutti_program *p, const struct plan *plan, unsigned threads,
                         json_t *trace, struct fault *fault) {
    struct nodes list = {.set = &p->set, .fault = fault};
    struct cache cache = {0};
    struct timeline t = {trace, .nanos = 0};
    double milliseconds[OUTLOOKS] = {0};
    json_t *result = NULL;
    struct cached_set *set = cache_set(&cache, &p->set, isa_best(), fault);
    bind_program(p, (struct binding){0}, &list);
    bool ready = !list.failed && set && cache_plan(&cache, set, &p->set, plan, fault);
    if (ready && trace)
        start_trace(trace, &set->bootstrap->plan.crew, run_title(&p->set, threads, true).text);
    if (ready && simulate_list(&t, &cache, set, &list, milliseconds)) {
        result = result_of(p, threads, set->bootstrap, &t, true);
        add_latencies(result, milliseconds, 1);
    }
    nodes_free(&list);
    cache_free(&cache);
    return result;
}

/* ---- Measuring ---- */

struct program_trial {
    const struct program_bench *bench;
    tutti_runtime *runtime;
    tutti_ciphertext *ciphertexts, **ports; /* the inputs, and then the outputs */
    double *inputs, *truth, *found, *milliseconds;
    double worst_error;
    uint64_t seed;
};

static tutti_status encrypt_inputs(struct program_trial *t, tutti_error *error) {
    const tutti_program *p = t->bench->program;
    const double *values = t->inputs;
    draw_trial_inputs(p, 0, &t->seed, t->inputs);
    tutti_status status = tutti_program_evaluate(p, t->inputs, t->truth, error);
    for (size_t i = 0; !status && i < p->inputs.all.count; values += p->inputs.all.at[i++].length)
        status = tutti_encrypt_within(t->runtime, t->bench->secret, values,
                                      p->inputs.all.at[i].length, p->inputs.all.at[i].range.low,
                                      p->inputs.all.at[i].range.high, t->ports[i], error);
    return status;
}

static tutti_status check_outputs(struct program_trial *t, tutti_error *error) {
    const tutti_program *p = t->bench->program;
    const double *truth = t->truth;
    tutti_status status = TUTTI_OK;
    for (size_t i = 0; !status && i < p->outputs.all.count; i++) {
        status = tutti_decrypt_raw(t->runtime, t->bench->secret, t->ports[p->inputs.all.count + i],
                                   t->found, p->outputs.all.at[i].length, error);
        for (size_t k = 0; k < p->outputs.all.at[i].length; k++)
            t->worst_error = fmax(t->worst_error, fabs(t->found[k] - *truth++));
    }
    return status;
}

static bool time_run(struct program_trial *t, double *milliseconds, struct fault *fault) {
    const tutti_program *p = t->bench->program;
    tutti_error error;
    if (!succeeded(encrypt_inputs(t, &error), &error, fault))
        return false;
    uint64_t start = clock_nanos();
    tutti_status status = tutti_program_run(
        t->runtime, t->bench->keys, p, (const tutti_ciphertext *const *)t->ports,
        p->inputs.all.count, t->ports + p->inputs.all.count, p->outputs.all.count, &error);
    *milliseconds = 1e3 * seconds_since(start);
    return succeeded(status ? status : check_outputs(t, &error), &error, fault);
}

static void observe(void *timeline, const struct routine *routine) {
    struct span *spans = calloc(routine->schedule.step_count + 1, sizeof *spans);
    if (spans)
        schedule_measured_spans(&routine->schedule, spans);
    append_routine(timeline, routine, spans);
    free(spans);
}

/* The first run plans the routines and encodes the matrices. The last is watched, and not timed. */
static json_t *measure(struct program_trial *t, struct fault *fault) {
    const struct program_bench *b = t->bench;
    struct timeline timeline = {b->trace, .nanos = 0};
    struct disturbance disturbance = {0};
    double first, watched;
    bool timed = time_run(t, &first, fault);
    struct delays before = delays_now("");
    for (unsigned i = 0; timed && i < b->runs; i++)
        timed = time_run(t, &t->milliseconds[i], fault);
    disturbance_add(&disturbance, &before, t->runtime);
    const struct routine *bootstrap =
        timed ? runtime_bootstrap(t->runtime, &b->program->set, fault) : NULL;
    if (!bootstrap)
        return NULL;
    if (b->trace)
        start_trace(b->trace, &bootstrap->plan.crew,
                    run_title(&b->program->set, t->runtime->threads, false).text);
    t->runtime->observer = (struct observer){observe, &timeline};
    timed =
        time_run(t, &watched, fault) && (!timeline.failed || out_of_memory(fault, "the profile"));
    t->runtime->observer = (struct observer){0};
    json_t *result =
        timed ? result_of(b->program, t->runtime->threads, bootstrap, &timeline, false) : NULL;
    put(result, "runs", json_count(b->runs));
    put(result, "latency_ms", latency_report(t->milliseconds, b->runs));
    put(result, "first_run_ms", json_real(first));
    put(result, "worst_error", json_real(t->worst_error));
    put(result, "disturbed", json_boolean(is_disturbed(disturbance)));
    return result;
}

json_t *bench_program(const struct program_bench *bench, tutti_runtime *runtime,
                      struct fault *fault) {
    const tutti_program *p = bench->program;
    size_t ports = p->inputs.all.count + p->outputs.all.count, outs = total_length(&p->outputs);
    struct program_trial t = {bench,
                              runtime,
                              calloc(ports, sizeof *t.ciphertexts),
                              calloc(ports, sizeof(tutti_ciphertext *)),
                              calloc(total_length(&p->inputs), sizeof(double)),
                              calloc(outs, sizeof(double)),
                              calloc(outs, sizeof(double)),
                              calloc(bench->runs, sizeof(double)),
                              .seed = 0};
    bool allocated = t.ciphertexts && t.ports && t.inputs && t.truth && t.found && t.milliseconds;
    for (size_t i = 0; allocated && i < ports; i++)
        t.ports[i] = &t.ciphertexts[i];
    json_t *result = allocated || out_of_memory(fault, "the samples") ? measure(&t, fault) : NULL;
    for (size_t i = 0; allocated && i < ports; i++)
        free(t.ciphertexts[i].rows);
    void *arrays[] = {t.ciphertexts, t.ports, t.inputs, t.truth, t.found, t.milliseconds};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    return result;
}
