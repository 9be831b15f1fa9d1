#include "tools/viewer/editor/editor.h"

#include <string.h>

#include "tools/viewer/scene.h"

skulk_piece_kind tool_adds(tool which) {
    if (which <= TOOL_PAINT || which == TOOL_PROBE) return SKULK_PIECE_NONE;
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
                                     "Del takes it away."}};
    return tool_adds(which) ? skulk_piece_describe(tool_adds(which)) : OWN[which];
}

static const struct {
    const char *name;
    char symbol;
} BRUSHES[] = {{"wall", '#'},  {"floor", '.'}, {"low cover", '='}, {"window", 'o'},
               {"grass", '"'}, {"door", '+'},  {"open door", '/'}, {"open air", '_'}};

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
    if (which == TOOL_PAINT) return index < COUNT_OF(BRUSHES) ? BRUSHES[index].name : NULL;
    return skulk_world_choice(edit->preview.world, tool_adds(which), index);
}

char editor_brush(const editor *edit) {
    return BRUSHES[edit->choices[TOOL_PAINT]].symbol;
}

/* ---- Opening and leaving ---- */

/* A level most likely wants more of whoever it listed last. */
static void choose_like_last_spawn(editor *edit) {
    skulk_draft draft = editor_draft(edit);
    skulk_agent_state last = {.size = sizeof last};
    if (draft.count == 0 || skulk_agent_get(edit->preview.world,
                                            draft.pieces[draft.count - 1].agent, &last) != SKULK_OK)
        return;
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

bool editor_apply(scene *view, skulk_edit wanted) {
    editor *edit = &view->edit;
    char before[1024];
    SDL_strlcpy(before, editor_draft(edit).path, sizeof before);
    bool done = playtest_expect(view->test, skulk_draft_edit(view->test->world, &wanted));
    bool repainted = wanted.action == SKULK_EDIT_SETTLE || wanted.action >= SKULK_EDIT_ADD_STOREY;
    if (repainted) storeys_measure(view);
    storeys_show(view, view->storeys.shown); /* undoing may have taken it away */
    if (!done) return false;
    skulk_draft draft = editor_draft(edit);
    if (draft.newest.kind) edit->selected = draft.newest;
    if (wanted.action < SKULK_EDIT_UNDO && strcmp(before, draft.path) != 0)
        playtest_announce(view->test, "To leave the original as it is, saving will write %s",
                          draft.path);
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

/* The pieces' numbers may change, so nothing stays selected. */
static void reshape(scene *view, skulk_edit_action how) {
    editor *edit = &view->edit;
    edit->joining = false;
    if (editor_apply(view, (skulk_edit){how, .piece = edit->selected}))
        edit->selected = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
}

static void add_storey(scene *view) {
    if (!editor_apply(view, (skulk_edit){.action = SKULK_EDIT_ADD_STOREY})) return;
    storeys_show(view, SKULK_MOST_STOREYS);
    playtest_announce(view->test, "Added storey %d. It is open air until you paint a floor",
                      view->storeys.count);
}

static void choose_next(editor *edit) {
    int *choice = &edit->choices[edit->tool];
    *choice = editor_choice(edit, edit->tool, *choice + 1) ? *choice + 1 : 0;
}

static void take_tool(editor *edit, tool wanted) {
    edit->tool = wanted;
    edit->joining = false;
    bool goes_on = wanted == TOOL_PATH && edit->selected.kind == SKULK_PIECE_WAYPOINT;
    if (wanted != TOOL_SELECT && !goes_on)
        edit->selected = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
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
    case ACTION_DISMISS:
        edit->selected = (skulk_piece_id){.kind = SKULK_PIECE_NONE};
        edit->joining = false;
        break;
    case ACTION_ADD_STOREY: add_storey(view); break;
    case ACTION_NEXT_CHOICE: choose_next(edit); break;
    case ACTION_CHOOSE: edit->choices[edit->tool] = (int)asked.value; break;
    case ACTION_UNDO: reshape(view, SKULK_EDIT_UNDO); break;
    case ACTION_REDO: reshape(view, SKULK_EDIT_REDO); break;
    case ACTION_SAVE_LEVEL: save(view); break;
    case ACTION_DELETE:
        if (edit->tool == TOOL_PROBE) edit->probing = false;
        if (edit->selected.kind) reshape(view, SKULK_EDIT_DELETE);
        break;
    case ACTION_SET_KEY:
        if (!edit->selected.kind) break;
        prompt_open(&view->typing, ACTION_SET_KEY, (skulk_place){0, 0, 0});
        if (asked.subject) prompt_append(&view->typing, asked.subject);
        break;
    default:
        if (asked.does >= ACTION_TOOL && asked.does < ACTION_LAYER &&
            tool_describe((tool)(asked.does - ACTION_TOOL)).word)
            take_tool(edit, (tool)(asked.does - ACTION_TOOL));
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
    act(view, asked);
    return true;
}
