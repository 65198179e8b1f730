#include "runtime/batch/waves.h"

#include <stdlib.h>

/* One part of a wave. */
struct lane {
    struct file_block block;
    bool is_done;
    struct fault fault;
};

/* Several parts for each thread even out their times. Few enough stay in its cache. */
enum { PARTS_PER_THREAD = 4 };

static size_t largest_part(const struct batch_head *head) {
    size_t largest = 0;
    for (size_t i = 0; i < head->summary.ports; i++)
        largest = head->ports[i].bytes > largest ? head->ports[i].bytes : largest;
    return largest;
}

bool waves_open(struct waves *waves, tutti_runtime *runtime, const struct batch_head *head,
                const char *activity, struct fault *fault) {
    size_t most = (size_t)PARTS_PER_THREAD * team_size(runtime->team), bytes = largest_part(head),
           width = part_count(head) < most ? part_count(head) : most;
    *waves = (struct waves){runtime, head, activity, .lanes = calloc(width, sizeof *waves->lanes)};
    while (waves->lanes && waves->width < width &&
           (waves->lanes[waves->width].block.payload = malloc(bytes)))
        waves->width++;
    return waves->width == width || out_of_memory(fault, "a batch");
}

void waves_close(struct waves *waves) {
    for (size_t i = 0; i < waves->width; i++)
        free(waves->lanes[i].block.payload);
    free(waves->lanes);
}

struct wave {
    const struct waves *waves;
    const struct reader *reader;
    part_maker *make;
    part_taker *take;
    void *context;
};

static void make_lane(void *context, size_t index, void *scratch) {
    (void)scratch;
    const struct wave *w = context;
    struct lane *lane = &w->waves->lanes[index];
    lane->is_done = w->make(w->context, w->waves->next + index, lane->block.payload, &lane->fault);
}

static bool take_part(const struct wave *w, uint64_t part, const void *bytes, struct fault *fault) {
    struct fault cause;
    if (w->take(w->context, part, bytes, &cause))
        return true;
    *fault = cause;
    return cause.kind == FAULT_FILE &&
           reader_fail(w->reader, fault, "is malformed: %.250s", cause.message);
}

static void take_lane(void *context, size_t index, void *scratch) {
    (void)scratch;
    const struct wave *w = context;
    struct lane *lane = &w->waves->lanes[index];
    lane->is_done =
        (w->reader->input.is_stream || fetch_block(w->reader, &lane->block, &lane->fault)) &&
        check_block(w->reader, &lane->block, &lane->fault) &&
        take_part(w, w->waves->next + index, lane->block.payload, &lane->fault);
}

/* The first lane that failed gives the fault, so that it does not depend on the threads. */
static bool run_lanes(struct wave *w, size_t count, loop_body *body, struct fault *fault) {
    tutti_runtime *runtime = w->waves->runtime;
    if (!runtime_enter(runtime, fault))
        return false;
    if (!runtime_leave(runtime, team_for(runtime->team, 0, count, 0, body, w)))
        return out_of_memory(fault, "a batch");
    for (const struct lane *lane = w->waves->lanes; lane < w->waves->lanes + count; lane++)
        if (!lane->is_done) {
            *fault = lane->fault;
            return false;
        }
    return true;
}

static size_t lanes_until(const struct waves *waves, uint64_t end) {
    return end - waves->next < waves->width ? end - waves->next : waves->width;
}

static size_t bytes_in_lane(const struct waves *waves, size_t index) {
    return port_of_part(waves->head, waves->next + index)->bytes;
}

static bool advance(struct waves *waves, size_t count, struct fault *fault) {
    waves->next += count;
    return !waves->activity ||
           progress_advance(waves->runtime->progress, waves->activity,
                            (double)waves->next / (double)part_count(waves->head), fault);
}

bool write_parts(struct waves *waves, struct writer *writer, uint64_t count, part_maker *make,
                 void *context, struct fault *fault) {
    struct wave wave = {waves, .make = make, .context = context};
    bool written = true;
    for (uint64_t end = waves->next + count; written && waves->next < end;) {
        size_t lanes = lanes_until(waves, end);
        written = run_lanes(&wave, lanes, make_lane, fault);
        for (size_t i = 0; written && i < lanes; i++)
            written =
                write_block(writer, waves->lanes[i].block.payload, bytes_in_lane(waves, i), fault);
        written = written && advance(waves, lanes, fault);
    }
    return written;
}

bool read_parts(struct waves *waves, struct reader *reader, uint64_t count, part_taker *take,
                void *context, struct fault *fault) {
    struct wave wave = {waves, reader, .take = take, .context = context};
    bool read = true;
    for (uint64_t end = waves->next + count; read && waves->next < end;) {
        size_t lanes = lanes_until(waves, end);
        for (size_t i = 0; read && i < lanes; i++) {
            struct file_block *block = &waves->lanes[i].block;
            *block = next_block(reader, block->payload, bytes_in_lane(waves, i));
            read = !reader->input.is_stream || fetch_block(reader, block, fault);
        }
        read = read && run_lanes(&wave, lanes, take_lane, fault) && advance(waves, lanes, fault);
    }
    return read;
}
