#include "source/typed.h"

#include "base/lua_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST_TABLE = 24 };

static const char SPACES[] = " \t\r\n", DIGITS[] = "0123456789";

static const char *past_spaces(const char *at) {
    return at + strspn(at, SPACES);
}

static const char *trimmed(arena *pool, const char *start, const char *end) {
    start = past_spaces(start);
    while (end > start && strchr(SPACES, end[-1]))
        end--;
    return arena_copy(pool, start, end > start ? (size_t)(end - start) : 0);
}

bool typed_is_number(const char *typed) {
    const char *first = typed + (*typed == '-');
    char *end;
    return *first && (*first == '.' || strchr(DIGITS, *first)) && isfinite(strtod(typed, &end)) &&
           !*end;
}

static bool is_literal(const char *typed) {
    return typed_is_number(typed) || !strcmp(typed, "true") || !strcmp(typed, "false");
}

/* ---- Text ---- */

/* A backslash that begins none of these stands for itself. */
static char read_escape(const char **at) {
    const char *next = *at;
    int code = 0;
    while (next < *at + 3 && *next >= '0' && *next <= '9')
        code = code * 10 + (*next++ - '0');
    if (next > *at && code < 256) return *at = next, (char)code;
    if (!**at || !strchr("\\\"'nt", **at)) return '\\';
    char letter = *(*at)++;
    return (char)(letter == 'n' ? '\n' : letter == 't' ? '\t' : letter);
}

/* Gives what follows the closing quote; or NULL if no whole string starts here. */
static const char *read_quoted(arena *pool, const char *at, bytes *out) {
    char quote = *at++;
    if (quote != '"' && quote != '\'') return NULL;
    const char *end = at;
    while (*end && *end != quote)
        end += *end == '\\' && end[1] ? 2 : 1;
    if (!*end) return NULL;
    char *text = arena_alloc(pool, (size_t)(end - at) + 1);
    size_t size = 0;
    while (at < end) {
        char next = *at++;
        text[size++] = (char)(next == '\\' ? read_escape(&at) : next);
    }
    *out = (bytes){(const uint8_t *)text, size};
    return end + 1;
}

bytes typed_text(arena *pool, const char *typed) {
    bytes inside;
    const char *rest = read_quoted(pool, typed, &inside);
    return rest && !*rest ? inside : (bytes){(const uint8_t *)typed, strlen(typed)};
}

static void write_text(writer *lua, bytes text) {
    write_lua_string(lua, (const char *)text.start, text.size);
}

/* ---- Paths ---- */

/* A key in brackets, or a bare one that runs up to any of `ends`. NULL if there is neither. */
static const char *read_step(arena *pool, const char *at, const char *ends, address_step *out) {
    at = past_spaces(at);
    if (*at != '[') {
        const char *end = at + strcspn(at, ends);
        *out = (address_step){trimmed(pool, at, end), 0};
        return *out->key ? end : NULL;
    }
    bytes key = {0};
    const char *start = past_spaces(at + 1), *end = read_quoted(pool, start, &key);
    size_t digits = strspn(start, DIGITS);
    *out = (address_step){(const char *)key.start, 0};
    if (!end && digits > 0 && digits < 10) {
        out->index = (int)strtol(start, NULL, 10) - 1;
        end = start + digits;
    }
    return end && *past_spaces(end) == ']' ? past_spaces(past_spaces(end) + 1) : NULL;
}

const char *typed_path(arena *pool, const char *line, address *out) {
    for (out->count = 0; out->count < DEEPEST_ADDRESS; line += *line == '.') {
        line = read_step(pool, line, ".[]={}\"',", &out->steps[out->count++]);
        if (!line || !*line || !strchr(".[=", *line)) return NULL;
        if (*line == '=') return trimmed(pool, line + 1, strchr(line, '\0'));
    }
    return NULL;
}

void typed_write_path(writer *out, address path) {
    for (const address_step *step = path.steps; step < path.steps + path.count; step++) {
        if (!step->key) {
            write_format(out, "[%d]", step->index + 1);
        } else if (*step->key && !strpbrk(step->key, ".[]={}\"', \t\r\n")) {
            write_format(out, "%s%s", step > path.steps ? "." : "", step->key);
        } else {
            write_format(out, "[");
            write_lua_string(out, step->key, strlen(step->key));
            write_format(out, "]");
        }
    }
}

