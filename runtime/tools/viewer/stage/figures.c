#include "tools/viewer/stage/figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/stage/signs.h"
#include "tools/viewer/ui/palette.h"
#include "tools/viewer/ui/widgets.h"

static const float LABEL_MARGIN = 5;

int factions_rank(factions *known, const char *name) {
    for (int i = 0; i < known->count; i++)
        if (strncmp(known->names[i], name, sizeof known->names[i] - 1) == 0) return i;
    if (known->count == MOST_FACTIONS) return MOST_FACTIONS - 1;
    snprintf(known->names[known->count], sizeof known->names[0], "%s", name);
    return known->count++;
}

float figure_radius(double metres, double zoom) {
    return SDL_max((float)(metres * zoom), zoom < 3 ? 2.5F : LEAST_RADIUS);
}

static color ink_for(int chosen, int faction) {
    const color inks[] = {INK_BLUE, INK_ORANGE, INK_PINK, INK_GREEN, INK_TEXT};
    return chosen_ink(chosen, inks[faction % COUNT_OF(inks)]);
}

static color ink_of(const figure *body) {
    return ink_for(body->look.color, body->faction);
}

/* Each outline comes to a point where the body faces. Corners are in radii, x ahead. */
static const struct {
    int count;
    point corners[6];
} OUTLINES[] = {
    {0}, /* a drop */
    {5, {{1.6F, 0}, {0.55F, 0.92F}, {-0.88F, 0.92F}, {-0.88F, -0.92F}, {0.55F, -0.92F}}},
    {3, {{1.75F, 0}, {-0.9F, 1.2F}, {-0.9F, -1.2F}}},
    {4, {{1.75F, 0}, {-0.1F, 1.15F}, {-1.2F, 0}, {-0.1F, -1.15F}}},
};

static void draw_own_outline(painter *out, const figure *body, float radius, color ink) {
    float facing = (float)body->state.facing;
    point corners[SKULK_MOST_CORNERS];
    for (int i = 0; i < body->look.corners; i++) {
        skulk_point corner = body->look.outline[i];
        point ahead = point_towards(body->at, facing, (float)corner.x * radius);
        corners[i] = point_towards(ahead, facing + 90, (float)corner.y * radius);
    }
    paint_polygon(out, corners, body->look.corners, ink);
    paint_outline(out, corners, body->look.corners, (pen){ink, 1, 0});
}

static void draw_torso(painter *out, const figure *body, float radius, color ink) {
    if (body->look.corners >= 3) {
        draw_own_outline(out, body, radius, ink);
        return;
    }
    enum { DROP_CORNERS = 24 };
    int kind = body->faction % COUNT_OF(OUTLINES), count = OUTLINES[kind].count;
    float facing = (float)body->state.facing;
    point corners[DROP_CORNERS];
    for (int i = 0; i < count; i++) {
        point ahead = point_towards(body->at, facing, OUTLINES[kind].corners[i].x * radius);
        corners[i] = point_towards(ahead, facing + 90, OUTLINES[kind].corners[i].y * radius);
    }
    if (count == 0) {
        corners[count++] = point_towards(body->at, facing, radius * 1.6F);
        for (; count < DROP_CORNERS; count++) {
            float around = 52 + 256 * (float)(count - 1) / (DROP_CORNERS - 2);
            corners[count] = point_towards(body->at, facing + around, radius);
        }
    }
    paint_convex(out, corners, count, ink);
}

static void draw_sleeper(painter *out, const figure *body) {
    point at = body->at;
    float half = body->radius * 0.45F;
    point zed[] = {{at.x - half, at.y - half},
                   {at.x + half, at.y - half},
                   {at.x - half, at.y + half},
                   {at.x + half, at.y + half}};
    draw_torso(out, body, body->radius, color_mixed(ink_of(body), INK_FLOOR, 0.55F));
    paint_polyline(out, zed, COUNT_OF(zed), (pen){INK_TEXT, fmaxf(half / 2.5F, 1.2F), 0});
}

static void draw_corpse(painter *out, const figure *body) {
    float radius = body->radius;
    paint_disc(out, body->at, radius * 1.6F, color_faded(INK_BLOOD, 0.3F));
    draw_torso(out, body, radius, color_mixed(ink_of(body), INK_FLOOR, 0.7F));
    pen with = {INK_TEXT, fmaxf(radius / 5, 1.2F), 0};
    for (int turn = 45; turn < 180; turn += 90)
        paint_line(out, point_towards(body->at, (float)turn, radius * 0.7F),
                   point_towards(body->at, (float)turn, -radius * 0.7F), with);
}

