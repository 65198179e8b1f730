#include "tools/study/reproduce/formats.h"

#include "tools/study/reproduce/sheet.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

static size_t count_of(const json_t *sheet, const char *list) {
    return json_array_size(json_object_get(sheet, list));
}

static const char *text_at(const json_t *sheet, const char *list, size_t index) {
    return json_string_value(json_array_get(json_object_get(sheet, list), index));
}

static const json_t *cell_at(const json_t *sheet, size_t row, size_t column) {
    return json_object_get(json_array_get(json_object_get(sheet, "rows"), row),
                           text_at(sheet, "columns", column));
}

static bool has_figures(const json_t *sheet, size_t column) {
    for (size_t row = 0; row < count_of(sheet, "rows"); row++)
        if (*text_in(cell_at(sheet, row, column), "source"))
            return true;
    return false;
}

void write_json(FILE *file, const void *json) {
    json_dumpf(json, file, JSON_INDENT(1));
    fputc('\n', file);
}

/* ---- CSV: a column of figures is followed by their sources ---- */

/* A spreadsheet takes even a quoted field for a formula, unless an apostrophe comes first. */
static void csv_field(FILE *file, const char *before, const char *text, const char *suffix) {
    char first = text[strspn(text, " \t\r\n")];
    json_t *field = json_sprintf("%s%s%s", first && strchr("=+-@", first) ? "'" : "", text, suffix);
    fputs(before, file);
    csv_fwrite(file, json_string_value(field), json_string_length(field));
    json_decref(field);
}

static void csv_cell(FILE *file, const char *before, const json_t *cell, bool with_source) {
    if (json_object_get(cell, "value"))
        fprintf(file, "%s%.6g", before, number_in(cell, "value"));
    else if (cell_is(cell, MISSING) || cell_is(cell, SKIPPED))
        fputs(before, file);
    else
        csv_field(file, before, text_in(cell, "text"), "");
    if (!with_source)
        return;
    const char *note = json_string_value(json_object_get(cell, "note"));
    csv_field(file, ",", note ? note : text_in(cell, "source"), "");
}

void write_csv(FILE *file, const void *sheet) {
    for (size_t column = 0; column < count_of(sheet, "columns"); column++) {
        csv_field(file, column ? "," : "", text_at(sheet, "columns", column), "");
        if (has_figures(sheet, column))
            csv_field(file, ",", text_at(sheet, "columns", column), " source");
    }
    for (size_t row = 0; row < count_of(sheet, "rows"); row++)
        for (size_t column = 0; column < count_of(sheet, "columns"); column++)
            csv_cell(file, column ? "," : "\n", cell_at(sheet, row, column),
                     has_figures(sheet, column));
    fputc('\n', file);
}

/* ---- Markdown and LaTeX: the parts, in one layout and two notations ---- */

enum { LONGEST_UNWRAPPED = 24 };

struct notation {
    void (*escape)(FILE *file, const char *text);  /* our words, with their mathematics */
    void (*literal)(FILE *file, const char *text); /* the user's, as they are */
    const char *row[3];                            /* before, between and after the cells */
    const char *group;                             /* before a row that starts another set */
    const char *italic[2], *bold[2], *marker[2], *dash;
    const char *stack[3]; /* before, between and after the lines of a heading */
    const char *wrapped[2];
    const char *note[2];
};

static void write_between(FILE *file, const struct notation *n, const char *const around[2],
                          const char *text) {
    fputs(around[0], file);
    n->escape(file, text);
    fputs(around[1], file);
}

/* `marks` gives each distinct note its letter: a to z, then aa, bb and so on. */
static const char *mark_of(json_t *marks, const char *note) {
    if (!json_object_get(marks, note)) {
        char letters[8] = "";
        size_t index = json_object_size(marks);
        memset(letters, 'a' + (int)(index % 26), 1 + index / 26 % 7);
        put(marks, note, json_string(letters));
    }
    return text_in(marks, note);
}

static bool has_spread(const json_t *cell) {
    return is_true_in(cell, "disturbed") && json_object_get(cell, "low");
}

static void write_spread(FILE *file, const struct notation *n, const json_t *cell) {
    double low = number_in(cell, "low"), high = number_in(cell, "high");
    fprintf(file, " [%.*f%s%.*f]", figure_decimals(low), low, n->dash, figure_decimals(high), high);
}

