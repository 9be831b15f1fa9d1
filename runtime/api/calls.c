/* The guard round every call, and the structs that calls take. */
#include "api/api.h"

void api_enter(skulk_world *handle) {
    handle->memory.escape = &handle->escape;
    handle->locale = os_enter_plain_locale();
    handle->games_floats = float_mode_enter_standard();
}

static void log_reports(skulk_world *handle) {
    ARRAY_EACH (report, each, &handle->sim->scripts->reports.list) {
        if (each->logged) continue;
        each->logged = true;
        problem text = each->text;
        if (*each->traceback) problem_append(&text, "\n%s", each->traceback);
        handle->log.write(handle->log.user, report_is_warning(each) ? SKULK_WARNING : SKULK_ERROR,
                          text.message);
    }
}

skulk_status api_leave(skulk_world *handle, skulk_status status) {
    float_mode_restore(handle->games_floats);
    os_leave_plain_locale(handle->locale);
    if (handle->log.write && handle->sim && status != SKULK_NO_MEMORY) log_reports(handle);
    handle->memory.escape = NULL;
    if (status != SKULK_NO_MEMORY) return status;
    handle->fatal = status;
    problem_set(&handle->error, NULL, 0, "out of memory");
    return status;
}

skulk_status api_refuse(skulk_world *handle, const char *message) {
    if (handle && handle->fatal) return handle->fatal;
    if (handle) problem_set(&handle->error, NULL, 0, "%s", message);
    return SKULK_BAD_ARGUMENT;
}

static bool check_point(skulk_world *handle, const char *what, skulk_place at) {
    if (fabs(at.z) > HIGHEST_PLACE)
        return problem_set(&handle->error, NULL, 0, "%s must have a z from %g to %g, not %g", what,
                           -HIGHEST_PLACE, HIGHEST_PLACE, at.z);
    if (fabs(at.x) <= FARTHEST_POINT && fabs(at.y) <= FARTHEST_POINT) return true;
    return problem_set(
        &handle->error, NULL, 0, "%s must have an x and a y from %d to %d, not (%g, %g)", what,
        -FARTHEST_POINT, FARTHEST_POINT, isnan(at.x) ? NAN : at.x, isnan(at.y) ? NAN : at.y);
}

bool api_check_ends(skulk_world *handle, skulk_place from, skulk_place to) {
    return check_point(handle, "the start", from) && check_point(handle, "the end", to);
}

/* No world is const itself, and its error is no part of its state. */
static problem *error_of(const skulk_world *handle) {
    return &((skulk_world *)handle)->error;
}

bool api_check_agent(const skulk_world *handle, skulk_agent who) {
    return api_usable(handle) &&
           (api_has(handle, who) || problem_set(error_of(handle), NULL, 0, NO_SUCH_AGENT));
}

bool api_check_index(const skulk_world *handle, const char *what, int index) {
    return api_usable(handle) &&
           (index >= 0 || problem_set(error_of(handle), NULL, 0, "the %s must be 0 or more, not %d",
                                      what, index));
}

bool api_check_struct(const skulk_world *handle, const sized_type *type, const void *theirs) {
    if (!api_usable(handle)) return false;
    if (!theirs)
        return problem_set(error_of(handle), NULL, 0, "there is nowhere to put the %s", type->name);
    return sized_is_known(type, theirs) ||
           problem_set(error_of(handle), NULL, 0, "set the size of the %s to its sizeof first",
                       type->name);
}

const char *skulk_world_error(const skulk_world *handle) {
    return handle ? handle->error.message : "there is no world";
}

void skulk_init_world_def(skulk_world_def *def, size_t size) {
    sized_init(&SIZED_WORLD_DEF, def, size);
}

void skulk_init_spawn_def(skulk_spawn_def *def, size_t size) {
    sized_init(&SIZED_SPAWN_DEF, def, size);
}

void skulk_init_input(skulk_input *pressed, size_t size) {
    sized_init(&SIZED_INPUT, pressed, size);
}

void skulk_init_pose(skulk_pose *pose, size_t size) {
    sized_init(&SIZED_POSE, pose, size);
}

void skulk_init_obstacle(skulk_obstacle *shape, size_t size) {
    sized_init(&SIZED_OBSTACLE, shape, size);
}
