/* The inside of a team, shared by its life cycle (team.c) and its inner loop (worker.c). */
#pragma once

#include "sched/arena.h"
#include "sched/team.h"
#include "sched/threads.h"

#include <pthread.h>

struct worker {
    /* Whoever clears this flag must post `alarm` once. */
    _Alignas(CACHE_LINE) atomic_bool asleep;
    sem_t alarm;
    _Alignas(CACHE_LINE) struct team *team;
    unsigned index, seen_generation;
    int pinned_cpu; /* or -1 */
    /* The worker takes its CPU for shared until this time. */
    uint64_t crowded_until;
    atomic_int last_cpu; /* where it last ran a step, or -1 */
    uint16_t *victims;   /* the other workers, nearest first */
    struct block memory; /* scratch, then buffers */
};

struct replay {
    struct schedule *schedule;
    char *const *bases;
    uint64_t start_nanos, spin_nanos;
    /* This has another cache line than the count, so that waiting workers do not slow busy ones. */
    atomic_bool over;
    /* A worker subtracts the steps that it has run when it finds no more. */
    _Alignas(CACHE_LINE) atomic_uint steps_left;
};

struct team {
    struct crew crew;
    struct worker *workers;
    unsigned size;

    struct arena arenas[MAX_NODES];
    ARRAY(char *) bases;
    pid_t process;
    pthread_t thread;
    bool threaded;
    sem_t finished; /* posted when the team is up, and at the end of each replay */
    atomic_uint arrived;
    int start_error;
    atomic_int bind_error;

    _Alignas(CACHE_LINE) struct replay *_Atomic replay;
    atomic_uint generation;         /* counts replays */
    atomic_uint spinners;           /* the last replay's workers, or 0 if they had too few CPUs */
    _Atomic uint64_t called_nanos;  /* when the last replay began */
    _Atomic uint64_t crowded_until; /* for all workers */
    atomic_bool stopping;
    _Alignas(CACHE_LINE) atomic_uint visitors; /* workers that may hold `replay` */
};

/* A worker thread's life, until the team stops. */
void worker_serve(struct worker *worker);
/* Runs steps until none is left, or none has been ready for the replay's spin time. */
void worker_work(struct worker *worker, struct replay *replay);
void worker_wake(struct worker *worker);
