/* Timers: the named ones that scripts keep, and those behind `confirm`, `linger` and `hold`.
 *
 * Each belongs to whatever started it, and ends when that does. So a skill always begins with none,
 * while a monitor's last for the agent's life. They cost nothing while they run. */
#ifndef SKULK_BRAIN_TIMERS_H
#define SKULK_BRAIN_TIMERS_H

#include "brain/brain.h"

/* A script's timer, as that script knows it. */
typedef struct timer_ref {
    agent_id agent; /* NOBODY for the level */
    int seat;       /* of the script that asks; with no seat, it starts timers that last */
    name name;
} timer_ref;

/* Starts the script's own timer, or starts it again, as if that had been `ago` seconds back. */
void timers_start(brains *all, timer_ref which, double seconds, double ago);

/* Takes the script's own timer away, as if it had never been started. */
void timers_stop(brains *all, timer_ref which);

typedef struct timer_reading {
    double since; /* INFINITY if it has not been started */
    double left;
} timer_reading;

/* The script's own timer; or, unless `own_only`, one of that name that another of the agent's
 * scripts has. */
timer_reading timers_read(const brains *all, timer_ref which, bool own_only);

#endif
