/* The mistakes in a level that only the scripts or the grid can show: errors, which refuse it, and
 * warnings, for what could be put right or lived with. */
#include "level/storeys.h"
#include "script/library.h"
#include "sim/sim.h"
#include "world/agents.h"
#include "world/footing.h"
#include "world/map.h"
#include "world/space.h"

#include <string.h>

static bool place_of(const world *w, const value *entry, place *at) {
    const value *x = value_get(entry, "x"), *y = value_get(entry, "y");
    if (!value_is_numeric(x) || !value_is_numeric(y)) return false;
    *at = space_lowest(w, (vec2){value_number(x), value_number(y)});
    if (value_is_numeric(value_get(entry, "z"))) at->z = value_number(value_get(entry, "z"));
    return true;
}

/* A path's list items are its waypoints. */
static const value *next_stop(const value *entry) {
    while (entry && entry->name)
        entry = entry->next;
    return entry;
}

/* ---- Errors ---- */

typedef struct audit {
    sim *sim;
    reader in; /* its problem is `latest` */
    problem latest, *all;
    int count;
} audit;

/* Whole lines only, for as long as they fit. */
static bool expect(audit *check, bool holds) {
    if (holds) return true;
    if (check->count++ == 0)
        *check->all = check->latest;
    else if (strlen(check->all->message) + strlen(check->latest.message) + 1 < sizeof(problem))
        problem_append(check->all, "\n%s", check->latest.message);
    return false;
}

static void check_waypoints(audit *check, const level *plan) {
    const sim *s = check->sim;
    const route *path = plan->entities.routes.items;
    VALUE_EACH (written, value_get(plan->source, "paths")) {
        const value *source = next_stop(written->first);
        ARRAY_EACH (const waypoint, stop, &path->waypoints) {
            expect(check, world_check_point(s->world, stop->at, source, &check->latest));
            source = next_stop(source->next);
        }
        path++;
    }
}

static void check_choice(audit *check, const entity_choice *choice, const value *entries) {
    sim *s = check->sim;
    const value *modules = s->scripts->library->definitions.modules;
    const value *known = value_get(modules, choice->modules[0]);
    if (choice->modules[1])
        known = value_merge(&s->scratch, value_get(modules, choice->modules[1]), known);
    VALUE_EACH (entry, entries) {
        const value *chosen = value_get(entry, choice->key);
        if (value_is(chosen, VALUE_STRING))
            expect(check, value_find(known, choice->what, chosen->text, entry, &check->latest));
    }
}

static void check_kind(audit *check, const entity_kind *kind, const value *entries) {
    place at;
    VALUE_EACH (entry, entries)
        if (place_of(check->sim->world, entry, &at))
            expect(check, world_check_point(check->sim->world, at, entry, &check->latest));
    for (int i = 0; entries && i < MOST_CHOICES; i++)
        if (kind->choices[i].what) check_choice(check, &kind->choices[i], entries);
}

static bool check_link_end(audit *check, const level *plan, const value *written, place at) {
    if (!world_check_point(check->sim->world, at, written, &check->latest)) return false;
    const terrain *ground = storeys_underfoot(&plan->map, at);
    if (ground && !ground->blocks_movement) return true;
    return value_fail(written, &check->latest, "the \"%s\" of this link, (%g, %g, %g), is %s",
                      written->name, at.x, at.y, at.z,
                      ground ? "in a wall or the like. Move it to where a body can stand."
                             : "in open air. Move it onto a floor, and give it that floor's z.");
}

static void check_links(audit *check, const level *plan) {
    const level_link *each = plan->entities.links.items;
    VALUE_EACH (written, value_get(plan->source, "links")) {
        expect(check, check_link_end(check, plan, value_get(written, "from"), each->from));
        expect(check, check_link_end(check, plan, value_get(written, "to"), each->to));
        expect(check, !place_equal(each->from, each->to) ||
                          value_fail(written, &check->latest, "this link ends where it begins"));
        each++;
    }
    link_set chosen = 0;
    expect(check, link_kinds_choose(&check->in, &check->sim->world->rules->links, plan->auto_links,
                                    &chosen));
}

static void check_locks(audit *check, const level *plan) {
    locks found;
    const value *modules = check->sim->scripts->library->definitions.modules;
    expect(check, locks_read(check->sim->world, &check->in, modules, plan->source, &found));
    locks_free(&found, check->in.memory);
}

