/* Agents that the game moves, and sight that it answers for. */
#include "api/api.h"

static void write_unless(writer *out, const char *key, double number, bool usual) {
    if (!usual) write_number(out, key, number);
}

/* Leaves out what is as usual, since a recording holds one of these for each agent and tick. */
static void write_pose(writer *out, const skulk_pose *pose) {
    write_table(out, "pose");
    write_number(out, "x", pose->x);
    write_number(out, "y", pose->y);
    write_unless(out, "z", pose->z, pose->z == 0);
    write_unless(out, "facing", pose->facing, isnan(pose->facing));
    write_unless(out, "gaze", pose->gaze, isnan(pose->gaze));
    write_unless(out, "velocity_x", pose->velocity_x, pose->velocity_x == 0);
    write_unless(out, "velocity_y", pose->velocity_y, pose->velocity_y == 0);
    if (pose->crouching) write_bool(out, "crouching", true);
    write_end(out);
}

skulk_status skulk_agent_set_pose(skulk_world *handle, skulk_agent who, const skulk_pose *pose) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    if (pose && pose->size != sizeof *pose)
        return api_refuse(handle, "a pose must come from skulk_default_pose()");
    API_ENTER(handle);
    writer *out = api_begin_command(handle, "pose", who);
    if (pose) write_pose(out, pose);
    return api_finish_command(handle);
}

skulk_status skulk_agent_get_intent(skulk_world *handle, skulk_agent who, skulk_intent *out) {
    if (!api_has(handle, who)) return api_refuse(handle, NO_SUCH_AGENT);
    if (!out || out->size != sizeof *out) return api_refuse(handle, "set the intent's size first");
    const sim *s = handle->sim;
    const intent *wanted = &s->world->intents.items[slot_of(who.id)];
    vec2 velocity = world_alive(s->world, who.id) ? wanted->velocity : (vec2){0, 0};
    *out = (skulk_intent){sizeof *out,
                          velocity.x,
                          velocity.y,
                          angle_wrap(wanted->facing),
                          angle_wrap(wanted->gaze),
                          wanted->crouch,
                          weapons_aiming(s->weapons, who.id)};
    return SKULK_OK;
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

skulk_status skulk_world_get_rays(skulk_world *handle, skulk_ray **rays, int *count) {
    if (!rays || !count) return api_refuse(handle, "there is nowhere to put the rays");
    *count = 0;
    API_ENTER(handle);
    senses_next_rays(handle->sim->senses, &handle->memory, &handle->rays);
    *rays = handle->rays.items;
    *count = handle->rays.count;
    return api_leave(handle, SKULK_OK);
}

/* False if none is answered. */
static bool write_answers(skulk_world *handle, const skulk_ray *rays, int count) {
    const world *w = handle->sim->world;
    writer *out = api_begin_command(handle, "answer", (skulk_agent){NOBODY});
    write_table(out, "rays");
    size_t before = out->size;
    for (int i = 0; i < count; i++) {
        if (rays[i].answer == SKULK_UNANSWERED) continue;
        write_string(out, NULL, world_agent(w, rays[i].looker.id)->name);
        write_string(out, NULL, world_agent(w, rays[i].target.id)->name);
        write_bool(out, NULL, rays[i].answer == SKULK_CLEAR);
    }
    bool any = out->size > before;
    write_end(out);
    return any;
}

skulk_status skulk_world_answer_rays(skulk_world *handle, const skulk_ray *rays, int count) {
    if (count < 0 || (count > 0 && !rays)) return api_refuse(handle, "there are no rays");
    for (int i = 0; i < count; i++)
        if (!api_has(handle, rays[i].looker) || !api_has(handle, rays[i].target))
            return api_refuse(handle, NO_SUCH_AGENT);
    API_ENTER(handle);
    return write_answers(handle, rays, count) ? api_finish_command(handle)
                                              : api_leave(handle, SKULK_OK);
}
