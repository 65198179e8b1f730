#include "tools/cli/files.h"

#include "runtime/base/input.h"
#include "tools/cli/commands.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *key_material(tutti_file_kind kind) {
    return kind == TUTTI_FILE_KEYS         ? "evaluation keys"
           : kind == TUTTI_FILE_SECRET     ? "a secret"
           : kind == TUTTI_FILE_PUBLIC_KEY ? "a public key"
           : kind == TUTTI_FILE_PROGRAM    ? "a program"
                                           : NULL;
}

/* A file that cannot be read is of an unknown kind. A path at which nothing could be lost counts as
 * a ciphertext, so that it may be replaced. */
static tutti_file_kind kind_at(const char *path) {
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size == 0)
        return TUTTI_FILE_CIPHERTEXT;
    struct input input;
    struct fault fault;
    char start[16];
    size_t size;
    bool read = input_open(&input, path, &fault) &&
                input_read(&input, 0, start, sizeof start, &size, &fault);
    input_close(&input);
    return read ? tutti_file_kind_of(start, size) : TUTTI_FILE_UNKNOWN;
}

bool holds_secret(const char *path) {
    return kind_at(path) == TUTTI_FILE_SECRET;
}

bool holds_batch(const char *path) {
    return kind_at(path) == TUTTI_FILE_BATCH;
}

bool holds_ciphertext(const char *path) {
    struct stat status;
    return !is_stream(path) && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size && kind_at(path) == TUTTI_FILE_CIPHERTEXT;
}

bool is_stream(const char *path) {
    struct stat status;
    return strcmp(path, "-") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool holds_text(const char *path) {
    return kind_at(path) == TUTTI_FILE_FOREIGN;
}

static bool is_no_key(const char *path, tutti_file_kind kind, const char *remedy) {
    if (kind == TUTTI_FILE_UNKNOWN)
        return !complain_that("'%s' cannot be read, and may hold keys; choose another name%s", path,
                              remedy);
    return !key_material(kind) ||
           !complain_that("'%s' holds %s; choose another name%s", path, key_material(kind), remedy);
}

bool spares_keys(const char *path) {
    return is_no_key(path, kind_at(path), "");
}

bool spares_all_but_ciphertexts(const char *path) {
    tutti_file_kind kind = kind_at(path);
    return kind == TUTTI_FILE_FOREIGN
               ? !complain_that("'%s' is no ciphertext; choose another name, or give --force", path)
               : is_no_key(path, kind, ", or give --force");
}

/* The length of the path's folder, with its last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static bool is_ciphertext_name(const char *name) {
    return fnmatch("*.ct", name, FNM_PERIOD) == 0;
}

static size_t count_ciphertext_names(const char *folder) {
    DIR *directory = opendir(folder);
    size_t count = 0;
    for (const struct dirent *entry; directory && (entry = readdir(directory));)
        count += is_ciphertext_name(entry->d_name);
    if (directory)
        closedir(directory);
    return count;
}

/* The list has a line for each part, as sha256sum writes it. `paths` share their first `skip`
 * bytes. */
static bool match_parts(FILE *list, char *const *paths, size_t count, size_t skip, bool *is_stray) {
    memset(is_stray, true, count);
    for (char part[32]; fscanf(list, "%*s %31s", part) == 1;) {
        size_t i = 0;
        while (i < count && strcmp(paths[i] + skip, part) != 0)
            i++;
        if (i == count)
            return !complain_that("'%.*s%s' is missing from its bundle; save or copy that again",
                                  (int)skip, paths[0], part);
        is_stray[i] = false;
    }
    return true;
}

static bool find_strays_in_folder(char *const *paths, size_t count, bool *is_stray) {
    size_t skip = folder_length(paths[0]);
    char folder[PATH_MAX], list_path[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)skip, paths[0]);
    snprintf(list_path, sizeof list_path, "%.*s.tutti-bundle", (int)skip, paths[0]);
    FILE *list = fopen(list_path, "re");
    if (!list)
        return true;
    bool is_whole =
        count != count_ciphertext_names(folder) || match_parts(list, paths, count, skip, is_stray);
    fclose(list);
    return is_whole;
}

