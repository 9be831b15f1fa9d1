/* The scripts that an agent is running: their state machines, their params and their cost. */
#include "api/api.h"
#include "brain/repertoire.h"
#include "script/library.h"
#include "script/params.h"

#include <string.h>

/* ---- State machines ---- */

/* Whether the text of a callback has a word in quotes. What it may return cannot be known in any
 * other way. */
static bool function_names(scripts *s, const value *function, const char *word) {
    lua_Debug info;
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, s->library->functions);
    lua_rawgeti(s->L, -1, function->integer);
    lua_getinfo(s->L, ">S", &info);
    lua_pop(s->L, 1);
    const value *file = value_get(s->library->files, info.source + 1);
    if (!value_is(file, VALUE_STRING)) return false;
    size_t size = strlen(word);
    int line = 1;
    for (const char *at = file->text; *at && line <= info.lastlinedefined; line += *at++ == '\n')
        if (line >= info.linedefined && (*at == '"' || *at == '\'') &&
            strncmp(at + 1, word, size) == 0 && at[size + 1] == *at)
            return true;
    return false;
}

/* Whether a state's table, or any table in it, leads to another state. */
static bool leads_to(scripts *s, const value *part, name state) {
    VALUE_EACH (entry, part) {
        if (entry->name &&
            (strcmp(entry->name, "behavior") == 0 || strcmp(entry->name, "args") == 0))
            continue;
        if (entry->type == VALUE_STRING     ? strcmp(entry->text, state) == 0
            : entry->type == VALUE_FUNCTION ? function_names(s, entry, state)
                                            : leads_to(s, entry, state))
            return true;
    }
    return false;
}

/* A module's states, as the API gives them. To find what leads where means reading their text, so
 * each is charted once for as long as the scripts stay the same. */
typedef struct chart {
    name module;
    const value *source;
    skulk_machine_state *states;
    int count;
    struct chart *next;
} chart;

/* Its place among those listed, where it is added if need be. */
static int place_of(chart *drawn, const node **order, const node *state) {
    for (int i = 0; i < drawn->count; i++)
        if (order[i] == state) return i;
    order[drawn->count] = state;
    return drawn->count++;
}

static chart *draw_chart(scripts *s, arena *pool, const node *module) {
    chart *drawn = ARENA_NEW(pool, chart, 1);
    *drawn = (chart){.module = module->name, .source = module->source};
    if (!module->start) return drawn;
    const node *states = module->states, *end = states + module->state_count, *unlisted = states;
    const node **order = ARENA_NEW(pool, const node *, module->state_count);
    drawn->states = ARENA_NEW(pool, skulk_machine_state, module->state_count);
    place_of(drawn, order, module->start);
    for (int i = 0; i < drawn->count; i++) {
        int *next = ARENA_NEW(pool, int, module->state_count), count = 0;
        for (const node *other = states; other < end; other++)
            if (leads_to(s, order[i]->source, other->name))
                next[count++] = place_of(drawn, order, other);
        drawn->states[i] = (skulk_machine_state){.name = order[i]->name,
                                                 .behavior = order[i]->behavior,
                                                 .next = next,
                                                 .next_count = count};
        /* Some are reached only from the module's own callbacks, or by a helper's word. */
        while (i + 1 == drawn->count && unlisted < end)
            place_of(drawn, order, unlisted++);
    }
    return drawn;
}

static const chart *chart_of(skulk_world *handle, const node *module) {
    scripts *s = handle->sim->scripts;
    if (handle->charted_scripts != s->library->digest) {
        arena_clear(&handle->chart_pool);
        handle->charts = NULL;
        handle->charted_scripts = s->library->digest;
    }
    for (const chart *each = handle->charts; each; each = each->next)
        if (each->module == module->name && each->source == module->source) return each;
    chart *drawn = draw_chart(s, &handle->chart_pool, module);
    drawn->next = handle->charts;
    return handle->charts = drawn;
}

/* `found` is left alone if there is no machine that deep. */
static skulk_status find_chart(skulk_world *handle, agent_id id, int depth, const chart **found) {
    API_ENTER(handle);
    const node *module = depth < SEATS ? brains_frame(handle->sim->brains, id, 2 * depth) : NULL;
    if (module) *found = chart_of(handle, module);
    return api_leave(handle, SKULK_OK);
}

static const chart *chart_at(skulk_world *handle, skulk_agent who, int depth) {
    const chart *found = NULL;
    if (api_check_agent(handle, who) && api_check_index(handle, "depth", depth))
        find_chart(handle, who.id, depth, &found);
    return found;
}

bool skulk_agent_machine(skulk_world *handle, skulk_agent who, int depth, skulk_machine *out) {
    const chart *drawn =
        api_check_struct(handle, &SIZED_MACHINE, out) ? chart_at(handle, who, depth) : NULL;
    if (!drawn) return false;
    const node *live = brains_frame(handle->sim->brains, who.id, 2 * depth + 1);
    skulk_machine machine = {.name = drawn->module, .state_count = drawn->count, .current = -1};
    for (int i = 0; live && i < drawn->count; i++)
        if (drawn->states[i].name == live->name) machine.current = i;
    return sized_write(&SIZED_MACHINE, out, &machine);
}