/* Spawns are checked by the systems. */
static void check_entities(audit *check, const level *plan) {
    check_waypoints(check, plan);
    check_links(check, plan);
    check_locks(check, plan);
    EACH_KIND_FROM (kind, SKULK_PIECE_SPAWN + 1)
        check_kind(check, kind, value_get(plan->source, kind->key));
    item lying;
    VALUE_EACH (entry, plan->items)
        expect(check, record_read(&check->in, entry, ITEM_FIELDS, &lying));
}

/* Its name need only be unique in the level: the agent that has it may be this very spawn's. */
static bool check_spawn(audit *check, const value *entry, name_map *taken) {
    spawn from;
    if (!spawn_read(&check->in, entry, &from)) return false;
    if (from.dormant && !from.name && !from.squad)
        return value_fail(entry, &check->latest,
                          "a dormant spawn needs a name or a squad to be woken by");
    if (from.name && name_map_get(taken, from.name) >= 0)
        return value_fail(spawn_place(&from, "name"), &check->latest,
                          "there is already an agent named \"%s\"", from.name);
    if (from.name) name_map_set(check->in.memory, taken, from.name, 0);
    from.name = NULL;
    return sim_accepts(check->sim, &from, &check->latest);
}

static void check_spawns(audit *check, const value *spawns) {
    if (!expect(check,
                value_count(spawns) <= MOST_AGENTS ||
                    value_fail(spawns, &check->latest, "there are %d spawns, but the limit is %d",
                               value_count(spawns), MOST_AGENTS)))
        return;
    name_map taken = {0};
    VALUE_EACH (entry, spawns)
        expect(check, check_spawn(check, entry, &taken));
    memory_free(check->in.memory, taken.entries);
}

/* The systems judge a spawn by the world, so for that long it has the plan's size and entities. */
static bool suits_scripts(sim *s, const level *plan, problem *out) {
    world *w = s->world, actual = *w;
    grid frame;
    map_pretend(w, plan->map.storeys, &frame);
    w->entities = plan->entities;
    w->population = 0;
    audit check = {s, .all = out};
    check.in = sim_reader(s, &check.latest);
    check_entities(&check, plan);
    check_spawns(&check, plan->spawns);
    expect(&check, brains_check_level_script(s->brains, plan->script,
                                             value_get(plan->source, "script"), &check.latest));
    *w = actual;
    return check.count == 0;
}

bool sim_read_level(sim *s, const value *tree, level *plan, problem *out) {
    reader in = sim_reader(s, out);
    if (level_read(&in, &s->scratch, tree, plan) && suits_scripts(s, plan, out)) return true;
    entities_free(&plan->entities, in.memory);
    return false;
}

/* ---- Warnings ---- */

static void warn(sim *s, const value *about, const char *format, ...) PRINTF_LIKE(3);

static void warn(sim *s, const value *about, const char *format, ...) {
    problem text;
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&text, about->file, about->line, format, arguments);
    va_end(arguments);
    reports_add(&s->scripts->reports, REPORT_LEVEL_WARNING, 0, &text, "");
}

/* Spaces are floor, so a map that is indented with the code moves away from all that is on it. */
static void review_indentation(sim *s, const grid *map, const value *written) {
    for (int row = 0; row < map->height; row++)
        if (map->symbols[(size_t)row * (size_t)map->width] != ' ') return;
    warn(s, value_get(written, "map"),
         "every row of the map starts with a space, which counts as floor. "
         "Remove the indentation, or write that floor as '.'.");
}

static bool connects(const world *w, bulk size, place from, place to) {
    ways over = world_ways(w, size);
    foothold start, end;
    int64_t work = 0;
    return ways_footing(over, from, &start, &work) && ways_footing(over, to, &end, &work) &&
           ways_connect(over, start, end);
}

/* `who` walks there from `start`; with nobody, from the path's own first waypoint. */
static void review_reach(sim *s, const value *written, const char *who, bulk size, place start) {
    const route *path = entities_route(&s->world->entities, names_find(&s->names, written->name));
    const value *source = next_stop(written->first);
    ARRAY_EACH (const waypoint, stop, &path->waypoints) {
        place at = stop->at;
        bool reached = connects(s->world, size, who ? start : path->waypoints.items->at, at);
        if (!reached && who)
            warn(s, source, "\"%s\" cannot reach the waypoint (%g, %g) of \"%s\"", who, at.x, at.y,
                 path->name);
        if (!reached && !who)
            warn(s, source, "nobody can reach the waypoint (%g, %g) of \"%s\" from its first", at.x,
                 at.y, path->name);
        source = next_stop(source->next);
    }
}

