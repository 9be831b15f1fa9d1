/* Paths for a game to read. The searches have storage of their own, and so leave no trace in the
 * simulation. */
#include "api/api.h"
#include "world/footing.h"

/* NULL when a path exists. */
static const char *find_ends(const world *w, place from, place to, path_query *query,
                             skulk_place *nearest) {
    if (!space_contains(w, from)) return "the start is off the map";
    if (!ways_node_at(query->over, from, &query->start)) return "the start is blocked";
    const char *reason = NULL;
    if (!space_contains(w, to))
        reason = "the goal is off the map";
    else if (!ways_node_at(query->over, to, &query->goal))
        reason = "the goal is blocked";
    else if (!ways_connect(query->over, query->start, query->goal))
        reason = "the goal is unreachable";
    int64_t work = 0;
    foothold spot = query->start;
    if (reason) ways_nearest(query->over, to, &query->start, &spot, &work);
    *nearest = api_public_place(ways_place(query->over, spot));
    return reason;
}

/* Lists a stretch that is walked, at every cell if it must, and gives its length over the ground.
 */
static double add_stretch(skulk_world *handle, const waymark *from, const waymark *to,
                          bool every_cell) {
    const grid *map = world_storey(handle->sim->world, to->storey);
    vec2 way = place_sub(to->at, from->at);
    int steps = (int)(max_of(fabs(way.x), fabs(way.y)) / map->cell_size + 0.5);
    if (!every_cell && map->relief.heights) steps /= world_cells_a_metre(handle->sim->world);
    place last = from->at;
    double length = 0;
    for (int i = 1; i < steps && (every_cell || map->relief.heights); i++) {
        place next = point_place(
            map, vec2_along(place_xy(from->at), (vec2){way.x / steps, way.y / steps}, i));
        length += place_distance(last, next);
        last = next;
        if (every_cell)
            array_push(&handle->memory, &handle->path_points,
                       (skulk_corner){api_public_place(next), NULL});
    }
    return map->relief.heights ? length + place_distance(last, to->at)
                               : place_distance(from->at, to->at);
}

typedef struct path_question {
    skulk_place from, to;
    double radius;
    bool smooth;
} path_question;

static void find_path(skulk_world *handle, const path_question *request, skulk_path *out) {
    const world *w = handle->sim->world;
    place from = api_place(handle, request->from), to = api_place(handle, request->to);
    double radius = request->radius;
    path_query query = {.over = world_ways(w, bulk_round(radius)), .speed = INFINITY};
    *out = (skulk_path){.nearest = api_public_place(from)};
    out->reason = find_ends(w, from, to, &query, &out->nearest);
    if (out->reason) return;

    if (!handle->search) handle->search = path_search_create(&handle->memory);
    path_search_begin(handle->search, &query);
    path_search_run(handle->search, INT64_MAX);
    path_search_result(handle->search, &handle->path);
    if (request->smooth) {
        itinerary_extend(&handle->path, &handle->memory, space_floor(w, from), space_floor(w, to));
        itinerary_smooth(
            &handle->path, query.over.net,
            radius > 0 ? radius : min_of(api_default_body(handle, "radius"), space_grain(w) / 2));
    }
    double length = 0;
    handle->path_points.count = 0;
    ARRAY_EACH (const waymark, mark, &handle->path) {
        bool is_first = mark == handle->path.items;
        if (!is_first && place_equal(mark[-1].at, mark->at) && w->storeys) continue;
        if (!is_first)
            length += mark->link ? place_distance(mark[-1].at, mark->at)
                                 : add_stretch(handle, mark - 1, mark, !request->smooth);
        array_push(&handle->memory, &handle->path_points,
                   (skulk_corner){api_public_place(mark->at), mark->link});
    }
    *out = (skulk_path){.points = handle->path_points.items,
                        .count = handle->path_points.count,
                        .length = length,
                        .nearest = api_public_place(to)};
}

skulk_status skulk_world_find_path(skulk_world *handle, skulk_place from, skulk_place to,
                                   double radius, bool smooth, skulk_path *out) {
    if (!api_check_struct(handle, &SIZED_PATH, out) || !api_check_ends(handle, from, to))
        return api_misused(handle);
    if (!(radius >= 0 && radius <= 1e6))
        return api_refuse(handle, "the radius must be from 0 to 1000000");
    /* Volatile, as whatever lives across a setjmp must be. */
    const path_question *volatile request = &(path_question){from, to, radius, smooth};
    API_ENTER(handle);
    skulk_path path;
    find_path(handle, request, &path);
    sized_write(&SIZED_PATH, out, &path);
    return api_leave(handle, SKULK_OK);
}

/* ---- The one that an agent is walking ---- */

static const char *why_no_path(const sim *s, agent_id id) {
    if (!world_alive(s->world, id)) return "it is not alive";
    if (steering_is_driven(s->steering, id)) return "it is steered directly";
    switch (steering_status(s->steering, id)) {
    case TRAVEL_GOING: return "it is waiting for its path";
    case TRAVEL_ARRIVED: return "it has arrived";
    case TRAVEL_FAILED: return "it could not get to its goal";
    default: return "it has nowhere to go";
    }
}

static void trace_path(skulk_world *handle, agent_id id, skulk_path *out) {
    const sim *s = handle->sim;
    place last = world_body(s->world, id)->position;
    const itinerary *corners = steering_corners(s->steering, id);
    *out = (skulk_path){.nearest = api_public_place(last)};
    if (corners->count == 0 || !world_alive(s->world, id)) {
        out->reason = why_no_path(s, id);
        return;
    }
    handle->path_points.count = 0;
    array_push(&handle->memory, &handle->path_points, (skulk_corner){out->nearest, NULL});
    ARRAY_EACH (const waymark, mark, corners) {
        if (mark != corners->items && place_equal(last, mark->at)) continue; /* a seam */
        out->length += place_distance(last, mark->at);
        last = mark->at;
        array_push(&handle->memory, &handle->path_points,
                   (skulk_corner){api_public_place(last), mark->link});
    }
    out->points = handle->path_points.items;
    out->count = handle->path_points.count;
    out->nearest = api_public_place(last);
}

skulk_status skulk_agent_get_path(skulk_world *handle, skulk_agent who, skulk_path *out) {
    if (!api_check_agent(handle, who) || !api_check_struct(handle, &SIZED_PATH, out))
        return api_misused(handle);
    API_ENTER(handle);
    skulk_path path;
    trace_path(handle, who.id, &path);
    sized_write(&SIZED_PATH, out, &path);
    return api_leave(handle, SKULK_OK);
}
