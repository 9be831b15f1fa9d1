#include "tactics/hazards.h"

#include "combat/afflictions.h"
#include "world/space.h"

enum { PLANNING_TICKS = 4, WAYS_OUT = 12, MOST_LEAPS = 24 };

/* In metres: how far along its path a walker looks, the steps in which it does, and those in which
 * it looks for a way out; and how far it may stray from its path at a corner. */
static const double LOOK_AHEAD = 6, STRIDE = 0.25, LEAP = 0.5, SLIP = 0.35;

static const double COST_INSIDE = 50, LONGEST_DETOUR = 25;

struct hazards {
    const battlefield *scene;
    const senses *senses;
    const clouds *clouds;
    const items *items;
    costed_paths *finder;
    cloud_list known; /* those that there are, and then those that are on their way */
    int present;
    neighbour_list near;
    path_costs costs; /* its shapes are the hazards of the agent in hand... */
    double berth;     /* ...and this is the gap that it keeps from them */
};

hazards *hazards_create(const battlefield *scene, const senses *perception, const clouds *present,
                        const items *things, costed_paths *finder) {
    hazards *all = NEW(scene->world->memory, hazards);
    *all = (hazards){scene, perception, present, things, finder, .costs.detour = LONGEST_DETOUR};
    return all;
}

/* It knows where its own side has thrown something. Any other cloud takes it a moment to notice. */
static bool deters(const hazards *all, int index, agent_id id) {
    const world *w = all->scene->world;
    const cloud_view *each = &all->known.items[index];
    const steering_def *manners = steering_manners(all->scene->steering, id);
    relation maker = world_has(w, each->maker)
                         ? world_relation(w, world_agent(w, id), world_agent(w, each->maker))
                         : RELATION_NEUTRAL;
    if (maker != RELATION_ALLY && (index >= all->present || each->age < manners->hazard_delay))
        return false;
    const value *shunned = value_get(manners->avoid_clouds, each->kind);
    return cloud_harms(w, each, id) || (maker == RELATION_HOSTILE && shunned && shunned->truth &&
                                        !senses_is_bold(all->senses, id));
}

/* Lists those that deter it, each as wide as the berth that it gives them. */
static void size_up(hazards *all, agent_id id, const steering_def *manners) {
    double berth = world_body(all->scene->world, id)->def->radius + manners->hazard_margin;
    path_costs *costs = &all->costs;
    all->berth = manners->hazard_margin;
    costs->shape_count = 0;
    for (int i = 0; i < all->known.count && costs->shape_count < MOST_SHAPES; i++) {
        const cloud_view *each = &all->known.items[i];
        if (deters(all, i, id))
            costs->shapes[costs->shape_count++] =
                (costly_shape){each->at, each->at, each->radius + berth, COST_INSIDE};
    }
}

/* Whether all that shelters a place from a cloud is a door, which anybody may open, or a corner. */
static bool is_barely_sheltered(const world *w, place cloud, place at) {
    vec2 aside = vec2_right(vec2_unit(place_sub(at, cloud)));
    return space_can_slide(w, space_floor(w, cloud), at, bulk_round(0)) ||
           outbreak_can_get(w, cloud, place_along(at, aside, SLIP)) ||
           outbreak_can_get(w, cloud, place_along(at, aside, -SLIP));
}

/* The metres by which a place is inside the worst of them; 0 if it is in none. */
static double depth_at(const hazards *all, place at) {
    const world *w = all->scene->world;
    double depth = 0;
    for (int i = 0; i < all->costs.shape_count; i++) {
        const costly_shape *each = &all->costs.shapes[i];
        double inside = each->radius - place_distance(each->from, at);
        if (inside <= depth) continue;
        if (outbreak_can_get(w, each->from, at))
            depth = inside;
        else if (is_barely_sheltered(w, each->from, at))
            depth = max_of(depth, min_of(inside, all->berth));
    }
    return depth;
}

/* The metres along some corners at which a walker would be deeper in than this; or INFINITY. There
 * is no stopping on a link, so one that leads in counts from its start. */
static double entry(const hazards *all, place from, const itinerary *corners, double depth,
                    double farthest) {
    double walked = 0;
    ARRAY_EACH (const waymark, corner, corners) {
        double length = place_distance(from, corner->at);
        int strides = (int)(length / STRIDE) + 1;
        for (int i = 1; i <= strides; i++) {
            double share = (double)i / strides, so_far = walked + share * length;
            if (corner->link) so_far = walked;
            if (so_far > farthest) return INFINITY;
            if (depth_at(all, place_lerp(from, corner->at, share)) > depth) return so_far;
        }
        walked += length;
        from = corner->at;
    }
    return INFINITY;
}

