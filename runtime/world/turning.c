#include "world/turning.h"

/* Degrees off its course at which a walker starts to slow, and at which it turns on the spot. */
static const double SLOWING_ANGLE = 35, PIVOTING_ANGLE = 100;

/* The share of a turn that a walker's heading takes up each tick. One that is held up in a crowd
 * shuffles this way and that without swinging its body after every step. */
static const double FREE_TURNING = 0.3, HELD_UP_TURNING = 0.04;
static const double UNNOTICED = 0.001; /* degrees */

/* A point nearer than this many metres gives no steady direction. */
static const double UNDERFOOT = 0.05;

static double aim_angle(const aim *toward, const body *b, double otherwise) {
    if (toward->kind == AIM_AHEAD) return otherwise;
    if (toward->kind == AIM_ANGLE) return angle_wrap(toward->angle);
    vec2 offset = vec2_sub(toward->point, b->position);
    return vec2_dot(offset, offset) < UNDERFOOT * UNDERFOOT ? otherwise : vec2_angle(offset);
}

void turning_aim(traveller *t, const body *b, bool moving, intent *wanted) {
    t->heading = aim_angle(&t->face, b, t->heading);
    wanted->gaze = aim_angle(&t->look, b, t->heading);
    /* The body comes all the way round, so that it need not shuffle again at the next glance. */
    if (!moving && t->face.kind == AIM_AHEAD && t->look.kind != AIM_AHEAD &&
        fabs(angle_between(t->heading, wanted->gaze)) > b->def->gaze_limit)
        t->heading = wanted->gaze;
    wanted->facing = t->heading;
}

double turning_walk(traveller *t, const body *b, vec2 direction, double freedom) {
    if (t->face.kind != AIM_AHEAD || b->def->turn_rate <= 0) return 1;
    double angle = vec2_angle(direction), turn = angle_between(t->heading, angle);
    double share = HELD_UP_TURNING + (FREE_TURNING - HELD_UP_TURNING) * freedom * freedom;
    bool at_once = !t->under_way || fabs(turn) > PIVOTING_ANGLE || fabs(turn) < UNNOTICED;
    t->heading = at_once ? angle : angle_wrap(t->heading + turn * share);
    double off = fabs(angle_between(b->facing, angle));
    return clamp((PIVOTING_ANGLE - off) / (PIVOTING_ANGLE - SLOWING_ANGLE), 0, 1);
}
