#include "tools/cli/launch.h"

#include <stdlib.h>

/* The launchers of Open MPI, MPICH and Slurm give the number of ranks in the environment. A batch
 * script is no job step, and has no such number. */
long launched_ranks(void) {
    static const char *const names[] = {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *text = getenv(names[i]);
        if (text)
            return strtol(text, NULL, 10);
    }
    return 1;
}

bool has_other_ranks(const struct arguments *arguments) {
    return launched_ranks() > 1 && !given(arguments, FLAG_ALONE);
}
