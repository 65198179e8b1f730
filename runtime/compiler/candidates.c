/* A wanted precision is met by trials in the clear: first with the approximations alone, to find
 * how close they must be, and then with each step's noise, to find the bits that the set needs.
 * Each family of sets proposes its best, and the cheapest of those stays. */
#include "runtime/compiler/candidates.h"

#include "kernels/scalar.h"
#include "runtime/compiler/graph/kinds.h"
#include "runtime/compiler/graph/trials.h"
#include "runtime/sets/precision.h"
#include "runtime/sets/resolve.h"
#include "runtime/sizing/choose.h"
#include "runtime/sizing/leveled.h"
#include "runtime/sizing/table_sets.h"

#include <stdlib.h>

/* Trials find an error only roughly, so they may show this share of the one that was asked for. */
#define ALLOWED_SHARE 0.9

/* All that decides a compilation, so that the best can be made again. */
struct candidate {
    struct set set;
    uint32_t rows;
    struct closeness closeness;
    bool takes_proved;
    double price;
};

struct search {
    struct compilation *c;
    double bits;
    size_t batch, threads;
    uint32_t slots; /* that one row must have, if its ports are not to be cut; or 0 */
    struct candidate best;
    bool is_best_current;
    double least_share; /* of any candidate that compiled */
};

bool approximate_functions(struct compilation *c, struct closeness closeness) {
    c->closeness = closeness;
    return run_passes(c, PASS_RANGES, PASS_RANGES);
}

bool compile_on(struct compilation *c, const struct set *set) {
    c->program->set = *set;
    c->worst_share = INFINITY;
    return lower_program(c);
}

term_id widest_term(const tutti_program *p) {
    term_id widest = p->inputs.all.at->term;
    for (term_id id = 1; id <= p->terms.count; id++)
        if ((term_at(p, id)->is_live || !term_at(p, id)->form.x) &&
            length_of(p, id) > length_of(p, widest))
            widest = id;
    return widest;
}

/* ---- What all families share ---- */

/* A proof is worth a fifth of the price. A product of fitted ranges has no witness, so its error
 * may grow unseen; that is only for a program that could hardly run otherwise. */
static double premium_for_risk(const tutti_program *p) {
    for (size_t i = 0; i < p->outputs.all.count; i++)
        if (!term_at(p, p->outputs.all.at[i].term)->is_sound)
            return 10;
    return p->validity.is_proved ? 0.8 : 1;
}

/* In milliseconds for the batch. Primes beyond 50 bits have slower kernels than the forecast knows:
 * with one among a dozen, a program was measured to take a quarter longer. A MiB of keys counts as
 * a millisecond. */
static double price_of(const struct search *s) {
    const tutti_program *p = s->c->program;
    bool has_wide_prime = false;
    for (unsigned i = 0; i < set_prime_count(&p->set); i++)
        has_wide_prime |= bit_length(p->set.primes[i]) > 50;
    double runs = ceil((double)s->batch / p->rows);
    return (runs * p->cost.milliseconds * (has_wide_prime ? 1.25 : 1) +
            0x1p-20 * (double)p->cost.key_bytes) *
           premium_for_risk(p);
}

/* Returns whether the program keeps its bits on the set. */
static bool consider(struct search *s, const struct set *set) {
    struct compilation *c = s->c;
    bool keeps_bits = compile_on(c, set) && c->worst_share <= ALLOWED_SHARE * exp2(-s->bits);
    s->least_share = fmin(s->least_share, c->worst_share);
    s->is_best_current = keeps_bits && price_of(s) < s->best.price;
    if (s->is_best_current)
        s->best =
            (struct candidate){*set, c->program->rows, c->closeness, c->takes_proved, price_of(s)};
    return keeps_bits;
}

