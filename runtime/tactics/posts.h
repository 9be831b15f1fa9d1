/* Posts: keeping others from taking a place to stand, and watching that cover still is cover.
 * tactics/post_choice.h finds them. */
#ifndef SKULK_TACTICS_POSTS_H
#define SKULK_TACTICS_POSTS_H

#include "tactics/battlefield.h"

extern const system_type POSTS_SYSTEM;

typedef struct holding {
    agent_id holder;
    post post;
    int unsafe; /* ticks for which its holder has sat there unprotected */
} holding;

posts *posts_create(const battlefield *scene);

/* An agent holds one post at most. False if another holds one too close to it. A post whose cell
 * becomes a wall is released, with a "post_lost" event. */
bool posts_hold(posts *all, agent_id id, post wanted);
void posts_release(posts *all, agent_id id);

/* NULL if it holds none. */
const post *posts_held(const posts *all, agent_id id);
const holding *posts_holdings(const posts *all, int *count);

/* Whether no other agent holds a post too close to this one for both to stand and to peek. */
bool posts_free(const posts *all, agent_id id, const post *wanted);

#endif
