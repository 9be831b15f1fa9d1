/* Run from the project's root, where the stock scripts are. */
#include "api/api.h"
#include "random_maps.h"
#include "skulk/extend.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define assert_ok(call) assert_int_equal(call, SKULK_OK)
#define assert_refused(call) assert_int_equal(call, SKULK_BAD_ARGUMENT)

static const skulk_agent NO_ONE = {0};
static const skulk_point CORNER = {1.5, 1.5}, FAR_CORNER = {14.5, 4.5};

static skulk_place on_ground(skulk_point at) {
    return (skulk_place){at.x, at.y, 0};
}

static const char LEVEL[] =
    "return { map = [[\n"
    "################\n"
    "#.....#........#\n"
    "#.....#...==...#\n"
    "#..............#\n"
    "#.....#........#\n"
    "################\n"
    "]], paths = { beat = { { 8.5, 1.5 }, { 13.5, 4.5 } } }, spawns = {\n"
    "{ archetype = 'player', x = 1.5, y = 1.5 },\n"
    "{ archetype = 'hunter', name = 'guard', x = 8.5, y = 1.5, path = 'beat' } } }";

/* A folder that holds the level, and another that is laid over the stock scripts. */
typedef struct yard {
    char level_folder[32], script_folder[32], level[64], script[64];
    const char *folders[2];
    const skulk_extension *bindings;
    skulk_world_def def;
} yard;

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void edit_script(const yard *y, int version) {
    char text[96];
    snprintf(text, sizeof text,
             "return { brick = { most = %d, range = 9, speed = 9, arc = 1, sound = 'brick' } }",
             version);
    write_file(y->script, text);
}

static int make_yard(void **state) {
    yard *y = *state = calloc(1, sizeof *y);
    if (!y) return 1;
    *y = (yard){"/tmp/skulk-XXXXXX", "/tmp/skulk-XXXXXX", .folders = {"scripts", y->script_folder},
                .bindings = skulk_stock_bindings(), .def = skulk_default_world_def()};
    if (!mkdtemp(y->level_folder) || !mkdtemp(y->script_folder)) return 1;
    snprintf(y->level, sizeof y->level, "%s/yard.lua", y->level_folder);
    snprintf(y->script, sizeof y->script, "%s/items.lua", y->script_folder);
    write_file(y->level, LEVEL);
    edit_script(y, 1);
    y->def.level = y->level;
    y->def.script_folders = y->folders;
    y->def.script_folder_count = COUNT_OF(y->folders);
    y->def.extensions = &y->bindings;
    y->def.extension_count = 1;
    return 0;
}

static int remove_yard(void **state) {
    yard *y = *state;
    int failed =
        unlink(y->level) || unlink(y->script) || rmdir(y->level_folder) || rmdir(y->script_folder);
    free(y);
    return failed;
}

#define TEST_IN_YARD(test) cmocka_unit_test_setup_teardown(test, make_yard, remove_yard)

static skulk_world *open_world(const yard *y) {
    skulk_world *made;
    skulk_error error;
    if (skulk_world_create(&y->def, &made, &error) != SKULK_OK) fail_msg("%s", error.message);
    return made;
}

static uint64_t hash_of(skulk_world *handle) {
    uint64_t hash = 0;
    assert_ok(skulk_world_hash(handle, &hash));
    return hash;
}

static void run(skulk_world *handle, int ticks) {
    for (int i = 0; i < ticks; i++)
        assert_ok(skulk_world_step(handle));
}

static skulk_spawn_def hunter_at(double x, double y) {
    skulk_spawn_def def = skulk_default_spawn_def();
    def.archetype = "hunter";
    def.x = x;
    def.y = y;
    return def;
}

static int count_events(const skulk_world *handle, const char *kind, skulk_agent who) {
    int count = 0;
    skulk_event news = {.size = sizeof news};
    for (int i = 0; skulk_world_event(handle, i, &news); i++)
        count += strcmp(news.kind, kind) == 0 && news.agent.id == who.id;
    return count;
}

