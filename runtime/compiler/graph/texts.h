/* What a program tells its client in words. */
#pragma once

#include "runtime/base/fault.h"

struct texts {
    char *notes; /* or NULL */
    char *names; /* of the columns, each with its null character; or NULL */
    size_t name_bytes;
    const char **columns; /* into the names */
    size_t column_count;
};

/* These two copy. A failure leaves the texts as they were. */
bool set_notes(struct texts *texts, const char *notes, struct fault *fault);
bool name_columns(struct texts *texts, const char *const *names, size_t count, struct fault *fault);
/* Takes over `bytes` of names that end in a null character, even if it fails. */
bool adopt_names(struct texts *texts, char *names, size_t bytes, struct fault *fault);
void texts_free(struct texts *texts);
