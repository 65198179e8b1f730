/* The reports as text. */
#include "bench/floors/floors.h"

#include <stdio.h>

struct cell {
    char text[24];
};

/* "-" for what was not measured. The text lives to the end of the statement. */
static struct cell cell(const json_t *report, const char *key) {
    struct cell out = {"-"};
    if (json_is_number(json_object_get(report, key)))
        snprintf(out.text, sizeof out.text, "%.2f", number_in(report, key));
    return out;
}

static void print_stages(const json_t *stages) {
    printf("  %-10s %10s %10s %10s %10s %10s %10s\n", "stage", "NTTs", "MiB", "products", "ms",
           "floor ms", "over floor");
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const json_t *s = json_array_get(stages, i);
        printf("  %-10s %10.1f %10.1f %10.0f %10.3f %10s %10s\n", text_in(s, "stage"),
               number_in(s, "transforms"), number_in(s, "streamed_bytes") * 0x1p-20,
               number_in(s, "products"), number_in(s, "ms"), cell(s, "floor_ms").text,
               cell(s, "over_floor").text);
    }
}

static void print_isas(const json_t *milliseconds) {
    double portable = number_in(milliseconds, isa_name(ISA_PORTABLE));
    for (enum isa isa = 0; portable > 0 && isa < ISA_COUNT; isa++) {
        double own = number_in(milliseconds, isa_name(isa));
        if (own > 0)
            printf("  %-14s %.2f ms, %.2f times as fast as portable\n", isa_name(isa), own,
                   portable / own);
    }
}

void print_bootstraps(const json_t *r) {
    printf("%s, %s\n", text_in(r, "set"), text_in(r, "circuit"));
    printf("  limits        t = %s us and m = %s us at %.0f bits, r = %s GB/s over %s\n",
           cell(r, "t_us").text, cell(r, "m_us").text, number_in(r, "t_bits"),
           cell(r, "r_gb_per_s").text, size_text(number_in(r, "r_bytes")).text);
    printf("  one thread    %s ms, floor %s ms, over floor %s\n", cell(r, "ms").text,
           cell(r, "floor_ms").text, cell(r, "over_floor").text);
    printf("  two threads   %s ms, gain %s\n", cell(r, "two_threads_ms").text,
           cell(r, "two_thread_gain").text);
    printf("  side by side  %s ms, gain %s, ratio of gains %s\n", cell(r, "side_by_side_ms").text,
           cell(r, "independent_gain").text, cell(r, "gain_ratio").text);
    printf("  simulated     over measured: %s on one thread, %s on two\n",
           cell(r, "simulated_over_one_thread").text, cell(r, "simulated_over_two_threads").text);
    if (number_in(r, "batch") > 0)
        printf("  batch of %-4.0f %s ms per ciphertext, over single %s\n", number_in(r, "batch"),
               cell(r, "batch_ms_per_ciphertext").text, cell(r, "batch_over_single").text);
    print_isas(json_object_get(r, "isa_ms"));
    printf("  keys          %s in %s s, threads: %.0f\n", size_text(number_in(r, "key_bytes")).text,
           cell(r, "keygen_s").text, number_in(r, "keygen_threads"));
    print_stages(json_object_get(r, "stages"));
    putchar('\n');
}

void print_ntts(const json_t *results) {
    printf("%-8s %4s %5s %14s %10s %10s %10s %10s\n", "NTT", "bits", "log N", "butterflies us",
           "forward us", "over floor", "inverse us", "over floor");
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *r = json_array_get(results, i);
        printf("%-8s %4.0f %5.0f %14s %10s %10s %10s %10s\n", text_in(r, "isa"),
               number_in(r, "bits"), number_in(r, "log_n"), cell(r, "butterflies_us").text,
               cell(r, "forward_us").text, cell(r, "forward_over_floor").text,
               cell(r, "inverse_us").text, cell(r, "inverse_over_floor").text);
    }
    putchar('\n');
}
