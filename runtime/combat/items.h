/* Things that lie about, are carried, and fly. */
#ifndef SKULK_COMBAT_ITEMS_H
#define SKULK_COMBAT_ITEMS_H

#include "combat/clouds.h"
#include "world/world.h"

typedef struct items items;

extern const system_type ITEMS_SYSTEM;

typedef struct stack {
    name kind;
    int count;
} stack;

typedef struct inventory {
    ARRAY(stack) stacks;
    name in_hand; /* NULL only if it carries nothing but what is stowed */
} inventory;

items *items_create(world *w, clouds *smoke, afflictions *ills);

/* Fails, with a problem at `asker`, for a kind that items.lua lacks. */
bool items_check_carried(const items *all, const char *kind, const value *asker, problem *out);

void items_place(items *all, item lying);

/* All that is on the ground, oldest first. It lasts until something is placed or lifted. */
const item *items_lying(const items *all, int *count);

/* Takes one of those off the ground. */
item items_lift(items *all, const item *lying);

const inventory *items_carried(const items *all, agent_id id);
int items_count(const items *all, agent_id id, name kind);

/* Gives an agent new items, as many as it has room for. Returns that number. */
int items_supply(items *all, agent_id id, stack more);

/* Picks up the nearest item within reach that there is room for. Gives its kind, or NULL. */
name items_pick_up(items *all, agent_id id, double reach);

/* Takes what there is room for from the nearest body within reach that is not alive and has any:
 * what is stowed, or with `everything` the rest too. Gives how many items that was. */
int items_loot_body(items *all, agent_id id, double reach, bool everything);

/* The item of a kind that lies just where one was put; or NULL. */
const item *items_find(const items *all, name kind, place at);

/* Takes in hand the next kind that it carries, going round. */
void items_next(items *all, agent_id id);

/* Uses up a carried item, if its `use` agrees; or, for one with none, if it heals any hurt. False
 * from inside a `use`. */
bool items_consume(items *all, agent_id id, name kind);

/* Whether a throw would get to a place, and not fall short. */
bool items_can_throw(const items *all, name kind, place from, place target);

/* Adds to a list the clouds that things now in the air will make. */
typedef ARRAY(cloud_view) cloud_list;
void items_foresee_clouds(const items *all, cloud_list *coming);

/* Lobs a carried item, which falls short at its range or at a wall. False if none is carried. */
bool items_throw(items *all, agent_id id, name kind, place target);

#endif
