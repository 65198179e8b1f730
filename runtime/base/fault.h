/* Why a call failed: a kind for programs, and one line for people that says what to do. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum fault_kind {
    FAULT_INVALID = 1,
    FAULT_MEMORY,
    FAULT_UNSUPPORTED,
    FAULT_INSECURE,
    FAULT_LEVEL,
    FAULT_MISMATCH,
    FAULT_FILE,
    FAULT_SYSTEM,
    FAULT_STOPPED,
    FAULT_UNRELIABLE,
};

struct fault {
    enum fault_kind kind;
    char message[500];
};

__attribute__((format(printf, 3, 4))) void fault_set(struct fault *fault, enum fault_kind kind,
                                                     const char *format, ...);

/* For `return fail(...)` in a function that returns whether it succeeded. */
#define fail(...) (fault_set(__VA_ARGS__), false)
#define out_of_memory(fault, what)                                                                 \
    fail(fault, FAULT_MEMORY, "out of memory for %s; free some, or use a smaller set", what)

/* A size as text, such as "1.25 GiB". The text lives to the end of the statement. */
struct size_text {
    char text[24];
};
struct size_text size_text(double bytes);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
