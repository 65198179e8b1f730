/* How each job of a campaign is to be done, and which of them fit a time budget. */
#pragma once

#include "tools/study/reproduce/campaign.h"

/* Forecasts every experiment, and decides whether each job is measured, simulated or skipped. */
bool agenda_plan(struct campaign *campaign, struct fault *fault);

/* Turns an experiment's measurements into simulations of the host. */
void agenda_do_without_keys(struct experiment *experiment, const char *reason);

/* Drops every job's spare runs, unless all the pending jobs fit into `seconds`. */
void agenda_economise(struct campaign *campaign, double seconds);

/* Sets `in_budget` on the pending jobs that fit: measurements before simulations, and the largest
 * thread counts first. */
void agenda_fit(struct campaign *campaign, double seconds);

/* Whether a job is to be done now, with `source` as its way. */
static inline bool job_is_due(const struct job *job, enum source source) {
    return job->pending && job->in_budget && job->source == source;
}

double job_seconds(const struct job *job);

struct workload {
    unsigned jobs[SOURCES];
    double seconds, peak_bytes;
};

/* Adds the due jobs that any of `tables` wants, with the making of their keys. */
void workload_add(struct workload *workload, const struct experiment *experiment, uint32_t tables);
struct workload workload_of(const struct campaign *campaign, uint32_t tables);
