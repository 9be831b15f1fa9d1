/* Systems, criteria and functions that a game adds. */
#include "packed_world.h"

#include "skulk/tools.h"

#include <unistd.h>

/* A bell that tolls for whoever has a `period`, and keeps a record of its draws. */
typedef struct tower {
    int tolls;
    skulk_agent latest;
    skulk_numbers draws;
} tower;

typedef struct ringer {
    double strength;
    bool rang;
    skulk_numbers times;
} ringer;

typedef struct habit {
    int period;
} habit;

static const skulk_field TOWER[] = {SKULK_FIELD(tower, tolls, INT, 0),
                                    SKULK_FIELD(tower, latest, AGENT, 0),
                                    SKULK_FIELD(tower, draws, NUMBERS, 0), SKULK_END_OF_FIELDS};
static const skulk_field RINGER[] = {SKULK_FIELD(ringer, strength, NUMBER, 5),
                                     SKULK_FIELD(ringer, rang, BOOL, 0),
                                     SKULK_FIELD(ringer, times, NUMBERS, 0), SKULK_END_OF_FIELDS};
static const skulk_field HABIT[] = {SKULK_SETTING(habit, period, INT, 0, 0, 600),
                                    SKULK_END_OF_FIELDS};

static const skulk_system BELL;

static void append(skulk_world *world, skulk_numbers *list, double number) {
    assert_true(skulk_numbers_resize(world, list, list->count + 1));
    list->items[list->count - 1] = number;
}

static void toll(skulk_world *world) {
    tower *bell = skulk_system_state(world, &BELL);
    for (skulk_agent who = {0}; (who = skulk_world_next_agent(world, who)).id;) {
        const habit *own = skulk_system_settings(world, &BELL, who);
        if (!own->period || skulk_world_tick(world) % own->period) continue;
        ringer *arms = skulk_system_agent_state(world, &BELL, who);
        *arms = (ringer){arms->strength / 2, true, arms->times};
        append(world, &arms->times, skulk_world_tick(world));
        append(world, &bell->draws, skulk_random(world));
        bell->tolls++;
        bell->latest = who;
        assert_true(skulk_post_event(
            world, &(skulk_event){sizeof(skulk_event), .kind = "tolled", .agent = who}));
        assert_true(skulk_make_noise(world, (skulk_agent){0}, "click", (skulk_point){2, 2}));
        assert_refused(skulk_agent_remove(world, who));
        assert_refused(skulk_world_step(world));
    }
}

static void draw_rope(skulk_world *world) {
    skulk_shape rope = {sizeof rope,
                        SKULK_SHAPE_LINE,
                        SKULK_STYLE_SKETCH,
                        .count = 2,
                        .points = (skulk_point[]){{1, 2}, {3, 4}},
                        .label = "rope",
                        .color = 0x123456};
    assert_true(skulk_draw_shape(world, &rope));
    assert_false(skulk_world_shape(world, 0, &rope));
    rope.size = 0;
    assert_false(skulk_draw_shape(world, &rope));
}

static const skulk_system BELL = {
    sizeof BELL, "bell",   {sizeof(tower), TOWER}, {sizeof(ringer), RINGER}, {sizeof(habit), HABIT},
    toll,        draw_rope};

static double eastness(skulk_world *world, const skulk_post_query *query) {
    assert_int_equal(query->size, sizeof *query);
    assert_false(skulk_add_interest(world, query->agent, "odd", query->post, 9));
    return query->post.x;
}

static int agent_startle(lua_State *L) {
    skulk_agent who = skulk_check_actor(L, 1);
    lua_pushboolean(
        L, skulk_add_interest(skulk_check_world(L), who, "odd", skulk_check_place(L, 2), 9));
    return 1;
}

static int gravity(lua_State *L) {
    lua_pushnumber(L, *(double *)skulk_world_user(skulk_check_world(L)));
    return 1;
}

static void open_bell(lua_State *L) {
    static const skulk_criterion EAST = {sizeof EAST, "eastness", eastness, "metres"};
    skulk_add_system(L, &BELL);
    skulk_add_criterion(L, &EAST);
    skulk_add_agent_methods(L, (const luaL_Reg[]){{"startle", agent_startle}, {NULL, NULL}});
    skulk_add_functions(L, (const luaL_Reg[]){{"gravity", gravity}, {NULL, NULL}});
}

static const skulk_extension BELLS = {sizeof BELLS, "bells", open_bell};

static skulk_world *world_with_bell(pack *p) {
    p->extensions[p->def.extension_count++] = &BELLS;
    p->def.history_limit = SKULK_USUAL_HISTORY;
    pack_put(p, "mine/defaults.lua",
             "local gravity = skulk.gravity return { bell = { period = 50 }, on = { tolled ="
             " function(agent) agent.memory.heard = (agent.memory.heard or 0) + 1 end } }");
    pack_put(p, "mine/selectors/east.lua",
             "return { radius = 3, candidates = 64,"
             " criteria = { { name = 'eastness', curve = { { 0, 0 }, { 20, 1 } } } } }");
    return pack_world(p);
}

