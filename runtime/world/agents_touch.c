/* What lies within an agent's reach. */
#include "grid/ray.h"
#include "world/agents.h"

/* Cells of wall through which a point can be used: it may be set in one, but not lie behind it. */
static const double DEEPEST_POINT = 0.75;

bool agents_can_touch(const world *w, agent_id id, agent_id other, double arm) {
    if (!world_alive(w, other) || world_body(w, other)->kind == BODY_NONE) return false;
    vec2 from = world_body(w, id)->position, to = world_body(w, other)->position;
    return vec2_distance(from, to) <= arm && ray_wall_thickness(w->grid, from, to) == 0;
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
        double distance = vec2_distance(hand, each->at);
        if (!each->name || distance > arm ||
            ray_wall_thickness(w->grid, hand, each->at) > DEEPEST_POINT * w->grid->cell_size)
            continue;
        nearest = each;
        arm = distance;
    }
    if (!nearest) return NULL;
    world_post(w, (event){world_name(w, "used"), nearest->name, id, .at = nearest->at});
    return nearest->name;
}
