/* The tables and figures that are made of bootstraps. */
#include "tools/study/reproduce/bootstraps.h"
#include "tools/study/reproduce/tables.h"

enum version { AS_PUBLISHED, REIMPLEMENTED, OPTIMISED, VERSIONS };
enum { QUICK_SLOT_COUNTS = 1 | 16 | 128 | 1024 };

static const char *const version_names[VERSIONS] = {"published", "reimplemented", "optimised"};
static const char *const scheme_titles[SCHEME_COUNT] = {[SCHEME_TUTTI] = "TUTTI",
                                                        [SCHEME_SPRU] = "SPRU",
                                                        [SCHEME_SHIP] = "SHIP",
                                                        [SCHEME_PACO] = "PaCo",
                                                        [SCHEME_CONVENTIONAL] = "Conventional"};
static const struct counts table_threads = {6, {1, 8, 32, 48, 192, 384}},
                           figure_threads = {3, {1, 32, 192}};

/* One version of one variant. */
struct row {
    json_t *sheet, *cells;
    struct campaign *campaign;
    struct experiment *experiment; /* the paper circuit's, in a published row */
    enum version version;
    char section[INI_LINE]; /* of the published figures */
};

struct short_text {
    char text[32];
};

static struct short_text numbered(const char *prefix, unsigned number) {
    struct short_text name;
    snprintf(name.text, sizeof name.text, "%s%u", prefix, number);
    return name;
}

/* False if there is no such set. */
static bool start_row(struct row *row, json_t *sheet, struct campaign *campaign,
                      struct variant variant, enum version version) {
    *row = (struct row){.sheet = sheet, .campaign = campaign, .version = version};
    row->experiment = bootstrap_experiment(campaign, variant,
                                           version == OPTIMISED ? CIRCUIT_FAST : CIRCUIT_PAPER);
    if (!row->experiment)
        return false;
    const struct set *set = experiment_set(row->experiment);
    unsigned count = variant.slots ? variant.slots : variant.cosets > 1 ? variant.cosets : 0;
    snprintf(row->section, sizeof row->section, count ? "%s %s %u %s" : "%s %s", variant.set,
             schemes[variant.scheme].name, count, variant.slots ? "slots" : "cosets");
    row->cells = sheet_row(sheet);
    sheet_put(sheet, "Set", label_cell("%s", set_label(set, variant.set)));
    sheet_put(sheet, "Scheme", label_cell("%s", scheme_titles[set->scheme]));
    sheet_put(sheet, "Version", label_cell("%s", version_names[version]));
    sheet_put(sheet, "Security",
              version == AS_PUBLISHED ? published_cell(row->section, "security")
                                      : label_cell("%s", verdict_names[set->verdict]));
    sheet_put(sheet, "Slots", label_cell("%u", set_values(set)));
    return true;
}

static json_t *latency_cell(const struct row *row, unsigned threads) {
    static const char *const details[] = {"precision_bits", "runs", "simulator_error"};
    if (row->version == AS_PUBLISHED)
        return published_run_cell("tutti", row->section, numbered("ms_", threads).text);
    const struct job *job = campaign_job(row->campaign, row->experiment, threads);
    json_t *cell = job_latency_cell(job);
    for (size_t i = 0; job_was_measured(job) && i < sizeof details / sizeof *details; i++)
        json_object_set(cell, details[i], json_object_get(job->result, details[i]));
    return cell;
}

/* The measurement with the most runs, and of those the most threads; or NULL. */
static const json_t *fullest_measurement(const struct experiment *experiment) {
    const json_t *best = NULL;
    for (size_t i = 0; i < experiment->jobs.count; i++) {
        const struct job *job = &experiment->jobs.at[i];
        if (job_was_measured(job) && number_in(job->result, "runs") > number_in(best, "runs"))
            best = job->result;
    }
    return best;
}

/* Tables have one unit. The JSON also keeps the paper's, in no column. */
static void put_peak(const struct row *row, json_t *gigabytes) {
    json_t *cell = json_copy(gigabytes);
    if (json_object_get(cell, "value"))
        json_object_update_new(cell,
                               figure_cell(number_in(cell, "value") * 1e9 * 0x1p-30, COMPUTED));
    json_object_set(cell, "source", json_object_get(gigabytes, "source"));
    sheet_put(row->sheet, "Peak GiB", cell);
    put(row->cells, "Peak GB", gigabytes);
}

static void put_published_costs(const struct row *row) {
    sheet_put(row->sheet, "Levels", published_cell(row->section, "levels"));
    sheet_put(row->sheet, "Bits", published_run_cell("tutti", row->section, "bits"));
    sheet_put(row->sheet, "Key GiB", published_cell(row->section, "key_gib"));
    put_peak(row, published_run_cell("tutti", row->section, "peak_gb"));
}

