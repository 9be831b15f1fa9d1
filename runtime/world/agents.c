#include "world/agents.h"

#include "base/hash.h"
#include "world/footing.h"
#include "world/space.h"

#include <stdio.h>
#include <string.h>

enum { HIT_SHOWN_TICKS = 20 };

agent_id agents_find(const world *w, const char *text) {
    name wanted = names_find(w->names, text);
    int slot = name_map_get(&w->slot_by_name, wanted);
    return slot >= 0 && w->agents.items[slot].name == wanted ? w->agents.items[slot].id : NOBODY;
}

agent_id agents_first_playable(const world *w) {
    EACH_SLOT (slot, w)
        if (world_archetype(w, w->agents.items[slot].id)->playable) return w->agents.items[slot].id;
    return NOBODY;
}

bool agents_read(const world *w, const reader *in, const value *arguments, const char *key,
                 bool required, agent_id *id) {
    const field fields[] = {{.key = key, .kind = FIELD_NAME, .required = required}, END_OF_FIELDS};
    name wanted = NULL;
    if (!record_read_some(in, arguments, fields, (void *)&wanted)) return false;
    *id = agents_find(w, wanted);
    if (*id != NOBODY || !wanted) return true;
    suggestion hint = {.typed = wanted};
    EACH_SLOT (slot, w)
        suggestion_offer(&hint, w->agents.items[slot].name);
    value_fail(arguments, in->problem, "there is no agent \"%s\".", wanted);
    return suggestion_append(&hint, in->problem);
}

place agents_clear_place(const world *w, place at, double radius) {
    place spot;
    int64_t work = 0;
    if (w->storeys) at = space_floor(w, at);
    return space_nearest_fit(w, at, bulk_round(radius), &spot, &work) ? spot : at;
}

/* ---- Coming and going ---- */

static bool accepts_path(const world *w, const reader *in, const spawn *from) {
    const route *path = entities_route(&w->entities, from->path);
    if (path && from->waypoint > path->waypoints.count)
        return value_fail(spawn_place(from, "waypoint"), in->problem,
                          "there is no waypoint %d: the last of \"%s\" is %d", from->waypoint,
                          path->name, path->waypoints.count);
    if (path || !from->path) return true;
    suggestion hint = {.typed = from->path};
    ARRAY_EACH (const route, each, &w->entities.routes)
        suggestion_offer(&hint, each->name);
    value_fail(spawn_place(from, "path"), in->problem, "there is no path \"%s\".", from->path);
    return suggestion_append(&hint, in->problem);
}

static bool accepts(void *self, const reader *in, const spawn *from) {
    const world *w = self;
    if (w->population == MOST_AGENTS)
        return value_fail(from->source, in->problem, "a world holds at most %d agents",
                          MOST_AGENTS);
    if (agents_find(w, from->name))
        return value_fail(spawn_place(from, "name"), in->problem,
                          "there is already an agent named \"%s\"", from->name);
    if (from->faction && !value_find(w->rules->faction_list, "faction", from->faction,
                                     spawn_place(from, "faction"), in->problem))
        return false;
    return value_find(w->rules->archetype_list, "archetype", from->archetype,
                      spawn_place(from, "archetype"), in->problem) &&
           world_check_point(w, from->at, from->source, in->problem) && accepts_path(w, in, from);
}

/* "hunter#7"; but the first of a playable archetype is plain "player". */
static name pick_name(const world *w, const archetype_rules *archetype) {
    if (archetype->playable && !agents_find(w, archetype->name)) return archetype->name;
    char text[NAME_LONGEST];
    int number = w->spawned;
    do {
        snprintf(text, sizeof text, "%.150s#%d", archetype->name, number++);
    } while (agents_find(w, text));
    return world_name(w, text);
}

/* A spawn with a path, and no facing of its own, starts out facing the way it will walk. */
static double first_facing(const world *w, const spawn *from) {
    if (!isnan(from->facing)) return angle_wrap(from->facing);
    const route *path = entities_route(&w->entities, from->path);
    if (!path) return 0;
    const waypoint *stops = path->waypoints.items;
    int count = path->waypoints.count, nearest = 0;
    for (int i = 1; i < count; i++)
        if (place_distance(stops[i].at, from->at) < place_distance(stops[nearest].at, from->at))
            nearest = i;
    if (from->waypoint) nearest = from->waypoint - 1;
    if (count > 1 && place_distance(stops[nearest].at, from->at) < space_grain(w) / 2)
        nearest = nearest + 1 < count || path->loop ? (nearest + 1) % count : nearest - 1;
    return count > 0 ? vec2_angle(place_sub(stops[nearest].at, from->at)) : 0;
}

