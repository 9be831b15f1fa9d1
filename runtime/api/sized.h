/* The public structs that start with `size`. A game that was built for an earlier release has only
 * the first part of one, so the API never touches a caller's struct except through these. */
#ifndef SKULK_API_SIZED_H
#define SKULK_API_SIZED_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_SIZES = 16 };

typedef struct sized_type {
    const char *name;
    size_t size, alignment;
    const void *defaults; /* NULL if they are all zero */
    /* Where its last member ended, in each release that has added to it. A release must make the
     * sizeof larger: a member that only filled the padding could not be told from that padding. */
    size_t ends[MOST_SIZES];
} sized_type;

#define END_OF(type, member) (offsetof(type, member) + sizeof(((type *)0)->member))

/* SIZED_TYPE(skulk_pose, &DEFAULTS, END_OF(skulk_pose, crouching)) */
#define SIZED_TYPE(type, defaults, ...)                                                            \
    {                                                                                              \
#type, sizeof(type), _Alignof(type), defaults, {                                           \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

extern const sized_type SIZED_WORLD_DEF, SIZED_REPORT, SIZED_SPAWN_DEF, SIZED_AGENT_STATE,
    SIZED_INPUT, SIZED_POSE, SIZED_OBSTACLE, SIZED_INTENT, SIZED_RAY, SIZED_EVENT, SIZED_SHAPE,
    SIZED_EXTENSION, SIZED_CRITERION, SIZED_FIELD, SIZED_SYSTEM;

/* Those of skulk/inspect.h. */
extern const sized_type SIZED_SKILL_STATUS, SIZED_ROW, SIZED_CONTACT, SIZED_MACHINE,
    SIZED_MACHINE_STATE, SIZED_PARAM_GROUP, SIZED_PARAM, SIZED_EQUIPMENT, SIZED_ITEM, SIZED_TACTICS,
    SIZED_PATH, SIZED_COST;

/* Gives the defaults to a caller's struct of `size` bytes. */
void sized_init(const sized_type *type, void *theirs, size_t size);

/* Each of these gives false, and does nothing, if `theirs` is NULL or has a size that no release up
 * to this one has given the struct. */

bool sized_is_known(const sized_type *type, const void *theirs);

/* Makes `ours` whole: what the caller gave, over the defaults. */
bool sized_read(const sized_type *type, const void *theirs, void *ours);

/* Writes the members that the caller's struct has, and leaves its `size`. */
bool sized_write(const sized_type *type, void *theirs, const void *ours);

#endif
