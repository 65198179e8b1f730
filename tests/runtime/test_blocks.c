/* Products by matrices that span many ciphertexts, against the schoolbook's. */
#include "tests/runtime/programs.h"

#include "kernels/scalar.h"
#include "runtime/executor/execute.h"
#include "runtime/nodes/blocks.h"
#include "runtime/nodes/links.h"
#include "runtime/nodes/verify.h"

enum { SLOTS = 64, LONGEST = 200 };

enum filling { DENSE, SPARSE, BANDED, UPPER_ROWS, EQUAL, EMPTY, FILLINGS };

struct problem {
    size_t height, length; /* of the matrix */
    uint32_t rows;
    enum filling filling;
    bool folds;
    double factor;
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
    return p.filling == EQUAL ? 0.3 : is_filled ? uniform(-1, 1) : 0;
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
        random_values(e->x[i], p.rows, -1, 1);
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
    tutti_ciphertext whole = *e->out[part];
    whole.facts.trust = RANGE_UNKNOWN;
    decrypt_all(party, &whole, found);
    for (size_t slot = 0; slot < e->set->slots; slot++) {
        const struct estimate *estimate = slot < facts->count ? &facts->values : &facts->unused;
        double expected =
                   schoolbook(e, part * e->width + slot / e->p.rows % period, slot % e->p.rows),
               error = worst_error(e->set, estimate, e->set->slots);
        check(fabs(found[slot] - expected) <= error && error < 0.05 &&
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
                                         uniform(-0.5, 0.5)});
            share = fmax(share, check_example(&party, e));
            example_free(e);
        }
        assert_true(share > 0.1);
        party_free(&party);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shape_width_and_filling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
