/* What the scripts have given an agent: a duty, a look, and buttons to press. */
#include "api/api.h"
#include "script/library.h"
#include "world/rules.h"

bool skulk_agent_duty(const skulk_world *handle, skulk_agent who, skulk_duty *duty) {
    if (!api_has(handle, who) || !duty) return false;
    const post *held = posts_held(handle->sim->posts, who.id);
    *duty = (skulk_duty){.role = roles_held(handle->sim->roles, who.id, 0), .posted = held != NULL};
    if (held) duty->post = (skulk_point){held->at.x, held->at.y};
    return true;
}

bool skulk_agent_look(const skulk_world *handle, skulk_agent who, skulk_look *look) {
    if (!api_has(handle, who) || !look) return false;
    const look_def *own = &world_archetype(handle->sim->world, who.id)->look;
    look->color = own->color;
    look->corners = own->corners;
    for (int i = 0; i < own->corners; i++)
        look->outline[i] = (skulk_point){own->outline[i].x, own->outline[i].y};
    return true;
}

bool skulk_world_has_button(const skulk_world *handle, const char *button) {
    if (!api_usable(handle) || !button) return false;
    const value *modules = handle->sim->scripts->library->definitions.modules;
    return value_get(value_get(modules, "inputs"), button) != NULL;
}
