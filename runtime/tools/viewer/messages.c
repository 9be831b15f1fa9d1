/* What floats over the stage: notices, the opening hint and the outcome. */
#include <math.h>
#include <stdio.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/ui/palette.h"

static void draw_notice(painter *out, rect *room, const char *text, color accent, float opacity) {
    const float bullet = 16, margin = 10;
    float width = fminf(text_width(out, FONT_BODY, text) + bullet + 2 * margin, room->w);
    float height = text_line_height(FONT_BODY);
    painter silent = *out;
    silent.muted = true;
    lettering style = {FONT_BODY, color_faded(INK_TEXT, opacity)};
    float inner = width - bullet - 2 * margin;
    rect card = cut_top(room, text_wrapped(&silent, (point){0, 0}, inner, style, text) + 12);
    card.w = width;
    cut_top(room, 6);

    paint_round_box(out, rect_inset(card, -1), 7, color_faded(INK_RULE, opacity));
    paint_round_box(out, card, 6, color_faded(INK_PANEL, opacity));
    point corner = {card.x + margin, card.y + 6};
    paint_disc(out, (point){corner.x + 4, corner.y + height / 2}, 4, color_faded(accent, opacity));
    text_wrapped(out, (point){corner.x + bullet, corner.y}, inner, style, text);
}

static void draw_following(const scene *view, painter *out, rect *room) {
    const following *f = &view->follow;
    const char *ignored = shared_files_ignored(&f->files);
    char text[400];
    if (*f->trouble) draw_notice(out, room, f->trouble, INK_YELLOW, 1);
    if (f->replaced && !f->present) {
        snprintf(text, sizeof text, "The game has started again. %s goes to the new run",
                 keys_cap(ACTION_END));
        draw_notice(out, room, text, INK_BLUE, 1);
    }
    if (f->present && (f->catching_up || f->feed.state == SKULK_FEED_BEHIND))
        draw_notice(out, room, "Catching up with the game", INK_BLUE, 1);
    if (ignored && !f->quiet) {
        snprintf(text, sizeof text, "The game has not loaded %s as it is here", ignored);
        draw_notice(out, room, text, INK_YELLOW, 1);
    }
}

/* What holds for as long as it holds. */
static void draw_standing_notices(const scene *view, painter *out, rect *room) {
    skulk_timeline line = playtest_timeline(view->test);
    char text[1200], time[32];
    if (view->placing) {
        snprintf(text, sizeof text, "Click on the map where %s. %s cancels",
                 view->placing == ACTION_NOISE   ? "the noise is to be"
                 : view->placing == ACTION_SPAWN ? "the agent is to stand"
                                                 : "the player is to start",
                 keys_cap(ACTION_DISMISS));
        draw_notice(out, room, text, INK_BLUE, 1);
    }
    if (scene_follows(view)) draw_following(view, out, room);
    if (line.recording_failure) {
        snprintf(text, sizeof text, "Recording has stopped: %s", line.recording_failure);
        draw_notice(out, room, text, INK_RED, 1);
    }
    if (line.lacking) {
        snprintf(text, sizeof text, "Showing only keyframes, and the track as ghosts: %s",
                 line.lacking);
        draw_notice(out, room, text, INK_GHOST, 1);
    }
    if (line.strayed) {
        format_time(time, sizeof time, line.strayed);
        snprintf(text, sizeof text, "From %s this is not as it was recorded", time);
        draw_notice(out, room, text, INK_YELLOW, 1);
    }
    if (line.departed && line.now >= line.departed && view->test->replaying) {
        format_time(time, sizeof time, line.departed);
        snprintf(text, sizeof text, "Differs from the old run since %s%s%s", time,
                 line.departer ? ", first in " : "", line.departer ? line.departer : "");
        draw_notice(out, room, text, INK_GHOST, 1);
    }
}

