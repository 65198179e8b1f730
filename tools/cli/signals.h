/* SIGINT, SIGTERM and SIGHUP, for a command whose files must appear together or not at all. */
#pragma once

#include <stdbool.h>

/* From this call on, these signals end the process with a message. */
void catch_signals(void);
/* From this call on, these signals are only noted, and end any wait for a pipe. */
void defer_signals(void);
/* Whether a signal was noted. This can serve as a runtime's should_stop. */
bool was_signalled(void *context);
void end_if_signalled(void);
