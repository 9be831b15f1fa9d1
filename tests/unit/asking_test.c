/* Questions to the game, and the plain data that they and other calls carry. */
#include "packed_world.h"
#include "skulk/tools.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static const skulk_agent NO_ONE = {0};

typedef struct game {
    double power, share;
    const skulk_value *path;
    int asked, sounds, paths;
} game;

static void answer(void *user, skulk_world *world, const char *question, const skulk_value *about) {
    game *g = user;
    g->asked++;
    if (strcmp(question, "power") == 0)
        assert_ok(skulk_world_answer(world, &(skulk_value)SKULK_NUMBER(NULL, g->power)));
    if (strcmp(question, "count") == 0)
        assert_ok(skulk_world_answer(world, &(skulk_value)SKULK_NUMBER(NULL, g->asked)));
    if (strcmp(question, "echo") == 0) assert_ok(skulk_world_answer(world, about));
    if (strcmp(question, "sound") == 0 &&
        skulk_value_get(about, "agent")->agent.id == guard_of(world).id && ++g->sounds &&
        !isnan(g->share)) {
        assert_string_equal(skulk_value_get(about, "kind")->text, "brick");
        assert_ok(skulk_world_answer(world, &(skulk_value)SKULK_NUMBER(NULL, g->share)));
    }
    if (strcmp(question, "path") == 0 && ++g->paths) {
        assert_int_equal(skulk_value_get(about, "agent")->agent.id, guard_of(world).id);
        assert_true(skulk_value_get(about, "radius")->number > 0);
        assert_ok(skulk_world_answer(world, g->path));
    }
    if (strcmp(question, "meddle") == 0) {
        assert_refused(skulk_world_step(world));
        assert_refused(skulk_agent_remove(world, guard_of(world)));
        assert_false(skulk_make_noise(world, NO_ONE, "brick", (skulk_point){2, 2}));
        assert_int_equal(skulk_ask(world, "power", NULL)->type, SKULK_VALUE_NIL);
        assert_true(state_of(world, guard_of(world)).alive);
        assert_refused(skulk_world_answer(world, &(skulk_value)SKULK_TEXT(NULL, NULL)));
        assert_string_equal(skulk_world_error(world), "the answer has NULL for its text");
    }
}

static skulk_world *open_game(pack *p, game *g) {
    p->def.answerer = (skulk_answerer){answer, g};
    return pack_world(p);
}

/* The guard stops while the power is off, and keeps a sum of what it is told. */
static void put_skill(pack *p, const char *question) {
    char text[512];
    snprintf(text, sizeof text,
             "return { can_run = function() return skulk.ask '%s' == 0 end,\n"
             "keep_running = function() return skulk.ask '%s' == 0 end,\n"
             "start = 'wait', states = { wait = { update = function(self, agent)\n"
             "agent.memory.sum = (agent.memory.sum or 0) + (skulk.ask 'count' or 0) end } } }",
             question, question);
    pack_put(p, "mine/skills/blackout.lua", text);
    pack_put(p, "mine/archetypes/watchman.lua",
             "return { extends = 'hunter', skills = { 'blackout', 'patrol' } }");
    pack_put(
        p, "yard.lua",
        "return { map = [[\n..........\n..........\n..........]], paths = { beat = { { 1, 1 }, { "
        "9, 2 } } },\n"
        "spawns = { { archetype = 'watchman', name = 'guard', x = 1, y = 1, path = 'beat' } } }");
}

static const char *say(skulk_world *world, const char *code) {
    const char *said;
    assert_ok(skulk_world_console(world, guard_of(world), code, &said));
    return said;
}

static const char *report_with(const skulk_world *world, const char *words) {
    skulk_report each = {.size = sizeof each};
    for (int i = 0; skulk_world_report(world, i, &each); i++)
        if (strstr(each.message, words)) return each.message;
    return NULL;
}

enum { TICKS = 600 };

/* The power is off from tick 200 to 400. Between two ticks, a command asks too. */
static void play(skulk_world *world, game *g, uint64_t *hashes) {
    for (int tick = 1; tick <= TICKS; tick++) {
        g->power = tick < 200 || tick >= 400;
        if (tick % 97 == 0) say(world, "agent.memory.told = skulk.ask 'count'");
        run(world, 1);
        if (hashes) hashes[tick] = hash_of(world);
    }
}

