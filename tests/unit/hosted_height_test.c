/* A game that moves its own bodies, on levels with height. */
#include "packed_world.h"

#include "skulk/tools.h"

#include <math.h>
#include <unistd.h>

static const double TICK = 1.0 / SKULK_TICKS_PER_SECOND;

/* A yard that a low wall splits, with a cellar under it and a gallery along its east end. */
static void put_level(pack *p, const char *links) {
    char text[2048];
    snprintf(text, sizeof text,
             "return { auto_links = false, links = { %s }, storeys = {\n"
             "{ z = -3, map = [[\n"
             "################\n#..............#\n#..............#\n#..............#\n"
             "################]] }, { z = 0, map = [[\n"
             "################\n#...=..........#\n#...=..........#\n#...=..........#\n"
             "################]] }, { z = 3, map = [[\n"
             "################\n#__________....#\n#__________....#\n#__________....#\n"
             "################]] } } }",
             links);
    pack_put(p, "yard.lua", text);
}

static skulk_agent add(skulk_world *world, const char *archetype, skulk_place at, double facing) {
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = archetype;
    def.x = at.x, def.y = at.y, def.z = at.z;
    def.facing = facing;
    skulk_agent made;
    assert_ok(skulk_world_spawn(world, &def, &made));
    return made;
}

static void put(skulk_world *world, skulk_agent who, skulk_place at) {
    skulk_pose pose = skulk_default_pose();
    pose.x = at.x, pose.y = at.y, pose.z = at.z;
    assert_ok(skulk_agent_set_pose(world, who, &pose));
}

static skulk_place place_of(skulk_world *world, skulk_agent who) {
    skulk_agent_state now = state_of(world, who);
    return (skulk_place){now.x, now.y, now.z};
}

static skulk_intent intent_of(skulk_world *world, skulk_agent who) {
    skulk_intent wants = {.size = sizeof wants};
    assert_ok(skulk_agent_get_intent(world, who, &wants));
    return wants;
}

