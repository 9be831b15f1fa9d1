/* Running scripts' callbacks: the Lua side of world/callbacks.h. */
#ifndef SKULK_SCRIPT_CALLS_H
#define SKULK_SCRIPT_CALLS_H

#include "script/fields.h"

callbacks calls_interface(scripts *s);

/* Reports a fault that did not come from raising. */
void calls_report(void *self, const callback *what, const problem *cause);

/* Pushes { x, y, facing, peek }. */
void calls_push_post(lua_State *L, const post *spot);

#endif
