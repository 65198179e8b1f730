/* YAJL parses a file piece by piece, so that only the values take memory. */
#pragma once

#include "tools/cli/values/reading.h"

#include <setjmp.h>

enum { DEEPEST = 1024 };
enum shape { NUMBER, LIST, OBJECT, MISSING, TEXT };

/* It is the first member of a reader's own state. The three functions fail with a fault. */
struct json_parser {
    struct reading *r;
    /* A list or an object counts for the depth from after its `take` until after its `end`. */
    bool (*take)(struct json_parser *parser, enum shape shape, double value);
    bool (*key)(struct json_parser *parser, const char *text, size_t length);
    bool (*end)(struct json_parser *parser);
    unsigned depth;
    enum shape shapes[DEEPEST + 1]; /* at each depth from 1 */
    const char *digits; /* of the number that is being taken, if the rules have a type; or NULL */
    size_t idle_bytes;  /* since the last token */
    jmp_buf out_of_memory; /* YAJL does not check its allocations */
};

bool parse_json(struct json_parser *parser);
/* Like realloc, but a failure ends the parsing. */
void *json_resize(struct json_parser *parser, void *memory, size_t size);
/* Fails, since a number is needed there. */
bool refuse_shape(const struct reading *r, unsigned item, enum shape shape);
