#include "tactics/ray_fans.h"

#include "world/footing.h"
#include "world/space.h"

enum { RINGS = 3, RAY_WORK = 12 };

/* Metres between a body and its cover. */
static const double STAND_OFF = 0.12;

/* The direction of one of `count` spokes. */
static vec2 spoke(const fan *shape, int index, int count) {
    return vec2_from_angle(shape->facing + 180 + shape->arc * ((index + 0.5) / count - 0.5));
}

void fan_follow_points(memory *owner, const fan *shape, post_list *found) {
    int spokes = (shape->count + RINGS - 1) / RINGS;
    for (int i = 0; i < shape->count; i++) {
        double distance = shape->inner + (shape->radius - shape->inner) * (i % RINGS) / (RINGS - 1);
        place at = place_along(shape->hub, spoke(shape, i / RINGS, spokes), distance);
        array_push(owner, found, (post){at, shape->facing, PEEK_NONE});
    }
}

/* The way into the face of a cell that a ray has met at `hit`. */
static vec2 into_face(const grid *map, place hit, vec2 direction) {
    vec2 at = grid_in_cells(map, place_xy(hit));
    bool upright = fabs(at.x - floor(at.x + 0.5)) < fabs(at.y - floor(at.y + 0.5));
    return upright ? (vec2){direction.x < 0 ? -1 : 1, 0} : (vec2){0, direction.y < 0 ? -1 : 1};
}

int64_t fan_cover(const world *w, const body_def *def, const fan *shape, post_list *found) {
    int first = found->count;
    for (int i = 0; i < shape->count; i++) {
        vec2 direction = spoke(shape, i, shape->count);
        space_line line = {shape->hub, place_along(shape->hub, direction, shape->radius),
                           def->crouched_chest, def->crouched_chest};
        double share = space_reach(w, line, RAY_SHOT);
        if (share >= 1) continue;
        place hit = place_lerp(line.from, line.to, share);
        vec2 inward = into_face(world_grid_at(w, hit), hit, direction);
        post made = {place_along(hit, inward, -def->radius - STAND_OFF), vec2_angle(inward),
                     PEEK_NONE};
        /* Near the hub, many rays meet the same stretch. */
        if ((found->count > first &&
             place_distance(found->items[found->count - 1].at, made.at) < def->radius) ||
            place_distance(made.at, shape->hub) < shape->inner ||
            !space_fits(w, made.at, bulk_round(def->radius)))
            continue;
        array_push(w->memory, found, made);
    }
    return (int64_t)RAY_WORK * shape->count;
}
