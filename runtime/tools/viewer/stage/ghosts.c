/* The old run, drawn beside the new one. */
#include <math.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

static const double SAME_PLACE = 0.15; /* metres */

static bool same_skill(const char *one, const char *other) {
    return one && other ? strcmp(one, other) == 0 : one == other;
}

static void draw_ghost(painter *out, const skulk_ghost *ghost, point at, float radius) {
    pen with = {color_faded(INK_GHOST, ghost->alive ? 0.9F : 0.5F), 1.5F, 0};
    paint_disc(out, at, radius, color_faded(INK_GHOST, 0.16F));
    paint_ring(out, at, radius, (pen){with.ink, with.width, 3});
    float facing = ghost->alive ? (float)ghost->facing : 45;
    paint_line(out, point_towards(at, facing, ghost->alive ? 0 : -radius),
               point_towards(at, facing, radius * (ghost->alive ? 1.7F : 1)), with);
}

static void name_skill(painter *out, const char *skill, point head, label_layout *labels) {
    float width = ceilf(fminf(text_width(out, FONT_SMALL, skill), 160));
    rect box = {head.x - width / 2, head.y - 22, width, 14};
    if (labels_place(labels, &box, (point){0, -8}, 5))
        text_left(out, box, (lettering){FONT_SMALL, INK_GHOST}, skill);
}

void draw_ghosts(scene *view, painter *out, const camera *eye, label_layout *labels) {
    skulk_world *world = view->test->world;
    const skulk_ghost *ghosts = NULL;
    int count = 0;
    if (skulk_world_span(world, NULL, NULL)) skulk_world_ghosts(world, &ghosts, &count);
    for (int i = 0; i < count; i++) {
        const skulk_ghost *ghost = &ghosts[i];
        point at = camera_to_window(eye, (skulk_point){ghost->x, ghost->y});
        if (!rect_holds(eye->frame, at)) continue;
        figure body = {.radius = fmaxf((float)eye->zoom * 0.3F, 4)};
        bool exists = scene_figure(view, skulk_world_find_agent(world, ghost->name), &body);
        bool moved =
            !exists || hypot(body.state.x - ghost->x, body.state.y - ghost->y) > SAME_PLACE;
        /* A track has no heights, so a ghost is taken to be on the storey of its agent. */
        if (!moved || body.above || body.below) continue;
        if (exists) paint_line(out, at, body.at, (pen){color_faded(INK_GHOST, 0.4F), 1, 2});
        draw_ghost(out, ghost, at, body.radius + 1);
        if (labels->count < MOST_LABELS / 2)
            labels_reserve(labels, rect_inset(rect_around(&at, 1), -body.radius - 2));
        if (ghost->skill && (!exists || !same_skill(ghost->skill, body.state.skill)))
            name_skill(out, ghost->skill, (point){at.x, at.y - body.radius}, labels);
    }
}
