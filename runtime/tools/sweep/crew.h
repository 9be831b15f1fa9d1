/* A worker process for each run, so that one which crashes or hangs takes no other with it. */
#ifndef SKULK_SWEEP_CREW_H
#define SKULK_SWEEP_CREW_H

#include "skulk/skulk.h"

#include <jansson.h>

typedef struct crew crew;

/* Called in the worker. It must keep changing `progress`, or be taken for hung. */
typedef json_t *crew_task(void *user, int run, volatile int *progress);

typedef struct crew_result {
    int run, progress;
    json_t *answer; /* for the caller to release; NULL if the worker died */
    bool hung;
    skulk_error death;
} crew_result;

/* A `size` of 0 is one worker for each core that this process may use. */
crew *crew_create(int size, int timeout, crew_task *task, void *user);

/* Call it as soon as the task could be done. See sys_work_if_worker(). */
void crew_work_if_worker(crew_task *task, void *user);

/* Kills the workers that are left. */
void crew_destroy(crew *all);

bool crew_has_room(const crew *all);
bool crew_is_idle(const crew *all);

bool crew_start(crew *all, int run, skulk_error *error);

/* Waits a moment for a worker to end. False if none has. */
bool crew_wait(crew *all, crew_result *out);

#endif
