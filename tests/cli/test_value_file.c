#include "tools/cli/values/value_file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#undef fail
#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct value_rules reals = {VALUES_REAL, COMMA_UNKNOWN, 8, 1e6, .columns = 0},
                                pairs = {VALUES_COMPLEX, COMMA_UNKNOWN, 8, 1e6, .columns = 0},
                                bits = {VALUES_BITS, COMMA_UNKNOWN, 8, 1, .columns = 0},
                                decimal = {VALUES_REAL, COMMA_DECIMAL, 8, 1e6, .columns = 0},
                                separated = {VALUES_REAL, COMMA_SEPARATOR, 8, 1e6, .columns = 0};

static struct value_rules column(const char *name) {
    struct value_rules rules = reals;
    rules.column = name;
    return rules;
}

static struct value_rules on_lines(struct value_rules rules, unsigned first, unsigned last) {
    rules.lines = (struct line_span){first, last};
    return rules;
}

static void assert_bytes_give(const char *bytes, size_t length, struct value_rules rules,
                              const double *expected, size_t count) {
    struct value_list list;
    struct fault fault;
    if (!values_read((struct value_source){"file", {bytes, length}, NULL}, rules, &list, &fault))
        fail_msg("'%s' gave: %s", bytes, fault.message);
    if (list.count != count)
        fail_msg("'%s' gave %zu values", bytes, list.count);
    for (size_t i = 0; i < count; i++)
        if (list.at[i] != expected[i])
            fail_msg("'%s' gave %g as value %zu", bytes, list.at[i], i);
    value_list_free(&list);
}

#define assert_gives(text, rules, ...)                                                             \
    assert_bytes_give(text, sizeof(text) - 1, rules, (double[]){__VA_ARGS__},                      \
                      COUNT(((double[]){__VA_ARGS__})))

static void assert_refuses(const char *text, struct value_rules rules, const char *phrase) {
    struct value_list list;
    struct fault fault;
    if (values_read((struct value_source){"file", {text, strlen(text)}, NULL}, rules, &list,
                    &fault))
        fail_msg("'%s' gave %zu values", text, list.count);
    if (!strstr(fault.message, phrase))
        fail_msg("'%s' gave: %s", text, fault.message);
    value_list_free(&list);
}

static void every_form_gives_the_clean_result(void **state) {
    (void)state;
    static const char *const forms[] = {
        "0.5\n-0.25\n1\n",
        "0.5\r\n-0.25\r\n1",
        "0.5\r-0.25\r1\r",
        "\n\n  0.5 \n\n\t-0.25\n,,\n+1.\n\n",
        "0.5,-0.25,1",
        "0.5, -0.25 ,1,\n",
        "0.5;-0.25;1;;",
        "0.5\t-0.25\t1",
        "  0.5   -.25 1",
        "0.5,\n-0.25,\n1\n",
        "5e-1\n-2.5E-01\n1.0e+000\n",
        "0,5\n-0,25\n1\n",
        "0,5;-0,25;1,0",
        "0,5\t-2,5E-01\t1",
        "0,5 -0,25 1",
        "\"0,5\",\"-0,25\",1",
        "\"x\"\n\"0.5\"\n\" -0.25\"\n\"1\"",
        "value\n0.5\n-0.25\n1",
        "Title\n\"\"\nvalue\n\uff10\uff0e\uff15\n-0.25\n1",
        "x1,x2,x3\n0.5,-0.25,1",
        "sep=;\nRun 3 of 2024-01-02;;\n;;\na;b;c\n0,5;-0,25;1",
        "Gr\u00f6\u00dfe (m)\n0.5\n-0.25\n1",
        "My data of May 3\n\n\u6e29\u5ea6\n0.5\n\n-0.25\n1",
        "## made by hand\n# 3 \"values\n0.5 # the first, a;b\n# 0.7\n#\n-0.25\n1",
        "x;\r\n;\r\n0,5;\r\n-0,25;\r\n;\r\n1;\r\n",
        "x\r\r\n0.5\r\r\n-0.25\r\r\n1\r\r\n",
        "\t0.5\n\t-0.25\n\t1",
        "0.5,\t-0.25,\t1",
        "PM2.5\n0.5\n-0.25\n1",
        "My values\n0.5;-0.25;1",
        "[volts]\n0.5\n-0.25\n1",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0.5 -0.25 1",
        "\"x\"\n\"1\" 0.5\n\"2\" -0.25\n\"3\" 1",
        "\"\",\"x\"\n\"1\",0.5\n\"2\",-0.25\n\"3\",1",
        "\ufeff0.5\n\u22120.25\u00a0\n1",
    };
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_bytes_give(forms[i], strlen(forms[i]), reals, (double[]){0.5, -0.25, 1}, 3);
    assert_gives("\xff\xfe.\0005\0\r\0\n\0\x12\x22\x32\0", reals, 0.5, -2);
    assert_gives("\xfe\xff\0.\0005\0\n\0002", reals, 0.5, 2);
}

