/* A rename changes one name, so several change together through a switch. That is a folder with
 * links to the old files in old/, links to the new ones in new/, and a link `now` to old/. Each
 * name becomes a link through `now`, one rename turns `now` to new/, and the new files then take
 * the places of the links. Whoever opens the names at any moment finds all old or all new. */
#include "tools/cli/file_group.h"

#include "tools/cli/commands.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

struct path {
    char text[PATH_MAX];
};

/* Empty if it would be too long, so that any use of it fails. */
__attribute__((format(printf, 1, 2))) static struct path path_of(const char *format, ...) {
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= PATH_MAX)
        path.text[0] = '\0';
    va_end(arguments);
    return path;
}

static struct path beside(const struct grouped_file *file, const char *suffix) {
    return path_of("%s%s%ld", file->output.target, suffix, file->tag);
}

static struct grouped_file *end_of(const struct file_group *group) {
    return group->files + group->count;
}

static bool is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* ---- Before the work ---- */

/* An inode; and for a file that is yet to be made, its name in that directory. */
struct identity {
    struct stat status;
    const char *name;
};

static struct identity identity_of(const struct output *output) {
    struct identity identity = {.name = ""};
    char directory[PATH_MAX];
    if (output->route == TO_STANDARD_OUTPUT) {
        fstat(STDOUT_FILENO, &identity.status);
    } else if (stat(output->target, &identity.status) != 0) {
        const char *slash = strrchr(output->target, '/');
        identity.name = slash ? slash + 1 : output->target;
        stat(dirname(memcpy(directory, output->target, PATH_MAX)), &identity.status);
    }
    return identity;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool are_same(const struct output *one, const struct output *other) {
    struct identity a = identity_of(one), b = identity_of(other);
    return is_same_file(&a.status, &b.status) && strcmp(a.name, b.name) == 0;
}

/* Whether the file is written under a fresh name first. A pipe is written in place. */
static bool is_staged(const struct grouped_file *file) {
    return file->output.route == TO_NEW_FILE;
}

/* A killed run may have had this process's number, and its files may still be in use. */
static bool choose_names(struct grouped_file *file) {
    file->tag = getpid();
    while (is_taken(beside(file, ".new-").text) || is_taken(beside(file, ".old-").text) ||
           is_taken(beside(file, ".link-").text) || is_taken(beside(file, SWITCH_SUFFIX).text))
        file->tag++;
    memcpy(file->fresh, beside(file, ".new-").text, PATH_MAX);
    memcpy(file->backup, beside(file, ".old-").text, PATH_MAX);
    return *file->fresh;
}

static bool check_file(const struct file_group *group, struct grouped_file *file,
                       struct fault *fault) {
    if (!output_route(&file->output, file->path, OUTPUT_OVERWRITE, fault))
        return false;
    file->place = identity_of(&file->output).status;
    for (const struct grouped_file *other = group->files; other < file; other++)
        if (is_same_file(&other->place, &file->place) && are_same(&other->output, &file->output))
            return fail(fault, FAULT_INVALID, "%s and %s are one file; give each output its own",
                        other->output.name, file->output.name);
    if (!group->overwrite && file->output.route == TO_NEW_FILE && access(file->path, F_OK) == 0)
        return fail(fault, FAULT_INVALID, "%s exists; choose another name, or give --force",
                    file->output.name);
    snprintf(file->fresh, sizeof file->fresh, "%s", file->path);
    return output_check(file->path, OUTPUT_BINARY | OUTPUT_OVERWRITE, fault) &&
           (!is_staged(file) ||
            ((choose_names(file) ||
              fail(fault, FAULT_INVALID, "%s is too long a name", file->output.name)) &&
             output_check(file->fresh, OUTPUT_BINARY, fault)));
}

bool file_group_start(struct file_group *group, size_t most_files, bool overwrite) {
    *group = (struct file_group){.overwrite = overwrite,
                                 .files = allocate(most_files, sizeof *group->files)};
    return group->files != NULL;
}

struct grouped_file *file_group_add(struct file_group *group, const char *path) {
    struct grouped_file *file = &group->files[group->count++];
    struct fault fault;
    file->path = path;
    file->lock = -1;
    return check_file(group, file, &fault) || !complain(fault.message) ? file : NULL;
}

bool file_group_spares(const struct file_group *group, const char *input) {
    struct stat read;
    if ((strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) != 0 ||
        !S_ISREG(read.st_mode))
        return true;
    for (struct grouped_file *file = group->files; file < end_of(group); file++) {
        struct stat written = identity_of(&file->output).status;
        if (is_same_file(&written, &read))
            return !complain_that("%s is also an input; choose another name", file->output.name);
    }
    return true;
}

void file_group_follow(struct file_group *group, const char *input) {
    if (strcmp(input, "-") != 0 && stat(input, &group->source_status) == 0 &&
        S_ISREG(group->source_status.st_mode))
        group->source = input;
}

static bool has_its_source(const struct file_group *group) {
    struct stat now;
    const struct stat *then = &group->source_status;
    return !group->source ||
           (stat(group->source, &now) == 0 && is_same_file(&now, then) &&
            now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == then->st_mtim.tv_nsec) ||
           !complain_that("'%s' was replaced meanwhile, so these keys are not its own; try again",
                          group->source);
}

/* ---- Folders ---- */

/* Another group holds the lock only for its renames. A file system without locks goes without
 * one. */
static bool lock_directory(const struct file_group *group, struct grouped_file *file) {
    enum { TRIES = 1000, PAUSE_MICROSECONDS = 10000 };
    struct stat own, other;
    file->lock = open_directory_of(file->output.target);
    if (fstat(file->lock, &own) != 0)
        return true;
    for (const struct grouped_file *earlier = group->files; earlier < file; earlier++)
        if (earlier->lock >= 0 && fstat(earlier->lock, &other) == 0 && is_same_file(&own, &other)) {
            close(file->lock);
            file->lock = -1;
            return true;
        }
    for (unsigned i = 0; i < TRIES; i++, usleep(PAUSE_MICROSECONDS))
        if (flock(file->lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
            return true;
    return !complain_that("another program keeps the folder of %s locked", file->output.name);
}

/* Keeps the steps in their order across a power cut. */
static void sync_directories(const struct file_group *group) {
    for (struct grouped_file *file = group->files; file < end_of(group); file++)
        if (file->lock >= 0)
            fsync(file->lock);
}

/* The absolute path, with all links resolved except one in its last part. */
static struct path absolute(const char *path) {
    struct path folder = path_of("%s", path), name = folder, real;
    if (!realpath(dirname(folder.text), real.text))
        return (struct path){""};
    return path_of("%s/%s", real.text[1] ? real.text : "", basename(name.text));
}

/* The link is relative, so that it still holds in a folder that was moved after a kill. */
static bool make_link(const char *path, const struct path *destination) {
    struct path from = absolute(path), climb = {""};
    size_t shared = 0;
    for (size_t i = 0; from.text[i] && from.text[i] == destination->text[i]; i++)
        if (from.text[i] == '/')
            shared = i + 1;
    for (const char *slash = from.text + shared; (slash = strchr(slash, '/')); slash++)
        climb = path_of("../%s", climb.text);
    errno = ENOENT;
    return shared &&
           symlink(path_of("%s%s", climb.text, destination->text + shared).text, path) == 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_switch(const char *folder) {
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

/* ---- Taking the names ---- */

static bool cannot_place(const struct file_group *group, const struct grouped_file *file) {
    return !complain_that("cannot %s %s: %s", group->overwrite ? "replace" : "write",
                          file->output.name, strerror(errno));
}

static bool may_replace(const struct file_group *group, const struct grouped_file *file) {
    return group->overwrite || is_vacant_link(file->output.target);
}

static bool place(const struct file_group *group, const struct grouped_file *file) {
    return rename_file(file->fresh, file->output.target, may_replace(group, file)) ||
           cannot_place(group, file);
}

static bool back_up(struct grouped_file *file) {
    file->has_backup =
        linkat(AT_FDCWD, file->output.target, AT_FDCWD, file->backup, AT_SYMLINK_FOLLOW) == 0;
    return file->has_backup || errno == ENOENT;
}

static bool add_to_side(const char *folder, const char *side, ptrdiff_t index, const char *file) {
    struct path destination = absolute(file);
    return make_link(path_of("%s/%s/%td", folder, side, index).text, &destination);
}

/* Filling the switch changes none of the files' names. It fails where the file system has no
 * links. */
static bool fill_switch(struct file_group *group, const char *folder) {
    if (mkdir(path_of("%s/old", folder).text, 0777) != 0 ||
        mkdir(path_of("%s/new", folder).text, 0777) != 0 ||
        symlink("old", path_of("%s/" SWITCH_POSITION, folder).text) != 0 ||
        symlink("new", path_of("%s/next", folder).text) != 0)
        return false;
    for (struct grouped_file *file = group->files; file < end_of(group); file++) {
        ptrdiff_t index = file - group->files;
        if (!is_staged(file))
            continue;
        struct path through = path_of("%s/" SWITCH_POSITION "/%td", folder, index);
        if ((group->overwrite && !back_up(file)) ||
            !add_to_side(folder, "old", index, file->backup) ||
            !add_to_side(folder, "new", index, file->fresh) ||
            !make_link(beside(file, ".link-").text, &through))
            return false;
    }
    sync_directory(path_of("%s/old/", folder).text);
    sync_directory(path_of("%s/new/", folder).text);
    sync_directory(path_of("%s/", folder).text);
    sync_directories(group);
    return true;
}

static bool throw_switch(struct file_group *group, const char *folder) {
    for (struct grouped_file *file = group->files; file < end_of(group); file++)
        if (is_staged(file) &&
            !(file->is_displaced = rename_file(beside(file, ".link-").text, file->output.target,
                                               may_replace(group, file))))
            return cannot_place(group, file);
    sync_directories(group);
    struct path position = path_of("%s/" SWITCH_POSITION, folder);
    if (rename(path_of("%s/next", folder).text, position.text) != 0)
        return cannot_place(group, group->files);
    sync_directory(position.text);
    return true;
}

static bool set_aside(struct grouped_file *file) {
    struct stat status;
    if (stat(file->output.target, &status) != 0)
        return errno == ENOENT;
    errno = EISDIR;
    file->is_displaced = file->has_backup =
        !S_ISDIR(status.st_mode) && rename(file->output.target, file->backup) == 0;
    return file->has_backup;
}

/* Without a switch, a kill can leave some names free, but never old files beside new ones. The last
 * file is the last to leave and the first to come. */
static bool replace_in_turn(struct file_group *group) {
    for (struct grouped_file *file = group->files; file < end_of(group); file++) {
        if (file->has_backup)
            unlink(file->backup);
        file->has_backup = false;
        if (is_staged(file) && group->overwrite && !set_aside(file))
            return cannot_place(group, file);
    }
    sync_directories(group);
    for (unsigned i = group->count; i--;) {
        struct grouped_file *file = &group->files[i];
        if (is_staged(file) && !place(group, file))
            return false;
        file->is_displaced = is_staged(file);
    }
    return true;
}

/* Puts the new or the old file itself under the name. Until then, the name may be a link that needs
 * the switch and that file. */
static bool settle(struct grouped_file *file, bool is_new) {
    const char *kept = is_new ? file->fresh : file->has_backup ? file->backup : NULL;
    if (!file->is_displaced ||
        (kept ? rename(kept, file->output.target) : unlink(file->output.target)) == 0 ||
        errno == ENOENT)
        return true;
    warn_that("%s is left in '%s': %s", file->output.name, kept ? kept : file->fresh,
              strerror(errno));
    file->is_written = false; /* so nothing of it is removed */
    return false;
}

static bool replace_together(struct file_group *group, const struct grouped_file *first) {
    struct path folder = absolute(beside(first, SWITCH_SUFFIX).text);
    bool has_folder = mkdir(folder.text, 0777) == 0, is_settled = true;
    bool done = has_folder && fill_switch(group, folder.text) ? throw_switch(group, folder.text)
                                                              : replace_in_turn(group);
    for (struct grouped_file *file = group->files; file < end_of(group); file++)
        is_settled &= settle(file, done);
    sync_directories(group);
    if (has_folder && is_settled)
        remove_switch(folder.text);
    return done;
}

static void withhold_rights(const struct grouped_file *file) {
    struct stat status;
    if (stat(file->fresh, &status) == 0 && status.st_mode & file->output.withheld)
        chmod(file->fresh, status.st_mode & ~file->output.withheld & ALLPERMS);
}

static bool take_names(struct file_group *group) {
    const struct grouped_file *first = NULL;
    unsigned staged = 0;
    for (struct grouped_file *file = group->files; file < end_of(group); file++) {
        if (!is_staged(file))
            continue;
        if (!lock_directory(group, file))
            return false;
        withhold_rights(file);
        first = staged++ ? first : file;
    }
    if (!has_its_source(group))
        return false;
    if (staged > 1)
        return replace_together(group, first);
    bool done = !first || place(group, first);
    sync_directories(group);
    return done;
}

bool file_group_finish(struct file_group *group, bool is_written) {
    bool done = is_written && take_names(group);
    for (struct grouped_file *file = group->files; file < end_of(group); file++) {
        if (!file->is_written || !is_staged(file))
            continue;
        unlink(file->fresh);
        unlink(beside(file, ".link-").text);
        if (file->has_backup)
            unlink(file->backup);
    }
    for (struct grouped_file *file = group->files; file < end_of(group); file++)
        if (file->lock >= 0)
            close(file->lock);
    free(group->files);
    return done;
}
