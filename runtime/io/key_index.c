#include "runtime/io/key_file.h"

#include "runtime/fhew/switching_key.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- Where the rows lie ---- */

static basis runs_of(struct key_record key) {
    return key.id.kind == KEY_LWE ? basis_of(0) : key.primes;
}

/* A term of an LWE key is a row of each sample's b. */
static struct row_format format_of(const struct set *set, struct key_record key, unsigned prime) {
    if (key.id.kind != KEY_LWE)
        return row_format_of(set, prime);
    return (struct row_format){set->gates.switch_modulus, switching_shape(set).lwe.samples,
                               sizeof(uint16_t), sizeof(uint16_t)};
}

uint64_t stored_key_bytes(const struct set *set, struct key_record key) {
    uint64_t bytes = 0;
    FOR_EACH_PRIME (prime, runs_of(key))
        bytes += key.terms * block_bytes(row_payload_bytes(format_of(set, key, prime)));
    return bytes;
}

uint64_t key_index_bytes(size_t rotation_count, size_t key_count) {
    return sizeof(struct file_header) + block_bytes(sizeof(struct key_summary)) +
           block_bytes(rotation_count * sizeof(int64_t)) +
           block_bytes(key_count * sizeof(struct key_record));
}

bool key_index_lay_out(struct key_index *index, const struct set *set) {
    const struct key_summary *summary = &index->summary;
    const struct key_record *end = index->records + summary->key_count;
    size_t run_count = 0;
    for (const struct key_record *key = index->records; key < end; key++)
        run_count += basis_size(runs_of(*key));
    if (!(index->runs = calloc(run_count + 1, sizeof *index->runs)))
        return false;
    index->file_bytes = key_index_bytes(summary->rotation_count, summary->key_count);
    for (const struct key_record *key = index->records; key < end; key++) {
        FOR_EACH_PRIME (prime, runs_of(*key)) {
            struct row_format format = format_of(set, *key, prime);
            index->runs[index->run_count++] =
                (struct row_run){*key, prime, format, index->row_count, index->file_bytes};
            index->row_count += key->terms;
            if (__builtin_add_overflow(index->file_bytes,
                                       key->terms * block_bytes(row_payload_bytes(format)),
                                       &index->file_bytes))
                index->file_bytes = UINT64_MAX;
        }
    }
    return true;
}

void key_index_free(struct key_index *index) {
    free(index->rotations);
    free(index->records);
    free(index->runs);
}

/* ---- Reading ---- */

static bool read_summary(struct reader *reader, struct key_summary *summary, struct fault *fault) {
    return read_block(reader, summary, sizeof *summary, fault) &&
           expect_seed(reader, summary->public_seed, fault) &&
           (summary->rotation_count < reader->set.slots ||
            reader_fail(reader, fault, "is malformed: it has %u rotations of %u slots",
                        summary->rotation_count, reader->set.slots));
}

static bool read_rotations(struct reader *reader, struct key_index *index, struct fault *fault) {
    size_t count = index->summary.rotation_count;
    uint64_t seen[(1 << MAX_LOG_N) / 2 / 64] = {1}; /* a bit for each step; 0 needs no key */
    if (!(index->rotations = read_long_block(reader, count * sizeof *index->rotations, fault)))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint64_t step = (uint64_t)index->rotations[i];
        if (step >= reader->set.slots || seen[step / 64] >> step % 64 & 1)
            return reader_fail(reader, fault,
                               "is malformed: rotation %" PRId64 " is repeated or out of range",
                               index->rotations[i]);
        seen[step / 64] |= (uint64_t)1 << step % 64;
    }
    return true;
}

bool has_other_keys(const struct reader *reader, struct fault *fault) {
    return reader_fail(reader, fault,
                       "does not hold the keys that its set needs; use the release that wrote it, "
                       "or make the keys again");
}

static bool suits_set(struct key_record key, const struct set *set) {
    if (key.id.kind == KEY_LWE)
        return key.terms && set_has_gates(set) && !key.primes;
    return key.terms && key.primes && basis_top(key.primes) < set_all_primes(set) &&
           (key_is_switching(set, key.id) ? key.terms <= set->chain_count + set->ladder.prime_count
                                          : set_has_bootstrap(set));
}

static const struct key_record *find_record(const struct key_index *index, struct key_id id) {
    for (size_t i = 0; i < index->summary.key_count; i++)
        if (key_ids_equal(index->records[i].id, id))
            return &index->records[i];
    return NULL;
}

static bool read_records(struct reader *reader, struct key_index *index, struct fault *fault) {
    enum { MOST_BESIDE_ROTATIONS = 8192 };
    size_t count = index->summary.key_count;
    if (count > reader->set.slots + MOST_BESIDE_ROTATIONS)
        return has_other_keys(reader, fault);
    if (!(index->records = read_long_block(reader, count * sizeof *index->records, fault)))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!suits_set(index->records[i], &reader->set) ||
            find_record(index, index->records[i].id) != &index->records[i])
            return has_other_keys(reader, fault);
    return true;
}

bool read_key_index(struct reader *reader, struct key_index *index, struct fault *fault) {
    return read_summary(reader, &index->summary, fault) && read_rotations(reader, index, fault) &&
           read_records(reader, index, fault) &&
           (key_index_lay_out(index, &reader->set) || out_of_memory(fault, "reading a file")) &&
           expect_rest(reader, index->file_bytes - reader->offset, fault);
}

size_t bootstrap_records(const struct key_index *index, const struct set *set) {
    size_t count = 0;
    for (size_t i = 0; i < index->summary.key_count; i++)
        count += !key_is_switching(set, index->records[i].id);
    return count;
}

/* Specifications are distinct, so with as many records none is left over. */
bool expect_keys(const struct reader *reader, const struct key_index *index,
                 const struct key_spec *specs, size_t count, struct fault *fault) {
    size_t keys = 0;
    for (const struct key_spec *spec = specs; spec < specs + count; spec++) {
        if (key_is_table(spec->id) || key_is_switching(&reader->set, spec->id))
            continue;
        const struct key_record *record = find_record(index, spec->id);
        if (!record || record->terms != spec->shape.terms || record->primes != spec->shape.primes)
            return has_other_keys(reader, fault);
        keys++;
    }
    return keys == bootstrap_records(index, &reader->set) || has_other_keys(reader, fault);
}
