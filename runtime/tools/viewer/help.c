/* The help page: every key, beside a legend. */
#include "tools/viewer/panels.h"
#include "tools/viewer/stage/links.h"
#include "tools/viewer/stage/overlays.h"
#include "tools/viewer/stage/signs.h"
#include "tools/viewer/stage/terrain.h"
#include "tools/viewer/ui/palette.h"

#include <math.h>

static const float CELL = 22, ENTRY_HEIGHT = 28, ENTRY_WIDTH = 230;

/* Entries fill a row from the left, and then start the next. */
typedef struct flow {
    painter *out;
    rect *column;
    rect row;
} flow;

static void start_section(flow *entries, const char *heading) {
    widget_heading(entries->out, entries->column, heading);
    entries->row.w = 0;
}

/* Writes an entry's words. Returns a camera on its sample, which is two metres by one. */
static camera add_entry(flow *entries, const char *meaning) {
    float whole = entries->column->w;
    if (entries->row.w < 1) entries->row = cut_top(entries->column, ENTRY_HEIGHT);
    rect entry = cut_left(&entries->row, whole / fmaxf(floorf(whole / ENTRY_WIDTH), 1));
    rect sample = centred_in(cut_left(&entry, 2 * CELL), 2 * CELL, CELL);
    cut_left(&entry, 10);
    text_left(entries->out, entry, (lettering){FONT_BODY, INK_TEXT}, meaning);
    return (camera){.frame = sample, .zoom = CELL, .shift = {sample.x, sample.y}};
}

static void add_cell(flow *entries, skulk_cell_kind kind, const char *meaning) {
    camera eye = add_entry(entries, meaning);
    const uint8_t cells[] = {1, 1};
    skulk_map map = {
        .width = 2, .height = 1, .cell_size = 1, .cells = cells, .sculpted = kind == SKULK_STEEP};
    map.kinds[1] = kind;
    terrain_draw_ground(entries->out, &eye, &map, (relief){0, 0});
    terrain_draw_obstacles(entries->out, &eye, &map);
}

static void add_figure(flow *entries, figure body, const char *meaning) {
    body.at = rect_centre(add_entry(entries, meaning).frame);
    body.radius = 7.5F;
    figure_draw(entries->out, &body);
}

static void add_meter(flow *entries, double awareness, const char *meaning) {
    draw_awareness(entries->out, rect_centre(add_entry(entries, meaning).frame), awareness);
}

static void add_agents(flow *entries) {
    static const struct {
        figure body;
        const char *meaning;
    } poses[] = {
        {{.state = {.alive = true, .playable = true}}, "Playable"},
        {{.state = {.alive = true, .crouching = true}}, "Crouching"},
        {{.state = {.alive = true}, .faction = 1}, "Each kind has a shape"},
        {{.state = {.alive = true, .gaze = -80}, .faction = 1}, "The eye shows its gaze"},
        {{.state = {.alive = true}, .equipment = {.weapon = ""}, .faction = 1}, "Armed"},
        {{.state = {.alive = true}, .equipment = {.weapon = "", .aiming = true}, .faction = 1},
         "Aiming"},
        {{.state = {.alive = true}, .equipment = {.reloading = 0.3}, .faction = 1}, "Reloading"},
        {{.state = {.alive = true, .health = 3, .max_health = 5}, .faction = 1}, "Hurt"},
        {{.faction = 1, .state.unconscious = true}, "Knocked out"},
        {{.faction = 1}, "Dead"},
    };
    for (int i = 0; i < COUNT_OF(poses); i++)
        add_figure(entries, poses[i].body, poses[i].meaning);
    add_meter(entries, 0.6, "Growing aware");
    add_meter(entries, 1, "Has detected someone");
    rect sample = add_entry(entries, "The player was hit from there").frame;
    draw_wound(entries->out, (point){sample.x, rect_centre(sample).y}, CELL, 0, 1);
}

