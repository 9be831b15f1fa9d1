#include "grid/nav.h"
#include "stage.h"
#include "world/footing.h"
#include "world/space.h"

#ifndef SOAK_SEEDS
#define SOAK_SEEDS 6
#endif

static stage *scattered(int side, double cell_size, double density, random_stream *random) {
    char *symbols = malloc((size_t)side * (size_t)side);
    for (int i = 0; i < side * side; i++)
        symbols[i] = random_unit(random) < density ? '#' : '.';
    stage *s = stage_sized(symbols, side, side, cell_size);
    free(symbols);
    return s;
}

/* One cell wide, with one way between any two places: each room opens left or up. */
static stage *maze(int side, double cell_size, random_stream *random) {
    stage *s = scattered(side, cell_size, 1, random);
    for (int y = 0; y < side; y += 2) {
        for (int x = 0; x < side; x += 2) {
            bool left = y == 0 || (x > 0 && random_below(random, 2));
            stage_set(s, x, y, '.');
            stage_set(s, x - left, y - !left, '.');
        }
    }
    return s;
}

static place open_spot(const stage *s, double radius, random_stream *random) {
    grid *map = s->world->grid;
    const nav *layer = nav_for(map, radius);
    cell region, at;
    assert_true(nav_largest_region(layer, &region));
    do {
        at.x = random_below(random, map->width);
        at.y = random_below(random, map->height);
    } while (!nav_connected(layer, region, at));
    return place_at(nav_position(layer, at), 0);
}

static void populate(stage *s, const body_def *def, int count, random_stream *random) {
    for (int i = 0; i < count; i++) {
        place at = open_spot(s, def->radius, random);
        stage_add(s, def, at.x, at.y);
    }
}

/* Those with nothing to do stand about, and sooner or later go somewhere. */
static void give_orders(stage *s, random_stream *random) {
    static const double SPEEDS[] = {0.7, WALK, WALK, RUN};
    EACH_SLOT (slot, s->world) {
        agent_id id = agent_in(s, slot);
        if (steering_status(s->steering, id) == TRAVEL_GOING || random_below(random, 60)) continue;
        destination goal = {.at = open_spot(s, body_of(s, id)->def->radius, random)};
        goal.speed = SPEEDS[random_below(random, COUNT_OF(SPEEDS))];
        goal.within = random_below(random, 2) * 0.5;
        goal.passing = random_below(random, 2);
        steering_go(s->steering, id, goal, &(place){0});
    }
}

static void soak(stage *s, random_stream *random) {
    for (int tick = 0; tick < 60 * 60; tick++) {
        give_orders(s, random);
        stage_step(s);
    }
    assert_no_glitches(s);
    assert_int_equal(stage_events(s, "path_failed", NOBODY), 0);
    assert_true(stage_events(s, "arrived", NOBODY) >= s->world->population / 2);
    stage_free(s);
}

static void crowds_of_all_sizes_cross_cluttered_maps_without_a_glitch(void **state) {
    (void)state;
    body_def small = PERSON, large = PERSON;
    small.radius = 0.2;
    large.radius = 0.9;
    for (int seed = 0; seed < SOAK_SEEDS; seed++) {
        random_stream random = random_seeded((uint64_t)seed, 1);
        static const double CELL_SIZES[] = {0.5, 1, 2}, DENSITIES[] = {0.02, 0.12, 0.25};
        double cell_size = CELL_SIZES[seed % 3];
        stage *s = scattered((int)(32 / cell_size), cell_size, DENSITIES[seed % 3], &random);
        populate(s, &PERSON, 24, &random);
        populate(s, &small, 5, &random);
        populate(s, &large, 3, &random);
        soak(s, &random);
    }
}

static void crowds_cross_mazes_without_a_glitch(void **state) {
    (void)state;
    for (int seed = 0; seed < SOAK_SEEDS; seed++) {
        random_stream random = random_seeded((uint64_t)seed, 2);
        stage *s = maze(17, 1, &random);
        populate(s, &PERSON, 20, &random);
        soak(s, &random);
    }
}

/* One tick in which anything may happen. */
static void eventful_step(stage *s, random_stream random) {
    agent_id id = agent_in(s, random_below(&random, s->world->agents.count));
    place at = open_spot(s, PERSON.radius, &random), near = body_of(s, id)->position;
    switch (random_below(&random, 40)) {
    case 0: stage_teleport(s, id, at.x + 0.4, at.y); break;
    case 1: stage_teleport(s, agent_in(s, 0), near.x, near.y); break;
    case 2: stage_set(s, (int)near.x + 1, (int)near.y, '#'); break;
    case 3: steering_drive(s->steering, id, vec2_unit(place_sub(at, near))); break;
    case 4: steering_look(s->steering, id, (aim){.kind = AIM_POINT, .point = place_xy(at)}); break;
    case 5: steering_reset(s->steering, id); break;
    case 6:
        stage_remove(s, id);
        stage_add(s, &PERSON, at.x, at.y);
        break;
    default: give_orders(s, &random);
    }
    stage_step(s);
}

static void assert_same(stage *a, stage *b) {
    EACH_SLOT (slot, a->world) {
        const body *ours = &a->world->bodies.items[slot], *theirs = &b->world->bodies.items[slot];
        assert_memory_equal(ours, theirs, offsetof(body, def));
    }
    writer ours = stage_save(a), theirs = stage_save(b);
    assert_int_equal(ours.size, theirs.size);
    assert_memory_equal(ours.bytes, theirs.bytes, ours.size);
}

/* The small map is crowded, and on the large one searches last several ticks. */
static void going_on_from_a_save_is_the_same_as_never_stopping(void **state) {
    (void)state;
    for (int side = 16; side <= 256; side *= 16) {
        random_stream random = {(uint64_t)side};
        stage *s = scattered(side, 1, 0.2, &random);
        populate(s, &PERSON, 40, &random);
        for (int round = 0; round < 30; round++) {
            writer saved = stage_save(s);
            stage *restored = stage_restore(s, &saved);
            assert_non_null(restored);
            for (int tick = 0; tick < (side == 16 ? 31 : 5); tick++) {
                random_stream events = {random_bits(&random)};
                eventful_step(s, events);
                eventful_step(restored, events);
            }
            assert_same(s, restored);
            stage_free(restored);
        }
        stage_free(s);
    }
}

static void a_damaged_save_is_refused_or_runs(void **state) {
    (void)state;
    random_stream random = {7};
    stage *s = scattered(12, 1, 0.2, &random);
    populate(s, &PERSON, 8, &random);
    for (int tick = 0; tick < 120; tick++)
        eventful_step(s, (random_stream){random_bits(&random)});
    writer saved = stage_save(s);
    int refused = 0;
    for (size_t i = 0; i < saved.size; i++) {
        uint8_t damage = (uint8_t)(1 << random_below(&random, 8));
        saved.bytes[i] ^= damage;
        stage *restored = stage_restore(s, &saved);
        saved.bytes[i] ^= damage;
        refused += restored == NULL;
        if (!restored) continue;
        stage_run(restored, 0.1);
        EACH_SLOT (slot, restored->world)
            assert_true(space_contains(s->world, restored->world->bodies.items[slot].position));
        stage_free(restored);
    }
    assert_in_range(refused, 1, saved.size - 1);
    stage_free(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crowds_of_all_sizes_cross_cluttered_maps_without_a_glitch),
        cmocka_unit_test(crowds_cross_mazes_without_a_glitch),
        cmocka_unit_test(going_on_from_a_save_is_the_same_as_never_stopping),
        cmocka_unit_test(a_damaged_save_is_refused_or_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
