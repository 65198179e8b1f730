/* Two attacks by someone who has ciphertexts and is shown their decrypted values, on the real
 * parameters of LL13s and HT14. Both find the secret from raw values, and neither from masked ones
 * within the number that docs/security.md allows. */
#include "tests/runtime/support.h"

#include "kernels/scalar.h"
#include "runtime/ckks/ciphertext.h"
#include "runtime/keys/keys.h"

enum { MOST_SLOTS = 8192 };

typedef tutti_status decryption(tutti_runtime *runtime, const tutti_secret *secret,
                                const tutti_ciphertext *x, double *values, size_t count,
                                tutti_error *error);

/* With keys for nothing, since a product by a constant needs none. */
struct victim {
    struct party party;
    const struct ring *ring;
    struct workbench bench;
};

static struct victim victim_of(const char *name) {
    struct victim v = {
        {set_with(name, "%s", ""), runtime_with(1, NULL), secret_handle_create(), NULL}, NULL, {0}};
    struct seeds seeds = numbered_seeds(7);
    struct fault fault;
    assert_true(
        secret_generate(v.party.runtime, v.party.secret, &v.party.set, &seeds, true, &fault));
    assert_non_null(v.party.keys = keys_create(&v.party.secret->lineage, seeds.public, &fault));
    v.ring = party_ring(&v.party);
    assert_true(workbench_open(&v.bench, v.ring, v.ring->n * sizeof(double)));
    return v;
}

static void victim_free(struct victim *v) {
    workbench_close(&v->bench);
    party_free(&v->party);
}

static tutti_ciphertext *encrypt_any(const struct victim *v, double *values) {
    return encrypted_random(&v->party, values, set_levels(&v->party.set));
}

static void show(const struct victim *v, decryption *decrypt, const tutti_ciphertext *x,
                 double *shown) {
    assert_ok(decrypt(v->party.runtime, v->party.secret, x, shown, v->party.set.slots, NULL));
}

static uint64_t residue(const struct victim *v, const tutti_ciphertext *x, unsigned half,
                        unsigned prime, size_t j) {
    return word_at(x->rows + (half * (x->facts.level + 1) + prime) * v->ring->row_bytes,
                   v->ring->word_bytes, j);
}

/* ---- The linear attack ---- */

/* Twice the real parts encode b + a s plus its conjugate, whose residue j is that of N - 1 - j. So
 * a result gives one equation in each pair of the secret's residues, whose right side this is. */
static void right_sides(struct victim *v, decryption *decrypt, const tutti_ciphertext *x,
                        uint64_t *sides) {
    static double shown[MOST_SLOTS];
    const struct set *set = &v->party.set;
    uint64_t p = set->primes[0];
    show(v, decrypt, x, shown);
    for (size_t i = 0; i < set->slots; i++)
        shown[i] *= 2;
    encode_values(v->ring, set, (struct values){shown, set->slots}, x->facts.level, &v->bench);
    load_integers(v->ring, &v->bench);
    transform_integers(v->ring, &v->bench, 0, 1, v->bench.b);
    for (size_t j = 0; j < set->slots; j++)
        sides[j] = (word_at(v->bench.b, v->ring->word_bytes, j) + 2 * p - residue(v, x, 0, 0, j) -
                    residue(v, x, 0, 0, v->ring->n - 1 - j)) %
                   p;
}

/* The share of the secret's residues that Cramer's rule finds from two results. */
static double linear_attack(struct victim *v, decryption *decrypt) {
    static double values[MOST_SLOTS];
    static uint64_t sides[2][MOST_SLOTS];
    uint64_t p = v->party.set.primes[0];
    size_t found = 0, slots = v->party.set.slots;
    tutti_ciphertext *x[2];
    for (unsigned k = 0; k < 2; k++)
        right_sides(v, decrypt, x[k] = encrypt_any(v, values), sides[k]);
    for (size_t j = 0; j < slots; j++) {
        size_t other = v->ring->n - 1 - j;
        uint64_t a = residue(v, x[0], 1, 0, j), b = residue(v, x[0], 1, 0, other),
                 c = residue(v, x[1], 1, 0, j), d = residue(v, x[1], 1, 0, other);
        uint64_t determinant = (mul_mod(a, d, p) + p - mul_mod(b, c, p)) % p,
                 numerator = (mul_mod(sides[0][j], d, p) + p - mul_mod(sides[1][j], b, p)) % p;
        uint64_t secret = word_at(v->party.secret->secret.rows, v->ring->word_bytes, j) % p;
        found += mul_mod(determinant, secret, p) == numerator;
    }
    free_ciphertexts(x, 2);
    return (double)found / (double)slots;
}

