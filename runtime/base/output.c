#include "runtime/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot_write(const struct output *output, struct fault *fault) {
    return fail(fault, FAULT_SYSTEM, "cannot write %s: %s", output->name, strerror(errno));
}

static bool already_exists(const struct output *output, struct fault *fault) {
    return fail(fault, FAULT_INVALID, "%s exists; choose another name, or ask to overwrite it",
                output->name);
}

/* ---- Where the bytes go ---- */

struct path {
    char text[PATH_MAX];
};

/* The length of the path's directory with its last slash, or 0 for the working directory. */
static int directory_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* What a symbolic link points to. It is empty if `path` is no link. */
static struct path text_of_link(const char *path) {
    struct path link = {""};
    (void)!readlink(path, link.text, sizeof link.text - 1);
    return link;
}

static bool leads_through_a_switch(const struct path *link) {
    return fnmatch("*" SWITCH_SUFFIX "*/" SWITCH_POSITION "/*", link->text, 0) == 0;
}

bool is_vacant_link(const char *path) {
    struct path link = text_of_link(path);
    return leads_through_a_switch(&link) && access(path, F_OK) != 0;
}

/* The user's links are followed. A link through a switch (see output.h) is treated as a plain
 * file. */
static bool follow_links(char target[PATH_MAX]) {
    enum { MOST_LINKS = 40 };
    struct stat status;
    for (unsigned i = 0; i <= MOST_LINKS; i++) {
        struct path link = text_of_link(target);
        if (!*link.text || leads_through_a_switch(&link))
            return lstat(target, &status) == 0;
        int kept = *link.text == '/' ? 0 : directory_length(target);
        errno = ENAMETOOLONG;
        if (snprintf(target + kept, (size_t)(PATH_MAX - kept), "%s", link.text) >= PATH_MAX - kept)
            return false;
    }
    errno = ELOOP;
    return false;
}

static bool is_standard_output(const struct stat *file) {
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

/* A link stays as it is, and the file behind it is replaced. /dev/stdout is such a link. */
static bool route_existing(struct output *output, const char *path, bool is_link,
                           struct fault *fault) {
    struct stat status;
    if (stat(path, &status) != 0) {
        cannot_write(output, fault);
        /* A link that leads to no file must be overwritten, and nothing is lost by that. */
        output->flags |= OUTPUT_OVERWRITE;
        return follow_links(output->target) && is_vacant_link(output->target);
    }
    if (is_link && is_standard_output(&status))
        output->route = TO_STANDARD_OUTPUT;
    else if (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode))
        output->route = TO_PIPE_OR_DEVICE;
    else if (!S_ISREG(status.st_mode))
        return fail(fault, FAULT_INVALID, "%s is not a regular file; choose another name",
                    output->name);
    else if (!(output->flags & OUTPUT_OVERWRITE))
        return already_exists(output, fault);
    else if (is_link && !follow_links(output->target))
        return cannot_write(output, fault);
    output->withheld = ~status.st_mode & (S_IRWXG | S_IRWXO);
    return true;
}

/* Refuses a name that is taken, so that no long write is wasted. take_name checks again at the
 * end. */
bool output_route(struct output *output, const char *path, unsigned flags, struct fault *fault) {
    struct stat status;
    *output = (struct output){"standard output", flags, .route = TO_STANDARD_OUTPUT};
    if (strcmp(path, "-") == 0)
        return true;
    if (!*path)
        return fail(fault, FAULT_INVALID, "the name of the file to write is empty");
    output->route = TO_NEW_FILE;
    snprintf(output->name, sizeof output->name, "'%.300s'", path);
    snprintf(output->target, sizeof output->target, "%s", path);
    if (lstat(path, &status) != 0)
        return errno == ENOENT || cannot_write(output, fault);
    return route_existing(output, path, S_ISLNK(status.st_mode), fault);
}

/* ---- A new file, beside its target because a rename cannot cross file systems ---- */

static struct path directory_of(const char *path) {
    struct path directory;
    snprintf(directory.text, sizeof directory.text, "%.*s.", directory_length(path), path);
    return directory;
}

static struct path path_of_descriptor(int descriptor) {
    struct path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

static mode_t mode_of(const struct output *output) {
    return output->flags & OUTPUT_PRIVATE ? 0600 : 0666 & ~output->withheld;
}

/* A file_maker creates a file under a name that must be new. It returns a negative number on
 * failure. */
typedef int file_maker(const struct output *output, const char *name);

static int create_named(const struct output *output, const char *name) {
    return open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode_of(output));
}

static int link_nameless(const struct output *output, const char *name) {
    return linkat(AT_FDCWD, path_of_descriptor(fileno(output->stream)).text, AT_FDCWD, name,
                  AT_SYMLINK_FOLLOW);
}

