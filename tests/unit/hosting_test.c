/* A game that keeps its own bodies, files and log. */
#include "packed_world.h"

#include <math.h>
#include <unistd.h>

static const skulk_agent NO_ONE = {0};

static skulk_pose pose_at(double x, double y, double facing) {
    skulk_pose pose = skulk_default_pose();
    pose.x = x;
    pose.y = y;
    pose.facing = facing;
    return pose;
}

static void put(skulk_world *world, skulk_agent who, double x, double y, double facing) {
    skulk_pose pose = pose_at(x, y, facing);
    assert_ok(skulk_agent_set_pose(world, who, &pose));
}

/* A game's physics, at its simplest. */
static void obey(skulk_world *world, skulk_agent who, int ticks) {
    for (; ticks > 0; ticks--) {
        skulk_agent_state now = state_of(world, who);
        skulk_intent wants = {.size = sizeof wants};
        assert_ok(skulk_agent_get_intent(world, who, &wants));
        skulk_pose pose =
            pose_at(now.x + wants.velocity_x / 60, now.y + wants.velocity_y / 60, NAN);
        pose.velocity_x = wants.velocity_x;
        pose.velocity_y = wants.velocity_y;
        assert_ok(skulk_agent_set_pose(world, who, &pose));
        run(world, 1);
    }
}

static void a_hosted_body_moves_only_as_the_game_moves_it(void **state) {
    skulk_world *world = pack_world(*state);
    put(world, guard_of(world), 12.5, 1.5, 90);
    run(world, 60);
    skulk_agent_state held = state_of(world, guard_of(world));
    assert_true(held.hosted && held.x == 12.5 && held.y == 1.5 && held.facing == 90);
    obey(world, guard_of(world), 180);
    assert_true(state_of(world, guard_of(world)).x > 16);

    put(world, guard_of(world), 12.5, 1.5, NAN);
    assert_ok(skulk_agent_set_pose(world, guard_of(world), NULL));
    run(world, 60);
    assert_true(state_of(world, guard_of(world)).x > 13);
    skulk_world_destroy(world);
}

static void only_the_game_hurts_a_hosted_body(void **state) {
    skulk_world *world = pack_world(*state);
    skulk_agent player = skulk_world_player(world);
    put(world, player, 17.5, 3, 180);
    skulk_event blow = await_event(world, "damage_proposed", 900);
    assert_true(blow.agent.id == player.id && blow.other.id == guard_of(world).id &&
                blow.amount > 0);
    assert_true(state_of(world, player).health == 100);

    assert_ok(skulk_agent_damage(world, player, 30, blow.other));
    assert_non_null(
        event_of(world, "damage_proposed").kind); /* so it can be done while reading them */
    assert_true(state_of(world, player).health == 70);
    assert_ok(skulk_agent_set_health(world, player, 95));
    assert_true(state_of(world, player).health == 95);
    skulk_world_destroy(world);
}

static void a_rule_for_harm_has_one_say_over_a_hosted_body(void **state) {
    pack_put(*state, "mine/defaults.lua",
             "return { rules = { harm = function(agent, harm) return 7 end } }");
    skulk_world *world = pack_world(*state);
    skulk_agent player = skulk_world_player(world);
    put(world, player, 17.5, 3, 180);
    skulk_event blow = await_event(world, "damage_proposed", 900);
    assert_true(blow.amount == 7);
    assert_ok(skulk_agent_damage(world, player, 30, blow.other));
    assert_true(state_of(world, player).health == 70);
    assert_ok(skulk_agent_set_pose(world, player, NULL));
    assert_ok(skulk_agent_damage(world, player, 30, blow.other));
    assert_true(state_of(world, player).health == 63);
    skulk_world_destroy(world);
}

