#include "combat/items.h"

#include "base/curve.h"
#include "base/span.h"
#include "combat/harm.h"
#include "world/agents.h"
#include "world/callbacks.h"
#include "world/lamps.h"
#include "world/space.h"

/* The room that an item needs on the ground, which also keeps its sound out of the wall it hit. */
static const double ITEM_RADIUS = 0.15;

/* An entry of items.lua. */
typedef struct item_def {
    double trace; /* seconds for which it can be seen where it came from */
    int most;     /* that one agent can carry */
    double range, speed;
    double arc;        /* the height at which it flies, and so what it clears */
    name sound, cloud; /* made on landing */
    double splash;     /* round there, within which... */
    curve damage;      /* ...all take this, by their distance... */
    name damage_kind;
    name inflicts; /* ...and the nearest get this */
    int victims;
    bool spares_allies, breaks;
    bool stowed; /* it is never taken in hand, or thrown */
    double heals;
    int use, land; /* callbacks, or 0 */
} item_def;

typedef struct item_rules {
    const value *list;
    const item_def *kinds;
    const value *archetypes;
} item_rules;

typedef struct flight {
    name kind;
    agent_id thrower;
    place from, to;
    int thrown, lands;
} flight;

struct items {
    world *world;
    clouds *clouds;
    afflictions *afflictions;
    const item_rules *rules;
    ARRAY(item) lying;
    ARRAY(flight) flying;
    ARRAY(inventory) carried;
    neighbour_list near;
    bool in_use; /* an item's `use` is running */
};

items *items_create(world *w, clouds *smoke, afflictions *ills) {
    items *all = NEW(w->memory, items);
    all->world = w;
    all->clouds = smoke;
    all->afflictions = ills;
    return all;
}

/* NULL for a kind that a reload has taken away. */
static const item_def *def_of(const items *all, name kind) {
    int index = value_index(all->rules->list, kind);
    return index < 0 ? NULL : &all->rules->kinds[index];
}

/* NULL also for a kind that is stowed. */
static const item_def *handy_def(const items *all, name kind) {
    const item_def *def = def_of(all, kind);
    return def && !def->stowed ? def : NULL;
}

/* Whether items of a kind are never taken in hand, as keys and loot are not. */
static bool items_are_stowed(const items *all, name kind) {
    const item_def *def = def_of(all, kind);
    return def && def->stowed;
}

bool items_check_carried(const items *all, const char *kind, const value *asker, problem *out) {
    return value_find(all->rules->list, "item", kind, asker, out) != NULL;
}

void items_place(items *all, item lying) {
    array_push(all->world->memory, &all->lying, lying);
}

const item *items_lying(const items *all, int *count) {
    *count = all->lying.count;
    return all->lying.items;
}

const item *items_find(const items *all, name kind, place at) {
    ARRAY_EACH (const item, each, &all->lying)
        if (each->kind == kind && vec2_length(place_sub(each->at, at)) <= 0.001 &&
            (!all->world->storeys || fabs(each->at.z - at.z) <= 0.001))
            return each;
    return NULL;
}

item items_lift(items *all, const item *lying) {
    item lifted = *lying;
    array_remove(&all->lying, (int)(lying - all->lying.items));
    return lifted;
}

const inventory *items_carried(const items *all, agent_id id) {
    return &all->carried.items[slot_of(id)];
}

/* NULL if it has never carried any. */
static stack *stack_of(const items *all, agent_id id, name kind) {
    ARRAY_EACH (stack, each, &all->carried.items[slot_of(id)].stacks)
        if (each->kind == kind) return each;
    return NULL;
}

int items_count(const items *all, agent_id id, name kind) {
    const stack *own = stack_of(all, id, kind);
    return own ? own->count : 0;
}

void items_next(items *all, agent_id id) {
    inventory *bag = &all->carried.items[slot_of(id)];
    const stack *held = stack_of(all, id, bag->in_hand);
    int first = held ? (int)(held - bag->stacks.items) + 1 : 0;
    bag->in_hand = NULL;
    for (int i = 0; i < bag->stacks.count && !bag->in_hand; i++) {
        const stack *next = &bag->stacks.items[(first + i) % bag->stacks.count];
        if (next->count > 0 && handy_def(all, next->kind)) bag->in_hand = next->kind;
    }
}

/* Replaces what is in hand, if that has run out or a reload has taken its kind away. */
static void fill_hand(items *all, agent_id id) {
    name kind = items_carried(all, id)->in_hand;
    if (items_count(all, id, kind) == 0 || !handy_def(all, kind)) items_next(all, id);
}

