#include "tools/viewer/controls.h"

#include <math.h>
#include <stdio.h>

#include "tools/viewer/keeping.h"
#include "tools/viewer/meddling.h"
#include "tools/viewer/stage/crowd.h"

static const double SLOWEST = 0.125, FASTEST = 16, ZOOM_STEP = 1.2;
static const float DRAG_SLACK = 4, SCROLL_STEP = 40;

static void zoom(scene *view, point anchor, double steps) {
    skulk_agent followed =
        view->followed.id ? view->followed : skulk_world_player(view->test->world);
    skulk_agent_state subject;
    if (view->mode == CAMERA_FOLLOW && scene_agent(view, followed, &subject))
        anchor = camera_to_window(&view->eye, (skulk_point){subject.x, subject.y});
    else
        view->mode = CAMERA_FREE;
    camera_zoom_about(&view->eye, view->level, anchor, pow(ZOOM_STEP, steps));
    view->close_zoom = view->eye.zoom;
    pace_note_camera_move(&view->rate);
}

static void follow(scene *view, skulk_agent agent) {
    view->mode = CAMERA_FOLLOW;
    view->followed = agent;
    storeys_show_agent(view, agent.id ? agent : skulk_world_player(view->test->world));
    pace_note_camera_move(&view->rate);
}

static void toggle_follow(scene *view) {
    if (view->mode == CAMERA_FOLLOW && view->followed.id == view->selected.id)
        view->mode = CAMERA_FREE;
    else
        follow(view, view->selected);
}

/* A second press goes back to following, as closely as before. */
static void toggle_fit(scene *view) {
    if (view->mode == CAMERA_FIT)
        follow(view, view->followed);
    else
        view->mode = CAMERA_FIT;
    pace_note_camera_move(&view->rate);
}

static bool out_of_view(const scene *view, skulk_agent agent) {
    skulk_agent_state state;
    return scene_agent(view, agent, &state) &&
           !rect_holds(view->eye.frame,
                       camera_to_window(&view->eye, (skulk_point){state.x, state.y}));
}

static void select_and_show(scene *view, skulk_agent agent) {
    scene_select(view, agent);
    if (view->mode == CAMERA_FOLLOW || out_of_view(view, agent)) follow(view, agent);
}

static void select_next(scene *view) {
    const skulk_world *world = view->test->world;
    skulk_agent next = skulk_world_next_agent(world, view->selected);
    if (!next.id) next = skulk_world_next_agent(world, next);
    select_and_show(view, next);
}

/* Nobody wants to steer a player that they cannot see. */
static void show_driven(scene *view) {
    if (out_of_view(view, scene_driven(view))) follow(view, (skulk_agent){0});
    storeys_show_agent(view, scene_driven(view));
}

static void play(controls *input, action pressed) {
    scene *view = input->view;
    if (view->help_open) return;
    if (pressed >= ACTION_UP && pressed <= ACTION_RIGHT) show_driven(view);
    skulk_place aim;
    pilot_press(&input->hands, pressed, scene_aim(view, &aim) ? &aim : NULL);
}

static void turn_page(scene *view) {
    if (!view->selected.id)
        select_next(view);
    else if (view->overview)
        scene_toggle_overview(view, view->overview);
    else
        scene_show_page(view, (view->page + 1) % PAGES);
}

void controls_arrive(controls *input) {
    if (!scene_editing(input->view) && travel_arrive(input->view)) input->hands = (pilot){0};
}

static void act_on_world(controls *input, gesture asked) {
    scene *view = input->view;
    action pressed = asked.does;
    if (storeys_act(view, asked) || travel_act(view, asked)) return;
    /* Whatever follows is meant for the moment that was asked for. */
    if (!view->time.under_way) controls_arrive(input);
    if (meddle(view, asked) || keep(view, pressed)) return;
    switch (pressed) {
    case ACTION_PAUSE: view->paused = !view->paused; break;
    case ACTION_STEP:
        view->paused = true;
        input->step = true;
        break;
    case ACTION_SLOWER: view->speed = fmax(view->speed / 2, SLOWEST); break;
    case ACTION_FASTER: view->speed = fmin(view->speed * 2, FASTEST); break;
    case ACTION_RESTART:
    case ACTION_START_HERE:
    case ACTION_QUICK_LOAD: input->reopen = pressed; break;
    case ACTION_PLAYERS_VIEW: view->honest = !view->honest; break;
    case ACTION_NEXT_PAGE: turn_page(view); break;
    case ACTION_SHOW_PAGE: scene_show_page(view, (inspector_page)asked.value); break;
    case ACTION_SHOW_PARAMS:
        snprintf(view->tuned_module, sizeof view->tuned_module, "%s", asked.subject);
        break;
    case ACTION_ZOOM_IN: zoom(view, rect_centre(view->eye.frame), 1); break;
    case ACTION_ZOOM_OUT: zoom(view, rect_centre(view->eye.frame), -1); break;
    case ACTION_FOLLOW: toggle_follow(view); break;
    case ACTION_FIT: toggle_fit(view); break;
    case ACTION_NEXT_AGENT: select_next(view); break;
    case ACTION_SELECT: select_and_show(view, (skulk_agent){(uint32_t)asked.value}); break;
    case ACTION_SHOW_AGENTS: scene_toggle_overview(view, OVERVIEW_AGENTS); break;
    case ACTION_SHOW_LEVEL: scene_toggle_overview(view, OVERVIEW_LEVEL); break;
    default: play(input, pressed); break;
    }
}

