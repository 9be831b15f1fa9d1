/* What the line being typed could be, for the mouse to pick: the archetypes, the sounds, or the
 * files that can be opened. */
#ifndef SKULK_VIEWER_OFFERS_H
#define SKULK_VIEWER_OFFERS_H

#include "tools/viewer/playtest.h"
#include "tools/viewer/prompt.h"

typedef struct offer {
    const char *heading; /* of the list that it is in */
    char *text;          /* what picking it types. A folder's ends in a slash. */
    const char *label;   /* the end of that */
} offer;

/* All zero is empty. */
typedef struct offers {
    action purpose; /* these two are of the line that they were found for */
    char *typed;
    offer *items;
    int count;
    bool incomplete; /* there are too many to list */
    float scroll;
} offers;

/* Finds those that begin as the line does, if that has changed. */
void offers_follow(offers *all, const prompt *line, const playtest *test);
void offers_free(offers *all);

bool offer_is_folder(const offer *which);

#endif
