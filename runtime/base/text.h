/* Text files, whichever system or editor saved them. */
#pragma once

#include "runtime/base/fault.h"

#include <iconv.h>
#include <stddef.h>

struct slice {
    const char *at;
    size_t length;
};

/* Reads a whole file, for the caller to free. Returns NULL if it is unreadable or exceeds `limit`
 * bytes. */
char *text_read_file(const char *path, size_t limit, size_t *length, struct fault *fault);

/* Decodes UTF-8 or UTF-16, with or without a byte-order mark, into a string for the caller to free.
 * A byte that fits neither is taken as Latin-1. No-break spaces become spaces, the minus and times
 * signs become - and x, and full-width forms become plain ones. */
char *text_decode_utf8(const char *source, struct slice bytes, struct fault *fault);
/* Like text_decode_utf8, but every other character beyond ASCII becomes a question mark. */
char *text_decode(const char *source, const char *bytes, size_t length, struct fault *fault);

/* Opens a decoder for text that comes in pieces, of which `start` is the first. Call iconv_close
 * after a success. */
bool text_open_decoder(iconv_t *decoder, struct slice start);
/* Decodes a piece as text_decode_utf8 does, into a string of up to twice its length. Bytes that may
 * begin a character stay in `bytes`, unless the piece is the last. Returns false if the piece has a
 * NUL. */
bool text_convert(iconv_t decoder, struct slice *bytes, bool is_last, char *out);

static inline bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

struct lines {
    const char *next;
    unsigned number; /* of the line last returned, from 1 */
};

static inline struct lines lines_of(const char *text) {
    return (struct lines){text, 0};
}

/* Lines end in LF, CR LF or CR. */
bool lines_next(struct lines *lines, struct slice *line);
struct slice slice_trim(struct slice text);

/* Reads a finite decimal number in the C locale, whatever the host's is. Moves *text past it. */
bool text_number(const char **text, double *number);
/* The index of `word` among `count` names in any letter case, or -1. */
int text_choice(const char *word, const char *const *names, unsigned count);
