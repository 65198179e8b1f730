/* Tensors from C, and the sparse matrices that they become. The truth is schoolbook arithmetic. */
#include "tests/runtime/programs.h"

#include "runtime/compiler/graph/terms.h"
#include "runtime/nodes/sparse_layout.h"

#include <tutti/tensor.h>

#define SHAPE(...) ((tutti_shape){COUNT(((size_t[]){__VA_ARGS__})), {__VA_ARGS__}})

static tutti_tensor input_of(tutti_program *p, size_t count, tutti_shape shape) {
    return tutti_tensor_of(p, tutti_program_input(p, count, -1, 1), shape);
}

static void assert_values(tutti_program *p, tutti_tensor y, const double *expected, size_t count) {
    double found[16];
    assert_int_equal(tutti_program_length(p, tutti_program_output(p, tutti_tensor_node(p, y))),
                     count);
    assert_done(tutti_program_evaluate(p, (double[]){1, 2, 3, 4, 5, 6}, found, &error));
    for (size_t i = 0; i < count; i++)
        assert_near(found[i], expected[i], 1e-12);
    tutti_program_free(p);
}

/* x is {{1, 2, 3}, {4, 5, 6}}. */
#define ASSERT_GIVES(expression, ...)                                                              \
    do {                                                                                           \
        tutti_program *p = new_program();                                                          \
        tutti_tensor x = input_of(p, 6, SHAPE(2, 3));                                              \
        assert_values(p, expression, (double[]){__VA_ARGS__}, COUNT(((double[]){__VA_ARGS__})));   \
    } while (0)

#define ASSERT_FAILS(expression, part)                                                             \
    do {                                                                                           \
        tutti_program *p = new_program();                                                          \
        tutti_tensor x = input_of(p, 6, SHAPE(2, 3));                                              \
        assert_int_equal(expression, 0);                                                           \
        assert_refused(tutti_program_check(p, &error), part);                                      \
        tutti_program_free(p);                                                                     \
    } while (0)

TEST(values_move_as_in_numpy) {
    ASSERT_GIVES(tutti_tensor_transpose(p, x, (size_t[]){1, 0}), 1, 4, 2, 5, 3, 6);
    ASSERT_GIVES(tutti_tensor_slice(p, x, 1, 2, 2, -2), 3, 1, 6, 4);
    ASSERT_GIVES(tutti_tensor_pad(p, x, 1, 1, 2), 0, 1, 2, 3, 0, 0, 0, 4, 5, 6, 0, 0);
    ASSERT_GIVES(tutti_tensor_take(p, x, (int64_t[]){5, -1, 5}, SHAPE(3)), 6, 0, 6);
    ASSERT_GIVES(tutti_tensor_concatenate(p, x, tutti_tensor_sum(p, x, 1), 1), 1, 2, 3, 6, 4, 5, 6,
                 15);
    ASSERT_GIVES(tutti_tensor_broadcast(p, tutti_tensor_max(p, x, 1, 0), SHAPE(2, 2)), 3, 3, 6, 6);
}

TEST(products_take_plain_and_encrypted_operands) {
    ASSERT_GIVES(tutti_tensor_matmul(p, tutti_tensor_plain(p, (double[]){1, -2}, SHAPE(1, 2)), x),
                 -7, -8, -9);
    ASSERT_GIVES(tutti_tensor_matmul(p, x, tutti_tensor_reshape(p, x, SHAPE(3, 2))), 22, 28, 49,
                 64);
    ASSERT_GIVES(tutti_tensor_multiply(p, x, tutti_tensor_sum(p, x, 0)), 5, 14, 27, 20, 35, 54);
}

TEST(what_cannot_be_is_refused_with_the_reason) {
    ASSERT_FAILS(tutti_tensor_sum(p, x + 1, 0), "no tensor 2");
    ASSERT_FAILS(tutti_tensor_of(p, 1, SHAPE(4, x)), "do not make the shape (4, 1)");
    ASSERT_FAILS(tutti_tensor_reshape(p, x, (tutti_shape){.rank = 99}), "at most 8 axes");
    ASSERT_FAILS(tutti_tensor_reshape(p, x, SHAPE(SIZE_MAX / 2 + 4, 2)), "at most 8 axes");
    ASSERT_FAILS(tutti_tensor_transpose(p, x, (size_t[]){1, 1}), "each of its axes once");
    ASSERT_FAILS(tutti_tensor_slice(p, x, 1, 1, 2, INT64_MIN), "has no 2 places from 1 on");
    ASSERT_FAILS(tutti_tensor_pad(p, x, 0, SIZE_MAX, 2), "a padding has at most");
    ASSERT_FAILS(tutti_tensor_take(p, x, (int64_t[]){6}, SHAPE(1)), "no value 6");
    ASSERT_FAILS(tutti_tensor_mean_pool(p, x, &(tutti_window){.size = {1, 1}}), "a window needs");
    ASSERT_FAILS(tutti_tensor_max_pool(p, x, NULL, 0), "NULL");
    ASSERT_FAILS(tutti_tensor_node(p, tutti_tensor_plain(p, (double[]){1}, SHAPE(x))), "is plain");
}

