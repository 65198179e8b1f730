/* What saving and loading share, whatever the kind of file. */
#pragma once

#include "runtime/api/checks.h"

struct destination destination_of(const char *path, const tutti_save_options *options);
/* reader_open, and then the options' check of security. Whatever the result, reader_close follows.
 */
bool open_key_material(struct reader *reader, const char *path, enum file_kind kind,
                       const tutti_load_options *options, struct fault *fault);
