/* Building blocks that no public operation shows alone, recorded and replayed by themselves. */
#include "tests/runtime/support.h"

#include "kernels/scalar.h"
#include "runtime/boot/c2s.h"
#include "runtime/boot/exponential.h"
#include "runtime/ckks/decryption.h"
#include "runtime/ckks/linear.h"
#include "runtime/ring/lift.h"

enum { N = TINY_DEGREE, INPUT = 0, OUTPUT = 1, MOST_PORTS = 64 };

static void start_computation(struct computation *c, const struct party *party) {
    const struct plan *plan = &party->runtime->plan;
    computation_init(c, &party->set,
                     (struct recorder){.ring = party_ring(party),
                                       .crew = &plan->crew,
                                       .grain = plan->grain,
                                       .rates = rates_of(&plan->crew.topology->costs,
                                                         set_is_narrow(&party->set))});
    c->r.graph.port_count = OUTPUT + 1;
}

/* Makes the keys that the circuit asks for, runs it, and frees it. */
static void run_computation(struct computation *c, const struct party *party, void *input,
                            void *output) {
    struct team *team = party->runtime->team;
    struct keygen_order order = {.ring = c->r.ring,
                                 .set = c->set,
                                 .specs = c->key_specs.at,
                                 .secret = &party->secret->secret,
                                 .sample_sparse = bootstrapper_for(c->set)->sample_sparse,
                                 .fault = &(struct fault){0}};
    struct keyring keyring = {0};
    struct schedule schedule;
    void *ports[MOST_PORTS] = {[INPUT] = input, [OUTPUT] = output};
    check(!computation_failed(c) && c->r.graph.port_count <= MOST_PORTS,
          "the circuit is too large");
    if (c->keys.count)
        assert_true(keyring_allocate(&keyring, c->r.ring, order.specs, c->keys.count) &&
                    keyring_generate(&keyring, &order, team));
    for (size_t i = 0; i < keyring.count; i++)
        ports[c->keys.at[i].port] = &keyring.keys[i].rows;
    assert_true(schedule_build(&schedule, &c->r.graph, c->r.crew) && team_reserve(team, &schedule));
    team_replay(team, &schedule, ports);
    schedule_free(&schedule);
    if (c->keys.count)
        keyring_free(&keyring);
    computation_free(c);
}

/* ---- Rounded division ---- */

static uint64_t residue_of(int64_t x, uint64_t p) {
    return (uint64_t)(x % (int64_t)p + (int64_t)p) % p;
}

static uint128 product_of(const struct set *set, basis primes) {
    uint128 product = 1;
    FOR_EACH_PRIME (i, primes)
        product *= set->primes[i];
    return product;
}

/* Integers as quotient D + remainder, for an odd D and a remainder in [0, D). */
struct dividends {
    uint128 divisor, remainders[N];
    int64_t quotients[N];
};

/* Half of the remainders lie at the edges of rounding. */
static void choose_dividends(struct dividends *d) {
    const uint128 edges[] = {0, d->divisor / 2, d->divisor / 2 + 1, d->divisor - 1};
    for (size_t k = 0; k < N; k++) {
        uint128 high = random_word();
        d->quotients[k] = (int64_t)random_word() / 4;
        d->remainders[k] = k < N / 2 ? edges[k % 4] : (high << 64 | random_word()) % d->divisor;
    }
}

static void write_dividends(const struct ring *ring, const struct dividends *d, basis primes,
                            char *row) {
    FOR_EACH_PRIME (i, primes) {
        const struct modulus *m = &ring->moduli[i];
        uint64_t factor = ring_row_factor(ring, primes & ring->aux, i);
        for (size_t k = 0; k < N; k++) {
            uint128 x = residue_of(d->quotients[k], m->p) * (d->divisor % m->p) + d->remainders[k];
            set_word(row, ring->word_bytes, k, mul_mod((uint64_t)(x % m->p), factor, m->p));
        }
        m->kernels->forward(m, row, row, ring->log_n);
        row += ring->row_bytes;
    }
}

static void assert_nearest_quotients(const struct ring *ring, const struct dividends *d,
                                     basis primes, char *row) {
    FOR_EACH_PRIME (i, primes) {
        const struct modulus *m = &ring->moduli[i];
        m->kernels->inverse(m, row, row, 1, 0);
        for (size_t k = 0; k < N; k++)
            assert_int_equal(
                word_at(row, ring->word_bytes, k),
                residue_of(d->quotients[k] + (d->remainders[k] > d->divisor / 2), m->p));
        row += ring->row_bytes;
    }
}

static void assert_division(const struct party *party, basis kept, basis dropped) {
    static _Alignas(ROW_ALIGN) char input[sizeof(uint64_t[MAX_PRIMES][N])], output[sizeof input];
    struct dividends d = {.divisor = product_of(&party->set, dropped)};
    struct computation c;
    choose_dividends(&d);
    write_dividends(party_ring(party), &d, kept | dropped, input);
    start_computation(&c, party);
    struct poly x = poly_new(&c.r, kept | dropped, 0);
    poly_bind(&c.r, x, INPUT, 0);
    poly_bind(&c.r, poly_divide(&c.r, x, dropped), OUTPUT, 0);
    run_computation(&c, party, input, output);
    assert_nearest_quotients(party_ring(party), &d, kept, output);
}

