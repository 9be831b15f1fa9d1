#include "tools/viewer/pace.h"

#include <math.h>

#include "skulk/skulk.h"

static const double EASE = 0.2; /* the share of the cost that the latest tick makes up */
static const double JUDGED_OVER = 1, SLOW_SHARE = 0.85;
static const double LONG_TICK = 0.04, HANDS_LINGER = 0.3;
static const double LONGEST_RECALL = 2, TICKS_IN_A_RECALL = 2 * SKULK_TICKS_PER_SECOND;

void pace_note_tick(pace *rate, double cost) {
    /* One long tick by itself may only be the machine doing something else. */
    rate->tick_cost += (fmin(cost, rate->latest_cost) - rate->tick_cost) * EASE;
    rate->latest_cost = cost;
    rate->ticks++;
}

void pace_note_frame(pace *rate, double seconds, double speed) {
    rate->hands_on = fmax(rate->hands_on - seconds, 0);
    rate->elapsed += seconds;
    rate->asked += seconds * speed * SKULK_TICKS_PER_SECOND;
    if (speed > 0 && rate->elapsed < JUDGED_OVER) return;
    /* Only whole ticks are taken, which counts for much in slow motion. */
    rate->slow = speed > 0 && rate->ticks + 1 < SLOW_SHARE * rate->asked;
    if (rate->slow) rate->speed = rate->ticks / (rate->elapsed * SKULK_TICKS_PER_SECOND);
    rate->elapsed = rate->asked = 0;
    rate->ticks = 0;
}

void pace_note_camera_move(pace *rate) {
    rate->hands_on = HANDS_LINGER;
}

bool pace_gives_way(const pace *rate) {
    return rate->hands_on > 0 && rate->tick_cost > LONG_TICK;
}

bool pace_affords_recall(const pace *rate) {
    return rate->tick_cost * TICKS_IN_A_RECALL <= LONGEST_RECALL;
}
