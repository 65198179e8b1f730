/* Test keys, saved in a directory of their own. */
#pragma once

#include "runtime/io/key_file.h"
#include "runtime/nodes/objects.h"
#include "runtime/params/set_file.h"

#include <setjmp.h>
#include <stdarg.h>

#undef fail /* cmocka has one too */
#include <cmocka.h>

struct fixture {
    tutti_runtime *runtime;
    tutti_set *set;
    tutti_secret *secret;
    tutti_keys *keys;
    struct ring ring;
    char directory[512], path[600];
};

struct bytes {
    char *at;
    size_t count;
};

#define assert_ok(call) assert_int_equal(call, TUTTI_OK)

/* The keys rotate by 1, -3 and 7. */
struct fixture *fixture_create(const char *set, const char *scheme, const char *circuit);
/* Revision 0 keeps the set's own. */
struct fixture *fixture_of_revision(const char *set, const char *scheme, const char *circuit,
                                    unsigned revision);
/* Fails if anything but `path` was left in the directory. */
void fixture_free(struct fixture *f);
int set_up_tiny(void **state);
int tear_down(void **state);

tutti_status load_insecure(tutti_runtime *runtime, const char *path, tutti_keys **keys,
                           tutti_error *error);
void make_directory(char *path, size_t size);
struct bytes read_file(const char *path);
void write_file(const char *path, const void *data, size_t count);
void assert_file_holds(const char *path, struct bytes expected);
/* The message is one line, with the cause in it. */
void assert_cause(const char *message, const char *cause);
void assert_same_keys(const tutti_keys *x, const tutti_keys *y);
