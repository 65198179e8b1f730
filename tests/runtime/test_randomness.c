/* Secrets, errors and uniform halves: mistakes here leave every result right, and the keys weak.
 * Tolerances are about five standard deviations. */
#include "tests/runtime/support.h"

#include "kernels/scalar.h"
#include "runtime/boot/encapsulate.h"
#include "sched/aligned.h"

enum { SAMPLES = 1 << 18, N = TINY_DEGREE };

static const double sigma = 3.2;

static int64_t *private_samples(size_t count, uint64_t seed) {
    struct seeds seeds = numbered_seeds(seed);
    uint64_t *words = allocate_aligned(ROW_ALIGN, count * sizeof *words);
    check(words, "no memory");
    private_words(&seeds, (struct stream_name){.kind = STREAM_TEST_VALUES}, words, count);
    return (int64_t *)words;
}

static void assert_binomial(size_t hits, size_t trials, double chance) {
    double mean = (double)trials * chance;
    assert_near(hits, mean, 5 * sqrt(mean * (1 - chance)));
}

static size_t occurrences(const int64_t *samples, size_t count, int64_t x) {
    size_t hits = 0;
    for (size_t i = 0; i < count; i++)
        hits += samples[i] == x;
    return hits;
}

static void assert_error_moments(const int64_t *samples, size_t count) {
    double sum = 0, squares = 0, n = (double)count;
    for (size_t i = 0; i < count; i++) {
        sum += (double)samples[i];
        squares += (double)samples[i] * (double)samples[i];
    }
    assert_near(sum / n, 0, 5 * sigma / sqrt(n));
    assert_near(sqrt(squares / n), sigma, 5 * sigma / sqrt(2 * n));
}

static long double gaussian_chance(int k) {
    return expl(-k * k / (2.0L * sigma * sigma)) / (sigma * sqrtl(2 * M_PIl));
}

TEST(gaussian_tails_match_long_double) {
    struct gaussian gaussian = gaussian_of(sigma);
    for (int k = 0; k < GAUSSIAN_TAILS; k++) {
        long double tail = 0;
        for (int beyond = 100; beyond > k; beyond--)
            tail += 0x1p64L * gaussian_chance(beyond);
        assert_near(gaussian.tails[k], tail, 1 + (double)tail * 1e-13);
    }
    assert_int_equal(gaussian.tails[GAUSSIAN_TAILS - 1], 0);
}

TEST(gaussian_samples_follow_their_law) {
    struct gaussian gaussian = gaussian_of(sigma);
    struct backend backend = backend_for(isa_best());
    int64_t *samples = private_samples(SAMPLES, 1);
    to_gaussian(&backend, &gaussian, (uint64_t *)samples, SAMPLES);
    assert_error_moments(samples, SAMPLES);
    for (int k = -12; k <= 12; k++)
        assert_binomial(occurrences(samples, SAMPLES, k), SAMPLES, (double)gaussian_chance(k));
    free(samples);
}

TEST(ternary_samples_are_uniform) {
    int64_t *samples = private_samples(SAMPLES, 2);
    to_ternary((uint64_t *)samples, SAMPLES, 0);
    for (int k = -1; k <= 1; k++)
        assert_binomial(occurrences(samples, SAMPLES, k), SAMPLES, 1.0 / 3);
    free(samples);
}

TEST(a_fixed_weight_is_exact_and_favours_no_place) {
    enum { PLACES = 32, WEIGHT = 8, SECRETS = SAMPLES / PLACES };
    int64_t *samples = private_samples(SAMPLES, 3);
    size_t hits[PLACES][3] = {0};
    for (int64_t *secret = samples; secret < samples + SAMPLES; secret += PLACES) {
        to_ternary((uint64_t *)secret, PLACES, WEIGHT);
        assert_int_equal(occurrences(secret, PLACES, 1), WEIGHT / 2);
        assert_int_equal(occurrences(secret, PLACES, -1), WEIGHT / 2);
        assert_int_equal(occurrences(secret, PLACES, 0), PLACES - WEIGHT);
        for (size_t i = 0; i < PLACES; i++)
            hits[i][secret[i] + 1]++;
    }
    for (size_t i = 0; i < PLACES; i++) {
        assert_binomial(hits[i][0], SECRETS, WEIGHT / 2.0 / PLACES);
        assert_binomial(hits[i][2], SECRETS, WEIGHT / 2.0 / PLACES);
    }
    free(samples);
}

