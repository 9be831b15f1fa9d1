/* Selectors: lists of criteria that each score a post from 0 to 1. The product ranks the posts,
 * so 0 is a veto. */
#ifndef SKULK_TACTICS_SELECTOR_H
#define SKULK_TACTICS_SELECTOR_H

#include "base/curve.h"
#include "tactics/posts.h"

enum { MOST_CRITERIA = 16, MOST_CANDIDATES = 64 };

/* One agent's question. */
typedef struct post_query {
    world *world;
    posts *posts;
    const callbacks *scripts;
    agent_id agent;
    vec2 focus;
} post_query;

typedef struct criterion criterion;

/* A measurement built into C. Those that give metres need a curve to make a score of them. */
typedef struct post_test {
    const char *name; /* NULL ends the table */
    double (*measure)(const post_query *query, const criterion *how, const post *candidate);
    bool needs_curve;
} post_test;

/* Cheapest first. */
extern const post_test POST_TESTS[];

struct criterion {
    name name;
    const post_test *test; /* or... */
    int score;             /* ...a script's function */
    curve curve;           /* may have no points */
};

typedef struct selector {
    name id; /* "selectors/investigate" */
    double radius;
    int candidates;
    int criterion_count;
    criterion criteria[MOST_CRITERIA]; /* cheapest first */
} selector;

bool selector_compile(const definitions *scripts, const value *module, selector *out);

/* Sets `*veto` to the criterion that scored 0, if one did. */
double selector_score(const selector *s, const post_query *query, const post *candidate, int *veto);

#endif
