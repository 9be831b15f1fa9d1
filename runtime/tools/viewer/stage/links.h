/* Draws each form of link so that it can be told from the others at a glance. */
#ifndef SKULK_VIEWER_STAGE_LINKS_H
#define SKULK_VIEWER_STAGE_LINKS_H

#include "skulk/tools.h"
#include "tools/viewer/ui/paint.h"

typedef struct link_picture {
    skulk_link_form form;
    point from, to;
    double rise; /* of `to` above `from` */
    bool one_way;
    double zoom;
} link_picture;

void link_draw(painter *out, link_picture link, pen with);

/* " up", " down" or "", for a rise in metres. */
const char *link_direction(double rise);

#endif