static void write_cell(FILE *file, const struct notation *n, const json_t *cell, json_t *marks) {
    if (cell_is(cell, MISSING))
        fputs(n->dash, file);
    else if (is_true_in(cell, "best"))
        write_between(file, n, n->bold, text_in(cell, "text"));
    else if (cell_is(cell, PREDICTED))
        write_between(file, n, n->italic, text_in(cell, "text"));
    else if (strlen(text_in(cell, "text")) > LONGEST_UNWRAPPED)
        write_between(file, n, n->wrapped, text_in(cell, "text"));
    else
        n->escape(file, text_in(cell, "text"));
    if (has_spread(cell))
        write_spread(file, n, cell);
    if (*text_in(cell, "note"))
        write_between(file, n, n->marker, mark_of(marks, text_in(cell, "note")));
}

/* A heading with a comma takes two lines, since wide tables would otherwise be shrunk beyond
 * reading. */
static void write_heading(FILE *file, const struct notation *n, const char *heading) {
    const char *comma = strstr(heading, ", ");
    char first[80];
    if (!comma) {
        n->escape(file, heading);
        return;
    }
    snprintf(first, sizeof first, "%.*s", (int)(comma + 1 - heading), heading);
    write_between(file, n, n->stack, first);
    n->escape(file, comma + 2);
    fputs(n->stack[2], file);
}

static void write_headings(FILE *file, const struct notation *n, const json_t *part) {
    for (size_t column = 0; column < count_of(part, "columns"); column++) {
        fputs(n->row[column > 0], file);
        write_heading(file, n, text_at(part, "columns", column));
    }
    fputs(n->row[2], file);
}

/* The first column has the set, which is named once for its rows. */
static bool continues_set(const json_t *part, size_t row) {
    return row > 0 && json_equal(cell_at(part, row, 0), cell_at(part, row - 1, 0));
}

static void write_rows(FILE *file, const struct notation *n, const json_t *part, json_t *marks) {
    struct notation of_names = *n;
    of_names.escape = n->literal;
    for (size_t row = 0; row < count_of(part, "rows"); row++) {
        bool continues = continues_set(part, row);
        if (row > 0 && !continues && (continues_set(part, row - 1) || continues_set(part, row + 1)))
            fputs(n->group, file);
        for (size_t column = 0; column < count_of(part, "columns"); column++) {
            fputs(n->row[column > 0], file);
            if (column > 0 || !continues)
                write_cell(file,
                           strcmp(text_at(part, "columns", column), "Set") == 0 ? &of_names : n,
                           cell_at(part, row, column), marks);
        }
        fputs(n->row[2], file);
    }
}

typedef bool cell_test(const json_t *cell);

static bool is_dash(const json_t *cell) {
    return cell_is(cell, MISSING);
}

static bool is_italic(const json_t *cell) {
    return cell_is(cell, PREDICTED);
}

static bool has_cell(const json_t *part, cell_test *test) {
    for (size_t row = 0; row < count_of(part, "rows"); row++)
        for (size_t column = 0; column < count_of(part, "columns"); column++)
            if (test(cell_at(part, row, column)))
                return true;
    return false;
}

static void write_notes(FILE *file, const struct notation *n, const json_t *sheet) {
    for (size_t i = 0; i < count_of(sheet, "notes"); i++)
        write_between(file, n, n->note, text_at(sheet, "notes", i));
}

/* Explains only the signs that the part has. */
static void write_signs(FILE *file, const struct notation *n, const json_t *part, json_t *marks) {
    const char *note;
    json_t *mark;
    json_object_foreach (marks, note, mark) {
        fprintf(file, "%s(%s) ", n->note[0], json_string_value(mark));
        n->escape(file, note);
        fprintf(file, ".%s", n->note[1]);
    }
    if (has_cell(part, has_spread))
        write_between(file, n, n->note, "Brackets hold the least time and the 99th percentile.");
    if (has_cell(part, is_italic))
        write_between(file, n, n->note, "Figures in italics are predicted by formulas.");
    if (has_cell(part, is_dash))
        write_between(file, n, n->note, "A dash is a figure that we do not have.");
}

