/* A campaign is all the work that some tables need. An experiment is what one set of keys serves,
 * and a job is one of its thread counts. Tables ask for jobs as they are rendered, so a first
 * rendering, with no results, collects the work. */
#pragma once

#include "runtime/sizing/budget.h"
#include "tools/study/reproduce/sheet.h"

enum { MAX_CHOICES = 32, REASON_TEXT = 240 };

struct counts {
    unsigned count, at[MAX_CHOICES + 1];
};

struct names {
    unsigned count;
    const char *at[MAX_CHOICES];
};

struct campaign;
struct experiment;
struct job;

/* A kind of experiment. A result is a JSON object that has its "runs", or NULL on failure. */
struct procedure {
    /* Fills in the experiment's forecast, and the runs and seconds of its jobs. */
    bool (*forecast)(const struct campaign *, struct experiment *, struct fault *);
    /* Call free_keys even after a failure. */
    bool (*make_keys)(const struct campaign *, struct experiment *, struct fault *);
    void (*free_keys)(struct experiment *);
    json_t *(*measure)(const struct campaign *, struct experiment *, const struct job *,
                       struct fault *);
    json_t *(*simulate)(const struct campaign *, const struct experiment *, const struct job *,
                        struct fault *);
};

struct job {
    unsigned threads, runs;
    uint32_t tables;                /* a bit for each table that wants this job */
    enum source source;             /* MEASURED, SIMULATED or SKIPPED, as planned */
    const struct topology *machine; /* on which it is run or simulated */
    char note[REASON_TEXT];         /* why it is not measured */
    double measuring_seconds, simulating_seconds;
    unsigned spare_runs; /* of `runs`, those that a short budget does without */
    double spare_seconds;
    bool pending, in_budget;
    json_t *result;
};

struct experiment {
    const struct procedure *procedure;
    char id[128];    /* in the names of its files */
    char title[128]; /* for people */
    void *subject;   /* the procedure's own */
    struct {
        double keygen_seconds, peak_bytes, bootstrapping_key_bytes;
    } forecast;
    ARRAY(struct job) jobs; /* from the most threads down */
};

struct campaign {
    const struct topology *host;   /* which measures */
    const struct topology *server; /* on which larger thread counts are simulated */
    enum isa isa;
    bool quick;
    struct names sets;     /* in place of the tables' own, if there are any */
    struct counts threads; /* likewise */
    struct progress progress;

    uint32_t table; /* the bit of the one being rendered */
    ARRAY(struct experiment *) experiments;
    bool failed; /* for lack of memory */
};

/* Finds the experiment with the model's id, or adds a copy of the model and of its subject. NULL if
 * there is no memory. */
struct experiment *campaign_experiment(struct campaign *campaign, const struct experiment *model,
                                       size_t subject_bytes);
/* Finds or adds a job, which is valid until the next is added. */
const struct job *campaign_job(struct campaign *campaign, struct experiment *experiment,
                               unsigned threads);
void campaign_free(struct campaign *campaign);

/* The sets that the user chose, or else the table's own. */
struct names campaign_sets(const struct campaign *campaign, struct names table_sets);
/* The thread counts that the user chose, or else the table's own and the host's core count. They
 * are in rising order. */
struct counts campaign_threads(const struct campaign *campaign, struct counts table_threads);

/* A cell with a figure of a job's result, and how it was obtained. Without a figure, it says
 * why. */
json_t *job_cell(const struct job *job, double figure);
/* A cell with the job's mean latency, and the spread of its runs or the simulator's range. */
json_t *job_latency_cell(const struct job *job);
bool job_was_measured(const struct job *job);
/* Whether anything that a table shows of the job was disturbed: its runs, or the making of keys for
 * gates. */
bool job_was_disturbed(const struct job *job);
/* Whether measuring the job now would better its result. */
bool job_can_improve(const struct job *job);
