#include "tactics/costed_path.h"

#include "movement/path_following.h"
#include "world/footing.h"
#include "world/space.h"

/* The search gives up after this much work, which is enough for about 6,000 cells. Cells smaller
 * than a metre get more in proportion, as far as one callback's usual budget can pay. */
enum { MOST_WORK = 70000, MOST_TIMES_THAT = 8 };

/* The square metres for which answers can be kept without asking the allocator in mid-fight. */
enum { USUAL_SIGHTINGS = 8000 };

/* Of allies' fire, that one path weighs. */
enum { MOST_LINES = 8 };

/* A strip this many cells wide cannot be stepped over, even diagonally. */
static const double BARRIER_CELLS = 1.5;

static const field SHAPE_FIELDS[] = {
    FIELD(costly_shape, from, FIELD_PLACE, .required = true),
    FIELD(costly_shape, to, FIELD_PLACE, .required = true),
    FIELD(costly_shape, radius, FIELD_NUMBER, .required = true, .min = 0, .max = 1000),
    FIELD(costly_shape, cost, FIELD_NUMBER, .required = true, .min = 0, .max = PATH_DEAREST),
    END_OF_FIELDS,
};

const field PATH_COSTS_FIELDS[] = {
    FIELD(path_costs, exposed, FIELD_NUMBER, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, was_exposed, FIELD_NUMBER, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, lit, FIELD_NUMBER, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, target_sees, FIELD_NUMBER, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, noisy, FIELD_NUMBER, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, target, FIELD_CURVE, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, combat_vector, FIELD_CURVE, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, line_of_fire, FIELD_CURVE, .min = 0, .max = PATH_DEAREST),
    FIELD(path_costs, never_cross, FIELD_BOOL),
    FIELD(path_costs, detour, FIELD_NUMBER, .min = 0, .max = 200, .fallback = 20),
    FIELD(path_costs, speed, FIELD_NUMBER, .min = 0, .max = 1000, .fallback = 1000),
    LIST_FIELD(path_costs, shapes, shape_count, SHAPE_FIELDS),
    END_OF_FIELDS,
};

/* Something that costs by the distance from it. */
typedef struct costly_line {
    place from;
    vec2 direction;
    double length, slope;
    double reach_squared, far_cost; /* where the curve levels out, and at what */
    const curve *falling;
} costly_line;

struct costed_paths {
    const battlefield *scene;
    path_search *search;
    itinerary points;

    /* The question being answered. */
    agent_id walker;
    const path_costs *costs;
    const grid *map; /* any storey's */
    ways over;
    tread tread;
    span trip;
    double longest;
    bool has_target;
    span vector;
    const bit_window *target_sees; /* on a flat level; may be NULL */
    number_map sightings;          /* on any other, the answers so far */
    span_list lines;               /* storage */
    int hazard_count;
    costly_line hazards[2 + MOST_LINES]; /* the target, its vector, and lines of fire */
};

costed_paths *costed_paths_create(const battlefield *scene) {
    costed_paths *finder = NEW(scene->world->memory, costed_paths);
    finder->scene = scene;
    finder->sightings.memory = scene->world->memory;
    finder->search = path_search_create(scene->world->memory);
    return finder;
}

/* ---- What a place costs ---- */

static void add_hazard(costed_paths *finder, span line, const curve *falling) {
    if (falling->count == 0) return;
    vec2 along = place_sub(line.to, line.from), level = falling->points[falling->count - 1];
    double length = vec2_length(along), reach = max_of(level.x, 0);
    finder->hazards[finder->hazard_count++] =
        (costly_line){line.from,     length > 0 ? vec2_unit(along) : (vec2){1, 0},
                      length,        length > 0 ? (line.to.z - line.from.z) / length : 0,
                      reach * reach, level.y,
                      falling};
}

/* Most places lie beyond the end of the curve, and need no root. */
static inline double cost_by(const costly_line *line, place at) {
    vec2 offset = place_sub(at, line->from);
    double along = vec2_dot(offset, line->direction), aside = vec2_cross(offset, line->direction);
    double abreast = clamp(along, 0, line->length),
           above = at.z - line->from.z - line->slope * abreast;
    double squared = aside * aside + (along - abreast) * (along - abreast) + above * above;
    return squared > line->reach_squared ? line->far_cost : curve_at(line->falling, sqrt(squared));
}

