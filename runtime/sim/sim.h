/* One simulation: composes the systems, and orders the tick. */
#ifndef SKULK_SIM_SIM_H
#define SKULK_SIM_SIM_H

#include "brain/brain.h"
#include "combat/bodies.h"
#include "combat/clouds.h"
#include "combat/grapples.h"
#include "level/level.h"
#include "movement/crossings.h"
#include "movement/doors.h"
#include "movement/steering.h"
#include "script/scripts.h"
#include "senses/lights.h"
#include "sim/listing.h"
#include "sim/mission.h"
#include "sim/referee.h"
#include "sim/variants.h"
#include "tactics/barks.h"
#include "tactics/canvass.h"
#include "tactics/courtesy.h"
#include "tactics/post_choice.h"
#include "tactics/posts.h"
#include "tactics/search.h"
#include "world/inputs.h"
#include "world/sketches.h"

/* One that is not Skulk's own. Its state is made afresh whenever the world's is. */
typedef struct added_system {
    const system_type *type;
    void *(*create)(void *context, world *w);
    void *context;
} added_system;

typedef struct sim {
    /* These outlast the state. */
    memory *memory;
    names names;
    name difficulty;
    scripts *scripts;
    const void **rules; /* each system's, from the scripts in use, before any tuning */
    arena scratch;
    ARRAY(added_system) added;
    ARRAY(post_test) added_tests;
    struct questions *questions;

    world *world;
    system_list systems;

    variants *variants;
    inputs *inputs;
    sounds *sounds;
    afflictions *afflictions;
    clouds *clouds;
    lights *lights;
    answers *answers;
    senses *senses;
    knowledge *knowledge;
    exposure *exposure;
    searches *searches;
    canvasses *canvasses;
    roles *roles;
    combat_vectors *vectors;
    battlefield battlefield;
    reach *reach;
    courtesy *courtesy;
    costed_paths *costed_paths;
    posts *posts;
    post_choice *post_choice;
    brains *brains;
    steering *steering;
    grapples *grapples;
    bodies *bodies;
    items *items;
    weapons *weapons;
    barks *barks;
    sketches *sketches;
    doors *doors;
    referee *referee;
    mission *mission;
    listing *listing;

    bool log_is_old;         /* the world's log still holds the latest tick's events... */
    event_list events_aside; /* ...or else this does */
    agent_id newest;         /* the latest to be spawned */
    neighbour_list near;     /* for the bindings */
    flood *patrol_flood;
    int64_t ticks_settling; /* since the state was made or restored, or an agent was added */
} sim;

/* With no scripts and no map yet: call sim_load_scripts(), then sim_start() or sim_restore(). */
sim *sim_create(memory *owner, script_limits limits, const char *difficulty);

/* Throws the whole state away, and keeps the scripts: restore a save next. That costs far less than
 * a new sim, which would have to load them. */
void sim_clear(sim *s);

/* It puts a place with no height on the lowest floor there. */
reader sim_reader(sim *s, problem *out);

void sim_step(sim *s);

/* The events of the latest tick. Whatever happens between ticks is kept for the next. */
static inline const event_list *sim_events(const sim *s) {
    return s->log_is_old ? &s->world->log : &s->events_aside;
}

void sim_set_events_aside(sim *s);

/* For a sim that has no scripts yet. False if the name is taken. */
bool sim_add_system(sim *s, added_system added);

/* Writes a table with what each system has to say about an agent. */
void sim_describe(sim *s, agent_id id, writer *out);
void sim_draw(sim *s, canvas *out);

/* ---- Changes that concern every system ---- */

/* NOBODY, with a problem, if a system refuses it. */
agent_id sim_spawn(sim *s, const spawn *from, problem *out);
bool sim_accepts(sim *s, const spawn *from, problem *out);

void sim_remove(sim *s, agent_id id);
void sim_teleport(sim *s, agent_id id, place to, double facing);
bool sim_set_cell(sim *s, int storey, cell at, const char *symbol, problem *out);

/* ---- commands.c ---- */

/* The one way in from outside. A command is a table of plain data, whose own key says which it is.
 * It takes effect at once, between ticks; or it fails and changes nothing. */
skulk_status sim_submit(sim *s, const void *command, size_t size, problem *out);

/* ---- reload.c ---- */

/* Swaps in a table of files, as script/folders.h writes it; or fails and keeps the old code. */
skulk_status sim_load_scripts(sim *s, const value *files, problem *out);

/* ---- layout.c ---- */

/* Lays out a level from its native tree. */
bool sim_start(sim *s, const value *tree, uint64_t seed, problem *out);

/* Swaps in another version of the level; or fails and changes nothing. Only what differs from the
 * version before is touched, so whatever has happened since then stands. */
bool sim_swap_level(sim *s, const value *tree, problem *out);

/* ---- level_checks.c ---- */

/* Reads a level, and checks it against the scripts. The problem has a line for each mistake. On
 * success the caller owns the entities. */
bool sim_read_level(sim *s, const value *tree, level *plan, problem *out);

/* ---- level_warnings.c ---- */

/* Replaces the warnings about the level, which must be the one that is laid out. */
void sim_review_level(sim *s, const value *tree);

/* ---- populate.c ---- */

bool sim_populate(sim *s, name archetype, int count, problem *out);

#endif
