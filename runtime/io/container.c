#include "runtime/io/container.h"

#include "runtime/rlwe/random.h"
#include "runtime/sets/resolve.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "structs are stored as they are");
_Static_assert(sizeof(struct file_header) == 1464, "another header needs another FILE_VERSION");

/* A transfer as text would change the first byte or the last two. */
static const char magic[8] = {'\x89', 'T', 'U', 'T', 'T', 'I', '\r', '\n'};

const char *const file_contents[FILE_KINDS] = {
    [FILE_KEYS] = "evaluation keys",    [FILE_SECRET] = "a secret",
    [FILE_PUBLIC_KEY] = "a public key", [FILE_CIPHERTEXT] = "a ciphertext",
    [FILE_PROGRAM] = "a program",       [FILE_BATCH] = "a batch"};

enum file_kind claimed_kind(const void *bytes, size_t size) {
    struct file_header header = {0};
    memcpy(&header, bytes, size < sizeof header ? size : sizeof header);
    if (memcmp(header.magic, magic, sizeof magic) != 0)
        return FILE_ANY;
    return header.kind > FILE_ANY && header.kind < FILE_KINDS ? header.kind : FILE_KINDS;
}

uint64_t key_fingerprint(const uint8_t *public_seed) {
    return XXH3_64bits(public_seed, SEED_BYTES);
}

static uint64_t checksum_of_header(const struct file_header *header) {
    return XXH3_64bits(header, offsetof(struct file_header, checksum));
}

/* The seed ties a block to its file and to its place there. */
static uint64_t checksum_of_block(uint64_t header_checksum, uint64_t offset, const void *payload,
                                  size_t bytes) {
    return XXH3_64bits_withSeed(payload, bytes, header_checksum + offset);
}

/* ---- Writing ---- */

static bool put(struct writer *writer, const void *data, size_t bytes, struct fault *fault) {
    uint64_t offset = writer->offset;
    writer->offset += bytes;
    if (!writer->memory)
        return output_write(&writer->output, data, bytes, fault);
    memcpy(writer->memory + offset, data, bytes);
    return true;
}

bool writer_open(struct writer *writer, struct destination to, enum file_kind kind,
                 struct file_label label, uint64_t file_bytes, struct fault *fault) {
    struct file_header header = {.version = FILE_VERSION,
                                 .kind = kind,
                                 .file_bytes = file_bytes,
                                 .set_digest = set_digest(label.set),
                                 .flags = (label.is_test ? FLAG_TEST_KEY : 0) | label.flags,
                                 .prime_count = set_prime_count(label.set),
                                 .key = label.key};
    memcpy(header.magic, magic, sizeof magic);
    memcpy(header.primes, label.set->primes, sizeof header.primes);
    snprintf(header.recipe, sizeof header.recipe, "%s", label.set->recipe);
    header.checksum = checksum_of_header(&header);
    *writer = (struct writer){.memory = to.memory, .header_checksum = header.checksum};
    unsigned flags = OUTPUT_BINARY | (to.overwrite ? OUTPUT_OVERWRITE : 0) |
                     (kind == FILE_SECRET ? OUTPUT_PRIVATE : 0);
    return (to.memory || output_open(&writer->output, to.path, flags, fault)) &&
           put(writer, &header, sizeof header, fault);
}

bool write_block(struct writer *writer, const void *payload, size_t bytes, struct fault *fault) {
    uint64_t checksum = checksum_of_block(writer->header_checksum, writer->offset, payload, bytes);
    return put(writer, payload, bytes, fault) && put(writer, &checksum, sizeof checksum, fault);
}

bool writer_close(struct writer *writer, bool is_whole, struct fault *fault) {
    bool kept = is_whole && (writer->memory || output_commit(&writer->output, fault));
    output_close(&writer->output);
    return kept;
}

/* ---- Reading the header ---- */

/* The version comes before the checksum, which a later version may keep elsewhere. */
static bool read_header(struct reader *reader, struct fault *fault) {
    struct file_header *header = &reader->header;
    size_t bytes;
    if (!input_read(&reader->input, 0, header, sizeof *header, &bytes, fault))
        return false;
    if (bytes == 0)
        return reader_fail(reader, fault, "is empty");
    if (memcmp(header->magic, magic, bytes < sizeof magic ? bytes : sizeof magic) != 0)
        return reader_fail(reader, fault, "is not a tutti file");
    if (header->version > FILE_VERSION)
        return reader_fail(reader, fault,
                           "has format version %u, newer than this library's %d; upgrade tutti",
                           header->version, FILE_VERSION);
    if (bytes < sizeof *header)
        return reader_fail(reader, fault, "is truncated within its header; copy it again");
    reader->offset = sizeof *header;
    return header->checksum == checksum_of_header(header) ||
           reader_fail(reader, fault, "is damaged: its header fails its checksum; copy it again");
}