/* Among storeys it takes a ray, which then stands for a square metre. */
static bool is_seen_by_target(costed_paths *finder, place at) {
    enum { RAY_WORK = 20 };
    world *w = finder->scene->world;
    if (!w->storeys)
        return finder->target_sees &&
               bit_window_has(finder->target_sees, cell_under(finder->map, at));
    cell under = cell_under(finder->map, at);
    int side = world_cells_a_metre(w);
    foothold square = {{max_int(under.x, 0) / side, max_int(under.y, 0) / side},
                       world_grid_at(w, at)->storey};
    uint32_t *seen = number_map_slot(&finder->sightings, foothold_key(square));
    if (*seen != NUMBER_UNSET) return *seen;
    w->work += RAY_WORK;
    *seen = exposure_target_sees(finder->scene->exposure, finder->walker, at, STANCE_STANDING);
    return *seen;
}

static double cost_at(costed_paths *finder, place at) {
    const path_costs *costs = finder->costs;
    double cost = 0;
    if (costs->target_sees > 0 && is_seen_by_target(finder, at)) cost += costs->target_sees;
    if (costs->exposed > 0 || costs->was_exposed > 0) {
        cell_exposure seen = exposure_to_enemies(finder->scene->exposure, finder->walker, at);
        cost += seen.crouching * costs->exposed + seen.ever * costs->was_exposed;
    }
    if (costs->lit > 0) cost += costs->lit * lights_level(finder->scene->lights, at);
    for (int i = 0; i < finder->hazard_count; i++)
        cost += cost_by(&finder->hazards[i], at);
    for (const costly_shape *each = costs->shapes; each < costs->shapes + costs->shape_count;
         each++)
        if (span_distance((span){each->from, each->to}, at) <= each->radius) cost += each->cost;
    return cost;
}

static bool is_barred(costed_paths *finder) {
    return finder->has_target && finder->costs->never_cross;
}

static double strayed(span trip, place at) {
    return place_distance(trip.from, at) + place_distance(at, trip.to);
}

/* The barrier lies along the far side of the vector, so an agent on the vector can step off it. */
static double cost_of_node(void *context, foothold node) {
    costed_paths *finder = context;
    place at = ways_place(finder->over, node);
    if (strayed(finder->trip, at) > finder->longest) return INFINITY;
    if (is_barred(finder) &&
        span_distance(finder->vector, at) <= BARRIER_CELLS * finder->map->cell_size &&
        (span_side(finder->vector, at) < 0) != (span_side(finder->vector, finder->trip.from) < 0))
        return INFINITY;
    if (!finder->map->has_surfaces) return cost_at(finder, at);
    return cost_at(finder, at) +
           surface_node_toll(ways_grid(finder->over, node.storey), place_xy(at), finder->tread);
}

static double cost_of_leg(costed_paths *finder, place from, place to) {
    world *w = finder->scene->world;
    if (is_barred(finder) && spans_cross((span){from, to}, finder->vector)) return INFINITY;
    double length = place_distance(from, to), sum = 0;
    int samples = (int)(2 * length * finder->map->cells_per_metre) + 1;
    for (int i = 0; i < samples; i++)
        sum += cost_at(finder, place_lerp(from, to, (i + 0.5) / samples));
    w->work += (int64_t)samples * (1 + finder->hazard_count / 2);
    double toll = finder->map->has_surfaces
                      ? surface_line_toll(world_grid_at(w, from), place_xy(from), place_xy(to),
                                          &finder->tread, &w->work)
                      : 0;
    return length * (1 + sum / samples) + toll;
}

/* ---- Finding ---- */

