/* The gun in each agent's hands: its aim, its trigger and its magazine. */
#include "combat/armory.h"
#include "world/agents.h"
#include "world/space.h"
#include "world/spawn.h"

/* Scripts pull the trigger at a think, which comes up to this many ticks after the gun is ready.
 * That wait is taken off the next one, so that the rate of fire comes out as designed. */
enum { TRIGGER_SLACK = 6 };

static const double WIDEST_SPREAD = 45;

const char *const SHOT_REFUSAL_WORDS[] = {
    [SHOT_UNARMED] = "unarmed",     [SHOT_NOT_AIMING] = "not aiming",
    [SHOT_RELOADING] = "reloading", [SHOT_EMPTY] = "empty",
    [SHOT_NOT_READY] = "not ready", [SHOT_OUT_OF_RANGE] = "out of range",
    [SHOT_BLOCKED] = "blocked",     [SHOT_ALLY_IN_THE_WAY] = "ally in the way",
};

weapons *weapons_create(world *w, items *things) {
    weapons *all = NEW(w->memory, weapons);
    all->world = w;
    all->items = things;
    return all;
}

bool weapons_held(const weapons *all, agent_id id, weapon_state *out) {
    const gun *held = gun_of(all, id);
    const weapon_def *def = weapon_for(all, id, held->kind);
    if (!def) return false;
    double left = held->reloaded ? max_int(held->reloaded - all->world->tick, 1) : 0;
    *out =
        (weapon_state){held->kind,  held->rounds, def->magazine,
                       held->spare, def->range,   min_of(left / period_from(def->reload_time), 1),
                       def->data};
    return true;
}

bool weapons_armed(const weapons *all, agent_id id) {
    return gun_of(all, id)->rounds + gun_of(all, id)->spare > 0;
}

static void send_word(weapons *all, const char *kind, agent_id id) {
    world *w = all->world;
    world_post(w, (event){world_name(w, kind), gun_of(all, id)->kind, id,
                          .at = world_body(w, id)->position});
}

/* ---- Aiming ---- */

static void list_raised(weapons *all, agent_id id) {
    array_push(all->world->memory, &all->raised, id);
    agent_id *spot = &all->raised.items[all->raised.count - 1];
    for (; spot > all->raised.items && slot_of(spot[-1]) > slot_of(id); spot--)
        *spot = spot[-1];
    *spot = id;
}

void weapons_aim(weapons *all, agent_id id, place at) {
    gun *held = gun_of(all, id);
    if (!held->kind || !world_alive(all->world, id)) return;
    held->aim = at;
    if (held->raised) return;
    held->raised = true;
    held->ready = max_int(held->ready,
                          world_tick_in(all->world, weapon_for(all, id, held->kind)->raise_time));
    list_raised(all, id);
}

void weapons_lower(weapons *all, agent_id id) {
    gun *held = gun_of(all, id);
    if (!held->raised) return;
    held->raised = false;
    held->aim = (place){0, 0, 0};
    held->settled = 0;
    int index = 0;
    while (all->raised.items[index] != id)
        index++;
    array_remove(&all->raised, index);
}

bool weapons_aiming(const weapons *all, agent_id id) {
    return gun_of(all, id)->raised;
}

static line_of_fire line_of(const weapons *all, agent_id id) {
    const gun *held = gun_of(all, id);
    place from = world_body(all->world, id)->position;
    vec2 offset = vec2_limit(place_sub(held->aim, from), weapon_for(all, id, held->kind)->range);
    return (line_of_fire){id, from, place_add(from, offset)};
}

const line_of_fire *weapons_lines_of_fire(weapons *all, int *count) {
    all->lines.count = 0;
    ARRAY_EACH (const agent_id, id, &all->raised)
        array_push(all->world->memory, &all->lines, line_of(all, *id));
    *count = all->lines.count;
    return all->lines.items;
}

double gun_spread(const weapons *all, agent_id id) {
    const gun *held = gun_of(all, id);
    const weapon_def *def = weapon_for(all, id, held->kind);
    double haste = 1 - held->settled; /* lowered, it is as it would be when just raised */
    double speed = vec2_length(world_body(all->world, id)->velocity);
    double spread = def->spread + def->hasty_spread * haste + def->moving_spread * speed;
    return min_of(spread / shooting_of(all, id)->accuracy, WIDEST_SPREAD);
}

