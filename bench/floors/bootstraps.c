/* One set's bootstrap against its floor, and against itself on two cores. */
#include "bench/common/core.h"
#include "bench/common/setup.h"
#include "bench/floors/extras.h"
#include "bench/floors/floors.h"
#include "bench/floors/pair.h"
#include "tools/study/calibrate.h"
#include "tools/study/simulate.h"

enum {
    MEBIBYTE = 1 << 20,
    MOST_READ_MEBIBYTES = 1280, /* beyond any cache: a larger block would only crowd the keys */
    BUTTERFLY_SAMPLES = 20,
    READ_SAMPLES = 4,
    LEAST_REPEATS = 2, /* the first run of a turn finds the caches full of the turn before */
    MOST_REPEATS = 20,
};

static const double turn_seconds = 0.1;

/* A way to run the bootstrap; one without a runtime is left out. */
struct contender {
    struct trial trial;
    double seconds, simulated_seconds;       /* per ciphertext */
    struct stage_profile stages[MAX_STAGES]; /* of that run */
};

enum { ONE_THREAD, TWO_THREADS, BATCH, OTHER_ISA, CONTENDERS = OTHER_ISA + ISA_COUNT };

struct contest {
    struct subject subject;
    struct extras extras;
    unsigned keygen_threads, bits;
    struct block memory;
    struct contender contenders[CONTENDERS];
    struct trial neighbour; /* runs beside ONE_THREAD */
    double butterfly_seconds, product_seconds, read_seconds, side_by_side_seconds;
};

/* ---- Setting up ---- */

static void make_keys(struct contest *c, const tutti_set *set) {
    struct fault fault;
    tutti_runtime *runtime = start_runtime(0, isa_best());
    c->keygen_threads = runtime->threads;
    insist(subject_create(&c->subject, runtime, set, NULL, &fault), &fault);
    tutti_runtime_free(runtime);
}

/* One gate is one task, so gates are timed 64 at a time. */
static void enter_contenders(struct contest *c) {
    unsigned width = set_has_gates(c->subject.set) ? 64 : 1;
    struct contender *all = c->contenders;
    enum isa best = isa_best();
    for (unsigned i = 0; i < CONTENDERS; i++)
        all[i].seconds = all[i].simulated_seconds = NAN;
    all[ONE_THREAD].trial = start_trial(&c->subject, 1, best, width);
    if (all[ONE_THREAD].trial.runtime->topology.core_count > 1) {
        all[TWO_THREADS].trial = start_trial(&c->subject, 2, best, width);
        c->neighbour = start_trial(&c->subject, 1, best, width);
    }
    if (c->extras.batch)
        all[BATCH].trial = start_trial(&c->subject, 1, best, c->extras.batch);
    for (enum isa isa = 0; c->extras.every_isa && isa < ISA_COUNT; isa++)
        if (isa != best && isa_available(isa))
            all[OTHER_ISA + isa].trial = start_trial(&c->subject, 1, isa, 1);
}

static void open_contest(struct contest *c, const tutti_set *set) {
    *c = (struct contest){.extras = extras_of(&set->set),
                          .bits = set_is_narrow(&set->set) ? NARROW_BITS : IFMA_BITS,
                          .butterfly_seconds = NAN,
                          .product_seconds = NAN,
                          .read_seconds = NAN,
                          .side_by_side_seconds = NAN};
    make_keys(c, set);
    double bytes = (double)tutti_keys_memory(c->subject.keys);
    c->memory = touched_block((size_t)fmin(bytes, (double)MOST_READ_MEBIBYTES * MEBIBYTE));
    enter_contenders(c);
}

static void close_contest(struct contest *c) {
    for (unsigned i = 0; i < CONTENDERS; i++)
        stop_trial(&c->contenders[i].trial);
    stop_trial(&c->neighbour);
    release_block(&c->memory);
    subject_free(&c->subject);
}

/* ---- Rounds ---- */