/* The guard stares at the player for four seconds, and the game answers each of its rays. */
static double awareness_given(const pack *p, double player_x, skulk_answer answer) {
    skulk_world *world = pack_world(p);
    put(world, skulk_world_player(world), player_x, 1.5, 0);
    put(world, guard_of(world), 15.5, 1.5, 180);
    int asked = 0;
    for (int tick = 0; tick < 240; tick++) {
        skulk_answer answers[2] = {SKULK_UNANSWERED, SKULK_UNANSWERED};
        skulk_ray each = {.size = sizeof each};
        int count;
        uint64_t before = hash_of(world);
        assert_ok(skulk_world_list_rays(world, &count));
        assert_int_equal(hash_of(world), before);
        assert_in_range(count, 0, 2);
        for (int i = 0; skulk_world_ray(world, i, &each); i++) {
            if (each.looker.id != guard_of(world).id) continue;
            assert_true(each.to.x == player_x && each.from_height == 1.6 && each.to_height > 1);
            answers[i] = answer;
            asked++;
        }
        assert_ok(skulk_world_answer_rays(world, answers, count));
        run(world, 1);
    }
    assert_true(asked > 20);
    double awareness = state_of(world, guard_of(world)).awareness;
    skulk_world_destroy(world);
    return awareness;
}

static void the_games_answer_to_a_ray_outranks_the_grid(void **state) {
    const double behind_wall = 8.5, in_the_open = 11.5;
    assert_true(awareness_given(*state, behind_wall, SKULK_UNANSWERED) == 0);
    assert_true(awareness_given(*state, behind_wall, SKULK_CLEAR) == 1);
    assert_true(awareness_given(*state, in_the_open, SKULK_UNANSWERED) == 1);
    assert_true(awareness_given(*state, in_the_open, SKULK_BLOCKED) == 0);
}

static int await_rays(skulk_world *world) {
    int count = 0;
    for (int tick = 0; tick < 60 && count == 0; tick++) {
        run(world, 1);
        assert_ok(skulk_world_list_rays(world, &count));
    }
    assert_in_range(count, 1, 2);
    return count;
}

static void answers_must_match_the_list_of_rays_for_this_tick(void **state) {
    ((pack *)*state)->def.history_limit = SKULK_USUAL_HISTORY;
    skulk_world *world = pack_world(*state);
    put(world, skulk_world_player(world), 11.5, 1.5, 0);
    put(world, guard_of(world), 15.5, 1.5, 180);
    const skulk_answer clear[] = {SKULK_CLEAR, SKULK_CLEAR, SKULK_CLEAR}, wild[] = {7, 7};
    int count = await_rays(world);
    assert_false(skulk_world_ray(world, 0, &(skulk_ray){0}));
    assert_false(skulk_world_ray(world, -1, &(skulk_ray){.size = sizeof(skulk_ray)}));
    assert_refused(skulk_world_answer_rays(world, clear, count + 1));
    assert_refused(skulk_world_answer_rays(world, NULL, count));
    assert_refused(skulk_world_answer_rays(world, wild, count));
    run(world, 1);
    assert_refused(skulk_world_answer_rays(world, clear, count));

    count = await_rays(world);
    assert_ok(skulk_world_seek(world, 1));
    assert_refused(skulk_world_answer_rays(world, clear, count));

    count = await_rays(world);
    assert_ok(skulk_agent_remove(world, guard_of(world)));
    assert_ok(skulk_world_answer_rays(world, clear, count));
    skulk_world_destroy(world);
}

static skulk_world *world_with_saluter(pack *p) {
    pack_put(p, "mine/skills/patrol.lua",
             "return { start = 'salute', states = { rest = {},"
             "  salute = { behavior = 'animate', args = { name = 'salute', seconds = 0.5 },"
             "             success = 'rest', failure = 'sulk' }, sulk = {} } }");
    return pack_world(p);
}

static void a_behavior_waits_for_the_games_animation(void **state) {
    skulk_world *world = world_with_saluter(*state);
    put(world, guard_of(world), 12.5, 1.5, 0);
    skulk_event asked = await_event(world, "animation", 5);
    assert_string_equal(asked.text, "salute");
    assert_null(asked.detail);
    assert_ok(skulk_agent_finish_animation(world, guard_of(world), "another"));
    run(world, 180);
    assert_string_equal(state_of(world, guard_of(world)).state, "salute");
    assert_ok(skulk_agent_finish_animation(world, guard_of(world), "salute"));
    run(world, 1);
    assert_string_equal(state_of(world, guard_of(world)).state, "rest");
    skulk_world_destroy(world);
}

