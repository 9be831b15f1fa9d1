/* Weapons on the ground. They lie among the items, so that a level lists both alike. */
#include "world/agents.h"
#include "world/armory.h"
#include "world/footing.h"

/* As it would be in the hand. It has no kind, and no ammunition, if the item is not a weapon. */
static gun gun_from(const weapons *all, const item *lying) {
    const weapon_def *def = weapon_named(all, lying->kind);
    if (!def) return (gun){0};
    return (gun){lying->kind, lying->rounds == AS_ISSUED ? def->magazine : lying->rounds,
                 .spare = lying->spare == AS_ISSUED ? def->spare : lying->spare};
}

static bool has_ammunition(const weapons *all, const item *lying) {
    gun found = gun_from(all, lying);
    return found.rounds + found.spare > 0;
}

bool weapons_drop(weapons *all, agent_id id) {
    gun *held = gun_of(all, id);
    if (!held->kind) return false;
    weapons_lower(all, id);
    items_place(all->items, (item){held->kind, world_body(all->world, id)->position, held->rounds,
                                   held->spare});
    *held = (gun){.last_shot = held->last_shot};
    return true;
}

typedef bool access_test(const world *w, agent_id id, vec2 at, double range);

static bool can_walk_to(const world *w, agent_id id, vec2 at, double range) {
    (void)range;
    const body *b = world_body(w, id);
    const nav *layer = nav_for(w->grid, b->def->radius);
    cell here, there;
    int64_t work = 0;
    return b->kind == BODY_MOBILE && footing_node(layer, b->position, &here, &work) &&
           nav_node_at(layer, at, &there) && nav_connected(layer, here, there);
}

static const item *nearest_loaded(const weapons *all, agent_id id, double range,
                                  access_test *can_get) {
    const body *b = world_body(all->world, id);
    int count;
    const item *lying = items_lying(all->items, &count), *nearest = NULL;
    for (int i = 0; i < count; i++) {
        double distance = vec2_distance(lying[i].at, b->position);
        /* Of two in one place the older wins, or a swap would only ever take back its own. */
        bool nearer = nearest ? distance < range : distance <= range;
        if (!nearer || !has_ammunition(all, &lying[i]) ||
            !can_get(all->world, id, lying[i].at, range))
            continue;
        nearest = &lying[i];
        range = distance;
    }
    return nearest;
}

const item *weapons_find(const weapons *all, agent_id id, double range) {
    return nearest_loaded(all, id, range, can_walk_to);
}

name weapons_take(weapons *all, agent_id id, double reach) {
    world *w = all->world;
    const item *nearest = nearest_loaded(all, id, reach, agents_can_touch_place);
    if (!nearest) return NULL;
    item taken = items_lift(all->items, nearest);
    gun found = gun_from(all, &taken), *held = gun_of(all, id);
    if (held->kind == found.kind) {
        held->spare = min_int(held->spare + found.rounds + found.spare, MOST_ROUNDS);
    } else {
        weapons_drop(all, id);
        found.last_shot = held->last_shot;
        *held = found;
    }
    world_post(w, (event){world_name(w, "picked_up"), taken.kind, id, .at = taken.at});
    return taken.kind;
}

void weapons_draw_lying(const weapons *all, canvas *out) {
    int count;
    const item *lying = items_lying(all->items, &count);
    for (int i = 0; i < count; i++) {
        if (!weapon_named(all, lying[i].kind)) continue;
        skulk_shape shape = marker(SKULK_STYLE_WEAPON, NOBODY, lying[i].kind);
        shape.amount = has_ammunition(all, &lying[i]);
        canvas_mark(out, shape, lying[i].at);
    }
}
