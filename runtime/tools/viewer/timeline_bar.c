/* The timeline: a ruler, the markers, and the selected agent's skills. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/stage/signs.h"
#include "tools/viewer/ui/palette.h"

static const float HEIGHT = 70, BUTTONS_WIDTH = 214, RULER = 18, LANE = 20, SNAP = 5;
static const double USUAL_SPAN = 30 * SKULK_TICKS_PER_SECOND, LEAST_SPAN = SKULK_TICKS_PER_SECOND;
static const double MARGIN = 0.06; /* of the view, kept on each side of the present */
static const float WHEEL_TO_DOUBLE = 80;

typedef struct strip {
    scene *view;
    painter *out;
    skulk_timeline line;
    rect area;
    const skulk_marker *markers;
    int count;
    const char *agent; /* the selected one; may be NULL */
} strip;

static float x_of(const strip *on, double tick) {
    const travel *time = &on->view->time;
    double share = fmin(fmax((tick - time->left) / time->span, -1), 2);
    return on->area.x + (float)share * on->area.w;
}

static rect between(const strip *on, double from, double to, rect lane) {
    lane.x = fmaxf(x_of(on, from), on->area.x);
    lane.w = fmaxf(fminf(x_of(on, to), on->area.x + on->area.w) - lane.x, 0);
    return lane;
}

/* Zooms about the present, and keeps that in view. A recording is at first shown whole. */
static void frame_the_present(travel *time, const skulk_timeline *line) {
    double whole = fmax((line->last - line->first) / (1 - MARGIN), USUAL_SPAN);
    if (time->span == 0) time->span = whole;
    double span = fmin(fmax(time->span * exp2f(time->zoom / WHEEL_TO_DOUBLE), LEAST_SPAN), whole);
    time->left = line->now - (line->now - time->left) * span / time->span;
    time->span = span;
    time->zoom = 0;
    if (time->scrubbing) return;
    double ahead = (1 - MARGIN) * span;
    time->left = fmin(fmax(time->left, line->now - ahead), line->now - MARGIN * span);
    time->left = fmax(fmin(time->left, line->last - ahead), line->first);
}

static void draw_ruler(const strip *on, rect lane) {
    static const int STEPS[] = {1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 36000, 360000};
    const travel *time = &on->view->time;
    int choice = 0;
    while (choice + 1 < COUNT_OF(STEPS) &&
           (double)STEPS[choice] * SKULK_TICKS_PER_SECOND / time->span * lane.w < 64)
        choice++;
    int step = STEPS[choice], first = (int)ceil(time->left / SKULK_TICKS_PER_SECOND / step) * step;
    for (int second = first; (double)second * SKULK_TICKS_PER_SECOND < time->left + time->span;
         second += step) {
        char text[24];
        snprintf(text, sizeof text, "%d:%02d", second / 60, second % 60);
        float x = x_of(on, (double)second * SKULK_TICKS_PER_SECOND);
        paint_box(on->out, (rect){x, lane.y + 3, 1, on->area.h - 3}, INK_RULE);
        text_left(on->out, (rect){x + 4, lane.y, 60, lane.h}, (lettering){FONT_SMALL, INK_FAINT},
                  text);
    }
}

static void draw_skill(const strip *on, rect lane, const skulk_marker *began, int end) {
    const color inks[] = {INK_PINK, INK_ORANGE, INK_VIOLET, INK_LIME,
                          INK_CALM, INK_YELLOW, INK_GREEN};
    rect box = between(on, began->tick, end, lane);
    if (box.w <= 0) return;
    int rank = 0;
    for (skulk_skill_status each = {.size = sizeof each};
         skulk_agent_skill(on->view->test->world, on->view->selected, rank, &each) &&
         strcmp(each.skill, began->detail) != 0;)
        rank++;
    box.w = fmaxf(box.w - 1, 1);
    paint_box(on->out, box, color_mixed(inks[rank % COUNT_OF(inks)], INK_PANEL, 0.18F));
    cut_left(&box, 4);
    if (box.w > 24) text_left(on->out, box, (lettering){FONT_SMALL, INK_VOID}, began->detail);
}

