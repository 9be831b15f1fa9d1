/* A run is the same whatever floating-point mode the game's thread is in. */
#include "skulk/tools.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <fenv.h>
#include <float.h>

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

static uint64_t play(void) {
    skulk_world_def def = skulk_default_world_def();
    def.level = "levels/depot.lua";
    def.script_folders = (const char *[]){"scripts"};
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.script_folder_count = def.extension_count = 1;
    skulk_world *world;
    assert_int_equal(skulk_world_create(&def, &world, NULL), SKULK_OK);

    skulk_pose pose = skulk_default_pose();
    pose.x = 4.7, pose.y = 31.3, pose.facing = 33.3, pose.velocity_x = DBL_TRUE_MIN;
    for (int tick = 0; tick < 60; tick++) {
        assert_int_equal(skulk_agent_set_pose(world, skulk_world_player(world), &pose), SKULK_OK);
        assert_int_equal(skulk_world_step(world), SKULK_OK);
    }
    const char *answer;
    skulk_world_console(world, (skulk_agent){0}, "1e-300 / 1e10 > 0", &answer);
    assert_string_equal(answer, "true");

    uint64_t hash;
    assert_int_equal(skulk_world_hash(world, &hash), SKULK_OK);
    skulk_world_destroy(world);
    return hash;
}

static void a_game_may_round_another_way(void **state) {
    (void)state;
    uint64_t usual = play();
    fesetround(FE_UPWARD);
    assert_int_equal(play(), usual);
    assert_int_equal(fegetround(), FE_UPWARD);
}

static void a_game_may_flush_to_zero_and_trap(void **state) {
    (void)state;
#ifdef __SSE2__
    uint64_t usual = play();
    unsigned traps = _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW | _MM_MASK_INVALID;
    unsigned games = (_MM_MASK_MASK & ~traps) | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON;
    _mm_setcsr(games);
    assert_int_equal(play(), usual);
    assert_int_equal(_mm_getcsr() & ~_MM_EXCEPT_MASK, games);
#else
    skip();
#endif
}

static int reset(void **state) {
    (void)state;
    return fesetenv(FE_DFL_ENV);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_game_may_round_another_way, reset),
        cmocka_unit_test_teardown(a_game_may_flush_to_zero_and_trap, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
