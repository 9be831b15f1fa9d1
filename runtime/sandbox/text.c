#include "sandbox/text.h"

#include "sandbox/internal.h"

#include <string.h>

void text_begin(text_builder *text, lua_State *L) {
    lua_pushnil(L);
    text->L = L;
    text->slot = lua_gettop(L);
    text->bytes = text->first;
    text->size = 0;
    text->capacity = sizeof text->first;
}

char *text_extend(text_builder *text, size_t size) {
    lua_State *L = text->L;
    size_t total = size > SIZE_MAX - text->size ? SIZE_MAX : text->size + size;
    sandbox_check_string_size(L, total);
    sandbox_charge(L, 1 + (int64_t)(size / BYTES_COPIED));
    if (total > text->capacity) {
        text->capacity = total > 2 * text->capacity ? total : 2 * text->capacity;
        char *larger = lua_newuserdatauv(L, text->capacity, 0);
        text->bytes = memcpy(larger, text->bytes, text->size);
        lua_replace(L, text->slot);
    }
    text->size = total;
    return text->bytes + total - size;
}

void text_add(text_builder *text, const char *bytes, size_t size) {
    if (size > 0) memcpy(text_extend(text, size), bytes, size);
}

void text_add_value(text_builder *text) {
    size_t size;
    const char *bytes = sandbox_tostring(text->L, -1, &size);
    text_add(text, bytes, size);
    lua_pop(text->L, 2);
}

void text_push(const text_builder *text) {
    lua_pushlstring(text->L, text->bytes, text->size);
}