static void an_animation_ends_by_itself_with_no_game_and_is_given_up_on_with_one(void **state) {
    for (int hosted = 0; hosted <= 1; hosted++) {
        skulk_world *world = world_with_saluter(*state);
        if (hosted) put(world, guard_of(world), 12.5, 1.5, 0);
        assert_int_equal(await_event(world, "animation_stopped", hosted ? 620 : 40).kind != NULL,
                         hosted);
        assert_string_equal(state_of(world, guard_of(world)).state, hosted ? "sulk" : "rest");
        skulk_world_destroy(world);
    }
}

static void a_recording_plays_without_the_game_and_a_branch_keeps_its_poses(void **state) {
    pack *p = *state;
    char path[] = "/tmp/skulk-XXXXXX";
    close(mkstemp(path));
    skulk_world *world = pack_world(p);
    assert_ok(skulk_world_record(world, path));
    obey(world, guard_of(world), 200);
    uint64_t hash = hash_of(world);
    double x = state_of(world, guard_of(world)).x;
    skulk_world_destroy(world);

    skulk_world_def def = p->def;
    def.level = path;
    def.reader = (skulk_file_reader){0};
    def.script_folder_count = 0;
    assert_ok(skulk_world_create(&def, &world, NULL));
    assert_int_equal(remove(path), 0);
    run(world, 200);
    assert_int_equal(hash_of(world), hash);
    assert_ok(skulk_world_seek(world, 20));
    assert_ok(skulk_world_noise(world, NO_ONE, "brick", 11, 3));
    run(world, 60);
    assert_string_equal(state_of(world, guard_of(world)).skill, "investigate");
    run(world, 120);
    assert_true(state_of(world, guard_of(world)).x == x);

    assert_ok(skulk_world_seek(world, 50));
    assert_ok(skulk_world_drop_future(world));
    x = state_of(world, guard_of(world)).x;
    run(world, 30);
    int last;
    assert_true(skulk_world_span(world, NULL, &last) && last == 80);
    assert_true(state_of(world, guard_of(world)).x == x);
    skulk_world_destroy(world);
}

static void the_game_reads_a_barks_words_and_a_scripts_data(void **state) {
    pack *p = *state;
    pack_put(p, "mine/barks.lua", "return { hello = { lines = { 'Morning.' } } }");
    pack_put(p, "mine/skills/patrol.lua",
             "return { enter = function(self, agent) agent:bark 'hello'"
             "  agent:emit('open', { door = 'north', force = 2.5, loud = true }) end }");
    skulk_world *world = pack_world(p);
    assert_non_null(await_event(world, "open", 60).kind);
    skulk_event each = {.size = sizeof each};
    int index = 0;
    while (skulk_world_event(world, index, &each) && strcmp(each.kind, "open") != 0)
        index++;
    assert_string_equal(skulk_world_event_text(world, index, "door"), "north");
    assert_true(skulk_world_event_number(world, index, "force") == 2.5);
    assert_true(skulk_world_event_number(world, index, "loud") == 1);
    assert_true(isnan(skulk_world_event_number(world, index, "door")));
    assert_null(skulk_world_event_text(world, index, "force"));
    assert_null(skulk_world_event_text(world, 999, "door"));
    skulk_event bark = event_of(world, "bark");
    if (!bark.kind) bark = await_event(world, "bark", 60);
    assert_string_equal(bark.detail, "hello");
    assert_string_equal(bark.text, "Morning.");
    skulk_world_destroy(world);
}

