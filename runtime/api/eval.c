/* The public operations on ciphertexts. Each builds a short list of nodes, and executes it. */
#include "runtime/api/checks.h"
#include "runtime/executor/cluster.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/compose.h"
#include "runtime/nodes/judgement.h"
#include "runtime/nodes/lookups.h"
#include "runtime/nodes/matrix.h"
#include "runtime/nodes/polynomials.h"
#include "runtime/nodes/refresh.h"
#include "runtime/nodes/shard.h"

#include <stdlib.h>
#include <tutti/table.h>

enum { MAX_BATCH = 1 << 16 };

struct call {
    const tutti_keys *keys;
    struct nodes list;
    struct fault fault;
    const char *remedy; /* for a result with no bit left, if the operation has its own */
};

static node_id slots_of(struct call *call, const tutti_ciphertext *x) {
    call->list.failed = call->list.failed || !require_ckks(call->list.set, &call->fault) ||
                        !check_lineage(x, &call->keys->lineage, "keys are", &call->fault);
    return call->list.failed ? 0 : nodes_input(&call->list, x->facts, x->rows);
}

static node_id operand(struct call *call, const tutti_ciphertext *x) {
    node_id input = slots_of(call, x);
    if (input && x->units)
        return nodes_fail(&call->list, FAULT_INVALID,
                          "the ciphertext belongs to a program that gives each value a unit of its "
                          "own, so nothing else can compute on it; make this step part of the "
                          "program, or compile that with stated ranges in place of samples");
    return input;
}

/* Unless the arguments are `valid`, the call has failed, and none of them is read. */
static node_id begin(struct call *call, bool valid, const tutti_keys *keys,
                     const tutti_ciphertext *x) {
    call->keys = keys;
    call->remedy = NULL;
    call->list =
        (struct nodes){valid ? &keys->lineage.set : NULL, .fault = &call->fault, .failed = !valid};
    return x ? operand(call, x) : 0;
}

/* Fails the call unless the result is sure to be right. A copy is as good as its original. */
static node_id judged(struct call *call, node_id result) {
    struct nodes *list = &call->list;
    if (!list->failed && node_at(list, result)->operation != OP_INPUT)
        list->failed =
            !judge_result(list->set, &node_at(list, result)->facts, call->remedy, list->fault);
    return list->failed ? 0 : result;
}

static tutti_status end(struct call *call, tutti_runtime *runtime, node_id result,
                        tutti_ciphertext *out, tutti_error *error) {
    nodes_output(&call->list, judged(call, result), out);
    return status_of(execute(runtime, call->keys, &call->list), &call->fault, error);
}

static node_id with_operand(struct call *call, enum operation operation, node_id x,
                            const tutti_ciphertext *y) {
    bool is_same = x && node_at(&call->list, x)->rows == y->rows;
    return nodes_add(&call->list,
                     (struct node){operation, .inputs = {x, is_same ? x : operand(call, y)}});
}

tutti_status tutti_add(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                       const tutti_ciphertext *y, tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, y, out), keys, x);
    return end(&call, runtime, with_operand(&call, OP_ADD, input, y), out, error);
}

tutti_status tutti_subtract(tutti_runtime *runtime, const tutti_keys *keys,
                            const tutti_ciphertext *x, const tutti_ciphertext *y,
                            tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, y, out), keys, x);
    return end(&call, runtime, with_operand(&call, OP_SUBTRACT, input, y), out, error);
}

tutti_status tutti_multiply(tutti_runtime *runtime, const tutti_keys *keys,
                            const tutti_ciphertext *x, const tutti_ciphertext *y,
                            tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, y, out), keys, x);
    return end(&call, runtime, with_operand(&call, OP_MULTIPLY, input, y), out, error);
}

tutti_status tutti_add_plain(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, const double *values, size_t count,
                             tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, values, out), keys, x);
    struct node node = {OP_ADD_PLAIN, {input}, .values = {values, count}};
    return end(&call, runtime, nodes_add(&call.list, node), out, error);
}

tutti_status tutti_multiply_plain(tutti_runtime *runtime, const tutti_keys *keys,
                                  const tutti_ciphertext *x, const double *values, size_t count,
                                  tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, values, out), keys, x);
    struct node node = {OP_MULTIPLY_PLAIN, {input}, .values = {values, count}};
    return end(&call, runtime, nodes_add(&call.list, node), out, error);
}

