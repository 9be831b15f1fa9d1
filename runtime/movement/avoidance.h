/* Walking among others: going round them, keeping behind them, and asking them to make way. */
#ifndef SKULK_MOVEMENT_AVOIDANCE_H
#define SKULK_MOVEMENT_AVOIDANCE_H

#include "movement/traveller.h"

/* Decides a walker's manoeuvre until its next review. False if others have taken its goal, and it
 * has come as near as it can. */
bool avoidance_review(steering *s, int slot);

#endif
