/* Where every kind of file can be saved, and what is left if that fails. */
#include "tests/io/bundle.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const struct bytes precious = {"precious", 8};

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

static void assert_holds_golden(const char *path, enum file_kind kind) {
    struct bytes golden = read_file(golden_path("narrow", kind).text);
    assert_file_holds(path, golden);
    test_free(golden.at);
}

static void files_are_replaced_when_asked_and_secrets_are_private(void **state) {
    struct bundle *b = *state;
    umask(022);
    FOR_EACH_KIND (kind) {
        write_file(b->path, precious.at, precious.count);
        assert_int_equal(bundle_save(b, kind, b->path, false), TUTTI_INVALID);
        assert_file_holds(b->path, precious);
        assert_ok(bundle_save(b, kind, b->path, true));
        assert_holds_golden(b->path, kind);
        assert_int_equal(mode_of(b->path), S_IFREG | (kind == FILE_SECRET ? 0600 : 0644));
    }
}

static tutti_status save_with_output_at(struct bundle *b, enum file_kind kind, const char *path,
                                        int descriptor) {
    fflush(stdout);
    int usual = dup(STDOUT_FILENO);
    assert_true(usual >= 0 && dup2(descriptor, STDOUT_FILENO) >= 0);
    tutti_status status = bundle_save(b, kind, path, false);
    assert_true(dup2(usual, STDOUT_FILENO) >= 0 && close(usual) == 0 && close(descriptor) == 0);
    return status;
}

/* The link is like /dev/stdout. */
static void standard_output_is_written_in_place(void **state) {
    struct bundle *b = *state;
    char link[700];
    snprintf(link, sizeof link, "%s/stdout", b->directory);
    assert_int_equal(symlink("/proc/self/fd/1", link), 0);
    for (int by_link = 0; by_link < 2; by_link++)
        FOR_EACH_KIND (kind) {
            unlink(b->path);
            assert_ok(save_with_output_at(b, kind, by_link ? link : "-", creat(b->path, 0644)));
            assert_holds_golden(b->path, kind);
            assert_true(kind != FILE_SECRET || mode_of(b->path) == (S_IFREG | 0600));
        }
    assert_true(S_ISLNK(mode_of(link)) && unlink(link) == 0);
}

static void a_link_is_kept(void **state) {
    struct bundle *b = *state;
    char link[700];
    snprintf(link, sizeof link, "%s/link", b->directory);
    assert_int_equal(symlink("file", link), 0);
    assert_int_equal(bundle_save(b, FILE_CIPHERTEXT, link, true), TUTTI_SYSTEM);
    write_file(b->path, precious.at, precious.count);
    assert_ok(bundle_save(b, FILE_CIPHERTEXT, link, true));
    assert_holds_golden(b->path, FILE_CIPHERTEXT);
    assert_true(S_ISLNK(mode_of(link)) && unlink(link) == 0);
}

static void a_fifo_is_written_and_kept(void **state) {
    struct bundle *b = *state;
    struct bytes golden = read_file(golden_path("narrow", FILE_SECRET).text);
    struct fault fault;
    char found[4096];
    assert_int_equal(mkfifo(b->path, 0600), 0);
    assert_true(output_check(b->path, 0, &fault)); /* without waiting for a reader */
    int reader = open(b->path, O_RDONLY | O_NONBLOCK);
    assert_ok(bundle_save(b, FILE_SECRET, b->path, true));
    assert_int_equal(read(reader, found, sizeof found), golden.count);
    assert_memory_equal(found, golden.at, golden.count);
    assert_true(S_ISFIFO(mode_of(b->path)));
    close(reader);
    test_free(golden.at);
}

static void a_terminal_is_refused(void **state) {
    struct bundle *b = *state;
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    if (master < 0)
        skip();
    assert_true(grantpt(master) == 0 && unlockpt(master) == 0);
    const char *terminal = ptsname(master);
    FOR_EACH_KIND (kind) {
        assert_int_equal(save_with_output_at(b, kind, "-", open(terminal, O_WRONLY | O_NOCTTY)),
                         TUTTI_INVALID);
        assert_cause(b->error.message, "standard output is a terminal");
        assert_int_equal(bundle_save(b, kind, terminal, true), TUTTI_INVALID);
        assert_int_equal(bundle_load(b, kind, terminal), TUTTI_BAD_FILE);
        assert_cause(b->error.message, "is a terminal");
    }
    close(master);
}

/* Less than any file. A write beyond it fails as on a full disk. */
static struct rlimit limit_file_size(void) {
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1500, usual.rlim_max}), 0);
    return usual;
}

static void a_full_disk_keeps_the_old_file(void **state) {
    struct bundle *b = *state;
    write_file(b->path, precious.at, precious.count);
    signal(SIGXFSZ, SIG_IGN);
    FOR_EACH_KIND (kind) {
        struct rlimit usual = limit_file_size();
        tutti_status status = bundle_save(b, kind, b->path, true);
        assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
        assert_int_equal(status, TUTTI_SYSTEM);
        assert_file_holds(b->path, precious);
    }
}

static void kill_this_process(int signal_number) {
    (void)signal_number;
    raise(SIGKILL);
}

/* The limit's signal arrives in the middle of the file. Tearing down finds whatever is left. */
static void a_kill_leaves_nothing_behind(void **state) {
    struct bundle *b = *state;
    int nameless = open(b->directory, O_TMPFILE | O_WRONLY, 0600), status;
    if (nameless < 0)
        skip();
    close(nameless);
    write_file(b->path, precious.at, precious.count);
    FOR_EACH_KIND (kind) {
        pid_t child = fork();
        if (child == 0) {
            tutti_runtime_options options = {.threads = 1};
            tutti_runtime_create(&options, &b->runtime, NULL);
            signal(SIGXFSZ, kill_this_process);
            limit_file_size();
            _exit(bundle_save(b, kind, b->path, true));
        }
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
        assert_file_holds(b->path, precious);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up_bundle, tear_down_bundle)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(files_are_replaced_when_asked_and_secrets_are_private),
        TEST(standard_output_is_written_in_place),
        TEST(a_link_is_kept),
        TEST(a_fifo_is_written_and_kept),
        TEST(a_terminal_is_refused),
        TEST(a_full_disk_keeps_the_old_file),
        TEST(a_kill_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
