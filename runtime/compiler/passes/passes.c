#include "runtime/compiler/passes/passes.h"

#include <stdlib.h>

extern const struct pass prune_pass, lay_out_pass, ranges_pass, scale_pass, place_pass, fold_pass,
    emit_pass, witness_pass, bound_pass, order_pass, verify_pass;

const struct pass *const passes[PASS_COUNT] = {
    [PASS_PRUNE] = &prune_pass, [PASS_LAY_OUT] = &lay_out_pass, [PASS_RANGES] = &ranges_pass,
    [PASS_SCALE] = &scale_pass, [PASS_PLACE] = &place_pass,     [PASS_FOLD] = &fold_pass,
    [PASS_EMIT] = &emit_pass,   [PASS_WITNESS] = &witness_pass, [PASS_BOUND] = &bound_pass,
    [PASS_ORDER] = &order_pass, [PASS_VERIFY] = &verify_pass,
};

bool run_passes(struct compilation *c, enum pass_id first, enum pass_id last) {
    for (enum pass_id id = first; id <= last; id++)
        if (!passes[id]->run(c))
            return false;
    return true;
}

/* Scaling operands costs levels, but keeps more bits and lets a bootstrap follow at the last level.
 * Only a placement shows what pays, so each way is tried. The first spends the fewest levels, and
 * so wins if it needs no bootstrap. */
static bool scale_and_place(struct compilation *c) {
    static const struct scaling_way ways[] = {PLAINEST_WAY,
                                              {32, 1.0 / 16, OWN_IF_AS_DEEP},
                                              {32, 1.0 / 16, ALWAYS_WANTED},
                                              {32, 0.5, WANTED_IF_AS_DEEP},
                                              {1, 0.5, WANTED_IF_AS_DEEP},
                                              {1, 0.5, OWN_IF_AS_DEEP},
                                              {1, 0.5, ALWAYS_WANTED}};
    struct fault *fault = c->fault, later;
    size_t best = 0, tried = 0;
    double nanos = INFINITY;
    for (; tried < sizeof ways / sizeof *ways; tried++, c->fault = &later) {
        c->way = ways[tried];
        bool is_placed = run_passes(c, PASS_SCALE, PASS_PLACE);
        if (is_placed && tried == 0 && c->refreshes == 0)
            return true;
        if (is_placed && c->nanos < nanos)
            best = tried, nanos = c->nanos;
    }
    c->fault = fault;
    c->way = ways[best];
    return isfinite(nanos) && (best == tried - 1 || run_passes(c, PASS_SCALE, PASS_PLACE));
}

bool may_list(FILE *file, size_t *listed) {
    enum { MOST_LISTED = 32 };
    if (++*listed == MOST_LISTED + 1)
        fputs("    ...\n", file);
    return *listed <= MOST_LISTED;
}

static bool write_report(const struct compilation *c) {
    char **report = &c->program->report;
    size_t length;
    free(*report);
    *report = NULL;
    FILE *file = open_memstream(report, &length);
    for (enum pass_id id = 0; file && id < PASS_COUNT; id++) {
        fprintf(file, "%s: ", passes[id]->name);
        passes[id]->describe(c, file);
    }
    return (file && fclose(file) == 0) || out_of_memory(c->fault, "a program");
}

bool lower_program(struct compilation *c) {
    tutti_program *p = c->program;
    struct estimator estimator;
    bool lowered = estimator_open(&estimator, &p->set, c->fault) &&
                   find_prices(&estimator, &c->prices, c->fault) && scale_and_place(c) &&
                   run_passes(c, PASS_FOLD, PASS_VERIFY) && write_report(c) &&
                   (c->keys || assess_program(&estimator, p, &c->prices, c->fault));
    estimator_close(&estimator);
    return lowered;
}

void compilation_free(struct compilation *c) {
    steps_free(&c->steps);
    free(c->last_steps);
    free(c->results);
    free(c->testimonies.at);
}
