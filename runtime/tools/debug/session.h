/* What the parts of the debugger share. */
#ifndef SKULK_DEBUG_SESSION_H
#define SKULK_DEBUG_SESSION_H

#include "tools/debug/sources.h"
#include "tools/debug/twins.h"

/* The world is one thread, whichever agent's script it is running. */
enum { THE_THREAD = 1 };

typedef struct breakpoint {
    int id;
    char *path;    /* as the editor gave it; or NULL, and then... */
    int reference; /* ...this is the source's */
    int asked;     /* the line that the editor gave */
    char *condition;
    int source, line; /* where it stops; the line is 0 if it cannot */
} breakpoint;

/* The moments of a tick are numbered, and are the same whenever it is simulated. */
typedef struct position {
    int tick, moment;
} position;

/* Why to stop, in the protocol's terms. */
typedef struct cause {
    const char *reason;    /* NULL for none */
    const char *exception; /* "fault", "glitch" or NULL */
    skulk_error text;
    int breakpoint;
} cause;

typedef enum stride {
    STRIDE_NONE,  /* only breakpoints, faults and glitches stop it */
    STRIDE_PAUSE, /* to anybody's next line */
    STRIDE_ENTRY, /* the same, at the start of the run */
    STRIDE_IN,
    STRIDE_OVER,
    STRIDE_OUT
} stride;

/* Going back leaves the tick, searches the past for the last place to stop, and returns to that. */
typedef enum motion {
    MOTION_NONE, /* it has not begun */
    MOTION_STOPPED,
    MOTION_FORWARD,
    MOTION_LEAVING,
    MOTION_SEARCHING,
    MOTION_RETURNING,
    MOTION_OVER
} motion;

typedef struct course {
    motion motion;
    stride stride;
    skulk_agent stepper; /* whose lines a step keeps to... */
    bool anybodys;       /* ...unless this is set */
    int depth;           /* of the line that it began at */
    int patience;        /* the last tick in which a pause waits for a line */

    position now, left, goal;
    skulk_agent owner; /* of the outermost callback that is running */
    cause found;       /* at the goal */
    bool retracing;    /* it is going back only to go on from the same moment */
    bool conditional;  /* a condition has been evaluated since the last stop */

    /* While it is stopped. */
    const skulk_moment *moment;
    cause cause;
    bool disturbed; /* an evaluation may have called a function */
} course;

/* What has been passed on to the editor's console. */
typedef struct news {
    position printed; /* a tick, and a count of its events */
    int reports;
    bool faulty;
} news;

typedef struct audience {
    sys_worker *viewer; /* NULL if there is none */
    char recording[SKULK_PATH_ROOM];
    bool is_temporary;
    double due; /* when the next tick is, by the clock */
} audience;

typedef struct session {
    wire client;
    bool initialized, launched, configured;
    int first_line, first_column; /* 0 or 1, as the client counts */
    launch settings;
    twins run;
    sources scripts;
    breakpoint *breakpoints;
    int breakpoint_count, last_id;
    bool stops_on_faults, stops_on_glitches;
    course course;
    news news;
    audience audience;
} session;

/* A request whose arguments have the right types. It is refused if it gives an error. */
typedef struct request {
    const json_t *arguments;
    json_t *body; /* of the answer; may stay NULL */
    skulk_error error;
} request;

/* requests.c: answers all that have come, having waited so long for the first. */
void requests_serve(session *s, int milliseconds);

/* breakpoints.c */
bool breakpoints_set(session *s, request *asked);
bool breakpoints_set_exceptions(session *s, request *asked);

/* Places them afresh if the world's scripts have changed, and tells the editor. */
void breakpoints_follow_scripts(session *s);

/* Fills in `why` if one stops the run at this line. */
void breakpoints_test(session *s, const skulk_moment *now, cause *why);
void breakpoints_free(session *s);

/* course.c */

/* Simulates until the run is over or the client has gone. */
void course_run(session *s);

/* From a stop. It takes effect once the request has been answered. */
void course_resume(session *s, stride how, bool backward);
void course_pause(session *s);

/* inspection.c */
bool inspect_threads(session *s, request *asked);
bool inspect_stack(session *s, request *asked);
bool inspect_scopes(session *s, request *asked);
bool inspect_variables(session *s, request *asked);
bool inspect_expression(session *s, request *asked);
bool inspect_exception(session *s, request *asked);
bool inspect_source(session *s, request *asked);

/* "the level" for nobody. */
const char *inspect_agent_name(const session *s, skulk_agent agent);

/* news.c: each passes on only what is new. */
void news_of_an_absent_agent(session *s);
void news_of_prints(session *s);
void news_of_reports(session *s);
void news_of_the_end(session *s, uint64_t hash);

/* audience.c */
bool audience_open(session *s, skulk_error *error);

/* Keeps a run that is being watched to the speed of the game. */
void audience_keep_pace(session *s);
void audience_catch_up(session *s);
void audience_close(session *s);

#endif
