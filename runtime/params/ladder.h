/* "The ladder" of docs/bootstrap.md: TUTTI's product on primes of its own.
 *
 * The product needs only the size of each modulus, so a ladder replaces the levels that it starts
 * on by rungs of the fewest primes. A rung is no prefix of the one above, and the last product
 * moves to the set's chain. The functions on levels here serve sets with and without a ladder. */
#pragma once

#include "runtime/params/fields.h"

enum { LEAST_SPENT = 10 }; /* bits of a layer */

/* The level at which the product ends. */
static inline unsigned product_end(const struct set *set) {
    return set->factor_level - set_depth(set);
}

/* Returns NULL for a level of the chain. */
const struct rung *rung_at(const struct set *set, unsigned level);
/* The primes of a ciphertext at `level`, and the level that has those primes. */
basis level_primes(const struct set *set, unsigned level);
unsigned level_of(const struct set *set, basis primes);
/* The modulus of `level` over that of the level below. */
double level_ratio(const struct set *set, unsigned level);

double basis_bits(const struct set *set, basis primes);
/* log2 of the largest modulus that a key on the ladder has; 0 without one. */
double ladder_log_modulus(const struct set *set);
/* The most that it may be, if the ladder is to leave the set's security as it is. */
double ladder_cap(const struct set *set);

/* Deals a rung's primes into `count` digits of about equal size. */
void deal_rung(const struct set *set, basis primes, unsigned count, basis *digits);

bool may_have_ladder(const struct set *set);
/* Gives the set the ladder of that shape in place of any other, or fails and leaves it none. An
 * ideal one is only good for costs and noise, since its moduli need not be prime. */
bool build_ladder(struct set *set, const struct ladder_shape *shape, bool is_ideal);
void remove_ladder(struct set *set);