static void extend_slots(world *w, int count) {
    array_extend(w->memory, &w->agents, count);
    array_extend(w->memory, &w->bodies, count);
    array_extend(w->memory, &w->intents, count);
}

/* Points an agent at the current version of its archetype and faction. */
static void bind(world *w, int slot) {
    agent *a = &w->agents.items[slot];
    body *b = &w->bodies.items[slot];
    int variant = slot < w->variants.count ? w->variants.items[slot] : 0;
    a->archetype_index = variant ? variant : value_index(w->rules->archetype_list, a->archetype);
    const archetype_rules *archetype = &w->rules->archetypes[a->archetype_index];
    if (!a->own_faction) a->faction = archetype->faction;
    a->faction_index = (uint8_t)value_index(w->rules->faction_list, a->faction);
    w->indexed = false;
    if (!b->def || b->def->kind != archetype->body.kind) b->kind = (uint8_t)archetype->body.kind;
    b->def = &archetype->body;
}

int agents_next_slot(world *w) {
    while (w->first_free < w->agents.count && w->agents.items[w->first_free].id != NOBODY)
        w->first_free++;
    return w->first_free;
}

agent_id agents_add(world *w, const spawn *from) {
    int slot = agents_next_slot(w);
    extend_slots(w, slot + 1);
    w->population++;
    w->spawned++;
    w->indexed = false;

    agent *a = &w->agents.items[slot];
    body *b = &w->bodies.items[slot];
    int generation = a->generation % 0xffff + 1;
    double facing = first_facing(w, from);
    *a = (agent){.id = (agent_id)generation << 16 | (agent_id)slot,
                 .generation = generation,
                 .archetype = from->archetype,
                 .faction = from->faction,
                 .own_faction = from->faction != NULL,
                 .squad = from->squad,
                 .route = from->path,
                 .first_stop = from->waypoint,
                 .home_facing = facing};
    *b = (body){.facing = facing, .gaze = facing, .alive = true};
    w->intents.items[slot] = (intent){.facing = facing, .gaze = facing};
    bind(w, slot);

    a->name = from->name ? from->name : pick_name(w, world_archetype(w, a->id));
    name_map_set(w->memory, &w->slot_by_name, a->name, slot);
    /* Keyed by name, so that adding one spawn to a level leaves the others' luck as it was. */
    a->random = random_seeded(w->seed, hash_bytes(HASH_START, a->name, strlen(a->name)));
    a->health = b->def->health;
    a->home = b->position =
        b->kind == BODY_MOBILE ? agents_clear_place(w, from->at, b->def->radius) : from->at;
    return a->id;
}

static void agent_revised(void *self, agent_id id, const spawn *from) {
    world *w = self;
    agent *a = world_agent(w, id);
    const body *b = world_body(w, id);
    a->route = from->path;
    a->first_stop = from->waypoint;
    a->home =
        b->def->kind == BODY_MOBILE ? agents_clear_place(w, from->at, b->def->radius) : from->at;
    a->home_facing = first_facing(w, from);
}

void agents_remove(world *w, agent_id id) {
    *world_agent(w, id) = (agent){.generation = world_agent(w, id)->generation};
    *world_body(w, id) = (body){.kind = BODY_NONE};
    w->population--;
    w->indexed = false;
    w->first_free = min_int(w->first_free, slot_of(id));
}

/* ---- Rules ---- */

static bool rules_cover(const world_rules *rules, const agent *a, problem *out) {
    if (a->own_faction && !value_get(rules->faction_list, a->faction))
        return problem_set(out, "factions.lua", 0, "agent \"%s\" still needs the faction \"%s\"",
                           a->name, a->faction);
    return value_get(rules->archetype_list, a->archetype) ||
           problem_set(out, NULL, 0, "archetypes/%s.lua: is gone, but agent \"%s\" still needs it",
                       a->archetype, a->name);
}

static const void *compile(void *self, const definitions *scripts) {
    const world *w = self;
    const world_rules *rules = world_rules_compile(scripts);
    if (!rules) return NULL;
    EACH_SLOT (slot, w)
        if (!rules_cover(rules, &w->agents.items[slot], scripts->in.problem)) return NULL;
    return rules;
}

