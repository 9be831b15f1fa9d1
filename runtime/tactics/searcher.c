/* What one searcher sees, and where it should go and look next. */
#include "tactics/search_party.h"
#include "world/footing.h"
#include "world/space.h"

#include <stdlib.h>

enum { SECTORS = 16, WORK_PER_CELL = 3, WORK_PER_RAY = 6, WORK_PER_RIVAL = 8 };

static const double NODE_SLACK = 2; /* metres from a body to its node, at most */

/* ---- Looking ---- */

/* A lookout may not be on its guard, and would then notice a crouching body only by its chest. */
static double height_sought(const searches *all, const searcher *member) {
    return member->active ? exposure_height(all->exposure, STANCE_CROUCHING)
                          : world_body(all->world, member->id)->def->crouched_chest;
}

static bool seen_throughout(const searches *all, const searcher *member, place at) {
    double height = height_sought(all, member);
    /* The oldest look is the likeliest to have missed it. */
    for (int i = LOOKS_IN_A_GLANCE - 1; i >= 0; i--)
        if (!exposure_sees(all->exposure, member->id, &member->looks[i], at, height)) return false;
    return true;
}

static void clear_corners(const searches *all, const searcher *member, search_map *map,
                          foothold node) {
    for (unsigned marks = search_map_marks(map, node); marks; marks &= marks - 1)
        if (seen_throughout(all, member, search_map_corner(map, node, lowest_bit(marks))))
            search_map_clear(map, node, marks & -marks);
}

/* Visits the marked nodes that may be in view of a place. On a flat level, no wall hides them. */
typedef struct prospect {
    const search_map *map;
    place eye;
    double range;
    bit_cursor cells;
    int leads_read;
    foothold node;
} prospect;

static prospect prospect_from(searches *all, const search_map *map, place eye, double range) {
    const grid *cells = world_storey(all->world, 0);
    prospect view = {map, eye, .range = range};
    if (!all->world->storeys)
        view.cells = (bit_cursor){fov_cast(all->view, cells, cell_under(cells, eye), range),
                                  .also_in = &map->marked_cells};
    return view;
}

static bool prospect_next(prospect *view) {
    const search_map *map = view->map;
    if (view->cells.window) {
        if (!bit_cursor_next(&view->cells)) return false;
        view->node.node = nav_node_around(map->over.net->layers[0], view->cells.at);
        return true;
    }
    while (view->leads_read < map->reached) {
        view->node = search_map_lead(map, view->leads_read++)->node;
        if (search_map_marks(map, view->node) &&
            place_distance_squared(ways_place(map->over, view->node), view->eye) <=
                view->range * view->range)
            return true;
    }
    return false;
}

static void clear_view(searches *all, const searcher *member, search_map *map) {
    const viewpoint *now = &member->looks[0];
    double near = senses_close_range(all->senses, member->id) + space_grain(all->world);
    double range = senses_sight_range(all->senses, member->id);
    if (place_distance(now->at, map->origin) > range + map->front + NODE_SLACK) return;
    for (prospect each = prospect_from(all, map, now->at, range); prospect_next(&each);) {
        place centre = ways_place(map->over, each.node);
        if (place_distance(now->at, centre) <= near ||
            senses_sight_covers(all->senses, member->id, now->at, now->gaze, centre))
            clear_corners(all, member, map, each.node);
    }
}

void searcher_look(searches *all, searcher *member) {
    search_map *map = &search_of(all, member)->map;
    const body *b = world_body(all->world, member->id);
    memmove(member->looks + 1, member->looks, sizeof member->looks - sizeof member->looks[0]);
    member->looks[0] = viewpoint_of(b);
    member->look_count = min_int(member->look_count + 1, LOOKS_IN_A_GLANCE);
    if (member->look_count < LOOKS_IN_A_GLANCE || map->left == 0) return;
    clear_view(all, member, map);

    /* Smoke or blindness would otherwise keep a cell marked for ever. */
    foothold underfoot;
    if (ways_node_at(map->over, b->position, &underfoot) &&
        place_distance(b->position, ways_place(map->over, underfoot)) <= b->def->radius)
        search_map_clear(map, underfoot, ALL_CORNERS);
}

/* The marked cells that lie one way from a searcher. */
typedef struct sector {
    int count;
    vec2 sum;
} sector;

bool searches_best_view(searches *all, agent_id id, double range, place *at) {
    world *w = all->world;
    const search_map *map = &search_of(all, searcher_for(all, id))->map;
    const body *b = world_body(w, id);
    viewpoint eye = viewpoint_of(b);
    double height = height_sought(all, searcher_for(all, id));
    sector sectors[SECTORS] = {{0}}, *best = sectors;
    prospect each =
        prospect_from(all, map, eye.at, min_of(range, senses_sight_range(all->senses, id)));
    w->work += w->storeys ? map->reached : fov_work(all->view);
    while (prospect_next(&each)) {
        w->work += WORK_PER_CELL + WORK_PER_RAY;
        place corner =
            search_map_corner(map, each.node, lowest_bit(search_map_marks(map, each.node)));
        eye.gaze = vec2_unit(place_sub(corner, eye.at));
        double angle = vec2_angle(eye.gaze);
        if (fabs(angle_between(b->facing, angle)) > b->def->gaze_limit ||
            !exposure_sees(all->exposure, id, &eye, corner, height))
            continue;
        sector *way = &sectors[(int)(angle / 360 * SECTORS) % SECTORS];
        *way = (sector){way->count + 1, vec2_add(way->sum, place_xy(corner))};
        if (way->count > best->count) best = way;
    }
    if (best->count > 0)
        *at = point_place(world_grid_at(w, eye.at), vec2_scale(best->sum, 1.0 / best->count));
    return best->count > 0;
}

