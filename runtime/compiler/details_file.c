#include "runtime/compiler/details_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    INPUT_UNITS = 1,
    OUTPUT_UNITS = 2,
    IS_PROVED = 4,
    HAS_WITNESS = 8,
    IS_ERROR_PROVED = 16,
    ALL_FLAGS = 31
};

struct details {
    uint32_t rows, flags;
    uint64_t batch;
    double refusals, undecided;
    uint32_t name_bytes, note_bytes;
};

struct port_details {
    double reach;
    uint32_t level, first;
};

_Static_assert(sizeof(struct details) == 40 && sizeof(struct port_details) == 16,
               "another layout needs another flag");

/* ---- Writing ---- */

static bool put_port_details(struct sink *sink, const struct ports *ports) {
    struct port_details *stored = calloc(ports->all.count, sizeof *stored);
    for (size_t i = 0; stored && i < ports->all.count; i++) {
        const struct port *port = &ports->all.at[i];
        stored[i] = (struct port_details){port->reach, port->level, port->first};
    }
    bool written = (stored || out_of_memory(sink->fault, "a program")) &&
                   put_block(sink, stored, ports->all.count * sizeof *stored);
    free(stored);
    return written && (!ports->units ||
                       put_block(sink, ports->units, total_length(ports) * sizeof *ports->units));
}

uint32_t note_bytes(const struct texts *texts) {
    return texts->notes ? (uint32_t)strlen(texts->notes) : 0;
}

bool put_texts(struct sink *sink, const struct texts *texts) {
    return put_block(sink, texts->names, texts->name_bytes) &&
           put_block(sink, texts->notes, note_bytes(texts));
}

bool put_details(struct sink *sink, const tutti_program *p) {
    const tutti_program_validity *v = &p->validity;
    struct details d = {p->rows,
                        (p->inputs.units ? INPUT_UNITS : 0) |
                            (p->outputs.units ? OUTPUT_UNITS : 0) | (v->is_proved ? IS_PROVED : 0) |
                            (v->has_witness ? HAS_WITNESS : 0) |
                            (v->is_error_proved ? IS_ERROR_PROVED : 0),
                        p->batch,
                        v->refusals,
                        v->undecided,
                        (uint32_t)p->texts.name_bytes,
                        note_bytes(&p->texts)};
    return put_block(sink, &d, sizeof d) && put_port_details(sink, &p->inputs) &&
           put_port_details(sink, &p->outputs) && put_texts(sink, &p->texts);
}

/* ---- Reading ---- */

static bool are_details_valid(const struct details *d, const struct set *set) {
    return d->rows && !(d->rows & (d->rows - 1)) && d->rows <= set->slots &&
           d->flags <= ALL_FLAGS && d->batch && !(d->refusals < 0 || d->refusals > 1) &&
           d->undecided >= 0;
}

/* A part follows the full one before it. */
static bool take_port(struct port *port, const struct port *before, struct port_details d,
                      const tutti_program *p, bool is_input) {
    *port = (struct port){
        port->term, port->length, port->range, port->error,
        d.reach,    d.level,      d.first,     before ? before->vector + !d.first : 0};
    return port->length <= p->width && d.reach >= 0 && d.first < TUTTI_MAX_LENGTH &&
           (!is_input || (d.level >= p->set.entry_level && d.level <= p->set.exit_level)) &&
           (!d.first || (before && before->term == port->term && before->length == p->width &&
                         before->first + p->width == d.first));
}

static bool read_units(struct reader *reader, struct ports *ports, struct fault *fault) {
    size_t length = total_length(ports);
    if (!(ports->units = read_long_block(reader, length * sizeof *ports->units, fault)))
        return false;
    for (const struct unit *unit = ports->units; unit < ports->units + length; unit++)
        if (!is_finite_unit(*unit) || unit->scale == 0)
            return is_malformed(reader, "a value's unit is not valid", fault);
    return true;
}

static bool read_port_details(struct reader *reader, const tutti_program *p, struct ports *ports,
                              bool has_units, struct fault *fault) {
    struct port_details *stored = read_long_block(reader, ports->all.count * sizeof *stored, fault);
    bool read = stored;
    for (size_t i = 0; read && i < ports->all.count; i++)
        read = take_port(&ports->all.at[i], i ? &ports->all.at[i - 1] : NULL, stored[i], p,
                         ports == &p->inputs) ||
               is_malformed(reader, "an input or an output is not valid", fault);
    free(stored);
    return read && (!has_units || read_units(reader, ports, fault));
}

/* A long block has room for one more byte. */
bool read_texts(struct reader *reader, size_t name_bytes, size_t notes, tutti_program *p,
                struct fault *fault) {
    struct texts *texts = &p->texts;
    if (name_bytes > TUTTI_MAX_TEXT || notes > TUTTI_MAX_TEXT)
        return is_malformed(reader, "its texts are too long", fault);
    char *names = read_long_block(reader, name_bytes, fault);
    if (!names || !adopt_names(texts, names, name_bytes, fault) ||
        !(texts->notes = read_long_block(reader, notes, fault)))
        return false;
    texts->notes[notes] = '\0';
    return ((!name_bytes ||
             (!texts->names[name_bytes - 1] && texts->column_count == total_length(&p->inputs))) &&
            strlen(texts->notes) == notes) ||
           is_malformed(reader, "its notes or the names of its columns are not valid", fault);
}

bool read_details(struct reader *reader, tutti_program *p, struct fault *fault) {
    struct details d;
    if (!read_block(reader, &d, sizeof d, fault))
        return false;
    if (!are_details_valid(&d, &p->set))
        return is_malformed(reader, "its details are not valid", fault);
    p->rows = d.rows;
    p->width = p->set.slots / d.rows;
    p->batch = d.batch;
    p->validity = (tutti_program_validity){d.flags & IS_PROVED, d.flags & HAS_WITNESS,
                                           d.flags & IS_ERROR_PROVED, d.refusals, d.undecided};
    return read_port_details(reader, p, &p->inputs, d.flags & INPUT_UNITS, fault) &&
           read_port_details(reader, p, &p->outputs, d.flags & OUTPUT_UNITS, fault) &&
           read_texts(reader, d.name_bytes, d.note_bytes, p, fault);
}
