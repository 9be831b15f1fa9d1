/* Getting round the game's obstacles. A path is planned round those that are at rest. A walker
 * steers round whatever it meets all the same, or waits for it to go by. */
#ifndef SKULK_MOVEMENT_SKIRTING_H
#define SKULK_MOVEMENT_SKIRTING_H

#include "movement/traveller.h"

/* The goal itself; or a place beside it, if an obstacle rests on it. */
place skirting_goal(const steering *s, int slot, place goal);

/* If the path that a query has just found runs into an obstacle, replaces it with one that does
 * not. With none to be had it stands, since there may be a gap that is too fine for the cells. It
 * spoils any unfinished search. Returns the work. */
int64_t skirting_plan(steering *s, int slot, path_query query, span ends);

/* Bends a walker's way. False if it has given up, and its order has failed. */
bool skirting_steer(steering *s, int slot);

#endif
