#include "script/binding.h"

const luaL_Reg SPEECH_METHODS[] = {{NULL, NULL}};
