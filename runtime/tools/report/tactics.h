/* The tactics and the places that beat a level. Both take a group's fights, in order of seed. */
#ifndef SKULK_REPORT_TACTICS_H
#define SKULK_REPORT_TACTICS_H

#include <jansson.h>

/* How each tactic fared, the best first. */
json_t *tactics_json(const json_t *fights);

/* Each place where a tactic has won, the best first, with one such fight as an example. */
json_t *tactics_spots_json(const json_t *fights);

#endif
