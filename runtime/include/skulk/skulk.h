/* Skulk: stealth and combat AI for games. This header embeds it.
 *
 * Units are metres, seconds and degrees. x runs right and y down; facing 0 is +x and 90 is +y.
 * Worlds share nothing, so each may live on its own thread. No call prints, exits or aborts: one
 * that fails returns a status, and skulk_world_error() says why. */
#ifndef SKULK_SKULK_H
#define SKULK_SKULK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define SKULK_API __attribute__((visibility("default")))
#else
#define SKULK_API
#endif

#define SKULK_VERSION "0.1.0"
#define SKULK_TICKS_PER_SECOND 60

typedef enum skulk_status {
    SKULK_OK,
    SKULK_BAD_ARGUMENT, /* nothing was changed */
    SKULK_BAD_FILE,     /* a level, save or script folder cannot be read */
    SKULK_BAD_SCRIPT,   /* a script does not load; a running world keeps its old code */
    SKULK_NOT_YET,      /* a script is empty or half written; a running world keeps its old code */
    SKULK_NO_MEMORY     /* the allocator refused; the world can now only be destroyed */
} skulk_status;

/* Why a call failed, as "file:line: what is wrong, and how to mend it". */
typedef struct skulk_error {
    char message[1024];
} skulk_error;

typedef struct skulk_world skulk_world;
typedef struct skulk_extension skulk_extension; /* see skulk/extend.h */
typedef struct skulk_importer skulk_importer;   /* see skulk/import.h */

/* A handle that stays safe to use after its agent is gone. An id of 0 is nobody. */
typedef struct skulk_agent {
    uint32_t id;
} skulk_agent;

/* Like realloc, except that a `new_size` of 0 frees. */
typedef struct skulk_allocator {
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} skulk_allocator;

/* ---- Worlds ---- */

typedef struct skulk_world_def {
    size_t size;
    const char *level;      /* the path of a level, a save or a recording */
    const char *level_text; /* a native level's Lua, to use in place of that file; or NULL */
    const skulk_importer *importer; /* with NULL, levels are native or Moving AI maps */
    uint64_t seed;
    const char *difficulty;
    const char *const *script_folders; /* each is laid over the ones before it */
    int script_folder_count;
    const skulk_extension *const *extensions; /* usually starts with skulk_stock_bindings() */
    int extension_count;
    skulk_allocator allocator;
    int64_t instruction_budget; /* Lua instructions in one callback; 0 turns the count off */
    size_t heap_limit;          /* bytes of Lua heap, plus... */
    size_t heap_limit_per_agent;
    size_t history_limit; /* bytes of the past to keep for seeking; 0, the default, keeps none */
} skulk_world_def;

SKULK_API skulk_world_def skulk_default_world_def(void);

/* The functions that the stock scripts call. */
SKULK_API const skulk_extension *skulk_stock_bindings(void);

SKULK_API skulk_status skulk_world_create(const skulk_world_def *def, skulk_world **world,
                                          skulk_error *error);

/* Opens a save. Its level, seed and difficulty replace those of `def`. */
SKULK_API skulk_status skulk_world_restore(const skulk_world_def *def, const void *save,
                                           size_t size, skulk_world **world, skulk_error *error);

SKULK_API void skulk_world_destroy(skulk_world *world);

/* Why the latest failed call on this world failed. */
SKULK_API const char *skulk_world_error(const skulk_world *world);

SKULK_API skulk_status skulk_world_step(skulk_world *world);
SKULK_API int skulk_world_tick(const skulk_world *world);

/* What the level's script finished the run with, or NULL while it goes on. */
SKULK_API const char *skulk_world_outcome(const skulk_world *world);

/* Looks at the script folders and the level's files, and swaps in whatever differs. Cheap enough to
 * call twenty times a second. `changed` (optional) is set to the first file that differs from the
 * previous call, or to NULL. While the files stay broken, each call fails in the same way. */
SKULK_API skulk_status skulk_world_reload(skulk_world *world, const char **changed);

/* Swaps in a new version of the level, as a reload does: the file at `path`, or `text` (optional)
 * in its place. Agents keep their state. Later reloads watch that file. */
SKULK_API skulk_status skulk_world_set_level(skulk_world *world, const char *path,
                                             const char *text);

/* The bytes belong to the world, and last until it next saves or hashes. */
SKULK_API skulk_status skulk_world_save(skulk_world *world, const void **save, size_t *size);

/* A hash of all simulation state, comparable within one release. */
SKULK_API skulk_status skulk_world_hash(skulk_world *world, uint64_t *hash);

/* Writes a save to a file. If that fails, any earlier file is left whole. */
SKULK_API skulk_status skulk_world_save_file(skulk_world *world, const char *path);

/* ---- Time ---- */

#define SKULK_USUAL_HISTORY ((size_t)256 << 20)

/* The ticks that can be sought. False if the world keeps no history. */
SKULK_API bool skulk_world_span(const skulk_world *world, int *first, int *last);

