/* The light map against a slow and obvious sum; and how light and surfaces are shown. */
#include "whole_world.h"

#include "world/lamps.h"
#include "world/space.h"

#include <string.h>

enum { WIDTH = 37, HEIGHT = 21, LAMPS = 9 };

static char random_symbol(random_stream *random, bool upstairs) {
    static const char SYMBOLS[] = ".............##=o+/____";
    return SYMBOLS[random_below(random, (int)strlen(SYMBOLS) - (upstairs ? 0 : 4))];
}

static skulk_world *random_level(random_stream *random, int floors) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    double side = random_below(random, 2) ? 1 : 0.5;
    fprintf(out, "return { light = 0, cell = %g, auto_links = false, storeys = {", side);
    for (int i = 0; i < floors; i++) {
        fprintf(out, "{ z = %g, map = [[\n", 2.5 * i);
        for (int y = 0; y < HEIGHT; y++, fputc('\n', out))
            for (int x = 0; x < WIDTH; x++)
                fputc(random_symbol(random, i > 0), out);
        fputs("]] },", out);
    }
    fputs("}, lamps = {", out);
    for (int i = 0; i < LAMPS; i++) {
        fprintf(out, "{ x = %g,", (random_below(random, WIDTH) + 0.3) * side);
        fprintf(out, "y = %g,", (random_below(random, HEIGHT) + 0.6) * side);
        fprintf(out, "z = %g,", 2.5 * random_below(random, floors));
        fprintf(out, "height = %d,", 1 + random_below(random, 5));
        fprintf(out, "radius = %g, brightness = 0.6 },", 1.5 + random_below(random, 14));
    }
    fputs("} }", out);
    assert_int_equal(fclose(out), 0);
    skulk_world *handle = whole_world(text);
    free(text);
    return handle;
}

static double slow_light(const world *w, place floor) {
    double sum = 0;
    for (int i = 0; i < LAMPS; i++) {
        const lamp *hung = &w->entities.lamps.items[i];
        const lamp_state *state = &w->lamps->states.items[i];
        place nearest = hung->at;
        nearest.z = clamp(floor.z, hung->at.z, hung->at.z + hung->height);
        double share = place_distance(nearest, floor) / hung->radius;
        space_line line = {hung->at, floor, lamp_height(w, hung), LIT_HEIGHT};
        if (state->on && !state->broken && share < 1 && space_clear(w, line, RAY_SIGHT))
            sum += hung->brightness * (1 - share * share);
    }
    return min_of(sum, 1);
}

/* Gives how many cells are lit. */
static int check_every_cell(const sim *s) {
    int lit = 0;
    for (int i = 0; i < world_storey_count(s->world); i++) {
        const grid *map = world_storey(s->world, i);
        for (int index = 0; index < WIDTH * HEIGHT; index++) {
            cell at = {index % WIDTH, index / WIDTH};
            if (grid_terrain(map, at)->open_air) continue;
            double light = lights_level(s->lights, cell_place(map, at));
            assert_true(fabs(light - slow_light(s->world, cell_place(map, at))) < 0.002);
            lit += light > 0;
        }
    }
    return lit;
}

/* Half of the cells that change are over or under a lamp, where they can move its ceiling. */
static void change_something(sim *s, random_stream *random) {
    world *w = s->world;
    int index = random_below(random, LAMPS), storey = random_below(random, world_storey_count(w));
    const lamp_state *state = &w->lamps->states.items[index];
    cell at = cell_under(w->grid, state->at);
    int what = random_below(random, 6);
    if (what >= 4) at.x = random_below(random, WIDTH), at.y = random_below(random, HEIGHT);
    char symbol[] = {random_symbol(random, storey > 0), '\0'};
    if (what == 0) lamps_switch(w->lamps, index, !state->on, NOBODY);
    if (what == 1) lamps_break(w->lamps, index, !state->broken, NOBODY);
    if (what >= 2) assert_true(sim_set_cell(s, storey, at, symbol, &(problem){""}));
}

