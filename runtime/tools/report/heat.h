/* How often something has happened in each square metre of each storey. */
#ifndef SKULK_REPORT_HEAT_H
#define SKULK_REPORT_HEAT_H

#include <jansson.h>
#include <stdint.h>

/* Ready to use when zeroed. It is sparse, since a level's size may not be known yet. */
typedef struct heat {
    struct heat_square *squares;
    int count, capacity;
} heat;

/* At the "x" and "y" of a JSON object, on its "storey" or else the lowest. */
void heat_add(heat *map, const json_t *place);

/* Once for each square that a line's route passes through, however long it stays. */
void heat_add_route(heat *map, const json_t *route);

/* A flat list for each storey, up to the highest that has anything: x, y and count for each square.
 */
json_t *heat_json(heat *map);

void heat_free(heat *map);

#endif
