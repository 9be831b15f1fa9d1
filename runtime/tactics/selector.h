/* Selectors: lists of criteria that each score a post from 0 to 1. The product ranks the posts,
 * so 0 is a veto. */
#ifndef SKULK_TACTICS_SELECTOR_H
#define SKULK_TACTICS_SELECTOR_H

#include "tactics/costed_path.h"
#include "tactics/reach.h"
#include "world/callbacks.h"

enum { MOST_CRITERIA = 16, MOST_CANDIDATES = 64 };

/* What criteria measure with. */
typedef struct post_tools {
    const battlefield *scene;
    reach *walks;
    costed_paths *paths;
    const callbacks *scripts;
    span_list lines; /* of allies' fire... */
    bool has_lines;  /* ...if the present question has asked for them yet */
} post_tools;

/* One agent's question. */
typedef struct post_query {
    post_tools *tools;
    agent_id agent;
    place focus;
    double facing; /* of the focus */
    place target;  /* where it believes its target is; with none, the focus */
} post_query;

typedef struct criterion criterion;
typedef struct skulk_post_query skulk_post_query;

/* A measurement built into C. */
typedef struct post_test {
    const char *name; /* NULL ends the table */
    double (*measure)(const post_query *query, const criterion *how, const post *spot);
    const char *unit; /* if it has one, it needs a curve to make a score of it */
    bool protective;  /* it vetoes cover that faces away from the target */
    bool dear;        /* it is always lazy */
    /* An extension's measure, to which `measure` passes the question on, with `owner`. */
    double (*added)(skulk_world *owner, const skulk_post_query *query);
    skulk_world *owner;
} post_test;

/* Cheapest first. */
extern const post_test POST_TESTS[];

struct criterion {
    name name;
    const post_test *test;   /* or... */
    int score;               /* ...a script's function */
    int rank;                /* its test's, by cost */
    bool lazy;               /* it is asked last, and only of posts that can still win */
    curve curve;             /* may have no points */
    const path_costs *costs; /* for a dear test */
};

typedef enum post_kinds { POSTS_OPEN, POSTS_COVER, POSTS_ANY, POSTS_FOLLOW, POSTS_FAN } post_kinds;

typedef struct selector {
    name id; /* "selectors/investigate" */
    post_kinds posts;
    double radius;
    double inner, arc; /* these and `rays` shape a fan */
    int candidates, rays;
    bool wants_protection;
    int criterion_count;
    criterion criteria[MOST_CRITERIA]; /* cheapest first */
} selector;

typedef struct candidate {
    post post;
    double score;
    name veto; /* the criterion that scored 0, if one did */
    uint8_t
        marks[MOST_CRITERIA]; /* for tools: each score in hundredths plus 1, or 0 if not asked */
} candidate;

typedef struct shortlist {
    int count;
    candidate items[MOST_CANDIDATES];
} shortlist;

bool selector_compile(const definitions *scripts, const value *module, selector *out);

/* Scores the list, and gives the best; NULL if all are vetoed. A post that had lost before the lazy
 * criteria keeps the score that it had then. */
const candidate *selector_rank(const selector *s, const post_query *query, shortlist *list);

#endif
