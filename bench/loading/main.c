/* tutti-loading: the time and memory that loading keys takes, against what no loader can avoid. */
#include "bench/common/setup.h"
#include "runtime/base/input.h"
#include "runtime/executor/runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { EXIT_USAGE = 2, ROUNDS = 5, READ_PIECE = 128 << 10, HUGE_PAGE = 2 << 20 };

static const char usage[] =
    "usage: tutti-loading KEYS [THREADS]\n"
    "  Compares loading KEYS with reading the file and touching as much fresh memory, on the same\n"
    "  threads. Each time is the median of 5 interleaved rounds, with the file in the page cache:\n"
    "  first on memory that has lain idle, then on pages that were just freed.\n";

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static double load_seconds(tutti_runtime *runtime, const char *path, size_t *key_bytes) {
    tutti_load_options options = {.allow_insecure = 1};
    tutti_keys *keys;
    tutti_error error;
    double start = now();
    insist_ok(tutti_keys_load(runtime, path, &options, &keys, &error), &error);
    double seconds = now() - start;
    *key_bytes = tutti_keys_memory(keys);
    tutti_keys_free(keys);
    return seconds;
}

static double loop_seconds(struct team *team, size_t count, loop_body *body, void *context) {
    double start = now();
    if (!team_for(team, 0, count, READ_PIECE, body, context))
        give_up("out of memory for a loop");
    return now() - start;
}

static void read_piece(void *input, size_t index, void *scratch) {
    struct fault fault;
    size_t found;
    insist(input_read(input, index * READ_PIECE, scratch, READ_PIECE, &found, &fault), &fault);
}

static double read_seconds(struct team *team, const char *path) {
    struct input input;
    struct fault fault;
    insist(input_open(&input, path, &fault), &fault);
    double seconds = loop_seconds(team, input.length / READ_PIECE + 1, read_piece, &input);
    input_close(&input);
    return seconds;
}

/* One byte of each page, which makes the kernel clear it. */
static void touch_piece(void *context, size_t index, void *scratch) {
    const struct block *block = context;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), end = (index + 1) * HUGE_PAGE;
    (void)scratch;
    for (size_t at = index * HUGE_PAGE; at < end && at < block->bytes; at += page)
        ((volatile char *)block->base)[at] = 1;
}

static double touch_seconds(struct team *team, size_t bytes) {
    struct arena arena = {.node = ANY_NODE};
    struct block block = arena_allocate(&arena, bytes);
    if (!block.base)
        give_up("out of memory for a block as large as the keys");
    double seconds = loop_seconds(team, block.bytes / HUGE_PAGE + 1, touch_piece, &block);
    arena_release(&arena, &block);
    arena_close(&arena);
    return seconds;
}

static double peak_bytes(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return (double)used.ru_maxrss * 1024;
}

/* A virtual machine hands free pages back to its host within seconds, and touching those again
 * costs ten times more. Without a pause, whatever came second would find the first one's pages. */
static void let_memory_settle(size_t bytes) {
    enum { SECONDS_PER_GIB = 4 };
    sleep((unsigned)(SECONDS_PER_GIB * bytes >> 30));
}

static int compare_times(const void *left, const void *right) {
    const double *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

/* Returns the median. */
static double print_times(const char *name, double times[ROUNDS]) {
    qsort(times, ROUNDS, sizeof *times, compare_times);
    printf("  %-22s %7.1f ms, from %.1f to %.1f\n", name, 1e3 * times[ROUNDS / 2], 1e3 * times[0],
           1e3 * times[ROUNDS - 1]);
    return times[ROUNDS / 2];
}

/* Each round has a new runtime, so that loading pays for planning as a new process would. */
static void compare(const char *path, unsigned threads, bool settles) {
    double load[ROUNDS], read[ROUNDS], touch[ROUNDS], peak = 0;
    size_t key_bytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        let_memory_settle(settles ? key_bytes : 0);
        tutti_runtime *runtime = start_runtime(threads, isa_best());
        threads = (unsigned)tutti_runtime_threads(runtime);
        load[round] = load_seconds(runtime, path, &key_bytes);
        peak = round == 0 ? peak_bytes() : peak;
        read[round] = read_seconds(runtime->team, path);
        let_memory_settle(settles ? key_bytes : 0);
        touch[round] = touch_seconds(runtime->team, key_bytes);
        tutti_runtime_free(runtime);
    }
    printf("measured on %s memory, threads: %u\n", settles ? "idle" : "just freed", threads);
    double least = print_times("reading the file", read);
    least += print_times("touching fresh memory", touch);
    double loading = print_times("loading the keys", load);
    printf("loading takes %.2f times the other two\n", loading / least);
    if (settles)
        printf("peak memory is %s, %.3f times the keys' %s\n", size_text(peak).text,
               peak / (double)key_bytes, size_text((double)key_bytes).text);
}

int main(int argc, char **argv) {
    char *end = "";
    unsigned long threads = argc == 3 ? strtoul(argv[2], &end, 10) : 0;
    if (argc < 2 || argc > 3 || argv[1][0] == '-' || *end || threads > MAX_WORKERS) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    compare(argv[1], (unsigned)threads, true);
    compare(argv[1], (unsigned)threads, false);
    return EXIT_SUCCESS;
}
