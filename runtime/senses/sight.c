/* Sight: the cheap test of the shape first, then one ray with height, then the awareness meter. */
#include "base/trig.h"
#include "senses/internal.h"
#include "world/space.h"

#include <stdio.h>

/* Sums of fractions of a second must still reach a whole. */
static const double NEARLY_FULL = 1 - 1e-9;

typedef struct looker {
    senses *senses;
    perceiver *perceiver;
    const agent *agent;
    const body *body;
    vec2 gaze;
    double seconds; /* since it last looked */
    bool no_room;   /* for more company, in this look */
} looker;

static bool is_minded(const looker *l, agent_id who) {
    const world *w = l->senses->world;
    return world_has(w, who) && world_minds(w, l->agent, world_agent(w, who));
}

/* So many contacts are kept however old, and whether or not a script has asked for them. */
enum { KEPT_ANYWAY = 6 };

/* The contact that somebody new would replace: the one seen longest ago, of those that it need not
 * remember. A living enemy is never forgotten. -1 if there is none. */
static int spare_contact(const looker *l) {
    const world *w = l->senses->world;
    const perceiver *p = l->perceiver;
    int before = w->tick - (p->minds_company ? ticks_from(p->def->sight.remember) : 0), spare = -1;
    for (int i = 0; p->contacts.count >= KEPT_ANYWAY && i < p->contacts.count; i++) {
        const contact *each = &p->contacts.items[i];
        if (each->seen >= before || each->in_view_since || each->awareness > 0 ||
            (is_minded(l, each->who) && world_alive(w, each->who)))
            continue;
        before = each->seen;
        spare = i;
    }
    return spare;
}

static bool has_room_for_company(looker *l) {
    const perceiver *p = l->perceiver;
    if (p->minds_company || p->contacts.count < KEPT_ANYWAY) return true;
    l->no_room = l->no_room || spare_contact(l) < 0;
    return !l->no_room;
}

static contact *add_contact(const looker *l, agent_id who) {
    perceiver *p = l->perceiver;
    int spare = spare_contact(l);
    if (spare >= 0) array_remove(&p->contacts, spare);
    int index = contact_place(p, who);
    array_reserve(l->senses->world->memory, &p->contacts, KEPT_ANYWAY);
    array_insert(l->senses->world->memory, &p->contacts, index, (contact){.who = who});
    return &p->contacts.items[index];
}

/* The angle is measured as seen from above, since a gaze does not tilt. */
static bool in_shape(const perceiver *p, vec2 offset, double rise, vec2 gaze) {
    double distance = vec2_length(offset), ahead = vec2_dot(offset, gaze);
    double half =
        sight_half_angle(p, rise == 0 ? distance : sqrt(distance * distance + rise * rise));
    if (half >= 180) return true;
    if (half <= 0 || (ahead < 0 && half < 90)) return false;
    /* The cosine lies between the first terms of its series, which settles most cases. */
    double squared = half * half * (PI / 180) * (PI / 180), least = 1 - squared / 2;
    if (ahead < distance * least) return false;
    if (ahead > distance * (least + squared * squared / 24)) return true;
    return ahead >= distance * vec2_from_angle(half).x;
}

bool senses_has_eyes(const senses *s, agent_id id) {
    return s->slots.items[slot_of(id)].def->sight.range > 0;
}

double senses_sight_range(const senses *s, agent_id id) {
    return sight_range(&s->slots.items[slot_of(id)]);
}

double sight_range_at(const senses *s, agent_id id, place eye, vec2 gaze, place at) {
    const perceiver *p = &s->slots.items[slot_of(id)];
    const sight_def *def = &p->def->sight;
    double range = sight_range(p), light = lights_level(s->lights, at);
    if (light == 1 || lights_beam_covers(s->lights, id, eye, gaze, at)) return range;
    return clamp(range * (def->dark + (1 - def->dark) * light), def->close, range);
}

