/* What a long call tells its caller, and asks of it, between rounds of work. */
#pragma once

#include "runtime/base/fault.h"

/* Either function may be NULL. */
struct progress {
    void (*report)(void *context, const char *activity, double fraction);
    void *context;
    bool (*should_stop)(void *context);
};

static inline void progress_report(struct progress progress, const char *activity,
                                   double fraction) {
    if (progress.report)
        progress.report(progress.context, activity, fraction);
}

/* Reports progress. Returns false if the caller wants the rest of the work left undone. */
static inline bool progress_advance(struct progress progress, const char *activity, double fraction,
                                    struct fault *fault) {
    progress_report(progress, activity, fraction);
    bool stops = fraction < 1 && progress.should_stop && progress.should_stop(progress.context);
    if (stops)
        fault_set(fault, FAULT_STOPPED, "stopped while %s", activity);
    return !stops;
}
