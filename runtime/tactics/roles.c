#include "tactics/roles.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

typedef enum scope { SCOPE_SQUAD, SCOPE_GROUP, SCOPE_DISTURBANCE, SCOPE_PAIR } scope;
static const char *const SCOPE_WORDS[] = {"squad", "group", "disturbance", "pair", NULL};

/* An entry of roles.lua. */
typedef struct role_def {
    int cap;
    scope scope;
    double ballot; /* seconds */
    int fitness;
} role_def;

typedef struct role_rules {
    const value *list;
    const role_def *defs;
} role_rules;

/* In order of precedence for a place. */
typedef enum standing { HELD, GRANTED, ASKING, OUTRANKED, UNFIT } standing;
static const char *const STANDING_WORDS[] = {"held",      "granted", "asking",
                                             "outranked", "unfit",   NULL};

typedef struct claim {
    name role;
    standing standing;
    bool asked;     /* since the last ballot */
    int since;      /* when it was granted */
    agent_id rival; /* who has the place that it wanted */
    uint64_t scope; /* the one it was last counted in */
} claim;

typedef struct claimant {
    ARRAY(claim) claims;
} claimant;

typedef struct ballot {
    name role;
    int closes;
} ballot;

typedef struct candidate {
    agent_id id;
    claim *claim;
    double fitness;
} candidate;

struct roles {
    world *world;
    senses *senses;
    const callbacks *scripts;
    const role_rules *rules;
    ARRAY(claimant) slots;
    ARRAY(ballot) ballots;
    ARRAY(candidate) candidates;
};

roles *roles_create(world *w, senses *perception, const callbacks *scripts) {
    roles *r = NEW(w->memory, roles);
    *r = (roles){.world = w, .senses = perception, .scripts = scripts};
    return r;
}

/* NULL for a role that a reload has taken away. */
static const role_def *def_of(const roles *r, name role) {
    int index = value_index(r->rules->list, role);
    return index < 0 ? NULL : &r->rules->defs[index];
}

static claim *find_claim(const roles *r, int slot, name role) {
    ARRAY_EACH (claim, each, &r->slots.items[slot].claims)
        if (each->role == role) return each;
    return NULL;
}

static void drop_claim(roles *r, int slot, const claim *dropped) {
    claimant *own = &r->slots.items[slot];
    array_remove(&own->claims, (int)(dropped - own->claims.items));
}

static claim *make_claim(roles *r, int slot, name role) {
    claim *found = find_claim(r, slot, role);
    if (found) return found;
    claimant *own = &r->slots.items[slot];
    array_push(r->world->memory, &own->claims, (claim){.role = role, .standing = ASKING});
    return &own->claims.items[own->claims.count - 1];
}

static uint64_t mix_name(uint64_t hash, name text) {
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash;
}

/* Agents compete for a role's places only with those that have the same key. */
static uint64_t scope_key(const roles *r, agent_id id, const role_def *def) {
    const agent *a = world_agent(r->world, id);
    uint64_t side = mix_name(HASH_START, a->faction);
    switch (def->scope) {
    case SCOPE_SQUAD: return mix_name(side, a->squad);
    case SCOPE_GROUP: {
        const group *area = places_group_at(&r->world->places, world_body(r->world, id)->position);
        return mix_name(side, area ? area->name : NULL);
    }
    case SCOPE_DISTURBANCE: {
        const interest *current = senses_interest(r->senses, id);
        return side + (uint64_t)(current ? current->id : 0);
    }
    case SCOPE_PAIR: break;
    }
    return id < a->target ? (uint64_t)id << 32 | a->target : (uint64_t)a->target << 32 | id;
}

static void open_ballot(roles *r, name role) {
    ARRAY_EACH (const ballot, each, &r->ballots)
        if (each->role == role) return;
    array_push(r->world->memory, &r->ballots,
               (ballot){role, world_tick_in(r->world, def_of(r, role)->ballot)});
}

bool roles_ask(roles *r, agent_id id, name role, problem *reason) {
    claim *own = make_claim(r, slot_of(id), role);
    if (own->standing <= GRANTED && own->scope == scope_key(r, id, def_of(r, role))) return true;
    if (own->standing == GRANTED) own->standing = ASKING;
    own->asked = true;
    open_ballot(r, role);
    if (!reason) return false;
    if (own->standing == UNFIT) return problem_set(reason, NULL, 0, "unfit to be the %s", role);
    if (own->standing == OUTRANKED && world_has(r->world, own->rival))
        return problem_set(reason, NULL, 0, "%s is the %s", world_agent(r->world, own->rival)->name,
                           role);
    return problem_set(reason, NULL, 0, "has asked to be the %s", role);
}

void roles_take(roles *r, agent_id id, name role) {
    claim *own = make_claim(r, slot_of(id), role);
    own->standing = HELD;
    own->scope = scope_key(r, id, def_of(r, role));
}

name roles_held(const roles *r, agent_id id) {
    ARRAY_EACH (const claim, each, &r->slots.items[slot_of(id)].claims)
        if (each->standing == HELD) return each->role;
    return NULL;
}

void roles_release(roles *r, agent_id id) {
    name held = roles_held(r, id);
    if (held) drop_claim(r, slot_of(id), find_claim(r, slot_of(id), held));
}

