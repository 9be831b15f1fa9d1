/* Agents that the game moves, and sight that it answers for. */
#include "api/api.h"
#include "movement/crossings.h"

static void write_unless(writer *out, const char *key, double number, bool usual) {
    if (!usual) write_number(out, key, number);
}

/* Leaves out what is as usual, since a recording holds one of these for each agent and tick. */
static void write_pose(const world *w, writer *out, const skulk_pose *pose) {
    write_table(out, "pose");
    write_number(out, "x", pose->x);
    write_number(out, "y", pose->y);
    write_unless(out, "z", pose->z, pose->z == 0 && !w->storeys);
    write_unless(out, "facing", pose->facing, isnan(pose->facing));
    write_unless(out, "gaze", pose->gaze, isnan(pose->gaze));
    write_unless(out, "velocity_x", pose->velocity_x, pose->velocity_x == 0);
    write_unless(out, "velocity_y", pose->velocity_y, pose->velocity_y == 0);
    if (pose->crouching) write_bool(out, "crouching", true);
    write_end(out);
}

skulk_status skulk_agent_set_pose(skulk_world *handle, skulk_agent who, const skulk_pose *given) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    skulk_pose pose;
    if (given && !sized_read(&SIZED_POSE, given, &pose))
        return api_refuse(handle, "a pose must come from skulk_default_pose()");
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "pose", who);
    if (given) write_pose(handle->sim->world, out, &pose);
    return api_finish_command(handle);
}

skulk_status skulk_agent_get_intent(skulk_world *handle, skulk_agent who, skulk_intent *out) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    const sim *s = handle->sim;
    const intent *wanted = &s->world->intents.items[slot_of(who.id)];
    vec2 velocity = world_alive(s->world, who.id) ? wanted->velocity : (vec2){0, 0};
    skulk_intent told = {sizeof told,
                         velocity.x,
                         velocity.y,
                         angle_wrap(wanted->facing),
                         angle_wrap(wanted->gaze),
                         wanted->crouch,
                         weapons_aiming(s->weapons, who.id),
                         .next = api_public_place(crossings_next_place(s->steering, who.id))};
    const crossing *link = crossings_of(s->steering, who.id);
    if (link) {
        told.link = link->kind;
        told.link_from = api_public_place(link->from);
        told.link_to = api_public_place(link->to);
        told.link_progress = link->along / crossings_length(s->world, link);
    }
    return sized_write(&SIZED_INTENT, out, &told)
               ? SKULK_OK
               : api_refuse(handle, "set the intent's size first");
}

skulk_status skulk_agent_finish_animation(skulk_world *handle, skulk_agent who,
                                          const char *animation) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    if (!animation) return api_refuse(handle, "name the animation");
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "send", who);
    write_string(out, "kind", "animation_finished");
    write_string(out, "detail", animation);
    return api_finish_command(handle);
}

skulk_status skulk_world_set_obstacle(skulk_world *handle, int id, const skulk_obstacle *given) {
    skulk_obstacle shape;
    if (given && !sized_read(&SIZED_OBSTACLE, given, &shape))
        return api_refuse(handle, "an obstacle must come from skulk_default_obstacle()");
    API_ENTER(handle);
    writer *out =
        api_begin_command(handle, given ? "obstacle" : "remove_obstacle", (skulk_agent){NOBODY});
    write_integer(out, "id", id);
    if (!given) return api_finish_command(handle);
    write_number(out, "x", shape.x);
    write_number(out, "y", shape.y);
    write_unless(out, "z", shape.z,
                 isnan(api_height(handle, (skulk_place){shape.x, shape.y, shape.z})));
    write_unless(out, "radius", shape.radius, shape.radius == 0);
    write_unless(out, "length", shape.length, shape.length == 0);
    write_unless(out, "width", shape.width, shape.width == 0);
    write_unless(out, "facing", shape.facing, shape.facing == 0);
    write_unless(out, "velocity_x", shape.velocity_x, shape.velocity_x == 0);
    write_unless(out, "velocity_y", shape.velocity_y, shape.velocity_y == 0);
    return api_finish_command(handle);
}

skulk_status skulk_world_list_rays(skulk_world *handle, int *count) {
    if (!count) return api_refuse(handle, "there is nowhere to put the count");
    *count = 0;
    API_ENTER(handle);
    senses_next_rays(handle->sim->senses, &handle->memory, &handle->rays);
    *count = handle->rays.count;
    return api_leave(handle, SKULK_OK);
}

bool skulk_world_ray(const skulk_world *handle, int index, skulk_ray *out) {
    return api_usable(handle) && index >= 0 && index < handle->rays.count &&
           sized_write(&SIZED_RAY, out, &handle->rays.items[index]);
}

/* False if none is answered. The game may have removed somebody since the rays were listed. */
static bool write_answers(skulk_world *handle, const skulk_answer *given) {
    const world *w = handle->sim->world;
    writer *out = api_begin_command(handle, "answer", (skulk_agent){NOBODY});
    write_table(out, "rays");
    size_t before = out->size;
    for (int i = 0; i < handle->rays.count; i++) {
        agent_id looker = handle->rays.items[i].looker.id, target = handle->rays.items[i].target.id;
        if (given[i] == SKULK_UNANSWERED || !world_has(w, looker) || !world_has(w, target))
            continue;
        write_string(out, NULL, world_agent(w, looker)->name);
        write_string(out, NULL, world_agent(w, target)->name);
        write_bool(out, NULL, given[i] == SKULK_CLEAR);
    }
    bool any = out->size > before;
    write_end(out);
    return any;
}

skulk_status skulk_world_answer_rays(skulk_world *handle, const skulk_answer *given, int count) {
    if (!api_usable(handle) || count != handle->rays.count || (count > 0 && !given))
        return api_refuse(handle, "give one answer for each ray that skulk_world_list_rays() has "
                                  "counted since the latest step");
    for (int i = 0; i < count; i++)
        if ((unsigned)given[i] > SKULK_BLOCKED)
            return api_refuse(handle,
                              "an answer must be SKULK_UNANSWERED, SKULK_CLEAR or SKULK_BLOCKED");
    API_ENTER(handle);
    return write_answers(handle, given) ? api_finish_command(handle) : api_leave(handle, SKULK_OK);
}
