#include "tools/viewer/editor/editor.h"

#include <string.h>

#include "tools/viewer/scene.h"

skulk_piece_kind tool_adds(tool which) {
    if (which <= TOOL_PAINT || which == TOOL_PROBE || which == TOOL_LEVEL) return SKULK_PIECE_NONE;
    return (skulk_piece_kind)(which - TOOL_PAINT - (which > TOOL_PROBE));
}

skulk_piece_type tool_describe(tool which) {
    static const skulk_piece_type OWN[] = {
        [TOOL_SELECT] = {"select", .hint = "Drag a thing to move it, or its arrow to turn it. "
                                           "Drag a spawn's ring to a waypoint."},
        [TOOL_PAINT] = {"paint",
                        .hint = "Drag to paint cells. The cover posts and the probe follow."},
        [TOOL_PROBE] = {"probe", .hint =
                                     "Click or drag to show what a standing eye sees from there. "
                                     "Del takes it away."},
        [TOOL_LEVEL] = {"level",
                        .hint = "Drag an edge or a corner of the map to resize every storey."}};
    return tool_adds(which) ? skulk_piece_describe(tool_adds(which)) : OWN[which];
}

skulk_draft editor_draft(const editor *edit) {
    skulk_draft draft = {0};
    skulk_draft_get(edit->preview.world, &draft);
    return draft;
}

const skulk_piece *editor_piece(const editor *edit, skulk_piece_id id) {
    skulk_draft draft = editor_draft(edit);
    for (int i = 0; i < draft.count; i++)
        if (memcmp(&draft.pieces[i].id, &id, sizeof id) == 0) return &draft.pieces[i];
    return NULL;
}

viewer_request editor_request(const editor *edit) {
    skulk_draft draft = editor_draft(edit);
    return (viewer_request){.level = draft.path, .text = draft.unsaved ? draft.text : NULL};
}

const char *editor_choice(const editor *edit, tool which, int index) {
    static const char *const STROKES[] = {"stroke", "box", "outline"};
    static const char *const AREAS[] = {"rectangle", "polygon"};
    if (which == TOOL_PAINT) return index < COUNT_OF(STROKES) ? STROKES[index] : NULL;
    if (which == TOOL_GROUP) return index < COUNT_OF(AREAS) ? AREAS[index] : NULL;
    return skulk_world_choice(edit->preview.world, tool_adds(which), index);
}

const char *editor_hint(const editor *edit) {
    if (edit->tool == TOOL_GROUP && edit->choices[TOOL_GROUP] == SHAPE_POLYGON)
        return "Click each corner, and then the first again. Del takes one back, and Esc gives up.";
    return tool_describe(edit->tool).hint;
}

brushes editor_brushes(const editor *edit) {
    const char *own = editor_draft(edit).characters;
    brushes all = {""};
    char *next = all.symbols;
    for (const char *each = "#.=o\"+/_"; *each; each++)
        if (!strchr(own, *each)) *next++ = *each;
    /* A space at the end of a row would be no part of the map. */
    for (; *own; own++)
        if (*own != ' ') *next++ = *own;
    return all;
}

/* The one that was chosen may have been deleted since, or undone. */
char editor_brush(const editor *edit) {
    brushes all = editor_brushes(edit);
    return *(edit->brush && strchr(all.symbols, edit->brush) ? &edit->brush : all.symbols);
}

skulk_piece_id editor_subject(const scene *view, int index) {
    const editor *edit = &view->edit;
    skulk_piece_id none = {.kind = SKULK_PIECE_NONE};
    if (edit->tool == TOOL_LEVEL)
        return (skulk_piece_id){index ? SKULK_PIECE_STOREY : SKULK_PIECE_LEVEL, view->storeys.shown,
                                0};
    if (edit->tool != TOOL_PAINT) return index ? none : edit->selected;
    char brush = editor_brush(edit);
    if (index || !strchr(editor_draft(edit).characters, brush)) return none;
    return (skulk_piece_id){SKULK_PIECE_CHARACTER, (uint8_t)brush, 0};
}

