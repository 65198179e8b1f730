#include "tools/study/gate_trial.h"

#include "runtime/api/encrypt.h"
#include "runtime/fhew/gates.h"
#include "runtime/fhew/methods.h"
#include "runtime/params/gates.h"
#include "sched/aligned.h"
#include "sched/clock.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

/* ---- Timed gates ---- */

/* Once the second operand is encrypted, the trial expects the NAND of the two. */
static bool encrypt_operand(struct trial *trial, uint64_t number, unsigned operand,
                            struct fault *fault) {
    uint8_t *bits = trial->bits;
    struct seeds fresh;
    if (!subject_seeds(trial->subject, 2 * number + operand, &fresh, fault))
        return false;
    for (uint32_t i = 0; i < trial->batch; i++) {
        uint64_t word;
        private_words(&fresh, (struct stream_name){.kind = STREAM_TEST_VALUES, .index = i}, &word,
                      1);
        bits[i] = word & 1;
        trial->expected[i] = operand ? !(trial->expected[i] && bits[i]) : bits[i];
    }
    return encrypt_with_seeds(trial->runtime, trial->subject->secret, &fresh,
                              (struct cleartext){.values.count = trial->batch, .bits = bits},
                              trial->ciphertexts[operand], fault);
}

static bool check_bits(struct trial *trial, const tutti_ciphertext *out, struct fault *fault) {
    const struct set *set = trial->subject->set;
    tutti_error error;
    if (!succeeded(tutti_decrypt_bits(trial->runtime, trial->subject->secret, out, trial->bits,
                                      trial->batch, &error),
                   &error, fault))
        return false;
    for (unsigned i = 0; i < trial->batch; i++)
        trial->wrong_gates += trial->bits[i] != trial->expected[i];
    trial->gates += trial->batch;
    trial->digest =
        XXH3_64bits_withSeed(out->rows, trial->batch * bit_bytes(set_degree(set)), trial->digest);
    double likely = (double)trial->gates * exp2(log2_failure(set, predicted_noise(set).total));
    double allowed = likely < 1e-9 ? 0 : fmin(2 + 4 * likely, 1 + (double)trial->gates / 20);
    return (double)trial->wrong_gates <= allowed ||
           fail(fault, FAULT_INVALID,
                "%s got %zu of %zu gates wrong; give it a smaller gadget_base or a larger "
                "switch_modulus",
                set_title(set).text, trial->wrong_gates, trial->gates);
}

bool gate_trial_run(struct trial *trial, uint64_t number, struct run *run, struct fault *fault) {
    tutti_ciphertext **x = trial->ciphertexts;
    tutti_gate nand = {.kind = TUTTI_NAND, .out = x[2], .inputs = {x[0], x[1]}};
    tutti_error error;
    if (!encrypt_operand(trial, number, 0, fault) || !encrypt_operand(trial, number, 1, fault))
        return false;
    uint64_t start = clock_nanos();
    tutti_status status = tutti_gates(trial->runtime, trial->subject->keys, &nand, 1, &error);
    *run = (struct run){.milliseconds = seconds_since(start) * 1e3};
    return succeeded(status, &error, fault) && check_bits(trial, nand.out, fault);
}

/* ---- Statistics ---- */

struct probe {
    const struct set *set;
    const struct ring *ring;
    const struct key_rows *switching;
    int64_t *secret;
    uint32_t *mixed;
    uint16_t *exponents;
    struct rotation_step *steps;
    void *scratch;
};

/* The error modulo q. The phase was rounded down, so it stands for the middle of its step. */
static double phase_error(const struct probe *p, int eighths) {
    unsigned n = p->set->gates.dimension, order = 2 * set_degree(p->set);
    int64_t phase = p->exponents[n] - (int64_t)eighths * order / 8;
    for (unsigned i = 0; i < n; i++)
        phase += p->exponents[i] * p->secret[i];
    return remainder((double)phase + phase_step(p->set) / 2.0, order) * p->set->gates.modulus /
           order;
}

static void probe_nand(const struct probe *p, const struct trial *pool, size_t i, size_t j,
                       struct gate_statistics *totals) {
    const char *rows = pool->ciphertexts[2]->rows;
    const uint32_t *inputs[] = {(const void *)(rows + i * bit_bytes(p->ring->n)),
                                (const void *)(rows + j * bit_bytes(p->ring->n))};
    mix_bits(p->ring, NAND_MIXTURE, inputs, p->mixed);
    switch_to_exponents(p->ring, p->set, p->switching, p->mixed, p->exponents, p->scratch);
    double error = phase_error(p, 3 - 2 * (pool->bits[i] + pool->bits[j])), automorphisms = 0;
    size_t count = method_of(p->set)->list_steps(p->set, p->exponents, p->steps, p->scratch);
    for (size_t step = 0; step < count; step++)
        automorphisms += p->steps[step].kind == STEP_AUTOMORPHISM;
    totals->samples++;
    totals->variance += error * error;
    totals->products += (double)count - automorphisms;
    totals->automorphisms += automorphisms;
    totals->most_gadget_products =
        fmax(totals->most_gadget_products, 2 * (double)count - automorphisms);
}

static bool probe_pool(const struct trial *pool, struct gate_statistics *s, struct fault *fault) {
    enum { PARTNERS = 4 };
    const struct subject *subject = pool->subject;
    const struct set *set = subject->set;
    size_t row = bit_bytes(set_degree(set)),
           scratch = round_up(switch_scratch_bytes(set), ROW_ALIGN);
    char *memory = allocate_aligned(
        ROW_ALIGN,
        scratch + 4 * row + round_up(most_steps(set) * sizeof(struct rotation_step), ROW_ALIGN));
    if (!memory)
        return out_of_memory(fault, "the noise's samples");
    char *rows = memory + scratch;
    struct probe p = {set,
                      runtime_last(pool->runtime)->computation.r.ring,
                      keyring_find(&subject->keys->keyring, (struct key_id){.kind = KEY_LWE},
                                   (struct key_shape){0}),
                      (void *)rows,
                      (void *)(rows + 2 * row),
                      (void *)(rows + 3 * row),
                      (void *)(rows + 4 * row),
                      memory};
    sample_lwe_secret(set, &subject->secret->secret.seeds, p.secret);
    for (size_t i = 0; i < pool->batch; i++)
        for (size_t offset = 1; offset <= PARTNERS; offset++)
            probe_nand(&p, pool, i, (i + offset) % pool->batch, s);
    free(memory);
    s->variance /= (double)s->samples;
    s->products /= (double)s->samples;
    s->automorphisms /= (double)s->samples;
    return true;
}

bool measure_gates(tutti_runtime *runtime, const struct subject *subject, unsigned bits,
                   struct gate_statistics *statistics, struct fault *fault) {
    struct trial pool;
    struct run run;
    *statistics = (struct gate_statistics){0};
    progress_report(runtime->progress, "measuring noise", 0);
    bool measured = trial_create(&pool, runtime, subject, bits, fault) &&
                    gate_trial_run(&pool, UINT32_MAX, &run, fault) &&
                    probe_pool(&pool, statistics, fault);
    progress_report(runtime->progress, "measuring noise", 1);
    trial_free(&pool);
    return measured;
}
