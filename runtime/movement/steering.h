/* Turns a script's orders (go there, face that) into each tick's intent: finds and follows paths,
 * and keeps clear of other bodies.
 *
 * An order to go ends with one event for the agent: "arrived", or "path_failed" with the cause in
 * `detail` and the nearest reachable point in `at`. Nothing is posted for an order that another
 * has replaced. */
#ifndef SKULK_MOVEMENT_STEERING_H
#define SKULK_MOVEMENT_STEERING_H

#include "grid/itinerary.h"
#include "world/world.h"

typedef struct steering steering;

extern const system_type STEERING_SYSTEM;

steering *steering_create(world *w);

/* An archetype's `steering`. scripts/defaults.lua explains each field. */
typedef struct steering_def {
    double slow_angle, pivot_angle, look_ahead, corner_swing, wall_gap, braking, catch_up, hurry;
    double horizon, separation, headway, keep_right, brush_speed, aside_speed;
    double patience, barge_after, weight, crawl_cost;
    double hazard_margin, hazard_delay, hazard_speed;
    const value *avoid_clouds;
    bool ask_game;
} steering_def;

const steering_def *steering_manners(const steering *s, agent_id id);

typedef struct destination {
    place at;
    double speed;
    double within; /* near enough, in metres */
    bool passing;  /* another order will follow, so do not slow down for this one */
} destination;

/* Asks for a path, which comes in this tick or a later one; until then the agent keeps to the path
 * it has, so a moving goal can be given again at every think. A goal on open floor but too near a
 * wall is moved clear. An unreachable one fails at once: the order is not taken, no event is
 * posted, and `nearest` is the reachable point nearest to it. */
bool steering_go(steering *s, agent_id id, destination goal, place *nearest);

/* Where an agent's next path starts: where it stands, or the far end of the link that it is on. */
place steering_origin(const steering *s, agent_id id);

/* Walks a path that has been found already, from its origin to `goal.at`. If that comes
 * to be blocked, the order fails: no other path is sought. False for a body that cannot walk. */
bool steering_follow(steering *s, agent_id id, destination goal, const itinerary *path);

/* Keeps the order, and carries it out by another path, from its origin to its goal. */
void steering_divert(steering *s, agent_id id, const itinerary *path);

typedef enum hindrance {
    HINDRANCE_NONE,
    HINDRANCE_PLAYER,       /* it is making way for one */
    HINDRANCE_HAZARD_AHEAD, /* it has stopped short of one */
    HINDRANCE_IN_HAZARD,    /* it is getting out of one */
    HINDRANCE_LINK,         /* it is on one */
    HINDRANCE_LINK_TAKEN,   /* it is waiting for its turn at one */
    HINDRANCE_OBSTACLE      /* it is waiting for one to go by */
} hindrance;
extern const char *const HINDRANCE_WORDS[];

/* After the steering has stepped: in this tick the body is to move otherwise, for a good reason.
 * So it is not held up, and not stuck. */
void steering_overrule(steering *s, agent_id id, vec2 velocity, hindrance why);

/* Why it was overruled in the latest tick. */
hindrance steering_hindrance(const steering *s, agent_id id);

/* The corners that an agent has still to walk to, and its goal. They last until the next call. */
const itinerary *steering_corners(steering *s, agent_id id);

/* Moves at a velocity, with no path and no swerving, as a player's stick does. From then until
 * it is told to go somewhere or is reset, the agent is driven: others stop it, but never move it.
 */
void steering_drive(steering *s, agent_id id, vec2 velocity);

bool steering_is_driven(const steering *s, agent_id id);

void steering_stop(steering *s, agent_id id);

typedef enum aim_kind {
    AIM_AHEAD, /* the facing follows the movement; the gaze follows the facing */
    AIM_ANGLE,
    AIM_POINT
} aim_kind;

typedef struct aim {
    aim_kind kind;
    double angle;
    vec2 point; /* as seen from above: neither a body nor a gaze tilts */
} aim;

void steering_face(steering *s, agent_id id, aim toward);

/* Turns the head. A standing agent with no facing order turns its body too, if it must. */
void steering_look(steering *s, agent_id id, aim toward);

void steering_crouch(steering *s, agent_id id, bool crouch);

/* Drops every order, as when a skill ends. */
void steering_reset(steering *s, agent_id id);

typedef enum travel_status {
    TRAVEL_NONE,
    TRAVEL_GOING, /* waiting for its path, or on it */
    TRAVEL_ARRIVED,
    TRAVEL_FAILED
} travel_status;
extern const char *const TRAVEL_WORDS[];

/* How the latest order to go stands. */
travel_status steering_status(const steering *s, agent_id id);

/* The metres by which an agent has got nearer its goals, by path, in all its life. Its own moves
 * count, and so does a detour, against it; a goal that moves and a map that changes do not. */
double steering_gained(const steering *s, agent_id id);

#endif
