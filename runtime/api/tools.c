/* Questions about the map and the run, for tools. They have storage of their own, and so leave no
 * trace in the simulation. */
#include "api/api.h"
#include "script/audit.h"
#include "script/library.h"
#include "world/space.h"

#include <string.h>

double api_default_body(const skulk_world *handle, const char *key) {
    const value *defaults =
        value_get(handle->sim->scripts->library->definitions.modules, "defaults");
    const value *number = value_get(value_get(defaults, "body"), key);
    return value_is_numeric(number) ? value_number(number) : 0;
}

bool skulk_world_can_see(const skulk_world *handle, skulk_point from, skulk_point to) {
    return skulk_world_can_see_3d(handle, api_lowest(from), api_lowest(to));
}

bool skulk_world_can_see_3d(const skulk_world *handle, skulk_place from, skulk_place to) {
    /* No world is const itself, and its error is no part of its state. */
    if (!api_usable(handle) || !api_check_ends((skulk_world *)handle, from, to)) return false;
    double eye = api_default_body(handle, "eye");
    return space_clear(handle->sim->world,
                       (space_line){api_place(handle, from), api_place(handle, to), eye, eye},
                       RAY_SIGHT);
}

void skulk_world_probe(skulk_world *handle, skulk_place at, double range) {
    if (!api_usable(handle)) return;
    handle->canvas.probe = api_place(handle, at);
    handle->canvas.probe_range = range;
    handle->canvas.probe_height = api_default_body(handle, "eye");
}

skulk_status skulk_world_audit(skulk_world *handle) {
    API_ENTER(handle);
    problem reported;
    audit_all(handle->sim->scripts, &reported);
    return api_leave(handle, SKULK_OK);
}

skulk_status skulk_world_warn(skulk_world *handle, const char *message) {
    API_ENTER(handle);
    problem text;
    problem_set(&text, NULL, 0, "%s", message ? message : "");
    reports_add(&handle->sim->scripts->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
    return api_leave(handle, SKULK_OK);
}

bool skulk_world_glitches(const skulk_world *handle, int index, const char **kind, int *count) {
    if (!api_usable(handle) || !kind || !count || index < 0 || index >= GLITCH_KINDS) return false;
    *kind = GLITCH_WORDS[index];
    *count = handle->sim->world->glitches[index];
    return true;
}

skulk_status skulk_world_usage(skulk_world *handle, bool collect, skulk_usage *usage) {
    if (!usage) return api_refuse(handle, "there is nowhere to put the usage");
    API_ENTER(handle);
    sandbox *lua = handle->sim->scripts->box;
    if (collect) sandbox_collect(lua);
    *usage = (skulk_usage){handle->memory.used, handle->memory.peak, sandbox_heap_used(lua),
                           brains_lost_thinks(handle->sim->brains)};
    return api_leave(handle, SKULK_OK);
}

const char *skulk_world_objective(const skulk_world *handle) {
    return api_usable(handle) ? handle->sim->mission->objective.text : NULL;
}

/* ---- For adding up many runs ---- */

/* Metres a second. A body that is coming to rest may never quite reach 0. */
static const double SLOWEST_MOVEMENT = 0.05;

skulk_origin skulk_world_origin(const skulk_world *handle) {
    if (!api_usable(handle)) return (skulk_origin){0};
    const sim *s = handle->sim;
    return (skulk_origin){s->world->seed, s->difficulty, s->scripts->library->digest,
                          handle->level_digest};
}

static bool is_active(const sim *s, agent_id id, const node *skill) {
    vec2 velocity = world_body(s->world, id)->velocity;
    if (world_archetype(s->world, id)->playable) return false;
    return (skill && !skill->calm) ||
           vec2_dot(velocity, velocity) > SLOWEST_MOVEMENT * SLOWEST_MOVEMENT ||
           senses_threat(s->senses, id);
}

static agent_id living_player(const world *w) {
    EACH_SLOT (slot, w) {
        agent_id id = w->agents.items[slot].id;
        if (w->bodies.items[slot].alive && world_archetype(w, id)->playable) return id;
    }
    return NOBODY;
}

bool api_in_combat(const sim *s, agent_id id) {
    enum { FRESH_NEWS = 10 * SKULK_TICKS_PER_SECOND };
    const fact *news = knowledge_enemy(s->knowledge, id);
    return news && s->world->tick - news->tick <= FRESH_NEWS;
}

static skulk_phase phase_of(const sim *s, const agent *a, const node *skill, agent_id player) {
    const world *w = s->world;
    if (player == NOBODY || !world_minds(w, a, world_agent(w, player))) return SKULK_PHASE_NONE;
    if (api_in_combat(s, a->id)) return SKULK_PHASE_COMBAT;
    bool looking = skill && !skill->calm &&
                   (skill->senses.combat || senses_interest(s->senses, a->id) != NULL);
    return looking ? SKULK_PHASE_SEARCH : SKULK_PHASE_CALM;
}

static void take_census(skulk_world *handle) {
    const sim *s = handle->sim;
    agent_id player = living_player(s->world);
    handle->activities.count = 0;
    EACH_SLOT (slot, s->world) {
        if (!s->world->bodies.items[slot].alive) continue;
        const agent *a = &s->world->agents.items[slot];
        const node *skill = brains_frame(s->brains, a->id, 0);
        const node *state = brains_frame(s->brains, a->id, 1);
        array_push(&handle->memory, &handle->activities,
                   (skulk_activity){{a->id},
                                    a->archetype,
                                    skill ? skill->name : NULL,
                                    state ? state->name : NULL,
                                    is_active(s, a->id, skill),
                                    phase_of(s, a, skill, player)});
    }
}

skulk_status skulk_world_activities(skulk_world *handle, const skulk_activity **activities,
                                    int *count) {
    *count = 0;
    API_ENTER(handle);
    take_census(handle);
    *activities = handle->activities.items;
    *count = handle->activities.count;
    return api_leave(handle, SKULK_OK);
}

/* One that only chooses the next state is left as it is entered, so no census ever finds it. */
static bool can_last(const node *state) {
    return state->behavior || state->update || state->timeout || state->when.count ||
           state->on.count || !state->enter;
}

const char *skulk_agent_skill_state(const skulk_world *handle, skulk_agent who, int skill,
                                    int index) {
    if (!api_has(handle, who)) return NULL;
    const node *module = brains_listed_skill(handle->sim->brains, who.id, skill);
    for (int i = 0; module && i < module->state_count; i++)
        if (can_last(&module->states[i]) && index-- == 0) return module->states[i].name;
    return NULL;
}

const char *skulk_nearest_word(const char *typed, const char *const *words, int count) {
    suggestion hint = {.typed = typed + strspn(typed, "-")};
    const char *nearest = NULL;
    for (int i = 0; i < count; i++) {
        const char *word = words[i] + strspn(words[i], "-");
        if (strlen(hint.typed) >= 3 && strstr(word, hint.typed) == word) return words[i];
        suggestion_offer(&hint, word);
        if (hint.nearest == word) nearest = words[i];
    }
    return suggestion_is_near(&hint) ? nearest : NULL;
}
