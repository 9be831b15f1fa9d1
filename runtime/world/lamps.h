/* The state of the level's lamps. Who may switch one, and what breaks it, is for scripts to say. */
#ifndef SKULK_WORLD_LAMPS_H
#define SKULK_WORLD_LAMPS_H

#include "world/light_map.h"

extern const system_type LAMPS_SYSTEM;

/* It shines if it is on and not broken. */
typedef struct lamp_state {
    name name; /* unique: the level's, or else one that is made from that and its number */
    bool on, broken;

    /* As the level has them, to tell what a new version has changed. */
    name written;
    place at;
    bool was_on;
} lamp_state;

typedef ARRAY(lamp_state) lamp_states;

typedef struct lamps {
    world *world;
    lamp_states states; /* in the order of the level's */
    light_map light;
} lamps;

/* The world keeps it too, as `lamps`. */
lamps *lamps_create(world *w);

/* Whether a word is the name of a lamp, or of its circuit. */
bool lamps_is_called(const lamps *all, int index, name word);

/* Fails, with a problem, unless some lamp is. */
bool lamps_check(const lamps *all, name word, const value *asker, problem *out);

/* Each posts an event if that is a change, and says whether it is. `by` may be nobody. */
bool lamps_switch(lamps *all, int index, bool on, agent_id by);
bool lamps_break(lamps *all, int index, bool broken, agent_id by);

/* Tells the scripts of each whole lamp that is within `splash` of the line along which a shot has
 * flown, or of the place where a throw has ended. `with` is the kind of weapon or item. */
typedef struct lamp_blow {
    place from, to;
    double height; /* of the line, above both */
    double splash;
    agent_id by;
    name with;
} lamp_blow;

void lamps_strike(lamps *all, const lamp_blow *hit);

#endif
