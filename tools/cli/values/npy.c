/* The format of numpy.save: a magic string, a version, a Python dictionary and the items. */
#include "tools/cli/values/reading.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

struct array {
    char order, kind;    /* as in '<f8' */
    size_t width, parts; /* a complex item has two parts, each of that many bytes */
    size_t rows, columns;
    bool is_by_columns;
};

static uint64_t word_of(const char *bytes, size_t width, char order) {
    uint64_t word = 0;
    for (size_t i = 0; i < width; i++)
        word = word << 8 | (uint8_t)bytes[order == '>' ? i : width - 1 - i];
    return word;
}

static int64_t signed_word_of(const struct array *a, const char *bytes) {
    uint64_t sign = (uint64_t)1 << (8 * a->width - 1);
    return (int64_t)((word_of(bytes, a->width, a->order) ^ sign) - sign);
}

static double number_of(const struct array *a, const char *bytes) {
    union {
        uint64_t word;
        double real;
    } wide = {word_of(bytes, a->width, a->order)};
    union {
        uint32_t word;
        float real;
    } narrow = {(uint32_t)wide.word};
    if (a->kind == 'f' || a->kind == 'c')
        return a->width == sizeof(float) ? narrow.real : wide.real;
    return a->kind == 'i' ? (double)signed_word_of(a, bytes) : (double)wide.word;
}

static const char *after(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), ": '(") : "";
}

static bool read_type(struct array *a, const char *type) {
    if (strlen(type) < 3 || !strchr("<>|", type[0]) || !strchr("fciub", type[1]))
        return false;
    a->order = type[0];
    a->kind = type[1];
    a->parts = a->kind == 'c' ? 2 : 1;
    a->width = strtoul(type + 2, NULL, 10) / a->parts;
    return a->width == 8 || a->width == 4 ||
           (!strchr("fc", a->kind) && (a->width == 2 || a->width == 1));
}

static bool read_shape(struct array *a, const char *shape) {
    size_t sizes[2] = {1, 1};
    for (unsigned i = 0; i < 2 && *shape != ')'; i++) {
        char *end;
        sizes[i] = strtoul(shape, &end, 10);
        shape = end + strspn(end, "L, ");
    }
    a->rows = sizes[0];
    a->columns = sizes[1];
    return *shape == ')';
}

static bool read_exactly(struct reading *r, size_t count) {
    size_t found;
    return read_bytes(r, r->bytes, count, &found) &&
           (found == count || reading_fail(r, " is cut short; save it again"));
}

static bool read_header(struct reading *r, struct array *a) {
    enum { VERSION = 6, LENGTH = 8 };
    size_t size;
    if (!read_exactly(r, LENGTH))
        return false;
    size_t width = r->bytes[VERSION] == 1 ? 2 : 4;
    if (!read_exactly(r, width))
        return false;
    size_t length = MIN(word_of(r->bytes, width, '<'), PIECE - 1);
    if (!read_exactly(r, length))
        return false;
    r->bytes[length] = '\0';
    a->is_by_columns = *after(r->bytes, "'fortran_order'") == 'T';
    if (!read_type(a, after(r->bytes, "'descr'")))
        return reading_fail(r, " has items of a type that is not read; save array.astype(float)");
    if (!read_shape(a, after(r->bytes, "'shape'")))
        return reading_fail(r, " has more than two dimensions; save array.%s",
                            r->rules.kind == VALUES_TABLE ? "reshape(len(array), -1)" : "ravel()");
    return (!__builtin_mul_overflow(a->rows, a->columns, &size) &&
            size <= largest_file(&r->rules) / (a->width * a->parts)) ||
           reading_fail(r, " is larger than %s; is it the right file?",
                        size_text((double)largest_file(&r->rules)).text);
}

/* The header shows everything that can be wrong with the file, apart from the items themselves. */
static bool check_shape(struct reading *r, const struct array *a) {
    size_t width = (r->rules.column ? 1 : a->columns) * a->parts;
    if (a->parts == 2 && r->rules.kind != VALUES_COMPLEX)
        return reading_fail(r, " has complex numbers, where real ones are needed; save array.real");
    if (a->kind == 'f' && r->rules.type)
        return reading_fail(
            r, " has floats, where exact integers are needed; save array.astype(np.%s)",
            tutti_type_name(r->rules.type));
    if (r->rules.column && column_number(r) - 1 >= a->columns)
        return refuse_column(r, a->columns);
    for (unsigned row = 1; width && row <= MIN(a->rows, 2); row++)
        if (!end_row(r, width, row))
            return false;
    /* A short file gets room only for as many values as it has bytes. */
    if (!r->source.rest && a->rows * a->columns * a->parts > r->source.start.length)
        return reading_fail(r, " is cut short; save it again");
    return a->rows * width <= r->rules.most ||
           reading_fail(r, " has %zu values, but at most %zu fit%s", a->rows * width, r->rules.most,
                        r->rules.most == 1 ? "s" : "");
}

static bool take_item(struct reading *r, const struct array *a, size_t item, const char *bytes) {
    size_t row = a->is_by_columns ? item % a->rows : item / a->columns;
    size_t column = a->is_by_columns ? item / a->rows : item % a->columns;
    size_t index = r->rules.column ? row : row * a->columns + column;
    if (r->rules.column && column != column_number(r) - 1)
        return true;
    r->column = r->rules.kind == VALUES_TABLE ? column + 1 : 0;
    char digits[24];
    if (r->rules.type && a->kind == 'i')
        snprintf(digits, sizeof digits, "%" PRId64, signed_word_of(a, bytes));
    else if (r->rules.type)
        snprintf(digits, sizeof digits, "%" PRIu64, word_of(bytes, a->width, a->order));
    for (size_t part = 0; part < a->parts; part++)
        if (!put_value(r, index * a->parts + part, number_of(a, bytes + part * a->width),
                       (unsigned)row + 1, r->rules.type ? digits : NULL))
            return false;
    return true;
}

bool read_npy(struct reading *r) {
    struct array a;
    if (!read_header(r, &a) || !check_shape(r, &a))
        return false;
    size_t size = a.width * a.parts, count = a.rows * a.columns, batch = PIECE / size, more;
    for (size_t item = 0; item < count; item++)
        if ((item % batch == 0 && !read_exactly(r, MIN(batch, count - item) * size)) ||
            !take_item(r, &a, item, r->bytes + item % batch * size))
            return false;
    return read_bytes(r, r->bytes, 1, &more) &&
           (!more || reading_fail(r, " has more items than its shape says; save one array again"));
}
