/* Skulk: stealth and combat AI for games. This header embeds it.
 *
 * Units are metres, seconds and degrees. x runs right and y down; facing 0 is +x and 90 is +y.
 * z is height. A call that takes only an x and a y means the lowest floor there, and has a twin,
 * ending in _3d, that takes a height too. Text and paths are UTF-8, on Windows too.
 *
 * Worlds share nothing, so each may live on its own thread. No call prints, exits or aborts: one
 * that fails returns a status, and skulk_world_error() says why.
 *
 * A struct that starts with `size` may grow in later releases, which still take it at the size that
 * a game was built with. If it has a skulk_default_ function, make it with that, since not every
 * default is 0. Otherwise set its `size` to its sizeof. The other structs never change. Text that a
 * world gives out lasts as long as the world, unless it says otherwise.
 *
 * The library also exports symbols that no installed header declares. Those are private to Skulk's
 * own programs, and any release may change or remove them. */
#ifndef SKULK_SKULK_H
#define SKULK_SKULK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(_WIN32)
#define SKULK_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define SKULK_EXPORT __attribute__((visibility("default")))
#else
#define SKULK_EXPORT
#endif

/* SKULK_BUILD_DLL is for compiling Skulk itself. A game defines nothing, however it links. */
#if defined(_WIN32) && !defined(SKULK_BUILD_DLL)
#define SKULK_API
#else
#define SKULK_API SKULK_EXPORT
#endif

#define SKULK_VERSION "0.2.0"
#define SKULK_TICKS_PER_SECOND 60

typedef enum skulk_status {
    SKULK_OK,
    SKULK_BAD_ARGUMENT, /* nothing was changed */
    SKULK_BAD_FILE,     /* a file or a script folder cannot be read, or a write has failed */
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

typedef struct skulk_point {
    double x, y;
} skulk_point;

/* `z` is the height of the feet. A place belongs to the highest floor that is not more than a step
 * above it. A `z` of NaN stands for the lowest floor there. */
typedef struct skulk_place {
    double x, y, z;
} skulk_place;

/* Like realloc, except that a `new_size` of 0 frees. Blocks must be aligned as malloc's are. */
typedef struct skulk_allocator {
    void *(*resize)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
} skulk_allocator;

/* What a reader's `list` gives when it fails, so that a reload fails too and does not drop that
 * folder's scripts. A reason may follow: SKULK_LIST_FAILED "the pack is being rebuilt". */
#define SKULK_LIST_FAILED "<failed>"

/* Reads levels and scripts from somewhere other than the disk, such as a pack file. Paths use '/'.
 * What each function gives need last only until either is called again. */
typedef struct skulk_file_reader {
    /* False if there is no such file. */
    bool (*read)(void *user, const char *path, const void **bytes, size_t *size);
    /* One of the files under a folder at any depth, by its path from there; NULL past the last.
     * The top folder is "". If the folder cannot be listed, give SKULK_LIST_FAILED. */
    const char *(*list)(void *user, const char *folder, int index);
    void *user;
} skulk_file_reader;

typedef enum skulk_severity { SKULK_PRINTED, SKULK_WARNING, SKULK_ERROR } skulk_severity;

/* Told once of each fault and warning in the scripts or the level, and of what scripts print. It
 * must not call Skulk. */
typedef struct skulk_log {
    void (*write)(void *user, skulk_severity severity, const char *message);
    void *user;
} skulk_log;

/* The release of the library that is running, which may be later than SKULK_VERSION. */
SKULK_API const char *skulk_version(void);

/* Writes the path of the stock scripts that came with this copy of Skulk, wherever it now lies.
 * If they are compiled in, that is "<stock>", which serves as a script folder whatever the reader.
 * False if it does not fit, or there are none. */
SKULK_API bool skulk_stock_scripts(char *path, size_t size);

/* ---- Plain data ---- */

typedef enum skulk_value_type {
    SKULK_VALUE_NIL,
    SKULK_VALUE_BOOL,
    SKULK_VALUE_NUMBER,
    SKULK_VALUE_TEXT,
    SKULK_VALUE_AGENT,
    SKULK_VALUE_TABLE
} skulk_value_type;

/* What Lua calls a value: a level, an event's data, a question or an answer. A call copies those
 * that it is given, so they may be on the stack. Members that the type does not use are 0. */
typedef struct skulk_value skulk_value;
struct skulk_value {
    const char *key; /* in its table; NULL for the next item of a list */
    skulk_value_type type;
    int count;     /* of a table's items */
    double number; /* a boolean is 0 or 1. Scripts get a whole number as an integer. */
    const char *text;
    const skulk_value *items;
    skulk_agent agent;
};

/* Initialisers, for C: skulk_value v = SKULK_TABLE(NULL, SKULK_NUMBER("x", 3), SKULK_TEXT(...)); */
#define SKULK_BOOL(name, truth)                                                                    \
    { .key = (name), .type = SKULK_VALUE_BOOL, .number = (truth) ? 1 : 0 }
#define SKULK_NUMBER(name, amount)                                                                 \
    { .key = (name), .type = SKULK_VALUE_NUMBER, .number = (amount) }
#define SKULK_TEXT(name, words)                                                                    \
    { .key = (name), .type = SKULK_VALUE_TEXT, .text = (words) }
#define SKULK_AGENT(name, who)                                                                     \
    { .key = (name), .type = SKULK_VALUE_AGENT, .agent.id = (who).id }
#define SKULK_ITEMS(name, first, length)                                                           \
    { .key = (name), .type = SKULK_VALUE_TABLE, .count = (length), .items = (first) }
#define SKULK_TABLE(name, ...)                                                                     \
    SKULK_ITEMS(name, ((const skulk_value[]){__VA_ARGS__}),                                        \
                (int)(sizeof((const skulk_value[]){__VA_ARGS__}) / sizeof(skulk_value)))

/* The item of a table that has this key. Never NULL: if there is none, it is a nil. */
SKULK_API const skulk_value *skulk_value_get(const skulk_value *table, const char *key);

/* ---- Questions to the game ---- */

/* Answers what a script asks with skulk.ask(), and Skulk's own questions "path" and "sound". The
 * answers are recorded, so it is not asked while the past is simulated again. It is called from
 * inside a step or a change, once for each different question there. It may read the world, but not
 * change it. `about` is never NULL, and lasts until it returns. */
typedef struct skulk_answerer {
    void (*answer)(void *user, skulk_world *world, const char *question, const skulk_value *about);
    void *user;
} skulk_answerer;

/* For an answerer to call. If it does not, or this fails, the answer is nil. */
SKULK_API skulk_status skulk_world_answer(skulk_world *world, const skulk_value *answer);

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
    skulk_allocator allocator;  /* by default, the C library's */
    skulk_file_reader reader;   /* by default, the disk */
    skulk_log log;              /* by default, none: see skulk_world_report() */
    void *user;                 /* for extensions to find the game by */
    int64_t instruction_budget; /* Lua instructions in one callback; 0 turns the count off */
    size_t heap_limit;          /* bytes of Lua heap, plus... */
    size_t heap_limit_per_agent;
    size_t history_limit; /* bytes of the past to keep for seeking; 0, the default, keeps none */
    const skulk_value *level_data; /* a native level's table, in place of a file; or NULL */
    skulk_answerer answerer;       /* by default, none */
} skulk_world_def;

