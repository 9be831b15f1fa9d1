/* What lies within an agent's reach. */
#include "grid/touch.h"
#include "world/agents.h"

bool agents_can_touch_place(const world *w, agent_id id, vec2 at, double arm) {
    const body *b = world_body(w, id);
    return vec2_distance(b->position, at) <= arm &&
           touch_reaches(w->grid, b->position, at, body_hand(b));
}

bool agents_can_touch(const world *w, agent_id id, agent_id other, double arm) {
    return world_alive(w, other) && world_body(w, other)->kind != BODY_NONE &&
           (other == id || agents_can_touch_place(w, id, world_body(w, other)->position, arm));
}

bool agents_strike(world *w, agent_id id, agent_id victim, double damage, double arm) {
    if (!agents_can_touch(w, id, victim, arm)) return false;
    agents_damage(w, victim, damage, id);
    return true;
}

agent_id agents_foe_within(world *w, agent_id id, double arm, neighbour_list *near) {
    agent_id nearest = NOBODY;
    world_near_of(w, world_enemies(w, id), world_body(w, id)->position, arm, near);
    ARRAY_EACH (const neighbour, each, near) {
        const agent *other = &w->agents.items[each->slot];
        if (other->id == id || w->bodies.items[each->slot].concealed ||
            !agents_can_touch(w, id, other->id, arm))
            continue;
        nearest = other->id;
        arm = vec2_distance(world_body(w, id)->position, each->position);
    }
    return nearest;
}

name agents_use_point(world *w, agent_id id, double arm) {
    vec2 hand = world_body(w, id)->position;
    const point *nearest = NULL;
    ARRAY_EACH (const point, each, &w->places.points) {
        if (!each->name || !agents_can_touch_place(w, id, each->at, arm)) continue;
        nearest = each;
        arm = vec2_distance(hand, each->at);
    }
    if (!nearest) return NULL;
    world_post(w, (event){world_name(w, "used"), nearest->name, id, .at = nearest->at});
    return nearest->name;
}
