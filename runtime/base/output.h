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

/* Whatever the result, output_close follows. */
bool output_open(struct output *output, const char *path, unsigned flags, struct fault *fault);
bool output_write(struct output *output, const void *data, size_t bytes, struct fault *fault);
/* Puts the file on the disk, and then gives it its name. */
bool output_commit(struct output *output, struct fault *fault);
/* Removes what was not committed. */
void output_close(struct output *output);

/* Whether output_open would succeed, for use before long work. The reader of a pipe sees nothing.
 */
bool output_check(const char *path, unsigned flags, struct fault *fault);

/* Only fills in where the bytes would go. */
bool output_route(struct output *output, const char *path, unsigned flags, struct fault *fault);
/* For one who renames files. The first two fail as the system's calls do, with errno. */
bool rename_file(const char *from, const char *to, bool overwrite);
int open_directory_of(const char *path);
void sync_directory(const char *path);

/* While several files are replaced as one, each name is a link to NAME.switch-N/now/K. A kill may
 * leave it so. Saving replaces such a link, and takes one that leads to no file for a free name. */
#define SWITCH_SUFFIX ".switch-"
#define SWITCH_POSITION "now"
bool is_vacant_link(const char *path);

typedef void file_writer(FILE *file, const void *content);

/* Writes text, in place of any file that has the name. */
bool output_save(const char *path, file_writer *writer, const void *content, struct fault *fault);
