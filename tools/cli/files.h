/* The text files that commands write. Each appears whole or not at all. It may replace a file of
 * its own kind, any other file only with --force, and never keys. A function that fails has printed
 * why. */
#pragma once

#include "runtime/base/output.h"
#include "tools/cli/options.h"

#include <tutti/tutti.h>

/* Words such as "a secret" if files of this kind hold keys or a program, and otherwise NULL. */
const char *key_material(tutti_file_kind kind);

bool holds_secret(const char *path);
/* Whether `path` is a file on disk with a batch, or with a ciphertext. */
bool holds_batch(const char *path);
bool holds_ciphertext(const char *path);
/* Whether `path` can be read only once, so that its kind cannot be told beforehand. */
bool is_stream(const char *path);
/* Whether `path` is a file, and not one of our binary formats. */
bool holds_text(const char *path);
/* Fails if `path` holds, or may hold, a secret or keys, even damaged ones. */
bool spares_keys(const char *path);
/* Like spares_keys, but it also fails for any file that a ciphertext should replace only with
 * --force, such as the ciphertext's own values. */
bool spares_all_but_ciphertexts(const char *path);

/* If `paths` has all the .ct files of a folder in which Python saved a bundle, this marks those
 * that are not the bundle's parts. It fails if a part is missing. */
bool find_strays_of_bundles(char *const *paths, size_t count, bool *is_stray);

enum text_kind {
    TEXT_VALUES,
    TEXT_ROUNDED_VALUES,
    TEXT_TABLE,
    TEXT_SET,
    TEXT_PLAN,
    TEXT_MACHINE,
    TEXT_TRACE
};

/* Call this before the work, so that a bad path wastes none. It keeps no file open, since a signal
 * during the work would leave that file behind. A NULL path passes. */
bool can_write(const struct arguments *arguments, const char *path, enum text_kind kind);

bool save_file(const char *path, file_writer *writer, const void *content);
