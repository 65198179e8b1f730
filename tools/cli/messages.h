/* What the command says on standard error. */
#pragma once

#include <tutti/tutti.h>

/* Prints the message, and returns the exit status of a failed job. */
int complain(const char *message);
__attribute__((format(printf, 1, 2))) int complain_that(const char *format, ...);
__attribute__((format(printf, 1, 2))) void warn_that(const char *format, ...);
__attribute__((format(printf, 1, 2))) void note_that(const char *format, ...);
/* Returns true for TUTTI_OK, and otherwise prints the error. */
bool check_status(tutti_status status, const tutti_error *error);
/* Like calloc, but it returns NULL only on failure. */
void *allocate(size_t count, size_t size);

/* Shows an activity once it has taken most of a second. */
void show_progress(void *context, const char *activity, double fraction);
/* The time by a clock that never goes back. */
double now_ms(void);
