/* The encoding FFT on the shared network. Each butterfly makes the same roundings on every back
 * end, provided that the compiler fuses nothing (-ffp-contract=off). */
#pragma once

#include "kernels/kernels.h"

#include <string.h>

enum { ABREAST = 1 };

typedef struct {
    vec re, im;
} item, twiddle;

struct network {
    struct complex_row row, twiddles;
};

INLINE item item_load(const struct network *net, bool from_source, size_t vector) {
    (void)from_source; /* in place */
    item x;
    memcpy(&x.re, net->row.re + (vector << LOG_LANES), sizeof x.re);
    memcpy(&x.im, net->row.im + (vector << LOG_LANES), sizeof x.im);
    return x;
}

INLINE void item_store(const struct network *net, size_t vector, item x) {
    memcpy(net->row.re + (vector << LOG_LANES), &x.re, sizeof x.re);
    memcpy(net->row.im + (vector << LOG_LANES), &x.im, sizeof x.im);
}

INLINE void item_zip(item *x, item *y) {
    v_zip(&x->re, &y->re);
    v_zip(&x->im, &y->im);
}

INLINE void item_unzip(item *x, item *y) {
    v_unzip(&x->re, &y->re);
    v_unzip(&x->im, &y->im);
}

INLINE twiddle twiddle_at(const struct network *net, size_t node, unsigned offset,
                          unsigned period) {
    return (twiddle){v_repeat(net->twiddles.re + node + offset, period),
                     v_repeat(net->twiddles.im + node + offset, period)};
}

INLINE void forward_butterfly(const struct network *net, item *x, item *y, twiddle w,
                              unsigned level, bool first) {
    (void)net, (void)level, (void)first;
    item t = {y->re * w.re - y->im * w.im, y->re * w.im + y->im * w.re};
    *y = (item){x->re - t.re, x->im - t.im};
    *x = (item){x->re + t.re, x->im + t.im};
}

#define forward_open(net, v, count, places) (void)0
#define forward_close(net, v, count, start) (void)0
#define between_steps(net) (void)0
#define SPECIALISED(net, call) call
#define stripe_start(net) 0
#define stripe_width(net) 0
#define inverse_load(net, start, i) item_load(net, true, (start) + (i))

INLINE void inverse_butterfly(const struct network *net, item *x, item *y, twiddle w, bool last) {
    (void)net, (void)last;
    item d = {x->re - y->re, x->im - y->im};
    *x = (item){x->re + y->re, x->im + y->im};
    *y = (item){d.re * w.re + d.im * w.im, d.im * w.re - d.re * w.im};
}

#include "kernels/generic/network.h"

static void fft_forward(struct complex_row row, struct complex_row twiddles, unsigned log_n) {
    forward_network(&(struct network){row, twiddles}, log_n);
}

static void fft_inverse(struct complex_row row, struct complex_row twiddles, unsigned log_n) {
    inverse_network(&(struct network){row, twiddles}, log_n);
}