static void commas_are_judged_by_the_whole_file(void **state) {
    (void)state;
    assert_gives("1,5,2", reals, 1, 5, 2);
    assert_gives("1, 5", reals, 1, 5);
    assert_gives("1 ,2 ,3", reals, 1, 2, 3);
    assert_gives("1,-5", reals, 1, -5);
    assert_gives("1,5,-2", reals, 1, 5, -2);
    assert_gives("0,1,0,1", reals, 0, 1, 0, 1);
    assert_gives("\"1,5\"", reals, 1.5);
    assert_gives("1,5;2", reals, 1.5, 2);
    assert_gives("1,234\n0,5", reals, 1.234, 0.5);
    assert_gives("1.234\n2.5", reals, 1.234, 2.5);
    assert_gives("1,5", decimal, 1.5);
    assert_gives("1,5", separated, 1, 5);
    assert_gives("100,200,300", separated, 100, 200, 300);
    assert_refuses("1,5", reals, "line 1: '1,5' is one value or two");
    assert_refuses("0,5, 0,25", reals, "'0,5, 0,25' is one value or two");
    assert_refuses("0,5\n0.25", reals, "line 2: '0.25' has another decimal mark than '0,5'");
    assert_refuses("1,7\n2,4\n3,9", reals, "line 1: '1,7' is one value or two");
    assert_refuses("1,5, 2,5", reals, "is one value or two");
    assert_refuses("0,5\n0,25", column("1"), "is one value or two");
    assert_refuses("a,b\n3,5\n7,2", reals, "line 2: '3,5' is one value or two");
    assert_refuses("Weight, kg\n0,5\n0,25", column("Weight"), "line 2: '0,5' is one value or two");
    assert_gives("Weight, kg\n0,5\n0,25", decimal, 0.5, 0.25);
    assert_gives("a,b\n3,5\n7,2", column("a"), 3, 7);
    assert_gives("0,5, 0,25", decimal, 0.5, 0.25);
    assert_gives("1,234\n2,345", decimal, 1.234, 2.345);
    assert_gives("x\n0,5\n0,25", column("1"), 0.5, 0.25);
    assert_refuses("0,5,-0,25", reals, "both in and between");
    assert_refuses("1,000,2,500", reals, "both in and between");
    assert_refuses("\"0,5\"\n1.234", reals, "line 2: '1.234' has another decimal mark");
    assert_refuses("1.234", decimal, "has a point");
}

static void thousands_separators_are_refused(void **state) {
    (void)state;
    static const char *const forms[] = {
        "1,234", "12\n1,234\n7", "1,234,567",    "-1,234.5", "1.234,5",   "\"1,234\"",
        "1 234", "1 234,5;2",    "1\u00a0234.5", "1'234.5",  "1.234.567", "\"1,234.5\",2",
    };
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_refuses(forms[i], reals, "thousands");
}

static void another_column_can_show_thousands(void **state) {
    (void)state;
    struct value_rules points = column("x");
    points.comma = COMMA_SEPARATOR;
    assert_refuses("n;x;y\na;1.234;0,5", column("x"),
                   "line 2: '1.234' may have a thousands separator, as '0,5' on line 2");
    assert_refuses("n;x;y\na;1.234;1\nb;12;1.000,5", column("2"), "as '1.000,5' on line 3");
    assert_gives("n;x;y\na;1.234;0,5", points, 1.234);
    assert_gives("n;x;y\na;1.234;0,5\nb;0.5;1", column("x"), 1.234, 0.5);
    assert_gives("n;x;y\na;1.234;b, c", column("x"), 1.234);
}

