/* Turns an error into a message with the whole file name and the line, and a traceback. */
#include "sandbox/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES_SEARCHED = 64 };

/* Finds the next script function at or outside `*level`, and steps past it. */
static bool next_script_frame(lua_State *L, int *level, lua_Debug *frame) {
    while (*level < FRAMES_SEARCHED && lua_getstack(L, (*level)++, frame)) {
        lua_getinfo(L, "Sln", frame);
        if (frame->source[0] == '@') return true;
    }
    return false;
}

static const char *file_of(const lua_Debug *frame) {
    return frame->source + 1;
}

static void describe_frame(const lua_Debug *frame, problem *out) {
    problem_set(out, file_of(frame), frame->currentline, "in ");
    if (frame->name)
        problem_append(out, "function '%s'", frame->name);
    else if (frame->linedefined > 0)
        problem_append(out, "the function at line %d", frame->linedefined);
    else
        problem_append(out, "the file's top level");
}

static void write_traceback(lua_State *L, char *text, size_t size) {
    size_t used = 0;
    text[0] = '\0';
    lua_Debug frame;
    for (int level = 0; next_script_frame(L, &level, &frame);) {
        problem line;
        describe_frame(&frame, &line);
        bool fits = used + strlen(line.message) + sizeof "\n\n..." <= size;
        used += (size_t)snprintf(text + used, size - used, "%s%s", used ? "\n" : "",
                                 fits ? line.message : "...");
        if (!fits) return;
    }
}

/* If `text` starts with ":12: ", gives the line and what follows. */
static const char *after_line(const char *text, int *line) {
    if (text[0] != ':') return NULL;
    size_t digits = strspn(text + 1, "0123456789");
    if (digits == 0 || digits > 9 || strncmp(text + 1 + digits, ": ", 2) != 0) return NULL;
    *line = (int)strtol(text + 1, NULL, 10);
    return text + digits + 3;
}

/* The same, for a message that starts with the name `file`. */
static const char *after_place(const char *message, const char *file, int *line) {
    size_t length = strlen(file);
    return strncmp(message, file, length) == 0 ? after_line(message + length, line) : NULL;
}

/* As when it is passed on from a file that was required. Lua starts a cut name with dots. */
static bool has_whole_place(const char *message) {
    const char *ending = strstr(message, ".lua:");
    int line;
    return ending && after_line(ending + strlen(".lua"), &line) &&
           strncmp(message, "...", 3) != 0 && strcspn(message, " \n") > (size_t)(ending - message);
}

static void place_message(lua_State *L, const char *message, problem *out) {
    const char *file = NULL;
    int line = 0, level = 0;
    lua_Debug frame;
    while (next_script_frame(L, &level, &frame)) {
        if (!file) {
            file = file_of(&frame);
            line = frame.currentline;
        }
        const char *cause = after_place(message, frame.short_src, &line);
        if (!cause) continue;
        file = file_of(&frame);
        message = cause;
        break;
    }
    problem_set(out, has_whole_place(message) ? NULL : file, line, "%s", message);
}

void sandbox_locate(lua_State *L, problem *out) {
    place_message(L, "", out);
}

void sandbox_describe(sandbox *box, const char *message) {
    place_message(box->L, message, &box->fault.cause);
    write_traceback(box->L, box->fault.traceback, sizeof box->fault.traceback);
}

void sandbox_describe_error(sandbox *box) {
    lua_State *L = box->L;
    if (lua_type(L, -1) == LUA_TSTRING) {
        sandbox_describe(box, lua_tostring(L, -1));
        return;
    }
    problem text;
    problem_set(
        &text, NULL, 0,
        "an error was raised with a %s value. Give error() a string that says what is wrong.",
        luaL_typename(L, -1));
    sandbox_describe(box, text.message);
}

void sandbox_describe_syntax_error(lua_State *L, const char *file, problem *out) {
    const char *message = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "cannot compile";
    /* Lua keeps only the end of a long name. */
    size_t length = strlen(file), kept = LUA_IDSIZE - sizeof "...";
    int line = 0;
    const char *cause = after_place(message, file, &line);
    if (!cause && length > kept && strncmp(message, "...", 3) == 0)
        cause = after_place(message + 3, file + length - kept, &line);
    problem_set(out, file, line, "%s", cause ? cause : message);
}
