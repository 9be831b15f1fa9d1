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
    all.limited = scene_vantage(view, &all.player);
    return all;
}

static bool take(crowd *each, const skulk_speck *speck) {
    dot *body = &each->current;
    skulk_point place = scene_between_ticks(each->view, speck->at, speck->velocity);
    body->at = camera_to_window(&each->eye, place);
    body->radius = figure_radius(speck->radius, each->eye.zoom);
    if (!rect_holds(rect_inset(each->eye.frame, -body->radius), body->at)) return false;

    if (speck->faction != each->faction)
        body->faction = factions_rank(&each->view->factions, speck->faction);
    each->faction = speck->faction;
    body->agent = speck->agent;
    body->color = speck->color;
    body->alive = speck->alive;
    return !each->limited || body->faction == 0 ||
           skulk_world_can_see(each->view->test->world, each->player, place);
}

bool crowd_next(crowd *each) {
    while (each->next < each->count)
        if (take(each, &each->specks[each->next++])) return true;
    return false;
}

skulk_agent crowd_pointed_at(scene *view) {
    skulk_agent nearest = {0};
    if (!view->test->world || !view->mouse.present || pointer_region(&view->mouse)) return nearest;
    float least_gap = POINTING_SLACK;
    rect near = rect_inset(rect_around(&view->mouse.at, 1), -POINTING_SLACK);
    for (crowd each = crowd_in(view, near); crowd_next(&each);) {
        float gap = point_distance(each.current.at, view->mouse.at) - each.current.radius;
        if (gap >= least_gap) continue;
        least_gap = gap;
        nearest = each.current.agent;
    }
    return nearest;
}