static void a_world_steps_and_its_agents_can_be_read(void **state) {
    skulk_world *handle = open_world(*state);
    skulk_agent player = skulk_world_player(handle),
                guard = skulk_world_find_agent(handle, "guard");
    assert_int_equal(skulk_world_next_agent(handle, NO_ONE).id, player.id);
    assert_int_equal(skulk_world_next_agent(handle, player).id, guard.id);
    assert_int_equal(skulk_world_next_agent(handle, guard).id, 0);

    skulk_input down = skulk_default_input();
    down.move_y = 1;
    assert_ok(skulk_agent_set_input(handle, player, &down));
    run(handle, 60);
    assert_int_equal(skulk_world_tick(handle), 60);
    skulk_agent_state now = {.size = sizeof now};
    assert_ok(skulk_agent_get(handle, player, &now));
    assert_true(now.playable && now.y > 2);
    assert_ok(skulk_agent_get(handle, guard, &now));
    assert_string_equal(now.skill, "patrol");
    assert_false(skulk_world_report(handle, 0, &(skulk_report){.size = sizeof(skulk_report)}));
    skulk_world_destroy(handle);
}

static void the_events_of_a_command_are_read_once_with_the_next_tick(void **state) {
    skulk_world *handle = open_world(*state);
    skulk_agent guard = skulk_world_find_agent(handle, "guard");
    run(handle, 1);
    assert_int_equal(count_events(handle, "spawned", guard), 1);
    assert_ok(skulk_agent_damage(handle, guard, 1e6, NO_ONE));
    assert_int_equal(count_events(handle, "spawned", guard), 1);
    run(handle, 1);
    assert_int_equal(count_events(handle, "spawned", guard), 0);
    assert_int_equal(count_events(handle, "died", guard), 1);
    assert_refused(skulk_world_noise(handle, NO_ONE, "no such sound", 2, 2));
    assert_int_equal(count_events(handle, "died", guard), 1);
    run(handle, 1);
    assert_int_equal(count_events(handle, "died", guard), 0);
    skulk_world_destroy(handle);
}

static void a_stale_handle_never_reaches_the_agent_that_took_its_place(void **state) {
    skulk_world *handle = open_world(*state);
    skulk_agent gone = skulk_world_find_agent(handle, "guard"), heir;
    skulk_spawn_def def = hunter_at(9.5, 3.5);
    assert_ok(skulk_agent_remove(handle, gone));
    run(handle, 2);
    assert_ok(skulk_world_spawn(handle, &def, &heir));
    uint64_t before = hash_of(handle);

    const skulk_agent bad[] = {gone, {UINT32_MAX}, {12345}};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        assert_refused(skulk_agent_get(handle, bad[i],
                                       &(skulk_agent_state){.size = sizeof(skulk_agent_state)}));
        assert_refused(skulk_agent_set_input(handle, bad[i], NULL));
        assert_refused(skulk_agent_set_bot(handle, bad[i], "wander"));
        assert_refused(skulk_agent_teleport(handle, bad[i], 2, 2, 0));
        assert_refused(skulk_agent_damage(handle, bad[i], 1, NO_ONE));
        assert_refused(skulk_agent_damage(handle, heir, 1, bad[i]));
        assert_refused(skulk_agent_remove(handle, bad[i]));
        assert_refused(skulk_world_set_param(handle, bad[i], "damage", "0"));
        assert_false(skulk_agent_skill(handle, bad[i], 0,
                                       &(skulk_skill_status){.size = sizeof(skulk_skill_status)}));
    }
    assert_int_equal(skulk_world_next_agent(handle, bad[1]).id, 0);
    assert_string_equal(skulk_world_error(handle), "this agent is not in the world");
    assert_int_equal(hash_of(handle), before);
    skulk_world_destroy(handle);
}

static int agent_echo(lua_State *L) {
    skulk_push_agent(L, skulk_check_agent(L, 2));
    return 1;
}

static void open_echo(lua_State *L) {
    static const luaL_Reg METHODS[] = {{"echo", agent_echo}, {NULL, NULL}};
    skulk_add_agent_methods(L, METHODS);
}

