/* Parts go between a file and the runtime's threads in waves: a few for each thread at a time. */
#pragma once

#include "runtime/batch/head.h"
#include "runtime/executor/runtime.h"

/* Any thread may call these, for different parts at once. The message of a taker's FAULT_FILE
 * is a clause, to follow "is malformed: ". */
typedef bool part_maker(void *context, uint64_t part, void *bytes, struct fault *fault);
typedef bool part_taker(void *context, uint64_t part, const void *bytes, struct fault *fault);

struct waves {
    tutti_runtime *runtime;
    const struct batch_head *head;
    const char *activity; /* for progress over all the parts, or NULL to report none */
    struct lane *lanes;
    size_t width;
    uint64_t next; /* part */
};

/* Call waves_close even after a failure. */
bool waves_open(struct waves *waves, tutti_runtime *runtime, const struct batch_head *head,
                const char *activity, struct fault *fault);
void waves_close(struct waves *waves);

/* These move the next `count` parts. The caller has not entered the runtime, which is free for
 * others while a pipe makes us wait. */
bool write_parts(struct waves *waves, struct writer *writer, uint64_t count, part_maker *make,
                 void *context, struct fault *fault);
bool read_parts(struct waves *waves, struct reader *reader, uint64_t count, part_taker *take,
                void *context, struct fault *fault);
