#include "runtime/executor/execute.h"

#include "runtime/executor/cluster.h"
#include "runtime/nodes/diagonals.h"
#include "runtime/nodes/operations.h"
#include "runtime/routines/catalogue.h"
#include "runtime/routines/excerpt.h"
#include "runtime/routines/record.h"
#include "sched/clock.h"

#include <stdlib.h>

struct job {
    tutti_runtime *runtime;
    const tutti_keys *keys;
    struct nodes *list;
    struct progress progress;
    const struct cached_set *set;
    struct excerpt excerpt;
    struct cached_routine *ready; /* the excerpt's, or NULL for a message */
};

static struct node *original(const struct job *job, const struct node *node) {
    return node_at(job->list, node->original);
}

/* Nothing can fail once the last node has started, so it alone may write over its destination. */
static bool may_write_in_place(const struct job *job, const struct node *node) {
    const tutti_ciphertext *out = node->destination;
    if (!out || node != last_node(job->list) || node->operation == OP_RECEIVE ||
        out->capacity < node_bytes(job->list->set, node))
        return false;
    for (const struct node *other = job->list->all.at; other < node; other++)
        if (other->rows == out->rows)
            return false;
    return true;
}

static bool reserve_results(const struct job *job) {
    const struct nodes *part = &job->excerpt.part;
    for (const struct node *copy = part->all.at; copy <= last_node(part); copy++) {
        struct node *node = original(job, copy);
        bool is_written = copy->is_output || (copy->operation != OP_INPUT &&
                                              operations[copy->operation].manner == AS_LANES);
        if (is_written && !node->rows)
            node->rows = may_write_in_place(job, node)
                             ? node->destination->rows
                             : rows_allocate(node_bytes(part->set, node), part->fault);
        if (is_written && !node->rows)
            return false;
    }
    return true;
}

/* Outside a bootstrap, a table is one of the user's matrices. */
static const struct key_rows *find_key(const struct job *job, const struct key_spec *spec) {
    const struct nodes *part = &job->excerpt.part;
    bool bootstraps = operations[last_node(part)->operation].manner != AS_GRAPH;
    if (!bootstraps && key_is_table(spec->id)) {
        const struct keyring *tables =
            matrix_tables(node_at(part, node_of_port(spec->id.index)), part->set, &job->set->ring,
                          job->runtime->team, part->fault);
        return tables ? &tables->keys[spec->id.variant].rows : NULL;
    }
    const struct key_rows *rows = keyring_find(&job->keys->keyring, spec->id, spec->shape);
    return rows || blame_missing_key(job->keys, spec->id, bootstraps, part->fault) ? rows : NULL;
}

static bool bind_keys(const struct job *job, struct routine *routine) {
    const struct computation *c = &routine->computation;
    for (size_t i = 0; i < c->keys.count; i++)
        if (!(routine->ports[c->keys.at[i].port] = (void *)find_key(job, &c->key_specs.at[i])))
            return false;
    return true;
}

static bool find_diagonals(const struct job *job) {
    const struct nodes *part = &job->excerpt.part;
    for (struct node *node = part->all.at; node <= last_node(part); node++)
        if (node->operation == OP_DIAGONALS &&
            !(node->weights = encoded_diagonals(part, node, &job->set->ring, job->runtime->team)))
            return false;
    return true;
}

/* Does all that can fail on one rank alone, so that ranks can agree before any message. */
static bool prepare(struct job *job) {
    const struct nodes *part = &job->excerpt.part;
    job->ready = NULL;
    if (operations[last_node(part)->operation].manner == AS_MESSAGE)
        return reserve_results(job);
    job->ready = cache_routine(&job->runtime->cache, job->set, part, part->fault);
    return job->ready && bind_keys(job, job->ready->routine) && find_diagonals(job) &&
           (team_reserve(job->runtime->team, &job->ready->routine->schedule) ||
            out_of_memory(part->fault, "the workers' buffers")) &&
           reserve_results(job);
}