static unsigned repeats_for(const struct contender *contender) {
    double fitting = turn_seconds / (contender->seconds * contender->trial.batch);
    return (unsigned)fmin(fmax(fitting, LEAST_REPEATS), MOST_REPEATS);
}

static void take_turn(struct contender *contender) {
    for (unsigned i = 0; i < repeats_for(contender); i++) {
        double seconds = bootstrap_seconds(&contender->trial) / contender->trial.batch;
        if (seconds >= contender->seconds)
            continue;
        contender->seconds = seconds;
        if (!runtime_profile(contender->trial.runtime, contender->stages))
            give_up("out of memory for the profile");
    }
}

/* From costs measured anew, so that the simulator meets the same moments as the bootstraps. */
static void simulate_round(struct contest *c) {
    struct fault fault;
    struct topology machine;
    insist(topology_open(&machine, NULL, &fault) && calibrate(&machine, isa_best(), &fault),
           &fault);
    for (unsigned i = ONE_THREAD; i <= TWO_THREADS && c->contenders[i].trial.runtime; i++) {
        struct contender *contender = &c->contenders[i];
        struct plan plan;
        unsigned threads = contender->trial.runtime->threads;
        insist(plan_open(&plan, NULL, &machine, &threads, &fault), &fault);
        json_t *result = simulate(&(struct simulation){c->subject.set, &plan, threads,
                                                       contender->trial.batch, isa_best(), NULL},
                                  &fault);
        insist(result, &fault);
        contender->simulated_seconds =
            fmin(contender->simulated_seconds,
                 number_in(json_object_get(result, "per_ciphertext_ms"), "min") / 1e3);
        json_decref(result);
    }
    topology_free(&machine);
}

static void run_round(struct contest *c) {
    struct contender *one = &c->contenders[ONE_THREAD];
    for (unsigned i = 0; i < BUTTERFLY_SAMPLES; i++) {
        c->butterfly_seconds = fmin(c->butterfly_seconds, butterfly_seconds(c->bits));
        c->product_seconds = fmin(c->product_seconds, product_seconds(c->bits));
    }
    for (unsigned i = 0; i < READ_SAMPLES; i++)
        c->read_seconds = fmin(c->read_seconds, read_seconds(c->memory));
    for (unsigned i = 0; i < CONTENDERS; i++)
        if (c->contenders[i].trial.runtime)
            take_turn(&c->contenders[i]);
    simulate_round(c);
    if (c->neighbour.runtime)
        c->side_by_side_seconds = fmin(
            c->side_by_side_seconds,
            side_by_side_seconds(&one->trial, &c->neighbour, repeats_for(one)) / one->trial.batch);
}

/* ---- The report ---- */

static double bandwidth(const struct contest *c) {
    return (double)c->memory.bytes / c->read_seconds;
}

/* Transforms and multiply-accumulates are of whole rows. */
struct work {
    double transforms, bytes, products;
};

static double least_seconds(const struct contest *c, struct work work) {
    unsigned log_n = c->subject.set->log_n;
    return work.transforms * transform_weight(log_n) * c->butterfly_seconds +
           work.bytes / bandwidth(c) +
           ldexp(work.products, (int)log_n - REFERENCE_LOG_N) * c->product_seconds;
}

static void put_against_floor(json_t *report, const struct contest *c, double seconds,
                              struct work work) {
    double least = least_seconds(c, work);
    put_figure(report, "transforms", work.transforms);
    put_figure(report, "streamed_bytes", work.bytes);
    put_figure(report, "products", work.products);
    put_figure(report, "ms", seconds * 1e3);
    put_figure(report, "floor_ms", least > 0 ? least * 1e3 : NAN);
    put_figure(report, "over_floor", seconds / least);
}

static struct work work_of(const struct contender *contender, enum stage stage) {
    const struct recorder *r = &runtime_last(contender->trial.runtime)->computation.r;
    return (struct work){r->transforms[stage], contender->stages[stage].streamed_bytes,
                         r->products[stage]};
}

