/* Files that belong together, and take their names together or not at all, even if the process is
 * killed. A function that fails has printed why. */
#pragma once

#include "runtime/base/output.h"

#include <sys/stat.h>

struct grouped_file {
    const char *path;
    struct output output;  /* its route and target; never opened */
    struct stat place;     /* of the target when it was added, or else of its directory */
    char fresh[PATH_MAX];  /* where to write it */
    char backup[PATH_MAX]; /* a second name for the file that it replaces */
    long tag;              /* the number in both names */
    int lock;              /* on its directory, or -1 if an earlier file has that */
    bool is_written, has_backup;
    bool is_displaced; /* its name no longer has the old file itself */
};

struct file_group {
    bool overwrite;
    struct grouped_file *files;
    unsigned count;
    const char *source; /* the file that they are made from, or NULL */
    struct stat source_status;
};

/* Call file_group_finish even after a failure. */
bool file_group_start(struct file_group *group, size_t most_files, bool overwrite);
/* Adds a file, after checking that it can be written and is not already in the group. The caller
 * writes to `fresh`, and then sets `is_written`. A file that the others depend on must be added
 * last. Returns NULL on failure. */
struct grouped_file *file_group_add(struct file_group *group, const char *path);
/* Refuses an input that is one of the files. */
bool file_group_spares(const struct file_group *group, const char *input);
/* Call this before reading `input`. If the input has been replaced by the end, the group is
 * refused. */
void file_group_follow(struct file_group *group, const char *input);
/* Gives the files their names if all are written, while other groups wait. Otherwise, or if that
 * fails, it leaves what was there before. */
bool file_group_finish(struct file_group *group, bool is_written);
