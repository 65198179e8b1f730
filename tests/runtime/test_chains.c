/* Random chains of single calls, against the same arithmetic on doubles. Every result must lie
 * within its error, and a call may be refused only for a reason. Usage: test_chains [CHAINS] */
#include "tests/runtime/programs.h"

enum { MOST_SLOTS = 256, KEPT = 3, STEPS = 12, MOST_DEGREE = 9 };

static unsigned chains_per_set = 25;

/* Every slot is known, the unused ones too. */
struct known {
    tutti_ciphertext *x;
    double clear[MOST_SLOTS];
};

struct chain {
    struct party party;
    size_t slots;
    tutti_ciphertext *out;
    tutti_error error;
    const char *step;
    unsigned results, bootstraps, refusals;
    double worst_share; /* of an error in its bound */
};

/* From 10^-3 to 10^3, and half the time within 1, so that long chains are frequent too. */
static double any_size(void) {
    return pow(10, random_word() % 2 ? uniform(-3, 3) : uniform(-0.5, 0));
}

static double any_sign(void) {
    return random_word() % 2 ? 1 : -1;
}

/* Values at the ends of their range, and all equal, are the hard cases for a bound. */
static void draw(double *values, size_t count, struct range range) {
    unsigned kind = (unsigned)(random_word() % 4);
    random_values(values, count, range.low, range.high);
    for (size_t i = 0; i < count && kind < 2; i++)
        values[i] = kind == 0 || random_word() % 2 ? range.high : range.low;
}

static size_t any_count(const struct chain *c) {
    const size_t counts[] = {c->slots, c->slots, 1, 1 + random_word() % c->slots};
    return counts[random_word() % COUNT(counts)];
}

static void encrypt_any(struct chain *c, struct known *v, size_t count) {
    const struct party *p = &c->party;
    struct cleartext clear = {{v->clear, count}, NULL, p->set.exit_level, NULL};
    struct fault fault;
    do {
        double size = any_size();
        struct range range = {random_word() % 3 ? -size : uniform(0, size), size};
        struct seeds fresh = numbered_seeds(random_word());
        memset(v->clear, 0, sizeof v->clear);
        draw(v->clear, count, range);
        clear.range = &range;
        if (encrypt_with_seeds(p->runtime, p->secret, &fresh, clear, v->x, &fault))
            return;
    } while (strstr(fault.message, "no bit") || strstr(fault.message, "magnitude"));
    check(false, "%s", fault.message);
}

/* ---- Steps. Each leaves its result in c->out, and the true one in `truth`. ---- */

typedef tutti_status step(struct chain *c, const struct known *v, const struct known *w,
                          double *truth);

#define CALL(function, c, ...)                                                                     \
    ((c)->step = #function,                                                                        \
     function((c)->party.runtime, (c)->party.keys, __VA_ARGS__, (c)->out, &(c)->error))

static tutti_status with_ciphertext(struct chain *c, const struct known *v, const struct known *w,
                                    double *truth) {
    unsigned kind = (unsigned)(random_word() % 3);
    for (size_t i = 0; i < c->slots; i++)
        truth[i] =
            kind == 2 ? v->clear[i] * w->clear[i] : v->clear[i] + (kind ? -1 : 1) * w->clear[i];
    return kind == 0   ? CALL(tutti_add, c, v->x, w->x)
           : kind == 1 ? CALL(tutti_subtract, c, v->x, w->x)
                       : CALL(tutti_multiply, c, v->x, w->x);
}

static tutti_status with_constant(struct chain *c, const struct known *v, const struct known *w,
                                  double *truth) {
    (void)w;
    bool adds = random_word() % 2,
         keeps_zeros = tutti_ciphertext_unused_slots(v->x) == TUTTI_UNUSED_ZERO;
    double constant = any_sign() * (random_word() % 4 ? any_size() : ceil(any_size()));
    for (size_t i = 0; i < c->slots; i++)
        truth[i] =
            !adds ? v->clear[i] * constant
                  : v->clear[i] + (i < tutti_ciphertext_count(v->x) || !keeps_zeros) * constant;
    return adds ? CALL(tutti_add_constant, c, v->x, constant)
                : CALL(tutti_multiply_constant, c, v->x, constant);
}

