/* How tactics and brains call scripts without knowing Lua. */
#ifndef SKULK_TACTICS_CALLBACKS_H
#define SKULK_TACTICS_CALLBACKS_H

#include "world/world.h"

/* Each agent (and the level, as NOBODY) has a few seats, each holding the `self` of one module
 * that is active for it. */
enum {
    SEATS = 9,
    SEAT_QUESTION = -1, /* `self` has only params, and the callback may change nothing */
    SEAT_NONE = -2      /* no `self` is passed */
};

typedef enum wanted_reply {
    WANT_NOTHING,
    WANT_VERDICT, /* yes or no, and a reason */
    WANT_NUMBER,  /* a number, or a verdict as 1 or 0; and a reason */
    WANT_WORD,    /* a string, or nothing */
    WANT_ARGS     /* a table, which becomes `self.args` of the next seat */
} wanted_reply;

typedef struct callback {
    int function;
    agent_id agent;
    name module; /* whose params it sees */
    name skill;  /* for messages; may be NULL */
    int seat;
    wanted_reply want;
    const value *known_args; /* with WANT_ARGS: if not NULL, other keys are a fault */

    /* The third argument, if any. */
    const double *number;
    const char *word;
    const event *event;
    const event_list *event_source;
    const post *post;
} callback;

typedef struct reply {
    bool fault; /* already reported */
    bool yes;
    double number;
    const char *text; /* the word or the reason, until the next call; or NULL */
    int sleep_until;  /* the tick that it asked to sleep until, or 0 */
} reply;

typedef struct callbacks {
    void *self;
    reply (*call)(void *self, const callback *what);

    /* Gives a seat an empty `self`, or one that holds a copy of `args`. */
    void (*open_seat)(void *self, agent_id id, int seat, const value *args);
    void (*close_seat)(void *self, agent_id id, int seat);

    /* Reports a fault that a script caused without raising. */
    void (*report)(void *self, const callback *what, const problem *cause);
} callbacks;

#endif