/* Those that pass nearest to the ends of the trip. Its walker plans again if it meets another. */
static void add_lines_of_fire(costed_paths *finder, agent_id id) {
    const curve *falling = &finder->costs->line_of_fire;
    span trip = finder->trip, kept[MOST_LINES];
    double ranks[MOST_LINES], reach = falling->points[falling->count - 1].x + finder->longest / 2;
    int count = 0;
    battlefield_lines_of_fire(finder->scene, id, true, &finder->lines);
    finder->scene->world->work += finder->lines.count;
    ARRAY_EACH (const span, line, &finder->lines) {
        if (span_distance(*line, place_lerp(trip.from, trip.to, 0.5)) > reach) continue;
        double rank = span_distance(*line, trip.from) + span_distance(*line, trip.to);
        int index = count;
        for (int i = 0; count == MOST_LINES && i < count; i++)
            if (ranks[i] > (index < count ? ranks[index] : rank)) index = i;
        if (index == MOST_LINES) continue;
        kept[index] = *line;
        ranks[index] = rank;
        count = max_int(count, index + 1);
    }
    for (int i = 0; i < count; i++)
        add_hazard(finder, kept[i], falling);
}

static void pose_question(costed_paths *finder, agent_id id, span trip, const path_costs *costs) {
    const battlefield *scene = finder->scene;
    finder->walker = id;
    finder->costs = costs;
    finder->map = world_storey(scene->world, 0);
    finder->trip = trip;
    finder->tread = (tread){world_body(scene->world, id)->def->radius,
                            steering_manners(scene->steering, id)->crawl_cost, costs->noisy};
    /* The ends of the search are nodes, which may be a cell or two from the ends of the trip. */
    finder->longest =
        place_distance(trip.from, trip.to) + costs->detour + 4 * finder->map->cell_size;
    finder->has_target = combat_vector_for(scene->vectors, id, &finder->vector);
    finder->target_sees = costs->target_sees > 0 && !scene->world->storeys
                              ? exposure_to_target(scene->exposure, id)
                              : NULL;
    if (scene->world->storeys) {
        number_map_reserve(&finder->sightings, USUAL_SIGHTINGS);
        number_map_reset(&finder->sightings, 0);
    }
    finder->hazard_count = 0;
    if (finder->has_target) {
        add_hazard(finder, (span){finder->vector.from, finder->vector.from}, &costs->target);
        add_hazard(finder, finder->vector, &costs->combat_vector);
    }
    if (costs->line_of_fire.count > 0) add_lines_of_fire(finder, id);
}

static double cost_of_step(costed_paths *finder, const waymark *from, const waymark *to) {
    const link_kind *kind =
        to->link ? link_kind_named(&finder->scene->world->rules->links, to->link) : NULL;
    double effort =
        kind ? kind->cost + (kind->per_metre - 1) * place_distance(from->at, to->at) : 0;
    return cost_of_leg(finder, from->at, to->at) + effort;
}

/* Cuts each corner that the body can, unless that costs more. Returns the cost of what is left. */
static double smooth(costed_paths *finder, double radius) {
    const steering_def *manners = steering_manners(finder->scene->steering, finder->walker);
    waymark *corner = finder->points.items;
    int kept = 1, last = finder->points.count - 1;
    double total = 0, leg = cost_of_step(finder, &corner[0], &corner[1]);
    for (int i = 1; i < last; i++) {
        const waymark *from = &corner[kept - 1], *next = &corner[i + 1];
        double onward = cost_of_step(finder, &corner[i], next);
        /* The first and last nodes are only where the search began and ended. */
        double room =
            i == 1 || i == last - 1 ? radius : radius + elbow_room(manners, finder->map, radius);
        bool can_cut = !corner[i].link && !waymark_begins_leg(next) &&
                       from->storey == next->storey &&
                       circle_can_slide(ways_grid(finder->over, next->storey), place_xy(from->at),
                                        place_xy(next->at), room);
        double direct = can_cut ? cost_of_leg(finder, from->at, next->at) : INFINITY;
        if (!isinf(direct) && direct <= (leg + onward) * 1.02) {
            leg = direct;
            continue;
        }
        corner[kept++] = corner[i];
        total += leg;
        leg = onward;
    }
    corner[kept] = corner[last];
    finder->points.count = kept + 1;
    return total + leg;
}

