/* The core's own limits, to read the other results against. */
#include "bench/common/core.h"
#include "bench/common/setup.h"
#include "bench/suite/suite.h"

struct bare_case {
    double (*seconds)(unsigned bits);
    unsigned bits, per_sample;
    const char *counter;
};

/* A sample times many rows, but an iteration must take the time that it reports: the library
 * would otherwise run far beyond its minimum time. So the time of one is a counter. */
static void time_bare_loop(struct bench *bench, const void *args) {
    const struct bare_case *c = args;
    while (bench_running(bench))
        bench_took(bench, c->seconds(c->bits) * c->per_sample);
    bench_time_per(bench, c->counter, c->per_sample);
}

static void time_read(struct bench *bench, const void *args) {
    struct block block = touched_block(*(const size_t *)args << 20);
    while (bench_running(bench))
        bench_took(bench, read_seconds(block));
    bench_bytes(bench, block.bytes);
    release_block(&block);
}

static void time_aes(struct bench *bench, const void *args) {
    (void)args;
    if (!has_aes_limit()) {
        bench_skip(bench, "the AES limit needs AVX-512 with VAES");
        return;
    }
    while (bench_running(bench))
        bench_took(bench, aes_seconds());
    bench_bytes(bench, AES_SAMPLE_BYTES);
}

void add_limits(void) {
    static const unsigned bits[] = {NARROW_BITS, IFMA_BITS};
    static const size_t mebibytes[] = {16, 64, 256, 1280};
    for (size_t i = 0; i < LENGTH(bits); i++) {
        struct bare_case t = {butterfly_seconds, bits[i], TRANSFORMS_PER_SAMPLE, "per_ntt"},
                         m = {product_seconds, bits[i], ROWS_PER_SAMPLE, "per_row"};
        bench_add(time_bare_loop, TIME_MANUAL, &t, sizeof t, "limit/butterflies/bits:%u", t.bits);
        bench_add(time_bare_loop, TIME_MANUAL, &m, sizeof m, "limit/products/bits:%u", m.bits);
    }
    for (size_t i = 0; i < LENGTH(mebibytes); i++)
        bench_add(time_read, TIME_MANUAL, &mebibytes[i], sizeof mebibytes[i], "limit/read/MiB:%zu",
                  mebibytes[i]);
    bench_add(time_aes, TIME_MANUAL, NULL, 0, "limit/aes");
}