static bool is_lit_enough(const senses *s, agent_id id, place eye, vec2 gaze, place at) {
    return place_distance(eye, at) <= sight_range_at(s, id, eye, gaze, at);
}

bool senses_sight_covers(const senses *s, agent_id id, place eye, vec2 gaze, place at) {
    const perceiver *p = &s->slots.items[slot_of(id)];
    return sight_sieve_passes(&p->def->sight.sieve, sight_scale(p), place_sub(at, eye), gaze) &&
           in_shape(p, place_sub(at, eye), at.z - eye.z, gaze) &&
           is_lit_enough(s, id, eye, gaze, at) && !clouds_hide(s->clouds, eye, at);
}

bool senses_faces(const senses *s, agent_id id, place at, double height) {
    const perceiver *p = &s->slots.items[slot_of(id)];
    const body *b = world_body(s->world, id);
    return b->alive && sight_range(p) > 0 && place_distance(b->position, at) <= sight_range(p) &&
           in_shape(p, place_sub(at, b->position), at.z - b->position.z,
                    vec2_from_angle(b->gaze)) &&
           !clouds_hide(s->clouds, b->position, at) &&
           space_clear(s->world, (space_line){b->position, at, body_eye(b), height}, RAY_SIGHT);
}

bool senses_sees_thing(const senses *s, agent_id id, place at, double height) {
    const body *b = world_body(s->world, id);
    return senses_faces(s, id, at, height) &&
           is_lit_enough(s, id, b->position, vec2_from_angle(b->gaze), at);
}

double senses_dimness(const senses *s, agent_id id, agent_id other) {
    const curve *dimness = &s->slots.items[slot_of(id)].def->sight.dimness;
    if (!lights_matter(s->lights) || dimness->count == 0) return 1;
    const body *b = world_body(s->world, id);
    bool in_beam = lights_beam_covers(s->lights, id, b->position, vec2_from_angle(b->gaze),
                                      world_body(s->world, other)->position);
    return curve_at(dimness, in_beam ? 1 : lights_on_body(s->lights, other));
}

double senses_close_range(const senses *s, agent_id id) {
    return s->slots.items[slot_of(id)].def->sight.close;
}

bool senses_sees_close(const senses *s, agent_id id, place eye, place at) {
    double height = world_body(s->world, id)->def->eye;
    return space_clear(s->world, (space_line){eye, at, height, height}, RAY_CLOSE_SIGHT);
}

static bool ray_reaches(const looker *l, agent_id who, place at, double height) {
    const body *b = l->body;
    if (clouds_hide(l->senses->clouds, b->position, at)) return false;
    skulk_answer given = answers_find(l->senses->answers, l->agent->id, who);
    if (given) return given == SKULK_CLEAR;
    /* Nobody hides in the grass at one's feet. */
    if (place_distance(b->position, at) <= l->perceiver->def->sight.close)
        return senses_sees_close(l->senses, l->agent->id, b->position, at);
    return space_clear(l->senses->world, (space_line){b->position, at, body_eye(b), height},
                       RAY_SIGHT);
}

/* Above its feet. The dead lie on the floor. */
static double height_sought(const looker *l, const contact *known, const body *other, bool minded) {
    if (!other->alive)
        return other->def->crouched_chest / 2 - space_elevation(l->senses->world, other->position);
    bool head = !minded || l->perceiver->focus->combat || (known && known->detected);
    return head ? body_eye(other) : body_chest(other);
}

static void look_at_living(looker *l, agent_id who, const body *other, bool minded) {
    contact *known = find_contact(l->perceiver, who);
    if (!known && !minded && !has_room_for_company(l)) return;
    if (!ray_reaches(l, who, other->position, height_sought(l, known, other, minded))) return;
    if (!known) known = add_contact(l, who);
    known->seen = l->senses->world->tick;
    if (!known->in_view_since) known->in_view_since = known->seen;
    known->at = other->position;
    known->velocity = other->velocity;
}

