#include "world/turning.h"

/* Degrees off its heading at which a walker starts to slow, and at which it turns on the spot. */
static const double SLOWING_ANGLE = 25, PIVOTING_ANGLE = 100;

/* A point nearer than this many metres gives no steady direction. */
static const double UNDERFOOT = 0.05;

static double aim_angle(const aim *toward, const body *b, double otherwise) {
    if (toward->kind == AIM_AHEAD) return otherwise;
    if (toward->kind == AIM_ANGLE) return angle_wrap(toward->angle);
    vec2 offset = vec2_sub(toward->point, b->position);
    return vec2_dot(offset, offset) < UNDERFOOT * UNDERFOOT ? otherwise : vec2_angle(offset);
}

void turning_aim(traveller *t, const body *b, vec2 direction, intent *wanted) {
    bool moving = direction.x != 0 || direction.y != 0;
    if (t->face.kind != AIM_AHEAD)
        t->heading = aim_angle(&t->face, b, t->heading);
    else if (moving)
        t->heading = vec2_angle(direction);
    wanted->gaze = aim_angle(&t->look, b, t->heading);
    /* The body comes all the way round, so that it need not shuffle again at the next glance. */
    if (!moving && t->face.kind == AIM_AHEAD && t->look.kind != AIM_AHEAD &&
        fabs(angle_between(t->heading, wanted->gaze)) > b->def->gaze_limit)
        t->heading = wanted->gaze;
    wanted->facing = t->heading;
}

double turning_pace(const traveller *t, const body *b) {
    if (t->face.kind != AIM_AHEAD || b->def->turn_rate <= 0) return 1;
    double off = fabs(angle_between(b->facing, t->heading));
    return clamp((PIVOTING_ANGLE - off) / (PIVOTING_ANGLE - SLOWING_ANGLE), 0, 1);
}
