#include "tests/runtime/programs.h"

double uniform(double low, double high) {
    double x;
    random_values(&x, 1, low, high);
    return x;
}

tutti_program *new_program(void) {
    tutti_program *program;
    assert_ok(tutti_program_create(&program, NULL));
    return program;
}

tutti_status compile_for(tutti_program *program, const struct set *set, tutti_error *error) {
    tutti_compile_options options = {.set = (const tutti_set *)set};
    return tutti_program_compile(program, &options, error);
}

struct party party_for(const tutti_program *program, unsigned threads) {
    struct party party = {tutti_program_set(program)->set, runtime_with(threads, NULL), NULL, NULL};
    tutti_keygen_options options = {.test_seed = &(uint64_t){1}, .program = program};
    assert_done(tutti_keygen(party.runtime, tutti_program_set(program), &options, &party.secret,
                             &party.keys, &error));
    return party;
}

static tutti_ciphertext *encrypted_within(const struct party *party, const double *values,
                                          size_t count, struct range range) {
    tutti_ciphertext *x = empty_ciphertext();
    struct seeds fresh = numbered_seeds(random_word());
    struct cleartext clear = {{values, count}, NULL, party->set.exit_level, &range};
    struct fault fault;
    check(encrypt_with_seeds(party->runtime, party->secret, &fresh, clear, x, &fault), "%s",
          fault.message);
    return x;
}

tutti_ciphertext *encrypted_some(const struct party *party, const double *values, size_t count) {
    double reach = 1;
    for (size_t i = 0; i < count; i++)
        reach = fmax(reach, fabs(values[i]));
    return encrypted_within(party, values, count, (struct range){-reach, reach});
}

void draw_inputs(const tutti_program *program, double *inputs) {
    tutti_port port;
    for (size_t i = 0; tutti_program_input_port(program, i, &port); i++, inputs += port.length)
        random_values(inputs, port.length, port.low, port.high);
}

void run_encrypted(const struct party *party, const tutti_program *program, const double *inputs,
                   double *outputs) {
    tutti_ciphertext *x[MOST_PORTS], *y[MOST_PORTS];
    size_t ins = 0, outs = 0;
    tutti_port port;
    for (; tutti_program_input_port(program, ins, &port); inputs += port.length)
        x[ins++] =
            encrypted_within(party, inputs, port.length, (struct range){port.low, port.high});
    while (tutti_program_output_port(program, outs, &port))
        y[outs++] = empty_ciphertext();
    assert_done(tutti_program_run(party->runtime, party->keys, program,
                                  (const tutti_ciphertext *const *)x, ins, y, outs, &error));
    for (size_t i = 0; tutti_program_output_port(program, i, &port); i++, outputs += port.length) {
        assert_int_equal(tutti_ciphertext_count(y[i]), port.length);
        assert_ok(tutti_decrypt(party->runtime, party->secret, y[i], outputs, port.length, NULL));
    }
    free_ciphertexts(x, ins);
    free_ciphertexts(y, outs);
}

double error_over_prediction(const struct party *party, const tutti_program *program) {
    static double inputs[MOST_VALUES], truth[MOST_VALUES], found[MOST_VALUES];
    double worst = 0;
    tutti_port port;
    draw_inputs(program, inputs);
    assert_ok(tutti_program_evaluate(program, inputs, truth, NULL));
    run_encrypted(party, program, inputs, found);
    for (size_t i = 0, k = 0; tutti_program_output_port(program, i, &port); i++)
        for (size_t end = k + port.length; k < end; k++)
            worst = fmax(worst, fabs(found[k] - truth[k]) / port.error);
    return worst;
}

tutti_program *new_network(const unsigned *widths, unsigned layers) {
    enum { SAMPLES = 200 };
    tutti_program *p = new_program();
    double *values = calloc((size_t)SAMPLES * MOST_VALUES, sizeof *values);
    tutti_node x = tutti_program_input(p, widths[0], -1, 1);
    for (unsigned i = 0; i < layers; i++) {
        double reach = sqrt(6.0 / widths[i]); /* which keeps the variance through a relu */
        random_values(values, (size_t)widths[i] * widths[i + 1], -reach, reach);
        x = tutti_program_matvec(p, values, widths[i + 1], widths[i], x);
        random_values(values, widths[i + 1], -0.1, 0.2);
        x = tutti_program_add_plain(p, x, values, widths[i + 1]);
        x = i + 1 < layers ? tutti_program_function(p, "relu", x, 0) : tutti_program_output(p, x);
    }
    random_values(values, (size_t)SAMPLES * widths[0], -1, 1);
    assert_done(tutti_program_fit_ranges(p, values, SAMPLES, 0.15, &error));
    free(values);
    return p;
}
