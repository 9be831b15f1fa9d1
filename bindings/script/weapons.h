/* What the scripts' bindings and the host's say alike about a weapon. */
#ifndef SKULK_BINDINGS_WEAPONS_H
#define SKULK_BINDINGS_WEAPONS_H

#include "combat/weapons.h"

#include <lua.h>

/* Pushes all but its `data`, which each side copies in its own way. */
void push_weapon(lua_State *L, const weapon_state *held);

#endif