static tutti_status with_plain(struct chain *c, const struct known *v, const struct known *w,
                               double *truth) {
    (void)w;
    double plain[MOST_SLOTS] = {0}, size = any_size();
    size_t count = random_word() % 2 ? tutti_ciphertext_count(v->x) : any_count(c);
    bool adds = random_word() % 2;
    draw(plain, count, (struct range){-size, size});
    for (size_t i = 0; i < c->slots; i++)
        truth[i] = adds ? v->clear[i] + plain[i] : v->clear[i] * plain[i];
    return adds ? CALL(tutti_add_plain, c, v->x, plain, count)
                : CALL(tutti_multiply_plain, c, v->x, plain, count);
}

static tutti_status rotate(struct chain *c, const struct known *v, const struct known *w,
                           double *truth) {
    (void)w;
    bool among_values = random_word() % 2;
    size_t length = among_values ? tutti_ciphertext_count(v->x) : c->slots,
           steps = random_word() % length;
    for (size_t i = 0; i < c->slots; i++)
        truth[i] = i < length ? v->clear[(i + steps) % length] : steps ? 0 : v->clear[i];
    return among_values ? CALL(tutti_rotate_values, c, v->x, (int64_t)steps)
                        : CALL(tutti_rotate, c, v->x, (int64_t)steps);
}

static tutti_status sum(struct chain *c, const struct known *v, const struct known *w,
                        double *truth) {
    (void)w;
    bool has_moved = tutti_ciphertext_unused_slots(v->x) == TUTTI_UNUSED_MOVED;
    double total = 0;
    for (size_t i = 0; i < (has_moved ? c->slots : tutti_ciphertext_count(v->x)); i++)
        total += v->clear[i];
    for (size_t i = 0; i < c->slots; i++)
        truth[i] = total;
    return random_word() % 2 ? CALL(tutti_sum, c, v->x) : CALL(tutti_total, c, v->x);
}

/* Rows may follow the values' signs, which a bootstrap's bias has too, or may all be one row. */
static tutti_status times_matrix(struct chain *c, const struct known *v, const struct known *w,
                                 double *truth) {
    (void)w;
    static double entries[MOST_SLOTS * MOST_SLOTS];
    size_t columns = tutti_ciphertext_count(v->x), rows = any_count(c);
    double size = any_size() / (random_word() % 4 ? (double)columns : 1);
    unsigned kind = (unsigned)(random_word() % 3);
    draw(entries, rows * columns, (struct range){-size, size});
    for (size_t i = 0; i < rows * columns; i++) {
        entries[i] = kind == 0 ? copysign(size, v->clear[i % columns])
                               : entries[kind == 1 ? i % columns : i];
        truth[i / columns] += entries[i] * v->clear[i % columns];
    }
    tutti_matrix *matrix;
    assert_ok(tutti_matrix_create(entries, rows, columns, &matrix, NULL));
    tutti_status status = CALL(tutti_matvec, c, matrix, v->x);
    tutti_matrix_free(matrix);
    return status;
}

