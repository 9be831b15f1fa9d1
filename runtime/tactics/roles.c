#include "tactics/claims.h"

static const char *const SCOPE_WORDS[] = {"squad", "group", "disturbance", "target", "pair", NULL};
static const char *const STANDING_WORDS[] = {"held",      "granted", "asking",
                                             "outranked", "unfit",   NULL};

roles *roles_create(world *w, senses *perception, const callbacks *scripts) {
    roles *r = NEW(w->memory, roles);
    *r = (roles){.world = w, .senses = perception, .scripts = scripts};
    return r;
}

bool roles_check(const roles *r, const char *role, problem *out) {
    return value_find(r->rules->list, "role", role, NULL, out) != NULL;
}

static bool explain(const roles *r, agent_id id, const claim *own, problem *reason) {
    if (own->standing == UNFIT) {
        problem_set(reason, NULL, 0, "unfit to be the %s", own->role);
        if (id == r->world->watched && r->unfit_for == own->role)
            problem_append(reason, ": %s", r->unfit_because.message);
        return false;
    }
    if (own->standing == OUTRANKED && world_has(r->world, own->rival))
        return problem_set(reason, NULL, 0, "%s is the %s", world_agent(r->world, own->rival)->name,
                           own->role);
    if (own->standing == OUTRANKED)
        return problem_set(reason, NULL, 0, "no place is free for another %s", own->role);
    return problem_set(reason, NULL, 0, "has asked to be the %s", own->role);
}

bool roles_ask(roles *r, agent_id id, name role, problem *reason) {
    const role_def *def = role_def_of(r, role);
    claim *own = claims_make(r, slot_of(id), role);
    if (own->standing <= GRANTED && own->scope == claims_scope(r, id, def)) return true;
    if (def->ballot == 0) {
        ballots_decide_now(r, id, def, own);
        if (own->standing == GRANTED) return true;
    } else if (own->standing == GRANTED) {
        own->standing = ASKING;
    }
    own->asked = def->ballot > 0;
    ballots_open(r, role);
    return reason && explain(r, id, own, reason);
}

void roles_take(roles *r, agent_id id, name role) {
    claim *own = claims_make(r, slot_of(id), role);
    own->standing = HELD;
    own->scope = claims_scope(r, id, role_def_of(r, role));
}

name roles_held(const roles *r, agent_id id, int index) {
    ARRAY_EACH (const claim, each, &r->slots.items[slot_of(id)].claims)
        if (each->standing == HELD && index-- == 0) return each->role;
    return NULL;
}

bool roles_holds(const roles *r, agent_id id, name role) {
    const claim *own = claims_find(r, slot_of(id), role);
    return own && own->standing == HELD;
}

bool roles_awaits(const roles *r, agent_id id, name role) {
    const claim *own = claims_find(r, slot_of(id), role);
    return own && (own->standing == ASKING || own->standing == GRANTED);
}

void roles_release(roles *r, agent_id id, name role) {
    if (roles_holds(r, id, role)) claims_drop(r, slot_of(id), claims_find(r, slot_of(id), role));
}

static void roles_release_all(roles *r, agent_id id) {
    for (name held; (held = roles_held(r, id, 0));)
        roles_release(r, id, held);
}

bool roles_keep(roles *r, agent_id id, name role) {
    if (!roles_holds(r, id, role)) return false;
    if (claims_find(r, slot_of(id), role)->scope != claims_scope(r, id, role_def_of(r, role)))
        ballots_open(r, role);
    return true;
}

/* ---- The system ---- */

static void step(void *self) {
    ballots_close_due(self);
}

static void draw(void *self, canvas *out) {
    const roles *r = self;
    const world *w = r->world;
    if (!(out->layers & SKULK_LAYER_TACTICS)) return;
    ARRAY_EACH (const int, slot, &r->claimants) {
        agent_id id = w->agents.items[*slot].id;
        name held = roles_held(r, id, 0);
        if (held)
            canvas_mark(out, marker(SKULK_STYLE_ROLE, id, held), w->bodies.items[*slot].position);
    }
}

