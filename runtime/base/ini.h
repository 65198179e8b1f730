/* INI text as people save it. Letter case of keys, spaces, comments after # or ;, any line ends, a
 * byte-order mark and UTF-16 change nothing. */
#pragma once

#include "runtime/base/fault.h"

#include <stddef.h>

enum { INI_LINE = 190 }; /* the longest line, without its comment */

struct ini_entry {
    const char *source; /* the file's name, for messages */
    unsigned line;
    const char *section, *key, *value; /* section and key in lower case */
};

typedef bool ini_consumer(void *context, const struct ini_entry *entry, struct fault *fault);

bool ini_read_text(const char *source, const char *text, size_t length, ini_consumer *consume,
                   void *context, struct fault *fault);
bool ini_read_file(const char *path, ini_consumer *consume, void *context, struct fault *fault);

/* Reads a finite number in the C locale, or 2^x. Moves *text past it and any spaces. */
bool ini_number(const char **text, double *number);
