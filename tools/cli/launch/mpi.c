#include "tools/cli/launch.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <tutti/mpi.h>
#include <unistd.h>

static bool running;
static int rank;
/* Ending has a communicator of its own, since the other ranks may be in any call on
 * MPI_COMM_WORLD. */
static MPI_Comm farewell;

static bool find_ranks(void) {
    int provided, ranks = 0;
    bool started = MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided) == MPI_SUCCESS;
    if (started && MPI_Comm_rank(MPI_COMM_WORLD, &rank) == MPI_SUCCESS &&
        MPI_Comm_size(MPI_COMM_WORLD, &ranks) == MPI_SUCCESS && ranks == launched_ranks() &&
        MPI_Comm_dup(MPI_COMM_WORLD, &farewell) == MPI_SUCCESS)
        return true;
    fprintf(stderr,
            "tutti: the launcher started %ld ranks, but MPI finds %d; use the mpirun of the MPI "
            "that tutti was built with, or srun --mpi=pmix, or give --alone\n",
            launched_ranks(), ranks);
    if (started)
        MPI_Finalize();
    return false;
}

/* Ranks with different arguments would make different calls and wait for each other, or have their
 * files ignored. */
static bool matches_root(uint64_t digest) {
    uint64_t wanted = digest;
    MPI_Bcast(&wanted, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    int own = digest == wanted ? INT_MAX : rank, first = own;
    MPI_Allreduce(&own, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (first == rank)
        fprintf(
            stderr,
            "tutti: rank %d has other arguments than rank 0; let only --keys, --threads, "
            "--plan, --isa, --cpus and --unpinned differ, or give --alone for work of its own\n",
            rank);
    return first == INT_MAX;
}

bool launch_start(uint64_t digest) {
    /* This is said beforehand, since MPI may wait for ever or end the process. */
    if (isatty(STDIN_FILENO))
        fprintf(stderr, "tutti: looking for %ld ranks; in a shell from srun --pty, give --alone\n",
                launched_ranks());
    running = find_ranks();
    return running && matches_root(digest) && (rank == 0 || freopen("/dev/null", "w", stdout));
}

bool launch_is_root(void) {
    return rank == 0;
}

tutti_status launch_runtime(const tutti_runtime_options *options, tutti_runtime **runtime,
                            tutti_error *error) {
    return running ? tutti_mpi_runtime_create(MPI_COMM_WORLD, options, runtime, error)
                   : tutti_runtime_create(options, runtime, error);
}

/* Most failures are agreed on, and then all ranks leave in order. If the others do not come, they
 * are waiting for this one. */
int launch_finish(int status) {
    enum { PATIENCE_SECONDS = 2, PAUSE_MICROSECONDS = 1000 };
    if (!running)
        return status;
    running = false;
    fflush(stdout);
    int worst = status, arrived = 0;
    double began = MPI_Wtime();
    MPI_Request request;
    MPI_Iallreduce(&status, &worst, 1, MPI_INT, MPI_MAX, farewell, &request);
    while (status != EXIT_SUCCESS &&
           MPI_Test(&request, &arrived, MPI_STATUS_IGNORE) == MPI_SUCCESS && !arrived) {
        if (MPI_Wtime() - began > PATIENCE_SECONDS)
            MPI_Abort(MPI_COMM_WORLD, status);
        usleep(PAUSE_MICROSECONDS);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Finalize();
    return worst;
}
