#include "sim/referee.h"

#include "world/space.h"

enum { LOOK_TICKS = 15 }; /* between looks at each agent */

/* What each glitch takes, in seconds, metres and counts. docs/designer/playtesting.md states them.
 */
static const double A_MOVE = 1;
static const double STAND_OFF = 6, IDLE = 25, STRAINING = 3, RETRYING = 10;
static const double ENDURED = 3, BARRAGE = 4, LULL = 3, WITHIN_CALL = 40;
static const double OBLIVIOUS = 2, SHAKEN = 15, ESTABLISHED = 1, BLUNDER = 5;
static const double PILE_SIZE = 2.5, PILE_GAP = 1.5, PILE_TIME = 60;
enum { ENDURED_ATTACKS = 3, BARRAGE_ATTACKS = 6, PILE_BODIES = 3 };

/* Like things that happen with no lull between them. */
typedef struct series {
    int first, last, count;
} series;

/* A time in which an agent has neither moved nor attacked. */
typedef struct standstill {
    place at;
    int since;
    int idle, facing_enemy, straining; /* ticks of each */
    series endured, refused;
    bool reported;
} standstill;

/* Only an agent who has been doing something, or having it done to it, has one. */
typedef struct dossier {
    agent_id who;
    int touched;
    standstill still;
    int attacked, blundered; /* when it last did each */
    int shaken, calm;        /* when it was last attacked, and its ticks of calm since */
    agent_id shaken_by;
    series barrage;       /* its attacks on those who could have fired back */
    bool armed, unseeing; /* at the last look */
} dossier;

typedef struct death {
    place at;
    int tick;
    agent_id killer;
} death;

struct referee {
    referee_links links;
    ARRAY(dossier) dossiers;
    ARRAY(uint16_t) numbers; /* by slot: which dossier, from 1; or 0 */
    ARRAY(death) deaths;
    neighbour_list near;
};

referee *referee_create(referee_links links) {
    referee *all = NEW(links.world->memory, referee);
    all->links = links;
    return all;
}

/* ---- Dossiers ---- */

static bool is_within(const referee *all, int tick, double seconds) {
    return tick > 0 && all->links.world->tick - tick <= ticks_from(seconds);
}

static dossier *find(const referee *all, agent_id id) {
    int number = all->numbers.items[slot_of(id)];
    return number ? &all->dossiers.items[number - 1] : NULL;
}

static void start_afresh(const referee *all, dossier *d) {
    const world *w = all->links.world;
    d->still = (standstill){world_body(w, d->who)->position, .since = w->tick};
}

/* This may move the others. */
static dossier *open_for(referee *all, agent_id id) {
    const world *w = all->links.world;
    uint16_t *number = &all->numbers.items[slot_of(id)];
    if (*number == 0) {
        array_push(w->memory, &all->dossiers, (dossier){.who = id});
        *number = (uint16_t)all->dossiers.count;
        start_afresh(all, &all->dossiers.items[*number - 1]);
    }
    dossier *d = &all->dossiers.items[*number - 1];
    d->touched = w->tick;
    return d;
}

static void close_for(referee *all, agent_id id) {
    dossier *d = find(all, id);
    if (!d) return;
    *d = all->dossiers.items[--all->dossiers.count];
    all->numbers.items[slot_of(d->who)] = all->numbers.items[slot_of(id)];
    all->numbers.items[slot_of(id)] = 0;
}

static void extend(const referee *all, series *so_far) {
    int now = all->links.world->tick;
    if (!is_within(all, so_far->last, LULL)) *so_far = (series){.first = now};
    so_far->count += so_far->last != now;
    so_far->last = now;
}

static bool amounts_to(series so_far, int count, double seconds) {
    return so_far.count >= count && so_far.last - so_far.first >= ticks_from(seconds);
}

static void report(const referee *all, glitch_kind kind, agent_id id) {
    if (!world_archetype(all->links.world, id)->playable) world_glitch(all->links.world, kind, id);
}

/* ---- Attacks ---- */

static bool is_enemy(const world *w, agent_id id, agent_id other) {
    return world_has(w, other) &&
           world_relation(w, world_agent(w, id), world_agent(w, other)) == RELATION_HOSTILE;
}

static bool is_in_range(const referee *all, agent_id id, agent_id other) {
    const world *w = all->links.world;
    weapon_state gun;
    return weapons_armed(all->links.weapons, id) && weapons_held(all->links.weapons, id, &gun) &&
           place_distance(world_body(w, id)->position, world_body(w, other)->position) <= gun.range;
}

