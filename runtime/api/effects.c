/* What an extension can do to the world from inside a tick. None of it is a command. */
#include "api/added_records.h"
#include "api/api.h"
#include "world/space.h"

#include <string.h>

enum { MOST_NUMBERS = 64 << 20 };

static bool may_act(const skulk_world *handle) {
    if (!api_usable(handle) || !handle->memory.escape || handle->answer) return false;
    const turn *now = &handle->sim->scripts->turn;
    return handle->stepping_system || (now->running && !now->question);
}

static bool is_name(const char *text) {
    return text && *text && strlen(text) <= NAME_LONGEST;
}

static bool is_anybody_or_nobody(const skulk_world *handle, skulk_agent who) {
    return who.id == NOBODY || api_has(handle, who);
}

static bool is_place(const world *w, place at) {
    return space_contains(w, at) && fabs(at.z) <= HIGHEST_PLACE;
}

bool skulk_numbers_resize(skulk_world *handle, skulk_numbers *numbers, int count) {
    if (!may_act(handle) || !numbers || count < 0 || count > MOST_NUMBERS) return false;
    numbers_resize(handle->sim->world->memory, numbers, count);
    return true;
}

bool skulk_post_event(skulk_world *handle, const skulk_event *given) {
    skulk_event news;
    if (!may_act(handle) || !sized_read(&SIZED_EVENT, given, &news) || !is_name(news.kind) ||
        (news.detail && !is_name(news.detail)) || !is_anybody_or_nobody(handle, news.agent) ||
        !(fabs(news.x) + fabs(news.y) + fabs(news.amount) < 1e15) || fabs(news.z) > HIGHEST_PLACE)
        return false;
    skulk_place at = {news.x, news.y, news.z};
    at.z = api_height(handle, at);
    world *w = handle->sim->world;
    world_post(w, (event){world_name(w, news.kind), world_name(w, news.detail), news.agent.id,
                          news.other.id, api_place(handle, at), .amount = news.amount});
    return true;
}

bool skulk_make_noise(skulk_world *handle, skulk_agent maker, const char *kind, skulk_point at) {
    return skulk_make_noise_3d(handle, maker, kind, api_lowest(at));
}

bool skulk_make_noise_3d(skulk_world *handle, skulk_agent maker, const char *kind, skulk_place at) {
    if (!may_act(handle) || !is_name(kind) || !is_anybody_or_nobody(handle, maker)) return false;
    sim *s = handle->sim;
    sound made = {world_name(s->world, kind), api_place(handle, at), 1, .maker = maker.id};
    if (!sounds_def(s->sounds, made.kind) || !is_place(s->world, made.at)) return false;
    world_sound(s->world, made);
    return true;
}

bool skulk_add_interest(skulk_world *handle, skulk_agent who, const char *kind, skulk_point at,
                        int priority) {
    return skulk_add_interest_3d(handle, who, kind, api_lowest(at), priority);
}

bool skulk_add_interest_3d(skulk_world *handle, skulk_agent who, const char *kind, skulk_place at,
                           int priority) {
    if (!may_act(handle) || !is_name(kind)) return false;
    const sim *s = handle->sim;
    interest noticed = {
        .priority = priority, .kind = world_name(s->world, kind), .at = api_place(handle, at)};
    return world_alive(s->world, who.id) && is_place(s->world, noticed.at) &&
           senses_notice(s->senses, who.id, noticed);
}

double skulk_random(skulk_world *handle) {
    return may_act(handle) ? random_unit(&handle->sim->world->random) : 0;
}

bool skulk_draw_shape(skulk_world *handle, const skulk_shape *given) {
    skulk_shape shape;
    if (!api_usable(handle) || !handle->drawing || !sized_read(&SIZED_SHAPE, given, &shape) ||
        !shape.points || shape.count < 1 || shape.kind > SKULK_SHAPE_MARKER ||
        !skulk_styling_of(shape.style) || (shape.label && !is_name(shape.label)) ||
        !isfinite(shape.radius + shape.amount))
        return false;
    for (int i = 0; i < shape.count; i++)
        if (!(fabs(shape.points[i].x) + fabs(shape.points[i].y) < 1e9) ||
            (shape.heights && fabs(shape.heights[i]) > HIGHEST_PLACE))
            return false;
    shape.label = world_name(handle->sim->world, shape.label);
    canvas_begin(&handle->canvas, shape);
    for (int i = 0; i < shape.count; i++) {
        skulk_place at = api_lowest(shape.points[i]);
        if (shape.heights) at.z = shape.heights[i];
        canvas_point(&handle->canvas, api_place(handle, at));
    }
    return true;
}
