#include "tools/cli/operand.h"

#include "runtime/base/text.h"
#include "tools/cli/files.h"
#include "tools/cli/stored.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>
#include <sys/stat.h>

enum { FIRST_READ = 1 << 16 };

size_t parse_numbers(const char *text, double *numbers, size_t capacity) {
    double number;
    for (size_t count = 0; text_number(&text, &number); text += 1 + strspn(text + 1, " ")) {
        if (count < capacity)
            numbers[count] = number;
        count++;
        if (*text != ',')
            return *text ? 0 : count;
    }
    return 0;
}

bool range_of(const struct arguments *arguments, double range[2]) {
    const char *text = text_of(arguments, FLAG_RANGE, 0);
    if (text && (parse_numbers(text, range, 2) != 2 || range[0] > range[1]))
        usage_error("--range %s is not valid; give LOW,HIGH, such as -8,8", text);
    return text != NULL;
}

static size_t most_bytes(const struct cli_operand *operand) {
    return operand->is_table ? LARGEST_TABLE : LARGEST_OPERAND;
}

static bool refuse_size(const struct cli_operand *operand) {
    return !complain_that("%s is larger than %s; is it the right file?", operand->name,
                          size_text((double)most_bytes(operand)).text);
}

static bool read_up_to(struct cli_operand *operand, size_t length) {
    char *bytes = realloc(operand->bytes, length);
    if (!bytes) {
        complain_that("out of memory for %s", operand->name);
        return false;
    }
    operand->bytes = bytes;
    operand->length += fread(bytes + operand->length, 1, length - operand->length, operand->file);
    return !ferror(operand->file) ||
           !complain_that("cannot read %s: %s", operand->name, strerror(errno));
}

/* Reads enough to tell the kind of file. Keys may be far larger than any operand. */
static bool read_start(struct cli_operand *operand) {
    struct stat status;
    if (!read_up_to(operand, FIRST_READ))
        return false;
    const char *keys = key_material(tutti_file_kind_of(operand->bytes, operand->length));
    if (keys)
        return !complain_that("%s holds %s, which cannot be an operand", operand->name, keys);
    if (tutti_file_kind_of(operand->bytes, operand->length) == TUTTI_FILE_BATCH)
        return !complain_that("%s holds a batch, which can only be run or decrypted",
                              operand->name);
    if (fstat(fileno(operand->file), &status) == 0 && (size_t)status.st_size > most_bytes(operand))
        return refuse_size(operand);
    return operand->length || !complain_that("%s is empty", operand->name);
}

static bool read_rest(struct cli_operand *operand) {
    while (!feof(operand->file) && operand->length <= LARGEST_OPERAND)
        if (!read_up_to(operand, MIN(2 * operand->length, (size_t)LARGEST_OPERAND + 1)))
            return false;
    return operand->length <= LARGEST_OPERAND || refuse_size(operand);
}

static bool decode_ciphertext(struct cli_operand *operand) {
    tutti_error error;
    operand->ciphertext = new_ciphertext();
    if (!operand->ciphertext)
        return false;
    return check_status_of_bytes(
        tutti_ciphertext_read(operand->bytes, operand->length, operand->ciphertext, &error), &error,
        operand->name);
}

bool operand_read_file(struct cli_operand *operand, const char *path) {
    bool is_standard = strcmp(path, "-") == 0;
    operand->name = is_standard ? "standard input" : path;
    if (holds_ciphertext(path)) /* which may be larger than any other operand */
        return (operand->ciphertext = load_ciphertext(path));
    operand->file = is_standard ? stdin : fopen(path, "rbe");
    if (!operand->file)
        return !complain_that("cannot read '%s': %s", path, strerror(errno));
    return read_start(operand) &&
           (tutti_file_kind_of(operand->bytes, operand->length) == TUTTI_FILE_FOREIGN ||
            (read_rest(operand) && decode_ciphertext(operand)));
}