static void add_shape(flow *entries, skulk_style style, const skulk_sample *shown) {
    static const skulk_point points[] = {{1, 0.5}, {0.1, 0.5}, {1.9, 0.5}, {0, 0.5},   {2, 0},
                                         {2, 1},   {0.1, 0.1}, {1.9, 0.1}, {1.9, 0.9}, {0.1, 0.9}};
    static const struct {
        int first, count;
    } runs[] = {
        [SKULK_SHAPE_MARKER] = {0, 1}, [SKULK_SHAPE_RING] = {0, 1},    [SKULK_SHAPE_LINE] = {1, 2},
        [SKULK_SHAPE_FAN] = {3, 3},    [SKULK_SHAPE_OUTLINE] = {6, 4}, [SKULK_SHAPE_BOX] = {6, 4}};
    camera eye = add_entry(entries, shown->meaning);
    bool vetoed = style == SKULK_STYLE_CANDIDATE && shown->amount == 0;
    skulk_shape shapes[] = {{.kind = shown->kind,
                             .style = style,
                             .points = points + runs[shown->kind].first,
                             .count = runs[shown->kind].count,
                             .radius = 0.55,
                             .amount = shown->amount,
                             .label = vetoed ? "" : NULL},
                            {0}};
    /* In the world, the low sight shape always lies within the other. */
    if (style == SKULK_STYLE_SIGHT_LOW) {
        shapes[1] = shapes[0];
        shapes[1].style = SKULK_STYLE_SIGHT;
    }
    overlay drawn = {.eye = &eye, .drawing = {shapes, COUNT_OF(shapes)}};
    overlay_draw(entries->out, &drawn, SKULK_DEPTH_SHADE, SKULK_DEPTH_AIR);
}

static void add_link(flow *entries, link_picture link, const char *meaning) {
    camera eye = add_entry(entries, meaning);
    link.from = camera_to_window(&eye, (skulk_point){0.25, 0.5});
    link.to = camera_to_window(&eye, (skulk_point){1.75, 0.5});
    link.zoom = 0.7 * CELL;
    link_draw(entries->out, link, manner_of(&(skulk_shape){.style = SKULK_STYLE_LINK}).line);
}

static void add_height(flow *entries) {
    static const uint8_t cells[16] = {0};
    static const int16_t heights[16] = {0, 0, 30, 60, 90, 120, 200, 200,
                                        0, 0, 30, 60, 90, 120, 200, 200};
    camera eye = add_entry(entries, "Higher floor, and a ledge");
    skulk_map slope = {8, 2, 0.25, cells, .step = 0.5, .heights = heights, .has_height = true};
    eye.shift.y += CELL / 4;
    terrain_draw_ground(entries->out, &eye, &slope, terrain_relief(&slope));
    add_cell(entries, SKULK_STEEP, "Too steep to walk on");
    add_link(entries, (link_picture){SKULK_LINK_STAIRS, .rise = 1}, "Stairs, lighter at the top");
    add_link(entries, (link_picture){.form = SKULK_LINK_LADDER}, "Ladder");
    add_link(entries, (link_picture){.form = SKULK_LINK_CRAWL}, "Vent");
    add_link(entries, (link_picture){SKULK_LINK_HOP, .one_way = true},
             "Drop, or other one-way link");
    add_link(entries, (link_picture){.form = SKULK_LINK_HOP}, "Vault");
    figure above = {.state.alive = true, .faction = 1, .above = true, .radius = 7.5F};
    above.at = rect_centre(add_entry(entries, "On a storey above, or below").frame);
    figure_draw_outline(entries->out, &above);
    figure_draw_storey(entries->out, &above);
    rect line = add_entry(entries, "Sight or a shot going down").frame;
    point middle = rect_centre(line);
    paint_line(entries->out, (point){line.x, middle.y}, (point){line.x + line.w, middle.y},
               (pen){INK_RED, 1.5F, 5});
    sign_draw_storey(entries->out, middle, false, INK_RED);
}