static bool check_header(const struct reader *reader, enum file_kind wanted, struct fault *fault) {
    const struct file_header *header = &reader->header;
    uint64_t length = reader->input.length;
    uint32_t flags = FLAG_TEST_KEY | (header->kind == FILE_CIPHERTEXT ? CIPHERTEXT_FLAGS : 0);
    if (header->version != FILE_VERSION || header->kind == FILE_ANY ||
        header->recipe[RECIPE_TEXT - 1] || header->file_bytes < sizeof *header)
        return reader_fail(reader, fault, "has a malformed header");
    if (header->kind >= FILE_KINDS || header->flags & ~flags)
        return reader_fail(reader, fault,
                           "has a kind or a flag that is newer than this library; upgrade tutti");
    if (wanted != FILE_ANY && header->kind != wanted)
        return reader_fail(reader, fault, "holds %s, not %s", file_contents[header->kind],
                           file_contents[wanted]);
    return reader->input.is_stream || length == header->file_bytes ||
           reader_fail(
               reader, fault, "is %s: it has %" PRIu64 " bytes, not %" PRIu64 "; copy it again",
               length < header->file_bytes ? "truncated" : "too long", length, header->file_bytes);
}

static bool header_has_set(const struct file_header *header, const struct set *set) {
    return header->set_digest == set_digest(set) && header->prime_count == set_prime_count(set) &&
           memcmp(header->primes, set->primes, sizeof header->primes) == 0;
}

/* Resolving a set with a bootstrap takes ten times as long as reading a ciphertext, and files
 * mostly come in runs of one set. No thread ever waits for this: one that finds it in use does
 * without. */
static struct {
    atomic_flag is_in_use;
    char recipe[RECIPE_TEXT];
    struct set set;
} last = {.is_in_use = ATOMIC_FLAG_INIT};

static bool recall_set(const char recipe[RECIPE_TEXT], struct set *set) {
    if (atomic_flag_test_and_set(&last.is_in_use))
        return false;
    bool is_same = *recipe && strcmp(recipe, last.recipe) == 0;
    if (is_same)
        *set = last.set;
    atomic_flag_clear(&last.is_in_use);
    return is_same;
}

static void remember_set(const char recipe[RECIPE_TEXT], const struct set *set) {
    if (atomic_flag_test_and_set(&last.is_in_use))
        return;
    memcpy(last.recipe, recipe, RECIPE_TEXT);
    last.set = *set;
    atomic_flag_clear(&last.is_in_use);
}

static bool resolve_stored(const char text[RECIPE_TEXT], struct set *set, struct fault *fault) {
    struct recipe recipe;
    if (recall_set(text, set))
        return true;
    if (!recipe_parse_stored(&recipe, "recipe", text, fault) ||
        !recipe_resolve(&recipe, set, fault))
        return false;
    remember_set(text, set);
    return true;
}

/* The recipe must give the set that the file was written with. */
static bool read_set(struct reader *reader, struct fault *fault) {
    struct fault cause;
    if (!resolve_stored(reader->header.recipe, &reader->set, &cause))
        return cause.kind == FAULT_MEMORY
                   ? out_of_memory(fault, "a set")
                   : reader_fail(reader, fault, "has a set that cannot be used: %s", cause.message);
    return header_has_set(&reader->header, &reader->set) ||
           reader_fail(reader, fault,
                       "was made for a set %s that this library resolves differently; use the "
                       "release that wrote it, or make it again",
                       reader->set.name);
}

static bool start_reading(struct reader *reader, enum file_kind kind, struct fault *fault) {
    return read_header(reader, fault) && check_header(reader, kind, fault) &&
           read_set(reader, fault);
}

bool reader_open(struct reader *reader, const char *path, enum file_kind kind,
                 struct fault *fault) {
    *reader = (struct reader){0};
    return input_open(&reader->input, path, fault) && start_reading(reader, kind, fault);
}

bool reader_open_memory(struct reader *reader, const void *bytes, size_t size, enum file_kind kind,
                        struct fault *fault) {
    *reader = (struct reader){.input = input_from_memory(bytes, size)};
    return start_reading(reader, kind, fault);
}

void reader_close(struct reader *reader) {
    input_close(&reader->input);
}

/* ---- Reading blocks ---- */