static void a_games_own_binding_is_called_and_its_arguments_are_checked(void **state) {
    yard *y = *state;
    static const skulk_extension ECHO = {sizeof ECHO, "echo", open_echo};
    const skulk_extension *both[] = {y->bindings, &ECHO};
    y->def.extensions = both;
    y->def.extension_count = COUNT_OF(both);
    char roles_file[64];
    snprintf(roles_file, sizeof roles_file, "%s/roles.lua", y->script_folder);
    write_file(roles_file, "return { investigator = { cap = 1, fitness = function(_, agent)\n"
                           "  assert(agent:echo(agent) == agent)\n"
                           "  agent:echo(7)\n"
                           "end } }");
    skulk_world *handle = open_world(y);
    assert_int_equal(remove(roles_file), 0);
    y->def.extensions = &y->bindings;

    skulk_spawn_def def = hunter_at(FAR_CORNER.x, FAR_CORNER.y);
    assert_ok(skulk_world_spawn(handle, &def, NULL));
    assert_ok(skulk_world_noise(handle, NO_ONE, "brick", def.x, def.y));
    run(handle, 30);
    skulk_report fault = {.size = sizeof fault};
    assert_true(skulk_world_report(handle, 0, &fault));
    assert_int_equal(fault.severity, SKULK_ERROR);
    assert_false(skulk_world_report(handle, 0, &(skulk_report){0}));
    assert_non_null(strstr(fault.message, "roles.lua:3: "));
    assert_non_null(strstr(fault.message, "agent expected"));
    skulk_world_destroy(handle);
}

/* Also puts the def right again. */
static void assert_def_fails(const yard *y, skulk_world_def *def, skulk_status status,
                             const char *cause) {
    skulk_world *made;
    skulk_error error;
    assert_int_equal(skulk_world_create(def, &made, &error), status);
    assert_null(made);
    assert_non_null(strstr(error.message, cause));
    *def = y->def;
}

static void a_bad_def_is_refused_with_its_cause(void **state) {
    const yard *y = *state;
    skulk_world_def def = y->def;
    def.size = 0;
    assert_def_fails(y, &def, SKULK_BAD_ARGUMENT, "skulk_default_world_def");
    def.level = NULL;
    assert_def_fails(y, &def, SKULK_BAD_ARGUMENT, "names no level");
    def.difficulty = "hadr";
    assert_def_fails(y, &def, SKULK_BAD_ARGUMENT, "\"hard\"");
    def.script_folders = NULL;
    assert_def_fails(y, &def, SKULK_BAD_ARGUMENT, "script folder 1");
    def.extensions = NULL;
    assert_def_fails(y, &def, SKULK_BAD_ARGUMENT, "extension 1");
    def.level = "absent.lua";
    assert_def_fails(y, &def, SKULK_BAD_FILE, "absent.lua: cannot be read");

    skulk_world *made;
    assert_refused(skulk_world_create(NULL, &made, NULL));
    assert_refused(skulk_world_create(&y->def, NULL, NULL));
    assert_refused(skulk_world_restore(&y->def, NULL, 9, &made, NULL));
}

