#include "tools/viewer/following.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "tools/viewer/panels.h"

/* In seconds of real time. */
static const double LOOK_AGAIN = 0.05, TRY_AGAIN = 0.5, QUIET_AFTER = 1, MOST_WORK = 0.03;

/* A game writes five or six ticks at a time. They are played out evenly, and any more than the
 * cushion are hurried through, or else skipped. */
enum { CUSHION = 6, LONGEST_HURRY = SKULK_TICKS_PER_SECOND };

enum { RESYNC_TICKS = 2 * SKULK_TICKS_PER_SECOND };

bool following_shows_game(const scene *view) {
    return view->follow.game && view->follow.game == view->test->world;
}

static bool is_read_through(const following *f) {
    return f->game && f->feed.state != SKULK_FEED_BEHIND;
}

static void note_trouble(following *f, const char *trouble) {
    if (!trouble) trouble = "";
    if (*trouble && strcmp(trouble, f->trouble) != 0) fprintf(stderr, "%s\n", trouble);
    SDL_strlcpy(f->trouble, trouble, sizeof f->trouble);
}

static void drop_game(scene *view) {
    if (!following_shows_game(view)) skulk_world_destroy(view->follow.game);
    view->follow.game = NULL;
    view->follow.feed = (skulk_feed){.rewound = -1};
}

bool following_begin(scene *view) {
    const viewer_def *def = view->test->def;
    view->follow =
        (following){.present = true,
                    .stop_at = def->at < 0 ? -1 : (int)lround(def->at * SKULK_TICKS_PER_SECOND),
                    .news_at = skulk_clock_seconds()};
    return shared_files_open(&view->follow.files, view->test);
}

void following_end(scene *view) {
    drop_game(view);
    shared_files_close(&view->follow.files, view->test);
}

/* ---- Reading ---- */

static void open_game(scene *view) {
    following *f = &view->follow;
    const viewer_def *def = view->test->def;
    if (skulk_clock_seconds() < f->next_open) return;
    skulk_error error = {""};
    skulk_status status =
        def->open(def->user, (viewer_request){.to_follow = true}, &f->game, &error);
    f->hopeless = status != SKULK_OK && status != SKULK_NOT_YET;
    f->next_open = skulk_clock_seconds() + (f->hopeless ? TRY_AGAIN : LOOK_AGAIN);
    if (status != SKULK_OK) note_trouble(f, error.message);
}

/* A keyframe that will not load leaves no world. A later one may, once the file has grown. */
static void lose_world(scene *view, skulk_world *lost) {
    following *f = &view->follow;
    playtest *test = view->test;
    char why[sizeof f->trouble];
    snprintf(why, sizeof why, "%.200s: %.600s", test->def->title, skulk_world_error(lost));
    note_trouble(f, why);
    if (lost == f->game) {
        f->shunned = f->feed.size;
        f->next_open = skulk_clock_seconds() + TRY_AGAIN;
        drop_game(view);
    }
    if (lost != test->world) return;
    playtest_adopt(test, NULL);
    scene_survey(view);
    test->stopped = view->paused = view->time.bound = false;
    f->present = true;
}

static void heed_rewind(scene *view, int was) {
    char time[32];
    int tick = view->follow.feed.rewound;
    format_time(time, sizeof time, tick);
    playtest_announce(view->test, "The game has gone back to %s", time);
    if (view->follow.present)
        view->follow.catching_up = true;
    else if (was >= tick || view->time.bound)
        travel_stop_at(view, SDL_min(view->time.bound ? view->time.goal : was, tick));
}