static void assert_uniform_rows(struct set set) {
    enum { BINS = 16, ROWS = 256 };
    _Alignas(ROW_ALIGN) uint64_t row[N];
    struct seeds seeds = numbered_seeds(4);
    struct ring ring;
    size_t bins[BINS] = {0};
    assert_true(ring_init(&ring, &set, isa_best()));
    for (uint32_t term = 0; term < ROWS; term++) {
        uniform_row(&ring, seeds.public, (struct stream_name){.term = term}, 0, row);
        for (size_t i = 0; i < N; i++) {
            uint64_t residue = word_at(row, ring.word_bytes, i);
            check(residue < set.primes[0], "residue %zu is out of range", i);
            bins[residue * BINS / set.primes[0]]++;
        }
    }
    for (size_t bin = 0; bin < BINS; bin++)
        assert_binomial(bins[bin], (size_t)ROWS * N, 1.0 / BINS);
    ring_free(&ring);
}

/* Far from a power of two, reducing in place of rejecting would show. */
TEST(rows_are_uniform) {
    assert_uniform_rows(set_with("tiny", "base = 27.4"));
    assert_uniform_rows(set_with("tiny64", "base = 49.4"));
}

TEST(the_sparse_secret_is_block_binary) {
    enum { BLOCK = 32, SUBRING = 4, SECRETS = 256 };
    struct set set = set_with("tiny", "sparse_weight = %d\nsubring = %d", N / BLOCK, SUBRING);
    size_t hits[BLOCK] = {0}, draws = (size_t)SECRETS * (N / BLOCK - 1), repeats = 0;
    for (uint64_t seed = 0; seed < SECRETS; seed++) {
        struct seeds seeds = numbered_seeds(seed);
        int64_t secret[N];
        sample_block_binary(&set, &seeds, secret);
        assert_int_equal(secret[0], 1);
        for (size_t first = 0; first < N; first += BLOCK) {
            assert_int_equal(occurrences(secret + first, BLOCK, 1), 1);
            assert_int_equal(occurrences(secret + first, BLOCK, 0), BLOCK - 1);
        }
        for (size_t i = BLOCK; i < N; i++) {
            hits[i % BLOCK] += secret[i];
            repeats += secret[i] && secret[i - BLOCK];
        }
    }
    for (size_t offset = 0; offset < BLOCK; offset++)
        assert_binomial(hits[offset], draws, offset % SUBRING ? 0 : (double)SUBRING / BLOCK);
    assert_binomial(repeats, draws, (double)SUBRING / BLOCK);
}

/* ---- Real samples ---- */

/* The centred coefficients of b + a s modulo one prime. A NULL b stands for the secret alone. */
static void phase_of(const struct party *party, unsigned prime, const void *b, const void *a,
                     int64_t *phase) {
    const struct ring *ring = party_ring(party);
    const struct modulus *m = &ring->moduli[prime];
    const void *s = secret_row(&party->secret->secret, ring, prime);
    size_t bytes = ring->word_bytes;
    _Alignas(ROW_ALIGN) uint64_t row[N];
    for (size_t i = 0; i < N; i++) {
        uint64_t x = word_at(s, bytes, i);
        set_word(row, bytes, i,
                 b ? (word_at(b, bytes, i) + mul_mod(word_at(a, bytes, i), x, m->p)) % m->p : x);
    }
    m->kernels->inverse(m, row, row, 1, 0);
    for (size_t i = 0; i < N; i++) {
        uint64_t x = word_at(row, bytes, i);
        phase[i] = (int64_t)(x > m->p / 2 ? x - m->p : x);
    }
}

