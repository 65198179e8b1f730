#include "tests/fuzz/fuzz.h"

#include "runtime/compiler/bristol.h"
#include "runtime/routines/plan_file.h"
#include "runtime/sets/resolve.h"
#include "tools/cli/values/value_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Files carry a set as its recipe, which must therefore give the same set again. */
void fuzz_set(struct bytes text) {
    struct recipe recipe;
    struct set set, again;
    struct fault fault;
    if (!recipe_parse(&recipe, "set", text.at, text.count, &fault) ||
        !recipe_resolve(&recipe, &set, &fault)) {
        check_message(fault.message);
        return;
    }
    INSIST(recipe_of_set(&recipe, &set, &fault) && recipe_resolve(&recipe, &again, &fault));
    INSIST(sets_are_equal(&again, &set) && strcmp(again.name, set.name) == 0);
}

static bool parse_plan(struct bytes text, struct plan *plan) {
    static struct topology topology;
    struct fault fault;
    unsigned threads = 0;
    INSIST(topology.cpu_count || topology_open(&topology, FUZZ_MACHINE, &fault));
    struct staged file = stage_file(text);
    bool read = plan_read(plan, file.path, &topology, &threads, &fault);
    unstage(file);
    if (!read)
        check_message(fault.message);
    return read;
}

/* A plan's pools lie within its workers, and it can be printed and read again. */
void fuzz_plan(struct bytes text) {
    struct plan plan, again;
    if (!parse_plan(text, &plan))
        return;
    for (const struct pool *pool = plan.crew.pools; pool < plan.crew.pools + STAGE_COUNT; pool++)
        INSIST(pool->count > 0 && (uint64_t)pool->first + pool->count <= plan.crew.workers);
    char *printed;
    size_t size;
    FILE *file = open_memstream(&printed, &size);
    plan_print(&plan, file);
    fclose(file);
    INSIST(parse_plan((struct bytes){printed, size}, &again));
    INSIST(again.interleaved_stages == plan.interleaved_stages);
    free(printed);
}

static void parse_values(struct bytes text, struct value_rules rules) {
    struct value_list list;
    struct fault fault;
    if (values_read((struct value_source){"values", {text.at, text.count}, NULL}, rules, &list,
                    &fault)) {
        INSIST(list.count <= rules.most);
        INSIST(rules.kind != VALUES_TABLE || list.count % rules.columns == 0);
        for (size_t i = 0; i < list.count; i++)
            INSIST(rules.kind == VALUES_BITS ? list.at[i] == 0 || list.at[i] == 1
                                             : fabs(list.at[i]) <= rules.largest);
    } else {
        check_message(fault.message);
    }
    value_list_free(&list);
}

void fuzz_values(struct bytes text) {
    for (enum value_kind kind = 0; kind <= VALUES_TABLE; kind++)
        for (enum comma comma = 0; comma <= COMMA_SEPARATOR; comma++)
            parse_values(
                text, (struct value_rules){kind, comma, .most = 16, .largest = 1e6, .columns = 2});
    parse_values(text, (struct value_rules){.most = 16, .largest = 1e6, .column = "x"});
    parse_values(text, (struct value_rules){.most = 16, .largest = 1e6, .column = "2"});
    parse_values(text, (struct value_rules){.most = 16, .largest = 1e6, .column = "0"});
    parse_values(text, (struct value_rules){.most = 16, .largest = 1e6, .lines = {2, 4}});
    parse_values(text,
                 (struct value_rules){.most = 16, .largest = 1e6, .column = "1", .lines = {3, 0}});
    for (unsigned first = 0; first < 4; first += 3)
        parse_values(text, (struct value_rules){VALUES_TABLE, .most = 16, .largest = 1e6,
                                                .columns = 2, .lines = {first, 0},
                                                .names = (const char *[]){"x", "y"}});
}

void fuzz_circuit(struct bytes text) {
    struct fault fault;
    tutti_circuit *c = circuit_parse("input", text.at, text.count, &fault);
    if (!c)
        check_message(fault.message);
    for (size_t i = 0; c && i < c->gates.count; i++)
        INSIST(c->gates.at[i].output < c->wires && c->gates.at[i].inputs[0] < c->wires &&
               c->gates.at[i].inputs[1] < c->wires);
    circuit_destroy(c);
}
