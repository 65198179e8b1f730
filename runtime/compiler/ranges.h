/* The range of each term, and on it the approximation of each function. */
#pragma once

#include "runtime/compiler/terms.h"

/* How close functions are approximated where the user leaves that open, as a share of their values;
 * and the degree that the set's levels allow. */
struct closeness {
    double share;
    unsigned most_degree;
    bool prefers_series;           /* to a closer composition */
    const struct set *with_tables; /* or NULL */
};

void mark_live_terms(tutti_program *p);
/* Of the live terms. A failure names its term. */
bool derive_ranges(tutti_program *p, struct closeness c, struct fault *fault);
/* Of a function, of a maximum, or of plain multiples and shifts of those; otherwise NaN. */
double reached_error(const tutti_program *p, tutti_node x);
/* Sets is_narrowed and follows_function, in a program that is otherwise compiled. */
void note_typical_ranges(tutti_program *p);

/* Plain arithmetic is right outside a fitted or stated range too, so nothing enforces that. */
static inline bool has_typical_range(const struct term *term) {
    return term->is_narrowed && !term->follows_function;
}
