/* Adding to Skulk from a C file of your own: functions for scripts, criteria for selectors, and
 * systems that run every tick. The stock functions are added in just this way.
 *
 * For rewinding and replays to work, all of these must go only by the world, their arguments and
 * their own declared state, and learn of the game through skulk_ask(). What they change is not
 * recorded, since it will happen again. So they change the world through this header alone; the
 * calls of skulk.h that would are refused.
 *
 * Skulk will never give a stock function, method, criterion, system or event a name that begins
 * with `game_`. So a game's names with that prefix can never clash with a later release. */
#ifndef SKULK_EXTEND_H
#define SKULK_EXTEND_H

#include "skulk/draw.h"

#ifdef __cplusplus
extern "C" {
#endif

#include <lauxlib.h>
#include <lua.h>

/* Listed in a world's def. It and all that it adds must outlive the world. */
struct skulk_extension {
    size_t size; /* sizeof(skulk_extension) */
    const char *name;
    void (*open)(lua_State *L); /* called once for each world, before any script loads; may raise */
};

/* What a shared library defines in order to be loaded by `skulk --plugin`. */
SKULK_EXPORT const skulk_extension *skulk_plugin(void);

/* ---- Functions for scripts ---- */

/* For `open` to call: adds agent:name(), level:name() and skulk.name(). */
SKULK_API void skulk_add_agent_methods(lua_State *L, const luaL_Reg *methods);
SKULK_API void skulk_add_level_methods(lua_State *L, const luaL_Reg *methods);
SKULK_API void skulk_add_functions(lua_State *L, const luaL_Reg *functions);

/* The world whose script is calling. Raises outside a callback, as while a file loads. */
SKULK_API skulk_world *skulk_check_world(lua_State *L);

/* Raises unless the argument is an agent that is still in the world. */
SKULK_API skulk_agent skulk_check_agent(lua_State *L, int index);

/* The same, for a function that changes something. Raises too unless it is the script's own agent,
 * and in a callback such as `can_run`, which only answers. */
SKULK_API skulk_agent skulk_check_actor(lua_State *L, int index);

/* Any table with an x and a y. If it has no z, that of the lowest floor there is given. */
SKULK_API skulk_point skulk_check_place(lua_State *L, int index);
SKULK_API skulk_place skulk_check_place_3d(lua_State *L, int index);

/* Pushes nil for nobody. */
SKULK_API void skulk_push_agent(lua_State *L, skulk_agent agent);
SKULK_API void skulk_push_place(lua_State *L, skulk_point place);
SKULK_API void skulk_push_place_3d(lua_State *L, skulk_place place);

/* Counts costly work as so many Lua instructions. Raises once the callback's budget is spent. */
SKULK_API void skulk_charge(lua_State *L, int64_t instructions);

/* The `user` of the world's def. */
SKULK_API void *skulk_world_user(const skulk_world *world);

/* Puts a question to the def's answerer, as skulk.ask() does, from a function, a criterion or a
 * system's step. `about` may be NULL. The answer is never NULL, and lasts until the next question.
 * At any other time, or for a bad argument, it is a nil, and skulk_world_error() says why. */
SKULK_API const skulk_value *skulk_ask(skulk_world *world, const char *question,
                                       const skulk_value *about);

/* ---- Criteria ---- */

/* A place that a selector is weighing for an agent. */
typedef struct skulk_post_query {
    size_t size; /* set by Skulk: members that lie beyond it are not there */
    skulk_agent agent;
    skulk_point post;
    double facing;      /* from the post */
    skulk_point focus;  /* what the selector looks round */
    skulk_point target; /* where the agent believes its target is; with none, the focus */
    double post_z, focus_z, target_z;
} skulk_post_query;

typedef struct skulk_criterion {
    size_t size;
    const char *name;
    /* A score from 0, a veto, to 1. It may change nothing. */
    double (*measure)(skulk_world *world, const skulk_post_query *query);
    const char *unit; /* if not NULL, it measures these instead, and a selector gives it a curve */
} skulk_criterion;

/* For `open` to call. Selectors then name it as they do the stock ones. */
SKULK_API void skulk_add_criterion(lua_State *L, const skulk_criterion *criterion);

/* ---- Systems ---- */

/* A list that can grow: see skulk_numbers_resize(). */
typedef struct skulk_numbers {
    double *items;
    int count;
} skulk_numbers;

typedef enum skulk_field_type {
    SKULK_FIELD_NUMBER, /* double */
    SKULK_FIELD_INT,
    SKULK_FIELD_BOOL,
    SKULK_FIELD_AGENT,  /* skulk_agent */
    SKULK_FIELD_NUMBERS /* skulk_numbers */
} skulk_field_type;

/* A member of a struct. Saves go by its name, so members may be added and moved later. */
typedef struct skulk_field {
    size_t size;      /* the macros below set it */
    const char *name; /* NULL ends a list of fields */
    size_t offset;
    skulk_field_type type;
    double initial;  /* for a number, an int or a bool */
    double min, max; /* for a setting; no range if both are 0 */
} skulk_field;

/* SKULK_FIELD(nose, range, NUMBER, 3) */
#define SKULK_FIELD(record, member, type, initial)                                                 \
    { sizeof(skulk_field), #member, offsetof(record, member), SKULK_FIELD_##type, initial, 0, 0 }
#define SKULK_SETTING(record, member, type, initial, min, max)                                     \
    {                                                                                              \
        sizeof(skulk_field), #member, offsetof(record, member), SKULK_FIELD_##type, initial, min,  \
            max                                                                                    \
    }
#define SKULK_END_OF_FIELDS                                                                        \
    { sizeof(skulk_field), NULL, 0, SKULK_FIELD_NUMBER, 0, 0, 0 }

/* A struct that the world keeps for a system. All zero is none. */
typedef struct skulk_record {
    size_t bytes; /* the size of that struct */
    const skulk_field *fields;
} skulk_record;

/* Its fields are saved, hashed, recorded and rewound with the rest of the world, and an agent's
 * show in the viewer. It steps after the senses and before the scripts. */
typedef struct skulk_system {
    size_t size;
    const char *name;
    skulk_record state;       /* one for the world */
    skulk_record agent_state; /* one for each agent */
    skulk_record settings;    /* read from the key `name` of each archetype, and reloaded with it */
    void (*step)(skulk_world *world);
    void (*draw)(skulk_world *world); /* optional; may change nothing */
} skulk_system;

/* For `open` to call. */
SKULK_API void skulk_add_system(lua_State *L, const skulk_system *system);

/* These may move when an agent is added or removed, a param is set or a seek is made, so ask each
 * time. NULL if there is no such system, record or agent. */
SKULK_API void *skulk_system_state(skulk_world *world, const skulk_system *system);
SKULK_API void *skulk_system_agent_state(skulk_world *world, const skulk_system *system,
                                         skulk_agent agent);
SKULK_API const void *skulk_system_settings(skulk_world *world, const skulk_system *system,
                                            skulk_agent agent);

/* ---- For a system's step, or a function that changes something ----
 *
 * Each gives false, and does nothing, for a bad argument or at any other time. If memory runs out
 * they do not return, so hold nothing across them that needs releasing. */

/* Added numbers are 0. */
SKULK_API bool skulk_numbers_resize(skulk_world *world, skulk_numbers *numbers, int count);

/* Tells the scripts of `event.agent`, the level's script, and the game. Tick and text are unread.
 */
SKULK_API bool skulk_post_event(skulk_world *world, const skulk_event *event);

/* A kind in sounds.lua. Its maker may be nobody. */
SKULK_API bool skulk_make_noise(skulk_world *world, skulk_agent maker, const char *kind,
                                skulk_point at);
SKULK_API bool skulk_make_noise_3d(skulk_world *world, skulk_agent maker, const char *kind,
                                   skulk_place at);

/* Offers an agent an interest, as a sight or a sound would. True if it takes it up. */
SKULK_API bool skulk_add_interest(skulk_world *world, skulk_agent agent, const char *kind,
                                  skulk_point at, int priority);
SKULK_API bool skulk_add_interest_3d(skulk_world *world, skulk_agent agent, const char *kind,
                                     skulk_place at, int priority);

/* From 0 up to 1, out of the world's own seeded stream. */
SKULK_API double skulk_random(skulk_world *world);

/* For a system's draw. The shape, its points and its heights are copied, and show in
 * SKULK_LAYER_TACTICS. */
SKULK_API bool skulk_draw_shape(skulk_world *world, const skulk_shape *shape);

#ifdef __cplusplus
}
#endif

#endif
