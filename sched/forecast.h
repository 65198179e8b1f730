/* Predicts how long a schedule's replay takes on a machine. Its lists are worked off in virtual
 * time, by the rules that real workers follow. docs/simulator.md says what each outlook assumes. */
#pragma once

#include "sched/schedule.h"

enum outlook {
    HOPEFUL,    /* calls back to back, and the hardware hides what it can */
    CAUTIOUS,   /* calls back to back, and it hides nothing */
    AFTER_IDLE, /* cautious, and every worker must first be woken */
    OUTLOOKS,
};

/* The nanoseconds until the caller has its result, or NAN if there is no memory. Fills spans[task]
 * unless that is NULL. */
double forecast_nanos(const struct schedule *schedule, const struct costs *costs,
                      enum outlook outlook, struct span *spans);