static void read_on(scene *view) {
    following *f = &view->follow;
    double deadline = skulk_clock_seconds() + MOST_WORK;
    do {
        int64_t size = f->feed.size;
        int was = skulk_world_tick(f->game);
        if (skulk_world_read_on(f->game, &f->feed) != SKULK_OK) {
            lose_world(view, f->game);
            return;
        }
        if (size && f->feed.size != size) f->news_at = skulk_clock_seconds();
        if (f->feed.rewound >= 0 && following_shows_game(view)) heed_rewind(view, was);
    } while (f->feed.state == SKULK_FEED_BEHIND && skulk_clock_seconds() < deadline);

    if (f->feed.state == SKULK_FEED_BEHIND) return;
    if (f->feed.size != f->shunned) {
        f->shunned = 0;
        note_trouble(f, f->feed.trouble);
    }
    f->games_scripts = f->feed.scripts;
    if (f->feed.state == SKULK_FEED_LEFT) {
        f->present = false;
        view->test->replaying = skulk_world_tick(f->game) < playtest_timeline(view->test).last;
        playtest_announce(view->test, "This is a branch, which the game knows nothing of");
        drop_game(view);
    } else if (f->feed.state == SKULK_FEED_REPLACED) {
        f->replaced = true;
        f->news_at = skulk_clock_seconds();
        drop_game(view);
    }
}

void following_report(scene *view) {
    skulk_world *world = view->test->world;
    uint64_t hash;
    if (!following_shows_game(view) || playtest_timeline(view->test).lacking ||
        skulk_world_hash(world, &hash) != SKULK_OK || hash == view->follow.reported)
        return;
    view->follow.reported = hash;
    printf("At tick %d the hash is %016" PRIx64 "\n", skulk_world_tick(world), hash);
    fflush(stdout);
}

static void listen_for_silence(scene *view) {
    following *f = &view->follow;
    bool heard_lately = skulk_clock_seconds() < f->news_at + QUIET_AFTER;
    if (heard_lately) f->quiet = false;
    if (heard_lately || f->quiet || !is_read_through(f)) return;
    skulk_timeline line;
    skulk_world_timeline(f->game, &line);
    if (f->present && (!following_shows_game(view) || line.now < line.last)) return;
    f->quiet = true;
    char time[32];
    format_time(time, sizeof time, line.last);
    if (!*f->trouble)
        playtest_announce(view->test, "The game has written nothing since %s%s", time,
                          f->feed.size > f->feed.read ? ", where it broke off in mid-write" : "");
    if (f->present) following_report(view);
}

/* ---- The present ---- */

/* The camera and the selection carry over. */
static void show_game(scene *view) {
    following *f = &view->follow;
    const char *selected = scene_selected_name(view);
    if (selected) {
        SDL_strlcpy(f->selected, selected, sizeof f->selected);
        view->awaited = f->selected;
    }
    bool tracked = view->followed.id != 0, first = !view->test->world;
    overview shown = view->overview;
    if (first || f->replaced)
        playtest_announce(view->test, first ? "Following %s" : "Following the new run in %s",
                          view->test->def->title);
    playtest_adopt(view->test, f->game);
    f->replaced = f->quiet = false;
    f->offered_scripts = 0;
    f->resynced_at = 0;
    f->catching_up = true;
    scene_survey(view);
    scene_select(view, (skulk_agent){0});
    view->followed = view->selected;
    if (f->stop_at < 0) playtest_seek(view->test, playtest_timeline(view->test).last, MOST_WORK);
    view->test->first_tick = playtest_timeline(view->test).last;
    scene_select_awaited(view);
    if (tracked) view->followed = view->selected;
    view->overview = shown;
}

static void step_along(scene *view, int last, double seconds) {
    playtest *test = view->test;
    double start = skulk_clock_seconds(), deadline = start + MOST_WORK;
    view->ticks_due = fmax(view->ticks_due + seconds * SKULK_TICKS_PER_SECOND,
                           last - skulk_world_tick(test->world) - CUSHION);
    while (view->ticks_due >= 1 && skulk_world_tick(test->world) < last && !view->paused &&
           !playtest_over(test, test->def->seconds) && start < deadline) {
        playtest_step(test);
        double end = skulk_clock_seconds();
        pace_note_tick(&view->rate, end - start);
        start = end;
        travel_pass(view);
        view->ticks_due--;
    }
    view->ticks_due = fmin(view->ticks_due, 1);
}

