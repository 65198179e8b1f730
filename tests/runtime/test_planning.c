/* Real sets planned for the paper's machine, with neither its cores nor any keys. */
#include "tests/runtime/support.h"

#include "runtime/sizing/budget.h"

enum { NODES = 6, CORES = 192, THREADS = 384 };

static const uint64_t mebibyte = 1 << 20, gibibyte = 1 << 30;

struct planned {
    struct topology topology;
    struct plan plan;
    struct ring ring;
    struct routine *routine;
    const struct graph *graph;
    const struct span *spans;
};

static void plan_bootstrap(struct planned *p, struct set set) {
    assert_true(topology_from_synthetic(&p->topology, "package:2 numa:3 core:32 pu:2"));
    assert_true(ring_init(&p->ring, &set, isa_best()));
    plan_default(&p->plan, &p->topology, THREADS);
    p->routine = typical_routine(&set, &p->ring, &p->plan, 1, &(struct fault){0});
    check(p->routine, "no memory");
    p->graph = &p->routine->computation.r.graph;
    p->spans = p->routine->schedule.planned;
}

static void planned_free(struct planned *p) {
    routine_free(p->routine);
    ring_free(&p->ring);
    topology_free(&p->topology);
}

static void for_both_circuits(const char *name, void (*test)(const struct planned *)) {
    for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++) {
        struct planned p;
        plan_bootstrap(&p, set_with(name, "circuit = %s", circuit_names[circuit]));
        test(&p);
        planned_free(&p);
    }
}

static void assert_pools(const struct planned *p) {
    uint64_t nodes[STAGE_COUNT] = {0}, sockets[STAGE_COUNT] = {0};
    for (size_t i = 0; i < p->graph->tasks.count; i++) {
        const struct cpu *cpu = crew_cpu(&p->plan.crew, p->spans[i].worker);
        assert_int_equal(cpu->sibling, 0);
        nodes[p->graph->tasks.at[i].stage] |= (uint64_t)1 << cpu->node;
        sockets[p->graph->tasks.at[i].stage] |= (uint64_t)1 << cpu->package;
    }
    assert_int_equal(p->plan.crew.pools[STAGE_ACCMUL].count, CORES);
    assert_int_equal(__builtin_popcountll(nodes[STAGE_ACCMUL]), NODES);
    assert_int_equal(__builtin_popcountll(sockets[STAGE_TRACE]), 1);
    assert_int_equal(sockets[STAGE_PRODUCT], sockets[STAGE_TRACE]);
}

TEST(accmul_spans_the_nodes_and_the_rest_keeps_to_a_socket) {
    for_both_circuits("S13", assert_pools);
}

/* Writers are recorded before readers, so one pass finds when each value is complete. */
static void assert_dependencies(const struct planned *p) {
    const struct graph *graph = p->graph;
    double *complete = calloc(graph->values.count + 1, sizeof *complete);
    check(complete, "no memory");
    for (size_t i = 0; i < graph->tasks.count; i++) {
        const struct task *task = &graph->tasks.at[i];
        for (uint32_t k = 0; k < task->access_count; k++) {
            struct access access = graph->accesses.at[task->first_access + k];
            double *ready = &complete[access.value];
            if (access.writes)
                *ready = fmax(*ready, p->spans[i].end);
            else
                check(p->spans[i].start >= *ready &&
                          (*ready > 0 || graph_is_bound(graph, access.value)),
                      "task %zu, %s, starts before its input exists", i, task->name);
        }
    }
    free(complete);
}

TEST(no_task_starts_before_its_inputs) {
    for_both_circuits("S13", assert_dependencies);
}

static int by_offset(const void *a, const void *b) {
    size_t x = ((const struct anchor *)a)->offset, y = ((const struct anchor *)b)->offset;
    return (x > y) - (x < y);
}

/* Anchors in the bootstrapping key, with offsets from its beginning. Returns their number. */
static size_t collect_anchors(const struct planned *p, struct anchor *anchors) {
    const struct computation *c = &p->routine->computation;
    size_t count = 0, position = 0;
    for (size_t k = 0; k < c->keys.count; k++) {
        if (c->key_specs.at[k].id.kind != KEY_ACCUMULATOR)
            continue;
        for (size_t i = 0; i < p->graph->tasks.count; i++) {
            struct anchor anchor = p->graph->tasks.at[i].anchor;
            anchor.offset += position;
            if (anchor.bytes && anchor.port == c->keys.at[k].port)
                anchors[count++] = anchor;
        }
        position += key_bytes(&p->ring, c->key_specs.at[k].shape);
    }
    return count;
}

