/* The mistakes in a level that can be put right or lived with. */
#include "script/library.h"
#include "sim/level_source.h"
#include "sim/sim.h"
#include "world/agents.h"
#include "world/footing.h"
#include "world/lamps.h"

#include <string.h>

/* Metres from a thing on a table or the like to where somebody stands to take it. */
static const double ARMS_LENGTH = 1;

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

static bool is_walled_in(const world *w, place at, entity_access access) {
    const grid *map = world_grid_at(w, at);
    return grid_solid(map, cell_under(map, at)) &&
           (grid_opaque(map, cell_under(map, at)) || access == ACCESS_STOOD_ON);
}

static bool is_off_the_floor(const world *w, place at) {
    return w->storeys && fabs(space_elevation(w, at)) > world_storey(w, 0)->relief.step;
}

typedef struct walker {
    const char *name;
    bulk size;
    place at;
    bool playable;
} walker;

/* A walker with no name starts from the path's own first waypoint. */
static void review_reach(sim *s, const value *written, const walker *by) {
    const char *who = by->name;
    const route *path = entities_route(&s->world->entities, names_find(&s->names, written->name));
    const value *source = value_item_from(written->first);
    ARRAY_EACH (const waypoint, stop, &path->waypoints) {
        place at = stop->at;
        bool reached = connects(s->world, by->size, who ? by->at : path->waypoints.items->at, at);
        if (!reached && who)
            warn(s, source, "\"%s\" cannot reach the waypoint (%g, %g) of \"%s\"", who, at.x, at.y,
                 path->name);
        if (!reached && !who)
            warn(s, source, "nobody can reach the waypoint (%g, %g) of \"%s\" from its first", at.x,
                 at.y, path->name);
        source = value_item_from(source->next);
    }
}

static void review_waypoints(sim *s, const value *written, const route *path) {
    const value *source = value_item_from(written->first);
    ARRAY_EACH (const waypoint, stop, &path->waypoints) {
        const value *x = value_item_from(source->first), *y = value_item_from(x->next);
        if (stop->at.x != value_number(x) || stop->at.y != value_number(y))
            warn(s, source, "a waypoint of \"%s\" is in a wall, and was moved to (%g, %g)",
                 path->name, stop->at.x, stop->at.y);
        source = value_item_from(source->next);
    }
}

/* A script may yet open a way, so this is no error. */
static void review_items(sim *s, const value *entries, const walker *player) {
    static const vec2 SIDES[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    place at;
    VALUE_EACH (entry, entries) {
        if (!place_of(s->world, entry, &at) || is_walled_in(s->world, at, ACCESS_REACHED)) continue;
        bool reached = false;
        for (int i = 0; i < COUNT_OF(SIDES) && !reached; i++)
            reached = connects(s->world, player->size, player->at,
                               place_along(at, SIDES[i], ARMS_LENGTH));
        if (!reached)
            warn(s, entry, "\"%s\" cannot reach the %s at (%g, %g), even with every lock open",
                 player->name, value_get(entry, "kind")->text, at.x, at.y);
    }
}

/* Gives a walker with no name for a body that does not walk. */
static walker review_spawn(sim *s, const spawn *from, name called) {
    const world *w = s->world;
    const archetype_rules *kind =
        &w->rules->archetypes[value_index(w->rules->archetype_list, from->archetype)];
    const body_def *def = &kind->body;
    if (def->kind != BODY_MOBILE) return (walker){0};
    const char *who = called ? called : from->name ? from->name : from->archetype;
    place at = agents_clear_place(w, from->at, def->radius);
    if (at.x != from->at.x || at.y != from->at.y)
        warn(s, from->source, "\"%s\" overlaps a wall, and was moved to (%g, %g)", who, at.x, at.y);
    else if (is_off_the_floor(w, from->at))
        warn(s, from->source, "\"%s\" has no floor at z = %g, and was put on the one at %g", who,
             from->at.z, at.z);
    else if (!space_fits(w, at, bulk_round(def->radius)))
        warn(s, from->source, "\"%s\" overlaps a wall, and fits nowhere on the map", who);
    return (walker){who, bulk_unbarred(kind), at, kind->playable};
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
    walker player = {0};
    VALUE_EACH (entry, value_get(tree, "spawns")) {
        spawn from;
        spawn_read(&in, entry, &from);
        walker own = review_spawn(s, &from, known++->name);
        if (own.playable && !player.name) player = own;
        int index = own.name ? name_map_get(&s->world->entities.route_by_name, from.path) : -1;
        if (index < 0) continue;
        review_reach(s, paths[index], &own);
        walked[index] = true;
    }
    for (int i = 0; i < count; i++)
        if (!walked[i]) review_reach(s, paths[i], &(walker){.size = bulk_round(0)});
    if (player.name) review_items(s, value_get(tree, "items"), &player);
}

static void review_access(sim *s, const entity_kind *kind, const value *entries) {
    place at;
    VALUE_EACH (entry, entries) {
        if (!place_of(s->world, entry, &at)) continue;
        if (is_walled_in(s->world, at, kind->access))
            warn(s, entry, "the %s at (%g, %g) is in a wall, where nobody can get to it",
                 kind->word, at.x, at.y);
        else if (is_off_the_floor(s->world, at))
            warn(s, entry, "the %s at (%g, %g) has no floor at z = %g. It belongs to the one at %g",
                 kind->word, at.x, at.y, at.z, space_floor(s->world, at).z);
    }
}

/* `sort` is what settings.lua has for the key in `level_data`. */
static void review_name(sim *s, const value *given, const value *sort) {
    if (!value_is(given, VALUE_STRING) || !value_is(sort, VALUE_STRING)) return;
    const value *table = value_get(s->scripts->library->definitions.modules, sort->text);
    problem text;
    if (!table) {
        if (lamps_check(s->world->lamps, names_intern(&s->names, given->text), given, &text))
            return;
    } else {
        if (value_get(table, given->text)) return;
        suggestion hint = {.typed = given->text};
        VALUE_EACH (entry, table)
            suggestion_offer(&hint, entry->name);
        value_fail(given, &text, "\"%s\" is not among the %s.", given->text, sort->text);
        suggestion_append(&hint, &text);
    }
    reports_add(&s->scripts->reports, REPORT_LEVEL_WARNING, 0, &text, "");
}

/* Anything may be in a thing's `data`, so only a near miss of a key that scripts read is a slip. */
static void review_data(sim *s, const value *data, const value *read) {
    VALUE_EACH (given, data) {
        if (!given->name) continue;
        review_name(s, given, value_get(read, given->name));
        VALUE_EACH (meant, value_get(read, given->name) ? NULL : read)
            if (!value_get(data, meant->name) && within_a_slip(given->name, meant->name))
                warn(s, given, "the data has the key \"%s\". Did you mean \"%s\"?", given->name,
                     meant->name);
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
    const value *general = value_get(s->scripts->library->definitions.modules, "settings");
    EACH_ENTITY_KIND (kind) {
        const value *entries = value_get(tree, kind->key);
        if (kind->access) review_access(s, kind, entries);
        VALUE_EACH (entry, entries)
            review_data(s, value_get(entry, "data"),
                        value_get(value_get(general, "level_data"), kind->key));
    }
    review_groups(s, value_get(tree, "groups"));
}