static void record(skulk_world *world, char *path) {
    close(mkstemp(path));
    assert_ok(skulk_world_record(world, path));
}

static skulk_world *open_without_game(pack *p, const char *path) {
    skulk_world_def def = p->def;
    def.level = path;
    def.answerer = (skulk_answerer){0};
    def.reader = (skulk_file_reader){0};
    def.script_folders = (const char *[]){"scripts"};
    def.script_folder_count = 1;
    skulk_world *world;
    assert_ok(skulk_world_create(&def, &world, NULL));
    return world;
}

static void a_script_gets_back_what_the_game_answers(void **state) {
    game g = {.power = 3};
    skulk_world *world = open_game(*state, &g);
    assert_string_equal(say(world, "math.type(skulk.ask 'power')"), "\"integer\"");
    assert_string_equal(say(world, "skulk.ask 'riddle'"), "nil");
    assert_string_equal(say(world, "skulk.ask('echo', false)"), "false");
    assert_string_equal(say(world, "skulk.ask 'meddle'"), "nil");
    assert_string_equal(
        say(world,
            "local t = skulk.ask('echo', { 0.5, 'two', who = agent, deep = { on = true } })\n"
            "return t[1], t[2], t.who == agent, t.deep.on"),
        "0.5, \"two\", true, true");
    assert_string_equal(say(world, "skulk.ask 'count' == skulk.ask 'count'"), "true");
    assert_string_equal(say(world, "skulk.ask('count', 1) == skulk.ask('count', 2)"), "false");
    assert_non_null(strstr(say(world, "skulk.ask('echo', { print })"), "function"));
    assert_non_null(strstr(say(world, "skulk.ask ''"), "a name of 1 to 200 bytes"));
    assert_refused(skulk_world_answer(world, NULL));
    skulk_world_destroy(world);
}

static void neither_a_history_nor_watching_changes_the_run(void **state) {
    pack *p = *state;
    put_skill(p, "power");
    game games[2] = {{0}};
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        p->def.history_limit = i ? SKULK_USUAL_HISTORY : 0;
        skulk_world *world = open_game(p, &games[i]);
        skulk_world_watch(world, i ? guard_of(world) : NO_ONE);
        play(world, &games[i], NULL);
        hashes[i] = hash_of(world);
        assert_string_equal(say(world, "agent.memory.sum > 0"), "true");
        skulk_world_destroy(world);
    }
    assert_true(hashes[0] == hashes[1] && games[0].asked == games[1].asked);
}

static void any_tick_is_sought_as_it_was_with_the_game_unasked_or_absent(void **state) {
    pack *p = *state;
    put_skill(p, "power");
    game g = {0};
    char path[] = "/tmp/skulk-asking-XXXXXX";
    uint64_t hashes[TICKS + 1];
    skulk_world *world = open_game(p, &g);
    record(world, path);
    play(world, &g, hashes);
    assert_ok(skulk_world_record(world, NULL));
    skulk_world *alone = open_without_game(p, path);
    int asked = g.asked;
    for (int i = 1, tick = 1; i < 40; i++, tick = 1 + (tick + 256) % TICKS) {
        for (int which = 0; which < 2; which++) {
            skulk_world *each = which ? alone : world;
            skulk_world_watch(each, i % 2 ? guard_of(each) : NO_ONE);
            assert_ok(skulk_world_seek(each, tick));
            assert_true(hash_of(each) == hashes[tick]);
        }
    }
    assert_ok(skulk_world_seek(alone, 0));
    run(alone, TICKS);
    assert_true(hash_of(alone) == hashes[TICKS] && g.asked == asked);
    assert_null(report_with(alone, ""));
    skulk_world_destroy(world);
    skulk_world_destroy(alone);
    unlink(path);
}

