/* Ciphertexts as few bytes: seeded, whole and compact. */
#include "runtime/io/bit_string.h"
#include "runtime/io/packed.h"
#include "tests/runtime/programs.h"

enum { SLOTS = 256 };

struct packed {
    char *at;
    size_t size;
};

static struct party party_on(const char *name) {
    return party_of(set_with(name, "slots = %d", SLOTS));
}

static struct packed packed(const struct party *party, const tutti_ciphertext *x,
                            struct packing packing) {
    struct fault fault;
    size_t size = packed_bytes(&party->set, packing);
    struct packed bytes = {test_malloc(size), size};
    check(pack_ciphertext(party_ring(party), x, packing, bytes.at, &fault), "%s", fault.message);
    return bytes;
}

static bool unpack(const struct party *party, struct packed bytes, enum unpacked_use use,
                   tutti_ciphertext *x, struct fault *fault) {
    return unpack_ciphertext(party_ring(party), &party->secret->lineage, bytes.at, bytes.size, use,
                             x, fault);
}

static tutti_ciphertext *through_packing(const struct party *party, const tutti_ciphertext *x,
                                         struct packing packing) {
    struct packed bytes = packed(party, x, packing);
    tutti_ciphertext *y = empty_ciphertext();
    struct fault fault;
    check(unpack(party, bytes, FOR_DECRYPTION, y, &fault), "%s", fault.message);
    test_free(bytes.at);
    return y;
}

TEST(a_string_has_each_bit_in_its_place) {
    enum { WORDS = 128 };
    for (unsigned bits = 1; bits <= 62; bits++) {
        struct bit_string string = {WORDS, bits, sizeof(uint64_t)};
        uint64_t words[WORDS], found[WORDS], largest = 0;
        uint8_t *bytes = test_malloc(string_bytes(string));
        for (size_t i = 0; i < WORDS; i++) {
            words[i] = random_word() >> (64 - bits);
            largest = words[i] > largest ? words[i] : largest;
        }
        pack_string(string, words, bytes);
        for (size_t at = 0; at < (size_t)WORDS * bits; at++)
            assert_int_equal(bytes[at / 8] >> at % 8 & 1, words[at / bits] >> at % bits & 1);
        assert_false(unpack_string(string, bytes, largest, found));
        assert_true(unpack_string(string, bytes, largest + 1, found));
        assert_memory_equal(found, words, sizeof words);
        test_free(bytes);
    }
}

static void check_fresh(const struct party *party, struct encrypter e, unsigned level) {
    double values[SLOTS], found[SLOTS], bits = 0;
    tutti_ciphertext *x = empty_ciphertext();
    struct fault fault;
    random_values(values, SLOTS, -1, 1);
    assert_true(encrypt_afresh(party->runtime, e,
                               (struct cleartext){{values, SLOTS}, .level = level}, x, &fault));
    struct packing packing = fresh_packing(level, !e.secret);
    tutti_ciphertext *y = through_packing(party, x, packing);
    assert_int_equal(digest_of(y), digest_of(x));
    assert_true(are_facts_equal(&x->facts, &y->facts));
    assert_done(tutti_decrypt(party->runtime, party->secret, y, found, SLOTS, &error));
    for (size_t i = 0; i < SLOTS; i++)
        assert_near(found[i], values[i], tutti_ciphertext_error(y));
    for (unsigned i = 0; i <= level; i++)
        bits += ceil(log2((double)party->set.primes[i]));
    assert_int_equal(packed_bytes(&party->set, packing),
                     176 + (e.secret ? 1 : 2) * bits * TINY_DEGREE / 8);
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
}

TEST(fresh_ciphertexts_of_any_level_come_back_exactly) {
    for (size_t i = 0; i < COUNT(tiny_sets); i++) {
        struct party party = party_on(tiny_sets[i]);
        tutti_public_key *key;
        assert_ok(tutti_public_key_create(party.runtime, party.secret, &key, NULL));
        for (unsigned level = party.set.entry_level; level <= party.set.exit_level; level++) {
            check_fresh(&party, by_secret(party.secret), level);
            check_fresh(&party, by_key(key), level);
        }
        tutti_public_key_free(key);
        party_free(&party);
    }
}

