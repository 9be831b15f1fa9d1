#include "script/binding.h"

const luaL_Reg WEAPON_METHODS[] = {{NULL, NULL}};
