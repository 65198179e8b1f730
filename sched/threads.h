/* Where a team's threads come from: an OpenMP region, or plain threads in a build without OpenMP.
 */
#pragma once

#include <semaphore.h>

enum { ROOM_FOR_THREADS = 8 << 20 }; /* free addresses, without which none is started */

typedef void thread_body(void *context, unsigned index, unsigned size);

/* Runs `body` on `size` threads at once, of which the caller is the first. `size` is `count` unless
 * OpenMP grants fewer. Returns 0 when all have ended, or an errno if none could begin. */
int run_on_threads(unsigned count, thread_body *body, void *context);

/* sem_wait, resumed after a signal. */
void semaphore_wait(sem_t *semaphore);
