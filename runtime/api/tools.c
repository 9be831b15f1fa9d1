/* Questions about the map and the run, for tools. They have storage of their own, and so leave no
 * trace in the simulation. */
#include "api/api.h"
#include "script/audit.h"
#include "script/library.h"
#include "world/footing.h"
#include "world/space.h"

#include <string.h>

/* A number of the body that archetypes have by default. */
static double default_body(const skulk_world *handle, const char *key) {
    const value *defaults =
        value_get(handle->sim->scripts->library->definitions.modules, "defaults");
    const value *number = value_get(value_get(defaults, "body"), key);
    return value_is_numeric(number) ? value_number(number) : 0;
}

bool skulk_world_can_see(const skulk_world *handle, skulk_point from, skulk_point to) {
    return skulk_world_can_see_place(handle, api_lowest(from), api_lowest(to));
}

bool skulk_world_can_see_place(const skulk_world *handle, skulk_place from, skulk_place to) {
    /* No world is const itself, and its error is no part of its state. */
    if (!api_usable(handle) || !api_check_ends((skulk_world *)handle, from, to)) return false;
    double eye = default_body(handle, "eye");
    return space_clear(handle->sim->world,
                       (space_line){api_place(handle, from), api_place(handle, to), eye, eye},
                       RAY_SIGHT);
}

void skulk_world_probe(skulk_world *handle, skulk_place at, double range) {
    if (!api_usable(handle)) return;
    handle->canvas.probe = api_place(handle, at);
    handle->canvas.probe_range = range;
    handle->canvas.probe_height = default_body(handle, "eye");
}

static skulk_place given_out(place at) {
    return (skulk_place){at.x, at.y, at.z};
}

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
    *nearest = given_out(ways_place(query->over, spot));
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
                       (skulk_waymark){given_out(next), NULL});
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
    *out = (skulk_path){.nearest = given_out(from)};
    out->reason = find_ends(w, from, to, &query, &out->nearest);
    if (out->reason) return;

    if (!handle->search) handle->search = path_search_create(&handle->memory);
    path_search_begin(handle->search, &query);
    path_search_run(handle->search, INT64_MAX);
    path_search_result(handle->search, &handle->path);
    if (request->smooth) {
        itinerary_extend(&handle->path, &handle->memory, space_floor(w, from), space_floor(w, to));
        itinerary_smooth(&handle->path, query.over.net,
                         radius > 0 ? radius
                                    : min_of(default_body(handle, "radius"), space_grain(w) / 2));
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
                   (skulk_waymark){given_out(mark->at), mark->link});
    }
    *out = (skulk_path){handle->path_points.items, handle->path_points.count, length,
                        .nearest = given_out(to)};
}

skulk_status skulk_world_find_path(skulk_world *handle, skulk_place from, skulk_place to,
                                   double radius, bool smooth, skulk_path *out) {
    if (!out) return api_refuse(handle, "there is nowhere to put the path");
    if (api_usable(handle) && !api_check_ends(handle, from, to)) return SKULK_BAD_ARGUMENT;
    if (!(radius >= 0 && radius <= 1e6))
        return api_refuse(handle, "the radius must be from 0 to 1000000");
    /* Volatile, as whatever lives across a setjmp must be. */
    const path_question *volatile request = &(path_question){from, to, radius, smooth};
    API_ENTER(handle);
    find_path(handle, request, out);
    return api_leave(handle, SKULK_OK);
}

skulk_status skulk_world_audit(skulk_world *handle) {
    API_ENTER(handle);
    problem reported;
    audit_all(handle->sim->scripts, &reported);
    return api_leave(handle, SKULK_OK);
}

skulk_status skulk_world_warn(skulk_world *handle, const char *message) {
    API_ENTER(handle);
    problem text;
    problem_set(&text, NULL, 0, "%s", message ? message : "");
    reports_add(&handle->sim->scripts->reports, REPORT_SCRIPT_WARNING, 0, &text, "");
    return api_leave(handle, SKULK_OK);
}

bool skulk_world_glitches(const skulk_world *handle, int index, const char **kind, int *count) {
    if (!api_usable(handle) || !kind || !count || index < 0 || index >= GLITCH_KINDS) return false;
    *kind = GLITCH_WORDS[index];
    *count = handle->sim->world->glitches[index];
    return true;
}

skulk_status skulk_world_usage(skulk_world *handle, bool collect, skulk_usage *usage) {
    if (!usage) return api_refuse(handle, "there is nowhere to put the usage");
    API_ENTER(handle);
    sandbox *lua = handle->sim->scripts->box;
    if (collect) sandbox_collect(lua);
    *usage = (skulk_usage){handle->memory.used, handle->memory.peak, sandbox_heap_used(lua),
                           brains_lost_thinks(handle->sim->brains)};
    return api_leave(handle, SKULK_OK);
}