/* For a set with so many slots. The approximations must exist, and are then made again. */
static bool lay_out_within(struct search *s, uint32_t least, uint32_t most) {
    struct compilation *c = s->c;
    s->is_best_current = false;
    c->layouts = s->slots ? (struct layouts){s->slots, s->slots, 1}
                          : (struct layouts){least, most, s->batch};
    return s->slots <= most && run_passes(c, PASS_LAY_OUT, PASS_RANGES);
}

static void lay_out_one_row(struct search *s) {
    s->c->program->rows = 1;
    s->c->program->width = s->slots ? s->slots : MOST_UNCUT / 2;
    s->is_best_current = false;
}

/* Half the variance that is allowed goes to the approximations. Closer ones need not end in a
 * smaller error, since stated ones stay as they are, so the search also ends when it stops gaining.
 */
static bool find_closeness(struct search *s, bool takes_proved) {
    enum { STEPS = 32 };
    struct compilation *c = s->c;
    struct trials t = {.by_spread = true, .worst_share = INFINITY};
    double allowed = exp2(-s->bits);
    c->takes_proved = takes_proved;
    lay_out_one_row(s);
    if (!has_functions(c->program))
        return approximate_functions(c, (struct closeness){allowed, MOST_DEGREE, false, NULL});
    for (unsigned step = 0; step < STEPS && t.worst_share > 0.7 * allowed; step++) {
        double share = allowed * 2 * exp2(-0.5 * step) *
                       (isfinite(t.worst_share) ? fmin(1, 2 * allowed / t.worst_share) : 1);
        if (!approximate_functions(
                c, (struct closeness){fmin(share, 0.125), MOST_DEGREE, false, NULL}) ||
            !run_trials(c->program, &t, c->fault))
            return false;
    }
    return t.worst_share <= 0.7 * allowed ||
           fail(c->fault, FAULT_INVALID,
                "the functions' errors alone leave only %.1f bits; state "
                "smaller ones or narrower ranges, or ask for fewer bits",
                fmax(-log2(t.worst_share), 0));
}

/* The most levels that one step spends, and the bits with which its polynomial stays stable. */
static struct needs needs_of_functions(const struct search *s) {
    const tutti_program *p = s->c->program;
    struct needs needs = {p->rows * p->width, 1, .bits = fmax(LEAST_USEFUL_BITS, s->bits - 2)};
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        unsigned degree = term->approximation.cubics ? 3 : term->approximation.count - 1;
        if (!term->is_live || !term->approximation.count)
            continue;
        degree = term->guard_degree > degree ? term->guard_degree : degree;
        needs.levels = bit_length(degree) > needs.levels ? bit_length(degree) : needs.levels;
        needs.bits = fmax(needs.bits, log2(fmax(degree, 8)) + 1 + log2(8192.0 / needs.slots) / 4);
    }
    return needs;
}

/* ---- Sets without a bootstrap ---- */

/* A value that wraps around must not pass for one in its range. So where the proved range is too
 * wide to hold, the room is still so large that only one in a million would. */
static double room_for(const struct scaled_step *step) {
    double held = magnitude_of(step->range), plain = step->largest * fabs(step->coefficient);
    return fmax(fmax(held, fmin(step->reach, 0x1p20 * held)),
                levels_of_step(step) || step->kind == STEP_RAISE ? 0 : plain);
}

/* The steps are first made on a set that has only the scale, to see what they need of it. */
static bool measure_steps(struct compilation *c, struct leveled_needs *needs) {
    tutti_program *p = c->program;
    c->way = (struct scaling_way)PLAINEST_WAY;
    if (!leveled_set(&p->set, (struct leveled_needs){needs->log_n, needs->slots,
                                                     .scale_bits = needs->scale_bits}) ||
        !run_passes(c, PASS_SCALE, PASS_SCALE))
        return false;
    const struct scaled_step *first = c->steps.all.at, *end = first + c->steps.all.count;
    double room = 1;
    needs->levels = 0;
    for (const struct scaled_step *step = first; step < end; step++) {
        needs->levels = step->depth > needs->levels ? step->depth : needs->levels;
        needs->switches_keys |= step->kind == STEP_MULTIPLY || is_series_step(step) || p->width > 1;
    }
    for (const struct scaled_step *step = first; step < end; step++)
        if (step->depth == needs->levels && step->is_settled)
            room = fmax(room, room_for(step));
    needs->room_bits = fmax(needs->room_bits, log2(room) + 0.25);
    return true;
}

