/* Finding a good place to stand: gathers candidates round a focus, for a selector to rank. */
#ifndef SKULK_TACTICS_POST_CHOICE_H
#define SKULK_TACTICS_POST_CHOICE_H

#include "tactics/selector.h"

typedef struct post_choice post_choice;

extern const system_type POST_CHOICE_SYSTEM;

post_choice *post_choice_create(const battlefield *scene, reach *walks, costed_paths *paths,
                                const callbacks *scripts);

/* NULL, with a problem, for a selector that the scripts lack. */
const selector *post_choice_selector(const post_choice *all, const char *id, problem *out);

/* The post round `focus` that a selector ranks highest. Otherwise says why each was vetoed. */
bool post_choice_find(post_choice *all, agent_id id, const selector *how, post focus, post *best,
                      problem *reason);

#endif
