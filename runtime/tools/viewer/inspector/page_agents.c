/* Everybody in the world, with what each is doing. A click selects one. */
#include <math.h>

#include "tools/viewer/inspector/pages.h"
#include "tools/viewer/ui/palette.h"

static const float HEIGHT = 24, SIGN_WIDTH = 26, METER_WIDTH = 44;

static void draw_agent(const inspection *subject, painter *out, rect row, skulk_agent agent) {
    scene *view = subject->view;
    figure body = {0};
    if (!scene_figure(view, agent, &body)) return;
    const skulk_agent_state *state = &body.state;
    rect face = {row.x - 6, row.y, row.w + 12, row.h};
    region claimed = {face, ACTION_SELECT, .low = agent.id, .high = agent.id};
    bool hovered = widget_target(out, &view->mouse, claimed, "") &&
                   rect_holds(subject->area, view->mouse.at) && !view->menus.open;
    if (hovered) view->listed = agent;
    if (hovered || agent.id == view->selected.id)
        paint_round_box(out, face, 5, hovered ? INK_RULE : INK_RAISED);

    body.at = rect_centre(cut_left(&row, SIGN_WIDTH));
    body.at.x -= 4;
    body.radius = 5.5F;
    body.state.facing = body.state.gaze = 0;
    body.state.health = body.state.max_health;
    figure_draw(out, &body);
    text_left(out, cut_left(&row, roundf(row.w * 0.3F)),
              (lettering){FONT_BODY, state->alive ? INK_TEXT : INK_FAINT}, state->name);
    cut_left(&row, 4);
    if (state->awareness >= 0.01 && !state->playable)
        widget_meter(out, cut_right(&row, METER_WIDTH), state->awareness,
                     awareness_ink(state->awareness));
    if (body.above || body.below) {
        char storey[64];
        storeys_name(view->test->world, body.footing.storey, storey, sizeof storey);
        cut_right(&row, GAP);
        text_right(out, cut_right(&row, fminf(text_width(out, FONT_SMALL, storey), 70)),
                   (lettering){FONT_SMALL, INK_FAINT}, storey);
    }
    cut_right(&row, 4);
    const char *skill = !state->alive ? figure_fate(&body) : state->skill ? state->skill : "";
    widget_words(out, &row, (lettering){FONT_SMALL, state->alive ? INK_TEXT : INK_FAINT}, skill);
    if (state->alive && state->state)
        text_left(out, row, (lettering){FONT_SMALL, INK_SOFT}, state->state);
}

void agents_page(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    column->y -= GAP;
    for (skulk_agent each = {0}; (each = skulk_world_next_agent(subject->world, each)).id;) {
        rect row = {column->x, column->y, column->w, HEIGHT};
        column->y += HEIGHT;
        if (!out->muted && rects_overlap(row, subject->area)) draw_agent(subject, out, row, each);
    }
}
