#include "tools/sweep/crew.h"

#include "tools/cli/program.h"
#include "tools/os/sys.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { GLANCE_MILLISECONDS = 200, BLOCK = 1 << 16 };

typedef struct assignment {
    int run;
    int progress;   /* at the latest glance... */
    double stalled; /* ...and for how many seconds it has been so */
    char *answer;
    size_t size;
} assignment;

struct crew {
    int size, busy, timeout;
    crew_task *task;
    void *user;
    sys_worker **workers; /* NULL where a place is free */
    assignment *assignments;
    double glanced;
};

static int work(void *user, int run, volatile int *progress, FILE *out) {
    const crew *all = user;
    json_t *answer = all->task(all->user, run, progress);
    return json_dumpf(answer, out, JSON_COMPACT) == 0 ? EXIT_FINE : EXIT_FAULTS;
}

void crew_work_if_worker(crew_task *task, void *user) {
    sys_work_if_worker(work, &(crew){.task = task, .user = user});
}

crew *crew_create(int size, int timeout, crew_task *task, void *user) {
    if (size == 0) size = sys_count_cores();
    crew *all = resize(NULL, 1, sizeof *all);
    *all = (crew){.size = size,
                  .timeout = timeout,
                  .task = task,
                  .user = user,
                  .workers = resize(NULL, size, sizeof(sys_worker *)),
                  .assignments = resize(NULL, size, sizeof(assignment)),
                  .glanced = skulk_clock_seconds()};
    for (int i = 0; i < size; i++)
        all->workers[i] = NULL;
    return all;
}

/* Frees a worker's place, and says how it ended. */
static skulk_error dismiss(crew *all, int place, bool killing) {
    skulk_error how;
    sys_worker_end(all->workers[place], killing, how.message, sizeof how.message);
    free(all->assignments[place].answer);
    all->workers[place] = NULL;
    all->busy--;
    return how;
}

void crew_destroy(crew *all) {
    for (int i = 0; i < all->size; i++)
        if (all->workers[i]) dismiss(all, i, true);
    free(all->workers);
    free(all->assignments);
    free(all);
}

bool crew_has_room(const crew *all) {
    return all->busy < all->size;
}

bool crew_is_idle(const crew *all) {
    return all->busy == 0;
}

bool crew_start(crew *all, int run, skulk_error *error) {
    int place = 0;
    while (all->workers[place])
        place++;
    all->workers[place] = sys_worker_start(work, all, run);
    if (!all->workers[place])
        return complain(error, "skulk: cannot start a worker: %s. Try fewer --jobs.",
                        strerror(errno));
    all->assignments[place] = (assignment){.run = run};
    all->busy++;
    return true;
}

/* False once the worker has no more to say. */
static bool listen_to(sys_worker *speaker, assignment *job) {
    job->answer = resize(job->answer, 1, job->size + BLOCK);
    int size = sys_worker_read(speaker, job->answer + job->size, BLOCK);
    if (size > 0) job->size += size;
    if (size >= 0) job->stalled = 0;
    return size != 0;
}

static void conclude(crew *all, int place, bool hung, crew_result *out) {
    const assignment *ended = &all->assignments[place];
    *out = (crew_result){ended->run, sys_worker_progress(all->workers[place]),
                         json_loadb(ended->answer, ended->size, 0, NULL), .hung = hung};
    skulk_error how = dismiss(all, place, hung);
    if (hung)
        complain(&out->death, "the run hung: a tick took more than %d s", all->timeout);
    else
        complain(&out->death, "the run crashed: %s", how.message);
}

/* A long gap counts as one glance: it is Ctrl-Z or a sleeping laptop, and no fault of a run. */
static void glance(crew *all) {
    double now = skulk_clock_seconds();
    double passed = fmin(now - all->glanced, 2e-3 * GLANCE_MILLISECONDS);
    all->glanced = now;
    for (int i = 0; i < all->size; i++) {
        if (!all->workers[i]) continue;
        assignment *each = &all->assignments[i];
        int progress = sys_worker_progress(all->workers[i]);
        each->stalled = progress == each->progress ? each->stalled + passed : 0;
        each->progress = progress;
    }
}

bool crew_wait(crew *all, crew_result *out) {
    if (!sys_workers_wait(all->workers, all->size, GLANCE_MILLISECONDS)) return false;
    glance(all);
    for (int i = 0; i < all->size; i++) {
        if (!all->workers[i]) continue;
        bool ended = !listen_to(all->workers[i], &all->assignments[i]);
        if (!ended && all->assignments[i].stalled <= all->timeout) continue;
        conclude(all, i, !ended, out);
        return true;
    }
    return false;
}