static void the_map_follows_every_change(void **state) {
    (void)state;
    int lit = 0;
    for (int seed = 0; seed < 9; seed++) {
        random_stream random = random_seeded((uint64_t)seed, 0);
        skulk_world *handle = random_level(&random, 1 + seed % 3);
        for (int i = 0; i < 40; i++) {
            lit += check_every_cell(handle->sim);
            change_something(handle->sim, &random);
        }
        skulk_world_destroy(handle);
    }
    assert_true(lit > 10000);
}

static void a_switch_forgets_only_the_cells_round_its_lamp(void **state) {
    (void)state;
    skulk_world *handle = whole_world(
        "return { light = 0, map = (('.'):rep(300) .. '\\n'):rep(300), lamps = {"
        "{ x = 50.5, y = 50.5, radius = 3 }, { x = 200.5, y = 200.5, radius = 30 } } }");
    lamps *all = handle->sim->world->lamps;
    int64_t before = all->light.work;
    lamps_switch(all, 0, false, NOBODY);
    assert_int_equal(all->light.work - before, 7 * 7);
    lamps_switch(all, 1, false, NOBODY);
    assert_int_equal(all->light.work - before, 7 * 7 + 61 * 61);
    skulk_world_destroy(handle);
}

static double light_on_player(const skulk_world *handle) {
    skulk_equipment held = {.size = sizeof held};
    assert_int_equal(skulk_agent_get_equipment(handle, skulk_world_player(handle), &held),
                     SKULK_OK);
    return held.light;
}

static void a_game_changes_a_lamp_or_its_circuit(void **state) {
    (void)state;
    skulk_world *handle =
        whole_world("return { light = 0, map = '.....', spawns = { { archetype = 'player', x = "
                    "2.5, y = 0.5 } },"
                    "lamps = { { name = 'desk', circuit = 'hall', x = 2.5, y = 0.5 } } }");
    assert_int_equal(skulk_world_set_lamp_broken(handle, "desk", true), SKULK_OK);
    assert_int_equal(skulk_world_set_lamp_on(handle, "desk", true), SKULK_OK);
    assert_true(light_on_player(handle) == 0);
    assert_int_equal(skulk_world_set_lamp_on(handle, "hall", false), SKULK_OK);
    assert_int_equal(skulk_world_set_lamp_broken(handle, "hall", false), SKULK_OK);
    assert_true(light_on_player(handle) == 0);
    assert_int_equal(skulk_world_set_lamp_on(handle, "hall", true), SKULK_OK);
    assert_true(light_on_player(handle) > 0);

    assert_int_equal(skulk_world_step(handle), SKULK_OK);
    char told[100] = "";
    skulk_event each = {.size = sizeof each};
    for (int i = 0; skulk_world_event(handle, i, &each); i++)
        if (each.detail && strcmp(each.detail, "desk") == 0)
            snprintf(told + strlen(told), sizeof told - strlen(told), "%s ", each.kind);
    assert_string_equal(told, "lamp_broken lamp_off lamp_mended lamp_on ");

    assert_int_equal(skulk_world_set_lamp_on(handle, NULL, false), SKULK_BAD_ARGUMENT);
    assert_int_equal(skulk_world_set_lamp_on(handle, "dusk", false), SKULK_BAD_ARGUMENT);
    assert_non_null(strstr(skulk_world_error(handle), "Did you mean \"desk\"?"));
    skulk_world_destroy(handle);
}

/* ---- Showing ---- */

static int open_hall(void **state) {
    *state = whole_world(
        "return { light = 0, map = 'm.......g.....\\n.....v.c...#..', legend = { g = { noise = 4 },"
        "c = { noise = 0 }, m = { pace = 0.5 }, v = { crawl = true } },"
        "lamps = { { x = 8.5, y = 0.5, brightness = 0.3 } }, spawns = {"
        "{ archetype = 'player', name = 'player', x = 8.5, y = 0.5 },"
        "{ archetype = 'bloater', name = 'bloater', x = 13.5, y = 1.5 },"
        "{ archetype = 'hunter', name = 'guard', x = 0.5, y = 0.5, facing = 0 } } }");
    return 0;
}

