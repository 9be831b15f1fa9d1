/* What the files of the API share, and what the Lua module needs beyond the public headers. */
#ifndef SKULK_API_API_H
#define SKULK_API_API_H

#include "api/sized.h"
#include "api/values.h"
#include "base/float_mode.h"
#include "base/os.h"
#include "grid/path.h"
#include "level/level_file.h"
#include "script/folders.h"
#include "sim/sim.h"
#include "skulk/tools.h"
#include "timeline/timeline.h"
#include "world/space.h"

typedef struct draft draft;

/* What a slider has set. It outlasts a seek, as the slider's place does. */
typedef struct tuned_param {
    name archetype, module, param;
    uint64_t in_file; /* a digest of what tuning.lua gave it when it was last tuned or written */
    writer value;     /* as plain data; empty if it was tuned before this world was opened */
} tuned_param;

struct skulk_world {
    memory memory;
    jmp_buf escape;
    skulk_status fatal; /* unless this is SKULK_OK, the world can only be destroyed */
    float_mode games_floats;
    os_locale locale;
    problem error;
    skulk_log log;
    void *user;
    bool drawing, stepping_system; /* an extension's hook is running */
    bool starved;                  /* the allocator has refused while the answerer ran */
    skulk_answerer answerer;
    writer *answer;     /* NULL unless that is running */
    arena given, taken; /* plain data on its way to the game, and from it */
    sim *sim;
    timeline *timeline; /* NULL if it keeps no history */
    name extensions;    /* as a recording lists them */
    name recording;     /* these three are of a recording that it was opened from */
    bool cut_short;
    problem lacking;

    ARRAY(const char *) script_folders;
    folder_watch watched_folders;
    writer files;              /* the scripts as last read, whether or not they loaded... */
    skulk_status files_status; /* ...what came of that... */
    problem files_error;       /* ...and why */
    ARRAY(tuned_param) tuned;

    name level_path; /* NULL for a save, a recording or a table */
    level_file level;
    uint64_t level_digest; /* of the latest version to be laid out */
    skulk_status level_status;
    problem level_error;
    draft *draft; /* NULL unless it is being edited */

    writer bytes; /* the command being built, or the answer being given */
    writer save;
    arena scratch;
    ARRAY(skulk_row) rows;
    arena row_texts;
    ARRAY(skulk_contact) contacts;
    struct chart *charts;     /* of the state machines that have been asked about... */
    uint64_t charted_scripts; /* ...in the scripts that have this digest */
    arena chart_pool;
    ARRAY(skulk_activity) activities;
    ray_list rays; /* as last listed for the game, in this tick */
    canvas canvas;
    ARRAY(skulk_speck) specks;
    path_search *search;
    itinerary path;
    ARRAY(skulk_corner) path_points;
};

/* Opens a call that may allocate or run scripts. It must return through api_leave(). Inside, the
 * locale is "C", floating point is in its standard mode, and a refused allocation returns from the
 * call with SKULK_NO_MEMORY. */
#define API_ENTER(handle)                                                                          \
    do {                                                                                           \
        if (!(handle)) return SKULK_BAD_ARGUMENT;                                                  \
        if ((handle)->fatal) return (handle)->fatal;                                               \
        if ((handle)->memory.escape) return api_refuse(handle, API_NESTED);                        \
        api_enter(handle);                                                                         \
        if (setjmp((handle)->escape)) return api_leave(handle, SKULK_NO_MEMORY);                   \
    } while (0)

#define API_NESTED "an extension, an answerer or a log cannot make this call. See skulk/extend.h."

void api_enter(skulk_world *handle);
skulk_status api_leave(skulk_world *handle, skulk_status status);

/* Sets the world's error, and gives SKULK_BAD_ARGUMENT. `handle` may be NULL. */
skulk_status api_refuse(skulk_world *handle, const char *message);

/* False, with the world's error set, if an end of a line is not a number or is absurdly far out. */
bool api_check_ends(skulk_world *handle, skulk_place from, skulk_place to);

/* Whether the world can be read, and has this agent. */
static inline bool api_usable(const skulk_world *handle) {
    return handle && !handle->fatal;
}

static inline bool api_has(const skulk_world *handle, skulk_agent who) {
    return api_usable(handle) && world_has(handle->sim->world, who.id);
}

/* These check the arguments of a call that only reads. Each sets the world's error if it gives
 * false, and api_misused() is then the call's status. */