static void dismiss(scene *view) {
    if (view->help_open) {
        view->help_open = false;
        return;
    }
    if (travel_cancel(view)) return;
    view->overview = OVERVIEW_NONE;
    scene_select(view, (skulk_agent){0});
    view->followed = view->selected;
}

static void toggle_layer(scene *view, const skulk_overlay *which) {
    view->layers ^= which->layer;
    notices_post(&view->test->notices, NOTICE_VIEWER, "%s %s", which->title,
                 view->layers & which->layer ? "shown" : "hidden");
}

static void ask_to_open(controls *input, const char *file) {
    SDL_strlcpy(input->file, file, sizeof input->file);
    input->reopen = ACTION_OPEN;
}

static void enter_line(controls *input) {
    prompt *line = &input->view->typing;
    if (line->purpose == ACTION_OPEN)
        ask_to_open(input, prompt_previous(line));
    else
        meddle_as_typed(input->view);
}

static void pick(controls *input, int index) {
    scene *view = input->view;
    if (view->offered.purpose != view->typing.purpose || index >= view->offered.count) return;
    const offer *picked = &view->offered.items[index];
    if (view->typing.purpose == ACTION_OPEN && offer_is_folder(picked)) {
        prompt_replace(&view->typing, picked->text);
        return;
    }
    prompt_enter(&view->typing, picked->text);
    enter_line(input);
}

/* An open menu, a wait for a place and a line being typed lie over the editor as well as the
 * playtest. True if that is all that the action was for. */
static bool act_on_top(controls *input, gesture asked) {
    scene *view = input->view;
    bool covered = view->menus.open || view->placing;
    if (asked.does >= ACTION_PAUSE) {
        view->menus.open = NULL;
        view->placing = ACTION_NONE;
    }
    switch (asked.does) {
    case ACTION_DISMISS:
        if (covered || view->help_open || !view->typing.purpose) return covered;
        prompt_close(&view->typing);
        return true;
    case ACTION_EDIT:
        prompt_close(&view->typing);
        travel_cancel(view);
        return false;
    case ACTION_PICK: pick(input, (int)asked.value); return true;
    case ACTION_OPEN: prompt_open(&view->typing, ACTION_OPEN, (skulk_place){0, 0, 0}); return true;
    case ACTION_QUIT: editor_ask_to_quit(view, &input->quit); return true;
    default: return false;
    }
}

static void perform(controls *input, gesture asked) {
    scene *view = input->view;
    action pressed = asked.does;
    if (act_on_top(input, asked) || (scene_follows(view) && following_act(view, pressed)) ||
        editor_act(view, asked, &input->quit))
        return;
    if (pressed >= ACTION_LAYER)
        toggle_layer(view, skulk_overlay_at((int)(pressed - ACTION_LAYER)));
    else if (pressed == ACTION_HELP)
        view->help_open = !view->help_open;
    else if (pressed == ACTION_DISMISS)
        dismiss(view);
    else if (pressed == ACTION_SCREENSHOT)
        input->screenshot = true;
    else if (pressed != ACTION_NONE && view->test->world)
        act_on_world(input, asked);
}

static void act(controls *input, action pressed) {
    perform(input, (gesture){.does = pressed});
}