static void assert_nulls_are_refused(skulk_world *handle, skulk_agent who) {
    skulk_input gap = skulk_default_input();
    gap.buttons = (const char *[]){NULL};
    gap.button_count = 1;
    assert_refused(skulk_agent_set_input(handle, who, &gap));
    assert_refused(skulk_world_spawn(handle, NULL, NULL));
    assert_refused(skulk_world_populate(handle, NULL, 1));
    assert_refused(skulk_world_noise(handle, NO_ONE, NULL, 2, 2));
    assert_refused(skulk_world_set_cell(handle, 2, 2, '\0'));
    assert_refused(skulk_world_set_param(handle, NO_ONE, NULL, "1"));
    assert_refused(skulk_agent_get(handle, who, NULL));
    assert_refused(skulk_world_save(handle, NULL, NULL));
    assert_refused(skulk_world_hash(handle, NULL));
    assert_refused(skulk_world_usage(handle, false, NULL));
    assert_refused(
        skulk_world_find_path(handle, on_ground(CORNER), on_ground(FAR_CORNER), 0, true, NULL));
    assert_int_equal(skulk_world_draw(handle, SKULK_LAYER_ALL, CORNER, FAR_CORNER),
                     handle ? SKULK_OK : SKULK_BAD_ARGUMENT);
    assert_false(skulk_world_shape(handle, 0, NULL));
    assert_refused(api_submit(handle, NULL, 1));
    assert_int_equal(skulk_world_find_agent(handle, NULL).id, 0);
    assert_false(skulk_world_event(handle, 0, NULL));
    assert_false(skulk_world_report(handle, 0, NULL));
    assert_false(skulk_world_glitches(handle, 0, NULL, NULL));
    assert_false(skulk_agent_skill(handle, who, 0, NULL));
    assert_false(skulk_agent_item(handle, who, 0, NULL));
    skulk_world_map(handle, NULL);
}

static void null_pointers_are_refused_and_change_nothing(void **state) {
    skulk_world *handle = open_world(*state);
    uint64_t before = hash_of(handle);
    assert_nulls_are_refused(handle, skulk_world_player(handle));
    assert_nulls_are_refused(NULL, skulk_world_player(handle));
    assert_int_equal(hash_of(handle), before);
    skulk_world_destroy(handle);

    assert_refused(skulk_world_step(NULL));
    assert_refused(skulk_world_reload(NULL, NULL));
    assert_refused(skulk_world_audit(NULL));
    assert_false(skulk_world_can_see(NULL, CORNER, CORNER));
    assert_null(skulk_world_outcome(NULL));
    assert_string_equal(skulk_world_error(NULL), "there is no world");
    skulk_map map = {.width = 1};
    skulk_world_map(NULL, &map);
    assert_int_equal(map.width, 0);
    skulk_world_watch(NULL, NO_ONE);
    skulk_world_destroy(NULL);
}

static void wild_coordinates_are_refused(void **state) {
    static const double WILD[] = {NAN, INFINITY, -INFINITY, 1e300, -1e300, 3e9, -0.01, 16};
    skulk_world *handle = open_world(*state);
    uint64_t before = hash_of(handle);
    for (int i = 0; i < 2 * COUNT_OF(WILD); i++) {
        skulk_point at = i % 2 ? (skulk_point){WILD[i / 2], 2} : (skulk_point){2, WILD[i / 2]};
        skulk_spawn_def def = hunter_at(at.x, at.y);
        assert_refused(skulk_world_spawn(handle, &def, NULL));
        assert_refused(skulk_agent_teleport(handle, skulk_world_player(handle), at.x, at.y, 0));
        assert_refused(skulk_world_noise(handle, NO_ONE, "brick", at.x, at.y));
        skulk_pose pose = skulk_default_pose();
        pose.x = at.x;
        pose.y = at.y;
        assert_refused(skulk_agent_set_pose(handle, skulk_world_player(handle), &pose));

        bool absurd = !(fabs(WILD[i / 2]) < 100);
        assert_false(skulk_world_can_see(handle, CORNER, at));
        assert_int_equal(strstr(skulk_world_error(handle), "the end must") != NULL, absurd);
        assert_false(skulk_world_can_see(handle, at, CORNER));
        assert_int_equal(strstr(skulk_world_error(handle), "the start must") != NULL, absurd);
        skulk_path path = {.size = sizeof path};
        assert_int_equal(
            skulk_world_find_path(handle, on_ground(CORNER), on_ground(at), 0, true, &path),
            absurd ? SKULK_BAD_ARGUMENT : SKULK_OK);
        if (!absurd) assert_string_equal(path.reason, "the goal is off the map");
        assert_int_equal(skulk_world_draw(handle, SKULK_LAYER_ALL, CORNER, at),
                         isnan(WILD[i / 2]) ? SKULK_BAD_ARGUMENT : SKULK_OK);
    }
    assert_int_equal(hash_of(handle), before);
    skulk_world_destroy(handle);
}

