#include "runtime/params/fields.h"

#include "kernels/kernels.h"
#include "kernels/scalar.h"
#include "runtime/base/text.h"

#include <math.h>
#include <string.h>

bool field_given(const struct reading *r, enum field field) {
    return *recipe_text(r->recipe, field) != '\0';
}

static bool number_within(const struct reading *r, enum field field, double least, double most,
                          double *out) {
    const char *text = recipe_text(r->recipe, field);
    return ini_number(&text, out) && !*text && *out >= least && *out <= most;
}

bool read_real(const struct reading *r, enum field field, double least, double most, double *out) {
    return number_within(r, field, least, most, out) ||
           refuse(r, field, "give a number from %g to %g", least, most);
}

static bool count_within(const struct reading *r, enum field field, unsigned least, unsigned most,
                         unsigned *out) {
    double number;
    if (!number_within(r, field, least, most, &number) || number != floor(number))
        return false;
    *out = (unsigned)number;
    return true;
}

bool read_real_by_circuit(const struct reading *r, enum circuit_kind circuit, enum field field,
                          enum field fast_field, double least, double most, double *out) {
    double fast;
    if (!read_real(r, field, least, most, out) ||
        !read_real(r, field_given(r, fast_field) ? fast_field : field, least, most, &fast))
        return false;
    *out = circuit == CIRCUIT_FAST ? fast : *out;
    return true;
}

bool read_count(const struct reading *r, enum field field, unsigned least, unsigned most,
                unsigned *out) {
    return count_within(r, field, least, most, out) ||
           refuse(r, field, "give a whole number from %u to %u", least, most);
}

bool read_power_of_two(const struct reading *r, enum field field, unsigned least, unsigned most,
                       unsigned *out) {
    return (count_within(r, field, least, most, out) && is_power_of_two(*out)) ||
           refuse(r, field, "give a power of two from %u to %u", least, most);
}

bool read_choice(const struct reading *r, enum field field, const char *const *names,
                 unsigned count, unsigned *out) {
    int choice = text_choice(recipe_text(r->recipe, field), names, count);
    if (choice >= 0) {
        *out = (unsigned)choice;
        return true;
    }
    char list[128] = "";
    for (unsigned i = 0; i < count; i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "", names[i]);
    return refuse(r, field, "give one of %s", list);
}

bool read_answer(const struct reading *r, enum field field, bool *out) {
    static const char *const answers[] = {"no", "yes", "false", "true", "0", "1"};
    unsigned answer;
    if (!read_choice(r, field, answers, sizeof answers / sizeof *answers, &answer))
        return false;
    *out = answer % 2;
    return true;
}

static bool read_repeats(const char **text, double *repeats) {
    *repeats = 1;
    if (!**text || !strchr("xX*", **text))
        return true;
    *text += 1 + strspn(*text + 1, " \t");
    return ini_number(text, repeats) && *repeats >= 1 && *repeats == floor(*repeats);
}

bool read_bit_counts(const struct reading *r, enum field field, unsigned least, unsigned most,
                     struct widths *out) {
    double total = 0;
    out->count = 0;
    for (const char *text = recipe_text(r->recipe, field); *text; text += strspn(text, ", \t")) {
        double bits, repeats;
        if (!ini_number(&text, &bits) || !read_repeats(&text, &repeats))
            return refuse(r, field, "give widths in bits, such as 20.5, 22 x 3");
        for (total += repeats; out->count < total && out->count < most; out->count++)
            out->bits[out->count] = bits;
    }
    if (total >= least && total <= most)
        return true;
    if (least == most)
        return refuse(r, field, "give %u width%s, not %g", least, least == 1 ? "" : "s", total);
    return refuse(r, field, "give %u to %u widths, not %g", least, most, total);
}

bool read_widths(const struct reading *r, enum field field, unsigned least, unsigned most,
                 struct widths *out) {
    if (!read_bit_counts(r, field, least, most, out))
        return false;
    for (const double *bits = out->bits; bits < out->bits + out->count; bits++)
        if (*bits < 10 || *bits > WIDE_BITS)
            return refuse(r, field, "a prime has 10 to %d bits, not %g", WIDE_BITS, *bits);
    return true;
}
