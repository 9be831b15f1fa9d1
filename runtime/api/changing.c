/* The calls that change a world. Each writes a command, and submits it. */
#include "api/api.h"
#include "base/lua_text.h"

#include <string.h>

static void write_who(const skulk_world *handle, writer *out, const char *key, skulk_agent who) {
    if (api_has(handle, who)) write_string(out, key, world_agent(handle->sim->world, who.id)->name);
}

/* Agents are named, not numbered, so that a command means the same in a run that went otherwise. */
writer *api_begin_command(skulk_world *handle, const char *command, skulk_agent who) {
    writer *out = &handle->bytes;
    out->size = 0;
    write_table(out, command);
    write_who(handle, out, "agent", who);
    return out;
}

skulk_status api_carry_out(skulk_world *handle, bytes command, problem *out) {
    return handle->timeline
               ? timeline_submit(handle->timeline, command, command_is(command, "console"), out)
               : sim_submit(handle->sim, command.start, command.size, out);
}

skulk_status api_finish_command(skulk_world *handle) {
    write_end(&handle->bytes);
    return api_leave(handle, api_carry_out(handle, bytes_of(&handle->bytes), &handle->error));
}

static void write_height(skulk_world *handle, const char *key, skulk_place at) {
    if (!isnan(api_height(handle, at))) write_number(&handle->bytes, key, at.z);
}

static void write_pose(skulk_world *handle, skulk_place at, double facing) {
    writer *out = &handle->bytes;
    write_number(out, "x", at.x);
    write_number(out, "y", at.y);
    write_height(handle, "z", at);
    if (!isnan(facing)) write_number(out, "facing", facing);
}

skulk_status api_submit(skulk_world *handle, const void *command, size_t size) {
    if (!command) return api_refuse(handle, "there is no command");
    /* Volatile, as whatever lives across a setjmp must be. */
    const bytes *volatile text = &(bytes){command, size};
    API_ENTER(handle);
    return api_leave(handle, api_carry_out(handle, *text, &handle->error));
}

/* NULL, with a problem, unless the text is a table of plain data. */
static const value *read_table(skulk_world *handle, const char *what, const char *lua) {
    writer *text = &handle->bytes;
    text->size = 0;
    write_format(text, "return %s", lua);
    arena_clear(&handle->scratch);
    if (lua[strspn(lua, " \t\r\n")] == '{')
        return level_text_run(&handle->scratch, what, (const char *)text->bytes, text->size,
                              &handle->error);
    return problem_set(&handle->error, what, 0, "must be a Lua table, in braces"), NULL;
}

static bool take_data(skulk_world *handle, const char *what, const skulk_value *given,
                      const value **taken) {
    arena_clear(&handle->scratch);
    return values_take((value_intake){&handle->scratch, &handle->error, what, handle->sim->world,
                                      LARGEST_SAVE, false},
                       given, taken);
}

static bool read_more(skulk_world *handle, const skulk_spawn_def *def, const value **more) {
    if (def->more && def->more_data)
        return problem_set(&handle->error, NULL, 0,
                           "a spawn def may have more or more_data, but not both");
    if (def->more) return (*more = read_table(handle, "more", def->more)) != NULL;
    return take_data(handle, "more_data", def->more_data, more) &&
           (!*more || value_is_map(*more) ||
            problem_set(&handle->error, "more_data", 0, "must be a table whose items have keys"));
}

skulk_status skulk_world_spawn(skulk_world *handle, const skulk_spawn_def *given,
                               skulk_agent *made) {
    if (made) made->id = NOBODY;
    skulk_spawn_def def;
    if (!sized_read(&SIZED_SPAWN_DEF, given, &def))
        return api_refuse(handle, "a spawn def must come from skulk_default_spawn_def()");
    API_ENTER(handle);
    const value *more = NULL;
    if (!read_more(handle, &def, &more)) return api_leave(handle, SKULK_BAD_ARGUMENT);
    writer *out = api_begin_command(handle, "spawn", (skulk_agent){NOBODY});
    write_string(out, "archetype", def.archetype);
    write_string(out, "name", def.name);
    write_string(out, "path", def.path);
    write_pose(handle, (skulk_place){def.x, def.y, value_get(more, "z") ? NAN : def.z}, def.facing);
    VALUE_EACH (entry, more)
        value_write(out, entry->name, entry);
    skulk_status status = api_finish_command(handle);
    if (made && status == SKULK_OK) made->id = handle->sim->newest;
    return status;
}

