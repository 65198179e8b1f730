/* Files that belong together, and take their names together or not at all, even if the process is
 * killed. What fails has been reported. */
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

/* Whatever the result, file_group_finish follows. */
bool file_group_start(struct file_group *group, size_t most_files, bool overwrite);
/* Checks that it can be written, and is none of the others. The caller writes to `fresh`, and then
 * sets `is_written`. Add a file that the others depend on last. NULL on failure. */
struct grouped_file *file_group_add(struct file_group *group, const char *path);
/* Refuses an input that is one of the files. */
bool file_group_spares(const struct file_group *group, const char *input);
/* Before `input` is read: the files are refused in the end if it has been replaced. */
void file_group_follow(struct file_group *group, const char *input);
/* Gives the files their names if all are written, while other groups wait. Otherwise, or if that
 * fails, leaves what was there before. */
bool file_group_finish(struct file_group *group, bool is_written);
