#include "api/sized.h"

#include "skulk/extend.h"
#include "skulk/inspect.h"

#include <math.h>
#include <string.h>

static const skulk_world_def WORLD_DEF = {.seed = 1,
                                          .difficulty = "normal",
                                          .instruction_budget = 1000000,
                                          .heap_limit = 64 << 20,
                                          .heap_limit_per_agent = 8 << 10};
static const skulk_spawn_def SPAWN_DEF = {.facing = NAN, .z = NAN};
static const skulk_input INPUT = {.aim_z = NAN};
static const skulk_pose POSE = {.facing = NAN, .gaze = NAN};
static const skulk_obstacle OBSTACLE = {.z = NAN};

/* When a struct grows, add its new end after those that are here. */
const sized_type SIZED_WORLD_DEF =
    SIZED_TYPE(skulk_world_def, &WORLD_DEF, END_OF(skulk_world_def, history_limit),
               END_OF(skulk_world_def, answerer));
const sized_type SIZED_REPORT = SIZED_TYPE(skulk_report, NULL, END_OF(skulk_report, severity));
const sized_type SIZED_SPAWN_DEF = SIZED_TYPE(
    skulk_spawn_def, &SPAWN_DEF, END_OF(skulk_spawn_def, more), END_OF(skulk_spawn_def, more_data));
const sized_type SIZED_AGENT_STATE = SIZED_TYPE(
    skulk_agent_state, NULL, END_OF(skulk_agent_state, hosted), END_OF(skulk_agent_state, burden));
const sized_type SIZED_INPUT =
    SIZED_TYPE(skulk_input, &INPUT, END_OF(skulk_input, button_count), END_OF(skulk_input, aim_z));
const sized_type SIZED_POSE = SIZED_TYPE(skulk_pose, &POSE, END_OF(skulk_pose, crouching));
const sized_type SIZED_OBSTACLE =
    SIZED_TYPE(skulk_obstacle, &OBSTACLE, END_OF(skulk_obstacle, velocity_y));
const sized_type SIZED_INTENT = SIZED_TYPE(skulk_intent, NULL, END_OF(skulk_intent, aiming),
                                           END_OF(skulk_intent, link_progress));
const sized_type SIZED_RAY = SIZED_TYPE(skulk_ray, NULL, END_OF(skulk_ray, to_height));
const sized_type SIZED_EVENT =
    SIZED_TYPE(skulk_event, NULL, END_OF(skulk_event, text), END_OF(skulk_event, z));
const sized_type SIZED_SHAPE =
    SIZED_TYPE(skulk_shape, NULL, END_OF(skulk_shape, color), END_OF(skulk_shape, heights));
const sized_type SIZED_EXTENSION = SIZED_TYPE(skulk_extension, NULL, END_OF(skulk_extension, open));
const sized_type SIZED_CRITERION = SIZED_TYPE(skulk_criterion, NULL, END_OF(skulk_criterion, unit));
const sized_type SIZED_FIELD = SIZED_TYPE(skulk_field, NULL, END_OF(skulk_field, max));
const sized_type SIZED_SYSTEM = SIZED_TYPE(skulk_system, NULL, END_OF(skulk_system, draw));

const sized_type SIZED_SKILL_STATUS =
    SIZED_TYPE(skulk_skill_status, NULL, END_OF(skulk_skill_status, outdated));
const sized_type SIZED_ROW = SIZED_TYPE(skulk_row, NULL, END_OF(skulk_row, failed));
const sized_type SIZED_CONTACT = SIZED_TYPE(skulk_contact, NULL, END_OF(skulk_contact, spotted));
const sized_type SIZED_MACHINE = SIZED_TYPE(skulk_machine, NULL, END_OF(skulk_machine, current));
const sized_type SIZED_MACHINE_STATE =
    SIZED_TYPE(skulk_machine_state, NULL, END_OF(skulk_machine_state, next_count));
const sized_type SIZED_PARAM_GROUP =
    SIZED_TYPE(skulk_param_group, NULL, END_OF(skulk_param_group, kind));
const sized_type SIZED_PARAM = SIZED_TYPE(skulk_param, NULL, END_OF(skulk_param, whole));
const sized_type SIZED_EQUIPMENT =
    SIZED_TYPE(skulk_equipment, NULL, END_OF(skulk_equipment, light_varies));
const sized_type SIZED_ITEM = SIZED_TYPE(skulk_item, NULL, END_OF(skulk_item, count));
const sized_type SIZED_TACTICS = SIZED_TYPE(skulk_tactics, NULL, END_OF(skulk_tactics, fighting));
const sized_type SIZED_PATH = SIZED_TYPE(skulk_path, NULL, END_OF(skulk_path, nearest));
const sized_type SIZED_COST = SIZED_TYPE(skulk_script_cost, NULL, END_OF(skulk_script_cost, calls));

void sized_init(const sized_type *type, void *theirs, size_t size) {
    if (!theirs || size < sizeof size) return;
    memset(theirs, 0, size);
    if (type->defaults) memcpy(theirs, type->defaults, size < type->size ? size : type->size);
    memcpy(theirs, &size, sizeof size);
}

/* The bytes of the members that follow `size`, less the final padding; or 0 to refuse it. */
static size_t bytes_shared(const sized_type *type, const void *theirs) {
    size_t size;
    if (!theirs) return 0;
    memcpy(&size, theirs, sizeof size);
    for (int i = 0; i < MOST_SIZES && type->ends[i]; i++)
        if (size == ((type->ends[i] + type->alignment - 1) & ~(type->alignment - 1)))
            return type->ends[i] - sizeof size;
    return 0;
}

bool sized_is_known(const sized_type *type, const void *theirs) {
    return bytes_shared(type, theirs) > 0;
}

static void copy_members(void *to, const void *from, size_t shared) {
    memcpy((char *)to + sizeof(size_t), (const char *)from + sizeof(size_t), shared);
}

bool sized_read(const sized_type *type, const void *theirs, void *ours) {
    size_t shared = bytes_shared(type, theirs);
    if (shared == 0) return false;
    sized_init(type, ours, type->size);
    copy_members(ours, theirs, shared);
    return true;
}

bool sized_write(const sized_type *type, void *theirs, const void *ours) {
    size_t shared = bytes_shared(type, theirs);
    if (shared == 0) return false;
    copy_members(theirs, ours, shared);
    return true;
}