static void press_key(controls *input, const SDL_KeyboardEvent *key) {
    action pressed = keys_action(key->keysym, scene_editing(input->view));
    bool repeats = pressed == ACTION_STEP || pressed == ACTION_ZOOM_IN ||
                   pressed == ACTION_ZOOM_OUT || pressed == ACTION_UNDO || pressed == ACTION_REDO ||
                   (pressed >= ACTION_STEP_BACK && pressed <= ACTION_NEXT_MARKER);
    /* Alt+Tab and the like are meant for the desktop. */
    if (key->keysym.mod & KMOD_GUI || (key->keysym.mod & KMOD_LALT && !pressed)) return;
    input->view->by_gamepad = false;
    input->key_spent = true;
    if (!key->repeat || repeats) act(input, pressed);
}

static void move_mouse(controls *input, point to) {
    scene *view = input->view;
    if (input->grabbed && point_distance(to, input->grabbed_at) > DRAG_SLACK)
        input->dragging = true;
    if (view->mouse.held.on_click) {
        gesture drag = region_gesture(&view->mouse.held, to);
        drag.continues = true;
        perform(input, drag);
    } else if (input->dragging && input->grabbed_agent.id) {
        view->carried = input->grabbed_agent;
    } else if (input->dragging) {
        view->mode = CAMERA_FREE;
        view->eye.shift.x += to.x - input->grabbed_at.x;
        view->eye.shift.y += to.y - input->grabbed_at.y;
        input->grabbed_at = to;
        pace_note_camera_move(&view->rate);
    }
    if (point_distance(to, view->mouse.at) > DRAG_SLACK) view->by_gamepad = false;
    view->mouse.at = to;
    view->mouse.present = true;
    editor_trace(view);
}

/* Its key does it at the pointer, which is of no use while that is on a menu. */
static bool needs_a_place(action which) {
    return which == ACTION_NOISE || which == ACTION_SPAWN || which == ACTION_START_HERE;
}

/* On the timeline, the right button drags out a loop. */
static void press_region(controls *input, region pressed, int which) {
    scene *view = input->view;
    const binding *was_open = view->menus.open;
    bool on_timeline = pressed.on_click == ACTION_SCRUB;
    if (which == SDL_BUTTON_RIGHT && on_timeline)
        pressed.on_click = ACTION_MARK_LOOP;
    else if (which != SDL_BUTTON_LEFT)
        return;
    if (pressed.high > pressed.low) view->mouse.held = pressed;
    view->time.scrubbing = on_timeline;
    view->menus.open = NULL;
    if (pressed.on_click == ACTION_MENU)
        menus_toggle(view, (int)pressed.low, was_open);
    else if (needs_a_place(pressed.on_click))
        view->placing = pressed.on_click;
    else
        perform(input, region_gesture(&pressed, view->mouse.at));
}

/* A click fires only while the right button aims, so that one meant to select never does. */
static void press_mouse(controls *input, int which) {
    scene *view = input->view;
    const region *over = pointer_region(&view->mouse);
    view->by_gamepad = false;
    if (over) {
        press_region(input, *over, which);
    } else if (view->menus.open || view->placing) {
        act(input, which == SDL_BUTTON_LEFT && !view->menus.open ? view->placing : ACTION_DISMISS);
    } else if (scene_editing(view)) {
        input->grabbed = which != SDL_BUTTON_LEFT || !editor_press(view);
        input->grabbed_at = view->mouse.at;
        input->grabbed_agent = (skulk_agent){0};
    } else if (which == SDL_BUTTON_RIGHT) {
        input->raised = scene_driven(view).id != 0;
    } else if (which == SDL_BUTTON_LEFT && input->raised) {
        input->firing = true;
        act(input, ACTION_AIM);
        act(input, ACTION_FIRE);
    } else if (view->test->world) {
        input->grabbed = true;
        input->grabbed_at = view->mouse.at;
        input->grabbed_agent =
            which == SDL_BUTTON_LEFT && !view->honest ? crowd_pointed_at(view) : (skulk_agent){0};
    }
}

static void release_mouse(controls *input, int which) {
    scene *view = input->view;
    input->firing = view->time.scrubbing = false;
    view->mouse.held = (region){0};
    if (view->carried.id) meddle_move(view, view->carried, scene_floor_at(view, view->mouse.at));
    view->carried = (skulk_agent){0};
    if (scene_editing(view)) {
        if (which == SDL_BUTTON_LEFT) editor_release(view);
        input->grabbed = input->raised = false;
    } else if (which == SDL_BUTTON_RIGHT) {
        input->raised = false;
        return;
    }
    if (which == SDL_BUTTON_LEFT && input->grabbed && !input->dragging)
        scene_select(view, crowd_pointed_at(view));
    input->grabbed = input->dragging = false;
}