static void review_waypoints(sim *s, const value *written, const route *path) {
    const value *source = next_stop(written->first);
    ARRAY_EACH (const waypoint, stop, &path->waypoints) {
        const value *x = next_stop(source->first), *y = next_stop(x->next);
        if (stop->at.x != value_number(x) || stop->at.y != value_number(y))
            warn(s, source, "a waypoint of \"%s\" is in a wall, and was moved to (%g, %g)",
                 path->name, stop->at.x, stop->at.y);
        source = next_stop(source->next);
    }
}

/* Returns the place of its path among the routes, or -1. */
static int review_spawn(sim *s, const spawn *from, name called, const value *const *paths) {
    const world *w = s->world;
    const archetype_rules *kind =
        &w->rules->archetypes[value_index(w->rules->archetype_list, from->archetype)];
    const body_def *def = &kind->body;
    if (def->kind != BODY_MOBILE) return -1;
    const char *who = called ? called : from->name ? from->name : from->archetype;
    place at = agents_clear_place(w, from->at, def->radius);
    if (at.x != from->at.x || at.y != from->at.y)
        warn(s, from->source, "\"%s\" overlaps a wall, and was moved to (%g, %g)", who, at.x, at.y);
    else if (fabs(at.z - from->at.z) > world_storey(w, 0)->relief.step && w->storeys)
        warn(s, from->source, "\"%s\" has no floor at z = %g, and was put on the one at %g", who,
             from->at.z, at.z);
    else if (!space_fits(w, at, bulk_round(def->radius)))
        warn(s, from->source, "\"%s\" overlaps a wall, and fits nowhere on the map", who);
    int index = name_map_get(&w->entities.route_by_name, from->path);
    if (index >= 0) review_reach(s, paths[index], who, bulk_unbarred(kind), at);
    return index;
}

static void review_walkers(sim *s, const value *tree) {
    const value *all = value_get(tree, "paths");
    const value **paths = ARENA_NEW(&s->scratch, const value *, value_count(all));
    bool *walked = ARENA_NEW(&s->scratch, bool, value_count(all));
    int count = 0;
    VALUE_EACH (written, all) {
        review_waypoints(s, written, &s->world->entities.routes.items[count]);
        paths[count++] = written;
    }
    problem checked_already;
    reader in = sim_reader(s, &checked_already);
    const listed *known = s->listing->spawns.items;
    VALUE_EACH (entry, value_get(tree, "spawns")) {
        spawn from;
        spawn_read(&in, entry, &from);
        int index = review_spawn(s, &from, known++->name, paths);
        if (index >= 0) walked[index] = true;
    }
    for (int i = 0; i < count; i++)
        if (!walked[i]) review_reach(s, paths[i], NULL, bulk_round(0), (place){0, 0, 0});
}

static void review_access(sim *s, const entity_kind *kind, const value *entries) {
    place at;
    VALUE_EACH (entry, entries) {
        if (!place_of(s->world, entry, &at)) continue;
        const grid *map = world_grid_at(s->world, at);
        if (grid_solid(map, cell_under(map, at)) &&
            (grid_opaque(map, cell_under(map, at)) || kind->access == ACCESS_STOOD_ON))
            warn(s, entry, "the %s at (%g, %g) is in a wall, where nobody can get to it",
                 kind->word, at.x, at.y);
    }
}

static void review_groups(sim *s, const value *groups) {
    const grid *map = world_storey(s->world, 0);
    box whole = {{0, 0}, {map->width * map->cell_size, map->height * map->cell_size}};
    const group *area = s->world->entities.groups.items;
    VALUE_EACH (entry, groups)
        if (!box_overlaps(group_bounds(area++), whole))
            warn(s, entry, "the group \"%s\" is off the map", entry->name);
}

void sim_review_level(sim *s, const value *tree) {
    reports_clear(&s->scripts->reports, REPORT_LEVEL_WARNING | REPORT_NAME_WARNING);
    if (value_get(tree, "map")) review_indentation(s, world_storey(s->world, 0), tree);
    int storey = 0;
    VALUE_EACH (written, value_get(tree, "storeys"))
        review_indentation(s, world_storey(s->world, storey++), written);
    review_walkers(s, tree);
    EACH_ENTITY_KIND (kind)
        if (kind->access) review_access(s, kind, value_get(tree, kind->key));
    review_groups(s, value_get(tree, "groups"));
}
