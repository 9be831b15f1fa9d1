/* Draws the library's debug shapes, each style in its own manner. */
#ifndef SKULK_VIEWER_OVERLAYS_H
#define SKULK_VIEWER_OVERLAYS_H

#include "viewer/camera.h"

/* Areas lie on the ground, under the walls; lines and signs go over them. */
typedef enum overlay_depth { OVERLAY_GROUND, OVERLAY_ABOVE } overlay_depth;

typedef struct overlay {
    const camera *eye;
    skulk_drawing drawing;
    skulk_agent selected; /* its shapes stand out */
    skulk_agent player;   /* its quiet sounds are not played down, as those of others are */
    bool selected_only;
    bool labelled;
} overlay;

void overlay_draw(painter *out, const overlay *shown, overlay_depth depth);

#endif
