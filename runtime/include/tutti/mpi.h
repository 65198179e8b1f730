/* One bootstrap on several machines. Link with tutti-mpi.
 *
 * A runtime from here is one rank of many. On it, these calls are collective: every rank makes
 * them, in the same order, and all succeed or all give the same error, provided that each
 * passes its runtime.
 * - tutti_keygen makes only test keys, from a test_seed, and each rank makes its own share of them.
 *   Make real keys in one process, and load them.
 * - tutti_keys_load and tutti_keys_load_merged read each rank's share from the same files, and need
 *   no secret.
 * - tutti_bootstrap and tutti_bootstrap_batch take rank 0's inputs; the others' may be empty. Every
 *   rank gets the results, which are those of one process, bit for bit.
 * All other calls stay within their rank; tutti_keys_create makes its own share. A share of the
 * keys cannot be saved, merged or added to. A set whose bootstrap these ranks cannot share needs an
 * ordinary runtime, for every call that takes keys. */
#ifndef TUTTI_MPI_H
#define TUTTI_MPI_H

#include <mpi.h>
#include <tutti/tutti.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Collective. MPI must be initialised, with at least MPI_THREAD_FUNNELED; it is called only on the
 * thread that calls tutti. The runtime talks on its own copy of the communicator, so every rank
 * must free it, and before MPI_Finalize. Ranks that were given the same CPUs divide them. */
__attribute__((visibility("default"))) tutti_status
tutti_mpi_runtime_create(MPI_Comm communicator, const tutti_runtime_options *options,
                         tutti_runtime **runtime, tutti_error *error);

#ifdef __cplusplus
}
#endif

#endif
