/* What the files of the brain share: one agent's mind, and the operations on it. */
#ifndef SKULK_BRAIN_MIND_H
#define SKULK_BRAIN_MIND_H

#include "brain/brain.h"
#include "brain/repertoire.h"
#include "world/rules.h"

enum {
    MOST_FRAMES = 2 * DEEPEST_MODULE,
    BOT_ROUTINE = MOST_MONITORS,
    LINK_ROUTINE, /* the behavior that crosses one */
    ROUTINES,
    REMEMBERED_ENTRIES = 12,
    LONGEST_REASON = 160
};

_Static_assert(DEEPEST_MODULE + ROUTINES == SEATS, "every active module needs a seat");

/* An active node. In a skill's stack, modules and their states alternate, outermost first. */
typedef struct frame {
    name name; /* NULL in an unused routine */
    const node *node;
    int updated;  /* when it was entered or last updated; 0 in a routine that has not started */
    int wake;     /* it sleeps until this tick; 0 when awake */
    int deadline; /* of a state's timeout; the end of a routine's pause after a fault; or 0 */
    int entered;  /* if its node is `timed` */
} frame;

typedef struct cooldown {
    name skill;
    int until;
    bool fault;
} cooldown;

/* What a timer is for. The `when` tests of a state count on from the last. */
enum { TIMER_NAMED, TIMER_CONFIRM, TIMER_LINGER, TIMER_HOLD };

/* A timer's owner is the depth of a frame, or a routine after those, or this. */
enum { OWNED_BY_AGENT = MOST_FRAMES + ROUTINES };

typedef struct timer {
    name name;
    int owner, rule;
    int started, ends;
} timer;

typedef ARRAY(timer) timer_list;
extern const field TIMER_FIELDS[];

/* Why the watched agent passed a skill over. It goes by name, so that it outlasts a reload. */
typedef struct excuse {
    name skill;
    bool outdated;
    char text[LONGEST_REASON];
} excuse;

typedef struct mind {
    const temperament *temperament;
    int alarm;     /* the earliest tick at which a sleep or a timeout ends */
    bool born;     /* it has made its first choice */
    bool due;      /* its turn to think has come, and it has not yet had it */
    bool stirred;  /* something has happened that may change its choice */
    bool forced;   /* a tool started its skill, which nothing interrupts */
    bool finished; /* dead, and has left everything */

    /* When it entered its latest skills, to tell a flip-flop by. */
    int entry_count, entries[REMEMBERED_ENTRIES];

    int skill;           /* the running one's place in the archetype's list */
    int depth;           /* 0 when no skill runs */
    uint64_t woken;      /* a bit for each skill with `wake_on` that has an event to consider */
    uint64_t skill_list; /* a digest of the names of its skills, in order */
    ARRAY(cooldown) cooldowns;
    timer_list timers;
    param_reads reads;    /* by the frames, as they were entered */
    frame *more_routines; /* all but the first; NULL until one is needed, as it is for few */
    frame first_routine;
    frame frames[MOST_FRAMES];
} mind;

/* The words that end things, and that tell `exit` why. */
typedef struct words {
    name success, failure, done, failed, died, knocked_out, revived, crossing, crossed;
} words;

struct brains {
    brain_links links;
    const repertoire *rules;
    words word;
    ARRAY(mind) minds;
    frame level;
    timer_list level_timers;
    int first_to_think;  /* whoever was deferred in the last tick goes first in this one */
    int strain;          /* ticks in which some were, less those in which none was */
    int64_t lost_thinks; /* not part of the state */
    event_list delivering;

    const node *leaving; /* the skill, while an `exit` of its runs */
    ARRAY(excuse) excuses;
};

/* One agent's mind, while it is being run. Only the level's script can add agents, so the pointer
 * holds across the agent's own callbacks. */
typedef struct thinker {
    brains *all;
    agent_id id;
    mind *mind;
} thinker;

static inline thinker thinker_in(brains *all, int slot) {
    return (thinker){all, all->links.world->agents.items[slot].id, &all->minds.items[slot]};
}