static void give(items *all, agent_id id, stack more) {
    stack *own = stack_of(all, id, more.kind);
    if (own)
        own->count += more.count;
    else
        array_push(all->world->memory, &all->carried.items[slot_of(id)].stacks, more);
    fill_hand(all, id);
}

static bool has_room(const items *all, agent_id id, name kind) {
    const item_def *def = def_of(all, kind);
    return def && items_count(all, id, kind) < def->most;
}

int items_supply(items *all, agent_id id, stack more) {
    const item_def *def = def_of(all, more.kind);
    more.count = def ? min_int(more.count, def->most - items_count(all, id, more.kind)) : 0;
    if (more.count > 0) give(all, id, more);
    return max_int(more.count, 0);
}

name items_pick_up(items *all, agent_id id, double reach) {
    world *w = all->world;
    place hand = world_body(w, id)->position;
    const item *nearest = NULL;
    ARRAY_EACH (const item, each, &all->lying) {
        if (!agents_can_touch_place(w, id, each->at, reach) || !has_room(all, id, each->kind))
            continue;
        nearest = each;
        reach = place_distance(each->at, hand);
    }
    if (!nearest) return NULL;

    item taken = items_lift(all, nearest);
    give(all, id, (stack){taken.kind, 1});
    world_post(w, (event){world_name(w, "picked_up"), taken.kind, id, .at = taken.at});
    return taken.kind;
}

static bool is_worth_taking(const items *all, agent_id id, const stack *found, bool everything) {
    return found->count > 0 && has_room(all, id, found->kind) &&
           (everything || items_are_stowed(all, found->kind));
}

static agent_id body_to_search(items *all, agent_id id, double reach, bool everything) {
    world *w = all->world;
    place hand = world_body(w, id)->position;
    agent_id nearest = NOBODY;
    world_near(w, hand, reach, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near) {
        const body *b = &w->bodies.items[each->slot];
        if (b->alive || !agents_can_touch_place(w, id, b->position, reach)) continue;
        ARRAY_EACH (const stack, found, &all->carried.items[each->slot].stacks) {
            if (!is_worth_taking(all, id, found, everything)) continue;
            nearest = w->agents.items[each->slot].id;
            reach = place_distance(b->position, hand);
        }
    }
    return nearest;
}

int items_loot_body(items *all, agent_id id, double reach, bool everything) {
    world *w = all->world;
    agent_id owner = world_alive(w, id) ? body_to_search(all, id, reach, everything) : NOBODY;
    if (owner == NOBODY) return 0;
    int total = 0;
    ARRAY_EACH (stack, found, &all->carried.items[slot_of(owner)].stacks) {
        if (!is_worth_taking(all, id, found, everything)) continue;
        int count = items_supply(all, id, *found);
        found->count -= count;
        total += count;
        world_post(w, (event){world_name(w, "picked_up"), found->kind, id, owner,
                              .at = world_body(w, owner)->position});
    }
    fill_hand(all, owner);
    return total;
}

/* Whether the item's `use` says that it has been used up. */
static bool ask_to_use(items *all, agent_id id, name kind) {
    const callbacks *scripts = all->world->scripts;
    all->in_use = true;
    reply answer =
        scripts->call(scripts->self, &(callback){def_of(all, kind)->use, id, .skill = kind,
                                                 .seat = SEAT_NONE, .want = WANT_VERDICT});
    all->in_use = false;
    return answer.yes;
}

bool items_consume(items *all, agent_id id, name kind) {
    world *w = all->world;
    const item_def *def = def_of(all, kind);
    if (!def || all->in_use || items_count(all, id, kind) == 0 || !world_alive(w, id) ||
        (def->use && !ask_to_use(all, id, kind)))
        return false;
    if (harm_heal(w, id, def->heals) == 0 && !def->use) return false;
    /* Its `use` may have thrown the last one. */
    if (items_count(all, id, kind) > 0) give(all, id, (stack){kind, -1});
    return true;
}

/* A throw rises to the height of its higher end by half way, or falls from it after that. */
static place point_in_flight(span trip, double share) {
    place at = place_lerp(trip.from, trip.to, share);
    at.z = trip.from.z +
           (trip.to.z - trip.from.z) * clamp(2 * share - (trip.to.z < trip.from.z), 0, 1);
    return at;
}

