#include "grid/nav_step.h"

static unsigned step_bit(int dx, int dy) {
    return 1U << step_toward((cell){0, 0}, (cell){dx, dy});
}

/* A diagonal step needs both of the straight ones beside it. */
static unsigned legal_steps(unsigned surroundings) {
    unsigned straight = surroundings & STRAIGHT_STEPS, next = straight >> 1 | straight << 3;
    return straight | (surroundings & (straight & next) << SOUTH_EAST);
}

static unsigned steps_onward(unsigned surroundings, int arrival) {
    unsigned legal = legal_steps(surroundings);
    if (arrival == STAY) return legal;

    cell ahead = step_offset(arrival);
    unsigned wanted = 1U << arrival;
    if (step_is_diagonal(arrival))
        return legal & (wanted | step_bit(ahead.x, 0) | step_bit(0, ahead.y));

    for (int sign = -1; sign <= 1; sign += 2) {
        cell side = {sign * ahead.y, sign * ahead.x};
        if (surroundings & step_bit(side.x - ahead.x, side.y - ahead.y)) continue;
        wanted |= step_bit(side.x, side.y) | step_bit(side.x + ahead.x, side.y + ahead.y);
    }
    return legal & wanted;
}

void steps_tabulate(step_table *onward) {
    for (int arrival = 0; arrival <= STAY; arrival++)
        for (unsigned around = 0; around < STEP_SETS; around++)
            onward->steps[arrival][around] = (uint8_t)steps_onward(around, arrival);
}
