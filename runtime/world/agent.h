/* Who an agent is, the body it has, and what it wants that body to do. */
#ifndef SKULK_WORLD_AGENT_H
#define SKULK_WORLD_AGENT_H

#include "base/names.h"
#include "base/place.h"
#include "base/random.h"

/* A generation in the high half and a slot in the low. Every system keeps its own array of
 * per-agent data, indexed by slot. */
typedef uint32_t agent_id;

enum { NOBODY = 0, MOST_AGENTS = 65535 };

static inline int slot_of(agent_id id) {
    return (int)(id & 0xffff);
}

enum { MOST_FACTIONS = 64 };

/* A bit for each faction's index. */
typedef uint64_t faction_set;

#define ALL_FACTIONS (~(faction_set)0)

typedef enum relation { RELATION_NEUTRAL, RELATION_ALLY, RELATION_HOSTILE } relation;

extern const char *const RELATION_WORDS[];

/* Relations that have been set in play: see world/relations.h. */
typedef struct treaty {
    name faction, toward;
    relation how;
} treaty;

typedef struct regard {
    agent_id by, of;
    relation how;
} regard;

/* The latest blow that an agent took. */
typedef struct blow {
    int tick; /* 0 if it has never been hit */
    agent_id by;
    place from;
} blow;

typedef struct agent {
    agent_id id; /* NOBODY in a free slot */
    int generation;
    name name, archetype, faction;
    name squad, route; /* may be NULL */
    int first_stop;    /* the waypoint that its spawn names, from 1; or 0 */
    agent_id target;   /* chosen by its scripts */
    int archetype_index;
    uint8_t faction_index;
    bool own_faction;  /* its spawn chose one, so its archetype's does not apply */
    bool has_regards;  /* of its own, for some other agents */
    bool invulnerable; /* it still feels every blow */
    bool hands_full;   /* it is on a ladder, carries a body or is hidden; this follows from that */
    place home;        /* where it was spawned */
    double home_facing;
    double health;
    name barred; /* the map characters of the doors that it may not open, for grid_barring() */
    blow hit;
    random_stream random;
} agent;

typedef enum body_kind {
    BODY_NONE,  /* cannot be seen, hit or bumped into; also what a free slot holds */
    BODY_FIXED, /* turns, but never moves */
    BODY_MOBILE,
    BODY_CROSSING /* a mobile one, while it is on a link: it meets no walls and no other bodies */
} body_kind;

#define WIDEST_RADIUS 4.0

/* An archetype's `body`. */
typedef struct body_def {
    body_kind kind;
    double radius;
    double health;
    double acceleration;         /* metres a second, each second */
    double turn_rate, gaze_rate; /* degrees a second */
    double gaze_limit;           /* degrees that the gaze can turn from the facing */
    double eye, chest, crouched_eye, crouched_chest;
    double crawl_speed; /* the most, in a crawlspace; with 0 it does not fit into one */
} body_def;

/* The part of an agent that others perceive and bump into. */
typedef struct body {
    place position;
    vec2 velocity;
    double facing, gaze;
    const body_def *def;
    uint8_t kind; /* a body_kind */
    bool alive;   /* false in a free slot. The dead lie where they fell, and block nobody. */
    bool crouching;
    bool towed;                  /* another moves it about, so there is no walking round it */
    bool concealed;              /* its enemies neither see, hear nor feel it */
    bool hosted;                 /* the game moves it, and decides what hurts it... */
    bool host_faces, host_gazes; /* ...and may turn it too */
} body;

/* What an agent wants of its body in this tick. Built-in motion is one consumer of it; a game's
 * own physics can be another. */
typedef struct intent {
    vec2 velocity;
    double facing, gaze;
    bool crouch;
} intent;

/* These heights are above its feet. */
static inline double body_eye(const body *b) {
    return b->crouching ? b->def->crouched_eye : b->def->eye;
}

static inline double body_chest(const body *b) {
    return b->crouching ? b->def->crouched_chest : b->def->chest;
}

/* The height at which it reaches over things, however it stands. */
static inline double body_hand(const body *b) {
    return b->def->chest;
}

#endif
