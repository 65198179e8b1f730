#include "tests/fuzz/fuzz.h"

#include "runtime/sets/resolve.h"

#include <string.h>
#include <xxhash.h>

static const char mark[CHECKSUM_BYTES] = {'C', 'H', 'E', 'C', 'K', 'S', 'U', 'M'};

static uint64_t checksum_between(const char *file, size_t begin, size_t end, uint64_t seed) {
    return XXH3_64bits_withSeed(file + begin, end - begin, seed + begin);
}

/* A block ends where its checksum is found. */
void make_draft(char *file, size_t size) {
    struct file_header *header = (void *)file;
    INSIST(size >= sizeof *header);
    for (size_t begin = sizeof *header, end = begin; end + sizeof mark <= size;) {
        uint64_t checksum = checksum_between(file, begin, end, header->checksum);
        if (memcmp(file + end, &checksum, sizeof checksum) != 0) {
            end++;
            continue;
        }
        memcpy(file + end, mark, sizeof mark);
        begin = end += sizeof mark;
    }
    header->checksum = 0;
}

static void follow_recipe(struct file_header *header) {
    struct recipe recipe;
    struct set set;
    struct fault fault;
    if (header->recipe[RECIPE_TEXT - 1] ||
        !recipe_parse_stored(&recipe, "", header->recipe, &fault) ||
        !recipe_resolve(&recipe, &set, &fault))
        return;
    header->set_digest = set_digest(&set);
    header->prime_count = set_prime_count(&set);
    memcpy(header->primes, set.primes, sizeof header->primes);
}

uint64_t seal(char *draft, size_t size) {
    struct file_header *header = (void *)draft;
    if (size < sizeof *header)
        return 0;
    uint64_t choices = header->checksum;
    if (!(choices & KEEP_LENGTH))
        header->file_bytes = size;
    if (!(choices & KEEP_PRIMES))
        follow_recipe(header);
    header->checksum = XXH3_64bits(header, offsetof(struct file_header, checksum));
    for (size_t begin = sizeof *header; !(choices & KEEP_MARKS);) {
        char *end = memmem(draft + begin, size - begin, mark, sizeof mark);
        if (!end)
            break;
        uint64_t checksum = checksum_between(draft, begin, end - draft, header->checksum);
        memcpy(end, &checksum, sizeof checksum);
        begin = end - draft + sizeof mark;
    }
    return choices;
}