static json_t *stages_against_floors(const struct contest *c) {
    const struct contender *one = &c->contenders[ONE_THREAD];
    json_t *stages = json_array();
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        const struct stage_profile *profile = &one->stages[stage];
        if (!profile->tasks)
            continue;
        json_t *report = json_pack("{ss}", "stage", stage_names[stage]);
        put_against_floor(report, c, profile->nanos * 1e-9, work_of(one, stage));
        json_array_append_new(stages, report);
    }
    return stages;
}

static void put_gains(json_t *report, const struct contest *c) {
    double one = c->contenders[ONE_THREAD].seconds, two = c->contenders[TWO_THREADS].seconds;
    double gain = one / two, independent_gain = 2 * one / c->side_by_side_seconds;
    put_figure(report, "two_threads_ms", two * 1e3);
    put_figure(report, "simulated_over_one_thread",
               c->contenders[ONE_THREAD].simulated_seconds / one);
    put_figure(report, "simulated_over_two_threads",
               c->contenders[TWO_THREADS].simulated_seconds / two);
    put_figure(report, "side_by_side_ms", c->side_by_side_seconds * 1e3);
    put_figure(report, "two_thread_gain", gain);
    put_figure(report, "independent_gain", independent_gain);
    put_figure(report, "gain_ratio", gain / independent_gain);
    put_figure(report, "batch_ms_per_ciphertext", c->contenders[BATCH].seconds * 1e3);
    put_figure(report, "batch_over_single", c->contenders[BATCH].seconds / one);
    put(report, "batch", c->extras.batch ? json_count(c->extras.batch) : json_null());
}

static json_t *isa_milliseconds(const struct contest *c) {
    json_t *report = json_object();
    for (enum isa isa = 0; isa < ISA_COUNT; isa++) {
        const struct contender *on_isa =
            &c->contenders[isa == isa_best() ? ONE_THREAD : OTHER_ISA + isa];
        if (on_isa->trial.runtime)
            put_figure(report, isa_name(isa), on_isa->seconds * 1e3);
    }
    return report;
}

/* A CKKS bootstrap must read each key once, and a gate only a part of them. */
static struct work work_of_one_bootstrap(const struct contest *c) {
    const struct contender *one = &c->contenders[ONE_THREAD];
    struct work total = {0};
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        struct work work = work_of(one, stage);
        total.transforms += work.transforms / one->trial.batch;
        total.bytes += work.bytes / one->trial.batch;
        total.products += work.products / one->trial.batch;
    }
    if (!set_has_gates(c->subject.set))
        total.bytes = (double)tutti_keys_memory(c->subject.keys);
    return total;
}

static json_t *contest_report(const struct contest *c) {
    const struct contender *one = &c->contenders[ONE_THREAD];
    json_t *report = set_report(c->subject.set);
    put(report, "t_bits", json_count(c->bits));
    put_figure(report, "t_us", c->butterfly_seconds * 1e6);
    put_figure(report, "m_us", c->product_seconds * 1e6);
    put(report, "r_bytes", json_count(c->memory.bytes));
    put_figure(report, "r_gb_per_s", bandwidth(c) * 1e-9);
    put_against_floor(report, c, one->seconds, work_of_one_bootstrap(c));
    put_gains(report, c);
    put(report, "isa_ms", isa_milliseconds(c));
    put_figure(report, "keygen_s", c->subject.keygen_seconds);
    put(report, "keygen_threads", json_count(c->keygen_threads));
    put(report, "key_bytes", json_count(tutti_keys_memory(c->subject.keys)));
    put(report, "stages", stages_against_floors(c));
    return report;
}

json_t *measure_bootstraps(const char *set_name, const char *circuit, unsigned rounds) {
    tutti_set *set = open_set(set_name, circuit);
    struct contest contest;
    open_contest(&contest, set);
    for (unsigned round = 0; round < rounds; round++)
        run_round(&contest);
    json_t *report = contest_report(&contest);
    close_contest(&contest);
    tutti_set_free(set);
    return report;
}