static int last_attack(const referee *all, agent_id id) {
    const dossier *d = find(all, id);
    return max_int(weapons_last_shot(all->links.weapons, id), d ? d->attacked : 0);
}

static bool has_side_attacked(referee *all, agent_id id, int since) {
    world *w = all->links.world;
    world_near_of(w, world_allies(w, id), world_body(w, id)->position, WITHIN_CALL, &all->near);
    ARRAY_EACH (const neighbour, each, &all->near)
        if (last_attack(all, w->agents.items[each->slot].id) >= since &&
            world_relation(w, world_agent(w, id), &w->agents.items[each->slot]) == RELATION_ALLY)
            return true;
    return false;
}

/* One side is being shot to pieces, in the open, and none of them shoots back. */
static void judge_barrage(referee *all, agent_id victim, agent_id by) {
    const world *w = all->links.world;
    const body *hit = world_body(w, victim), *shooter = world_body(w, by);
    space_line back = {hit->position, shooter->position, body_chest(hit), body_chest(shooter)};
    if (grapples_holder_of(all->links.grapples, victim) || !is_in_range(all, victim, by) ||
        !space_clear(w, back, RAY_SHOT))
        return;
    series *barrage = &open_for(all, by)->barrage;
    extend(all, barrage);
    if (!amounts_to(*barrage, BARRAGE_ATTACKS, BARRAGE)) return;
    if (!has_side_attacked(all, victim, barrage->first)) report(all, GLITCH_UNANSWERED, victim);
    *barrage = (series){0};
}

static void shake(referee *all, agent_id victim, agent_id by) {
    dossier *d = open_for(all, victim);
    if (!is_within(all, d->shaken, SHAKEN)) d->calm = 0;
    d->shaken = all->links.world->tick;
    d->shaken_by = by;
}

static void blunder(referee *all, agent_id id) {
    dossier *d = open_for(all, id);
    if (!is_within(all, d->blundered, BLUNDER)) report(all, GLITCH_SELF_HARM, id);
    d->blundered = all->links.world->tick;
}

/* `by` may be nobody. To crouch is an answer to a shot, so long as that misses. */
static void note_attack(referee *all, agent_id victim, agent_id by, bool landed) {
    const world *w = all->links.world;
    if (world_has(w, by) && !is_enemy(w, victim, by) && !is_enemy(w, by, victim)) {
        if (world_agent(w, by)->target != victim) blunder(all, by);
    } else if (world_has(w, by) && world_alive(w, victim)) {
        judge_barrage(all, victim, by);
    }
    if (!world_alive(w, victim)) return;
    shake(all, victim, by);
    if (landed || !world_body(w, victim)->crouching) extend(all, &find(all, victim)->still.endured);
}

/* They have come one by one, over each other's bodies, to be killed by the same hand. */
static void note_death(referee *all, const agent *victim) {
    const world *w = all->links.world;
    death latest = {world_body(w, victim->id)->position, w->tick, victim->hit.by};
    int bodies = 1, after = w->tick;
    while (all->deaths.count > 0 && !is_within(all, all->deaths.items[0].tick, PILE_TIME))
        array_remove(&all->deaths, 0);
    for (int i = all->deaths.count - 1; i >= 0; i--) {
        const death *each = &all->deaths.items[i];
        if (each->killer != latest.killer || place_distance(each->at, latest.at) > PILE_SIZE ||
            after - each->tick < ticks_from(PILE_GAP))
            continue;
        bodies++;
        after = each->tick;
    }
    if (bodies >= PILE_BODIES) report(all, GLITCH_PILE_UP, victim->id);
    array_push(w->memory, &all->deaths, latest);
}

void referee_note_deed(referee *all, agent_id id) {
    open_for(all, id)->attacked = all->links.world->tick;
}

void referee_note_refusal(referee *all, agent_id id) {
    extend(all, &open_for(all, id)->still.refused);
}

static void note_events(referee *all) {
    const world *w = all->links.world;
    if (w->pending.events.count == 0) return;
    name shot_at = world_name(w, "shot_at"), afflicted = world_name(w, "afflicted"),
         path_failed = world_name(w, "path_failed");
    ARRAY_EACH (const event, e, &w->pending.events) {
        if (!world_alive(w, e->agent)) continue;
        if (e->kind == shot_at) note_attack(all, e->agent, e->other, false);
        if (e->kind == afflicted && is_enemy(w, e->agent, e->other))
            note_attack(all, e->agent, e->other, true);
        if (e->kind == path_failed) referee_note_refusal(all, e->agent);
    }
}

/* ---- A look at one agent ---- */

