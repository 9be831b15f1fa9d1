/* Structs that pass between a game built for one release and the library of a later one. */
#include "api/api.h"

#include <cmocka.h>
#include <string.h>

typedef struct first_release {
    size_t size;
    double speed;
    bool armed;
} first_release;

/* `wary` lies in what was padding. */
typedef struct second_release {
    size_t size;
    double speed;
    bool armed, wary;
    double range;
} second_release;

static const second_release DEFAULTS = {.speed = 2, .wary = true, .range = 9};
static const sized_type GROWN = SIZED_TYPE(second_release, &DEFAULTS, END_OF(first_release, armed),
                                           END_OF(second_release, range));

static void an_older_struct_is_read_over_the_defaults(void **state) {
    (void)state;
    first_release *old = test_calloc(1, sizeof *old);
    old->size = sizeof *old;
    old->armed = true;
    second_release read;
    assert_true(sized_read(&GROWN, old, &read));
    assert_true(read.size == sizeof read && read.speed == 0 && read.armed);
    assert_true(read.wary && read.range == 9);
    test_free(old);
}

/* test_free() fails if anything was written past the end. */
static void an_older_struct_is_given_only_what_fits(void **state) {
    (void)state;
    first_release *old = test_malloc(sizeof *old);
    sized_init(&GROWN, old, sizeof *old);
    assert_true(old->size == sizeof *old && old->speed == 2 && !old->armed);
    assert_true(
        sized_write(&GROWN, old, &(second_release){sizeof(second_release), 5, true, true, 7}));
    assert_true(old->size == sizeof *old && old->speed == 5 && old->armed);
    test_free(old);
}

static void a_struct_of_this_release_passes_whole(void **state) {
    (void)state;
    second_release given = {sizeof given, 5, true, false, 7}, read, back = {.size = sizeof back};
    assert_true(sized_read(&GROWN, &given, &read) && sized_write(&GROWN, &back, &read));
    assert_true(back.speed == 5 && back.armed && !back.wary && back.range == 7);
}

static void a_size_that_no_release_had_is_refused_and_nothing_is_touched(void **state) {
    (void)state;
    second_release ours = DEFAULTS;
    for (size_t size = 0; size <= 2 * sizeof ours; size++) {
        if (size == sizeof(first_release) || size == sizeof(second_release)) continue;
        second_release theirs = {size, .speed = 5};
        assert_false(sized_read(&GROWN, &theirs, &ours) || sized_write(&GROWN, &theirs, &ours));
        assert_true(theirs.speed == 5 && ours.speed == 2);
    }
    assert_false(sized_read(&GROWN, NULL, &ours) || sized_write(&GROWN, NULL, &ours));
}

static size_t padded(const sized_type *type, size_t end) {
    return (end + type->alignment - 1) / type->alignment * type->alignment;
}

static void each_public_struct_has_a_larger_size_in_each_release_and_lists_this_one(void **state) {
    (void)state;
    const sized_type *const all[] = {
        &SIZED_WORLD_DEF, &SIZED_REPORT,    &SIZED_SPAWN_DEF,     &SIZED_AGENT_STATE,
        &SIZED_INPUT,     &SIZED_POSE,      &SIZED_INTENT,        &SIZED_RAY,
        &SIZED_EVENT,     &SIZED_SHAPE,     &SIZED_EXTENSION,     &SIZED_CRITERION,
        &SIZED_FIELD,     &SIZED_SYSTEM,    &SIZED_SKILL_STATUS,  &SIZED_ROW,
        &SIZED_CONTACT,   &SIZED_MACHINE,   &SIZED_MACHINE_STATE, &SIZED_PARAM_GROUP,
        &SIZED_PARAM,     &SIZED_EQUIPMENT, &SIZED_ITEM,          &SIZED_TACTICS,
        &SIZED_PATH,      &SIZED_COST,      &SIZED_OBSTACLE};
    for (int i = 0; i < COUNT_OF(all); i++) {
        size_t latest = 0;
        for (int release = 0; release < MOST_SIZES && all[i]->ends[release]; release++) {
            assert_true(padded(all[i], all[i]->ends[release]) > latest);
            latest = padded(all[i], all[i]->ends[release]);
        }
        assert_int_equal(latest, all[i]->size);
    }
}

/* A game that was built for 0.2 knows none of these members. */
static void the_structs_from_before_height_are_taken_and_have_no_height(void **state) {
    (void)state;
    skulk_spawn_def def = {.size = offsetof(skulk_spawn_def, z)}, whole_spawn;
    skulk_input pressed = {.size = offsetof(skulk_input, aim_z)}, whole_input;
    assert_true(sized_read(&SIZED_SPAWN_DEF, &def, &whole_spawn) && isnan(whole_spawn.z));
    assert_true(sized_read(&SIZED_INPUT, &pressed, &whole_input) && isnan(whole_input.aim_z));
    skulk_intent wants = {.size = offsetof(skulk_intent, next)};
    assert_true(sized_write(&SIZED_INTENT, &wants, &(skulk_intent){.aiming = true, .next.x = 5}));
    assert_true(wants.aiming && wants.next.x == 0);
}

static void all_layers_has_those_that_are_yet_to_come(void **state) {
    (void)state;
    for (int bit = 0; bit < 31; bit++)
        assert_true(SKULK_LAYER_ALL & 1U << bit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_older_struct_is_read_over_the_defaults),
        cmocka_unit_test(an_older_struct_is_given_only_what_fits),
        cmocka_unit_test(a_struct_of_this_release_passes_whole),
        cmocka_unit_test(a_size_that_no_release_had_is_refused_and_nothing_is_touched),
        cmocka_unit_test(each_public_struct_has_a_larger_size_in_each_release_and_lists_this_one),
        cmocka_unit_test(the_structs_from_before_height_are_taken_and_have_no_height),
        cmocka_unit_test(all_layers_has_those_that_are_yet_to_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
