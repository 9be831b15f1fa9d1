/* What a level marks on its map. */
#ifndef SKULK_WORLD_PLACES_H
#define SKULK_WORLD_PLACES_H

#include "base/name_map.h"
#include "base/record.h"
#include "grid/grid.h"
#include "world/canvas.h"

/* A room or any other named area. */
typedef struct group {
    name name;
    polyline outline;
    double light;
    bool lamp; /* it lights up the darker groups that it overlaps */
} group;

/* In cells. One that lies in a wall is moved to where it has this much room. */
#define WAYPOINT_ROOM 0.49

typedef struct waypoint {
    vec2 at;
    double wait;
    double facing; /* NaN if it has none */
} waypoint;

typedef struct route {
    name name;
    bool loop;      /* otherwise it is walked back and forth */
    bool generated; /* by populating, so it is no part of the level */
    ARRAY(waypoint) waypoints;
} route;

typedef enum peek_side { PEEK_NONE, PEEK_LEFT, PEEK_RIGHT, PEEK_UP } peek_side;
extern const char *const PEEK_WORDS[];

/* A place to stand. */
typedef struct post {
    vec2 at;
    double facing;
    peek_side peek;
} post;

/* A thing that scripts can look up and use, such as an alarm panel. */
typedef struct point {
    name name;
    vec2 at;
    double facing;
    ARRAY(name) tags;
    const value *data;
} point;

/* Something that sounds by itself, such as a generator. */
typedef struct emitter {
    name sound;
    vec2 at;
    double every; /* seconds */
} emitter;

typedef struct places {
    ARRAY(group) groups;
    ARRAY(route) routes;
    ARRAY(post) posts;
    ARRAY(point) points;
    ARRAY(emitter) emitters;
    name_map route_by_name; /* there can be one for each agent */
} places;

extern const field PLACES_FIELDS[], POST_FIELDS[], POINT_FIELDS[], EMITTER_FIELDS[];

void places_add_route(places *all, memory *owner, route added);
void places_free(places *all, memory *owner);

/* To call after reading: indexes the routes, and copies the points' data into `pool`. */
void places_keep(places *all, arena *pool);

/* NULL if there is none of that name. */
const group *places_group(const places *all, name wanted);
const route *places_route(const places *all, name wanted);

box group_bounds(const group *area);
bool group_contains(const group *area, vec2 at);

/* The first group, in order of name, that holds a point; or NULL. */
const group *places_group_at(const places *all, vec2 at);

void group_draw(const group *area, skulk_style style, canvas *out);
void route_draw(const route *path, canvas *out);

/* Leaves out generated routes. */
void places_draw(const places *all, canvas *out);

#endif
