#include "runtime/routines/plan_file.h"

#include "runtime/base/ini.h"
#include "runtime/base/text.h"
#include "sched/cpu_list.h"

#include <string.h>
#include <unistd.h>

enum { PLAN_VERSION = 1 };
enum section { SECTION_PLAN, SECTION_POOLS, SECTION_KEY_ROWS, SECTIONS };
enum setting { KEY_VERSION, KEY_CORES, KEY_TASKS_PER_WORKER, KEY_LEAST_TASK, SETTINGS };

static const char *const section_names[SECTIONS] = {"plan", "pools", "key_rows"};
static const char *const setting_names[SETTINGS] = {"version", "cores", "tasks_per_worker",
                                                    "least_task_us"};
static const char *const policy_names[] = {"local", "interleaved"};

struct draft {
    struct plan plan;
    unsigned lines[SECTIONS][MAX_STAGES]; /* where each key was given, or 0 */
};

#define refuse_entry(fault, e, format, ...)                                                        \
    fail(fault, FAULT_INVALID, "%s:%u: %s = %s: " format, (e)->source, (e)->line, (e)->key,        \
         (e)->value, __VA_ARGS__)

static bool seat(struct crew *crew, unsigned cpu, const struct ini_entry *e, struct fault *fault) {
    if (cpu >= crew->topology->cpu_count)
        return refuse_entry(fault, e,
                            "this job has only cores 0 to %u; ask for more, or tune it anew",
                            crew->topology->cpu_count - 1);
    for (unsigned worker = 0; worker < crew->workers; worker++)
        if (crew->cpu_of[worker] == cpu)
            return refuse_entry(fault, e, "core %u is listed twice", cpu);
    if (crew->workers == MAX_WORKERS)
        return refuse_entry(fault, e, "give at most %d cores", MAX_WORKERS);
    crew->cpu_of[crew->workers++] = (uint16_t)cpu;
    return true;
}

static bool take_cores(struct crew *crew, const struct ini_entry *e, struct fault *fault) {
    for (const char *text = e->value; *text; text += *text == ',') {
        struct cpu_range range;
        if (!cpu_range_read(&text, &range))
            return refuse_entry(fault, e, "give numbers and ranges, such as %s", "0-3, 8");
        for (unsigned cpu = range.first; cpu <= range.last; cpu++)
            if (!seat(crew, cpu, e, fault))
                return false;
    }
    return true;
}

static bool take_number(double *out, double least, double most, const struct ini_entry *e,
                        struct fault *fault) {
    const char *text = e->value;
    return (ini_number(&text, out) && !*text && *out >= least && *out <= most) ||
           refuse_entry(fault, e, "give a number from %g to %g", least, most);
}

static bool take_setting(struct plan *plan, enum setting setting, const struct ini_entry *e,
                         struct fault *fault) {
    double microseconds;
    if (setting == KEY_VERSION)
        return strcmp(e->value, "1") == 0 ||
               refuse_entry(fault, e, "this release reads version %d", PLAN_VERSION);
    if (setting == KEY_CORES)
        return take_cores(&plan->crew, e, fault);
    if (setting == KEY_TASKS_PER_WORKER)
        return take_number(&plan->grain.tasks_per_worker, 0.1, 16, e, fault);
    if (!take_number(&microseconds, 0.5, 1e6, e, fault))
        return false;
    plan->grain.least_nanos = microseconds * 1e3;
    return true;
}

static bool take_stage(struct plan *plan, enum section section, enum stage stage,
                       const struct ini_entry *e, struct fault *fault) {
    const char *text = e->value;
    if (section == SECTION_POOLS) {
        struct cpu_range range;
        if (!cpu_range_read(&text, &range) || *text)
            return refuse_entry(fault, e, "give one range of workers, such as %s", "0-31");
        plan->crew.pools[stage] = (struct pool){range.first, range.last - range.first + 1};
        return true;
    }
    int policy = text_choice(text, policy_names, 2);
    plan->interleaved_stages |= (unsigned)(policy == 1) << stage;
    return policy >= 0 || refuse_entry(fault, e, "give %s or %s", policy_names[0], policy_names[1]);
}