static void judge_clouds(referee *all, agent_id id) {
    const world *w = all->links.world;
    const body *b = world_body(w, id);
    place before = place_along(b->position, b->velocity, -LOOK_TICKS * TICK_SECONDS);
    const dossier *d = find(all, id);
    if (!senses_has_eyes(all->links.senses, id) || (d && d->unseeing)) return;
    cloud_view each;
    for (int i = 0; clouds_view(all->links.clouds, i, &each); i++) {
        if (!clouds_holds(all->links.clouds, i, b->position)) continue;
        if (is_enemy(w, id, each.maker)) shake(all, id, each.maker);
        if (cloud_harms(w, &each, id) && each.age >= ESTABLISHED &&
            !clouds_holds(all->links.clouds, i, before))
            blunder(all, id);
    }
}

static void judge_calm(const referee *all, dossier *d) {
    const world *w = all->links.world;
    if (!is_within(all, d->shaken, SHAKEN) || (d->shaken_by && !world_alive(w, d->shaken_by)))
        return;
    int before = d->calm, limit = ticks_from(OBLIVIOUS);
    d->calm += LOOK_TICKS;
    if (before <= limit && d->calm > limit) report(all, GLITCH_OBLIVIOUS, d->who);
}

static bool means_to_stand(const referee *all, agent_id id) {
    const node *running;
    for (int depth = 0; (running = brains_frame(all->links.brains, id, depth)); depth++)
        if (running->still) return true;
    return false;
}

/* One that its enemies cannot perceive is hiding from them. */
static bool faces_enemy(const referee *all, agent_id id) {
    const world *w = all->links.world;
    int count;
    const contact *seen = senses_contacts(all->links.senses, id, &count);
    for (int i = 0; i < count && !world_body(w, id)->concealed; i++)
        if (seen[i].spotted && world_alive(w, seen[i].who) && is_in_range(all, id, seen[i].who))
            return true;
    return false;
}

/* It is driving itself at something that does not give way. `stuck` is for those on a path. */
static bool is_straining(const referee *all, agent_id id) {
    const world *w = all->links.world;
    const body *b = world_body(w, id);
    vec2 wanted = w->intents.items[slot_of(id)].velocity;
    return vec2_dot(b->velocity, wanted) < vec2_dot(wanted, wanted) / 4 && b->kind == BODY_MOBILE &&
           !b->hosted && steering_status(all->links.steering, id) != TRAVEL_GOING;
}

static bool is_helpless(const referee *all, agent_id id) {
    return grapples_holder_of(all->links.grapples, id) ||
           afflictions_any(all->links.afflictions, id);
}

/* GLITCH_KINDS if there is nothing wrong with it. */
static glitch_kind fault_of(const standstill *still) {
    if (amounts_to(still->endured, ENDURED_ATTACKS, ENDURED)) return GLITCH_UNANSWERED;
    if (still->facing_enemy >= ticks_from(STAND_OFF)) return GLITCH_STAND_OFF;
    bool in_vain = still->idle >= ticks_from(IDLE) || still->straining >= ticks_from(STRAINING) ||
                   amounts_to(still->refused, 2, RETRYING);
    return in_vain ? GLITCH_NO_PROGRESS : GLITCH_KINDS;
}

static void judge_standstill(const referee *all, dossier *d, bool calm) {
    const world *w = all->links.world;
    standstill *still = &d->still;
    if (place_distance(still->at, world_body(w, d->who)->position) >= A_MOVE ||
        last_attack(all, d->who) >= still->since ||
        grapples_victim_of(all->links.grapples, d->who) || is_helpless(all, d->who)) {
        start_afresh(all, d);
        return;
    }
    if (!means_to_stand(all, d->who)) {
        bool has_cause = knowledge_any(all->links.knowledge, d->who) ||
                         senses_interest(all->links.senses, d->who);
        bool can_walk = world_body(w, d->who)->def->kind == BODY_MOBILE &&
                        steering_hindrance(all->links.steering, d->who) != HINDRANCE_LINK_TAKEN;
        still->idle = !calm && has_cause && can_walk ? still->idle + LOOK_TICKS : 0;
        still->facing_enemy += faces_enemy(all, d->who) * LOOK_TICKS;
    }
    still->straining = is_straining(all, d->who) ? still->straining + LOOK_TICKS : 0;
    glitch_kind fault = fault_of(still);
    if (still->reported || fault == GLITCH_KINDS) return;
    report(all, fault, d->who);
    still->reported = true;
}

