/* string.find, match, gmatch and gsub. */
#include "sandbox/internal.h"

#include "sandbox/pattern.h"
#include "sandbox/text.h"
#include "sandbox/view.h"

#include <string.h>

typedef struct search {
    matcher m;
    bool anchored;
    const char *start, *end; /* of the latest match; `end` is NULL before the first */
} search;

static void begin_search(search *s, lua_State *L, int subject, int pattern) {
    size_t size;
    s->m.L = L;
    s->m.subject = luaL_checklstring(L, subject, &size);
    s->m.subject_end = s->m.subject + size;
    s->m.pattern = luaL_checklstring(L, pattern, &size);
    s->m.pattern_end = s->m.pattern + size;
    s->m.capture_count = 0;
    s->anchored = false;
    s->start = s->end = NULL;
}

static void obey_anchor(search *s) {
    s->anchored = *s->m.pattern == '^';
    s->m.pattern += s->anchored;
}

static size_t subject_size(const search *s) {
    return (size_t)(s->m.subject_end - s->m.subject);
}

/* The offset that the optional third argument asks for. */
static size_t first_offset(const search *s) {
    return sandbox_start_offset(luaL_optinteger(s->m.L, 3, 1), subject_size(s));
}

/* An empty match right at the end of the latest one does not count. */
static bool find_match(search *s, size_t offset) {
    for (; offset <= subject_size(s); offset++) {
        const char *start = s->m.subject + offset, *end = pattern_match(&s->m, start);
        if (end && end != s->end) {
            s->start = start;
            s->end = end;
            return true;
        }
        if (s->anchored) break;
    }
    return false;
}

static bool find_plain(search *s, size_t offset) {
    size_t size = (size_t)(s->m.pattern_end - s->m.pattern);
    for (; offset + size <= subject_size(s); offset++) {
        const char *start = s->m.subject + offset;
        bool may_match = size == 0 || *start == *s->m.pattern;
        if (may_match || offset % BYTES_EXAMINED == 0)
            sandbox_charge(s->m.L, 1 + (may_match ? (int64_t)(size / BYTES_COPIED) : 0));
        if (may_match && memcmp(start, s->m.pattern, size) == 0) {
            s->start = start;
            s->end = start + size;
            return true;
        }
    }
    return false;
}

static bool has_magic(const search *s) {
    static const char MAGIC[] = "^$*+?.([%-";
    for (const char *at = s->m.pattern; at < s->m.pattern_end; at++) {
        sandbox_charge(s->m.L, 1);
        if (memchr(MAGIC, *at, sizeof MAGIC - 1)) return true;
    }
    return false;
}

/* With no captures, the whole match stands in for the first. */
static void push_capture(const search *s, int index) {
    lua_State *L = s->m.L;
    capture taken = {s->start, s->end, false};
    if (index < s->m.capture_count)
        taken = s->m.captures[index];
    else if (index > 0)
        luaL_error(L, "invalid capture index %%%d in replacement string", index + 1);

    if (!taken.end)
        luaL_error(L, "unfinished capture");
    else if (taken.is_position)
        lua_pushinteger(L, taken.start - s->m.subject + 1);
    else
        lua_pushlstring(L, taken.start, (size_t)(taken.end - taken.start));
}

static int push_captures(const search *s) {
    int count = s->m.capture_count > 0 ? s->m.capture_count : 1;
    luaL_checkstack(s->m.L, count, NULL);
    for (int i = 0; i < count; i++)
        push_capture(s, i);
    return count;
}

static int return_nil(lua_State *L) {
    lua_pushnil(L);
    return 1;
}

static int string_find(lua_State *L) {
    search s;
    begin_search(&s, L, 1, 2);
    bool plain = lua_toboolean(L, 4) || !has_magic(&s);
    if (!plain) obey_anchor(&s);
    if (!(plain ? find_plain : find_match)(&s, first_offset(&s))) return return_nil(L);
    lua_pushinteger(L, s.start - s.m.subject + 1);
    lua_pushinteger(L, s.end - s.m.subject);
    return 2 + (s.m.capture_count > 0 ? push_captures(&s) : 0);
}