TEST(the_dense_secret_has_the_weight_of_its_set) {
    struct party uniform = party_of(set_with("tiny", "dense_weight = 0"));
    struct party light = party_of(set_with("tiny", "dense_weight = 64"));
    int64_t secret[N];
    phase_of(&uniform, 0, NULL, NULL, secret);
    for (int k = -1; k <= 1; k++)
        assert_binomial(occurrences(secret, N, k), N, 1.0 / 3);
    phase_of(&light, 0, NULL, NULL, secret);
    for (int k = -1; k <= 1; k++)
        assert_int_equal(occurrences(secret, N, k), k ? 32 : N - 64);
    party_free(&uniform);
    party_free(&light);
}

static void error_of(const struct party *party, const tutti_ciphertext *zero, int64_t *error) {
    size_t half = (zero->facts.level + 1) * party_ring(party)->row_bytes;
    phase_of(party, 0, zero->rows, zero->rows + half, error);
}

TEST(a_fresh_error_has_the_stated_deviation) {
    enum { CIPHERTEXTS = 64 };
    static int64_t errors[CIPHERTEXTS * N];
    for (size_t i = 0; i < COUNT(tiny_sets); i++) {
        struct party party = party_of(set_with(tiny_sets[i], "slots = 1"));
        tutti_ciphertext *x = empty_ciphertext();
        for (size_t j = 0; j < CIPHERTEXTS; j++) {
            struct seeds fresh = numbered_seeds(i * CIPHERTEXTS + j);
            struct fault fault;
            assert_true(encrypt_with_seeds(party.runtime, party.secret, &fresh,
                                           (struct cleartext){.level = party.set.exit_level}, x,
                                           &fault));
            error_of(&party, x, errors + j * N);
        }
        assert_error_moments(errors, COUNT(errors));
        tutti_ciphertext_free(x);
        party_free(&party);
    }
}

TEST(two_encryptions_differ_even_under_test_keys) {
    struct party party = party_of(set_with("tiny", "slots = 1"));
    tutti_ciphertext *x[2] = {empty_ciphertext(), empty_ciphertext()};
    int64_t errors[2][N];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(tutti_encrypt(party.runtime, party.secret, &(double){0}, 1, x[i], NULL));
        error_of(&party, x[i], errors[i]);
    }
    size_t half = (x[0]->facts.level + 1) * party_ring(&party)->row_bytes;
    assert_memory_not_equal(x[0]->rows + half, x[1]->rows + half, party_ring(&party)->row_bytes);
    assert_memory_not_equal(errors[0], errors[1], sizeof errors[0]);
    free_ciphertexts(x, 2);
    party_free(&party);
}

/* Both rows of a term, through the dot kernel, which alone need know how keys are laid out. */
static void load_term(const struct ring *ring, const struct key_rows *key, unsigned prime,
                      unsigned term, void *b, void *a) {
    const struct modulus *m = &ring->moduli[prime];
    _Alignas(ROW_ALIGN) uint64_t ones[N];
    for (size_t i = 0; i < N; i++)
        set_word(ones, ring->word_bytes, i, 1);
    struct key_term product = panel_term(ring, key, prime, term);
    product.x = (struct operand){ones, 1, 0};
    m->kernels->dot(m, &(struct dot){.terms = &product, .count = 1, .out = {b, a}}, 1, 0, N);
}

/* The beginnings of rows or errors. */
struct beginnings {
    size_t count;
    uint64_t at[1 << 14][TILE];
};

static void assert_new(struct beginnings *seen, const void *row, struct key_id id) {
    check(seen->count < COUNT(seen->at), "too many rows");
    for (size_t i = 0; i < seen->count; i++)
        check(memcmp(seen->at[i], row, sizeof *seen->at) != 0,
              "key %u.%u.%u repeats earlier randomness", id.kind, id.index, id.variant);
    memcpy(seen->at[seen->count++], row, sizeof *seen->at);
}