static void keep_up(scene *view, double seconds) {
    following *f = &view->follow;
    skulk_timeline line = playtest_timeline(view->test);
    /* What has strayed would drift ever further, so it starts again from each keyframe. */
    bool adrift = line.strayed && line.now >= f->resynced_at + RESYNC_TICKS;
    if (adrift) {
        f->resynced_at = line.now;
        playtest_seek(view->test, line.now, MOST_WORK);
    } else if (line.now < line.last && (f->catching_up || line.last - line.now > LONGEST_HURRY)) {
        playtest_seek(view->test, line.last, MOST_WORK);
        f->catching_up = skulk_world_tick(view->test->world) < line.last;
        fault_log_update(&view->test->log, view->test->world, true);
    } else {
        f->catching_up = false;
        step_along(view, line.last, seconds);
    }
}

static void stay_in_present(scene *view, double seconds) {
    following *f = &view->follow;
    if (is_read_through(f) && !following_shows_game(view) && !f->shunned) show_game(view);
    view->test->replaying = false;
    if (!following_shows_game(view) || view->test->stopped) return;
    if (f->stop_at >= 0 && playtest_timeline(view->test).last >= f->stop_at) {
        travel_stop_at(view, f->stop_at);
        f->stop_at = -1;
    } else if (scene_running(view) && !view->time.bound) {
        keep_up(view, seconds);
    }
    view->test->replaying = !f->present;
}

/* ---- The past ---- */

/* Where the scripts for a branch come from: the folders, or else the game's latest reload. */
static skulk_world *source_of_scripts(const following *f, uint64_t *digest) {
    bool from_files = shared_files_apply(&f->files);
    *digest = from_files ? skulk_world_origin(f->files.world).scripts : f->games_scripts;
    return from_files ? f->files.world : is_read_through(f) ? f->game : NULL;
}

/* A script saved in the past is a question about what follows, so that plays at once. */
static void heed_new_scripts(scene *view) {
    following *f = &view->follow;
    uint64_t before = f->wanted_scripts;
    source_of_scripts(f, &f->wanted_scripts);
    if (before && f->wanted_scripts != before && view->test->replaying &&
        !playtest_timeline(view->test).lacking)
        view->paused = false;
}

bool following_may_step(scene *view) {
    following *f = &view->follow;
    playtest *test = view->test;
    skulk_timeline line = playtest_timeline(test);
    if (following_shows_game(view) && line.now >= line.last) {
        f->present = !view->paused;
        return false;
    }
    uint64_t wanted, had = f->offered_scripts;
    skulk_world *source = source_of_scripts(f, &wanted);
    if (!had) had = skulk_world_origin(test->world).scripts;
    if (!source || line.lacking || wanted == had) return true;
    f->offered_scripts = wanted;
    playtest_expect(test, skulk_world_use_scripts_of(test->world, source));
    return true;
}

void following_update(scene *view, double seconds) {
    following *f = &view->follow;
    playtest *test = view->test;
    if (test->stopped) lose_world(view, test->world);
    if (!f->game) open_game(view);
    if (f->game) read_on(view);
    shared_files_update(&f->files, test, is_read_through(f) ? f->game : NULL, f->games_scripts);
    heed_new_scripts(view);
    if (view->paused) f->present = false;
    if (f->present)
        stay_in_present(view, seconds);
    else if (following_shows_game(view))
        test->replaying = true;
    if (test->stopped) lose_world(view, test->world);
    listen_for_silence(view);
}

bool following_forbids(action asked) {
    return asked == ACTION_RESTART || asked == ACTION_START_HERE || asked == ACTION_QUICK_LOAD ||
           asked == ACTION_EDIT;
}

bool following_act(scene *view, action asked) {
    following *f = &view->follow;
    if (following_forbids(asked))
        notices_post(&view->test->notices, NOTICE_VIEWER, "%s is up to the game",
                     asked == ACTION_EDIT ? "The level" : "Starting again");
    if (asked != ACTION_END) return following_forbids(asked);
    view->time.bound = view->time.under_way = view->paused = false;
    view->time.loop_from = view->time.loop_to;
    view->speed = 1;
    f->present = f->catching_up = true;
    f->stop_at = -1;
    return true;
}