static void look_at_body(const looker *l, agent_id who, const body *dead) {
    senses *s = l->senses;
    int id = interests_trail(s, who);
    if (interests_known(s, l->agent->id, id) ||
        !ray_reaches(l, who, dead->position, height_sought(l, NULL, dead, false)))
        return;
    senses_notice(s, l->agent->id,
                  (interest){id, l->perceiver->def->sight.body_priority, .lasting = true,
                             .kind = world_name(s->world, "body"), .at = dead->position,
                             .cause = who});
}

static bool is_hostile(const looker *l, int slot) {
    const world *w = l->senses->world;
    return world_relation(w, l->agent, &w->agents.items[slot]) == RELATION_HOSTILE;
}

/* Leaves in `near` those who pass every test but the ray. */
static void find_candidates(const looker *l, bool glancing) {
    senses *s = l->senses;
    const world *w = s->world;
    double range = sight_range(l->perceiver);
    int kept = s->near.count = 0;
    faction_set sought = glancing ? ALL_FACTIONS : world_minded(w, l->agent->id);
    if (range > 0) world_near_of(s->world, sought, l->body->position, range, &s->near);
    sight_sieve_apply(&l->perceiver->def->sight.sieve, sight_scale(l->perceiver), l->body->position,
                      l->gaze, &s->near);
    ARRAY_EACH (const neighbour, each, &s->near) {
        const body *b = &w->bodies.items[each->slot];
        if (!in_shape(l->perceiver, vec2_sub(each->position, place_xy(l->body->position)),
                      b->position.z - l->body->position.z, l->gaze))
            continue;
        const agent *other = &w->agents.items[each->slot];
        if (other == l->agent || b->kind == BODY_NONE || (!b->alive && is_hostile(l, each->slot)) ||
            (world_minds(w, l->agent, other) ? b->concealed : !glancing))
            continue;
        /* Darkness does not hide whoever holds a light. */
        if (is_lit_enough(s, l->agent->id, l->body->position, l->gaze, b->position) ||
            lights_on(s->lights, other->id))
            s->near.items[kept++] = *each;
    }
    s->near.count = kept;
}

static void scan(looker *l, bool glancing) {
    const world *w = l->senses->world;
    find_candidates(l, glancing);
    ARRAY_EACH (const neighbour, each, &l->senses->near) {
        agent_id who = w->agents.items[each->slot].id;
        const body *b = &w->bodies.items[each->slot];
        if (b->alive)
            look_at_living(l, who, b, is_minded(l, who));
        else
            look_at_body(l, who, b);
    }
}

static looker looker_in(senses *s, int slot) {
    const world *w = s->world;
    perceiver *p = &s->slots.items[slot];
    const body *b = &w->bodies.items[slot];
    return (looker){s,
                    p,
                    &w->agents.items[slot],
                    b,
                    vec2_from_angle(b->gaze),
                    .seconds = p->def->sight.look_period * TICK_SECONDS};
}

void senses_mind_company(senses *s, agent_id id) {
    const world *w = s->world;
    perceiver *p = &s->slots.items[slot_of(id)];
    if (p->minds_company || !world_alive(w, id)) return;
    p->minds_company = true;
    if (p->contacts.count < KEPT_ANYWAY) return; /* it has passed nobody over */
    looker l = looker_in(s, slot_of(id));
    find_candidates(&l, true);
    ARRAY_EACH (const neighbour, each, &s->near) {
        const body *b = &w->bodies.items[each->slot];
        if (b->alive && !is_minded(&l, w->agents.items[each->slot].id))
            look_at_living(&l, w->agents.items[each->slot].id, b, false);
    }
}

