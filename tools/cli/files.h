/* The text files that commands write. Each appears whole or not at all. It replaces one of its own
 * kind, any other only if forced, and never keys. What fails has been reported. */
#pragma once

#include "runtime/base/output.h"
#include "tools/cli/options.h"

#include <tutti/tutti.h>

/* "a secret" and the like, if the kind is one of keys or a program; or else NULL. */
const char *key_material(tutti_file_kind kind);

bool holds_secret(const char *path);
/* Whether it is a file, and none of our binary ones. */
bool holds_text(const char *path);
/* False if `path` holds a secret or keys, even damaged ones, or may do so. */
bool spares_keys(const char *path);
/* Or anything else that a ciphertext should replace only with --force, such as its own values. */
bool spares_all_but_ciphertexts(const char *path);

/* Where `paths` has all the .ct files of a folder in which Python saved a bundle, marks those that
 * are not its parts. False if a part is missing. */
bool find_strays_of_bundles(char *const *paths, size_t count, bool *is_stray);

enum text_kind { TEXT_VALUES, TEXT_ROUNDED_VALUES, TEXT_SET, TEXT_PLAN, TEXT_MACHINE, TEXT_TRACE };

/* Asked before the work, so that a bad path wastes none. It holds nothing open, which a signal
 * during the work would leave behind. True for a NULL path. */
bool can_write(const struct arguments *arguments, const char *path, enum text_kind kind);

bool save_file(const char *path, file_writer *writer, const void *content);