bool api_check_agent(const skulk_world *handle, skulk_agent who);
bool api_check_index(const skulk_world *handle, const char *what, int index);
bool api_check_struct(const skulk_world *handle, const sized_type *type, const void *theirs);

static inline skulk_status api_misused(const skulk_world *handle) {
    return handle && handle->fatal ? handle->fatal : SKULK_BAD_ARGUMENT;
}

/* A number of the body that archetypes have by default. */
double api_default_body(const skulk_world *handle, const char *key);

/* Reads the script folders into `handle->bytes`, as a reload command. */
bool api_read_scripts(skulk_world *handle);

/* Adds the report that the folders' scripts do not load, if they did not at the last look. */
void api_report_broken_files(skulk_world *handle);

/* Carries out a command, inside a call; through the timeline, if there is one. */
skulk_status api_carry_out(skulk_world *handle, bytes command, problem *out);

/* Starts a command in `handle->bytes`, inside a call; and ends it, carries it out and leaves. */
writer *api_begin_command(skulk_world *handle, const char *command, skulk_agent who);
skulk_status api_finish_command(skulk_world *handle);

#define NO_SUCH_AGENT "this agent is not in the world"
#define NOWHERE_TO_COUNT "there is nowhere to put the count"

/* Runs each one's `open`, and notes their names. */
bool api_open_extensions(skulk_world *handle, const skulk_world_def *def);

/* The `ask_game` of a world that has an answerer. */
void api_ask_game(void *self, const char *question, const value *about, writer *answer);

/* The answer to the latest line for the console. */
const char *api_console_answer(const skulk_world *handle);

/* Gives a status for a step or a seek. One that has failed leaves no world. */
skulk_status api_travelled(skulk_world *handle, bool arrived);

/* Inside a call. Fails if the present cannot be saved. */
bool api_begin_history(skulk_world *handle, size_t limit);

/* Inside a call, once a slider has set a param. */
void api_note_tuned(skulk_world *handle, const char *archetype, const char *param);

/* Inside a call, after a reload. Where tuning.lua has been edited since, it outranks the slider. */
void api_follow_tuning(skulk_world *handle);

/* ---- levels.c. All are for inside a call. ---- */

/* Reads `level_path`, or `text` in its place. */
const value *api_read_level(skulk_world *handle, arena *pool, const char *text, problem *out);
const value *api_take_level(skulk_world *handle, arena *pool, const char *called,
                            const skulk_value *given);
bool api_start_level(skulk_world *handle, const value *tree, uint64_t seed);

/* Swaps the level in again if need be, and sets `level_status`. Gives a file that has changed. */
name api_follow_level(skulk_world *handle, bool scripts_changed);

/* In its place, for a world that is being edited. See draft.c. */
bool api_follow_draft(skulk_world *handle);

/* ---- In terms of plain data ---- */

/* Like skulk_world_create, from a native level's tree as base/writer.h writes it. */
skulk_status api_create_from_data(const skulk_world_def *def, const void *level_bytes, size_t size,
                                  skulk_world **made, skulk_error *error);

/* See sim_submit(). */
skulk_status api_submit(skulk_world *handle, const void *command, size_t size);

/* What every system says of an agent, or an event's data. Each lasts until the next call. */
skulk_status api_describe(skulk_world *handle, skulk_agent who, const value **description);
skulk_status api_event_data(skulk_world *handle, int index, const value **data);

/* Whether it has had news of an enemy lately. */
bool api_in_combat(const sim *s, agent_id id);

/* ---- Places ---- */

/* With a z of NaN, it is on the lowest floor there. */
static inline place api_place(const skulk_world *handle, skulk_place at) {
    return isnan(at.z) ? space_lowest(handle->sim->world, (vec2){at.x, at.y})
                       : (place){at.x, at.y, at.z};
}

/* A z that a caller may never have set, as in a struct that was zeroed. Where 0 can mean nothing
 * else, it becomes NaN. */
static inline double api_height(const skulk_world *handle, skulk_place at) {
    const world *w = handle->sim->world;
    return at.z == 0 && (!w->storeys || space_buried(w, (place){at.x, at.y, 0})) ? NAN : at.z;
}

static inline skulk_place api_public_place(place at) {
    return (skulk_place){at.x, at.y, at.z};
}

static inline skulk_place api_lowest(skulk_point at) {
    return (skulk_place){at.x, at.y, NAN};
}

#endif
