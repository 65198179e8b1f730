/* Products by matrices that span many ciphertexts, against the schoolbook's. */
#include "tests/runtime/programs.h"

#include "kernels/scalar.h"
#include "runtime/compiler/graph/terms.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/blocks.h"
#include "runtime/nodes/verify.h"

#include <stdio.h>
#include <unistd.h>

enum { SLOTS = 64, LONGEST = 200 };

enum filling { DENSE, SPARSE, BANDED, UPPER_ROWS, ALL_EQUAL, EMPTY, FILLINGS };

struct problem {
    size_t height, length; /* of the matrix */
    uint32_t rows;
    enum filling filling;
    bool folds;
    double factor;
    double reach; /* of the operand, or 0 for 1 */
};

/* A matrix, its operand in the clear and encrypted, and room for their product. */
struct example {
    struct problem p;
    const struct set *set;
    size_t width, inputs, results;
    tutti_matrix *matrix;
    double x[LONGEST][MOST_VALUES / 16]; /* by value, and then by row */
    tutti_ciphertext *in[LONGEST], *out[LONGEST];
};

static struct party party_for_blocks(const char *name, unsigned slots, unsigned threads) {
    int64_t steps[32];
    size_t count = 0;
    for (int64_t step = 1; step < slots; step *= 2)
        steps[count++] = step, steps[count++] = slots - step;
    return party_with(set_with(name, "slots = %u", slots), runtime_with(threads, NULL), 1,
                      (struct rotations){steps, count});
}

static double entry_for(struct problem p, size_t row, size_t column) {
    bool is_filled = p.filling == DENSE || (p.filling == SPARSE && random_word() % 40 == 0) ||
                     (p.filling == BANDED && row + 1 >= column && row <= column + 2) ||
                     (p.filling == UPPER_ROWS && row < p.height / 3);
    return p.filling == ALL_EQUAL ? 0.3 : is_filled ? uniform(-1, 1) : 0;
}

static size_t parts_for(size_t length, size_t width) {
    return (length + width - 1) / width;
}

static tutti_matrix *matrix_for(struct problem p) {
    static double entries[LONGEST * LONGEST];
    tutti_matrix *matrix;
    for (size_t i = 0; i < p.height * p.length; i++)
        entries[i] = entry_for(p, i / p.length, i % p.length);
    assert_ok(tutti_matrix_create(entries, p.height, p.length, &matrix, NULL));
    return matrix;
}

static void encrypt_part(const struct party *party, struct example *e, size_t part) {
    double slots[MOST_VALUES];
    size_t count = 0;
    for (size_t i = part * e->width; i < e->p.length && i < (part + 1) * e->width; i++)
        for (size_t row = 0; row < e->p.rows; row++)
            slots[count++] = e->x[i][row];
    tutti_ciphertext_free(e->in[part]);
    e->in[part] = encrypted_some(party, slots, count);
}

static struct example *example_of(const struct party *party, struct problem p) {
    struct example *e = calloc(1, sizeof *e);
    assert_non_null(e);
    e->p = p;
    e->set = &party->set;
    e->width = party->set.slots / p.rows;
    e->inputs = parts_for(p.length, e->width);
    e->results = parts_for(p.height, e->width);
    e->matrix = matrix_for(p);
    for (size_t i = 0; i < p.length; i++)
        random_values(e->x[i], p.rows, -fmax(p.reach, 1), fmax(p.reach, 1));
    for (size_t part = 0; part < e->inputs; part++)
        encrypt_part(party, e, part);
    for (size_t part = 0; part < e->results; part++)
        e->out[part] = empty_ciphertext();
    return e;
}

static void example_free(struct example *e) {
    free_ciphertexts(e->in, e->inputs);
    free_ciphertexts(e->out, e->results);
    tutti_matrix_free(e->matrix);
    free(e);
}

