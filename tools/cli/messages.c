#include "tools/cli/messages.h"

#include "runtime/base/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* The line that progress has open on a terminal. */
static struct {
    const char *activity;
    double began, shown;
    bool open;
} progress;

static void close_progress_line(void) {
    if (progress.open)
        fputs("\r\033[K", stderr);
    progress.open = false;
}

void show_progress(void *context, const char *activity, double fraction) {
    (void)context;
    bool terminal = isatty(STDERR_FILENO);
    if (activity != progress.activity) {
        progress.activity = activity;
        progress.began = now_ms();
        progress.shown = 0;
    }
    if (fraction >= 1) {
        close_progress_line();
        progress.activity = NULL;
    } else if (now_ms() - progress.began > 500 &&
               now_ms() - progress.shown > (terminal ? 100 : 3000)) {
        fprintf(stderr, terminal ? "\r\033[K%s: %.0f%%" : "%s: %.0f%%\n", activity, 100 * fraction);
        progress.shown = now_ms();
        progress.open = terminal;
    }
}

int complain(const char *message) {
    close_progress_line();
    fflush(stdout);
    fprintf(stderr, "tutti: %s\n", message);
    return EXIT_FAILURE;
}

static void say(const char *prefix, const char *format, va_list arguments) {
    char text[1024];
    struct fault line; /* which stays one, whatever names it quotes */
    vsnprintf(text, sizeof text, format, arguments);
    fault_set(&line, FAULT_INVALID, "%s%s", prefix, text);
    complain(line.message);
}

int complain_that(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

void warn_that(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("warning: ", format, arguments);
    va_end(arguments);
}

void note_that(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("note: ", format, arguments);
    va_end(arguments);
}

bool check_status(tutti_status status, const tutti_error *error) {
    return status == TUTTI_OK || !complain(error->message);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        complain("out of memory; free some");
    return memory;
}
