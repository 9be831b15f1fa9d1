#include "tools/viewer/rest.h"

#include <math.h>
#include <string.h>

static const double REST_AFTER = 0.5, LONGEST_UNDRAWN = 0.5;
static const double CAMERA_STEPS = 100; /* to a point: it eases for ever, by less and less */

static Uint32 with_text(Uint32 sum, const char *text) {
    return SDL_crc32(sum, text, strlen(text) + 1);
}

static Uint32 gist_of(const scene *view) {
    const playtest *test = view->test;
    const following *f = &view->follow;
    skulk_timeline line = playtest_timeline(test);
    const double numbers[] = {test->world != NULL,
                              line.now,
                              line.last,
                              view->ticks_due,
                              view->paused,
                              view->time.under_way,
                              round(fabs(view->eye.shift.x) * CAMERA_STEPS),
                              round(fabs(view->eye.shift.y) * CAMERA_STEPS),
                              round(view->eye.zoom * CAMERA_STEPS),
                              view->stick.x,
                              view->stick.y,
                              view->aiming,
                              notices_presence(view->hint_seconds),
                              (double)f->feed.read,
                              f->quiet};
    Uint32 sum = SDL_crc32(0, numbers, sizeof numbers);
    for (notice_topic topic = 0; topic < NOTICE_TOPICS; topic++) {
        const notice *each = &test->notices.latest[topic];
        float presence = notices_presence(each->seconds_left);
        sum = with_text(SDL_crc32(sum, &presence, sizeof presence), each->text);
    }
    return with_text(with_text(sum, test->error.message), f->trouble);
}

bool rest_has_begun(const rest *state) {
    return state->calm >= REST_AFTER;
}

bool rest_wants_frame(rest *state, scene *view, double seconds) {
    Uint32 gist = gist_of(view);
    bool changed = state->stirred || gist != state->gist;
    /* Or the camera would make up for the whole rest in one jump. */
    if (changed && rest_has_begun(state)) view->unseen = seconds;
    state->stirred = false;
    state->gist = gist;
    state->calm = changed ? 0 : state->calm + seconds;
    state->undrawn += seconds;
    if (rest_has_begun(state) && state->undrawn < LONGEST_UNDRAWN) return false;
    state->undrawn = 0;
    return true;
}