/* ---- Convolutions ---- */

enum { SIDE = 16, AREA = SIDE * SIDE };

static tutti_tensor convolved(tutti_program *p, tutti_tensor x, size_t channels, size_t stride) {
    double kernel[16 * 16 * 9];
    size_t depth = tutti_tensor_shape(p, x).sizes[1];
    for (size_t i = 0; i < channels * depth * 9; i++)
        kernel[i] = uniform(-1, 1) / (double)depth / 9;
    tutti_window window = {.stride = {stride, stride}, .before = {1, 1}, .after = {1, 1}};
    return tutti_tensor_convolve(p, x, tutti_tensor_plain(p, kernel, SHAPE(channels, depth, 3, 3)),
                                 &window, 1);
}

static tutti_program *strided_network(size_t channels) {
    tutti_program *p = new_program();
    tutti_tensor x =
        convolved(p, input_of(p, channels * AREA, SHAPE(1, channels, SIDE, SIDE)), 4 * channels, 2);
    tutti_program_output(p,
                         tutti_tensor_node(p, convolved(p, tutti_tensor_multiply(p, x, x), 1, 2)));
    return p;
}

/* Four channels share a plane, so there are 4 by 4 offsets in space for each pair of planes. In
 * order, nearly all 1024 diagonals would be filled. */
TEST(a_stride_leaves_no_gaps_and_few_diagonals) {
    tutti_program *p = strided_network(4);
    tutti_matrix *first = p->plains.at[0];
    assert_int_equal(first->rows, 4 * AREA);
    assert_true(plan_sparse(first, 4 * AREA).work.plain_products == 4 * 16);
    assert_true(first->sparsity.count <= 1 + 16 * 4 * 4 * 9);
    tutti_program_free(p);
}

TEST(convolutions_run_within_their_error_in_one_ciphertext_and_in_several) {
    for (size_t channels = 1; channels <= 4; channels *= 4) {
        tutti_program *p = strided_network(channels);
        struct set set = set_with("tiny64", "%s", "");
        assert_done(tutti_program_compile(
            p, &(tutti_compile_options){&(tutti_set){set}, .cuts_inputs = true}, &error));
        struct party party = party_for(p, 2);
        assert_true(error_over_prediction(&party, p) <= 1);
        party_free(&party);
        tutti_program_free(p);
    }
}

/* ---- Sparse matrices, as a file may have them ---- */

TEST(a_row_beyond_its_arrays_or_its_columns_is_refused) {
    static const struct map_span spans[] = {{0, 4, 0}, {UINT32_MAX, 2, 0}, {0, 2, 3}, {1, 2, 0}};
    for (size_t i = 0; i < COUNT(spans); i++) {
        struct map_span span = spans[i];
        struct linear_map map = {1, 5, (double[]){1, 2, 3}, {&span, (uint32_t[]){0, 2, 2}, 3}};
        struct fault fault;
        assert_null(matrix_of_map(&map, &fault));
        assert_mentions(fault.message, "row 0 of a matrix is not valid");
    }
}

static void note_progress(void *context, const char *activity, double fraction) {
    double *halfway = context;
    assert_true(*activity && fraction >= 0 && fraction <= 1);
    *halfway += fraction == 0.5 && strstr(activity, "fitting");
}

TEST(fitting_reports_its_progress) {
    double halfway = 0;
    tutti_program *p = new_program();
    tutti_program_watch(p, note_progress, &halfway);
    tutti_program_output(p, tutti_program_function(p, "relu", tutti_program_input(p, 1, -1, 1), 0));
    assert_done(tutti_program_fit(p, (double[]){-1, 0, 0.5, 1}, 4, NULL, &error));
    assert_near(halfway, 1, 0);
    tutti_program_free(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_move_as_in_numpy),
        cmocka_unit_test(products_take_plain_and_encrypted_operands),
        cmocka_unit_test(what_cannot_be_is_refused_with_the_reason),
        cmocka_unit_test(a_stride_leaves_no_gaps_and_few_diagonals),
        cmocka_unit_test(convolutions_run_within_their_error_in_one_ciphertext_and_in_several),
        cmocka_unit_test(a_row_beyond_its_arrays_or_its_columns_is_refused),
        cmocka_unit_test(fitting_reports_its_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