skulk_status skulk_world_populate(skulk_world *handle, const char *archetype, int count) {
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "populate", (skulk_agent){NOBODY});
    write_string(out, "archetype", archetype);
    write_integer(out, "count", count);
    return api_finish_command(handle);
}

static bool has_buttons(const skulk_input *pressed) {
    for (int i = 0; i < pressed->button_count; i++)
        if (!pressed->buttons || !pressed->buttons[i]) return false;
    return true;
}

skulk_status skulk_agent_set_input(skulk_world *handle, skulk_agent who, const skulk_input *given) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    skulk_input pressed;
    if (given && !(sized_read(&SIZED_INPUT, given, &pressed) && has_buttons(&pressed)))
        return api_refuse(handle,
                          "an input must come from skulk_default_input(), and list its buttons");
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "input", who);
    if (!given) return api_finish_command(handle);
    write_table(out, "input");
    write_number(out, "move_x", pressed.move_x);
    write_number(out, "move_y", pressed.move_y);
    if (pressed.aiming) write_number(out, "aim_x", pressed.aim_x);
    if (pressed.aiming) write_number(out, "aim_y", pressed.aim_y);
    if (pressed.aiming)
        write_height(handle, "aim_z", (skulk_place){pressed.aim_x, pressed.aim_y, pressed.aim_z});
    for (int i = 0; i < pressed.button_count; i++)
        write_bool(out, pressed.buttons[i], true);
    write_end(out);
    return api_finish_command(handle);
}

skulk_status skulk_agent_set_bot(skulk_world *handle, skulk_agent who, const char *bot) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    write_string(api_begin_command(handle, "set_bot", who), "bot", bot);
    return api_finish_command(handle);
}

skulk_status skulk_agent_teleport(skulk_world *handle, skulk_agent who, double x, double y,
                                  double facing) {
    return skulk_agent_teleport_3d(handle, who, (skulk_place){x, y, NAN}, facing);
}

skulk_status skulk_agent_teleport_3d(skulk_world *handle, skulk_agent who, skulk_place to,
                                     double facing) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    api_begin_command(handle, "teleport", who);
    write_pose(handle, to, facing);
    return api_finish_command(handle);
}

skulk_status skulk_agent_damage(skulk_world *handle, skulk_agent who, double amount,
                                skulk_agent attacker) {
    if (!api_has(handle, who) || (attacker.id && !api_has(handle, attacker)))
        return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "damage", who);
    write_number(out, "amount", amount);
    write_who(handle, out, "by", attacker);
    return api_finish_command(handle);
}

skulk_status skulk_agent_set_health(skulk_world *handle, skulk_agent who, double health) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    write_number(api_begin_command(handle, "set_health", who), "health", health);
    return api_finish_command(handle);
}

static skulk_status finish_sending(skulk_world *handle, skulk_agent to, const char *kind,
                                   const value *data) {
    writer *out = api_begin_command(handle, "send", to);
    write_string(out, "kind", kind);
    value_write(out, "data", data);
    return api_finish_command(handle);
}