static const char *ask(skulk_world *world, const char *code) {
    const char *answer;
    assert_ok(skulk_world_console(world, guard_of(world), code, &answer));
    return answer;
}

static void a_systems_state_is_saved_hashed_and_rewound(void **state) {
    skulk_world *world = world_with_bell(*state), *copy;
    run(world, 170);
    uint64_t then = hash_of(world);
    const void *save;
    size_t size;
    assert_ok(skulk_world_save(world, &save, &size));
    assert_ok(skulk_world_restore(&((pack *)*state)->def, save, size, &copy, NULL));
    run(world, 130);
    run(copy, 130);
    assert_int_equal(hash_of(copy), hash_of(world));
    ((tower *)skulk_system_state(copy, &BELL))->draws.items[0] = 2;
    assert_int_not_equal(hash_of(copy), hash_of(world));

    assert_ok(skulk_world_seek(world, 170));
    assert_int_equal(hash_of(world), then);
    const ringer *arms = skulk_system_agent_state(world, &BELL, guard_of(world));
    assert_true(arms->strength == 0.625 && arms->times.count == 3 && arms->times.items[2] == 150);
    assert_int_equal(((tower *)skulk_system_state(world, &BELL))->tolls, 6);
    assert_string_equal(ask(world, "agent.memory.heard"), "3");
    skulk_world_destroy(copy);
    skulk_world_destroy(world);
}

static void a_new_agent_starts_afresh_and_settings_are_checked_and_reloaded(void **state) {
    skulk_world *world = world_with_bell(*state);
    run(world, 60);
    skulk_agent gone = guard_of(world), heir;
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "hunter";
    def.x = def.y = 2.5;
    assert_ok(skulk_agent_remove(world, gone));
    assert_ok(skulk_world_spawn(world, &def, &heir));
    const ringer *arms = skulk_system_agent_state(world, &BELL, heir);
    assert_true(arms->strength == 5 && !arms->rang && arms->times.count == 0);
    assert_null(skulk_system_agent_state(world, &BELL, gone));

    pack_put(*state, "mine/defaults.lua", "return { bell = { peroid = 7 } }");
    assert_int_equal(skulk_world_reload(world, NULL), SKULK_BAD_SCRIPT);
    assert_string_equal(skulk_world_error(world),
                        "defaults.lua:1: unknown key \"peroid\". Did you mean \"period\"?");
    pack_put(*state, "mine/defaults.lua", "return { bell = { period = 7 } }");
    assert_ok(skulk_world_reload(world, NULL));
    assert_int_equal(((const habit *)skulk_system_settings(world, &BELL, heir))->period, 7);
    assert_false(skulk_make_noise(world, heir, "brick", (skulk_point){2, 2})); /* not in a tick */
    skulk_world_destroy(world);
}

static int period_of(skulk_world *world, skulk_agent who) {
    return ((const habit *)skulk_system_settings(world, &BELL, who))->period;
}

static void settings_are_params_for_all_for_an_archetype_and_for_one(void **state) {
    skulk_world *world = world_with_bell(*state);
    skulk_agent guard = guard_of(world), player = skulk_world_player(world), other, all = {0};
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "hunter";
    def.x = def.y = 2.5;
    assert_ok(skulk_world_spawn(world, &def, &other));
    assert_ok(skulk_world_set_param(world, other, "bell.period", "3"));
    assert_ok(skulk_world_set_param(world, all, "hunter:bell.period", "4"));
    assert_ok(skulk_world_set_param(world, all, "bell.period", "5"));
    assert_int_not_equal(skulk_world_set_param(world, all, "bell.period", "601"), SKULK_OK);
    assert_int_not_equal(skulk_world_set_param(world, guard, "hunter:bell.period", "6"), SKULK_OK);
    assert_int_equal(period_of(world, other), 3);
    assert_int_equal(period_of(world, guard), 4);
    assert_int_equal(period_of(world, player), 5);
    skulk_world_destroy(world);
}

static void functions_and_criteria_reach_the_scripts(void **state) {
    double pull = 9.5;
    ((pack *)*state)->def.user = &pull;
    skulk_world *world = world_with_bell(*state);
    assert_string_equal(ask(world, "skulk.gravity()"), "9.5");
    assert_string_equal(ask(world, "agent:find_post('east').x > 14.5"), "true");
    assert_string_equal(
        ask(world, "agent:startle { x = 3, y = 2 } and agent:interest().kind == 'odd'"), "true");
    skulk_world_destroy(world);
}

static void a_game_that_lists_no_bindings_is_told_which_it_lacks(void **state) {
    pack *p = *state;
    p->def.extension_count = 0;
    skulk_world *world = pack_world(p);
    assert_non_null(strstr(ask(world, "agent:place()"), "List skulk_stock_bindings()"));
    skulk_world_destroy(world);
}