TEST(division_rounds_to_nearest_exactly) {
    struct set sets[] = {set_with("tiny", "slots = 1"), set_with("tiny64", "slots = 1"),
                         set_with("tiny", "slots = 1\naux = 29 x 3"),
                         set_with("tiny64", "slots = 1\naux = 35 x 2")};
    for (size_t i = 0; i < COUNT(sets); i++) {
        struct party party = party_of(sets[i]);
        basis aux = party_ring(&party)->aux;
        assert_division(&party, chain_to(0), basis_of(1));
        assert_division(&party, chain_to(3), basis_of(4) | basis_of(5));
        assert_division(&party, chain_to(7), aux);
        assert_division(&party, chain_to(2), aux | basis_of(3));
        party_free(&party);
    }
}

/* ---- Linear transforms ---- */

static struct complex patternless_entry(const struct keygen *keygen, const struct matrix *m,
                                        int64_t row, int64_t column) {
    (void)keygen;
    double seed = (double)(row * N) + (double)((size_t)column % m->period);
    return (struct complex){sin(seed * seed) / 4, cos(3 * seed * seed) / 4};
}

static void multiply_in_the_clear(const struct matrix *m, const double *x, double *y) {
    for (size_t j = 0; j < m->period; j++) {
        y[2 * j] = y[2 * j + 1] = 0;
        for (int d = 0; d < (int)m->diagonals; d++) {
            size_t k = (j + (size_t)(m->first + d * m->step)) % m->period;
            struct complex entry = m->entry(NULL, m, (int64_t)j, (int64_t)k);
            y[2 * j] += entry.re * x[2 * k] - entry.im * x[2 * k + 1];
            y[2 * j + 1] += entry.re * x[2 * k + 1] + entry.im * x[2 * k];
        }
    }
}

static void assert_transform(struct set set, struct matrix matrix, double least_bits) {
    struct party party = party_of(set);
    double values[N], expected[N];
    tutti_ciphertext *x = encrypted_random(&party, values, 2), *y = encrypted(&party, values, 1);
    struct computation c;
    matrix.entry = matrix.entry ? matrix.entry : patternless_entry;
    matrix.scale = set.scales[x->facts.level];
    start_computation(&c, &party);
    struct lanes lanes = {1, {computation_input(&c, INPUT, 0, chain_to(x->facts.level))}};
    ckks_linear(&c, &lanes, &matrix);
    computation_output(&c, OUTPUT, 0, ckks_rescale(&c, lanes.at[0]));
    run_computation(&c, &party, x->rows, y->rows);
    multiply_in_the_clear(&matrix, values, expected);
    double bits = precision_of(&party, y, expected);
    check(bits >= least_bits, "%u diagonals have %.2f bits on %s", matrix.diagonals, bits,
          set_title(&set).text);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    party_free(&party);
}

TEST(a_general_matrix_matches_its_definition) {
    static const double least_bits[] = {12, 28};
    static const struct matrix matrices[] = {
        {.period = 256, .diagonals = 11, .first = -7, .step = 3},
        {.period = 256, .diagonals = 150, .first = -75, .step = 1}, /* two tables */
        {.period = 16, .diagonals = 5, .first = -4, .step = 2},
        {.period = 16, .diagonals = 1, .first = 3, .step = 1},
    };
    for (size_t i = 0; i < COUNT(tiny_sets); i++)
        for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++)
            for (size_t j = 0; j < COUNT(matrices); j++)
                assert_transform(set_with(tiny_sets[i], "circuit = %s\nslots = %zu\ncomplex = yes",
                                          circuit_names[circuit], matrices[j].period),
                                 matrices[j], least_bits[i]);
}

/* A constant times slot `row` of X^(ratio column). */
static struct complex geometric_entry(const struct keygen *keygen, const struct matrix *m,
                                      int64_t row, int64_t column) {
    uint64_t ratio = N / 2 / m->diagonals, turn = (uint64_t)2 * N;
    uint64_t exponent = pow_mod(5, (uint64_t)row, turn) * ratio * ((size_t)column % m->period);
    double angle = M_PI * (double)(exponent % turn) / N;
    (void)keygen;
    return (struct complex){cos(angle + 1) / 8, sin(angle + 1) / 8};
}

