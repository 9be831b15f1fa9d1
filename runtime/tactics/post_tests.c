/* The stock criteria. */
#include "tactics/cover.h"
#include "tactics/posts.h"
#include "tactics/selector.h"
#include "world/rules.h"
#include "world/space.h"

enum { RAY_WORK = 10, STEPS_AHEAD = 3, FARTHEST_AHEAD = 100 };

/* Cover is better if it still protects when the target steps this many metres to either side. */
static const double SIDESTEP = 1.5;

static world *world_of(const post_query *query) {
    return query->tools->scene->world;
}

static const body *asker(const post_query *query) {
    return world_body(world_of(query), query->agent);
}

static bool is_clear(const post_query *query, place from, place to, double from_height,
                     double to_height, ray_kind kind) {
    world *w = world_of(query);
    w->work += RAY_WORK;
    return space_clear(w, (space_line){from, to, from_height, to_height}, kind);
}

static double distance(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return place_distance(asker(query)->position, spot->at);
}

static double focus_distance(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return place_distance(query->focus, spot->at);
}

static double target_distance(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return place_distance(query->target, spot->at);
}

static double height(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return spot->at.z - query->target.z;
}

static double climb(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return spot->at.z - asker(query)->position.z;
}

static double progress(const post_query *query, const criterion *how, const post *spot) {
    return place_distance(query->target, asker(query)->position) -
           target_distance(query, how, spot);
}

static double is_cover(const post_query *query, const criterion *how, const post *spot) {
    (void)query, (void)how;
    return spot->peek != PEEK_NONE;
}

static double reachable(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return reach_connects(world_of(query), query->agent, spot->at);
}

static double in_my_group(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    const group *own = space_group_at(world_of(query), asker(query)->position);
    return !own || space_in_group(world_of(query), own, spot->at);
}

static double is_free(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return posts_free(query->tools->scene->posts, query->agent, spot);
}

static double ally_distance(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    const world *w = world_of(query);
    int count;
    const holding *held = posts_holdings(query->tools->scene->posts, &count);
    double nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        double squared = place_distance_squared(held[i].post.at, spot->at);
        if (squared < nearest && world_are_comrades(w, query->agent, held[i].holder))
            nearest = squared;
    }
    return sqrt(nearest);
}

static double vector_angle(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    span vector = {query->target, asker(query)->position};
    combat_vector_for(query->tools->scene->vectors, query->agent, &vector);
    return fabs(angle_between(vec2_angle(place_sub(vector.to, vector.from)),
                              vec2_angle(place_sub(spot->at, vector.from))));
}

static double focus_angle(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return fabs(angle_between(query->facing, vec2_angle(place_sub(spot->at, query->focus))));
}

static double same_side(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    span line = {query->focus, place_add(query->focus, vec2_from_angle(query->facing))};
    return span_side(line, spot->at) * span_side(line, asker(query)->position) >= 0;
}

static double enemy_distance(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    const knowledge *known = query->tools->scene->knowledge;
    double nearest = INFINITY;
    int cursor = 0;
    for (const fact *each; (each = knowledge_next_enemy(known, query->agent, &cursor));)
        nearest = min_of(nearest, place_distance(each->at, spot->at));
    return nearest;
}

static double light(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return lights_level(query->tools->scene->lights, spot->at);
}

static double beside_focus(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    world *w = world_of(query);
    w->work += RAY_WORK;
    return space_fits(w, spot->at, bulk_round(asker(query)->def->radius)) &&
           space_can_slide(w, query->focus, spot->at, bulk_round(0));
}

/* The metres that a post can be moved forward and still be walked to in a line: from itself, or
 * from the focus. It goes no farther than the curve does. */
static double open_ahead(const post_query *query, const criterion *how, const post *spot,
                         place from) {
    double farthest = min_of(how->curve.points[how->curve.count - 1].x, FARTHEST_AHEAD);
    vec2 ahead = vec2_from_angle(spot->facing);
    for (int step = 1; step <= STEPS_AHEAD; step++) {
        world_of(query)->work += RAY_WORK;
        place at = place_along(spot->at, ahead, farthest * step / STEPS_AHEAD);
        if (!space_can_slide(world_of(query), from, at, bulk_round(0)))
            return farthest * (step - 1) / STEPS_AHEAD;
    }
    return farthest;
}

static double room_ahead(const post_query *query, const criterion *how, const post *spot) {
    return open_ahead(query, how, spot, spot->at);
}

