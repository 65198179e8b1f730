#include "runtime/io/ciphertext_file.h"

#include "runtime/fhew/lwe.h"
#include "runtime/io/rows.h"

#include <string.h>

struct first_block {
    struct ciphertext_shape {
        uint16_t level, padding;
        uint32_t count;
    } shape;
    struct stored_estimate { /* only with FLAG_ESTIMATE */
        struct range range;
        double bias, deviation, in_ring;
        uint32_t occupied; /* the slots that may hold more than noise */
        uint8_t one, is_binding, defect, bootstraps;
    } estimate;
    struct stored_details { /* only with FLAG_DETAILS, where the rest does not imply them */
        double joint;
        struct range total;
        struct estimate unused;
    } details;
};

_Static_assert(sizeof(struct first_block) == 56 + 72, "another layout needs another flag");

static size_t bytes_with(uint32_t flags) {
    return flags & FLAG_DETAILS    ? sizeof(struct first_block)
           : flags & FLAG_ESTIMATE ? offsetof(struct first_block, details)
                                   : sizeof(struct ciphertext_shape);
}

/* Without details, the estimate holds for all the slots that the padding does not make zero. */
static struct facts facts_in(const struct set *set, const struct first_block *block,
                             uint32_t flags) {
    const struct stored_estimate *e = &block->estimate;
    struct facts facts = {block->shape.level, block->shape.padding, .count = block->shape.count};
    if (!(flags & FLAG_ESTIMATE))
        return facts;
    facts.trust = e->is_binding ? RANGE_BINDING : RANGE_ASSUMED;
    facts.defect = defect_text(e->defect) ? e->defect : DEFECT_NONE;
    facts.bootstraps = e->bootstraps;
    assume_estimate(set, &facts,
                    (struct estimate){e->range, e->bias, e->deviation, e->in_ring, e->deviation});
    if (flags & FLAG_DETAILS) {
        facts.values.joint = block->details.joint;
        facts.total = block->details.total;
        facts.unused = block->details.unused;
    } else if (facts.padding == PADDING_MOVED && !set->complex_slots) {
        facts.total = range_within(range_scaled(e->range, e->occupied), facts.total);
    }
    return facts;
}

static struct first_block block_of(const struct set *set, const struct facts *f) {
    const struct estimate *e = &f->values;
    return (struct first_block){{(uint16_t)f->level, (uint16_t)f->padding, (uint32_t)f->count},
                                {e->range, e->bias, e->deviation, e->in_ring,
                                 f->padding == PADDING_ZERO ? (uint32_t)f->count : set_values(set),
                                 1, f->trust == RANGE_BINDING, (uint8_t)f->defect,
                                 (uint8_t)(f->bootstraps < UINT8_MAX ? f->bootstraps : UINT8_MAX)},
                                {e->joint, f->total, f->unused}};
}

static uint32_t flags_of_estimate(const struct set *set, const struct facts *facts) {
    if (facts->trust == RANGE_UNKNOWN)
        return 0;
    struct first_block block = block_of(set, facts);
    struct facts implied = facts_in(set, &block, FLAG_ESTIMATE);
    struct stored_details details = block_of(set, &implied).details;
    bool differs =
        memcmp((const char *)&details, (const char *)&block.details, sizeof details) != 0;
    return FLAG_ESTIMATE | (differs ? FLAG_DETAILS : 0);
}

static uint32_t flags_for(const struct set *set, const struct facts *facts) {
    return flags_of_estimate(set, facts) | (facts->witness > 0 ? FLAG_WITNESS : 0);
}

static struct row_list rows_of(const struct set *set, struct ciphertext_shape shape) {
    size_t n = set_degree(set);
    if (set_has_gates(set))
        return (struct row_list){set, basis_of(0), shape.count, n + 1, bit_bytes(n)};
    return (struct row_list){set, chain_to(shape.level), 2, n, set_row_bytes(set)};
}

