#include "tools/viewer/editor/gizmos.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/editor/frame.h"
#include "tools/viewer/stage/signs.h"
#include "tools/viewer/ui/palette.h"

/* In points. */
static const float GRASP = 11, HANDLE = 4.5F, ARM = 38, EDGE_GRASP = 5;
static const double LABEL_ZOOM = 9;

static bool is_same(skulk_piece_id a, skulk_piece_id b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static point on_screen(const scene *view, skulk_point at) {
    camera eye = camera_snapped(&view->eye, view->scale);
    return camera_to_window(&eye, at);
}

static bool is_shown(const scene *view, const skulk_piece *piece) {
    return storeys_hold((skulk_storeys){SDL_min(piece->storey, piece->far_storey),
                                        SDL_max(piece->storey, piece->far_storey)},
                        view->storeys.shown);
}

static bool can_turn(const skulk_piece *piece) {
    return skulk_piece_describe(piece->id.kind).turns;
}

static float facing_of(const scene *view, const skulk_piece *piece) {
    skulk_agent_state state;
    if (!isnan(piece->facing)) return (float)piece->facing;
    return scene_agent(view, piece->agent, &state) ? (float)state.facing : 0;
}

static point facing_handle(const scene *view, const skulk_piece *piece) {
    return point_towards(on_screen(view, piece->at), facing_of(view, piece), ARM);
}

static point link_handle(const scene *view, const skulk_piece *piece) {
    return point_towards(on_screen(view, piece->at), facing_of(view, piece) - 135, 0.7F * ARM);
}

static point radius_handle(const scene *view, const skulk_piece *piece) {
    return point_towards(on_screen(view, piece->at), 45,
                         fmaxf((float)(piece->radius * view->eye.zoom), 2 * GRASP));
}

static point edge_handle(const scene *view, const skulk_piece *piece, int corner) {
    skulk_point a = piece->corners[corner], b = piece->corners[(corner + 1) % piece->corner_count];
    return on_screen(view, (skulk_point){(a.x + b.x) / 2, (a.y + b.y) / 2});
}

/* ---- Picking ---- */

static hold handle_of(const scene *view, const skulk_piece *piece) {
    point mouse = view->mouse.at;
    if (can_turn(piece) && point_distance(facing_handle(view, piece), mouse) < GRASP)
        return (hold){HOLD_FACING, piece->id, 0};
    if (piece->id.kind == SKULK_PIECE_SPAWN &&
        point_distance(link_handle(view, piece), mouse) < GRASP)
        return (hold){HOLD_LINK, piece->id, 0};
    if (piece->radius > 0 && point_distance(radius_handle(view, piece), mouse) < GRASP)
        return (hold){HOLD_RADIUS, piece->id, 0};
    /* One end of a ladder may be right over the other, and then that on this storey is meant. */
    bool far_first = piece->storey != view->storeys.shown;
    for (int turn = 0; turn < piece->corner_count; turn++) {
        int i = far_first ? piece->corner_count - 1 - turn : turn;
        if (point_distance(on_screen(view, piece->corners[i]), mouse) < GRASP)
            return (hold){HOLD_CORNER, piece->id, i + 1};
    }
    for (int i = 0; piece->is_polygon && i < piece->corner_count; i++)
        if (point_distance(edge_handle(view, piece, i), mouse) < EDGE_GRASP + 2)
            return (hold){HOLD_EDGE, piece->id, i + 1};
    return (hold){.kind = HOLD_NOTHING};
}

static float distance_to_line(point at, point from, point to) {
    float dx = to.x - from.x, dy = to.y - from.y;
    float share = ((at.x - from.x) * dx + (at.y - from.y) * dy) / fmaxf(dx * dx + dy * dy, 1e-6F);
    share = fminf(fmaxf(share, 0), 1);
    return point_distance(at, (point){from.x + dx * share, from.y + dy * share});
}

/* A group is taken by its edge, since groups cover the map and each other. */
static float gap_to(const scene *view, const skulk_piece *piece) {
    if (piece->corner_count == 0) return point_distance(on_screen(view, piece->at), view->mouse.at);
    float least = INFINITY;
    for (int i = 0; i < piece->corner_count; i++)
        least =
            fminf(least,
                  distance_to_line(view->mouse.at, on_screen(view, piece->corners[i]),
                                   on_screen(view, piece->corners[(i + 1) % piece->corner_count])));
    return least < EDGE_GRASP ? GRASP - EDGE_GRASP / 2 + least / 2 : INFINITY;
}

hold gizmo_under_mouse(const scene *view, skulk_piece_kind kind) {
    const editor *edit = &view->edit;
    const skulk_piece *selected = editor_piece(edit, edit->selected);
    hold found = {.kind = HOLD_NOTHING};
    if (!view->mouse.present || pointer_region(&view->mouse) || edit->joining ||
        edit->drawn_count > 0)
        return found;
    if (selected && is_shown(view, selected) && !edit->pressed) found = handle_of(view, selected);
    skulk_draft draft = editor_draft(edit);
    float least = found.kind ? -1 : GRASP;
    for (int i = 0; i < draft.count; i++) {
        const skulk_piece *each = &draft.pieces[i];
        float gap = (kind && each->id.kind != kind) || !is_shown(view, each) ? INFINITY
                                                                             : gap_to(view, each);
        if (gap > least) continue;
        least = gap;
        found = (hold){HOLD_BODY, each->id, 0};
    }
    return found;
}

/* ---- Drawing ---- */

static void draw_caption(painter *out, point at, const char *text, color ink) {
    float width = text_width(out, FONT_SMALL, text) + GAP;
    rect box = {roundf(at.x - width / 2), roundf(at.y + 13), width, 16};
    paint_round_box(out, box, 4, color_faded(INK_VOID, 0.75F));
    text_centred(out, box, (lettering){FONT_SMALL, ink}, text);
}

static void draw_handle(painter *out, point at, color ink) {
    paint_disc(out, at, HANDLE + 1.5F, INK_VOID);
    paint_disc(out, at, HANDLE, ink);
}

static void draw_area(const scene *view, painter *out, const skulk_piece *piece, color ink) {
    for (int i = 0; i < piece->corner_count; i++)
        paint_line(out, on_screen(view, piece->corners[i]),
                   on_screen(view, piece->corners[(i + 1) % piece->corner_count]),
                   (pen){ink, 2, 0});
}

static void draw_waypoint(painter *out, point at, int number, bool labelled) {
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    paint_disc(out, at, labelled ? 9 : 4, INK_VOID);
    paint_ring(out, at, labelled ? 8 : 3, (pen){INK_ORANGE, 1.5F, 0});
    if (labelled)
        text_centred(out, (rect){at.x - 12, at.y - 8, 24, 16}, (lettering){FONT_SMALL, INK_ORANGE},
                     text);
}

static void draw_post(painter *out, point at, float facing) {
    point corners[4];
    trace_polygon(corners, COUNT_OF(corners), at, 8);
    paint_convex(out, corners, COUNT_OF(corners), INK_VOID);
    paint_outline(out, corners, COUNT_OF(corners), (pen){INK_GREEN, 2, 0});
    paint_line(out, at, point_towards(at, facing, 15), (pen){INK_GREEN, 2, 0});
}

static void draw_spawn(const scene *view, painter *out, const skulk_piece *piece, bool labelled) {
    point at = on_screen(view, piece->at);
    point stop = on_screen(view, piece->link);
    float bearing = point_bearing(at, stop), gap = point_distance(at, stop);
    if (piece->linked && gap > 2 * GRASP)
        paint_arrow(out, point_towards(at, bearing, GRASP), point_towards(stop, bearing, -GRASP),
                    (pen){INK_BLUE, 1.5F, 4});
    paint_ring(out, at, labelled ? 12 : 6, (pen){INK_BLUE, 1.5F, piece->dormant ? 3 : 0});
    if (labelled) draw_caption(out, at, piece->title, piece->dormant ? INK_FAINT : INK_TEXT);
}

/* The stage has drawn the groups, the links, and whatever has a marker. */
static void draw_piece(const scene *view, painter *out, const skulk_piece *piece) {
    point at = on_screen(view, piece->at);
    bool labelled = view->eye.zoom >= LABEL_ZOOM;
    if (!rect_holds(rect_inset(view->eye.frame, -ARM), at) || !is_shown(view, piece)) return;
    if (piece->corner_count > 0) return;
    switch (piece->id.kind) {
    case SKULK_PIECE_WAYPOINT:
        if (!isnan(piece->facing))
            paint_line(out, at, point_towards(at, (float)piece->facing, 17),
                       (pen){INK_ORANGE, 2, 0});
        draw_waypoint(out, at, piece->id.stop + 1, labelled);
        break;
    case SKULK_PIECE_POST: draw_post(out, at, facing_of(view, piece)); break;
    case SKULK_PIECE_SPAWN: draw_spawn(view, out, piece, labelled); break;
    default: paint_ring(out, at, 9, (pen){color_faded(INK_PINK, 0.7F), 1, 0}); break;
    }
}

static void draw_emphasis(const scene *view, painter *out, const skulk_piece *piece, color ink) {
    if (piece->corner_count > 0)
        draw_area(view, out, piece, ink);
    else
        paint_ring(out, on_screen(view, piece->at), 15, (pen){ink, 2, 0});
}

static void draw_selection(const scene *view, painter *out, const skulk_piece *piece) {
    const editor *edit = &view->edit;
    point at = on_screen(view, piece->at);
    draw_emphasis(view, out, piece, INK_YELLOW);
    for (int i = 0; i < piece->corner_count; i++)
        draw_handle(out, on_screen(view, piece->corners[i]),
                    i + 1 == edit->selected_corner ? INK_RED : INK_YELLOW);
    for (int i = 0; piece->is_polygon && i < piece->corner_count; i++) {
        paint_disc(out, edge_handle(view, piece, i), HANDLE, INK_VOID);
        paint_ring(out, edge_handle(view, piece, i), HANDLE - 1, (pen){INK_YELLOW, 1.5F, 0});
    }
    if (piece->radius > 0) {
        paint_ring(out, at, (float)(piece->radius * view->eye.zoom), (pen){INK_YELLOW, 1, 4});
        draw_handle(out, radius_handle(view, piece), INK_YELLOW);
    }
    if (can_turn(piece))
        paint_arrow(out, point_towards(at, facing_of(view, piece), 15),
                    point_towards(at, facing_of(view, piece), ARM + HANDLE),
                    (pen){INK_YELLOW, 3, 0});
    if (piece->id.kind != SKULK_PIECE_SPAWN) return;
    bool linking = edit->pressed && edit->held.kind == HOLD_LINK;
    point end = linking ? view->mouse.at : link_handle(view, piece);
    paint_line(out, point_towards(at, point_bearing(at, end), 15), end, (pen){INK_BLUE, 1.5F, 0});
    draw_handle(out, end, INK_BLUE);
    paint_disc(out, end, 2, INK_VOID);
}

static void draw_box(const scene *view, painter *out, skulk_point a, skulk_point b) {
    const skulk_point corners[] = {a, {b.x, a.y}, b, {a.x, b.y}};
    draw_area(view, out, &(skulk_piece){.corners = corners, .corner_count = 4}, INK_TEXT);
}

static void draw_brush(const scene *view, painter *out) {
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    skulk_edit box = editor_box(view);
    double half = map.cell_size / 2;
    skulk_point min = {fmin(box.from.x, box.at.x), fmin(box.from.y, box.at.y)};
    skulk_point max = {fmax(box.from.x, box.at.x), fmax(box.from.y, box.at.y)};
    draw_box(view, out, (skulk_point){min.x - half, min.y - half},
             (skulk_point){max.x + half, max.y + half});
    if (box.hollow && max.x - min.x > 3 * half && max.y - min.y > 3 * half)
        draw_box(view, out, (skulk_point){min.x + half, min.y + half},
                 (skulk_point){max.x - half, max.y - half});
}

static void draw_new_polygon(const scene *view, painter *out) {
    const editor *edit = &view->edit;
    for (int i = 0; i < edit->drawn_count; i++) {
        bool last = i + 1 == edit->drawn_count;
        paint_line(out, on_screen(view, edit->drawn[i]),
                   on_screen(view, last ? editor_snapped(view, true) : edit->drawn[i + 1]),
                   (pen){INK_TEXT, 2, last ? 4 : 0});
        draw_handle(out, on_screen(view, edit->drawn[i]), i == 0 ? INK_LIME : INK_TEXT);
    }
}

/* What a click would do. */
static void draw_cursor(const scene *view, painter *out) {
    const editor *edit = &view->edit;
    const skulk_piece *last = editor_piece(edit, edit->selected);
    point place = on_screen(view, editor_snapped(view, edit->tool == TOOL_GROUP));
    if (edit->tool == TOOL_PAINT)
        draw_brush(view, out);
    else if (edit->tool == TOOL_GROUP && edit->pressed && !edit->held.kind)
        draw_box(view, out, edit->anchor, editor_snapped(view, true));
    else if (tool_adds(edit->tool) && !edit->pressed)
        paint_ring(out, place, 4, (pen){INK_TEXT, 1.5F, 0});
    if (edit->tool == TOOL_PATH && last && !edit->pressed)
        paint_line(out, on_screen(view, last->at), place, (pen){INK_ORANGE, 1, 4});
    if (edit->joining)
        paint_line(out, on_screen(view, edit->first_end), place, (pen){INK_LIME, 1.5F, 4});
}

/* Says so, if something is on another storey. */
static void draw_storey_sign(const scene *view, painter *out, skulk_point at, int storey,
                             color ink) {
    if (storey != view->storeys.shown)
        sign_draw_storey(out, point_towards(on_screen(view, at), -35, 16),
                         storey > view->storeys.shown, ink);
}

static void draw_probe(painter *out, point at) {
    paint_disc(out, at, 9, INK_VOID);
    paint_ring(out, at, 7, (pen){INK_RED, 2, 0});
    paint_disc(out, at, 3, INK_RED);
    draw_caption(out, at, "probe", INK_RED);
}

void gizmos_draw(scene *view, painter *out) {
    const editor *edit = &view->edit;
    skulk_draft draft = editor_draft(edit);
    bool linking = edit->pressed && edit->held.kind == HOLD_LINK;
    bool picks = edit->tool == TOOL_SELECT || tool_adds(edit->tool);
    hold hovered = gizmo_under_mouse(view, linking ? SKULK_PIECE_WAYPOINT : tool_adds(edit->tool));
    if (!picks || (edit->pressed && !linking)) hovered = (hold){.kind = HOLD_NOTHING};
    for (int i = 0; i < draft.count; i++) {
        const skulk_piece *each = &draft.pieces[i];
        draw_piece(view, out, each);
        if (hovered.kind && is_same(each->id, hovered.piece))
            draw_emphasis(view, out, each, INK_SOFT);
    }
    const skulk_piece *selected = editor_piece(edit, edit->selected);
    if (selected) draw_selection(view, out, selected);
    if (selected) draw_storey_sign(view, out, selected->at, selected->storey, INK_YELLOW);
    if (selected && skulk_piece_describe(selected->id.kind).joins)
        draw_storey_sign(view, out, selected->corners[1], selected->far_storey, INK_YELLOW);
    if (edit->joining) {
        draw_handle(out, on_screen(view, edit->first_end), INK_LIME);
        draw_storey_sign(view, out, edit->first_end, edit->first_storey, INK_LIME);
    }
    if (edit->probing) {
        draw_probe(out, on_screen(view, place_point(edit->probe)));
        draw_storey_sign(view, out, place_point(edit->probe),
                         skulk_world_storey_at(view->test->world, edit->probe), INK_RED);
    }
    draw_new_polygon(view, out);
    if (edit->tool == TOOL_LEVEL) frame_draw(view, out);
    if (!hovered.kind && view->mouse.present && !pointer_region(&view->mouse))
        draw_cursor(view, out);
}
