/* What a program's file has beyond its first layout: batches, units, validity and texts.
 * docs/formats.md is the reference. */
#pragma once

#include "runtime/compiler/code_file.h"

bool put_details(struct sink *sink, const tutti_program *p);
/* The program has its set and its ports. */
bool read_details(struct reader *reader, tutti_program *p, struct fault *fault);

/* The last two blocks of those, which an exact program has too. */
uint32_t note_bytes(const struct texts *texts);
bool put_texts(struct sink *sink, const struct texts *texts);
bool read_texts(struct reader *reader, size_t name_bytes, size_t notes, tutti_program *p,
                struct fault *fault);