/* The skulk_default_ functions are inline, so that they know the size of the struct that the game
 * was compiled with. From another language, call these instead. */
SKULK_API void skulk_init_world_def(skulk_world_def *def, size_t size);

static inline skulk_world_def skulk_default_world_def(void) {
    skulk_world_def def;
    skulk_init_world_def(&def, sizeof def);
    return def;
}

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

/* Simulates a sixtieth of a second. */
SKULK_API skulk_status skulk_world_step(skulk_world *world);
SKULK_API int skulk_world_tick(const skulk_world *world);

/* What the level's script finished the run with, or NULL while it goes on. */
SKULK_API const char *skulk_world_outcome(const skulk_world *world);

/* What the level's script has told the player to do, or NULL. */
SKULK_API const char *skulk_world_objective(const skulk_world *world);

/* Looks at the script folders and the level's files, and swaps in whatever differs. Cheap enough to
 * call twenty times a second. `changed` (optional) is set to the first file that differs from the
 * previous call, or to NULL. While the files stay broken, each call fails in the same way. */
SKULK_API skulk_status skulk_world_reload(skulk_world *world, const char **changed);

/* Swaps in a new version of the level, as a reload does: the file at `path`, or `text` (optional)
 * in its place. Agents keep their state. Later reloads watch that file. */
SKULK_API skulk_status skulk_world_set_level(skulk_world *world, const char *path,
                                             const char *text);

/* The same, from a native level's table. Later reloads watch no level's file. */
SKULK_API skulk_status skulk_world_set_level_data(skulk_world *world, const skulk_value *level);

