#include "tactics/courtesy.h"

#include "base/span.h"
#include "movement/traveller.h"
#include "tactics/lane.h"
#include "world/rules.h"
#include "world/spatial.h"

/* Metres. Whoever has left a lane goes on to CLEAR beyond its edge, and comes no nearer again. */
static const double CLEAR = 0.15, IN_PLACE = 0.08;
static const double LONGEST_RETURN = 40;
static const double FEW_STEPS = 1.5; /* which it takes without turning */

/* Metres to the side, for each metre ahead, at which a wall is taken to stop every shot. */
static const double STRAY = 0.1;

/* Metres a second at which a player counts as walking. */
static const double WALKING = 0.3;

/* An archetype's `courtesy`. scripts/defaults.lua explains each field. */
typedef struct courtesy_def {
    bool path, line_of_fire;
    double look_ahead, foresight, margin, flare, retreat, detour, speed, linger, return_speed;
} courtesy_def;

struct courtesy {
    world *world;
    steering *steering;
    weapons *weapons;
    reach *walks;
    const inputs *hands;
    const courtesy_def *rules; /* by archetype */
    ARRAY(agent_id) players;   /* a cache, in order of slot... */
    bool players_known;        /* ...which holds while this does */
    neighbour_list near;
};

/* One lane of one player, and one ally. */
typedef struct meeting {
    agent_id player, ally;
    excursion_cause cause;
    lane strip;
    double pace;  /* of the player along the lane */
    double slope; /* the metres that it rises in each */
} meeting;

courtesy *courtesy_create(const battlefield *scene, steering *s, reach *walks,
                          const inputs *hands) {
    courtesy *all = NEW(scene->world->memory, courtesy);
    *all = (courtesy){.world = scene->world,
                      .steering = s,
                      .weapons = scene->weapons,
                      .walks = walks,
                      .hands = hands};
    return all;
}

static const courtesy_def *manners_of(const courtesy *all, agent_id id) {
    return &all->rules[world_agent(all->world, id)->archetype_index];
}

static traveller *traveller_of(const courtesy *all, agent_id id) {
    return &all->steering->travellers.items[slot_of(id)];
}

static excursion *excursion_of(const courtesy *all, agent_id id) {
    ARRAY_EACH (excursion, each, &all->steering->excursions)
        if (each->agent == id) return each;
    return NULL;
}

static bool can_be_moved(const courtesy *all, agent_id id) {
    const body *b = world_body(all->world, id);
    return b->alive && b->kind == BODY_MOBILE && !b->hosted && !b->towed &&
           !inputs_of(all->hands, id)->present &&
           traveller_of(all, id)->overruled != HINDRANCE_IN_HAZARD;
}

/* ---- Moving an ally ---- */

static void set_velocity(courtesy *all, agent_id id, vec2 velocity) {
    traveller *t = traveller_of(all, id);
    steering_overrule(all->steering, id, velocity, HINDRANCE_PLAYER);
    t->coast_ticks = 0;
}

static void head_for(courtesy *all, agent_id id, place goal, double speed) {
    const body *b = world_body(all->world, id);
    const traveller *t = traveller_of(all, id);
    vec2 way = place_sub(goal, b->position);
    double metres = vec2_length(way);
    set_velocity(all, id,
                 vec2_scale(vec2_unit(way), min_of(speed, sqrt(b->def->acceleration * metres))));
    if (metres < FEW_STEPS || t->face.kind != AIM_AHEAD) return;
    intent *wanted = &all->world->intents.items[slot_of(id)];
    wanted->facing = vec2_angle(way);
    if (t->look.kind == AIM_AHEAD) wanted->gaze = wanted->facing;
}

/* Notes that the player still needs the room, and tells the scripts if that is news. */
static void give_room(courtesy *all, const meeting *m) {
    world *w = all->world;
    excursion *trip = excursion_of(all, m->ally);
    place at = world_body(w, m->ally)->position;
    /* One who is in both lanes gives the line of fire as its reason. */
    bool news = !trip || trip->ends <= w->tick ||
                (trip->cause == EXCURSION_PATH && m->cause == EXCURSION_LINE_OF_FIRE);
    if (news)
        world_post(w, (event){world_name(w, "making_way"), world_name(w, EXCURSION_WORDS[m->cause]),
                              m->ally, m->player, .at = at});
    if (!trip) {
        array_push(w->memory, &all->steering->excursions,
                   (excursion){.agent = m->ally, .home = at, .returns = true});
        trip = excursion_of(all, m->ally);
    }
    if (news) trip->cause = m->cause;
    trip->ends = world_tick_in(w, manners_of(all, m->ally)->linger + TICK_SECONDS);
}