/* The way to set off on the straight run that gets it out with least harm. A run slides along a
 * wall, and one that a corner ends inside is no way out. With none, it stays where it is. */
static vec2 way_out(const hazards *all, agent_id id, double allowed) {
    const world *w = all->scene->world;
    place here = world_body(w, id)->position;
    vec2 best = {0, 0};
    double least = INFINITY;
    for (int i = 0; i < WAYS_OUT; i++) {
        vec2 way = vec2_from_angle(360.0 * i / WAYS_OUT), first = {0, 0};
        place at = here;
        double harm = 0, depth = INFINITY;
        for (int leap = 0; leap < MOST_LEAPS && depth > allowed && harm < least; leap++) {
            place next = space_slide(w, at, place_along(at, way, LEAP), bulk_of(w, id));
            bool cornered = place_distance(at, next) < LEAP / 2;
            if (leap == 0) first = place_sub(next, at);
            at = next;
            depth = depth_at(all, at);
            harm += depth;
            if (cornered) break;
        }
        if (depth > allowed || harm >= least) continue;
        least = harm;
        best = vec2_unit(first);
    }
    return best;
}

static bool go_round(hazards *all, agent_id id, place goal, double depth) {
    const world *w = all->scene->world;
    if (!world_turn_of(w, slot_of(id), PLANNING_TICKS) || depth_at(all, goal) > depth) return false;
    costed_path found = costed_path_find(all->finder, id, goal, &all->costs);
    if (found.failure ||
        !isinf(entry(all, world_body(w, id)->position, found.points, depth, INFINITY)))
        return false;
    steering_divert(all->scene->steering, id, found.points);
    return true;
}

static void keep_clear(hazards *all, agent_id id) {
    const world *w = all->scene->world;
    const body *b = world_body(w, id);
    steering *s = all->scene->steering;
    const steering_def *manners = steering_manners(s, id);
    bool making_way = steering_hindrance(s, id) == HINDRANCE_PLAYER;
    if (!b->alive || b->kind != BODY_MOBILE || manners->hazard_speed == 0 ||
        (steering_is_driven(s, id) && !making_way) || senses_sight_range(all->senses, id) <= 0)
        return;
    size_up(all, id, manners);

    /* A path may graze the berth, and one who waits may stand in it. */
    double depth = depth_at(all, b->position), allowed = manners->hazard_margin / 2;
    if (depth > manners->hazard_margin) {
        vec2 out = way_out(all, id, manners->hazard_margin);
        if (out.x != 0 || out.y != 0)
            steering_overrule(s, id, vec2_scale(out, manners->hazard_speed), HINDRANCE_IN_HAZARD);
        return;
    }
    allowed = max_of(allowed, depth);
    double stopping = vec2_dot(b->velocity, b->velocity) / max_of(b->def->acceleration, 1) / 2;
    /* Nobody steps into one to make way for a player. */
    vec2 way = vec2_unit(w->intents.items[slot_of(id)].velocity);
    if (making_way && depth_at(all, place_along(b->position, way, stopping + STRIDE)) > allowed) {
        steering_overrule(s, id, (vec2){0, 0}, HINDRANCE_HAZARD_AHEAD);
        return;
    }
    const itinerary *corners = steering_corners(s, id);
    double ahead = entry(all, b->position, corners, allowed, LOOK_AHEAD);
    if (isinf(ahead) || go_round(all, id, corners->items[corners->count - 1].at, allowed)) return;
    if (ahead <= stopping + manners->hazard_margin + 2 * STRIDE)
        steering_overrule(s, id, (vec2){0, 0}, HINDRANCE_HAZARD_AHEAD);
}

static void step(void *self) {
    hazards *all = self;
    world *w = all->scene->world;
    all->known.count = 0;
    for (cloud_view each; clouds_view(all->clouds, all->known.count, &each);)
        array_push(w->memory, &all->known, each);
    all->present = all->known.count;
    items_foresee_clouds(all->items, &all->known);
    for (int i = 0; i < all->known.count; i++) {
        const cloud_view *each = &all->known.items[i];
        world_near(w, each->at, each->radius + LOOK_AHEAD, &all->near);
        ARRAY_EACH (const neighbour, other, &all->near) {
            agent_id id = w->agents.items[other->slot].id;
            if (deters(all, i, id)) keep_clear(all, id);
        }
    }
}

const char *hazards_reason(const steering *s, agent_id id) {
    hindrance why = steering_hindrance(s, id);
    return why == HINDRANCE_IN_HAZARD      ? "getting out of it"
           : why == HINDRANCE_HAZARD_AHEAD ? "waiting, with no way round"
                                           : NULL;
}

const system_type HAZARDS_SYSTEM = {.name = "hazards", .step = step};
