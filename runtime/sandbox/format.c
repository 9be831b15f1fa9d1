/* string.format, with no addresses and one spelling of NaN. */
#include "sandbox/internal.h"

#include "sandbox/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CONVERSION_COST = 20, MOST_FLAGS = 5, LONGEST_NUMBER = DBL_MAX_10_EXP + 128 };

/* One directive, such as %-8.3f. */
typedef struct directive {
    char flags[MOST_FLAGS + 1];
    int width, precision; /* the precision is -1 if there is none */
    char letter;
} directive;

/* At most two digits, which bounds what one directive can write. */
static int read_count(const char **at) {
    int count = 0;
    for (int digits = 0; digits < 2 && **at >= '0' && **at <= '9'; digits++)
        count = count * 10 + (*(*at)++ - '0');
    return count;
}

static bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c);
}

/* C leaves the other combinations undefined. */
static bool is_valid(const directive *d) {
    const char *flags = "-";
    if (is_one_of(d->letter, "aAeEfgG")) flags = "-+ #0";
    if (is_one_of(d->letter, "di")) flags = "-+ 0";
    if (is_one_of(d->letter, "oxX")) flags = "-#0";
    if (d->letter == 'u') flags = "-0";
    if (d->letter == 'q') return !d->flags[0] && d->width == 0 && d->precision < 0;
    if (d->letter == 'c' && d->precision >= 0) return false;
    return is_one_of(d->letter, "aAcdeEfgGiopsuxX") && !d->flags[strspn(d->flags, flags)];
}

/* `*at` is just past the percent sign. */
static directive read_directive(lua_State *L, const char **at) {
    const char *start = *at;
    directive d = {.precision = -1};
    for (int i = 0; i < MOST_FLAGS && is_one_of(**at, "-+ #0"); i++)
        d.flags[i] = *(*at)++;
    d.width = read_count(at);
    if (**at == '.') {
        ++*at;
        d.precision = read_count(at);
    }
    d.letter = *(*at)++;
    if (!is_valid(&d))
        luaL_error(L, "invalid conversion '%%%s' to 'format'",
                   lua_pushlstring(L, start, (size_t)(*at - start)));
    return d;
}

static void add_padded(text_builder *text, const directive *d, const char *bytes, size_t size) {
    size_t padding = (size_t)d->width > size ? (size_t)d->width - size : 0;
    bool on_the_left = strchr(d->flags, '-');
    if (on_the_left) text_add(text, bytes, size);
    if (padding > 0) memset(text_extend(text, padding), ' ', padding);
    if (!on_the_left) text_add(text, bytes, size);
}

/* `modifier` is C's length modifier for the one value that follows. */
static void add_printed(text_builder *text, const directive *d, const char *modifier, ...) {
    char format[MOST_FLAGS + 32], printed[LONGEST_NUMBER];
    /* A zero with a precision of none prints as nothing, which leaves out a width of 0. */
    int used = snprintf(format, sizeof format, "%%%s%.0d", d->flags, d->width);
    if (d->precision >= 0)
        used += snprintf(format + used, sizeof format - (size_t)used, ".%d", d->precision);
    snprintf(format + used, sizeof format - (size_t)used, "%s%c", modifier, d->letter);

    va_list value;
    va_start(value, modifier);
    int size = vsnprintf(printed, sizeof printed, format, value);
    va_end(value);
    sandbox_charge(text->L, CONVERSION_COST + size);
    if (size > 0) text_add(text, printed, (size_t)size);
}

static void add_quoted_string(text_builder *text, const char *bytes, size_t size) {
    text_add(text, "\"", 1);
    for (size_t i = 0; i < size; i++) {
        unsigned char c = (unsigned char)bytes[i];
        bool is_control = c != '\n' && (c < ' ' || c == 127);
        if (is_control || is_one_of(bytes[i], "\"\\\n")) text_add(text, "\\", 1);
        if (is_control) {
            bool digit_follows = is_one_of(bytes[i + 1], "0123456789");
            add_printed(text, &(directive){.precision = digit_follows ? 3 : 1, .letter = 'd'}, "",
                        c);
        } else {
            text_add(text, bytes + i, 1);
        }
    }
    text_add(text, "\"", 1);
}

static void add_word(text_builder *text, const char *word) {
    text_add(text, word, strlen(word));
}

static void add_float_literal(text_builder *text, double x) {
    if (isnan(x))
        add_word(text, "(0/0)");
    else if (isinf(x))
        add_word(text, x > 0 ? "1e9999" : "-1e9999");
    else
        add_printed(text, &(directive){.precision = -1, .letter = 'a'}, "", x);
}

/* Writes the value as Lua source that would read back the same. */
static void add_literal(text_builder *text, int argument) {
    lua_State *L = text->L;
    int type = lua_type(L, argument);
    if (type == LUA_TSTRING) {
        add_quoted_string(text, lua_tostring(L, argument), lua_rawlen(L, argument));
    } else if (type == LUA_TNUMBER && !lua_isinteger(L, argument)) {
        add_float_literal(text, lua_tonumber(L, argument));
    } else if (lua_tointeger(L, argument) == LUA_MININTEGER) {
        add_word(text, "0x8000000000000000"); /* in decimal it would read back as a float */
    } else {
        bool has_literal = type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TNIL;
        luaL_argcheck(L, has_literal, argument, "value has no literal form");
        lua_pushvalue(L, argument);
        text_add_value(text);
    }
}

static void add_string(text_builder *text, const directive *d, int argument) {
    size_t size;
    const char *bytes = sandbox_tostring(text->L, argument, &size);
    if (d->precision >= 0 && size > (size_t)d->precision) size = (size_t)d->precision;
    add_padded(text, d, bytes, size);
    lua_pop(text->L, 1);
}

static void add_float(text_builder *text, const directive *d, double x) {
    if (isnan(x))
        add_padded(text, d, "nan", 3);
    else
        add_printed(text, d, "", x);
}

static void add_argument(text_builder *text, const directive *d, int argument) {
    lua_State *L = text->L;
    switch (d->letter) {
    case 's':
    case 'p': add_string(text, d, argument); break;
    case 'q': add_literal(text, argument); break;
    case 'c': add_padded(text, d, &(char){(char)luaL_checkinteger(L, argument)}, 1); break;
    case 'd':
    case 'i': add_printed(text, d, "ll", (long long)luaL_checkinteger(L, argument)); break;
    case 'o':
    case 'u':
    case 'x':
    case 'X': add_printed(text, d, "ll", (unsigned long long)luaL_checkinteger(L, argument)); break;
    default: add_float(text, d, luaL_checknumber(L, argument));
    }
}

static int string_format(lua_State *L) {
    int arguments = lua_gettop(L), argument = 1;
    size_t size;
    const char *at = luaL_checklstring(L, 1, &size), *end = at + size;
    text_builder text;
    text_begin(&text, L);
    for (const char *percent; (percent = memchr(at, '%', (size_t)(end - at)));) {
        text_add(&text, at, (size_t)(percent - at));
        at = percent + 1;
        if (*at == '%') {
            text_add(&text, at++, 1);
            continue;
        }
        argument++;
        luaL_argcheck(L, argument <= arguments, argument, "no value");
        sandbox_charge(L, 1);
        directive d = read_directive(L, &at);
        add_argument(&text, &d, argument);
    }
    text_add(&text, at, (size_t)(end - at));
    text_push(&text);
    return 1;
}

void sandbox_add_format(lua_State *L) {
    lua_pushcfunction(L, string_format);
    lua_setfield(L, -2, "format");
}
