/* Looking inside the agents: why each does what it does, whom it has noticed, what it holds and
 * where it is going. This is what a why panel, a detection meter or an ammunition count is drawn
 * from, and the viewer's are. No call here changes the simulation or is recorded.
 *
 * A call that takes an index counts from 0, and gives false past the last. It also gives false if
 * it is misused, as with an agent that has gone, and then skulk_world_error() says how. An
 * extension or a log can make only the calls that take a const world.
 *
 * Reasons and rows are English for a person to read, and any release may reword them. Later
 * releases may add to each enum. */
#ifndef SKULK_INSPECT_H
#define SKULK_INSPECT_H

#include "skulk/skulk.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Reasons ----
 *
 * Some are collected only for the agent that was given to skulk_world_watch(), from then on: why
 * its skills did not run, what it heard, what it made of whom it saw, the game's answers to its
 * rays, and the posts that it weighed. */

typedef struct skulk_skill_status {
    size_t size; /* set by the caller */
    const char *skill;
    /* Why it is not running; "" if it is, or if the agent has not thought while watched. It lasts
     * until the world next changes, or watches another. */
    const char *reason;
    bool running;
    bool outdated; /* the scripts, the level or a param have changed since that reason was given */
} skulk_skill_status;

/* One of an agent's skills, highest priority first. */
SKULK_API bool skulk_agent_skill(const skulk_world *world, skulk_agent agent, int index,
                                 skulk_skill_status *status);

typedef enum skulk_topic {
    SKULK_TOPIC_NOW,    /* what it is doing and noticing, in the same few rows at any time */
    SKULK_TOPIC_SENSES, /* what it sees, hears and believes */
    SKULK_TOPIC_DATA,   /* each active script's `self`, its `memory` and its timers */
    SKULK_TOPIC_POSTS   /* the places that it has lately weighed to stand at */
} skulk_topic;

/* A line of an explanation. */
typedef struct skulk_row {
    size_t size;      /* set by the caller */
    const char *key;  /* may be empty */
    const char *text; /* NULL if the row is a heading */
    double share;     /* from 0 to 1, for a meter; negative for none */
    int depth;        /* how far to indent it */
    bool failed;      /* it tells why something is not so */
} skulk_row;

/* Lists the rows of a topic, and counts them. */
SKULK_API skulk_status skulk_agent_explain(skulk_world *world, skulk_agent agent, skulk_topic topic,
                                           int *count);

/* The same for the level: how the mission stands, and its script's `self`, memory and timers. */
SKULK_API skulk_status skulk_world_explain(skulk_world *world, int *count);

/* One of that list. The list and its texts last until something else is explained. */
SKULK_API bool skulk_world_row(const skulk_world *world, int index, skulk_row *row);

/* ---- Awareness ---- */

/* What one agent knows of another that it has seen. */
typedef struct skulk_contact {
    size_t size; /* set by the caller */
    skulk_agent observer, target;
    double awareness;  /* from 0 to 1. It rises only for an enemy or a suspect. */
    skulk_place place; /* where the target was last seen... */
    int tick;          /* ...and when */
    bool visible;
    bool detected; /* awareness has been full, and has not drained since */
    bool spotted;  /* it is detected and in view, and the observer has had time to react */
} skulk_contact;

/* Lists the contacts that a living observer has with a target, the greatest awareness first, and
 * counts them. Either may be nobody, which stands for anybody: with no observer and the player as
 * the target, the first contact is a detection meter. */
SKULK_API skulk_status skulk_world_list_contacts(skulk_world *world, skulk_agent observer,
                                                 skulk_agent target, int *count);

/* One of that list, which lasts until contacts are next listed. */
SKULK_API bool skulk_world_contact(const skulk_world *world, int index, skulk_contact *contact);

/* ---- State machines ---- */

/* A running skill or behavior. */
typedef struct skulk_machine {
    size_t size; /* set by the caller */
    const char *name;
    int state_count;
    int current; /* the index of the state that it is in; or -1 */
} skulk_machine;

/* The running skill is at depth 0, its current state's behavior at 1, and so on. */
SKULK_API bool skulk_agent_machine(skulk_world *world, skulk_agent agent, int depth,
                                   skulk_machine *machine);

typedef struct skulk_machine_state {
    size_t size; /* set by the caller */
    const char *name;
    const char *behavior; /* that it runs; may be NULL */
    /* The indexes of the states that its text names, and so may lead to. They last until the world
     * next changes. */
    const int *next;
    int next_count;
} skulk_machine_state;

/* A state of the machine at a depth. The first is where it starts, and the rest are in the order in
 * which they can be reached. */
SKULK_API bool skulk_agent_machine_state(skulk_world *world, skulk_agent agent, int depth,
                                         int index, skulk_machine_state *state);

/* ---- Params ----
 *
 * In these calls nobody stands for the level. */

typedef enum skulk_param_group_kind {
    SKULK_PARAM_GROUP_SKILL,
    SKULK_PARAM_GROUP_MONITOR,
    SKULK_PARAM_GROUP_ARCHETYPE, /* such as "senses.sight"; "" has the numbers that are in no
                                    section */
    SKULK_PARAM_GROUP_LEVEL_SCRIPT,
    SKULK_PARAM_GROUP_SETTINGS
} skulk_param_group_kind;