static void draw_skills(const strip *on, rect lane) {
    const skulk_marker *began = NULL;
    for (const skulk_marker *each = on->markers; each < on->markers + on->count; each++) {
        bool ends = each->kind == SKULK_MARK_SKILL || each->kind == SKULK_MARK_DIED;
        if (!ends || !each->agent || strcmp(each->agent, on->agent) != 0) continue;
        if (began) draw_skill(on, lane, began, each->tick);
        began = each->kind == SKULK_MARK_SKILL && each->detail ? each : NULL;
    }
    if (began) draw_skill(on, lane, began, on->line.simulated);
}

static void draw_polygon(painter *out, point at, int count, float radius, color ink) {
    point corners[4];
    trace_polygon(corners, count, at, radius);
    paint_convex(out, corners, count, ink);
}

void draw_marker(painter *out, skulk_marker_kind kind, point at) {
    switch (kind) {
    case SKULK_MARK_SKILL: break;
    case SKULK_MARK_SHOT: paint_box(out, (rect){at.x, at.y - 4, 1, 8}, INK_SOFT); break;
    case SKULK_MARK_SPOTTED: draw_polygon(out, (point){at.x, at.y + 1}, 3, 5.5F, INK_ORANGE); break;
    case SKULK_MARK_GLITCH: draw_polygon(out, at, 4, 6, INK_YELLOW); break;
    case SKULK_MARK_FAULT: paint_box(out, (rect){at.x - 4, at.y - 4, 8, 8}, INK_RED); break;
    case SKULK_MARK_RELOAD: paint_disc(out, at, 4.5F, INK_GREEN); break;
    case SKULK_MARK_DEPARTURE: paint_ring(out, at, 5, (pen){INK_GHOST, 2, 3}); break;
    case SKULK_MARK_DIED:
        for (int turn = 45; turn < 180; turn += 90)
            paint_line(out, point_towards(at, (float)turn, 5), point_towards(at, (float)turn, -5),
                       (pen){INK_TEXT, 1.8F, 0});
        break;
    case SKULK_MARK_NOTE:
        paint_box(out, (rect){at.x, at.y - 7, 1.5F, 14}, INK_PAPER);
        paint_box(out, (rect){at.x, at.y - 7, 9, 7}, INK_PAPER);
        break;
    }
}

