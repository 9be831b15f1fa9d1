/* Keeps an agent on its path, as if nobody else were about. */
#ifndef SKULK_MOVEMENT_PATH_FOLLOWING_H
#define SKULK_MOVEMENT_PATH_FOLLOWING_H

#include "movement/traveller.h"

/* The room that a body likes to have between itself and a corner. */
double elbow_room(const steering_def *manners, const grid *map, double radius);

/* Each takes at least two points, starting where the agent is. `beyond` is the metres of its
 * journey that come after them. A detour ends at the next corner. */
void path_take(steering *s, int slot, const polyline *points, double beyond);
void path_take_detour(steering *s, int slot, const itinerary *detour);

/* To call when the agent has been carried to the start of its path. */
void path_resume(steering *s, int slot);

/* The metres to the end of the part that is on this storey. */
double path_left_of_leg(const course *path);

/* Adds the corners that an agent who is going somewhere has still to come to, on any storey. */
void path_corners(const steering *s, int slot, itinerary *out);

/* Brings the path up to date with a new goal: on the spot where that is simple, and otherwise by
 * asking for another. */
void path_retarget(steering *s, int slot);

/* Asks for a new path if what is left of this one runs into the cell. */
void path_check_cell(steering *s, int slot, cell changed);

/* Asks for a new path if the game has put the body on another floor than this one's. */
void path_check_floor(steering *s, int slot);

/* Asks for a new path, unless this one was given with the order and is still clear. */
void path_reconsider(steering *s, int slot);

/* Turns corners, and sets the agent's way and its progress. The costly checks against the walls
 * are made only in a `review`, or at a corner. The agent must have a path. */
void path_follow(steering *s, int slot, bool review);

/* How much of the path may be left on arrival. A walker goes nearer than one that stands has to
 * be, so that a goal which wavers does not set it starting and stopping. */
double arrival_distance(const traveller *t);

#endif
