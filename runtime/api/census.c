/* What a tool needs in order to add up many runs. */
#include "api/api.h"
#include "script/library.h"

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

static void take_census(skulk_world *handle) {
    const sim *s = handle->sim;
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
                                    is_active(s, a->id, skill)});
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
