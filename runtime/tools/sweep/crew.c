#define _GNU_SOURCE /* for the cores that are ours, and for anonymous shared memory */
#include "tools/sweep/crew.h"

#include "tools/cli/program.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GLANCE_MILLISECONDS = 200, BLOCK = 1 << 16 };

/* Each has a cache line to itself, since its worker writes it at every tick. */
typedef struct gauge {
    _Alignas(128) volatile int progress;
} gauge;

typedef struct worker {
    pid_t pid; /* 0 if this place is free */
    int run;
    int progress;   /* at the latest glance... */
    double stalled; /* ...and for how many seconds it has been so */
    char *answer;
    size_t size;
} worker;

struct crew {
    int size, busy, timeout;
    crew_task *task;
    void *user;
    worker *workers;
    struct pollfd *pipes;
    gauge *gauges; /* shared with the workers */
    double glanced;
};

static int count_cores(void) {
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

static bool fail(skulk_error *error) {
    return complain(error, "skulk: cannot start a worker: %s. Try fewer --jobs.", strerror(errno));
}

crew *crew_create(int size, int timeout, crew_task *task, void *user, skulk_error *error) {
    if (size == 0) size = count_cores();
    gauge *gauges = mmap(NULL, size * sizeof *gauges, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (gauges == MAP_FAILED) return fail(error), NULL;
    crew *all = resize(NULL, 1, sizeof *all);
    *all = (crew){.size = size,
                  .timeout = timeout,
                  .task = task,
                  .user = user,
                  .gauges = gauges,
                  .workers = resize(NULL, size, sizeof(worker)),
                  .pipes = resize(NULL, size, sizeof(struct pollfd)),
                  .glanced = clock_seconds()};
    for (int i = 0; i < size; i++) {
        all->workers[i] = (worker){0};
        all->pipes[i] = (struct pollfd){.fd = -1};
    }
    signal(SIGCHLD, SIG_DFL); /* if it came to us ignored, no worker could be waited for */
    return all;
}

/* Frees a worker's place, and gives its status as wait() does. */
static int dismiss(crew *all, int place) {
    worker *leaving = &all->workers[place];
    int status = 0;
    while (waitpid(leaving->pid, &status, 0) < 0 && errno == EINTR)
        continue;
    close(all->pipes[place].fd);
    free(leaving->answer);
    *leaving = (worker){0};
    all->pipes[place] = (struct pollfd){.fd = -1};
    all->busy--;
    return status;
}

void crew_destroy(crew *all) {
    if (!all) return;
    for (int i = 0; i < all->size; i++) {
        if (!all->workers[i].pid) continue;
        kill(all->workers[i].pid, SIGKILL);
        dismiss(all, i);
    }
    munmap(all->gauges, all->size * sizeof *all->gauges);
    free(all->workers);
    free(all->pipes);
    free(all);
}

bool crew_has_room(const crew *all) {
    return all->busy < all->size;
}

bool crew_is_idle(const crew *all) {
    return all->busy == 0;
}

static _Noreturn void work(const crew *all, int place, int run, int outlet, pid_t parent) {
    /* Not even kill -9 of the sweep leaves a worker behind. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(EXIT_FAULTS);
    json_t *answer = all->task(all->user, run, &all->gauges[place].progress);
    FILE *out = fdopen(outlet, "wb");
    _exit(out && json_dumpf(answer, out, JSON_COMPACT) == 0 && fclose(out) == 0 ? EXIT_FINE
                                                                                : EXIT_FAULTS);
}

bool crew_start(crew *all, int run, skulk_error *error) {
    int place = 0, ends[2];
    while (all->workers[place].pid)
        place++;
    if (pipe(ends) != 0) return fail(error);
    all->gauges[place].progress = 0;
    pid_t parent = getpid(), pid = fork();
    if (pid == 0) work(all, place, run, ends[1], parent);
    if (pid < 0) fail(error);
    close(ends[1]);
    if (pid < 0) return close(ends[0]), false;
    all->workers[place] = (worker){.pid = pid, .run = run};
    all->pipes[place] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    all->busy++;
    return true;
}

/* False once the worker has no more to say. */
static bool listen_to(worker *speaker, int pipe) {
    speaker->answer = resize(speaker->answer, 1, speaker->size + BLOCK);
    ssize_t size = read(pipe, speaker->answer + speaker->size, BLOCK);
    if (size > 0) speaker->size += size;
    speaker->stalled = 0;
    return size > 0 || (size < 0 && errno == EINTR);
}

static void conclude(crew *all, int place, bool hung, crew_result *out) {
    const worker *ended = &all->workers[place];
    if (hung) kill(ended->pid, SIGKILL);
    *out = (crew_result){ended->run, all->gauges[place].progress,
                         json_loadb(ended->answer, ended->size, 0, NULL), .hung = hung};
    int status = dismiss(all, place);
    if (hung)
        complain(&out->death, "the run hung: a tick took more than %d s", all->timeout);
    else if (WIFSIGNALED(status))
        complain(&out->death, "the run crashed: %s", strsignal(WTERMSIG(status)));
    else
        complain(&out->death, "the run crashed: it exited with status %d", WEXITSTATUS(status));
}

/* A long gap counts as one glance: it is Ctrl-Z or a sleeping laptop, and no fault of a run. */
static void glance(crew *all) {
    double now = clock_seconds(), passed = fmin(now - all->glanced, 2e-3 * GLANCE_MILLISECONDS);
    all->glanced = now;
    for (int i = 0; i < all->size; i++) {
        worker *each = &all->workers[i];
        int progress = all->gauges[i].progress;
        each->stalled = progress == each->progress ? each->stalled + passed : 0;
        each->progress = progress;
    }
}

bool crew_wait(crew *all, crew_result *out) {
    if (poll(all->pipes, all->size, GLANCE_MILLISECONDS) < 0) return false;
    glance(all);
    for (int i = 0; i < all->size; i++) {
        worker *each = &all->workers[i];
        if (!each->pid) continue;
        bool ended = all->pipes[i].revents && !listen_to(each, all->pipes[i].fd);
        if (!ended && each->stalled <= all->timeout) continue;
        conclude(all, i, !ended, out);
        return true;
    }
    return false;
}