TEST(the_linear_attack_needs_raw_values) {
    struct victim v = victim_of("LL13s");
    assert_true(linear_attack(&v, tutti_decrypt_raw) == 1);
    assert_true(linear_attack(&v, tutti_decrypt) < 0.001);
    victim_free(&v);
}

/* ---- The statistical attack. A server knows what it rounded away in a rescaling, r0 and r1, and
 * the result's noise is r0 + r1 s. It fits each slot of s to the noise by least squares. ---- */

#define FACTOR 0x1p-4

struct fit {
    double xx, xy, yy, xz, yz;
};

/* What a rescaling of FACTOR times x adds to that half, in the slots. */
static struct slots rounding_of(struct victim *v, const tutti_ciphertext *x, unsigned half) {
    const struct ring *ring = v->ring;
    unsigned level = x->facts.level;
    const struct modulus *m = &ring->moduli[level];
    double *coefficients = v->bench.extra;
    m->kernels->inverse(m, v->bench.a, x->rows + (half * (level + 1) + level) * ring->row_bytes,
                        (uint64_t)llround(FACTOR * v->party.set.scales[level]), 0);
    for (size_t i = 0; i < ring->n; i++)
        coefficients[i] =
            -remainder((double)word_at(v->bench.a, ring->word_bytes, i) / (double)m->p, 1);
    struct slots slots = slots_in(ring, v->bench.slots, ring->n / 2);
    slots_decode(ring, slots, coefficients, 1);
    return slots;
}

static void observe(struct victim *v, decryption *decrypt, struct fit *fits) {
    static double values[MOST_SLOTS], shown[MOST_SLOTS], noise[MOST_SLOTS];
    const struct set *set = &v->party.set;
    tutti_ciphertext *x = encrypt_any(v, values), *y = empty_ciphertext();
    assert_ok(tutti_multiply_constant(v->party.runtime, v->party.keys, x, FACTOR, y, NULL));
    show(v, decrypt, y, shown);
    double scale = set->scales[x->facts.level], factor = round(FACTOR * scale) / scale;
    struct slots r = rounding_of(v, x, 0);
    for (size_t i = 0; i < r.count; i++)
        noise[i] = (shown[r.order[i]] - factor * values[r.order[i]]) * set->scales[y->facts.level] -
                   r.values.re[i];
    r = rounding_of(v, x, 1);
    for (size_t i = 0; i < r.count; i++) {
        double re = r.values.re[i], im = -r.values.im[i];
        fits[i] = (struct fit){fits[i].xx + re * re, fits[i].xy + re * im, fits[i].yy + im * im,
                               fits[i].xz + re * noise[i], fits[i].yz + im * noise[i]};
    }
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
}

/* The ridge is the mask's variance over the secret's, as the attacker's prior. Returns the share of
 * the non-zero coefficients that the best guess gets wrong, with each wrong zero as one more. */
static double wrong_share(struct victim *v, const struct fit *fits, double ridge) {
    const struct ring *ring = v->ring;
    struct slots s = slots_in(ring, v->bench.slots, ring->n / 2);
    int64_t *secret = v->bench.extra;
    for (size_t i = 0; i < s.count; i++) {
        struct fit f = fits[i];
        double xx = f.xx + ridge, yy = f.yy + ridge, determinant = xx * yy - f.xy * f.xy;
        slots_set(s, i,
                  (struct complex){(f.xz * yy - f.yz * f.xy) / determinant,
                                   (f.yz * xx - f.xz * f.xy) / determinant});
    }
    encode_integers(ring, &v->bench, s, 1);
    sample_secret(&v->party.set, &v->party.secret->secret.seeds,
                  (struct stream_name){.kind = STREAM_DENSE_SECRET}, secret);
    double wrong = 0, weight = 0;
    for (size_t i = 0; i < ring->n; i++) {
        int64_t guess = v->bench.integers[i];
        wrong += (guess > 0) - (guess < 0) != secret[i];
        weight += secret[i] != 0;
    }
    return wrong / weight;
}

/* The results that it needs for the whole secret. *left gets the wrong share after the first. */
static unsigned statistical_attack(struct victim *v, decryption *decrypt, double *left) {
    struct fit *fits = test_calloc(MOST_SLOTS, sizeof *fits);
    double ridge = decrypt == tutti_decrypt ? 0.81 * (double)v->ring->n / 12 : 0.01, wrong = 1;
    unsigned results = 0;
    for (*left = 0; wrong > 0 && results < 400;) {
        observe(v, decrypt, fits);
        wrong = wrong_share(v, fits, ridge);
        *left = ++results == 1 ? wrong : *left;
    }
    test_free(fits);
    return results;
}

