#include "runtime/batch/head.h"

#include "kernels/scalar.h"
#include "runtime/batch/marks.h"
#include "runtime/ckks/user_units.h"

#include <stdlib.h>
#include <string.h>
#include <tutti/batch.h>
#include <xxhash.h>

/* ---- From a program ---- */

static uint64_t hash_ports(uint64_t hash, const struct ports *ports) {
    for (size_t i = 0; i < ports->all.count; i++) {
        const struct port *port = &ports->all.at[i];
        const double numbers[] = {port->length, port->range.low, port->range.high};
        hash = XXH3_64bits_withSeed(numbers, sizeof numbers, hash);
    }
    size_t units = ports->units ? total_length(ports) : 0;
    return XXH3_64bits_withSeed(ports->units, units * sizeof *ports->units, hash);
}

uint64_t program_digest(const tutti_program *p) {
    uint64_t hash = hash_ports(hash_ports(p->rows, &p->inputs), &p->outputs);
    hash = XXH3_64bits_withSeed(p->texts.names, p->texts.name_bytes, hash);
    return XXH3_64bits_withSeed(p->texts.notes, p->texts.notes ? strlen(p->texts.notes) : 0, hash);
}

static void place_ports(struct batch_port *placed, const struct ports *ports) {
    uint32_t first = 0;
    for (size_t i = 0; i < ports->all.count; first += ports->all.at[i++].length)
        placed[i] =
            (struct batch_port){ports->all.at[i].vector, first, .length = ports->all.at[i].length};
}

bool head_create(struct batch_head *head, const tutti_program *p, const struct lineage *lineage,
                 uint64_t rows, uint32_t flags, struct fault *fault) {
    const struct ports *ports = flags & BATCH_HAS_RESULTS ? &p->outputs : &p->inputs;
    size_t columns = total_length(ports);
    *head = (struct batch_head){*lineage,
                                {rows, program_digest(p), p->rows, (uint32_t)ports->all.count,
                                 (uint32_t)columns, flags | (ports->units ? BATCH_HAS_UNITS : 0)},
                                calloc(ports->all.count, sizeof *head->ports),
                                ports->units ? malloc(columns * sizeof *head->units) : NULL};
    if (!head->ports || (ports->units && !head->units))
        return out_of_memory(fault, "a batch");
    place_ports(head->ports, ports);
    if (ports->units)
        memcpy(head->units, ports->units, columns * sizeof *head->units);
    return true;
}

void describe_port(struct batch_port *port, const struct set *set, struct facts facts,
                   struct packing packing) {
    facts = packed_facts(set, facts, packing);
    port->bytes = (uint32_t)packed_bytes(set, packing);
    port->range = facts.values.range;
    port->error = worst_error(set, &facts.values, facts.count);
}

void head_free(struct batch_head *head) {
    free(head->ports);
    free(head->units);
}

/* Anyone can write a digest, so all that a run relies on is compared too. */
bool is_head_for(const struct batch_head *head, const tutti_program *p) {
    const struct batch_summary *s = &head->summary;
    bool suits = sets_share_ciphertexts(&head->lineage.set, &p->set) &&
                 s->program == program_digest(p) && s->group_rows == p->rows &&
                 s->ports == p->inputs.all.count;
    for (size_t k = 0; suits && k < s->ports; k++)
        suits = head->ports[k].length == p->inputs.all.at[k].length;
    return suits;
}

struct row_span rows_of_part(const struct batch_head *head, uint64_t part) {
    const struct batch_summary *s = &head->summary;
    size_t first = part / s->ports * s->group_rows, left = s->rows - first;
    return (struct row_span){first, left < s->group_rows ? left : s->group_rows};
}

double error_of_column(const struct batch_head *head, const struct batch_port *port,
                       size_t column) {
    return error_from_unit(unit_of_column(head, column), port->range, port->error);
}

bool unpack_part(const struct ring *ring, const struct batch_head *head, uint64_t part,
                 const void *bytes, enum unpacked_use use, tutti_ciphertext *x,
                 struct fault *fault) {
    const struct batch_port *port = port_of_part(head, part);
    return unpack_ciphertext(ring, &head->lineage, bytes, port->bytes, use, x, fault) &&
           ((x->facts.count == slots_of_port(head, port) && x->facts.trust != RANGE_UNKNOWN) ||
            fail(fault, FAULT_FILE, "a ciphertext does not suit its port"));
}

