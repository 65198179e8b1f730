/* The command as one rank under mpirun or srun. With no launcher, or no MPI, it is the only one. */
#pragma once

#include "tools/cli/options.h"

#include <tutti/tutti.h>

/* How many ranks a launcher started, whether or not the build has MPI. */
long launched_ranks(void);
/* Whether a launcher started several ranks, and this one was not told to work alone. */
bool has_other_ranks(const struct arguments *arguments);
/* Starts MPI on one of several ranks. Afterwards, only rank 0 has standard output. It fails with a
 * message if the ranks cannot find each other, or if their arguments have different digests. */
bool launch_start(uint64_t digest);
bool launch_is_root(void);
tutti_status launch_runtime(const tutti_runtime_options *options, tutti_runtime **runtime,
                            tutti_error *error);
/* Call this after the last runtime is freed, and before any file is written. It returns the worst
 * status of all ranks, and a rank that fails alone ends the job. Later calls return their own
 * status. */
int launch_finish(int status);
