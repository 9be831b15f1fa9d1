/* Builds a string for a script, within the sandbox's limits. Lua's own luaL_Buffer will not do: at
 * the heap limit it fails without collecting first, so garbage would decide the result. */
#ifndef SKULK_SANDBOX_TEXT_H
#define SKULK_SANDBOX_TEXT_H

#include <lua.h>

typedef struct text_builder {
    lua_State *L;
    int slot; /* on the stack, for the bytes once they have outgrown `first` */
    char *bytes;
    size_t size, capacity;
    char first[256];
} text_builder;

/* Pushes the slot, which must stay where it is. The stack above it is free to use. */
void text_begin(text_builder *text, lua_State *L);

/* Adds `size` bytes, for the caller to fill in. */
char *text_extend(text_builder *text, size_t size);

void text_add(text_builder *text, const char *bytes, size_t size);

/* Pops a value and adds it, as tostring() would write it. */
void text_add_value(text_builder *text);

void text_push(const text_builder *text);

#endif
