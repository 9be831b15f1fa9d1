/* What the left button does with each of the editor's tools. */
#include <math.h>
#include <stdio.h>

#include "tools/viewer/editor/frame.h"
#include "tools/viewer/editor/gizmos.h"

static const float DRAG_SLACK = 4; /* points */
static const double TURN_STEP = 15;

static skulk_point mouse_place(const scene *view) {
    return camera_to_world(&view->eye, view->mouse.at);
}

static bool is_free(const scene *view) {
    return view->mouse.shifted;
}

/* To the middle of a cell, or its corner; and on the map either way. */
static skulk_point snapped(const scene *view, skulk_point at, bool to_corners) {
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    double side = map.cell_size, step = is_free(view) ? side / 10 : side;
    double offset = to_corners || is_free(view) ? 0 : side / 2, margin = to_corners ? 0 : step / 2;
    double x = round((at.x - offset) / step) * step + offset;
    double y = round((at.y - offset) / step) * step + offset;
    return (skulk_point){fmin(fmax(x, margin), map.width * side - margin),
                         fmin(fmax(y, margin), map.height * side - margin)};
}

skulk_point editor_snapped(const scene *view, bool to_corners) {
    return snapped(view, mouse_place(view), to_corners);
}

static skulk_point cell_centre(const skulk_map *map, skulk_point at) {
    double side = map->cell_size;
    return (skulk_point){(SDL_clamp(floor(at.x / side), 0, map->width - 1) + 0.5) * side,
                         (SDL_clamp(floor(at.y / side), 0, map->height - 1) + 0.5) * side};
}

skulk_edit editor_box(const scene *view) {
    const editor *edit = &view->edit;
    skulk_map map;
    skulk_world_map(view->test->world, &map);
    bool spans = edit->pressed && edit->choices[TOOL_PAINT] != SHAPE_STROKE;
    return (skulk_edit){SKULK_EDIT_FILL,
                        .from = cell_centre(&map, spans ? edit->anchor : mouse_place(view)),
                        .at = cell_centre(&map, mouse_place(view)),
                        .storey = view->storeys.shown,
                        .symbol = editor_brush(edit),
                        .hollow = edit->choices[TOOL_PAINT] == SHAPE_OUTLINE};
}

/* One gesture is one step to undo. */
static bool go_on(scene *view, skulk_edit wanted) {
    wanted.continues = view->edit.begun;
    view->edit.begun = true;
    return editor_apply(view, wanted);
}

static bool is_stroking(const editor *edit) {
    return edit->pressed && edit->tool == TOOL_PAINT && edit->choices[TOOL_PAINT] == SHAPE_STROKE;
}

static void paint_on(scene *view) {
    editor *edit = &view->edit;
    skulk_edit stroke = {SKULK_EDIT_PAINT,
                         .from = edit->anchor,
                         .at = mouse_place(view),
                         .corners = edit->trail,
                         .corner_count = edit->trail_length,
                         .storey = view->storeys.shown,
                         .symbol = editor_brush(edit)};
    edit->anchor = stroke.at;
    edit->trail_length = 0;
    edit->pressed = go_on(view, stroke);
}

/* An edit costs as much as the level's text is long, so there is not one for each move. */
void editor_trace(scene *view) {
    editor *edit = &view->edit;
    if (!is_stroking(edit)) return;
    edit->trail[edit->trail_length++] = mouse_place(view);
    if (edit->trail_length == LONGEST_TRAIL) paint_on(view);
}

static void take_hold(editor *edit, hold found) {
    const skulk_piece *piece = editor_piece(edit, found.piece);
    edit->held = found;
    edit->selected = found.piece;
    edit->selected_corner = piece->is_polygon && found.kind == HOLD_CORNER ? found.corner : 0;
    edit->anchor = found.kind == HOLD_CORNER
                       ? piece->corners[(found.corner + 1) % piece->corner_count]
                       : (skulk_point){piece->at.x - edit->anchor.x, piece->at.y - edit->anchor.y};
}

/* The first click only notes one end, so that the storey can be changed before the second. Either
 * may be on a floor below, where that shows through open air. */
static void join(scene *view, skulk_edit added) {
    editor *edit = &view->edit;
    edit->pressed = false;
    if (edit->joining) {
        added.storey = storeys_seen_at(view, added.at);
        added.from = edit->first_end;
        added.from_storey = edit->first_storey;
        edit->joining = !editor_apply(view, added);
        return;
    }
    edit->joining = true;
    edit->first_end = added.at;
    edit->first_storey = storeys_seen_at(view, added.at);
    edit->selected = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
}

