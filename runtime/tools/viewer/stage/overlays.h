/* Draws the library's debug shapes, each style in its own manner. */
#ifndef SKULK_VIEWER_STAGE_OVERLAYS_H
#define SKULK_VIEWER_STAGE_OVERLAYS_H

#include "tools/viewer/stage/camera.h"
#include "tools/viewer/stage/manners.h"

typedef struct overlay {
    const camera *eye;
    const struct scene *view; /* which may hide what the player cannot see; or NULL */
    skulk_drawing drawing;
    skulk_storeys *storeys; /* of each shape; NULL where there is only one */
    int storey;             /* the one being drawn, which may be below the one that is shown */
    skulk_agent selected;   /* its shapes stand out */
    skulk_agent player;     /* its quiet sounds are not played down, as those of others are */
    bool crowded;           /* bodies are mere dots, which their signs would bury */
    bool fight;             /* somebody in view is in one */
    bool selected_only;
    bool labelled;
    bool has_candidates; /* which the rest of the cover must not drown */
} overlay;

/* The shapes from one depth up to another, without their words. */
void overlay_draw(painter *out, const overlay *shown, skulk_depth lowest, skulk_depth highest);

/* Whether some of a shape is drawn with this storey. One that passes the shown storey is drawn with
 * that, and one above it is not drawn at all. */
bool overlay_is_here(const overlay *shown, const skulk_shape *shape);

/* Where one of a shape's points is in the window. */
point overlay_point(const overlay *shown, const skulk_shape *shape, int index);

/* Everyone's footsteps, named and at full strength, would drown the sounds that matter. */
bool overlay_is_faint(const skulk_shape *shape);

/* Whether it gives way to a fight. With nobody selected, one who is not in the fight keeps its
 * shapes, since a player may still have to get past it. */
bool overlay_is_hushed(const overlay *shown, const skulk_shape *shape);

/* A group that is marked as the goal arrives twice. This is true of the spare one. */
bool overlay_is_double(const overlay *shown, const skulk_shape *shape);

#endif
