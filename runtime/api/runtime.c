#include "runtime/executor/runtime.h"

#include "runtime/api/status.h"

#include <stdlib.h>
#include <string.h>

static bool create_runtime(const tutti_runtime_options *options, const struct transport *transport,
                           tutti_runtime **out, struct fault *fault) {
    tutti_runtime *runtime = calloc(1, sizeof *runtime);
    if (!runtime)
        return out_of_memory(fault, "a runtime");
    if (!runtime_start(runtime, OR_DEFAULTS(options), transport, fault)) {
        tutti_runtime_free(runtime);
        return false;
    }
    runtime->transport = *transport;
    *out = runtime;
    return true;
}

tutti_status tutti_runtime_create(const tutti_runtime_options *options, tutti_runtime **runtime,
                                  tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, runtime) &&
                         create_runtime(options, &(struct transport){0}, runtime, &fault),
                     &fault, error);
}

tutti_status tutti_private_runtime_create(const char *version, const struct transport *transport,
                                          const tutti_runtime_options *options,
                                          tutti_runtime **runtime, tutti_error *error) {
    struct fault fault;
    bool created = (strcmp(version, TUTTI_VERSION) == 0 ||
                    fail(&fault, FAULT_MISMATCH,
                         "libtutti-mpi is release %s and libtutti %s; install both from one",
                         version, TUTTI_VERSION)) &&
                   create_runtime(options, transport, runtime, &fault);
    return status_of(created, &fault, error);
}

void tutti_runtime_free(tutti_runtime *runtime) {
    if (runtime)
        runtime_stop(runtime);
    free(runtime);
}

size_t tutti_runtime_threads(const tutti_runtime *runtime) {
    return team_size(runtime->team);
}

const char *tutti_runtime_isa(const tutti_runtime *runtime) {
    return isa_name(runtime->isa);
}

int tutti_runtime_pinned_cpu(const tutti_runtime *runtime, size_t thread) {
    return thread < team_size(runtime->team) ? team_pinned_cpu(runtime->team, (unsigned)thread)
                                             : -1;
}

const char *tutti_runtime_pinning_note(const tutti_runtime *runtime) {
    return *runtime->pinning.text ? runtime->pinning.text : NULL;
}

const char *tutti_runtime_placement_note(const tutti_runtime *runtime) {
    return *runtime->placement.text ? runtime->placement.text : NULL;
}

bool tutti_runtime_stage(tutti_runtime *runtime, size_t index, const char **name,
                         double *milliseconds) {
    struct fault fault;
    struct stage_profile stages[MAX_STAGES];
    if (!REQUIRE(&fault, runtime, name, milliseconds) || !runtime_enter(runtime, &fault) ||
        !runtime_leave(runtime, runtime_profile(runtime, stages)))
        return false;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (stages[stage].tasks && index-- == 0) {
            *name = stage_names[stage];
            *milliseconds = stages[stage].nanos * 1e-6;
            return true;
        }
    return false;
}