/* How many routines a mind has room for. The rest are unused. */
static inline int routine_count(const mind *m) {
    return m->more_routines ? ROUTINES : 1;
}

static inline frame *routine_in(mind *m, int index) {
    return index == 0 ? &m->first_routine : &m->more_routines[index - 1];
}

static inline int now(const brains *all) {
    return all->links.world->tick;
}

static inline reply call_script(const brains *all, const callback *what) {
    return all->links.scripts->call(all->links.scripts->self, what);
}

static inline int ticks_of(thinker t, const node *module, duration how_long) {
    const callbacks *scripts = t.all->links.scripts;
    return ticks_from(how_long.param
                          ? scripts->param(scripts->self, t.id, module->name, how_long.param).number
                          : how_long.seconds);
}

/* Whether a frame's update is due. One that is awake goes by the thinks. */
static inline bool frame_due(const frame *f, int tick, bool thinking) {
    return f->wake ? tick >= f->wake : thinking;
}

/* Wakes a frame for its update, and gives the seconds since its last. */
static inline double frame_advance(frame *f, int tick) {
    int ticks = max_int(tick - f->updated, 1);
    f->updated = tick;
    f->wake = 0;
    return ticks * TICK_SECONDS;
}

/* ---- timers.c ---- */

int timers_owner_of(int seat);
void timers_end(brains *all, agent_id id, int first_owner, int last_owner);

/* The ticks for which something has held, each time that this was told of it; -1 if it does not. */
int timers_held(thinker t, timer like, bool holds);
bool timers_has(const mind *m, timer like);

void timers_describe(const brains *all, agent_id id, writer *out);

/* ---- machine.c: the running skill ---- */

typedef enum ending { GOES_ON, ENDED_DONE, ENDED_FAILED, ENDED_FAULT } ending;

/* Each leaves the stack empty unless the skill goes on. */
ending machine_start(thinker t, const node *skill);
ending machine_update(thinker t, bool thinking);
ending machine_hear(thinker t, const event *news);
ending machine_stop(thinker t, const char *why);

/* Does again whatever was worked out, on the way into a frame, from a param that has changed. */
ending machine_retune(thinker t);
bool machine_is_in_tune(thinker t);

/* Asks the skill's `keep_running`, and stops it on a no that has outlasted its `linger`. */
ending machine_check(thinker t);

/* Whether its latest answer was no, so that nothing else of it may be called. */
bool machine_lingers(const mind *m);

/* Drops what is kept for the frames from this depth in: their reads and their timers. */
void machine_forget(thinker t, int depth);

bool machine_interruptible(const mind *m);
bool machine_listens_for(const mind *m, name kind);

/* ---- choice.c: which skill runs ---- */

/* What an event means for the choice, by a handler's word. Of several, the greatest counts. */
typedef enum stake { STAKE_UNKNOWN, STAKE_NONE, STAKE_SOME } stake;

void choice_think(thinker t);
void choice_hear(thinker t, const event *news, stake heard);
void choice_retune(thinker t);
void choice_stop(thinker t, const char *why);

/* Starts a skill, whatever its `can_run` and its role would say. Fails if it lacks what it `needs`.
 */
bool choice_force(thinker t, name skill, problem *out);

/* ---- routines.c: monitors, bots, crossings and the level's script; each is one frame ---- */

/* Puts a routine in its place, without starting it. */
void routine_install(thinker t, int index, frame routine);

/* The level's routine is number 0 of NOBODY. */
void routine_update(brains *all, agent_id id, int index, bool thinking);
stake routine_hear(brains *all, agent_id id, int index, const event *news);
void routine_stop(brains *all, agent_id id, int index, const char *why);

/* ---- continuity.c: minds across reloads and saves ---- */

/* Points a mind at the present rules. */
void continuity_bind(thinker t);

void continuity_wind_down(void *self, const void *next_rules);
void continuity_adopt(void *self, const void *rules);
void continuity_save(void *self, writer *out);
bool continuity_load(void *self, const reader *in, const value *saved);

#endif
