/* Lua's strings for the C texts that go back and forth all the time: the keys of tables, and names.
 * Lua would otherwise compare or hash the bytes at each crossing. These are caches by address, and
 * they keep their strings alive, so that no address comes to stand for another. */
#ifndef SKULK_SCRIPT_SPELLINGS_H
#define SKULK_SCRIPT_SPELLINGS_H

#include "base/names.h"

#include <lua.h>
#include <stdint.h>

enum { SPELLING_BITS = 9 };

typedef struct spelling {
    const void *from;
    const char *text;
    int reference; /* to the Lua string, in the registry */
} spelling;

typedef struct spellings {
    spelling to_lua[1 << SPELLING_BITS], to_c[1 << SPELLING_BITS];
} spellings;

void spellings_open(spellings *all, lua_State *L);

/* Notes that `from` stands for `text`, and for the string at `index`. */
void spelling_keep(spelling *slot, lua_State *L, int index, const void *from, const char *text);

static inline spelling *spelling_slot(spelling *cache, const void *from) {
    return &cache[(uint32_t)(uintptr_t)from * 0x9e3779b9U >> (32 - SPELLING_BITS)];
}

/* `text` must never change: it is a literal, or a name. */
static inline void spellings_push(spellings *all, lua_State *L, const char *text) {
    spelling *slot = spelling_slot(all->to_lua, text);
    if (slot->from == text) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, slot->reference);
    } else {
        lua_pushstring(L, text);
        spelling_keep(slot, L, -1, text, text);
    }
}

#endif
