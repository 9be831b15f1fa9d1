/* skulk play: hands the viewer a way to make the world. */
#include "cli/commands.h"
#include "cli/setup.h"
#include "viewer/viewer.h"

#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct sitting {
    const options *given;
    int runs;
} sitting;

/* So that a restart loses nothing, test.rec is followed by test-2.rec. */
static const char *numbered(const char *path, int run, char name[PATH_MAX]) {
    if (!path || run == 1) return path;
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/')) dot = path + strlen(path);
    snprintf(name, PATH_MAX, "%.*s-%d%s", (int)(dot - path), path, run, dot);
    return name;
}

static skulk_status open_world(void *user, viewer_request wanted, skulk_world **world,
                               skulk_error *error) {
    sitting *self = user;
    options given = *self->given;
    char name[PATH_MAX];
    given.history = !wanted.to_edit;
    given.level_text = wanted.text;
    given.record = wanted.to_edit ? NULL : numbered(given.record, self->runs + 1, name);
    if (wanted.save || wanted.to_edit) { /* a save holds all of these already */
        given.population_count = given.setting_count = 0;
        given.bot = NULL;
    }
    const char *file = wanted.save ? wanted.save : wanted.level ? wanted.level : given.levels[0];
    skulk_status status = setup_world(&given, file, world, error);
    self->runs += status == SKULK_OK && !wanted.to_edit;
    return status;
}

exit_status command_play(const options *given) {
    /* To the viewer, 0 seconds means no limit. */
    double seconds = given->seconds < 0 ? 0 : fmax(given->seconds, 1.0 / SKULK_TICKS_PER_SECOND);
    return (exit_status)viewer_play(&(viewer_def){
        .title = given->levels[0],
        .look = options_look(given),
        .open = open_world,
        .user = &(sitting){given, 0},
        .bot_plays = given->bot != NULL,
        .seconds = seconds,
        .at = given->at,
        .pause_on = given->pause_on,
        .screenshot = given->screenshot,
    });
}
