#include "tools/viewer/editor/frame.h"

#include <math.h>
#include <stdio.h>

#include "tools/viewer/ui/palette.h"

static const float GRASP = 10; /* points */

static rect frame_area(const scene *view, const int growth[SKULK_SIDES]) {
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    double side = map.cell_size;
    const point corners[] = {
        camera_to_window(&view->eye,
                         (skulk_point){-growth[SKULK_LEFT] * side, -growth[SKULK_TOP] * side}),
        camera_to_window(&view->eye, (skulk_point){(map.width + growth[SKULK_RIGHT]) * side,
                                                   (map.height + growth[SKULK_BOTTOM]) * side})};
    return rect_around(corners, COUNT_OF(corners));
}

unsigned frame_under_mouse(const scene *view) {
    rect area = frame_area(view, (int[SKULK_SIDES]){0});
    point at = view->mouse.at;
    unsigned sides = 0;
    if (!view->mouse.present || pointer_region(&view->mouse) ||
        !rect_holds(rect_inset(area, -GRASP), at))
        return 0;
    if (at.x < area.x + GRASP)
        sides |= 1U << SKULK_LEFT;
    else if (at.x > area.x + area.w - GRASP)
        sides |= 1U << SKULK_RIGHT;
    if (at.y < area.y + GRASP)
        sides |= 1U << SKULK_TOP;
    else if (at.y > area.y + area.h - GRASP)
        sides |= 1U << SKULK_BOTTOM;
    return sides;
}

skulk_edit frame_resizing(const scene *view) {
    const editor *edit = &view->edit;
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    skulk_point at = camera_to_world(&view->eye, view->mouse.at);
    double across = at.x - edit->anchor.x, down = at.y - edit->anchor.y;
    const double outward[SKULK_SIDES] = {-across, -down, across, down};
    skulk_edit made = {.action = SKULK_EDIT_RESIZE};
    for (int side = 0; side < SKULK_SIDES; side++) {
        int size = side == SKULK_LEFT || side == SKULK_RIGHT ? map.width : map.height;
        if (edit->pressed && edit->held_sides >> side & 1)
            made.growth[side] = (int)SDL_clamp(round(outward[side] / map.cell_size), 1 - size, 1e6);
    }
    return made;
}

static void draw_size(const scene *view, painter *out, const int growth[SKULK_SIDES]) {
    char text[32];
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    snprintf(text, sizeof text, "%d by %d", map.width + growth[SKULK_LEFT] + growth[SKULK_RIGHT],
             map.height + growth[SKULK_TOP] + growth[SKULK_BOTTOM]);
    rect label = {view->mouse.at.x + 2 * GAP, view->mouse.at.y + GAP,
                  text_width(out, FONT_STRONG, text) + 2 * GAP,
                  text_line_height(FONT_STRONG) + GAP};
    widget_card(out, label, INK_PANEL);
    text_centred(out, label, (lettering){FONT_STRONG, INK_TEXT}, text);
}

void frame_draw(const scene *view, painter *out) {
    skulk_edit wanted = frame_resizing(view);
    rect area = frame_area(view, wanted.growth);
    unsigned lit = view->edit.pressed ? view->edit.held_sides : frame_under_mouse(view);
    const point corners[SKULK_SIDES] = {{area.x, area.y + area.h},
                                        {area.x, area.y},
                                        {area.x + area.w, area.y},
                                        {area.x + area.w, area.y + area.h}};
    for (int side = 0; side < SKULK_SIDES; side++) {
        point from = corners[side], to = corners[(side + 1) % SKULK_SIDES];
        color ink = lit >> side & 1 ? INK_TEXT : INK_YELLOW;
        rect grip = {(from.x + to.x) / 2, (from.y + to.y) / 2, 0, 0};
        paint_line(out, from, to, (pen){ink, 2, 0});
        paint_round_box(out, centred_in(grip, side % 2 ? 30 : 8, side % 2 ? 8 : 30), 4, ink);
    }
    if (view->edit.pressed) draw_size(view, out, wanted.growth);
}