/* ---- Firing and reloading ---- */

static bool faces_aim(const weapons *all, agent_id id) {
    const body *b = world_body(all->world, id);
    vec2 offset = place_sub(gun_of(all, id)->aim, b->position);
    return vec2_dot(offset, offset) == 0 ||
           fabs(angle_between(b->facing, vec2_angle(offset))) <= shooting_of(all, id)->arc;
}

shot_refusal weapons_fire(weapons *all, agent_id id, double harm) {
    world *w = all->world;
    gun *held = gun_of(all, id);
    if (!held->kind) return SHOT_UNARMED;
    if (!held->raised) return SHOT_NOT_AIMING;
    if (held->reloaded) return SHOT_RELOADING;
    if (held->rounds == 0) return SHOT_EMPTY;
    if (w->tick < held->ready || !faces_aim(all, id) || world_agent(w, id)->hands_full)
        return SHOT_NOT_READY;

    const weapon_def *def = weapon_for(all, id, held->kind);
    if (w->tick - held->ready >= TRIGGER_SLACK) held->ready = w->tick;
    /* More than one round only from a gun that fires faster than its holder thinks. */
    while (held->ready <= w->tick && held->rounds > 0) {
        array_push(w->memory, &all->discharges,
                   (discharge){id, held->kind, held->aim, gun_spread(all, id), harm});
        held->rounds--;
        held->ready = min_int(held->ready + period_from(def->interval), NEVER);
        held->settled = max_of(held->settled - def->kick, 0);
    }
    held->last_shot = max_int(w->tick, 1);
    if (!weapons_armed(all, id)) send_word(all, "ran_dry", id);
    return SHOT_ALLOWED;
}

int weapons_supply(weapons *all, agent_id id, int rounds) {
    gun *held = gun_of(all, id);
    rounds = held->kind ? min_int(rounds, MOST_ROUNDS - held->spare) : 0;
    held->spare += rounds;
    return rounds;
}

int weapons_last_shot(const weapons *all, agent_id id) {
    return gun_of(all, id)->last_shot;
}

bool weapons_reload(weapons *all, agent_id id) {
    gun *held = gun_of(all, id);
    const weapon_def *def = weapon_for(all, id, held->kind);
    if (!def || held->reloaded || held->spare == 0 || held->rounds >= def->magazine) return false;
    held->reloaded = max_int(world_tick_in(all->world, def->reload_time), 1);
    return true;
}

static void finish_reload(weapons *all, agent_id id) {
    gun *held = gun_of(all, id);
    int room = max_int(weapon_for(all, id, held->kind)->magazine - held->rounds, 0);
    int loaded = min_int(room, held->spare);
    held->rounds += loaded;
    held->spare -= loaded;
    held->reloaded = 0;
    send_word(all, "weapon_reloaded", id);
}

static void step(void *self) {
    weapons *all = self;
    const world *w = all->world;
    ARRAY_EACH (const discharge, round, &all->discharges)
        shots_fly(all, round);
    all->discharges.count = 0;

    for (int slot = 0; slot < all->slots.count; slot++) {
        const gun *held = &all->slots.items[slot];
        if (!held->kind) continue;
        if (!w->bodies.items[slot].alive)
            weapons_drop(all, w->agents.items[slot].id);
        else if (held->reloaded && w->tick >= held->reloaded)
            finish_reload(all, w->agents.items[slot].id);
    }
    ARRAY_EACH (const agent_id, id, &all->raised) {
        gun *held = gun_of(all, *id);
        double gain = 1.0 / period_from(weapon_for(all, *id, held->kind)->settle_time);
        held->settled = min_of(held->settled + gain, 1);
    }
}

static void draw_line(canvas *out, skulk_shape shape, place from, place to) {
    if (!box_overlaps(out->view, box_near(from, place_distance(from, to)))) return;
    canvas_begin(out, shape);
    canvas_point(out, from);
    canvas_point(out, to);
}

