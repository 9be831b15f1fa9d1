/* The inspector's pages. Each lays itself out in a column: see `content`. */
#ifndef SKULK_VIEWER_INSPECTOR_PAGES_H
#define SKULK_VIEWER_INSPECTOR_PAGES_H

#include "tools/viewer/scene.h"

/* What each is given. */
typedef struct inspection {
    scene *view;
    skulk_world *world;
    figure body; /* all zero on the pages that are about no one agent */
    rect area;   /* the part of the window that the page shows in */
} inspection;

void skills_page(painter *out, rect *column, const void *what);
void states_page(painter *out, rect *column, const void *what);
void params_page(painter *out, rect *column, const void *what);
void agents_page(painter *out, rect *column, const void *what);

/* Scrolls the skills' page as little as it takes, unless the user has scrolled it. */
void keep_running_skill_in_view(painter *out, const inspection *subject);

/* A heading, and a slider or a switch for each of a module's params. */
void draw_params(painter *out, rect *column, const inspection *subject, const char *module);
void draw_save_tuning(painter *out, rect *column, scene *view);

#endif