static void leave_lane(courtesy *all, const meeting *m, const bystander *who) {
    const courtesy_def *how = manners_of(all, m->ally);
    bool aimed_at = m->cause == EXCURSION_LINE_OF_FIRE;
    place next = lane_way_out(&m->strip, who, CLEAR, how->retreat, aimed_at ? how->detour : 0);
    give_room(all, m);
    head_for(all, m->ally, next, max_of(how->speed, m->pace));
}

/* Goes round behind the player, if its path leads across the line and that is not far. */
static bool go_round(courtesy *all, const meeting *m, const bystander *who) {
    const traveller *t = traveller_of(all, m->ally);
    if (m->cause != EXCURSION_LINE_OF_FIRE || t->status != TRAVEL_GOING || !has_path(t))
        return false;
    place corner = place_at(t->path.corner, who->at.z), next;
    if (!lane_parts(&m->strip, who->at, corner) || lane_holds(&m->strip, corner, 0) ||
        place_distance(who->at, m->strip.from) > manners_of(all, m->ally)->detour ||
        !lane_way_round(&m->strip, who, CLEAR, &next))
        return false;
    give_room(all, m);
    head_for(all, m->ally, next, max_of(t->goal.speed, manners_of(all, m->ally)->return_speed));
    return true;
}

static void keep_out(courtesy *all, const meeting *m, const bystander *who) {
    const body *b = world_body(all->world, m->ally);
    vec2 wanted = all->world->intents.items[slot_of(m->ally)].velocity;
    double braking = vec2_length(b->velocity) / b->def->acceleration + 2 * TICK_SECONDS;
    place soon = place_along(who->at, wanted, braking);
    if (!lane_holds(&m->strip, soon, CLEAR) && !lane_parts(&m->strip, who->at, soon)) return;
    vec2 allowed = lane_skirt(&m->strip, who->at, wanted);
    if (allowed.x == wanted.x && allowed.y == wanted.y) return;
    give_room(all, m);
    set_velocity(all, m->ally, allowed);
}

/* One that a wall hides from the player is in nobody's way, unless it steps out. */
static void stay_behind_wall(courtesy *all, const meeting *m, const bystander *who) {
    vec2 wanted = all->world->intents.items[slot_of(m->ally)].velocity;
    double braking = vec2_dot(wanted, wanted) / world_body(all->world, m->ally)->def->acceleration;
    place soon = place_along(who->at, vec2_unit(wanted), braking / 2 + CLEAR);
    if (m->cause != EXCURSION_LINE_OF_FIRE || !lane_holds(&m->strip, soon, 0) ||
        space_wall_between(all->world, m->strip.from, soon))
        return;
    give_room(all, m);
    set_velocity(all, m->ally, (vec2){0, 0});
}

static void meet(courtesy *all, meeting m) {
    const world *w = all->world;
    const courtesy_def *how = manners_of(all, m.ally);
    const body *b = world_body(w, m.ally), *player = world_body(w, m.player);
    bystander who = {w, b->position, bulk_of(w, m.ally)};
    m.strip.width = who.size.radius + how->margin;
    if (m.cause == EXCURSION_PATH) {
        /* One that is keeping ahead is not in the way. */
        vec2 wanted = w->intents.items[slot_of(m.ally)].velocity;
        if (!how->path || vec2_dot(wanted, m.strip.ahead) >= m.pace) return;
        m.strip.width = who.size.radius + player->def->radius;
        m.strip.length =
            min_of(m.strip.length, how->look_ahead + how->foresight * m.pace) + m.strip.width;
    } else {
        if (!how->line_of_fire) return;
        m.strip.flare = how->flare;
    }
    excursion *trip = excursion_of(all, m.ally);
    if (trip && lane_holds(&m.strip, trip->home, CLEAR))
        trip->ends = world_tick_in(w, how->linger + TICK_SECONDS);
    if (space_wall_between(w, player->position, who.at))
        stay_behind_wall(all, &m, &who);
    else if (lane_holds(&m.strip, who.at, 0))
        leave_lane(all, &m, &who);
    else if (!go_round(all, &m, &who))
        keep_out(all, &m, &who);
}

/* ---- The lanes of a player ---- */

/* A lane passes over and under those on other floors. */
static bool is_level_with(const meeting *m, const body *b) {
    double along = vec2_dot(place_sub(b->position, m->strip.from), m->strip.ahead);
    return fabs(b->position.z - m->strip.from.z - m->slope * along) < b->def->eye;
}