static bool take_entry(void *context, const struct ini_entry *e, struct fault *fault) {
    struct draft *draft = context;
    int section = text_choice(e->section, section_names, SECTIONS);
    if (section < 0)
        return refuse_entry(fault, e,
                            "it is under [%s], but a plan has [plan], [pools] and [key_rows]",
                            e->section);
    int key = section == SECTION_PLAN ? text_choice(e->key, setting_names, SETTINGS)
                                      : text_choice(e->key, stage_names, STAGE_COUNT);
    if (key < 0)
        return refuse_entry(fault, e,
                            "[%s] has no such key; tutti topo --ini prints a plan with all of them",
                            e->section);
    unsigned *line = &draft->lines[section][key];
    if (*line && !(section == SECTION_PLAN && key == KEY_CORES))
        return refuse_entry(fault, e, "line %u already gives it", *line);
    *line = e->line;
    return section == SECTION_PLAN
               ? take_setting(&draft->plan, (enum setting)key, e, fault)
               : take_stage(&draft->plan, (enum section)section, (enum stage)key, e, fault);
}

/* A stage that the file does not name gets the default's pool. */
static bool complete_pools(struct draft *draft, const char *path, struct fault *fault) {
    struct plan usual = draft->plan;
    struct crew *crew = &draft->plan.crew;
    plan_default_pools(&usual);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        unsigned line = draft->lines[SECTION_POOLS][stage];
        struct pool *pool = &crew->pools[stage];
        *pool = line ? *pool : usual.crew.pools[stage];
        if (pool->first + pool->count > crew->workers)
            return fail(fault, FAULT_INVALID,
                        "%s:%u: %s takes worker %u, but the plan's cores give workers 0 to %u",
                        path, line, stage_names[stage], pool->first + pool->count - 1,
                        crew->workers - 1);
    }
    return true;
}

bool plan_read(struct plan *plan, const char *path, const struct topology *topology,
               unsigned *threads, struct fault *fault) {
    struct draft draft = {0};
    plan_default(&draft.plan, topology, 1);
    draft.plan.crew.workers = 0;
    if (!strchr(path, '/') && access(path, F_OK) != 0)
        return fail(fault, FAULT_INVALID,
                    "no plan or file is named '%.200s'; give default, paper or a plan file", path);
    if (!ini_read_file(path, take_entry, &draft, fault))
        return false;
    unsigned workers = draft.plan.crew.workers;
    if (workers == 0)
        return fail(fault, FAULT_INVALID,
                    "%s lists no cores; tutti topo --ini prints a plan to start from", path);
    if (*threads && *threads < workers)
        return fail(fault, FAULT_INVALID,
                    "%s has %u workers, but the thread count is %u; raise it or leave it out", path,
                    workers, *threads);
    if (!complete_pools(&draft, path, fault))
        return false;
    *plan = draft.plan;
    *threads = workers;
    return true;
}

/* inih limits the length of a line, so a long list takes several. */
static void print_cores(const struct crew *crew, FILE *file) {
    enum { RANGES_PER_LINE = 12 };
    for (unsigned first = 0, end = 1, ranges = 0; end <= crew->workers; end++) {
        bool is_last = end == crew->workers;
        ranges += is_last || crew->cpu_of[end] != crew->cpu_of[end - 1] + 1;
        if (is_last || ranges == RANGES_PER_LINE) {
            fputs("cores = ", file);
            cpu_list_print(crew->cpu_of + first, end - first, file);
            fputc('\n', file);
            first = end;
            ranges = 0;
        }
    }
}

void plan_print(const struct plan *plan, FILE *file) {
    struct crew crew = plan->crew;
    crew.workers =
        crew.workers < crew.topology->cpu_count ? crew.workers : crew.topology->cpu_count;
    fprintf(file, "[plan]\nversion = %d\n", PLAN_VERSION);
    fputs("# One worker per core, in this order. Cores count within the job's allocation: fast "
          "cores,\n"
          "# slow cores, then SMT siblings, each socket by socket and node by node.\n",
          file);
    print_cores(&crew, file);
    fprintf(file,
            "# The grain: an operation aims at this many tasks per worker, but cuts none shorter.\n"
            "tasks_per_worker = %g\nleast_task_us = %g\n",
            plan->grain.tasks_per_worker, plan->grain.least_nanos / 1e3);
    fputs("\n[pools]\n# The workers of each stage.\n", file);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        unsigned end = crew.pools[stage].first + crew.pools[stage].count;
        fprintf(file, "%s = %u-%u\n", stage_names[stage], crew.pools[stage].first,
                (end < crew.workers ? end : crew.workers) - 1);
    }
    fputs("\n[key_rows]\n# local: on the node of the worker that reads them. interleaved: over all "
          "nodes.\n",
          file);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        unsigned interleaved = plan->interleaved_stages >> stage & 1;
        if (interleaved || stage == STAGE_S2C || stage == STAGE_ACCMUL || stage == STAGE_MUX)
            fprintf(file, "%s = %s\n", stage_names[stage], policy_names[interleaved]);
    }
}
