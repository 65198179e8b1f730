#include "runtime/batch/batch.h"

#include "runtime/batch/marks.h"

#include <stdlib.h>
#include <string.h>

void batch_destroy(tutti_batch *batch) {
    if (!batch)
        return;
    head_free(&batch->head);
    free(batch->bytes);
    free(batch);
}

/* Takes over the bytes of a whole file, whose header is known to be sound and to have that set. */
static tutti_batch *adopt(char *bytes, const struct set *set, const char *name,
                          struct fault *fault) {
    tutti_batch *batch = calloc(1, sizeof *batch);
    if (!batch) {
        free(bytes);
        return out_of_memory(fault, "a batch") ? batch : NULL;
    }
    struct reader *reader = &batch->reader;
    batch->bytes = bytes;
    memcpy(&reader->header, bytes, sizeof reader->header);
    reader->input = input_from_memory(bytes, reader->header.file_bytes);
    snprintf(reader->input.name, sizeof reader->input.name, "%s", name);
    reader->set = *set;
    reader->offset = sizeof reader->header;
    if (read_head(reader, &batch->head, fault))
        return batch;
    batch_destroy(batch);
    return NULL;
}

bool check_batch_body(struct reader *reader, const struct batch_head *head, struct fault *fault) {
    bool is_sound = true;
    for (uint64_t part = 0; is_sound && part < part_count(head); part++)
        is_sound = skip_block(reader, port_of_part(head, part)->bytes, fault);
    return is_sound && pass_marks(reader, NULL, head, fault) && expect_end(reader, fault);
}

tutti_batch *batch_from_file(struct reader *reader, struct fault *fault) {
    char *bytes = read_whole_file(reader, fault);
    tutti_batch *batch = bytes ? adopt(bytes, &reader->set, reader->input.name, fault) : NULL;
    if (!batch)
        return NULL;
    struct reader body = batch->reader;
    if (check_batch_body(&body, &batch->head, fault))
        return batch;
    batch_destroy(batch);
    return NULL;
}

bool batch_output_open(struct batch_output *out, const struct batch_head *head,
                       struct fault *fault) {
    uint64_t bytes = batch_file_bytes(head);
    if (out->batch && !(out->memory = malloc(bytes)))
        return fail(fault, FAULT_MEMORY,
                    "out of memory for a batch of %s; take fewer rows at a time, or use files",
                    size_text((double)bytes).text);
    struct destination to = out->batch ? (struct destination){.memory = out->memory} : out->file;
    return write_head(&out->writer, to, head, fault);
}

bool batch_output_close(struct batch_output *out, const struct batch_head *head, bool is_whole,
                        struct fault *fault) {
    if (!writer_close(&out->writer, is_whole, fault)) {
        free(out->memory);
        return false;
    }
    if (!out->batch)
        return true;
    tutti_batch *batch = adopt(out->memory, &head->lineage.set, "the batch", fault);
    if (batch)
        *out->batch = batch;
    return batch;
}
