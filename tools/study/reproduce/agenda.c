#include "tools/study/reproduce/agenda.h"

#include "runtime/sizing/budget.h"

#include <math.h>

static const double QUICK_PEAK_BYTES = 6 * 0x1p30;

static unsigned most_threads(const struct topology *machine) {
    unsigned quota = topology_is_this_machine(machine) ? limit_cpus("") : machine->cpu_count;
    return quota < machine->cpu_count ? quota : machine->cpu_count;
}

static double usable_bytes(const struct topology *machine) {
    if (topology_is_this_machine(machine))
        return (double)memory_budget(machine).bytes;
    double bytes = 0;
    for (unsigned i = 0; i < machine->node_count; i++)
        bytes += (double)machine->nodes[i].bytes;
    return bytes;
}

static void choose_machine(const struct campaign *campaign, struct job *job) {
    unsigned here = most_threads(campaign->host), there = most_threads(campaign->server);
    job->source = job->threads <= here ? MEASURED : job->threads <= there ? SIMULATED : SKIPPED;
    job->machine = job->source == MEASURED ? campaign->host : campaign->server;
    job->pending = job->in_budget = job->source != SKIPPED;
    if (job->source == SIMULATED)
        snprintf(job->note, sizeof job->note, "simulated on %s: this machine has only %u thread%s",
                 campaign->server->model, here, here == 1 ? "" : "s");
    if (job->source == SKIPPED)
        snprintf(job->note, sizeof job->note,
                 "skipped: more threads than this machine has, or the simulated %s",
                 campaign->server->model);
}

void agenda_do_without_keys(struct experiment *experiment, const char *reason) {
    for (size_t i = 0; i < experiment->jobs.count; i++) {
        struct job *job = &experiment->jobs.at[i];
        if (job->source != MEASURED)
            continue;
        job->source = SIMULATED;
        job->pending &= !job->result;
        snprintf(job->note, sizeof job->note, "simulated on this machine: %.200s", reason);
    }
}

static void check_memory(const struct campaign *campaign, struct experiment *experiment,
                         double usable) {
    char reason[REASON_TEXT];
    snprintf(reason, sizeof reason, "the set needs %s of memory, and %s is free",
             size_text(experiment->forecast.peak_bytes).text, size_text(usable).text);
    if (campaign->quick && experiment->forecast.peak_bytes > QUICK_PEAK_BYTES)
        agenda_do_without_keys(experiment, "--quick measures only sets that fit 6 GiB");
    else if (experiment->forecast.peak_bytes > usable)
        agenda_do_without_keys(experiment, reason);
}

bool agenda_plan(struct campaign *campaign, struct fault *fault) {
    size_t count = campaign->experiments.count;
    double usable = usable_bytes(campaign->host);
    if (campaign->failed)
        return out_of_memory(fault, "the schedule");
    for (size_t i = 0; i < count; i++) {
        struct experiment *experiment = campaign->experiments.at[i];
        progress_report(campaign->progress, "scheduling", (double)i / (double)count);
        for (size_t j = 0; j < experiment->jobs.count; j++)
            choose_machine(campaign, &experiment->jobs.at[j]);
        if (!experiment->procedure->forecast(campaign, experiment, fault))
            return false;
        check_memory(campaign, experiment, usable);
    }
    progress_report(campaign->progress, "scheduling", 1);
    return true;
}

/* A measured job is also simulated, to find the simulator's error. */
double job_seconds(const struct job *job) {
    return job->simulating_seconds + (job->source == MEASURED ? job->measuring_seconds : 0);
}

void workload_add(struct workload *workload, const struct experiment *experiment, uint32_t tables) {
    bool needs_keys = false;
    for (size_t i = 0; i < experiment->jobs.count; i++) {
        const struct job *job = &experiment->jobs.at[i];
        if (!(job->tables & tables) || !job_is_due(job, job->source))
            continue;
        workload->jobs[job->source]++;
        workload->seconds += job_seconds(job);
        needs_keys |= job->source == MEASURED;
    }
    if (needs_keys) {
        workload->seconds += experiment->forecast.keygen_seconds;
        workload->peak_bytes = fmax(workload->peak_bytes, experiment->forecast.peak_bytes);
    }
}

struct workload workload_of(const struct campaign *campaign, uint32_t tables) {
    struct workload workload = {0};
    for (size_t i = 0; i < campaign->experiments.count; i++)
        workload_add(&workload, campaign->experiments.at[i], tables);
    return workload;
}

void agenda_economise(struct campaign *campaign, double seconds) {
    if (workload_of(campaign, UINT32_MAX).seconds < seconds)
        return;
    for (size_t i = 0; i < campaign->experiments.count; i++)
        for (size_t j = 0; j < campaign->experiments.at[i]->jobs.count; j++) {
            struct job *job = &campaign->experiments.at[i]->jobs.at[j];
            job->runs -= job->spare_runs;
            job->measuring_seconds -= job->spare_seconds;
            job->pending &= !job->result || job_can_improve(job);
        }
}

static double due_seconds(const struct experiment *experiment) {
    struct workload workload = {0};
    workload_add(&workload, experiment, UINT32_MAX);
    return workload.seconds;
}

/* Returns the seconds that are left. */
static double admit(struct experiment *experiment, enum source source, unsigned threads,
                    double seconds) {
    for (size_t i = 0; i < experiment->jobs.count; i++) {
        struct job *job = &experiment->jobs.at[i];
        if (!job->pending || job->source != source || job->threads != threads)
            continue;
        double before = due_seconds(experiment);
        job->in_budget = true;
        double cost = due_seconds(experiment) - before;
        job->in_budget = cost < seconds;
        return job->in_budget ? seconds - cost : seconds;
    }
    return seconds;
}

void agenda_fit(struct campaign *campaign, double seconds) {
    struct experiment **experiments = campaign->experiments.at;
    for (size_t i = 0; i < campaign->experiments.count; i++)
        for (size_t j = 0; j < experiments[i]->jobs.count; j++)
            experiments[i]->jobs.at[j].in_budget = false;
    for (enum source source = MEASURED; source <= SIMULATED; source++)
        for (unsigned threads = MAX_WORKERS; threads > 0; threads--)
            for (size_t i = 0; i < campaign->experiments.count; i++)
                seconds = admit(experiments[i], source, threads, seconds);
}