static json_t *predicted_peak_cell(const struct experiment *experiment) {
    json_t *cell = figure_cell(experiment->forecast.peak_bytes * 1e-9, PREDICTED);
    put(cell, "venue", json_string(venue_names[SIMULATED_HERE]));
    return cell;
}

static void put_our_costs(const struct row *row) {
    const struct experiment *experiment = row->experiment;
    const json_t *result = fullest_measurement(experiment);
    sheet_put(row->sheet, "Levels",
              decimal_cell(set_levels(experiment_set(experiment)), 0, COMPUTED));
    sheet_put(
        row->sheet, "Bits",
        result ? cell_from(decimal_cell(number_in(result, "precision_bits"), 2, MEASURED), result)
               : skipped_cell("skipped: precision needs a measured run"));
    sheet_put(row->sheet, "Key GiB",
              figure_cell(experiment->forecast.bootstrapping_key_bytes * 0x1p-30, COMPUTED));
    put_peak(row, result
                      ? cell_from(figure_cell(number_in(result, "peak_rss_bytes") * 1e-9, MEASURED),
                                  result)
                      : predicted_peak_cell(experiment));
}

/* A variant's three versions, each as a row's cells; NULL if there is no such set. */
struct versions {
    json_t *rows[VERSIONS];
};

static struct versions add_latencies(json_t *sheet, struct campaign *campaign,
                                     struct variant variant, struct counts threads) {
    struct versions added = {0};
    struct row row;
    for (enum version v = 0; v < VERSIONS && start_row(&row, sheet, campaign, variant, v); v++) {
        if (variant.cosets) {
            sheet_put(sheet, "Cosets", label_cell("%u", experiment_set(row.experiment)->cosets));
            sheet_put(sheet, "Share", label_cell("%u", experiment_set(row.experiment)->share));
        }
        for (unsigned i = 0; i < threads.count; i++)
            sheet_put(sheet, numbered("T=", threads.at[i]).text, latency_cell(&row, threads.at[i]));
        (v == AS_PUBLISHED ? put_published_costs : put_our_costs)(&row);
        added.rows[v] = row.cells;
    }
    return added;
}

/* Only figures of one venue are compared, and only undisturbed ones have a winner. */
static json_t *compare_cells(json_t *above, json_t *below) {
    if (!json_object_get(above, "value") || !json_object_get(below, "value") ||
        strcmp(text_in(above, "venue"), text_in(below, "venue")) != 0)
        return label_cell("%s", "");
    double ratio = number_in(above, "value") / number_in(below, "value");
    json_t *cell = cell_from(decimal_cell(ratio, 2, COMPUTED), above);
    json_object_set(cell, "source", json_object_get(above, "source"));
    json_object_set(cell, "note", json_object_get(above, "note"));
    if (is_true_in(above, "disturbed") || is_true_in(below, "disturbed"))
        return mark_disturbed(cell);
    if (strcmp(text_in(cell, "text"), "1.00") != 0)
        put(ratio > 1 ? below : above, "best", json_true());
    return cell;
}

static void add_ratios(json_t *sheet, struct versions ship, struct versions tutti,
                       struct counts threads) {
    for (enum version v = 0; v < VERSIONS && ship.rows[v] && tutti.rows[v]; v++) {
        sheet_row(sheet);
        sheet_put(sheet, "Set", json_incref(json_object_get(tutti.rows[v], "Set")));
        sheet_put(sheet, "Scheme", label_cell("SHIP / TUTTI"));
        sheet_put(sheet, "Version", label_cell("%s", version_names[v]));
        for (unsigned i = 0; i < threads.count; i++) {
            struct short_text heading = numbered("T=", threads.at[i]);
            sheet_put(sheet, heading.text,
                      compare_cells(json_object_get(ship.rows[v], heading.text),
                                    json_object_get(tutti.rows[v], heading.text)));
        }
    }
}

static void split_by_version(json_t *sheet) {
    put(sheet, "split", json_string("Version"));
    sheet_note(sheet, "Times are means in ms, on T threads. Reimplemented is our code with the "
                      "published circuit and plan; optimised is our own circuit and plan.");
}

static void render_latency(json_t *sheet, struct campaign *campaign) {
    struct counts threads = campaign_threads(campaign, table_threads);
    struct names sets = campaign_sets(
        campaign, (struct names){6, {"S13", "S13m2", "LL13", "LL14", "HT14", "HT15"}});
    for (unsigned i = 0; i < sets.count; i++) {
        struct variant tutti = {.set = sets.at[i], .scheme = SCHEME_TUTTI},
                       ship = {.set = sets.at[i], .scheme = SCHEME_SHIP};
        struct versions ours = add_latencies(sheet, campaign, tutti, threads);
        add_ratios(sheet, add_latencies(sheet, campaign, ship, threads), ours, threads);
    }
    split_by_version(sheet);
    sheet_note(sheet, "The faster of two is bold. Except as published, SHIP is our reconstruction, "
                      "on chains that the TUTTI paper puts at 125.5 to 126.3 bits of security.");
}

