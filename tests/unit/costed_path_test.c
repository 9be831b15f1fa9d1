/* Costed paths against a slow search, on random maps with random dangers. */
#include "grid/clearance.h"
#include "random_maps.h"
#include "whole_world.h"
#include "world/footing.h"
#include "world/space.h"

static const char LEVEL[] = "return { map = (('.'):rep(22) .. '\\n'):rep(16), spawns = {"
                            "  { archetype = 'hunter', x = 2.5, y = 2.5 },"
                            "  { archetype = 'player', x = 9.5, y = 9.5 } } }";

typedef struct trial {
    sim *sim;
    grid *map;
    agent_id walker;
    place start, goal;
    span vector;
    path_costs costs;
} trial;

static int create_world(void **state) {
    *state = whole_world(LEVEL);
    return 0;
}

static int destroy_world(void **state) {
    skulk_world_destroy(*state);
    return 0;
}

static place random_place(const grid *map, random_stream *random) {
    return place_at(random_point(map, random), 0);
}

static place random_footing(const grid *map, random_stream *random, double radius) {
    for (;;) {
        place at = random_place(map, random);
        if (circle_fits(map, place_xy(at), radius)) return at;
    }
}

/* A new vector points at its only attacker, and the world is not stepped, so it stays that way. */
static void aim_vector(trial *t, random_stream *random) {
    world *w = t->sim->world;
    agent *walker = world_agent(w, t->walker);
    walker->target = NOBODY;
    COMBAT_VECTOR_SYSTEM.step(t->sim->vectors);
    walker->target = w->agents.items[1].id;
    knowledge_learn(t->sim->knowledge, t->walker,
                    (fact){.about = walker->target, .at = random_footing(t->map, random, 0.3)});
    world_body(w, t->walker)->position = random_place(t->map, random);
    COMBAT_VECTOR_SYSTEM.step(t->sim->vectors);
    assert_true(combat_vector_for(t->sim->vectors, t->walker, &t->vector));
}

static trial random_trial(skulk_world *handle, random_stream *random) {
    world *w = handle->sim->world;
    trial t = {handle->sim, w->grid, w->agents.items[0].id, .costs = {.detour = 200}};
    double density = random_between(random, 0, 0.3);
    for (int i = 0; i < cell_count(t.map); i++)
        grid_set(t.map, nth_cell(t.map, i),
                 random_unit(random) < density ? random_obstacle(random) : '.');
    aim_vector(&t, random);
    t.start = world_body(w, t.walker)->position = random_footing(t.map, random, 0.3);
    t.goal = random_footing(t.map, random, 0.3);
    t.costs.target = (curve){2, {{1, random_between(random, 0, 5)}, {6, 0}}};
    t.costs.combat_vector = (curve){2, {{1, random_between(random, 0, 5)}, {4, 0}}};
    t.costs.shape_count = random_below(random, 3);
    for (costly_shape *each = t.costs.shapes; each < t.costs.shapes + t.costs.shape_count; each++) {
        each->from = random_place(t.map, random);
        each->to = random_place(t.map, random);
        each->radius = random_between(random, 1, 3);
        each->cost = random_between(random, 0, 3);
    }
    return t;
}

static double extra_at(const trial *t, place at) {
    double extra = curve_at(&t->costs.target, place_distance(at, t->vector.from)) +
                   curve_at(&t->costs.combat_vector, span_distance(t->vector, at));
    for (const costly_shape *each = t->costs.shapes; each < t->costs.shapes + t->costs.shape_count;
         each++)
        if (span_distance((span){each->from, each->to}, at) <= each->radius) extra += each->cost;
    return extra;
}

static double walked_cost(const trial *t, const waymark *points, int count) {
    double cost = 0;
    for (int i = 1; i < count; i++)
        for (int step = 0; step < 100; step++)
            cost +=
                place_distance(points[i - 1].at, points[i].at) / 100 *
                (1 + extra_at(t, place_lerp(points[i - 1].at, points[i].at, (step + 0.5) / 100)));
    return cost;
}

/* From the start to its cell's centre, along the grid, and on to the goal. It enters no cell whose
 * centre is nearer to the vector than `berth`. */
