/* What a player needs to know: the bar below the stage, and the signs round the player on it. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"
#include "tools/viewer/stage/links.h"
#include "tools/viewer/ui/palette.h"

enum { MOST_PIPS = 12, WOUND_TICKS = SKULK_TICKS_PER_SECOND };

/* ---- The bar ---- */

static void draw_gauge(painter *out, rect *row, const char *label, double share, color ink) {
    text_left(out, cut_left(row, 52), (lettering){FONT_SMALL, INK_SOFT}, label);
    widget_meter(out, cut_left(row, is_roomy(out) ? 96 : 40), share, ink);
    cut_left(row, PADDING);
}

static void draw_count(painter *out, rect *row, const char *format, int count, color ink) {
    char number[16];
    snprintf(number, sizeof number, format, count);
    widget_words(out, row, (lettering){FONT_STRONG, ink}, number);
}

static void draw_magazine(painter *out, rect *row, const skulk_equipment *equipment) {
    if (equipment->magazine > MOST_PIPS || !is_roomy(out)) {
        draw_count(out, row, "%d", equipment->rounds, equipment->rounds ? INK_TEXT : INK_RED);
        return;
    }
    for (int i = 0; i < equipment->magazine; i++)
        paint_round_box(out, centred_in(cut_left(row, 7), 4, 14), 2,
                        i < equipment->rounds ? INK_LIGHT : INK_RULE);
    cut_left(row, GAP);
}

static void draw_weapon(const scene *view, painter *out, rect *row,
                        const skulk_equipment *equipment) {
    if (!equipment->weapon) {
        widget_words(out, row, (lettering){FONT_SMALL, INK_FAINT}, "Unarmed");
        return;
    }
    widget_words(out, row, (lettering){FONT_BODY, INK_TEXT}, equipment->weapon);
    if (equipment->magazine == 0) return;
    draw_magazine(out, row, equipment);
    draw_count(out, row, "+%d", equipment->spare, equipment->spare ? INK_SOFT : INK_FAINT);
    if (equipment->reloading > 0) {
        widget_words(out, row, (lettering){FONT_SMALL, INK_YELLOW}, "Reloading");
        widget_meter(out, cut_left(row, 48), 1 - equipment->reloading, INK_YELLOW);
        cut_left(row, GAP);
    } else if (equipment->rounds == 0) {
        bool can_reload = equipment->spare > 0 && scene_driven(view).id;
        if (can_reload) widget_keycap(out, row, scene_cap(view, ACTION_RELOAD));
        widget_words(out, row, (lettering){FONT_SMALL, INK_RED}, can_reload ? "Reload" : "Empty");
    }
}

static void draw_item(painter *out, rect *row, const char *kind, int count, bool in_hand) {
    char text[80];
    snprintf(text, sizeof text, "%.60s %d", kind, count);
    rect cell = cut_right(row, ceilf(text_width(out, FONT_BODY, text)) + 2 * GAP);
    if (in_hand) {
        paint_round_box(out, centred_in(cell, cell.w, 24), 5, INK_SOFT);
        paint_round_box(out, centred_in(cell, cell.w - 2, 22), 4, INK_RAISED);
    }
    color ink = count == 0 ? INK_FAINT : in_hand ? INK_TEXT : INK_SOFT;
    text_centred(out, cell, (lettering){FONT_BODY, ink}, text);
}

/* From the right, last first. A narrow bar has room only for the item in hand. */
static void draw_items(const scene *view, painter *out, rect *row, const figure *player) {
    const skulk_world *world = view->test->world;
    skulk_item item = {.size = sizeof item};
    int kinds = 0;
    while (skulk_agent_item(world, player->agent, kinds, &item))
        kinds++;
    while (kinds > 0 && skulk_agent_item(world, player->agent, --kinds, &item)) {
        bool in_hand =
            player->equipment.in_hand && strcmp(player->equipment.in_hand, item.kind) == 0;
        if (in_hand || is_roomy(out)) draw_item(out, row, item.kind, item.count, in_hand);
    }
}

static void draw_flashlight(painter *out, rect *row, bool lit) {
    color ink = lit ? INK_LIGHT : INK_FAINT;
    if (is_roomy(out))
        text_left(out, cut_right(row, 56), (lettering){FONT_SMALL, ink},
                  lit ? "Light on" : "Light off");
    point at = rect_centre(cut_right(row, 34));
    point head[] = {{at.x - 4, at.y - 2}, {at.x, at.y - 5}, {at.x, at.y + 5}, {at.x - 4, at.y + 2}};
    paint_box(out, (rect){at.x - 12, at.y - 2, 9, 4}, ink);
    paint_convex(out, head, COUNT_OF(head), ink);
    for (int turn = -30; lit && turn <= 30; turn += 30)
        paint_line(out, point_towards(at, (float)turn, 4), point_towards(at, (float)turn, 11),
                   (pen){ink, 1.2F, 0});
}

static double greatest_awareness_of(skulk_world *world, skulk_agent target) {
    skulk_contact keenest = {.size = sizeof keenest};
    int count;
    skulk_world_list_contacts(world, (skulk_agent){0}, target, &count);
    return count > 0 && skulk_world_contact(world, 0, &keenest) ? keenest.awareness : 0;
}