static void assert_survives(const char *name, unsigned least_needed) {
    struct victim v = victim_of(name);
    double left;
    unsigned raw = statistical_attack(&v, tutti_decrypt_raw, &left),
             masked = statistical_attack(&v, tutti_decrypt, &left);
    print_message(
        "%s falls to %u raw results, and to %u masked ones; after one of those, the wrong "
        "coefficients are %.0f%% of its weight\n",
        name, raw, masked, 100 * left);
    assert_true(raw <= 3);
    assert_true(masked >= least_needed && left > 0.7);
    victim_free(&v);
}

TEST(the_statistical_attack_needs_many_masked_results) {
    assert_survives("LL13s", 8);
    assert_survives("HT14", 50);
}

/* ---- The mask itself ---- */

static double bits_that_the_mask_costs(const struct party *p, const tutti_ciphertext *x,
                                       const double *truth) {
    static double raw[MOST_SLOTS], masked[MOST_SLOTS], again[MOST_SLOTS];
    size_t count = set_values(&p->set);
    double squares[2] = {0, 0};
    assert_ok(tutti_decrypt_raw(p->runtime, p->secret, x, raw, count, NULL));
    assert_ok(tutti_decrypt(p->runtime, p->secret, x, masked, count, NULL));
    assert_ok(tutti_decrypt(p->runtime, p->secret, x, again, count, NULL));
    assert_memory_equal(masked, again, count * sizeof *again);
    for (size_t i = 0; i < count; i++) {
        squares[0] += pow(raw[i] - truth[i], 2);
        squares[1] += pow(masked[i] - truth[i], 2);
    }
    return log2(squares[1] / squares[0]) / 2;
}

static void assert_cheap(const struct party *p, const char *step, const tutti_ciphertext *x,
                         const double *truth, double least) {
    double cost = bits_that_the_mask_costs(p, x, truth);
    print_message("%s, %s: the mask costs %.2f bit\n", p->set.name, step, cost);
    assert_true(cost > least && cost <= 0.5);
}

/* Values far below their range have far less noise than the estimate allows for. */
TEST(the_mask_costs_at_most_half_a_bit) {
    static double values[MOST_SLOTS];
    struct party p = party_of(set_with("LL13s", "%s", ""));
    for (unsigned small = 0; small < 2; small++) {
        random_values(values, p.set.slots, small ? -0.01 : -1, small ? 0.01 : 1);
        tutti_ciphertext *x = encrypted(&p, values, 1);
        assert_cheap(&p, "fresh", x, values, 0.3);
        assert_ok(tutti_bootstrap(p.runtime, p.keys, x, x, NULL));
        assert_cheap(&p, "bootstrapped", x, values, 0.03);
        assert_ok(tutti_multiply(p.runtime, p.keys, x, x, x, NULL));
        for (size_t i = 0; i < p.set.slots; i++)
            values[i] *= values[i];
        assert_cheap(&p, "then squared", x, values, 0);
        tutti_ciphertext_free(x);
    }
    party_free(&p);
}

/* Either would give the holder of a ciphertext other masks to average, or none at all. */
TEST(plain_values_and_a_forged_estimate_leave_the_mask) {
    static double values[MOST_SLOTS], first[MOST_SLOTS], second[MOST_SLOTS], raw[MOST_SLOTS];
    struct victim v = victim_of("LL13s");
    const struct party *p = &v.party;
    tutti_ciphertext *x = encrypt_any(&v, values), *y = empty_ciphertext();
    assert_ok(tutti_add_constant(p->runtime, p->keys, x, 0.25, y, NULL));
    show(&v, tutti_decrypt, x, first);
    show(&v, tutti_decrypt, y, second);
    for (size_t i = 0; i < p->set.slots; i++)
        assert_near(second[i] - first[i], second[0] - first[0], 1e-12);
    x->facts.values.deviation = 0;
    x->facts.values.bias = 0.1;
    show(&v, tutti_decrypt, x, second);
    show(&v, tutti_decrypt_raw, x, raw);
    double squares = 0, scale = p->set.scales[x->facts.level];
    for (size_t i = 0; i < p->set.slots; i++)
        squares += pow((second[i] - raw[i]) * scale / p->set.slots, 2);
    assert_true(sqrt(squares) > 0.8 * ERROR_SIGMA);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    victim_free(&v);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_linear_attack_needs_raw_values),
        cmocka_unit_test(the_statistical_attack_needs_many_masked_results),
        cmocka_unit_test(the_mask_costs_at_most_half_a_bit),
        cmocka_unit_test(plain_values_and_a_forged_estimate_leave_the_mask),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
