/* skulk sweep: runs a level under many seeds, and writes a line for each run. */
#include "skulk/tools.h"
#include "tools/cli/commands.h"
#include "tools/cli/result.h"
#include "tools/cli/setup.h"
#include "tools/cli/standard_streams.h"
#include "tools/cli/stock_files.h"
#include "tools/sweep/crew.h"
#include "tools/sweep/ledger.h"
#include "tools/sweep/line.h"
#include "tools/sweep/observer.h"
#include "tools/sweep/progress.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct sweep {
    const options *given;
    const char *level; /* its path */
    plan plan;
    json_t *heading, *map;
    ledger book;
    progress meter;
    skulk_error error;
} sweep;

/* The world of `skulk run --seed`, with each varied value as one more --set. */
static skulk_status open_run(const sweep *self, int run, skulk_world **world, skulk_error *error) {
    options own = *self->given;
    own.seed = plan_seed(&self->plan, run);
    own.settings = resize(NULL, own.setting_count + own.variation_count + 1, sizeof(setting));
    for (int i = 0; i < own.setting_count; i++)
        own.settings[i] = self->given->settings[i];
    json_t *varied = plan_varied(&self->plan, run), *value;
    const char *param;
    json_object_foreach(varied, param, value) {
        own.settings[own.setting_count++] = (setting){param, json_string_value(value)};
    }
    skulk_status status = setup_world(&own, self->level, world, error);
    json_decref(varied);
    free(own.settings);
    return status;
}

/* In a worker. Each reads the files for itself, so its answer says which versions it found. */
static json_t *make_run(void *user, int run, volatile int *tick) {
    sweep *self = user;
    skulk_output_close(&self->book.file, NULL); /* so that its lock ends when the sweep does */
    skulk_world *world;
    skulk_error error;
    if (open_run(self, run, &world, &error) != SKULK_OK)
        return observe_mishap("failed", 0, error.message);
    double seconds = self->given->seconds < 0 ? USUAL_SECONDS : self->given->seconds;
    json_t *answer = line_heading(self->given, world);
    json_object_update_new(answer,
                           observe_run(world, (int)lround(seconds * SKULK_TICKS_PER_SECOND), tick));
    skulk_world_destroy(world);
    return answer;
}

/* ---- Before the first run ---- */

static bool try_values(const sweep *self, skulk_world *world, skulk_error *error) {
    const char *param;
    json_t *list, *value;
    size_t index;
    json_object_foreach(self->plan.values, param, list) {
        json_array_foreach(list, index, value) {
            const char *text = json_string_value(value);
            if (skulk_world_set_param(world, (skulk_agent){0}, param, text) != SKULK_OK)
                return complain(error, "skulk: --vary %.80s=%.80s: %s", param, text,
                                skulk_world_error(world));
        }
    }
    return true;
}

/* Makes a world without running it, so that a mistake is told once and not in a thousand lines. */
static exit_status rehearse(sweep *self) {
    skulk_world *world;
    skulk_status status = setup_world(self->given, self->level, &world, &self->error);
    if (status != SKULK_OK) return exit_status_for(status);
    self->heading = line_heading(self->given, world);
    self->map = observe_map(world);
    if (!skulk_world_origin(world).level)
        complain(&self->error,
                 "%.300s: a save or a recording has its own seed, so every run would "
                 "be the same. Name a level.",
                 self->level);
    else
        try_values(self, world, &self->error);
    skulk_world_destroy(world);
    return *self->error.message ? EXIT_BAD_INPUT : EXIT_FINE;
}

static progress count_runs(const sweep *self) {
    int done = 0, total = 0;
    for (int run = 0; run < self->plan.count; run++) {
        if (!plan_is_in_shard(&self->plan, run)) continue;
        total++;
        done += self->book.done[run];
    }
    return progress_begin(done, total);
}

/* ---- Running ---- */

/* A run with no heading never got to say what it read, so the files are looked at again. */
static bool is_unchanged(const sweep *self, const json_t *answer, skulk_error *cause) {
    if (json_object_get(answer, "version")) return line_matches(answer, self->heading, cause);
    skulk_world *world;
    if (setup_world(self->given, self->level, &world, cause) != SKULK_OK) return false;
    json_t *now = line_heading(self->given, world);
    bool unchanged = line_matches(now, self->heading, cause);
    json_decref(now);
    skulk_world_destroy(world);
    return unchanged;
}

