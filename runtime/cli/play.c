/* skulk play: hands the viewer a way to make the world. */
#include "cli/commands.h"
#include "cli/setup.h"
#include "viewer/viewer.h"

#include <math.h>

static skulk_status open_world(void *user, skulk_world **world, skulk_error *error) {
    const options *given = user;
    return setup_world(given, given->levels[0], world, error);
}

exit_status command_play(const options *given) {
    /* To the viewer, 0 seconds means no limit. */
    double seconds = given->seconds < 0 ? 0 : fmax(given->seconds, 1.0 / SKULK_TICKS_PER_SECOND);
    return (exit_status)viewer_play(&(viewer_def){
        .title = given->levels[0],
        .look = options_look(given),
        .open = open_world,
        .user = (void *)given,
        .bot_plays = given->bot != NULL,
        .seconds = seconds,
        .screenshot = given->screenshot,
    });
}