static void assert_anchors_tile(const struct planned *p, uint64_t paper_bytes) {
    const struct computation *c = &p->routine->computation;
    struct anchor *anchors = calloc(p->graph->tasks.count, sizeof *anchors);
    check(anchors, "no memory");
    size_t count = collect_anchors(p, anchors), covered = 0;
    qsort(anchors, count, sizeof *anchors, by_offset);
    for (size_t i = 0; i < count; covered += anchors[i++].bytes)
        assert_int_equal(anchors[i].offset, covered);
    assert_int_equal(covered, computation_key_bytes(c, KEY_ACCUMULATOR));
    if (c->set->circuit == CIRCUIT_PAPER)
        assert_int_equal(covered, paper_bytes);
    free(anchors);
}

static void assert_s13_anchors(const struct planned *p) {
    assert_anchors_tile(p, 64 * mebibyte);
}

TEST(anchors_cover_the_key_exactly_once) {
    for_both_circuits("S13", assert_s13_anchors);
}

TEST(anchors_reach_beyond_32_bits) {
    struct planned p;
    plan_bootstrap(&p, set_with("HT15", "circuit = paper"));
    assert_anchors_tile(&p, 36 * gibibyte);
    assert_dependencies(&p);
    planned_free(&p);
}

TEST(shared_rows_are_anchored_once_and_wait_for_their_inputs) {
    static const char *const layouts[] = {"share = 4", "share = 64", "share = 4\nslots = 256"};
    for (size_t i = 0; i < COUNT(layouts); i++) {
        struct planned p;
        plan_bootstrap(&p, set_with("LL13", "%s", layouts[i]));
        assert_anchors_tile(&p, 0);
        assert_dependencies(&p);
        planned_free(&p);
    }
}

static struct footprint predicted(struct set set, const struct plan *plan) {
    struct footprint footprint;
    struct fault fault;
    check(predict_footprint(&footprint, &set, plan, &fault), "%s", fault.message);
    return footprint;
}

static struct footprint ht15_footprint(const struct plan *plan, unsigned long cosets) {
    return predicted(set_with("HT15", "circuit = paper\ncosets = %lu", cosets), plan);
}

TEST(a_refusal_names_cosets_that_fit) {
    tutti_runtime *runtime = runtime_with(1, NULL);
    const struct plan *plan = &runtime->plan;
    struct memory_limit limit = {23 * gibibyte, "a small machine"};
    struct set set = set_with("HT15", "circuit = paper");
    struct footprint whole = ht15_footprint(plan, 1);
    struct fault fault;
    assert_true(check_footprint(&whole, &set, plan,
                                (struct memory_limit){64 * gibibyte, "a large one"}, &fault));
    assert_false(check_footprint(&whole, &set, plan, limit, &fault));
    assert_int_equal(fault.kind, FAULT_MEMORY);
    assert_mentions(fault.message, "a small machine leaves 23 GiB");
    const char *advice = strstr(fault.message, "--cosets ");
    check(advice, "no advice in '%s'", fault.message);
    unsigned long cosets = strtoul(advice + strlen("--cosets "), NULL, 10);
    struct footprint advised = ht15_footprint(plan, cosets);
    assert_in_range(footprint_bytes(&advised), 36 * gibibyte / cosets, limit.bytes);
    tutti_runtime_free(runtime);
}

/* Refuses `set` with a little more memory than `fitting` needs. */
static void assert_advice(struct set set, struct set fitting, const char *advice) {
    tutti_runtime *runtime = runtime_with(1, NULL);
    struct footprint whole = predicted(set, &runtime->plan),
                     smaller = predicted(fitting, &runtime->plan);
    struct memory_limit limit = {footprint_bytes(&smaller) / 97 * 100, "a small machine"};
    struct fault fault;
    assert_false(check_footprint(&whole, &set, &runtime->plan, limit, &fault));
    assert_mentions(fault.message, advice);
    assert_mentions(fault.message, size_text((double)footprint_bytes(&smaller)).text);
    tutti_runtime_free(runtime);
}

TEST(a_refusal_names_the_least_share_that_fits) {
    struct set fitting = set_with("LL13", "share = 4");
    assert_advice(set_with("LL13", "share = 1"), fitting, "with --share 4 would fit");
    assert_advice(set_with("LL13", "revision = 1"), fitting,
                  "with revision = 4 in the set file and --share 4 would fit");
}

TEST(a_refusal_names_fewer_slots_with_a_share_that_they_allow) {
    assert_advice(set_with("LL13", "share = 64"), set_with("LL13", "slots = 1024\nshare = 16"),
                  "with --slots 1024 --share 16 would fit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accmul_spans_the_nodes_and_the_rest_keeps_to_a_socket),
        cmocka_unit_test(no_task_starts_before_its_inputs),
        cmocka_unit_test(anchors_cover_the_key_exactly_once),
        cmocka_unit_test(anchors_reach_beyond_32_bits),
        cmocka_unit_test(shared_rows_are_anchored_once_and_wait_for_their_inputs),
        cmocka_unit_test(a_refusal_names_cosets_that_fit),
        cmocka_unit_test(a_refusal_names_the_least_share_that_fits),
        cmocka_unit_test(a_refusal_names_fewer_slots_with_a_share_that_they_allow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
