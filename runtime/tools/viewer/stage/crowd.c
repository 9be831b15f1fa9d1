#include "tools/viewer/stage/crowd.h"

static const float POINTING_SLACK = 10; /* points */

/* Metres from its true place that any part of a body is drawn. */
static const double LARGEST_BODY = 8;

crowd crowd_in(scene *view, rect area) {
    skulk_world *world = view->test->world;
    crowd all = {.view = view, .eye = camera_snapped(&view->eye, view->scale)};
    all.eye.frame = area;
    skulk_point min, max;
    camera_bounds(&all.eye, LARGEST_BODY + LEAST_RADIUS / all.eye.zoom, &min, &max);
    skulk_world_specks(world, min, max, &all.specks, &all.count);
    skulk_agent_state player;
    all.has_player = scene_agent(view, skulk_world_player(world), &player);
    all.player = (skulk_place){player.x, player.y, player.z};
    all.limited = scene_vantage(view, &all.player);
    return all;
}

static bool is_covered(const crowd *each, const skulk_speck *speck) {
    int shown = each->view->storeys.shown;
    if (speck->storeys.highest >= shown) return speck->storeys.lowest > shown;
    return storeys_seen_at(each->view, place_point(speck->at)) > speck->storeys.highest;
}

static bool is_in_sight(const crowd *each) {
    return each->has_player &&
           skulk_world_can_see_3d(each->view->test->world, each->player, each->current.place);
}

static bool take(crowd *each, const skulk_speck *speck) {
    dot *body = &each->current;
    skulk_point place = scene_between_ticks(each->view, place_point(speck->at), speck->velocity);
    body->at = camera_to_window(&each->eye, place);
    body->radius = figure_radius(speck->radius, each->eye.zoom);
    if (!rect_holds(rect_inset(each->eye.frame, -body->radius), body->at)) return false;

    if (speck->faction != each->faction)
        body->faction = factions_rank(&each->view->factions, speck->faction);
    each->faction = speck->faction;
    body->agent = speck->agent;
    body->color = speck->color;
    body->alive = speck->alive;
    body->place = (skulk_place){place.x, place.y, speck->at.z};
    int shown = each->view->storeys.shown;
    body->elsewhere = !storeys_hold(speck->storeys, shown);
    body->covered = is_covered(each, speck);
    if (each->limited) return body->faction == 0 || is_in_sight(each);
    bool near = speck->storeys.lowest <= shown + 1 && speck->storeys.highest >= shown - 1;
    return !body->covered || near || body->agent.id == each->view->selected.id || is_in_sight(each);
}

bool crowd_next(crowd *each) {
    while (each->next < each->count)
        if (take(each, &each->specks[each->next++])) return true;
    return false;
}

/* One on the shown storey comes before any other. A `target` is an enemy in the player's sight. */
static dot nearest_to(scene *view, point at, bool target) {
    dot nearest = {.elsewhere = true};
    float least_gap = POINTING_SLACK;
    for (crowd each = crowd_in(view, rect_inset(rect_around(&at, 1), -POINTING_SLACK));
         crowd_next(&each);) {
        const dot *body = &each.current;
        float gap = point_distance(body->at, at) - body->radius;
        bool better = body->elsewhere == nearest.elsewhere
                          ? gap < least_gap
                          : !body->elsewhere && gap < POINTING_SLACK;
        if (!better || (target && (!body->alive || body->faction == 0 || !is_in_sight(&each))))
            continue;
        least_gap = gap;
        nearest = *body;
    }
    return nearest;
}

skulk_agent crowd_pointed_at(scene *view) {
    if (!view->test->world || !view->mouse.present || pointer_region(&view->mouse))
        return (skulk_agent){0};
    return nearest_to(view, view->mouse.at, false).agent;
}

void crowd_enemy_height(scene *view, point at, double *z) {
    dot enemy = nearest_to(view, at, true);
    if (enemy.agent.id) *z = enemy.place.z;
}