static int first_marker_from(const strip *on, double tick) {
    int low = 0, high = on->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (on->markers[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* One of a kind serves for a pixel or two. The nearest to the pointer can be clicked. */
static void draw_markers(const strip *on, rect lane) {
    pointer *mouse = &on->view->mouse;
    float drawn[SKULK_MARK_DEPARTURE + 1] = {0}, least = SNAP;
    bool pointing = mouse->present && rect_holds(lane, mouse->at) && !on->view->time.scrubbing;
    for (int i = first_marker_from(on, on->view->time.left); i < on->count; i++) {
        const skulk_marker *each = &on->markers[i];
        float x = x_of(on, each->tick);
        if (x > lane.x + lane.w) break;
        if (x < drawn[each->kind] + 2 || each->kind == SKULK_MARK_SKILL) continue;
        drawn[each->kind] = x;
        draw_marker(on->out, each->kind, (point){x, rect_centre(lane).y});
        float gap = fabsf(x - mouse->at.x) - (each->kind == SKULK_MARK_SHOT ? 0 : SNAP / 2);
        if (!pointing || gap >= least) continue;
        least = gap;
        on->view->pointed_marker = each;
    }
    if (on->view->pointed_marker) {
        double tick = on->view->pointed_marker->tick;
        pointer_claim(
            mouse, (region){lane, ACTION_SCRUB, &on->view->time.zoom, .low = tick, .high = tick});
    }
}

static void draw_playhead(const strip *on) {
    float x = roundf(x_of(on, on->line.now)), top = on->area.y;
    point head[] = {{x - 5, top}, {x + 5, top}, {x, top + 7}};
    paint_box(on->out, (rect){x - 2, top, 4, on->area.h}, color_faded(INK_VOID, 0.6F));
    paint_box(on->out, (rect){x - 1, top, 2, on->area.h}, INK_TEXT);
    paint_convex(on->out, head, COUNT_OF(head), INK_TEXT);
}

static void draw_lanes(const strip *on) {
    travel *time = &on->view->time;
    painter *out = on->out;
    rect lanes = on->area, ruler = cut_top(&lanes, RULER);
    pointer_claim(&on->view->mouse, (region){on->area, ACTION_SCRUB, &time->zoom, .low = time->left,
                                             .high = time->left + time->span});
    rect clip = rect_inset(on->area, -6);
    paint_clip(out, &clip);
    paint_box(out, lanes, INK_VOID);
    paint_box(out, between(on, on->line.first, on->line.simulated, lanes), INK_RAISED);
    paint_box(out, between(on, on->line.simulated, on->line.last, lanes),
              color_faded(INK_GHOST, 0.12F));
    rect loop = between(on, SDL_min(time->loop_from, time->loop_to),
                        SDL_max(time->loop_from, time->loop_to), on->area);
    paint_box(out, loop, color_faded(INK_BLUE, 0.25F));
    draw_ruler(on, ruler);
    rect marks = cut_top(&lanes, LANE);
    if (on->agent)
        draw_skills(on, rect_inset(lanes, 2));
    else
        text_right(out, rect_inset(lanes, 4), (lettering){FONT_SMALL, INK_FAINT},
                   "Select an agent to see its skills");
    if (on->line.departed)
        paint_box(out, (rect){x_of(on, on->line.departed), lanes.y, 1.5F, lanes.h}, INK_GHOST);
    draw_playhead(on);
    draw_markers(on, marks);
    paint_clip(out, NULL);
}

static void draw_buttons(scene *view, painter *out, rect area) {
    const button rows[2][3] = {{{"Marker", ACTION_PREVIOUS_MARKER, false},
                                {"", ACTION_NEXT_MARKER, false},
                                {"3 s", ACTION_REWIND, false}},
                               {menus_button(view, "Loop", ACTION_LOOP),
                                {"Note", ACTION_NOTE, false},
                                menus_button(view, "Console", ACTION_CONSOLE)}};
    for (int i = 0; i < 2; i++) {
        rect row = cut_top(&area, 29);
        for (const button *each = rows[i]; each < rows[i] + 3; each++)
            widget_button(out, &view->mouse, cut_left(&row, widget_button_width(out, *each)),
                          *each);
    }
}

void draw_timeline(scene *view, painter *out, rect *room) {
    strip on = {view, out, .agent = scene_selected_name(view)};
    view->pointed_marker = NULL;
    if (!skulk_world_timeline(view->test->world, &on.line)) return;
    marker_digest_update(&view->markers, view->test->world, on.agent);
    on.markers = view->markers.markers;
    on.count = view->markers.count;
    rect bar = cut_bottom(room, HEIGHT);
    on.area = draw_bar(view, out, bar, bar.y);
    cut_top(&on.area, 5);
    cut_bottom(&on.area, 6);
    cut_right(&on.area, PADDING - GAP);
    if (view->live && is_roomy(out)) {
        rect buttons = cut_left(&on.area, BUTTONS_WIDTH);
        buttons.x -= GAP;
        draw_buttons(view, out, buttons);
    }
    frame_the_present(&view->time, &on.line);
    draw_lanes(&on);
}

void draw_marker_tip(scene *view, painter *out) {
    static const char *const WORDS[] = {"entered",
                                        "spotted",
                                        "fired",
                                        "died",
                                        "had a fault",
                                        "glitched:",
                                        "Scripts reloaded",
                                        "Note:",
                                        "First difference from the old run"};
    const skulk_marker *marker = view->pointed_marker;
    if (!marker) return;
    char time[32], text[512];
    format_time(time, sizeof time, marker->tick);
    bool detailed =
        marker->detail && marker->kind != SKULK_MARK_SHOT && marker->kind != SKULK_MARK_DIED;
    snprintf(text, sizeof text, "%s   %s%s%s %s", time, marker->agent ? marker->agent : "",
             marker->agent ? " " : "", WORDS[marker->kind], detailed ? marker->detail : "");
    float width =
        fminf(ceilf(text_width(out, FONT_BODY, text)) + 2 * PADDING, out->width - 2 * GAP);
    rect card = {fmaxf(fminf(view->mouse.at.x - width / 2, out->width - width - GAP), GAP),
                 out->height - BAR_HEIGHT - HEIGHT - 34, width, 28};
    widget_card(out, card, INK_PANEL);
    text_centred(out, card, (lettering){FONT_BODY, INK_TEXT}, text);
}