/* To another floor, a detour is measured against the shortest way and not the straight line. */
static void allow_for_climb(costed_paths *finder, path_query query) {
    world *w = finder->scene->world;
    if (!w->storeys || space_can_slide(w, finder->trip.from, finder->trip.to, bulk_round(0)))
        return;
    if (query.start.storey == query.goal.storey &&
        fabs(finder->trip.from.z - finder->trip.to.z) <= finder->map->relief.step)
        return;
    query.extra_cost = NULL;
    path_search_begin(finder->search, &query);
    path_search_run(finder->search, MOST_WORK);
    w->work += path_search_work(finder->search);
    path_search_result(finder->search, &finder->points);
    finder->longest += max_of(itinerary_length(finder->points.items, finder->points.count) -
                                  place_distance(finder->trip.from, finder->trip.to),
                              0);
}

/* The way that a body goes on, with some to spare, before it can have come round. */
static span skid(const body *b) {
    double seconds = vec2_length(b->velocity) / max_of(b->def->acceleration, 1);
    return (span){b->position, place_along(b->position, b->velocity, seconds)};
}

static costed_path failure(const char *cause) {
    return (costed_path){.cost = INFINITY, .failure = cause};
}

costed_path costed_path_find(costed_paths *finder, agent_id id, place goal,
                             const path_costs *costs) {
    world *w = finder->scene->world;
    const body *b = world_body(w, id);
    place from = steering_origin(finder->scene->steering, id);
    if (w->storeys) goal = space_floor(w, goal);
    if (!path_reachable(finder->scene->steering, id, &goal, &w->work))
        return failure("there is no way there");
    pose_question(finder, id, (span){from, goal}, costs);
    finder->over = world_ways(w, bulk_of(w, id));
    if (is_barred(finder) && spans_cross(skid(b), finder->vector))
        return failure("it is moving too fast to keep from crossing the combat vector");
    path_query query = {finder->over, .extra_cost = cost_of_node, .context = finder,
                        .speed = costs->speed};
    if (!ways_footing(query.over, from, &query.start, &w->work) ||
        !ways_footing(query.over, goal, &query.goal, &w->work))
        return failure("there is no way there");
    allow_for_climb(finder, query);
    path_search_begin(finder->search, &query);
    double fineness =
        clamp(finder->map->cells_per_metre * finder->map->cells_per_metre, 1, MOST_TIMES_THAT);
    path_status status = path_search_run(finder->search, (int64_t)(MOST_WORK * fineness));
    w->work += path_search_work(finder->search);
    const char *too_far = is_barred(finder)
                              ? "every way there is too long, or crosses the combat vector"
                              : "every way there is too long";
    if (status != PATH_FOUND) return failure(too_far);

    path_search_result(finder->search, &finder->points);
    itinerary_extend(&finder->points, w->memory, from, goal);
    double cost = smooth(finder, b->def->radius);
    return isinf(cost) ? failure(too_far) : (costed_path){&finder->points, cost, NULL};
}

double costed_path_crossing(costed_paths *finder, agent_id id, const itinerary *corners,
                            hazard kind) {
    const battlefield *scene = finder->scene;
    span leg = {.to = world_body(scene->world, id)->position}, vector;
    finder->lines.count = 0;
    if (kind == HAZARD_LINE_OF_FIRE)
        battlefield_lines_of_fire(scene, id, false, &finder->lines);
    else if (combat_vector_for(scene->vectors, id, &vector))
        array_push(scene->world->memory, &finder->lines, vector);
    double walked = 0, share = INFINITY;
    ARRAY_EACH (const waymark, corner, corners) {
        leg = (span){leg.to, corner->at};
        ARRAY_EACH (const span, line, &finder->lines) {
            double before = span_side(*line, leg.from), after = span_side(*line, leg.to);
            if (spans_cross(leg, *line)) share = min_of(share, before / (before - after));
        }
        if (!isinf(share)) return walked + share * place_distance(leg.from, leg.to);
        walked += place_distance(leg.from, leg.to);
    }
    return INFINITY;
}
