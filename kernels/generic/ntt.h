/* The negacyclic NTT: a back end's lazy butterflies on the shared network. Between passes the row
 * holds items. */
#pragma once

#include "kernels/backends.h"
#include "kernels/generic/fetch.h"
#include "kernels/generic/words.h"

typedef struct factor twiddle;

/* A pass of its own over a row costs a sixth of a transform, so the forward transform's first and
 * last passes take over the work around it. It reads src + the network's constant + the sum of
 * weights[i] limbs[i]. */
struct opening {
    unsigned count;
    const void *const *limbs;
    struct factor weights[MAX_LIMBS - 1];
    bool overflows; /* the sum must be lessened as it grows */
};

/* It writes its result y below p, or lazily, or else scale addend + weight y. */
struct closing {
    bool lazy;
    const void *addend; /* or NULL */
    bool scales;
    struct factor scale, weight;
};

struct network {
    const void *src;
    void *dst;
    const word *values, *quotients;
    struct field field;
    size_t stripe_start, stripe_width;
    /* Forward. */
    enum headroom headroom;
    vec centring;
    item constant;
    const struct opening *opening;
    const struct closing *closing;
    struct fetcher *fetcher;
    /* Inverse. The last level carries the scale. */
    struct factor scale, scaled_twiddle;
    item offset;
};

INLINE item item_load(const struct network *net, bool from_source, size_t vector) {
    vec x = v_load(from_source ? net->src : net->dst, vector);
    KEEP_IN_REGISTER(x);
    return from_source ? item_of(x) : (item)x;
}

INLINE void item_store(const struct network *net, size_t vector, item x) {
    v_store(net->dst, vector, (vec)x);
}

/* GCC would work out each address anew, if it saw how the node was. */
INLINE twiddle twiddle_at(const struct network *net, size_t node, unsigned offset,
                          unsigned period) {
    __asm__("" : "+r"(node));
    return factor_at(net->values + node + offset, net->quotients + node + offset, period);
}

/* `level` counts from the start of a pass, and `first` marks the transform's own first level. */
INLINE void forward_butterfly(const struct network *net, item *x, item *y, twiddle w,
                              unsigned level, bool first) {
    if (net->headroom != ROOMY && level % net->headroom == 0)
        *x = recentre(&net->field, *x, net->centring, net->headroom, first);
    forward_pair(&net->field, x, y, w);
}

INLINE void forward_open(const struct network *net, item *v, unsigned count, const size_t *at) {
    const struct opening *o = net->opening;
    const struct field *f = &net->field;
    UNROLLED_FOR (i, count)
        v[i] += net->constant;
    for (unsigned limb = 0; limb < o->count; limb++) {
        if (limb > 0 && o->overflows)
            UNROLLED_FOR (i, count)
                v[i] = item_lessen(f, v[i]);
        UNROLLED_FOR (i, count)
            v[i] += item_times(f, item_of(v_load(o->limbs[limb], at[i])), o->weights[limb]);
    }
}

#define stripe_start(net) (net)->stripe_start
#define stripe_width(net) (net)->stripe_width

INLINE void between_steps(const struct network *net) {
    fetch_portion(net->fetcher);
}

/* A leaf reads its vectors at once and then computes for long, which the hardware's prefetcher does
 * not follow. So it also fetches those of a later leaf. */
INLINE item load_and_fetch(const void *row, size_t start, unsigned i) {
    enum { BYTES_AHEAD = 2048 };
    if (i * sizeof(vec) % ROW_ALIGN == 0)
        __builtin_prefetch((const char *)row + (start + i) * sizeof(vec) + BYTES_AHEAD);
    return item_of(v_load(row, start + i));
}

INLINE void add_scaled(const struct network *net, item *v, unsigned count, size_t start) {
    const struct closing *c = net->closing;
    const struct field *f = &net->field;
    UNROLLED_FOR (i, count) {
        item addend = load_and_fetch(c->addend, start, i);
        ASSERT_BELOW(addend, f->p);
        addend = c->scales ? item_times(f, addend, c->scale) : addend;
        v[i] = (item)settle(f, addend + item_times(f, v[i], c->weight));
    }
}

INLINE void forward_close(const struct network *net, item *v, unsigned count, size_t start) {
    const struct closing *c = net->closing;
    UNROLLED_FOR (i, count)
        v[i] = item_clean(v[i]);
    if (c->addend)
        add_scaled(net, v, count, start);
    else if (net->headroom == TIGHT)
        UNROLLED_FOR (i, count)
            v[i] = (item)settle(&net->field, v[i]);
    else if (c->lazy)
        UNROLLED_FOR (i, count)
            v[i] = (item)lazy_words(&net->field, v[i]);
    else
        UNROLLED_FOR (i, count)
            v[i] = (item)settle_any(&net->field, v[i]);
}

INLINE item inverse_load(const struct network *net, size_t start, unsigned i) {
    return load_and_fetch(net->src, start, i);
}