static struct row_file file_of(const struct set *set, const struct facts *facts,
                               struct first_block *block) {
    uint32_t flags = flags_for(set, facts);
    *block = block_of(set, facts);
    return (struct row_file){FILE_CIPHERTEXT,
                             {{block, bytes_with(flags)},
                              {&facts->witness, flags & FLAG_WITNESS ? sizeof facts->witness : 0}},
                             .list = rows_of(set, block->shape)};
}

uint64_t ciphertext_file_bytes(const struct set *set, struct facts facts) {
    return row_file_bytes(file_of(set, &facts, &(struct first_block){0}));
}

bool write_ciphertext_file(struct destination to, struct file_label label, struct facts facts,
                           const char *rows, struct fault *fault) {
    struct first_block block;
    struct row_file file = file_of(label.set, &facts, &block);
    file.rows = rows;
    label.flags = flags_for(label.set, &facts);
    return write_row_file(to, label, file, fault);
}

static bool check_shape(const struct reader *reader, struct ciphertext_shape shape,
                        struct fault *fault) {
    const struct set *set = &reader->set;
    if (shape.level < set->entry_level || shape.level > set->exit_level)
        return reader_fail(reader, fault, "is malformed: its set has no level %u", shape.level);
    if (shape.padding > (set_has_gates(set) ? PADDING_ZERO : PADDING_MIXED))
        return reader_fail(reader, fault, "is malformed: its set has no padding %u", shape.padding);
    bool fits = set_has_gates(set) ? shape.count > 0 && shape.count <= MOST_BITS
                                   : shape.count <= set_values(set);
    return fits || reader_fail(reader, fault, "is malformed: its set cannot hold %u %s",
                               shape.count, set_has_gates(set) ? "bits" : "values");
}

static bool is_size(double x) {
    return x >= 0 && isfinite(x);
}

static bool is_estimate(struct estimate e) {
    return is_size(e.range.high - e.range.low) && is_size(e.bias) && is_size(e.deviation) &&
           is_size(e.in_ring) && is_size(e.joint);
}

static bool check_estimates(const struct reader *reader, const struct first_block *block,
                            struct fault *fault) {
    const struct stored_estimate *e = &block->estimate;
    const struct stored_details *d = &block->details;
    return (!set_has_gates(&reader->set) && reader->header.flags & FLAG_ESTIMATE && e->one == 1 &&
            e->is_binding <= 1 && e->defect < DEFECT_COUNT &&
            e->occupied <= set_values(&reader->set) &&
            is_estimate((struct estimate){e->range, e->bias, e->deviation, e->in_ring, d->joint}) &&
            is_estimate(d->unused) && is_size(d->total.high - d->total.low)) ||
           reader_fail(reader, fault, "is malformed: its estimate is not valid");
}

static bool read_witness(struct reader *reader, double *threshold, struct fault *fault) {
    const struct set *set = &reader->set;
    if (!read_block(reader, threshold, sizeof *threshold, fault))
        return false;
    return (is_size(*threshold) && *threshold > 0 && !set_has_gates(set) &&
            !set_has_integers(set) && !set->complex_slots) ||
           reader_fail(reader, fault, "is malformed: its witness is not valid");
}

bool read_ciphertext_file(struct reader *reader, struct facts *facts, char **rows,
                          struct fault *fault) {
    struct first_block block = {0};
    uint32_t flags = reader->header.flags & (FLAG_ESTIMATE | FLAG_DETAILS);
    if (!read_block(reader, &block, bytes_with(flags), fault) ||
        !check_shape(reader, block.shape, fault) ||
        (flags && !check_estimates(reader, &block, fault)))
        return false;
    *facts = facts_in(&reader->set, &block, flags);
    return (!(reader->header.flags & FLAG_WITNESS) ||
            read_witness(reader, &facts->witness, fault)) &&
           read_rows(reader, rows_of(&reader->set, block.shape), rows, fault);
}
