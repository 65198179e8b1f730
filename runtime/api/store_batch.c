/* What is public about a batch, and its file. */
#include "runtime/api/store.h"
#include "runtime/batch/batch.h"

#include <string.h>

void tutti_batch_free(tutti_batch *batch) {
    batch_destroy(batch);
}

size_t tutti_batch_rows(const tutti_batch *batch) {
    return batch->head.summary.rows;
}

size_t tutti_batch_columns(const tutti_batch *batch) {
    return batch->head.summary.columns;
}

size_t tutti_batch_vector_length(const tutti_batch *batch, size_t index) {
    size_t length = 0;
    for (size_t k = 0; k < batch->head.summary.ports; k++)
        length += batch->head.ports[k].vector == index ? batch->head.ports[k].length : 0;
    return length;
}

bool tutti_batch_has_results(const tutti_batch *batch) {
    return batch->head.summary.flags & BATCH_HAS_RESULTS;
}

void tutti_batch_errors(const tutti_batch *batch, double *errors) {
    const struct batch_head *head = &batch->head;
    for (const struct batch_port *port = head->ports; port < head->ports + head->summary.ports;
         port++)
        for (size_t i = port->first; i < port->first + port->length; i++)
            errors[i] = error_of_column(head, port, i);
}

const tutti_set *tutti_batch_set(const tutti_batch *batch) {
    return (const tutti_set *)&batch->head.lineage.set;
}

size_t tutti_batch_bytes(const tutti_batch *batch) {
    return batch->reader.header.file_bytes;
}

static bool save(const tutti_batch *batch, struct destination to, struct fault *fault) {
    struct output output;
    unsigned flags = OUTPUT_BINARY | (to.overwrite ? OUTPUT_OVERWRITE : 0);
    bool saved = output_open(&output, to.path, flags, fault) &&
                 output_write(&output, batch->bytes, tutti_batch_bytes(batch), fault) &&
                 output_commit(&output, fault);
    output_close(&output);
    return saved;
}

tutti_status tutti_batch_save(const tutti_batch *batch, const char *path,
                              const tutti_save_options *options, tutti_error *error) {
    struct fault fault;
    return status_of(REQUIRE(&fault, batch, path) &&
                         save(batch, destination_of(path, options), &fault),
                     &fault, error);
}

tutti_status tutti_batch_write(const tutti_batch *batch, void *bytes, size_t capacity,
                               tutti_error *error) {
    struct fault fault;
    bool fits = REQUIRE(&fault, batch, bytes) &&
                (capacity >= tutti_batch_bytes(batch) ||
                 fail(&fault, FAULT_INVALID, "the batch takes %zu bytes, but there are %zu",
                      tutti_batch_bytes(batch), capacity));
    if (fits)
        memcpy(bytes, batch->bytes, tutti_batch_bytes(batch));
    return status_of(fits, &fault, error);
}

static bool load(struct reader *reader, bool is_open, tutti_batch **batch, struct fault *fault) {
    tutti_batch *loaded = is_open ? batch_from_file(reader, fault) : NULL;
    reader_close(reader);
    if (loaded)
        *batch = loaded;
    return loaded;
}

tutti_status tutti_batch_load(const char *path, tutti_batch **batch, tutti_error *error) {
    struct fault fault;
    struct reader reader;
    bool loaded = REQUIRE(&fault, path, batch) &&
                  load(&reader, reader_open(&reader, path, FILE_BATCH, &fault), batch, &fault);
    return status_of(loaded, &fault, error);
}

tutti_status tutti_batch_read(const void *bytes, size_t size, tutti_batch **batch,
                              tutti_error *error) {
    struct fault fault;
    struct reader reader;
    bool loaded =
        REQUIRE(&fault, bytes, batch) &&
        load(&reader, reader_open_memory(&reader, bytes, size, FILE_BATCH, &fault), batch, &fault);
    return status_of(loaded, &fault, error);
}
