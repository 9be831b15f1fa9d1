/* The tiles of an exposure map, against asking every viewer about every cell. */
#include "whole_world.h"

#include "base/random.h"
#include "world/footing.h"

enum { SIDE = 40, SEEDS = 5 };

static const char LEVEL[] = "return { map = (('.'):rep(40) .. '\\n'):rep(40) }";

static void scatter(skulk_world *handle, random_stream *random) {
    for (int i = 0; i < 200; i++) {
        int x = random_below(random, SIDE), y = random_below(random, SIDE);
        assert_int_equal(skulk_world_set_cell(handle, x, y, "#=o\""[i % 4]), SKULK_OK);
    }
    assert_int_equal(skulk_world_populate(handle, "hunter", 6), SKULK_OK);
}

static bool any_hunter_sees(const sim *s, place at, stance pose) {
    const world *w = s->world;
    EACH_SLOT (slot, w) {
        const agent *each = &w->agents.items[slot];
        viewpoint eye = viewpoint_of(&w->bodies.items[slot]);
        if (strcmp(each->faction, "hunters") == 0 &&
            exposure_sees(s->exposure, each->id, &eye, at, exposure_height(s->exposure, pose)))
            return true;
    }
    return false;
}

static void a_fresh_map_marks_what_any_enemy_sees(void **state) {
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        skulk_world *handle = whole_world(LEVEL);
        random_stream random = random_seeded((uint64_t)seed, 0);
        scatter(handle, &random);
        const sim *s = handle->sim;
        agent_id player = skulk_world_player(handle).id;
        int seen = 0;
        for (int i = 0; i < 2 * SIDE * SIDE; i++) {
            place at = cell_place(s->world->grid, (cell){i / 2 % SIDE, i / 2 / SIDE});
            stance pose = i % 2 ? STANCE_CROUCHING : STANCE_STANDING;
            bool expected = any_hunter_sees(s, at, pose);
            cell_exposure marked = exposure_to_enemies(s->exposure, player, at);
            assert_int_equal(pose == STANCE_CROUCHING ? marked.crouching : marked.standing,
                             expected);
            seen += expected;
        }
        assert_in_range(seen, 100, SIDE * SIDE);
        skulk_world_destroy(handle);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_fresh_map_marks_what_any_enemy_sees)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