static void add_piece(scene *view) {
    editor *edit = &view->edit;
    skulk_edit added = {SKULK_EDIT_ADD,
                        .piece = edit->selected,
                        .adds = tool_adds(edit->tool),
                        .at = editor_snapped(view, false),
                        .storey = view->storeys.shown,
                        .text = editor_choice(edit, edit->tool, edit->choices[edit->tool])};
    if (tool_describe(edit->tool).joins) {
        join(view, added);
        return;
    }
    edit->pressed = go_on(view, added);
    hold_kind part = tool_describe(edit->tool).turns ? HOLD_FACING : HOLD_BODY;
    if (edit->pressed) take_hold(edit, (hold){part, edit->selected, 0});
}

void editor_close_polygon(scene *view) {
    editor *edit = &view->edit;
    if (editor_apply(view, (skulk_edit){SKULK_EDIT_ADD, .adds = SKULK_PIECE_GROUP,
                                        .storey = view->storeys.shown, .corners = edit->drawn,
                                        .corner_count = edit->drawn_count}))
        edit->drawn_count = 0;
}

static bool is_at(skulk_point a, skulk_point b) {
    return a.x == b.x && a.y == b.y;
}

/* The first corner again closes it, and so does the last. */
static void put_corner(scene *view) {
    editor *edit = &view->edit;
    skulk_point at = editor_snapped(view, true);
    int count = edit->drawn_count;
    bool again = count > 0 && (is_at(at, edit->drawn[0]) || is_at(at, edit->drawn[count - 1]));
    edit->pressed = false;
    edit->selected = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
    if (!again && count < MOST_DRAWN_CORNERS)
        edit->drawn[edit->drawn_count++] = at;
    else if (!again)
        playtest_announce(view->test, "Close the polygon now. You can add more corners afterwards");
    else if (count >= 3)
        editor_close_polygon(view);
}

bool editor_press(scene *view) {
    editor *edit = &view->edit;
    skulk_piece_kind kind = tool_adds(edit->tool);
    hold found = kind || edit->tool == TOOL_SELECT ? gizmo_under_mouse(view, kind)
                                                   : (hold){.kind = HOLD_NOTHING};
    /* A new group often starts on the edge of another. */
    if (edit->tool == TOOL_GROUP && found.kind == HOLD_BODY) found = (hold){.kind = HOLD_NOTHING};
    edit->held_sides = edit->tool == TOOL_LEVEL ? frame_under_mouse(view) : 0;
    bool taken =
        edit->tool == TOOL_LEVEL ? edit->held_sides : edit->tool != TOOL_SELECT || found.kind;
    edit->pressed = taken;
    edit->selected_corner = edit->trail_length = 0;
    edit->moved = edit->begun = edit->changed_storey = false;
    edit->held = (hold){.kind = HOLD_NOTHING};
    edit->pressed_at = view->mouse.at;
    edit->pressed_storey = view->storeys.shown;
    edit->anchor = mouse_place(view);
    if (found.kind)
        take_hold(edit, found);
    else if (edit->tool == TOOL_SELECT)
        edit->selected = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
    else if (edit->tool == TOOL_GROUP && edit->choices[TOOL_GROUP] == SHAPE_POLYGON)
        put_corner(view);
    else if (edit->tool == TOOL_GROUP)
        edit->anchor = editor_snapped(view, true);
    else if (kind)
        add_piece(view);
    else
        editor_drag(view);
    return taken;
}

/* The end of a link cannot be in a wall either. */
static bool has_floor(const scene *view, skulk_point at, int storey, bool for_link) {
    skulk_map map;
    double z;
    skulk_world_storey(view->test->world, storey, &map);
    return !map.has_height ||
           (terrain_floor(&map, at, &z) && (!for_link || terrain_can_walk(&map, at)));
}

static bool can_stand(const scene *view, const skulk_piece *piece, const skulk_edit *move) {
    bool joins = skulk_piece_describe(piece->id.kind).joins;
    if (!has_floor(view, move->at, move->storey, joins)) return false;
    if (!joins || move->corner) return true;
    skulk_point far = {piece->corners[1].x + move->at.x - piece->at.x,
                       piece->corners[1].y + move->at.y - piece->at.y};
    return has_floor(view, far, piece->far_storey, true);
}

