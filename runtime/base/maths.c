#include "base/maths.h"

#include "base/trig.h"

vec2 vec2_from_angle(double degrees) {
    double radians = degrees * (PI / 180);
    return (vec2){portable_cos(radians), portable_sin(radians)};
}

double vec2_angle(vec2 v) {
    return v.x == 0 && v.y == 0 ? 0 : angle_wrap(portable_atan2(v.y, v.x) * (180 / PI));
}
