#include "tools/study/reproduce/bootstraps.h"

#include "runtime/routines/fit.h"
#include "runtime/sets/resolve.h"
#include "sched/arena.h"
#include "sched/clock.h"
#include "sched/forecast.h"
#include "sched/resources.h"
#include "tools/study/bench.h"
#include "tools/study/simulate.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

/* Round figures for forecasts, in bytes a second. Page faults bound key generation on many cores.
 */
static const double KEYGEN_RATE_PER_CORE = 0.2e9, MOST_KEYGEN_RATE = 4e9, PAGE_MOVING_RATE = 2e9;
/* The default plan is the best of several, and each is planned in full. */
enum { PLANS_TRIED_ON_FEW_THREADS = 2, PLANS_TRIED = 7, FEW_THREADS = 4 };
/* The gates that a measurement adds to its timed ones, to sample the noise. */
enum { NOISE_GATES = 256 };

struct bootstraps {
    tutti_set set;
    bool is_single_slot_set; /* and not a larger one, cut down */
    const char *given;       /* the set's name or file */
    struct subject keyed;
};

const struct set *experiment_set(const struct experiment *experiment) {
    return &((const struct bootstraps *)experiment->subject)->set.set;
}

const char *experiment_label(const struct experiment *experiment) {
    const struct bootstraps *b = experiment->subject;
    return set_label(&b->set.set, b->given);
}

static const char *plan_name(const struct set *set) {
    return set->circuit == CIRCUIT_PAPER ? "paper" : "default";
}

/* The precision of one slot is the worst of many bootstraps. Only the fastest thread count gets the
 * paper's 4096 runs. */
static unsigned runs_of(const struct campaign *campaign, const struct bootstraps *b, bool fastest) {
    if (set_has_gates(&b->set.set))
        return campaign->quick ? 20 : 50;
    if (b->is_single_slot_set)
        return fastest && !campaign->quick ? 4096 : 100;
    if (b->set.set.slots == 1)
        return 100;
    return campaign->quick ? 3 : 5;
}

/* One planning of the graph, on all the host's cores, stands for every thread count. */
struct sketch {
    unsigned threads;
    struct footprint footprint;
    double planning_seconds, latency_seconds, work_seconds;
};

static bool make_sketch(struct sketch *sketch, const struct set *set, const struct topology *host,
                        struct fault *fault) {
    struct ring ring;
    struct plan plan;
    struct computation catalogue = {0};
    struct routine *routine = NULL;
    sketch->threads = default_threads(host);
    plan_default(&plan, host, sketch->threads);
    if ((ring_init(&ring, set, isa_best()) || out_of_memory(fault, "the ring's tables")) &&
        list_keys(&catalogue, set, &ring, &plan, usual_needs(set), fault)) {
        uint64_t began = clock_nanos();
        routine = typical_routine(set, &ring, &plan, 1, fault);
        sketch->planning_seconds = seconds_since(began);
    }
    bool taken = routine && typical_reprice(routine, 1, fault);
    if (taken) {
        sketch->footprint = footprint_of(&catalogue, routine);
        sketch->latency_seconds =
            forecast_nanos(&routine->schedule, &host->costs, CAUTIOUS, NULL) * 1e-9;
        sketch->work_seconds = work_nanos(routine) * 1e-9;
    }
    routine_free(routine);
    computation_free(&catalogue);
    ring_free(&ring);
    return taken;
}

static double planning_seconds(const struct sketch *sketch, const struct set *set,
                               unsigned threads) {
    unsigned tried = threads > FEW_THREADS ? PLANS_TRIED : PLANS_TRIED_ON_FEW_THREADS;
    /* More workers cut the graph finer. */
    double growth = sqrt(fmax(threads, 16) / fmax(sketch->threads, 16));
    return sketch->planning_seconds * growth * (set->circuit == CIRCUIT_PAPER ? 2 : 1 + tried);
}

/* The paper on gates times their keys on one thread. */
static unsigned keygen_threads(const struct campaign *campaign, const struct set *set) {
    return set_has_gates(set) ? 1 : default_threads(campaign->host);
}

static bool forecast(const struct campaign *campaign, struct experiment *experiment,
                     struct fault *fault) {
    const struct set *set = experiment_set(experiment);
    unsigned cores = keygen_threads(campaign, set);
    unsigned untimed_runs = 1 + (set_has_gates(set) ? NOISE_GATES : 0);
    struct sketch sketch;
    if (!make_sketch(&sketch, set, campaign->host, fault))
        return false;
    const size_t *key_bytes = sketch.footprint.key_bytes;
    double bytes = (double)key_bytes[KEY_KINDS];
    experiment->forecast.peak_bytes = (double)footprint_bytes(&sketch.footprint);
    experiment->forecast.bootstrapping_key_bytes =
        (double)(key_bytes[KEY_ACCUMULATOR] +
                 key_bytes[set_has_gates(set) ? KEY_AUTOMORPHISM : KEY_MUX]);
    experiment->forecast.keygen_seconds =
        planning_seconds(&sketch, set, cores) +
        bytes / fmin(cores * KEYGEN_RATE_PER_CORE, MOST_KEYGEN_RATE);
    bool fastest = true;
    for (size_t i = 0; i < experiment->jobs.count; i++) {
        struct job *job = &experiment->jobs.at[i];
        double latency = fmax(sketch.latency_seconds, sketch.work_seconds / job->threads);
        job->runs = runs_of(campaign, experiment->subject, fastest);
        job->spare_runs = job->runs - runs_of(campaign, experiment->subject, false);
        job->spare_seconds = job->spare_runs * latency;
        fastest &= job->source != MEASURED;
        job->simulating_seconds = planning_seconds(&sketch, set, job->threads);
        job->measuring_seconds = job->simulating_seconds + (job->runs + untimed_runs) * latency +
                                 (campaign->host->node_count > 1 ? bytes / PAGE_MOVING_RATE : 0);
    }
    return true;
}