static void draw(void *self, canvas *out) {
    const weapons *all = self;
    if (!(out->layers & SKULK_LAYER_THINGS)) return;
    weapons_draw_lying(all, out);
    ARRAY_EACH (const agent_id, id, &all->raised) {
        line_of_fire line = line_of(all, *id);
        skulk_shape shape = {.kind = SKULK_SHAPE_LINE,
                             .style = SKULK_STYLE_LINE_OF_FIRE,
                             .owner = {*id},
                             .amount = gun_of(all, *id)->settled};
        draw_line(out, shape, line.from, line.to);
    }
    ARRAY_EACH (const tracer, each, &all->tracers) {
        int age = all->world->tick - each->until + TRACER_TICKS;
        if (age >= TRACER_TICKS) continue;
        skulk_shape shape = {.kind = SKULK_SHAPE_LINE,
                             .style = SKULK_STYLE_SHOT,
                             .owner = {each->shooter},
                             .amount = (double)age / TRACER_TICKS};
        draw_line(out, shape, each->from, each->to);
    }
}

/* ---- Rules, and agents coming and going ---- */

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    return weapon_rules_compile(scripts);
}

/* A weapon that the rules no longer have is gone from the hands that held it. */
static void adopt(void *self, const void *rules) {
    weapons *all = self;
    all->rules = rules;
    all->raised.count = 0;
    EACH_SLOT (slot, all->world) {
        gun *held = &all->slots.items[slot];
        if (!weapon_named(all, held->kind)) *held = (gun){.last_shot = held->last_shot};
        if (held->raised) list_raised(all, all->world->agents.items[slot].id);
    }
}

/* A full magazine stays full, and so does an untouched reserve. */
static void retuned(void *self, agent_id id, const void *old_rules, int old_index) {
    const weapon_rules *old = old_rules;
    gun *held = gun_of(self, id);
    const weapon_def *now = weapon_for(self, id, held->kind);
    if (!now) return;
    const weapon_def *before = &old->kinds_for[old_index][value_index(old->list, held->kind)];
    if (now->magazine != before->magazine &&
        held->rounds >= min_int(before->magazine, now->magazine))
        held->rounds = now->magazine;
    if (held->spare == before->spare) held->spare = now->spare;
}

static bool accepts(void *self, const reader *in, const spawn *from) {
    const weapons *all = self;
    return weapon_choice_check(all->rules->list, from->weapon, in->problem);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    weapons *all = self;
    const world *w = all->world;
    array_extend(w->memory, &all->slots, slot_of(id) + 1);
    const value *archetype = value_get(w->rules->archetype_list, from->archetype);
    const value *choice = from->weapon ? from->weapon : value_get(archetype, "weapon");
    if (!value_is(choice, VALUE_STRING)) return;
    const weapon_def *def = weapon_for(all, id, choice->text);
    *gun_of(all, id) = (gun){world_name(w, choice->text), def->magazine, .spare = def->spare};
}

static void skill_ended(void *self, agent_id id) {
    weapons_lower(self, id);
}

static void agent_removed(void *self, agent_id id) {
    weapons *all = self;
    weapons_lower(all, id);
    *gun_of(all, id) = (gun){0};
}

/* ---- Saving ---- */

static const field GUN_FIELDS[] = {
    FIELD(gun, kind, FIELD_NAME),
    FIELD(gun, rounds, FIELD_INT, .min = 0, .max = MOST_ROUNDS),
    FIELD(gun, spare, FIELD_INT, .min = 0, .max = MOST_ROUNDS),
    TICK_FIELD(gun, ready),
    TICK_FIELD(gun, reloaded),
    TICK_FIELD(gun, last_shot),
    FIELD(gun, raised, FIELD_BOOL),
    FIELD(gun, aim, FIELD_PLACE),
    FIELD(gun, settled, FIELD_NUMBER, .min = 0, .max = 1),
    END_OF_FIELDS,
};