static void tables_need_a_column(void **state) {
    (void)state;
    assert_refuses("0,0.5\n1,0.25\n2,1", reals, "name one with --column");
    assert_refuses("a,b\n3,0.5\n7,2", reals, "line 3: 2 values, and 2 on line 2");
    assert_refuses("name,x\na,0.5\nb,1", reals, "--column");
    assert_refuses(",a,b\n0,0.5,0.25", reals, "line 2: '0' is in an index column");
    assert_refuses("1 0.5\n2 0.25\n3 1", pairs, "as an index does");
    assert_gives("1 0.5\n2 0.25\n3 1", on_lines(pairs, 1, 0), 1, 0.5, 2, 0.25, 3, 1);
    assert_refuses("0.5\n0.1 0.2\n0.3", reals, "line 2: 2 values");
}

static void empty_cells_are_refused(void **state) {
    (void)state;
    static const char *const forms[] = {"0.5,,0.25", "0.5\t\t0.25", ";0.5;0.25", "0.5\n\"\"\n1",
                                        "a,b,c\n0.5,1,"};
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_refuses(forms[i], reals, "empty cell");
    assert_refuses("a,b\n0.5,1\n,2", column("a"), "line 3: there is an empty cell");
    assert_refuses("a,b\nx,\ny,2", column("2"), "line 2: ");
}

static void a_column_is_found_by_name_or_number(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"id,x,note\r\n1,0.5,a\r\n2,-0.25,\r\n3,1,c\r\n", "x"},
        {"who,x\n\"Li, A\",0.5\n\"two\nlines\",-0.25\n\"a \"\"b\"\"\",1\n", "2"},
        {"a;b\n0.5;7;\n-0.25;8;\n1;9;", "a"},
        {"a;b\n0.5;7;\n-0.25;8;\n1;9;", "1"},
        {"id,x\n#12,0.5\n# 13,-0.25\n# a note\n#14,1", "x"},
        {"id,x\n#12,0.5\n11,-0.25\n#14,1", "2"},
        {"id,x\na\tb,0.5\nc,-0.25\nd,1", "2"},
        {"id,tags,x\n1,a;b,0.5\n2,c;d,-0.25\n3,e,1", "3"},
        {"\ufeffGr\u00f6\u00dfe;y\n0,5;1\n-0,25;2\n1;3\n", "Gr\u00f6\u00dfe"},
        {"Gr\xf6\xdf"
         "e;y\n0,5;1\n-0,25;2\n1;3\n",
         "Gr\u00f6\u00dfe"},
        {"\u0446\u0435\u043d\u0430;\u0434\u0430\u0442\u0430\n0,5;1\n-0,25;2\n1;3",
         "\u0446\u0435\u043d\u0430"},
        {"a\tmy x\n\t0.5\nb c\t-0.25\n\n#3\t1\n", "my x"},
        {"# saved today\n1   0.5\n10 -0.25\n3   1\n", "2"},
        {",0,1\n0,0.5,9\n1,-0.25,9\n2,1,9\n", "0"},
        {",0,1\n0,9,0.5\n1,9,-0.25\n2,9,1\n", "1"},
        {"0\n0.5\n-0.25\n1\n", "0"},
        {"id,2020\n1,0.5\n2,-0.25\n3,1", "2020"},
        {"dose,0.1,0.5\na,7,0.5\nb,8,-0.25\nc,9,1", "0.5"},
        {"sep=;\nMy data, of today\n\nID;X\n1;0.5\n2;-0.25\n;\n3;1\n;\n", "x"},
        {"Values of x on 5\" disks\nid,x\n1,0.5\n2,-0.25\n3,1", "x"},
        {"Values of x\nid,x\n1,0.5\n2,-0.25\n3,1", "x"},
        {"Report,\nid,x\n1,0.5\n2,-0.25\n3,1", "2"},
        {"Report\nWeight, kg\n0,5\n-0,25\n1", "Weight, kg"},
        {"\"a\" \"b\"\n\"1\" 9 0.5\n\"2\" 9 -0.25\n\"3\" 9 1\n", "b"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_bytes_give(cases[i][0], strlen(cases[i][0]), column(cases[i][1]),
                          (double[]){0.5, -0.25, 1}, 3);
}