static bool write_line(sweep *self, int run, json_t *answer) {
    json_t *line = json_copy(self->heading);
    json_put(line, "varied", plan_varied(&self->plan, run));
    json_put(line, "seed", json_integer((json_int_t)plan_seed(&self->plan, run)));
    json_object_update(line, answer);
    if (!self->book.has_map) json_object_set(line, "map", self->map);
    bool written = ledger_add(&self->book, line, &self->error);
    self->meter.done += written;
    json_decref(line);
    return written;
}

static bool take_result(sweep *self, const crew_result *ended) {
    json_t *answer = ended->answer;
    if (!answer)
        answer =
            observe_mishap(ended->hung ? "hung" : "crashed", ended->progress, ended->death.message);
    skulk_error cause = {""};
    bool taken = is_unchanged(self, answer, &cause)
                     ? write_line(self, ended->run, answer)
                     : complain(&self->error,
                                "skulk: the sweep stops, since its files have been "
                                "edited: %s\nUndo that to go on, or name a new file with --out.",
                                cause.message);
    json_decref(answer);
    return taken;
}

static bool fill_crew(sweep *self, crew *workers, int *next) {
    for (; *next < self->plan.count && crew_has_room(workers); ++*next)
        if (plan_is_in_shard(&self->plan, *next) && !self->book.done[*next] &&
            !crew_start(workers, *next, &self->error))
            return false;
    return true;
}

static bool make_runs(sweep *self) {
    crew *workers = crew_create(self->given->jobs, self->given->timeout, make_run, self);
    int next = 0;
    bool fine = fill_crew(self, workers, &next);
    while (fine && !sys_is_interrupted() && !crew_is_idle(workers)) {
        progress_draw(&self->meter, self->book.troubled);
        crew_result ended;
        if (!crew_wait(workers, &ended)) continue;
        /* The next run starts first, so that no core waits for a line to be written. */
        fine = fill_crew(self, workers, &next);
        fine = take_result(self, &ended) && fine;
    }
    progress_erase(&self->meter);
    crew_destroy(workers);
    return fine;
}

static void summarise(const sweep *self) {
    const ledger *book = &self->book;
    printf("%s: %d run%s (%d new), %d with errors, %d glitch%s\n", book->file.path, book->runs,
           plural(book->runs), self->meter.done - self->meter.resumed, book->troubled,
           book->glitches, book->glitches == 1 ? "" : "es");
    if (sys_is_interrupted())
        fprintf(stderr, "skulk: stopped with %d to do. The same command goes on from here.\n",
                self->meter.total - self->meter.done);
}

static exit_status conduct(sweep *self, const char *path) {
    if (!plan_make(&self->plan, self->given, &self->error)) return EXIT_BAD_INPUT;
    crew_work_if_worker(make_run, self);
    exit_status status = rehearse(self);
    if (status != EXIT_FINE) return status;
    if (!streams_avoid(path, self->given, &self->error) ||
        !ledger_open(&self->book, path, &self->plan, self->heading, &self->error))
        return EXIT_BAD_INPUT;
    self->meter = count_runs(self);
    sys_catch_interruptions();
    bool fine = make_runs(self);
    summarise(self);
    if (!fine) return EXIT_BAD_INPUT;
    return self->book.troubled ? EXIT_FAULTS : EXIT_FINE;
}

exit_status command_sweep(const options *given) {
    char stock[SKULK_PATH_ROOM], usual[sizeof "sweep-1000000.jsonl" + 8] = "sweep.jsonl";
    if (given->shards > 1) snprintf(usual, sizeof usual, "sweep-%d.jsonl", given->shard);
    sweep self = {.given = given,
                  .level = stock_find_level(given->levels[0], stock) ? stock : given->levels[0]};
    exit_status status = conduct(&self, given->out ? given->out : usual);
    if (*self.error.message) fprintf(stderr, "%s\n", self.error.message);
    if (!ledger_close(&self.book, &self.error)) {
        fprintf(stderr, "%s\n", self.error.message);
        status = EXIT_BAD_INPUT;
    }
    json_decref(self.heading);
    json_decref(self.map);
    plan_free(&self.plan);
    /* Dying of the signal is what tells a shell to break off its loop too. */
    sys_obey_interruption();
    return status;
}