/* The share of its way that it flies before something stops it. */
static double free_flight(const world *w, const item_def *def, span trip) {
    double bend = trip.from.z == trip.to.z ? 1 : 0.5;
    place top = bend == 1 ? trip.to : point_in_flight(trip, bend);
    double share = space_reach(w, (space_line){trip.from, top, def->arc, def->arc}, RAY_SHOT);
    if (share < 1 || bend == 1) return share * bend;
    return bend +
           (1 - bend) * space_reach(w, (space_line){top, trip.to, def->arc, def->arc}, RAY_SHOT);
}

/* On a flat level, even a throw from a tower keeps low. */
static span trip_between(const world *w, place from, place target) {
    return (span){w->storeys ? from : space_floor(w, from), space_floor(w, target)};
}

static place landing_place(const world *w, const item_def *def, place from, place target) {
    double rise = clamp(space_floor(w, target).z - from.z, 0, def->range);
    vec2 offset = vec2_limit(place_sub(target, from), sqrt(def->range * def->range - rise * rise));
    span trip = trip_between(w, from, place_at(place_xy(place_add(from, offset)), target.z));
    double whole = vec2_length(offset), distance = whole, reach = free_flight(w, def, trip);
    if (reach < 1) distance = max_of(distance * reach - ITEM_RADIUS, 0);

    /* The nearest room for it may be behind a wall. Then it drops sooner. */
    double step = max_of(space_grain(w) / 2, ITEM_RADIUS);
    for (int back = 0; back * step < distance; back++) {
        place drop = place_along(trip.from, vec2_unit(offset), distance - back * step);
        drop.z =
            point_in_flight(trip, (distance - back * step) / whole).z + def->arc - space_step(w);
        drop = space_floor(w, drop);
        place rest = agents_clear_place(w, drop, ITEM_RADIUS);
        if (space_clear(w, (space_line){drop, rest, def->arc, def->arc}, RAY_SHOT)) return rest;
    }
    return space_floor(w, from);
}

bool items_can_throw(const items *all, name kind, place from, place target) {
    const item_def *def = handy_def(all, kind);
    return def && place_distance(from, target) <= def->range &&
           free_flight(all->world, def, trip_between(all->world, from, target)) >= 1;
}

bool items_throw(items *all, agent_id id, name kind, place target) {
    world *w = all->world;
    const item_def *def = handy_def(all, kind);
    if (!def || items_count(all, id, kind) == 0 || world_agent(w, id)->hands_full) return false;
    give(all, id, (stack){kind, -1});

    place from = world_body(w, id)->position, to = landing_place(w, def, from, target);
    int ticks = period_from(place_distance(from, to) / def->speed);
    array_push(w->memory, &all->flying, (flight){kind, id, from, to, w->tick, w->tick + ticks});
    world_log(w, (event){world_name(w, "threw"), kind, id, .at = to});
    return true;
}

void items_foresee_clouds(const items *all, cloud_list *coming) {
    ARRAY_EACH (const flight, each, &all->flying) {
        const item_def *def = def_of(all, each->kind);
        if (def && def->cloud)
            array_push(all->world->memory, coming,
                       clouds_foresee(all->clouds, def->cloud, each->to, each->thrower));
    }
}

static void hurt_those_near(items *all, name kind, const outbreak *impact) {
    world *w = all->world;
    const item_def *def = def_of(all, kind);
    world_near(w, impact->at, impact->radius, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near) {
        agent_id id = w->agents.items[each->slot].id;
        double amount = curve_at(&def->damage,
                                 place_distance(impact->at, w->bodies.items[each->slot].position));
        if (amount > 0 && outbreak_reaches(w, impact, id))
            harm_deal(w, id,
                      (harm){harm_kind(w, def->damage_kind, "throw"), kind, amount, impact->by,
                             impact->at});
    }
}

static void land(items *all, const flight *thrown) {
    world *w = all->world;
    const item_def *def = def_of(all, thrown->kind);
    if (!def) return;
    /* With no maker: a listener learns where it fell, and nothing of who threw it. */
    if (def->sound) world_sound(all->world, (sound){def->sound, thrown->to, .carry = 1});
    if (def->cloud) clouds_make(all->clouds, def->cloud, thrown->to, thrown->thrower);
    outbreak impact = {def->inflicts, thrown->to, def->splash, thrown->thrower, def->spares_allies};
    if (def->damage.count > 0) hurt_those_near(all, thrown->kind, &impact);
    if (def->inflicts) afflictions_spread(all->afflictions, &impact, def->victims);
    if (!def->breaks) items_place(all, (item){thrown->kind, thrown->to, AS_ISSUED, AS_ISSUED});
    lamps_strike(w->lamps, &(lamp_blow){thrown->to, thrown->to, LIT_HEIGHT, def->splash,
                                        thrown->thrower, thrown->kind});
    double bearing = vec2_angle(place_sub(thrown->from, thrown->to));
    if (def->trace > 0)
        world_show(
            w, (spectacle){world_name(w, "throw"), thrown->to, thrown->thrower, .amount = bearing},
            def->trace);
    event news = {world_name(w, "landed"), thrown->kind, thrown->thrower, .at = thrown->to};
    world_post(w, news);
    if (def->land)
        w->scripts->call(w->scripts->self, &(callback){def->land, NOBODY, .skill = thrown->kind,
                                                       .seat = SEAT_NONE, .event = &news});
}