tutti_status tutti_add_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                const tutti_ciphertext *x, double constant, tutti_ciphertext *out,
                                tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, x);
    return end(&call, runtime, input ? nodes_add_constant(&call.list, input, constant) : 0, out,
               error);
}

tutti_status tutti_multiply_constant(tutti_runtime *runtime, const tutti_keys *keys,
                                     const tutti_ciphertext *x, double constant,
                                     tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, x);
    return end(&call, runtime, input ? nodes_multiply_constant(&call.list, input, constant) : 0,
               out, error);
}

tutti_status tutti_chebyshev(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, const double *coefficients, size_t count,
                             double low, double high, tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call,
                          REQUIRE(&call.fault, runtime, keys, x, coefficients, out) &&
                              require_reals(&keys->lineage.set, &call.fault),
                          keys, x);
    struct values series = {coefficients, count};
    call.remedy =
        "lower the degree, which amplifies noise, scale small values up before encrypting them";
    return end(&call, runtime,
               nodes_checked_polynomial(&call.list, input, series, (struct range){low, high}), out,
               error);
}

static const char remedy_for_a_sum[] =
    "make the keys with fewer slots, since a sum adds the noise of all";

tutti_status tutti_sum(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                       tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, x);
    call.remedy = remedy_for_a_sum;
    return end(&call, runtime, input ? nodes_sum(&call.list, input, &keys->rotations) : 0, out,
               error);
}

tutti_status tutti_total(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                         tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, x);
    call.remedy = remedy_for_a_sum;
    return end(&call, runtime, input ? nodes_total(&call.list, input, &keys->rotations) : 0, out,
               error);
}

tutti_status tutti_rotate(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                          int64_t steps, tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, x);
    return end(&call, runtime, input ? nodes_rotate(&call.list, input, steps, &keys->rotations) : 0,
               out, error);
}

tutti_status tutti_rotate_values(tutti_runtime *runtime, const tutti_keys *keys,
                                 const tutti_ciphertext *x, int64_t steps, tutti_ciphertext *out,
                                 tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, x);
    return end(&call, runtime,
               input ? nodes_rotate_values(&call.list, input, steps, &keys->rotations) : 0, out,
               error);
}

tutti_status tutti_matvec(tutti_runtime *runtime, const tutti_keys *keys,
                          const tutti_matrix *matrix, const tutti_ciphertext *x,
                          tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call,
                          REQUIRE(&call.fault, runtime, keys, matrix, x, out) &&
                              require_reals(&keys->lineage.set, &call.fault),
                          keys, x);
    return end(&call, runtime,
               input ? nodes_matrix(&call.list, input, (tutti_matrix *)matrix, 1, &keys->rotations)
                     : 0,
               out, error);
}

tutti_status tutti_matrix_create(const double *entries, size_t rows, size_t columns,
                                 tutti_matrix **matrix, tutti_error *error) {
    struct fault fault;
    tutti_matrix *made =
        REQUIRE(&fault, entries, matrix) ? matrix_create(entries, rows, columns, &fault) : NULL;
    if (made)
        *matrix = made;
    return status_of(made, &fault, error);
}

void tutti_matrix_free(tutti_matrix *matrix) {
    matrix_destroy(matrix);
}

tutti_status tutti_conjugate(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    node_id input = begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, x);
    return end(&call, runtime,
               nodes_add(&call.list, (struct node){OP_CONJUGATE, .inputs = {input}}), out, error);
}

/* The slots keep their values, and so their units. */
tutti_status tutti_lower(tutti_runtime *runtime, const tutti_keys *keys, const tutti_ciphertext *x,
                         unsigned levels, tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    struct unit *units = NULL;
    begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, NULL);
    node_id input = slots_of(&call, x);
    if (input && levels > tutti_ciphertext_levels(x))
        input = nodes_fail(
            &call.list, FAULT_LEVEL,
            "the ciphertext has %u of the set's levels left, and only a bootstrap adds levels",
            tutti_ciphertext_levels(x));
    call.list.failed = !input || !copy_units(x->units, x->facts.count, &units, &call.fault);
    tutti_status status =
        end(&call, runtime,
            input ? nodes_lower(&call.list, input, call.list.set->entry_level + levels) : 0, out,
            error);
    if (status == TUTTI_OK)
        out->units = units;
    else
        free(units);
    return status;
}

