/* Tracing scripts, and looking at their variables. */
#ifndef SKULK_TOOLS_DEBUGGING_H
#define SKULK_TOOLS_DEBUGGING_H

#include "skulk/skulk.h"

typedef struct skulk_script {
    const char *name; /* its path within a script folder... */
    int covered;      /* ...and how many later folders have a table that is laid over it */
    const char *file; /* what messages, moments and calls call it */
    const char *text;
    size_t size;
} skulk_script;

/* Visits the scripts that are loaded. They last until the digest in skulk_origin changes. */
SKULK_API void skulk_world_scripts(const skulk_world *world,
                                   void (*visit)(void *user, const skulk_script *script),
                                   void *user);

/* The first line from `line` on that has code, in a function that `line` is in; or 0. */
SKULK_API int skulk_script_line_with_code(const skulk_script *script, int line);

/* A callback is about to run a line, or has a fault. */
typedef struct skulk_moment {
    const char *file; /* NULL for a fault */
    int line;
    const char *fault;
    skulk_agent agent;  /* nobody, for the level's script */
    const char *module; /* the skill or behavior; may be NULL */
    bool begins;        /* it is the first of a callback that no script has called */
} skulk_moment;

/* Is told of each moment from inside a step, which waits for it. It may read the world, and use the
 * skulk_trace_ functions. Those also work between ticks. */
typedef struct skulk_tracer {
    void (*meet)(void *user, const skulk_moment *moment);
    void *user;
} skulk_tracer;

/* For between ticks. All zero ends it. Being traced changes nothing in the simulation. */
SKULK_API skulk_status skulk_world_trace(skulk_world *world, skulk_tracer tracer);

/* Greater inside a call than in its caller. */
SKULK_API int skulk_trace_depth(const skulk_world *world);

typedef struct skulk_call {
    char name[64];
    const char *file;
    int line;
    int level; /* for a viewpoint */
} skulk_call;

/* Finds the first call of a script's function from a level of the stack outward. 0 is innermost. */
SKULK_API bool skulk_trace_call(const skulk_world *world, int from, skulk_call *call);

typedef struct skulk_viewpoint {
    int level; /* of a call; or -1, to see only the agent */
    skulk_agent agent;
} skulk_viewpoint;

/* Its texts last while it is being visited. */
typedef struct skulk_variable {
    const char *name, *text, *type;
    int contents; /* what to list to see inside it; or 0 */
    bool truth;   /* it is neither nil nor false */
} skulk_variable;

typedef struct skulk_visitor {
    void (*visit)(void *user, const skulk_variable *variable);
    void *user;
} skulk_visitor;

enum { SKULK_LOCALS = -1, SKULK_UPVALUES = -2, SKULK_OWN_DATA = -3 };

/* Visits up to `most` of one of those scopes, or of a variable's contents, from the `first` on. It
 * runs no script. */
SKULK_API skulk_status skulk_trace_list(skulk_world *world, skulk_viewpoint from, int what,
                                        int first, int most, skulk_visitor visitor);

/* Runs Lua that sees those scopes, and visits what it gives; and before that, with no name, each
 * thing that it prints. It has a callback's limits, its tables are read-only, and the agent may not
 * act. A function that it calls can still change the world by other ways, so check the hash. */
SKULK_API skulk_status skulk_trace_evaluate(skulk_world *world, skulk_viewpoint from,
                                            const char *code, skulk_visitor visitor);

/* Lets go of all `contents`. To call before the world goes on. */
SKULK_API void skulk_trace_forget(skulk_world *world);

#endif
