#include "tools/study/disturbance.h"

#include "sched/clock.h"

#include <ctype.h>
#include <dirent.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* An idle guest loses bursts of tens of ms to its hypervisor, and no rerun would be free of them.
 * So stolen time is tolerated more than queued time is. */
static const double TOLERATED_QUEUED_SHARE = 0.1, TOLERATED_LOST_SHARE = 0.25;
/* Less than this is the system's housekeeping; a neighbour takes whole time slices. */
static const double TOLERATED_NANOS = 1e6;
/* A thread that is woken on an idle CPU also stands in its queue for a moment. */
static const double WAKING_NANOS = 50e3;

enum { LINE = 512, STEAL_COLUMN = 8 };

static long this_thread(void) {
    return syscall(SYS_gettid);
}

static double tick_nanos(void) {
    return 1e9 / (double)sysconf(_SC_CLK_TCK);
}

/* ---- Reading the kernel's totals ---- */

typedef void thread_visitor(void *context, long thread, const char *line);

static void visit_threads(const char *root, const char *name, thread_visitor *visit,
                          void *context) {
    char path[PATH_MAX], line[LINE];
    snprintf(path, sizeof path, "%s/proc/self/task", root);
    DIR *directory = opendir(path);
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        long thread = strtol(entry->d_name, NULL, 10);
        snprintf(path, sizeof path, "%s/proc/self/task/%ld/%s", root, thread, name);
        FILE *file = thread ? fopen(path, "re") : NULL;
        if (!file)
            continue;
        if (fgets(line, sizeof line, file))
            visit(context, thread, line);
        fclose(file);
    }
    if (directory)
        closedir(directory);
}

static double number_at(const char *line, unsigned column) {
    for (unsigned i = 0; i < column; i++) {
        line += strcspn(line, " ");
        line += strspn(line, " ");
    }
    return (double)strtoull(line, NULL, 10);
}

/* The line has the time on a CPU, the time in its queue, and the number of turns. */
static void add_thread(void *context, long thread, const char *line) {
    struct delays *delays = context;
    struct delay delay = {thread, number_at(line, 1) - WAKING_NANOS * number_at(line, 2)};
    ARRAY_PUSH(delays->threads, delay);
}

static void add_cpus(struct delays *delays, const char *root) {
    char path[PATH_MAX], line[LINE];
    snprintf(path, sizeof path, "%s/proc/stat", root);
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    while (fgets(line, sizeof line, file) && strncmp(line, "cpu", 3) == 0) {
        struct delay delay = {strtol(line + 3, NULL, 10),
                              number_at(line, STEAL_COLUMN) * tick_nanos()};
        if (isdigit((unsigned char)line[3]))
            ARRAY_PUSH(delays->cpus, delay);
    }
    fclose(file);
}

struct delays delays_now(const char *root) {
    struct delays delays = {0};
    struct timespec used = {0};
    visit_threads(root, "schedstat", add_thread, &delays);
    add_cpus(&delays, root);
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    delays.caller_cpu_nanos = (double)used.tv_sec * 1e9 + (double)used.tv_nsec;
    delays.clock_nanos = clock_nanos();
    return delays;
}

void delays_free(struct delays *delays) {
    free(delays->threads.at);
    free(delays->cpus.at);
    *delays = (struct delays){0};
}

/* ---- Judging them ---- */

/* Returns NAN, which fmax ignores, if no delay has that id. */
static double nanos_of(const struct delay *delays, size_t count, long id) {
    for (size_t i = 0; i < count; i++)
        if (delays[i].id == id)
            return delays[i].nanos;
    return NAN;
}

/* The worst worker counts, since all wait for the task that it holds. */
struct disturbance disturbance_between(const struct delays *before, const struct delays *after,
                                       long caller, const int *cpus, unsigned cpu_count) {
    double queued = 0, stolen = 0;
    for (size_t i = 0; i < after->threads.count; i++) {
        struct delay now = after->threads.at[i];
        if (now.id != caller)
            queued = fmax(queued,
                          now.nanos - nanos_of(before->threads.at, before->threads.count, now.id));
    }
    /* A spinning worker may have stood behind its own caller, which is no neighbour. */
    if (caller)
        queued -= after->caller_cpu_nanos - before->caller_cpu_nanos;
    for (unsigned i = 0; i < cpu_count; i++)
        stolen = fmax(stolen, nanos_of(after->cpus.at, after->cpus.count, cpus[i]) -
                                  nanos_of(before->cpus.at, before->cpus.count, cpus[i]));
    /* Stolen time is shown in whole ticks, so its first tick may stand for next to nothing. */
    return (struct disturbance){fmax(queued, 0), fmax(stolen - tick_nanos(), 0),
                                (double)(after->clock_nanos - before->clock_nanos)};
}

void disturbance_add(struct disturbance *total, struct delays *before,
                     const tutti_runtime *runtime) {
    struct delays after = delays_now("");
    unsigned workers = team_size(runtime->team);
    int cpus[MAX_WORKERS];
    for (unsigned i = 0; i < workers; i++)
        cpus[i] = team_last_cpu(runtime->team, i);
    bool runs_on_caller = runtime->threads == 1 && !team_pinned(runtime->team);
    struct disturbance more =
        disturbance_between(before, &after, runs_on_caller ? 0 : this_thread(), cpus, workers);
    total->queued_nanos += more.queued_nanos;
    total->stolen_nanos += more.stolen_nanos;
    total->watched_nanos += more.watched_nanos;
    delays_free(&after);
    delays_free(before);
}

double lost_share(struct disturbance d) {
    return fmin((d.queued_nanos + d.stolen_nanos) / fmax(d.watched_nanos, 1), 1);
}

bool is_disturbed(struct disturbance d) {
    return d.queued_nanos + d.stolen_nanos > TOLERATED_NANOS &&
           (d.queued_nanos > TOLERATED_QUEUED_SHARE * d.watched_nanos ||
            lost_share(d) > TOLERATED_LOST_SHARE);
}

/* ---- Keeping one runtime from disturbing the next ---- */

/* The state follows the thread's name, which is in brackets. */
static void note_if_running(void *context, long thread, const char *line) {
    const char *name_end = strrchr(line, ')');
    *(bool *)context |= thread != this_thread() && name_end && strncmp(name_end, ") R", 3) == 0;
}

void wait_for_idle_threads(void) {
    static const double LONGEST_SECONDS = 0.2;
    for (uint64_t began = clock_nanos(); seconds_since(began) < LONGEST_SECONDS;) {
        bool running = false;
        visit_threads("", "stat", note_if_running, &running);
        if (!running)
            return;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}