/* The bits by which a polynomial may amplify the noise in any slot of the ring before it diverges.
 * Near 0 each cubic has a slope of 2.6, and no bootstrap takes the imaginary noise away. */
static double bits_for_stability(const tutti_program *p) {
    double bits = 0;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        const struct approximation *a = &term->approximation;
        if (term->is_live && a->count)
            bits = fmax(bits, 6.5 + (a->cubics ? 1.38 * a->cubics : log2(a->count)));
    }
    return bits;
}

/* A rescaling's noise is N / 6 in a slot of the ring, and less in the mean of its copies. */
static bool try_ring(struct search *s, unsigned log_n) {
    enum { ATTEMPTS = 6 };
    struct compilation *c = s->c;
    if (!lay_out_within(s, 1, 1U << (log_n - 1)))
        return false;
    unsigned slots = c->program->rows * c->program->width;
    struct leveled_needs needs = {log_n, slots,
                                  .scale_bits = fmax(s->bits + (log_n + log2(slots)) / 2 + 1,
                                                     bits_for_stability(c->program) + log_n - 2.6)};
    struct set set;
    for (unsigned i = 0; i < ATTEMPTS && measure_steps(c, &needs) && leveled_set(&set, needs);
         i++) {
        if (consider(s, &set))
            return true;
        if (c->worst_share == INFINITY)
            needs.room_bits += 3;
        needs.scale_bits +=
            fmin(log2(c->worst_share) + s->bits + 0.5, c->worst_share == INFINITY ? 2 : 12);
    }
    return false;
}

/* By a count in which a function has the degree 7. Finding out by trials takes minutes for a
 * network. */
static bool is_too_deep_for_levels(const tutti_program *p) {
    enum { MOST_LEVELS = 40, FUNCTION_LEVELS = 3 };
    unsigned *depths = calloc(p->terms.count + 1, sizeof *depths), deepest = 0;
    for (term_id id = 1; depths && id <= p->terms.count; id++) {
        const struct term *term = term_at(p, id);
        unsigned x = depths[term->form.x], y = depths[term->form.y];
        depths[id] =
            (x > y ? x : y) +
            (term->form.kind == TERM_FUNCTION ? FUNCTION_LEVELS : term->form.kind == TERM_MATRIX);
        deepest = term->is_live && depths[id] > deepest ? depths[id] : deepest;
    }
    free(depths);
    return deepest > MOST_LEVELS && has_functions(p);
}

/* The smallest ring is the fastest for each slot too. */
static void try_leveled(struct search *s, bool takes_proved) {
    bool is_done = is_too_deep_for_levels(s->c->program) || !find_closeness(s, takes_proved);
    for (unsigned log_n = 12; !is_done && log_n <= 15; log_n++) {
        progress_report(s->c->program->progress, "trying leveled sets", (log_n - 12) / 4.0);
        is_done = try_ring(s, log_n);
    }
}

/* ---- Sets with tables ---- */

static bool approximate_by_tables(struct search *s, const struct set *set) {
    s->c->takes_proved = false;
    lay_out_one_row(s);
    return approximate_functions(s->c, (struct closeness){exp2(-s->bits - 2), 1, false, set});
}

static void try_small_tables(struct search *s) {
    struct recipe recipe;
    struct set set;
    if (!s->slots || !recipe_load(&recipe, "FUN13", s->c->fault))
        return;
    recipe_override_count(&recipe, FIELD_SLOTS, s->slots);
    if (recipe_resolve(&recipe, &set, s->c->fault) && approximate_by_tables(s, &set))
        consider(s, &set);
}

