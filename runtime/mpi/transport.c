/* A transport over MPI. Nothing else in the libraries knows of MPI. */
#include "runtime/mpi/transport.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#include <tutti/mpi.h>

/* MPI counts in ints, so a long message goes in pieces. */
static const size_t piece_bytes = (size_t)1 << 30;

static int piece_at(size_t done, size_t count) {
    return (int)(count - done < piece_bytes ? count - done : piece_bytes);
}

static bool send_bytes(int context, unsigned to, const void *bytes, size_t count) {
    for (size_t done = 0; done < count; done += piece_bytes)
        if (MPI_Send((const char *)bytes + done, piece_at(done, count), MPI_BYTE, (int)to, 0,
                     MPI_Comm_f2c(context)) != MPI_SUCCESS)
            return false;
    return true;
}

static bool receive_bytes(int context, unsigned from, void *bytes, size_t count) {
    for (size_t done = 0; done < count; done += piece_bytes)
        if (MPI_Recv((char *)bytes + done, piece_at(done, count), MPI_BYTE, (int)from, 0,
                     MPI_Comm_f2c(context), MPI_STATUS_IGNORE) != MPI_SUCCESS)
            return false;
    return true;
}

static bool broadcast_bytes(int context, void *bytes, size_t count) {
    for (size_t done = 0; done < count; done += piece_bytes)
        if (MPI_Bcast((char *)bytes + done, piece_at(done, count), MPI_BYTE, 0,
                      MPI_Comm_f2c(context)) != MPI_SUCCESS)
            return false;
    return true;
}

static bool gather_bytes(int context, const void *own, void *all, size_t count) {
    return MPI_Allgather(own, (int)count, MPI_BYTE, all, (int)count, MPI_BYTE,
                         MPI_Comm_f2c(context)) == MPI_SUCCESS;
}

static void release(int context) {
    int finalized;
    if (MPI_Finalized(&finalized) != MPI_SUCCESS || finalized)
        return;
    MPI_Comm communicator = MPI_Comm_f2c(context);
    MPI_Comm_free(&communicator);
}

/* Ranks are given sets of CPUs that are equal or disjoint, by a launcher or by their options, so
 * the first CPU names the set. */
static int first_cpu(const tutti_runtime_options *options) {
    if (options && options->cpus)
        return (int)(strtoul(options->cpus, NULL, 10) % INT_MAX);
    cpu_set_t cpus;
    int cpu = 0;
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
        while (!CPU_ISSET(cpu, &cpus))
            cpu++;
    return cpu;
}

static bool place_in(MPI_Comm communicator, unsigned *index, unsigned *count) {
    int rank = 0, size = 0;
    bool known = MPI_Comm_rank(communicator, &rank) == MPI_SUCCESS &&
                 MPI_Comm_size(communicator, &size) == MPI_SUCCESS;
    *index = (unsigned)rank;
    *count = (unsigned)size;
    return known;
}

static bool find_places(MPI_Comm communicator, int cpu, struct transport *t) {
    MPI_Comm host = MPI_COMM_NULL, neighbours = MPI_COMM_NULL;
    bool found = place_in(communicator, &t->rank, &t->ranks) &&
                 MPI_Comm_split_type(communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host) ==
                     MPI_SUCCESS &&
                 MPI_Comm_split(host, cpu, 0, &neighbours) == MPI_SUCCESS &&
                 place_in(neighbours, &t->neighbour, &t->neighbours);
    if (neighbours != MPI_COMM_NULL)
        MPI_Comm_free(&neighbours);
    if (host != MPI_COMM_NULL)
        MPI_Comm_free(&host);
    return found;
}

static tutti_status refuse(tutti_error *error, tutti_status status, const char *message) {
    if (error) {
        error->status = status;
        snprintf(error->message, sizeof error->message, "%s", message);
    }
    return status;
}

/* The error of the lowest rank that has one, on every rank. */
static tutti_status first_error(MPI_Comm communicator, const struct transport *t,
                                tutti_error *error) {
    int own = error->status ? (int)t->rank : INT_MAX, first = INT_MAX;
    if (MPI_Allreduce(&own, &first, 1, MPI_INT, MPI_MIN, communicator) != MPI_SUCCESS ||
        (first != INT_MAX &&
         MPI_Bcast(error, sizeof *error, MPI_BYTE, first, communicator) != MPI_SUCCESS))
        return refuse(error, TUTTI_SYSTEM, "MPI cannot reach the other ranks");
    if (first == INT_MAX)
        return TUTTI_OK;
    tutti_error cause = *error;
    snprintf(error->message, sizeof error->message, "on rank %d: %.470s", first, cause.message);
    return error->status;
}

/* Frees the copy unless a runtime comes to own it. */
static tutti_status create(MPI_Comm copy, const tutti_runtime_options *options, tutti_runtime **out,
                           tutti_error *error) {
    struct transport t = {.context = MPI_Comm_c2f(copy),
                          .send = send_bytes,
                          .receive = receive_bytes,
                          .broadcast = broadcast_bytes,
                          .gather = gather_bytes,
                          .release = release};
    tutti_runtime *runtime = NULL;
    if (!find_places(copy, first_cpu(options), &t))
        refuse(error, TUTTI_SYSTEM, "MPI cannot tell which ranks share a machine");
    else if (!out)
        refuse(error, TUTTI_INVALID, "tutti_mpi_runtime_create: runtime is NULL");
    else
        error->status = tutti_private_runtime_create(TUTTI_VERSION, &t, options, &runtime, error);
    if (first_error(copy, &t, error) == TUTTI_OK && out)
        *out = runtime;
    else if (runtime)
        tutti_runtime_free(runtime);
    else
        release(t.context);
    return error->status;
}

tutti_status tutti_mpi_runtime_create(MPI_Comm communicator, const tutti_runtime_options *options,
                                      tutti_runtime **runtime, tutti_error *error) {
    int started = 0, finalized = 0, between_groups = 0;
    tutti_error own = {0};
    MPI_Comm copy;
    if (MPI_Initialized(&started) != MPI_SUCCESS || MPI_Finalized(&finalized) != MPI_SUCCESS ||
        !started || finalized)
        return refuse(error, TUTTI_INVALID, "MPI is not running; call MPI_Init_thread first");
    if (communicator == MPI_COMM_NULL)
        return refuse(error, TUTTI_INVALID, "the communicator is MPI_COMM_NULL");
    if (MPI_Comm_test_inter(communicator, &between_groups) != MPI_SUCCESS || between_groups ||
        MPI_Comm_dup(communicator, &copy) != MPI_SUCCESS)
        return refuse(error, TUTTI_INVALID,
                      "the communicator is not one group of ranks that MPI can copy");
    MPI_Comm_set_errhandler(copy, MPI_ERRORS_RETURN);
    return create(copy, options, runtime, &own) ? refuse(error, own.status, own.message) : TUTTI_OK;
}
