/* Generated links, as cells change. */
#include "whole_world.h"

#include "base/random.h"
#include "world/links.h"
#include "world/map.h"

enum { SIDE = 32, STOREYS = 2 };

/* Bare floors. The lower may have a terrace in its south-east. */
static skulk_world *open_floors(double cell_size, bool terraced) {
    char text[512];
    snprintf(text, sizeof text,
             "local side, half = %d, %d\n"
             "local map = (('.'):rep(side) .. '\\n'):rep(side)\n"
             "local heights = (side .. '*0\\n'):rep(half)\n"
             "  .. (half .. '*0 ' .. half .. '*1.2\\n'):rep(half)\n"
             "return { cell = %g,\n"
             "  storeys = { { map = map, heights = %s }, { z = 3.5, map = map } },\n"
             "  links = { { kind = 'ladder', from = { 1, 1, 0 }, to = { 2, 1, 3.5 } } } }",
             SIDE, SIDE / 2, cell_size, terraced ? "heights" : "nil");
    return whole_world(text);
}

static void paint_a_stroke(world *w, random_stream *random) {
    cell at = {.x = random_below(random, SIDE)};
    at.y = random_below(random, SIDE);
    int storey = random_below(random, STOREYS), length = 1 << random_below(random, 4);
    int *along = random_below(random, 2) ? &at.x : &at.y;
    uint8_t symbol = (uint8_t) "......==__#+/"[random_below(random, 13)];
    for (; length > 0; length--, ++*along)
        map_set_cell(w, storey, at, symbol);
}

/* Returns how many there are. */
static int assert_as_if_listed_afresh(world *w) {
    storeys *all = links_refresh(w);
    int count = all->passages.count;
    size_t size = (size_t)count * sizeof(passage);
    passage *mended = memcpy(test_malloc(size), all->passages.items, size);
    all->stale = true;
    assert_int_equal(links_refresh(w)->passages.count, count);
    for (int i = 0; i < count; i++) {
        assert_ptr_equal(mended[i].kind, all->passages.items[i].kind);
        assert_memory_equal(&mended[i].from, &all->passages.items[i].from, sizeof(place));
        assert_memory_equal(&mended[i].to, &all->passages.items[i].to, sizeof(place));
    }
    test_free(mended);
    return count;
}

static void links_after_changes_are_those_of_the_map_as_it_is(void **state) {
    (void)state;
    static const double CELL_SIZES[] = {0.25, 0.5, 1};
    random_stream random = random_seeded(61, 0);
    for (int round = 0; round < 2 * COUNT_OF(CELL_SIZES); round++) {
        skulk_world *handle = open_floors(CELL_SIZES[round / 2], round % 2);
        int changes = 0;
        for (int i = 0, last = 0; i < 200; i++) {
            do
                paint_a_stroke(handle->sim->world, &random);
            while (random_below(&random, 4) == 0);
            int count = assert_as_if_listed_afresh(handle->sim->world);
            changes += count != last;
            last = count;
        }
        assert_true(changes > 30);
        skulk_world_destroy(handle);
    }
}

/* A restored world lists them with its doors as they are by then. */
static void a_hatch_has_a_drop_only_while_it_is_open(void **state) {
    (void)state;
    skulk_world *handle = open_floors(0.25, false);
    world *w = handle->sim->world;
    for (cell at = {0, 0}; at.y < SIDE; at.y++)
        for (at.x = 16; at.x < SIDE; at.x++)
            map_set_cell(w, 1, at, at.x == 16 ? '+' : '_');
    int shut = assert_as_if_listed_afresh(w), revision = w->storeys->revision;
    for (cell at = {16, 0}; at.y < SIDE; at.y++)
        map_set_cell(w, 1, at, '/');
    assert_true(links_refresh(w)->revision > revision);
    assert_true(assert_as_if_listed_afresh(w) > shut);
    skulk_world_destroy(handle);
}

static void a_door_that_changes_no_link_leaves_the_networks_as_they_are(void **state) {
    (void)state;
    skulk_world *handle = open_floors(1, false);
    world *w = handle->sim->world;
    map_set_cell(w, 0, (cell){8, 6}, '=');
    map_set_cell(w, 0, (cell){8, 8}, '+');
    int revision = links_refresh(w)->revision;
    map_set_cell(w, 0, (cell){8, 8}, '/');
    assert_int_equal(links_refresh(w)->revision, revision);
    skulk_world_destroy(handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_after_changes_are_those_of_the_map_as_it_is),
        cmocka_unit_test(a_hatch_has_a_drop_only_while_it_is_open),
        cmocka_unit_test(a_door_that_changes_no_link_leaves_the_networks_as_they_are)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
