/* What a person, a bot, a recording or the host is pressing. Any agent can take input; its scripts
 * decide what that means. A change posts "input", and each action posts an event of its own name:
 * `at` is where it was aimed, and `amount` is 1 if it was aimed at all. */
#ifndef SKULK_WORLD_INPUTS_H
#define SKULK_WORLD_INPUTS_H

#include "world/world.h"

typedef struct inputs inputs;

extern const system_type INPUTS_SYSTEM;

typedef struct input {
    bool present;
    vec2 move; /* no longer than 1 */
    place aim; /* NaN when not aiming */
    ARRAY(name) held;
} input;

typedef enum button_kind { BUTTON_ACTION, BUTTON_HELD } button_kind;

/* An entry of inputs.lua. Only its kind matters to the world: the rest is for the viewer. */
typedef struct button_def {
    const value *entry;
    button_kind kind;
    const value *key, *pad, *toggle_key, *toggle_pad, *doc; /* strings, or NULL */
    bool aimed, repeats, hint;
} button_def;

inputs *inputs_create(world *w);

const button_def *inputs_buttons(const inputs *all, int *count);

const input *inputs_of(const inputs *all, agent_id id);

/* Replaces an agent's input with { move_x = 1, crouch = true, ... }; NULL lets go of the agent. */
bool inputs_set(inputs *all, const reader *in, agent_id id, const value *table);

#endif