TEST(only_a_fresh_ciphertext_from_the_secret_has_a_seed_and_each_has_its_own) {
    struct party party = party_on("tiny");
    tutti_ciphertext *x[] = {encrypted_some(&party, &(double){0}, 1),
                             encrypted_some(&party, &(double){0}, 1)};
    size_t seeded = tutti_ciphertext_bytes(x[0]) - sizeof(struct file_header);
    assert_memory_not_equal(x[0]->seed, x[1]->seed, SEED_BYTES);
    assert_memory_not_equal(x[0]->seed, party.secret->secret.seeds.public, SEED_BYTES);
    assert_ok(tutti_add(party.runtime, party.keys, x[1], x[1], x[0], NULL));
    assert_in_range(tutti_ciphertext_bytes(x[0]) - sizeof(struct file_header), 2 * seeded - 300,
                    2 * seeded);
    struct fault fault;
    assert_false(pack_ciphertext(party_ring(&party), x[0],
                                 fresh_packing(party.set.exit_level, false), NULL, &fault));
    free_ciphertexts(x, 2);
    party_free(&party);
}

static double rms_difference(const double *x, const double *y) {
    double squares = 0;
    for (size_t i = 0; i < SLOTS; i++)
        squares += (x[i] - y[i]) * (x[i] - y[i]);
    return sqrt(squares / SLOTS);
}

/* The noise that is really added must be the one that the facts gain. Returns the bytes. */
static size_t check_compact(const struct party *party, unsigned levels, double error,
                            double reach) {
    double values[SLOTS], before[SLOTS], after[SLOTS];
    tutti_ciphertext *x = encrypted_random(party, values, levels);
    assert_ok(tutti_ciphertext_state_error(x, fmax(error, tutti_ciphertext_error(x)), NULL));
    struct packing packing = result_packing(&party->set, &x->facts, reach);
    tutti_ciphertext *y = through_packing(party, x, packing);
    assert_int_equal(packing.form, PACKED_COMPACT);
    assert_true(tutti_ciphertext_error(y) < 1.1 * tutti_ciphertext_error(x));
    decrypt_all(party, x, before);
    decrypt_all(party, y, after);
    double gained = sqrt(pow(y->facts.values.deviation, 2) - pow(x->facts.values.deviation, 2));
    assert_near(rms_difference(before, after), 0.9 * gained, 0.3 * gained + 1e-15);
    assert_ok(tutti_decrypt(party->runtime, party->secret, y, after, SLOTS, NULL));
    for (size_t i = 0; i < SLOTS; i++)
        assert_near(after[i], values[i], tutti_ciphertext_error(y));
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    return packed_bytes(&party->set, packing);
}

TEST(a_compact_result_is_right_and_pays_a_bit_for_each_of_reach_or_of_precision) {
    enum { TEN_BITS = 2 * 10 * TINY_DEGREE / 8, ONE_BIT = TEN_BITS / 10 };
    for (size_t i = 0; i < COUNT(tiny_sets); i++) {
        struct party party = party_on(tiny_sets[i]);
        for (unsigned levels = 0; levels <= set_levels(&party.set); levels++) {
            size_t plain = check_compact(&party, levels, 0x1p-4, 1);
            check_compact(&party, levels, 0, 1);
            check_compact(&party, levels, 0x1p-6, INFINITY);
            assert_in_range(plain, 2 * TEN_BITS * 0.7, 2 * TEN_BITS);
            if (levels)
                assert_near(check_compact(&party, levels, 0x1p-4, 1024) - plain, TEN_BITS, ONE_BIT);
            if (i == 1)
                assert_near(check_compact(&party, levels, 0x1p-14, 1) - plain, TEN_BITS, ONE_BIT);
        }
        party_free(&party);
    }
}