static int close_hall(void **state) {
    skulk_world_destroy(*state);
    return 0;
}

static const char *reason(skulk_world *handle, const char *who, const char *key) {
    skulk_agent_explain(handle, skulk_world_find_agent(handle, who), SKULK_TOPIC_SENSES, &(int){0});
    return row_with_key(handle, key).text;
}

/* That of the shape of a style that is on a point; or -1. */
static double amount_at(skulk_world *handle, skulk_style style, double x, double y) {
    skulk_drawing drawing;
    skulk_world_draw_frame(handle, &(skulk_frame){SKULK_LAYER_ALL, .max = {14, 2}}, &drawing);
    for (const skulk_shape *each = drawing.shapes; each < drawing.shapes + drawing.count; each++) {
        skulk_point min = each->points[0], max = each->points[each->count - 1];
        if (each->style == style && x >= min.x && x <= max.x && y >= min.y && y <= max.y)
            return each->amount;
    }
    return -1;
}

static void light_and_the_ground_are_reasons(void **state) {
    skulk_world *handle = *state;
    assert_string_equal(reason(handle, "guard", "light"),
                        "30%: seen within 9.5 m, noticed in 2.2 times as long");
    assert_string_equal(reason(handle, "guard", "floor"), "steps carry 4 times as far");
    assert_string_equal(reason(handle, "guard", "pace"), "it goes at 50% of its speed");
    assert_string_equal(reason(handle, "bloater", "crawlspaces"), "barred: its crawl_speed is 0");
    lamps_switch(handle->sim->world->lamps, 0, false, NOBODY);
    assert_string_equal(reason(handle, "guard", "player"), "8.0 m: too dark");
    assert_string_equal(reason(handle, "guard", "light"), "0%: seen within 5.0 m");
}

static void light_and_the_ground_are_drawn(void **state) {
    skulk_world *handle = *state;
    skulk_equipment equipment = {.size = sizeof equipment};
    assert_true(skulk_agent_get_equipment(handle, skulk_world_player(handle), &equipment) ==
                SKULK_OK);
    assert_float_equal(equipment.light, 0.3, 0.01);
    assert_true(amount_at(handle, SKULK_STYLE_DARK, 8.5, 0.5) == 0.7);
    assert_true(amount_at(handle, SKULK_STYLE_LAMP, 8.5, 0.5) == 0.3);
    assert_true(amount_at(handle, SKULK_STYLE_DARK, 12.5, 1.5) == 1); /* in a shadow */
    assert_true(amount_at(handle, SKULK_STYLE_BULB, 8.5, 0.5) == 1);
    lamps_switch(handle->sim->world->lamps, 0, false, NOBODY);
    assert_true(amount_at(handle, SKULK_STYLE_LAMP, 8.5, 0.5) == -1);
    assert_true(amount_at(handle, SKULK_STYLE_BULB, 8.5, 0.5) == 0);
    lamps_break(handle->sim->world->lamps, 0, true, NOBODY);
    assert_true(amount_at(handle, SKULK_STYLE_BROKEN_BULB, 8.5, 0.5) == 0);

    assert_true(amount_at(handle, SKULK_STYLE_LOUD, 8.5, 0.5) == 1);
    assert_true(amount_at(handle, SKULK_STYLE_QUIET, 7.5, 1.5) == 1);
    assert_true(amount_at(handle, SKULK_STYLE_SLOW, 0.5, 0.5) == 0.5);
    assert_true(amount_at(handle, SKULK_STYLE_CRAWLSPACE, 5.5, 1.5) == 1);
    assert_true(amount_at(handle, SKULK_STYLE_CRAWLSPACE, 6.5, 1.5) == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_follows_every_change),
        cmocka_unit_test(a_switch_forgets_only_the_cells_round_its_lamp),
        cmocka_unit_test(a_game_changes_a_lamp_or_its_circuit),
        cmocka_unit_test_setup_teardown(light_and_the_ground_are_reasons, open_hall, close_hall),
        cmocka_unit_test_setup_teardown(light_and_the_ground_are_drawn, open_hall, close_hall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
