/* What floats over the stage: notices, the opening hint and the outcome. */
#include <math.h>
#include <stdio.h>

#include "viewer/palette.h"
#include "viewer/panels.h"

static const float FADE_SECONDS = 0.4F;

static void draw_notice(painter *out, rect *room, const char *text, colour accent, float opacity) {
    const float dot = 16, margin = 10;
    float width = fminf(text_width(out, FONT_BODY, text) + dot + 2 * margin, room->w);
    float height = text_line_height(FONT_BODY);
    painter silent = *out;
    silent.muted = true;
    lettering style = {FONT_BODY, colour_faded(INK_TEXT, opacity)};
    float inner = width - dot - 2 * margin;
    rect card = cut_top(room, text_wrapped(&silent, (point){0, 0}, inner, style, text) + 12);
    card.w = width;
    cut_top(room, 6);

    paint_round_box(out, rect_inset(card, -1), 7, colour_faded(INK_RULE, opacity));
    paint_round_box(out, card, 6, colour_faded(INK_PANEL, opacity));
    point corner = {card.x + margin, card.y + 6};
    paint_disc(out, (point){corner.x + 4, corner.y + height / 2}, 4, colour_faded(accent, opacity));
    text_wrapped(out, (point){corner.x + dot, corner.y}, inner, style, text);
}

static void draw_notices(const scene *view, painter *out, rect room) {
    const colour accents[NOTICE_TOPICS] = {[NOTICE_RELOAD] = INK_GREEN,
                                           [NOTICE_WAITING] = INK_FAINT,
                                           [NOTICE_GLITCH] = INK_YELLOW,
                                           [NOTICE_VIEWER] = INK_BLUE};
    if (view->thinned)
        draw_notice(out, &room, "Zoom in or select an agent for its overlays", INK_FAINT, 1);
    for (notice_topic topic = 0; topic < NOTICE_TOPICS; topic++) {
        const notice *each = &view->test->notices.latest[topic];
        if (each->seconds_left > 0)
            draw_notice(out, &room, each->text, accents[topic], each->seconds_left / FADE_SECONDS);
    }
}

/* Of the keys that share an action, only the first is shown. */
static void lay_out_hints(painter *out, rect *row, bool playing) {
    for (const binding *each = BINDINGS; each < BINDINGS + BINDING_COUNT; each++) {
        if (!each->hint || (!playing && each->triggers[0].does != ACTION_HELP)) continue;
        for (const trigger *key = each->triggers; key < each->triggers + MOST_TRIGGERS; key++)
            if (key->does && key->cap == keys_cap(key->does)) widget_keycap(out, row, key->cap);
        cut_left(row, 3);
        widget_words(out, row, (lettering){FONT_SMALL, INK_SOFT}, each->hint);
        cut_left(row, GAP);
    }
}

static void draw_hint(const scene *view, painter *out, rect room) {
    bool playing = scene_driven(view).id != 0;
    painter silent = *out;
    silent.muted = true;
    rect measured = {0, 0, 2000, ROW};
    lay_out_hints(&silent, &measured, playing);
    float width = measured.x - 2 * GAP + 2 * PADDING;
    if (width > room.w) return;

    /* It leaves by sinking under the edge of the stage. */
    rect card = centred_in(cut_bottom(&room, 38), width, 38);
    card.y += 60 * fmaxf(1 - (float)view->hint_seconds / FADE_SECONDS, 0);
    widget_card(out, card, INK_PANEL);
    cut_left(&card, PADDING);
    lay_out_hints(out, &card, playing);
}

static void draw_restart_prompt(painter *out, rect row) {
    const char *cap = keys_cap(ACTION_RESTART), *words = "to play again";
    float width = widget_keycap_width(out, cap) + 4 + text_width(out, FONT_BODY, words);
    row = centred_in(row, width + 1, row.h);
    widget_keycap(out, &row, cap);
    cut_left(&row, 4);
    text_left(out, row, (lettering){FONT_BODY, INK_SOFT}, words);
}

static void draw_outcome(scene *view, painter *out, rect room, const char *outcome) {
    char word[128], time[32], after[48];
    snprintf(word, sizeof word, "%s", outcome);
    if (word[0] >= 'a' && word[0] <= 'z') word[0] += 'A' - 'a';
    format_time(time, sizeof time, view->test->outcome_tick);
    snprintf(after, sizeof after, "after %s", time);

    /* High up, since a followed player is in the middle. */
    float width = fminf(fmaxf(text_width(out, FONT_BANNER, word) + 80, 260), room.w);
    float height = 70 + (view->test->outcome_tick ? ROW : 0) + (view->live ? ROW + GAP : 0);
    rect card = centred_in(cut_top(&room, fmaxf(room.h * 0.4F, height)), width, height);
    widget_card(out, card, INK_PANEL);
    pointer_claim(&view->mouse, (region){.area = card});
    rect column = rect_inset(card, PADDING);
    text_centred(out, cut_top(&column, 42), (lettering){FONT_BANNER, INK_TEXT}, word);
    if (view->test->outcome_tick)
        text_centred(out, cut_top(&column, ROW), (lettering){FONT_BODY, INK_SOFT}, after);
    if (view->live) draw_restart_prompt(out, cut_bottom(&column, ROW));
}

void draw_messages(scene *view, painter *out) {
    rect room = rect_inset(view->eye.frame, PADDING);
    const skulk_world *world = view->test->world;
    if (!world) {
        text_centred(out, room, (lettering){FONT_TITLE, INK_FAINT}, "Waiting for the scripts");
        return;
    }
    const char *outcome = skulk_world_outcome(world);
    if (outcome)
        draw_outcome(view, out, room, outcome);
    else if (view->hint_seconds > 0)
        draw_hint(view, out, room);
    draw_notices(view, out, room);
}