static void bad_tables_are_refused(void **state) {
    (void)state;
    assert_refuses("a,b\n0.5,1\n", column("c"), "no column 'c'");
    assert_refuses("a,b\n0.5,1\n", column("3"), "from 1 to 2");
    assert_refuses("0.5,1\n0.5,0\n1,1", column("0"), "no column '0'");
    assert_refuses("\u0446\u0435\u043d\u0430;b\n1;2", column("\u0434\u0430\u0442\u0430"),
                   "no column");
    assert_refuses("a,a\n0.5,1\n", column("a"), "2 columns are named 'a'");
    assert_refuses("a,b\n0,5,1\n", column("a"),
                   "line 2: '0,5,1' has 3 cells, and the header has 2");
    assert_refuses("a,b\n0,5,1\n", column("1"), "has 3 cells");
    assert_refuses("a,b\n1,2\n0,5,\n", column("a"), "line 3: '0,5,' has 3 cells");
    assert_refuses("a,b,c\n1,2\n", column("a"), "has 2 cells");
    assert_refuses("a b\n1 9 0.5\n", column("a"), "has 3 cells");
    assert_refuses("a,b\n0.5,\"1\n", column("a"), "quotation mark");
    assert_refuses("a,b\n0.5,\"1\"x\n2,\"3\"", column("a"), "quotation mark");
    assert_refuses("\"0.5\n1", reals, "line 1: ");
}

static void a_header_alone_is_no_text_to_blame(void **state) {
    (void)state;
    const char *cause = "file has a header on line 1, but no values below it";
    assert_refuses("value\n", reals, cause);
    assert_refuses("a,b\n", reals, cause);
    assert_refuses("a,b\n", column("a"), cause);
    assert_refuses("a,b\n,\n", column("2"), cause);
    assert_refuses("\n\n", reals, "no values");
}

static void text_under_the_header_is_never_dropped(void **state) {
    (void)state;
    static const char *const words[] = {"unknown", "k.A.", "#NEN\u00cd_K_DISPOZICI", "#12", "-"};
    static const char *const cases[][2] = {
        {"x\n%s\n1", NULL},      {"x\n%s\n1", "x"},       {"x\n%s\n1", "1"},
        {"1\n%s\n1", NULL},      {"x;y\n%s;2\n1;2", "x"}, {"x;y\n%s;2\n1;2", "1"},
        {"x;y\n%s;a\n1;b", "1"}, {"x y\na %s\nb 1", "2"},
    };
    char text[80], cause[80];
    assert_refuses("x\n1\n#N/A Invalid Security\n1", column("x"), "line 3");
    for (size_t w = 0; w < COUNT(words); w++)
        for (size_t i = 0; i < COUNT(cases); i++) {
            snprintf(text, sizeof text, cases[i][0], words[w]);
            snprintf(cause, sizeof cause, "line 2: '%s' is not a number", words[w]);
            assert_refuses(text, column(cases[i][1]), cause);
        }
    assert_refuses("x,y\nunknown,\n1,2", column("1"), "line 2: 'unknown' is not a number");
    assert_gives("Title\nvalue\n1", on_lines(reals, 3, 0), 1);
    assert_gives("x,y\nkg,m\n1,2", on_lines(column("y"), 3, 0), 2);
}

static void numbers_that_may_be_a_header_need_lines(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"dose,0.1,0.5\na,7,0.25\nb,8,0.75", "3"},
        {"Title\ndose,0.1,0.5\na,7,0.25", "3"},
        {"0,1\n0.25,0.75", "1"},
        {"0;1\n5;7", "2"},
        {"0\n5\n7", "1"},
        {"2020,2021\n0.25,0.75", "2"},
        {"id,2020\n1,0.5", "2"},
        {"0\n0.25\n0.75", NULL},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refuses(cases[i][0], column(cases[i][1]), "may be a header or values; give --lines");
    assert_gives("dose,0.1,0.5\na,7,0.25", on_lines(column("3"), 2, 0), 0.25);
    assert_gives("dose,0.1,0.5\na,7,0.25", on_lines(column("3"), 1, 0), 0.5, 0.25);
    assert_gives("0,1\n0.25,0.75", on_lines(column("1"), 2, 0), 0.75);
    assert_gives("0,1\n0.25,0.75", on_lines(column("1"), 1, 0), 0, 0.25);
    assert_gives("0\n0.25\n0.75", on_lines(reals, 2, 0), 0.25, 0.75);
    assert_gives("0\n0.25\n0.75", on_lines(reals, 1, 0), 0, 0.25, 0.75);
    assert_gives("0\n0.5\n1", reals, 0, 0.5, 1);
    assert_gives("0,0\n1,0.5", column("2"), 0, 0.5);
    assert_gives("5;2\n6;1\n7;3\n8;4", on_lines(column("1"), 3, 0), 7, 8);
    assert_refuses("V1 V2\n1 0.5 0.75", reals, "line 2: '1 0.5 0.75' may start with a row's name");
    assert_gives("V1 V2\n1 0.5 0.75", on_lines(reals, 2, 0), 1, 0.5, 0.75);
    assert_refuses("1\n2", on_lines(reals, 3, 0), "no values where --lines says");
}

