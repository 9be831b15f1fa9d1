/* A scenario that the viewer writes for a designer: a save, and a test that goes on from it. */
#include "api/api.h"
#include "base/lua_text.h"
#include "sim/save.h"

#include <stdio.h>
#include <string.h>

enum { SCENARIO_TICKS = 5 * SKULK_TICKS_PER_SECOND };

/* The commands that require "skulk" has a method for, with the keys that are its arguments. */
static const char *const METHODS[][5] = {
    {"input", "agent", "input"},
    {"noise", "kind", "x", "y", "agent"},
    {"teleport", "agent", "x", "y", "facing"},
    {"damage", "agent", "amount", "by", "kind"},
    {"send", "agent", "kind", "data"},
    {"set_cell", "column", "row", "symbol", "storey"},
    {"set_lamp", "lamp", "on", "broken"},
    {"remove", "agent"},
    {"set_bot", "agent", "bot"},
    {"force", "agent", "skill"},
    {"populate", "archetype", "count"},
    {"console", "code", "agent"},
    {"spawn"},
};

static void write_text(writer *out, const char *text) {
    write_lua_string(out, text, strlen(text));
}

/* A place stands for the two arguments x and y. */
static void write_place_of(writer *out, const value *command) {
    static const char *const KEYS[] = {"x", "y", "z"};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        write_format(out, "%s %s = ", i ? "," : "{", KEYS[i]);
        write_lua(out, value_get(command, KEYS[i]), 2);
    }
    write_format(out, " }");
}

/* `tick` is how far the scenario has stepped. */
static void write_call(writer *out, const value *command, int due, int *tick) {
    for (int i = 0; command && i < COUNT_OF(METHODS); i++) {
        const char *const *keys = METHODS[i];
        if (!command->name || strcmp(command->name, keys[0]) != 0) continue;
        if (due > *tick) write_format(out, "    world:step(%d)\n", due - *tick);
        *tick = due;
        write_format(out, "    world:%s(", keys[0]);
        if (!keys[1]) write_lua(out, command, 2);
        for (int key = 1; key < COUNT_OF(METHODS[i]) && keys[key]; key++) {
            if (key > 1) write_raw(out, ", ", 2);
            if (strcmp(keys[key], "x") == 0 && value_get(command, "z")) {
                write_place_of(out, command);
                key++;
            } else {
                write_lua(out, value_get(command, keys[key]), 2);
            }
        }
        write_format(out, ")\n");
    }
}

static void write_next_commands(skulk_world *handle, writer *out) {
    timeline *t = handle->timeline;
    int tick = handle->sim->world->tick, end = tick + SCENARIO_TICKS;
    for (int i = t ? history_stretch_at(&t->history, t->now) : 0;
         t && i <= history_stretch_at(&t->history, end); i++) {
        bytes log = history_commands(&t->history, i, &t->packed);
        for (logged_command each; command_log_next(&log, &each);)
            if (each.tick >= t->now + t->settled && each.tick < end)
                write_call(out, value_decode(&handle->scratch, each.text.start, each.text.size),
                           each.tick, &tick);
    }
    write_format(out, "    world:step(%d)\n", end - tick);
}

static void write_scenario(skulk_world *handle, const char *save, name subject, writer *out) {
    write_format(
        out, "-- Goes on for five seconds from a saved moment. Run it with busted, under Lua 5.4.\n"
             "local skulk = require \"skulk\"\n\n"
             "local here = debug.getinfo(1, \"S\").source:match \"^@(.-)[^/]*$\"\n"
             "local scripts = {");
    for (int i = 1; i < handle->script_folders.count; i++) {
        write_raw(out, " ", 1);
        write_text(out, handle->script_folders.items[i]);
        write_raw(out, i + 1 < handle->script_folders.count ? "," : " ", 1);
    }
    write_format(out,
                 "}\n\ndescribe(\"the moment at tick %d\", function()\n  it(\"goes as it should\", "
                 "function()\n"
                 "    local world = skulk.world(here .. ",
                 handle->sim->world->tick);
    write_text(out, path_leaf(save));
    write_format(out, ", { scripts = scripts })\n");
    write_next_commands(handle, out);
    write_format(out, "\n    assert.same({}, world:errors())\n");
    if (subject) {
        write_format(out, "    local agent = world:inspect ");
        write_text(out, subject);
        write_format(out, "\n    assert.truthy(agent)\n    -- Say what it should be doing by now, "
                          "as in: assert.equal(\"search\", agent.skill)\n");
    }
    write_format(out, "  end)\nend)\n");
}

static const char *joined(skulk_world *handle, const char *stem, const char *ending) {
    handle->bytes.size = 0;
    write_format(&handle->bytes, "%s%s", stem, ending);
    return arena_copy(&handle->scratch, handle->bytes.bytes, handle->bytes.size);
}

static bool write_new(skulk_world *handle, const char *path, const writer *text) {
    return skulk_output_write((skulk_target){.path = path}, text->bytes, text->size,
                              &handle->error);
}

skulk_status skulk_world_write_scenario(skulk_world *handle, const char *stem, skulk_agent who) {
    if (!stem) return api_refuse(handle, "name a file");
    API_ENTER(handle);
    arena_clear(&handle->scratch);
    const char *save = joined(handle, stem, ".save"), *spec = joined(handle, stem, "_spec.lua");
    if (!save_write(handle->sim, &handle->save, &handle->error))
        return api_leave(handle, SKULK_BAD_SCRIPT);
    handle->bytes.size = 0;
    write_scenario(handle, save,
                   api_has(handle, who) ? world_agent(handle->sim->world, who.id)->name : NULL,
                   &handle->bytes);
    if (!write_new(handle, save, &handle->save)) return api_leave(handle, SKULK_BAD_FILE);
    if (write_new(handle, spec, &handle->bytes)) return api_leave(handle, SKULK_OK);
    os_remove(save);
    return api_leave(handle, SKULK_BAD_FILE);
}
