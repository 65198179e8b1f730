/* What the demos share. */
#pragma once

#include "tools/cli/messages.h"

struct demo {
    tutti_runtime *runtime;
    tutti_set *set;
    tutti_secret *secret;
    tutti_keys *keys;
    tutti_ciphertext *x, *refreshed;
    size_t count;
    double *expected, *decrypted, *shift;
    tutti_error error;
};

/* These run a demo once its keys are made. A failure is described in d->error. */
bool demo_gates(struct demo *d);
bool demo_integers(struct demo *d);