static void adopt(void *self, const void *rules) {
    world *w = self;
    const world_rules *next = rules;
    if (w->storeys && w->rules->links.list != next->links.list) w->storeys->stale = true;
    w->rules = next;
    if (!w->relations || w->relations != w->own_relations) w->relations = &next->relations;
    EACH_SLOT (slot, w)
        bind(w, slot);
}

/* It keeps the same share of its health. */
static void retuned(void *self, agent_id id, const void *old_rules, int old_index) {
    double before = ((const world_rules *)old_rules)->archetypes[old_index].body.health;
    double now = world_body(self, id)->def->health;
    if (now != before) world_agent(self, id)->health = world_agent(self, id)->health / before * now;
}

/* ---- Saving ---- */

static const field WORLD_FIELDS[] = {
    TICK_FIELD(world, tick),
    FIELD(world, seed, FIELD_BITS),
    FIELD_AS("random", world, random.state, FIELD_BITS),
    FIELD(world, spawned, FIELD_INT, .min = 0, .max = NEVER),
    END_OF_FIELDS,
};

static const field BLOW_FIELDS[] = {
    TICK_FIELD(blow, tick),
    FIELD(blow, by, FIELD_AGENT),
    FIELD(blow, from, FIELD_PLACE),
    END_OF_FIELDS,
};

static const field AGENT_FIELDS[] = {
    FIELD(agent, generation, FIELD_INT, .required = true, .min = 1, .max = 0xffff),
    FIELD(agent, name, FIELD_NAME), /* none in a free slot */
    FIELD(agent, archetype, FIELD_NAME),
    FIELD(agent, faction, FIELD_NAME),
    FIELD(agent, own_faction, FIELD_BOOL),
    FIELD(agent, squad, FIELD_NAME),
    FIELD(agent, route, FIELD_NAME),
    FIELD(agent, first_stop, FIELD_INT),
    FIELD(agent, home, FIELD_PLACE),
    FIELD(agent, home_facing, FIELD_NUMBER),
    FIELD(agent, health, FIELD_NUMBER),
    FIELD(agent, invulnerable, FIELD_BOOL),
    FIELD(agent, barred, FIELD_NAME),
    FIELD(agent, hit, FIELD_RECORD, .fields = BLOW_FIELDS),
    FIELD(agent, target, FIELD_AGENT),
    FIELD_AS("random", agent, random.state, FIELD_BITS),
    END_OF_FIELDS,
};