static void step(void *self) {
    items *all = self;
    for (int i = 0; i < all->flying.count; i++) {
        if (all->flying.items[i].lands > all->world->tick) continue;
        flight thrown = all->flying.items[i]; /* its hook may throw more */
        array_remove(&all->flying, i--);
        land(all, &thrown);
    }
}

/* Keys and loot hang at the hip, so that a player can tell whom to rob. */
static void draw_stowed(const items *all, int slot, canvas *out) {
    const agent *owner = &all->world->agents.items[slot];
    const body *b = &all->world->bodies.items[slot];
    if (b->kind == BODY_NONE || world_archetype(all->world, owner->id)->playable) return;
    place hip = place_along(b->position, vec2_from_angle(b->facing + 120), 1.5 * b->def->radius);
    ARRAY_EACH (const stack, each, &all->carried.items[slot].stacks)
        if (each->count > 0 && items_are_stowed(all, each->kind))
            canvas_mark(out, marker(SKULK_STYLE_ITEM, owner->id, each->kind), hip);
}

static void draw(void *self, canvas *out) {
    const items *all = self;
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    ARRAY_EACH (const item, each, &all->lying)
        if (def_of(all, each->kind))
            canvas_mark(out, marker(SKULK_STYLE_ITEM, NOBODY, each->kind), each->at);
    EACH_DRAWN_SLOT (slot, out)
        draw_stowed(all, slot, out);
    ARRAY_EACH (const flight, each, &all->flying) {
        double t = (double)(all->world->tick - each->thrown) / (each->lands - each->thrown);
        skulk_shape shape = marker(SKULK_STYLE_THROWN, each->thrower, each->kind);
        shape.amount = 4 * t * (1 - t);
        canvas_mark(out, shape, place_lerp(each->from, each->to, t));
    }
}

/* ---- Rules ---- */

