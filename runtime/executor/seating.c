#include "runtime/executor/seating.h"

#include "sched/arena.h"
#include "sched/cpu_list.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool read_list(const char *text, bool listed[MAX_CPUS]) {
    for (;; text++) {
        struct cpu_range range;
        if (!cpu_range_read(&text, &range) || range.last >= MAX_CPUS)
            return false;
        for (unsigned cpu = range.first; cpu <= range.last; cpu++)
            listed[cpu] = true;
        if (!*text)
            return true;
    }
}

static bool has_cpu(const struct topology *topology, unsigned os_index) {
    for (unsigned i = 0; i < topology->cpu_count; i++)
        if (topology->cpus[i].os_index == os_index)
            return true;
    return false;
}

bool keep_listed_cpus(struct topology *topology, const char *list, struct fault *fault) {
    bool listed[MAX_CPUS] = {0};
    if (!list)
        return true;
    if (!read_list(list, listed))
        return fail(fault, FAULT_INVALID,
                    "'%.60s' is no list of CPUs; give numbers below %d and ranges, such as 0-15,32",
                    list, MAX_CPUS);
    for (unsigned cpu = 0; cpu < MAX_CPUS; cpu++)
        if (listed[cpu] && !has_cpu(topology, cpu))
            return fail(fault, FAULT_INVALID,
                        "CPU %u is not among those that this job may use; tutti topo lists them",
                        cpu);
    topology_keep_cpus(topology, listed);
    return true;
}

/* Adds a clause. */
__attribute__((format(printf, 2, 3))) static void add(struct note *note, const char *format, ...) {
    struct note before = *note, clause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(clause.text, sizeof clause.text, format, arguments);
    va_end(arguments);
    snprintf(note->text, sizeof note->text, "%s%s%s", before.text, *before.text ? "; " : "",
             clause.text);
}

static void add_binding(struct note *note, const struct team *team, const struct crew *crew) {
    const struct topology *t = crew->topology;
    if (team_bind_error(team))
        add(note, "the system refused to bind threads to their CPUs (%s)",
            strerror(team_bind_error(team)));
    else if (team_pinned(team) == team_size(team))
        return;
    else if (crew->workers == 1)
        add(note, t->listed ? "one thread runs on any of the listed CPUs"
                            : "one thread runs on the caller, which is not pinned");
    else if (t->unpinned)
        add(note, "workers are not pinned, as was asked");
    else
        add(note,
            "workers are not pinned, since a quota of %.3g CPUs on %u suggests that others use "
            "them",
            t->quota, t->cpu_count);
}

struct note pinning_note(const struct team *team, const struct crew *crew) {
    struct note note = {""};
    unsigned size = team_size(team), cpus = crew->topology->cpu_count;
    if (size < crew->workers)
        add(&note, "OpenMP granted %u of %u threads; unset OMP_THREAD_LIMIT", size, crew->workers);
    add_binding(&note, team, crew);
    if (size > cpus)
        add(&note, "%u workers share %u CPU%s", size, cpus, cpus == 1 ? "" : "s");
    return note;
}

struct note placement_note(const struct topology *topology) {
    struct note note = {""};
    int error = topology->node_count > 1 ? pages_refusal() : 0;
    if (error == ENOTSUP)
        add(&note, "this build has no libnuma, so placement fell back to first touch");
    else if (error)
        add(&note, "the system refused mbind (%s), so placement fell back to first touch",
            strerror(error));
    if (error == EPERM)
        add(&note, "in Docker, give --cap-add SYS_NICE");
    return note;
}