static double distance(skulk_place a, skulk_place b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

static void order_to(skulk_world *world, skulk_agent who, skulk_place goal) {
    char order[128];
    snprintf(order, sizeof order, "{ { go = { %g, %g, %g }, speed = 3 } }", goal.x, goal.y, goal.z);
    assert_ok(skulk_world_send(world, who, "order", order));
}

/* ---- The ways in which a game may move a body ---- */

typedef enum manner { KEEPS_TO_NEXT, STEERS_LAZILY, ANIMATES, IGNORES_HEIGHT } manner;

typedef struct actor {
    skulk_agent agent;
    manner how;
    int animation_ticks; /* that one takes, if it ANIMATES */
    int played;
    skulk_place began;
    skulk_pose pose;
    double progress; /* the most that it has been told of, short of the end */
} actor;

static actor take_over(skulk_world *world, skulk_agent who, manner how) {
    actor a = {who, how, .pose = skulk_default_pose()};
    skulk_place at = place_of(world, who);
    a.pose.x = at.x, a.pose.y = at.y, a.pose.z = how == IGNORES_HEIGHT ? 0 : at.z;
    assert_ok(skulk_agent_set_pose(world, who, &a.pose));
    return a;
}

/* In a straight line, which is not Skulk's way up a ladder or over a wall. */
static skulk_place animate(actor *a, skulk_place to) {
    if (a->played++ == 0) a->began = (skulk_place){a->pose.x, a->pose.y, a->pose.z};
    double share = fmin((double)a->played / a->animation_ticks, 1);
    return (skulk_place){a->began.x + (to.x - a->began.x) * share,
                         a->began.y + (to.y - a->began.y) * share,
                         a->began.z + (to.z - a->began.z) * share};
}

static void act(skulk_world *world, actor *a) {
    skulk_intent wants = intent_of(world, a->agent);
    skulk_pose *pose = &a->pose;
    skulk_place to = wants.next;
    if (!wants.link) a->played = 0;
    if (wants.link && a->how == ANIMATES) {
        if (a->animation_ticks > 100)
            assert_true(fabs(wants.link_progress - (double)a->played / a->animation_ticks) < 0.35);
        to = animate(a, wants.link_to);
    }
    if (a->how == STEERS_LAZILY || a->how == IGNORES_HEIGHT) {
        to.x = pose->x + (pose->velocity_x + (wants.velocity_x - pose->velocity_x) / 8) * TICK;
        to.y = pose->y + (pose->velocity_y + (wants.velocity_y - pose->velocity_y) / 8) * TICK;
    }
    pose->velocity_x = (to.x - pose->x) / TICK, pose->velocity_y = (to.y - pose->y) / TICK;
    pose->x = to.x, pose->y = to.y, pose->z = a->how == IGNORES_HEIGHT ? 0 : to.z;
    a->progress = fmax(a->progress, wants.link_progress);
    assert_ok(skulk_agent_set_pose(world, a->agent, pose));
}

typedef struct tally {
    int ticks, crossings, crossed, glitches;
} tally;

static void play_tick(skulk_world *world, actor *a, tally *so_far) {
    act(world, a);
    run(world, 1);
    so_far->ticks++;
    so_far->crossings += event_of(world, "crossing").kind != NULL;
    so_far->crossed += event_of(world, "crossed").kind != NULL;
    so_far->glitches += event_of(world, "glitch").kind || event_of(world, "fault").kind;
}

static tally play_until_at(skulk_world *world, actor *a, skulk_place goal, int seconds) {
    tally so_far = {0};
    while (so_far.ticks < seconds * 60 && distance(place_of(world, a->agent), goal) > 0.6)
        play_tick(world, a, &so_far);
    return so_far;
}

static void play_until_progress(skulk_world *world, actor *a, double progress) {
    tally so_far = {0};
    while (so_far.ticks < 900 && intent_of(world, a->agent).link_progress < progress)
        play_tick(world, a, &so_far);
    assert_true(so_far.ticks < 900);
}

/* ---- Links ---- */

#define LADDER "{ kind = 'ladder', from = { 10.5, 2.5, 0 }, to = { 11.5, 2.5, 3 } },"

static const skulk_place WEST = {1.5, 1.5, 0}, YARD = {6.5, 1.5, 0}, GALLERY = {14.5, 1.5, 3},
                         CELLAR = {13.5, 1.5, -3};

typedef struct trip {
    const char *link;
    const skulk_place *from, *to;
} trip;

static const trip TRIPS[] = {
    {LADDER, &YARD, &GALLERY},
    {LADDER, &GALLERY, &YARD},
    {"{ kind = 'ladder', from = { 8.5, 2.5, 0 }, to = { 8.5, 2.5, -3 } }", &YARD, &CELLAR},
    {"{ kind = 'stairs', from = { 6.5, 3.5, 0 }, to = { 11.5, 3.5, 3 } }", &YARD, &GALLERY},
    {"{ kind = 'stairs', from = { 6.5, 3.5, 0 }, to = { 11.5, 3.5, 3 } }", &GALLERY, &YARD},
    {"{ kind = 'drop', from = { 11.5, 2.5, 3 }, to = { 10.5, 2.5, 0 } }", &GALLERY, &YARD},
    {"{ kind = 'vault', from = { 3.5, 3.5, 0 }, to = { 5.5, 3.5, 0 } }", &WEST, &YARD},
};

static int ticks_for(pack *p, const trip *t, manner how, int animation_ticks) {
    put_level(p, t->link);
    skulk_world *world = pack_world(p);
    actor a = take_over(world, add(world, "hunter", *t->from, 0), how);
    a.animation_ticks = animation_ticks;
    order_to(world, a.agent, *t->to);
    tally seen = play_until_at(world, &a, *t->to, 40);
    if (seen.ticks == 40 * 60 || seen.crossings != 1 || seen.crossed != 1 || seen.glitches)
        fail_msg("%s, in manner %d: %d ticks, on %d times and off %d, with %d glitches", t->link,
                 how, seen.ticks, seen.crossings, seen.crossed, seen.glitches);
    assert_true(a.progress > (animation_ticks == 1 ? -1 : 0.7) && a.progress <= 1);
    assert_null(intent_of(world, a.agent).link);
    skulk_world_destroy(world);
    return seen.ticks;
}

#define EACH_TRIP(t) for (const trip *t = TRIPS; t < TRIPS + sizeof TRIPS / sizeof *TRIPS; t++)

static void a_game_that_follows_the_intent_crosses_as_fast_as_skulk_does(void **state) {
    EACH_TRIP(t) {
        int exact = ticks_for(*state, t, KEEPS_TO_NEXT, 0);
        int lazy = ticks_for(*state, t, STEERS_LAZILY, 0), own = 0;
        skulk_world *world = pack_world(*state);
        skulk_agent who = add(world, "hunter", *t->from, 0);
        order_to(world, who, *t->to);
        for (; own < 900 && distance(place_of(world, who), *t->to) > 0.6; own++)
            run(world, 1);
        assert_in_range(exact, own - 45, own + 15);
        assert_in_range(lazy, own - 45, own + 75);
        skulk_world_destroy(world);
    }
}

static void a_game_animates_a_crossing_at_its_own_pace(void **state) {
    EACH_TRIP(t) {
        int at_once = ticks_for(*state, t, ANIMATES, 1);
        assert_in_range(ticks_for(*state, t, ANIMATES, 900) - at_once, 750, 930);
    }
}

static void a_game_that_ignores_height_still_vaults(void **state) {
    ticks_for(*state, &TRIPS[6], IGNORES_HEIGHT, 0);
}

static skulk_world *world_with_climber(pack *p, actor *a, manner how) {
    put_level(p, LADDER);
    skulk_world *world = pack_world(p);
    *a = take_over(world, add(world, "hunter", YARD, 0), how);
    order_to(world, a->agent, GALLERY);
    return world;
}

static void the_intent_tells_of_the_link(void **state) {
    actor a;
    skulk_world *world = world_with_climber(*state, &a, KEEPS_TO_NEXT);
    play_until_progress(world, &a, 0.5);
    skulk_intent wants = intent_of(world, a.agent);
    assert_string_equal(wants.link, "ladder");
    assert_true(distance(wants.link_from, (skulk_place){10.5, 2.5, 0}) == 0);
    assert_true(distance(wants.link_to, (skulk_place){11.5, 2.5, 3}) == 0);
    assert_true(distance(wants.next, (skulk_place){10.5, 2.5, 2}) < 0.1);
    assert_true(fabs(wants.next.z - a.pose.z - 1.4 * TICK) < 1e-9);
    skulk_world_destroy(world);
}

static void a_body_that_the_game_never_lifts_gives_the_ladder_up(void **state) {
    actor a;
    skulk_world *world = world_with_climber(*state, &a, IGNORES_HEIGHT);
    tally seen = {0};
    while (seen.ticks < 1200 && !seen.crossed)
        play_tick(world, &a, &seen);
    assert_in_range(seen.ticks, 600, 900);
    assert_string_equal(event_of(world, "glitch").detail, "stuck");
    assert_string_equal(event_of(world, "path_failed").detail, "blocked");
    skulk_world_destroy(world);
}

static void others_wait_for_as_long_as_the_game_takes(void **state) {
    actor a;
    skulk_world *world = world_with_climber(*state, &a, ANIMATES);
    a.animation_ticks = 600;
    play_until_progress(world, &a, 0.1);
    skulk_agent next = add(world, "hunter", YARD, 0);
    order_to(world, next, (skulk_place){13.5, 3.5, 3});
    tally seen = {0};
    while (seen.ticks < 900 && !seen.crossed) {
        assert_true(place_of(world, next).z == 0);
        play_tick(world, &a, &seen);
    }
    for (int i = 0; i < 400; i++)
        play_tick(world, &a, &seen);
    assert_true(place_of(world, next).z == 3 && seen.glitches == 0);
    skulk_world_destroy(world);
}

static void a_body_that_is_knocked_off_a_link_leaves_it_and_tries_again(void **state) {
    actor a;
    skulk_world *world = world_with_climber(*state, &a, KEEPS_TO_NEXT);
    play_until_progress(world, &a, 0.5);
    put(world, a.agent, YARD);
    run(world, 1);
    assert_non_null(event_of(world, "crossed").kind);
    a = take_over(world, a.agent, KEEPS_TO_NEXT);
    tally seen = play_until_at(world, &a, GALLERY, 15);
    assert_true(seen.ticks < 900 && seen.crossings == 1 && seen.glitches == 0);
    skulk_world_destroy(world);
}

static void skulk_finishes_a_climb_that_the_game_lets_go_of(void **state) {
    actor a;
    skulk_world *world = world_with_climber(*state, &a, KEEPS_TO_NEXT);
    play_until_progress(world, &a, 0.5);
    assert_ok(skulk_agent_set_pose(world, a.agent, NULL));
    run(world, 1);
    assert_true(fabs(place_of(world, a.agent).z - a.pose.z) < 0.1);
    assert_non_null(await_event(world, "arrived", 240).kind);
    assert_true(distance(place_of(world, a.agent), GALLERY) < 0.6);
    skulk_world_destroy(world);
}

static void a_player_that_the_game_moves_holds_a_ladder_for_as_long_as_it_likes(void **state) {
    put_level(*state, LADDER);
    skulk_world *world = pack_world(*state);
    skulk_agent player = add(world, "player", YARD, 0);
    put(world, player, (skulk_place){10.3, 2.5, 0});
    run(world, 2);
    skulk_input input = skulk_default_input();
    input.buttons = (const char *[]){"climb"};
    input.button_count = 1;
    assert_ok(skulk_agent_set_input(world, player, &input));
    assert_non_null(await_event(world, "crossing", 5).kind);
    put(world, player, (skulk_place){10.5, 2.5, 2});
    assert_null(await_event(world, "crossed", 900).kind);
    put(world, player, (skulk_place){11.7, 2.4, 3});
    assert_non_null(await_event(world, "crossed", 1).kind);
    skulk_world_destroy(world);
}

static void a_climb_is_saved_and_recorded(void **state) {
    pack *p = *state;
    char path[] = "/tmp/skulk-XXXXXX";
    close(mkstemp(path));
    actor a;
    skulk_world *world = world_with_climber(p, &a, ANIMATES), *twin;
    a.animation_ticks = 300;
    assert_ok(skulk_world_record(world, path));
    play_until_progress(world, &a, 0.5);
    const void *save;
    size_t size;
    assert_ok(skulk_world_save(world, &save, &size));
    assert_ok(skulk_world_restore(&p->def, save, size, &twin, NULL));
    actor copy = a;
    assert_true(play_until_at(world, &a, GALLERY, 15).crossed == 1);
    play_until_at(twin, &copy, GALLERY, 15);
    uint64_t hash = hash_of(world);
    int ticks = skulk_world_tick(world);
    assert_int_equal(hash_of(twin), hash);
    skulk_world_destroy(twin);
    skulk_world_destroy(world);

    skulk_world_def def = p->def;
    def.level = path;
    def.reader = (skulk_file_reader){0};
    def.script_folder_count = 0;
    assert_ok(skulk_world_create(&def, &world, NULL));
    assert_int_equal(remove(path), 0);
    run(world, ticks);
    assert_int_equal(hash_of(world), hash);
    skulk_world_destroy(world);
}

/* ---- Floors ---- */

static void a_body_that_the_game_moves_to_another_floor_plans_again(void **state) {
    actor a;
    skulk_world *world = world_with_climber(*state, &a, KEEPS_TO_NEXT);
    play_until_at(world, &a, (skulk_place){13, 2, 3}, 15);
    put(world, a.agent, (skulk_place){GALLERY.x, GALLERY.y, 0});
    run(world, 1);
    assert_null(event_of(world, "arrived").kind);
    a = take_over(world, a.agent, KEEPS_TO_NEXT);
    tally seen = play_until_at(world, &a, GALLERY, 15);
    assert_true(seen.ticks < 900 && seen.crossings == 1 && seen.glitches == 0);
    skulk_world_destroy(world);
}

static void a_body_on_the_very_edge_of_a_floor_is_on_that_floor(void **state) {
    put_level(*state, LADDER);
    skulk_world *world = pack_world(*state);
    const skulk_place brink = {10.9, 1.5, 3};
    skulk_agent who = add(world, "hunter", GALLERY, 0);
    put(world, who, brink);
    actor a = take_over(world, who, KEEPS_TO_NEXT);
    order_to(world, who, GALLERY);
    tally seen = play_until_at(world, &a, GALLERY, 5);
    assert_true(seen.ticks < 300 && seen.crossings == 0);
    order_to(world, who, brink);
    seen = play_until_at(world, &a, brink, 5);
    assert_true(seen.ticks < 300 && seen.crossings == 0);
    skulk_world_destroy(world);
}

static void a_z_of_0_is_not_the_cellar_and_a_body_that_is_given_back_lands(void **state) {
    put_level(*state, "");
    skulk_world *world = pack_world(*state);
    skulk_agent who = add(world, "hunter", (skulk_place){6.5, 1.5, NAN}, 0);
    assert_true(place_of(world, who).z == -3);
    const double heights[] = {0, -0.05, -2, 20, 1.5};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        put(world, who, (skulk_place){6.5, 1.5, heights[i]});
        run(world, 2);
        assert_true(place_of(world, who).z == heights[i]);
    }
    assert_true(intent_of(world, who).next.z == 0);
    assert_ok(skulk_agent_set_pose(world, who, NULL));
    assert_true(place_of(world, who).z == 0);
    skulk_world_destroy(world);
}