/* Remarks are for a paper's author and not its reader. They say why figures are not measured, and
 * what made the rest. */
static void write_remarks(FILE *file, const char *prefix, void (*escape)(FILE *, const char *),
                          const json_t *sheet) {
    json_t *reasons = json_object(), *unused;
    const char *reason;
    for (size_t row = 0; row < count_of(sheet, "rows"); row++)
        for (size_t column = 0; column < count_of(sheet, "columns"); column++) {
            const json_t *cell = cell_at(sheet, row, column);
            if (cell_is(cell, SKIPPED) || cell_is(cell, SIMULATED))
                put(reasons, text_in(cell, "note"), json_null());
        }
    json_object_foreach (reasons, reason, unused) {
        fprintf(file, "%sSome figures are ", prefix);
        escape(file, reason);
        fputs(".\n", file);
    }
    fputs(prefix, file);
    escape(file, text_in(sheet, "made_by"));
    fputc('\n', file);
    json_decref(reasons);
}

static const json_t *part_at(const json_t *sheet, size_t index) {
    return json_array_get(json_object_get(sheet, "parts"), index);
}

/* A line break would end a row, an item or a comment. */
static void write_visibly(FILE *file, char c, const char *backslash) {
    if (iscntrl((unsigned char)c))
        fprintf(file, "%sx%02x", backslash, (unsigned char)c);
    else
        fputc(c, file);
}

static void write_markdown_character(FILE *file, char c) {
    if (strchr("\\|*`_<[]&~$", c))
        fputc('\\', file);
    write_visibly(file, c, "\\\\");
}

static void literal_markdown(FILE *file, const char *text) {
    for (; *text; text++)
        write_markdown_character(file, *text);
}

static void escape_markdown(FILE *file, const char *text) {
    for (; *text; text++)
        if (strncmp(text, ">=", 2) == 0) {
            fputs("≥", file);
            text++;
        } else {
            write_markdown_character(file, *text);
        }
}

static const struct notation markdown = {.escape = escape_markdown,
                                         .literal = literal_markdown,
                                         .row = {"| ", " | ", " |\n"},
                                         .group = "",
                                         .italic = {"*", "*"},
                                         .bold = {"**", "**"},
                                         .marker = {" (", ")"},
                                         .dash = "–",
                                         .stack = {"", " ", ""},
                                         .wrapped = {"", ""},
                                         .note = {"- ", "\n"}};

static void write_markdown_part(FILE *file, const json_t *part) {
    json_t *marks = json_object();
    if (*text_in(part, "venue"))
        write_between(file, &markdown, (const char *[]){"\n", "\n"}, text_in(part, "title"));
    fputc('\n', file);
    write_headings(file, &markdown, part);
    for (size_t column = 0; column < count_of(part, "columns"); column++)
        fputs(has_figures(part, column) ? "|--:" : "|---", file);
    fputs("|\n", file);
    write_rows(file, &markdown, part, marks);
    fputc('\n', file);
    write_signs(file, &markdown, part, marks);
    json_decref(marks);
}

void write_markdown(FILE *file, const void *sheet) {
    fprintf(file, "# %s\n", text_in(sheet, "title"));
    for (size_t i = 0; i < count_of(sheet, "parts"); i++)
        write_markdown_part(file, part_at(sheet, i));
    fputs("\n## Notes\n\n", file);
    write_notes(file, &markdown, sheet);
    write_remarks(file, "- ", literal_markdown, sheet);
}

/* Sets the mathematics that `text` starts with, if any, and returns its length. */
static size_t write_latex_symbol(FILE *file, const char *text, bool starts_word) {
    static const char *const symbols[][2] = {{">=", "$\\geq$"},
                                             {"<=", "$\\leq$"},
                                             {"x ", "$\\times$ "},
                                             {"gamma", "$\\gamma$"},
                                             {"theta", "$\\theta$"},
                                             {"omega", "$\\omega$"},
                                             {"T=", "$T$\\,=\\,"},
                                             {"q0", "$q_0$"},
                                             {"Bg", "$B_g$"},
                                             {"Bks", "$B_{ks}$"},
                                             {"Br", "$B_r$"},
                                             {"Qks", "$Q_{ks}$"},
                                             {"'", "`"}};
    size_t digits = *text ? strspn(text + 1, "-0123456789") : 0;
    if (*text == '^' && digits) {
        fprintf(file, "$^{%.*s}$", (int)digits, text + 1);
        return 1 + digits;
    }
    if (starts_word && text[0] == '-' && isdigit((unsigned char)text[1])) {
        fputs("$-$", file);
        return 1;
    }
    for (size_t i = 0; starts_word && i < sizeof symbols / sizeof *symbols; i++) {
        size_t length = strlen(symbols[i][0]);
        if (strncmp(text, symbols[i][0], length) == 0 &&
            !(isalnum((unsigned char)text[length - 1]) && isalnum((unsigned char)text[length]))) {
            fputs(symbols[i][1], file);
            return length;
        }
    }
    return 0;
}