/* Held out straight to aim, and otherwise at the side. */
static void draw_weapon(painter *out, const figure *body, float radius) {
    float facing = (float)body->state.facing, width = fmaxf(radius * 0.32F, 2);
    bool raised = body->equipment.aiming;
    point hand = point_towards(body->at, facing + (raised ? 0 : 80), radius * 1.05F);
    point muzzle = point_towards(hand, facing, radius * (raised ? 1.8F : 1.4F));
    paint_line(out, hand, muzzle, (pen){INK_VOID, width + 2, 0});
    paint_line(out, hand, muzzle, (pen){raised ? INK_LIGHT : INK_SOFT, width, 0});
}

double figure_health(const figure *body) {
    return body->state.max_health > 0 ? body->state.health / body->state.max_health : 1;
}

static void draw_condition(painter *out, const figure *body) {
    float health = (float)figure_health(body), reach = body->radius * 1.5F + 1;
    if (body->equipment.reloading > 0)
        paint_arc(out, body->at, reach + 3, -90, 360 * (1 - (float)body->equipment.reloading),
                  (pen){INK_YELLOW, 2, 0});
    if (health >= 1) return;
    rect bar = {body->at.x - reach, body->at.y + reach + 1, 2 * reach, 3};
    paint_box(out, rect_inset(bar, -1), INK_VOID);
    paint_box(out, bar, INK_RULE);
    bar.w *= health;
    paint_box(out, bar, health_ink(health));
}

void figure_draw(painter *out, const figure *body) {
    const skulk_agent_state *state = &body->state;
    if (!state->alive) {
        (body->state.unconscious ? draw_sleeper : draw_corpse)(out, body);
        return;
    }
    color ink = ink_of(body);
    float radius = body->radius * (state->crouching ? 0.88F : 1);
    if (state->playable) {
        paint_disc(out, body->at, body->radius + 4.5F, color_faded(INK_VOID, 0.5F));
        paint_ring(out, body->at, body->radius + 4, (pen){INK_TEXT, 1.5F, 0});
    }
    draw_torso(out, body, radius + 1.2F, INK_VOID);
    draw_torso(out, body, radius, ink);
    if (state->crouching) draw_torso(out, body, radius * 0.74F, INK_PANEL);

    /* The eye looks along the gaze, which need not be where the body points. */
    point eye = point_towards(body->at, (float)state->gaze, radius * 0.4F);
    paint_disc(out, eye, radius * 0.32F, state->crouching ? ink : INK_VOID);
    if (body->equipment.weapon) draw_weapon(out, body, radius);
    draw_condition(out, body);
}

void figure_draw_outline(painter *out, const figure *body) {
    if (!body->state.alive) return;
    pen with = {color_faded(ink_of(body), 0.8F), 1.5F, 0};
    float facing = (float)body->state.facing;
    paint_disc(out, body->at, body->radius, color_faded(with.ink, 0.2F));
    paint_line(out, point_towards(body->at, facing, body->radius),
               point_towards(body->at, facing, body->radius * 1.7F), with);
    with.dash = 2.5F;
    paint_ring(out, body->at, body->radius, with);
}

void figure_draw_storey(painter *out, const figure *body) {
    if (body->state.alive && (body->above || body->below))
        sign_draw_storey(out, point_towards(body->at, -35, body->radius * 1.4F + 7), body->above,
                         ink_of(body));
}

void figure_draw_dot(painter *out, const dot *body) {
    color ink = ink_for(body->color, body->faction);
    if (!body->alive || body->elsewhere) ink = color_faded(ink, 0.35F);
    float side = fminf(body->radius * 1.2F, 12);
    paint_box(out, (rect){body->at.x - side / 2, body->at.y - side / 2, side, side}, ink);
}

void draw_awareness(painter *out, point at, double awareness) {
    const float radius = 9;
    color ink = awareness_ink(awareness);
    bool sure = awareness >= 1;
    paint_disc(out, at, radius + 2, INK_VOID);
    if (sure) {
        paint_disc(out, at, radius + 0.5F, ink);
    } else {
        paint_ring(out, at, radius - 1, (pen){INK_RULE, 3, 0});
        paint_arc(out, at, radius - 1, -90, 360 * (float)awareness, (pen){ink, 3, 0});
    }
    lettering style = {sure ? FONT_STRONG : FONT_HEADING, sure ? INK_VOID : INK_TEXT};
    text_centred(out, (rect){at.x - radius, at.y, 2 * radius, 0}, style, sure ? "!" : "?");
}

static bool has_meter(const figure *body) {
    return body->state.alive && !body->state.playable && body->faction != 0 &&
           body->state.awareness >= 0.01;
}