static const field ROLE_FIELDS[] = {
    FIELD(role_def, cap, FIELD_INT, .required = true, .min = 0, .max = MOST_AGENTS),
    FIELD(role_def, scope, FIELD_ENUM, .words = SCOPE_WORDS),
    FIELD(role_def, ballot, FIELD_NUMBER, .min = 0, .max = 60, .fallback = 0.2),
    FIELD(role_def, fitness, FIELD_FUNCTION),
    END_OF_FIELDS,
};

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    role_rules *rules = ARENA_NEW(scripts->pool, role_rules, 1);
    rules->list = value_get(scripts->modules, "roles");
    rules->defs = definitions_read_each(scripts, rules->list, NULL, ROLE_FIELDS, sizeof(role_def));
    return rules->defs ? rules : NULL;
}

static void drop_unknown_roles(roles *r) {
    for (int i = r->claimants.count - 1; i >= 0; i--) {
        int slot = r->claimants.items[i];
        const claimant *own = &r->slots.items[slot];
        for (int j = own->claims.count - 1; j >= 0; j--)
            if (!role_def_of(r, own->claims.items[j].role))
                claims_drop(r, slot, &own->claims.items[j]);
    }
}

static void adopt(void *self, const void *rules) {
    roles *r = self;
    r->rules = rules;
    drop_unknown_roles(r);
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    roles *r = self;
    array_extend(r->world->memory, &r->slots, slot_of(id) + 1);
}

static void agent_removed(void *self, agent_id id) {
    roles *r = self;
    const claimant *own = &r->slots.items[slot_of(id)];
    while (own->claims.count > 0)
        claims_drop(r, slot_of(id), own->claims.items);
}

static const field CLAIM_FIELDS[] = {
    FIELD(claim, role, FIELD_NAME, .required = true),
    FIELD(claim, standing, FIELD_ENUM, .required = true, .words = STANDING_WORDS),
    FIELD(claim, asked, FIELD_BOOL),
    TICK_FIELD(claim, since),
    FIELD(claim, rival, FIELD_AGENT),
    FIELD(claim, scope, FIELD_BITS),
    FIELD(claim, running, FIELD_BOOL),
    FIELD(claim, weighed, FIELD_BOOL),
    FIELD(claim, fitness, FIELD_NUMBER),
    END_OF_FIELDS,
};

static const field CLAIMS_FIELDS[] = {ARRAY_FIELD(claimant, claims, CLAIM_FIELDS), END_OF_FIELDS};

static const field BALLOT_FIELDS[] = {
    FIELD(ballot, role, FIELD_NAME, .required = true),
    TICK_FIELD(ballot, closes),
    FIELD(ballot, closed, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field ROLES_FIELDS[] = {ARRAY_FIELD(roles, ballots, BALLOT_FIELDS), END_OF_FIELDS};

static void save(void *self, writer *out) {
    const roles *r = self;
    record_write_fields(out, ROLES_FIELDS, r);
    world_save_slots(r->world, out, "claims", CLAIMS_FIELDS, r->slots.items, sizeof(claimant));
}

static bool load(void *self, const reader *in, const value *saved) {
    roles *r = self;
    array_extend(in->memory, &r->slots, r->world->agents.count);
    if (!record_read_some(in, saved, ROLES_FIELDS, r) ||
        !world_load_slots(r->world, in, value_get(saved, "claims"), CLAIMS_FIELDS, r->slots.items,
                          sizeof(claimant)))
        return false;
    EACH_SLOT (slot, r->world)
        if (r->slots.items[slot].claims.count > 0) array_push(in->memory, &r->claimants, slot);
    drop_unknown_roles(r);
    return true;
}

static void describe(void *self, agent_id id, writer *out) {
    ARRAY_EACH (const claim, each, &((const roles *)self)->slots.items[slot_of(id)].claims)
        write_string(out, each->role, STANDING_WORDS[each->standing]);
}

static const char *const EVENTS[] = {"role_granted", NULL};

static void skill_ended(void *self, agent_id id) {
    roles_release_all(self, id);
}

const system_type ROLES_SYSTEM = {
    .name = "roles",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .compile = compile,
    .adopt = adopt,
    .agent_added = agent_added,
    .agent_removed = agent_removed,
    .skill_ended = skill_ended,
    .events = EVENTS,
};