void draw_player_bar(scene *view, painter *out, rect *room) {
    rect bar = cut_bottom(room, BAR_HEIGHT), row = draw_bar(view, out, bar, bar.y);
    figure player;
    if (!scene_player(view, &player)) return;
    double health = figure_health(&player);
    draw_gauge(out, &row, player.state.alive ? "Health" : "Dead", health, health_ink(health));
    double noticed = greatest_awareness_of(view->test->world, player.agent);
    const char *word = noticed >= 1 ? "Spotted" : noticed >= 0.01 ? "Noticed" : "Unseen";
    draw_gauge(out, &row, word, noticed, awareness_ink(noticed));
    double light = player.equipment.light;
    if (player.equipment.light_varies)
        draw_gauge(out, &row,
                   light < 1.0 / 3   ? "Dark"
                   : light < 2.0 / 3 ? "Dim"
                                     : "Lit",
                   light, INK_LIGHT);
    draw_divider(out, cut_left(&row, 1));
    cut_left(&row, PADDING);
    draw_weapon(view, out, &row, &player.equipment);
    draw_flashlight(out, &row, player.equipment.flashlight);
    draw_divider(out, cut_right(&row, PADDING));
    draw_items(view, out, &row, &player);
}

/* ---- On the stage ---- */

/* Red that fades inwards from the edges of the frame. */
static void draw_vignette(painter *out, rect frame, float strength) {
    enum { BANDS = 12, BAND = 3 };
    for (int i = 0; i < BANDS; i++) {
        float share = 1 - (float)i / BANDS;
        color ink = color_faded(INK_BLOOD, 0.6F * strength * share * share);
        paint_box(out, cut_top(&frame, BAND), ink);
        paint_box(out, cut_bottom(&frame, BAND), ink);
        paint_box(out, cut_left(&frame, BAND), ink);
        paint_box(out, cut_right(&frame, BAND), ink);
    }
}

void draw_wound(painter *out, point at, float radius, float bearing, float strength) {
    color ink = color_faded(INK_RED, strength);
    point barb[] = {point_towards(at, bearing, radius * 1.3F),
                    point_towards(at, bearing + 10, radius),
                    point_towards(at, bearing - 10, radius)};
    paint_arc(out, at, radius, bearing - 28, 56, (pen){ink, 3, 0});
    paint_convex(out, barb, COUNT_OF(barb), ink);
}

static void draw_wounds(const scene *view, painter *out, const figure *player) {
    const playtest *test = view->test;
    float worst = player->state.alive ? 0 : 1;
    for (const wound *each = test->wounds; each < test->wounds + MOST_WOUNDS; each++) {
        float strength = 1 - (float)(skulk_world_tick(test->world) - each->tick) / WOUND_TICKS;
        if (each->tick == 0 || strength <= 0) continue;
        worst = fmaxf(worst, strength * strength);
        point from = camera_to_window(&view->eye, each->from);
        if (each->dealt)
            draw_wound(out, player->at, player->radius + 26, point_bearing(player->at, from),
                       2 * strength);
    }
    if (worst > 0) draw_vignette(out, view->eye.frame, worst);
}

/* It closes and brightens once a click would fire. */
static void draw_reticle(painter *out, point at, bool raised) {
    pen with = {raised ? INK_LIGHT : color_faded(INK_TEXT, 0.45F), raised ? 1.8F : 1.2F, 0};
    paint_ring(out, at, 9, with);
    for (int turn = 0; raised && turn < 360; turn += 90)
        paint_line(out, point_towards(at, (float)turn, 4), point_towards(at, (float)turn, 14),
                   with);
}

/* The `climb_reach` of its running skill; or 0 if that has none. */
static double climb_reach(skulk_world *world, const figure *player) {
    skulk_param each = {.size = sizeof each};
    for (int i = 0; player->state.skill &&
                    skulk_agent_param(world, player->agent, player->state.skill, i, &each);
         i++)
        if (strcmp(each.name, "climb_reach") == 0) return each.value;
    return 0;
}

/* Stairs need no key: the player just walks onto them. */
static void draw_climb_prompt(scene *view, painter *out, const figure *player) {
    skulk_world *world = view->test->world;
    skulk_map map;
    skulk_world_map(world, &map);
    if (!map.has_height || !scene_driven(view).id || view->test->replaying) return;
    skulk_place to;
    const char *kind =
        skulk_agent_link_in_reach(world, player->agent, climb_reach(world, player), &to);
    if (!kind || skulk_world_link_form(world, kind) == SKULK_LINK_STAIRS) return;
    char words[80];
    snprintf(words, sizeof words, "%.60s%s", kind, link_direction(to.z - player->state.z));
    const char *cap = scene_cap(view, ACTION_CLIMB);
    float width =
        widget_keycap_width(out, cap) + ceilf(text_width(out, FONT_SMALL, words)) + GAP + 6;
    rect card =
        centred_in((rect){player->at.x, player->at.y + player->radius + 26, 0, 0}, width, 26);
    paint_ring(out, camera_to_window(&view->eye, place_point(to)), 6, (pen){INK_LIME, 1.5F, 2});
    widget_card(out, card, INK_PANEL);
    cut_left(&card, 4);
    widget_keycap(out, &card, cap);
    cut_left(&card, 2);
    text_left(out, card, (lettering){FONT_SMALL, INK_TEXT}, words);
}

void draw_player_signs(scene *view, painter *out) {
    figure player;
    if (!scene_player(view, &player)) return;
    draw_wounds(view, out, &player);
    draw_climb_prompt(view, out, &player);
    skulk_place aim;
    bool over_panel = !view->by_gamepad && pointer_region(&view->mouse);
    if (player.state.alive && !over_panel && scene_aim(view, &aim))
        draw_reticle(out, camera_to_window(&view->eye, place_point(aim)), view->aiming);
}