void senses_next_rays(senses *s, memory *owner, ray_list *rays) {
    const world *w = s->world;
    rays->count = 0;
    EACH_SLOT (slot, w) {
        perceiver *p = &s->slots.items[slot];
        if (!w->bodies.items[slot].alive || !world_turn_of(w, slot + 1, p->def->sight.look_period))
            continue;
        looker l = looker_in(s, slot);
        find_candidates(&l, world_turn_of(w, slot + 1, p->def->sight.glance_period));
        ARRAY_EACH (const neighbour, each, &s->near) {
            agent_id who = w->agents.items[each->slot].id;
            const body *b = &w->bodies.items[each->slot];
            array_push(owner, rays,
                       (skulk_ray){sizeof(skulk_ray),
                                   {l.agent->id},
                                   {who},
                                   {l.body->position.x, l.body->position.y},
                                   {b->position.x, b->position.y},
                                   l.body->position.z + body_eye(l.body),
                                   b->position.z + height_sought(&l, find_contact(p, who), b,
                                                                 is_minded(&l, who))});
        }
    }
}

static void send_word(const looker *l, const char *kind, const contact *about) {
    world *w = l->senses->world;
    world_post(w, (event){world_name(w, kind), .agent = l->agent->id, .other = about->who,
                          .at = about->at});
}

static void unspot(const looker *l, contact *known) {
    if (known->spotted) send_word(l, "lost_sight", known);
    known->spotted = false;
}

static void grow_aware(const looker *l, contact *seen, double factor) {
    const perceiver *p = l->perceiver;
    const sight_def *def = &p->def->sight;
    world *w = l->senses->world;
    bool hostile = is_hostile(l, slot_of(seen->who));
    int in_view = w->tick - seen->in_view_since;
    double needed = def->reaction;
    if (!p->focus->combat && !seen->detected) {
        double distance = place_distance(l->body->position, seen->at);
        double slowness = p->focus->notice * p->temper->notice;
        slowness *= senses_dimness(l->senses, l->agent->id, seen->who);
        needed = max_of(needed, curve_at(&def->notice_time, distance) * slowness);
    }
    if (in_view > 0) seen->awareness += factor * l->seconds / max_of(needed, TICK_SECONDS);
    if (seen->awareness >= NEARLY_FULL) {
        if (!seen->detected && !hostile) send_word(l, "noticed", seen);
        seen->awareness = 1;
        seen->detected = true;
    }
    if (!hostile) {
        unspot(l, seen);
        return;
    }
    if (!seen->spotted && seen->awareness == 1 && in_view >= ticks_from(def->reaction)) {
        seen->spotted = true;
        send_word(l, "spotted", seen);
    }
    if (seen->spotted) array_push(w->memory, &l->senses->sightings, (sighting){l->agent->id, seen});
}

/* Of one who is out of view, or who gives it no cause for concern. */
static void grow_unaware(const looker *l, contact *unseen) {
    unspot(l, unseen);
    if (unseen->seen != l->senses->world->tick) unseen->in_view_since = 0;
    unseen->awareness -= l->seconds / l->perceiver->def->sight.forget_time;
    if (unseen->awareness > 0) return;
    unseen->awareness = 0;
    unseen->detected = false;
}

void sight_forget(senses *s, int slot, agent_id removed) {
    perceiver *p = &s->slots.items[slot];
    const contact *known = find_contact(p, removed);
    if (!known) return;
    if (known->spotted)
        send_word(&(looker){s, .agent = &s->world->agents.items[slot]}, "lost_sight", known);
    array_remove(&p->contacts, (int)(known - p->contacts.items));
}

/* After a scan by the watched agent. */
static void begin_appraisals(const looker *l) {
    senses *s = l->senses;
    s->appraiser = l->agent->id;
    s->appraisals.count = 0;
    ARRAY_EACH (const neighbour, each, &s->near) {
        agent_id who = s->world->agents.items[each->slot].id;
        array_push(s->world->memory, &s->appraisals,
                   (appraisal){who, answers_find(s->answers, s->appraiser, who), .factor = NAN});
    }
}

static appraisal *find_appraisal(const senses *s, agent_id id, agent_id other) {
    if (id != s->world->watched || id != s->appraiser) return NULL;
    ARRAY_EACH (appraisal, each, &s->appraisals)
        if (each->who == other) return each;
    return NULL;
}

const appraisal *senses_appraisal(const senses *s, agent_id id, agent_id other) {
    return find_appraisal(s, id, other);
}