bool skulk_agent_machine_state(skulk_world *handle, skulk_agent who, int depth, int index,
                               skulk_machine_state *out) {
    if (!api_check_index(handle, "index", index) ||
        !api_check_struct(handle, &SIZED_MACHINE_STATE, out))
        return false;
    const chart *drawn = chart_at(handle, who, depth);
    return drawn && index < drawn->count &&
           sized_write(&SIZED_MACHINE_STATE, out, &drawn->states[index]);
}

/* ---- Params ---- */

static skulk_param_group level_group(const sim *s, int index) {
    name script = brains_level_script(s->brains);
    if (script && index-- == 0)
        return (skulk_param_group){.name = script, .kind = SKULK_PARAM_GROUP_LEVEL_SCRIPT};
    return (skulk_param_group){.name = index == 0 ? "settings" : NULL,
                               .kind = SKULK_PARAM_GROUP_SETTINGS};
}

static skulk_param_group agent_group(const sim *s, agent_id id, int index) {
    const node *module;
    for (int i = 0; (module = brains_listed_skill(s->brains, id, i)); i++)
        if (index-- == 0)
            return (skulk_param_group){.name = module->name, .kind = SKULK_PARAM_GROUP_SKILL};
    for (int i = 0; i < MOST_MONITORS; i++)
        if ((module = brains_monitor(s->brains, id, i)) && index-- == 0)
            return (skulk_param_group){.name = module->name, .kind = SKULK_PARAM_GROUP_MONITOR};
    const char *section = variants_group(s->variants, id, index);
    return (skulk_param_group){.name = section ? world_name(s->world, section) : NULL,
                               .kind = SKULK_PARAM_GROUP_ARCHETYPE};
}

/* Past the last, it has no name. */
static skulk_status find_group(skulk_world *handle, agent_id id, int index,
                               skulk_param_group *out) {
    API_ENTER(handle);
    *out = id == NOBODY ? level_group(handle->sim, index) : agent_group(handle->sim, id, index);
    return api_leave(handle, SKULK_OK);
}

bool skulk_agent_param_group(skulk_world *handle, skulk_agent who, int index,
                             skulk_param_group *out) {
    skulk_param_group found = {0};
    return (who.id == NOBODY || api_check_agent(handle, who)) &&
           api_check_index(handle, "index", index) &&
           api_check_struct(handle, &SIZED_PARAM_GROUP, out) &&
           find_group(handle, who.id, index, &found) == SKULK_OK && found.name &&
           sized_write(&SIZED_PARAM_GROUP, out, &found);
}

static bool describe_param(skulk_world *handle, agent_id id, const char *section, int index,
                           skulk_param *out) {
    const sim *s = handle->sim;
    const value *declared = value_get(s->scripts->library->params, section);
    int count = value_count(declared);
    if (index < count) {
        arena_clear(&handle->scratch);
        return params_describe(s->scripts, id, declared, index, &handle->scratch, out);
    }
    if (id != NOBODY && variants_describe(s->variants, id, section, index - count, out))
        return true;
    if (index == 0 && !declared)
        problem_set(&handle->error, NULL, 0, "%s has no script or group of params named \"%.100s\"",
                    id == NOBODY ? "the level" : "this agent", section);
    return false;
}

static skulk_status find_param(skulk_world *handle, agent_id id, const char *section, int index,
                               skulk_param *out) {
    if (!section) return api_refuse(handle, "name a script or a group of params");
    API_ENTER(handle);
    bool found = describe_param(handle, id, section, index, out);
    return api_leave(handle, found ? SKULK_OK : SKULK_BAD_ARGUMENT);
}

bool skulk_agent_param(skulk_world *handle, skulk_agent who, const char *section, int index,
                       skulk_param *out) {
    skulk_param param;
    return (who.id == NOBODY || api_check_agent(handle, who)) &&
           api_check_index(handle, "index", index) && api_check_struct(handle, &SIZED_PARAM, out) &&
           find_param(handle, who.id, section, index, &param) == SKULK_OK &&
           sized_write(&SIZED_PARAM, out, &param);
}

/* ---- Cost ---- */

void skulk_world_profile(skulk_world *handle, bool running) {
    if (!api_usable(handle)) return;
    profile *all = &handle->sim->scripts->profile;
    all->running = running;
    ARRAY_EACH (skulk_script_cost, each, &all->costs)
        *each = (skulk_script_cost){.script = each->script};
}

bool skulk_world_script_cost(const skulk_world *handle, int index, skulk_script_cost *out) {
    if (!api_check_index(handle, "index", index) || !api_check_struct(handle, &SIZED_COST, out))
        return false;
    const profile *all = &handle->sim->scripts->profile;
    return index < all->costs.count && sized_write(&SIZED_COST, out, &all->costs.items[index]);
}