static int shapes_within(skulk_world *handle, double far) {
    assert_ok(skulk_world_draw(handle, SKULK_LAYER_ALL, (skulk_point){-far, -far},
                               (skulk_point){far, far}));
    int count = 0;
    for (skulk_shape shape = {.size = sizeof shape}; skulk_world_shape(handle, count, &shape);)
        count++;
    return count;
}

static void a_boundless_box_holds_all_that_is_drawn(void **state) {
    skulk_world *handle = open_world(*state);
    skulk_world_watch(handle, skulk_world_find_agent(handle, "guard"));
    for (int tick = 0; tick < 30; tick++)
        assert_ok(skulk_world_step(handle));
    int all = shapes_within(handle, 100);
    assert_true(all > 10);
    assert_int_equal(shapes_within(handle, 3e9), all);
    assert_int_equal(shapes_within(handle, 1e300), all);
    assert_int_equal(shapes_within(handle, INFINITY), all);
    skulk_world_destroy(handle);
}

/* One of every kind of change, at random. Some are refused, and must not join the queue. */
static void meddle(const yard *y, skulk_world *handle, random_stream *random) {
    skulk_agent who =
        skulk_world_next_agent(handle, (skulk_agent){(uint32_t)random_below(random, 4)});
    skulk_agent player = skulk_world_player(handle);
    double x = random_between(random, -1, 17), down = random_between(random, 1, 5);
    skulk_spawn_def def = hunter_at(x, down);
    skulk_input pressed = skulk_default_input();
    pressed.move_x = x / 8 - 1;
    pressed.buttons = (const char *[]){"sprint", "throw"};
    pressed.button_count = random_below(random, 3);
    switch (random_below(random, 11)) {
    case 0: skulk_world_spawn(handle, &def, NULL); break;
    case 1: skulk_world_populate(handle, "hunter", 1); break;
    case 2: skulk_agent_set_input(handle, player, &pressed); break;
    case 3: skulk_agent_set_bot(handle, player, x > 8 ? "wander" : NULL); break;
    case 4: skulk_agent_teleport(handle, who, x, down, NAN); break;
    case 5: skulk_agent_damage(handle, who, x, player); break;
    case 6: skulk_agent_remove(handle, who); break;
    case 7: skulk_world_noise(handle, NO_ONE, "brick", x, down); break;
    case 8: skulk_world_set_cell(handle, (int)x, (int)down, down > 3 ? '#' : '.'); break;
    case 9: skulk_world_set_param(handle, NO_ONE, "damage", x > 8 ? "0" : "0.5"); break;
    default: edit_script(y, 1 + pressed.button_count); assert_ok(skulk_world_reload(handle, NULL));
    }
}

static void seeking_gives_the_run_as_it_was(void **state) {
    enum { TICKS = 400 };
    yard *y = *state;
    y->def.history_limit = SKULK_USUAL_HISTORY;
    skulk_world *handle = open_world(y);
    random_stream random = random_seeded(5, 0);
    uint64_t hashes[TICKS + 1];
    for (int tick = 1; tick <= TICKS; tick++) {
        while (random_below(&random, 5) == 0)
            meddle(y, handle, &random);
        run(handle, 1);
        hashes[tick] = hash_of(handle);
    }
    for (int i = 0; i < 60; i++) {
        int tick = 1 + random_below(&random, TICKS);
        assert_ok(skulk_world_seek(handle, tick));
        assert_int_equal(hash_of(handle), hashes[tick]);
    }
    skulk_world_destroy(handle);
}

