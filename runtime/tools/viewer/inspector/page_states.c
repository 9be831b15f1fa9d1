/* The running skill and its behaviors, each as a column of its states. Arrows that lead on run down
 * the right, and those that lead back run up the left. The live state and its ways out are lit. */
#include <math.h>

#include "tools/viewer/inspector/pages.h"
#include "tools/viewer/ui/palette.h"

static const float BOX = 22, STEP = 34, SIDE = 60, LANE = 7;

enum { MOST_LANES = 7 };

typedef struct diagram {
    painter *out;
    const inspection *subject;
    int depth;
    const skulk_machine *machine;
    rect first; /* the first state's box */
} diagram;

static rect box_of(const diagram *on, int state) {
    rect box = on->first;
    box.y += STEP * (float)state;
    return box;
}

static skulk_machine_state state_at(const diagram *on, int index) {
    skulk_machine_state state = {.size = sizeof state, .name = ""};
    skulk_agent_machine_state(on->subject->world, on->subject->body.agent, on->depth, index,
                              &state);
    return state;
}

static bool leads(const diagram *on, int from, int to) {
    skulk_machine_state state = state_at(on, from);
    for (int i = 0; i < state.next_count; i++)
        if (state.next[i] == to) return true;
    return false;
}

/* All that lead to one state from one side share a lane. */
static int lane_of(const diagram *on, int state, bool onward) {
    int lanes = 0;
    for (int to = 0; to < state; to++) {
        bool used = false;
        for (int from = 0; from < on->machine->state_count && !used; from++)
            used = (onward ? from + 1 < to : from > to) && leads(on, from, to);
        lanes += used;
    }
    return lanes % MOST_LANES;
}

static void draw_arrow(const diagram *on, int from, int to, pen with) {
    rect start = box_of(on, from), end = box_of(on, to);
    if (to == from + 1) {
        point tip = {rect_centre(end).x, end.y};
        paint_arrow(on->out, (point){tip.x, start.y + start.h}, tip, with);
        return;
    }
    float side = to > from ? 1 : -1, edge = to > from ? start.x + start.w : start.x;
    float lane = edge + side * (12 + LANE * (float)lane_of(on, to, to > from));
    float leaves = rect_centre(start).y + side * 5, arrives = rect_centre(end).y - side * 4;
    point route[] = {{edge, leaves}, {lane, leaves}, {lane, arrives}};
    paint_polyline(on->out, route, COUNT_OF(route), with);
    paint_arrow(on->out, route[2], (point){edge, arrives}, with);
}

static void draw_arrows(const diagram *on, int from, pen with) {
    skulk_machine_state state = state_at(on, from);
    for (int i = 0; i < state.next_count; i++)
        if (state.next[i] != from) draw_arrow(on, from, state.next[i], with);
}

static void draw_state(const diagram *on, int state) {
    bool live = state == on->machine->current;
    skulk_machine_state shown = state_at(on, state);
    rect box = box_of(on, state);
    paint_round_box(on->out, box, 6, live ? INK_GREEN : INK_RAISED);
    cut_left(&box, GAP);
    cut_right(&box, GAP);
    widget_words(on->out, &box,
                 (lettering){live ? FONT_STRONG : FONT_BODY, live ? INK_VOID : INK_TEXT},
                 shown.name);
    if (shown.behavior)
        text_right(on->out, box, (lettering){FONT_SMALL, live ? INK_VOID : INK_SOFT},
                   shown.behavior);
}

static void draw_machine(painter *out, rect *column, const inspection *subject, int depth,
                         const skulk_machine *machine) {
    rect area = cut_top(column, STEP * (float)machine->state_count - (STEP - BOX) + GAP);
    diagram on = {
        out, subject, depth, machine, {area.x + SIDE, area.y + GAP / 2.0F, area.w - 2 * SIDE, BOX}};
    for (int state = 0; state < machine->state_count; state++) {
        draw_state(&on, state);
        if (state != machine->current) draw_arrows(&on, state, (pen){INK_FAINT, 1, 0});
    }
    if (machine->current >= 0) draw_arrows(&on, machine->current, (pen){INK_GREEN, 1.6F, 0});
}

void states_page(painter *out, rect *column, const void *what) {
    const inspection *subject = what;
    skulk_machine machine = {.size = sizeof machine};
    column->y -= PADDING;
    for (int depth = 0; skulk_agent_machine(subject->world, subject->body.agent, depth, &machine);
         depth++) {
        widget_heading(out, column, machine.name);
        if (machine.state_count > 0)
            draw_machine(out, column, subject, depth, &machine);
        else
            widget_paragraph(out, column, (lettering){FONT_SMALL, INK_FAINT}, "has no states");
    }
}
