#include "tools/study/bench.h"

#include "runtime/keys/placement.h"
#include "sched/resources.h"
#include "tools/study/analysis.h"
#include "tools/study/disturbance.h"
#include "tools/study/duel.h"
#include "tools/study/gate_trial.h"
#include "tools/study/locality.h"
#include "tools/study/ranks.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ONE_SLOT_RUNS = 100, USUAL_RUNS = 5, COMPARED_RUNS = 16 };

/* The measurements of one case. */
struct measurements {
    struct bench_case what;
    struct trial trial;
    unsigned runs;
    size_t error_count;
    double *milliseconds, *errors;           /* by run, and by ciphertext */
    double *sorted;                          /* room for a figure of each run */
    double error_at_ends;                    /* of one slot, on -1 and 1 */
    struct stage_profile stages[MAX_STAGES]; /* shares of the replays, times their runs' latency */
    struct disturbance disturbance;
    bool placed;
    json_t *result;
};

/* ---- Measuring ---- */

static void add_stages(struct measurements *m, const struct stage_profile *stages,
                       double milliseconds) {
    double total = 0;
    for (unsigned stage = 0; stage < MAX_STAGES; stage++)
        total += stages[stage].nanos;
    for (unsigned stage = 0; stage < MAX_STAGES; stage++) {
        m->stages[stage].nanos += stages[stage].nanos / total * milliseconds * 1e6;
        m->stages[stage].tasks = stages[stage].tasks;
    }
}

static bool place(struct measurements *m, struct fault *fault) {
    const struct subject *subject = m->what.subject;
    const struct routine *bootstrap = runtime_bootstrap(m->what.runtime, subject->set, fault);
    m->placed = bootstrap && place_keys(&subject->keys->keyring, bootstrap);
    return bootstrap != NULL;
}

/* The sine errs most at the ends of [-1, 1], which a few uniform values miss. */
static bool try_ends(struct measurements *m, struct fault *fault) {
    const struct set *set = m->what.subject->set;
    for (int end = -1; end <= 1 && set->slots == 1 && !set_has_gates(set) && !set_has_integers(set);
         end += 2) {
        struct run run;
        if (!trial_rehearse(&m->trial, end, &run, fault))
            return false;
        m->error_at_ends = fmax(m->error_at_ends, run.worst_error);
    }
    return true;
}

/* Call measurements_free even after a failure. */
static bool prepare(struct measurements *m, struct bench_case what, struct bench_options options,
                    struct fault *fault) {
    *m = (struct measurements){.what = what, .runs = options.runs};
    m->milliseconds = calloc(m->runs, sizeof *m->milliseconds);
    m->sorted = calloc(m->runs, sizeof *m->sorted);
    m->errors = calloc((size_t)m->runs * options.batch, sizeof *m->errors);
    if (!m->milliseconds || !m->sorted || !m->errors)
        return out_of_memory(fault, "the samples");
    return place(m, fault) &&
           trial_create(&m->trial, what.runtime, what.subject, options.batch, fault) &&
           try_ends(m, fault) && trial_run(&m->trial, 0, &(struct run){0}, fault);
}

static void measurements_free(struct measurements *m) {
    trial_free(&m->trial);
    free(m->milliseconds);
    free(m->sorted);
    free(m->errors);
    json_decref(m->result);
}

static bool time_run(struct measurements *m, unsigned index, struct fault *fault) {
    struct stage_profile stages[MAX_STAGES];
    struct run run;
    if (!trial_run(&m->trial, index + 1, &run, fault))
        return false;
    if (!runtime_profile(m->what.runtime, stages))
        return out_of_memory(fault, "the profile");
    m->milliseconds[index] = run.milliseconds;
    for (unsigned lane = 0; lane < m->trial.batch; lane++)
        m->errors[m->error_count++] = m->trial.errors[lane];
    add_stages(m, stages, run.milliseconds);
    return true;
}

/* ---- Reporting ---- */

/* The error is the median over ciphertexts of the worst slot's. With one slot, it is the worst
 * ciphertext's. */
static double precision_bits(const struct set *set, struct measurements *m) {
    double typical = median(m->errors, m->error_count);
    double worst = fmax(m->errors[m->error_count - 1], m->error_at_ends);
    return -log2(fmax(set->slots == 1 ? worst : typical, 0x1p-64));
}

static json_t *latency_over(struct measurements *m, unsigned divisor) {
    for (unsigned i = 0; i < m->runs; i++)
        m->sorted[i] = m->milliseconds[i] / divisor;
    return latency_report(m->sorted, m->runs);
}

