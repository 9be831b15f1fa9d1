#include "tools/viewer/editor/form.h"

#include <stdio.h>
#include <string.h>

#include "tools/viewer/scene.h"

int form_fields(const scene *view, int subject, const skulk_draft_field **fields) {
    int count;
    *fields = NULL;
    skulk_draft_fields(view->test->world, editor_subject(view, subject), fields, &count);
    return count;
}

static const skulk_draft_field *find_field(const scene *view, int subject, const char *path) {
    const skulk_draft_field *fields;
    for (int i = 0, count = form_fields(view, subject, &fields); i < count; i++)
        if (strcmp(fields[i].path, path) == 0) return &fields[i];
    return NULL;
}

bool form_is_at(const form *typing, int subject, const char *path) {
    return typing->open && typing->subject == subject && strcmp(typing->path, path) == 0;
}

static bool is_unchanged(const form *typing, const skulk_draft_field *field) {
    return strcmp(typing->box.text, field->text ? field->text : "") == 0;
}

bool form_suggests(const form *typing, const skulk_draft_field *field, const char *offered) {
    return is_unchanged(typing, field) || *typing->error.message ||
           strstr(offered, typing->box.text);
}

static void open_field(scene *view, int subject, const skulk_draft_field *field) {
    form *typing = &view->edit.typing;
    *typing = (form){
        .subject = subject, .revision = editor_draft(&view->edit).revision, .to_reveal = true};
    SDL_strlcpy(typing->path, field->path, sizeof typing->path);
    typing->open = text_box_set(&typing->box, field->text ? field->text : "");
    if (typing->open)
        SDL_StartTextInput();
    else
        playtest_announce(view->test, "That is too long for a field. Change it in a text editor");
}

/* ---- Entering a value ---- */

static bool apply(scene *view, int subject, const skulk_draft_field *field, const char *typed) {
    char line[SKULK_LONGEST_PATH + TEXT_BOX_SIZE + 4];
    snprintf(line, sizeof line, "%s = %s", field->path, typed);
    skulk_edit_action how = field->is_table && *typed ? SKULK_EDIT_ADD_ENTRY : SKULK_EDIT_SET;
    return editor_apply(view,
                        (skulk_edit){how, .piece = editor_subject(view, subject), .text = line});
}

/* The line that the mistake would have been on means nothing to somebody at a field. */
static const char *without_place(const char *message, const char *path) {
    if (strncmp(message, path, strlen(path)) != 0) return message;
    message += strlen(path);
    return message + strspn(message, ":0123456789") + 1;
}

bool form_finish(scene *view) {
    form *typing = &view->edit.typing;
    if (!typing->open) return true;
    const skulk_draft_field *field = find_field(view, typing->subject, typing->path);
    if (typing->revision != editor_draft(&view->edit).revision) {
        playtest_announce(view->test, "The level changed while you typed, so nothing was set");
    } else if (field && !is_unchanged(typing, field) &&
               !apply(view, typing->subject, field, typing->box.text)) {
        SDL_strlcpy(
            typing->error.message,
            without_place(skulk_world_error(view->test->world), editor_draft(&view->edit).path),
            sizeof typing->error.message);
        notices_withdraw(&view->test->notices, NOTICE_VIEWER);
        typing->to_reveal = true;
        return false;
    }
    typing->open = false;
    return true;
}

/* From the field that was open, or else from one end. Past the last, none is open. */
static void step(scene *view, int by, bool from_last_field) {
    const form *typing = &view->edit.typing;
    bool passed = !from_last_field;
    for (int turn = 0; turn < MOST_SUBJECTS; turn++) {
        const skulk_draft_field *fields;
        int subject = by > 0 ? turn : MOST_SUBJECTS - 1 - turn;
        int count = form_fields(view, subject, &fields);
        for (int i = by > 0 ? 0 : count - 1; i >= 0 && i < count; i += by) {
            if (passed && fields[i].form != SKULK_FORM_RECORD) {
                open_field(view, subject, &fields[i]);
                return;
            }
            passed |= subject == typing->subject && strcmp(fields[i].path, typing->path) == 0;
        }
    }
}

/* ---- Keys ---- */

/* True if the key is used up. Those that leave the field, such as Save, go on to do their job. */
static bool press_key(scene *view, const SDL_Event *event) {
    form *typing = &view->edit.typing;
    SDL_Keysym key = event->key.keysym;
    action meant = event->type == SDL_KEYDOWN ? keys_action(key, true) : ACTION_NONE;
    SDL_Keycode named = event->type == SDL_KEYDOWN ? key.sym : SDLK_UNKNOWN;
    if (meant == ACTION_SAVE_LEVEL || meant == ACTION_EDIT) return !form_finish(view);
    if (meant == ACTION_SCREENSHOT) return false;
    if (meant == ACTION_DISMISS || meant == ACTION_UNDO) {
        typing->open = false;
    } else if (meant == ACTION_SET_KEY) {
        form_finish(view);
    } else if (named == SDLK_TAB || named == SDLK_DOWN || named == SDLK_UP) {
        if (form_finish(view)) step(view, named == SDLK_UP || key.mod & KMOD_SHIFT ? -1 : 1, true);
    } else if (!text_box_type(&typing->box, event)) {
        snprintf(typing->error.message, sizeof typing->error.message,
                 "A field holds %d bytes at most.", TEXT_BOX_SIZE - 1);
    }
    return true;
}

static bool is_own_region(const form *typing, const region *over) {
    bool of_a_field =
        over && (over->on_click == ACTION_OPEN_FIELD || over->on_click == ACTION_CLEAR_FIELD);
    return of_a_field ? form_is_at(typing, (int)over->low, over->subject)
                      : over && over->on_click == ACTION_SUGGEST;
}

bool form_handle(scene *view, const SDL_Event *event) {
    const form *typing = &view->edit.typing;
    if (!scene_editing(view) || !typing->open) return false;
    if (event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT) return press_key(view, event);
    return event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT &&
           !is_own_region(typing, pointer_region(&view->mouse)) && !form_finish(view);
}

/* ---- Clicks ---- */

static void click(scene *view, int subject, const skulk_draft_field *field) {
    form *typing = &view->edit.typing;
    const char *now = field->text ? field->text : field->usual;
    if (form_is_at(typing, subject, field->path)) {
        typing->box.clicked = true;
        typing->box.click_x = view->mouse.at.x;
    } else if (field->form == SKULK_FORM_SWITCH) {
        apply(view, subject, field, now && strcmp(now, "true") == 0 ? "false" : "true");
    } else {
        open_field(view, subject, field);
    }
}

static void suggest(scene *view, int index) {
    form *typing = &view->edit.typing;
    const skulk_draft_field *field =
        typing->open ? find_field(view, typing->subject, typing->path) : NULL;
    if (field && index < field->choice_count && text_box_set(&typing->box, field->choices[index]))
        form_finish(view);
}

bool form_act(scene *view, gesture asked) {
    int subject = (int)asked.value;
    bool on_a_field = asked.does == ACTION_OPEN_FIELD || asked.does == ACTION_CLEAR_FIELD;
    const skulk_draft_field *field = on_a_field ? find_field(view, subject, asked.subject) : NULL;
    if (field && asked.does == ACTION_OPEN_FIELD) {
        click(view, subject, field);
    } else if (field) {
        view->edit.typing.open = false;
        apply(view, subject, field, "");
    } else if (asked.does == ACTION_SUGGEST) {
        suggest(view, (int)asked.value);
    } else if (asked.does == ACTION_FIRST_FIELD) {
        step(view, 1, false);
    } else {
        return on_a_field;
    }
    return true;
}
