/* The shape of a script's state machine. Skills, behaviors, their states, bots and level scripts
 * are all nodes: something that is entered, updated, told of events, and left. */
#ifndef SKULK_BRAIN_NODE_H
#define SKULK_BRAIN_NODE_H

#include "senses/senses.h"

typedef enum node_kind { NODE_SKILL, NODE_BEHAVIOR, NODE_BOT, NODE_LEVEL, NODE_STATE } node_kind;

/* Seconds, or the param that gives them. */
typedef struct duration {
    double seconds;
    name param;
} duration;

static inline bool duration_given(duration how_long) {
    return how_long.param || how_long.seconds > 0;
}

/* An entry of `on`, which has a function or a place to go; or of `when`, which has both. */
typedef struct transition {
    name event;
    int function;
    name go;
    duration after, hold; /* of a `when` */
} transition;

typedef struct transitions {
    int count;
    const transition *items;
} transitions;

/* What must hold before a skill's `can_run` is worth asking. */
typedef enum precondition { NEEDS_NOTHING, NEEDS_INTEREST, NEEDS_NEWS, NEEDS_ENEMY } precondition;

typedef struct node node;
struct node {
    node_kind kind;
    name name;          /* a state's name or a module's id */
    const node *module; /* the one that it is, or is a state of */
    const value *source;
    int enter, update, exit;
    transitions on;
    bool interruptible;
    bool still; /* it is meant to stand and do nothing */
    bool timed; /* something counts from when it was entered */

    /* A skill or a behavior. */
    int state_count;
    const node *states, *start;
    const value *known_args;
    int notice; /* of a monitor; the senses call it */

    /* A skill. */
    int can_run, keep_running;
    precondition needs;
    name role;
    transitions wake_on; /* if there are any, it is asked only after one of these events */
    double cooldown;     /* NaN for the archetype's */
    duration confirm, commit, linger;
    bool calm;
    attention senses;

    /* A state. */
    name behavior;
    const value *args, *timeout; /* each a function or a plain value */
    duration time_limit;         /* a timeout that is no function */
    transitions when;
    name success, failure, on_timeout;

    /* A level script. */
    double think_rate;
};

/* `id` is the module's name in params and messages. */
bool node_compile(const definitions *scripts, node_kind kind, const char *id, const value *source,
                  node *out);

/* Reads a table of event handlers. Without a `module`, each must be a function. */
bool node_read_handlers(const definitions *scripts, const value *map, const node *module,
                        transitions *out);

/* NULL if there is none. */
const node *node_state(const node *module, name wanted);
const transition *transitions_find(transitions list, name kind);

/* Says `WHO goes to "WORD", which does not exist`, with a suggestion. Returns false. */
bool node_no_such_state(const node *from, const char *word, const value *where, problem *out);

#endif
