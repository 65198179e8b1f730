#include "runtime/boot/prediction.h"

#include "runtime/boot/step.h"
#include "runtime/params/tiers.h"

#include <float.h>

const char *const noise_stage_names[NOISE_STAGES] = {
    "input", "s2c", "switch", "accmul", "mux", "trace", "c2s", "product", "im2", "powers", "sine"};

/* A fresh ciphertext has the error of its encryption, and the rounding of its encoding. */
static void add_input(struct path message, double closing_gain) {
    add_variance(scaled(before_opening(through_opening(message)), 1 / message.kept),
                 CAUSE_INPUT_SCALE,
                 message.set->slots / closing_gain * (square(ERROR_SIGMA) + 1.0 / 12));
}

/* The errors before the roots go to `opening`, and the others to `rest`, which may be the same. */
static void predict(const struct set *set, double mean_square, double load,
                    struct noise_budget *opening, struct noise_budget *rest) {
    struct step_list steps = steps_of(set);
    struct path result = {set, rest, NOISE_INPUT, 0.5, 1 / set_copies(set), set_copies(set)};
    double gain = 1;
    for (unsigned i = steps.count; i-- > 0;)
        if (steps.at[i]->add_closing_noise)
            gain *= steps.at[i]->add_closing_noise(scaled(result, gain));
    struct prediction p = {set, mean_square, load,
                           .message = {set, opening, NOISE_INPUT,
                                       gain * square(set_sine_gain(set) / set_message_scale(set)),
                                       set->keeps_copies ? 1 / set_copies(set) : 1, INFINITY},
                           .product = scaled(result, gain)};
    add_input(p.message, gain);
    for (unsigned i = 0; i < steps.count; i++)
        if (steps.at[i]->add_noise)
            steps.at[i]->add_noise(&p);
}

/* This is about the load of the identity. */
#define USUAL_LOAD 0.9

/* A table of integers is flat around each of them, so no error of its input reaches its result. */
static struct noise_budget noise_of_values(const struct set *set, double mean_square) {
    struct noise_budget budget = {0}, flattened = {0};
    if (set_has_integers(set))
        predict(set, mean_square, 1, &flattened, &budget);
    else
        predict(set, mean_square, USUAL_LOAD, &budget, &budget);
    return budget;
}

struct noise_budget bootstrap_noise(const struct set *set) {
    return noise_of_values(set, MEAN_SQUARE);
}

struct noise_budget noise_of_all_steps(const struct set *set) {
    struct noise_budget budget = {0};
    if (!set_has_integers(set))
        return bootstrap_noise(set);
    predict(set, square(set->tables.modulus), 1, &budget, &budget);
    return budget;
}

static void summarise_tables(const struct set *set, struct set_noise *noise) {
    double openings[2], tables[2];
    for (unsigned i = 0; i < 2; i++) {
        struct noise_budget opening = {0}, table = {0};
        predict(set, i, i, &opening, &table);
        openings[i] = set_has_integers(set) ? opening.worst : opening.total;
        tables[i] = set_has_integers(set) ? table.worst : table.total;
    }
    noise->opening = (struct growing_variance){openings[0], openings[1] - openings[0]};
    noise->table = (struct growing_variance){tables[0], tables[1] - tables[0]};
}

struct set_noise summarise_noise(const struct set *set) {
    struct noise_budget budget = noise_of_values(set, 1);
    struct set_noise noise = {.bootstrap = budget.total - budget.by_stage[NOISE_INPUT],
                              .bootstrap_in_ring = budget.in_ring};
    struct grouping rotations = rotation_grouping(set, set->exit_level);
    for (unsigned level = set->entry_level; level <= set->exit_level; level++) {
        struct grouping products = product_grouping(set, level);
        noise.rotation[level] =
            (float)fmin(switch_variance(set, &rotations, level) + rounding_variance(set), FLT_MAX);
        noise.product[level] = (float)fmin(switch_variance(set, &products, level) /
                                                   square((double)set->primes[level]) +
                                               rounding_variance(set),
                                           FLT_MAX);
    }
    if (set_has_tables(set))
        summarise_tables(set, &noise);
    return noise;
}

/* A bit's variance is that of a slot of the ring, since a circuit computes on each copy apart. */
void summarise_tiers(struct set *set) {
    for (unsigned i = 0; set->has_words && i < tier_count(set); i++) {
        struct set tier = set_at_tier(set, i);
        struct noise_budget bit = bootstrap_noise(&tier);
        summarise_tables(&tier, &tier.noise);
        set->noise.tiers[i] =
            (struct tier_noise){tier.noise.opening, bit.worst * bit.in_ring / bit.total};
    }
}
