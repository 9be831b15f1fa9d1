/* skulk/inspect.h, as a game uses it. */
#include "base/memory.h"
#include "skulk/inspect.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

#define assert_ok(call) assert_int_equal(call, SKULK_OK)
#define BLANK(type) (&(type){.size = sizeof(type)})

static const skulk_agent NO_ONE = {0};

/* `near` and `far` face the player, and `away` does not. */
static const char HALL[] =
    "return { map = string.rep('........................\\n', 5), spawns = {"
    "{ archetype = 'player', name = 'player', x = 2.5, y = 2.5 },"
    "{ archetype = 'hunter', name = 'far', x = 13.5, y = 2.5, facing = 180 },"
    "{ archetype = 'hunter', name = 'near', x = 9.5, y = 1.5, facing = 180 },"
    "{ archetype = 'hunter', name = 'away', x = 22.5, y = 2.5, facing = 0 } } }";

static const char CELL[] =
    "return { map = '........', spawns = {"
    "{ archetype = 'player', name = 'player', x = 0.5, y = 0.5 },"
    "{ archetype = 'odd', name = 'odd', x = 4.5, y = 0.5, facing = 180 } } }";

/* Scripts of the test's own are laid over the stock ones. */
typedef struct bench {
    char folder[32];
    skulk_world *world, *twin;
    int allocations;
} bench;

static const char *const PARTS[] = {"archetypes", "skills", "behaviors"};