static void a_systems_shape_reaches_the_game_among_the_stock_ones(void **state) {
    skulk_world *world = world_with_bell(*state);
    skulk_shape shape = {.size = sizeof shape};
    assert_false(skulk_world_shape(world, 0, &shape));
    assert_ok(skulk_world_draw(world, SKULK_LAYER_ALL, (skulk_point){0, 0}, (skulk_point){30, 30}));
    int count = 0, ropes = 0;
    for (; skulk_world_shape(world, count, &shape); count++) {
        if (shape.style != SKULK_STYLE_SKETCH) continue;
        assert_true(shape.count == 2 && shape.points[0].x == 1 && shape.points[1].y == 4);
        assert_string_equal(shape.label, "rope");
        assert_int_equal(skulk_shape_color(&shape), 0x123456);
        ropes++;
    }
    assert_true(ropes == 1 && count > 1);
    assert_false(skulk_world_shape(world, -1, &shape));
    assert_false(skulk_world_shape(world, 0, &(skulk_shape){0}));
    skulk_world_destroy(world);
}

static void without_its_extension_a_recording_can_be_watched_and_a_save_is_refused(void **state) {
    pack *p = *state;
    char path[] = "/tmp/skulk-XXXXXX";
    close(mkstemp(path));
    skulk_world *world = world_with_bell(p), *bare;
    assert_ok(skulk_world_record(world, path));
    run(world, 240);
    assert_ok(skulk_world_record(world, NULL));

    skulk_world_def def = p->def;
    def.extension_count = 1;
    def.script_folder_count = 1;
    const void *save;
    size_t size;
    skulk_error error;
    assert_ok(skulk_world_save(world, &save, &size));
    assert_int_equal(skulk_world_restore(&def, save, size, &bare, &error), SKULK_BAD_FILE);
    assert_non_null(strstr(error.message, "needs the system \"bell\""));

    def.level = path;
    def.reader = (skulk_file_reader){0};
    def.script_folder_count = 0;
    assert_ok(skulk_world_create(&def, &bare, NULL));
    assert_int_equal(remove(path), 0);
    skulk_timeline line;
    assert_true(skulk_world_timeline(bare, &line));
    assert_non_null(strstr(line.lacking, "\"stock bells\""));
    assert_ok(skulk_world_seek(bare, 240));
    assert_true(state_of(bare, guard_of(bare)).x == state_of(world, guard_of(world)).x);
    skulk_world_destroy(bare);
    skulk_world_destroy(world);
}

static skulk_system faulty;

static void open_faulty(lua_State *L) {
    skulk_add_system(L, &faulty);
    skulk_add_agent_methods(L, (const luaL_Reg[]){{"go", gravity}, {NULL, NULL}});
}

static void a_faulty_extension_is_refused_with_its_fault(void **state) {
    static const skulk_extension FAULTY = {sizeof FAULTY, "faulty", open_faulty};
    static const skulk_field SIZELESS[] = {{.name = "period"}, SKULK_END_OF_FIELDS};
    static const struct {
        skulk_system system;
        const char *cause;
    } CASES[] = {
        {{.name = "sizeless"}, "needs its size"},
        {{sizeof faulty, .name = "senses"}, "\"senses\" is taken"},
        {{sizeof faulty, .name = "body"}, "\"body\" is taken"},
        {{sizeof faulty, "small", .state = {sizeof(habit), TOWER}}, "outside its struct"},
        {{sizeof faulty, "unsaved", .state = {sizeof(habit), NULL}}, "no fields"},
        {{sizeof faulty, "bare", .state = {sizeof(habit), SIZELESS}}, "made with SKULK_FIELD"},
        {{sizeof faulty, "listy", .settings = {sizeof(tower), TOWER}}, "type that it cannot have"},
        {{sizeof faulty, .name = "fine"}, "already a function \"go\""},
    };
    pack *p = *state;
    p->extensions[p->def.extension_count++] = &FAULTY;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        skulk_world *world;
        skulk_error error;
        faulty = CASES[i].system;
        assert_int_not_equal(skulk_world_create(&p->def, &world, &error), SKULK_OK);
        if (!strstr(error.message, CASES[i].cause)) fail_msg("%s", error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_PACK(a_systems_state_is_saved_hashed_and_rewound),
        WITH_PACK(a_new_agent_starts_afresh_and_settings_are_checked_and_reloaded),
        WITH_PACK(settings_are_params_for_all_for_an_archetype_and_for_one),
        WITH_PACK(functions_and_criteria_reach_the_scripts),
        WITH_PACK(a_game_that_lists_no_bindings_is_told_which_it_lacks),
        WITH_PACK(a_systems_shape_reaches_the_game_among_the_stock_ones),
        WITH_PACK(without_its_extension_a_recording_can_be_watched_and_a_save_is_refused),
        WITH_PACK(a_faulty_extension_is_refused_with_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
