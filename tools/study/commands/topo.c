#include "runtime/routines/fit.h"
#include "runtime/routines/plan_file.h"
#include "sched/cpu_list.h"
#include "tools/cli/files.h"
#include "tools/study/analysis.h"
#include "tools/study/commands/machine.h"
#include "tools/study/commands/print.h"
#include "tools/study/layout.h"

#include <stdlib.h>

static const json_t *cpu_of_core(const json_t *core, size_t sibling) {
    return json_array_get(json_object_get(core, "cpus"), sibling);
}

static bool same_field(const json_t *a, const json_t *b, const char *key) {
    const json_t *x = json_object_get(a, key), *y = json_object_get(b, key);
    return x == y || json_equal(x, y);
}

/* Cores share a line if their CPUs of one sibling rank are alike. */
static bool alike(const json_t *a, const json_t *b, size_t sibling) {
    return cpu_of_core(b, sibling) && same_field(a, b, "l3") && same_field(a, b, "slow") &&
           same_field(cpu_of_core(a, sibling), cpu_of_core(b, sibling), "stages");
}

static void print_numbers(const json_t *cores, size_t first, size_t end, size_t sibling,
                          const char *key) {
    uint16_t numbers[MAX_WORKERS];
    unsigned count = 0;
    for (size_t i = first; i < end && count < MAX_WORKERS; i++)
        numbers[count++] = (uint16_t)number_in(cpu_of_core(json_array_get(cores, i), sibling), key);
    cpu_list_print(numbers, count, stdout);
}

static void print_cores(const json_t *cores, size_t first, size_t end, size_t sibling) {
    const json_t *core = json_array_get(cores, first),
                 *stages = json_object_get(cpu_of_core(core, sibling), "stages");
    printf("    L3 %.0f, %s%s, CPUs ", number_in(core, "l3"),
           json_is_true(json_object_get(core, "slow")) ? "slow " : "",
           sibling ? "SMT siblings" : "cores");
    print_numbers(cores, first, end, sibling, "id");
    printf(stages ? ": workers " : ": idle");
    if (stages)
        print_numbers(cores, first, end, sibling, "worker");
    for (size_t i = 0; i < json_array_size(stages); i++)
        printf("%s%s", i ? ", " : " run ", json_string_value(json_array_get(stages, i)));
    putchar('\n');
}

static void print_node(const json_t *node) {
    enum { MAX_SIBLINGS = 8 };
    const json_t *cores = json_object_get(node, "cores");
    printf("  node %.0f: %s", number_in(node, "id"),
           size_text(number_in(node, "memory_bytes")).text);
    if (number_in(node, "key_row_bytes") > 0)
        printf(", holds %s of key rows", size_text(number_in(node, "key_row_bytes")).text);
    putchar('\n');
    for (size_t sibling = 0; sibling < MAX_SIBLINGS; sibling++)
        for (size_t first = 0, end; first < json_array_size(cores); first = end) {
            const json_t *core = json_array_get(cores, first);
            for (end = first + 1;
                 cpu_of_core(core, sibling) && alike(core, json_array_get(cores, end), sibling);)
                end++;
            if (cpu_of_core(core, sibling))
                print_cores(cores, first, end, sibling);
        }
}

static void print_tree(const json_t *report) {
    size_t i, j;
    json_t *socket, *node;
    print_machine(json_object_get(report, "machine"));
    json_array_foreach (json_object_get(report, "sockets"), i, socket) {
        printf("socket %.0f\n", number_in(socket, "id"));
        json_array_foreach (json_object_get(socket, "nodes"), j, node)
            print_node(node);
    }
}

static void show(const struct arguments *arguments, const struct plan *plan,
                 const struct routine *bootstrap) {
    if (given(arguments, FLAG_INI)) {
        plan_print(plan, stdout);
        return;
    }
    json_t *report = layout_report(plan, bootstrap);
    put(report, "machine", machine_report(plan->crew.topology));
    put(json_object_get(report, "machine"), "costs", costs_report(plan->crew.topology));
    put(report, "plan", plan_report(plan));
    if (bootstrap)
        put(report, "set", set_report(&bootstrap->set));
    (given(arguments, FLAG_JSON) ? print_json : print_tree)(report);
    json_decref(report);
}

static bool show_fitted(const struct arguments *arguments, const struct plan *plan) {
    tutti_set *set = open_set(arguments, 0);
    if (!set)
        return false;
    struct ring ring;
    struct routine *bootstrap = ring_init(&ring, &set->set, isa_best())
                                    ? plan_bootstrap(&set->set, &ring, plan, &(struct fault){0})
                                    : NULL;
    bool shown = bootstrap != NULL;
    if (shown)
        show(arguments, &bootstrap->plan, bootstrap);
    else
        complain("out of memory for the task graph");
    routine_free(bootstrap);
    ring_free(&ring);
    tutti_set_free(set);
    return shown;
}

static void write_text(FILE *file, const void *text) {
    fputs(text, file);
}

static bool save(const char *path, const struct topology *topology) {
    char *xml = topology_to_xml(topology, MEASURED_COSTS);
    if (!xml)
        return !complain("hwloc cannot write this machine as XML");
    bool saved = save_file(path, write_text, xml);
    free(xml);
    return saved;
}

static bool describe(const struct arguments *arguments, struct machine *machine,
                     const char *save_path) {
    struct fault fault;
    struct plan plan;
    unsigned threads;
    if (!open_machine(machine, arguments, save_path != NULL, &fault) ||
        !open_plan(&plan, machine, arguments, 0, &threads, &fault))
        return !complain(fault.message);
    if (save_path && !save(save_path, &machine->topology))
        return false;
    if (given(arguments, FLAG_SET))
        return show_fitted(arguments, &plan);
    show(arguments, &plan, NULL);
    return true;
}

static int run_topo(const struct arguments *arguments) {
    struct machine machine = {0};
    const char *save_path = text_of(arguments, FLAG_SAVE, 0);
    if (save_path && given(arguments, FLAG_MACHINE))
        usage_error("--save measures this machine, so it takes no --machine");
    if (given(arguments, FLAG_INI) && given(arguments, FLAG_JSON))
        usage_error("--ini and --json are two formats; give one");
    bool done =
        can_write(arguments, save_path, TEXT_MACHINE) && describe(arguments, &machine, save_path);
    topology_free(&machine.topology);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command topo_command = {
    .name = "topo",
    .summary = "Show the machine, and where workers and key rows go.\nWith --set, the plan is "
               "fitted to that set.",
    .example = "tutti topo --set LL13 --save this-machine.xml",
    .flags = FLAGS(SET_FLAGS, MACHINE_FLAGS, FLAG_SAVE, FLAG_FORCE, FLAG_INI, FLAG_JSON),
    .run = run_topo,
};
