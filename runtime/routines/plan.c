#include "runtime/routines/plan.h"

#include "runtime/routines/plan_file.h"
#include "sched/resources.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

void plan_trim(struct plan *plan) {
    struct crew *crew = &plan->crew;
    crew->workers = 1;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (crew->pools[stage].first + crew->pools[stage].count > crew->workers)
            crew->workers = crew->pools[stage].first + crew->pools[stage].count;
}

void plan_default_pools(struct plan *plan) {
    struct pool socket = crew_socket_pool(&plan->crew), physical = crew_physical_pool(&plan->crew);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        plan->crew.pools[stage] = stage_is_wide(stage) ? physical : socket;
    plan_trim(plan);
}

void plan_set_pool(struct plan *plan, enum stage stage, struct pool pool) {
    struct pool *pools = plan->crew.pools;
    pools[stage] = pool;
    if (stage == STAGE_PRODUCT)
        pools[STAGE_TRACE] = pools[STAGE_C2S] = pool;
    if (stage == STAGE_SWITCH)
        pools[STAGE_IM2] = pool;
}

void plan_default(struct plan *plan, const struct topology *topology, unsigned threads) {
    *plan = (struct plan){.grain = {.tasks_per_worker = 2, .least_nanos = 4000}};
    crew_init(&plan->crew, topology, threads);
    plan_default_pools(plan);
}

void plan_paper(struct plan *plan, const struct topology *topology, unsigned threads) {
    plan_default(plan, topology, threads);
    plan->kind = PLAN_PAPER;
    plan->crew.pools[STAGE_S2C] = (struct pool){0, threads};
    plan->interleaved_stages = ~(1U << STAGE_ACCMUL | 1U << STAGE_MUX);
    plan_trim(plan);
}

bool plan_open(struct plan *plan, const char *name, const struct topology *topology,
               unsigned *threads, struct fault *fault) {
    bool is_paper = name && strcasecmp(name, "paper") == 0;
    if (name && !is_paper && strcasecmp(name, "default") != 0)
        return plan_read(plan, name, topology, threads, fault);
    *threads = *threads ? *threads : default_threads(topology);
    (is_paper ? plan_paper : plan_default)(plan, topology, *threads);
    plan->kind = is_paper ? PLAN_PAPER : PLAN_DEFAULT;
    return true;
}

unsigned default_threads(const struct topology *topology) {
    unsigned cores = topology->core_count < MAX_WORKERS ? topology->core_count : MAX_WORKERS;
    unsigned quota = topology_is_this_machine(topology) ? limit_cpus("") : cores;
    return quota < cores ? quota : cores;
}

static bool open_this_machine(struct topology *topology, struct fault *fault) {
    errno = 0;
    if (topology_of_this_process(topology))
        return true;
    return errno == ENOMEM ? out_of_memory(fault, "the list of processors")
                           : fail(fault, FAULT_SYSTEM,
                                  "hwloc finds no processor to run on; check that /sys is mounted");
}

bool topology_open(struct topology *topology, const char *path, struct fault *fault) {
    *topology = (struct topology){0};
    if (!path)
        return open_this_machine(topology, fault);
    if (access(path, R_OK) != 0)
        return fail(fault, FAULT_FILE, "cannot read %s: %s", path, strerror(errno));
    if (topology_from_xml(topology, path))
        return true;
    if (topology->bad_attribute)
        return fail(fault, FAULT_FILE,
                    "%s: %s must have as many positive numbers as tutti topo --save writes", path,
                    topology->bad_attribute);
    return fail(fault, FAULT_FILE, "%s is not hwloc XML; make one with tutti topo --save", path);
}
