/* What a system registers in order to take part in a world. It owns its state, and nothing else
 * knows that state's shape. Every hook is optional. */
#ifndef SKULK_WORLD_SYSTEM_H
#define SKULK_WORLD_SYSTEM_H

#include "base/record.h"
#include "grid/grid.h"
#include "world/canvas.h"

typedef struct spawn spawn;
typedef struct system_entry system_entry;
typedef ARRAY(system_entry) system_list;

/* One version of the scripts, as plain data. Each system compiles its own rules from it. */
typedef struct definitions {
    reader in;
    arena *pool;          /* lasts as long as this version is in use */
    const value *modules; /* by folder and id, or by file: modules.skills.patrol, modules.sounds */
    const value *archetypes; /* whole: with their parents, the defaults and the difficulty merged */
    const struct post_test *added_tests; /* the criteria of extensions */
    int added_test_count;
    bool
        lenient; /* they are only to be looked at, so what extensions would supply may be missing */
    const system_list *systems;

    /* See definitions_note(). NULL except while the numbers of archetypes are being listed. */
    void (*note)(void *context, const value *owner, const char *section, const field *fields,
                 const void *record);
    void *note_context;
} definitions;

/* A change from outside. It either takes effect whole, or fails and changes nothing. */
typedef struct command_type {
    const char *name; /* NULL ends a table of commands */
    bool (*apply)(void *self, const reader *in, const value *arguments);
} command_type;

typedef struct system_type {
    const char *name; /* its key in saves and descriptions */
    void (*step)(void *self);

    /* Write into, and read from, the system's own table. The agents exist by then, and
     * agent_added() has not been called for them. */
    void (*save)(void *self, writer *out);
    bool (*load)(void *self, const reader *in, const value *saved);

    /* For tools. Neither may change the simulation. */
    void (*describe)(void *self, agent_id id, writer *out);
    void (*draw)(void *self, canvas *out);

    /* A reload compiles every system's rules, and gives up if any gives NULL. Otherwise each may
     * wind down what the next rules lack, while the old code still stands; then each adopts. */
    const void *(*compile)(void *self, const definitions *scripts);
    void (*wind_down)(void *self, const void *next_rules);
    void (*adopt)(void *self, const void *rules);
    const char *const *archetype_keys; /* the ones it reads; ends in NULL */

    /* One that reads archetypes also compiles and adopts whenever a number of theirs is tuned,
     * which may be within a tick. Adopting the same rules again must therefore change nothing.
     * `retuned` follows for each agent, with the old rules and its old index in them. */
    void (*retuned)(void *self, agent_id id, const void *old_rules, int old_index);
    bool reloads_only; /* it is spared that, and so finds archetypes by name */

    /* An agent is added only if every system accepts its spawn. */
    bool (*accepts)(void *self, const reader *in, const spawn *from);
    void (*agent_added)(void *self, agent_id id, const spawn *from);
    void (*agent_revised)(void *self, agent_id id, const spawn *from); /* by a new level */
    void (*agent_moved)(void *self, agent_id id);                      /* teleported */
    void (*agent_removed)(void *self, agent_id id);
    void (*skill_ended)(void *self, agent_id id); /* takes back what that skill was lent */
    void (*cell_changed)(void *self, cell at);    /* on any storey */

    /* A new version of the level has replaced the entities; and with `regridded`, the whole grid.
     */
    void (*level_changed)(void *self, bool regridded);

    const command_type *commands;
    const char *const *events; /* the kinds that it posts to scripts; ends in NULL */
} system_type;

struct system_entry {
    const system_type *type;
    void *self;
};

/* Whether some system reads this key of an archetype. */
bool definitions_has_section(const definitions *scripts, const char *key);

/* Says that a lasting record was read from `owner`, or from the `section` of it. If that is in an
 * archetype, each of the record's numbers, curves and switches becomes a param. */
static inline void definitions_note(const definitions *scripts, const value *owner,
                                    const char *section, const field *fields, const void *record) {
    if (scripts->note) scripts->note(scripts->note_context, owner, section, fields, record);
}

/* The entry of a table in a file, such as "sounds" and "brick"; or NULL, with a problem. */
const value *definitions_find(const definitions *scripts, const char *table, const char *what,
                              const char *key, const value *asker);

/* Whether every entry of `list` that has `key` names an entry of another table with it. */
bool definitions_check_links(const definitions *scripts, const value *list, const char *key,
                             const char *table, const char *what);

/* Reads each entry of a map into a record of a new array. Gives NULL on a problem. With `section`,
 * reads that part of each entry instead, as each system does with the archetypes. It notes each. */
void *definitions_read_each(const definitions *scripts, const value *map, const char *section,
                            const field *fields, size_t record_size);

#endif
