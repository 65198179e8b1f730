#include "sched/threads.h"

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef _OPENMP
#include <ctype.h>
#include <omp.h>
#include <string.h>
#endif

void semaphore_wait(sem_t *semaphore) {
    while (sem_wait(semaphore) != 0 && errno == EINTR)
        ;
}

/* Plain threads, which wait at a gate until it is known that all of them exist. */
struct gang {
    thread_body *body;
    void *context;
    unsigned size;
    size_t stack_bytes; /* 0 for the default */
    sem_t gate;
    int error;
};

struct member {
    struct gang *gang;
    unsigned index;
    pthread_t thread;
    long id;
};

static void *run_member(void *argument) {
    struct member *member = argument;
    struct gang *gang = member->gang;
    member->id = syscall(SYS_gettid);
    semaphore_wait(&gang->gate);
    if (!gang->error)
        gang->body(gang->context, member->index, gang->size);
    return NULL;
}

/* jemalloc crashes if a thread's first malloc fails, and libgomp ends the process if any of its own
 * does. */
static bool has_room_to_allocate(void) {
    void *room =
        mmap(NULL, ROOM_FOR_THREADS, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return room != MAP_FAILED && munmap(room, ROOM_FOR_THREADS) == 0;
}

/* Returns how many members there are, with the caller. */
static unsigned start_members(struct gang *gang, struct member *members) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (gang->stack_bytes)
        pthread_attr_setstacksize(&attributes, gang->stack_bytes);
    unsigned count = 1;
    for (int error = 0; !error && count < gang->size; count += !error) {
        members[count] = (struct member){.gang = gang, .index = count};
        error = pthread_create(&members[count].thread, &attributes, run_member, &members[count]);
        gang->error = error;
    }
    pthread_attr_destroy(&attributes);
    return count;
}

/* A thread that has been joined still counts against limits for a moment. */
static void join_member(const struct member *member) {
    enum { PAUSES = 100, PAUSE_MICROS = 10 };
    pthread_join(member->thread, NULL);
    for (unsigned i = 0; i < PAUSES && syscall(SYS_tgkill, getpid(), member->id, 0) == 0; i++)
        usleep(PAUSE_MICROS);
}

static int run_gang(struct gang *gang) {
    struct member *members = has_room_to_allocate() ? calloc(gang->size, sizeof *members) : NULL;
    if (!members)
        return ENOMEM;
    sem_init(&gang->gate, 0, 0);
    unsigned count = start_members(gang, members);
    if (!gang->error && !has_room_to_allocate())
        gang->error = ENOMEM;
    for (unsigned i = 1; i < count; i++)
        sem_post(&gang->gate);
    if (!gang->error)
        gang->body(gang->context, 0, gang->size);
    for (unsigned i = 1; i < count; i++)
        join_member(&members[i]);
    sem_destroy(&gang->gate);
    free(members);
    return gang->error;
}

#ifdef _OPENMP
/* Reads a size that has B, K, M or G after it, or K by default. Returns 0 if the variable holds
 * none. */
static size_t stack_bytes_in(const char *variable) {
    static const char units[] = "BKMG";
    const char *text = getenv(variable);
    char *end;
    if (!text)
        return 0;
    size_t number = strtoul(text, &end, 10);
    end += strspn(end, " \t");
    const char *unit = strchr(units, *end ? toupper((unsigned char)*end) : 'K');
    return unit ? number << 10 * (unit - units) : 0;
}

static void do_nothing(void *context, unsigned index, unsigned size) {
    (void)context, (void)index, (void)size;
}

/* libgomp ends the process if it cannot create a thread. So we first start as many plain threads,
 * with the same stacks, as a trial. */
static int rehearse(unsigned count) {
    unsigned limit = (unsigned)omp_get_thread_limit();
    size_t stack_bytes = stack_bytes_in("OMP_STACKSIZE");
    return run_gang(&(struct gang){.body = do_nothing,
                                   .size = count < limit ? count : limit,
                                   .stack_bytes = stack_bytes ? stack_bytes
                                                              : stack_bytes_in("GOMP_STACKSIZE")});
}

int run_on_threads(unsigned count, thread_body *body, void *context) {
    int error = rehearse(count);
    if (error)
        return error;
    omp_set_dynamic(0);
#pragma omp parallel num_threads(count)
    body(context, (unsigned)omp_get_thread_num(), (unsigned)omp_get_num_threads());
    return 0;
}
#else
int run_on_threads(unsigned count, thread_body *body, void *context) {
    return run_gang(&(struct gang){.body = body, .context = context, .size = count});
}
#endif