bool skulk_agent_kit(const skulk_world *handle, skulk_agent who, skulk_kit *kit) {
    if (!kit || !api_has(handle, who)) return false;
    const sim *s = handle->sim;
    weapon_state held = {0};
    weapons_held(s->weapons, who.id, &held);
    *kit = (skulk_kit){.weapon = held.kind,
                       .rounds = held.rounds,
                       .magazine = held.magazine,
                       .spare = held.spare,
                       .reloading = held.reloading,
                       .aiming = weapons_aiming(s->weapons, who.id),
                       .flashlight = lights_on(s->lights, who.id),
                       .light = lights_matter(s->lights) ? lights_on_body(s->lights, who.id) : -1,
                       .in_hand = items_carried(s->items, who.id)->in_hand};
    return true;
}

const char *skulk_world_objective(const skulk_world *handle) {
    return api_usable(handle) ? handle->sim->mission->objective.text : NULL;
}

/* ---- For adding up many runs ---- */

/* Metres a second. A body that is coming to rest may never quite reach 0. */
static const double SLOWEST_MOVEMENT = 0.05;

skulk_origin skulk_world_origin(const skulk_world *handle) {
    if (!api_usable(handle)) return (skulk_origin){0};
    const sim *s = handle->sim;
    return (skulk_origin){s->world->seed, s->difficulty, s->scripts->library->digest,
                          handle->level_digest};
}

static bool is_active(const sim *s, agent_id id, const node *skill) {
    vec2 velocity = world_body(s->world, id)->velocity;
    if (world_archetype(s->world, id)->playable) return false;
    return (skill && !skill->calm) ||
           vec2_dot(velocity, velocity) > SLOWEST_MOVEMENT * SLOWEST_MOVEMENT ||
           senses_threat(s->senses, id);
}

static agent_id living_player(const world *w) {
    EACH_SLOT (slot, w) {
        agent_id id = w->agents.items[slot].id;
        if (w->bodies.items[slot].alive && world_archetype(w, id)->playable) return id;
    }
    return NOBODY;
}

bool api_in_combat(const sim *s, agent_id id) {
    enum { FRESH_NEWS = 10 * SKULK_TICKS_PER_SECOND };
    const fact *news = knowledge_enemy(s->knowledge, id);
    return news && s->world->tick - news->tick <= FRESH_NEWS;
}

static skulk_phase phase_of(const sim *s, const agent *a, const node *skill, agent_id player) {
    const world *w = s->world;
    if (player == NOBODY || !world_minds(w, a, world_agent(w, player))) return SKULK_PHASE_NONE;
    if (api_in_combat(s, a->id)) return SKULK_PHASE_COMBAT;
    bool looking = skill && !skill->calm &&
                   (skill->senses.combat || senses_interest(s->senses, a->id) != NULL);
    return looking ? SKULK_PHASE_SEARCH : SKULK_PHASE_CALM;
}

static void take_census(skulk_world *handle) {
    const sim *s = handle->sim;
    agent_id player = living_player(s->world);
    handle->activities.count = 0;
    EACH_SLOT (slot, s->world) {
        if (!s->world->bodies.items[slot].alive) continue;
        const agent *a = &s->world->agents.items[slot];
        const node *skill = brains_frame(s->brains, a->id, 0);
        const node *state = brains_frame(s->brains, a->id, 1);
        array_push(&handle->memory, &handle->activities,
                   (skulk_activity){{a->id},
                                    a->archetype,
                                    skill ? skill->name : NULL,
                                    state ? state->name : NULL,
                                    is_active(s, a->id, skill),
                                    phase_of(s, a, skill, player)});
    }
}

skulk_status skulk_world_activities(skulk_world *handle, const skulk_activity **activities,
                                    int *count) {
    *count = 0;
    API_ENTER(handle);
    take_census(handle);
    *activities = handle->activities.items;
    *count = handle->activities.count;
    return api_leave(handle, SKULK_OK);
}

/* One that only chooses the next state is left as it is entered, so no census ever finds it. */
static bool can_last(const node *state) {
    return state->behavior || state->update || state->timeout || state->when.count ||
           state->on.count || !state->enter;
}

const char *skulk_agent_skill_state(const skulk_world *handle, skulk_agent who, int skill,
                                    int index) {
    if (!api_has(handle, who)) return NULL;
    const node *module = brains_listed_skill(handle->sim->brains, who.id, skill);
    for (int i = 0; module && i < module->state_count; i++)
        if (can_last(&module->states[i]) && index-- == 0) return module->states[i].name;
    return NULL;
}

const char *skulk_nearest_word(const char *typed, const char *const *words, int count) {
    suggestion hint = {.typed = typed + strspn(typed, "-")};
    const char *nearest = NULL;
    for (int i = 0; i < count; i++) {
        const char *word = words[i] + strspn(words[i], "-");
        if (strlen(hint.typed) >= 3 && strstr(word, hint.typed) == word) return words[i];
        suggestion_offer(&hint, word);
        if (hint.nearest == word) nearest = words[i];
    }
    return suggestion_is_near(&hint) ? nearest : NULL;
}