static point meter_place(const figure *body) {
    return (point){body->at.x, body->at.y - body->radius * 1.5F - 14};
}

void figure_draw_meter(painter *out, const figure *body) {
    if (has_meter(body)) draw_awareness(out, meter_place(body), body->state.awareness);
}

void figure_take_room(const figure *body, bool metered, label_layout *layout) {
    if (!body->state.alive) return;
    labels_reserve(layout, rect_inset(rect_around(&body->at, 1), -body->radius - 2));
    point meter = meter_place(body);
    if (metered && has_meter(body)) labels_reserve(layout, rect_inset(rect_around(&meter, 1), -10));
}

void figure_draw_brackets(painter *out, const figure *body, color ink) {
    float reach = body->radius * 1.4F + 4, arm = reach * 0.45F;
    for (int i = 0; i < 4; i++) {
        float across = i & 1 ? 1 : -1, down = i & 2 ? 1 : -1;
        point corner = {body->at.x + across * reach, body->at.y + down * reach};
        point bracket[] = {
            {corner.x - across * arm, corner.y}, corner, {corner.x, corner.y - down * arm}};
        paint_polyline(out, bracket, 3, (pen){ink, 1.5F, 0});
    }
}

/* A role keeps its colour from run to run, whatever other roles there are. */
static color role_ink(const char *role) {
    const color inks[] = {INK_YELLOW, INK_GREEN, INK_PINK, INK_CALM, INK_VIOLET, INK_RED, INK_LIME};
    unsigned hash = 0;
    for (; *role; role++)
        hash = hash * 31 + (unsigned char)*role;
    return inks[hash % SDL_arraysize(inks)];
}

/* Below the body, or beside it, or else farther off with a line that leads back to it. */
static bool place_label(painter *out, const figure *body, label_layout *layout, rect *box) {
    float reach = body->radius * 1.5F + 6, middle = roundf(body->at.x - box->w / 2);
    rect below = {middle, roundf(body->at.y + reach), box->w, box->h};
    rect beside = {roundf(body->at.x + reach), roundf(body->at.y - box->h / 2), box->w, box->h};
    *box = below;
    if (labels_place(layout, box, (point){0, 0}, 1)) return true;
    *box = beside;
    if (!labels_place(layout, box, (point){roundf(-box->w - 2 * reach), 0}, 2)) {
        *box = below;
        if (!labels_place(layout, box, (point){0, 6}, 10)) return false;
    }
    point end = {fminf(fmaxf(body->at.x, box->x), box->x + box->w), fmaxf(body->at.y, box->y)};
    point start = point_towards(body->at, point_bearing(body->at, end), body->radius + 1);
    paint_line(out, start, end, (pen){INK_SOFT, 1, 0});
    return true;
}

static float word_width(painter *out, font face, const char *word) {
    return word ? ceilf(fminf(text_width(out, face, word), 150)) + LABEL_MARGIN : 0;
}

void figure_draw_label(painter *out, const figure *body, telling told, label_layout *layout) {
    const char *name = told >= TELL_NAME ? body->state.name : NULL;
    const char *skill = told >= TELL_SKILL ? body->state.skill : NULL;
    const char *state = told >= TELL_STATE && skill ? body->state.state : NULL;
    if (!body->state.alive || (!name && !body->role)) return;
    if (state && strcmp(state, skill) == 0) state = NULL;
    const struct {
        const char *word;
        color ink;
    } words[] = {{name, ink_of(body)}, {skill, INK_TEXT}, {state, INK_SOFT}};
    float tag = body->role ? word_width(out, FONT_HEADING, body->role) + LABEL_MARGIN : 0;
    rect box = {.w = tag + (name ? LABEL_MARGIN : 0), .h = 16};
    for (int i = 0; i < COUNT_OF(words); i++)
        box.w += word_width(out, FONT_SMALL, words[i].word);
    if (!place_label(out, body, layout, &box)) return;

    paint_round_box(out, box, 4, color_faded(INK_VOID, 0.78F));
    rect part = cut_left(&box, tag);
    if (body->role) {
        paint_round_box(out, part, 4, role_ink(body->role));
        text_centred(out, rect_inset(part, 2), (lettering){FONT_HEADING, INK_VOID}, body->role);
    }
    cut_left(&box, LABEL_MARGIN);
    for (int i = 0; i < COUNT_OF(words) && words[i].word; i++)
        text_left(out, cut_left(&box, word_width(out, FONT_SMALL, words[i].word)),
                  (lettering){FONT_SMALL, words[i].ink}, words[i].word);
}
