/* S2C: the linear maps that turn values in slots into the coefficients of a polynomial. Each spends
 * one level, unless there is a single value. */
#pragma once

#include "runtime/boot/step.h"
#include "runtime/ckks/linear.h"

enum matrix_name { MATRIX_S2C, MATRIX_INNER, MATRIX_LOWER, MATRIX_UPPER /* PaCo's C2S */ };

/* TUTTI's opening, the step "S2C" of docs/bootstrap.md: the real part of slot k goes to coefficient
 * k times set_message_stride, modulo q0; the others may hold anything. With cosets, the slots of
 * coset j go to the k that are j modulo their number. */
extern const struct boot_step opening_s2c;

/* SHIP's opening: coefficient t is the real part of slot t, and t + N/2 its imaginary part. */
extern const struct boot_step packing_s2c;

/* PaCo's closing: slot k of `count` becomes the coefficient of X^(k N / count). */
void slots_to_coefficients(struct computation *c, struct lanes *x, unsigned count);
/* Adds the noise of a closing that takes `count` coefficients, `terms` at a time, and that of the
 * sine on them. `gain` takes a coefficient's variance to that of a value, and is returned. */
double add_closing_matrix(struct path p, double count, double terms, double gain);
/* SPRU's closing: the slots hold the coefficients that determine a message, and become it. */
extern const struct boot_step closing_s2c;
