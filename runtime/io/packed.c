#include "runtime/io/packed.h"

#include "kernels/scalar.h"
#include "runtime/io/bit_string.h"
#include "runtime/io/stored_facts.h"

#include <stdlib.h>
#include <string.h>

struct packed_head {
    uint32_t form, flags; /* those of a ciphertext's file that say what `facts` has */
    struct stored_facts facts;
    double witness;
    union {
        uint8_t seed[SEED_BYTES];
        struct rounding rounding;
    };
};

_Static_assert(sizeof(struct packed_head) == 176, "files have this layout");

struct packing result_packing(const struct set *set, const struct facts *facts, double reach) {
    struct packing packing = {PACKED_COMPACT, .level = facts->level};
    return choose_rounding(set, facts, reach, &packing.rounding)
               ? packing
               : (struct packing){PACKED_WHOLE, .level = facts->level};
}

struct facts packed_facts(const struct set *set, struct facts facts, struct packing packing) {
    return packing.form == PACKED_COMPACT ? rounded_facts(set, facts, packing.rounding) : facts;
}

/* ---- Whole rows ---- */

static unsigned rows_stored(struct packing packing) {
    return (packing.form == PACKED_WHOLE ? 2 : 1) * (packing.level + 1);
}

static unsigned prime_of_row(struct packing packing, unsigned row) {
    return row % (packing.level + 1);
}

static struct bit_string string_of_row(const struct set *set, unsigned prime) {
    return (struct bit_string){set_degree(set), bit_length(set->primes[prime]),
                               set_is_narrow(set) ? 4 : 8};
}

static void pack_rows(const struct set *set, struct packing packing, const char *rows,
                      char *bytes) {
    for (unsigned i = 0; i < rows_stored(packing); i++, rows += set_row_bytes(set)) {
        struct bit_string string = string_of_row(set, prime_of_row(packing, i));
        pack_string(string, rows, bytes);
        bytes += string_bytes(string);
    }
}

static bool unpack_rows(const struct set *set, struct packing packing, const char *bytes,
                        char *rows, struct fault *fault) {
    for (unsigned i = 0; i < rows_stored(packing); i++, rows += set_row_bytes(set)) {
        unsigned prime = prime_of_row(packing, i);
        struct bit_string string = string_of_row(set, prime);
        if (!unpack_string(string, bytes, set->primes[prime], rows))
            return fail(fault, FAULT_FILE,
                        "a ciphertext has a residue that is not below its prime");
        bytes += string_bytes(string);
    }
    return true;
}

/* ---- Any form ---- */

size_t packed_bytes(const struct set *set, struct packing packing) {
    size_t bytes = sizeof(struct packed_head);
    if (packing.form == PACKED_COMPACT)
        return bytes + compact_bytes(set, packing.rounding);
    for (unsigned i = 0; i < rows_stored(packing); i++)
        bytes += string_bytes(string_of_row(set, prime_of_row(packing, i)));
    return bytes;
}

static struct packed_head head_of(const tutti_ciphertext *x, struct packing packing) {
    const struct set *set = &x->lineage.set;
    struct facts facts = packed_facts(set, x->facts, packing);
    struct packed_head head = {packing.form, facts.trust == RANGE_UNKNOWN ? 0 : ESTIMATE_FLAGS,
                               facts_to_store(set, &facts), .witness = facts.witness};
    if (packing.form == PACKED_SEEDED)
        memcpy(head.seed, x->seed, SEED_BYTES);
    if (packing.form == PACKED_COMPACT)
        head.rounding = packing.rounding;
    return head;
}

bool pack_ciphertext(const struct ring *ring, const tutti_ciphertext *x, struct packing packing,
                     void *bytes, struct fault *fault) {
    if (x->facts.level != packing.level || x->compact.primes ||
        (packing.form == PACKED_SEEDED && !x->is_seeded))
        return fail(fault, FAULT_MISMATCH, "a ciphertext is unlike the others of its batch");
    struct packed_head head = head_of(x, packing);
    char *body = (char *)bytes + sizeof head;
    memcpy(bytes, &head, sizeof head);
    if (packing.form == PACKED_COMPACT)
        return write_compact(ring, x->rows, packing.level, packing.rounding, body, fault);
    pack_rows(&x->lineage.set, packing, x->rows, body);
    return true;
}

static struct packing packing_in(const struct packed_head *head) {
    return (struct packing){head->form, head->facts.shape.level, head->rounding};
}

static bool check_head(const struct set *set, const struct packed_head *head, size_t size,
                       enum unpacked_use use, struct fault *fault) {
    struct packing packing = packing_in(head);
    if (set_has_gates(set) || head->form > PACKED_COMPACT ||
        (head->flags && head->flags != ESTIMATE_FLAGS))
        return fail(fault, FAULT_FILE, "a ciphertext has no known form");
    if (!check_stored_facts(set, &head->facts, head->flags, fault) ||
        (head->witness != 0 && !check_witness(set, head->witness, fault)))
        return false;
    if (head->form == PACKED_COMPACT && use != FOR_DECRYPTION)
        return fail(fault, FAULT_FILE, "it has a result that can only be decrypted");
    if (head->form == PACKED_COMPACT && !is_rounding(set, packing.level, packing.rounding))
        return fail(fault, FAULT_FILE, "a ciphertext's rounding is not valid");
    return size == packed_bytes(set, packing) ||
           fail(fault, FAULT_FILE, "a ciphertext's length does not suit its form");
}

static bool unpack_body(const struct ring *ring, const struct set *set,
                        const struct packed_head *head, const char *body, char *rows,
                        struct fault *fault) {
    struct packing packing = packing_in(head);
    if (packing.form == PACKED_COMPACT)
        return read_compact(ring, body, packing.rounding, rows, fault);
    if (packing.form == PACKED_SEEDED)
        expand_ciphertext(ring, head->seed, packing.level, rows);
    return unpack_rows(set, packing, body, rows, fault);
}

bool unpack_ciphertext(const struct ring *ring, const struct lineage *lineage, const void *bytes,
                       size_t size, enum unpacked_use use, tutti_ciphertext *x,
                       struct fault *fault) {
    const struct set *set = &lineage->set;
    struct packed_head head;
    if (size < sizeof head)
        return fail(fault, FAULT_FILE, "a ciphertext is too short");
    memcpy(&head, bytes, sizeof head);
    if (!check_head(set, &head, size, use, fault))
        return false;
    struct facts facts = facts_from_store(set, &head.facts, head.flags);
    facts.witness = head.witness;
    char *rows = rows_allocate(ciphertext_size(set, facts), fault);
    if (!rows || !unpack_body(ring, set, &head, (const char *)bytes + sizeof head, rows, fault)) {
        free(rows);
        return false;
    }
    ciphertext_assign(x, lineage, facts, rows);
    if (head.form == PACKED_SEEDED)
        ciphertext_keep_seed(x, head.seed);
    if (head.form == PACKED_COMPACT)
        x->compact = head.rounding.compaction;
    return true;
}