static json_t *result_of(struct measurements *m) {
    const struct trial *trial = &m->trial;
    const struct subject *subject = trial->subject;
    const tutti_runtime *runtime = trial->runtime;
    json_t *result = set_report(subject->set);
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, trial->digest);
    put(result, "label", json_text(m->what.label));
    put(result, "threads", json_count(runtime->threads));
    put(result, "isa", json_string(tutti_runtime_isa(runtime)));
    put(result, "runs", json_count(m->runs));
    put(result, "batch", json_count(trial->batch));
    put(result, "simulated", json_false());
    put(result, "latency_ms", latency_over(m, 1));
    put(result, "per_ciphertext_ms", latency_over(m, trial->batch));
    put(result, "stages_ms", stages_report(m->stages, 1e-6 / m->runs));
    put(result, "precision_bits",
        set_has_gates(subject->set) || set_has_integers(subject->set)
            ? json_null()
            : json_real(precision_bits(subject->set, m)));
    put(result, "mean_bits",
        trial->values
            ? json_real(-log2(fmax(trial->summed_errors / (double)trial->values, 0x1p-64)))
            : json_null());
    put(result, "precision_samples",
        json_count((uint64_t)m->runs * trial->batch * set_values(subject->set)));
    put(result, "transforms",
        json_real(recorder_transforms(&runtime_last(runtime)->computation.r)));
    put(result, "key_bytes", json_count(tutti_keys_memory(subject->keys)));
    put(result, "peak_rss_bytes", json_count(peak_resident_bytes()));
    put(result, "keygen_s", json_real(subject->keygen_seconds));
    put(result, "keygen_disturbed", json_boolean(subject->keygen_was_disturbed));
    put(result, "test_keys", json_boolean(subject->seed));
    put(result, "digest", json_string(digest));
    if (set_has_integers(subject->set))
        json_object_update_new(json_object_get(result, "tables"),
                               json_pack("{so so sf sf}", "values",
                                         json_count(trial->tables.values), "wrong",
                                         json_count(trial->tables.wrong), "rms_error",
                                         sqrt(trial->tables.squares / (double)trial->tables.values),
                                         "worst_error", trial->tables.worst_error));
    return result;
}

static void analyse_last_run(const struct measurements *m, json_t *trace) {
    const tutti_runtime *runtime = m->what.runtime;
    const struct routine *last = runtime_last(runtime);
    struct span *spans = calloc(last->schedule.step_count, sizeof *spans);
    if (!spans)
        return;
    schedule_measured_spans(&last->schedule, spans);
    add_analysis(m->result, last, spans, true);
    if (trace) {
        char title[PATH_MAX];
        bool is_named = strcmp(m->what.label, last->set.name) == 0;
        snprintf(title, sizeof title, "%s%s%s", is_named ? "" : m->what.label, is_named ? "" : ": ",
                 run_title(&last->set, runtime->threads, false).text);
        add_trace(trace, last, spans, title);
    }
    free(spans);
}

/* Reports the disturbance of the rank that fared worst, since the others wait for it. */
static bool add_disturbance(const struct measurements *m, struct fault *fault) {
    const struct transport *t = &m->what.runtime->transport;
    struct disturbance worst = m->disturbance, all[MAX_WEIGHT / 2];
    if (t->ranks > 1 && !t->gather(t->context, &worst, all, sizeof worst))
        return fail(fault, FAULT_SYSTEM, "the ranks cannot report their delays");
    for (unsigned rank = 0; t->ranks > 1 && rank < t->ranks; rank++)
        if (is_disturbed(all[rank]) == is_disturbed(worst)
                ? lost_share(all[rank]) > lost_share(worst)
                : is_disturbed(all[rank]))
            worst = all[rank];
    put(m->result, "disturbed", json_boolean(is_disturbed(worst)));
    put(m->result, "lost_cpu_share", json_real(lost_share(worst)));
    return true;
}

/* The statistics come from as many bootstrapped bits as were timed, within a least and a greatest
 * number. */
static bool add_gate_statistics(json_t *result, const struct trial *trial, struct fault *fault) {
    enum { LEAST_BITS = 256, MOST_BITS = 4096 };
    struct gate_statistics s;
    if (!measure_gates(trial->runtime, trial->subject,
                       (unsigned)fmin(fmax((double)trial->gates, LEAST_BITS), MOST_BITS), &s,
                       fault))
        return false;
    json_t *measured = noise_report(trial->subject->set, s.variance, s.products, s.automorphisms);
    put(measured, "most_gadget_products", json_real(s.most_gadget_products));
    put(measured, "samples", json_count(s.samples));
    put(measured, "gates", json_count(trial->gates));
    put(measured, "wrong_gates", json_count(trial->wrong_gates));
    put(json_object_get(result, "gates"), "measured", measured);
    return true;
}

/* Call this straight after the case's last run, while its runtime still has that run's spans. */
static bool conclude(struct measurements *m, json_t *trace, struct fault *fault) {
    tutti_runtime *runtime = m->what.runtime;
    const struct subject *subject = m->what.subject;
    const struct routine *bootstrap = runtime_bootstrap(runtime, subject->set, fault);
    if (!bootstrap)
        return false;
    m->result = result_of(m);
    put(m->result, "plan", plan_report(&bootstrap->plan));
    put(m->result, "placement",
        placement_report(runtime, bootstrap, &subject->keys->keyring, m->placed));
    analyse_last_run(m, trace);
    return add_disturbance(m, fault) &&
           add_rank_report(m->result, runtime, subject->keys, m->trial.batch, fault) &&
           (!set_has_gates(subject->set) || add_gate_statistics(m->result, &m->trial, fault));
}