static void a_game_that_rewinds_is_asked_afresh_and_that_is_recorded_too(void **state) {
    pack *p = *state;
    put_skill(p, "power");
    game g = {0};
    char path[] = "/tmp/skulk-asking-XXXXXX";
    skulk_world *world = open_game(p, &g);
    record(world, path);
    play(world, &g, NULL);
    assert_ok(skulk_world_seek(world, 130));
    assert_ok(skulk_world_drop_future(world));
    g.power = 0;
    run(world, 30);
    assert_string_equal(state_of(world, guard_of(world)).skill, "blackout");
    run(world, 200);
    assert_ok(skulk_world_record(world, NULL));
    skulk_world *alone = open_without_game(p, path);
    run(alone, 360);
    assert_true(hash_of(alone) == hash_of(world));
    skulk_world_destroy(world);
    skulk_world_destroy(alone);
    unlink(path);
}

static void a_branch_with_no_game_has_the_old_answers_and_owns_up_to_guesses(void **state) {
    pack *p = *state;
    put_skill(p, "power");
    game g = {0};
    char path[] = "/tmp/skulk-asking-XXXXXX";
    skulk_world *world = open_game(p, &g);
    record(world, path);
    play(world, &g, NULL);
    skulk_world_destroy(world);

    world = open_without_game(p, path);
    assert_ok(skulk_world_seek(world, 150));
    assert_ok(skulk_world_set_param(world, NO_ONE, "patrol.speed", "0.7"));
    run(world, 150);
    assert_string_equal(state_of(world, guard_of(world)).skill, "blackout");
    run(world, 150);
    assert_string_equal(state_of(world, guard_of(world)).skill, "patrol");
    assert_null(report_with(world, "\"power\""));

    assert_string_equal(say(world, "skulk.ask 'weather'"), "nil");
    assert_non_null(report_with(world, "at tick 450 the game was asked \"weather\""));
    run(world, 400); /* past the end of the recording */
    assert_string_equal(say(world, "skulk.ask 'power'"), "1");
    assert_non_null(report_with(world, "\"power\""));

    /* The branch is a past like any other, and a recording of it still says what was guessed. */
    char again[] = "/tmp/skulk-asking-XXXXXX";
    record(world, again);
    assert_ok(skulk_world_record(world, NULL));
    skulk_world *reopened = open_without_game(p, again);
    run(reopened, 850);
    assert_true(hash_of(reopened) == hash_of(world));
    assert_non_null(report_with(reopened, "\"power\""));
    skulk_world_destroy(world);
    skulk_world_destroy(reopened);
    unlink(path);
    unlink(again);
}

static void an_answer_that_stays_the_same_takes_next_to_no_room(void **state) {
    pack *p = *state;
    put_skill(p, "power");
    off_t sizes[2];
    for (int i = 0; i < 2; i++) {
        game g = {.power = 1};
        char path[] = "/tmp/skulk-asking-XXXXXX";
        skulk_world *world = i ? open_game(p, &g) : pack_world(p);
        record(world, path);
        run(world, 3600);
        skulk_world_destroy(world);
        struct stat file;
        assert_int_equal(stat(path, &file), 0);
        sizes[i] = file.st_size;
        assert_true(!i || g.asked > 300);
        unlink(path);
    }
    assert_in_range(sizes[1] - sizes[0], 1, 1500);
}

static int agent_powered(lua_State *L) {
    lua_pushnumber(L, skulk_ask(skulk_check_world(L), "power",
                                &(skulk_value)SKULK_AGENT(NULL, skulk_check_agent(L, 1)))
                          ->number);
    return 1;
}

static void open_mains(lua_State *L) {
    skulk_add_agent_methods(L, (const luaL_Reg[]){{"powered", agent_powered}, {NULL, NULL}});
}

static void a_binding_in_c_asks_in_the_same_way(void **state) {
    static const skulk_extension MAINS = {sizeof MAINS, "mains", open_mains};
    pack *p = *state;
    p->extensions[p->def.extension_count++] = &MAINS;
    p->def.history_limit = SKULK_USUAL_HISTORY;
    game g = {.power = 7};
    skulk_world *world = open_game(p, &g);
    run(world, 5);
    say(world, "agent.memory.volts = agent:powered()");
    run(world, 5);
    g.power = 0;
    assert_ok(skulk_world_seek(world, 8));
    assert_string_equal(say(world, "agent.memory.volts"), "7");
    assert_int_equal(skulk_ask(world, "power", NULL)->type, SKULK_VALUE_NIL);
    assert_int_equal(g.asked, 1);
    skulk_world_destroy(world);
}