/* In the shapes of SHIP's S2C, and of TUTTI's and PaCo's with all slots and with half. */
TEST(a_geometric_matrix_matches_its_definition_as_the_dense_one_does) {
    static const double least_bits[] = {11, 27};
    static const struct matrix matrices[] = {{.period = 256, .diagonals = 256, .ratio = 1},
                                             {.period = 256, .diagonals = 128, .ratio = 2},
                                             {.period = 128, .diagonals = 64, .ratio = 4}};
    for (size_t i = 0; i < COUNT(tiny_sets); i++)
        for (size_t j = 0; j < COUNT(matrices); j++) {
            struct matrix matrix = matrices[j];
            struct set set = set_with(tiny_sets[i], "slots = %zu\ncomplex = yes", matrix.period);
            matrix.entry = geometric_entry;
            matrix.step = 1;
            assert_transform(set, matrix, least_bits[i]);
            matrix.ratio = 0;
            assert_transform(set, matrix, least_bits[i]);
        }
}

/* ---- Scales ---- */

/* The square is taken at a scale that no level has, and returns to a level's own. */
static void assert_square_at(double scale) {
    struct party party = party_of(set_with("tiny64", "mult = 39 x 3"));
    const struct set *set = &party.set;
    double values[N];
    tutti_ciphertext *x = encrypted_random(&party, values, 3), *y = encrypted(&party, values, 0);
    unsigned top = x->facts.level;
    struct computation c;
    start_computation(&c, &party);
    struct cipher moved = ckks_move(&c, computation_input(&c, INPUT, 0, chain_to(top)),
                                    set->scales[top], (struct footing){top - 1, scale});
    struct cipher squared =
        ckks_move(&c, ckks_multiply(&c, moved, moved, 1),
                  scale * scale / (double)set->primes[top - 1], own_footing(set, y->facts.level));
    computation_output(&c, OUTPUT, 0, squared);
    run_computation(&c, &party, x->rows, y->rows);
    for (size_t i = 0; i < set_values(set); i++)
        values[i] *= values[i];
    assert_true(precision_of(&party, y, values) >= 22);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    party_free(&party);
}

TEST(a_circuit_may_choose_its_own_scales) {
    assert_square_at(0x1.5p37);
    assert_square_at(0x1.9p42);
}

/* ---- The conventional bootstrap's overflow ---- */

/* Rows b and a under the sparse key, whose coefficient 0 is the message plus `overflow` times q0,
 * once both are centred. */
static void write_overflowing(const struct party *party, int64_t message, int64_t overflow,
                              uint64_t rows[2][N]) {
    const struct set *set = &party->set;
    const struct modulus *m = party_ring(party)->moduli;
    int64_t secret[N], q = (int64_t)m->p, share = overflow * (q - 1) / set->weight;
    bootstrapper_for(set)->sample_sparse(set, &party->secret->secret.seeds, secret);
    memset(rows, 0, 2 * sizeof *rows);
    for (size_t i = 0; i < N; i++)
        rows[1][(N - i) % N] = residue_of((i ? -share : share) * secret[i], m->p);
    rows[0][0] = residue_of(message - share * set->weight, m->p);
    for (size_t k = 0; k < 2; k++)
        m->kernels->forward(m, rows[k], rows[k], set->log_n);
}

/* No random ciphertext comes near it, and yet no bootstrap may fail. */
TEST(the_conventional_bootstrap_removes_the_largest_overflow) {
    static const struct {
        const char *changes;
        double error;
    } shapes[] = {
        {"boot = 46 x 9", 0x1p-7}, {"boot = 46 x 10", 0x1p-20}, {"boot = 48 x 11", 0x1p-21}};
    static _Alignas(ROW_ALIGN) uint64_t input[2][N], output[2 * MAX_PRIMES][N];
    for (size_t i = 0; i < COUNT(shapes); i++) {
        struct party party =
            party_of(set_with("tinyfft", "slots = 1\nc2s = 50\n%s", shapes[i].changes));
        const struct set *set = &party.set;
        for (int64_t overflow = -16; overflow <= 16; overflow += overflow < 14 ? 15 : 1) {
            struct computation c;
            double found;
            write_overflowing(&party, llround(0.75 * set_message_scale(set)), overflow, input);
            start_computation(&c, &party);
            struct lanes x = {1, {computation_input(&c, INPUT, 0, basis_of(0))}};
            record_steps(&c, (const struct boot_step *[]){&factored_c2s, &sine_by_squarings, NULL},
                         &x, NULL);
            computation_output(&c, OUTPUT, 0, *x.at);
            run_computation(&c, &party, input, output);
            assert_true(
                decrypt_values(party_ring(&party), set, &party.secret->secret,
                               halves_of(party_ring(&party), (char *)output, set->exit_level),
                               set->exit_level, &found, 1));
            assert_near(found, 0.75, shapes[i].error);
        }
        party_free(&party);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_conventional_bootstrap_removes_the_largest_overflow),
        cmocka_unit_test(division_rounds_to_nearest_exactly),
        cmocka_unit_test(a_general_matrix_matches_its_definition),
        cmocka_unit_test(a_geometric_matrix_matches_its_definition_as_the_dense_one_does),
        cmocka_unit_test(a_circuit_may_choose_its_own_scales),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
