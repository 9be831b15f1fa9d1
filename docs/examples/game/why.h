/* A why panel and detection meters, drawn from skulk/inspect.h. Call why_draw() once a frame.
 * The panel is about the guard under the mouse, or else the latest to have noticed the player. */
#ifndef WHY_H
#define WHY_H

#include <SDL.h>
#include <skulk/inspect.h>

enum { WHY_WIDTH = 400, WHY_MARGIN = 12, WHY_LETTER = 8, WHY_LINE = 13 };
enum { WHY_TEXT = 0xe6eaf0, WHY_DIM = 0x909bac, WHY_LIVE = 0x45cfa2, WHY_TITLE = 0xeba43a };

/* Where the next line of the panel goes. */
typedef struct why_pen {
    SDL_Renderer *out;
    int left, y;
} why_pen;

/* ---- Boxes and letters. A real game has its own. ---- */

static void why_box(SDL_Renderer *out, SDL_Rect box, int color) {
    SDL_SetRenderDrawColor(out, (Uint8)(color >> 16), (Uint8)(color >> 8), (Uint8)color, 255);
    SDL_RenderFillRect(out, &box);
}

/* From ' ' to '_', three dots wide. Each octal digit is a row. */
static const Uint16 WHY_FONT[64] = {
    000000, 022202, 055000, 057575, 036236, 051245, 025253, 022000, 012221, 042224, 005250,
    002720, 000024, 000700, 000002, 011244, 075557, 026227, 071747, 071317, 055711, 074717,
    074757, 071122, 075757, 075717, 002020, 002024, 012421, 007070, 042124, 061202, 025743,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
    044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552,
    055775, 055255, 055222, 071247, 032223, 044211, 062226, 025000, 000007};

static void why_letter(SDL_Renderer *out, int x, int y, int letter, int color) {
    int index = SDL_toupper(letter) - ' ';
    int dots = WHY_FONT[index >= 0 && index < 64 ? index : '>' - ' '];
    for (int i = 0; i < 15; i++)
        if (dots >> (14 - i) & 1)
            why_box(out, (SDL_Rect){x + i % 3 * 2, y + i / 3 * 2, 2, 2}, color);
}

/* Writes from a column of the pen's line, and wraps between words. */
static void why_write(why_pen *pen, int column, const char *text, int color) {
    const int columns = (WHY_WIDTH - 2 * WHY_MARGIN) / WHY_LETTER;
    for (int at = column; *text; text++) {
        if ((*text & 0xc0) == 0x80) continue; /* the rest of a character of UTF-8 */
        const char *space = SDL_strchr(text, ' ');
        int word = (int)(space ? (size_t)(space - text) : SDL_strlen(text));
        if (at > column && *text != ' ' && at + (text[-1] == ' ' ? word : 1) > columns) {
            at = column;
            pen->y += WHY_LINE;
        }
        why_letter(pen->out, pen->left + at++ * WHY_LETTER, pen->y, (Uint8)*text, color);
    }
}

static void why_line(why_pen *pen, const char *key, const char *text, int color) {
    why_write(pen, 0, key, color == WHY_DIM ? WHY_TEXT : color);
    why_write(pen, SDL_max(15, (int)SDL_strlen(key) + 1), text, color);
    pen->y += WHY_LINE;
}

/* ---- The panel ---- */

static void why_summary(why_pen *pen, skulk_world *world, skulk_agent guard) {
    skulk_row row = {.size = sizeof row};
    int count;
    skulk_agent_explain(world, guard, SKULK_TOPIC_NOW, &count);
    for (int i = 0; i < count && skulk_world_row(world, i, &row); i++)
        why_line(pen, row.key, row.text && *row.text ? row.text : "-",
                 row.failed ? WHY_DIM : WHY_TEXT);

    char text[96];
    skulk_equipment equipment = {.size = sizeof equipment};
    if (skulk_agent_get_equipment(world, guard, &equipment) == SKULK_OK && equipment.weapon) {
        SDL_snprintf(text, sizeof text, "%s, %d + %d", equipment.weapon, equipment.rounds,
                     equipment.spare);
        why_line(pen, "Weapon", text, WHY_TEXT);
    }
    skulk_path path = {.size = sizeof path};
    if (skulk_agent_get_path(world, guard, &path) == SKULK_OK) {
        SDL_snprintf(text, sizeof text, "%.1f m to go", path.length);
        why_line(pen, "Path", path.reason ? path.reason : text, path.reason ? WHY_DIM : WHY_TEXT);
    }
}