/* ---- Skulk's own questions ---- */

static bool hears(pack *p, double x, double share, bool watched) {
    game g = {.share = share};
    skulk_world *world = open_game(p, &g);
    skulk_world_watch(world, watched ? guard_of(world) : NO_ONE);
    assert_ok(skulk_world_set_param(world, NO_ONE, "senses.hearing.ask_game", "true"));
    assert_ok(skulk_world_noise(world, NO_ONE, "brick", x, 1.5));
    run(world, 2);
    bool heard = strcmp(say(world, "agent:interest() ~= nil"), "true") == 0;
    assert_int_equal(g.sounds, 1);
    assert_int_equal(report_with(world, "\"sound\": must be a number from 0 to 1") != NULL,
                     share > 1);
    skulk_world_destroy(world);
    return heard;
}

static void the_game_says_how_much_of_a_sound_gets_through(void **state) {
    for (int watched = 0; watched <= 1; watched++) {
        assert_true(hears(*state, 15.5, NAN, watched) && !hears(*state, 15.5, 0, watched));
        assert_true(!hears(*state, 3.5, NAN, watched) && hears(*state, 3.5, 1, watched));
    }
    assert_true(hears(*state, 15.5, 2, false));
}

#define CORNER(x, y) SKULK_TABLE(NULL, SKULK_NUMBER("x", x), SKULK_NUMBER("y", y))
#define FIELD_ROWS "..........\n..........\n..........\n..........\n..........\n.........."
#define STROLLER "spawns = { { archetype = 'stroller', name = 'guard', x = 1, y = 1 } }"

static skulk_world *open_stroll(pack *p, game *g, const char *level, const char *goal) {
    char skill[256];
    snprintf(skill, sizeof skill,
             "return { start = 'go', states = { go = { enter = function(self, agent) agent:go(%s, "
             "2) end } } }",
             goal);
    pack_put(p, "mine/skills/stroll.lua", skill);
    pack_put(p, "mine/defaults.lua", "return { steering = { ask_game = true } }");
    pack_put(p, "mine/archetypes/stroller.lua",
             "return { extends = 'hunter', skills = { 'stroll' } }");
    pack_put(p, "yard.lua", level);
    p->def.history_limit = SKULK_USUAL_HISTORY;
    return open_game(p, g);
}

static void an_agent_keeps_to_the_games_path_and_cuts_no_corner(void **state) {
    game g = {.path = &(skulk_value)SKULK_TABLE(NULL, CORNER(1, 1), CORNER(1, 5), CORNER(4, 5),
                                                CORNER(4, 1))};
    skulk_world *world =
        open_stroll(*state, &g, "return { map = [[\n" FIELD_ROWS "]], " STROLLER " }", "{ 4, 1 }");
    while (!event_of(world, "arrived").kind) {
        run(world, 1);
        skulk_agent_state now = state_of(world, guard_of(world));
        assert_true(fmin(fmin(fabs(now.x - 1), fabs(now.x - 4)), fabs(now.y - 5)) < 0.3);
        assert_true(skulk_world_tick(world) < 600);
    }
    int ticks = skulk_world_tick(world);
    uint64_t hash = hash_of(world);
    assert_ok(skulk_world_seek(world, 0));
    run(world, ticks);
    assert_true(ticks > 300 && hash_of(world) == hash && g.paths == 1);
    skulk_world_destroy(world);
}