static double appraise(const senses *s, agent_id id, agent_id other) {
    appraisal *noted = find_appraisal(s, id, other);
    const char *reason = NULL;
    double factor = senses_notice_factor(s, id, other, noted ? &reason : NULL);
    if (noted) {
        noted->factor = factor;
        snprintf(noted->reason, sizeof noted->reason, "%s", reason ? reason : "");
    }
    return factor;
}

void sight_look(senses *s, int slot) {
    const world *w = s->world;
    perceiver *p = &s->slots.items[slot];
    looker l = looker_in(s, slot);
    if (p->trail.dead) p->trail = (trail){0}; /* It has come round, so its next fall is news. */
    /* Friends and bodies matter less than enemies, and there are more of them. */
    bool glancing = world_turn_of(w, slot, p->def->sight.glance_period);
    scan(&l, glancing);
    if (l.agent->id == w->watched)
        begin_appraisals(&l);
    else if (l.agent->id == s->appraiser)
        s->appraiser = NOBODY;

    ARRAY_EACH (contact, each, &p->contacts) {
        if (!each->in_view_since && each->awareness == 0) continue;
        bool minded = is_minded(&l, each->who), in_view = each->seen == w->tick;
        double factor = minded && in_view;
        if (factor > 0 && world_is_suspicious(w, l.agent))
            factor = appraise(s, l.agent->id, each->who);
        if (factor > 0)
            grow_aware(&l, each, factor);
        else if (minded || glancing || each->awareness > 0)
            grow_unaware(&l, each);
    }

    const contact *threat = senses_threat(s, l.agent->id);
    if (threat && threat->in_view_since && threat->awareness >= p->def->sight.glimpse &&
        !(threat->spotted && p->focus->ignores.spotted) &&
        (!world_is_suspicious(w, l.agent) ||
         senses_notice_factor(s, l.agent->id, threat->who, NULL) > 0))
        senses_notice(s, l.agent->id,
                      (interest){interests_trail(s, threat->who), p->def->sight.priority,
                                 .kind = world_name(w, "sighting"), .at = threat->at,
                                 .cause = threat->who});
}

double senses_range_toward(const senses *s, agent_id id, place at) {
    const body *b = world_body(s->world, id);
    return sight_range_at(s, id, b->position, vec2_from_angle(b->gaze), at);
}

const char *senses_why_unseen(senses *s, agent_id id, agent_id other) {
    const world *w = s->world;
    perceiver *p = &s->slots.items[slot_of(id)];
    const body *own = world_body(w, id), *b = world_body(w, other);
    looker l = {s, p, world_agent(w, id), own, .gaze = vec2_from_angle(own->gaze)};
    bool minded = is_minded(&l, other);
    if (sight_range(p) <= 0) return "it is blind";
    if (b->kind == BODY_NONE || (minded && b->concealed)) return "invisible";
    if (place_distance(own->position, b->position) > sight_range(p)) return "out of range";
    if (!in_shape(p, place_sub(b->position, own->position), b->position.z - own->position.z,
                  l.gaze))
        return "outside the angle of view";
    if (!is_lit_enough(s, id, own->position, l.gaze, b->position) && !lights_on(s->lights, other))
        return TOO_DARK;
    if (clouds_hide(s->clouds, own->position, b->position)) return "hidden by a cloud";
    const appraisal *latest = find_appraisal(s, id, other);
    skulk_answer given = answers_find(s->answers, id, other);
    if (!given && latest) given = latest->ray;
    if (given) return given == SKULK_CLEAR ? NULL : "behind something of the game's";
    if (ray_reaches(&l, other, b->position, height_sought(&l, find_contact(p, other), b, minded)))
        return NULL;
    if (space_wall_between(w, own->position, b->position))
        return world_grid_at(w, own->position) == world_grid_at(w, b->position)
                   ? "behind a wall"
                   : "behind a floor or a wall";
    return "behind low cover or grass";
}