/* The bytes belong to the world, and last until it next saves or hashes. */
SKULK_API skulk_status skulk_world_save(skulk_world *world, const void **save, size_t *size);

/* A hash of all simulation state, comparable within one release. */
SKULK_API skulk_status skulk_world_hash(skulk_world *world, uint64_t *hash);

/* Writes a save to a file. It replaces only a save or an empty file, and not one that is read-only.
 * If it fails, any earlier file is left whole. */
SKULK_API skulk_status skulk_world_save_file(skulk_world *world, const char *path);

/* ---- Time ---- */

/* A `history_limit` that suits most games. The viewer has it. */
#define SKULK_USUAL_HISTORY ((size_t)256 << 20)

/* The ticks that can be sought. False if the world keeps no history. */
SKULK_API bool skulk_world_span(const skulk_world *world, int *first, int *last);

/* Puts the world as it was after a tick, under the scripts of that time. Stepping or changing it
 * then makes a branch: the current scripts and params swap in, and the recorded commands play
 * again, except for the inputs of an agent that is given a live one. Agents' handles stay good. */
SKULK_API skulk_status skulk_world_seek(skulk_world *world, int tick);

/* After a seek, forgets all that came later, so that none of it plays again. A game that has
 * rewound itself too wants this. */
SKULK_API skulk_status skulk_world_drop_future(skulk_world *world);

/* Writes the history so far to a file, and appends to it from then on. A world with no history
 * starts one. It replaces only a recording or an empty file, and not one that is read-only, is
 * being written, or is what this world was opened from; if it fails, an earlier recording goes on.
 * NULL ends the recording, and fails if any of it was lost. */
SKULK_API skulk_status skulk_world_record(skulk_world *world, const char *path);

/* ---- What went wrong in the scripts or the level ---- */

typedef struct skulk_report {
    size_t size;             /* set by the caller */
    const char *message;     /* "file:line: cause (agent, skill)" */
    const char *traceback;   /* may be empty */
    int count;               /* how often it has happened */
    skulk_severity severity; /* SKULK_WARNING or SKULK_ERROR */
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
    /* Any other keys of a spawn, as a Lua table: "{ squad = 'north' }"; or NULL. */
    const char *more;
    double z;                     /* NaN, the default, is the lowest floor there */
    const skulk_value *more_data; /* a table, in place of `more`; or NULL */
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
    bool playable;      /* its archetype is meant to be driven by input */
    bool hosted;        /* the game moves it: see skulk_agent_set_pose() */
    double z;           /* of its feet */
    bool unconscious;   /* it is not alive, but can be revived */
    bool hidden;        /* it is in a hiding place, such as a cupboard, and should not be drawn */
    skulk_agent burden; /* the body that it carries */
} skulk_agent_state;

typedef struct skulk_input {
    size_t size;
    double move_x, move_y; /* a stick: longer than 1 counts as 1 */
    bool aiming;
    double aim_x, aim_y;        /* a point in the world */
    const char *const *buttons; /* those that are down, by their names in inputs.lua */
    int button_count;
    /* Of the feet of what is aimed at. With NaN, the default, that is whoever is in view at the
     * point, or else the floor that is seen there from above the agent's own. */
    double aim_z;
} skulk_input;

SKULK_API void skulk_init_spawn_def(skulk_spawn_def *def, size_t size);
SKULK_API void skulk_init_input(skulk_input *input, size_t size);

static inline skulk_spawn_def skulk_default_spawn_def(void) {
    skulk_spawn_def def;
    skulk_init_spawn_def(&def, sizeof def);
    return def;
}

static inline skulk_input skulk_default_input(void) {
    skulk_input input;
    skulk_init_input(&input, sizeof input);
    return input;
}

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

/* Picks the one agent whose reasons are collected, from its next think on, and whose point of view
 * some layers of skulk/draw.h show. It may be nobody. The simulation is not changed. */
SKULK_API void skulk_world_watch(skulk_world *world, skulk_agent agent);

/* Replaces the held input; a button that inputs.lua calls an action fires once. NULL lets go of
 * the agent. */
SKULK_API skulk_status skulk_agent_set_input(skulk_world *world, skulk_agent agent,
                                             const skulk_input *input);

/* Lets the script bots/`bot`.lua write the agent's input. NULL stops it. */
SKULK_API skulk_status skulk_agent_set_bot(skulk_world *world, skulk_agent agent, const char *bot);

