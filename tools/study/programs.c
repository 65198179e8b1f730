#include "tools/study/programs.h"

#include "runtime/batch/head.h"
#include "runtime/boot/boot.h"
#include "runtime/compiler/binding.h"
#include "runtime/compiler/graph/trials.h"
#include "runtime/routines/excerpt.h"
#include "sched/clock.h"
#include "tools/study/analysis.h"
#include "tools/study/disturbance.h"
#include "tools/study/simulate.h"
#include "tools/study/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <tutti/batch.h>

static json_t *ports_report(const tutti_program *p, bool are_outputs) {
    json_t *all = json_array();
    tutti_port port;
    for (size_t i = 0;
         (are_outputs ? tutti_program_output_port : tutti_program_input_port)(p, i, &port); i++) {
        tutti_type type =
            (are_outputs ? tutti_program_output_type : tutti_program_input_type)(p, i);
        json_t *one = json_pack("{so so so? so? ss*}", "vector", json_count(port.vector), "length",
                                json_count(port.length), "low", json_real(port.low), "high",
                                json_real(port.high), "type", tutti_type_name(type));
        if (are_outputs)
            put(one, "predicted_error", json_real(port.error));
        json_array_append_new(all, one);
    }
    return all;
}

/* json_string gives NULL for a name that is not UTF-8. */
static json_t *names_report(const tutti_program *p) {
    json_t *names = tutti_program_column(p, 0) ? json_array() : json_null();
    for (size_t i = 0; tutti_program_column(p, i); i++) {
        json_t *name = json_string(tutti_program_column(p, i));
        json_array_append_new(names, name ? name : json_null());
    }
    return names;
}

static json_t *validity_report(tutti_program_validity v) {
    return json_pack("{sb sb sb so sf}", "is_proved", v.is_proved, "has_witness", v.has_witness,
                     "is_error_proved", v.is_error_proved, "refusals",
                     isnan(v.refusals) ? json_null() : json_real(v.refusals), "undecided",
                     v.undecided);
}

json_t *program_report(const tutti_program *p) {
    json_t *report = json_pack("{sb}", "description_only", p->is_description);
    put(report, "program_id", json_sprintf("%016" PRIx64, program_digest(p)));
    put(report, "batch", json_count(tutti_program_batch_size(p)));
    put(report, "rows_per_run", json_count(p->rows));
    put(report, "column_names", names_report(p));
    put(report, "inputs", ports_report(p, false));
    put(report, "outputs", ports_report(p, true));
    put(report, "validity", validity_report(tutti_program_validity_of(p)));
    put(report, "bootstraps", json_count(p->cost.bootstraps));
    put(report, "rotation_keys", json_count(p->cost.rotation_keys));
    put(report, "file_bytes", json_count(p->cost.key_bytes));
    put(report, "peak_bytes", json_count(p->cost.memory_bytes));
    put(report, "predicted_ms", json_real(p->cost.milliseconds));
    return report;
}

/* ---- A run's routines, one after the other ---- */

struct layer {
    struct stage_profile stages[MAX_STAGES];
};

struct timeline {
    json_t *trace;
    double nanos;
    struct stage_profile stages[MAX_STAGES];
    ARRAY(struct layer) layers;
    bool failed;
};

/* A layer ends when arithmetic follows its bootstraps. */
static struct layer *layer_for(struct timeline *t, const struct stage_profile *stages) {
    bool bootstraps = stages[STAGE_ACCMUL].tasks;
    if (!t->layers.count ||
        (!bootstraps && t->layers.at[t->layers.count - 1].stages[STAGE_ACCMUL].tasks))
        ARRAY_PUSH(t->layers, (struct layer){0});
    return t->layers.failed ? NULL : &t->layers.at[t->layers.count - 1];
}

static void add_stages(struct stage_profile *totals, const struct stage_profile *stages) {
    for (unsigned stage = 0; stage < MAX_STAGES; stage++) {
        totals[stage].nanos += stages[stage].nanos;
        totals[stage].tasks += stages[stage].tasks;
    }
}