bool operand_read_values(struct cli_operand *operand, const char *path) {
    return operand_read_file(operand, path) &&
           (!operand->ciphertext ||
            !complain_that("%s is a ciphertext already; give a file of values", operand->name));
}

bool operand_read(struct cli_operand *operand, const char *word) {
    size_t count = parse_numbers(word, NULL, 0);
    if (count == 0)
        return operand_read_file(operand, word);
    operand->name = word;
    operand->is_literal = true;
    operand->values.at = allocate(count, sizeof(double));
    if (operand->values.at)
        operand->values.count = parse_numbers(word, operand->values.at, count);
    return operand->values.at != NULL;
}

bool operand_try_parse(struct cli_operand *operand, struct value_rules rules, struct fault *fault) {
    struct value_source source = {operand->name, {operand->name, strlen(operand->name)}, NULL};
    if (!operand->is_literal)
        source = (struct value_source){operand->name,
                                       {operand->bytes, operand->length},
                                       feof(operand->file) ? NULL : operand->file};
    value_list_free(&operand->values); /* the doubles of a literal, which may have lost digits */
    if (!values_read(source, rules, &operand->values, fault))
        return false;
    if (operand->values.heading_line)
        fprintf(stderr, "%s: a heading ends on line %u; values start on line %u\n", operand->name,
                operand->values.heading_line, operand->values.first_line);
    return true;
}

bool operand_parse(struct cli_operand *operand, struct value_rules rules) {
    struct fault fault;
    return (operand->is_literal && !rules.type) || operand_try_parse(operand, rules, &fault) ||
           !complain(fault.message);
}

void operand_free(struct cli_operand *operand) {
    if (operand->file && operand->file != stdin)
        fclose(operand->file);
    tutti_ciphertext_free(operand->ciphertext);
    free(operand->bytes);
    value_list_free(&operand->values);
}

/* Exits if --lines gives no span. */
static struct line_span lines_for(const struct arguments *arguments) {
    const char *text = text_of(arguments, FLAG_LINES, 0);
    if (!text)
        return (struct line_span){0};
    char *end;
    unsigned long first = strtoul(text, &end, 10);
    bool has_dash = *end == '-', is_open = has_dash && !end[1];
    unsigned long last = has_dash ? strtoul(end + 1, &end, 10) : 0;
    if (*end || first == 0 || MAX(first, last) > UINT_MAX || (!is_open && last < first))
        usage_error("--lines %s is not valid; give FIRST-LAST, such as 2-9, or 2- for all from "
                    "line 2",
                    text);
    return (struct line_span){(unsigned)first, (unsigned)last};
}

struct value_rules flagged_rules(const struct arguments *arguments) {
    const char *choice = text_of(arguments, FLAG_COMMA, 0);
    enum comma comma = !choice                              ? COMMA_UNKNOWN
                       : strcasecmp(choice, "decimal") == 0 ? COMMA_DECIMAL
                                                            : COMMA_SEPARATOR;
    return (struct value_rules){.comma = comma,
                                .column = text_of(arguments, FLAG_COLUMN, 0),
                                .lines = lines_for(arguments)};
}

struct value_rules rules_for(const struct arguments *arguments, const tutti_set *set) {
    unsigned modulus = tutti_set_has_gates(set) ? 2 : tutti_set_modulus(set);
    bool is_complex = tutti_set_values(set) > tutti_set_slots(set);
    struct value_rules rules = flagged_rules(arguments);
    rules.kind = modulus == 2 ? VALUES_BITS
                 : modulus    ? VALUES_WHOLE
                 : is_complex ? VALUES_COMPLEX
                              : VALUES_REAL;
    rules.most = tutti_set_has_gates(set) ? TUTTI_MAX_BITS : tutti_set_values(set);
    rules.largest = modulus ? modulus - 1 : tutti_set_largest_value(set, tutti_set_levels(set));
    return rules;
}