static void clear_lane(courtesy *all, meeting m) {
    world *w = all->world;
    double half = m.strip.length / 2;
    world_near(w, place_along(m.strip.from, m.strip.ahead, half), half + 2 * WIDEST_RADIUS,
               &all->near);
    ARRAY_EACH (const neighbour, each, &all->near) {
        m.ally = w->agents.items[each->slot].id;
        if (world_are_comrades(w, m.ally, m.player) && can_be_moved(all, m.ally) &&
            is_level_with(&m, world_body(w, m.ally)))
            meet(all, m);
    }
}

static void clear_path(courtesy *all, agent_id player) {
    enum { FARTHEST = 8 }; /* metres */
    const world *w = all->world;
    const body *b = world_body(w, player);
    vec2 wanted = w->intents.items[slot_of(player)].velocity;
    if (b->hosted && vec2_length(wanted) < WALKING) wanted = b->velocity;
    double pace = vec2_length(wanted), radius = b->def->radius;
    if (pace < WALKING || b->kind == BODY_CROSSING) return;
    /* Pressed against a wall, it goes along it. */
    place step = place_along(b->position, wanted, radius / pace);
    vec2 slid = place_sub(space_slide(w, b->position, step, bulk_of(w, player)), b->position);
    if (vec2_length(slid) < radius / 4) return;
    lane strip = {.from = b->position, .ahead = vec2_unit(slid), .length = FARTHEST};
    clear_lane(all, (meeting){player, NOBODY, EXCURSION_PATH, strip, pace, 0});
}

static void clear_line_of_fire(courtesy *all, const line_of_fire *line) {
    const world *w = all->world;
    const body *b = world_body(w, line->shooter);
    weapon_state gun;
    vec2 ahead = vec2_unit(place_sub(line->to, line->from));
    if (!weapons_held(all->weapons, line->shooter, &gun) || (ahead.x == 0 && ahead.y == 0)) return;
    /* A shot flies on past what it was aimed at, and one that strays may miss a corner. */
    lane strip = {.from = line->from, .ahead = ahead};
    double slope = (line->to.z - line->from.z) / vec2_length(place_sub(line->to, line->from));
    for (int side = -1; side <= 1; side++) {
        place end =
            place_along(line->from, vec2_along(ahead, vec2_right(ahead), side * STRAY), gun.range);
        end.z += slope * gun.range;
        double share =
            space_reach(w, (space_line){line->from, end, b->def->chest, b->def->chest}, RAY_SHOT);
        strip.length = max_of(strip.length, share * gun.range);
    }
    clear_lane(all, (meeting){line->shooter, NOBODY, EXCURSION_LINE_OF_FIRE, strip, 0, slope});
}

/* ---- Going back ---- */

static bool passes_a_player(const courtesy *all, const body *b, place to) {
    ARRAY_EACH (const agent_id, id, &all->players) {
        const body *player = world_body(all->world, *id);
        bool ahead =
            vec2_dot(place_sub(player->position, b->position), place_sub(to, b->position)) > 0;
        if (player->alive && ahead &&
            span_distance((span){b->position, to}, player->position) <
                b->def->radius + player->def->radius)
            return true;
    }
    return false;
}

/* Whether it has come up against somebody who stands in its place. */
static bool is_taken(const courtesy *all, const excursion *trip) {
    const body *b = world_body(all->world, trip->agent);
    nearby others;
    proximity_within(all->steering->proximity, slot_of(trip->agent), CLEAR, &others);
    for (int i = 0; i < others.count; i++) {
        const body *other = &all->world->bodies.items[others.bodies[i].slot];
        if (place_distance(other->position, trip->home) < b->def->radius + other->def->radius &&
            !excursion_of(all, all->world->agents.items[others.bodies[i].slot].id))
            return true;
    }
    return false;
}

/* False once the excursion is over. */
static bool go_back(courtesy *all, excursion *trip) {
    const world *w = all->world;
    if (!world_has(w, trip->agent) || !can_be_moved(all, trip->agent)) return false;
    const traveller *t = traveller_of(all, trip->agent);
    const body *b = world_body(w, trip->agent);
    /* Its scripts have somewhere else for it to be. */
    if (t->status == TRAVEL_GOING || (t->driven && vec2_length(t->drive) > 0))
        trip->returns = false;
    if (w->tick < trip->ends) return true;
    if (!trip->returns || place_distance(b->position, trip->home) < IN_PLACE) return false;
    place next = trip->home;
    if (!space_can_slide(w, b->position, next, bulk_of(w, trip->agent))) {
        const itinerary *way = reach_path(all->walks, trip->agent, next, LONGEST_RETURN);
        if (!way || way->count < 2 || way->items[1].link) return false;
        next = way->items[1].at;
    }
    if (passes_a_player(all, b, next)) return true;
    head_for(all, trip->agent, next, manners_of(all, trip->agent)->return_speed);
    return !is_taken(all, trip);
}

