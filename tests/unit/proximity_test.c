#include "movement/proximity.h"
#include "stage.h"

static double gap_between(const body *a, const body *b) {
    return place_distance(a->position, b->position) - (a->def->radius + b->def->radius);
}

/* Each one found must be the nearest of those not yet found. */
static void check_against_everyone(const world *w, int slot, double range, const nearby *found) {
    const body *bodies = w->bodies.items;
    double last = -INFINITY;
    for (int i = 0; i < MOST_NEARBY; i++) {
        int next = -1;
        double least = range;
        EACH_SLOT (other, w) {
            double gap = gap_between(&bodies[slot], &bodies[other]);
            if (other == slot || !body_solid(&bodies[other]) || gap <= last || gap >= least)
                continue;
            least = gap;
            next = other;
        }
        assert_int_equal(i < found->count ? found->bodies[i].slot : -1, next);
        last = least;
    }
}

static bool is_crowded(const proximity *p, int slot) {
    int count;
    const int *crowded = proximity_crowded(p, &count);
    for (int i = 0; i < count; i++)
        if (crowded[i] == slot) return true;
    return false;
}

static void finds_the_nearest_however_stale_its_index(void **state) {
    (void)state;
    enum { BODIES = 60 };
    for (int side = 4; side <= 256; side *= 4) {
        random_stream random = {(uint64_t)side};
        stage *s = stage_open(side, 12);
        body_def defs[BODIES];
        for (int i = 0; i < BODIES; i++) {
            defs[i] = PERSON;
            defs[i].radius = random_between(&random, 0.2, 0.9);
            double x = random_between(&random, 0, side);
            stage_add(s, &defs[i], x, random_between(&random, 0, 12));
        }
        proximity *p = proximity_create(s->world);
        for (int tick = 0; tick < 100; tick++) {
            body *bodies = s->world->bodies.items;
            for (int i = 0; i < BODIES; i++)
                bodies[i].position = place_along(bodies[i].position, vec2_from_angle(i * 47), 0.04);
            if (tick % 30 == 0) bodies[random_below(&random, BODIES)].alive = false;
            proximity_refresh(p);
            EACH_SLOT (slot, s->world) {
                if (!bodies[slot].alive) continue;
                nearby found;
                proximity_within(p, slot, 3, &found);
                check_against_everyone(s->world, slot, 3, &found);
                proximity_overlapping(p, slot, &found);
                check_against_everyone(s->world, slot, 0, &found);
                assert_true(found.count == 0 || is_crowded(p, slot));
            }
        }
        stage_free(s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_the_nearest_however_stale_its_index)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