static void what_a_flat_game_leaves_at_0_is_on_top_of_high_ground(void **state) {
    pack_put(*state, "yard.lua", "return { storeys = { { z = 40, map = '..........' } } }");
    skulk_world *world = pack_world(*state);
    skulk_spawn_def zeroed = {sizeof zeroed, "hunter", .x = 8.5, .y = 0.5, .facing = 180};
    skulk_agent guard, player = add(world, "player", (skulk_place){0.5, 0.5, NAN}, 0);
    assert_ok(skulk_world_spawn(world, &zeroed, &guard));
    put(world, player, (skulk_place){4.5, 0.5, 0});
    assert_true(place_of(world, guard).z == 40 && place_of(world, player).z == 40);
    assert_non_null(await_event(world, "spotted", 180).kind);
    skulk_world_destroy(world);
}

/* ---- Senses ---- */

#define FLAT "return { map = string.rep(string.rep('.', 20) .. '\\n', 5) }"

static bool sees(const pack *p, skulk_place eye, skulk_place at) {
    skulk_world *world = pack_world(p);
    skulk_agent guard = add(world, "hunter", eye, 0), player = add(world, "player", at, 0);
    put(world, guard, eye);
    put(world, player, at);
    skulk_event seen = await_event(world, "spotted", 300);
    skulk_ray ray = {.size = sizeof ray};
    for (int tick = 0, count; seen.kind && tick < 30 && ray.looker.id != guard.id; tick++) {
        assert_ok(skulk_world_list_rays(world, &count));
        for (int i = 0; ray.looker.id != guard.id && skulk_world_ray(world, i, &ray); i++) {
        }
        run(world, 1);
    }
    if (seen.kind)
        assert_true(ray.looker.id == guard.id && ray.from_height - eye.z > 0.8 &&
                    ray.from_height - eye.z < 1.7 && ray.to_height > at.z &&
                    ray.to_height < at.z + 1.7);
    bool aware = state_of(world, guard).awareness > 0;
    skulk_world_destroy(world);
    return aware;
}