extent editor_extent(const editor *edit) {
    skulk_map map;
    skulk_world_map(edit->preview.world, &map);
    skulk_point size = {map.width * map.cell_size, map.height * map.cell_size};
    double margin = edit->tool == TOOL_LEVEL ? SDL_max(size.x, size.y) / 4 : 0;
    return (extent){{-margin, -margin}, {size.x + margin, size.y + margin}};
}

/* ---- Opening and leaving ---- */

/* A level most likely wants more of whoever it listed last; or with nobody, a player. */
static void choose_like_last_spawn(editor *edit) {
    skulk_draft draft = editor_draft(edit);
    skulk_agent_state last = {.size = sizeof last};
    if (draft.count == 0 || skulk_agent_get(edit->preview.world,
                                            draft.pieces[draft.count - 1].agent, &last) != SKULK_OK)
        last.archetype = "player";
    const char *choice;
    for (int i = 0; (choice = editor_choice(edit, TOOL_SPAWN, i)); i++)
        if (strcmp(choice, last.archetype) == 0) edit->choices[TOOL_SPAWN] = i;
}

/* The kinds are listed by name, but a new storey most likely wants stairs. */
static void choose_stairs(editor *edit) {
    for (tool each = 0; tool_describe(each).word; each++) {
        const char *kind;
        for (int i = 0; tool_describe(each).joins && (kind = editor_choice(edit, each, i)); i++)
            if (skulk_world_link_form(edit->preview.world, kind) == SKULK_LINK_STAIRS)
                edit->choices[each] = i;
    }
}

static bool open_preview(editor *edit, playtest *played) {
    playtest *preview = &edit->preview;
    preview->def = played->def;
    if (playtest_open(preview, (viewer_request){.to_edit = true}) &&
        playtest_expect(preview, skulk_draft_open(preview->world))) {
        edit->handed_over = editor_draft(edit).revision;
        choose_like_last_spawn(edit);
        choose_stairs(edit);
        return true;
    }
    played->notices = preview->notices;
    playtest_close(preview);
    return false;
}

static void hand_over(editor *edit) {
    viewer_request level = editor_request(edit);
    int revision = editor_draft(edit).revision;
    playtest *played = edit->played;
    if (revision == edit->handed_over || !played->world) return;
    edit->handed_over = revision;
    if (playtest_expect(played, skulk_world_set_level(played->world, level.level, level.text)))
        playtest_announce(played, "Playing the edited level. %s starts it afresh",
                          keys_cap(ACTION_RESTART));
    fault_log_update(&played->log, played->world, true);
}

void editor_toggle(scene *view) {
    editor *edit = &view->edit;
    editor_release(view);
    if (edit->played) {
        edit->typing.open = false;
        hand_over(edit);
        view->test = edit->played;
        edit->played = NULL;
    } else if (edit->preview.world || open_preview(edit, view->test)) {
        edit->played = view->test;
        view->test = &edit->preview;
        playtest_reload(view->test);
        if (view->mode == CAMERA_FOLLOW) view->mode = CAMERA_FREE;
        playtest_announce(view->test, "Editing %s", editor_draft(edit).path);
    }
    scene_select(view, (skulk_agent){0});
    scene_measure(view);
}

void editor_ask_to_quit(scene *view, bool *quit) {
    editor *edit = &view->edit;
    if (!form_finish(view)) edit->typing.open = false;
    if (!editor_draft(edit).unsaved) {
        *quit = true;
        return;
    }
    if (!edit->played) editor_toggle(view);
    editor_release(view);
    prompt_close(&view->typing);
    view->help_open = false;
    edit->asking = true;
    playtest_announce(view->test, "There are unsaved edits");
}

/* ---- Edits ---- */

/* When the map grows to the left or upward, all that is on it has new numbers. */
static void keep_to_ground(scene *view, skulk_point by) {
    view->eye.shift.x -= by.x * view->eye.zoom;
    view->eye.shift.y -= by.y * view->eye.zoom;
    view->edit.probe.x += by.x;
    view->edit.probe.y += by.y;
}

