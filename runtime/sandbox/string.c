/* The string library, but for formatting and searching. Letters are those of ASCII. */
#include "sandbox/internal.h"

#include "sandbox/text.h"

#include <limits.h>
#include <string.h>

/* How many bytes lie at or before a position, which counts from the end if it is negative. */
static size_t end_offset(lua_Integer position, size_t size) {
    if (position >= 0) return (lua_Unsigned)position < size ? (size_t)position : size;
    return position < -(lua_Integer)size ? 0 : (size_t)((lua_Integer)size + position + 1);
}

size_t sandbox_start_offset(lua_Integer position, size_t size) {
    size_t through = end_offset(position, position > 0 ? size + 2 : size);
    return through > 0 ? through - 1 : 0;
}

static int string_len(lua_State *L) {
    size_t size;
    luaL_checklstring(L, 1, &size);
    lua_pushinteger(L, (lua_Integer)size);
    return 1;
}

static int string_sub(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    size_t start = sandbox_start_offset(luaL_checkinteger(L, 2), size);
    size_t end = end_offset(luaL_optinteger(L, 3, -1), size);
    if (start > end) start = end;
    lua_pushlstring(L, text + start, end - start);
    return 1;
}

static int string_byte(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    lua_Integer first = luaL_optinteger(L, 2, 1);
    size_t start = sandbox_start_offset(first, size),
           end = end_offset(luaL_optinteger(L, 3, first), size);
    if (start >= end) return 0;
    if (end - start > MOST_VALUES)
        return luaL_error(L, "string slice too long: the most is %d bytes", MOST_VALUES);
    int count = (int)(end - start);
    sandbox_charge(L, count);
    luaL_checkstack(L, count, NULL);
    for (size_t i = start; i < end; i++)
        lua_pushinteger(L, (unsigned char)text[i]);
    return count;
}

static int string_char(lua_State *L) {
    int count = lua_gettop(L);
    text_builder text;
    text_begin(&text, L);
    for (int i = 1; i <= count; i++) {
        lua_Integer code = luaL_checkinteger(L, i);
        luaL_argcheck(L, code >= 0 && code <= UCHAR_MAX, i, "value out of range");
        *text_extend(&text, 1) = (char)code;
    }
    text_push(&text);
    return 1;
}

/* Starts a text as a copy of the first argument, to be changed byte by byte. */
static void begin_with_argument(text_builder *text, lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    sandbox_charge(L, (int64_t)(size / BYTES_EXAMINED));
    text_begin(text, L);
    text_add(text, bytes, size);
}

static int change_case(lua_State *L, char from, char to) {
    text_builder text;
    begin_with_argument(&text, L);
    for (char *c = text.bytes; c < text.bytes + text.size; c++)
        if (*c >= from && *c <= from + ('z' - 'a')) *c = (char)(*c - from + to);
    text_push(&text);
    return 1;
}

static int string_lower(lua_State *L) {
    return change_case(L, 'A', 'a');
}

static int string_upper(lua_State *L) {
    return change_case(L, 'a', 'A');
}

static int string_reverse(lua_State *L) {
    text_builder text;
    begin_with_argument(&text, L);
    const char *original = lua_tostring(L, 1);
    for (size_t i = 0; i < text.size; i++)
        text.bytes[i] = original[text.size - 1 - i];
    text_push(&text);
    return 1;
}

static int string_rep(lua_State *L) {
    size_t size, separator_size;
    const char *piece = luaL_checklstring(L, 1, &size);
    lua_Integer count = luaL_checkinteger(L, 2);
    const char *separator = luaL_optlstring(L, 3, "", &separator_size);
    size_t period = size + separator_size, total = 0;
    if (count > 0 && period > 0)
        total = (lua_Unsigned)count > SIZE_MAX / period ? SIZE_MAX
                                                        : (size_t)count * period - separator_size;

    text_builder text;
    text_begin(&text, L);
    char *bytes = text_extend(&text, total);
    if (total >= size) memcpy(bytes, piece, size);
    if (total >= period) memcpy(bytes + size, separator, separator_size);
    for (size_t done = period; done < total; done *= 2)
        memcpy(bytes + done, bytes, done < total - done ? done : total - done);
    text_push(&text);
    return 1;
}

void sandbox_add_string(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"byte", string_byte},   {"char", string_char},   {"len", string_len},
        {"lower", string_lower}, {"rep", string_rep},     {"reverse", string_reverse},
        {"sub", string_sub},     {"upper", string_upper}, {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
    sandbox_add_format(L);
    sandbox_add_search(L);
}
