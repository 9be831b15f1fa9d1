/* The locks on doors and links: what each `needs`, as the level has it or as its script has changed
 * it. Nothing here decides who gets through. That is for movement/access.h to ask. */
#ifndef SKULK_WORLD_LOCKS_H
#define SKULK_WORLD_LOCKS_H

#include "grid/storeys.h"
#include "world/system.h"

enum { MOST_NEEDS = 8, MOST_LINK_LOCKS = 32, EXCUSE_SIZE = 96 };

/* One way through a lock, such as the test "key" with the word "vault_key". */
typedef struct lock_need {
    name test; /* a key of an archetype's `rules.needs` */
    name word; /* may be NULL */
} lock_need;

/* Any one of them will do. One that is locked and has none lets nobody through. */
typedef struct lock_needs {
    bool locked;
    int count;
    lock_need ways[MOST_NEEDS];
} lock_needs;

/* It is on every door of one map character; or on the links that are alike in name, kind and
 * needs. */
typedef struct lock {
    name name; /* the shut door's character, or the links' name, which may be NULL */
    name kind; /* of the links; NULL for a door */
    lock_needs written, now;
    char excuse[EXCUSE_SIZE]; /* why the watched agent was last refused; not part of the state */
} lock;

/* What a player has been told. It is only drawn. */
typedef struct lock_notice {
    int until;
    agent_id agent;
    name reason;
} lock_notice;

typedef struct locks {
    ARRAY(lock) list;    /* those of links come first, in the order of their bits in a link_set */
    int link_locks;      /* how many they are */
    ARRAY(int) of_links; /* for each of the level's links, its place in the list plus 1; or 0 */
    ARRAY(int) passes;   /* by slot: a bit for each of those locks that lets the agent by */
    bool changed;        /* everybody is to be asked again */
    ARRAY(lock_notice) refusals;
} locks;

struct world;

/* Reads a `needs`, which may be NULL, and checks it against the scripts' `modules` and rules. */
bool needs_read(const struct world *w, const reader *in, const value *modules, const value *written,
                lock_needs *out);

/* Reads the locks of a level's tree, which level_read() has passed. The caller frees them, even if
 * this fails. */
bool locks_read(const struct world *w, const reader *in, const value *modules, const value *level,
                locks *out);
void locks_free(locks *all, memory *owner);

/* Takes over those of a new version of the level. What a script has done to a lock stands, unless
 * that version changes the lock too. */
void locks_swap(struct world *w, locks next);

/* Changes the locks of a door's character or of a link's name. With NULL it locks them as the level
 * does, or else against everybody. */
bool locks_set(struct world *w, name called, const lock_needs *wanted, problem *out);

/* NULL if the doors of that character have none. */
const lock *locks_of_door(const locks *all, int symbol);

/* The bit that stands for one of the level's links in place of its kind's; or 0. */
static inline link_set locks_link_bit(const locks *all, int link) {
    int number = link < all->of_links.count ? all->of_links.items[link] : 0;
    return number ? (link_set)1 << (MOST_LINK_KINDS + number - 1) : 0;
}

/* Those bits, for the links whose locks let the agent in a slot by. */
static inline link_set locks_passed(const locks *all, int slot) {
    return slot < all->passes.count ? (link_set)(uint32_t)all->passes.items[slot] << MOST_LINK_KINDS
                                    : 0;
}

/* Whether a lock kept an agent out when it was last asked. */
bool locks_bar(const struct world *w, const lock *which, agent_id id);

/* Appends, say, "needs vault_key or guards". */
void needs_describe(const lock_needs *wanted, problem *text);

void locks_draw(const struct world *w, canvas *out);

/* A level with none writes nothing. */
void locks_save(const locks *all, writer *out, const char *key);
bool locks_load(locks *all, const reader *in, const value *saved);

/* Shows a player for a moment why it cannot get through. */
void locks_tell(struct world *w, agent_id id, name reason);

#endif
