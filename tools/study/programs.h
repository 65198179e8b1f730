/* Describing, simulating and measuring a compiled program. A result is NULL on failure, and `trace`
 * is a Chrome trace's events to add to, or NULL. */
#pragma once

#include "runtime/compiler/graph/terms.h"
#include "tools/study/report.h"

/* Its ports, its validity and its predicted cost. */
json_t *program_report(const tutti_program *program);

json_t *simulate_program(const tutti_program *program, const struct plan *plan, unsigned threads,
                         json_t *trace, struct fault *fault);

struct program_bench {
    const tutti_program *program;
    const tutti_secret *secret;
    const tutti_keys *keys;
    unsigned runs;
    json_t *trace;
};

/* Each run is a batch of one group of fresh rows, uniform in their ranges. Those that are not
 * refused are checked against the run in the clear. */
json_t *bench_program(const struct program_bench *bench, tutti_runtime *runtime,
                      struct fault *fault);