static void assert_new_term(const struct party *party, const struct stored_key *key, unsigned term,
                            struct beginnings *seen) {
    _Alignas(ROW_ALIGN) uint64_t b[N], a[N];
    int64_t error[N];
    FOR_EACH_PRIME (prime, key->rows.shape.primes) {
        load_term(party_ring(party), &key->rows, prime, term, b, a);
        assert_new(seen, a, key->id);
        /* A switching key's message is a multiple of P, so modulo P only its error is left. */
        if (key->id.kind <= KEY_PRODUCT && party->set.roles[prime] == ROLE_AUX) {
            phase_of(party, prime, b, a, error);
            assert_error_moments(error, N);
            assert_new(seen, error, key->id);
        }
    }
}

static void assert_new_keys(const struct party *party, struct beginnings *seen) {
    const struct keyring *keyring = &party->keys->keyring;
    for (const struct stored_key *key = keyring->keys; key < keyring->keys + keyring->count; key++)
        for (unsigned term = 0; !key_is_table(key->id) && term < key->rows.shape.terms; term++)
            assert_new_term(party, key, term, seen);
}

TEST(key_terms_share_no_randomness) {
    static struct beginnings seen;
    for (enum circuit_kind circuit = 0; circuit < CIRCUIT_COUNT; circuit++) {
        struct party party =
            party_of(set_with("tiny", "circuit = %s\nshare = 1", circuit_names[circuit]));
        seen.count = 0;
        assert_new_keys(&party, &seen);
        assert_true(seen.count > 1000);
        party_free(&party);
    }
}

/* One test seed gives every layout the same secret, and their keys have many ids in common. */
static void assert_layouts_share_no_randomness(const char *name, const char *changes,
                                               unsigned most_share) {
    static struct beginnings seen;
    struct seeds first;
    seen.count = 0;
    for (unsigned share = 0; share <= most_share; share = share ? 2 * share : 1) {
        struct set set = share ? set_with(name, "%s\nshare = %u", changes, share)
                               : set_with(name, "%s\nrevision = 1", changes);
        struct party party =
            party_with(set, runtime_with(1, NULL), 1, (struct rotations){(int64_t[]){1, 3}, 2});
        size_t earlier = seen.count;
        first = share ? first : party.secret->secret.seeds;
        assert_memory_equal(&party.secret->secret.seeds, &first, sizeof first);
        assert_new_keys(&party, &seen);
        assert_true(seen.count > earlier + 100);
        party_free(&party);
    }
}

TEST(the_layouts_of_one_secret_share_no_randomness) {
    assert_layouts_share_no_randomness("tiny", "slots = 256", 16);
    assert_layouts_share_no_randomness("tiny", "slots = 32", 4);
    assert_layouts_share_no_randomness("tiny", "scheme = spru", 1);
    assert_layouts_share_no_randomness("tiny-ship", "aux = 30\ndigit_primes = 1\nwindow = 8", 1);
    assert_layouts_share_no_randomness("tiny-paco", "slots = 16", 1);
}

/* A key that other operations widen keeps its id, and is another sample. */
TEST(one_key_on_other_primes_has_other_streams) {
    struct set set = set_with("tiny", "revision = 3");
    struct seeds seeds = numbered_seeds(5);
    struct key_id id = {KEY_AUTOMORPHISM, 5, 0};
    _Alignas(ROW_ALIGN) uint64_t words[2][TILE];
    for (unsigned i = 0; i < 2; i++)
        private_words(&seeds, sample_stream(&set, id, chain_to(2 + i), 0), words[i], TILE);
    assert_memory_not_equal(words[0], words[1], sizeof words[0]);
}