static void draw_notices(const scene *view, painter *out, rect room) {
    const color accents[NOTICE_TOPICS] = {[NOTICE_RELOAD] = INK_GREEN,
                                          [NOTICE_WAITING] = INK_FAINT,
                                          [NOTICE_GLITCH] = INK_YELLOW,
                                          [NOTICE_VIEWER] = INK_BLUE};
    draw_standing_notices(view, out, &room);
    if (view->thinned)
        draw_notice(out, &room, "Zoom in or select an agent for its overlays", INK_FAINT, 1);
    if (view->awaited) {
        char text[128];
        snprintf(text, sizeof text, "No agent is named \"%.80s\" yet", view->awaited);
        draw_notice(out, &room, text, INK_YELLOW, 1);
    }
    for (notice_topic topic = 0; topic < NOTICE_TOPICS; topic++) {
        const notice *each = &view->test->notices.latest[topic];
        if (each->seconds_left > 0)
            draw_notice(out, &room, each->text, accents[topic],
                        notices_presence(each->seconds_left));
    }
}

/* The keys that move, each once; or else the first way to do it. */
static void lay_out_keys(painter *out, rect *row, const binding *hinted) {
    for (const trigger *key = hinted->triggers; key < hinted->triggers + MOST_TRIGGERS; key++) {
        bool wanted = key == hinted->triggers || (key->does && key->does <= ACTION_RIGHT);
        const char *cap = wanted ? keys_trigger_cap(key) : NULL;
        if (cap) widget_keycap(out, row, cap);
    }
}

static void lay_out_hints(const scene *view, painter *out, rect *row) {
    bool playing = scene_driven(view).id != 0;
    for (const binding *each = keys_bindings(); each->meaning; each++) {
        if (!each->hint || (!playing && each->triggers[0].does != ACTION_HELP)) continue;
        if (view->by_gamepad ? !each->pad.cap : !keys_trigger_cap(each->triggers)) continue;
        if (view->by_gamepad)
            widget_keycap(out, row, each->pad.cap);
        else
            lay_out_keys(out, row, each);
        cut_left(row, 3);
        widget_words(out, row, (lettering){FONT_SMALL, INK_SOFT}, each->hint);
        cut_left(row, GAP);
    }
}

static void draw_hint(const scene *view, painter *out, rect room) {
    painter silent = *out;
    silent.muted = true;
    rect measured = {0, 0, 2000, ROW};
    lay_out_hints(view, &silent, &measured);
    float width = measured.x - 2 * GAP + 2 * PADDING;
    if (width > room.w) return;

    /* It leaves by sinking under the edge of the stage. */
    rect card = centred_in(cut_bottom(&room, 38), width, 38);
    card.y += 60 * (1 - notices_presence(view->hint_seconds));
    widget_card(out, card, INK_PANEL);
    cut_left(&card, PADDING);
    lay_out_hints(view, out, &card);
}

static void draw_restart_prompt(scene *view, painter *out, rect row) {
    const char *cap = scene_cap(view, ACTION_RESTART), *words = "to play again";
    float width = widget_keycap_width(out, cap) + 4 + text_width(out, FONT_BODY, words);
    row = centred_in(row, width + 1, row.h);
    rect face = rect_inset(row, -4);
    if (widget_target(out, &view->mouse, (region){.area = face, .on_click = ACTION_RESTART}, ""))
        paint_round_box(out, face, 5, INK_RAISED);
    widget_keycap(out, &row, cap);
    cut_left(&row, 4);
    text_left(out, row, (lettering){FONT_BODY, INK_SOFT}, words);
}

/* Such as "Killed by gate after 0:12.50". Empty if the run was not watched. */
static void tell_ending(const playtest *test, char *text, size_t size) {
    char time[32];
    int tick = skulk_world_outcome(test->world) ? test->outcome_tick : test->wounds[0].tick;
    format_time(time, sizeof time, tick);
    if (tick == 0)
        *text = '\0';
    else if (*test->killer)
        snprintf(text, size, "Killed by %s after %s", test->killer, time);
    else
        snprintf(text, size, "after %s", time);
}

