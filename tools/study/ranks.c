#include "tools/study/ranks.h"

#include "runtime/nodes/shard.h"
#include "runtime/routines/excerpt.h"
#include "sched/resources.h"

#include <math.h>

/* The messages that follow one another, on the longest path. */
static json_t *traffic_report(const struct set *set, unsigned ranks, unsigned batch) {
    struct shard last = shard_of(set, ranks - 1, ranks);
    struct node head = head_result(set), result = {.facts.level = set->exit_level};
    size_t products = 0;
    for (unsigned leaves = last.count; leaves < tree_of(set)->leaves(set); leaves *= 2) {
        struct node product = product_result(set, leaves);
        products += node_bytes(set, &product);
    }
    return json_pack("{so so so}", "head_bytes", json_count(batch * node_bytes(set, &head)),
                     "product_bytes", json_count(batch * products), "result_bytes",
                     json_count(batch * node_bytes(set, &result)));
}

struct rank_memory {
    uint64_t keys, peak;
};

bool add_rank_report(json_t *result, tutti_runtime *runtime, const tutti_keys *keys, unsigned batch,
                     struct fault *fault) {
    const struct transport *t = &runtime->transport;
    const struct set *set = &keys->lineage.set;
    put(result, "ranks", json_count(t->ranks > 1 ? t->ranks : 1));
    if (t->ranks <= 1)
        return true;
    struct rank_memory own = {tutti_keys_memory(keys), peak_resident_bytes()}, all[MAX_WEIGHT / 2];
    if (!t->gather(t->context, &own, all, sizeof own))
        return fail(fault, FAULT_SYSTEM, "the ranks cannot report their memory");
    json_t *cluster = traffic_report(set, t->ranks, batch), *shares = json_array();
    for (unsigned rank = 0; rank < t->ranks; rank++)
        json_array_append_new(shares,
                              json_pack("{si sI sI}", "blocks", shard_of(set, rank, t->ranks).count,
                                        "key_bytes", (json_int_t)all[rank].keys, "peak_rss_bytes",
                                        (json_int_t)all[rank].peak));
    put(cluster, "shares", shares);
    put(result, "cluster", cluster);
    return true;
}

/* Times rank 0's head, or else its joins and its tail. Its workers may sleep whenever a message is
 * awaited, so every part may have to wake them. */
static bool time_part(const struct routine *subtree, unsigned batch, bool of_head,
                      double milliseconds[OUTLOOKS]) {
    const struct costs *costs = &subtree->plan.crew.topology->costs;
    struct nodes list = {.set = &subtree->set, .fault = &(struct fault){0}};
    struct excerpt e = excerpts_of(&list);
    bool timed = true;
    add_typical_bootstraps(&list, batch, 0, subtree->plan.ranks);
    while (timed && next_excerpt(&e)) {
        enum operation operation = last_node(&e.part)->operation;
        if (of_head ? operation != OP_HEAD : operation != OP_JOIN && operation != OP_TAIL)
            continue;
        struct routine *part =
            routine_create(&e.part, subtree->computation.r.ring, &subtree->plan, list.fault);
        timed = part && routine_reprice(part, &e.part, list.fault);
        for (enum outlook outlook = 0; timed && outlook < OUTLOOKS; outlook++) {
            milliseconds[outlook] += forecast_nanos(&part->schedule, costs, outlook, NULL) * 1e-6;
            timed = !isnan(milliseconds[outlook]);
        }
        routine_free(part);
    }
    timed = timed && !list.failed;
    nodes_free(&e.part);
    nodes_free(&list);
    return timed;
}

bool simulate_ranks(json_t *result, const struct routine *subtree, unsigned batch,
                    double milliseconds[OUTLOOKS]) {
    unsigned ranks = subtree->plan.ranks;
    double head[OUTLOOKS] = {0}, joins[OUTLOOKS] = {0};
    put(result, "ranks", json_count(ranks > 1 ? ranks : 1));
    if (ranks <= 1)
        return true;
    if (!time_part(subtree, batch, true, head) || !time_part(subtree, batch, false, joins))
        return false;
    json_t *cluster = traffic_report(&subtree->set, ranks, batch);
    put(cluster, "head_ms", json_real(head[HOPEFUL]));
    put(cluster, "subtree_ms", json_real(milliseconds[HOPEFUL]));
    put(cluster, "joins_ms", json_real(joins[HOPEFUL]));
    put(result, "cluster", cluster);
    for (enum outlook outlook = 0; outlook < OUTLOOKS; outlook++)
        milliseconds[outlook] += head[outlook] + joins[outlook];
    return true;
}
