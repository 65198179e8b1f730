/* Integers of up to 64 bits, which come from the digits of a cell and never through a double. */
#include "tools/cli/values/cells.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* "5.0" and "1.200000e+01" spell out an integer. "1.23457E+11" has lost digits, and "1.000" may be
 * a thousand. */
static bool spells_integer(const char *text, double value) {
    const char *mark = strpbrk(text, ".,"), *exponent = strpbrk(text, "eE");
    long decimals = mark ? (long)strspn(mark + 1, DIGITS) : 0;
    return value == floor(value) && fabs(value) < 0x1p53 &&
           (!exponent || strtol(exponent + 1, NULL, 10) <= decimals) &&
           !(mark && has_thousands(text, *mark));
}

bool put_integer(struct reading *r, size_t index, double value, unsigned line, const char *text) {
    tutti_type type = r->rules.type;
    const char *digits = text + (*text == '-' || *text == '+');
    if (!is_digits(digits) && !spells_integer(text, value))
        return cell_fail(r, line, text, "is no exact integer; write one with all its digits");
    errno = 0;
    uint64_t magnitude = is_digits(digits) ? strtoull(digits, NULL, 10) : (uint64_t)fabs(value),
             most = UINT64_MAX >> (64 - tutti_type_bits(type) + tutti_type_is_signed(type)),
             most_negative = tutti_type_is_signed(type) ? most + 1 : 0;
    if (errno || magnitude > (*text == '-' ? most_negative : most))
        return cell_fail(r, line, text, "is out of range; %s holds %" PRId64 " to %" PRIu64,
                         tutti_type_name(type), (int64_t)-most_negative, most);
    r->list->integers[index] = *text == '-' ? -magnitude : magnitude;
    return true;
}