/* Puts it on the floor that a place belongs to. One that was mounted above its floor, as a camera
 * is, stays as far above the new one. A facing of NaN keeps the one it has. */
SKULK_API skulk_status skulk_agent_teleport(skulk_world *world, skulk_agent agent, double x,
                                            double y, double facing);
SKULK_API skulk_status skulk_agent_teleport_3d(skulk_world *world, skulk_agent agent,
                                               skulk_place to, double facing);

/* The agent feels the blow, and dies if it has no health left. The attacker may be nobody. Its
 * archetype's `rules.harm` may change or refuse this, unless the game moves its body: that rule has
 * then had its say in "damage_proposed". */
SKULK_API skulk_status skulk_agent_damage(skulk_world *world, skulk_agent agent, double amount,
                                          skulk_agent attacker);

/* For one that is alive, and to more than 0. It feels nothing. */
SKULK_API skulk_status skulk_agent_set_health(skulk_world *world, skulk_agent agent, double health);
SKULK_API skulk_status skulk_agent_remove(skulk_world *world, skulk_agent agent);

/* ---- Agents that the game moves ----
 *
 * Each tick: give each body's pose, step the world, and then do what each agent intends. Skulk
 * neither moves such a body nor hurts it. Where it would have, there is the event
 * "damage_proposed", and the game may answer with skulk_agent_damage(). */

typedef struct skulk_pose {
    size_t size;
    double x, y;
    /* Of its feet: on a floor or not, and above or below 0. On a level with height, a body that
     * would be buried under the lowest floor there is put on that floor. */
    double z;
    double facing, gaze;           /* with NaN, the default, Skulk turns the body or the head */
    double velocity_x, velocity_y; /* these make its footsteps */
    bool crouching;
} skulk_pose;

typedef struct skulk_intent {
    size_t size;                   /* set by the caller */
    double velocity_x, velocity_y; /* along its path, and round other agents */
    double facing, gaze;
    bool crouching, aiming;
    /* Where Skulk would move its feet in the next tick: along the floor, or over a link. */
    skulk_place next;
    /* The kind of link that it is crossing, such as "ladder"; or NULL, and the rest are 0. The game
     * may keep to `next`, or take the body to `link_to` in its own way and at its own pace. */
    const char *link;
    skulk_place link_from, link_to;
    double link_progress; /* 0 to 1. It follows the poses. */
} skulk_intent;

SKULK_API void skulk_init_pose(skulk_pose *pose, size_t size);

static inline skulk_pose skulk_default_pose(void) {
    skulk_pose pose;
    skulk_init_pose(&pose, sizeof pose);
    return pose;
}

/* The first pose takes the agent over, and it stays where the latest put it. NULL gives it back. */
SKULK_API skulk_status skulk_agent_set_pose(skulk_world *world, skulk_agent agent,
                                            const skulk_pose *pose);
SKULK_API skulk_status skulk_agent_get_intent(skulk_world *world, skulk_agent agent,
                                              skulk_intent *intent);

/* Says that an animation has ended. Its name was the `text` of an event "animation". */
SKULK_API skulk_status skulk_agent_finish_animation(skulk_world *world, skulk_agent agent,
                                                    const char *animation);

/* What the game says of a ray. */
typedef enum skulk_answer { SKULK_UNANSWERED, SKULK_CLEAR, SKULK_BLOCKED } skulk_answer;

/* A look from one agent's eyes at a part of another. Each height is the z of that end. */
typedef struct skulk_ray {
    size_t size; /* set by the caller */
    skulk_agent looker, target;
    skulk_point from, to;
    double from_height, to_height;
} skulk_ray;

/* Lists the rays that sight will need in the next tick, and counts them. Ask after giving the
 * poses. The list lasts until the next step or seek. */
SKULK_API skulk_status skulk_world_list_rays(skulk_world *world, int *count);

/* One of that list. False past the last. */
SKULK_API bool skulk_world_ray(const skulk_world *world, int index, skulk_ray *ray);

/* Takes an answer for each ray of the list, in its order. The grid decides the unanswered. */
SKULK_API skulk_status skulk_world_answer_rays(skulk_world *world, const skulk_answer *answers,
                                               int count);

/* ---- Obstacles ---- */

/* Something of the game's that bodies cannot walk through, such as a barrel or a cart. It is a box,
 * widened all round by `radius`: so a barrel needs only that, and a crate needs none. It stops no
 * sight, sound or shot. */