static struct nodes list_for(const struct example *e) {
    static struct fault fault;
    struct nodes list = {.set = e->set, .fault = &fault};
    node_id x[LONGEST], y[LONGEST];
    for (size_t part = 0; part < e->inputs; part++)
        x[part] = nodes_input(&list, e->in[part]->facts, e->in[part]->rows);
    (e->p.folds ? nodes_folded_matrix : nodes_block_matrix)(&list, x, e->matrix, e->p.factor,
                                                            e->p.rows, y);
    for (size_t part = 0; part < e->results; part++)
        nodes_output(&list, nodes_add(&list, (struct node){OP_COPY, {y[part]}, .port = part}),
                     e->out[part]);
    check(!list.failed, "%s", fault.message);
    return list;
}

static void run(const struct party *party, struct nodes list) {
    check(execute(party->runtime, party->keys, &list), "%s", list.fault->message);
}

static double schoolbook(const struct example *e, size_t index, size_t row) {
    double total = 0;
    for (size_t i = 0; index < e->p.height && i < e->p.length; i++)
        total += e->matrix->entries[index * e->p.length + i] * e->x[i][row];
    return e->p.factor * total;
}

/* Every slot must lie within its estimate. Returns the largest share of it that one takes. */
static double check_part(const struct party *party, const struct example *e, size_t part) {
    const struct facts *facts = &e->out[part]->facts;
    double found[MOST_VALUES], share = 0;
    size_t period = 1, length = e->p.height - part * e->width;
    while (period < (facts->padding == PADDING_ZERO ? e->width : e->p.height))
        period *= 2;
    assert_true(e->p.folds || facts->padding == PADDING_ZERO);
    assert_int_equal(facts->count, (length < e->width ? length : e->width) * e->p.rows);
    assert_int_equal(facts->level, e->in[0]->facts.level - 1);
    decrypt_all(party, e->out[part], found);
    for (size_t slot = 0; slot < e->set->slots; slot++) {
        const struct estimate *estimate = slot < facts->count ? &facts->values : &facts->unused;
        double expected =
                   schoolbook(e, part * e->width + slot / e->p.rows % period, slot % e->p.rows),
               error = worst_error(e->set, estimate, e->set->slots);
        check(fabs(found[slot] - expected) <= error && error < 0.05 * fmax(e->p.reach, 1) &&
                  expected >= estimate->range.low && expected <= estimate->range.high,
              "%zu by %zu, filling %d, %u rows, part %zu, slot %zu: %g is not %g within %g",
              e->p.height, e->p.length, e->p.filling, e->p.rows, part, slot, found[slot], expected,
              error);
        share = fmax(share, fabs(found[slot] - expected) / error);
    }
    return share;
}

static double check_example(const struct party *party, const struct example *e) {
    struct nodes list = list_for(e);
    double share = 0;
    check(verify_nodes(&list, list.fault), "%s", list.fault->message);
    run(party, list);
    for (size_t part = 0; part < e->results; part++)
        share = fmax(share, check_part(party, e, part));
    return share;
}

static size_t random_side(void) {
    return (size_t)pow(LONGEST, uniform(0, 1));
}

TEST(any_shape_width_and_filling) {
    for (size_t i = 0; i < 2 * COUNT(tiny_sets); i++) {
        unsigned slots = i % 2 ? SLOTS : TINY_DEGREE / 2;
        struct party party = party_for_blocks(tiny_sets[i / 2], slots, 1 + i % 2);
        double share = 0;
        for (unsigned k = 0; k < 36; k++) {
            struct example *e = example_of(
                &party, (struct problem){random_side(), random_side(),
                                         slots >> random_word() % (floor_log2(slots) + 1),
                                         k % 2 ? DENSE : k / 2 % FILLINGS, random_word() % 2,
                                         .factor = uniform(-0.5, 0.5)});
            share = fmax(share, check_example(&party, e));
            example_free(e);
        }
        assert_true(share > 0.1);
        party_free(&party);
    }
}

