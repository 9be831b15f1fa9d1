/* The list of storeys, which floats over a corner of the stage. */
#include <math.h>
#include <stdio.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

static const float WIDEST_NAME = 130, HEIGHT_WIDTH = 50, MARGIN = 4;

static void draw_entry(scene *view, painter *out, rect row, int storey) {
    char text[64];
    skulk_map map;
    skulk_world_storey(view->test->world, storey, &map);
    region claimed = {row, ACTION_SHOW_STOREY, .low = storey, .high = storey};
    bool hovered = widget_target(out, &view->mouse, claimed, ""),
         shown = storey == view->storeys.shown;
    if (shown || hovered) paint_round_box(out, row, 5, shown ? INK_BLUE : INK_RULE);
    point sign = rect_centre(cut_left(&row, 18));
    if (!scene_editing(view) && view->storeys.player.agent.id &&
        view->storeys.player.storey == storey)
        paint_ring(out, sign, 3.5F, (pen){shown ? INK_VOID : INK_TEXT, 1.5F, 0});
    cut_right(&row, GAP);
    snprintf(text, sizeof text, "%.4g m", map.z);
    if (!map.heights)
        text_right(out, cut_right(&row, HEIGHT_WIDTH),
                   (lettering){FONT_SMALL, shown ? INK_VOID : INK_FAINT}, text);
    storeys_name(view->test->world, storey, text, sizeof text);
    text_left(out, row, (lettering){FONT_SMALL, shown ? INK_VOID : INK_TEXT}, text);
}

static float entry_width(const scene *view, painter *out, int storey) {
    char text[64];
    skulk_map map;
    skulk_world_storey(view->test->world, storey, &map);
    storeys_name(view->test->world, storey, text, sizeof text);
    return ceilf(fminf(text_width(out, FONT_SMALL, text), WIDEST_NAME)) +
           (map.heights ? 0 : HEIGHT_WIDTH) + 20 + GAP;
}

static int entry_count(const storey_view *all) {
    int count = 0;
    for (int storey = 0; storey < all->count; storey++)
        count += !all->roof[storey];
    return count;
}

float storey_picker_width(const scene *view, painter *out) {
    if (entry_count(&view->storeys) < 2) return 0;
    float width = 0;
    for (int storey = 0; storey < view->storeys.count; storey++)
        if (!view->storeys.roof[storey]) width = fmaxf(width, entry_width(view, out, storey));
    return width + 2 * MARGIN;
}

void draw_storey_picker(scene *view, painter *out) {
    int count = entry_count(&view->storeys);
    if (count < 2) return;
    rect room = rect_inset(view->eye.frame, GAP),
         card = cut_right(&room, storey_picker_width(view, out));
    card = cut_top(&card, (float)count * ROW + 2 * MARGIN);
    widget_card(out, card, INK_PANEL);
    pointer_claim(&view->mouse, (region){.area = card});
    rect column = rect_inset(card, MARGIN);
    float height = column.h / (float)count;
    for (int storey = view->storeys.count - 1; storey >= 0; storey--)
        if (!view->storeys.roof[storey]) draw_entry(view, out, cut_top(&column, height), storey);
}
