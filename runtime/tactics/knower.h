/* What the files of knowledge share: how facts are stored. */
#ifndef SKULK_TACTICS_KNOWER_H
#define SKULK_TACTICS_KNOWER_H

#include "tactics/knowledge.h"

/* An archetype's `knowledge`. scripts/defaults.lua explains each field. */
typedef struct knowledge_def {
    double near, group_every, span;
} knowledge_def;

/* A crowd mostly knows the same things, so a fact is stored once for all who learn it together. */
typedef struct report {
    fact news;
    int holders;
    uint64_t told_in; /* the latest of `hearings` that it was part of */
} report;

/* That an agent knows a report. It repeats enough of that for most searches not to look there. */
typedef struct entry {
    agent_id about, source;
    int tick;
    unsigned report : 29, has_key : 1;
    unsigned unsent : 1;    /* it is the source, and has yet to pass it on */
    unsigned forgotten : 1; /* kept only so that it is not learned again */
} entry;

/* In order of whom they are about, and then of key. */
typedef ARRAY(entry) entry_list;

/* Its bounds may be loose. They spare most ticks a look at its facts. */
typedef struct knower {
    entry_list known;
    int oldest; /* no fact is from an earlier tick */
    bool has_unsent;
    int latest_about; /* the report on this agent that was filed last, unless it has gone since */
    agent_id first_unsent, last_unsent; /* the subjects of those lie between these */
} knower;

/* As it is saved, with every field of both kinds. */
typedef struct saved_fact {
    fact common;
    agent_id source;
    vec2 velocity;
    name detail;
    double amount;
    bool unsent, forgotten;
} saved_fact;

typedef struct saved_knower {
    ARRAY(saved_fact) facts;
} saved_knower;

/* A teller's part of `news`, on its way to one listener. */
typedef struct message {
    int first, end;
    int next; /* the listener's next, as an inbox counts */
} message;

typedef struct inbox {
    int first, last; /* among the messages, counting from 1; or 0 */
} inbox;

struct knowledge {
    world *world;
    senses *senses;
    const knowledge_def *archetypes;
    ARRAY(knower) slots;
    ARRAY(report) reports;
    ARRAY(int) vacancies; /* among those */

    neighbour_list near;
    ARRAY(int) tellers, listeners;
    ARRAY(message) messages;
    ARRAY(inbox) inboxes;   /* by slot */
    uint64_t hearings;      /* how often a listener has been told anything; not part of the state */
    ARRAY(regard) enmities; /* see knowledge_note_enemies() */
    entry_list news;        /* what is being passed on */
    saved_knower saved;     /* storage */
};

static inline const knowledge_def *knowledge_def_of(const knowledge *all, int slot) {
    return &all->archetypes[all->world->agents.items[slot].archetype_index];
}

static inline fact *fact_of(const knowledge *all, const entry *known) {
    return &all->reports.items[known->report].news;
}

static inline name key_of(const knowledge *all, const entry *known) {
    return known->has_key ? fact_of(all, known)->key : NULL;
}

/* The entry on a subject, or NULL. Moves `index` on to where that is, or would go. */
entry *entries_seek(const knowledge *all, const entry_list *list, name key, agent_id about,
                    int *index);

/* The report goes with its last holder. */
void entry_release(knowledge *all, const entry *known);

/* `old` and `index` are what entries_seek() gave. */
void knower_take(knowledge *all, knower *own, entry *old, int index, entry news);

void knower_drop_before(knowledge *all, knower *own, int tick);

/* telling.c */
void telling_step(void *self);

#endif