static void a_total_is_known_in_any_language(void **state) {
    (void)state;
    static const char *const totals[] = {
        "n;x\na;0,5\nb;0,25\nSumme;0,75",
        "n;x\na;0,33\nb;1,33\n\u0418\u0442\u043e\u0433\u043e;1,665", "n,x\n1,0.5\n2,0.25\nAll,9",
        "n,x\na,0.5\nb,0.25\n,0.75", "x,n\n0.5,a\n0.25,b\n0.75,Total"};
    for (size_t i = 0; i < COUNT(totals); i++)
        assert_refuses(totals[i], column("x"),
                       "may be a total; give --lines 2-3 to leave it out, or --lines 2-4 to keep");
    assert_refuses("n,x\na,1\nb,2\nc,4.5\nAll,2.5", column("x"),
                   "line 5: 'All,2.5' may be a total");
    assert_gives("n,x\na,1\nb,2\nc,3", on_lines(column("x"), 2, 3), 1, 2);
    assert_gives("n,x\na,1\nb,2\nc,3", on_lines(column("x"), 2, 4), 1, 2, 3);
    assert_gives("n,x\na,1\nb,2\nc,4", column("x"), 1, 2, 4);
    assert_gives("n,x\n1,1\n2,2\n3,3", column("x"), 1, 2, 3);
    assert_gives("n,x\na,0\nb,1\nc,1", column("x"), 0, 1, 1);
    assert_gives("n,x\na,0.5\nb,0.5\nc,0.5\nd,0.5", column("x"), 0.5, 0.5, 0.5, 0.5);
}

static void a_bad_first_value_is_no_header(void **state) {
    (void)state;
    static const char *const firsts[] = {
        "O.5\n1",
        "\u0660.\u0665\n1",
        "\"\"\n1",
        "0.5x\n1",
        "x0.5\n1",
        "$3\n1",
        "0..5\n1",
        "O,5\n1",
        "NaN\n1",
        "-inf\n1",
        "NA\n1",
        "#NV\n1",
        "########\n1",
        "#N/A\n1",
        "#DIV/0!\n1",
        "-\n1",
        "50%\n1",
        "0x10\n1",
        "x = 0.5\n1",
        "about 0.5\n1",
        "n/a\n1",
        "k.A.\n1",
        "bias;0.5\n1",
        "\u20135\n1",
        "<NA>\n1",
        "Err:502\n1",
        "np.float64(0.5)\n1",
    };
    for (size_t i = 0; i < COUNT(firsts); i++)
        assert_refuses(firsts[i], reals, "line 1: ");
    assert_refuses("1\ntotal\n2", reals, "line 2: 'total' is not a number");
}

static void limits_name_the_line(void **state) {
    (void)state;
    assert_refuses("1\n\nnan", reals, "line 3: 'nan' is not finite");
    assert_refuses("1\n1e999", reals, "line 2: '1e999' is not finite");
    assert_refuses("1\n-2e6", reals, "line 2: '-2e6' is too large");
    assert_gives("1 2 3 4 5 6 7 8", reals, 1, 2, 3, 4, 5, 6, 7, 8);
    assert_refuses("x\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10", reals, "line 10: '9' is value 9");
    assert_refuses("1,2,3,4,5,6,7,8,9", reals, "at most 8 fit");
}

static void complex_values_come_in_pairs(void **state) {
    (void)state;
    static const char *const forms[] = {"re,im\n0.5,-1\n2,0", "0,5;-1\n2;0", "0.5\n-1\n2\n0",
                                        "0.5 -1 2 0"};
    for (size_t i = 0; i < COUNT(forms); i++)
        assert_bytes_give(forms[i], strlen(forms[i]), pairs, (double[]){0.5, -1, 2, 0}, 4);
    assert_refuses("3,5\n7,2", pairs, "one value or two");
    assert_refuses("0.5 1\n2\n3", pairs, "line 2: 1 value,");
    assert_refuses("1\n2\n3", pairs, "line 3: the last value has no imaginary part");
}

