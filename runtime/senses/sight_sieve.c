#include "senses/sight_sieve.h"

/* Far more than any rounding, in degrees and in shares of a distance. */
static const double GENEROUS = 1e-3;

static double widest_between(const curve *angle, double near, double far) {
    double widest = max_of(curve_at(angle, near), curve_at(angle, far));
    for (int i = 0; i < angle->count; i++)
        if (angle->points[i].x >= near && angle->points[i].x <= far)
            widest = max_of(widest, angle->points[i].y);
    return widest;
}

sight_sieve sight_sieve_for(const curve *angle, double range) {
    sight_sieve sieve = {.rings_per_square = SIEVE_RINGS / max_of(range * range, 1)};
    for (int ring = 0; ring < SIEVE_RINGS; ring++) {
        double near = sqrt(ring / sieve.rings_per_square);
        double far = ring + 1 < SIEVE_RINGS ? sqrt((ring + 1) / sieve.rings_per_square) : INFINITY;
        double half = widest_between(angle, near * (1 - GENEROUS), far * (1 + GENEROUS)) / 2;
        double cosine = vec2_from_angle(min_of(half, 180)).x - GENEROUS;
        sieve.least[ring] = cosine * fabs(cosine);
    }
    return sieve;
}

void sight_sieve_apply(const sight_sieve *sieve, double scale, place eye, vec2 gaze,
                       neighbour_list *near) {
    int kept = 0;
    for (int i = 0; i < near->count; i++) {
        neighbour each = near->items[i];
        near->items[kept] = each;
        kept += sight_sieve_passes(sieve, scale, vec2_sub(each.position, place_xy(eye)), gaze);
    }
    near->count = kept;
}
