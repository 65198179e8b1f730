/* The NTT against its bare butterflies. */
#include "bench/common/core.h"
#include "bench/common/rows.h"
#include "bench/floors/floors.h"
#include "sched/clock.h"

enum { TURNS_PER_ROUND = 10, CALLS_PER_SAMPLE = 16 };

static double transform_seconds(void transform(const struct rows *), const struct rows *rows) {
    transform(rows); /* brings its twiddles into the cache */
    uint64_t start = clock_nanos();
    for (unsigned i = 0; i < CALLS_PER_SAMPLE; i++)
        transform(rows);
    return seconds_since(start) / CALLS_PER_SAMPLE;
}

static json_t *measure_ntt(struct shape shape, unsigned rounds) {
    struct rows rows = rows_create(shape, 2);
    double bare = NAN, forward = NAN, inverse = NAN;
    for (unsigned turn = 0; turn < rounds * TURNS_PER_ROUND; turn++) {
        bare = fmin(bare, butterfly_seconds(shape.bits) * transform_weight(shape.log_n));
        forward = fmin(forward, transform_seconds(rows_forward, &rows));
        inverse = fmin(inverse, transform_seconds(rows_inverse, &rows));
    }
    rows_free(&rows);
    json_t *report = json_pack("{ss si si}", "isa", isa_name(shape.isa), "bits", shape.bits,
                               "log_n", shape.log_n);
    put_figure(report, "butterflies_us", bare * 1e6);
    put_figure(report, "forward_us", forward * 1e6);
    put_figure(report, "inverse_us", inverse * 1e6);
    put_figure(report, "forward_over_floor", forward / bare);
    put_figure(report, "inverse_over_floor", inverse / bare);
    return report;
}

void measure_ntts(json_t *results, unsigned rounds) {
    for (unsigned i = 0; i < PRIME_CLASSES; i++)
        for (unsigned log_n = LEAST_TIMED_LOG_N; log_n <= MOST_TIMED_LOG_N; log_n++)
            json_array_append_new(
                results, measure_ntt((struct shape){isa_best(), prime_bits[i], log_n}, rounds));
}
