/* The two sieves that spare the senses most of a crowd, against asking everybody. */
#include "senses/sight_sieve.h"
#include "stage.h"

enum { BODIES = 300, FACTIONS = 5 };

static vec2 anywhere(random_stream *random, double low, double high) {
    double x = random_between(random, low, high);
    return (vec2){x, random_between(random, low, high)};
}

static void check_query(world *w, faction_set factions, place centre, double radius) {
    neighbour_list found = {0};
    world_near_of(w, factions, centre, radius, &found);
    int times[BODIES] = {0};
    ARRAY_EACH (const neighbour, each, &found)
        times[each->slot]++;
    EACH_SLOT (slot, w)
        assert_int_equal(times[slot],
                         (factions >> w->agents.items[slot].faction_index & 1) &&
                             place_distance(w->bodies.items[slot].position, centre) <= radius);
}

static void a_query_finds_each_of_its_factions_once_and_nobody_else(void **state) {
    (void)state;
    for (int width = 8; width <= 2048; width *= 4) {
        random_stream random = random_seeded((uint64_t)width, 0);
        stage *s = stage_open(width, width);
        const value factions = {.type = VALUE_TABLE, .count = FACTIONS};
        const world_rules rules = {.faction_list = &factions};
        s->world->rules = &rules;
        for (int i = 0; i < BODIES; i++) {
            vec2 at = anywhere(&random, 0, width);
            /* The last faction is one agent, and the one before it has none. */
            world_agent(s->world, stage_add(s, &PERSON, at.x, at.y))->faction_index =
                i == 0 ? FACTIONS - 1 : random_below(&random, FACTIONS - 2);
        }
        for (int i = 0; i < 300; i++) {
            faction_set sought = (faction_set)random_below(&random, 1 << FACTIONS);
            place centre = place_at(anywhere(&random, -10, width + 10), 0);
            check_query(s->world, sought, centre, random_between(&random, 0, width / 2.0));
        }
        stage_free(s);
    }
}

static void the_sight_sieve_drops_many_but_nobody_who_is_in_view(void **state) {
    (void)state;
    random_stream random = random_seeded(1, 0);
    int dropped = 0, rounds = 200;
    for (int round = 0; round < rounds; round++) {
        curve angle = {.count = 1 + random_below(&random, CURVE_POINTS)};
        for (int i = 0; i < angle.count; i++)
            angle.points[i] =
                (vec2){3 * i + random_between(&random, 0, 2.9), 60 * random_below(&random, 7)};
        sight_sieve sieve = sight_sieve_for(&angle, random_between(&random, 0, 30));
        double scale = random_between(&random, 0.2, 2), gaze = random_between(&random, 0, 360);
        for (int i = 0; i < BODIES; i++) {
            neighbour one = {.position = i == 0 ? (vec2){0, 0} : anywhere(&random, -25, 25)};
            vec2 at = one.position;
            neighbour_list near = {.items = &one, .count = 1};
            sight_sieve_apply(&sieve, scale, (place){0, 0, 0}, vec2_from_angle(gaze), &near);
            double aside = i == 0 ? 0 : fabs(angle_between(gaze, vec2_angle(at)));
            assert_true(near.count == 1 || aside > curve_at(&angle, vec2_length(at) / scale) / 2);
            dropped += near.count == 0;
        }
    }
    assert_true(dropped > rounds * BODIES / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_finds_each_of_its_factions_once_and_nobody_else),
        cmocka_unit_test(the_sight_sieve_drops_many_but_nobody_who_is_in_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