static double slow_cost(const trial *t, double berth) {
    const grid *map = t->map;
    double *extra = memory_alloc(map->memory, (size_t)cell_count(map) * sizeof *extra);
    for (int i = 0; i < cell_count(map); i++) {
        place at = cell_place(map, nth_cell(map, i));
        extra[i] = span_distance(t->vector, at) < berth ? INFINITY : extra_at(t, at);
    }
    cell first = cell_under(map, t->start), last = cell_under(map, t->goal);
    double *costs = slow_distances(map, nav_for(t->map, 0.3), first, extra);
    double cost = costs[index_of(map, last)] +
                  walked_cost(t, (waymark[]){{.at = t->start}, {.at = cell_place(map, first)}}, 2) +
                  walked_cost(t, (waymark[]){{.at = cell_place(map, last)}, {.at = t->goal}}, 2);
    memory_free(map->memory, extra);
    memory_free(map->memory, costs);
    return cost;
}

static costed_path find(const trial *t) {
    costed_path found = costed_path_find(t->sim->costed_paths, t->walker, t->goal, &t->costs);
    if (found.failure) return found;
    const waymark *points = found.points->items;
    int count = found.points->count;
    assert_near(place_distance(points[0].at, t->start), 0, 1e-9);
    assert_near(place_distance(points[count - 1].at, t->goal), 0, 1e-9);
    for (int i = 1; i < count; i++)
        assert_true(
            space_can_slide(t->sim->world, points[i - 1].at, points[i].at, bulk_round(0.3)));
    /* It samples each half cell, so it can misplace the edge of a shape by a quarter. */
    assert_near(found.cost, walked_cost(t, points, count),
                0.02 * found.cost + t->costs.shape_count);
    return found;
}

static void wall_off_goal(trial *t) {
    cell first = cell_under(t->map, t->start), last = cell_under(t->map, t->goal);
    if (abs(first.x - last.x) < 4) return;
    for (int y = 0; y < t->map->height; y++)
        grid_set(t->map, (cell){(first.x + last.x) / 2, y}, '#');
}

static void a_path_is_walkable_and_about_as_cheap_as_the_best_on_the_grid(void **state) {
    random_stream random = {1};
    int unreachable = 0;
    double total = 0, slow_total = 0;
    for (int i = 0; i < 300; i++) {
        trial t = random_trial(*state, &random);
        if (i % 20 == 0) wall_off_goal(&t);
        costed_path found = find(&t);
        double best = slow_cost(&t, 0);
        assert_int_equal(found.failure != NULL, isinf(best) != 0);
        unreachable += found.failure != NULL;
        if (found.failure) continue;
        /* The grid prices a step by its end alone. */
        if (found.cost > 1.25 * best + 3) fail_msg("trial %d: %g for %g", i, found.cost, best);
        total += found.cost;
        slow_total += best;
    }
    assert_in_range(unreachable, 1, 100);
    assert_true(total <= slow_total);
}

static void never_cross_never_does_and_finds_a_way_that_gives_the_vector_room(void **state) {
    random_stream random = {2};
    int diverted = 0, refused = 0;
    for (int i = 0; i < 600; i++) {
        trial t = random_trial(*state, &random);
        t.costs.never_cross = true;
        costed_path found = find(&t);
        if (found.failure) {
            if (span_distance(t.vector, t.start) > 1.5 && !isinf(slow_cost(&t, 1.5)))
                fail_msg("trial %d: %s", i, found.failure);
            refused++;
            continue;
        }
        const waymark *points = found.points->items;
        for (int j = 1; j < found.points->count; j++)
            assert_false(spans_cross((span){points[j - 1].at, points[j].at}, t.vector));
        diverted += spans_cross((span){t.start, t.goal}, t.vector);
    }
    assert_true(diverted > 20 && refused > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_walkable_and_about_as_cheap_as_the_best_on_the_grid),
        cmocka_unit_test(never_cross_never_does_and_finds_a_way_that_gives_the_vector_room),
    };
    return cmocka_run_group_tests(tests, create_world, destroy_world);
}