static tutti_runtime *start_runtime(const struct campaign *campaign, const struct set *set,
                                    unsigned threads, struct fault *fault) {
    tutti_runtime_options options = TUTTI_OPTIONS(tutti_runtime_options);
    tutti_runtime *runtime = NULL;
    tutti_error error;
    options.threads = threads;
    options.isa = isa_name(campaign->isa);
    options.plan = plan_name(set);
    options.progress = campaign->progress.report;
    options.progress_context = campaign->progress.context;
    return succeeded(tutti_runtime_create(&options, &runtime, &error), &error, fault) ? runtime
                                                                                      : NULL;
}

static bool make_keys(const struct campaign *campaign, struct experiment *experiment,
                      struct fault *fault) {
    struct bootstraps *b = experiment->subject;
    tutti_runtime *runtime =
        start_runtime(campaign, &b->set.set, keygen_threads(campaign, &b->set.set), fault);
    bool made = runtime && subject_create(&b->keyed, runtime, &b->set, NULL, fault);
    tutti_runtime_free(runtime);
    return made;
}

static void free_keys(struct experiment *experiment) {
    subject_free(&((struct bootstraps *)experiment->subject)->keyed);
}

static json_t *simulate_job(const struct campaign *campaign, const struct experiment *experiment,
                            const struct job *job, struct fault *fault) {
    const struct set *set = experiment_set(experiment);
    struct plan plan;
    struct simulation simulation = {set, &plan, job->threads, 1, campaign->isa, NULL};
    return plan_open(&plan, plan_name(set), job->machine, &simulation.threads, fault)
               ? simulate(&simulation, fault)
               : NULL;
}

static json_t *measure_job(const struct campaign *campaign, struct experiment *experiment,
                           const struct job *job, struct fault *fault) {
    const struct bootstraps *b = experiment->subject;
    arena_purge_all(); /* or the graphs of earlier jobs would count in the peak */
    reset_peak_resident_bytes();
    tutti_runtime *runtime = start_runtime(campaign, &b->set.set, job->threads, fault);
    struct bench_options options = {.runs = job->runs, .batch = 1};
    struct bench_case what = {runtime, &b->keyed, experiment_label(experiment)};
    json_t *result = runtime ? bench_alone(what, options, fault) : NULL;
    tutti_runtime_free(runtime);
    json_t *simulated = result ? simulate_job(campaign, experiment, job, fault) : NULL;
    if (simulated)
        add_prediction(result, simulated);
    json_decref(simulated);
    return result;
}

bool variant_open(struct variant variant, enum circuit_kind circuit, struct set *set) {
    tutti_set_options options = TUTTI_OPTIONS(tutti_set_options);
    struct recipe recipe;
    struct fault ignored;
    options.scheme = schemes[variant.scheme].name;
    options.circuit = schemes[variant.scheme].has_gates ? NULL : circuit_names[circuit];
    options.complex_slots = variant.scheme == SCHEME_PACO;
    options.slots = variant.slots >> options.complex_slots;
    options.cosets = variant.cosets;
    options.window = variant.window;
    options.gadget_base = variant.gadget_base;
    return set->is_allowed = recipe_with_options(&recipe, variant.set, &options, &ignored) &&
                             recipe_resolve(&recipe, set, &ignored);
}

static void identify(struct experiment *experiment, const struct set *set) {
    char shape[40];
    if (set_has_gates(set))
        snprintf(shape, sizeof shape, "w%u-b%u", set->window, set->gates.gadget_base);
    else
        snprintf(shape, sizeof shape, "%s-n%u-c%u-k%u", circuit_names[set->circuit],
                 set_values(set), set->cosets, set->share);
    snprintf(experiment->id, sizeof experiment->id, "%s-%s-%s-%08" PRIx32, set->name,
             schemes[set->scheme].name, shape, (uint32_t)set_digest(set));
    for (char *c = experiment->id; *c; c++)
        *c = isalnum((unsigned char)*c) ? *c : '-';
}

struct experiment *bootstrap_experiment(struct campaign *campaign, struct variant variant,
                                        enum circuit_kind circuit) {
    static const struct procedure procedure = {forecast, make_keys, free_keys, measure_job,
                                               simulate_job};
    struct bootstraps b = {.given = variant.set};
    struct experiment model = {.procedure = &procedure, .subject = &b};
    const struct set *set = &b.set.set;
    if (!variant_open(variant, circuit, &b.set.set))
        return NULL;
    b.is_single_slot_set = set->slots == 1 && !variant.slots;
    const char *label = experiment_label(&model);
    snprintf(model.title, sizeof model.title, variant.gadget_base ? "%s%s, base %u" : "%s%s", label,
             set_title(set).text + strlen(set->name), variant.gadget_base);
    identify(&model, set);
    return campaign_experiment(campaign, &model, sizeof b);
}
