#include "tools/viewer/live.h"

#include <math.h>
#include <stdio.h>

#include "tools/viewer/controls.h"
#include "tools/viewer/keeping.h"
#include "tools/viewer/meddling.h"
#include "tools/viewer/rest.h"
#include "tools/viewer/screenshot.h"
#include "tools/viewer/ui/window.h"

/* In seconds of real time. */
static const double RELOAD_EVERY = 0.025, REOPEN_EVERY = 0.08, HINT_SHOWN = 9;
static const double MOST_TICKING = 0.025;     /* in one frame; past that the world runs slow */
static const double LONGEST_FRAME = 0.25;     /* a longer stall is not caught up with */
static const double RESTING_FRAME = 1.0 / 60; /* between looks for input, while nothing is drawn */

typedef struct live {
    playtest *test;
    window shown;
    scene view;
    controls input;
    rest idle;
    double next_reload;
    bool failed;
    viewer_def def;             /* once another file has been opened... */
    char file[SKULK_PATH_ROOM]; /* ...which is this */
    int warned_of; /* the revision of the unsaved edits that opening one would lose, plus 1 */
} live;

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* The camera and the selection carry over, since a restart is usually for another look. */
static bool open_world(live *run, const char *save) {
    char selected[256] = "";
    skulk_agent_state state;
    if (scene_agent(&run->view, run->view.selected, &state))
        snprintf(selected, sizeof selected, "%s", state.name);
    viewer_request wanted = save ? (viewer_request){.save = save} : editor_request(&run->view.edit);
    if (!playtest_open(run->test, wanted)) return false;

    skulk_world *world = run->test->world;
    skulk_agent same = world ? skulk_world_find_agent(world, selected) : (skulk_agent){0};
    overview shown = run->view.overview;
    scene_survey(&run->view);
    scene_select(&run->view, same);
    run->view.overview = shown;
    if (run->view.followed.id) run->view.followed = same;
    run->input.hands = (pilot){0};
    return true;
}

static bool may_drop_edits(live *run) {
    skulk_draft draft = editor_draft(&run->view.edit);
    if (!draft.unsaved || run->warned_of == draft.revision + 1) return true;
    run->warned_of = draft.revision + 1;
    playtest_announce(run->view.test,
                      "%s has unsaved edits. Save them in the editor, or open again to lose them",
                      draft.path);
    return false;
}

static void begin_scene(live *run) {
    const playtest *test = run->test;
    run->view.live = true;
    run->view.mode = CAMERA_FOLLOW;
    run->view.hint_seconds =
        test->replaying || test->def->follows || test->def->at >= 0 ? 0 : HINT_SHOWN;
    travel_begin(&run->view);
}

/* As if the viewer had been started for that file, with the layers that are shown now. */
static void open_other(live *run, const char *file) {
    scene *view = &run->view;
    playtest *test = run->test;
    if (scene_editing(view)) editor_toggle(view);
    bool shown = following_shows_game(view);
    if (!may_drop_edits(run) || !playtest_open(test, (viewer_request){.other = file})) {
        if (view->typing.purpose == ACTION_OPEN) prompt_replace(&view->typing, file);
        return;
    }
    if (shown) view->follow.game = NULL; /* it has just been destroyed */
    SDL_strlcpy(run->file, file, sizeof run->file);
    run->def = *test->def;
    run->def.title = run->file;
    run->def.look = (viewer_look){.layers = view->layers};
    run->def.bot_plays = run->def.follows = false;
    run->def.at = -1;
    test->def = &run->def;
    run->warned_of = 0;

    pointer mouse = {.at = view->mouse.at, .present = view->mouse.present};
    prompt_close(&view->typing);
    playtest_close(&view->edit.preview);
    scene_close(view);
    *view = scene_of(test);
    view->mouse = mouse;
    run->input.hands = (pilot){0};
    begin_scene(run);
    window_entitle(&run->shown, file);
    playtest_announce(test, "Opened %s", file);
}

static void reopen(live *run, action how) {
    scene *view = &run->view;
    skulk_place cursor = scene_floor_at(view, view->mouse.at);
    if (!open_world(run, how == ACTION_QUICK_LOAD ? QUICK_SAVE : NULL) || !run->test->world) return;
    if (how == ACTION_QUICK_LOAD) playtest_announce(run->test, "Loaded " QUICK_SAVE);
    if (how == ACTION_START_HERE) meddle_move(view, skulk_world_player(run->test->world), cursor);
}

static bool reload(live *run) {
    if (!playtest_reload(run->view.test)) return false;
    scene_measure(&run->view);
    run->idle.stirred = true;
    return true;
}

/* A script saved in the past is a question about what follows, so that plays at once. */
static void watch_scripts(live *run) {
    if (now() < run->next_reload || run->test->stopped || run->view.time.bound ||
        scene_follows(&run->view))
        return;
    if (scene_editing(&run->view)) {
        if (!run->view.edit.pressed) reload(run);
    } else if (!run->test->world) {
        run->failed = !open_world(run, NULL);
    } else if (!playtest_timeline(run->test).lacking && reload(run)) {
        if (run->test->replaying) run->view.paused = false;
    }
    run->next_reload = now() + (run->test->world ? RELOAD_EVERY : REOPEN_EVERY);
}