static void bits_are_zero_or_one(void **state) {
    (void)state;
    assert_gives("1,0", bits, 1, 0);
    assert_gives("bit\n1\n0.0\n1", bits, 1, 0, 1);
    assert_refuses("1\n2", bits, "line 2: '2' is not a bit");
    assert_refuses("0001", bits, "not a bit");
}

/* The text is read in pieces, whose ends may fall inside a character, a line end or a token. */
static void nothing_is_lost_between_pieces(void **state) {
    (void)state;
    enum { PIECE = 1 << 16 };
    static char text[PIECE + 64];
    static const char *const ends[] = {"\r\n\u22120.25\r\n0.5\r\n", "-0.25, 0.5]"};
    for (int length = PIECE - 20; length <= PIECE; length++) {
        for (size_t i = 0; i < COUNT(ends); i++) {
            snprintf(text, sizeof text, "%*s%s", length, "", ends[i]);
            *text = i ? '[' : ' ';
            assert_bytes_give(text, strlen(text), reals, (double[]){-0.25, 0.5}, 2);
        }
        snprintf(text, sizeof text, "%*s\r\n1\r\r\n1\r\nx", length, "");
        assert_refuses(text, reals, "line 4: 'x'");
    }
}

/* ---- Tables for a batch ---- */

static const struct value_rules table = {VALUES_TABLE, .most = 64, .largest = 1e6, .columns = 2},
                                named = {VALUES_TABLE, .most = 64, .largest = 1e6, .columns = 2,
                                         .names = (const char *[]){"age", "größe, cm"}};

static void assert_tables_give(const char *const *forms, size_t count, struct value_rules rules) {
    for (size_t i = 0; i < count; i++)
        assert_bytes_give(forms[i], strlen(forms[i]), rules, (double[]){30, 0.5, 41, -2}, 4);
}

static void a_table_without_names_is_taken_in_order(void **state) {
    (void)state;
    static const char *const forms[] = {
        "30,0.5\n41,-2\n",
        "30 0.5\r\n\r\n41 -2",
        "Patients\n\nb;a\n30;0,5\n41;-2\n",
        ",a,b\n7,30,0.5\n3,41,-2\n",
        ",0,1\n0,30,0.5\n1,41,-2\n",
        "\"a\" \"b\"\n\"1\" 30 0.5\n\"2\" 41 -2\n",
        "[[30, 0.5], [41, -2]]",
    };
    assert_tables_give(forms, COUNT(forms), table);
    assert_refuses("id,a,b\nx,30,0.5\n", table, "line 2: the row has 3 values, but the program");
    assert_refuses("30,0.5\n41\n", table, "line 2: the row has 1 value, but the program takes 2");
    assert_refuses("30,0.5\n41,nan\n", table, "line 2, value 2: 'nan' is not finite");
    assert_refuses("[[30, 0.5], [41, -2, 1]]", table, "item 2: the row has 3 values");
    assert_refuses("[{\"a\": 1, \"b\": 2}]", table, "names its columns, but the program does not");
    assert_refuses("a,b\n", table, "no values below it");
    assert_refuses("[]", table, "give at least one row");
    struct value_rules three = table;
    three.columns = 3;
    assert_refuses("0,1,2\n5,6,7\n", three, "may be a header or values");
}

static void named_columns_are_found_in_any_order(void **state) {
    (void)state;
    static const char *const forms[] = {
        "age,\"größe, cm\"\n30,0.5\n41,-2\n",
        "id,\"größe, cm\",note,AGE\nx,0.5,\"a; b\",30\ny,-2,# 1,41\n",
        "age\nExported;2024\n\ngröße, cm;age;Age\n0,5;30;1\n-2;41;2\n",
        "gr\366\337e, cm\t age \n0.5\t30\n-2\t41\n",
        ",age,\"größe, cm\"\n0,30,0.5\n1,41,-2\n",
        "\"\",\"age\",\"größe, cm\"\n\"1\",30,0.5\n\"2\",41,-2\n",
        "\"größe, cm\" \"age\"\n\"1\" 0.5 30\n\"2\" -2 41\n",
        "30,0.5\n41,-2\n",
        "[[30, 0.5], [41, -2]]",
        ("[{\"größe, cm\": 0.5, \"age\": 30, \"id\": [{\"age\": 1}]}, {\"age\": 41, \"größe, cm\": "
         "-2}]"),
        "{\"id\": [\"x\", \"y\"], \"größe, cm\": [0.5, -2], \"age\": [30, 41]}",
        "{\"größe, cm\": {\"7\": 0.5, \"3\": -2}, \"age\": {\"7\": 30, \"3\": 41}}",
    };
    assert_tables_give(forms, COUNT(forms), named);
    assert_gives("{\"größe, cm\": 0.5, \"age\": 30}", named, 30, 0.5);
    assert_gives("a,b\n30,0.5\n", on_lines(named, 2, 0), 30, 0.5);
    assert_gives("größe, cm;age\n1;2\n0,5;30\n3;4\n", on_lines(named, 3, 3), 30, 0.5);
}