static void try_wide_tables(struct search *s, uint32_t least_slots, uint32_t most_slots) {
    const tutti_program *p = s->c->program;
    struct set set;
    bool is_done = s->slots && s->slots < least_slots;
    for (unsigned i = 0; !is_done && table_set(&set, most_slots, i); i++) {
        progress_report(p->progress, "trying sets with tables", i / (i + 2.0));
        is_done = approximate_by_tables(s, &set) && lay_out_within(s, least_slots, most_slots) &&
                  table_set(&set, p->rows * p->width, i) && consider(s, &set);
    }
}

/* ---- Sets whose bootstrap only refreshes ---- */

/* Raises the needs' bits until the program keeps its own on the set that is chosen. One that fails
 * on a set may only need wider levels. */
static bool try_chosen(struct search *s, struct needs needs, struct choosing *choosing) {
    enum { MOST_FAILURES = 2 };
    const struct compilation *c = s->c;
    for (unsigned failures = 0; failures <= MOST_FAILURES;) {
        *choosing = (struct choosing){.needs = needs, .threads = s->threads};
        if (!choose_sets(choosing, c->fault))
            return false;
        if (consider(s, &choosing->choices[0].set))
            return true;
        failures += c->worst_share == INFINITY;
        needs.bits = fmax(needs.bits, assured_bits(&c->program->set)) +
                     fmax(0.5, fmin(log2(c->worst_share / ALLOWED_SHARE) + s->bits, 6));
    }
    return false;
}

/* A few more levels than the least make a bootstrap slower, and may save many. The first failure is
 * the one to report. */
static void try_bootstraps(struct search *s, uint32_t most_slots) {
    enum { WAYS = 5 };
    static const unsigned extra_levels[WAYS] = {0, 1, 2, 4, 7};
    struct compilation *c = s->c;
    struct fault *fault = c->fault, later;
    struct choosing *choosing = malloc(sizeof *choosing);
    bool goes_on = (choosing || out_of_memory(fault, "the search")) &&
                   find_closeness(s, s->batch > 1) && lay_out_within(s, 1, most_slots);
    for (unsigned i = 0; goes_on && i < WAYS; i++, c->fault = &later) {
        progress_report(c->program->progress, "trying sets with bootstraps", (double)i / WAYS);
        struct needs needs = needs_of_functions(s);
        needs.levels += extra_levels[i];
        goes_on = !try_chosen(s, needs, choosing) || c->program->cost.bootstraps > 0;
    }
    c->fault = fault;
    free(choosing);
}

/* ---- The search ---- */

static bool has_fitted_ranges(const tutti_program *p) {
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        if (term->claim == RANGE_FITTED && term->form.x)
            return true;
    return false;
}

/* A bootstrap costs by the slot, so long inputs that only matrices read are cut to the size of the
 * rest, or to the most slots on which a function fits inside the smallest secure bootstrap. */
static uint32_t length_after_matrices(const tutti_program *p) {
    enum { FUNCTION_SLOTS = 128 };
    uint32_t widest = FUNCTION_SLOTS;
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++) {
        bool may_be_cut = !term->is_output && (!term->form.x || row_of(term)->is_plain_map);
        uint32_t read =
            term->form.x && term->form.kind != TERM_MATRIX ? length_of(p, term->form.x) : 0;
        if (term->is_live && !may_be_cut)
            widest = (uint32_t)fmax(widest, fmax(term->form.length, read));
    }
    return widest;
}

/* No set with tables beats the first price. Nor does one whose bootstrap only refreshes beat the
 * second, and the search among those takes seconds. */
enum { PRICE_WITH_TABLES = 100, PRICE_WITH_BOOTSTRAPS = 400 };

