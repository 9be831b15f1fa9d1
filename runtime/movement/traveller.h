/* The state that the parts of movement share. Everything else goes through movement/steering.h. */
#ifndef SKULK_MOVEMENT_TRAVELLER_H
#define SKULK_MOVEMENT_TRAVELLER_H

#include "movement/journey.h"
#include "movement/obstacles.h"
#include "movement/overlaps.h"
#include "movement/path_requests.h"
#include "movement/steering.h"
#include "world/space.h"

/* Looking at the walls and bodies ahead is the costly part, so each agent does it once in this
 * many ticks, and not all in the same one. */
enum { REVIEW_TICKS = 4 };

enum { FASTEST_ORDER = 1000 }; /* metres a second */

/* A gain of fewer metres than this is trembling on the spot, not getting nearer. */
#define NOTABLE_GAIN 0.05

typedef enum path_need {
    NEED_NOTHING,
    NEED_DETOUR, /* a way back to the next corner */
    NEED_PATH    /* a whole new one */
} path_need;

/* The part of a path that is walked on one storey, and how far along it the agent is. */
typedef struct course {
    polyline points; /* none, or at least two */
    int next;        /* the end of the leg being walked */
    vec2 corner;     /* that point, which saves a miss of the cache in every tick */
    double beyond;   /* the length of all that comes after it, here and in its journey */
    double left;     /* metres still to walk */
    vec2 target;     /* a point on the leg, a little ahead and in plain view */
    double corner_speed;
    vec2 planned_for; /* the goal when the path was found */
    double radius;    /* and the body's radius */
    bool from_game;   /* so the grid says nothing of where it may be left */
} course;

/* What an agent has decided to do about the bodies around it. */
typedef struct manoeuvre {
    vec2 swerve;     /* a velocity to add to its way */
    double fastest;  /* behind someone, or about to brush past */
    double slowest;  /* while squeezing past */
    vec2 aside;      /* a standing agent's velocity, while it makes way... */
    int aside_ticks; /* ...for this much longer */
} manoeuvre;

typedef struct traveller {
    const steering_def *manners;

    /* Orders. */
    destination goal;
    vec2 drive;
    aim face, look;
    bool crouch;
    bool path_given; /* with the order, so it is not to be replaced */

    /* How they are going. */
    bool driven;    /* by `drive`, which is an order; but neighbours read it with these */
    bool under_way; /* it walked in the last tick */
    bool settled;   /* it has not walked since it arrived for `settled_for` */
    bool queued;
    travel_status status;
    hindrance overruled;
    path_need need;
    int coast_ticks;   /* for which it keeps its way after passing a goal */
    int stalled_ticks; /* since `best_gained` was last bettered */
    vec2 way;          /* the velocity it would have with nobody about */
    vec2 settled_for;
    vec2 bearing;   /* the direction it walks in, with the others about */
    double heading; /* the facing it wants */
    double gained;  /* see steering_gained() */
    double best_gained;
    course path;
    manoeuvre dodge;
} traveller;

typedef enum excursion_cause { EXCURSION_PATH, EXCURSION_LINE_OF_FIRE } excursion_cause;
extern const char *const EXCURSION_WORDS[];

/* An agent's time out of a player's way: see tactics/courtesy.h. */
typedef struct excursion {
    agent_id agent;
    excursion_cause cause;
    int ends;     /* the tick from which the player no longer needs the room */
    bool returns; /* then it goes back... */
    place home;   /* ...to here */
} excursion;

struct steering {
    world *world;
    const steering_def *rules;   /* by archetype */
    ARRAY(traveller) travellers; /* by slot */
    ARRAY(journey) journeys;     /* the same, on a level with height */
    ARRAY(int) at_links;         /* the slots that are on one, or waiting for one */
    path_requests requests;
    proximity *proximity;
    overlaps overlaps; /* motion keeps and saves these */
    ARRAY(excursion) excursions;
    obstacle_list obstacles;
    obstacle_list near; /* scratch: some of those */
    name arrived;
    itinerary corners; /* see steering_corners() */
};

/* NULL on a flat level. */
static inline journey *journey_of(const steering *s, int slot) {
    return s->world->storeys ? &s->journeys.items[slot] : NULL;
}

/* The grid that its path lies on, as it is to this agent. */
static inline grid *ground_of(const steering *s, int slot) {
    const world *w = s->world;
    return grid_for(world_storey(w, w->storeys ? s->journeys.items[slot].storey : 0),
                    w->agents.items[slot].barred);
}

static inline bulk bulk_in(const steering *s, int slot) {
    const world *w = s->world;
    return (bulk){w->bodies.items[slot].def->radius, w->agents.items[slot].barred,
                  world_links_of(w, w->agents.items[slot].id)};
}

static inline bool on_last_leg(const course *path) {
    return path->next == path->points.count - 1;
}

static inline bool has_path(const traveller *t) {
    return t->path.points.count > 0;
}

static inline double stalled_seconds(const traveller *t) {
    return t->stalled_ticks * TICK_SECONDS;
}

const void *steering_compile(void *self, const definitions *scripts);
void steering_adopt(void *self, const void *rules);

static inline void path_ask(steering *s, int slot, path_need need) {
    s->travellers.items[slot].need = need;
    path_requests_add(s, slot);
}

/* Points a traveller at its archetype's manners. */
void steering_bind(steering *s, int slot);

/* Each ends an order to go, and posts "arrived" or "path_failed". */
void traveller_arrive(steering *s, int slot, bool coast);
void traveller_fail(steering *s, int slot, const char *cause, place nearest);

#endif
