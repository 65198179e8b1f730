/* An input of encrypt or eval: a ciphertext, a value file, or numbers on the command line. A
 * function that fails has printed why. */
#pragma once

#include "tools/cli/commands.h"
#include "tools/cli/values/value_file.h"

/* Start an operand as {0}, and end it with operand_free. */
struct cli_operand {
    const char *name;             /* for messages */
    tutti_ciphertext *ciphertext; /* NULL if it is plain */
    /* A value file stays open here until the set is known, which says how to read it. */
    FILE *file;
    char *bytes; /* those that have been read */
    size_t length;
    struct value_list values;
    bool is_table;   /* set beforehand, since a table may be larger */
    bool is_literal; /* the values stood on the command line */
};

/* Reads numbers that have decimal points, and commas between them. Returns how many there are, or 0
 * if `text` is no such list. Stores the first `capacity` of them. */
size_t parse_numbers(const char *text, double *numbers, size_t capacity);

/* Reads --range. Returns whether it was given, and exits if it is no range. */
bool range_of(const struct arguments *arguments, double range[2]);

/* A file is known by its content, so that it can be a pipe. */
bool operand_read_file(struct cli_operand *operand, const char *path);
/* Likewise, but it refuses a ciphertext. */
bool operand_read_values(struct cli_operand *operand, const char *path);
/* `word` is a list of numbers, or else the name of a file. */
bool operand_read(struct cli_operand *operand, const char *word);
/* Reads the rest of a value file. */
bool operand_parse(struct cli_operand *operand, struct value_rules rules);
/* Likewise, but it leaves the message of a failure to its caller. */
bool operand_try_parse(struct cli_operand *operand, struct value_rules rules, struct fault *fault);
void operand_free(struct cli_operand *operand);

/* Just what the flags say. */
struct value_rules flagged_rules(const struct arguments *arguments);
/* The rules for reading values into the slots or bits of a set. */
struct value_rules rules_for(const struct arguments *arguments, const tutti_set *set);