bool editor_apply(scene *view, skulk_edit wanted) {
    editor *edit = &view->edit;
    char before[1024];
    SDL_strlcpy(before, editor_draft(edit).path, sizeof before);
    skulk_point origin = editor_draft(edit).origin;
    bool done = playtest_expect(view->test, skulk_draft_edit(view->test->world, &wanted));
    bool in_a_drag = wanted.action == SKULK_EDIT_PAINT || edit->held.kind;
    if (!edit->pressed || !in_a_drag) scene_measure(view);
    storeys_show(view, view->storeys.shown); /* undoing may have taken it away */
    if (!done) return false;
    skulk_draft draft = editor_draft(edit);
    keep_to_ground(view, (skulk_point){origin.x - draft.origin.x, origin.y - draft.origin.y});
    if (draft.newest.kind == SKULK_PIECE_CHARACTER)
        edit->brush = (char)draft.newest.index;
    else if (draft.newest.kind)
        edit->selected = draft.newest;
    const char *remark = draft.remark ? draft.remark : "";
    if (wanted.action < SKULK_EDIT_UNDO && strcmp(before, draft.path) != 0)
        playtest_announce(view->test, "%s%sTo leave the original as it is, saving will write %s",
                          remark, *remark ? " " : "", draft.path);
    else if (*remark)
        playtest_announce(view->test, "%s", remark);
    return true;
}

static bool save(scene *view) {
    if (!editor_apply(view, (skulk_edit){.action = SKULK_EDIT_SAVE})) {
        view->edit.played->write_failed = true;
        return false;
    }
    playtest_announce(view->test, "Wrote %s", editor_draft(&view->edit).path);
    return true;
}

static void answer(scene *view, action given, bool *quit) {
    bool saves = given == ACTION_SAVE_AND_QUIT || given == ACTION_SAVE_LEVEL;
    if (saves || given == ACTION_DISCARD_AND_QUIT) *quit = !saves || save(view);
    if (saves || given == ACTION_DISMISS) view->edit.asking = false;
}

static void deselect(editor *edit) {
    edit->selected = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
    edit->joining = false;
    edit->drawn_count = edit->selected_corner = 0;
}

/* The pieces' numbers may change, so only what is still itself stays selected. */
static void travel_to(scene *view, skulk_edit_action how) {
    editor *edit = &view->edit;
    skulk_piece_id selected = edit->selected;
    const skulk_piece *piece = editor_piece(edit, selected);
    skulk_point at = piece ? piece->at : (skulk_point){0, 0};
    int count = editor_draft(edit).count;
    if (!editor_apply(view, (skulk_edit){.action = how})) return;
    deselect(edit);
    piece = piece ? editor_piece(edit, selected) : NULL;
    if (piece && count == editor_draft(edit).count && piece->at.x == at.x && piece->at.y == at.y)
        edit->selected = selected;
}

static void delete_piece(scene *view, skulk_piece_id piece) {
    if (piece.kind && editor_apply(view, (skulk_edit){SKULK_EDIT_DELETE, .piece = piece}))
        deselect(&view->edit);
}

static void delete_latest(scene *view) {
    editor *edit = &view->edit;
    if (edit->tool == TOOL_PROBE) edit->probing = false;
    if (edit->drawn_count > 0)
        edit->drawn_count--;
    else if (!edit->selected_corner)
        delete_piece(view, edit->selected);
    else if (editor_apply(view, (skulk_edit){SKULK_EDIT_DELETE, .piece = edit->selected,
                                             .corner = edit->selected_corner}))
        edit->selected_corner = 0;
}

static void add_storey(scene *view) {
    if (!editor_apply(view, (skulk_edit){SKULK_EDIT_ADD, .adds = SKULK_PIECE_STOREY})) return;
    storeys_show(view, SKULK_MOST_STOREYS);
    playtest_announce(view->test, "Added storey %d. It is open air until you paint a floor",
                      view->storeys.count);
}