/* mkstemp would ignore the umask, and cannot link. */
static int make_temporary(struct output *output, file_maker *make) {
    static atomic_uint serial;
    char name[PATH_MAX];
    int result;
    do {
        if (snprintf(name, sizeof name, "%.*stutti-%ld-%u.partial",
                     directory_length(output->target), output->target, (long)getpid(),
                     atomic_fetch_add(&serial, 1)) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        result = make(output, name);
    } while (result < 0 && errno == EEXIST);
    if (result >= 0)
        memcpy(output->temporary, name, strlen(name) + 1);
    return result;
}

/* A file without a name vanishes if the process is killed. NFS has no such files, and giving one a
 * name needs /proc. */
static int create_file(struct output *output) {
    int nameless =
        open(directory_of(output->target).text, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode_of(output));
    if (nameless >= 0 && access(path_of_descriptor(nameless).text, F_OK) == 0)
        return nameless;
    if (nameless >= 0)
        close(nameless);
    return make_temporary(output, create_named);
}

bool rename_file(const char *from, const char *to, bool overwrite) {
    if (overwrite)
        return rename(from, to) == 0;
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0)
        return true;
    /* NFS lacks RENAME_NOREPLACE, but link() never replaces a file either. */
    if ((errno != EINVAL && errno != ENOSYS) || link(from, to) != 0)
        return false;
    unlink(from);
    return true;
}

static bool rename_temporary(const struct output *output) {
    return rename_file(output->temporary, output->target, output->flags & OUTPUT_OVERWRITE);
}

/* Only a rename can replace a file, so a nameless file that must do so first takes a temporary
 * name. */
static bool take_name(struct output *output) {
    if (*output->temporary)
        return rename_temporary(output);
    return link_nameless(output, output->target) == 0 ||
           (errno == EEXIST && output->flags & OUTPUT_OVERWRITE &&
            make_temporary(output, link_nameless) == 0 && rename_temporary(output));
}

int open_directory_of(const char *path) {
    return open(directory_of(path).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* Makes the new name outlast a power cut. The file is in place by now, so errors are ignored. */
void sync_directory(const char *path) {
    int directory = open_directory_of(path);
    if (directory < 0)
        return;
    fsync(directory);
    close(directory);
}

/* ---- Writing ---- */

static int open_descriptor(struct output *output) {
    if (output->route == TO_NEW_FILE)
        return create_file(output);
    if (output->route == TO_PIPE_OR_DEVICE)
        return open(output->target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    fflush(stdout);
    return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
}

static bool open_stream(struct output *output, struct fault *fault) {
    int descriptor = open_descriptor(output);
    if (descriptor < 0)
        return cannot_write(output, fault);
    output->stream = fdopen(descriptor, "w");
    if (!output->stream) {
        cannot_write(output, fault);
        close(descriptor);
        return false;
    }
    return !(output->flags & OUTPUT_BINARY && isatty(descriptor)) ||
           fail(fault, FAULT_INVALID, "%s is a terminal, and this is binary; give a file or a pipe",
                output->name);
}

/* A file that the shell opened for standard output has the umask's mode. */
static bool make_private(const struct output *output) {
    struct stat status;
    int descriptor = fileno(output->stream);
    return setvbuf(output->stream, NULL, _IONBF, 0) == 0 && fstat(descriptor, &status) == 0 &&
           (output->route != TO_STANDARD_OUTPUT || !S_ISREG(status.st_mode) ||
            fchmod(descriptor, mode_of(output)) == 0);
}

bool output_open(struct output *output, const char *path, unsigned flags, struct fault *fault) {
    return output_route(output, path, flags, fault) && open_stream(output, fault) &&
           (!(flags & OUTPUT_PRIVATE) || make_private(output) || cannot_write(output, fault));
}

bool output_check(const char *path, unsigned flags, struct fault *fault) {
    struct output probe;
    bool writable =
        output_route(&probe, path, flags, fault) &&
        (probe.route == TO_PIPE_OR_DEVICE ? access(path, W_OK) == 0 || cannot_write(&probe, fault)
                                          : open_stream(&probe, fault));
    output_close(&probe);
    return writable;
}

bool output_write(struct output *output, const void *data, size_t bytes, struct fault *fault) {
    return fwrite(data, 1, bytes, output->stream) == bytes || cannot_write(output, fault);
}

bool output_commit(struct output *output, struct fault *fault) {
    if (fflush(output->stream) != 0)
        return cannot_write(output, fault);
    if (output->route != TO_NEW_FILE)
        return true;
    if (fsync(fileno(output->stream)) != 0 || !take_name(output))
        return errno == EEXIST ? already_exists(output, fault) : cannot_write(output, fault);
    output->temporary[0] = '\0';
    sync_directory(output->target);
    return true;
}

void output_close(struct output *output) {
    if (output->stream)
        fclose(output->stream);
    if (*output->temporary)
        unlink(output->temporary);
}

bool output_save(const char *path, file_writer *writer, const void *content, struct fault *fault) {
    struct output output;
    bool saved = output_open(&output, path, OUTPUT_OVERWRITE, fault);
    if (saved) {
        writer(output.stream, content);
        /* A full disk fails a write, which the last flush need not repeat. */
        saved =
            ferror(output.stream) ? cannot_write(&output, fault) : output_commit(&output, fault);
    }
    output_close(&output);
    return saved;
}