static void a_bad_table_names_its_line_and_column(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"age,size\n30,0.5\n", "line 1: the header lacks the program's column 'größe, cm'"},
        {"id,age\nx,30\ny,31\n", "line 1: the header lacks the program's column 'größe, cm'"},
        {"a,b\n30,0.5\n",
         "columns 'age', 'größe, cm'; name them in its header, or give --lines 2-"},
        {"age;größe, cm;age\n1;2;3\n", "columns 1 and 3 are both named 'age'"},
        {"age;größe, cm\n1;2\n;3\n", "line 3, column 'age': there is an empty cell"},
        {"age;größe, cm\n;3\n1;2\n", "line 2, column 'age': there is an empty cell"},
        {"age;größe, cm\nyears;cm\n1;2\n", "line 2, column 'age': 'years' is not a number"},
        {"age,\"größe, cm\"\n1,2\n1,2,5\n", "line 3: '1,2,5' has 3 cells"},
        {"age;größe, cm\n", "no rows below it"},
        {"30,0.5,1\n", "the row has 3 values"},
        {"[{\"age\": 1, \"größe, cm\": 2}, {\"größe, cm\": 2}]", "item 2: the record lacks"},
        {"[{\"age\": null, \"größe, cm\": 2}]", "item 1, column 'age': the value is missing"},
        {"[{\"age\": 1, \"age\": 2}]", "has the field 'age' twice"},
        {"{\"age\": [1]}", "lacks the program's column 'größe, cm'"},
        {"{\"age\": [1], \"größe, cm\": [1, 2]}", "has 2 values of 'größe, cm', and 1 of"},
        {"{\"age\": {\"a\": 1}, \"größe, cm\": {\"b\": 1}}", "has other keys"},
        {"{\"age\": {\"1\": 1, \"10\": 1, \"2\": 1}}", "sorted as text"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_refuses(cases[i][0], named, cases[i][1]);
}

static void what_a_table_leaves_out_is_told(void **state) {
    (void)state;
    static const char text[] = "id;age;größe, cm;y\n7;30;1;0\n;;;\n8;41;2;1\n;;;\n";
    struct value_list list;
    struct fault fault;
    assert_true(values_read((struct value_source){"file", {text, sizeof text - 1}, NULL}, named,
                            &list, &fault));
    assert_string_equal(list.left_out.text, "'id', 'y'");
    assert_true(list.gap_line == 3 && list.lines[0] == 2 && list.lines[1] == 4);
    value_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_gives_the_clean_result),
        cmocka_unit_test(commas_are_judged_by_the_whole_file),
        cmocka_unit_test(thousands_separators_are_refused),
        cmocka_unit_test(another_column_can_show_thousands),
        cmocka_unit_test(tables_need_a_column),
        cmocka_unit_test(empty_cells_are_refused),
        cmocka_unit_test(a_column_is_found_by_name_or_number),
        cmocka_unit_test(bad_tables_are_refused),
        cmocka_unit_test(a_header_alone_is_no_text_to_blame),
        cmocka_unit_test(text_under_the_header_is_never_dropped),
        cmocka_unit_test(numbers_that_may_be_a_header_need_lines),
        cmocka_unit_test(a_total_is_known_in_any_language),
        cmocka_unit_test(a_bad_first_value_is_no_header),
        cmocka_unit_test(limits_name_the_line),
        cmocka_unit_test(complex_values_come_in_pairs),
        cmocka_unit_test(bits_are_zero_or_one),
        cmocka_unit_test(nothing_is_lost_between_pieces),
        cmocka_unit_test(a_table_without_names_is_taken_in_order),
        cmocka_unit_test(named_columns_are_found_in_any_order),
        cmocka_unit_test(a_bad_table_names_its_line_and_column),
        cmocka_unit_test(what_a_table_leaves_out_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
