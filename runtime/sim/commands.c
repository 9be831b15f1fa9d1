/* Carrying out commands, and those that belong to no one system. */
#include "combat/harm.h"
#include "script/console.h"
#include "sim/sim.h"
#include "world/agents.h"
#include "world/questions.h"

#include <string.h>

/* The arguments of all these commands. Each lists the fields that it takes. */
typedef struct arguments {
    name agent, other, kind, detail, archetype, symbol;
    place at;
    cell cell;
    double facing, amount;
    int count, storey;
    bool invisible, invulnerable;
    const value *data;
} arguments;

#define AGENT_FIELD FIELD(arguments, agent, FIELD_NAME, .required = true)

static bool spawn_command(void *self, const reader *in, const value *given) {
    spawn from;
    if (!spawn_read(in, given, &from)) return false;
    if (from.dormant) return value_fail(given, in->problem, "only a level's spawns can be dormant");
    return sim_spawn(self, &from, in->problem) != NOBODY;
}

static bool populate_command(void *self, const reader *in, const value *given) {
    static const field FIELDS[] = {
        FIELD(arguments, archetype, FIELD_NAME, .required = true),
        FIELD(arguments, count, FIELD_INT, .required = true, .min = 0, .max = MOST_AGENTS),
        END_OF_FIELDS,
    };
    arguments a;
    return record_read(in, given, FIELDS, &a) &&
           sim_populate(self, a.archetype, a.count, in->problem);
}

static bool remove_command(void *self, const reader *in, const value *given) {
    sim *s = self;
    agent_id id;
    if (!agents_read(s->world, in, given, "agent", true, &id)) return false;
    sim_remove(s, id);
    return true;
}

static bool teleport_command(void *self, const reader *in, const value *given) {
    static const field FIELDS[] = {AGENT_FIELD, POSITION_FIELDS(arguments),
                                   FIELD(arguments, facing, FIELD_NUMBER, .fallback = NAN),
                                   END_OF_FIELDS};
    sim *s = self;
    arguments a;
    agent_id id;
    if (!record_read(in, given, FIELDS, &a) ||
        !agents_read(s->world, in, given, "agent", true, &id) ||
        !world_check_point(s->world, a.at, given, in->problem))
        return false;
    sim_teleport(s, id, a.at, a.facing);
    return true;
}

static bool damage_command(void *self, const reader *in, const value *given) {
    static const field FIELDS[] = {
        AGENT_FIELD,
        FIELD(arguments, amount, FIELD_NUMBER, .required = true, .min = 0, .max = 1e15),
        FIELD_AS("by", arguments, other, FIELD_NAME), FIELD(arguments, kind, FIELD_NAME),
        END_OF_FIELDS};
    world *w = ((sim *)self)->world;
    arguments a;
    agent_id id, by;
    if (!record_read(in, given, FIELDS, &a) || !agents_read(w, in, given, "agent", true, &id) ||
        !agents_read(w, in, given, "by", false, &by))
        return false;
    harm_impose(w, id, harm_from(w, id, by, harm_kind(w, a.kind, "game"), a.amount));
    return true;
}

static bool set_health_command(void *self, const reader *in, const value *given) {
    static const field FIELDS[] = {AGENT_FIELD,
                                   FIELD_AS("health", arguments, amount, FIELD_NUMBER,
                                            .required = true, .min = 1e-9, .max = 1e15),
                                   END_OF_FIELDS};
    world *w = ((sim *)self)->world;
    arguments a;
    agent_id id;
    if (!record_read(in, given, FIELDS, &a) || !agents_read(w, in, given, "agent", true, &id))
        return false;
    if (!world_alive(w, id)) return value_fail(given, in->problem, "\"%s\" is dead", a.agent);
    world_agent(w, id)->health = a.amount;
    return true;
}

