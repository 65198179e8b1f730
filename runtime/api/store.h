/* What saving and loading share, whatever the kind of file. */
#pragma once

#include "runtime/api/checks.h"

struct destination destination_of(const char *path, const tutti_save_options *options);
/* Opens a file as reader_open does, and refuses an unsafe set unless the options allow it. Call
 * reader_close even after a failure. */
bool open_key_material(struct reader *reader, const char *path, enum file_kind kind,
                       const tutti_load_options *options, struct fault *fault);
