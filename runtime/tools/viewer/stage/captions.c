#include "tools/viewer/stage/captions.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/scene.h"
#include "tools/viewer/stage/links.h"
#include "tools/viewer/ui/palette.h"
#include "tools/viewer/ui/text.h"

/* In points. */
static const float LINE = 14, WIDEST = 260, WIDEST_SPEECH = 220;
static const float SPACING = 110; /* the same words are no closer together */
static const point BUBBLE_MARGIN = {9, 4};

enum { MOST_BUBBLES = 32, MOST_NAMES = 256, LONGEST_NAME = 80 };

typedef struct bubble {
    const skulk_shape *bark;
    rect box;
} bubble;

typedef struct page {
    painter *out;
    const overlay *shown;
    label_layout *layout;
    struct {
        char words[LONGEST_NAME];
        point at;
    } names[MOST_NAMES];
    bubble bubbles[MOST_BUBBLES];
    int name_count, bubble_count;
} page;

/* How far from an agent's middle its label and its meter begin. */
static float body_reach(const page *on) {
    return fmaxf((float)on->shown->eye->zoom * 0.55F, 6);
}

static float width_of(const page *on, font face, const char *text) {
    return ceilf(fminf(text_width(on->out, face, text), WIDEST));
}

/* ---- Speech ---- */

/* Above the speaker if there is room, or else ever farther off, above or below. */
static bool place_bubble(const page *on, point speaker, rect *box) {
    rect frame = rect_inset(on->layout->frame, 4);
    float clear = body_reach(on) + 30, step = 12;
    box->x = roundf(fmaxf(fminf(speaker.x - box->w / 2, frame.x + frame.w - box->w), frame.x));
    box->y = roundf(speaker.y - clear - box->h);
    int tries = (int)fminf(floorf((box->y - frame.y) / step) + 1, 12);
    if (labels_place(on->layout, box, (point){0, -step}, tries)) return true;
    box->y = roundf(speaker.y + clear);
    return labels_place(on->layout, box, (point){0, step}, 12);
}

static void draw_tail(const page *on, point speaker, rect box, color ink) {
    bool above = box.y < speaker.y;
    point root = {fminf(fmaxf(speaker.x + 16, box.x + 12), box.x + box.w - 12),
                  above ? box.y + box.h - 1 : box.y + 1};
    float half = above ? 4 : -4;
    point tip = point_towards(speaker, point_bearing(speaker, root), body_reach(on));
    point corners[] = {{root.x - half, root.y}, {root.x + half, root.y}, tip};
    paint_convex(on->out, corners, COUNT_OF(corners), ink);
}

static color fading(color ink, const skulk_shape *bark) {
    return color_faded(ink, (1 - amount_of(bark)) * 10);
}

/* Finds the bubble its room, and draws only its tail, so that no tail crosses anybody's words. */
static void begin_speech(page *on, const skulk_shape *bark) {
    point speaker = overlay_point(on->shown, bark, 0);
    if (on->bubble_count == MOST_BUBBLES || !rect_holds(on->layout->frame, speaker)) return;
    painter silent = *on->out;
    silent.muted = true;
    float width = ceilf(fminf(text_width(on->out, FONT_BODY, bark->label), WIDEST_SPEECH));
    float height =
        text_wrapped(&silent, speaker, width, (lettering){.face = FONT_BODY}, bark->label);
    rect room = {.w = width + 2 * BUBBLE_MARGIN.x + 2, .h = height + 2 * BUBBLE_MARGIN.y + 2};
    if (!place_bubble(on, speaker, &room)) return;
    on->bubbles[on->bubble_count++] = (bubble){bark, rect_inset(room, 1)};
    draw_tail(on, speaker, rect_inset(room, 1), fading(color_faded(INK_PAPER, 0.8F), bark));
}

static void draw_bubble(painter *out, const bubble *said) {
    rect box = said->box;
    paint_round_box(out, box, 8, fading(INK_PAPER, said->bark));
    text_wrapped(out, (point){box.x + BUBBLE_MARGIN.x, box.y + BUBBLE_MARGIN.y},
                 box.w - 2 * BUBBLE_MARGIN.x, (lettering){FONT_BODY, fading(INK_VOID, said->bark)},
                 said->bark->label);
}

/* ---- Names ---- */

/* On a shadow, so that it can be read over grass and hatching. */
static void write_on_shadow(const page *on, rect box, lettering style, const char *words) {
    paint_round_box(on->out, (rect){box.x - 2, box.y, box.w + 4, box.h}, 3,
                    color_faded(INK_FLOOR, 0.75F * (float)style.ink.a / 255));
    text_left(on->out, box, style, words);
}