typedef struct skulk_param_group {
    size_t size; /* set by the caller */
    const char *name;
    skulk_param_group_kind kind;
} skulk_param_group;

/* One of the groups that an agent's params are in, in the order of their kinds. */
SKULK_API bool skulk_agent_param_group(skulk_world *world, skulk_agent agent, int index,
                                       skulk_param_group *group);

typedef enum skulk_param_kind {
    SKULK_PARAM_OTHER, /* such as a table: only its name and its doc are given */
    SKULK_PARAM_NUMBER,
    SKULK_PARAM_BOOL, /* its value is 0 or 1 */
    SKULK_PARAM_TEXT
} skulk_param_kind;

typedef struct skulk_param {
    size_t size;      /* set by the caller */
    const char *name; /* skulk_world_set_param() takes it after its group's name and a dot */
    const char *doc;  /* may be empty */
    const char *text; /* the value of a SKULK_PARAM_TEXT; otherwise NULL */
    double value;     /* with every override */
    double default_value;
    double min, max; /* either may be infinite */
    skulk_param_kind kind;
    bool whole; /* it takes only whole numbers */
} skulk_param;

/* One of the params of a group, or of any other script, such as a behavior; as the agent has it.
 * Its texts last until the next call on the world. */
SKULK_API bool skulk_agent_param(skulk_world *world, skulk_agent agent, const char *group,
                                 int index, skulk_param *param);

/* ---- What an agent holds ---- */

typedef struct skulk_equipment {
    size_t size;         /* set by the caller */
    const char *weapon;  /* NULL if it is unarmed */
    const char *in_hand; /* the item that it would throw; may be NULL */
    double range;        /* of the weapon */
    double reloading;    /* the share of a reload that is still to do; 0 if there is none */
    double light;        /* that falls on its body, from 0 to 1 */
    int rounds, magazine, spare;
    bool aiming, flashlight;
    bool light_varies; /* false in a level that has no lamps and no `light` of its own */
} skulk_equipment;

SKULK_API skulk_status skulk_agent_get_equipment(const skulk_world *world, skulk_agent agent,
                                                 skulk_equipment *equipment);

typedef struct skulk_item {
    size_t size; /* set by the caller */
    const char *kind;
    int count; /* may be 0 */
} skulk_item;

/* One of the kinds of item that an agent carries. */
SKULK_API bool skulk_agent_item(const skulk_world *world, skulk_agent agent, int index,
                                skulk_item *item);

/* ---- Tactics and paths ---- */

/* Its part in a squad's work, and what keeps it from that. */
typedef struct skulk_tactics {
    size_t size;            /* set by the caller */
    const char *role;       /* NULL if it holds none */
    const char *making_way; /* how it is keeping out of a player's way, in words; or NULL */
    const char *hazard;     /* the same for keeping out of a fire or the like */
    skulk_place post;       /* the place that it has claimed to stand at... */
    bool posted;            /* ...if it has */
    bool fighting;          /* it is no player, and has had news of an enemy in the last 10 s */
} skulk_tactics;

SKULK_API skulk_status skulk_agent_get_tactics(const skulk_world *world, skulk_agent agent,
                                               skulk_tactics *tactics);

typedef struct skulk_corner {
    skulk_place at;
    const char *link; /* the kind by which the path comes here; NULL if it is walked */
} skulk_corner;

typedef struct skulk_path {
    size_t size;                /* set by the caller */
    const skulk_corner *points; /* from its start. They last until the next path is asked for. */
    int count;                  /* 0 if there is no path */
    double length;
    const char *reason;  /* why there is none; otherwise NULL */
    skulk_place nearest; /* to the goal that it can get: where the path ends, if there is one */
} skulk_path;

/* What is left of the path that an agent is walking. With none, `nearest` is where it stands. */
SKULK_API skulk_status skulk_agent_get_path(skulk_world *world, skulk_agent agent,
                                            skulk_path *path);

/* Searches at once, for a body of a radius that may open any door. A radius of 0 fits any one-cell
 * gap. Unsmoothed, the path is the shortest, and lists every cell. To find none is no failure. */
SKULK_API skulk_status skulk_world_find_path(skulk_world *world, skulk_place from, skulk_place to,
                                             double radius, bool smooth, skulk_path *path);

/* ---- What the scripts cost ---- */

typedef struct skulk_script_cost {
    size_t size;        /* set by the caller */
    const char *script; /* a skill, a monitor, a bot or the level's script */
    double seconds;     /* in its callbacks, and in whatever they ask of C, for all agents */
    int calls;
} skulk_script_cost;

/* Starts or stops timing the scripts. Either sets every cost to 0. */
SKULK_API void skulk_world_profile(skulk_world *world, bool running);
SKULK_API bool skulk_world_script_cost(const skulk_world *world, int index,
                                       skulk_script_cost *cost);

#ifdef __cplusplus
}
#endif

#endif