static int string_match(lua_State *L) {
    search s;
    begin_search(&s, L, 1, 2);
    obey_anchor(&s);
    return find_match(&s, first_offset(&s)) ? push_captures(&s) : return_nil(L);
}

typedef struct gmatch_progress {
    size_t offset;
    bool has_matched;
} gmatch_progress;

static int step_gmatch(lua_State *L) {
    gmatch_progress *progress = lua_touserdata(L, lua_upvalueindex(3));
    search s;
    begin_search(&s, L, lua_upvalueindex(1), lua_upvalueindex(2));
    if (progress->has_matched) s.end = s.m.subject + progress->offset;
    if (!find_match(&s, progress->offset)) return 0;
    *progress = (gmatch_progress){(size_t)(s.end - s.m.subject), true};
    return push_captures(&s);
}

static int string_gmatch(lua_State *L) {
    search s;
    begin_search(&s, L, 1, 2);
    gmatch_progress start = {first_offset(&s), false};
    lua_settop(L, 2);
    *(gmatch_progress *)lua_newuserdatauv(L, sizeof start, 0) = start;
    lua_pushcclosure(L, step_gmatch, 3);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_whole_match(text_builder *text, const search *s) {
    text_add(text, s->start, (size_t)(s->end - s->start));
}

static void add_template(text_builder *text, const search *s) {
    size_t size;
    const char *at = lua_tolstring(text->L, REPLACEMENT, &size), *end = at + size;
    for (const char *percent; (percent = memchr(at, '%', (size_t)(end - at))); at = percent + 2) {
        sandbox_charge(text->L, 2);
        text_add(text, at, (size_t)(percent - at));
        if (percent[1] == '%') {
            text_add(text, percent, 1);
        } else if (percent[1] == '0') {
            add_whole_match(text, s);
        } else if (percent[1] >= '1' && percent[1] <= '9') {
            push_capture(s, percent[1] - '1');
            text_add_value(text);
        } else {
            luaL_error(text->L, "invalid use of '%%' in replacement string");
        }
    }
    text_add(text, at, (size_t)(end - at));
}

/* From a function or a table. */
static void add_looked_up(text_builder *text, const search *s) {
    lua_State *L = text->L;
    if (lua_isfunction(L, REPLACEMENT)) {
        lua_pushvalue(L, REPLACEMENT);
        lua_call(L, push_captures(s), 1);
    } else {
        push_capture(s, 0);
        lua_gettable(L, REPLACEMENT);
    }
    if (lua_isstring(L, -1)) {
        text_add_value(text);
        return;
    }
    if (lua_toboolean(L, -1))
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    lua_pop(L, 1);
    add_whole_match(text, s);
}

static int string_gsub(lua_State *L) {
    search s;
    begin_search(&s, L, 1, 2);
    obey_anchor(&s);
    bool is_template = lua_isstring(L, REPLACEMENT);
    luaL_argexpected(L,
                     is_template || lua_isfunction(L, REPLACEMENT) || lua_istable(L, REPLACEMENT) ||
                         view_is(L, REPLACEMENT),
                     REPLACEMENT, "string/function/table");
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    if (s.anchored && most > 1) most = 1;

    text_builder text;
    text_begin(&text, L);
    const char *kept = s.m.subject;
    for (; count < most && find_match(&s, (size_t)(kept - s.m.subject)); count++) {
        text_add(&text, kept, (size_t)(s.start - kept));
        (is_template ? add_template : add_looked_up)(&text, &s);
        kept = s.end;
    }
    text_add(&text, kept, (size_t)(s.m.subject_end - kept));
    text_push(&text);
    lua_pushinteger(L, count);
    return 2;
}

void sandbox_add_search(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {
        {"find", string_find}, {"gmatch", string_gmatch},
        {"gsub", string_gsub}, {"match", string_match},
        {NULL, NULL},
    };
    luaL_setfuncs(L, FUNCTIONS, 0);
}
