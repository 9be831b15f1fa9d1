/* The world's Lua state: the code that is loaded, and the data that scripts keep. */
#ifndef SKULK_SCRIPT_SCRIPTS_H
#define SKULK_SCRIPT_SCRIPTS_H

#include "sandbox/sandbox.h"
#include "script/plain.h"
#include "script/profile.h"
#include "script/reports.h"
#include "script/spellings.h"
#include "world/callbacks.h"

typedef struct library library;

extern const system_type SCRIPTS_SYSTEM;

typedef struct script_limits {
    int64_t instructions;
    size_t heap, heap_per_agent;
} script_limits;

/* The callback that is running. */
typedef struct turn {
    bool running;
    agent_id agent; /* NOBODY for the level's script */
    bool question;  /* it may change nothing */
    int sleep_until;
    bool sharing;                       /* it has had the shared table */
    bool moved, did_a_deed, carries_on; /* see `reply` */
    const callback *call;               /* NULL in the console */
} turn;

/* Lua values that last as long as the state, each held in the registry. */
typedef enum fixture {
    FIXTURE_HANDLES, /* the level's at 0, and each agent's at its slot + 1 */
    FIXTURE_AGENT_METHODS,
    FIXTURE_LEVEL_METHODS,
    FIXTURE_FUNCTIONS, /* behind the global `skulk` */
    FIXTURE_AGENT_METATABLE,
    FIXTURE_LEVEL_METATABLE,
    FIXTURE_FAVORED, /* that handle: see handles_push_favored() */
    FIXTURE_FAVORED_MEMBERS,
    FIXTURE_FAVORED_METATABLE,
    FIXTURE_QUESTION_SELF,
    FIXTURE_PARAM_CACHES, /* one for each archetype */
    FIXTURE_PARAM_TABLES, /* see identity.h. Weak, from number to table and back. */
    FIXTURE_GONE,         /* weak: the handles of removed agents, by id */
    FIXTURES
} fixture;

/* What FIXTURE_FAVORED_MEMBERS has for the key "memory". */
typedef enum memory_member { MEMBER_NONE, MEMBER_TABLE, MEMBER_VIEW } memory_member;

typedef struct scripts {
    memory *memory; /* it outlasts the world, whose state a seek replaces */
    world *world;
    const system_list *systems;
    void *owner;         /* for the stock bindings... */
    skulk_world *handle; /* ...and for those of extensions */
    sandbox *box;
    lua_State *L;
    script_limits limits;
    callbacks callbacks;
    int fixtures[FIXTURES];

    bool lenient;    /* see `definitions` */
    bool revisiting; /* the version being loaded has been accepted before */

    library *library;       /* the version in use */
    library *next;          /* the one being loaded, if any */
    turn turn;              /* see handles_set_turn() */
    struct handle *favored; /* may be NULL */
    struct handle *running; /* the same, while the turn is its own; otherwise NULL */
    memory_member memory_member;
    spellings spellings;
    char reply_text[NAME_LONGEST + 1];

    reports reports;
    profile profile;
    struct tracing *tracing; /* NULL until a debugger comes */
    int next_audit;
    size_t next_hoard_check; /* a size of the heap */
    plain_flaws flaws;       /* that the latest save met */
    writer scratch_bytes;
    arena scratch;
} scripts;

scripts *scripts_create(memory *lasting, world *w, script_limits limits, void *owner);

/* Drops all the data that scripts kept in the old world. The code stays. */
void scripts_move_to(scripts *s, world *w);

static inline scripts *scripts_of(lua_State *L) {
    return sandbox_context(L);
}

static inline void scripts_push_fixture(const scripts *s, fixture which) {
    lua_rawgeti(s->L, LUA_REGISTRYINDEX, s->fixtures[which]);
}

/* Pushes a fresh copy of plain data, with handles for its agents. */
void scripts_push_value(scripts *s, const value *v);

#endif
