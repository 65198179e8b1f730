#include "tools/cli/integers.h"

#include <float.h>

tutti_type type_for(const struct arguments *arguments) {
    const char *name = text_of(arguments, FLAG_TYPE, 0);
    if (name && !tutti_type_named(name))
        usage_error("--type %s is not valid; give bool, or int8, uint8 and so on to uint64", name);
    return tutti_type_named(name);
}

bool parse_integers(const struct arguments *arguments, struct cli_operand *operand, tutti_type type,
                    size_t columns, tutti_integers *integers) {
    struct value_rules rules =
        operand->is_literal ? (struct value_rules){0} : flagged_rules(arguments);
    rules.kind = columns ? VALUES_TABLE : VALUES_WHOLE;
    rules.most = TUTTI_MAX_INTEGERS;
    rules.largest = DBL_MAX;
    rules.columns = columns;
    rules.type = type;
    if (!operand_parse(operand, rules))
        return false;
    size_t count = operand->values.count, length = columns ? columns : count;
    *integers = (tutti_integers){type, operand->values.integers, length, .rows = count / length};
    return true;
}

bool parse_operands(const struct arguments *arguments, struct cli_operand *given, size_t count,
                    tutti_operand *operands) {
    tutti_type type = TUTTI_INT64;
    for (size_t k = 0; k < count; k++)
        if (given[k].ciphertext && tutti_ciphertext_type(given[k].ciphertext) == TUTTI_UINT64)
            type = TUTTI_UINT64;
    for (size_t k = 0; k < count; k++) {
        operands[k] = (tutti_operand){.encrypted = given[k].ciphertext};
        if (!given[k].ciphertext &&
            !parse_integers(arguments, &given[k], type, 0, &operands[k].plain))
            return false;
        operands[k].plain.is_weak = true;
    }
    return true;
}