typedef struct skulk_obstacle {
    size_t size;
    double x, y; /* of its middle */
    double z;    /* of its base. NaN, the default, is the lowest floor there. */
    double radius;
    double length, width, facing;  /* its length lies along its facing */
    double velocity_x, velocity_y; /* agents allow for these, but only the game moves it */
} skulk_obstacle;

SKULK_API void skulk_init_obstacle(skulk_obstacle *obstacle, size_t size);

static inline skulk_obstacle skulk_default_obstacle(void) {
    skulk_obstacle obstacle;
    skulk_init_obstacle(&obstacle, sizeof obstacle);
    return obstacle;
}

/* Adds or moves the obstacle that has this id, which is any number that the game likes. NULL
 * removes it. */
SKULK_API skulk_status skulk_world_set_obstacle(skulk_world *world, int id,
                                                const skulk_obstacle *obstacle);

/* ---- The world itself ---- */

/* Whether a standing eye at one point sees a standing eye at the other, at any range. Nothing is
 * seen off the map. A coordinate that is NaN, or beyond a million metres, also gives false, and
 * sets skulk_world_error(). */
SKULK_API bool skulk_world_can_see(const skulk_world *world, skulk_point from, skulk_point to);
SKULK_API bool skulk_world_can_see_3d(const skulk_world *world, skulk_place from, skulk_place to);

/* Makes a sound of a kind listed in sounds.lua. Those who hear it go by whose side its maker is on;
 * one that is made by nobody concerns everybody. */
SKULK_API skulk_status skulk_world_noise(skulk_world *world, skulk_agent maker, const char *kind,
                                         double x, double y);
SKULK_API skulk_status skulk_world_noise_3d(skulk_world *world, skulk_agent maker, const char *kind,
                                            skulk_place at);

/* Sends an event to an agent's scripts; or, with nobody, to the level's alone. `data` is a Lua
 * table, such as "{ x = 3, y = 4 }", or NULL. */
SKULK_API skulk_status skulk_world_send(skulk_world *world, skulk_agent to, const char *kind,
                                        const char *data);
SKULK_API skulk_status skulk_world_send_data(skulk_world *world, skulk_agent to, const char *kind,
                                             const skulk_value *data);

/* Gives a cell the terrain that a map character stands for. Storeys count from 0, the lowest. */
SKULK_API skulk_status skulk_world_set_cell(skulk_world *world, int column, int row, char symbol);
SKULK_API skulk_status skulk_world_set_cell_3d(skulk_world *world, int column, int row, int storey,
                                               char symbol);

/* Each changes the lamp of that name, or every lamp of that circuit. A lamp shines while it is on
 * and not broken. Breaking one in this way makes no sound. */
SKULK_API skulk_status skulk_world_set_lamp_on(skulk_world *world, const char *lamp, bool on);
SKULK_API skulk_status skulk_world_set_lamp_broken(skulk_world *world, const char *lamp,
                                                   bool broken);

/* Overrides a param, such as "investigate.look_time" or "senses.sight.range", for one agent or
 * (with nobody) for all; or as "hunter:senses.sight.range", for one archetype. `text` is read as
 * the type of the param's default. */
SKULK_API skulk_status skulk_world_set_param(skulk_world *world, skulk_agent agent,
                                             const char *param, const char *text);

/* ---- Events ---- */

typedef struct skulk_event {
    size_t size; /* set by the caller */
    int tick;
    const char *kind;   /* "spotted", "died", "glitch", a script's own... */
    const char *detail; /* which weapon, skill or bark; NULL in a script's own event */
    skulk_agent agent, other;
    double x, y, amount;
    const char *text; /* the data, if that is text: a bark's words, an animation's name; or NULL */
    double z;         /* of its place */
} skulk_event;

/* The events of the latest tick and of the calls just before it. False past the last. They and
 * their texts last until the next step or seek, so the world may be changed while reading them. */
SKULK_API bool skulk_world_event(const skulk_world *world, int index, skulk_event *event);

/* A member of the table that a script gave as an event's data. NaN, or NULL, if there is none of
 * that type. A boolean is 0 or 1. The text lasts until the next call on the world. */
SKULK_API double skulk_world_event_number(skulk_world *world, int index, const char *key);
SKULK_API const char *skulk_world_event_text(skulk_world *world, int index, const char *key);

/* All of an event's data. Never NULL: with none, it is a nil. It lasts until the next such call, or
 * the next step or change. */
SKULK_API const skulk_value *skulk_world_event_data(skulk_world *world, int index);

#ifdef __cplusplus
}
#endif

#endif