/* A constant in every slot is the worst case: all of it lies in one coefficient. */
TEST(a_compact_result_holds_all_of_its_reach) {
    struct party party = party_on("tiny");
    double values[SLOTS], found[SLOTS];
    for (int sign = -1; sign <= 1; sign += 2) {
        for (size_t i = 0; i < SLOTS; i++)
            values[i] = sign * 5000;
        tutti_ciphertext *x = empty_ciphertext();
        assert_ok(
            tutti_encrypt_within(party.runtime, party.secret, values, SLOTS, -5000, 5000, x, NULL));
        x->facts.values.range = x->facts.unused.range = (struct range){-1, 1};
        tutti_ciphertext *y =
            through_packing(&party, x, result_packing(&party.set, &x->facts, 5000));
        decrypt_all(&party, y, found);
        assert_near(found[0], values[0], tutti_ciphertext_error(y));
        free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    }
    party_free(&party);
}

TEST(as_many_bits_as_the_largest_prime_has_lose_nothing) {
    struct party party =
        party_of(set_with("tiny64", "slots = 1\nbase = 60\naux = 60\ngamma = 2^20"));
    const struct ring *ring = party_ring(&party);
    struct rounding rounding = {{1, 1}, {60, 60}};
    static char bytes[2 * TINY_DEGREE * 60 / 8];
    _Alignas(ROW_ALIGN) uint64_t rows[2][TINY_DEGREE], found[2][TINY_DEGREE];
    struct fault fault;
    for (unsigned trial = 0; trial < 64; trial++) {
        for (size_t i = 0; i < 2 * (size_t)TINY_DEGREE; i++)
            rows[i % 2][i / 2] = random_word() % party.set.primes[0];
        assert_true(write_compact(ring, (char *)rows, 0, rounding, bytes, &fault) &&
                    read_compact(ring, bytes, rounding, (char *)found, &fault));
        assert_memory_equal(found, rows, sizeof rows);
    }
    party_free(&party);
}

static tutti_ciphertext *through_bytes(const tutti_ciphertext *x) {
    size_t size = tutti_ciphertext_bytes(x);
    char *bytes = test_malloc(size);
    tutti_ciphertext *y = empty_ciphertext();
    assert_ok(tutti_ciphertext_write(x, bytes, size, NULL));
    assert_ok(tutti_ciphertext_read(bytes, size, y, NULL));
    test_free(bytes);
    return y;
}

TEST(a_programs_result_drops_low_bits_and_can_still_be_computed_on) {
    double input = 0.75, found;
    tutti_program *p = new_program();
    tutti_port port;
    tutti_program_output(p, tutti_program_function(p, "tanh", tutti_program_input(p, 1, -1, 1), 0));
    assert_done(tutti_program_compile(p, &(tutti_compile_options){.bits = 8}, &error));
    struct party party = party_for(p, 1);
    tutti_ciphertext *x = empty_ciphertext();
    assert_ok(tutti_program_encrypt(party.runtime, party.secret, p, 0, &input, 1, x, NULL));
    assert_ok(tutti_program_run(party.runtime, party.keys, p, (const tutti_ciphertext *[]){x}, 1,
                                &x, 1, NULL));
    tutti_ciphertext *y = through_bytes(x);
    assert_int_equal(digest_of(y), digest_of(x));
    assert_true(tutti_program_output_port(p, 0, &port) && tutti_ciphertext_error(y) <= port.error);
    assert_ok(tutti_add_constant(party.runtime, party.keys, y, -0.5, y, NULL));
    assert_true(tutti_ciphertext_bytes(x) < tutti_ciphertext_bytes(y) * 9 / 10);
    assert_ok(tutti_decrypt(party.runtime, party.secret, y, &found, 1, NULL));
    assert_near(found, tanh(input) - 0.5, tutti_ciphertext_error(y));
    free_ciphertexts((tutti_ciphertext *[]){x, y}, 2);
    tutti_program_free(p);
    party_free(&party);
}