/* Whether `path` could follow `previous` when a shell expands a pattern for the files of a
 * folder. */
static bool continues_pattern(const char *previous, const char *path) {
    size_t skip = folder_length(path);
    return skip == folder_length(previous) && strncmp(path, previous, skip) == 0 &&
           is_ciphertext_name(previous + skip) && is_ciphertext_name(path + skip);
}

bool find_strays_of_bundles(char *const *paths, size_t count, bool *is_stray) {
    for (size_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && continues_pattern(paths[end - 1], paths[end]) &&
               strcmp(paths[end], paths[start]) != 0)
            end++;
        if (is_ciphertext_name(paths[start] + folder_length(paths[start])) &&
            !find_strays_in_folder(paths + start, end - start, is_stray + start))
            return false;
    }
    return true;
}

static bool has_only_decrypted_values(FILE *file, bool may_be_rounded) {
    for (char line[400], printed[400]; fgets(line, sizeof line, file);) {
        snprintf(printed, sizeof printed, "%.17g\n", strtod(line, NULL));
        if (strcmp(line, printed) != 0 &&
            !(may_be_rounded && strcmp(line + strspn(line, "-.0123456789"), "\n") == 0))
            return false;
    }
    return true;
}

/* Decrypted numbers end in noise. A table of short ones is the user's own, even if we could have
 * written it so. */
static bool has_only_decrypted_rows(FILE *file) {
    enum { NOISY_LENGTH = 16 };
    bool has_noise = false, has_number = false;
    for (int end = ','; end != EOF;) {
        char cell[32] = "", printed[32];
        (void)!fscanf(file, "%31[^,\n]", cell);
        end = getc(file);
        snprintf(printed, sizeof printed, "%.17g", strtod(cell, NULL));
        bool is_empty = !*cell || strcmp(cell, "\"\"") == 0;
        if ((!is_empty && strcmp(cell, printed) != 0) || (end != ',' && end != '\n' && end != EOF))
            return false;
        has_number |= !is_empty;
        has_noise |= strlen(cell) >= NOISY_LENGTH;
    }
    return has_noise || !has_number;
}

static bool is_of_kind(const char *path, enum text_kind kind) {
    static const char *const starts[] = {[TEXT_SET] = "\\[set]\nname = chosen *",
                                         [TEXT_PLAN] = "# * plans tried in *",
                                         [TEXT_MACHINE] = "<?xml *<topology*",
                                         [TEXT_TRACE] = "{\"displayTimeUnit\"*"};
    char start[512] = "";
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool matches =
        starts[kind]
            ? fread(start, 1, sizeof start - 1, file) && fnmatch(starts[kind], start, 0) == 0
        : kind == TEXT_TABLE ? has_only_decrypted_rows(file)
                             : has_only_decrypted_values(file, kind == TEXT_ROUNDED_VALUES);
    fclose(file);
    return matches;
}

static bool spares_other_kinds(const char *path, enum text_kind kind) {
    struct output output;
    struct fault ignored;
    struct stat status;
    return !output_route(&output, path, OUTPUT_OVERWRITE, &ignored) ||
           output.route != TO_NEW_FILE || stat(path, &status) != 0 || status.st_size == 0 ||
           is_of_kind(path, kind) ||
           !complain_that(
               "'%s' is no earlier output of this kind; choose another name, or give --force",
               path);
}

bool can_write(const struct arguments *arguments, const char *path, enum text_kind kind) {
    struct fault fault;
    return !path ||
           (spares_keys(path) && (given(arguments, FLAG_FORCE) || spares_other_kinds(path, kind)) &&
            (output_check(path, OUTPUT_OVERWRITE, &fault) || !complain(fault.message)));
}

bool save_file(const char *path, file_writer *writer, const void *content) {
    struct fault fault;
    return spares_keys(path) &&
           (output_save(path, writer, content, &fault) || !complain(fault.message));
}