/* ---- Bootstraps, which ranks share ---- */

static bool bootstrap(tutti_runtime *runtime, struct call *call, const tutti_ciphertext *const *x,
                      tutti_ciphertext *const *out, size_t count) {
    const struct transport *t = &runtime->transport;
    node_id *nodes = calloc(count, sizeof *nodes);
    call->list.failed = !nodes && !out_of_memory(&call->fault, "the batch");
    for (size_t i = 0; nodes && t->rank == 0 && i < count; i++)
        nodes[i] = operand(call, x[i]);
    if (!call->list.failed)
        add_refreshes(&call->list, nodes, count, t->rank, t->ranks);
    for (size_t i = 0; nodes && t->rank == 0 && i < count; i++)
        judged(call, nodes[i]);
    if (!call->list.failed)
        share_results(&call->list, nodes, count, t->rank, t->ranks);
    for (size_t i = 0; nodes && i < count; i++)
        nodes_output(&call->list, nodes[i], out[i]);
    free(nodes);
    return is_clustered(runtime) ? execute_together(runtime, call->keys, &call->list, count)
                                 : execute(runtime, call->keys, &call->list);
}

tutti_status tutti_bootstrap(tutti_runtime *runtime, const tutti_keys *keys,
                             const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error) {
    struct call call;
    if (x && x->words.type)
        return tutti_operate(runtime, keys, "bootstrap", &(tutti_operand){.encrypted = x}, 1, out,
                             error);
    begin(&call, REQUIRE(&call.fault, runtime, keys, x, out), keys, NULL);
    bool done = call.list.failed ? refuse_on_all_ranks(runtime, &call.fault)
                                 : bootstrap(runtime, &call, &x, &out, 1);
    return status_of(done, &call.fault, error);
}

static bool check_batch(const char *function, const tutti_ciphertext *const *x,
                        tutti_ciphertext *const *out, size_t count, struct fault *fault) {
    if (count > MAX_BATCH)
        return fail(fault, FAULT_INVALID, "a batch of %zu is too large; give at most %d", count,
                    MAX_BATCH);
    return check_ciphertexts(function, x, count, out, count, fault);
}

tutti_status tutti_bootstrap_batch(tutti_runtime *runtime, const tutti_keys *keys,
                                   const tutti_ciphertext *const *x, tutti_ciphertext *const *out,
                                   size_t count, tutti_error *error) {
    struct call call;
    bool valid = REQUIRE(&call.fault, runtime, keys, x, out) &&
                 check_batch(__func__, x, out, count, &call.fault);
    begin(&call, valid, keys, NULL);
    bool done = valid && count > 0 ? bootstrap(runtime, &call, x, out, count)
                                   : ranks_end_call(runtime, valid, &call.fault);
    return status_of(done, &call.fault, error);
}

tutti_status tutti_lookup_batch(tutti_runtime *runtime, const tutti_keys *keys,
                                const tutti_table *const *tables, const tutti_ciphertext *const *x,
                                tutti_ciphertext *const *out, size_t count, tutti_error *error) {
    struct call call;
    begin(&call,
          REQUIRE(&call.fault, runtime, keys, tables, x, out) &&
              check_batch(__func__, x, out, count, &call.fault),
          keys, NULL);
    node_id *inputs =
        call.list.failed ? NULL : nodes_allocate(&call.list, count + 1, sizeof *inputs);
    for (size_t i = 0; i < count && !call.list.failed; i++)
        inputs[i] = !tables[i] ? nodes_fail(&call.list, FAULT_INVALID, "table %zu is NULL", i)
                    : i && x[i] == x[i - 1]
                        ? inputs[i - 1]
                        : nodes_lower(&call.list, operand(&call, x[i]), call.list.set->entry_level);
    for (size_t i = 0; i < count && !call.list.failed; i++)
        if (require_table_range(&call.list, inputs[i]))
            nodes_output(&call.list, judged(&call, nodes_lookup(&call.list, inputs[i], tables[i])),
                         out[i]);
    return status_of(execute(runtime, keys, &call.list), &call.fault, error);
}

tutti_status tutti_lookup(tutti_runtime *runtime, const tutti_keys *keys, const tutti_table *table,
                          const tutti_ciphertext *x, tutti_ciphertext *out, tutti_error *error) {
    return tutti_lookup_batch(runtime, keys, &table, &x, &out, 1, error);
}
