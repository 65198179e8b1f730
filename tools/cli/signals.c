#include "tools/cli/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#define STOPPED_BY(name) "tutti: stopped by " name "; no file was written or replaced\n"

static atomic_int noted;

static void end_by(int number) {
    const char *message = number == SIGINT    ? STOPPED_BY("an interrupt")
                          : number == SIGTERM ? STOPPED_BY("SIGTERM")
                                              : STOPPED_BY("a hangup");
    (void)!write(STDERR_FILENO, message, strlen(message));
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal interrupts only the wait that it meets, so an alarm each second ends those that
 * follow. */
static void note(int number) {
    if (number != SIGALRM)
        noted = number;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note}, NULL);
    alarm(1);
}

/* A signal that is ignored, as under nohup, stays ignored. */
static void handle_with(void (*handler)(int)) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction old, action = {.sa_handler = handler};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

void catch_signals(void) {
    handle_with(end_by);
}

void defer_signals(void) {
    handle_with(note);
}

bool was_signalled(void *context) {
    (void)context;
    return noted != 0;
}

void end_if_signalled(void) {
    if (noted)
        end_by(noted);
}