skulk_status skulk_world_send(skulk_world *handle, skulk_agent to, const char *kind,
                              const char *data) {
    if (to.id && !api_has(handle, to)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    const value *table = data ? read_table(handle, "data", data) : NULL;
    if (data && !table) return api_leave(handle, SKULK_BAD_ARGUMENT);
    return finish_sending(handle, to, kind, table);
}

skulk_status skulk_world_send_data(skulk_world *handle, skulk_agent to, const char *kind,
                                   const skulk_value *data) {
    if (to.id && !api_has(handle, to)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    const value *taken;
    if (!take_data(handle, "data", data, &taken)) return api_leave(handle, SKULK_BAD_ARGUMENT);
    return finish_sending(handle, to, kind, taken);
}

skulk_status skulk_agent_remove(skulk_world *handle, skulk_agent who) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    api_begin_command(handle, "remove", who);
    return api_finish_command(handle);
}

skulk_status skulk_world_noise(skulk_world *handle, skulk_agent maker, const char *kind, double x,
                               double y) {
    return skulk_world_noise_3d(handle, maker, kind, (skulk_place){x, y, NAN});
}

skulk_status skulk_world_noise_3d(skulk_world *handle, skulk_agent maker, const char *kind,
                                  skulk_place at) {
    if (maker.id && !api_has(handle, maker)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "noise", maker);
    write_string(out, "kind", kind);
    write_pose(handle, at, NAN);
    return api_finish_command(handle);
}

skulk_status skulk_world_set_cell(skulk_world *handle, int column, int row, char symbol) {
    return skulk_world_set_cell_3d(handle, column, row, 0, symbol);
}

skulk_status skulk_world_set_cell_3d(skulk_world *handle, int column, int row, int storey,
                                     char symbol) {
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "set_cell", (skulk_agent){NOBODY});
    write_integer(out, "column", column);
    write_integer(out, "row", row);
    if (storey != 0) write_integer(out, "storey", storey);
    write_bytes(out, "symbol", &symbol, 1);
    return api_finish_command(handle);
}

static skulk_status set_lamp(skulk_world *handle, const char *called, const char *key, bool truth) {
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "set_lamp", (skulk_agent){NOBODY});
    write_string(out, "lamp", called);
    write_bool(out, key, truth);
    return api_finish_command(handle);
}

skulk_status skulk_world_set_lamp_on(skulk_world *handle, const char *called, bool on) {
    return set_lamp(handle, called, "on", on);
}

skulk_status skulk_world_set_lamp_broken(skulk_world *handle, const char *called, bool broken) {
    return set_lamp(handle, called, "broken", broken);
}

skulk_status skulk_world_set_param(skulk_world *handle, skulk_agent who, const char *param,
                                   const char *text) {
    if (who.id && !api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "set_param", who);
    write_string(out, "param", param);
    write_string(out, "text", text);
    return api_finish_command(handle);
}

skulk_status skulk_world_tune(skulk_world *handle, const char *archetype, const char *param,
                              const char *text) {
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "set_param", (skulk_agent){NOBODY});
    write_string(out, "archetype", archetype);
    write_string(out, "param", param);
    write_string(out, "text", text);
    write_end(out);
    skulk_status status = api_carry_out(handle, bytes_of(out), &handle->error);
    if (status == SKULK_OK) api_note_tuned(handle, archetype, param);
    return api_leave(handle, status);
}

const char *api_console_answer(const skulk_world *handle) {
    const event_list *log = &handle->sim->world->log;
    const char *answer = "";
    ARRAY_EACH (const event, each, &log->events)
        if (each->is_text && strcmp(each->kind, "console") == 0)
            answer = (const char *)log->data.bytes + each->data_offset;
    return answer;
}

skulk_status skulk_world_console(skulk_world *handle, skulk_agent who, const char *code,
                                 const char **answer) {
    API_ENTER(handle);
    write_string(api_begin_command(handle, "console", who), "code", code);
    skulk_status status = api_finish_command(handle);
    *answer = status == SKULK_OK ? api_console_answer(handle) : handle->error.message;
    return status;
}

skulk_status skulk_agent_force(skulk_world *handle, skulk_agent who, const char *skill) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    write_string(api_begin_command(handle, "force", who), "skill", skill);
    return api_finish_command(handle);
}

skulk_protection skulk_agent_protection(const skulk_world *handle, skulk_agent who) {
    if (!api_has(handle, who)) return (skulk_protection){false, false};
    const world *w = handle->sim->world;
    return (skulk_protection){world_body(w, who.id)->concealed,
                              world_agent(w, who.id)->invulnerable};
}

skulk_status skulk_agent_protect(skulk_world *handle, skulk_agent who, skulk_protection wanted) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "protect", who);
    write_bool(out, "invisible", wanted.invisible);
    write_bool(out, "invulnerable", wanted.invulnerable);
    return api_finish_command(handle);
}