static void replay(const struct job *job) {
    const struct nodes *part = &job->excerpt.part;
    struct cached_routine *entry = job->ready;
    for (node_id id = 1; id <= part->all.count; id++) {
        entry->routine->ports[rows_port(id)] = original(job, node_at(part, id))->rows;
        entry->routine->ports[node_port(id)] = node_at(part, id);
    }
    team_replay(job->runtime->team, &entry->routine->schedule, entry->routine->ports);
    entry->replays = 1 + (entry->call == job->runtime->calls ? entry->replays : 0);
    entry->call = job->runtime->calls;
    if (job->runtime->observer.replayed)
        job->runtime->observer.replayed(job->runtime->observer.context, entry->routine);
}

/* Frees each result after its last reader, so that memory follows the values that are alive. */
static void release_spent_rows(const struct job *job) {
    const struct nodes *part = &job->excerpt.part;
    for (const struct node *copy = part->all.at; copy <= last_node(part); copy++) {
        struct node *node = original(job, copy);
        if (node->operation != OP_INPUT && !node->is_output &&
            node->last_reader <= job->excerpt.end) {
            free(node->rows);
            node->rows = NULL;
        }
    }
}

static bool prepare_all(struct job *job) {
    bool ready = true;
    while (ready && next_excerpt(&job->excerpt))
        ready = prepare(job);
    job->excerpt.end = 0;
    return ready && !job->list->failed;
}

static bool run_all(struct job *job) {
    uint64_t start = clock_nanos();
    bool is_long = false;
    job->runtime->calls++;
    while (next_excerpt(&job->excerpt)) {
        if (!prepare(job))
            return false;
        if (job->ready)
            replay(job);
        else if (!pass_message(job->runtime, job->list, last_node(&job->excerpt.part)->original))
            return false;
        release_spent_rows(job);
        /* A call reports only once it has proved long. */
        double fraction = (double)job->excerpt.end / (double)job->list->all.count;
        is_long = is_long || (fraction < 1 && seconds_since(start) > 0.1);
        if (is_long && !progress_advance(job->progress, "computing", fraction, job->list->fault))
            return false;
    }
    return !job->list->failed;
}

static bool begin(struct job *job) {
    cache_begin_call(&job->runtime->cache);
    return !job->list->failed &&
           (job->set = runtime_set(job->runtime, job->list->set, job->list->fault));
}

static bool finish(struct job *job, bool done) {
    struct nodes *list = job->list;
    for (struct node *node = list->all.at; node < list->all.at + list->all.count; node++)
        if (done && node->destination)
            ciphertext_assign(node->destination, &job->keys->lineage, node->facts, node->rows);
        else if (node->operation != OP_INPUT &&
                 !(node->destination && node->rows == node->destination->rows))
            free(node->rows);
    nodes_free(&job->excerpt.part);
    nodes_free(list);
    return done;
}

bool execute(tutti_runtime *runtime, const tutti_keys *keys, struct nodes *list) {
    return execute_reporting(runtime, keys, list,
                             list->failed ? (struct progress){0} : runtime->progress);
}

bool execute_reporting(tutti_runtime *runtime, const tutti_keys *keys, struct nodes *list,
                       struct progress progress) {
    struct job job = {runtime, keys, list, progress, .excerpt = excerpts_of(list)};
    return finish(&job, !list->failed && runtime_enter(runtime, list->fault) &&
                            runtime_leave(runtime, begin(&job) && run_all(&job)));
}

bool execute_together(tutti_runtime *runtime, const tutti_keys *keys, struct nodes *list,
                      uint64_t details) {
    struct job job = {runtime, keys, list, runtime->progress, .excerpt = excerpts_of(list)};
    if (!runtime_enter(runtime, list->fault))
        return finish(&job, false);
    bool ready = begin(&job) && prepare_all(&job);
    bool agreed = ranks_agree(runtime, ready, claim_of(&keys->lineage, details), list->fault);
    return finish(&job, runtime_leave(runtime, agreed && ready && run_all(&job)));
}
