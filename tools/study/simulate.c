#include "tools/study/simulate.h"

#include "runtime/nodes/shard.h"
#include "runtime/routines/catalogue.h"
#include "runtime/routines/fit.h"
#include "tools/study/analysis.h"
#include "tools/study/ranks.h"

#include <math.h>
#include <stdlib.h>

void add_latencies(json_t *result, double milliseconds[OUTLOOKS], unsigned batch) {
    /* List scheduling is not monotonic: dearer tasks can happen to pack better. */
    for (enum outlook outlook = CAUTIOUS; outlook < OUTLOOKS; outlook++)
        milliseconds[outlook] = fmax(milliseconds[outlook], milliseconds[outlook - 1]);
    put(result, "latency_ms", latency_report(&milliseconds[HOPEFUL], 1));
    put(result, "latency_range_ms",
        json_pack("{sf sf}", "hopeful", milliseconds[HOPEFUL], "cautious", milliseconds[CAUTIOUS]));
    put(result, "after_idle_ms", json_real(milliseconds[AFTER_IDLE]));
    put(result, "per_ciphertext_ms", latency_report(&(double){milliseconds[HOPEFUL] / batch}, 1));
}

static bool add_times(json_t *result, const struct simulation *s, const struct routine *routine,
                      struct span *spans) {
    struct stage_profile stages[MAX_STAGES];
    double milliseconds[OUTLOOKS], replay_nanos = 0;
    for (enum outlook outlook = 0; outlook < OUTLOOKS; outlook++) {
        milliseconds[outlook] =
            1e-6 * forecast_nanos(&routine->schedule, &s->plan->crew.topology->costs, outlook,
                                  outlook == HOPEFUL ? spans : NULL);
        if (isnan(milliseconds[outlook]))
            return false;
    }
    if (!profile_stages(routine->schedule.graph, spans, stages))
        return false;
    for (unsigned stage = 0; stage < MAX_STAGES; stage++)
        replay_nanos += stages[stage].nanos;
    put(result, "stages_ms", stages_report(stages, milliseconds[HOPEFUL] / replay_nanos));
    if (!simulate_ranks(result, routine, s->batch, milliseconds))
        return false;
    add_latencies(result, milliseconds, s->batch);
    return true;
}

static json_t *result_of(const struct simulation *s, const struct routine *routine,
                         struct computation *catalogue) {
    struct span *spans = calloc(routine->schedule.step_count + 1, sizeof *spans);
    json_t *result = set_report(s->set);
    put(result, "threads", json_count(s->threads));
    put(result, "isa",
        json_string(topology_is_this_machine(s->plan->crew.topology) ? isa_name(s->isa)
                                                                     : "as described"));
    put(result, "runs", json_count(0));
    put(result, "batch", json_count(s->batch));
    put(result, "simulated", json_true());
    bool simulated = spans && add_times(result, s, routine, spans);
    put(result, "transforms", json_real(recorder_transforms(&routine->computation.r)));
    if (s->plan->ranks > 1)
        keep_own_keys(catalogue, &routine->computation);
    put(result, "key_bytes", json_count(computation_key_bytes(catalogue, KEY_KINDS)));
    put(result, "plan", plan_report(&routine->plan));
    if (simulated && s->trace)
        add_trace(s->trace, routine, spans, run_title(s->set, s->threads, true).text);
    simulated = simulated && add_analysis(result, routine, spans, false);
    free(spans);
    if (simulated)
        return result;
    json_decref(result);
    return NULL;
}

bool can_simulate_batch(const struct set *set, unsigned batch, struct fault *fault) {
    return batch <= largest_batch(set) ||
           fail(fault, FAULT_INVALID,
                "a batch of %u takes several passes; simulate one, of at most %u", batch,
                largest_batch(set));
}

json_t *simulate(const struct simulation *s, struct fault *fault) {
    struct ring ring;
    struct computation catalogue = {0};
    struct routine *single = NULL, *batch = NULL;
    json_t *result = NULL;
    if (!require_bootstrap(s->set, fault) || !check_ranks(s->set, s->plan->ranks, fault) ||
        !can_simulate_batch(s->set, s->batch, fault))
        return NULL;
    if ((ring_init(&ring, s->set, isa_best()) || out_of_memory(fault, "the ring's tables")) &&
        list_keys(&catalogue, s->set, &ring, s->plan, usual_needs(s->set), fault) &&
        (single = plan_bootstrap(s->set, &ring, s->plan, fault)) &&
        (s->batch == 1 ||
         (batch = typical_routine(s->set, &ring, &single->plan, s->batch, fault))) &&
        typical_reprice(batch ? batch : single, s->batch, fault) &&
        !(result = result_of(s, batch ? batch : single, &catalogue)))
        (void)out_of_memory(fault, "the task graph");
    routine_free(batch);
    routine_free(single);
    computation_free(&catalogue);
    ring_free(&ring);
    return result;
}