static void bad_poses_and_rays_are_refused_and_change_nothing(void **state) {
    skulk_world *world = pack_world(*state);
    skulk_agent guard = guard_of(world), stale = {guard.id + (1 << 16)};
    uint64_t before = hash_of(world);
    skulk_pose bad[] = {pose_at(NAN, 2, 0), pose_at(2, -1, 0), pose_at(2, 2, INFINITY),
                        pose_at(2, 2, 0),   pose_at(2, 2, 0),  pose_at(2, 2, 0)};
    bad[3].velocity_x = bad[4].z = NAN;
    bad[5].size = 0;
    const char *const causes[] = {"\"x\"",          "off the map", "\"facing\"",
                                  "\"velocity_x\"", "\"z\"",       "default_pose"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_refused(skulk_agent_set_pose(world, guard, &bad[i]));
        assert_non_null(strstr(skulk_world_error(world), causes[i]));
    }
    assert_refused(skulk_agent_set_pose(world, stale, NULL));
    assert_refused(
        skulk_agent_get_intent(world, stale, &(skulk_intent){.size = sizeof(skulk_intent)}));
    assert_refused(skulk_agent_get_intent(world, guard, NULL));
    assert_refused(skulk_agent_finish_animation(world, guard, NULL));
    assert_refused(skulk_agent_set_health(world, guard, NAN));
    assert_refused(skulk_agent_set_health(world, guard, 0));
    assert_refused(skulk_world_list_rays(world, NULL));
    assert_refused(skulk_world_answer_rays(world, NULL, 1));
    assert_refused(skulk_world_answer_rays(NULL, NULL, 0));
    assert_refused(skulk_world_noise(world, stale, "brick", 2, 2));
    assert_refused(skulk_world_send(world, guard, NULL, NULL));
    assert_refused(skulk_world_send(world, guard, "order", "{ x = "));
    assert_refused(skulk_world_set_level(world, NULL, NULL));
    assert_refused(skulk_world_drop_future(world));
    assert_refused(skulk_agent_set_pose(NULL, guard, NULL));
    assert_int_equal(hash_of(world), before);
    skulk_world_destroy(world);
}

typedef struct heard {
    int counts[SKULK_ERROR + 1];
    char last[SKULK_ERROR + 1][200];
} heard;

static void listen(void *user, skulk_severity severity, const char *message) {
    heard *so_far = user;
    so_far->counts[severity]++;
    snprintf(so_far->last[severity], sizeof so_far->last[0], "%s", message);
}

static void the_log_hears_of_each_thing_once_and_a_pack_is_reloaded(void **state) {
    pack *p = *state;
    heard so_far = {{0}, {""}};
    p->def.log = (skulk_log){listen, &so_far};
    skulk_world *world = pack_world(p);
    pack_put(p, "mine/archetypes/echo.lua",
             "return { on = { say = function(agent, e) print(e.data.word, agent.memory.n) error "
             "'no' end } }");
    pack_put(p, "yard.lua",
             "return { map = '#..', spawns = { { archetype = 'player', x = 0, y = 0 } } }");
    assert_ok(skulk_world_reload(world, NULL));
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "echo";
    def.x = 2.5;
    def.y = 0.5;
    def.more = "{ memory = { n = 7 } }";
    skulk_agent echo;
    assert_ok(skulk_world_spawn(world, &def, &echo));
    for (int i = 0; i < 2; i++) {
        assert_ok(skulk_world_send(world, echo, "say", "{ word = 'hi' }"));
        run(world, 2);
    }
    assert_memory_equal(so_far.counts, ((int[]){2, 1, 1}), sizeof so_far.counts);
    assert_string_equal(so_far.last[SKULK_PRINTED], "hi\t7");
    assert_non_null(strstr(so_far.last[SKULK_WARNING], "yard.lua:1: \"player\" overlaps a wall"));
    assert_non_null(strstr(so_far.last[SKULK_ERROR], "archetypes/echo.lua:1: no"));
    skulk_world_destroy(world);
}

static const char *torn_entry;

static const char *list_or_fail(void *user, const char *folder, int index) {
    bool torn = torn_entry && strcmp(folder, "mine") == 0 && index == 1;
    return torn ? torn_entry : pack_list(user, folder, index);
}

static void a_level_given_as_text_is_not_looked_for_when_scripts_change(void **state) {
    pack *p = *state;
    skulk_world *world = pack_world(p);
    assert_ok(skulk_world_set_level(world, "nowhere.lua", "return { map = ' .' }")); /* warned of */
    pack_put(p, "mine/lib/new.lua", "return {}");
    const char *changed;
    assert_ok(skulk_world_reload(world, &changed));
    assert_string_equal(changed, "lib/new.lua");
    skulk_world_destroy(world);
}

