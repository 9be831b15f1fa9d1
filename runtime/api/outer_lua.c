/* The one file of libskulk.so that is linked outside the seal: see runtime/packaging/seal. */
#include "api/lua_clash.h"

#ifdef __ELF__
const linked_lua OUTER_LUA = {lua_newstate, lua_ident};
#else
const linked_lua OUTER_LUA = {NULL, NULL}; /* elsewhere, each library names the Lua that it calls */
#endif

FILE *const NO_STREAM = NULL;