static const field KIND_FIELDS[] = {
    FIELD(item_def, most, FIELD_INT, .required = true, .min = 0, .max = 1e6),
    FIELD(item_def, range, FIELD_NUMBER, .min = 0, .max = 1000),
    FIELD(item_def, speed, FIELD_NUMBER, .min = 0.1, .max = 1000),
    FIELD(item_def, arc, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(item_def, trace, FIELD_NUMBER, .min = 0, .max = 3600),
    FIELD(item_def, sound, FIELD_NAME),
    FIELD(item_def, cloud, FIELD_NAME),
    FIELD(item_def, inflicts, FIELD_NAME),
    FIELD(item_def, splash, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(item_def, heals, FIELD_NUMBER, .min = 0, .max = 1e9),
    FIELD(item_def, stowed, FIELD_BOOL),
    FIELD(item_def, breaks, FIELD_BOOL),
    FIELD(item_def, damage, FIELD_CURVE, .min = 0, .max = 1e9),
    FIELD(item_def, damage_kind, FIELD_NAME),
    FIELD(item_def, victims, FIELD_INT, .min = 0, .max = NEVER, .fallback = 1),
    FIELD(item_def, spares_allies, FIELD_BOOL, .fallback = true),
    FIELD(item_def, use, FIELD_FUNCTION),
    FIELD(item_def, land, FIELD_FUNCTION),
    END_OF_FIELDS,
};

static const field STACK_FIELDS[] = {
    FIELD(stack, count, FIELD_INT, .min = 0, .max = 1e6),
    FIELD(stack, kind, FIELD_NAME, .required = true),
    END_OF_FIELDS,
};

static bool check_flights(const item_rules *rules, problem *out) {
    static const char *const KEYS[] = {"range", "speed", "arc"};
    const item_def *def = rules->kinds;
    VALUE_EACH (entry, rules->list) {
        for (int i = 0; i < COUNT_OF(KEYS) && !def->stowed; i++)
            if (!value_get(entry, KEYS[i]))
                return value_fail(entry, out,
                                  "\"%s\" is missing. Only an item with stowed = true needs none.",
                                  KEYS[i]);
        def++;
    }
    return true;
}

static bool check_inventory(const reader *in, const value *kinds, const value *map) {
    if (!expect_map(in, map)) return false;
    int count;
    VALUE_EACH (entry, map)
        if (!value_find(kinds, "item", entry->name, entry, in->problem) ||
            !field_read(in, entry, &STACK_FIELDS[0], &count))
            return false;
    return true;
}

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    item_rules *rules = ARENA_NEW(scripts->pool, item_rules, 1);
    rules->list = value_get(scripts->modules, "items");
    rules->kinds = definitions_read_each(scripts, rules->list, NULL, KIND_FIELDS, sizeof(item_def));
    if (!rules->kinds || !check_flights(rules, scripts->in.problem) ||
        !definitions_check_links(scripts, rules->list, "sound", "sounds", "sound") ||
        !definitions_check_links(scripts, rules->list, "cloud", "clouds", "cloud") ||
        !definitions_check_links(scripts, rules->list, "inflicts", "afflictions", "affliction"))
        return NULL;
    rules->archetypes = scripts->archetypes;
    VALUE_EACH (archetype, scripts->archetypes)
        if (!check_inventory(&scripts->in, rules->list, value_get(archetype, "inventory")))
            return NULL;
    return rules;
}

static void adopt(void *self, const void *rules) {
    items *all = self;
    all->rules = rules;
    EACH_SLOT (slot, all->world)
        fill_hand(all, all->world->agents.items[slot].id);
}

static bool accepts(void *self, const reader *in, const spawn *from) {
    return check_inventory(in, ((const items *)self)->rules->list, from->inventory);
}

static void give_listed(items *all, agent_id id, const value *entry) {
    give(all, id, (stack){world_name(all->world, entry->name), (int)value_number(entry)});
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    items *all = self;
    array_extend(all->world->memory, &all->carried, slot_of(id) + 1);
    all->carried.items[slot_of(id)].stacks.count = 0;
    all->carried.items[slot_of(id)].in_hand = NULL;
    const value *archetype =
        value_get(all->rules->archetypes, world_agent(all->world, id)->archetype);
    VALUE_EACH (entry, value_get(archetype, "inventory"))
        if (!value_get(from->inventory, entry->name)) give_listed(all, id, entry);
    VALUE_EACH (entry, from->inventory)
        give_listed(all, id, entry);
}

/* ---- Saving ---- */

static const field FLIGHT_FIELDS[] = {
    FIELD(flight, kind, FIELD_NAME, .required = true),
    FIELD(flight, thrower, FIELD_AGENT),
    FIELD(flight, from, FIELD_PLACE),
    FIELD(flight, to, FIELD_PLACE),
    TICK_FIELD(flight, thrown),
    TICK_FIELD(flight, lands),
    END_OF_FIELDS,
};

static const field INVENTORY_FIELDS[] = {
    ARRAY_FIELD(inventory, stacks, STACK_FIELDS),
    FIELD(inventory, in_hand, FIELD_NAME),
    END_OF_FIELDS,
};

static const field ITEMS_FIELDS[] = {
    ARRAY_FIELD(items, lying, ITEM_FIELDS),
    ARRAY_FIELD(items, flying, FLIGHT_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    const items *all = self;
    record_write_fields(out, ITEMS_FIELDS, all);
    world_save_slots(all->world, out, "carried", INVENTORY_FIELDS, all->carried.items,
                     sizeof(inventory));
}

static bool load(void *self, const reader *in, const value *saved) {
    items *all = self;
    array_extend(in->memory, &all->carried, all->world->agents.count);
    if (!record_read_some(in, saved, ITEMS_FIELDS, all) ||
        !world_load_slots(all->world, in, value_get(saved, "carried"), INVENTORY_FIELDS,
                          all->carried.items, sizeof(inventory)))
        return false;
    adopt(all, all->rules);
    return true;
}

static void describe(void *self, agent_id id, writer *out) {
    ARRAY_EACH (const stack, each, &items_carried(self, id)->stacks)
        write_integer(out, each->kind, each->count);
}

static const char *const ARCHETYPE_KEYS[] = {"inventory", NULL};

static const char *const EVENTS[] = {"picked_up", "landed", NULL};

const system_type ITEMS_SYSTEM = {
    .name = "items",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .accepts = accepts,
    .agent_added = agent_added,
    .events = EVENTS,
};