static double stays_beside(const post_query *query, const criterion *how, const post *spot) {
    return open_ahead(query, how, spot, query->focus);
}

static double unseen(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    return !exposure_to_enemies(query->tools->scene->exposure, query->agent, spot->at).crouching;
}

/* Well enough to find somebody crouching there. */
static double sees_focus(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    const body_def *def = asker(query)->def;
    return is_clear(query, spot->at, query->focus, def->eye, def->crouched_chest, RAY_SIGHT);
}

/* Whether ducking would not save the target from a shot. */
static double flanks(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    const body_def *def = asker(query)->def;
    world_of(query)->work += RAY_WORK;
    return !weapons_sheltered(world_of(query), def, query->target, cover_peek_place(spot, def));
}

static double hidden(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    const body_def *def = asker(query)->def;
    return !is_clear(query, query->target, spot->at, def->eye, def->crouched_eye, RAY_SIGHT);
}

static double has_shot(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    const body_def *def = asker(query)->def;
    space_line shot = weapons_line_between(def, cover_peek_place(spot, def), query->target);
    return is_clear(query, shot.from, shot.to, shot.from_height, shot.to_height, RAY_SHOT);
}

static double protects(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    world *w = world_of(query);
    const body_def *def = asker(query)->def;
    w->work += (int64_t)3 * RAY_WORK;
    if (!weapons_sheltered(w, def, spot->at, query->target) ||
        !battlefield_shelters(query->tools->scene, query->agent, spot->at))
        return 0;
    vec2 across = vec2_right(vec2_unit(place_sub(query->target, spot->at)));
    int safe = 1;
    for (int sign = -1; sign <= 1; sign += 2)
        safe += weapons_sheltered(w, def, spot->at,
                                  place_along(query->target, across, sign * SIDESTEP));
    return safe / 3.0;
}

/* Whichever is less: how far the post is from an ally's line, or that ally from the post's. */
static double fire_distance(const post_query *query, const criterion *how, const post *spot) {
    (void)how;
    span own = {cover_peek_place(spot, asker(query)->def), query->target};
    double nearest = INFINITY;
    if (!query->tools->has_lines)
        battlefield_lines_of_fire(query->tools->scene, query->agent, true, &query->tools->lines);
    query->tools->has_lines = true;
    world_of(query)->work += query->tools->lines.count;
    ARRAY_EACH (const span, line, &query->tools->lines)
        nearest =
            min_of(nearest, min_of(span_distance(*line, own.from), span_distance(own, line->from)));
    return nearest;
}

/* Nothing beyond the curve's last point can change the score, so the flood stops there. */
static double walk_distance(const post_query *query, const criterion *how, const post *spot) {
    double range = how->curve.points[how->curve.count - 1].x;
    return reach_distance(query->tools->walks, query->agent, spot->at, range);
}

static double path_cost(const post_query *query, const criterion *how, const post *spot) {
    costed_path found = costed_path_find(query->tools->paths, query->agent, spot->at, how->costs);
    return found.failure ? NAN : found.cost;
}

const post_test POST_TESTS[] = {
    {"is_cover", .measure = is_cover},
    {"distance", distance, .unit = "metres"},
    {"focus_distance", focus_distance, .unit = "metres"},
    {"target_distance", target_distance, .unit = "metres"},
    {"height", height, .unit = "metres"},
    {"climb", climb, .unit = "metres"},
    {"progress", progress, .unit = "metres"},
    {"enemy_distance", enemy_distance, .unit = "metres"},
    {"focus_angle", focus_angle, .unit = "degrees"},
    {"same_side", .measure = same_side},
    {"light", .measure = light},
    {"beside_focus", .measure = beside_focus},
    {"room_ahead", room_ahead, .unit = "metres"},
    {"stays_beside", stays_beside, .unit = "metres"},
    {"reachable", .measure = reachable},
    {"in_my_group", .measure = in_my_group},
    {"free", .measure = is_free},
    {"ally_distance", ally_distance, .unit = "metres"},
    {"vector_angle", vector_angle, .unit = "degrees"},
    {"sees_focus", .measure = sees_focus},
    {"hidden", .measure = hidden},
    {"unseen", .measure = unseen},
    {"has_shot", .measure = has_shot},
    {"flanks", .measure = flanks},
    {"protects", protects, .protective = true},
    {"fire_distance", fire_distance, .unit = "metres"},
    {"walk_distance", walk_distance, .unit = "metres"},
    {"path_cost", path_cost, "cost", .dear = true},
    {.name = NULL},
};