/* Things that lie apart are each named, as long as there is no fight to look at. What happens, such
 * as a shot that five guards hear, is named once. */
static bool is_said(const page *on, const skulk_shape *shape, const char *words, point at) {
    bool once = shape->style != SKULK_STYLE_CANDIDATE && (on->shown->fight || shape->owner.id);
    for (int i = 0; i < on->name_count; i++)
        if ((once || point_distance(on->names[i].at, at) < SPACING) &&
            strncmp(on->names[i].words, words, LONGEST_NAME - 1) == 0)
            return true;
    return on->name_count == MOST_NAMES;
}

static void write_name(page *on, rect box, const skulk_shape *shape, const char *words) {
    if (on->name_count == MOST_NAMES) return;
    SDL_strlcpy(on->names[on->name_count].words, words, LONGEST_NAME);
    on->names[on->name_count++].at = rect_centre(box);
    lettering style = {FONT_SMALL, manner_of(shape).line.ink};
    if (shape->style != SKULK_STYLE_SOUND) style.ink.a = 230;
    write_on_shadow(on, box, style, words);
}

/* To the right of a place, or else to its left. */
static void write_beside(page *on, const skulk_shape *shape, const char *words, point at,
                         float gap) {
    if (is_said(on, shape, words, at)) return;
    float width = width_of(on, FONT_SMALL, words), across = -width - 2 * gap;
    rect box = {at.x + gap, at.y - LINE / 2, width, LINE}, frame = on->layout->frame;
    bool cut_off = box.x + width > frame.x + frame.w;
    if (cut_off) box.x += across;
    if (labels_place(on->layout, &box, (point){across, 0}, cut_off ? 1 : 2))
        write_name(on, box, shape, words);
}

static void draw_veto(page *on, const skulk_shape *post) {
    write_beside(on, post, post->label, overlay_point(on->shown, post, 0),
                 marker_size(on->shown->eye->zoom) * 0.5F + 4);
}

/* The part of a shape's box that is in view. */
static rect visible_box(const page *on, const skulk_shape *shape) {
    point corners[2] = {overlay_point(on->shown, shape, 0), overlay_point(on->shown, shape, 0)};
    for (int i = 1; i < shape->count; i++) {
        point at = overlay_point(on->shown, shape, i);
        corners[0] = (point){fminf(corners[0].x, at.x), fminf(corners[0].y, at.y)};
        corners[1] = (point){fmaxf(corners[1].x, at.x), fmaxf(corners[1].y, at.y)};
    }
    rect whole = rect_around(corners, 2), shown;
    return SDL_IntersectFRect(&whole, &on->layout->frame, &shown) ? shown : whole;
}

static void draw_goal_name(page *on, const skulk_shape *goal) {
    point middle = rect_centre(visible_box(on, goal));
    float width = width_of(on, FONT_STRONG, goal->label);
    rect box = {middle.x - width / 2, middle.y - LINE / 2, width, LINE};
    if (labels_place(on->layout, &box, (point){0, -LINE}, 3))
        write_on_shadow(on, box, (lettering){FONT_STRONG, INK_GREEN}, goal->label);
}

static void draw_group_name(page *on, const skulk_shape *group) {
    rect area = rect_inset(visible_box(on, group), 5);
    rect box = {area.x + 1, area.y, width_of(on, FONT_SMALL, group->label), LINE};
    if (!overlay_is_double(on->shown, group) && labels_place(on->layout, &box, (point){0, LINE}, 5))
        write_name(on, box, group, group->label);
}

static void draw_name(page *on, const skulk_shape *shape) {
    point at = overlay_point(on->shown, shape, 0);
    float size = marker_size(on->shown->eye->zoom);
    if (!overlay_is_faint(shape)) write_beside(on, shape, shape->label, at, size + 4);
}

static bool is_on_shown_storey(const page *on, const skulk_shape *line, int index) {
    const overlay *shown = on->shown;
    return skulk_shape_storeys(shown->view->test->world, line, index, index).lowest ==
           shown->storey;
}

/* A route is often named after the group that it lies in. */
static void draw_route_name(page *on, const skulk_shape *route) {
    char words[80];
    snprintf(words, sizeof words, "%s route", route->label);
    int first = 0;
    while (first + 1 < route->count && !is_on_shown_storey(on, route, first))
        first++;
    point at = overlay_point(on->shown, route, first);
    write_beside(on, route, words, (point){at.x, at.y - 10}, 6);
}

/* Beside the end that is on this storey, and with the way that it leads from there. */
static void draw_link_name(page *on, const skulk_shape *link) {
    char words[80];
    int near = !is_on_shown_storey(on, link, 0);
    bool leads = near == 0 || link->amount == 0;
    snprintf(words, sizeof words, "%s%s", link->label,
             leads ? link_direction(link->heights[!near] - link->heights[near]) : "");
    write_beside(on, link, words, overlay_point(on->shown, link, near), body_reach(on) + 6);
}