/* These two have one digest, which is all that names the streams of the second revision. */
TEST(a_forged_digest_gets_other_streams) {
    const struct set sets[] = {
        set_with("FUN13", "%s", ""),
        set_with("FUN13", "gamma = 3.0192272074529209\ngain = 1.0031252732721618\ndigit_bits = 2")};
    struct seeds seeds = numbered_seeds(6);
    _Alignas(ROW_ALIGN) uint64_t words[2][TILE];
    assert_int_equal(set_digest(&sets[0]), set_digest(&sets[1]));
    assert_false(sets_share_ciphertexts(&sets[0], &sets[1]));
    for (unsigned i = 0; i < 2; i++)
        private_words(&seeds, sample_stream(&sets[i], (struct key_id){KEY_TO_SPARSE, 0, 0}, 1, 0),
                      words[i], TILE);
    assert_memory_not_equal(words[0], words[1], sizeof words[0]);
}

/* By the kernel's own list of mappings, in which "dd" marks those that a dump leaves out. */
static bool is_left_out_of_dumps(const void *address) {
    FILE *mappings = fopen("/proc/self/smaps", "r");
    char line[512];
    bool is_within = false, is_left_out = false;
    assert_non_null(mappings);
    while (fgets(line, sizeof line, mappings)) {
        char *rest;
        uintptr_t first = strtoull(line, &rest, 16);
        if (*rest == '-')
            is_within =
                first <= (uintptr_t)address && (uintptr_t)address < strtoull(rest + 1, NULL, 16);
        is_left_out |= is_within && strstr(line, "VmFlags:") && strstr(line, " dd");
    }
    fclose(mappings);
    return is_left_out;
}

TEST(secrets_are_left_out_of_core_dumps) {
    struct party party = party_of(set_with("tiny", "slots = 1"));
    struct workbench bench;
    assert_true(workbench_open(&bench, party_ring(&party), 0));
    assert_true(is_left_out_of_dumps(&party.secret->secret.seeds));
    assert_true(is_left_out_of_dumps(party.secret->secret.rows));
    assert_true(is_left_out_of_dumps(bench.noise));
    assert_false(is_left_out_of_dumps(party.keys));
    workbench_close(&bench);
    party_free(&party);
}

/* They count as part of P, so there too only the error is left. */
TEST(borrowed_primes_have_the_error_of_their_sample) {
    struct party party = party_of(set_with("tiny", "revision = 2"));
    const struct keyring *keyring = &party.keys->keyring;
    _Alignas(ROW_ALIGN) uint64_t b[N], a[N];
    int64_t on_aux[N], on_borrowed[N];
    unsigned aux = party.set.chain_count, checked = 0;
    for (const struct stored_key *key = keyring->keys; key < keyring->keys + keyring->count; key++)
        FOR_EACH_PRIME (prime, key->rows.shape.borrowed) {
            load_term(party_ring(&party), &key->rows, aux, 0, b, a);
            phase_of(&party, aux, b, a, on_aux);
            load_term(party_ring(&party), &key->rows, prime, 0, b, a);
            phase_of(&party, prime, b, a, on_borrowed);
            assert_error_moments(on_borrowed, N);
            assert_memory_equal(on_borrowed, on_aux, sizeof on_aux);
            checked++;
        }
    assert_true(checked > 0);
    party_free(&party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gaussian_tails_match_long_double),
        cmocka_unit_test(gaussian_samples_follow_their_law),
        cmocka_unit_test(ternary_samples_are_uniform),
        cmocka_unit_test(a_fixed_weight_is_exact_and_favours_no_place),
        cmocka_unit_test(rows_are_uniform),
        cmocka_unit_test(the_sparse_secret_is_block_binary),
        cmocka_unit_test(the_dense_secret_has_the_weight_of_its_set),
        cmocka_unit_test(a_fresh_error_has_the_stated_deviation),
        cmocka_unit_test(two_encryptions_differ_even_under_test_keys),
        cmocka_unit_test(key_terms_share_no_randomness),
        cmocka_unit_test(the_layouts_of_one_secret_share_no_randomness),
        cmocka_unit_test(one_key_on_other_primes_has_other_streams),
        cmocka_unit_test(a_forged_digest_gets_other_streams),
        cmocka_unit_test(secrets_are_left_out_of_core_dumps),
        cmocka_unit_test(borrowed_primes_have_the_error_of_their_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
