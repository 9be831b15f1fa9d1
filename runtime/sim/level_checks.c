/* The mistakes in a level that only the scripts or the grid can show, and that refuse it. */
#include "level/storeys.h"
#include "script/library.h"
#include "sim/level_source.h"
#include "sim/sim.h"
#include "world/agents.h"
#include "world/map.h"

#include <string.h>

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
        const value *source = value_item_from(written->first);
        ARRAY_EACH (const waypoint, stop, &path->waypoints) {
            expect(check, world_check_point(s->world, stop->at, source, &check->latest));
            source = value_item_from(source->next);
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