static void grow(scene *view, skulk_side side, int cells) {
    skulk_edit wanted = {.action = SKULK_EDIT_RESIZE};
    wanted.growth[side] = cells;
    editor_apply(view, wanted);
}

static void choose(editor *edit, int index) {
    edit->choices[edit->tool] = editor_choice(edit, edit->tool, index) ? index : 0;
    edit->drawn_count = 0;
}

static void choose_next(editor *edit, bool of_shapes) {
    brushes all = editor_brushes(edit);
    if (edit->tool == TOOL_PAINT && !of_shapes)
        edit->brush = strchr(all.symbols, editor_brush(edit))[1];
    else
        choose(edit, edit->choices[edit->tool] + 1);
}

static void take_tool(scene *view, tool wanted) {
    editor *edit = &view->edit;
    skulk_piece_id selected = edit->selected;
    deselect(edit);
    if (wanted == TOOL_SELECT || (wanted == TOOL_PATH && selected.kind == SKULK_PIECE_WAYPOINT))
        edit->selected = selected;
    edit->tool = wanted;
    edit->scroll = 0;
    view->level = editor_extent(edit);
}

/* What the editor leaves to the viewer. It swallows the rest, which is for playing. */
static bool is_for_looking(const scene *view, action pressed) {
    return pressed == ACTION_HELP || pressed == ACTION_SCREENSHOT || pressed == ACTION_FIT ||
           pressed == ACTION_ZOOM_IN || pressed == ACTION_ZOOM_OUT ||
           (pressed >= ACTION_STOREY_UP && pressed <= ACTION_SHOW_STOREY) ||
           (pressed == ACTION_DISMISS && view->help_open);
}

static void act(scene *view, gesture asked) {
    editor *edit = &view->edit;
    switch (asked.does) {
    case ACTION_EDIT: editor_toggle(view); break;
    case ACTION_DISMISS: deselect(edit); break;
    case ACTION_ADD_STOREY: add_storey(view); break;
    case ACTION_NEXT_CHOICE: choose_next(edit, false); break;
    case ACTION_NEXT_SHAPE: choose_next(edit, true); break;
    case ACTION_CHOOSE: choose(edit, (int)asked.value); break;
    case ACTION_BRUSH: edit->brush = (char)asked.value; break;
    case ACTION_ADD_CHARACTER:
        editor_apply(view, (skulk_edit){SKULK_EDIT_ADD, .adds = SKULK_PIECE_CHARACTER,
                                        .symbol = (char)asked.value});
        break;
    case ACTION_GROW: grow(view, (skulk_side)asked.value, SDL_atoi(asked.subject)); break;
    case ACTION_UNDO: travel_to(view, SKULK_EDIT_UNDO); break;
    case ACTION_REDO: travel_to(view, SKULK_EDIT_REDO); break;
    case ACTION_SAVE_LEVEL: save(view); break;
    case ACTION_DELETE: delete_latest(view); break;
    case ACTION_DELETE_SUBJECT: delete_piece(view, editor_subject(view, (int)asked.value)); break;
    case ACTION_SET_KEY:
        if (edit->drawn_count > 0)
            editor_close_polygon(view);
        else if (edit->selected.kind)
            prompt_open(&view->typing, ACTION_SET_KEY, (skulk_place){0, 0, 0});
        break;
    default:
        if (asked.does >= ACTION_TOOL && asked.does < ACTION_LAYER &&
            tool_describe((tool)(asked.does - ACTION_TOOL)).word)
            take_tool(view, (tool)(asked.does - ACTION_TOOL));
        break;
    }
}

bool editor_act(scene *view, gesture asked, bool *quit) {
    if (!scene_editing(view) && asked.does != ACTION_EDIT) return false;
    if (view->edit.asking) {
        answer(view, asked.does, quit);
        return true;
    }
    if (is_for_looking(view, asked.does)) return false;
    if (!asked.does || action_is_held(asked.does)) return true; /* such as Shift */
    editor_release(view);
    if (!form_act(view, asked)) act(view, asked);
    return true;
}