TEST(what_cannot_be_compact_is_whole) {
    struct set set = set_with("tiny64", "slots = %d", SLOTS);
    struct facts facts = fresh_facts(&set, SLOTS, set.exit_level, false, (struct range){-1, 1});
    assert_int_equal(result_packing(&set, &facts, 1e15).form, PACKED_WHOLE);
    facts.trust = RANGE_UNKNOWN;
    assert_int_equal(result_packing(&set, &facts, 1).form, PACKED_WHOLE);
}

static void assert_malformed(const struct party *party, struct packed bytes, enum unpacked_use use,
                             const char *cause) {
    tutti_ciphertext x = {0};
    struct fault fault;
    assert_false(unpack(party, bytes, use, &x, &fault));
    assert_true(fault.kind == FAULT_FILE && !x.rows);
    assert_mentions(fault.message, cause);
}

TEST(bad_bytes_are_refused_with_their_cause) {
    static const struct {
        enum packed_form form;
        size_t offset, bytes;
        uint64_t number;
        const char *cause;
    } edits[] = {
        {PACKED_WHOLE, 0, 4, 3, "no known form"},
        {PACKED_WHOLE, 0, 4, PACKED_SEEDED, "length"},
        {PACKED_WHOLE, 4, 4, FLAG_UNITS, "no known form"},
        {PACKED_WHOLE, 8, 2, 60, "no level 60"},
        {PACKED_WHOLE, 12, 4, SLOTS + 1, "cannot hold 257"},
        {PACKED_WHOLE, 32, 8, UINT64_MAX, "estimate"},
        {PACKED_WHOLE, 136, 8, UINT64_MAX, "witness"},
        {PACKED_WHOLE, 176, 8, UINT64_MAX, "not below its prime"},
        {PACKED_SEEDED, 176, 8, UINT64_MAX, "not below its prime"},
        {PACKED_COMPACT, 144, 8, 0, "rounding"},
        {PACKED_COMPACT, 144, 8, MAX_LIMBS + 1, "rounding"},
        {PACKED_COMPACT, 152, 8, 0, "rounding"},
        {PACKED_COMPACT, 160, 4, 63, "rounding"},
        {PACKED_COMPACT, 164, 4, 0, "rounding"},
        {PACKED_COMPACT, 164, 4, 62, "length"},
    };
    struct party party = party_on("tiny");
    tutti_ciphertext *x = encrypted_some(&party, &(double){0.5}, 1);
    for (size_t i = 0; i < COUNT(edits); i++) {
        struct packing packing = result_packing(&party.set, &x->facts, 1);
        packing.form = edits[i].form;
        struct packed bytes = packed(&party, x, packing);
        if (packing.form == PACKED_COMPACT)
            assert_malformed(&party, bytes, FOR_COMPUTING, "only be decrypted");
        assert_malformed(&party, (struct packed){bytes.at, 175}, FOR_DECRYPTION, "too short");
        memcpy(bytes.at + edits[i].offset, &edits[i].number, edits[i].bytes);
        assert_malformed(&party, bytes, FOR_DECRYPTION, edits[i].cause);
        test_free(bytes.at);
    }
    tutti_ciphertext_free(x);
    party_free(&party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_string_has_each_bit_in_its_place),
        cmocka_unit_test(fresh_ciphertexts_of_any_level_come_back_exactly),
        cmocka_unit_test(only_a_fresh_ciphertext_from_the_secret_has_a_seed_and_each_has_its_own),
        cmocka_unit_test(
            a_compact_result_is_right_and_pays_a_bit_for_each_of_reach_or_of_precision),
        cmocka_unit_test(a_compact_result_holds_all_of_its_reach),
        cmocka_unit_test(as_many_bits_as_the_largest_prime_has_lose_nothing),
        cmocka_unit_test(a_programs_result_drops_low_bits_and_can_still_be_computed_on),
        cmocka_unit_test(what_cannot_be_compact_is_whole),
        cmocka_unit_test(bad_bytes_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