static bool has_wrong_length(const struct reader *reader, struct fault *fault) {
    return reader_fail(reader, fault, "is malformed: its length does not suit its contents");
}

static bool take(const struct reader *reader, uint64_t offset, void *data, size_t bytes,
                 struct fault *fault) {
    size_t found;
    if (offset + bytes > reader->header.file_bytes)
        return has_wrong_length(reader, fault);
    return input_read(&reader->input, offset, data, bytes, &found, fault) &&
           (found == bytes ||
            reader_fail(reader, fault,
                        "is truncated: it has %" PRIu64 " bytes, not %" PRIu64 "; copy it again",
                        offset + found, reader->header.file_bytes));
}

static bool take_checksum(const struct reader *reader, struct file_block *block,
                          struct fault *fault) {
    return take(reader, block->offset + block->bytes, &block->checksum, CHECKSUM_BYTES, fault);
}

bool fetch_block(const struct reader *reader, struct file_block *block, struct fault *fault) {
    return take(reader, block->offset, block->payload, block->bytes, fault) &&
           take_checksum(reader, block, fault);
}

bool check_block(const struct reader *reader, const struct file_block *block, struct fault *fault) {
    return block->checksum == checksum_of_block(reader->header.checksum, block->offset,
                                                block->payload, block->bytes) ||
           reader_fail(reader, fault,
                       "is damaged: the block at byte %" PRIu64
                       " fails its checksum; copy it again",
                       block->offset);
}

struct file_block next_block(struct reader *reader, void *payload, size_t bytes) {
    struct file_block block = {.offset = reader->offset, .payload = payload, .bytes = bytes};
    reader->offset += block_bytes(bytes);
    return block;
}

bool read_block(struct reader *reader, void *payload, size_t bytes, struct fault *fault) {
    struct file_block block = next_block(reader, payload, bytes);
    return fetch_block(reader, &block, fault) && check_block(reader, &block, fault);
}

/* The payload has `held` bytes already. A file has shown its length, but each piece of a stream is
 * little more than all those before it. */
static bool take_in_pieces(const struct reader *reader, struct file_block *block, size_t held,
                           struct fault *fault) {
    enum { FIRST_PIECE = 4096 };
    do {
        size_t left = block->bytes - held;
        size_t piece =
            !reader->input.is_stream || left < held + FIRST_PIECE ? left : held + FIRST_PIECE;
        char *larger = realloc(block->payload, held + piece + 1); /* never of 0 bytes */
        if (!larger)
            return out_of_memory(fault, "reading a file");
        block->payload = larger;
        if (!take(reader, block->offset + held, larger + held, piece, fault))
            return false;
        held += piece;
    } while (held < block->bytes);
    return true;
}

void *read_long_block(struct reader *reader, size_t bytes, struct fault *fault) {
    struct file_block block = next_block(reader, NULL, bytes);
    if ((reader->offset <= reader->header.file_bytes || has_wrong_length(reader, fault)) &&
        take_in_pieces(reader, &block, 0, fault) && take_checksum(reader, &block, fault) &&
        check_block(reader, &block, fault))
        return block.payload;
    free(block.payload);
    return NULL;
}

bool skip_block(struct reader *reader, size_t bytes, struct fault *fault) {
    void *payload = read_long_block(reader, bytes, fault);
    bool is_sound = payload;
    free(payload);
    return is_sound;
}

void *read_whole_file(struct reader *reader, struct fault *fault) {
    const struct file_header *header = &reader->header;
    struct file_block file = {.payload = malloc(sizeof *header), .bytes = header->file_bytes};
    if (file.payload)
        memcpy(file.payload, header, sizeof *header);
    if ((file.payload || out_of_memory(fault, "reading a file")) &&
        take_in_pieces(reader, &file, sizeof *header, fault) && expect_end(reader, fault))
        return file.payload;
    free(file.payload);
    return NULL;
}

bool expect_rest(const struct reader *reader, uint64_t bytes, struct fault *fault) {
    return reader->header.file_bytes - reader->offset == bytes || has_wrong_length(reader, fault);
}

bool expect_seed(const struct reader *reader, const uint8_t *public_seed, struct fault *fault) {
    return key_fingerprint(public_seed) == reader->header.key ||
           reader_fail(reader, fault, "is malformed: its header names another seed");
}

bool expect_end(const struct reader *reader, struct fault *fault) {
    char extra;
    size_t found;
    return input_read(&reader->input, reader->header.file_bytes, &extra, 1, &found, fault) &&
           (found == 0 ||
            reader_fail(reader, fault, "is too long: it goes on after its %" PRIu64 " bytes",
                        reader->header.file_bytes));
}
