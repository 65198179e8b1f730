#include "tools/study/reproduce/runner.h"

#include "sched/clock.h"
#include "tools/study/reproduce/agenda.h"

double runner_seconds_left(const struct runner *runner) {
    return *runner->interrupted ? 0 : runner->budget_seconds - seconds_since(runner->began);
}

static void fail_job(struct runner *runner, const struct experiment *experiment, struct job *job,
                     const struct fault *why) {
    snprintf(job->note, sizeof job->note, "skipped: it failed: %.200s", why->message);
    json_decref(job->result);
    job->result = NULL;
    job->pending = false;
    runner->failures++;
    runner->report(experiment, job);
}

static enum venue venue_of(const struct campaign *campaign, const struct job *job) {
    if (job->source == MEASURED)
        return MEASURED_HERE;
    return job->machine == campaign->host ? SIMULATED_HERE : SIMULATED_SERVER;
}

/* Of two disturbed results with equally many runs, the less disturbed one stays. */
static void keep_better(struct job *job, json_t *result) {
    bool is_worse = is_true_in(result, "disturbed") && job_was_measured(job) &&
                    number_in(job->result, "runs") >= number_in(result, "runs") &&
                    number_in(job->result, "lost_cpu_share") < number_in(result, "lost_cpu_share");
    json_decref(is_worse ? result : job->result);
    job->result = is_worse ? job->result : result;
}

static bool attempt_job(const struct runner *runner, struct experiment *experiment, struct job *job,
                        struct fault *why) {
    const struct procedure *procedure = experiment->procedure;
    uint64_t began = clock_nanos();
    json_t *result = job->source == MEASURED
                         ? procedure->measure(runner->campaign, experiment, job, why)
                         : procedure->simulate(runner->campaign, experiment, job, why);
    if (!result)
        return false;
    put(result, "source", json_string(source_names[job->source]));
    put(result, "venue", json_string(venue_names[venue_of(runner->campaign, job)]));
    put(result, "machine", json_string(job->machine->model));
    put(result, "job_seconds", json_real(seconds_since(began)));
    put(result, "predicted_job_seconds", json_real(job_seconds(job)));
    if (*job->note)
        put(result, "note", json_text(job->note));
    keep_better(job, result);
    return true;
}

/* A disturbed job is tried a second time. If that is disturbed too, it is left to a later run. */
static bool run_job(struct runner *runner, struct experiment *experiment, struct job *job,
                    struct fault *fault) {
    struct fault why;
    bool done = attempt_job(runner, experiment, job, &why);
    if (done && is_true_in(job->result, "disturbed") &&
        number_in(job->result, "job_seconds") < runner_seconds_left(runner))
        done = attempt_job(runner, experiment, job, &why);
    if (!done) {
        fail_job(runner, experiment, job, &why);
        return true;
    }
    job->pending = false;
    if (!folder_save_job(runner->folder, experiment, job, fault))
        return false;
    runner->report(experiment, job);
    return true;
}

static bool run_jobs(struct runner *runner, struct experiment *experiment, enum source source,
                     struct fault *fault) {
    for (size_t i = 0; i < experiment->jobs.count; i++) {
        struct job *job = &experiment->jobs.at[i];
        if (job_is_due(job, source) && job_seconds(job) < runner_seconds_left(runner) &&
            !run_job(runner, experiment, job, fault))
            return false;
    }
    return true;
}

static void do_without_keys(struct runner *runner, struct experiment *experiment,
                            const struct fault *why) {
    if (why->kind == FAULT_MEMORY)
        agenda_do_without_keys(experiment, why->message);
    for (size_t i = 0; i < experiment->jobs.count; i++)
        if (job_is_due(&experiment->jobs.at[i], MEASURED))
            fail_job(runner, experiment, &experiment->jobs.at[i], why);
}

static bool measure(struct runner *runner, struct experiment *experiment, struct fault *fault) {
    struct workload due = {0};
    struct fault why;
    workload_add(&due, experiment, UINT32_MAX);
    if (!due.jobs[MEASURED])
        return true;
    if (!experiment->procedure->make_keys(runner->campaign, experiment, &why))
        do_without_keys(runner, experiment, &why);
    bool saved = run_jobs(runner, experiment, MEASURED, fault);
    experiment->procedure->free_keys(experiment);
    return saved;
}

/* An experiment's keys are not made twice, so the jobs that it has not done by now are left to a
 * later run. */
static void leave_out(struct runner *runner, struct experiment *experiment, enum source source) {
    for (size_t i = 0; i < experiment->jobs.count; i++) {
        struct job *job = &experiment->jobs.at[i];
        if (!job->pending || job->source != source)
            continue;
        snprintf(job->note, sizeof job->note, "skipped: %s; run again to add it",
                 *runner->interrupted ? "the run was interrupted" : "beyond --minutes");
        job->pending = false;
        runner->left_out += !job_was_disturbed(job);
    }
}

bool runner_run(struct runner *runner, struct fault *fault) {
    struct campaign *campaign = runner->campaign;
    for (enum source source = MEASURED; source <= SIMULATED; source++)
        for (size_t i = 0; i < campaign->experiments.count; i++) {
            struct experiment *experiment = campaign->experiments.at[i];
            /* Forecasts err, so the rest is fitted anew to the time that is left. */
            agenda_fit(campaign, runner_seconds_left(runner));
            if (!(source == MEASURED ? measure(runner, experiment, fault)
                                     : run_jobs(runner, experiment, source, fault)))
                return false;
            leave_out(runner, experiment, source);
        }
    return true;
}