static void the_game_may_deny_a_path_leave_it_to_the_map_or_get_it_wrong(void **state) {
    const struct {
        skulk_value path;
        const char *event, *complaint;
    } cases[] = {{SKULK_BOOL(NULL, false), "path_failed", NULL},
                 {{0}, "arrived", NULL},
                 {SKULK_NUMBER(NULL, 3), "arrived", "must be a list of places, or false"},
                 {SKULK_TABLE(NULL, CORNER(99, 1)), "arrived", "off the map"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        game g = {.path = &cases[i].path};
        skulk_world *world = open_stroll(
            *state, &g, "return { map = [[\n" FIELD_ROWS "]], " STROLLER " }", "{ 4, 1 }");
        assert_non_null(await_event(world, cases[i].event, 200).kind);
        assert_int_equal(report_with(world, cases[i].complaint ? cases[i].complaint : "") != NULL,
                         cases[i].complaint != NULL);
        skulk_world_destroy(world);
    }
}

static void a_hosted_body_is_led_where_the_map_has_no_way(void **state) {
    game g = {.path = &(skulk_value)SKULK_TABLE(NULL, CORNER(6, 1))};
    skulk_world *world = open_stroll(
        *state, &g, "return { map = [[\n...#....\n...#....]], " STROLLER " }", "{ 6, 1 }");
    skulk_pose pose = skulk_default_pose();
    pose.x = pose.y = 1;
    for (int tick = 0; tick < 400 && !event_of(world, "arrived").kind; tick++) {
        assert_ok(skulk_agent_set_pose(world, guard_of(world), &pose));
        run(world, 1);
        skulk_intent wants = {.size = sizeof wants};
        assert_ok(skulk_agent_get_intent(world, guard_of(world), &wants));
        pose.x += (pose.velocity_x = wants.velocity_x) / 60;
    }
    assert_true(fabs(pose.x - 6) < 0.2 && g.paths == 1);
    skulk_world_destroy(world);
}

static void the_games_path_may_take_a_link(void **state) {
    game g = {
        .path = &(skulk_value)SKULK_TABLE(
            NULL, CORNER(7.4, 4.6),
            SKULK_TABLE(NULL, SKULK_NUMBER("x", 8.5), SKULK_NUMBER("y", 4.5), SKULK_NUMBER("z", 3),
                        SKULK_TEXT("link", "ladder")),
            SKULK_TABLE(NULL, SKULK_NUMBER("x", 4), SKULK_NUMBER("y", 1), SKULK_NUMBER("z", 3)))};
    skulk_world *world = open_stroll(
        *state, &g,
        "return { storeys = { { map = [[\n" FIELD_ROWS "]] }, { z = 3, map = [[\n" FIELD_ROWS
        "]] } }, links = {\n"
        "{ kind = 'ladder', from = { 2.5, 1.5, 0 }, to = { 3.5, 1.5, 3 } },\n"
        "{ kind = 'ladder', from = { 7.5, 4.5, 0 }, to = { 8.5, 4.5, 3 } } }, " STROLLER " }",
        "{ 4, 1, 3 }");
    assert_true(await_event(world, "crossing", 600).x == 8.5);
    assert_true(await_event(world, "arrived", 900).z == 3);
    assert_null(report_with(world, "answer"));
    skulk_world_destroy(world);
}

static void the_games_path_may_go_up_a_ramp_to_another_storey(void **state) {
    game g = {
        .path = &(skulk_value)SKULK_TABLE(
            NULL,
            SKULK_TABLE(NULL, SKULK_NUMBER("x", 11.5), SKULK_NUMBER("y", 1), SKULK_NUMBER("z", 3)),
            SKULK_TABLE(NULL, SKULK_NUMBER("x", 11.5), SKULK_NUMBER("y", 2.5),
                        SKULK_NUMBER("z", 3)),
            SKULK_TABLE(NULL, SKULK_NUMBER("x", 2), SKULK_NUMBER("y", 2.5), SKULK_NUMBER("z", 3)))};
    skulk_world *world = open_stroll(
        *state, &g,
        "local ramp, lip = '0 0 0.4 0.8 1.2 1.6 2 2.4 2.8 3 3 0 0\\n', '7*0 -0.6 -0.2 4*0\\n'\n"
        "return { legend = { b = { borrowed = true } }, storeys = {\n"
        "{ map = ('.........bb##\\n'):rep(2) .. '#############', heights = ramp:rep(2) .. '13*0' "
        "},\n"
        "{ z = 3, map = ('_______bb....\\n'):rep(2) .. '.............',\n"
        "heights = lip:rep(2) .. '13*0' } }, " STROLLER " }",
        "{ 2, 2.5, 3 }");
    skulk_event arrival = await_event(world, "arrived", 1200);
    assert_true(arrival.z == 3 && arrival.x < 2.5);
    assert_int_equal(g.paths, 1);
    skulk_world_destroy(world);
}

/* ---- Plain data ---- */

#define GUARD_AT(x, archetype)                                                                     \
    SKULK_TABLE(NULL, SKULK_TEXT("name", "guard"), SKULK_TEXT("archetype", archetype),             \
                SKULK_NUMBER("y", 1), SKULK_NUMBER("x", x))
#define LEVEL(...)                                                                                 \
    SKULK_TABLE(NULL, SKULK_TEXT("map", FIELD_ROWS), SKULK_TABLE("spawns", __VA_ARGS__))

static void a_level_from_data_runs_as_its_text_does(void **state) {
    pack *p = *state;
    pack_put(p, "yard.lua",
             "return { map = [[\n" FIELD_ROWS
             "]], spawns = { { archetype = 'hunter', name = 'guard', x = 1.5, y = 1 } } }");
    skulk_world *written = pack_world(p);
    p->def.level = NULL;
    p->def.level_data = &(skulk_value)LEVEL(GUARD_AT(1.5, "hunter"));
    skulk_world *built = pack_world(p);
    run(written, 60);
    run(built, 60);
    assert_true(hash_of(written) == hash_of(built));

    assert_int_equal(skulk_world_set_level_data(written, &(skulk_value)LEVEL(GUARD_AT(2, "huntr"))),
                     SKULK_BAD_FILE);
    assert_non_null(
        strstr(skulk_world_error(written), "level: spawns[1]: there is no archetype \"huntr\""));
    assert_refused(skulk_world_set_level_data(written, NULL));
    assert_true(hash_of(written) == hash_of(built));
    assert_ok(skulk_world_set_level_data(
        written, &(skulk_value)SKULK_TABLE(NULL, SKULK_TEXT("map", FIELD_ROWS))));
    assert_ok(skulk_world_reload(written, NULL));
    assert_int_equal(guard_of(written).id, 0);
    skulk_world_destroy(written);
    skulk_world_destroy(built);
}

static void events_and_spawns_carry_data_and_text_stays_text(void **state) {
    pack *p = *state;
    pack_put(p, "mine/archetypes/parrot.lua",
             "return { extends = 'hunter', skills = { 'repeats' } }");
    pack_put(p, "mine/skills/repeats.lua",
             "return { start = 'listen', states = { listen = { on = { game_said = function(self, "
             "agent, event)\n"
             "event.data[10] = agent:squad() agent:emit('game_heard', event.data) end } } } }");
    skulk_world *world = pack_world(p);
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "parrot";
    def.x = def.y = 3.5;
    def.more_data = &(skulk_value)SKULK_TABLE(NULL, SKULK_TEXT("squad", "north"));
    skulk_agent parrot;
    assert_ok(skulk_world_spawn(world, &def, &parrot));
    run(world, 10);
    const char *awkward = "]]\"'\n} os.exit()";
    assert_ok(skulk_world_send_data(
        world, parrot, "game_said",
        &(skulk_value)SKULK_TABLE(
            NULL, SKULK_TEXT("words", awkward), {.key = "nothing"},
            SKULK_TABLE("who", SKULK_AGENT(NULL, parrot), SKULK_BOOL(NULL, 5)))));
    assert_non_null(await_event(world, "game_heard", 10).kind);
    skulk_event each = {.size = sizeof each};
    int index = 0;
    while (skulk_world_event(world, index, &each) && strcmp(each.kind, "game_heard") != 0)
        index++;
    const skulk_value *data = skulk_world_event_data(world, index),
                      *who = skulk_value_get(data, "who");
    assert_int_equal(data->count, 3);
    assert_string_equal(skulk_value_get(data, "words")->text, awkward);
    assert_string_equal(skulk_value_get(data, "10")->text, "north");
    assert_true(who->count == 2 && who->items[0].agent.id == parrot.id &&
                who->items[1].number == 1);
    assert_int_equal(skulk_value_get(skulk_value_get(data, "no"), "such")->type, SKULK_VALUE_NIL);
    assert_int_equal(skulk_world_event_data(world, 999)->type, SKULK_VALUE_NIL);
    skulk_world_destroy(world);
}

static void bad_data_is_refused_with_its_place(void **state) {
    skulk_world *world = pack_world(*state);
    skulk_value loop = SKULK_ITEMS("again", &loop, 1);
    const struct {
        skulk_value data;
        const char *message;
    } cases[] = {
        {SKULK_TABLE(NULL, SKULK_TABLE("a", SKULK_BOOL(NULL, 1), SKULK_TEXT(NULL, NULL))),
         "data: a[2] has NULL for its text"},
        {SKULK_TABLE(NULL, SKULK_BOOL("a", 1), SKULK_BOOL("a", 0)), "data: a is given twice"},
        {SKULK_TABLE(NULL, {0}), "data[1] is nil"},
        {SKULK_ITEMS(NULL, NULL, 2), "data is a table that needs its items"},
        {SKULK_AGENT(NULL, (skulk_agent){777}), "data is an agent that is not in the world"},
        {{.type = (skulk_value_type)7}, "no skulk_value_type"},
        {loop, "holds itself"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_refused(skulk_world_send_data(world, NO_ONE, "game_said", &cases[i].data));
        if (!strstr(skulk_world_error(world), cases[i].message))
            fail_msg("%s", skulk_world_error(world));
    }
    skulk_world_destroy(world);
}

typedef struct famine {
    bool begun, returned;
} famine;

static void *ration(void *user, void *block, size_t old_size, size_t size) {
    (void)old_size;
    if (size == 0) return free(block), NULL;
    return ((famine *)user)->begun ? NULL : realloc(block, size);
}

static void answer_at_length(void *user, skulk_world *world, const char *question,
                             const skulk_value *about) {
    (void)question, (void)about;
    static skulk_value many[6000];
    for (int i = 0; i < 6000; i++)
        many[i] = (skulk_value)SKULK_NUMBER(NULL, 0.5);
    famine *f = user;
    f->begun = true;
    assert_int_equal(skulk_world_answer(world, &(skulk_value)SKULK_ITEMS(NULL, many, 6000)),
                     SKULK_NO_MEMORY);
    f->returned = true;
}

static void running_out_of_memory_never_jumps_over_the_answerer(void **state) {
    pack *p = *state;
    famine f = {0};
    p->def.allocator = (skulk_allocator){ration, &f};
    p->def.answerer = (skulk_answerer){answer_at_length, &f};
    skulk_world *world = pack_world(p);
    const char *said;
    assert_int_equal(skulk_world_console(world, NO_ONE, "skulk.ask 'all'", &said), SKULK_NO_MEMORY);
    assert_true(f.returned);
    skulk_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_PACK(a_script_gets_back_what_the_game_answers),
        WITH_PACK(neither_a_history_nor_watching_changes_the_run),
        WITH_PACK(any_tick_is_sought_as_it_was_with_the_game_unasked_or_absent),
        WITH_PACK(a_game_that_rewinds_is_asked_afresh_and_that_is_recorded_too),
        WITH_PACK(a_branch_with_no_game_has_the_old_answers_and_owns_up_to_guesses),
        WITH_PACK(an_answer_that_stays_the_same_takes_next_to_no_room),
        WITH_PACK(a_binding_in_c_asks_in_the_same_way),
        WITH_PACK(the_game_says_how_much_of_a_sound_gets_through),
        WITH_PACK(an_agent_keeps_to_the_games_path_and_cuts_no_corner),
        WITH_PACK(the_game_may_deny_a_path_leave_it_to_the_map_or_get_it_wrong),
        WITH_PACK(a_hosted_body_is_led_where_the_map_has_no_way),
        WITH_PACK(the_games_path_may_take_a_link),
        WITH_PACK(the_games_path_may_go_up_a_ramp_to_another_storey),
        WITH_PACK(a_level_from_data_runs_as_its_text_does),
        WITH_PACK(events_and_spawns_carry_data_and_text_stays_text),
        WITH_PACK(bad_data_is_refused_with_its_place),
        WITH_PACK(running_out_of_memory_never_jumps_over_the_answerer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