static void a_body_sees_and_is_seen_at_any_height_unless_a_floor_is_between(void **state) {
    pack_put(*state, "yard.lua", FLAT);
    assert_true(sees(*state, (skulk_place){11.5, 2.5, -7}, (skulk_place){17.5, 2.5, -7}));
    assert_true(sees(*state, (skulk_place){11.5, 2.5, 0}, (skulk_place){17.5, 2.5, -0.05}));
    assert_true(sees(*state, (skulk_place){11.5, 2.5, 4}, (skulk_place){17.5, 2.5, 0}));
    assert_false(sees(*state, (skulk_place){11.5, 2.5, 0}, (skulk_place){17.5, 2.5, 200}));
    put_level(*state, "");
    assert_true(sees(*state, (skulk_place){6.5, 1.5, -3}, CELLAR));
    assert_false(sees(*state, YARD, CELLAR));
    assert_true(sees(*state, (skulk_place){5.5, 1.5, 0}, (skulk_place){10.5, 1.5, 1.5}));
    assert_true(sees(*state, (skulk_place){5.5, 1.5, 2}, GALLERY));
    assert_false(sees(*state, (skulk_place){11.5, 1.5, 0}, GALLERY));
}

static bool is_mauled(const pack *p, skulk_place at) {
    skulk_world *world = pack_world(p);
    add(world, "runner", (skulk_place){at.x - 4, at.y, 0}, 0);
    put(world, add(world, "player", at, 0), at);
    assert_ok(skulk_world_noise_3d(world, (skulk_agent){0}, "brick", at));
    bool mauled = await_event(world, "damage_proposed", 900).kind != NULL;
    skulk_world_destroy(world);
    return mauled;
}

