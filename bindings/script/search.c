#include "script/binding.h"

const luaL_Reg SEARCH_METHODS[] = {{NULL, NULL}};
