/* The inspector's pages. Each lays itself out in a column: see `content`. */
#ifndef SKULK_VIEWER_INSPECTOR_PAGES_H
#define SKULK_VIEWER_INSPECTOR_PAGES_H

#include "tools/viewer/scene.h"

/* What each is given. */
typedef struct inspection {
    scene *view;
    skulk_world *world;
    figure body;
} inspection;

void skills_page(painter *out, rect *column, const void *what);
void states_page(painter *out, rect *column, const void *what);
void params_page(painter *out, rect *column, const void *what);

#endif