static void a_body_is_reached_only_where_there_is_a_way_to_it(void **state) {
    pack_put(*state, "yard.lua", FLAT);
    assert_true(is_mauled(*state, (skulk_place){17.5, 2.5, -0.05}));
    assert_false(is_mauled(*state, (skulk_place){17.5, 2.5, 5}));
    put_level(*state, "");
    assert_false(is_mauled(*state, (skulk_place){12.5, 2.5, 3}));
    put_level(*state, LADDER);
    assert_true(is_mauled(*state, (skulk_place){12.5, 2.5, 3}));
}

static void bodies_fight_far_below_0_on_a_flat_level(void **state) {
    pack_put(*state, "yard.lua", FLAT);
    const char *const attackers[] = {"runner", "hunter"};
    for (int i = 0; i < 2; i++) {
        skulk_world *world = pack_world(*state);
        skulk_agent foe = add(world, attackers[i], YARD, 0);
        put(world, add(world, "player", YARD, 0), (skulk_place){10.5, 1.5, -7});
        put(world, foe, (skulk_place){6.5, 1.5, -7});
        actor a = take_over(world, foe, KEEPS_TO_NEXT);
        tally seen = {0};
        while (seen.ticks < 900 && !event_of(world, "damage_proposed").kind)
            play_tick(world, &a, &seen);
        assert_true(seen.ticks < 900 && a.pose.z == -7);
        skulk_world_destroy(world);
    }
}

