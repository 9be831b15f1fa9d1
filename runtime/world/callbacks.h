/* How systems call scripts without knowing Lua. */
#ifndef SKULK_WORLD_CALLBACKS_H
#define SKULK_WORLD_CALLBACKS_H

#include "world/world.h"

/* Each agent (and the level, as NOBODY) has a few seats, each holding the `self` of one module
 * that is active for it. */
enum {
    SEATS = 10,
    SEAT_QUESTION = -1, /* `self` has only params, and the callback may change nothing */
    SEAT_NONE = -2,     /* no `self` is passed */
    SEAT_RULE = -3      /* no `self` either. It may not act, but may remember and draw lots. */
};

typedef enum wanted_reply {
    WANT_NOTHING,
    WANT_VERDICT, /* yes or no, and a reason */
    WANT_NUMBER,  /* a number, or a verdict as 1 or 0; and a reason */
    WANT_AMOUNT,  /* a finite number from 0 up; false; or nothing, which gives NaN */
    WANT_WORD,    /* a string, or nothing */
    WANT_ARGS     /* a table, which becomes `self.args` of the next seat */
} wanted_reply;

/* A param that a callback has read, and a digest of the value that it had. */
typedef struct param_read {
    name param;
    int purpose; /* the caller's own */
    int digest;
} param_read;

typedef ARRAY(param_read) param_reads;

typedef struct param_value {
    int digest;
    double number; /* 0 if it is not one */
} param_value;

typedef struct callback {
    int function;
    agent_id agent;
    name module; /* whose params it sees */
    name skill;  /* for messages; may be NULL */
    int seat;
    wanted_reply want;
    const value *known_args; /* with WANT_ARGS: if not NULL, other keys are a fault */
    param_reads *reads;      /* if not NULL, is given those of its own params that it reads... */
    int purpose;             /* ...marked with this */
    bool tentative;          /* an error is not reported */
    bool explained;          /* a verdict's reason is wanted, even if the agent is not watched */

    /* The third argument, if any. */
    const double *number;
    const char *word;
    const event *event;
    const event_list *event_source;
    const post *post;
    agent_id subject;   /* the callback may ask of this one whatever an ally could */
    const void *record; /* as a table of these fields: names, agents and numbers */
    const field *fields;
} callback;

typedef struct reply {
    bool fault; /* already reported */
    bool yes;
    double number;
    const char *text; /* the word or the reason, until the next call; or NULL */
    int sleep_until;  /* the tick that it asked to sleep until, or 0 */
    bool moved;       /* it gave an order to move */
    bool did_a_deed;  /* such as a blow, a throw or a message */
    bool carries_on;  /* it said that its event is no reason to choose a skill again */
} reply;

typedef struct callbacks {
    void *self;
    reply (*call)(void *self, const callback *what);

    /* Gives a seat an empty `self`, or one that holds a copy of `args`. */
    void (*open_seat)(void *self, agent_id id, int seat, const value *args);
    void (*close_seat)(void *self, agent_id id, int seat);

    /* Says whose params a seat's `self` has. Must follow opening it, a restore and a reload. */
    void (*bind_seat)(void *self, agent_id id, int seat, name module);

    /* Reports a fault that a script caused without raising. */
    void (*report)(void *self, const callback *what, const problem *cause);

    /* The file and line at which a function most likely returned this word. */
    value (*find_word)(void *self, int function, const char *word);

    /* With no `param`, the digest is of all the module's. */
    param_value (*param)(void *self, agent_id id, name module, name param);
    bool params_changed; /* some may have. Brains clear this. */
} callbacks;

#endif