static void write_script(const bench *b, const char *part, const char *text) {
    char path[96];
    snprintf(path, sizeof path, "%s/%s/%s.lua", b->folder, part,
             strcmp(part, "behaviors") == 0 ? "wary" : "odd");
    if (!text) {
        remove(path);
        return;
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static int set_up(void **state) {
    bench *b = *state = calloc(1, sizeof *b);
    if (!b) return 1;
    *b = (bench){.folder = "/tmp/skulk-XXXXXX"};
    if (!mkdtemp(b->folder)) return 1;
    for (int i = 0; i < 3; i++) {
        char path[96];
        snprintf(path, sizeof path, "%s/%s", b->folder, PARTS[i]);
        if (mkdir(path, 0700)) return 1;
    }
    return 0;
}

static int tear_down(void **state) {
    bench *b = *state;
    for (int i = 0; i < 3; i++) {
        char path[96];
        snprintf(path, sizeof path, "%s/%s", b->folder, PARTS[i]);
        write_script(b, PARTS[i], NULL);
        rmdir(path);
    }
    int failed = rmdir(b->folder);
    skulk_world_destroy(b->world);
    skulk_world_destroy(b->twin);
    free(b);
    return failed;
}

static void *counted_resize(void *user, void *block, size_t old_size, size_t new_size) {
    (void)old_size;
    ((bench *)user)->allocations++;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

/* Of a file, or of a level's text. */
static skulk_world *open_level(bench *b, const char *level) {
    skulk_world_def def = skulk_default_world_def();
    bool is_text = strncmp(level, "return", 6) == 0;
    def.level = is_text ? "level.lua" : level;
    def.level_text = is_text ? level : NULL;
    def.script_folders = (const char *[]){"scripts", b->folder};
    def.script_folder_count = 2;
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.extension_count = 1;
    def.allocator = (skulk_allocator){counted_resize, b};
    skulk_world *world;
    skulk_error error;
    if (skulk_world_create(&def, &world, &error) != SKULK_OK) fail_msg("%s", error.message);
    return world;
}

static void run(skulk_world *world, int ticks) {
    while (ticks-- > 0)
        assert_ok(skulk_world_step(world));
}

static uint64_t hash_of(skulk_world *world) {
    uint64_t hash;
    assert_ok(skulk_world_hash(world, &hash));
    return hash;
}

static const char *text_of(skulk_world *world, skulk_agent who, skulk_topic topic,
                           const char *key) {
    skulk_row row = {.size = sizeof row};
    assert_ok(skulk_agent_explain(world, who, topic, &(int){0}));
    for (int i = 0; skulk_world_row(world, i, &row); i++)
        if (row.text && strcmp(row.key, key) == 0) return row.text;
    return "no such row";
}

static void read_params(skulk_world *world, skulk_agent who) {
    skulk_param_group group = {.size = sizeof group};
    for (int i = 0; skulk_agent_param_group(world, who, i, &group); i++)
        for (int j = 0; skulk_agent_param(world, who, group.name, j, BLANK(skulk_param)); j++) {
        }
}

/* Makes every call but those for params. */
static void read_agent(skulk_world *world, skulk_agent who) {
    int count;
    for (int i = 0; skulk_agent_skill(world, who, i, BLANK(skulk_skill_status)); i++) {
    }
    for (int i = 0; skulk_agent_item(world, who, i, BLANK(skulk_item)); i++) {
    }
    for (int i = 0; skulk_world_script_cost(world, i, BLANK(skulk_script_cost)); i++) {
    }
    for (int depth = 0; skulk_agent_machine(world, who, depth, BLANK(skulk_machine)); depth++)
        for (int i = 0; skulk_agent_machine_state(world, who, depth, i, BLANK(skulk_machine_state));
             i++) {
        }
    for (int topic = SKULK_TOPIC_NOW; topic <= SKULK_TOPIC_POSTS; topic++)
        assert_ok(skulk_agent_explain(world, who, (skulk_topic)topic, &count));
    assert_ok(skulk_world_explain(world, &count));
    assert_ok(skulk_world_list_contacts(world, NO_ONE, who, &count));
    assert_ok(skulk_agent_get_equipment(world, who, BLANK(skulk_equipment)));
    assert_ok(skulk_agent_get_tactics(world, who, BLANK(skulk_tactics)));
    skulk_path path = {.size = sizeof path};
    assert_ok(skulk_agent_get_path(world, who, &path));
    assert_true((path.count == 0) == (path.reason != NULL));
    if (path.count > 0)
        assert_ok(skulk_world_find_path(world, path.points->at, path.nearest, 0.3, true, &path));
}

/* ---- It leaves no trace ---- */

static int count_events(const skulk_world *world) {
    int count = 0;
    while (skulk_world_event(world, count, BLANK(skulk_event)))
        count++;
    return count;
}

/* Watches each agent in turn in one world, and leaves its twin alone. */
static void compare_runs(bench *b, int ticks) {
    skulk_agent watched = NO_ONE;
    skulk_world_profile(b->world, true);
    for (int tick = 0; tick < ticks; tick += 10) {
        if (tick % 30 == 0) {
            watched = skulk_world_next_agent(b->world, watched);
            skulk_world_watch(b->world, watched);
        }
        run(b->world, 10);
        run(b->twin, 10);
        for (skulk_agent each = NO_ONE; (each = skulk_world_next_agent(b->world, each)).id;)
            if (each.id == watched.id || tick % 100 == 0) read_agent(b->world, each);
        if (tick % 150 == 0) read_params(b->world, watched);
        assert_int_equal(count_events(b->world), count_events(b->twin));
    }
    assert_int_equal(hash_of(b->world), hash_of(b->twin));
    assert_string_equal(skulk_world_error(b->world), "");
}

static void inspecting_leaves_the_stock_levels_as_they_would_have_been(void **state) {
    static const char *const LEVELS[] = {"levels/showcase.lua", "levels/museum.lua",
                                         "levels/balconies.lua", HALL};
    bench *b = *state;
    for (int i = 0; i < 4; i++) {
        skulk_world **both[] = {&b->world, &b->twin};
        for (int j = 0; j < 2; j++) {
            skulk_world_destroy(*both[j]);
            skulk_world *world = *both[j] = open_level(b, LEVELS[i]);
            skulk_agent_state player = {.size = sizeof player};
            assert_ok(skulk_agent_get(world, skulk_world_player(world), &player));
            assert_ok(skulk_world_noise(world, NO_ONE, "gunshot", player.x, player.y));
        }
        compare_runs(b, 600);
    }
}

static void open_wary(bench *b, const char *notice) {
    char text[256];
    snprintf(text, sizeof text,
             "return { notice = function(self, agent, other) %s end, update = function() end }",
             notice);
    write_script(b, "behaviors", text);
    write_script(b, "archetypes",
                 "return { extends = 'hunter', skills = { 'stand' }, monitors = { 'wary' } }");
    b->world = open_level(b, CELL);
    b->twin = open_level(b, CELL);
}

static void inspecting_calls_no_script(void **state) {
    bench *b = *state;
    open_wary(b, "error 'called'");
    compare_runs(b, 120);
    skulk_report ours = {.size = sizeof ours}, theirs = {.size = sizeof theirs};
    assert_true(skulk_world_report(b->world, 0, &ours) && skulk_world_report(b->twin, 0, &theirs));
    assert_int_equal(ours.count, theirs.count);
}

static void a_steady_frame_does_not_call_the_allocator(void **state) {
    bench *b = *state;
    skulk_world *world = b->world = open_level(b, "levels/depot.lua");
    skulk_agent guard = skulk_world_next_agent(world, skulk_world_player(world));
    skulk_world_watch(world, guard);
    run(world, 50 * SKULK_TICKS_PER_SECOND);
    for (int frame = 0; frame < 400; frame++) {
        if (frame == 200) b->allocations = 0;
        run(world, 1);
        read_agent(world, guard);
        for (int i = 0; skulk_agent_param(world, guard, "patrol", i, BLANK(skulk_param)); i++) {
        }
    }
    if (!RECYCLING_BYPASSED) assert_int_equal(b->allocations, 0);
}

/* ---- Reasons ---- */

static void only_the_watched_agent_has_reasons(void **state) {
    bench *b = *state;
    skulk_world *world = b->world = open_level(b, HALL);
    skulk_agent away = skulk_world_find_agent(world, "away");
    skulk_skill_status first = {.size = sizeof first};
    run(world, 15);
    assert_true(skulk_agent_skill(world, away, 0, &first));
    assert_string_equal(first.reason, "");
    skulk_world_watch(world, away);
    run(world, 15);
    assert_true(skulk_agent_skill(world, away, 0, &first) && !first.running && !first.outdated);
    assert_string_not_equal(first.reason, "");
}

static void the_rows_give_what_a_script_made_of_somebody(void **state) {
    bench *b = *state;
    open_wary(b, "return 0.25, 'loitering'");
    skulk_agent odd = skulk_world_find_agent(b->world, "odd");
    skulk_world_watch(b->world, odd);
    run(b->world, 15);
    assert_string_equal(text_of(b->world, odd, SKULK_TOPIC_SENSES, "suspicion"), "0.25: loitering");
    assert_string_equal(text_of(b->world, odd, SKULK_TOPIC_NOW, "Sees"),
                        "player, 4.0 m: loitering");
}

static void run_answering(skulk_world *world, skulk_answer answer, int ticks) {
    const skulk_answer answers[] = {answer, answer};
    for (int count; ticks-- > 0; run(world, 1)) {
        assert_ok(skulk_world_list_rays(world, &count));
        assert_in_range(count, 0, 2);
        assert_ok(skulk_world_answer_rays(world, answers, count));
    }
}

static void the_rows_go_by_the_games_answers_to_rays(void **state) {
    bench *b = *state;
    open_wary(b, "return 1");
    skulk_world *world = b->world;
    skulk_agent odd = skulk_world_find_agent(world, "odd");
    skulk_world_watch(world, odd);
    run_answering(world, SKULK_BLOCKED, 12);
    for (int tick = 0; tick < 12; tick++) {
        run_answering(world, SKULK_BLOCKED, 1);
        assert_string_equal(text_of(world, odd, SKULK_TOPIC_NOW, "Sees"),
                            "not player: behind something of the game's");
    }
    assert_ok(skulk_world_set_cell(world, 2, 0, '#'));
    run_answering(world, SKULK_CLEAR, 12);
    assert_string_equal(text_of(world, odd, SKULK_TOPIC_NOW, "Sees"), "player, 4.0 m");
    run_answering(world, SKULK_UNANSWERED, 12);
    assert_string_equal(text_of(world, odd, SKULK_TOPIC_NOW, "Sees"), "not player: behind a wall");
}

static void rows_outlast_other_calls(void **state) {
    bench *b = *state;
    skulk_world *world = b->world = open_level(b, HALL);
    skulk_agent away = skulk_world_find_agent(world, "away");
    run(world, 1);
    int count;
    assert_ok(skulk_agent_explain(world, away, SKULK_TOPIC_DATA, &count));
    read_params(world, away);
    assert_ok(skulk_world_reload(world, NULL));
    assert_ok(skulk_agent_remove(world, away));
    run(world, 1);
    skulk_row row = {.size = sizeof row};
    assert_true(skulk_world_row(world, 0, &row));
    assert_string_equal(row.key, "self of stand");
    assert_null(row.text);
    assert_true(skulk_world_row(world, count - 1, &row) && !skulk_world_row(world, count, &row));
}

/* ---- Awareness ---- */

static void contacts_come_with_the_greatest_awareness_first(void **state) {
    bench *b = *state;
    skulk_world *world = b->world = open_level(b, HALL);
    skulk_agent player = skulk_world_player(world), nearer = skulk_world_find_agent(world, "near"),
                farther = skulk_world_find_agent(world, "far");
    skulk_contact first = {.size = sizeof first}, second = {.size = sizeof second};
    int count;
    run(world, 20);
    assert_ok(skulk_world_list_contacts(world, NO_ONE, player, &count));
    assert_int_equal(count, 2);
    assert_true(skulk_world_contact(world, 0, &first) && skulk_world_contact(world, 1, &second));
    assert_true(first.observer.id == nearer.id && second.observer.id == farther.id);
    assert_true(1 > first.awareness && first.awareness > second.awareness && second.awareness > 0);
    assert_true(first.target.id == player.id && first.visible && !first.detected && !first.spotted);
    assert_true(first.place.x == 2.5 && first.place.y == 2.5);
    assert_in_range(first.tick, 10, 20);

    run(world, 100);
    assert_ok(skulk_world_list_contacts(world, nearer, player, &count));
    assert_true(count == 1 && skulk_world_contact(world, 0, &first));
    assert_true(first.awareness == 1 && first.detected && first.spotted);
    assert_ok(skulk_world_list_contacts(world, farther, NO_ONE, &count));
    assert_true(count > 1 && skulk_world_contact(world, 0, &first) && first.target.id == player.id);

    assert_ok(skulk_agent_damage(world, nearer, 1000, NO_ONE));
    assert_ok(skulk_world_list_contacts(world, nearer, NO_ONE, &count));
    assert_int_equal(count, 0);
}

/* ---- State machines and params ---- */

/* A skill whose states s1, s2... each lead to the one that is `stride` farther round a ring. */
static void write_ring(const bench *b, int states, int stride) {
    char text[512];
    snprintf(text, sizeof text,
             "local states = {} for i = 1, %d do states['s' .. i] ="
             " { timeout = 1, success = 's' .. (i - 1 + %d) %% %d + 1 } end "
             "return { start = 's1', states = states, params = { word = 'hush', list = { default = "
             "{ 1 } },"
             " pace = { default = 2, min = 1, max = 5, doc = 'How fast' }, keen = true } }",
             states, stride, states);
    write_script(b, "skills", text);
    write_script(b, "archetypes",
                 "return { extends = 'hunter', skills = { 'odd' }, monitors = {} }");
}

static void a_machine_has_all_its_states_and_follows_a_reload(void **state) {
    bench *b = *state;
    write_ring(b, 40, 1);
    skulk_world *world = b->world = open_level(b, CELL);
    skulk_agent odd = skulk_world_find_agent(world, "odd");
    skulk_machine machine = {.size = sizeof machine};
    skulk_machine_state each = {.size = sizeof each};
    run(world, 90);
    assert_true(skulk_agent_machine(world, odd, 0, &machine));
    assert_string_equal(machine.name, "odd");
    assert_true(machine.state_count == 40 && machine.current == 1);
    for (int i = 0; i < 40; i++) {
        assert_true(skulk_agent_machine_state(world, odd, 0, i, &each));
        assert_int_equal(strtol(each.name + 1, NULL, 10), i + 1);
        assert_true(!each.behavior && each.next_count == 1 && each.next[0] == (i + 1) % 40);
    }
    assert_false(skulk_agent_machine_state(world, odd, 0, 40, &each));
    assert_false(skulk_agent_machine(world, odd, 1, &machine));
    assert_false(skulk_agent_machine(world, odd, INT32_MAX, &machine));

    write_ring(b, 5, 2);
    assert_ok(skulk_world_reload(world, NULL));
    assert_true(skulk_agent_machine(world, odd, 0, &machine) && machine.state_count == 5);
    assert_true(skulk_agent_machine_state(world, odd, 0, 1, &each));
    assert_string_equal(each.name, "s3");
}

static skulk_param param_of(skulk_world *world, skulk_agent who, const char *group,
                            const char *name) {
    skulk_param each = {.size = sizeof each};
    for (int i = 0; skulk_agent_param(world, who, group, i, &each); i++)
        if (strcmp(each.name, name) == 0) return each;
    fail_msg("there is no param %s in %s", name, group);
    return each;
}

static void params_have_their_kinds_and_the_agents_own_values(void **state) {
    bench *b = *state;
    write_ring(b, 2, 1);
    skulk_world *world = b->world = open_level(b, CELL);
    skulk_agent odd = skulk_world_find_agent(world, "odd");
    assert_ok(skulk_world_set_param(world, odd, "odd.pace", "3"));
    assert_ok(skulk_world_set_param(world, odd, "odd.word", "boo"));
    assert_ok(skulk_world_set_param(world, odd, "senses.sight.range", "7"));
    skulk_param pace = param_of(world, odd, "odd", "pace");
    assert_true(pace.kind == SKULK_PARAM_NUMBER && pace.value == 3 && pace.default_value == 2);
    assert_true(pace.min == 1 && pace.max == 5 && !pace.text);
    assert_string_equal(pace.doc, "How fast");
    assert_true(param_of(world, NO_ONE, "odd", "pace").value == 2);
    assert_string_equal(param_of(world, odd, "odd", "word").text, "boo");
    assert_int_equal(param_of(world, odd, "odd", "keen").kind, SKULK_PARAM_BOOL);
    assert_int_equal(param_of(world, odd, "odd", "list").kind, SKULK_PARAM_OTHER);
    assert_true(param_of(world, odd, "senses.sight", "range").value == 7);

    skulk_param_group group = {.size = sizeof group};
    assert_true(skulk_agent_param_group(world, odd, 0, &group) &&
                group.kind == SKULK_PARAM_GROUP_SKILL);
    assert_string_equal(group.name, "odd");
    int index = 1;
    while (skulk_agent_param_group(world, odd, index++, &group) &&
           strcmp(group.name, "senses.sight") != 0) {
    }
    assert_string_equal(group.name, "senses.sight");
    assert_int_equal(group.kind, SKULK_PARAM_GROUP_ARCHETYPE);
}

/* ---- Equipment and paths ---- */

static void the_kit_counts_the_rounds_that_are_fired(void **state) {
    bench *b = *state;
    skulk_world *world = b->world = open_level(b, HALL);
    skulk_agent guard = skulk_world_find_agent(world, "near");
    skulk_equipment equipment = {.size = sizeof equipment};
    skulk_event event = {.size = sizeof event};
    bool fired = false;
    for (int tick = 0; tick < 1200 && !fired; tick++) {
        run(world, 1);
        for (int i = 0; !fired && skulk_world_event(world, i, &event); i++)
            fired = strcmp(event.kind, "shot") == 0;
    }
    assert_true(fired);
    assert_ok(skulk_agent_get_equipment(world, event.agent, &equipment));
    assert_string_equal(equipment.weapon, event.detail);
    assert_true(equipment.aiming && equipment.rounds == equipment.magazine - 1 &&
                equipment.range > 0);
    assert_ok(skulk_agent_get_equipment(world, guard, &equipment));
    assert_true(equipment.light == 1 && !equipment.light_varies);
}

static void an_agents_path_runs_from_its_feet_to_its_goal(void **state) {
    bench *b = *state;
    skulk_world *world = b->world = open_level(
        b,
        "return { map = '....#....\\n....#....\\n.........', paths = { beat = { { 7.5, 0.5, wait = "
        "99 }, { 8.5, 2.5 } } },"
        "spawns = { { archetype = 'hunter', name = 'guard', x = 1.5, y = 0.5, path = 'beat' } } }");
    skulk_agent guard = skulk_world_find_agent(world, "guard");
    skulk_agent_state now = {.size = sizeof now};
    skulk_path path = {.size = sizeof path};
    assert_ok(skulk_agent_get_path(world, guard, &path));
    assert_true(path.count == 0 && path.reason && path.nearest.x == 1.5);
    run(world, 30);
    assert_ok(skulk_agent_get(world, guard, &now));
    assert_ok(skulk_agent_get_path(world, guard, &path));
    assert_true(path.count > 2 && !path.reason);
    assert_true(path.points[0].at.x == now.x && path.points[0].at.y == now.y);
    assert_true(path.nearest.x == 7.5 && path.points[path.count - 1].at.x == 7.5);
    assert_true(path.length > hypot(7.5 - now.x, 0.5 - now.y) + 0.5);
    assert_ok(skulk_agent_damage(world, guard, 1000, NO_ONE));
    assert_ok(skulk_agent_get_path(world, guard, &path));
    assert_string_equal(path.reason, "it is not alive");
}

/* ---- Misuse ---- */

/* The error is first set to another, so that an earlier call's cannot pass for this one's. */
#define assert_says(failed, message)                                                               \
    do {                                                                                           \
        skulk_world_hash(world, NULL);                                                             \
        assert_true(failed);                                                                       \
        assert_string_equal(skulk_world_error(world), world ? (message) : "there is no world");    \
    } while (0)

#define REFUSED(call) ((call) == SKULK_BAD_ARGUMENT)

static void ask_about_one_who_has_gone(skulk_world *world, skulk_agent who) {
    const char *gone = "this agent is not in the world";
    int count = 1;
    assert_says(!skulk_agent_skill(world, who, 0, BLANK(skulk_skill_status)), gone);
    assert_says(!skulk_agent_machine(world, who, 0, BLANK(skulk_machine)), gone);
    assert_says(!skulk_agent_machine_state(world, who, 0, 0, BLANK(skulk_machine_state)), gone);
    assert_says(!skulk_agent_param_group(world, who, 0, BLANK(skulk_param_group)), gone);
    assert_says(!skulk_agent_param(world, who, "patrol", 0, BLANK(skulk_param)), gone);
    assert_says(!skulk_agent_item(world, who, 0, BLANK(skulk_item)), gone);
    assert_says(REFUSED(skulk_agent_get_equipment(world, who, BLANK(skulk_equipment))), gone);
    assert_says(REFUSED(skulk_agent_get_tactics(world, who, BLANK(skulk_tactics))), gone);
    assert_says(REFUSED(skulk_agent_get_path(world, who, BLANK(skulk_path))), gone);
    assert_says(REFUSED(skulk_agent_explain(world, who, SKULK_TOPIC_NOW, &count)), gone);
    assert_int_equal(count, 0);
    assert_says(REFUSED(skulk_world_list_contacts(world, who, NO_ONE, &count)),
                "the observer is not in the world");
    assert_says(REFUSED(skulk_world_list_contacts(world, NO_ONE, who, &count)),
                "the target is not in the world");
}

/* `s` stands for the struct that the call fills in. */
#define assert_checks(type, failed)                                                                \
    do {                                                                                           \
        void *s = NULL;                                                                            \
        assert_says(failed, "there is nowhere to put the " #type);                                 \
        s = &(type){0};                                                                            \
        assert_says(failed, "set the size of the " #type " to its sizeof first");                  \
    } while (0)

static void pass_bad_structs(skulk_world *world, skulk_agent who) {
    const skulk_place at = {1, 1, 0};
    assert_checks(skulk_skill_status, !skulk_agent_skill(world, who, 0, s));
    assert_checks(skulk_row, !skulk_world_row(world, 0, s));
    assert_checks(skulk_contact, !skulk_world_contact(world, 0, s));
    assert_checks(skulk_machine, !skulk_agent_machine(world, who, 0, s));
    assert_checks(skulk_machine_state, !skulk_agent_machine_state(world, who, 0, 0, s));
    assert_checks(skulk_param_group, !skulk_agent_param_group(world, who, 0, s));
    assert_checks(skulk_param, !skulk_agent_param(world, who, "patrol", 0, s));
    assert_checks(skulk_item, !skulk_agent_item(world, who, 0, s));
    assert_checks(skulk_script_cost, !skulk_world_script_cost(world, 0, s));
    assert_checks(skulk_equipment, REFUSED(skulk_agent_get_equipment(world, who, s)));
    assert_checks(skulk_tactics, REFUSED(skulk_agent_get_tactics(world, who, s)));
    assert_checks(skulk_path, REFUSED(skulk_agent_get_path(world, who, s)));
    assert_checks(skulk_path, REFUSED(skulk_world_find_path(world, at, at, 0, true, s)));
}

static void pass_bad_values(skulk_world *world, skulk_agent who) {
    const char *negative = "the index must be 0 or more, not -1";
    const char *no_count = "there is nowhere to put the count";
    assert_says(!skulk_agent_skill(world, who, -1, BLANK(skulk_skill_status)), negative);
    assert_says(!skulk_world_row(world, -1, BLANK(skulk_row)), negative);
    assert_says(!skulk_world_contact(world, -1, BLANK(skulk_contact)), negative);
    assert_says(!skulk_agent_machine_state(world, who, 0, -1, BLANK(skulk_machine_state)),
                negative);
    assert_says(!skulk_agent_param_group(world, who, -1, BLANK(skulk_param_group)), negative);
    assert_says(!skulk_agent_param(world, who, "patrol", -1, BLANK(skulk_param)), negative);
    assert_says(!skulk_agent_item(world, who, -1, BLANK(skulk_item)), negative);
    assert_says(!skulk_world_script_cost(world, -1, BLANK(skulk_script_cost)), negative);
    assert_says(!skulk_agent_machine(world, who, -1, BLANK(skulk_machine)),
                "the depth must be 0 or more, not -1");
    assert_says(REFUSED(skulk_agent_explain(world, who, SKULK_TOPIC_NOW, NULL)), no_count);
    assert_says(REFUSED(skulk_world_explain(world, NULL)), no_count);
    assert_says(REFUSED(skulk_world_list_contacts(world, NO_ONE, NO_ONE, NULL)), no_count);
    assert_says(REFUSED(skulk_agent_explain(world, who, SKULK_TOPIC_POSTS + 1, &(int){0})),
                "the topic must be one of skulk_topic");
    assert_says(!skulk_agent_param(world, who, NULL, 0, BLANK(skulk_param)),
                "name a script or a group of params");
    assert_says(!skulk_agent_param(world, who, "patorl", 0, BLANK(skulk_param)),
                "this agent has no script or group of params named \"patorl\"");
}

static void every_misuse_has_its_message(void **state) {
    bench *b = *state;
    b->world = open_level(b, HALL);
    skulk_agent gone = skulk_world_find_agent(b->world, "away");
    skulk_agent guard = skulk_world_find_agent(b->world, "near");
    assert_ok(skulk_agent_remove(b->world, gone));
    run(b->world, 1);
    for (int i = 0; i < 2; i++) {
        skulk_world *world = i ? b->world : NULL;
        ask_about_one_who_has_gone(world, gone);
        pass_bad_structs(world, guard);
        pass_bad_values(world, guard);
    }
}

#define ON_BENCH(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BENCH(inspecting_leaves_the_stock_levels_as_they_would_have_been),
        ON_BENCH(inspecting_calls_no_script),
        ON_BENCH(a_steady_frame_does_not_call_the_allocator),
        ON_BENCH(only_the_watched_agent_has_reasons),
        ON_BENCH(the_rows_give_what_a_script_made_of_somebody),
        ON_BENCH(the_rows_go_by_the_games_answers_to_rays),
        ON_BENCH(rows_outlast_other_calls),
        ON_BENCH(contacts_come_with_the_greatest_awareness_first),
        ON_BENCH(a_machine_has_all_its_states_and_follows_a_reload),
        ON_BENCH(params_have_their_kinds_and_the_agents_own_values),
        ON_BENCH(the_kit_counts_the_rounds_that_are_fired),
        ON_BENCH(an_agents_path_runs_from_its_feet_to_its_goal),
        ON_BENCH(every_misuse_has_its_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