/* Large values and weights of a few units make the weights' rounding most of the error. */
TEST(the_estimate_covers_the_rounding_of_small_weights) {
    struct party party = party_for_blocks("tiny", SLOTS, 1);
    double share = 0, unit = 1 / party.set.scales[party.set.exit_level];
    for (unsigned k = 0; k < 24; k++) {
        struct example *e =
            example_of(&party, (struct problem){k % 3 ? 70 : 2, 40, 1U << 2 * (k / 6),
                                                k % 2 ? ALL_EQUAL : DENSE, k % 3 == 0,
                                                unit * pow(100, uniform(0, 1)), 2000});
        share = fmax(share, check_example(&party, e));
        example_free(e);
    }
    assert_true(share > 0.1);
    party_free(&party);
}

TEST(a_huge_row_leaves_the_others_alone) {
    struct party party = party_for_blocks("tiny64", SLOTS, 1);
    for (uint32_t rows = 4; rows <= SLOTS; rows *= 4) {
        struct example *e = example_of(&party, (struct problem){3, 9, rows, .folds = true, 0.5});
        double found[SLOTS];
        e->x[0][1] = 1e5;
        encrypt_part(&party, e, 0);
        run(&party, list_for(e));
        decrypt_all(&party, e->out[0], found);
        for (size_t slot = 0; slot < e->out[0]->facts.count; slot++)
            assert_near(found[slot], schoolbook(e, slot / rows, slot % rows),
                        slot % rows == 1 ? 0.1 : 1e-5);
        example_free(e);
    }
    party_free(&party);
}

/* A short operand is copied only if its unused slots are zero, and a folded product's are not. */
TEST(a_folded_product_may_be_the_next_operand) {
    struct party party = party_for_blocks("tiny64", SLOTS, 1);
    struct example *first = example_of(&party, (struct problem){3, 90, 2, .folds = true, 0.1}),
                   *second = example_of(&party, (struct problem){70, 3, 2, .factor = 1});
    check_example(&party, first);
    assert_int_equal(first->out[0]->facts.padding, PADDING_ANY);
    for (size_t i = 0; i < 6; i++)
        second->x[i / 2][i % 2] = schoolbook(first, i / 2, i % 2);
    tutti_ciphertext *fresh = second->in[0];
    second->in[0] = first->out[0];
    check_example(&party, second);
    second->in[0] = fresh;
    example_free(first);
    example_free(second);
    party_free(&party);
}

TEST(threads_and_instruction_sets_change_no_bit) {
    struct party party = party_for_blocks("tiny64", SLOTS, 1), other = party;
    other.runtime = runtime_with(3, "portable");
    for (uint32_t rows = 2; rows <= SLOTS; rows *= SLOTS / 2) {
        struct example *e = example_of(&party, (struct problem){9, 70, rows, .factor = 0.1});
        tutti_matrix *encoded = e->matrix;
        run(&party, list_for(e));
        uint64_t digest = digest_of(e->out[0]);
        assert_ok(tutti_matrix_create(encoded->entries, 9, 70, &e->matrix, NULL));
        run(&other, list_for(e));
        assert_int_equal(digest_of(e->out[0]), digest);
        tutti_matrix_free(encoded);
        example_free(e);
    }
    tutti_runtime_free(other.runtime);
    party_free(&party);
}

TEST(twins_in_shape_share_their_routines_and_keep_their_own_weights) {
    struct party party = party_for_blocks("tiny", SLOTS, 1);
    for (uint32_t rows = 2; rows <= SLOTS; rows *= SLOTS / 2) {
        struct problem p = {70, 20, rows, .factor = 0.1};
        struct example *e = example_of(&party, p), *twin = example_of(&party, p);
        check_example(&party, e);
        size_t routines = party.runtime->cache.routines.count;
        const void *encoded = e->matrix->blocks;
        check_example(&party, twin);
        check_example(&party, e);
        assert_ptr_equal(e->matrix->blocks, encoded);
        e->p.factor = -0.2;
        check_example(&party, e);
        assert_int_equal(party.runtime->cache.routines.count, routines);
        example_free(e);
        example_free(twin);
    }
    party_free(&party);
}

/* ---- The nodes ---- */

