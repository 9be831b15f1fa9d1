/* How two bodies stand to each other. Avoidance and contact must agree on this.
 *
 * Only someone going the same way, or who has already arrived at the same goal, ever holds a
 * walker up. It passes everyone else, squeezing by if it must. So no two can block each other. */
#ifndef SKULK_MOVEMENT_ENCOUNTER_H
#define SKULK_MOVEMENT_ENCOUNTER_H

#include "movement/traveller.h"

typedef enum encounter {
    ENCOUNTER_STANDING,
    ENCOUNTER_SETTLED, /* at the walker's own goal */
    ENCOUNTER_SAME_WAY,
    ENCOUNTER_CROSSING,
    ENCOUNTER_ONCOMING
} encounter;

static inline bool is_standing(encounter kind) {
    return kind == ENCOUNTER_STANDING || kind == ENCOUNTER_SETTLED;
}

static inline bool is_driven(const traveller *t) {
    return t->driven && t->overruled != HINDRANCE_PLAYER;
}

static inline bool is_walking(const traveller *t) {
    return !is_driven(t) && (t->way.x != 0 || t->way.y != 0);
}

/* Whether the goals are too close for both bodies to stand on. */
static inline bool same_goal(place a, vec2 b, double radii) {
    return vec2_distance_squared(place_xy(a), b) < radii * radii;
}

/* What the other is to a walker, when their radii add up to `radii`. */
static inline encounter encounter_with(const traveller *walker, const traveller *other,
                                       double radii) {
    if (other->way.x == 0 && other->way.y == 0)
        return other->settled && same_goal(walker->goal.at, other->settled_for, radii)
                   ? ENCOUNTER_SETTLED
                   : ENCOUNTER_STANDING;
    double dot = vec2_dot(walker->way, other->way);
    double across = fabs(vec2_cross(walker->way, other->way));
    if (dot > 0) return ENCOUNTER_SAME_WAY;
    return -dot > across ? ENCOUNTER_ONCOMING : ENCOUNTER_CROSSING;
}

#endif
