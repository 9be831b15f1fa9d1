/* skulk replay: simulates a recording again, and says where it departs. */
#include "skulk/tools.h"
#include "tools/cli/commands.h"
#include "tools/cli/difference.h"
#include "tools/cli/result.h"
#include "tools/cli/setup.h"

#include <inttypes.h>

/* A hash costs several ticks, so whole states are compared only this often until they differ. */
enum { HASH_EVERY = 30 };

typedef struct replay {
    result *found;
    skulk_world *recorded;
    skulk_world *changed; /* the same under other scripts; or NULL */
    int last, departed;
    difference first;
} replay;

static skulk_world *open_world(const options *given, const char *file, result *found) {
    skulk_world *world;
    skulk_error error;
    skulk_status status = setup_world(given, file, &world, &error);
    if (status != SKULK_OK) result_fail(found, status, error.message);
    return world;
}

static bool can_simulate(const replay *self, const char *file) {
    skulk_timeline line = {0};
    skulk_error error = {""};
    if (!skulk_world_timeline(self->recorded, &line))
        complain(&error, "%s: is not a recording. Make one with --record.", file);
    else if (line.lacking)
        complain(&error, "%s: cannot be simulated here: %s. `skulk play` shows it.", file,
                 line.lacking);
    if (*error.message) result_fail(self->found, SKULK_BAD_FILE, error.message);
    if (line.cut_short) fprintf(stderr, "%s: is cut short, and ends at tick %d\n", file, line.last);
    return !*error.message;
}

static bool open_worlds(replay *self, const options *given) {
    options plain = *given;
    plain.script_folder_count = 0;
    self->recorded = open_world(&plain, given->levels[0], self->found);
    if (!self->recorded || !can_simulate(self, given->levels[0])) return false;
    skulk_world_span(self->recorded, NULL, &self->last);
    if (given->script_folder_count == 0) return true;
    /* Scripts that do not load must not pass for scripts that change nothing. */
    skulk_world *scripts_alone = open_world(given, NULL, self->found);
    if (scripts_alone) self->changed = open_world(given, given->levels[0], self->found);
    skulk_world_destroy(scripts_alone);
    return self->changed != NULL;
}

static uint64_t hash_of(skulk_world *world) {
    uint64_t hash = 0;
    skulk_world_hash(world, &hash);
    return hash;
}

static bool step(const replay *self, skulk_world *world) {
    return !world || result_expect(self->found, world, skulk_world_step(world));
}

/* Steps both until they differ. Returns the last tick at which their hashes agreed. */
static int compare(replay *self, int hash_every) {
    int agreed = skulk_world_tick(self->recorded);
    for (int tick = agreed + 1; tick <= self->last && !self->departed; tick++) {
        if (!step(self, self->recorded) || !step(self, self->changed)) break;
        bool hashed = tick % hash_every == 0 || tick == self->last;
        if (difference_in_sight(self->recorded, self->changed, &self->first) ||
            (hashed && hash_of(self->recorded) != hash_of(self->changed)))
            self->departed = tick;
        else if (hashed)
            agreed = tick;
    }
    return agreed;
}

static void replay_under_other_scripts(replay *self) {
    int agreed = compare(self, HASH_EVERY);
    if (!self->departed) return;
    self->departed = 0;
    skulk_world_seek(self->recorded, agreed);
    skulk_world_seek(self->changed, agreed);
    compare(self, 1);
    if (self->first.agent || difference_in_mind(self->recorded, self->changed, &self->first))
        return;
    /* Such as a timer or a path. It is the first to show any sign that is named. */
    while (skulk_world_tick(self->recorded) < self->last && step(self, self->recorded) &&
           step(self, self->changed))
        if (difference_in_sight(self->recorded, self->changed, &self->first)) {
            complain(&self->first.what, " (seen at tick %d)", skulk_world_tick(self->recorded));
            return;
        }
    complain(&self->first.what, "in nothing that an agent shows");
}

static void replay_as_recorded(replay *self) {
    skulk_timeline line = {0};
    while (skulk_world_timeline(self->recorded, &line) && line.now < line.last && !line.strayed)
        if (!step(self, self->recorded)) return;
    self->departed = line.strayed;
    if (line.strayed)
        complain(&self->first.what, "under its own scripts, so something is not deterministic");
    else /* takes in what a game did after its last step, so that the hash is the one it ended on */
        result_expect(self->found, self->recorded, skulk_world_seek(self->recorded, line.last));
}

static void report(const replay *self, const options *given) {
    result *found = self->found;
    skulk_world *world = self->changed ? self->changed : self->recorded;
    result_set(found, "ticks", json_integer(self->last));
    result_set(found, "hash",
               self->departed ? json_null() : json_sprintf("%016" PRIx64, hash_of(world)));
    result_set(found, "departed", self->departed ? json_integer(self->departed) : json_null());
    result_set(found, "agent", json_text(self->first.agent));
    result_set(found, "difference", json_text(self->departed ? self->first.what.message : NULL));
    if (self->departed) found->status = graver(found->status, EXIT_FAULTS);
    result_audit(found, world);
    if (given->json) return;
    if (self->departed)
        printf("%s: departs at tick %d (%.2f s): %s%s%s\n", given->levels[0], self->departed,
               (double)self->departed / SKULK_TICKS_PER_SECOND,
               self->first.agent ? self->first.agent : "", self->first.agent ? ": " : "",
               self->first.what.message);
    else
        printf("%s: the same as recorded, up to its last tick, %d\n", given->levels[0], self->last);
}

exit_status command_replay(const options *given) {
    result found = result_begin(given->levels[0]);
    replay self = {.found = &found};
    if (open_worlds(&self, given)) {
        if (self.changed)
            replay_under_other_scripts(&self);
        else
            replay_as_recorded(&self);
        if (found.status == EXIT_FINE) report(&self, given);
    }
    skulk_world_destroy(self.recorded);
    skulk_world_destroy(self.changed);
    return result_end(&found, given->json);
}