/* ---- The system ---- */

static void find_players(courtesy *all) {
    const world *w = all->world;
    all->players.count = 0;
    EACH_SLOT (slot, w)
        if (world_archetype(w, w->agents.items[slot].id)->playable)
            array_push(w->memory, &all->players, w->agents.items[slot].id);
    all->players_known = true;
}

static void step(void *self) {
    courtesy *all = self;
    const world *w = all->world;
    if (!all->players_known) find_players(all);
    for (int i = all->steering->excursions.count - 1; i >= 0; i--)
        if (!go_back(all, &all->steering->excursions.items[i]))
            array_remove(&all->steering->excursions, i);
    ARRAY_EACH (const agent_id, id, &all->players)
        if (world_alive(w, *id)) clear_path(all, *id);
    int count;
    const line_of_fire *lines = weapons_lines_of_fire(all->weapons, &count);
    for (int i = 0; i < count; i++)
        if (world_archetype(w, lines[i].shooter)->playable) clear_line_of_fire(all, &lines[i]);
}

const char *courtesy_reason(const courtesy *all, agent_id id) {
    const excursion *trip = excursion_of(all, id);
    if (!trip) return NULL;
    if (trip->ends <= all->world->tick) return "going back to its place";
    return trip->cause == EXCURSION_PATH ? "out of the player's path" : "out of the player's aim";
}

static void describe(void *self, agent_id id, writer *out) {
    const char *reason = courtesy_reason(self, id);
    if (reason) write_string(out, "making_way", reason);
}

/* Scripts that have no `courtesy`, such as those stored in a recording, make way for nobody. */
static const field FIELDS[] = {
    FIELD(courtesy_def, path, FIELD_BOOL),
    FIELD(courtesy_def, line_of_fire, FIELD_BOOL),
    FIELD(courtesy_def, look_ahead, FIELD_NUMBER, .min = 0, .max = 4),
    FIELD(courtesy_def, foresight, FIELD_NUMBER, .min = 0, .max = 2),
    FIELD(courtesy_def, margin, FIELD_NUMBER, .min = 0, .max = 2),
    FIELD(courtesy_def, flare, FIELD_NUMBER, .min = 0, .max = 0.2),
    FIELD(courtesy_def, retreat, FIELD_NUMBER, .min = 0, .max = 20),
    FIELD(courtesy_def, detour, FIELD_NUMBER, .min = 0, .max = 20),
    FIELD(courtesy_def, speed, FIELD_NUMBER, .fallback = 3, .min = 0.1, .max = 20),
    FIELD(courtesy_def, linger, FIELD_NUMBER, .min = 0, .max = 600),
    FIELD(courtesy_def, return_speed, FIELD_NUMBER, .fallback = 1.4, .min = 0.1, .max = 20),
    END_OF_FIELDS,
};

static const void *compile(void *self, const definitions *scripts) {
    (void)self;
    return definitions_read_each(scripts, scripts->archetypes, "courtesy", FIELDS,
                                 sizeof(courtesy_def));
}

static void adopt(void *self, const void *rules) {
    courtesy *all = self;
    all->rules = rules;
    all->players_known = false;
}

static void agent_added(void *self, agent_id id, const spawn *from) {
    (void)from;
    courtesy *all = self;
    if (world_archetype(all->world, id)->playable) all->players_known = false;
}

static void agent_moved(void *self, agent_id id) {
    excursion *trip = excursion_of(self, id);
    if (trip) trip->returns = false;
}

static void agent_removed(void *self, agent_id id) {
    agent_added(self, id, NULL);
}

static bool load(void *self, const reader *in, const value *saved) {
    (void)in, (void)saved; /* steering keeps the excursions */
    ((courtesy *)self)->players_known = false;
    return true;
}

static const char *const ARCHETYPE_KEYS[] = {"courtesy", NULL};
static const char *const EVENTS[] = {"making_way", NULL};

const system_type COURTESY_SYSTEM = {
    .name = "courtesy",
    .step = step,
    .load = load,
    .describe = describe,
    .compile = compile,
    .adopt = adopt,
    .archetype_keys = ARCHETYPE_KEYS,
    .agent_added = agent_added,
    .agent_moved = agent_moved,
    .agent_removed = agent_removed,
    .events = EVENTS,
};
