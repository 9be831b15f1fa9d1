#include "movement/contact.h"

#include "grid/clearance.h"
#include "movement/encounter.h"

/* Overlaps ease apart, by this share of their depth each tick, and at up to this many metres a
 * second. One shallower than the slack, in metres, is left alone, so that a crowd comes to rest. */
static const double STIFFNESS = 0.3, FASTEST_PUSH = 2, SLACK = 0.01;

/* Two that have been deep in each other for this long are parted before anything else, and fast.
 * If that has not worked a little later, they are wedged, and the way out is onward. */
enum { LINGERING_TICKS = 28, WEDGED_TICKS = 38 };
static const double FASTEST_PARTING = 4;

/* Those speeds are for each metre of a radius above 1, since wider bodies sink deeper. */
static double step_at(const steering *s, int slot, double speed) {
    return speed * max_of(s->world->bodies.items[slot].def->radius, 1) * TICK_SECONDS;
}

/* It squeezes past even those that are going its way. */
static bool is_desperate(const traveller *t) {
    return stalled_seconds(t) >= t->manners->barge_after;
}

/* The direction in which two bodies are closing, if they are to slip past each other; or zero. */
static vec2 slipping_along(const traveller *a, const traveller *b, const nearby_body *near) {
    vec2 closing = vec2_sub(a->way, b->way), none = {0, 0};
    if (vec2_dot(closing, near->offset) <= 0) return none;
    if (!is_walking(a) && !is_walking(b)) return none;
    double radii = near->distance - near->gap;
    encounter kind = is_walking(a) ? encounter_with(a, b, radii) : encounter_with(b, a, radii);
    if (kind == ENCOUNTER_SETTLED) return none;
    if (kind == ENCOUNTER_SAME_WAY && !is_desperate(a) && !is_desperate(b)) return none;
    return vec2_unit(closing);
}

static vec2 straight_apart(int slot, const nearby_body *near) {
    if (near->distance > 0) return vec2_scale(near->offset, -1 / near->distance);
    /* On the very same spot, each pair parts along a line of its own. */
    return vec2_scale(vec2_from_angle(137.5 * (slot + near->slot)), slot < near->slot ? 1 : -1);
}

/* Two that are slipping past push each other only sideways, so neither is held back. */
static vec2 push_direction(const steering *s, int slot, const nearby_body *near) {
    const traveller *all = s->travellers.items;
    vec2 along = slipping_along(&all[slot], &all[near->slot], near);
    if (along.x == 0 && along.y == 0) return straight_apart(slot, near);
    vec2 right = vec2_right(along);
    return vec2_scale(right, vec2_dot(near->offset, right) > 0 ? -1 : 1);
}

/* Where straight apart is into a wall, it is along the wall instead. */
static vec2 parting_direction(const steering *s, int slot, const nearby_body *near, int ticks) {
    const traveller *own = &s->travellers.items[slot], *other = &s->travellers.items[near->slot];
    if (ticks >= WEDGED_TICKS && (is_walking(own) || is_walking(other)) &&
        vec2_dot(own->way, other->way) <= 0)
        return vec2_unit(vec2_sub(own->way, other->way));
    const body *b = &s->world->bodies.items[slot];
    place apart =
        place_along(b->position, straight_apart(slot, near), step_at(s, slot, FASTEST_PARTING));
    return vec2_unit(
        place_sub(space_slide(s->world, b->position, apart, bulk_in(s, slot)), b->position));
}

/* Those who have waited longest give the least ground. */
static double weight(const traveller *t) {
    return t->manners->weight * (1 + 4 * min_of(stalled_seconds(t), t->manners->barge_after));
}

/* The share of an overlap that this body has to undo. */
static double share_of(const steering *s, int slot, const nearby_body *near) {
    const traveller *own = &s->travellers.items[slot], *other = &s->travellers.items[near->slot];
    const body *bodies = s->world->bodies.items;
    if (bodies[near->slot].kind == BODY_FIXED || bodies[near->slot].hosted) return 1;
    if (is_driven(own) == is_driven(other)) return weight(other) / (weight(own) + weight(other));
    if (is_driven(other)) return 1;
    /* A driven body gives a little only to one that stands deep in it, and may have no way out. */
    return !is_walking(other) && -near->gap > bodies[slot].def->radius / 4 ? 0.25 : 0;
}

vec2 contact_push(steering *s, int slot) {
    const agent *agents = s->world->agents.items;
    const traveller *own = &s->travellers.items[slot];
    nearby others;
    proximity_overlapping(s->proximity, slot, &others);
    vec2 push = {0, 0}, parting = {0, 0};
    for (int i = 0; i < others.count && others.bodies[i].gap < -SLACK; i++) {
        const nearby_body *near = &others.bodies[i];
        double share = share_of(s, slot, near);
        int ticks = overlaps_ticks(&s->overlaps, agents[slot].id, agents[near->slot].id);
        if (ticks >= LINGERING_TICKS)
            parting = vec2_along(parting, parting_direction(s, slot, near, ticks),
                                 -near->gap * (is_driven(own) ? share : 1));
        else
            push = vec2_along(push, push_direction(s, slot, near), -near->gap * share * STIFFNESS);
    }
    if (parting.x != 0 || parting.y != 0)
        return vec2_limit(parting, step_at(s, slot, FASTEST_PARTING));
    /* Before long, one that is desperate cannot be pushed off its way at all. */
    double give = clamp(1 + 2 * (own->manners->barge_after - stalled_seconds(own)), 0, 1);
    return vec2_limit(push, step_at(s, slot, give * FASTEST_PUSH));
}

static double excess_speed(vec2 velocity, const nearby_body *near) {
    if (near->distance == 0) return 0;
    return vec2_dot(velocity, near->offset) / near->distance - max_of(near->gap, 0) / TICK_SECONDS;
}

/* Whether sliding off one body, or along a wall, leads into another. */
static bool is_wedged(const steering *s, int slot, vec2 velocity, const nearby *others) {
    const body *b = &s->world->bodies.items[slot];
    place end = space_slide(s->world, b->position, place_along(b->position, velocity, TICK_SECONDS),
                            bulk_in(s, slot));
    vec2 slid = vec2_scale(place_sub(end, b->position), 1 / TICK_SECONDS);
    for (int i = 0; i < others->count; i++)
        if (excess_speed(slid, &others->bodies[i]) > 1e-6) return true;
    return false;
}

vec2 contact_block(steering *s, int slot, vec2 velocity) {
    nearby others;
    proximity_within(s->proximity, slot, vec2_length(velocity) * TICK_SECONDS, &others);
    /* Somebody who is making way is brushed aside. */
    int kept = 0;
    for (int i = 0; i < others.count; i++)
        if (s->travellers.items[others.bodies[i].slot].overruled != HINDRANCE_PLAYER)
            others.bodies[kept++] = others.bodies[i];
    others.count = kept;
    for (int i = 0; i < others.count; i++) {
        const nearby_body *near = &others.bodies[i];
        double excess = excess_speed(velocity, near);
        if (excess > 0) velocity = vec2_along(velocity, near->offset, -excess / near->distance);
    }
    return others.count > 0 && is_wedged(s, slot, velocity, &others) ? (vec2){0, 0} : velocity;
}
