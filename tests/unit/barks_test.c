/* What the viewer is given to draw. The rules of speech are in tests/scenarios/barks_spec.lua. */
#include "api/api.h"
#include "combat/harm.h"
#include "world/agents.h"

#include <cmocka.h>

static skulk_drawing draw(skulk_world *handle, unsigned layers) {
    skulk_drawing drawing;
    assert_int_equal(
        skulk_world_draw_frame(handle, &(skulk_frame){layers, .max = {60, 40}, .reach = INFINITY},
                               &drawing),
        SKULK_OK);
    return drawing;
}

static void words_follow_their_speaker_until_it_dies(void **state) {
    (void)state;
    const char *folders[] = {"scripts"};
    const skulk_extension *bindings[] = {skulk_stock_bindings()};
    skulk_world_def def = skulk_default_world_def();
    def.level = "levels/depot.lua";
    def.script_folders = folders;
    def.extensions = bindings;
    def.script_folder_count = def.extension_count = 1;
    skulk_world *handle;
    assert_int_equal(skulk_world_create(&def, &handle, NULL), SKULK_OK);
    sim *s = handle->sim;
    agent_id speaker = agents_find(s->world, "lot");
    assert_int_equal(draw(handle, SKULK_LAYER_SPEECH).count, 0);

    assert_null(barks_say(s->barks, speaker, world_name(s->world, "heard"), NULL));
    double said = 0;
    for (int tick = 0; tick < 30; tick++) {
        sim_step(s);
        skulk_drawing drawing = draw(handle, SKULK_LAYER_SPEECH);
        assert_int_equal(drawing.count, 1);
        const skulk_shape *words = drawing.shapes;
        assert_int_equal(words->style, SKULK_STYLE_SPEECH);
        assert_int_equal(words->owner.id, speaker);
        assert_non_null(words->label);
        assert_true(words->points[0].x == world_body(s->world, speaker)->position.x);
        assert_true(words->amount > said && words->amount < 1);
        said = words->amount;
    }
    assert_int_equal(draw(handle, 0).count, 0);

    harm_deal(s->world, speaker, (harm){.amount = 1000});
    assert_int_equal(draw(handle, SKULK_LAYER_SPEECH).count, 0);
    assert_string_equal(barks_say(s->barks, speaker, world_name(s->world, "hurt"), NULL),
                        "it is dead");
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(words_follow_their_speaker_until_it_dies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