static tutti_status polynomial(struct chain *c, const struct known *v, const struct known *w,
                               double *truth) {
    (void)w;
    double coefficients[MOST_DEGREE + 1], low, high;
    size_t count = 2 + random_word() % MOST_DEGREE;
    double size = any_size() / (double)count;
    bool is_everywhere = tutti_ciphertext_unused_slots(v->x) == TUTTI_UNUSED_COPIES;
    tutti_ciphertext_range(v->x, &low, &high);
    if (random_word() % 2 || high - low < 1e-3)
        low = -(high = ceil(fmax(fmax(-low, high), 0.5)));
    random_values(coefficients, count, -size, size);
    for (size_t i = 0; i < (is_everywhere ? c->slots : tutti_ciphertext_count(v->x)); i++) {
        double t = fmax(-1, fmin(1, (2 * v->clear[i] - low - high) / (high - low)));
        for (size_t k = 0; k < count; k++)
            truth[i] += coefficients[k] * cos((double)k * acos(t));
    }
    return CALL(tutti_chebyshev, c, v->x, coefficients, count, low, high);
}

/* It may clear unused slots that hold nothing of use. */
static tutti_status bootstrap(struct chain *c, const struct known *v, const struct known *w,
                              double *truth) {
    (void)w;
    tutti_status status = CALL(tutti_bootstrap, c, v->x);
    bool is_cleared = tutti_ciphertext_unused_slots(c->out) == TUTTI_UNUSED_ZERO;
    memcpy(truth, v->clear, (is_cleared ? tutti_ciphertext_count(v->x) : c->slots) * sizeof *truth);
    c->bootstraps += status == TUTTI_OK;
    return status;
}

/* ---- Checks ---- */

static void check_result(struct chain *c, const double *truth) {
    const struct party *p = &c->party;
    double found[MOST_SLOTS], error = tutti_ciphertext_error(c->out), low, high;
    size_t count = tutti_ciphertext_count(c->out);
    tutti_error cause;
    assert_true(tutti_ciphertext_range(c->out, &low, &high));
    check((tutti_ciphertext_warning(c->out) ? tutti_decrypt_raw : tutti_decrypt)(
              p->runtime, p->secret, c->out, found, count, &cause) == TUTTI_OK,
          "after %s: %s", c->step, cause.message);
    for (size_t i = 0; i < count; i++) {
        double room = 1e-6 * fmax(-low, high);
        check(truth[i] >= low - room && truth[i] <= high + room, "after %s, %g is not in [%g, %g]",
              c->step, truth[i], low, high);
        check(fabs(found[i] - truth[i]) <= error,
              "after %s, value %zu of %zu is %g, not %g within %g", c->step, i, count, found[i],
              truth[i], error);
        c->worst_share = fmax(c->worst_share, fabs(found[i] - truth[i]) / error);
    }
    c->results++;
}

static bool stays_within_one(const struct chain *c, const struct known *v, const double *truth) {
    bool stays = magnitude_of(all_slots(&c->party.set, &v->x->facts).range) <= 1;
    for (size_t i = 0; i < c->slots; i++)
        stays &= fabs(truth[i]) <= 1;
    return stays;
}

/* Only levels and bits may run out where all is within [-1, 1]. A result's range can be far wider
 * than its values, though, and a sum cannot tell moved values from what was added to them. */
static void check_refusal(struct chain *c, const struct known *v, const double *truth) {
    const char *message = c->error.message;
    bool has_cause = c->error.status == TUTTI_WRONG_LEVEL || strstr(message, "no bit left") ||
                     strstr(message, "would leave out") || strstr(message, "holds only") ||
                     strstr(message, "cannot hold");
    check(has_cause || !stays_within_one(c, v, truth) ||
              (strstr(c->step, "_plain") && strstr(message, "magnitude")),
          "%s was refused: %s", c->step, message);
    c->refusals++;
}

/* Each result goes through its file's bytes, as the command's do. */
static void keep_result(struct chain *c, struct known *v, const double *truth) {
    size_t size = tutti_ciphertext_bytes(c->out);
    void *bytes = malloc(size);
    assert_ok(tutti_ciphertext_write(c->out, bytes, size, NULL));
    assert_ok(tutti_ciphertext_read(bytes, size, v->x, NULL));
    assert_true(tutti_ciphertext_error(v->x) == tutti_ciphertext_error(c->out));
    memcpy(v->clear, truth, sizeof v->clear);
    free(bytes);
}