static void looking_leaves_the_hash_alone(void **state) {
    skulk_world *watched = open_world(*state), *left_alone = open_world(*state);
    skulk_agent guard = skulk_world_find_agent(watched, "guard");
    skulk_world_watch(watched, guard);
    assert_ok(skulk_world_noise(watched, NO_ONE, "brick", 3.5, 3.5));
    assert_ok(skulk_world_noise(left_alone, NO_ONE, "brick", 3.5, 3.5));
    for (int tick = 0; tick < 400; tick += 5) {
        skulk_path path = {.size = sizeof path};
        const value *description;
        assert_ok(skulk_world_draw(watched, SKULK_LAYER_ALL, CORNER, FAR_CORNER));
        assert_true(skulk_world_shape(watched, 0, &(skulk_shape){.size = sizeof(skulk_shape)}));
        assert_ok(skulk_world_find_path(watched, on_ground(CORNER), on_ground(FAR_CORNER),
                                        tick / 200.0, true, &path));
        assert_ok(api_describe(watched, guard, &description));
        assert_ok(skulk_world_usage(watched, true, &(skulk_usage){0}));
        assert_ok(skulk_world_audit(watched));
        hash_of(watched);
        run(watched, 5);
        run(left_alone, 5);
    }
    assert_int_equal(hash_of(watched), hash_of(left_alone));
    skulk_world_destroy(watched);
    skulk_world_destroy(left_alone);
}

static void a_damaged_save_is_refused(void **state) {
    const yard *y = *state;
    skulk_world *handle = open_world(y), *copy;
    const void *save;
    size_t size;
    assert_ok(skulk_world_save(handle, &save, &size));
    assert_memory_equal(save, "SKULKSAV\1", 9);
    uint8_t *spoiled = memcpy(test_malloc(size), save, size);
    for (size_t at = 0; at < size; at++) {
        assert_int_equal(skulk_world_restore(&y->def, spoiled, at, &copy, NULL), SKULK_BAD_FILE);
        spoiled[at] ^= 0x10;
        assert_int_equal(skulk_world_restore(&y->def, spoiled, size, &copy, NULL), SKULK_BAD_FILE);
        spoiled[at] ^= 0x10;
    }
    assert_ok(skulk_world_restore(&y->def, spoiled, size, &copy, NULL));
    assert_int_equal(hash_of(copy), hash_of(handle));
    test_free(spoiled);
    skulk_world_destroy(copy);
    skulk_world_destroy(handle);
}

static void a_save_file_opens_as_a_level_and_a_failed_write_says_why(void **state) {
    const yard *y = *state;
    skulk_world *handle = open_world(y), *copy;
    char path[96];
    run(handle, 30);
    snprintf(path, sizeof path, "%s/missing/quick.save", y->level_folder);
    assert_int_equal(skulk_world_save_file(handle, path), SKULK_BAD_FILE);
    assert_non_null(strstr(skulk_world_error(handle), path));
    assert_refused(skulk_world_save_file(handle, NULL));

    snprintf(path, sizeof path, "%s/quick.save", y->level_folder);
    assert_ok(skulk_world_save_file(handle, path));
    skulk_world_def def = y->def;
    def.level = path;
    assert_ok(skulk_world_create(&def, &copy, NULL));
    assert_int_equal(unlink(path), 0);
    assert_int_equal(hash_of(copy), hash_of(handle));
    skulk_world_destroy(copy);
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_world_steps_and_its_agents_can_be_read),
        TEST_IN_YARD(the_events_of_a_command_are_read_once_with_the_next_tick),
        TEST_IN_YARD(a_stale_handle_never_reaches_the_agent_that_took_its_place),
        TEST_IN_YARD(a_games_own_binding_is_called_and_its_arguments_are_checked),
        TEST_IN_YARD(a_bad_def_is_refused_with_its_cause),
        TEST_IN_YARD(null_pointers_are_refused_and_change_nothing),
        TEST_IN_YARD(wild_coordinates_are_refused),
        TEST_IN_YARD(a_boundless_box_holds_all_that_is_drawn),
        TEST_IN_YARD(seeking_gives_the_run_as_it_was),
        TEST_IN_YARD(looking_leaves_the_hash_alone),
        TEST_IN_YARD(a_damaged_save_is_refused),
        TEST_IN_YARD(a_save_file_opens_as_a_level_and_a_failed_write_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
