/* A file that appears under its name whole, or not at all. Standard output, which is "-", pipes
 * and character devices are written in place. */
#pragma once

#include "runtime/base/fault.h"

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

enum output_flag {
    OUTPUT_OVERWRITE = 1,
    OUTPUT_BINARY = 2,  /* refuses a terminal */
    OUTPUT_PRIVATE = 4, /* for its owner alone, and never held in a buffer */
};

enum output_route { TO_STANDARD_OUTPUT, TO_PIPE_OR_DEVICE, TO_NEW_FILE };

struct output {
    char name[310]; /* for messages */
    unsigned flags;
    enum output_route route;
    FILE *stream;
    mode_t withheld;          /* the rights that the replaced file did not give */
    char target[PATH_MAX];    /* the path, or the file that it links to */
    char temporary[PATH_MAX]; /* empty unless that file is ours to remove */
};

/* Call output_close even after a failure. */
bool output_open(struct output *output, const char *path, unsigned flags, struct fault *fault);
bool output_write(struct output *output, const void *data, size_t bytes, struct fault *fault);
/* Puts the file on the disk, and then gives it its name. */
bool output_commit(struct output *output, struct fault *fault);
/* Removes what was not committed. */
void output_close(struct output *output);

/* Checks, before long work, that output_open would succeed. The reader of a pipe notices
 * nothing. */
bool output_check(const char *path, unsigned flags, struct fault *fault);

/* Works out where the bytes would go, and opens nothing. */
bool output_route(struct output *output, const char *path, unsigned flags, struct fault *fault);
/* Helpers for code that renames files itself. The first two fail as system calls do, with errno. */
bool rename_file(const char *from, const char *to, bool overwrite);
int open_directory_of(const char *path);
void sync_directory(const char *path);

/* While several files are replaced as one, each name is a link to NAME.switch-N/now/K, in a folder
 * that is called a switch. A killed process may leave such links behind. Saving replaces them, and
 * treats one that leads to no file, a vacant link, as a free name. */
#define SWITCH_SUFFIX ".switch-"
#define SWITCH_POSITION "now"
bool is_vacant_link(const char *path);

typedef void file_writer(FILE *file, const void *content);

/* Writes text, in place of any file that has the name. */
bool output_save(const char *path, file_writer *writer, const void *content, struct fault *fault);