static struct block_work work_in(const struct nodes *list) {
    struct block_work work = {0};
    for (const struct node *node = list->all.at; node < list->all.at + list->all.count; node++) {
        bool is_sum = node->operation == OP_COMBINATION || node->operation == OP_DIAGONALS;
        for (node_id link = node->inputs[0]; is_sum && link; link = node_at(list, link)->inputs[1])
            ++*(node->operation == OP_DIAGONALS ? &work.plain_products : &work.scalar_products);
        work.rescalings += is_sum;
        work.key_switches += node->operation == OP_ROTATE || node->operation == OP_ADD_ROTATED;
    }
    return work;
}

static struct block_work work_for(const struct party *party, struct problem p) {
    struct example *e = example_of(party, p);
    struct nodes list = list_for(e);
    struct block_work work = work_in(&list);
    nodes_free(&list);
    example_free(e);
    return work;
}

TEST(the_forecast_counts_what_is_built_and_zeros_are_skipped) {
    struct party party = party_for_blocks("tiny", SLOTS, 1);
    for (unsigned k = 0; k < 60; k++) {
        struct problem p = {random_side(), random_side(), 1U << k % 7, DENSE, k % 2, .factor = 1};
        struct block_work built = work_for(&party, p),
                          told = (p.folds ? folded_matrix_work
                                          : block_matrix_work)(p.height, p.length, SLOTS, p.rows);
        assert_near(built.scalar_products, told.scalar_products, 0);
        assert_near(built.plain_products, told.plain_products, 0);
        assert_near(built.rescalings, told.rescalings, told.rescalings / 3);
        assert_near(built.key_switches, told.key_switches, 2 + told.key_switches / 3);
    }
    assert_near(work_for(&party, (struct problem){64, 64, 1, BANDED, .factor = 1}).plain_products,
                4, 0);
    assert_near(
        work_for(&party, (struct problem){128, 128, SLOTS, BANDED, .factor = 1}).scalar_products,
        64 * (65 + 66), 0);
    assert_near(block_matrix_work(50000, 128, 4096, 1).plain_products, 13 * 128, 0);
    assert_near(folded_matrix_work(1, 1000000, 4096, 1).plain_products, 245, 0);
    party_free(&party);
}

static struct node *last_of(const struct nodes *list, enum operation operation) {
    struct node *node = list->all.at + list->all.count - 1;
    while (node->operation != operation)
        node--;
    return node;
}

#define assert_invalid(list, kind, change, cause)                                                  \
    do {                                                                                           \
        struct node *node = last_of(&(list), kind), kept = *node;                                  \
        change;                                                                                    \
        assert_false(verify_nodes(&(list), (list).fault));                                         \
        assert_mentions((list).fault->message, cause);                                             \
        *node = kept;                                                                              \
    } while (0)

TEST(the_verifier_refuses_what_would_read_out_of_bounds) {
    struct party party = party_for_blocks("tiny", SLOTS, 1);
    struct example *wide = example_of(&party, (struct problem){20, 40, 4, .factor = 1}),
                   *narrow = example_of(&party, (struct problem){3, 5, SLOTS, .factor = 1});
    struct nodes diagonals = list_for(wide), scalars = list_for(narrow);
    assert_invalid(scalars, OP_LINK, node->place = 5, "a matrix product: its level or one");
    assert_invalid(scalars, OP_LINK, node->place = 3, "a link: its level or one");
    assert_invalid(scalars, OP_LINK, (node->place = -1, node->inputs[1] = 0), "a link: its level");
    assert_invalid(scalars, OP_LINK, node->inputs[0] = node->inputs[1], "takes a link for");
    assert_invalid(scalars, OP_LINK, node->inputs[1] = 1, "takes a link for");
    assert_invalid(scalars, OP_COMBINATION, node->inputs[0] = 1, "takes a link for");
    assert_invalid(scalars, OP_COMBINATION, node->matrix_use.sum = 3, "out of range");
    assert_invalid(scalars, OP_COMBINATION, node->matrix_use.factor = NAN, "out of range");
    assert_invalid(scalars, OP_COMBINATION, node->matrix = NULL, "out of range");
    assert_invalid(scalars, OP_COPY, node->inputs[0] = 6, "takes a link for");
    assert_invalid(diagonals, OP_DIAGONALS, node->matrix_use.sum = 2 * SLOTS, "out of range");
    assert_invalid(diagonals, OP_DIAGONALS, node->layout.log_rows = 6, "out of range");
    assert_invalid(diagonals, OP_DIAGONALS, node->layout.log_babies = 5, "out of range");
    assert_invalid(diagonals, OP_DIAGONALS, node->layout.log_period = 200, "out of range");
    assert_invalid(diagonals, OP_ASSEMBLED, node->matrix_use.part = 2, "out of range");
    assert_invalid(diagonals, OP_ASSEMBLED, node->layout.log_fold = 5, "out of range");
    assert_invalid(diagonals, OP_ASSEMBLED, node->remark.factor = -1, "out of range");
    nodes_free(&diagonals);
    nodes_free(&scalars);
    example_free(wide);
    example_free(narrow);
    party_free(&party);
}

