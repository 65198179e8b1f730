/* Timed gates, and the noise and operation counts that only the secret can show. */
#pragma once

#include "tools/study/trial.h"

/* trial_run for a set with gates: a batch of NANDs on fresh random bits. Wrong bits are counted,
 * and more than the set's failure probability explains are a failure. */
bool gate_trial_run(struct trial *trial, uint64_t number, struct run *run, struct fault *fault);

struct gate_statistics {
    size_t samples;
    /* The variance, modulo q, of the phase of a NAND of two bootstrapped bits. */
    double variance;
    double products, automorphisms; /* the mean in a blind rotation */
    double most_gadget_products;    /* as gadget_product_bound counts them */
};

/* Bootstraps `bits` bits, at least 8. Each is then paired with four others in a gate, which is
 * computed up to its blind rotation. */
bool measure_gates(tutti_runtime *runtime, const struct subject *subject, unsigned bits,
                   struct gate_statistics *statistics, struct fault *fault);