/* ---- Extensions ---- */

static void haunt(skulk_world *world) {
    if (skulk_world_tick(world) != 1) return;
    const skulk_agent ghost = {0}, first = skulk_world_next_agent(world, ghost);
    skulk_event moan = {sizeof moan, .kind = "game_moan", .x = 12, .y = 2, .z = 3};
    assert_true(skulk_post_event(world, &moan));
    assert_true(skulk_make_noise_3d(world, ghost, "brick", GALLERY));
    assert_true(skulk_add_interest_3d(world, first, "game_chill", (skulk_place){2, 2, 0}, 99));
    const skulk_place nowhere = {2, 2, INFINITY};
    moan.z = INFINITY;
    assert_false(skulk_post_event(world, &moan) ||
                 skulk_make_noise_3d(world, ghost, "brick", nowhere) ||
                 skulk_add_interest_3d(world, first, "game_chill", nowhere, 100));
}

static void draw_chain(skulk_world *world) {
    skulk_shape chain = {sizeof chain,
                         SKULK_SHAPE_LINE,
                         SKULK_STYLE_SKETCH,
                         .count = 2,
                         .points = (skulk_point[]){{12, 2}, {13, 2}},
                         .heights = (double[]){4.5, NAN}};
    assert_true(skulk_draw_shape(world, &chain));
    chain.heights = (double[]){0, INFINITY};
    assert_false(skulk_draw_shape(world, &chain));
}

static int lift(lua_State *L) {
    skulk_place at = skulk_check_place_3d(L, 1);
    at.z += 1;
    skulk_push_place_3d(L, at);
    return 1;
}

static double above_focus(skulk_world *world, const skulk_post_query *query) {
    (void)world;
    return query->post_z == 3 && query->focus_z == 3 && query->target_z == 3;
}

