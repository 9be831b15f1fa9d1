/* The inspector's pages. Each lays itself out in a column: see `content`. */
#ifndef SKULK_VIEWER_PAGES_H
#define SKULK_VIEWER_PAGES_H

#include "viewer/scene.h"

/* The subject of each. */
typedef struct inspection {
    scene *view;
    skulk_world *world;
    figure body;
} inspection;

void skills_page(painter *out, rect *column, const void *subject);
void states_page(painter *out, rect *column, const void *subject);
void data_page(painter *out, rect *column, const void *subject);
void senses_page(painter *out, rect *column, const void *subject);
void posts_page(painter *out, rect *column, const void *subject);
void params_page(painter *out, rect *column, const void *subject);
void cost_page(painter *out, rect *column, const void *subject);

#endif