void add_prediction(json_t *measured, const json_t *simulated) {
    json_t *range = json_object_get(simulated, "latency_range_ms");
    put(measured, "simulated_ms", json_real(mean_milliseconds(simulated)));
    put(measured, "simulator_error",
        json_real(mean_milliseconds(simulated) / mean_milliseconds(measured) - 1));
    json_object_set(measured, "simulated_stages_ms", json_object_get(simulated, "stages_ms"));
    if (range)
        json_object_set(measured, "simulated_range_ms", range);
}

/* ---- One case ---- */

/* The delays are read before and after all the runs. Reading them between two runs would let the
 * workers fall asleep. */
static bool time_runs(struct measurements *m, struct fault *fault) {
    struct delays before = delays_now("");
    bool timed = true;
    for (unsigned i = 0; timed && i < m->runs; i++) {
        progress_report(m->what.runtime->progress, "bootstrapping", (i + 1.0) / (m->runs + 1));
        timed = time_run(m, i, fault);
    }
    disturbance_add(&m->disturbance, &before, m->what.runtime);
    return timed;
}

json_t *bench_alone(struct bench_case what, struct bench_options options, struct fault *fault) {
    struct measurements m;
    if (!options.runs)
        options.runs = what.subject->set->slots == 1 ? ONE_SLOT_RUNS : USUAL_RUNS;
    progress_report(what.runtime->progress, "bootstrapping", 0);
    bool timed = prepare(&m, what, options, fault) && time_runs(&m, fault);
    progress_report(what.runtime->progress, "bootstrapping", 1);
    json_t *result = timed && conclude(&m, options.trace, fault) ? json_incref(m.result) : NULL;
    measurements_free(&m);
    return result;
}

/* ---- Several, interleaved ---- */

/* The case before may have left its workers spinning, the keys on other nodes and the caches full
 * of its own rows. */
static bool take_turn(struct measurements *m, unsigned round, struct fault *fault) {
    wait_for_idle_threads();
    if (!place(m, fault))
        return false;
    struct delays before = delays_now("");
    bool timed = trial_rehearse(&m->trial, 0, &(struct run){0}, fault) && time_run(m, round, fault);
    disturbance_add(&m->disturbance, &before, m->what.runtime);
    return timed;
}

/* Rounds go backwards and forwards, so that drift favours no case. The last goes forwards, for the
 * order of the trace. */
static bool take_rounds(struct measurements *all, unsigned count, json_t *trace,
                        struct fault *fault) {
    unsigned rounds = all->runs;
    for (unsigned round = 0; round < rounds; round++) {
        progress_report(all->what.runtime->progress, "comparing", (double)round / rounds);
        for (unsigned i = 0; i < count; i++) {
            struct measurements *m = &all[(rounds - round) % 2 ? i : count - 1 - i];
            if (!take_turn(m, round, fault) || (round == rounds - 1 && !conclude(m, trace, fault)))
                return false;
        }
    }
    progress_report(all->what.runtime->progress, "comparing", 1);
    return true;
}

static json_t *ratio_report(struct measurements *m, const struct measurements *first) {
    for (unsigned i = 0; i < m->runs; i++)
        m->sorted[i] = m->milliseconds[i] / first->milliseconds[i];
    struct interval ratio = median_interval(m->sorted, m->runs);
    return json_pack("{sf sf sf}", "low", ratio.low, "median", ratio.median, "high", ratio.high);
}

static unsigned rounds_of(const struct bench_case *cases, unsigned count, unsigned asked) {
    if (asked)
        return asked < FEWEST_PAIRS ? FEWEST_PAIRS : asked;
    for (unsigned i = 0; i < count; i++)
        if (cases[i].subject->set->slots > 1)
            return COMPARED_RUNS;
    return ONE_SLOT_RUNS;
}

bool bench_compare(const struct bench_case *cases, unsigned count, struct bench_options options,
                   json_t *results, struct fault *fault) {
    struct measurements *all = calloc(count, sizeof *all);
    if (!all)
        return out_of_memory(fault, "the samples");
    bool done = true;
    options.runs = rounds_of(cases, count, options.runs);
    for (unsigned i = 0; done && i < count; i++)
        done = prepare(&all[i], cases[i], options, fault);
    done = done && take_rounds(all, count, options.trace, fault);
    for (unsigned i = 0; done && i < count; i++) {
        if (i > 0)
            put(all[i].result, "ratio", ratio_report(&all[i], all));
        json_array_append(results, all[i].result);
    }
    for (unsigned i = 0; i < count; i++)
        measurements_free(&all[i]);
    free(all);
    return done;
}