static void draw_last_known(page *on, const skulk_shape *place) {
    char words[80];
    snprintf(words, sizeof words, "last known: %s", place->label);
    write_beside(on, place, words, overlay_point(on->shown, place, 0),
                 marker_size(on->shown->eye->zoom) * 1.5F + 4);
}

static void draw_vector_name(page *on, const skulk_shape *vector) {
    write_beside(on, vector, vector->label, rect_centre(visible_box(on, vector)), 10);
}

static void draw_move_name(page *on, const skulk_shape *move) {
    char words[80];
    snprintf(words, sizeof words, "%s %.0f", move->label, move->figure);
    point tip = overlay_point(on->shown, move, 1);
    rect box = {.y = tip.y - LINE / 2, .w = width_of(on, FONT_SMALL, words), .h = LINE};
    box.x = tip.x < overlay_point(on->shown, move, 0).x ? tip.x - box.w - 4 : tip.x + 4;
    if (labels_place(on->layout, &box, (point){0, LINE}, 3)) write_name(on, box, move, words);
}

/* Keeps names off the signs that are few and matter. */
static void keep_sign_clear(const page *on, const skulk_shape *shape) {
    bool best = shape->style == SKULK_STYLE_CANDIDATE && shape->amount >= 1;
    bool named = styling_of(shape)->kept_clear && shape->label;
    if ((!best && !named) || !overlay_is_here(on->shown, shape) ||
        on->layout->count >= MOST_LABELS / 2)
        return;
    point at = overlay_point(on->shown, shape, 0);
    if (rect_holds(on->layout->frame, at))
        labels_reserve(on->layout,
                       rect_inset(rect_around(&at, 1), -marker_size(on->shown->eye->zoom)));
}

/* ---- The order ---- */

static const struct caption {
    skulk_style style;
    bool always; /* whatever the zoom, and with labels hidden */
    void (*draw)(page *on, const skulk_shape *shape);
} CAPTIONS[] = {
    {SKULK_STYLE_SPEECH, true, begin_speech},
    {SKULK_STYLE_GOAL, true, draw_goal_name},
    {SKULK_STYLE_SKETCH, true, draw_name},
    {SKULK_STYLE_LAST_KNOWN, false, draw_last_known},
    {SKULK_STYLE_COMBAT_VECTOR, false, draw_vector_name},
    {SKULK_STYLE_MOVE, false, draw_move_name},
    {SKULK_STYLE_CANDIDATE, false, draw_veto},
    {.draw = NULL}, /* the turn of each style that is simply named */
    {SKULK_STYLE_LINK, false, draw_link_name},
    {SKULK_STYLE_GROUP, false, draw_group_name},
    {SKULK_STYLE_SOUND, false, draw_name},
    {SKULK_STYLE_ROUTE, false, draw_route_name},
};

/* Of those that share a name, the selected agent's is the one to get it. */
static void caption_each(page *on, struct caption kind, bool selected) {
    for (int i = 0; i < on->shown->drawing.count; i++) {
        const skulk_shape *shape = &on->shown->drawing.shapes[i];
        if (shape->style != kind.style || !shape->label || !shape->count ||
            (shape->owner.id == on->shown->selected.id) != selected ||
            overlay_is_hushed(on->shown, shape))
            continue;
        /* Speech is heard from one storey to the next. */
        if (overlay_is_here(on->shown, shape) || kind.style == SKULK_STYLE_SPEECH)
            kind.draw(on, shape);
    }
}

static void caption_style(page *on, struct caption kind) {
    caption_each(on, kind, true);
    caption_each(on, kind, false);
}

void captions_draw(painter *out, const overlay *shown, label_layout *layout) {
    page on = {.out = out, .shown = shown, .layout = layout};
    for (int i = 0; shown->labelled && i < shown->drawing.count; i++)
        keep_sign_clear(&on, &shown->drawing.shapes[i]);
    for (const struct caption *kind = CAPTIONS; kind < CAPTIONS + COUNT_OF(CAPTIONS); kind++) {
        if (!kind->always && !shown->labelled) continue;
        if (kind->draw) caption_style(&on, *kind);
        const skulk_styling *each;
        for (int i = 0; !kind->draw && (each = skulk_styling_at(i)); i++)
            if (each->named) caption_style(&on, (struct caption){each->style, .draw = draw_name});
    }
    for (int i = 0; i < on.bubble_count; i++)
        draw_bubble(out, &on.bubbles[i]);
}
