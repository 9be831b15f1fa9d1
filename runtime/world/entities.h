/* The things that a level can hold. */
#ifndef SKULK_WORLD_ENTITIES_H
#define SKULK_WORLD_ENTITIES_H

#include "base/name_map.h"
#include "base/record.h"
#include "grid/grid.h"
#include "world/canvas.h"
#include "world/entity_kinds.h"

typedef ARRAY(place) place_list;

/* A room or any other named area. */
typedef struct group {
    name name;
    polyline outline;
    double light;
    double z; /* it lies on the floor that a place this high is on; or if NaN, on the lowest */
    const value *data;
    bool lamp; /* it lights up the darker groups that it overlaps */
} group;

/* In cells. One that lies in a wall is moved to where it has this much room. */
#define WAYPOINT_ROOM 0.49

typedef struct waypoint {
    place at;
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
    place at;
    double facing;
    peek_side peek;
} post;

/* A thing that scripts can look up and use, such as an alarm panel. */
typedef struct point {
    name name;
    place at;
    double facing;
    ARRAY(name) tags;
    const value *data;
} point;

/* Something that sounds by itself, such as a generator. */
typedef struct emitter {
    name sound;
    place at;
    double every; /* seconds */
} emitter;

/* A way from one place to another that is not walked, such as a ladder. See world/links.h. */
typedef struct level_link {
    name kind;
    place from, to;
    name name;          /* may be NULL */
    const value *needs; /* as it is written: see world/locks.h */
} level_link;

/* A light. Its place is on the floor below it. world/lamps.h has what play does to it. */
typedef struct lamp {
    name name, circuit;
    place at;
    double radius, brightness;
    double height, size;
    bool on;
    const value *data;
} lamp;

enum { AS_ISSUED = -1, MOST_ROUNDS = 1000000 };

/* Something on the ground: an entry of items.lua, or of weapons.lua. */
typedef struct item {
    name kind;
    place at;
    int rounds, spare; /* a weapon's; each may be AS_ISSUED */
} item;

/* Items and spawns are not here: once laid out, they belong to their systems. */
typedef struct entities {
    ARRAY(group) groups;
    ARRAY(route) routes;
    ARRAY(post) posts;
    ARRAY(point) points;
    ARRAY(emitter) emitters;
    ARRAY(level_link) links;
    ARRAY(lamp) lamps;
    name_map route_by_name; /* there can be one for each agent */
} entities;

extern const field POST_FIELDS[], ITEM_FIELDS[];

void entities_save(const entities *all, writer *out, const char *key);
bool entities_load(entities *all, const reader *in, const value *saved);

void entities_add_route(entities *all, memory *owner, route added);
void entities_free(entities *all, memory *owner);

/* To call after reading: indexes the routes, and copies any plain data into `pool`. */
void entities_keep(entities *all, arena *pool);

/* NULL if there is none of that name. */
const group *entities_group(const entities *all, name wanted);
const route *entities_route(const entities *all, name wanted);

box group_bounds(const group *area);

/* As seen from above. world/space.h has the test that minds height. */
bool group_outlines(const group *area, vec2 at);

void group_draw(const group *area, skulk_style style, canvas *out);
void route_draw(const route *path, canvas *out);

/* Leaves out generated routes. */
void entities_draw(const entities *all, canvas *out);

#endif