static bool send_command(void *self, const reader *in, const value *given) {
    static const field FIELDS[] = {
        FIELD(arguments, agent, FIELD_NAME), FIELD(arguments, kind, FIELD_NAME, .required = true),
        FIELD(arguments, detail, FIELD_NAME), FIELD(arguments, data, FIELD_VALUE), END_OF_FIELDS};
    sim *s = self;
    arguments a;
    agent_id id;
    if (!record_read(in, given, FIELDS, &a) ||
        !agents_read(s->world, in, given, "agent", false, &id))
        return false;
    if (id && !world_alive(s->world, id)) {
        problem text;
        problem_set(&text, NULL, 0, "the event \"%s\" was sent to \"%s\", who is dead", a.kind,
                    world_agent(s->world, id)->name);
        reports_add(&s->scripts->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
    }
    writer *data = &s->scripts->scratch_bytes;
    data->size = 0;
    value_write(data, NULL, a.data);
    event_list_add(&s->world->pending,
                   (event){a.kind, a.detail, .agent = id, .data_size = (int)data->size},
                   data->bytes);
    return true;
}

static bool set_cell_command(void *self, const reader *in, const value *given) {
    static const field FIELDS[] = {
        FIELD_AS("column", arguments, cell.x, FIELD_INT, .required = true),
        FIELD_AS("row", arguments, cell.y, FIELD_INT, .required = true),
        FIELD(arguments, symbol, FIELD_NAME, .required = true), FIELD(arguments, storey, FIELD_INT),
        END_OF_FIELDS};
    arguments a;
    return record_read(in, given, FIELDS, &a) &&
           sim_set_cell(self, a.storey, a.cell, a.symbol, in->problem);
}

static bool protect_command(void *self, const reader *in, const value *given) {
    static const field FIELDS[] = {AGENT_FIELD, FIELD(arguments, invisible, FIELD_BOOL),
                                   FIELD(arguments, invulnerable, FIELD_BOOL), END_OF_FIELDS};
    world *w = ((sim *)self)->world;
    arguments a;
    agent_id id;
    if (!record_read(in, given, FIELDS, &a) || !agents_read(w, in, given, "agent", true, &id))
        return false;
    world_body(w, id)->concealed = a.invisible;
    world_agent(w, id)->invulnerable = a.invulnerable;
    return true;
}

static bool console_command(void *self, const reader *in, const value *given) {
    enum { LONGEST_CODE = 64 << 10 };
    sim *s = self;
    const value *code = value_get(given, "code");
    agent_id id;
    if (!value_is(code, VALUE_STRING) || code->size > LONGEST_CODE)
        return value_fail(given, in->problem, "give code of at most %d bytes", LONGEST_CODE);
    return agents_read(s->world, in, given, "agent", false, &id) &&
           console_run(s->scripts, id, code->text, in->problem);
}

static bool level_command(void *self, const reader *in, const value *given) {
    return sim_swap_level(self, given, in->problem);
}

static const command_type COMMANDS[] = {
    {"level", level_command},       {"set_health", set_health_command},
    {"console", console_command},   {"protect", protect_command},
    {"spawn", spawn_command},       {"populate", populate_command},
    {"remove", remove_command},     {"teleport", teleport_command},
    {"damage", damage_command},     {"send", send_command},
    {"set_cell", set_cell_command}, {NULL, NULL},
};

static const command_type *find_in(const command_type *table, const char *wanted) {
    for (; table && table->name; table++)
        if (strcmp(table->name, wanted) == 0) return table;
    return NULL;
}

static skulk_status carry_out(sim *s, const value *command, problem *out) {
    reader in = sim_reader(s, out);
    if (!command || !command->name || !value_is_map(command)) {
        problem_set(out, NULL, 0, "a command is a table of named arguments");
        return SKULK_BAD_ARGUMENT;
    }
    if (strcmp(command->name, "reload") == 0) return sim_load_scripts(s, command, out);

    const command_type *type = find_in(COMMANDS, command->name);
    void *self = s;
    for (int i = 0; !type && i < s->systems.count; i++) {
        type = find_in(s->systems.items[i].type->commands, command->name);
        self = s->systems.items[i].self;
    }
    if (!type) problem_set(out, NULL, 0, "there is no command \"%s\"", command->name);
    return type && type->apply(self, &in, command) ? SKULK_OK : SKULK_BAD_ARGUMENT;
}

skulk_status sim_submit(sim *s, const void *command, size_t size, problem *out) {
    sim_set_events_aside(s);
    arena_clear(&s->scratch);
    const value *given = value_decode(&s->scratch, command, size);
    bool revises = given && given->name &&
                   (!strcmp(given->name, "reload") || !strcmp(given->name, "level") ||
                    !strcmp(given->name, "set_param"));
    questions_open(s->questions);
    skulk_status status = carry_out(s, given, out);
    s->questions->open = false;
    if (status == SKULK_OK && revises) brains_outdate_reasons(s->brains);
    return status;
}