/* ---- Tables ---- */

typedef struct typing {
    arena *pool;
    const char *at;
    writer *lua;
    problem *problem;
    bool all_text;
} typing;

static bool fail_here(const typing *in, const char *wanted) {
    if (!*in->at) return problem_set(in->problem, NULL, 0, "%s is missing at the end", wanted);
    return problem_set(in->problem, NULL, 0, "%s is missing before \"%.24s\"", wanted, in->at);
}

static bool read_entries(typing *in, char closing, int depth);

static bool read_value(typing *in, int depth) {
    bytes text;
    const char *start = past_spaces(in->at);
    in->at = read_quoted(in->pool, start, &text);
    if (in->at) return write_text(in->lua, text), true;
    in->at = start + 1;
    if (*start == '{') return read_entries(in, '}', depth + 1);
    if (*start == '"' || *start == '\'') return in->at = "", fail_here(in, "a closing quote");
    in->at = start + strcspn(start, ",{}=");
    const char *bare = trimmed(in->pool, start, in->at);
    if (!*bare) return fail_here(in, "a value");
    if (is_literal(bare) && !in->all_text)
        write_format(in->lua, "%s", bare);
    else
        write_lua_string(in->lua, bare, strlen(bare));
    return true;
}

static void read_key(typing *in) {
    address_step key;
    const char *rest = read_step(in->pool, in->at, "={}\"',", &key);
    if (!rest || *rest != '=') return;
    if (key.key)
        write_lua_key(in->lua, key.key);
    else
        write_format(in->lua, "[%d] = ", key.index + 1);
    in->at = rest + 1;
}

static bool read_entries(typing *in, char closing, int depth) {
    if (depth > DEEPEST_TABLE)
        return problem_set(in->problem, NULL, 0, "tables nest at most %d deep", DEEPEST_TABLE);
    const char *lead = "{ ";
    for (; *(in->at = past_spaces(in->at)) != closing; lead = ", ") {
        if (!*in->at) return fail_here(in, "a }");
        write_format(in->lua, "%s", lead);
        read_key(in);
        if (!read_value(in, depth)) return false;
        in->at = past_spaces(in->at);
        if (*in->at && *in->at != ',' && *in->at != closing) return fail_here(in, "a comma");
        in->at += *in->at == ',';
    }
    in->at += closing != '\0';
    write_format(in->lua, "%s", *lead == '{' ? "{}" : " }");
    return true;
}

static bool read_braced(typing in) {
    if (!read_value(&in, 0)) return false;
    return !*in.at ||
           problem_set(in.problem, NULL, 0, "the table ends before \"%.24s\"", past_spaces(in.at));
}

bool typed_data(arena *pool, const char *typed, writer *lua, problem *out) {
    if (*typed == '{') return read_braced((typing){pool, typed, lua, out, false});
    if (is_literal(typed))
        write_format(lua, "%s", typed);
    else
        write_text(lua, typed_text(pool, typed));
    return true;
}

bool typed_names(arena *pool, const char *typed, writer *lua, problem *out) {
    typing in = {pool, typed, lua, out, true};
    return *typed == '{' ? read_braced(in) : read_entries(&in, '\0', 0);
}

/* ---- Showing ---- */

static bool needs_quotes(const value *v, typed_as how) {
    const char *text = v->text;
    if (v->size == 0 || strchr("\"' ", *text) || text[v->size - 1] == ' ' || !strcmp(text, "nil"))
        return true;
    for (size_t i = 0; i < v->size; i++)
        if ((unsigned char)text[i] < ' ') return true;
    if (how == AS_LIST_ITEM) return strpbrk(text, ",{}=");
    return how == AS_DATA && (is_literal(text) || *text == '{' || strchr(text, '='));
}

void typed_write_value(writer *out, const value *v, typed_as how) {
    if (v->type == VALUE_STRING && !needs_quotes(v, how))
        write_raw(out, v->text, v->size);
    else
        write_lua(out, v, 0);
}