static bool can_tick(const live *run) {
    return run->test->world && !run->view.time.bound && !run->view.follow.present &&
           !playtest_over(run->test, run->test->def->seconds);
}

static void tick(live *run) {
    if (!scene_follows(&run->view))
        pilot_drive(&run->input.hands, controls_grip(&run->input), run->test,
                    scene_driven(&run->view));
    else if (!following_may_step(&run->view))
        return;
    double start = now();
    playtest_step(run->test);
    pace_note_tick(&run->view.rate, now() - start);
    travel_pass(&run->view);
    controls_arrive(&run->input);
    watch_scripts(run);
}

static void advance(live *run, double seconds) {
    scene *view = &run->view;
    if (!scene_running(view) || view->follow.present || pace_gives_way(&view->rate)) return;

    double deadline = now() + MOST_TICKING;
    view->ticks_due += seconds * view->speed * SKULK_TICKS_PER_SECOND;
    while (view->ticks_due >= 1 && !view->paused && can_tick(run) && now() < deadline) {
        tick(run);
        view->ticks_due--;
    }
    view->ticks_due = fmin(view->ticks_due, 1);
}

static double speed_asked(const live *run) {
    return scene_running(&run->view) && can_tick(run) ? run->view.speed : 0;
}

static bool write_screenshot(live *run, const char *file) {
    skulk_error error;
    bool written = screenshot_write(&run->view, &run->shown.out, file,
                                    file == run->test->def->screenshot, &error);
    if (written) {
        playtest_announce(run->view.test, "Wrote %s", file);
    } else {
        run->test->write_failed = true;
        fprintf(stderr, "%s\n", error.message);
        notices_post(&run->test->notices, NOTICE_VIEWER, "%s", error.message);
    }
    return written;
}

static void carry_out_requests(live *run, bool may_step) {
    controls *input = &run->input;
    if (input->step && may_step && can_tick(run)) tick(run);
    if (input->screenshot) {
        controls_settle(input);
        controls_arrive(input);
        write_screenshot(run, unused_name(".png").text);
    }
    if (input->reopen == ACTION_OPEN)
        open_other(run, input->file);
    else if (input->reopen)
        reopen(run, input->reopen);
    input->step = input->screenshot = false;
    input->reopen = ACTION_NONE;
}

static void read_input(live *run) {
    controls *input = &run->input;
    if (window_layout_switched(&run->shown)) {
        keys_follow_layout();
        run->idle.stirred = true;
    }
    /* A held key can ask for steps faster than they can be taken. */
    double last_step = now() + LONGEST_FRAME;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        run->idle.stirred |= !gamepad_is_noise(&event);
        controls_handle(input, &event, run->shown.points_per_unit);
        bool repeated = event.type == SDL_KEYDOWN && event.key.repeat;
        carry_out_requests(run, !repeated || now() < last_step);
    }
    controls_settle(input);
    controls_arrive(input);
}

static bool draw(live *run, double seconds) {
    scene_select_awaited(&run->view);
    if (!rest_wants_frame(&run->idle, &run->view, seconds) || !window_needs_frame(&run->shown))
        return true;
    if (!window_begin_frame(&run->shown)) return false;
    scene_draw(&run->view, &run->shown.out);
    window_end_frame(&run->shown);
    return true;
}

/* False if the window fails. */
static bool loop(live *run) {
    double last = now(), seconds = 0;
    while (!run->input.quit) {
        bool over = run->failed ||
                    (!run->view.time.bound && playtest_over(run->test, run->test->def->seconds));
        if (over && !scene_editing(&run->view)) editor_ask_to_quit(&run->view, &run->input.quit);
        if (run->input.quit) break;
        if (!draw(run, seconds)) return false;
        double frame = rest_has_begun(&run->idle) ? RESTING_FRAME : window_frame_time(&run->shown);
        /* Where presenting has waited for the display already, this adds nothing. */
        double spare = last + frame - now();
        if (spare > 0.002) SDL_Delay((Uint32)(spare * 1000));

        double start = now();
        seconds = fmin(start - last, LONGEST_FRAME);
        pace_note_frame(&run->view.rate, start - last, speed_asked(run));
        last = start;
        read_input(run);
        watch_scripts(run);
        advance(run, seconds);
        if (scene_follows(&run->view)) following_update(&run->view, seconds);
        scene_age(&run->view, seconds);
    }
    return true;
}

int live_play(playtest *test) {
    const viewer_def *first = test->def;
    live run = {.test = test, .view = scene_of(test)};
    run.input.view = &run.view;
    if (first->follows && !following_begin(&run.view)) return VIEWER_FAILED;
    begin_scene(&run);

    keys_follow_layout();
    /* The keyboard and the mouse are enough, should this fail. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);

    int status = VIEWER_FAILED;
    bool opened = window_open(&run.shown, test->def->title);
    controls_attach(&run.input);
    if (!opened || !loop(&run)) {
        fprintf(stderr, "cannot show the window: %s\n", SDL_GetError());
    } else if (!run.failed) {
        following_report(&run.view);
        status = playtest_verdict(test);
        const char *file = test->def->screenshot;
        if (file && !test->stopped && !write_screenshot(&run, file)) status = VIEWER_FAILED;
    }
    controls_detach(&run.input);
    playtest_close(&run.view.edit.preview);
    scene_close(&run.view);
    window_close(&run.shown);
    test->def = first;
    return status;
}
