#include "base/lua_text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDEST_LINE = 99, INDENT = 2, ON_ONE_LINE = -1 };

void write_format(writer *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = (char *)writer_claim(out, size + 1);
    va_start(arguments, format);
    vsnprintf(room, size + 1, format, arguments);
    va_end(arguments);
    out->size--;
}

void write_lua_string(writer *out, const char *text, size_t size) {
    write_raw(out, "\"", 1);
    for (const char *each = text; each < text + size; each++) {
        if (*each == '"' || *each == '\\' || *each == '\n')
            write_format(out, "\\%c", *each == '\n' ? 'n' : *each);
        else if ((unsigned char)*each < ' ' || *each == 127)
            write_format(out, "\\%03d", *each);
        else
            write_raw(out, each, 1);
    }
    write_raw(out, "\"", 1);
}

/* With the fewest digits that read back as the same number, and as a float. */
static void write_lua_number(writer *out, double number) {
    if (!isfinite(number)) {
        write_format(out, "%s", isnan(number) ? "0 / 0" : number < 0 ? "-1 / 0" : "1 / 0");
        return;
    }
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    write_format(out, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

/* Lua reads the digits of the least integer as a float, since they overflow before the minus. */
static void write_lua_integer(writer *out, int64_t integer) {
    if (integer == INT64_MIN)
        write_format(out, "math.mininteger");
    else
        write_format(out, "%lld", (long long)integer);
}

static bool is_lua_name(const char *text) {
    static const char RESERVED[] = " and break do else elseif end false for function goto if in "
                                   "local nil not or repeat return then true until while ";
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    char word[16];
    snprintf(word, sizeof word, " %.12s ", text);
    return *text && !text[strspn(text, LETTERS)] && !strchr("0123456789", *text) &&
           !strstr(RESERVED, word);
}

void write_lua_key(writer *out, const char *key) {
    if (is_lua_name(key)) {
        write_format(out, "%s = ", key);
        return;
    }
    write_raw(out, "[", 1);
    write_lua_string(out, key, strlen(key));
    write_raw(out, "] = ", 4);
}

static void write_entry(writer *out, const value *entry, int depth) {
    if (entry->name) {
        write_lua_key(out, entry->name);
    } else if (entry->key) {
        write_raw(out, "[", 1);
        write_lua(out, entry->key, ON_ONE_LINE);
        write_raw(out, "] = ", 4);
    }
    write_lua(out, entry, depth);
}

static size_t line_width(const writer *out) {
    size_t width = 0;
    while (width < out->size && width <= WIDEST_LINE && out->bytes[out->size - 1 - width] != '\n')
        width++;
    return width;
}

void write_lua_lines(writer *out, const value *table, int depth) {
    write_raw(out, "{", 1);
    VALUE_EACH (entry, table) {
        write_format(out, "\n%*s", INDENT * (depth + 1), "");
        write_entry(out, entry, depth + 1);
        write_raw(out, ",", 1);
    }
    write_format(out, "\n%*s}", INDENT * depth, "");
}

static void write_lua_table(writer *out, const value *table, int depth) {
    size_t start = out->size;
    write_raw(out, "{", 1);
    VALUE_EACH (entry, table) {
        write_raw(out, " ", 1);
        write_entry(out, entry, ON_ONE_LINE);
        write_raw(out, entry->next ? "," : " ", 1);
        if (depth != ON_ONE_LINE && line_width(out) > WIDEST_LINE) break;
    }
    write_raw(out, "}", 1);
    if (depth == ON_ONE_LINE || table->count == 0 || line_width(out) <= WIDEST_LINE) return;

    out->size = start;
    write_lua_lines(out, table, depth);
}

void write_lua(writer *out, const value *v, int depth) {
    switch (v ? v->type : VALUE_FUNCTION) {
    case VALUE_BOOL: write_format(out, "%s", v->truth ? "true" : "false"); break;
    case VALUE_INTEGER: write_lua_integer(out, v->integer); break;
    case VALUE_NUMBER: write_lua_number(out, v->number); break;
    case VALUE_STRING: write_lua_string(out, v->text, v->size); break;
    case VALUE_TABLE: write_lua_table(out, v, depth); break;
    default: write_raw(out, "nil", 3); break;
    }
}