/* A column of samples, made by the code that draws the real things. */
static void draw_legend(painter *out, rect *column, bool has_height) {
    flow entries = {.out = out, .column = column};
    start_section(&entries, "CELLS");
    add_cell(&entries, SKULK_FLOOR, "Floor");
    add_cell(&entries, SKULK_WALL, "Wall");
    add_cell(&entries, SKULK_LOW, "Low cover: crouch behind");
    add_cell(&entries, SKULK_WINDOW, "Window: seen through");
    add_cell(&entries, SKULK_DOOR, "Door: walk into it, or use it");
    add_cell(&entries, SKULK_GRASS, "Tall grass: crouch in it");

    if (has_height) {
        start_section(&entries, "HEIGHT");
        add_height(&entries);
    }
    start_section(&entries, "AGENTS");
    add_agents(&entries);
    const skulk_styling *each;
    for (int i = 0; (each = skulk_styling_at(i)); i++) {
        if (each->heading) start_section(&entries, each->heading);
        for (int j = 0; j < COUNT_OF(each->legend) && each->legend[j].meaning; j++)
            add_shape(&entries, each->style, &each->legend[j]);
    }

    static const char *const MARKERS[] = {[SKULK_MARK_SPOTTED] = "Somebody is detected",
                                          "Shot",
                                          "Death",
                                          "Script fault",
                                          "Glitch",
                                          "Reload",
                                          "Note",
                                          "Departs from the old run"};
    start_section(&entries, "TIMELINE");
    for (skulk_marker_kind kind = SKULK_MARK_SPOTTED; kind <= SKULK_MARK_DEPARTURE; kind++)
        draw_marker(out, kind, rect_centre(add_entry(&entries, MARKERS[kind]).frame));
}

/* ---- The page ---- */

static const float WIDEST = 1220, KEYS_WIDTH = 400, MEANING_WIDTH = 190, PAD_WIDTH = 72,
                   GUTTER = 32;

static void draw_binding(painter *out, rect row, const binding *shown) {
    float keys = 0;
    if (shown->pad.cap)
        text_right(out, cut_right(&row, PAD_WIDTH), (lettering){FONT_SMALL, INK_BLUE},
                   shown->pad.cap);
    const char *caps[MOST_TRIGGERS];
    for (int i = 0; i < MOST_TRIGGERS; i++) {
        caps[i] = keys_trigger_cap(&shown->triggers[i]);
        if (caps[i]) keys += widget_keycap_width(out, caps[i]);
    }
    rect meaning = cut_left(&row, fminf(row.w - keys, MEANING_WIDTH));
    text_left(out, meaning, (lettering){FONT_BODY, INK_TEXT}, shown->meaning);
    for (int i = 0; i < MOST_TRIGGERS; i++)
        if (caps[i]) widget_keycap(out, &row, caps[i]);
    if (keys == 0 && shown->triggers->does >= ACTION_PAUSE)
        text_left(out, row, (lettering){FONT_SMALL, INK_FAINT}, "in the menu");
}

static void draw_keys(painter *out, rect *column, bool editing) {
    for (const binding *each = editing ? EDIT_BINDINGS : keys_bindings(); each->meaning; each++) {
        char heading[32];
        SDL_strlcpy(heading, each->heading ? each->heading : "", sizeof heading);
        if (*heading) widget_heading(out, column, SDL_strupr(heading));
        draw_binding(out, cut_top(column, ROW - 2), each);
    }
}

static void lay_out(painter *out, rect *page, const void *subject) {
    const scene *view = subject;
    bool editing = scene_editing(view);
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    cut_left(page, GAP);
    cut_right(page, GAP);
    rect title = cut_top(page, 28);
    text_left(out, title, (lettering){FONT_TITLE, INK_TEXT}, "Keys, gamepad and legend");
    text_right(out, title, (lettering){FONT_SMALL, INK_FAINT}, "Skulk " SKULK_VERSION);
    if (page->w < KEYS_WIDTH + GUTTER + 220) {
        draw_keys(out, page, editing);
        draw_legend(out, page, map.has_height);
        return;
    }
    rect legend = *page, keys = cut_left(&legend, KEYS_WIDTH);
    cut_left(&legend, GUTTER);
    draw_keys(out, &keys, editing);
    draw_legend(out, &legend, map.has_height);
    cut_top(page, fmaxf(keys.y, legend.y) - page->y + GAP);
}

void draw_help(scene *view, painter *out) {
    rect window = {0, 0, out->width, out->height}, room = rect_inset(window, PADDING);
    paint_box(out, window, color_faded(INK_VOID, 0.7F));
    pointer_claim(&view->mouse, (region){window, ACTION_DISMISS, .scroll = &view->help_scroll});

    content shown = {lay_out, view};
    float width = fminf(room.w, WIDEST);
    rect card = centred_in(room, width, fminf(widget_page_height(out, width, shown), room.h));
    widget_card(out, card, INK_PANEL);
    widget_page(out, &view->mouse, (region){.area = card, .scroll = &view->help_scroll}, shown);
}