static const field BODY_FIELDS[] = {
    FIELD_AS("position", body, position.x, FIELD_VEC2),
    FIELD(body, velocity, FIELD_VEC2),
    FIELD(body, facing, FIELD_NUMBER),
    FIELD(body, gaze, FIELD_NUMBER),
    FIELD_AS("z", body, position.z, FIELD_NUMBER),
    FIELD(body, alive, FIELD_BOOL),
    FIELD(body, crouching, FIELD_BOOL),
    FIELD(body, concealed, FIELD_BOOL),
    FIELD(body, hosted, FIELD_BOOL),
    FIELD(body, host_faces, FIELD_BOOL),
    FIELD(body, host_gazes, FIELD_BOOL),
    FIELD(body, towed, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field INTENT_FIELDS[] = {
    FIELD(intent, velocity, FIELD_VEC2),
    FIELD(intent, facing, FIELD_NUMBER),
    FIELD(intent, gaze, FIELD_NUMBER),
    FIELD(intent, crouch, FIELD_BOOL),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    const world *w = self;
    record_write_fields(out, WORLD_FIELDS, w);
    write_table(out, "slots");
    ARRAY_EACH (const agent, each, &w->agents)
        record_write(out, NULL, AGENT_FIELDS, each);
    write_end(out);
    world_save_slots(w, out, "bodies", BODY_FIELDS, w->bodies.items, sizeof(body));
    world_save_slots(w, out, "intents", INTENT_FIELDS, w->intents.items, sizeof(intent));
    event_list_save(&w->pending, out, "events");
    write_table(out, "glitches");
    for (int kind = 0; kind < GLITCH_KINDS; kind++)
        write_integer(out, GLITCH_WORDS[kind], w->glitches[kind]);
    write_end(out);
}

static bool load_slot(world *w, const reader *in, const value *saved) {
    int slot = w->agents.count;
    if (slot == MOST_AGENTS) return value_fail(saved, in->problem, "it has too many agents");
    extend_slots(w, slot + 1);
    agent *a = &w->agents.items[slot];
    if (!record_read(in, saved, AGENT_FIELDS, a)) return false;
    if (!a->name) return true;
    if (!a->archetype || !a->faction)
        return value_fail(saved, in->problem, "agent \"%s\" is incomplete", a->name);
    if (!rules_cover(w->rules, a, in->problem)) return false;
    a->id = (agent_id)a->generation << 16 | (agent_id)slot;
    w->population++;
    name_map_set(w->memory, &w->slot_by_name, a->name, slot);
    bind(w, slot);
    return true;
}

static bool load(void *self, const reader *in, const value *saved) {
    world *w = self;
    if (!record_read_some(in, saved, WORLD_FIELDS, w)) return false;
    VALUE_EACH (slot, value_get(saved, "slots"))
        if (!load_slot(w, in, slot)) return false;
    for (int kind = 0; kind < GLITCH_KINDS; kind++) {
        const value *count = value_get(value_get(saved, "glitches"), GLITCH_WORDS[kind]);
        if (count && !field_read(in, count, INT_ITEMS, &w->glitches[kind])) return false;
    }
    return world_load_slots(w, in, value_get(saved, "bodies"), BODY_FIELDS, w->bodies.items,
                            sizeof(body)) &&
           world_load_slots(w, in, value_get(saved, "intents"), INTENT_FIELDS, w->intents.items,
                            sizeof(intent)) &&
           event_list_load(&w->pending, in, value_get(saved, "events"));
}

static void describe(void *self, agent_id id, writer *out) {
    record_write_fields(out, AGENT_FIELDS, world_agent(self, id));
    record_write(out, "body", BODY_FIELDS, world_body(self, id));
    record_write(out, "intent", INTENT_FIELDS, &((const world *)self)->intents.items[slot_of(id)]);
}

static void draw(void *self, canvas *out) {
    const world *w = self;
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    EACH_DRAWN_SLOT (slot, out) {
        const agent *a = &w->agents.items[slot];
        const body *b = &w->bodies.items[slot];
        int age = max_int(w->tick - a->hit.tick, 0);
        if (!a->hit.tick || age >= HIT_SHOWN_TICKS) continue;
        skulk_shape shape = {.kind = SKULK_SHAPE_RING,
                             .style = SKULK_STYLE_HIT,
                             .owner = {a->id},
                             .radius = 2 * b->def->radius,
                             .amount = (double)age / HIT_SHOWN_TICKS};
        canvas_mark(out, shape, b->position);
    }
}

static const char *const ARCHETYPE_KEYS[] = {"faction",  "playable",    "body",      "look",
                                             "rules",    "links",       "abilities", "think_rate",
                                             "cooldown", "fault_pause", NULL};

static const char *const EVENTS[] = {"died", "used", NULL};

const system_type AGENTS_SYSTEM = {
    .name = "agents",
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .retuned = retuned,
    .accepts = accepts,
    .agent_revised = agent_revised,
    .events = EVENTS,
};

/* ---- Within reach ---- */

bool agents_can_touch_place(const world *w, agent_id id, place at, double arm) {
    const body *b = world_body(w, id);
    return place_distance(b->position, at) <= arm && !world_agent(w, id)->hands_full &&
           space_touches(w, b->position, at, body_hand(b));
}

bool agents_can_touch(const world *w, agent_id id, agent_id other, double arm) {
    return world_alive(w, other) && world_body(w, other)->kind != BODY_NONE &&
           (other == id || agents_can_touch_place(w, id, world_body(w, other)->position, arm));
}

agent_id agents_foe_within(world *w, agent_id id, double arm, neighbour_list *near) {
    agent_id nearest = NOBODY;
    world_near_of(w, world_minded(w, id), world_body(w, id)->position, arm, near);
    ARRAY_EACH (const neighbour, each, near) {
        const agent *other = &w->agents.items[each->slot];
        if (world_relation(w, world_agent(w, id), other) != RELATION_HOSTILE || other->id == id ||
            w->bodies.items[each->slot].concealed || !agents_can_touch(w, id, other->id, arm))
            continue;
        nearest = other->id;
        arm = place_distance(world_body(w, id)->position, w->bodies.items[each->slot].position);
    }
    return nearest;
}

name agents_use_point(world *w, agent_id id, double arm) {
    place hand = world_body(w, id)->position;
    const point *nearest = NULL;
    ARRAY_EACH (const point, each, &w->entities.points) {
        if (!each->name || !agents_can_touch_place(w, id, each->at, arm)) continue;
        nearest = each;
        arm = place_distance(hand, each->at);
    }
    if (!nearest) return NULL;
    world_post(w, (event){world_name(w, "used"), nearest->name, id, .at = nearest->at});
    return nearest->name;
}