/* It takes and gives small items, and the last level gives words. */
INLINE void inverse_butterfly(const struct network *net, item *x, item *y, twiddle w, bool last) {
    const struct field *f = &net->field;
    ASSERT_EACH_BELOW(i, 2, i ? *y : *x, 2 * f->p);
    item sum = *x + *y, difference = item_minus(f, *x, *y);
    if (last) {
        *x = (item)settle(f, item_times(f, sum, net->scale) + net->offset);
        *y = (item)settle(f, item_times(f, difference, net->scaled_twiddle) + net->offset);
    } else {
        *x = item_tighten(f, sum);
        *y = item_times(f, difference, w);
    }
}

#define SPECIALISED(net, call)                                                                     \
    do {                                                                                           \
        if ((net)->headroom == ROOMY)                                                              \
            (net)->headroom = ROOMY, call;                                                         \
        else if ((net)->headroom == SNUG || (int)LEAST_HEADROOM == SNUG)                           \
            (net)->headroom = SNUG, call;                                                          \
        else                                                                                       \
            (net)->headroom = TIGHT, call;                                                         \
    } while (0)

#include "kernels/generic/network.h"

INLINE struct network network_for(const struct modulus *m, const void *table, void *dst,
                                  const void *src) {
    const word *values = table;
    return (struct network){
        .src = src,
        .dst = dst,
        .values = values,
        .quotients = values + twiddle_array_bytes(m->log_n, sizeof(word)) / sizeof(word),
        .field = field_of(m->p),
    };
}

/* A forward transform, and all that its network points to. */
struct transform {
    const struct modulus *modulus;
    unsigned log_n;
    struct network net;
    struct opening opening;
    struct fetcher fetcher;
};

static void set_headroom(struct transform *t, enum headroom headroom) {
    t->net.headroom = headroom;
    if (headroom != ROOMY)
        t->net.centring = centring_of(t->modulus->p, headroom);
}

static void start_transform(struct transform *t, const struct modulus *m, unsigned log_n,
                            const struct closing *closing) {
    t->modulus = m;
    t->log_n = log_n;
    t->net = network_for(m, m->twiddles, NULL, NULL);
    t->net.opening = &t->opening;
    t->net.closing = closing;
    t->net.fetcher = &t->fetcher;
    set_headroom(t, headroom_of(m->p, log_n));
    fetcher_clear(&t->fetcher);
}

/* With no limbs yet. */
static void aim_transform(struct transform *t, void *dst, const void *src, uint64_t constant) {
    if (t->net.headroom == ROOMY)
        constant += roomy_offset(t->modulus->p, t->log_n);
    t->net.src = src;
    t->net.dst = dst;
    t->net.constant = item_of(v_splat(constant));
    t->opening.count = 0;
}

static void forward(const struct modulus *m, void *dst, const void *src, unsigned log_n) {
    static const struct closing plain;
    struct transform t;
    ASSERT_EACH_BELOW(v, (1U << log_n) / LANES, v_load(src, v), v_splat(m->p));
    start_transform(&t, m, log_n, &plain);
    aim_transform(&t, dst, src, 0);
    forward_network(&t.net, log_n);
}

static struct network inverse_network_for(const struct modulus *m, void *dst, const void *src,
                                          uint64_t scale, uint64_t offset) {
    struct network net = network_for(m, m->inverse_twiddles, dst, src);
    uint64_t p = m->p, over_n = mul_mod(scale, p - (p >> m->log_n), p);
    net.scale = factor_of(over_n, p);
    net.scaled_twiddle = factor_of(mul_mod(over_n, net.values[0], p), p);
    net.offset = item_of(v_splat(offset));
    return net;
}

static void inverse(const struct modulus *m, void *dst, const void *src, uint64_t scale,
                    uint64_t offset) {
    struct network net = inverse_network_for(m, dst, src, scale, offset);
    ASSERT_EACH_BELOW(v, vector_count(m), v_load(src, v), net.field.p);
    inverse_network(&net, m->log_n);
}

/* Twiddle k is root^bitrev(k). The tree has no node 0, so that place keeps twiddle 1 as a plain
 * integer. Returns the end of the table. */
static void *fill_twiddles(const struct modulus *m, uint64_t root, bool is_forward, void *table) {
    size_t n = (size_t)1 << m->log_n,
           words = twiddle_array_bytes(m->log_n, sizeof(word)) / sizeof(word);
    word *values = table, *quotients = values + words;
    memset(table, 0, 2 * words * sizeof(word));
    uint64_t power = 1;
    for (uint32_t exponent = 1; exponent < n; exponent++) {
        uint32_t node = reverse_bits(exponent, m->log_n);
        power = mul_mod(power, root, m->p);
        /* NOLINTNEXTLINE(bugprone-branch-clone): for doubles the two are one */
        (is_forward ? store_twiddle : store_factor)(values + node, quotients + node, power, m->p);
    }
    values[0] = (word)pow_mod(root, n / 2, m->p);
    return quotients + words;
}