static void run_chain(struct chain *c, struct known *kept) {
    static step *const steps[] = {with_ciphertext, with_ciphertext, with_constant, with_constant,
                                  with_plain,      rotate,          sum,           times_matrix,
                                  polynomial,      bootstrap,       bootstrap};
    size_t count = any_count(c);
    for (size_t k = 0; k < KEPT; k++)
        encrypt_any(c, &kept[k], random_word() % 4 ? count : any_count(c));
    for (unsigned i = 0; i < STEPS; i++) {
        struct known *v = &kept[random_word() % 2 ? 0 : random_word() % KEPT];
        double truth[MOST_SLOTS] = {0};
        if (steps[random_word() % COUNT(steps)](c, v, &kept[random_word() % KEPT], truth)) {
            check_refusal(c, v, truth);
            continue;
        }
        check_result(c, truth);
        keep_result(c, v, truth);
    }
}

static void run_chains(struct set set) {
    static int64_t powers[] = {1, 2, 4, 8, 16, 32, 64, 128};
    enum { CHAINS_PER_SECRET = 25 };
    struct chain c = {.slots = set.slots, .out = empty_ciphertext()};
    struct known kept[KEPT];
    for (size_t k = 0; k < KEPT; k++)
        kept[k].x = empty_ciphertext();
    for (unsigned chain = 0; chain < chains_per_set; chain++) {
        if (chain % CHAINS_PER_SECRET == 0) {
            party_free(&c.party);
            c.party = party_with(set, runtime_with(1, NULL), chain,
                                 (struct rotations){powers, COUNT(powers)});
        }
        run_chain(&c, kept);
    }
    print_message("%s: %u results, %u of them bootstraps, and %u refusals; the worst error is %.2f "
                  "of its bound\n",
                  set_title(&set).text, c.results, c.bootstraps, c.refusals, c.worst_share);
    assert_true(c.results > 4 * chains_per_set && c.bootstraps > chains_per_set / 2);
    for (size_t k = 0; k < KEPT; k++)
        tutti_ciphertext_free(kept[k].x);
    tutti_ciphertext_free(c.out);
    party_free(&c.party);
}

TEST(chains_on_narrow_primes) {
    run_chains(set_with("tiny", "slots = 256\nmult = 20.8 x 6\ngamma = 2^5"));
    run_chains(set_with("tiny", "slots = 64\nmult = 22 x 4\ngamma = 12\ngain = 1.034"));
    run_chains(set_with("tiny", "slots = 8\nmult = 20 x 5\nboot = 24 x 4"));
    run_chains(set_with("tiny", "slots = 1\nmult = 22 x 4"));
}

TEST(chains_on_wide_primes) {
    run_chains(set_with("tiny64", "slots = 32\nmult = 40 x 5"));
    run_chains(set_with("tiny64", "slots = 16\nmult = 30 x 4\ncircuit = paper"));
}

TEST(chains_on_other_bootstraps) {
    run_chains(set_with("tiny", "slots = 4\nmult = 24 x 5\nscheme = spru"));
    run_chains(set_with("tiny-ship", "slots = 32\nmult = 24 x 4"));
    run_chains(set_with("tiny-paco", "slots = 4\nmult = 24 x 4"));
    run_chains(set_with("tinyfft", "slots = 32\nmult = 32 x 4"));
    run_chains(set_with("FUN13", "degree = 2^9\ndense_weight = 0\nslots = 8\nsparse_weight = 16\n"
                                 "boot = 24 x 4\nmult = 20 x 3"));
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_on_narrow_primes),
        cmocka_unit_test(chains_on_wide_primes),
        cmocka_unit_test(chains_on_other_bootstraps),
    };
    if (argc > 1)
        chains_per_set = (unsigned)strtoul(argv[1], NULL, 10) / 10;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
