/* Transforms that several workers share. The levels above the blocks pair vectors that lie a
 * multiple of a block apart, so they can be dealt by columns, which are places within a block. The
 * other levels are dealt by blocks. */
#pragma once

#include "kernels/generic/rns.h"

/* The vectors of a part: `width` from `first` on, and again in every `pitch`. */
struct stripes {
    size_t first, width, pitch;
};

static struct stripes stripes_of(const struct modulus *m, struct transform_part job,
                                 bool by_columns) {
    size_t pitch = by_columns ? BLOCK : vector_count(m), width = pitch / job.count;
    return (struct stripes){job.index * width, width, pitch};
}

static void copy_stripes(const struct modulus *m, void *dst, const void *src, struct stripes s) {
    for (size_t at = s.first; at < vector_count(m); at += s.pitch)
        memcpy((vec *)dst + at, (const vec *)src + at, s.width * sizeof(vec));
}

static void keep_to_columns(struct network *net, struct stripes s) {
    net->stripe_start = s.first;
    net->stripe_width = s.width;
}

static void combine_stripes(const struct modulus *m, void *dst, struct combination c,
                            struct stripes s) {
    for (size_t at = s.first, done = 0; at < vector_count(m); done = at, at += s.pitch) {
        for (unsigned i = 0; i < c.count; i++)
            c.rows[i] = (const vec *)c.rows[i] + (at - done);
        combine(m, (vec *)dst + at, &c, s.width * LANES);
    }
}

static void lift_part(const struct modulus *m, void *dst, const struct combination *c,
                      const struct addend *addend, struct transform_part job) {
    struct closing closing = addend ? closing_with(m, addend) : (struct closing){0};
    struct stripes s = stripes_of(m, job, !job.is_second);
    struct transform t;
    start_transform(&t, m, m->log_n, &closing);
    make_room(&t, c);
    if (job.is_second) {
        copy_stripes(m, t.net.dst = dst, job.between, s);
        for (size_t at = s.first; at < s.first + s.width; at += BLOCK)
            forward_block(&t.net, at, vector_count(m));
        return;
    }
    if (!aim_at_combination(&t, job.between, c))
        combine_stripes(m, job.between, *c, s);
    keep_to_columns(&t.net, s);
    forward_down_to_blocks(&t.net, m->log_n);
}

static void inverse_part(const struct modulus *m, void *dst, const void *src, uint64_t scale,
                         uint64_t offset, struct transform_part job) {
    struct network net =
        inverse_network_for(m, job.is_second ? dst : job.between, src, scale, offset);
    struct stripes s = stripes_of(m, job, job.is_second);
    if (!job.is_second) {
        for (size_t at = s.first; at < s.first + s.width; at += BLOCK)
            inverse_block(&net, at, vector_count(m));
        return;
    }
    copy_stripes(m, dst, job.between, s);
    keep_to_columns(&net, s);
    for (size_t at = 0; at < vector_count(m); at += BLOCK)
        inverse_above_block(&net, at, m->log_n - LOG_LANES);
    inverse_root(&net, m->log_n - LOG_LANES);
}