/* The blows that it struck before it fell were still its side's answer. */
static void lay_to_rest(referee *all, dossier *d) {
    *d = (dossier){d->who, d->touched, .attacked = d->attacked};
    start_afresh(all, d);
    if (!is_within(all, d->attacked, SHAKEN)) close_for(all, d->who);
}

static void look_at(referee *all, const agent *a) {
    const world *w = all->links.world;
    bool was_hit = a->hit.tick > 0 && w->tick - a->hit.tick < LOOK_TICKS;
    if (was_hit) note_attack(all, a->id, a->hit.by, true);
    dossier *d = find(all, a->id);
    if (!world_body(w, a->id)->alive) {
        if (was_hit && d && d->armed && a->hit.by) note_death(all, a);
        if (d) lay_to_rest(all, d);
        return;
    }
    if (world_archetype(w, a->id)->playable || !brains_have_started(all->links.brains, a->id))
        return;
    judge_clouds(all, a->id);
    const node *skill = brains_frame(all->links.brains, a->id, 0);
    bool calm = skill && skill->calm;
    if (!calm || faces_enemy(all, a->id) || is_straining(all, a->id)) open_for(all, a->id);
    if (!(d = find(all, a->id))) return;
    d->armed = weapons_armed(all->links.weapons, a->id);
    d->unseeing = senses_sight_range(all->links.senses, a->id) <= 0;
    if (calm) judge_calm(all, d);
    judge_standstill(all, d, calm);
    if (!is_within(all, d->touched, SHAKEN)) close_for(all, a->id);
}

/* ---- The system ---- */

static void step(void *self) {
    referee *all = self;
    const world *w = all->links.world;
    note_events(all);
    for (int slot = w->tick % LOOK_TICKS; slot < w->agents.count; slot += LOOK_TICKS)
        if (w->agents.items[slot].id != NOBODY) look_at(all, &w->agents.items[slot]);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)id, (void)from;
    referee *all = self;
    array_extend(all->links.world->memory, &all->numbers, all->links.world->agents.count);
}

static void agent_removed(void *self, agent_id id) {
    close_for(self, id);
}

static const field SERIES_FIELDS[] = {
    TICK_FIELD(series, first),
    TICK_FIELD(series, last),
    TICK_FIELD(series, count),
    END_OF_FIELDS,
};

static const field STANDSTILL_FIELDS[] = {
    POSITION_FIELDS(standstill),
    TICK_FIELD(standstill, since),
    TICK_FIELD(standstill, idle),
    TICK_FIELD(standstill, facing_enemy),
    TICK_FIELD(standstill, straining),
    FIELD(standstill, endured, FIELD_RECORD, .fields = SERIES_FIELDS),
    FIELD(standstill, refused, FIELD_RECORD, .fields = SERIES_FIELDS),
    FIELD(standstill, reported, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field DOSSIER_FIELDS[] = {
    FIELD(dossier, who, FIELD_AGENT),
    TICK_FIELD(dossier, touched),
    FIELD(dossier, still, FIELD_RECORD, .fields = STANDSTILL_FIELDS),
    TICK_FIELD(dossier, attacked),
    TICK_FIELD(dossier, blundered),
    TICK_FIELD(dossier, shaken),
    TICK_FIELD(dossier, calm),
    FIELD(dossier, shaken_by, FIELD_AGENT),
    FIELD(dossier, barrage, FIELD_RECORD, .fields = SERIES_FIELDS),
    FIELD(dossier, armed, FIELD_BOOL),
    FIELD(dossier, unseeing, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field DEATH_FIELDS[] = {
    POSITION_FIELDS(death),
    TICK_FIELD(death, tick),
    FIELD(death, killer, FIELD_AGENT),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {
    ARRAY_FIELD(referee, dossiers, DOSSIER_FIELDS),
    ARRAY_FIELD(referee, deaths, DEATH_FIELDS),
    END_OF_FIELDS,
};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    referee *all = self;
    const world *w = all->links.world;
    array_extend(w->memory, &all->numbers, w->agents.count);
    if (!record_read(in, saved, SAVED_FIELDS, all)) return false;
    for (int i = 0; i < all->dossiers.count; i++) {
        agent_id who = all->dossiers.items[i].who;
        if (!world_has(w, who) || find(all, who))
            return value_fail(saved, in->problem, "a dossier is about nobody, or comes twice");
        all->numbers.items[slot_of(who)] = (uint16_t)(i + 1);
    }
    return true;
}

const system_type REFEREE_SYSTEM = {
    .name = "referee",
    .step = step,
    .save = save,
    .load = load,
    .agent_added = agent_added,
    .agent_removed = agent_removed,
};
