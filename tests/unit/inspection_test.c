/* What the viewer's inspector and ghosts are drawn from. */
#include "whole_world.h"

#include <string.h>

static int open_yard(void **state) {
    *state =
        whole_world("return { map = '..............\\n......#.......\\n..............', spawns = {"
                    "{ archetype = 'player', name = 'player', x = 8.5, y = 1.5 },"
                    "{ archetype = 'hunter', name = 'guard', x = 3.5, y = 1.5, facing = 0 } } }");
    return 0;
}

static int close_yard(void **state) {
    skulk_world_destroy(*state);
    return 0;
}

static void run(skulk_world *handle, int ticks) {
    while (ticks-- > 0)
        assert_int_equal(skulk_world_step(handle), SKULK_OK);
}

static skulk_agent guard_of(const skulk_world *handle) {
    return skulk_world_find_agent(handle, "guard");
}

static skulk_row row_of(skulk_world *handle, skulk_topic topic, const char *key) {
    assert_int_equal(skulk_agent_explain(handle, guard_of(handle), topic, &(int){0}), SKULK_OK);
    skulk_row row = row_with_key(handle, key);
    if (!row.key) fail_msg("there is no row \"%s\"", key);
    return row;
}

static void a_sighting_says_whether_it_failed(void **state) {
    skulk_world *handle = *state;
    run(handle, 1);
    assert_true(row_of(handle, SKULK_TOPIC_SENSES, "player").failed);
    skulk_agent_teleport(handle, skulk_world_player(handle), 5.5, 1.5, 0);
    assert_false(row_of(handle, SKULK_TOPIC_SENSES, "player").failed);
}

static void the_summary_says_what_it_does_and_notices(void **state) {
    skulk_world *handle = *state;
    skulk_world_watch(handle, guard_of(handle));
    run(handle, 1);
    assert_true(row_of(handle, SKULK_TOPIC_NOW, "Sees").failed);
    assert_string_equal(row_of(handle, SKULK_TOPIC_NOW, "Interest").text, "");
    skulk_world_noise(handle, (skulk_agent){0}, "brick", 0.5, 0.5);
    run(handle, 30);
    assert_memory_equal(row_of(handle, SKULK_TOPIC_NOW, "Doing").text, "investigate ", 12);
    assert_memory_equal(row_of(handle, SKULK_TOPIC_NOW, "Hears").text, "brick, 0.5 s ago", 16);
    assert_memory_equal(row_of(handle, SKULK_TOPIC_NOW, "Interest").text, "brick, ", 7);

    skulk_tactics tactics = {.size = sizeof tactics};
    assert_true(skulk_agent_get_tactics(handle, guard_of(handle), &tactics) == SKULK_OK &&
                !tactics.fighting);
    skulk_agent_teleport(handle, skulk_world_player(handle), 1.5, 1.5, 0);
    run(handle, 120);
    assert_true(row_of(handle, SKULK_TOPIC_NOW, "Sees").share > 0);
    assert_memory_equal(row_of(handle, SKULK_TOPIC_NOW, "Target").text, "player, ", 8);
    assert_true(skulk_agent_get_tactics(handle, guard_of(handle), &tactics) == SKULK_OK &&
                tactics.fighting);
}

static void one_who_is_knocked_out_is_told_from_the_dead(void **state) {
    skulk_world *handle = *state;
    skulk_agent_state now = {.size = sizeof now};
    const char *answer;
    skulk_agent_teleport(handle, skulk_world_player(handle), 2.5, 1.5, 0);
    run(handle, 1);
    assert_true(skulk_agent_get(handle, guard_of(handle), &now) == SKULK_OK && !now.unconscious);
    skulk_world_console(handle, skulk_world_player(handle),
                        "agent:knock_out(level:agent 'guard', 2)", &answer);
    assert_true(skulk_agent_get(handle, guard_of(handle), &now) == SKULK_OK && now.unconscious);
}