static void a_listing_that_fails_drops_no_scripts(void **state) {
    pack *p = *state;
    p->def.reader.list = list_or_fail;
    pack_put(p, "mine/lib/a.lua", "return { 1 }");
    pack_put(p, "mine/archetypes/echo.lua", "return {}");
    skulk_world *world = pack_world(p), *other;
    torn_entry = SKULK_LIST_FAILED;
    assert_int_equal(skulk_world_reload(world, NULL), SKULK_BAD_FILE);
    assert_string_equal(skulk_world_error(world),
                        "mine: cannot be listed: the game's reader has failed");
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "echo";
    def.x = def.y = 2.5;
    assert_ok(skulk_world_spawn(world, &def, &(skulk_agent){0}));

    skulk_error error;
    torn_entry = SKULK_LIST_FAILED "the pack is locked";
    assert_int_equal(skulk_world_create(&p->def, &other, &error), SKULK_BAD_FILE);
    assert_string_equal(error.message, "mine: cannot be listed: the pack is locked");

    const char *changed;
    torn_entry = NULL;
    assert_ok(skulk_world_reload(world, &changed));
    assert_null(changed);
    pack_put(p, "mine/lib/a.lua", "return { 2 }");
    assert_ok(skulk_world_reload(world, &changed));
    assert_string_equal(changed, "lib/a.lua");
    skulk_world_destroy(world);
}

static void a_path_is_straightened_before_the_pack_is_asked(void **state) {
    pack *p = *state;
    p->def.level = "maps/./old/../../yard.lua";
    skulk_world_destroy(pack_world(p));
    p->def.level = "../yard.lua";
    skulk_world *world;
    skulk_error error;
    assert_int_equal(skulk_world_create(&p->def, &world, &error), SKULK_BAD_FILE);
    assert_string_equal(error.message, "../yard.lua: cannot be read: the game has no such file");
}

static int step_from_lua(lua_State *L) {
    lua_pushboolean(L, skulk_world_step(lua_touserdata(L, lua_upvalueindex(1))) == SKULK_OK);
    return 1;
}

static void a_game_can_step_a_world_from_its_own_lua(void **state) {
    skulk_world *world = pack_world(*state), *twin = pack_world(*state);
    lua_State *L = luaL_newstate();
    lua_pushlightuserdata(L, world);
    lua_pushcclosure(L, step_from_lua, 1);
    lua_setglobal(L, "step");
    assert_false(
        luaL_dostring(L, "steps = 0 while steps < 90 and step() do steps = steps + 1 end"));
    lua_close(L);
    run(twin, 90);
    assert_int_equal(hash_of(world), hash_of(twin));
    skulk_world_destroy(world);
    skulk_world_destroy(twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_PACK(a_hosted_body_moves_only_as_the_game_moves_it),
        WITH_PACK(only_the_game_hurts_a_hosted_body),
        WITH_PACK(a_rule_for_harm_has_one_say_over_a_hosted_body),
        WITH_PACK(the_games_answer_to_a_ray_outranks_the_grid),
        WITH_PACK(answers_must_match_the_list_of_rays_for_this_tick),
        WITH_PACK(a_behavior_waits_for_the_games_animation),
        WITH_PACK(an_animation_ends_by_itself_with_no_game_and_is_given_up_on_with_one),
        WITH_PACK(a_recording_plays_without_the_game_and_a_branch_keeps_its_poses),
        WITH_PACK(the_game_reads_a_barks_words_and_a_scripts_data),
        WITH_PACK(bad_poses_and_rays_are_refused_and_change_nothing),
        WITH_PACK(the_log_hears_of_each_thing_once_and_a_pack_is_reloaded),
        WITH_PACK(a_level_given_as_text_is_not_looked_for_when_scripts_change),
        WITH_PACK(a_listing_that_fails_drops_no_scripts),
        WITH_PACK(a_path_is_straightened_before_the_pack_is_asked),
        WITH_PACK(a_game_can_step_a_world_from_its_own_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