/* Puts the world as it was after a tick, under the scripts of that time. Stepping or changing it
 * then makes a branch: the current scripts and params swap in, and the recorded commands play
 * again, except for the inputs of an agent that is given a live one. Agents' handles stay good. */
SKULK_API skulk_status skulk_world_seek(skulk_world *world, int tick);

/* Writes the history so far to a file, and appends to it from then on. A world with no history
 * starts one. NULL ends the recording, and fails if it had already stopped because a write failed.
 */
SKULK_API skulk_status skulk_world_record(skulk_world *world, const char *path);

/* ---- What went wrong in the scripts or the level ---- */

typedef struct skulk_report {
    const char *message;   /* "file:line: cause (agent, skill)" */
    const char *traceback; /* may be empty */
    int count;             /* how often it has happened */
    bool warning;
} skulk_report;

/* False past the last report. A successful reload clears those about scripts. The strings last
 * until the next call that changes the world. */
SKULK_API bool skulk_world_report(const skulk_world *world, int index, skulk_report *report);

/* ---- Agents ---- */

typedef struct skulk_spawn_def {
    size_t size;
    const char *archetype;
    const char *name; /* NULL picks one */
    const char *path; /* a patrol route of the level, or NULL */
    double x, y;
    double facing; /* NaN, the default, faces along the path */
} skulk_spawn_def;

typedef struct skulk_agent_state {
    size_t size; /* set by the caller */
    const char *name, *archetype, *faction;
    const char *skill, *state; /* NULL when there is none */
    double x, y, facing, gaze, radius;
    double velocity_x, velocity_y;
    double health, max_health;
    double awareness; /* 0 to 1, of the contact it is most aware of */
    skulk_agent target;
    bool alive, crouching;
    bool playable; /* its archetype is meant to be driven by input */
} skulk_agent_state;

typedef struct skulk_input {
    size_t size;
    double move_x, move_y; /* a stick: longer than 1 counts as 1 */
    bool aiming;
    double aim_x, aim_y;        /* a point in the world */
    const char *const *buttons; /* those that are down, by their names in inputs.lua */
    int button_count;
} skulk_input;

SKULK_API skulk_spawn_def skulk_default_spawn_def(void);
SKULK_API skulk_input skulk_default_input(void);

SKULK_API skulk_status skulk_world_spawn(skulk_world *world, const skulk_spawn_def *def,
                                         skulk_agent *agent);

/* Spawns `count` agents at seeded places that the player can reach, each with a patrol route.
 * Adds a player first if the world has none. */
SKULK_API skulk_status skulk_world_populate(skulk_world *world, const char *archetype, int count);

SKULK_API skulk_agent skulk_world_find_agent(const skulk_world *world, const char *name);

/* The first playable agent, or nobody. */
SKULK_API skulk_agent skulk_world_player(const skulk_world *world);

/* Walks over all agents: start from nobody, and stop at nobody. */
SKULK_API skulk_agent skulk_world_next_agent(const skulk_world *world, skulk_agent after);

SKULK_API skulk_status skulk_agent_get(skulk_world *world, skulk_agent agent,
                                       skulk_agent_state *state);

/* Replaces the held input; a button that inputs.lua calls an action fires once. NULL lets go of
 * the agent. */
SKULK_API skulk_status skulk_agent_set_input(skulk_world *world, skulk_agent agent,
                                             const skulk_input *input);

/* Lets the script bots/`bot`.lua write the agent's input. NULL stops it. */
SKULK_API skulk_status skulk_agent_set_bot(skulk_world *world, skulk_agent agent, const char *bot);

/* A facing of NaN keeps the one it has. */
SKULK_API skulk_status skulk_agent_teleport(skulk_world *world, skulk_agent agent, double x,
                                            double y, double facing);
SKULK_API skulk_status skulk_agent_damage(skulk_world *world, skulk_agent agent, double amount,
                                          skulk_agent attacker);
SKULK_API skulk_status skulk_agent_remove(skulk_world *world, skulk_agent agent);

/* ---- Changing the world ---- */

/* Makes a sound of a kind listed in sounds.lua. */
SKULK_API skulk_status skulk_world_noise(skulk_world *world, const char *kind, double x, double y);

/* Gives a cell the terrain that a map character stands for. */
SKULK_API skulk_status skulk_world_set_cell(skulk_world *world, int column, int row, char symbol);

/* Overrides a param, such as "damage" or "investigate.look_time", for one agent or (with nobody)
 * for all. `text` is read as the type of the param's default. */
SKULK_API skulk_status skulk_world_set_param(skulk_world *world, skulk_agent agent,
                                             const char *param, const char *text);

/* ---- Events ---- */

typedef struct skulk_event {
    size_t size; /* set by the caller */
    int tick;
    const char *kind;   /* "spotted", "died", "glitch", a script's own... */
    const char *detail; /* which sound, skill or glitch; may be NULL */
    skulk_agent agent, other;
    double x, y, amount;
} skulk_event;

/* The events of the latest tick and of the commands just before it. False past the last. */
SKULK_API bool skulk_world_event(const skulk_world *world, int index, skulk_event *event);

#ifdef __cplusplus
}
#endif

#endif
