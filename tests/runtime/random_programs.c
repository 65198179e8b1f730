#include "tests/runtime/random_programs.h"

/* A node, and a bound on its values. */
struct drawn {
    tutti_node node;
    double reach;
};

size_t below(size_t end) {
    return random_word() % end;
}

static struct drawn times_matrix(tutti_program *p, struct drawn x, size_t rows) {
    double entries[LONGEST_DRAWN * LONGEST_DRAWN];
    size_t columns = tutti_program_length(p, x.node);
    random_values(entries, rows * columns, -2.0 / (double)columns, 2.0 / (double)columns);
    return (struct drawn){tutti_program_matvec(p, entries, rows, columns, x.node), 1.5 * x.reach};
}

static struct drawn of_two(tutti_program *p, struct drawn x, struct drawn y) {
    size_t length = tutti_program_length(p, x.node), other = tutti_program_length(p, y.node);
    if (length + other <= LONGEST_DRAWN && below(3) == 0)
        return (struct drawn){tutti_program_concatenate(p, x.node, y.node), fmax(x.reach, y.reach)};
    y = length == other || length == 1 || other == 1 ? y : times_matrix(p, y, length);
    switch (below(5)) {
    case 0:
        return (struct drawn){tutti_program_add(p, x.node, y.node), x.reach + y.reach};
    case 1:
        return (struct drawn){tutti_program_subtract(p, x.node, y.node), x.reach + y.reach};
    case 2:
        return (struct drawn){tutti_program_maximum(p, x.node, y.node, 0), fmax(x.reach, y.reach)};
    default:
        return (struct drawn){tutti_program_multiply(p, x.node, y.node), x.reach * y.reach};
    }
}

static struct drawn of_one(tutti_program *p, struct drawn x) {
    static const char *const names[] = {"relu", "abs", "sigmoid", "tanh", "gelu"};
    size_t length = tutti_program_length(p, x.node), first = below(length);
    size_t count = length == 1 ? 1 + below(LONGEST_DRAWN) : length;
    double values[LONGEST_DRAWN];
    random_values(values, LONGEST_DRAWN, -1, 1);
    switch (below(9)) {
    case 0:
        return (struct drawn){tutti_program_add_plain(p, x.node, values, count), x.reach + 1};
    case 1:
        return (struct drawn){tutti_program_multiply_plain(p, x.node, values, count), x.reach};
    case 2:
        return (struct drawn){tutti_program_add_constant(p, x.node, values[0]), x.reach + 1};
    case 3:
        return (struct drawn){tutti_program_mean(p, x.node), x.reach};
    case 4:
        return (struct drawn){tutti_program_rotate(p, x.node, (int64_t)below(99) - 50), x.reach};
    case 5:
        return (struct drawn){tutti_program_slice(p, x.node, first, 1 + below(length - first)),
                              x.reach};
    case 6:
        return (struct drawn){tutti_program_function(p, names[below(COUNT(names))], x.node, 0),
                              fmax(x.reach, 1)};
    default:
        return times_matrix(p, x, below(2) ? LONGEST_DRAWN : 1 + below(LONGEST_DRAWN));
    }
}

double feature_of(size_t index, double x) {
    return pow(10, (double)(index * 5 % 11) - 5) * (x + (index % 3 ? 0 : 1000));
}

/* It undoes feature_of, for the features from `first` on. */
static tutti_node open_input(tutti_program *p, size_t length, size_t first, double reach) {
    double factors[LONGEST_DRAWN], shifts[LONGEST_DRAWN];
    for (size_t i = 0; i < length; i++) {
        factors[i] = reach / (feature_of(first + i, 1) - feature_of(first + i, 0));
        shifts[i] = -feature_of(first + i, 0);
    }
    tutti_node x = tutti_program_input(p, length, -INFINITY, INFINITY);
    return tutti_program_multiply_plain(p, tutti_program_add_plain(p, x, shifts, length), factors,
                                        length);
}

tutti_program *random_program(unsigned steps, bool has_features) {
    tutti_program *p = new_program();
    struct drawn all[64];
    size_t count = 0;
    for (size_t inputs = 1 + below(3), first = 0; count < inputs; count++) {
        double reach = exp2(uniform(-3, 3)), low = below(3) ? -reach : 0;
        size_t length = below(2) ? LONGEST_DRAWN : 1 + below(LONGEST_DRAWN);
        all[count] = (struct drawn){has_features ? open_input(p, length, first, reach)
                                                 : tutti_program_input(p, length, low, reach),
                                    reach};
        first += length;
    }
    for (size_t end = count + steps; count < end; count++) {
        struct drawn x = all[count - 1];
        x = below(3) ? of_one(p, x) : of_two(p, x, all[below(count)]);
        double factor = x.reach > 8 ? uniform(0.5, 4) / x.reach : 1;
        all[count] =
            (struct drawn){tutti_program_multiply_constant(p, x.node, factor), x.reach * factor};
    }
    tutti_program_output(p, all[count - 1].node);
    tutti_program_output(p, all[below(count)].node);
    return p;
}