/* The running skill, and why each of those that outrank it is not running. */
static void why_skills(why_pen *pen, const skulk_world *world, skulk_agent guard) {
    skulk_skill_status each = {.size = sizeof each};
    for (int i = 0; !each.running && skulk_agent_skill(world, guard, i, &each); i++)
        why_line(pen, each.skill, each.running ? "running" : each.reason,
                 each.running ? WHY_LIVE : WHY_DIM);
}

static void why_panel(SDL_Renderer *out, skulk_world *world, skulk_agent guard, int left) {
    why_box(out, (SDL_Rect){left, 0, WHY_WIDTH, SDL_MAX_SINT16}, 0x11141a);
    skulk_agent_state state = {.size = sizeof state};
    if (skulk_agent_get(world, guard, &state) != SKULK_OK) return;
    why_pen pen = {out, left + WHY_MARGIN, WHY_MARGIN};
    why_line(&pen, state.name, "", WHY_TITLE);
    pen.y += WHY_LINE / 2;
    why_summary(&pen, world, guard);
    pen.y = SDL_max(pen.y, 11 * WHY_LINE) + WHY_LINE / 2; /* so that the list keeps still */
    why_skills(&pen, world, guard);
}

/* ---- On the map ---- */

/* Around an agent, in pixels; empty if it has gone. */
static SDL_Rect why_surround(skulk_world *world, skulk_agent agent, int pixels) {
    skulk_agent_state state = {.size = sizeof state};
    if (skulk_agent_get(world, agent, &state) != SKULK_OK) return (SDL_Rect){0};
    return (SDL_Rect){(int)((state.x - 0.5) * pixels), (int)((state.y - 0.5) * pixels), pixels,
                      pixels};
}

/* One over each guard that has noticed the player. Gives the guard that is most aware. */
static skulk_agent why_meters(SDL_Renderer *out, skulk_world *world, int pixels) {
    skulk_agent anybody = {0}, keenest = {0};
    skulk_contact each = {.size = sizeof each};
    int count;
    skulk_world_list_contacts(world, anybody, skulk_world_player(world), &count);
    for (int i = 0; i < count && skulk_world_contact(world, i, &each) && each.awareness > 0; i++) {
        SDL_Rect at = why_surround(world, each.observer, pixels);
        why_box(out, (SDL_Rect){at.x - 1, at.y - 9, at.w + 2, 8}, 0x000000);
        why_box(out, (SDL_Rect){at.x, at.y - 8, (int)(at.w * each.awareness), 6},
                each.spotted   ? 0xff7052
                : each.visible ? 0xf2e268
                               : WHY_DIM);
        if (i == 0) keenest = each.observer;
    }
    return keenest;
}

/* `pixels` make a metre, and the panel begins at `left`. `*watched` starts as nobody. */
static void why_draw(SDL_Renderer *out, skulk_world *world, skulk_agent *watched, int pixels,
                     int left) {
    skulk_agent keenest = why_meters(out, world, pixels);
    if (keenest.id) *watched = keenest;
    SDL_Point mouse;
    SDL_GetMouseState(&mouse.x, &mouse.y);
    for (skulk_agent each = {0}; (each = skulk_world_next_agent(world, each)).id;) {
        SDL_Rect around = why_surround(world, each, pixels);
        bool wanted = !watched->id || SDL_PointInRect(&mouse, &around);
        if (wanted && each.id != skulk_world_player(world).id) *watched = each;
    }
    skulk_world_watch(world, *watched);

    SDL_Rect chosen = why_surround(world, *watched, pixels);
    why_box(out, (SDL_Rect){chosen.x, chosen.y + chosen.h, chosen.w, 2}, WHY_TITLE);
    why_panel(out, world, *watched, left);
}

#endif