static skulk_agent_state state_after(skulk_world *handle, const char *deed, skulk_agent of) {
    skulk_agent_state now = {.size = sizeof now};
    const char *answer;
    assert_int_equal(skulk_world_console(handle, skulk_world_player(handle), deed, &answer),
                     SKULK_OK);
    assert_string_equal(answer, "true");
    assert_int_equal(skulk_agent_get(handle, of, &now), SKULK_OK);
    return now;
}

static void a_game_learns_who_is_carried_and_who_is_hidden(void **state) {
    skulk_world *handle = *state;
    skulk_agent player = skulk_world_player(handle), guard = guard_of(handle);
    skulk_agent_teleport(handle, player, 2.5, 1.5, 0);
    assert_false(state_after(handle, "agent:knock_out(level:agent 'guard', 2)", guard).hidden);
    assert_int_equal(
        state_after(handle, "agent:lift_body(level:agent 'guard', 2)", player).burden.id, guard.id);
    assert_true(state_after(handle, "agent:hide({ 1.5, 1.5 }, 2)", guard).hidden);
    skulk_agent_state hider = state_after(handle, "agent:hide({ 2.5, 0.5 }, 2)", player);
    assert_true(hider.hidden && hider.burden.id == 0);
    assert_false(state_after(handle, "agent:unhide()", player).hidden);
}

static const char *level_row(skulk_world *handle, const char *key) {
    assert_int_equal(skulk_world_explain(handle, &(int){0}), SKULK_OK);
    skulk_row row = row_with_key(handle, key);
    return row.key ? row.text : "no such row";
}

static void the_levels_script_shows_its_state_and_params(void **state) {
    skulk_param_group first = {.size = sizeof first};
    assert_true(skulk_agent_param_group(*state, (skulk_agent){0}, 0, &first));
    assert_int_equal(first.kind, SKULK_PARAM_GROUP_SETTINGS);
    assert_string_equal(level_row(*state, "objective"), "none");
    skulk_world *handle =
        whole_world("return { map = '......', script = 'courtyard',"
                    "groups = { exit = { x = 5, y = 0, w = 1, h = 1 } }, spawns = {"
                    "{ archetype = 'player', x = 0.5, y = 0.5 },"
                    "{ archetype = 'hunter', x = 4.5, y = 0.5, facing = 0 } } }");
    skulk_world_noise(handle, (skulk_agent){0}, "gunshot", 5.5, 0.5);
    skulk_world_console(handle, (skulk_agent){0}, "level.memory.alarm = 3", &(const char *){NULL});
    run(handle, 10);
    assert_string_equal(level_row(handle, "due"), "true");
    assert_string_equal(level_row(handle, "alarm"), "3");
    assert_string_equal(level_row(handle, "sound"), "\"gunshot\"");
    assert_string_equal(level_row(handle, "delay"), "no such row");
    assert_memory_equal(level_row(handle, "objective"), "Reach the north gate", 20);

    assert_true(skulk_agent_param_group(handle, (skulk_agent){0}, 0, &first));
    const char *script = first.name;
    assert_string_equal(script, "levels/courtyard");
    assert_int_equal(skulk_world_tune(handle, NULL, "levels/courtyard.delay", "7"), SKULK_OK);
    skulk_param each = {.size = sizeof each};
    double delay = 0;
    for (int i = 0; skulk_agent_param(handle, (skulk_agent){0}, script, i, &each); i++)
        if (strcmp(each.name, "delay") == 0) delay = each.value;
    assert_true(delay == 7);
    skulk_world_destroy(handle);
}

static void memory_is_listed(void **state) {
    skulk_world *handle = *state;
    skulk_world_console(handle, guard_of(handle), "agent.memory.mood = 'grim'",
                        &(const char *){NULL});
    assert_string_equal(row_of(handle, SKULK_TOPIC_DATA, "mood").text, "\"grim\"");
}