bool roles_keep(roles *r, agent_id id, name role) {
    const claim *own = find_claim(r, slot_of(id), role);
    if (!own || own->standing != HELD) return false;
    if (own->scope != scope_key(r, id, def_of(r, role))) open_ballot(r, role);
    return true;
}

/* ---- Ballots ---- */

/* False if it is unfit. */
static bool test_fitness(const roles *r, const role_def *def, candidate *c) {
    if (!def->fitness) return true;
    reply answer =
        r->scripts->call(r->scripts->self, &(callback){def->fitness, c->id, .seat = SEAT_QUESTION,
                                                       .want = WANT_NUMBER});
    c->fitness = answer.number;
    return answer.yes;
}

static void gather_candidates(roles *r, name role, const role_def *def) {
    const world *w = r->world;
    r->candidates.count = 0;
    EACH_SLOT (slot, w) {
        candidate c = {w->agents.items[slot].id, find_claim(r, slot, role), 0};
        if (!c.claim) continue;
        bool asked = c.claim->asked, stale = w->tick - c.claim->since > ticks_from(def->ballot);
        c.claim->asked = false;
        if (c.claim->standing == GRANTED && stale) c.claim->standing = ASKING;
        if (c.claim->standing > GRANTED && !(asked && w->bodies.items[slot].alive)) {
            drop_claim(r, slot, c.claim);
            continue;
        }
        c.claim->scope = scope_key(r, c.id, def);
        bool fit = test_fitness(r, def, &c);
        if (c.claim->standing > GRANTED) c.claim->standing = fit ? ASKING : UNFIT;
        if (c.claim->standing != UNFIT) array_push(w->memory, &r->candidates, c);
    }
}

static int by_precedence(const void *left, const void *right) {
    const candidate *a = left, *b = right;
    if (a->claim->scope != b->claim->scope) return a->claim->scope < b->claim->scope ? -1 : 1;
    if (a->claim->standing != b->claim->standing)
        return a->claim->standing < b->claim->standing ? -1 : 1;
    if (a->fitness != b->fitness) return a->fitness > b->fitness ? -1 : 1;
    return slot_of(a->id) - slot_of(b->id);
}

static void close_ballot(roles *r, name role) {
    world *w = r->world;
    const role_def *def = def_of(r, role);
    if (!def) return;
    gather_candidates(r, role, def);
    if (r->candidates.count == 0) return;
    qsort(r->candidates.items, (size_t)r->candidates.count, sizeof(candidate), by_precedence);

    const candidate *first = r->candidates.items; /* of the scope being counted */
    ARRAY_EACH (const candidate, c, &r->candidates) {
        if (c->claim->scope != first->claim->scope) first = c;
        if (c - first >= def->cap) {
            c->claim->standing = OUTRANKED;
            c->claim->rival = def->cap > 0 ? first->id : NOBODY;
        } else if (c->claim->standing == ASKING) {
            c->claim->standing = GRANTED;
            c->claim->since = w->tick;
            world_post(w, (event){world_name(w, "role_granted"), role, .agent = c->id});
        }
    }
}

static void step(void *self) {
    roles *r = self;
    for (int i = 0; i < r->ballots.count; i++) {
        ballot due = r->ballots.items[i];
        if (due.closes > r->world->tick) continue;
        array_remove(&r->ballots, i--);
        close_ballot(r, due.role);
    }
}

/* ---- Rules and saving ---- */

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

static void adopt(void *self, const void *rules) {
    ((roles *)self)->rules = rules;
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    roles *r = self;
    array_extend(r->world->memory, &r->slots, slot_of(id) + 1);
    r->slots.items[slot_of(id)].claims.count = 0;
}

static const field CLAIM_FIELDS[] = {
    FIELD(claim, role, FIELD_NAME, .required = true),
    FIELD(claim, standing, FIELD_ENUM, .required = true, .words = STANDING_WORDS),
    FIELD(claim, asked, FIELD_BOOL),
    TICK_FIELD(claim, since),
    FIELD(claim, rival, FIELD_AGENT),
    FIELD(claim, scope, FIELD_BITS),
    END_OF_FIELDS,
};

static const field CLAIMS_FIELDS[] = {ARRAY_FIELD(claimant, claims, CLAIM_FIELDS), END_OF_FIELDS};

static const field BALLOT_FIELDS[] = {
    FIELD(ballot, role, FIELD_NAME, .required = true),
    TICK_FIELD(ballot, closes),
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
    return record_read_some(in, saved, ROLES_FIELDS, r) &&
           world_load_slots(r->world, in, value_get(saved, "claims"), CLAIMS_FIELDS, r->slots.items,
                            sizeof(claimant));
}

static void describe(void *self, agent_id id, writer *out) {
    ARRAY_EACH (const claim, each, &((const roles *)self)->slots.items[slot_of(id)].claims)
        write_string(out, each->role, STANDING_WORDS[each->standing]);
}

static const char *const EVENTS[] = {"role_granted", NULL};

const system_type ROLES_SYSTEM = {
    .name = "roles",
    .step = step,
    .save = save,
    .load = load,
    .describe = describe,
    .compile = compile,
    .adopt = adopt,
    .agent_added = agent_added,
    .events = EVENTS,
};
