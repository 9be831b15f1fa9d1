/* Goes through every row of the tables of overlays and styles, and holds them to skulk/draw.h. */
#include "whole_world.h"

#include "base/file.h"

#include <string.h>

/* How many names an enum of draw.h declares. */
static int declared(const char *line_start) {
    memory owner = {0};
    arena pool = {.memory = &owner};
    problem why;
    size_t size;
    const char *text = file_read(&pool, "runtime/include/skulk/draw.h", 1 << 20, &size, &why);
    assert_non_null(text);
    int count = 0;
    while ((text = strstr(text + 1, line_start)))
        count++;
    memory_release(&owner);
    return count;
}

static void every_layer_has_one_row_with_words_and_a_key_of_its_own(void **state) {
    (void)state;
    unsigned seen = 0;
    const skulk_overlay *each;
    for (int i = 0; (each = skulk_overlay_at(i)); i++) {
        assert_true(each->layer && !(each->layer & (each->layer - 1)) && !(each->layer & seen));
        seen |= each->layer;
        assert_true(*each->name && *each->title && *each->key && *each->help);
        assert_null(strchr(each->name, ','));
        assert_true(skulk_layers_with(each->traits) & each->layer);
        for (int j = 0; j < i; j++) {
            assert_string_not_equal(each->name, skulk_overlay_at(j)->name);
            assert_string_not_equal(each->key, skulk_overlay_at(j)->key);
        }
    }
    int layers = declared("\n    SKULK_LAYER_") - 1; /* the last is ALL */
    assert_int_equal(seen & ~skulk_layers_with(SKULK_OVERLAY_VIEWERS), (1U << layers) - 1);
}

static void every_style_has_one_row(void **state) {
    (void)state;
    int styles = declared("\n    SKULK_STYLE_");
    for (int style = 0; style < styles; style++)
        assert_non_null(skulk_styling_of((skulk_style)style));
    assert_null(skulk_styling_at(styles));
    assert_null(skulk_styling_of((skulk_style)styles));
}

static skulk_manner manner_at(const skulk_styling *row, skulk_shape_kind kind, double amount) {
    skulk_shape shape = {sizeof shape, kind, row->style, .amount = amount};
    skulk_manner how = skulk_styling_apply(row, &shape);
    assert_in_range(how.color, 1, 0xffffff);
    assert_true(how.opacity >= 0 && how.opacity <= 1 && how.fill >= 0 && how.fill <= 1);
    assert_true(how.width >= 0 && how.dash >= 0);
    assert_int_equal(skulk_shape_color(&shape), how.color);
    shape.color = 0x123456;
    assert_int_equal(skulk_shape_color(&shape), 0x123456);
    return how;
}

static void every_style_and_its_samples_can_be_seen(void **state) {
    (void)state;
    const skulk_styling *each;
    for (int i = 0; (each = skulk_styling_at(i)); i++) {
        for (int tenths = -5; tenths <= 15; tenths++)
            manner_at(each, SKULK_SHAPE_LINE, tenths / 10.0);
        skulk_manner how = manner_at(each, SKULK_SHAPE_LINE, 0.5);
        assert_true(how.opacity * how.width > 0 || how.fill > 0);
        for (int j = 0; j < COUNT_OF(each->legend) && each->legend[j].meaning; j++) {
            skulk_sample shown = each->legend[j];
            how = manner_at(each, shown.kind, shown.amount);
            bool lined = shown.kind != SKULK_SHAPE_BOX && how.opacity * how.width > 0;
            bool hollow = shown.kind == SKULK_SHAPE_LINE || shown.kind == SKULK_SHAPE_MARKER;
            assert_true(lined || (!hollow && how.fill > 0));
        }
    }
}

static void sight_goes_from_cyan_through_yellow_to_red(void **state) {
    (void)state;
    const skulk_styling *sight = skulk_styling_of(SKULK_STYLE_SIGHT);
    assert_int_equal(manner_at(sight, SKULK_SHAPE_FAN, 0).color, SKULK_INK_SIGHT);
    assert_in_range(manner_at(sight, SKULK_SHAPE_FAN, 0.01).color, SKULK_INK_YELLOW - 0x200,
                    SKULK_INK_YELLOW);
    assert_int_equal(manner_at(sight, SKULK_SHAPE_FAN, 1).color, SKULK_INK_RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_has_one_row_with_words_and_a_key_of_its_own),
        cmocka_unit_test(every_style_has_one_row),
        cmocka_unit_test(every_style_and_its_samples_can_be_seen),
        cmocka_unit_test(sight_goes_from_cyan_through_yellow_to_red),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
