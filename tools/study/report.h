/* The parts that the reports of several subcommands share, as JSON. */
#pragma once

#include "runtime/executor/runtime.h"
#include "runtime/params/set_file.h"

#include <jansson.h>

json_t *machine_report(const struct topology *topology);
/* Starts a result with what identifies its set. */
json_t *set_report(const struct set *set);
/* Reports the operations and the noise of a set with gates, whether predicted or measured. */
json_t *noise_report(const struct set *set, double variance, double products, double automorphisms);
/* Reports the min, median, mean and p99. It sorts the samples. */
json_t *latency_report(double *milliseconds, size_t count);
/* The stages that have tasks, by name. */
json_t *stages_report(const struct stage_profile stages[MAX_STAGES], double per_nano);

/* What a set is called in tables. That is the name or path that the user gave, since all copies of
 * a set file have the same name inside. */
const char *set_label(const struct set *set, const char *given);

/* Unlike json_string it takes any bytes, as a path has. Those that are not UTF-8 become \xNN. */
json_t *json_text(const char *bytes);

/* Names a run in a trace. */
struct set_title run_title(const struct set *set, unsigned threads, bool simulated);

/* Sorts the samples. */
double median(double *samples, size_t count);

static inline void put(json_t *object, const char *key, json_t *item) {
    json_object_set_new(object, key, item);
}

static inline json_t *json_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

static inline double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline double mean_milliseconds(const json_t *result) {
    return number_in(json_object_get(result, "latency_ms"), "mean");
}

static inline bool is_true_in(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static inline const char *text_in(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}
