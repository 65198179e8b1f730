/* Functions of one value, and their approximations by polynomials. */
#pragma once

#include "runtime/ckks/table.h"

#include <stdint.h>

/* Files hold these numbers. */
enum function_name {
    FUNCTION_CUSTOM = 0,
    FUNCTION_RELU = 1,
    FUNCTION_ABS = 2,
    FUNCTION_SIGN = 3,
    FUNCTION_SIGMOID = 4,
    FUNCTION_TANH = 5,
    FUNCTION_GELU = 6,
    FUNCTION_EXP = 7,
    FUNCTION_LOG = 8,
    FUNCTION_INVERSE = 9,
    FUNCTION_SQRT = 10,
    FUNCTION_CLIP = 11,
    FUNCTION_HARDSWISH = 12,
    FUNCTION_ERF = 13,
    FUNCTION_NAMES,
};

extern const char *const function_names[FUNCTION_NAMES];

struct custom_function {
    double (*at)(double x, void *context);
    void *context;
};

struct function {
    enum function_name name;
    struct custom_function custom;
};

/* Finds a function by a name that users may give. */
bool find_function(const char *text, enum function_name *name, struct fault *fault);

static inline bool ends_at_zero(enum function_name name) {
    return name == FUNCTION_LOG || name == FUNCTION_INVERSE || name == FUNCTION_SQRT;
}

static inline bool never_falls(enum function_name name) {
    return name == FUNCTION_RELU || name == FUNCTION_SIGMOID || name == FUNCTION_TANH ||
           name == FUNCTION_CLIP;
}

double function_at(struct function f, double x);

/* What rounding alone may leave of a difference that is 0. */
#define NEGLIGIBLE 1e-12

enum { MOST_DEGREE = 255, MOST_CUBICS = 48 };

/* One Chebyshev series on the interval. Or else cubics c1 T_1 + c3 T_3, each of the last one's
 * result, which take an interval around 0 to the sign; abs and relu then multiply that by x. Or
 * else a table for a bootstrap, whose complex coefficients have a period. */
struct approximation {
    struct range interval, range;
    uint32_t cubics, count;
    double error;
    double *coefficients; /* `count` of the series, or c1 and c3 of each cubic */
    double period;        /* of a table, or 0 */
};

/* Finds the cheapest approximation within `tolerance`, with a degree of at most `most_degree`. If
 * there is none, it gives the closest. It fails only where the function has no value. The caller
 * frees the result. */
bool approximate(struct approximation *a, struct function f, struct range range, double tolerance,
                 unsigned most_degree, struct fault *fault);
/* Approximates the function by a table of the set, which holds `reach` times as far from the
 * interval's centre as the interval goes. */
bool tabulate(struct approximation *a, struct function f, struct range range, double reach,
              const struct set *set, struct fault *fault);
/* The range of the function's values at some points of `on`. */
struct range function_range(struct function f, struct range on);
double approximation_at(const struct approximation *a, enum function_name name, double x);
/* All that a table gives, for any operand. */
struct range range_over_period(const struct approximation *a);
/* The distance from 0 within which cubics have not come as near to the sign as their error says. */
double undecided_within(const struct approximation *a);
void approximation_free(struct approximation *a);

/* Makes the function's table on [-1, 1]. Returns NULL on failure. */
struct tutti_table *table_of_named(const struct set *set, struct function f, struct fault *fault);