/* ---- In a file ---- */

_Static_assert(sizeof(struct batch_summary) == 32 && sizeof(struct batch_port) == 40,
               "files have this layout");

static size_t unit_bytes(const struct batch_summary *s) {
    return s->flags & BATCH_HAS_UNITS ? s->columns * sizeof(struct unit) : 0;
}

/* Of the parts and the marks. */
static uint64_t body_bytes(const struct batch_head *head) {
    uint64_t group = 0, all;
    for (size_t i = 0; i < head->summary.ports; i++)
        group += block_bytes(head->ports[i].bytes);
    return __builtin_mul_overflow(group, group_count(head), &all) || all > INT64_MAX
               ? INT64_MAX
               : all + marks_file_bytes(head);
}

uint64_t batch_file_bytes(const struct batch_head *head) {
    const struct batch_summary *s = &head->summary;
    return sizeof(struct file_header) + block_bytes(sizeof *s) +
           block_bytes(s->ports * sizeof *head->ports) + block_bytes(unit_bytes(s)) +
           body_bytes(head);
}

bool write_head(struct writer *writer, struct destination to, const struct batch_head *head,
                struct fault *fault) {
    const struct batch_summary *s = &head->summary;
    return writer_open(writer, to, FILE_BATCH, label_of(&head->lineage), batch_file_bytes(head),
                       fault) &&
           write_block(writer, s, sizeof *s, fault) &&
           write_block(writer, head->ports, s->ports * sizeof *head->ports, fault) &&
           write_block(writer, head->units ? (const void *)head->units : "", unit_bytes(s), fault);
}

static bool is_summary(const struct batch_summary *s, const struct set *set) {
    return set_has_real_slots(set) && s->rows && s->rows <= TUTTI_MAX_ROWS &&
           is_power_of_two(s->group_rows) && s->group_rows <= set->slots && s->ports &&
           s->ports <= TUTTI_MAX_PORTS && s->flags < 2 * BATCH_HAS_UNITS;
}

static bool is_port(const struct batch_head *head, const struct batch_port *port) {
    const struct set *set = &head->lineage.set;
    double width = port->range.high - port->range.low;
    return port->length && slots_of_port(head, port) <= set->slots && port->bytes &&
           port->bytes <= packed_bytes(set, fresh_packing(set->exit_level, true)) && width >= 0 &&
           port->error >= 0 && isfinite(width + port->error);
}

static bool are_ports(const struct batch_head *head) {
    uint64_t first = 0, vector = 0;
    for (const struct batch_port *port = head->ports; port < head->ports + head->summary.ports;
         port++) {
        if (!is_port(head, port) || port->first != first || port->vector - vector > (first > 0))
            return false;
        first += port->length;
        vector = port->vector;
    }
    return first == head->summary.columns;
}

static bool read_units(struct reader *reader, struct batch_head *head, struct fault *fault) {
    size_t bytes = unit_bytes(&head->summary);
    if (!bytes)
        return read_block(reader, &(char){0}, 0, fault);
    head->units = read_long_block(reader, bytes, fault);
    for (size_t i = 0; head->units && i < head->summary.columns; i++)
        if (!is_finite_unit(head->units[i]))
            return reader_fail(reader, fault, "is malformed: column %zu has no valid unit", i);
    return head->units;
}

bool read_head(struct reader *reader, struct batch_head *head, struct fault *fault) {
    struct batch_summary *s = &head->summary;
    *head = (struct batch_head){.lineage = lineage_in(reader)};
    return read_block(reader, s, sizeof *s, fault) &&
           (is_summary(s, &reader->set) ||
            reader_fail(reader, fault, "is malformed: its summary does not suit its set")) &&
           (head->ports = read_long_block(reader, s->ports * sizeof *head->ports, fault)) &&
           (are_ports(head) ||
            reader_fail(reader, fault, "is malformed: its ports do not suit its summary")) &&
           read_units(reader, head, fault) && expect_rest(reader, body_bytes(head), fault);
}
