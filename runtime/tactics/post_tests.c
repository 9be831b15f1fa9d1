/* The stock criteria. */
#include "grid/ray.h"
#include "tactics/selector.h"

enum { RAY_WORK = 10 };

static const body *asker(const post_query *query) {
    return world_body(query->world, query->agent);
}

static double distance(const post_query *query, const criterion *how, const post *candidate) {
    (void)how;
    return vec2_distance(asker(query)->position, candidate->at);
}

static double focus_distance(const post_query *query, const criterion *how, const post *candidate) {
    (void)how;
    return vec2_distance(query->focus, candidate->at);
}

static double reachable(const post_query *query, const criterion *how, const post *candidate) {
    (void)how;
    return reach_connects(query->world, query->agent, candidate->at);
}

static double in_my_group(const post_query *query, const criterion *how, const post *candidate) {
    (void)how;
    const group *own = places_group_at(&query->world->places, asker(query)->position);
    return !own || group_contains(own, candidate->at);
}

static double is_free(const post_query *query, const criterion *how, const post *candidate) {
    (void)how;
    return posts_free(query->posts, query->agent, candidate->at);
}

/* Well enough to find somebody crouching there. */
static double sees_focus(const post_query *query, const criterion *how, const post *candidate) {
    (void)how;
    const body_def *def = asker(query)->def;
    query->world->work += RAY_WORK;
    return ray_clear(query->world->grid,
                     (ray){candidate->at, query->focus, def->eye, def->crouched_chest}, RAY_SIGHT);
}

/* Nothing beyond the curve's last point can change the score, so the flood stops there. */
static double walk_distance(const post_query *query, const criterion *how, const post *candidate) {
    double range = how->curve.points[how->curve.count - 1].x;
    return reach_distance(posts_reach(query->posts), query->agent, candidate->at, range);
}

const post_test POST_TESTS[] = {
    {"distance", distance, true},
    {"focus_distance", focus_distance, true},
    {"reachable", reachable, false},
    {"in_my_group", in_my_group, false},
    {"free", is_free, false},
    {"sees_focus", sees_focus, false},
    {"walk_distance", walk_distance, true},
    {NULL, NULL, false},
};