static void render_cosets(json_t *sheet, struct campaign *campaign) {
    struct counts threads = campaign_threads(campaign, table_threads);
    struct names sets = campaign_sets(campaign, (struct names){1, {"HT15"}});
    for (unsigned i = 0; i < sets.count; i++)
        for (unsigned cosets = 1; cosets <= 8; cosets *= 8)
            add_latencies(
                sheet, campaign,
                (struct variant){.set = sets.at[i], .scheme = SCHEME_TUTTI, .cosets = cosets},
                threads);
    split_by_version(sheet);
    sheet_note(sheet, "Share is the number of blocks in each key row, which shrinks the key as "
                      "cosets do. Cosets leave the fast circuit fewer blocks to share, and so save "
                      "it less.");
}

static void add_slot_sweep(json_t *sheet, struct campaign *campaign, const char *name,
                           struct counts threads) {
    struct variant variant = {.set = name, .scheme = SCHEME_TUTTI};
    struct set set;
    if (!variant_open(variant, CIRCUIT_FAST, &set))
        return;
    for (variant.slots = 1; variant.slots < set.slots; variant.slots *= 2)
        if (!campaign->quick || (variant.slots & QUICK_SLOT_COUNTS))
            add_latencies(sheet, campaign, variant, threads);
    variant.slots = 0;
    add_latencies(sheet, campaign, variant, threads);
}

/* One instance, and then as many as hold N/2 numbers. */
static void add_paco(json_t *sheet, struct campaign *campaign, const char *name,
                     struct counts threads) {
    struct set set;
    if (!variant_open((struct variant){.set = name, .scheme = SCHEME_PACO}, CIRCUIT_FAST, &set))
        return;
    add_latencies(sheet, campaign,
                  (struct variant){.set = name, .scheme = SCHEME_PACO, .slots = set.coefficients},
                  threads);
    if (!campaign->quick)
        add_latencies(
            sheet, campaign,
            (struct variant){.set = name, .scheme = SCHEME_PACO, .slots = set_degree(&set) / 2},
            threads);
}

static void add_tfhe(json_t *sheet, struct counts threads) {
    sheet_row(sheet);
    sheet_put(sheet, "Set", label_cell("4 bits"));
    sheet_put(sheet, "Scheme", label_cell("TFHE-rs"));
    sheet_put(sheet, "Version", label_cell("%s", version_names[AS_PUBLISHED]));
    sheet_put(sheet, "Slots", label_cell("1"));
    for (unsigned i = 0; i < threads.count; i++)
        sheet_put(sheet, numbered("T=", threads.at[i]).text,
                  published_run_cell("tutti", "TFHE-rs", numbered("ms_", threads.at[i]).text));
}

static void render_slots(json_t *sheet, struct campaign *campaign) {
    struct counts threads = campaign_threads(campaign, figure_threads);
    struct names sets = campaign_sets(campaign, (struct names){3, {"S13", "LL13", "HT14"}}),
                 rivals = campaign_sets(campaign, (struct names){1, {"HT14"}});
    for (unsigned i = 0; i < sets.count; i++)
        add_slot_sweep(sheet, campaign, sets.at[i], threads);
    for (unsigned i = 0; i < rivals.count; i++) {
        add_latencies(sheet, campaign, (struct variant){.set = rivals.at[i], .scheme = SCHEME_SHIP},
                      threads);
        add_paco(sheet, campaign, rivals.at[i], threads);
    }
    add_tfhe(sheet, threads);
    split_by_version(sheet);
    sheet_note(
        sheet,
        "Slots count real numbers. Except as published, SHIP and PaCo are our reconstructions.");
}

static void render_precision(json_t *sheet, struct campaign *campaign) {
    struct counts threads = campaign->threads.count
                                ? campaign_threads(campaign, figure_threads)
                                : (struct counts){1, {default_threads(campaign->host)}};
    struct names sets = campaign_sets(campaign, (struct names){1, {"HT14"}});
    for (unsigned i = 0; i < sets.count; i++)
        add_slot_sweep(sheet, campaign, sets.at[i], threads);
    split_by_version(sheet);
    sheet_note(sheet,
               "Precision is that of the worst slot of the ramp 2i/n - 1; the paper's figure "
               "has uniform values. With one slot it is the worst of 100 runs or more on uniform "
               "values, and of -1 and 1.");
}