/* A piece waits at the edge while the mouse is over somewhere that it cannot go. */
static void drag_piece(scene *view, const skulk_piece *piece) {
    editor *edit = &view->edit;
    skulk_point mouse = mouse_place(view);
    skulk_edit wanted = {SKULK_EDIT_MOVE, .piece = piece->id, .corner = edit->held.corner,
                         .from_storey = piece->storey};
    bool joins = skulk_piece_describe(piece->id.kind).joins,
         is_area = piece->id.kind == SKULK_PIECE_GROUP;
    /* It is carried to another storey only if that is shown while it is held. */
    wanted.storey = joins && wanted.corner == 2 ? piece->far_storey : piece->storey;
    if (view->storeys.shown != edit->pressed_storey && (!joins || wanted.corner))
        edit->changed_storey = true;
    if (edit->changed_storey) wanted.storey = view->storeys.shown;
    if (edit->held.kind == HOLD_FACING) {
        double step = is_free(view) ? 1 : TURN_STEP;
        float bearing = point_bearing(camera_to_window(&view->eye, piece->at), view->mouse.at);
        wanted.action = SKULK_EDIT_TURN;
        wanted.facing = fmod(round(bearing / step) * step + 360, 360);
    } else if (edit->held.kind == HOLD_CORNER) {
        wanted.from = edit->anchor;
        wanted.at = editor_snapped(view, is_area);
    } else {
        wanted.at = snapped(view, (skulk_point){mouse.x + edit->anchor.x, mouse.y + edit->anchor.y},
                            is_area);
    }
    if (wanted.action == SKULK_EDIT_MOVE && !is_area && !can_stand(view, piece, &wanted)) return;
    edit->pressed = go_on(view, wanted);
}

static void drag_radius(scene *view, const skulk_piece *piece) {
    char line[48];
    skulk_point mouse = mouse_place(view);
    double step = is_free(view) ? 0.1 : 0.5,
           reach = hypot(mouse.x - piece->at.x, mouse.y - piece->at.y);
    snprintf(line, sizeof line, "radius = %g", fmax(round(reach / step), 1) * step);
    view->edit.pressed =
        go_on(view, (skulk_edit){SKULK_EDIT_SET, .piece = piece->id, .text = line});
}

/* From then on it is the new corner that is held. */
static void split_edge(scene *view) {
    editor *edit = &view->edit;
    edit->pressed =
        go_on(view, (skulk_edit){SKULK_EDIT_ADD_CORNER, .piece = edit->held.piece,
                                 .at = editor_snapped(view, true), .corner = edit->held.corner});
    if (edit->pressed)
        take_hold(edit, (hold){HOLD_CORNER, edit->held.piece, edit->held.corner + 1});
}

void editor_drag(scene *view) {
    editor *edit = &view->edit;
    if (!edit->pressed) return;
    edit->moved |= point_distance(edit->pressed_at, view->mouse.at) > DRAG_SLACK ||
                   view->storeys.shown != edit->pressed_storey;
    const skulk_piece *piece = edit->held.kind ? editor_piece(edit, edit->held.piece) : NULL;
    if (is_stroking(edit)) {
        paint_on(view);
    } else if (edit->tool == TOOL_PROBE) {
        edit->probe = storeys_place(view, editor_snapped(view, false));
        edit->probing = true;
    } else if (piece && edit->moved && edit->held.kind == HOLD_EDGE) {
        split_edge(view);
    } else if (piece && edit->moved && edit->held.kind != HOLD_LINK) {
        (edit->held.kind == HOLD_RADIUS ? drag_radius : drag_piece)(view, piece);
    }
}

void editor_release(scene *view) {
    editor *edit = &view->edit;
    editor_drag(view);
    if (!edit->pressed) return;
    skulk_point corner = editor_snapped(view, true);
    if (edit->tool == TOOL_LEVEL)
        go_on(view, frame_resizing(view));
    else if (edit->tool == TOOL_PAINT && edit->choices[TOOL_PAINT] != SHAPE_STROKE)
        go_on(view, editor_box(view));
    else if (edit->held.kind == HOLD_LINK && edit->moved)
        go_on(view, (skulk_edit){SKULK_EDIT_LINK, .piece = edit->held.piece,
                                 .other = gizmo_under_mouse(view, SKULK_PIECE_WAYPOINT).piece});
    else if (edit->tool == TOOL_GROUP && !edit->held.kind && corner.x != edit->anchor.x &&
             corner.y != edit->anchor.y)
        go_on(view, (skulk_edit){SKULK_EDIT_ADD, .adds = SKULK_PIECE_GROUP, .from = edit->anchor,
                                 .at = corner, .storey = view->storeys.shown});
    else
        go_on(view, (skulk_edit){.action = SKULK_EDIT_SETTLE});
    edit->pressed = false;
}
