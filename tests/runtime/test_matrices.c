/* Matrix products against the schoolbook's. */
#include "tests/runtime/programs.h"

#include "runtime/nodes/matrix.h"

enum { SLOTS = 64 };

static struct party party_with_rotations(const char *changes, bool has_all) {
    int64_t steps[SLOTS];
    size_t count = 0;
    for (int64_t step = 1; step < SLOTS; step = has_all ? step + 1 : 2 * step)
        steps[count++] = step;
    return party_with(set_with("tiny", "slots = %d\n%s", SLOTS, changes), runtime_with(2, NULL), 1,
                      (struct rotations){steps, count});
}

/* Only the diagonals from `first` to `last` are filled. */
static void assert_product(const struct party *p, size_t rows, size_t columns, int first,
                           int last) {
    double entries[SLOTS * SLOTS], x[2 * SLOTS], expected[2 * SLOTS] = {0}, found[2 * SLOTS];
    size_t parts = p->set.complex_slots ? 2 : 1;
    tutti_matrix *matrix;
    random_values(x, parts * columns, -1, 1);
    for (size_t row = 0; row < rows; row++)
        for (size_t column = 0; column < columns; column++) {
            int diagonal = (int)column - (int)row;
            double entry = diagonal >= first && diagonal <= last ? uniform(-1, 1) : 0;
            entries[row * columns + column] = entry;
            for (size_t part = 0; part < parts; part++)
                expected[parts * row + part] += entry * x[parts * column + part];
        }
    tutti_ciphertext *y = encrypted_some(p, x, parts * columns);
    assert_ok(tutti_matrix_create(entries, rows, columns, &matrix, NULL));
    assert_done(tutti_matvec(p->runtime, p->keys, matrix, y, y, &error));
    assert_int_equal(tutti_ciphertext_count(y), parts * rows);
    assert_int_equal(tutti_ciphertext_levels(y), set_levels(&p->set) - 1);
    assert_true(tutti_ciphertext_error(y) < 0.01);
    decrypt_all(p, y, found);
    for (size_t i = 0; i < parts * SLOTS; i++)
        assert_near(found[i], expected[i], tutti_ciphertext_error(y));
    tutti_matrix_free(matrix);
    tutti_ciphertext_free(y);
}

TEST(any_shape_and_band_with_any_keys) {
    static const char *const changes[] = {"", "circuit = paper", "complex = yes"};
    static const int shapes[][4] = {{64, 64, -64, 64}, {10, 64, -64, 64}, {64, 3, -64, 64},
                                    {1, 1, 0, 0},      {1, 37, 0, 64},    {21, 1, -64, 0},
                                    {64, 64, -1, 1},   {50, 60, 5, 22},   {7, 7, 1, 0}};
    for (size_t i = 0; i < 2 * COUNT(changes); i++) {
        struct party p = party_with_rotations(changes[i / 2], i % 2);
        for (size_t k = 0; k < COUNT(shapes); k++)
            assert_product(&p, (size_t)shapes[k][0], (size_t)shapes[k][1], shapes[k][2],
                           shapes[k][3]);
        party_free(&p);
    }
}

TEST(a_matrix_is_encoded_once_and_its_twin_in_shape_has_its_own_entries) {
    struct party p = party_with_rotations("", false);
    double entries[2][16], found[SLOTS];
    tutti_matrix *matrices[2];
    tutti_ciphertext *x = encrypted_some(&p, (double[]){1, 0, 0, 0}, 4), *y = empty_ciphertext();
    for (size_t i = 0; i < 2; i++) {
        random_values(entries[i], 16, -1, 1);
        assert_ok(tutti_matrix_create(entries[i], 4, 4, &matrices[i], NULL));
    }
    for (size_t i = 0; i < 4; i++) {
        const void *before = matrices[i % 2]->encodings;
        assert_ok(tutti_matvec(p.runtime, p.keys, matrices[i % 2], x, y, NULL));
        assert_int_equal(matrices[i % 2]->encodings == before, i >= 2);
        decrypt_all(&p, y, found);
        assert_near(found[3], entries[i % 2][12], 1e-3);
    }
    tutti_matrix_free(matrices[0]);
    tutti_matrix_free(matrices[1]);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    party_free(&p);
}

TEST(refusals_name_their_cause) {
    struct party p = party_with_rotations("", false);
    static double entries[2 * (SLOTS + 1)] = {1, 2, 3, 1e30};
    tutti_ciphertext *x = encrypted_some(&p, entries, 2);
    tutti_matrix *m;
    assert_refused(tutti_matrix_create((double[]){1, NAN}, 1, 2, &m, &error), "row 0, column 1");
    assert_refused(tutti_matrix_create(entries, 0, 2, &m, &error), "not 0 by 2");
    assert_refused(tutti_matrix_create(entries, SIZE_MAX, SIZE_MAX, &m, &error), "at most");
    const struct {
        size_t rows, columns;
        const char *cause;
    } cases[] = {{1, 3, "3 columns"}, {SLOTS + 1, 2, "65 rows"}, {2, 2, "an entry of 1e+30"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_ok(tutti_matrix_create(entries, cases[i].rows, cases[i].columns, &m, NULL));
        assert_refused(tutti_matvec(p.runtime, p.keys, m, x, x, &error), cases[i].cause);
        tutti_matrix_free(m);
    }
    tutti_ciphertext_free(x);
    party_free(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_shape_and_band_with_any_keys),
        cmocka_unit_test(a_matrix_is_encoded_once_and_its_twin_in_shape_has_its_own_entries),
        cmocka_unit_test(refusals_name_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