static void open_ghost(lua_State *L) {
    static const skulk_system GHOST = {sizeof GHOST, "game_ghost", .step = haunt,
                                       .draw = draw_chain};
    static const skulk_criterion ABOVE = {sizeof ABOVE, "game_above", above_focus, NULL};
    skulk_add_system(L, &GHOST);
    skulk_add_criterion(L, &ABOVE);
    skulk_add_functions(L, (const luaL_Reg[]){{"game_lift", lift}, {NULL, NULL}});
}

static void an_extension_gives_and_takes_heights(void **state) {
    static const skulk_extension HAUNTING = {sizeof HAUNTING, "haunting", open_ghost};
    pack *p = *state;
    p->extensions[p->def.extension_count++] = &HAUNTING;
    put_level(p, "");
    pack_put(p, "mine/selectors/loft.lua",
             "return { radius = 6, criteria = { { name = 'game_above' } } }");
    skulk_world *world = pack_world(p);
    skulk_agent below = add(world, "hunter", WEST, 0),
                above = add(world, "hunter", (skulk_place){12.5, 3.5, 3}, 0);
    run(world, 1);
    assert_true(event_of(world, "game_moan").z == 3);
    run(world, 1);
    const char *answer;
    assert_ok(skulk_world_console(world, below, "agent:interest().z", &answer));
    assert_true(*answer == '0');
    assert_ok(skulk_world_console(world, above, "agent:interest().z", &answer));
    assert_true(*answer == '3');
    assert_ok(skulk_world_console(
        world, above, "skulk.game_lift({ x = 2, y = 2, z = 7 }).z + skulk.game_lift({ 2, 2 }).z",
        &answer));
    assert_true(strtod(answer, NULL) == 8 - 2);
    assert_ok(skulk_world_console(world, above, "agent:find_post('loft').z", &answer));
    assert_true(*answer == '3');

    assert_ok(
        skulk_world_draw(world, SKULK_LAYER_TACTICS, (skulk_point){0, 0}, (skulk_point){16, 5}));
    skulk_shape shape = {.size = sizeof shape};
    for (int i = 0; shape.style != SKULK_STYLE_SKETCH; i++)
        assert_true(skulk_world_shape(world, i, &shape));
    assert_true(shape.heights[0] == 4.5 && shape.heights[1] == -3);
    skulk_world_destroy(world);
}

/* ---- Calls that take a height ---- */

static void teleports_noises_and_cells_go_to_the_storey_that_is_named(void **state) {
    put_level(*state, "");
    skulk_world *world = pack_world(*state);
    skulk_agent who = add(world, "hunter", GALLERY, 0);
    assert_true(place_of(world, who).z == 3);
    assert_ok(skulk_agent_teleport(world, who, 12.5, 1.5, NAN));
    assert_true(place_of(world, who).z == -3);
    assert_ok(skulk_agent_teleport_3d(world, who, (skulk_place){12.5, 1.5, 0}, NAN));
    assert_true(place_of(world, who).z == 0);
    assert_refused(skulk_agent_teleport_3d(world, who, (skulk_place){12.5, 1.5, INFINITY}, NAN));

    assert_ok(skulk_world_noise_3d(world, (skulk_agent){0}, "brick", GALLERY));
    skulk_event heard = await_event(world, "interest", 30);
    assert_true(heard.kind && heard.z == 3);

    const skulk_place beside = {11.5, 1.5, 3};
    assert_ok(skulk_world_set_cell_3d(world, 13, 1, 1, '#'));
    assert_true(skulk_world_can_see_3d(world, beside, GALLERY));
    assert_ok(skulk_world_set_cell_3d(world, 13, 1, 2, '#'));
    assert_false(skulk_world_can_see_3d(world, beside, GALLERY));
    assert_refused(skulk_world_set_cell_3d(world, 13, 1, 3, '#'));
    skulk_world_destroy(world);
}