static const field DISCHARGE_FIELDS[] = {
    FIELD(discharge, shooter, FIELD_AGENT),
    FIELD(discharge, kind, FIELD_NAME, .required = true),
    FIELD(discharge, aim, FIELD_PLACE),
    FIELD(discharge, spread, FIELD_NUMBER, .min = 0, .max = 45),
    FIELD(discharge, harm, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    END_OF_FIELDS,
};

static const field WEAPONS_FIELDS[] = {ARRAY_FIELD(weapons, discharges, DISCHARGE_FIELDS),
                                       END_OF_FIELDS};

static void save(void *self, writer *out) {
    const weapons *all = self;
    record_write_fields(out, WEAPONS_FIELDS, all);
    world_save_slots(all->world, out, "slots", GUN_FIELDS, all->slots.items, sizeof(gun));
}

static bool load(void *self, const reader *in, const value *saved) {
    weapons *all = self;
    array_extend(in->memory, &all->slots, all->world->agents.count);
    if (!record_read_some(in, saved, WEAPONS_FIELDS, all) ||
        !world_load_slots(all->world, in, value_get(saved, "slots"), GUN_FIELDS, all->slots.items,
                          sizeof(gun)))
        return false;
    adopt(all, all->rules);
    return true;
}

static void describe(void *self, agent_id id, writer *out) {
    record_write_fields(out, GUN_FIELDS, gun_of(self, id));
}

static const char *const ARCHETYPE_KEYS[] = {"weapon", "weapons", "shooting", NULL};

static const char *const EVENTS[] = {"weapon_reloaded", "ran_dry", "shot_at", NULL};

const system_type WEAPONS_SYSTEM = {
    .name = "weapons",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .retuned = retuned,
    .accepts = accepts,
    .agent_added = agent_added,
    .skill_ended = skill_ended,
    .agent_removed = agent_removed,
    .events = EVENTS,
};

/* ---- Weapons on the ground ---- */

/* As it would be in the hand. It has no kind, and no ammunition, if the item is not a weapon. */
static gun gun_from(const weapon_def *def, const item *lying) {
    if (!def) return (gun){0};
    return (gun){lying->kind, lying->rounds == AS_ISSUED ? def->magazine : lying->rounds,
                 .spare = lying->spare == AS_ISSUED ? def->spare : lying->spare};
}

static bool has_ammunition(const weapons *all, const item *lying) {
    gun found = gun_from(weapon_named(all, lying->kind), lying);
    return found.rounds + found.spare > 0;
}

bool weapons_drop(weapons *all, agent_id id) {
    gun *held = gun_of(all, id);
    if (!held->kind) return false;
    weapons_lower(all, id);
    items_place(all->items,
                (item){held->kind, space_floor(all->world, world_body(all->world, id)->position),
                       held->rounds, held->spare});
    *held = (gun){.last_shot = held->last_shot};
    return true;
}

typedef bool access_test(const world *w, agent_id id, place at, double range);

static bool can_walk_to(const world *w, agent_id id, place at, double range) {
    (void)range;
    const body *b = world_body(w, id);
    return b->def->kind == BODY_MOBILE && space_can_walk(w, b->position, at, bulk_of(w, id));
}

static const item *nearest_loaded(const weapons *all, agent_id id, double range,
                                  access_test *can_get) {
    const body *b = world_body(all->world, id);
    int count;
    const item *lying = items_lying(all->items, &count), *nearest = NULL;
    for (int i = 0; i < count; i++) {
        double distance = place_distance(lying[i].at, b->position);
        /* Of two in one place the older wins, or a swap would only ever take back its own. */
        bool nearer = nearest ? distance < range : distance <= range;
        if (!nearer || !has_ammunition(all, &lying[i]) ||
            !can_get(all->world, id, lying[i].at, range))
            continue;
        nearest = &lying[i];
        range = distance;
    }
    return nearest;
}

const item *weapons_find(const weapons *all, agent_id id, double range) {
    return nearest_loaded(all, id, range, can_walk_to);
}

name weapons_take(weapons *all, agent_id id, double reach) {
    world *w = all->world;
    const item *nearest = nearest_loaded(all, id, reach, agents_can_touch_place);
    if (!nearest) return NULL;
    item taken = items_lift(all->items, nearest);
    gun found = gun_from(weapon_for(all, id, taken.kind), &taken), *held = gun_of(all, id);
    if (held->kind == found.kind) {
        held->spare = min_int(held->spare + found.rounds + found.spare, MOST_ROUNDS);
    } else {
        weapons_drop(all, id);
        found.last_shot = held->last_shot;
        *held = found;
    }
    world_post(w, (event){world_name(w, "picked_up"), taken.kind, id, .at = taken.at});
    return taken.kind;
}

void weapons_draw_lying(const weapons *all, canvas *out) {
    int count;
    const item *lying = items_lying(all->items, &count);
    for (int i = 0; i < count; i++) {
        if (!weapon_named(all, lying[i].kind)) continue;
        skulk_shape shape = marker(SKULK_STYLE_WEAPON, NOBODY, lying[i].kind);
        shape.amount = has_ammunition(all, &lying[i]);
        canvas_mark(out, shape, lying[i].at);
    }
}