static void touch_gamepad(controls *input, const SDL_Event *event) {
    action pressed;
    if (!gamepad_touch(&input->pad, event, &pressed)) return;
    input->view->by_gamepad = true;
    controls_settle(input);
    if (pressed == ACTION_NONE) show_driven(input->view);
    act(input, pressed);
}

static void turn_wheel(scene *view, float steps) {
    const region *over = pointer_region(&view->mouse);
    if (over && over->scroll) *over->scroll -= steps * SCROLL_STEP;
    if (over && over->scroll == &view->place.scroll) view->place.by_hand = true;
    if (!over && view->test->world) zoom(view, view->mouse.at, steps);
}

static bool is_typing(const scene *view) {
    return view->typing.purpose || view->edit.typing.open;
}

/* Keys make text only while text input is on, and SDL reads all of a frame's keys before it hands
 * over the first. So that goes on as soon as SDL reads anything that might open a line or a field.
 * The player's keys and shots leave it off, or walking would bring up an input method. */
static int SDLCALL expect_text(void *context, SDL_Event *event) {
    const controls *input = context;
    bool clicks = event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT;
    if ((!clicks && event->type != SDL_KEYDOWN) || is_typing(input->view)) return 1;
    action pressed =
        clicks ? ACTION_NONE : keys_action(event->key.keysym, scene_editing(input->view));
    /* A full start also drops a dead key's accent, but may show a keyboard on the screen. */
    if (pressed >= ACTION_NOTE && pressed <= ACTION_SPAWN)
        SDL_StartTextInput();
    else if (pressed >= ACTION_PAUSE || (clicks && !input->raised))
        SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
    return 1;
}

/* Stopping throws away any text that is still queued. */
static void stop_expecting_text(const scene *view) {
    if (!is_typing(view) && SDL_IsTextInputActive() && !SDL_HasEvent(SDL_TEXTINPUT))
        SDL_StopTextInput();
}

void controls_attach(controls *input) {
    SDL_StopTextInput();
    SDL_AddEventWatch(expect_text, input);
}

void controls_detach(controls *input) {
    SDL_DelEventWatch(expect_text, input);
}

void controls_handle(controls *input, const SDL_Event *event, float points_per_unit) {
    prompt *line = &input->view->typing;
    bool spent = input->key_spent && event->type == SDL_TEXTINPUT;
    input->key_spent = false;
    if (spent) return;
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        input->view->mouse.shifted = event->key.keysym.mod & KMOD_SHIFT;
    if (line->purpose && (event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT)) {
        input->view->menus.open = NULL;
        if (prompt_type(line, event)) enter_line(input);
        return;
    }
    if (form_handle(input->view, event)) return;
    switch (event->type) {
    case SDL_QUIT: editor_ask_to_quit(input->view, &input->quit); break;
    case SDL_KEYDOWN: press_key(input, &event->key); break;
    case SDL_DROPFILE:
        ask_to_open(input, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_KEYMAPCHANGED: keys_follow_layout(); break;
    case SDL_MOUSEMOTION:
        move_mouse(input, (point){(float)event->motion.x * points_per_unit,
                                  (float)event->motion.y * points_per_unit});
        break;
    case SDL_MOUSEBUTTONDOWN: press_mouse(input, event->button.button); break;
    case SDL_MOUSEBUTTONUP: release_mouse(input, event->button.button); break;
    case SDL_MOUSEWHEEL: turn_wheel(input->view, event->wheel.preciseY); break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        gamepad_plug(&input->pad, &event->cdevice, &input->view->test->notices);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERAXISMOTION: touch_gamepad(input, event); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) input->view->mouse.present = false;
        /* The release may go to another window. */
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
            input->raised = input->firing = false;
        break;
    default: break;
    }
}

grip controls_grip(const controls *input) {
    scene *view = input->view;
    gamepad_state pad = gamepad_read(&input->pad);
    grip now = {.down = (view->typing.purpose ? 0 : keys_held()) | pad.held,
                .stick = pad.move,
                .steering = view->by_gamepad};
    if (input->raised) now.down |= action_bit(ACTION_AIM);
    if (input->firing) now.down |= action_bit(ACTION_FIRE);
    now.pointing = scene_aim(view, &now.at);
    return now;
}

void controls_settle(controls *input) {
    stop_expecting_text(input->view);
    editor_drag(input->view);
    input->view->stick = gamepad_read(&input->pad).aim;
    input->view->aiming = controls_grip(input).down & action_bit(ACTION_AIM);
}