static void draw_outcome(scene *view, painter *out, rect room, const char *outcome, color ink) {
    char word[128], story[128];
    snprintf(word, sizeof word, "%s", outcome);
    if (word[0] >= 'a' && word[0] <= 'z') word[0] += 'A' - 'a';
    tell_ending(view->test, story, sizeof story);

    /* At the top, to leave in view what has just happened. */
    float words = fmaxf(text_width(out, FONT_BANNER, word), text_width(out, FONT_BODY, story));
    float width = fminf(words + 80, room.w);
    bool restarts = view->live && !scene_follows(view);
    float height = 70 + (*story ? ROW : 0) + (restarts ? ROW + GAP : 0);
    rect card = centred_in(cut_top(&room, height), fmaxf(width, restarts ? 260 : 0), height);
    widget_card(out, card, INK_PANEL);
    pointer_claim(&view->mouse, (region){.area = card});
    rect column = rect_inset(card, PADDING);
    text_centred(out, cut_top(&column, 42), (lettering){FONT_BANNER, ink}, word);
    if (*story) text_centred(out, cut_top(&column, ROW), (lettering){FONT_BODY, INK_SOFT}, story);
    if (restarts) draw_restart_prompt(view, out, cut_bottom(&column, ROW));
}

static void draw_seek(scene *view, painter *out, rect room) {
    const travel *time = &view->time;
    char goal[32], text[64];
    format_time(goal, sizeof goal, time->goal);
    snprintf(text, sizeof text,
             time->way == JOURNEY_RECALL ? "Finding the reasons at %s" : "Going to %s", goal);
    rect card = centred_in(cut_bottom(&room, 68), fminf(360, room.w), 68);
    widget_card(out, card, INK_PANEL);
    pointer_claim(&view->mouse, (region){.area = card});
    rect column = rect_inset(card, GAP), row = cut_top(&column, 30);
    button cancel = {"Cancel", ACTION_DISMISS, true};
    widget_button(out, &view->mouse, cut_right(&row, widget_button_width(out, cancel)), cancel);
    text_left(out, row, (lettering){FONT_BODY, INK_TEXT}, text);
    double done = skulk_world_tick(view->test->world) - (double)time->from;
    widget_meter(out, column, done / fmax(time->goal - (double)time->from, 1), INK_BLUE);
}

static void draw_wait(const scene *view, painter *out, rect room) {
    const following *f = &view->follow;
    bool follows = scene_follows(view);
    text_centred(out, room, (lettering){FONT_TITLE, INK_FAINT},
                 follows ? "Waiting for the game" : "Waiting for the scripts");
    if (!follows) return;
    char text[64];
    snprintf(text, sizeof text, "Reading the recording: %.0f%%",
             100 * (double)f->feed.read / fmax((double)f->feed.size, 1));
    rect below = {room.x, rect_centre(room).y + ROW, room.w, ROW};
    text_centred(out, below, (lettering){FONT_BODY, INK_SOFT},
                 f->feed.state == SKULK_FEED_BEHIND ? text : f->trouble);
}

void draw_messages(scene *view, painter *out) {
    rect room = rect_inset(view->eye.frame, PADDING);
    const skulk_world *world = view->test->world;
    if (!world) {
        draw_wait(view, out, room);
        return;
    }
    const char *outcome = skulk_world_outcome(world);
    figure player;
    bool dead = scene_player(view, &player) && !player.state.alive;
    if (scene_editing(view))
        view->hint_seconds = 0;
    else if (view->time.under_way)
        draw_seek(view, out, room);
    else if (outcome || dead)
        draw_outcome(view, out, room, outcome ? outcome : "dead", dead ? INK_RED : INK_TEXT);
    else if (view->hint_seconds > 0)
        draw_hint(view, out, room);
    draw_notices(view, out, room);
}
