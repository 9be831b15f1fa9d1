/* Finding agents, and reading their state. */
#include "api/api.h"
#include "script/library.h"
#include "world/agents.h"
#include "world/rules.h"

#include <string.h>

skulk_agent skulk_world_find_agent(const skulk_world *handle, const char *wanted) {
    return (skulk_agent){api_usable(handle) ? agents_find(handle->sim->world, wanted) : NOBODY};
}

skulk_agent skulk_world_player(const skulk_world *handle) {
    return (skulk_agent){api_usable(handle) ? agents_first_playable(handle->sim->world) : NOBODY};
}

skulk_agent skulk_world_next_agent(const skulk_world *handle, skulk_agent after) {
    if (!api_usable(handle)) return (skulk_agent){NOBODY};
    const world *w = handle->sim->world;
    int slot = world_next_slot(w, after.id == NOBODY ? 0 : slot_of(after.id) + 1);
    return (skulk_agent){slot < w->agents.count ? w->agents.items[slot].id : NOBODY};
}

skulk_status skulk_agent_get(skulk_world *handle, skulk_agent who, skulk_agent_state *out) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    const sim *s = handle->sim;
    const agent *a = world_agent(s->world, who.id);
    const body *b = world_body(s->world, who.id);
    const contact *threat = b->alive ? senses_threat(s->senses, who.id) : NULL;
    skulk_agent_state state = {
        .name = a->name,
        .archetype = a->archetype,
        .faction = a->faction,
        .skill = brains_skill(s->brains, who.id),
        .state = brains_state(s->brains, who.id),
        .x = b->position.x,
        .y = b->position.y,
        .z = b->position.z,
        .facing = b->facing,
        .gaze = b->gaze,
        .radius = b->def->radius,
        .velocity_x = b->velocity.x,
        .velocity_y = b->velocity.y,
        .health = a->health,
        .max_health = b->def->health,
        .awareness = threat ? threat->awareness : 0,
        .target = {world_has(s->world, a->target) ? a->target : NOBODY},
        .alive = b->alive,
        .unconscious = !b->alive && bodies_is_unconscious(s->bodies, who.id),
        .hidden = bodies_is_hidden(s->bodies, who.id),
        .burden = {bodies_burden_of(s->bodies, who.id)},
        .crouching = b->crouching,
        .hosted = b->hosted,
        .playable = world_archetype(s->world, who.id)->playable,
    };
    return sized_write(&SIZED_AGENT_STATE, out, &state)
               ? SKULK_OK
               : api_refuse(handle, "set the state's size first");
}

void skulk_world_watch(skulk_world *handle, skulk_agent who) {
    if (api_usable(handle))
        brains_watch(handle->sim->brains, api_has(handle, who) ? who.id : NOBODY);
}

skulk_status api_describe(skulk_world *handle, skulk_agent who, const value **description) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    handle->bytes.size = 0;
    arena_clear(&handle->scratch);
    sim_describe(handle->sim, who.id, &handle->bytes);
    *description = value_decode(&handle->scratch, handle->bytes.bytes, handle->bytes.size);
    return api_leave(handle, SKULK_OK);
}

/* ---- What the scripts have given an agent ---- */

bool skulk_agent_look(const skulk_world *handle, skulk_agent who, skulk_look *look) {
    if (!api_has(handle, who) || !look) return false;
    const look_def *own = &world_archetype(handle->sim->world, who.id)->look;
    look->color = own->color;
    look->corners = own->corners;
    for (int i = 0; i < own->corners; i++)
        look->outline[i] = (skulk_point){own->outline[i].x, own->outline[i].y};
    return true;
}

static skulk_control control_from(const value *given) {
    return given ? (skulk_control){given->text, given->file, given->file ? given->line : 0}
                 : (skulk_control){0};
}

/* A file that lies beneath another has a longer name: see folders_beneath(). */
static bool is_written_before(const button_def *a, const button_def *b) {
    size_t own = a->entry->file ? strlen(a->entry->file) : 0;
    size_t other = b->entry->file ? strlen(b->entry->file) : 0;
    if (own != other) return own > other;
    return a->entry->line != b->entry->line ? a->entry->line < b->entry->line : a < b;
}

int skulk_world_buttons(const skulk_world *handle, skulk_button *buttons, int most) {
    if (!api_usable(handle) || !buttons) return 0;
    int count, filled = 0;
    const button_def *all = inputs_buttons(handle->sim->inputs, &count);
    for (const button_def *last = NULL; filled < min_int(count, most); filled++) {
        const button_def *next = NULL;
        for (const button_def *each = all; each < all + count; each++)
            if ((!last || is_written_before(last, each)) &&
                (!next || is_written_before(each, next)))
                next = each;
        if (!next) break;
        buttons[filled] = (skulk_button){next->entry->name,
                                         next->doc ? next->doc->text : NULL,
                                         control_from(next->key),
                                         control_from(next->pad),
                                         control_from(next->toggle_key),
                                         control_from(next->toggle_pad),
                                         next->kind == BUTTON_HELD,
                                         next->aimed,
                                         next->repeats,
                                         next->hint,
                                         next->entry->type != VALUE_TABLE};
        last = next;
    }
    return filled;
}

bool skulk_world_has_button(const skulk_world *handle, const char *button) {
    if (!api_usable(handle) || !button) return false;
    const value *modules = handle->sim->scripts->library->definitions.modules;
    return value_get(value_get(modules, "inputs"), button) != NULL;
}
