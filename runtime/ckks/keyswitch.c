#include "runtime/ckks/keyswitch.h"

#include "runtime/params/circuit.h"
#include "runtime/ring/lift.h"

void decompose(struct computation *c, struct decomposition *out, struct poly x,
               struct grouping grouping) {
    out->grouping = grouping;
    out->extended = x.primes | grouping.aux;
    for (unsigned i = 0; i < grouping.count; i++)
        out->digits[i] = poly_decompose(&c->r, x, grouping.digits[i] & x.primes);
}

void decompose_product(struct computation *c, struct decomposition *out, struct poly x,
                       struct poly y, struct grouping grouping) {
    out->grouping = grouping;
    out->extended = x.primes | grouping.aux;
    for (unsigned i = 0; i < grouping.count; i++)
        out->digits[i] = poly_decompose_product(&c->r, x, y, grouping.digits[i] & x.primes);
}

void hoist(struct computation *c, struct decomposition *x) {
    for (unsigned i = 0; i < x->grouping.count; i++)
        x->digits[i].known =
            coeffs_transform_among(&c->r, &x->digits[i], x->extended, x->grouping.count);
}

/* Term j encrypts P times the source on the primes of digit j, and zero on the others. */
static void make_switching_key(struct key_job *job) {
    const struct key_spec *spec = job->spec;
    const struct grouping *grouping = spec->details;
    key_job_encrypt(job, (struct sample){.gadget = grouping->digits[job->term],
                                         .multiple = 1,
                                         .source_galois = spec->id.index,
                                         .times_secret = spec->id.kind == KEY_PRODUCT});
}

void add_digits(struct computation *c, struct accumulation *sum, struct key key, unsigned first,
                const struct decomposition *x, uint32_t galois) {
    for (unsigned i = 0; i < x->grouping.count; i++) {
        struct coeffs digit = x->digits[i];
        digit.known = poly_automorphism(&c->r, digit.known, galois);
        ARRAY_PUSH(sum->keyed, (struct key_product){key, first + i, digit});
    }
}

void add_switch(struct computation *c, struct accumulation *sum, const struct decomposition *x,
                uint32_t digit_galois, enum key_kind kind, uint32_t galois) {
    struct key_spec spec = {.id = {kind, galois, x->grouping.variant},
                            .shape = {.primes = x->extended,
                                      .borrowed = x->grouping.aux & ~c->r.ring->aux,
                                      .terms = x->grouping.count},
                            .make = make_switching_key,
                            .details = &x->grouping};
    add_digits(c, sum, computation_key(c, spec, sizeof x->grouping), 0, x, digit_galois);
}

struct cipher ckks_divide(struct computation *c, struct cipher x, basis dropped) {
    if (x.b.primes & dropped)
        x.b = poly_divide(&c->r, x.b, x.b.primes & dropped);
    if (x.a.primes & dropped)
        x.a = poly_divide(&c->r, x.a, x.a.primes & dropped);
    return x;
}

struct cipher ckks_rescale(struct computation *c, struct cipher x) {
    basis below = level_primes(c->set, level_after_product(c->set, cipher_level(c, x)));
    x.b = poly_rescale(&c->r, x.b, below);
    x.a = x.a.primes ? poly_rescale(&c->r, x.a, below) : x.a;
    return x;
}

void ckks_accumulate(struct computation *c, struct accumulation *sums, basis primes,
                     struct lanes *out) {
    poly_accumulate(&c->r, sums, out->count, primes);
    for (unsigned lane = 0; lane < out->count; lane++)
        out->at[lane] = ckks_mod_down(c, cipher_of(&sums[lane]));
}
