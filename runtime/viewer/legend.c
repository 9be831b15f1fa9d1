#include <math.h>

#include "viewer/overlays.h"
#include "viewer/palette.h"
#include "viewer/panels.h"
#include "viewer/terrain.h"

static const float CELL = 22, ENTRY_HEIGHT = 30, ENTRY_WIDTH = 230;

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
    skulk_map map = {.width = 2, .height = 1, .cell_size = 1, .cells = cells};
    map.kinds[1] = kind;
    terrain_draw_ground(entries->out, &eye, &map);
    terrain_draw_obstacles(entries->out, &eye, &map);
}

static void add_agent(flow *entries, int faction, skulk_agent_state state, const char *meaning) {
    point at = rect_centre(add_entry(entries, meaning).frame);
    figure body = {.state = state, .faction = faction, .at = at, .radius = 7.5F};
    if (state.awareness > 0)
        draw_awareness(entries->out, at, state.awareness);
    else
        figure_draw(entries->out, &body);
}

typedef struct sample {
    skulk_shape_kind kind;
    skulk_style style;
    double amount;
    const char *meaning;
} sample;

static const sample SAMPLES[] = {
    {SKULK_SHAPE_FAN, SKULK_STYLE_SIGHT, 0, "Seen here if standing"},
    {SKULK_SHAPE_FAN, SKULK_STYLE_SIGHT_LOW, 0, "Seen even if crouching"},
    {SKULK_SHAPE_LINE, SKULK_STYLE_SIGHT_LINE, 0.5, "Has someone in sight"},
    {SKULK_SHAPE_RING, SKULK_STYLE_SOUND, 0.15, "A sound, and its reach"},
    {SKULK_SHAPE_LINE, SKULK_STYLE_PATH, 0, "Path being walked"},
    {SKULK_SHAPE_LINE, SKULK_STYLE_ROUTE, 0, "Patrol route"},
    {SKULK_SHAPE_OUTLINE, SKULK_STYLE_GOAL, 0, "Goal"},
    {SKULK_SHAPE_OUTLINE, SKULK_STYLE_GROUP, 0, "Group"},
    {SKULK_SHAPE_MARKER, SKULK_STYLE_ITEM, 0, "Item"},
    {SKULK_SHAPE_MARKER, SKULK_STYLE_EMITTER, 0, "Sound emitter"},
    {SKULK_SHAPE_MARKER, SKULK_STYLE_INTEREST, 0, "Something noticed"},
    {SKULK_SHAPE_MARKER, SKULK_STYLE_LAST_KNOWN, 0, "Target last seen here"},
    {SKULK_SHAPE_MARKER, SKULK_STYLE_POST, 0.6, "Post; fuller scores higher"},
    {SKULK_SHAPE_MARKER, SKULK_STYLE_POINT, 0, "Point of the level"},
};

static void add_shape(flow *entries, const sample *shown) {
    static const skulk_point points[] = {{1, 0.5}, {0.1, 0.5}, {1.9, 0.5}, {0, 0.5},   {2, 0},
                                         {2, 1},   {0.1, 0.1}, {1.9, 0.1}, {1.9, 0.9}, {0.1, 0.9}};
    static const struct {
        int first, count;
    } runs[] = {[SKULK_SHAPE_MARKER] = {0, 1},
                [SKULK_SHAPE_RING] = {0, 1},
                [SKULK_SHAPE_LINE] = {1, 2},
                [SKULK_SHAPE_FAN] = {3, 3},
                [SKULK_SHAPE_OUTLINE] = {6, 4}};
    camera eye = add_entry(entries, shown->meaning);
    skulk_shape shapes[] = {{.kind = shown->kind,
                             .style = shown->style,
                             .first = runs[shown->kind].first,
                             .count = runs[shown->kind].count,
                             .radius = 0.55,
                             .amount = shown->amount},
                            {0}};
    /* In the world, the low sight shape always lies within the other. */
    if (shown->style == SKULK_STYLE_SIGHT_LOW) {
        shapes[1] = shapes[0];
        shapes[1].style = SKULK_STYLE_SIGHT;
    }
    overlay drawn = {.eye = &eye, .drawing = {shapes, COUNT_OF(shapes), points}};
    overlay_draw(entries->out, &drawn, DEPTH_SHADE, DEPTH_AIR);
}

void draw_legend(painter *out, rect *column) {
    flow entries = {.out = out, .column = column};
    start_section(&entries, "CELLS");
    add_cell(&entries, SKULK_FLOOR, "Floor");
    add_cell(&entries, SKULK_WALL, "Wall");
    add_cell(&entries, SKULK_LOW, "Low cover: crouch behind");
    add_cell(&entries, SKULK_WINDOW, "Window: seen through");
    add_cell(&entries, SKULK_GRASS, "Tall grass: crouch in it");

    start_section(&entries, "AGENTS");
    typedef skulk_agent_state pose;
    add_agent(&entries, 0, (pose){.alive = true, .playable = true}, "Playable");
    add_agent(&entries, 0, (pose){.alive = true, .crouching = true}, "Crouching");
    add_agent(&entries, 1, (pose){.alive = true}, "Each faction has a shape");
    add_agent(&entries, 1, (pose){.alive = true, .gaze = -80}, "The eye shows its gaze");
    add_agent(&entries, 1, (pose){.alive = true, .awareness = 0.6}, "Growing aware");
    add_agent(&entries, 1, (pose){.alive = true, .awareness = 1}, "Has detected someone");
    add_agent(&entries, 1, (pose){.alive = false}, "Dead");

    start_section(&entries, "OVERLAYS");
    for (int i = 0; i < COUNT_OF(SAMPLES); i++)
        add_shape(&entries, &SAMPLES[i]);
}
