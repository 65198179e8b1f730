/* `fuzz --parser=NAME [libFuzzer's arguments]` fuzzes; `fuzz --draft <FILE` makes a seed. */
#include "tests/fuzz/fuzz.h"

#include "runtime/base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGEST_INPUT = 1 << 20 };

void does_not_hold(const char *condition) {
    fprintf(stderr, "does not hold: %s\n", condition);
    abort();
}

void check_message(const char *message) {
    INSIST(*message && !strpbrk(message, "\r\n"));
}

static struct staged fill(int reading, int writing, struct bytes bytes) {
    struct staged staged = {.descriptor = reading};
    INSIST(write(writing, bytes.at, bytes.count) == (ssize_t)bytes.count);
    snprintf(staged.path, sizeof staged.path, "/proc/self/fd/%d", reading);
    return staged;
}

struct staged stage_file(struct bytes bytes) {
    int file = memfd_create("input", 0);
    return fill(file, file, bytes);
}

struct staged stage_pipe(struct bytes bytes) {
    int ends[2];
    INSIST(pipe2(ends, O_NONBLOCK) == 0 && fcntl(ends[1], F_SETPIPE_SZ, LARGEST_INPUT) > 0);
    struct staged staged = fill(ends[0], ends[1], bytes);
    close(ends[1]);
    return staged;
}

void unstage(struct staged staged) {
    close(staged.descriptor);
}

static const struct parser {
    const char *option;
    enum file_kind kind;
    void (*fuzz_text)(struct bytes text);
} parsers[] = {
    {"--parser=keys", .kind = FILE_KEYS},          {"--parser=secret", .kind = FILE_SECRET},
    {"--parser=public", .kind = FILE_PUBLIC_KEY},  {"--parser=ciphertext", .kind = FILE_CIPHERTEXT},
    {"--parser=set", .fuzz_text = fuzz_set},       {"--parser=plan", .fuzz_text = fuzz_plan},
    {"--parser=values", .fuzz_text = fuzz_values}, {"--parser=program", .kind = FILE_PROGRAM},
    {"--parser=batch", .kind = FILE_BATCH},        {"--parser=circuit", .fuzz_text = fuzz_circuit},
};
static const struct parser *chosen;

static _Noreturn void print_draft(void) {
    struct fault fault;
    size_t size;
    char *file = text_read_file("/dev/stdin", LARGEST_INPUT, &size, &fault);
    INSIST(file != NULL);
    make_draft(file, size);
    INSIST(fwrite(file, 1, size, stdout) == size);
    free(file);
    exit(EXIT_SUCCESS);
}

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    const char *option = *argc > 1 ? (*argv)[1] : "";
    if (strcmp(option, "--draft") == 0)
        print_draft();
    for (size_t i = 0; i < sizeof parsers / sizeof *parsers; i++)
        chosen = strcmp(option, parsers[i].option) == 0 ? &parsers[i] : chosen;
    if (chosen)
        return 0;
    fputs("The first argument is --parser=NAME, with a name that scripts/fuzz lists.\n", stderr);
    exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct bytes input = {(const char *)data, size};
    if (chosen->fuzz_text)
        chosen->fuzz_text(input);
    else
        fuzz_file(chosen->kind, input);
    return 0;
}
