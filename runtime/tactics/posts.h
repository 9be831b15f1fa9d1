/* Posts: finding a good place to stand, and keeping others from taking it. */
#ifndef SKULK_TACTICS_POSTS_H
#define SKULK_TACTICS_POSTS_H

#include "tactics/callbacks.h"
#include "tactics/reach.h"

typedef struct posts posts;

extern const system_type POSTS_SYSTEM;

posts *posts_create(world *w, const callbacks *scripts);

reach *posts_reach(posts *all);

/* Fails, with a problem, for a selector that the scripts lack. */
bool posts_check_selector(const posts *all, const char *selector, problem *out);

/* The post round `focus` that a selector ranks highest. Otherwise says why each was vetoed. */
bool posts_find(posts *all, agent_id id, const char *selector, vec2 focus, post *best,
                problem *reason);

/* An agent holds one post at most. False if another holds one too close to it. A post whose cell
 * becomes a wall is released, with a "post_lost" event. */
bool posts_hold(posts *all, agent_id id, post wanted);
void posts_release(posts *all, agent_id id);

/* NULL if it holds none. */
const post *posts_held(const posts *all, agent_id id);

/* Whether no other agent holds a post too close to this place for both to stand. */
bool posts_free(const posts *all, agent_id id, vec2 at);

#endif
