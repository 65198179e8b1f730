/* One bootstrap on several machines. Link with tutti-mpi.
 *
 * A runtime that is made here is one MPI rank of many, and holds only its own share of the keys.
 * The calls below are collective on it: every rank makes them, in the same order. Provided that
 * each passes its runtime, all succeed or all give the same error.
 * - tutti_keygen makes only test keys, from a test_seed, and each rank makes its own share of them.
 *   Make real keys in one process, and load them.
 * - tutti_keys_load and tutti_keys_load_merged read each rank's share from the same files, and need
 *   no secret.
 * - tutti_bootstrap and tutti_bootstrap_batch take rank 0's inputs, and the other ranks' inputs may
 *   be empty. Every rank gets the results, which equal those of one process bit for bit.
 * All other calls involve only their own rank, so tutti_keys_create makes only that rank's share. A
 * share of the keys cannot be saved, merged or added to. If the ranks cannot divide a set's
 * bootstrap among them, every call that takes that set's keys needs an ordinary runtime. */
#ifndef TUTTI_MPI_H
#define TUTTI_MPI_H

#include <mpi.h>
#include <tutti/tutti.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every rank must make this call. MPI must be initialised with at least MPI_THREAD_FUNNELED, and is
 * called only on the thread that calls tutti. The runtime has its own copy of the communicator, so
 * every rank must free its runtime before MPI_Finalize. Ranks that were given the same CPUs divide
 * them among themselves. */
__attribute__((visibility("default"))) tutti_status
tutti_mpi_runtime_create(MPI_Comm communicator, const tutti_runtime_options *options,
                         tutti_runtime **runtime, tutti_error *error);

#ifdef __cplusplus
}
#endif

#endif