static void add_optimised(json_t *sheet, struct campaign *campaign, struct variant variant,
                          struct counts threads) {
    struct row row;
    if (!start_row(&row, sheet, campaign, variant, OPTIMISED))
        return;
    for (unsigned i = 0; i < threads.count; i++)
        sheet_put(sheet, numbered("T=", threads.at[i]).text, latency_cell(&row, threads.at[i]));
    put_our_costs(&row);
}

/* By powers of 16, and then all the slots. */
static void add_scheme(json_t *sheet, struct campaign *campaign, struct variant variant,
                       struct counts threads) {
    struct set set;
    if (!variant_open(variant, CIRCUIT_FAST, &set))
        return;
    for (variant.slots = 16; variant.slots < set.slots;
         variant.slots *= campaign->quick ? 1024 : 16)
        add_optimised(sheet, campaign, variant, threads);
    variant.slots = 0;
    add_optimised(sheet, campaign, variant, threads);
}

static void render_schemes(json_t *sheet, struct campaign *campaign) {
    static const enum scheme rivals[] = {SCHEME_TUTTI, SCHEME_SHIP, SCHEME_CONVENTIONAL};
    struct counts threads = campaign_threads(campaign, (struct counts){4, {1, 8, 32, 192}});
    struct names sets = campaign_sets(campaign, (struct names){3, {"LL14", "HT15", "CV15"}});
    for (unsigned i = 0; i < sets.count; i++)
        for (size_t k = 0; k < sizeof rivals / sizeof *rivals; k++)
            add_scheme(sheet, campaign, (struct variant){.set = sets.at[i], .scheme = rivals[k]},
                       threads);
    put(sheet, "split", json_string("Version"));
    sheet_note(sheet, "Times are means in ms, on T threads. The sets leave different levels, and "
                      "SHIP is our reconstruction. The TUTTI paper has no such table.");
}

/* The paper's five parts, each of one or two of our stages. */
static const struct {
    const char *heading, *key, *stages[2];
} parts[] = {
    {"S2C", "s2c_", {"s2c", ""}},
    {"AccMul or blind rotation", "accmul_", {"accmul", "mux"}},
    {"Trace", "trace_", {"trace", ""}},
    {"Product", "product_", {"product", ""}},
    {"Other", "other_", {"switch", "im2"}},
};

static json_t *part_cell(const struct row *row, size_t part, unsigned threads) {
    if (row->version == AS_PUBLISHED)
        return published_run_cell("tutti", row->section, numbered(parts[part].key, threads).text);
    const struct job *job = campaign_job(row->campaign, row->experiment, threads);
    const json_t *stages = json_object_get(job->result, "stages_ms");
    return job_cell(job, number_in(stages, parts[part].stages[0]) +
                             number_in(stages, parts[part].stages[1]));
}

static void add_stages(json_t *sheet, struct campaign *campaign, struct variant variant) {
    struct counts threads = campaign_threads(campaign, figure_threads);
    struct row row;
    for (unsigned i = 0; i < threads.count; i++)
        for (enum version v = 0; v < VERSIONS && start_row(&row, sheet, campaign, variant, v);
             v++) {
            sheet_put(sheet, "T", label_cell("%u", threads.at[i]));
            for (size_t part = 0; part < sizeof parts / sizeof *parts; part++)
                sheet_put(sheet, parts[part].heading, part_cell(&row, part, threads.at[i]));
            sheet_put(sheet, "Total", latency_cell(&row, threads.at[i]));
        }
}

static void render_stages(json_t *sheet, struct campaign *campaign) {
    struct names sets = campaign_sets(campaign, (struct names){3, {"S13", "LL13", "HT14"}});
    for (unsigned i = 0; i < sets.count; i++) {
        add_stages(sheet, campaign, (struct variant){.set = sets.at[i], .scheme = SCHEME_TUTTI});
        if (campaign->sets.count || strcmp(sets.at[i], "LL13") == 0)
            add_stages(sheet, campaign, (struct variant){.set = sets.at[i], .scheme = SCHEME_SHIP});
    }
    split_by_version(sheet);
    sheet_note(sheet, "Other is the switch to the sparse key, with Im2 or the conjugation.");
}

const struct table latency_table = {"table6", "TUTTI beside SHIP, by threads", render_latency,
                                    true};
const struct table cosets_table = {"table8", "Cosets against full slots", render_cosets, false};
const struct table slots_figure = {"figure1", "Latency by slots, with PaCo", render_slots, true};
const struct table stages_figure = {"figure5", "Latency by stage", render_stages, true};
const struct table precision_figure = {"figure6", "Precision and memory by slots", render_precision,
                                       true};
const struct table schemes_figure = {"schemes", "Where each bootstrap wins", render_schemes, true};