/* The player aims at a point that has three floors. */
static double height_aimed_at(const pack *p, double aim_z) {
    skulk_world *world = pack_world(p);
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "player";
    def.x = 6.5, def.y = 1.5;
    def.z = 3;
    def.more = "{ z = 0 }";
    skulk_agent player;
    assert_ok(skulk_world_spawn(world, &def, &player));
    skulk_input input = skulk_default_input();
    input.aiming = true;
    input.aim_x = 12.5, input.aim_y = 1.5;
    if (!isnan(aim_z)) input.aim_z = aim_z;
    assert_ok(skulk_agent_set_input(world, player, &input));
    const char *answer;
    assert_ok(skulk_world_console(world, player, "agent:input().aim_z + 100", &answer));
    double z = strtod(answer, NULL) - 100;
    skulk_world_destroy(world);
    return z;
}

static void input_aims_at_the_height_given_or_else_at_its_own_floor(void **state) {
    put_level(*state, "");
    assert_true(height_aimed_at(*state, 3) == 3);
    assert_true(height_aimed_at(*state, NAN) == 0);
}

static void a_scenario_keeps_the_heights_of_its_commands(void **state) {
    pack *p = *state;
    p->def.history_limit = SKULK_USUAL_HISTORY;
    put_level(p, "");
    skulk_world *world = pack_world(p);
    run(world, 2);
    assert_ok(
        skulk_world_noise_3d(world, (skulk_agent){0}, "brick", (skulk_place){12.5, 1.5, 3.5}));
    assert_ok(skulk_world_set_cell_3d(world, 13, 1, 2, '#'));
    run(world, 2);
    assert_ok(skulk_world_seek(world, 1));
    char folder[] = "/tmp/skulk-XXXXXX", path[64], text[2048] = "";
    snprintf(path, sizeof path, "%s/a", mkdtemp(folder));
    assert_ok(skulk_world_write_scenario(world, path, (skulk_agent){0}));
    snprintf(path, sizeof path, "%s/a_spec.lua", folder);
    FILE *spec = fopen(path, "r");
    assert_true(spec && fread(text, 1, sizeof text - 1, spec) > 0);
    fclose(spec);
    remove(path);
    snprintf(path, sizeof path, "%s/a.save", folder);
    remove(path);
    remove(folder);
    assert_non_null(strstr(text, "noise(\"brick\", { x = 12.5, y = 1.5, z = 3.5 }, nil)"));
    assert_non_null(strstr(text, "set_cell(13, 1, \"#\", 2)"));
    skulk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_PACK(a_game_that_follows_the_intent_crosses_as_fast_as_skulk_does),
        WITH_PACK(a_game_animates_a_crossing_at_its_own_pace),
        WITH_PACK(a_game_that_ignores_height_still_vaults),
        WITH_PACK(the_intent_tells_of_the_link),
        WITH_PACK(a_body_that_the_game_never_lifts_gives_the_ladder_up),
        WITH_PACK(others_wait_for_as_long_as_the_game_takes),
        WITH_PACK(a_body_that_is_knocked_off_a_link_leaves_it_and_tries_again),
        WITH_PACK(skulk_finishes_a_climb_that_the_game_lets_go_of),
        WITH_PACK(a_player_that_the_game_moves_holds_a_ladder_for_as_long_as_it_likes),
        WITH_PACK(a_climb_is_saved_and_recorded),
        WITH_PACK(a_body_that_the_game_moves_to_another_floor_plans_again),
        WITH_PACK(a_body_on_the_very_edge_of_a_floor_is_on_that_floor),
        WITH_PACK(a_z_of_0_is_not_the_cellar_and_a_body_that_is_given_back_lands),
        WITH_PACK(what_a_flat_game_leaves_at_0_is_on_top_of_high_ground),
        WITH_PACK(a_body_sees_and_is_seen_at_any_height_unless_a_floor_is_between),
        WITH_PACK(a_body_is_reached_only_where_there_is_a_way_to_it),
        WITH_PACK(bodies_fight_far_below_0_on_a_flat_level),
        WITH_PACK(an_extension_gives_and_takes_heights),
        WITH_PACK(teleports_noises_and_cells_go_to_the_storey_that_is_named),
        WITH_PACK(input_aims_at_the_height_given_or_else_at_its_own_floor),
        WITH_PACK(a_scenario_keeps_the_heights_of_its_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
