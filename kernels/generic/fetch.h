/* A transform leaves the memory bus idle, so between its steps it fetches what is read next. */
#pragma once

#include "kernels/generic/inline.h"
#include "kernels/kernels.h"

enum { FETCH_LINES = 8, FETCH_BYTES = FETCH_LINES * ROW_ALIGN, MOST_STRETCHES = 96 };

struct stretch {
    const char *at, *end;
};

struct fetcher {
    struct stretch *next, *end;
    size_t bytes;   /* of all the stretches */
    size_t portion; /* what one step fetches, in units of FETCH_BYTES */
    struct stretch stretches[MOST_STRETCHES];
};

INLINE void fetcher_clear(struct fetcher *f) {
    f->next = f->end = f->stretches;
    f->bytes = f->portion = 0;
}

/* Fetching is only a hint, so what does not fit the list is left out. */
INLINE void fetcher_add(struct fetcher *f, const void *at, size_t bytes) {
    if (!at || f->end == f->stretches + MOST_STRETCHES)
        return;
    *f->end++ = (struct stretch){at, (const char *)at + bytes};
    f->bytes += bytes;
}

INLINE void fetcher_spread(struct fetcher *f, size_t steps) {
    f->portion = f->bytes / FETCH_BYTES / steps + 1;
}

/* Into L2, since L1 is the transform's. */
INLINE void fetch_portion(struct fetcher *f) {
    struct stretch *s = f->next;
    for (size_t left = f->portion; left > 0 && s < f->end; left--) {
        UNROLLED_FOR (line, FETCH_LINES)
            __builtin_prefetch(s->at + (size_t)line * ROW_ALIGN, 0, 2);
        s->at += FETCH_BYTES;
        s += s->at >= s->end;
    }
    f->next = s;
}