static void try_families(struct search *s) {
    const tutti_program *p = s->c->program;
    try_leveled(s, true);
    if (isfinite(s->best.price) && !has_functions(p) && s->best.set.log_n < 15)
        return;
    if (s->batch == 1 && has_fitted_ranges(p))
        try_leveled(s, false);
    if (has_functions(p) && s->best.price > PRICE_WITH_TABLES) {
        try_small_tables(s);
        try_wide_tables(s, LEAST_TABLE_SLOTS, CONVENTIONAL_TABLE_SLOTS / 2);
        if (length_after_matrices(p) * s->batch > CONVENTIONAL_TABLE_SLOTS / 2)
            try_wide_tables(s, CONVENTIONAL_TABLE_SLOTS, CONVENTIONAL_TABLE_SLOTS);
    }
    if (s->slots ? s->best.price > PRICE_WITH_BOOTSTRAPS : !isfinite(s->best.price))
        try_bootstraps(s, MOST_UNCUT);
    if (!s->slots && isfinite(s->best.price) && s->best.set.slots == MOST_UNCUT &&
        set_degree(&s->best.set) > 2 * MOST_UNCUT) /* the ring has room for more */
        try_bootstraps(s, MOST_CHOSEN_SLOTS);
}

/* A network's layers differ in size, so the best layout may cut the largest. */
static bool has_layers(const tutti_program *p) {
    for (const struct term *term = p->terms.at; term < p->terms.at + p->terms.count; term++)
        if (term->is_live && term->form.kind == TERM_MATRIX &&
            plain_of_term(p, term)->sparsity.spans)
            return has_functions(p) && length_after_matrices(p) > LEAST_TABLE_SLOTS;
    return false;
}

static uint32_t slots_for_one_row(const tutti_program *p, bool cuts_inputs) {
    uint32_t length = length_of(p, widest_term(p));
    if (cuts_inputs && has_layers(p))
        return 0;
    if (cuts_inputs && has_functions(p) && length_after_matrices(p) < length)
        length = length_after_matrices(p);
    return length <= MOST_UNCUT ? 1U << bit_length(length - 1) : 0;
}

static bool compile_best(struct search *s) {
    struct compilation *c = s->c;
    struct candidate *best = &s->best;
    c->program->rows = best->rows;
    c->program->width = best->set.slots / best->rows;
    c->takes_proved = best->takes_proved;
    c->layouts = (struct layouts){0};
    best->closeness.with_tables = set_has_tables(&best->set) ? &best->set : NULL;
    return s->is_best_current ||
           (approximate_functions(c, best->closeness) && compile_on(c, &best->set));
}

/* A program that compiles at all is refused in its own bits, and not in those of some set. */
static bool refuse_bits(const struct search *s, struct target target) {
    if (s->least_share == INFINITY || s->c->fault->kind == FAULT_MEMORY)
        return false;
    double reached = fmax(floor(-log2(s->least_share / ALLOWED_SHARE)), 0);
    if (target.agreement > 0)
        return fail(s->c->fault, FAULT_INVALID,
                    "that agreement takes %.0f bits of the scores' spread, and no secure set keeps "
                    "more than %.0f; give bits, or fit a model whose scores spread less",
                    ceil(s->bits), reached);
    return fail(s->c->fault, FAULT_INVALID,
                "no secure set keeps %g bits of each output's spread, and the best keeps %.0f; ask "
                "for fewer, or give samples on which the outputs vary more",
                s->bits, reached);
}

/* If rows cannot share their ciphertexts safely, each gets a run of its own. */
bool compile_for_bits(struct compilation *c, struct target target) {
    struct search s = {c,
                       target.bits,
                       target.batch,
                       target.threads,
                       .best.price = INFINITY,
                       .least_share = INFINITY};
    c->wants_trials = c->is_frugal = true;
    if (!run_passes(c, PASS_LAY_OUT, PASS_LAY_OUT))
        return false;
    if (s.batch > 1)
        try_families(&s);
    if (!isfinite(s.best.price)) {
        s.batch = 1;
        s.slots = slots_for_one_row(c->program, target.cuts_inputs || target.batch > 1);
        try_families(&s);
    }
    return isfinite(s.best.price) ? compile_best(&s) : refuse_bits(&s, target);
}
