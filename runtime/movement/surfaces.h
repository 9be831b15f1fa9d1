/* Makes every body heed the ground that it is on, whatever it has been told: it slows down, and
 * crouches in a crawlspace. It changes intents, so a game that moves its own bodies sees that too.
 */
#ifndef SKULK_MOVEMENT_SURFACES_H
#define SKULK_MOVEMENT_SURFACES_H

#include "world/system.h"

extern const system_type SURFACES_SYSTEM; /* its self is the world */

#endif