/* ---- Claiming ---- */

/* Floods from the searcher, for the walks to the leads. False if it cannot get to any. */
static bool measure_walks(searches *all, const searcher *member, ways own, foothold *start) {
    world *w = all->world;
    const search_map *map = &search_of(all, member)->map;
    place here = world_body(w, member->id)->position;
    if (map->left == 0 ||
        !(w->storeys ? ways_footing(own, here, start, &w->work) : ways_node_at(own, here, start)) ||
        !ways_connect(search_map_ways(map, w), *start, search_map_lead(map, 0)->node))
        return false;
    bool out_of_reach = place_distance(here, map->origin) > map->range + map->front + NODE_SLACK;
    w->work += flood_run(all->flood, own, *start, out_of_reach ? 0 : map->near_range);
    return true;
}

/* Leaving crowding aside. `offset` is from the searcher, and `ahead` the way that it faces. */
static double cost_of_lead(const searches *all, const search_map *map, const lead *each,
                           const claim_terms *terms, vec2 offset, vec2 ahead) {
    double walk = flood_distance(all->flood, each->node), straight = vec2_length(offset);
    if (isinf(walk)) walk = map->near_range + straight;
    double turn = (1 - vec2_dot(ahead, offset) / max_of(straight, 1e-9)) / 2;
    return terms->from_origin * each->distance + terms->from_self * walk + terms->turning * turn;
}

static bool are_rivals(const searcher *member, const searcher *other) {
    return other != member && other->claiming && other->search == member->search;
}

static int by_x(const void *left, const void *right) {
    const place *a = left, *b = right;
    return (a->x > b->x) - (a->x < b->x);
}

/* Lists the claims to keep away from, in order of x. One that it could reach much sooner than its
 * holder is open to it: only the holder's own place counts then. */
static void list_rivals(searches *all, const searcher *member, double margin) {
    ways over = search_of(all, member)->map.over;
    all->rivals.count = 0;
    ARRAY_EACH (const searcher, other, &all->searchers) {
        if (!are_rivals(member, other)) continue;
        place holder = world_body(all->world, other->id)->position;
        foothold node;
        bool open =
            ways_node_at(over, other->claim, &node) &&
            flood_distance(all->flood, node) + margin < place_distance(holder, other->claim);
        array_push(all->world->memory, &all->rivals, open ? holder : other->claim);
    }
    if (all->rivals.count > 1)
        qsort(all->rivals.items, (size_t)all->rivals.count, sizeof(place), by_x);
    all->world->work += (int64_t)WORK_PER_RIVAL * all->rivals.count;
}

static void displace_rivals(searches *all, const searcher *member) {
    ARRAY_EACH (searcher, other, &all->searchers)
        if (are_rivals(member, other) &&
            place_distance(other->claim, member->claim) <= member->spacing)
            other->claiming = false;
}

/* Looks outward from the place's own x, so that most of a large party are never measured. */
static double distance_to_rivals(const searches *all, place at) {
    const place *claims = all->rivals.items;
    int middle = 0;
    for (int left = all->rivals.count; left > 1; left -= left / 2)
        middle += claims[middle + left / 2].x < at.x ? left / 2 : 0;
    double least = INFINITY;
    for (int way = -1; way <= 1 && all->rivals.count > 0; way += 2) {
        for (int i = middle + (way > 0); i >= 0 && i < all->rivals.count; i += way) {
            if ((claims[i].x - at.x) * (claims[i].x - at.x) >= least) break;
            least = min_of(least, place_distance_squared(claims[i], at));
        }
    }
    return sqrt(least);
}

bool searches_claim(searches *all, agent_id id, claim_terms terms, place *at) {
    world *w = all->world;
    searcher *member = searcher_for(all, id);
    const search_map *map = &search_of(all, member)->map;
    const body *b = world_body(w, id);
    member->claiming = false;
    foothold start;
    ways own =
        world_ways(w, (bulk){map->body_radius, world_agent(w, id)->barred, world_links_of(w, id)});
    if (!measure_walks(all, member, own, &start)) return false;
    list_rivals(all, member, terms.spacing);

    vec2 ahead = vec2_from_angle(b->facing);
    double lowest = INFINITY;
    for (int i = 0; i < map->reached; i++) {
        const lead *each = search_map_lead(map, i);
        if (!search_map_marks(map, each->node) ||
            ((own.net != map->over.net || w->storeys) && !ways_connect(own, start, each->node)))
            continue;
        place spot = ways_place(map->over, each->node);
        double cost = cost_of_lead(all, map, each, &terms, place_sub(spot, b->position), ahead);
        w->work += WORK_PER_CELL;
        if (cost >= lowest) continue; /* crowding is dear to measure, and only adds */
        w->work += WORK_PER_RIVAL;
        double gap = distance_to_rivals(all, spot);
        cost += terms.crowding * max_of(terms.room - gap, 0);
        if (gap <= terms.spacing || cost >= lowest) continue;
        lowest = cost;
        member->claiming = true;
        member->claim = *at = spot;
        member->spacing = terms.spacing;
    }
    if (member->claiming) displace_rivals(all, member);
    return member->claiming;
}

bool searches_held_claim(const searches *all, agent_id id, place *at) {
    const searcher *member = searcher_for(all, id);
    *at = member->claim;
    return member->claiming && searches_marked(all, id, member->claim);
}
