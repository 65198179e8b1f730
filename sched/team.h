/* A team is the worker threads and their node-local buffers. One thread at a time may call it.
 *
 * The team has one thread that starts the others, once for the team's whole life, so that our
 * pinning and the host's OpenMP do not affect each other. A team of one runs on its caller, unless
 * its CPUs were listed. */
#pragma once

#include "sched/schedule.h"

struct team;

/* Returns NULL and sets errno if memory or a thread cannot be had. The crew's topology must outlive
 * the team. */
struct team *team_create(const struct crew *crew);
void team_destroy(struct team *team);

/* The size is the threads that OpenMP granted, which may be fewer than the crew's workers.
 * team_pinned counts those that are pinned now. */
unsigned team_size(const struct team *team);
unsigned team_pinned(const struct team *team);
/* The system's number of the CPU to which a worker is pinned, or -1. */
int team_pinned_cpu(const struct team *team, unsigned worker);
/* The errno with which the system refused to bind some worker, or 0. */
int team_bind_error(const struct team *team);
/* The system's number of the CPU on which a worker last ran a step, or -1. */
int team_last_cpu(const struct team *team, unsigned worker);
/* Whether the team has every worker of `crew`, on the same CPU. */
bool team_seats(const struct team *team, const struct crew *crew);
/* False in the child of a fork, which has none of the threads. */
bool team_is_alive(const struct team *team);

/* Grows the buffers to what a schedule needs. Its crew may not be larger than the team's. */
bool team_reserve(struct team *team, const struct schedule *schedule);
/* Runs a reserved schedule to its end, with one address per port of its graph. */
void team_replay(struct team *team, struct schedule *schedule, void *const *ports);

/* Calls body(context, i, scratch) for each i in [begin, end), in any order, on all workers. */
typedef void loop_body(void *context, size_t index, void *scratch);
bool team_for(struct team *team, size_t begin, size_t end, size_t scratch_bytes, loop_body *body,
              void *context);
