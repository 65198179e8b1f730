#include "runtime/nodes/lookups.h"
#include "runtime/params/security.h"
#include "tools/cli/commands.h"
#include "tools/study/commands/print.h"
#include "tools/study/commands/programs.h"
#include "tools/study/file_info.h"
#include "tools/study/programs.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *const kind_names[FILE_KINDS] = {[FILE_KEYS] = "keys",
                                                   [FILE_SECRET] = "secret",
                                                   [FILE_PUBLIC_KEY] = "public_key",
                                                   [FILE_CIPHERTEXT] = "ciphertext",
                                                   [FILE_PROGRAM] = "program",
                                                   [FILE_BATCH] = "batch"};

static int compare_steps(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

/* Steps count modulo the slots. Each is shown the shorter way round. */
static void arrange_rotations(struct file_info *info) {
    for (size_t i = 0; i < info->rotation_count; i++)
        if (info->rotations[i] > info->set.slots / 2)
            info->rotations[i] -= info->set.slots;
    if (info->rotation_count)
        qsort(info->rotations, info->rotation_count, sizeof *info->rotations, compare_steps);
}

static json_t *estimate_report(const struct file_info *info) {
    const struct user_estimate *e = &info->estimate;
    if (info->facts.trust == RANGE_UNKNOWN)
        return json_null();
    return json_pack("{sf sf sf sf sb ss?}", "error", e->error, "bits", e->bits, "low",
                     e->range.low, "high", e->range.high, "stated",
                     info->facts.trust == RANGE_BINDING, "warning",
                     defect_text(info->facts.defect));
}

static void print_estimate(const struct file_info *info) {
    const struct user_estimate *e = &info->estimate;
    if (set_has_integers(&info->set)) {
        printf("weight       %.2f of %u, for integers modulo %u\n",
               weight_of(&info->set, &info->facts), info->set.tables.weight,
               info->set.tables.modulus);
        return;
    }
    if (info->facts.trust == RANGE_UNKNOWN) {
        puts("range        unknown\nerror        unknown");
        return;
    }
    printf("range        [%.6g, %.6g], %s\n", e->range.low, e->range.high,
           info->facts.trust == RANGE_BINDING ? "which binds the values" : "assumed");
    printf("error        estimated within %.2g, which leaves %.1f bits\n", e->error, e->bits);
    if (info->has_units)
        puts("units        each value has its own, so only a program can compute on it");
    if (info->facts.witness > 0)
        puts("witness      decryption checks that the program kept to its fitted ranges");
    if (info->facts.defect)
        printf("warning      %s\n", defect_text(info->facts.defect));
}

static const char *contents_of(const struct word_facts *f) {
    return f->purpose ? "features" : f->unit != 0 ? "scores" : tutti_type_name(f->type);
}

static void print_words(const struct word_facts *f) {
    printf("type         %s%s\nrows         %u\n", contents_of(f),
           f->purpose || f->unit != 0 ? " of a forest" : "", f->rows);
    if (!f->purpose)
        printf("values       %u in each\n", f->length);
}

static void print_ciphertext(const struct file_info *info) {
    bool has_gates = set_has_gates(&info->set);
    printf("%-12s %zu\n", has_gates ? "bits" : "values", info->facts.count);
    if (has_gates)
        return;
    printf("levels left  %u of %u\n", info->facts.level - info->set.entry_level,
           set_levels(&info->set));
    print_estimate(info);
}

static double largest_error(const struct batch_head *head) {
    double largest = 0;
    for (const struct batch_port *port = head->ports; port < head->ports + head->summary.ports;
         port++)
        for (size_t i = port->first; i < port->first + port->length; i++)
            largest = fmax(largest, error_of_column(head, port, i));
    return largest;
}

static json_t *batch_report(const struct batch_head *head) {
    const struct batch_summary *s = &head->summary;
    return json_pack("{sb so so so so so sf}", "has_results", !!(s->flags & BATCH_HAS_RESULTS),
                     "rows", json_count(s->rows), "columns", json_count(s->columns), "rows_per_run",
                     json_count(s->group_rows), "ciphertexts", json_count(part_count(head)),
                     "program_id", json_sprintf("%016" PRIx64, s->program), "error",
                     largest_error(head));
}

static void print_batch(const struct file_info *info) {
    const struct batch_summary *s = &info->batch.summary;
    size_t groups = group_count(&info->batch);
    printf("program      %016" PRIx64 ", whose %s these are\n", s->program,
           s->flags & BATCH_HAS_RESULTS ? "results" : "inputs");
    printf("rows         %" PRIu64 ", each of %u value%s and %s\n", s->rows, s->columns,
           plural(s->columns), size_text((double)info->bytes / (double)s->rows).text);
    printf("groups       %zu, each of %u ciphertext%s for %u row%s\n", groups, s->ports,
           plural(s->ports), s->group_rows, plural(s->group_rows));
    printf("error        within %.2g in every column\n", largest_error(&info->batch));
}

static void print_as_json(const struct file_info *info) {
    json_t *report = json_pack("{ss si so so sb}", "kind", kind_names[info->kind], "format_version",
                               info->version, "bytes", json_count(info->bytes), "key_id",
                               json_sprintf("%016" PRIx64, info->key), "test_keys", info->is_test);
    json_object_update_new(report, set_report(&info->set));
    if (info->words.type) {
        put(report, "type", json_string(contents_of(&info->words)));
        put(report, "rows", json_count(info->words.rows));
        put(report, "values", json_count(info->words.length));
    } else if (info->kind == FILE_CIPHERTEXT) {
        put(report, "values", json_count(info->facts.count));
        put(report, "levels_left", json_count(info->facts.level - info->set.entry_level));
        put(report, "estimate", estimate_report(info));
        put(report, "has_units", json_boolean(info->has_units));
        put(report, "has_witness", json_boolean(info->facts.witness > 0));
        if (set_has_integers(&info->set))
            put(report, "weight", json_real(weight_of(&info->set, &info->facts)));
    }
    if (info->kind == FILE_KEYS) {
        put(report, "can_bootstrap", json_boolean(info->can_bootstrap));
        json_t *rotations = json_array();
        for (size_t i = 0; i < info->rotation_count; i++)
            json_array_append_new(rotations, json_integer(info->rotations[i]));
        put(report, "rotations", rotations);
    }
    if (info->program)
        json_object_update_new(report, program_report(info->program));
    if (info->kind == FILE_BATCH)
        json_object_update_new(report, batch_report(&info->batch));
    print_json(report);
    json_decref(report);
}

static void print_as_text(const struct file_info *info) {
    printf("holds        %s\n", file_contents[info->kind]);
    printf("set          %s\n", set_title(&info->set).text);
    printf("security     %s%s\n", verdict_names[info->set.verdict],
           is_disputed(&info->set) ? ", disputed" : "");
    if (!info->program)
        printf("key          %016" PRIx64 "%s\n", info->key,
               info->is_test ? ", a test key, which is not secret" : "");
    printf("size         %s, in format %u\n", size_text((double)info->bytes).text, info->version);
    if (info->kind == FILE_KEYS && info->set.circuit == CIRCUIT_FAST)
        printf("layout       revision %u, share %u\n", info->set.revision, info->set.share);
    if (info->words.type)
        print_words(&info->words);
    else if (info->kind == FILE_CIPHERTEXT)
        print_ciphertext(info);
    if (info->program)
        print_program(info->program);
    if (info->kind == FILE_BATCH)
        print_batch(info);
    if (info->kind == FILE_KEYS && !info->can_bootstrap && set_has_bootstrap(&info->set))
        puts("bootstrap    not with these keys alone");
    for (size_t i = 0; i < info->rotation_count; i++)
        printf("%s%" PRId64 "%s", i ? "," : "rotations    ", info->rotations[i],
               i + 1 == info->rotation_count ? "\n" : "");
}

/* It replaces no file, since that may be the program itself. */
static bool save_description(const struct file_info *info, const char *path) {
    tutti_error error;
    if (!info->program)
        return !complain_that("--description is for a program, and this is %s",
                              file_contents[info->kind]);
    return check_status(tutti_program_save_description(info->program, path, NULL, &error), &error);
}

static bool print_passes(const struct file_info *info) {
    const char *report = info->program ? tutti_program_passes(info->program) : NULL;
    if (!report)
        return !complain_that("--passes is for a program, and this is %s",
                              info->program ? "only its description" : file_contents[info->kind]);
    fputs(report, stdout);
    return true;
}

static int run_info(const struct arguments *arguments) {
    struct file_info info;
    struct fault fault;
    if (!file_info_read(only_operand(&info_command, arguments), &info, &fault))
        return complain(fault.message);
    arrange_rotations(&info);
    bool done = true;
    if (given(arguments, FLAG_DESCRIPTION))
        done = save_description(&info, text_of(arguments, FLAG_DESCRIPTION, 0));
    else if (given(arguments, FLAG_PASSES))
        done = print_passes(&info);
    else if (given(arguments, FLAG_JSON))
        print_as_json(&info);
    else
        print_as_text(&info);
    file_info_free(&info);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command info_command = {
    .name = "info",
    .summary = "Describe and check a file of keys, a secret, a ciphertext, a batch or a program.\n"
               "Files that belong together show the same key. Nothing secret is shown.",
    .operands = "FILE",
    .example = "tutti info x.ct",
    .flags = FLAGS(FLAG_DESCRIPTION, FLAG_PASSES, FLAG_JSON),
    .run = run_info,
};
