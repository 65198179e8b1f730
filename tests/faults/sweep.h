/* Runs a call once for each allocation that it makes, with that one failing. */
#pragma once

#include "tests/runtime/support.h"

#include <tutti/batch.h>

/* All that a call may use up or write. Each attempt gets a new one. */
struct scene {
    tutti_runtime *runtime;
    tutti_ciphertext *x, *y, *out; /* copies of the sweep's */
    struct {
        tutti_set *set;
        tutti_runtime *runtime;
        tutti_secret *secret;
        tutti_keys *keys;
        tutti_public_key *public_key;
        tutti_ciphertext *ciphertext;
        tutti_batch *batch;
        double values[2];
        uint8_t bytes[1 << 15];
    } made;
    const char *path; /* of a file that exists, alone in its folder */
    tutti_error error;
};

struct sweep {
    const char *name;
    tutti_status (*call)(struct scene *scene);
    const tutti_ciphertext *x, *y, *out;
    const tutti_keys *planned; /* keys whose bootstrap the runtime has planned already, or NULL */
    unsigned threads;          /* 0 for 1 */
};

/* Each attempt must give what the call gives with memory enough; or else TUTTI_NO_MEMORY, with the
 * scene as it was and the runtime fit to try again. Neither may leak. */
void fail_each_allocation(struct sweep sweep);

/* Fixtures for cmocka: they make and remove the working directory. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