static void append_routine(struct timeline *t, const struct routine *routine,
                           const struct span *spans) {
    struct stage_profile stages[MAX_STAGES];
    double end = 0;
    struct layer *layer = spans && profile_stages(routine->schedule.graph, spans, stages)
                              ? layer_for(t, stages)
                              : NULL;
    t->failed |= !layer;
    if (!layer)
        return;
    add_stages(t->stages, stages);
    add_stages(layer->stages, stages);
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
    json_t *layers = json_array();
    for (size_t i = 0; i < t->layers.count; i++)
        json_array_append_new(layers, stages_report(t->layers.at[i].stages, 1e-6));
    put(result, "layers_ms", layers);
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
    free(t.layers.at);
    return result;
}

/* ---- Measuring ---- */

struct program_trial {
    const struct program_bench *bench;
    tutti_runtime *runtime;
    size_t columns, results; /* of a row */
    double *inputs, *found;  /* for a group of rows */
    double *truth;           /* for one row */
    double *milliseconds;
    double worst_error;
    size_t refused_rows;
    uint64_t seed;
};

static void draw_rows(struct program_trial *t) {
    const tutti_program *p = t->bench->program;
    for (double *row = t->inputs; row < t->inputs + p->rows * t->columns; row += t->columns) {
        draw_trial_inputs(p, 0, &t->seed, row);
        for (size_t i = 0; i < t->columns; i++)
            row[i] = from_unit(unit_of_value(&p->inputs, i), row[i]);
    }
}

static tutti_status check_results(struct program_trial *t, const tutti_batch *results,
                                  tutti_error *error) {
    const tutti_program *p = t->bench->program;
    tutti_status status = tutti_batch_decrypt(t->runtime, t->bench->secret, results, t->found,
                                              p->rows * t->results, NULL, error);
    status = status == TUTTI_UNRELIABLE ? TUTTI_OK : status;
    for (size_t r = 0; !status && r < p->rows; r++) {
        const double *found = t->found + r * t->results;
        t->refused_rows += isnan(*found) != 0;
        if (isnan(*found))
            continue;
        status = tutti_program_evaluate(p, t->inputs + r * t->columns, t->truth, error);
        for (size_t i = 0; i < t->results; i++)
            t->worst_error = fmax(t->worst_error, fabs(found[i] - t->truth[i]));
    }
    return status;
}

static bool time_run(struct program_trial *t, double *milliseconds, struct fault *fault) {
    const tutti_program *p = t->bench->program;
    tutti_batch *inputs = NULL, *results = NULL;
    tutti_error error;
    draw_rows(t);
    tutti_status status = tutti_batch_encrypt(t->runtime, t->bench->secret, p, t->inputs, p->rows,
                                              t->columns, &inputs, &error);
    uint64_t start = clock_nanos();
    if (!status)
        status = tutti_batch_run(t->runtime, t->bench->keys, p, inputs, &results, &error);
    *milliseconds = 1e3 * seconds_since(start);
    if (!status)
        status = check_results(t, results, &error);
    tutti_batch_free(inputs);
    tutti_batch_free(results);
    return succeeded(status, &error, fault);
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
    free(timeline.layers.at);
    put(result, "runs", json_count(b->runs));
    put(result, "latency_ms", latency_report(t->milliseconds, b->runs));
    put(result, "first_run_ms", json_real(first));
    put(result, "worst_error", json_real(t->worst_error));
    put(result, "refused_rows", json_count(t->refused_rows));
    put(result, "disturbed", json_boolean(is_disturbed(disturbance)));
    return result;
}

json_t *bench_program(const struct program_bench *bench, tutti_runtime *runtime,
                      struct fault *fault) {
    const tutti_program *p = bench->program;
    size_t columns = total_length(&p->inputs), results = total_length(&p->outputs);
    struct program_trial t = {bench,
                              runtime,
                              columns,
                              results,
                              calloc(p->rows * columns, sizeof(double)),
                              calloc(p->rows * results, sizeof(double)),
                              calloc(results, sizeof(double)),
                              calloc(bench->runs, sizeof(double)),
                              .seed = 0};
    bool allocated = t.inputs && t.found && t.truth && t.milliseconds;
    json_t *result = allocated || out_of_memory(fault, "the samples") ? measure(&t, fault) : NULL;
    free(t.inputs);
    free(t.found);
    free(t.truth);
    free(t.milliseconds);
    return result;
}