TEST(refusals_name_their_cause) {
    struct set set = set_with("tiny", "slots = %d", SLOTS);
    struct fault fault;
    tutti_matrix *matrix;
    assert_refused(tutti_matrix_create(&(double){1}, 1, (1 << 24) + 1, &matrix, &error),
                   "1 to 16777216 rows and columns");
    assert_ok(tutti_matrix_create(&(double){1}, 1, 1, &matrix, NULL));
    for (unsigned k = 0; k < 2; k++) {
        struct nodes list = {.set = &set, .fault = &fault};
        node_id y = 1,
                x = nodes_input(
                    &list, fresh_facts(&set, 1, set.entry_level + k, false, (struct range){-1, 1}),
                    NULL);
        nodes_block_matrix(&list, &x, matrix, 1e30, 1, &y);
        assert_true(list.failed && !y);
        assert_mentions(fault.message, k ? "an entry of 1e+30" : "a matrix product needs 1 level");
        nodes_free(&list);
    }
    tutti_matrix_free(matrix);
}

/* ---- Programs ---- */

/* Its few copies take a rotation to the right, which the keys of sums must compose. */
TEST(a_stored_program_runs_on_other_keys) {
    enum { HEIGHT = 33, LENGTH = 8, MANY_SLOTS = 256 };
    struct set set = set_with("tiny64", "slots = %d", MANY_SLOTS);
    double entries[HEIGHT * LENGTH];
    char path[] = "blocks-XXXXXX";
    tutti_program *p = new_program(), *loaded;
    random_values(entries, COUNT(entries), -0.1, 0.1);
    tutti_program_output(
        p, tutti_program_matvec(p, entries, HEIGHT, LENGTH, tutti_program_input(p, LENGTH, -1, 1)));
    assert_done(compile_for(p, &set, &error));
    close(mkstemp(path));
    assert_done(tutti_program_save(p, path, &(tutti_save_options){.overwrite = 1}, &error));
    assert_done(
        tutti_program_load(path, &(tutti_load_options){.allow_insecure = 1}, &loaded, &error));
    remove(path);
    assert_true(work_in(&loaded->code).plain_products == LENGTH);
    assert_true(has_rotation(loaded->needs.rotations, MANY_SLOTS - LENGTH));
    int64_t powers[] = {1, 2, 4, 8, 16, 32, 64, 128};
    struct party party =
        party_with(set, runtime_with(1, NULL), 1, (struct rotations){powers, COUNT(powers)});
    assert_true(error_over_prediction(&party, loaded) < 1);
    party_free(&party);
    tutti_program_free(p);
    tutti_program_free(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shape_width_and_filling),
        cmocka_unit_test(the_estimate_covers_the_rounding_of_small_weights),
        cmocka_unit_test(a_huge_row_leaves_the_others_alone),
        cmocka_unit_test(a_folded_product_may_be_the_next_operand),
        cmocka_unit_test(threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(twins_in_shape_share_their_routines_and_keep_their_own_weights),
        cmocka_unit_test(the_forecast_counts_what_is_built_and_zeros_are_skipped),
        cmocka_unit_test(the_verifier_refuses_what_would_read_out_of_bounds),
        cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(a_stored_program_runs_on_other_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