static void the_diagram_and_the_profile_follow_the_running_skill(void **state) {
    skulk_world *handle = *state;
    skulk_world_profile(handle, true);
    skulk_world_noise(handle, (skulk_agent){0}, "brick", 0.5, 0.5);
    run(handle, 30);
    skulk_agent_state guard = {.size = sizeof guard};
    skulk_machine machine = {.size = sizeof machine};
    skulk_agent_get(handle, guard_of(handle), &guard);
    assert_true(skulk_agent_machine(handle, guard_of(handle), 0, &machine));
    assert_string_equal(machine.name, "investigate");
    skulk_machine_state live = {.size = sizeof live};
    assert_true(skulk_agent_machine_state(handle, guard_of(handle), 0, machine.current, &live));
    assert_string_equal(live.name, guard.state);

    int calls = 0;
    skulk_script_cost cost = {.size = sizeof cost};
    for (int i = 0; skulk_world_script_cost(handle, i, &cost); i++)
        if (strcmp(cost.script, "investigate") == 0) calls = cost.calls;
    assert_true(calls > 0);
}

static int count_labelled(skulk_world *handle, const char *label, double radius) {
    skulk_drawing drawing;
    int count = 0;
    skulk_world_draw_frame(
        handle, &(skulk_frame){SKULK_LAYER_TACTICS, .max = {14, 3}, .reach = INFINITY}, &drawing);
    for (int i = 0; i < drawing.count; i++)
        count += drawing.shapes[i].style == SKULK_STYLE_SKETCH &&
                 drawing.shapes[i].radius == radius && strcmp(drawing.shapes[i].label, label) == 0;
    return count;
}

static void a_script_draws_for_as_long_as_it_asks(void **state) {
    skulk_world *handle = *state;
    skulk_world_console(handle, guard_of(handle),
                        "skulk.draw({ x = 2, y = 2 }, { radius = 2, label = 'here', seconds = 1 })",
                        &(const char *){NULL});
    run(handle, 50);
    assert_int_equal(count_labelled(handle, "here", 2), 1);
    run(handle, 20);
    assert_int_equal(count_labelled(handle, "here", 2), 0);
}

static void sketches_are_all_kept_until_one_says_that_they_were_not(void **state) {
    skulk_world *handle = *state;
    const sketch lasting = {NEVER, .at = {2, 2, 0}, .to = {2, 2, 0}, .radius = 2, .label = "here"};
    for (int i = 0; i < 65536; i++) {
        sketches_add(handle->sim->sketches, &lasting);
        for (int j = 0; j < 3; j++)
            sketches_add(handle->sim->sketches, &(sketch){.until = 0});
    }
    assert_int_equal(count_labelled(handle, "here", 2), 65536);
    assert_int_equal(count_labelled(handle, "too many sketches: the oldest were rubbed out", 0), 0);
    for (int i = 0; i < 70000; i++)
        sketches_add(handle->sim->sketches, &lasting);
    assert_in_range(count_labelled(handle, "here", 2), 65536, 2 * 65536);
    assert_int_equal(count_labelled(handle, "too many sketches: the oldest were rubbed out", 0), 1);
}

static void a_ghost_stands_where_the_old_run_had_it(void **state) {
    skulk_world *handle = *state;
    assert_true(api_begin_history(handle, SKULK_USUAL_HISTORY));
    run(handle, 60);
    skulk_world_seek(handle, 20);
    skulk_agent_teleport(handle, skulk_world_player(handle), 12.5, 1.5, 0);
    run(handle, 20);
    const skulk_ghost *ghosts;
    int count;
    skulk_world_ghosts(handle, &ghosts, &count);
    assert_int_equal(count, 2);
    assert_string_equal(ghosts[0].name, "player");
    assert_true(ghosts[0].x == 8.5);
}

#define IN_YARD(test) cmocka_unit_test_setup_teardown(test, open_yard, close_yard)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_YARD(a_sighting_says_whether_it_failed),
        IN_YARD(the_summary_says_what_it_does_and_notices),
        IN_YARD(the_levels_script_shows_its_state_and_params),
        IN_YARD(one_who_is_knocked_out_is_told_from_the_dead),
        IN_YARD(a_game_learns_who_is_carried_and_who_is_hidden),
        IN_YARD(memory_is_listed),
        IN_YARD(the_diagram_and_the_profile_follow_the_running_skill),
        IN_YARD(a_script_draws_for_as_long_as_it_asks),
        IN_YARD(sketches_are_all_kept_until_one_says_that_they_were_not),
        IN_YARD(a_ghost_stands_where_the_old_run_had_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