/* Braces keep a row's first character apart from the \\ before it, and other characters out of
 * ligatures. */
static void write_latex_character(FILE *file, const char *text) {
    if (strchr("&%$#_{}", *text))
        fprintf(file, "\\%c", *text);
    else if (strchr("<>|", *text))
        fprintf(file, "$%c$", *text);
    else if (strchr("^~\\", *text))
        fprintf(file, "\\symbol{%d}", *text);
    else if (strchr("[*", *text))
        fprintf(file, "{%c}", *text);
    else if (strchr("-,", *text) && text[1] == *text)
        fprintf(file, "%c{}", *text);
    else
        write_visibly(file, *text, "\\symbol{92}");
}

static void literal_latex(FILE *file, const char *text) {
    for (; *text; text++)
        if (strchr("'`", *text))
            fputs(*text == '`' ? "\\textasciigrave{}" : "\\textquotesingle{}", file);
        else
            write_latex_character(file, text);
}

static void escape_latex(FILE *file, const char *start) {
    for (const char *text = start; *text; text++) {
        size_t length = write_latex_symbol(file, text, text == start || strchr(" (", text[-1]));
        if (length)
            text += length - 1;
        else
            write_latex_character(file, text);
    }
}

static void write_in_comment(FILE *file, const char *text) {
    for (; *text; text++)
        write_visibly(file, *text, "\\");
}

static void write_latex_part(FILE *file, const json_t *part) {
    static const struct notation latex = {
        .escape = escape_latex,
        .literal = literal_latex,
        .row = {"", " & ", " \\\\\n"},
        .group = "\\addlinespace\n",
        .italic = {"\\textit{", "}"},
        .bold = {"\\textbf{", "}"},
        .marker = {"$^{", "}$"},
        .dash = "--",
        .stack = {"\\begin{tabular}[b]{@{}r@{}}", "\\\\", "\\end{tabular}"},
        .wrapped = {"\\parbox[t]{11em}{\\raggedright ", "\\strut}"},
        .note = {"", "\n"}};
    json_t *marks = json_object();
    fputs("\n\\begin{table}\n\\centering\n", file);
    write_between(file, &latex, (const char *[]){"\\caption{", "}\n"}, text_in(part, "title"));
    fprintf(file, "\\label{tab:%s}\n\\smallskip\\setlength{\\tabcolsep}{4pt}\n",
            text_in(part, "name"));
    fputs("\\adjustbox{max width=\\linewidth, max totalheight=0.75\\textheight}{\\begin{tabular}{",
          file);
    for (size_t column = 0; column < count_of(part, "columns"); column++)
        fputc(has_figures(part, column) ? 'r' : 'l', file);
    fputs("}\n\\toprule\n", file);
    write_headings(file, &latex, part);
    fputs("\\midrule\n", file);
    write_rows(file, &latex, part, marks);
    fputs("\\bottomrule\n\\end{tabular}}\\par\\smallskip\n\\raggedright\\scriptsize\n", file);
    write_notes(file, &latex, part);
    write_signs(file, &latex, part, marks);
    fputs("\\end{table}\n", file);
    json_decref(marks);
}

void write_latex(FILE *file, const void *sheet) {
    fputs("% Needs \\usepackage{booktabs,adjustbox}.\n", file);
    write_remarks(file, "% ", write_in_comment, sheet);
    for (size_t i = 0; i < count_of(sheet, "parts"); i++)
        write_latex_part(file, part_at(sheet, i));
}
