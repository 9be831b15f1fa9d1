/* Where shots go: what stops them, whom they hurt, and whom they might. A shot is a line that takes
 * no time, and every body is as wide a target as its radius, however it stands. */
#include "combat/armory.h"
#include "combat/harm.h"
#include "world/agents.h"
#include "world/lamps.h"
#include "world/space.h"
#include "world/traces.h"

/* Metres beyond a shot's line, or its cone, within which to look for bodies that it concerns. It
 * covers the widest body, and an ally's run toward the line. */
static const double SEARCH_MARGIN = 6;

/* Distances along one are measured across the ground. */
typedef struct trajectory {
    place from;
    vec2 direction;
    double muzzle; /* above `from`, and as much above the place that is aimed at... */
    double aimed;  /* ...which is this far off */
    double slope;
} trajectory;

/* In metres: the least distance that gives a slope, and the top of a head above its eyes. */
static const double POINT_BLANK = 0.05, CROWN = 0.2;

/* To shoot downward, as over a railing, a gun comes up to the eye. */
static place firing_place(const body *shooter, place aim) {
    place from = shooter->position;
    from.z += (body_eye(shooter) - body_chest(shooter)) * clamp(from.z - aim.z, 0, 1);
    return from;
}

space_line weapons_line_between(const body_def *def, place from, place to) {
    return (space_line){firing_place(&(body){from, .def = def}, to), to, def->chest, def->chest};
}

static trajectory trajectory_to(const body *shooter, place aim) {
    vec2 offset = place_sub(aim, shooter->position);
    place from = firing_place(shooter, aim);
    double aimed = vec2_length(offset), rise = aim.z - from.z;
    if (rise != 0) aimed = max_of(aimed, POINT_BLANK);
    vec2 direction =
        offset.x != 0 || offset.y != 0 ? vec2_unit(offset) : vec2_from_angle(shooter->facing);
    return (trajectory){from, direction, body_chest(shooter), aimed, rise != 0 ? rise / aimed : 0};
}

static place point_on(const trajectory *path, double distance) {
    place at = place_along(path->from, path->direction, distance);
    at.z += path->slope * distance;
    return at;
}

/* The metres flown for each across the ground. */
static double stretch_of(const trajectory *path) {
    return sqrt(1 + path->slope * path->slope);
}

/* A place as metres along the path, and metres to its right. */
static vec2 seen_from(const trajectory *path, place at) {
    vec2 offset = place_sub(at, path->from);
    return (vec2){vec2_dot(offset, path->direction), vec2_cross(path->direction, offset)};
}

static space_line line_to(const trajectory *path, place at) {
    return (space_line){path->from, at, path->muzzle, path->muzzle};
}

/* How far it goes before a cell or the ground stops it. */
static double free_flight(const world *w, const trajectory *path, double range) {
    double across = range / stretch_of(path);
    if (!w->storeys && path->slope < 0)
        across = clamp((path->from.z + path->muzzle) / -path->slope, 0, across);
    return across * space_reach(w, line_to(path, point_on(path, across)), RAY_SHOT);
}

/* Whether it is at the height of a body anywhere within `half` of abreast of that. Those who stand
 * level with the shooter are hit however short they are. */
static bool is_at_height_of(const trajectory *path, const body *b, double half) {
    double above_feet =
        point_on(path, seen_from(path, b->position).x).z + path->muzzle - b->position.z;
    double leeway = fabs(path->slope) * half;
    return above_feet >= -leeway &&
           above_feet <= max_of(b->def->eye, path->muzzle) + CROWN + leeway;
}

/* Lists in `near` all who may be within `width` of the first `length` of a path. */
static void gather(world *w, const trajectory *path, double length, double width,
                   neighbour_list *near) {
    world_near(w, point_on(path, length / 2 / stretch_of(path)), length / 2 + width + SEARCH_MARGIN,
               near);
}

/* NULL for the shooter itself, and for whoever cannot be hit. */
static const body *target_in(const world *w, int slot, agent_id shooter) {
    const body *b = &w->bodies.items[slot];
    return b->alive && b->kind != BODY_NONE && slot != slot_of(shooter) ? b : NULL;
}

/* Allies, and bystanders: neutrals other than the one that is aimed at. */
static bool is_spared(const world *w, agent_id shooter, int slot, const trajectory *path) {
    const body *b = &w->bodies.items[slot];
    relation footing = world_relation(w, world_agent(w, shooter), &w->agents.items[slot]);
    return footing == RELATION_ALLY ||
           (footing == RELATION_NEUTRAL &&
            place_distance(b->position, point_on(path, path->aimed)) > b->def->radius);
}

/* ---- Cover ---- */

/* Metres from a crouching body to what shelters it from a muzzle; INFINITY if nothing does. */
static double shelter_distance(const world *w, const body *crouched, double cover_reach,
                               place threat, double muzzle) {
    place at = crouched->position;
    vec2 offset = vec2_limit(place_sub(threat, at), cover_reach);
    /* Whoever is above it can go for the head. */
    double rise = threat.z - at.z, apart = max_of(vec2_length(place_sub(threat, at)), POINT_BLANK);
    double low = crouched->def->crouched_chest;
    low += (crouched->def->crouched_eye - low) * clamp(rise, 0, 1);
    space_line near = {at, place_add(at, offset), low, low + rise * vec2_length(offset) / apart};
    double share = space_reach(w, near, RAY_SHOT);
    if (share < 1) return share * vec2_length(offset);
    /* Farther off, only what would stop a shot at a standing chest counts. */
    share = space_reach(w, (space_line){at, threat, crouched->def->chest, muzzle}, RAY_SHOT);
    return share < 1 ? share * vec2_length(place_sub(threat, at)) : INFINITY;
}

static double cover_reach_of(const world *w, const body_def *def) {
    const value *archetype = value_first(w->rules->archetype_list);
    for (int i = 0; archetype->next && &w->rules->archetypes[i].body != def; i++)
        archetype = archetype->next;
    return value_number(value_get(value_get(archetype, "shooting"), "cover_reach"));
}

bool weapons_sheltered(const world *w, const body_def *def, place at, place threat) {
    body crouched = {.position = at, .def = def};
    return isfinite(shelter_distance(w, &crouched, cover_reach_of(w, def), threat, def->chest));
}

/* ---- Before a shot ---- */

static const double SHOULDER_ROOM = 0.15; /* metres */

/* One who is on a link may be about to climb or drop a metre, into the line. */
static bool is_about_at_height_of(const trajectory *path, const body *b, double half) {
    if (b->kind != BODY_CROSSING) return is_at_height_of(path, b, half);
    for (int metres = -1; metres <= 1; metres++) {
        body moved = *b;
        moved.position.z += metres;
        if (is_at_height_of(path, &moved, half)) return true;
    }
    return false;
}

/* Whether an ally is in the cone of a shot, or is about to be. `slope` is the cone's. */
static bool is_at_risk(const trajectory *path, double length, double slope, const body *ally,
                       const shooting_def *care) {
    vec2 now = seen_from(path, ally->position);
    vec2 soon = seen_from(path, place_along(ally->position, ally->velocity, care->ally_lead));
    double room = ally->def->radius + care->ally_margin, farthest = max_of(now.x, soon.x);
    if (!is_about_at_height_of(path, ally, room + vec2_distance(now, soon)) || farthest < 0 ||
        min_of(now.x, soon.x) > length + room)
        return false;
    /* One who is shoulder to shoulder with the shooter, or behind it, is safe however it moves. */
    if (now.x < ally->def->radius &&
        (now.x < -SHOULDER_ROOM || fabs(now.y) > ally->def->radius + SHOULDER_ROOM))
        return false;
    double aside = now.y * soon.y < 0 ? 0 : min_of(fabs(now.y), fabs(soon.y));
    return aside <= room + farthest * slope;
}

/* Whether a stray could get to the middle or either shoulder of a body, now or soon. */
static bool is_exposed(const world *w, const trajectory *path, const body *ally,
                       const shooting_def *care) {
    for (int i = 0; i < 6; i++) {
        place middle = place_along(ally->position, ally->velocity, i < 3 ? 0 : care->ally_lead);
        place edge =
            place_along(middle, vec2_right(path->direction), (i % 3 - 1) * ally->def->radius);
        if (space_clear(w, line_to(path, edge), RAY_SHOT)) return true;
    }
    return false;
}

/* Whether an ally is beyond the place aimed at, and behind an enemy who is too near to miss. */
static bool is_shielded(const weapons *all, agent_id id, const trajectory *path, double slope,
                        const body *ally) {
    double before = seen_from(path, ally->position).x - ally->def->radius;
    for (int i = 0; i < all->at_risk.count && before > path->aimed + SHOULDER_ROOM; i++) {
        int slot = all->at_risk.items[i].slot;
        const body *b = target_in(all->world, slot, id);
        if (!b) continue;
        vec2 at = seen_from(path, b->position);
        double drift = SHOULDER_ROOM / 2 + 2 * TICK_SECONDS * vec2_length(b->velocity);
        if (at.x > 0 && at.x < before && fabs(at.y) + at.x * slope + drift < b->def->radius &&
            is_at_height_of(path, b, 0) && !is_spared(all->world, id, slot, path))
            return true;
    }
    return false;
}

shot_refusal weapons_check_shot(weapons *all, agent_id id, place from, place at) {
    const world *w = all->world;
    const weapon_def *def = weapon_for(all, id, gun_of(all, id)->kind);
    if (!def) return SHOT_UNARMED;
    body standing = *world_body(w, id);
    standing.position = w->storeys ? from : space_put(w, standing.position, from);
    standing.crouching = false;
    trajectory path = trajectory_to(&standing, at);
    if (path.aimed * stretch_of(&path) > def->range) return SHOT_OUT_OF_RANGE;
    if (!space_clear(w, line_to(&path, at), RAY_SHOT)) return SHOT_BLOCKED;

    vec2 edge = vec2_from_angle(gun_spread(all, id));
    double slope = edge.y / edge.x;
    gather(all->world, &path, def->range, def->range * slope, &all->at_risk);
    double flight = NAN;
    ARRAY_EACH (const neighbour, each, &all->at_risk) {
        const body *b = target_in(w, each->slot, id);
        if (!b || !is_spared(w, id, each->slot, &path) ||
            !is_at_risk(&path, def->range, slope, b, shooting_of(all, id)) ||
            is_shielded(all, id, &path, slope, b))
            continue;
        /* Past the wall that stops a true shot, only one that is in the open can catch a stray. */
        if (isnan(flight)) flight = free_flight(w, &path, def->range);
        if (seen_from(&path, b->position).x <= flight + b->def->radius ||
            is_exposed(w, &path, b, shooting_of(all, id)))
            return SHOT_ALLY_IN_THE_WAY;
    }
    return SHOT_ALLOWED;
}

/* ---- The shot ---- */

/* How far along a path it enters a body; INFINITY if it never does. */
static double entry_distance(const trajectory *path, const body *b) {
    vec2 at = seen_from(path, b->position);
    double inside = b->def->radius * b->def->radius - at.y * at.y;
    bool is_ahead = at.x > 0 || (path->aimed == POINT_BLANK && at.x > -b->def->radius);
    if (inside < 0 || !is_ahead || !is_at_height_of(path, b, sqrt(inside))) return INFINITY;
    /* A steep shot comes in through the top or the bottom. */
    double rise = b->position.z - path->from.z,
           short_by = path->slope > 0 ? path->muzzle : b->def->eye + CROWN - path->muzzle;
    double level = path->slope != 0 ? (fabs(rise) - short_by) / fabs(path->slope) : 0;
    return max_of(at.x - sqrt(inside), rise * path->slope > 0 ? max_of(level, 0) : 0);
}

static bool passes_through_ally(const weapons *all, agent_id shooter, const trajectory *path,
                                double range) {
    const world *w = all->world;
    double length = free_flight(w, path, min_of(path->aimed * stretch_of(path), range));
    ARRAY_EACH (const neighbour, each, &all->near) {
        const body *b = target_in(w, each->slot, shooter);
        if (b && is_spared(w, shooter, each->slot, path) && entry_distance(path, b) < length)
            return true;
    }
    return false;
}

typedef struct impact {
    double distance;
    agent_id victim; /* may be nobody */
} impact;

static impact find_impact(const weapons *all, agent_id shooter, const trajectory *path,
                          double range) {
    const world *w = all->world;
    impact first = {free_flight(w, path, range), NOBODY};
    ARRAY_EACH (const neighbour, each, &all->near) {
        const body *b = &w->bodies.items[each->slot];
        const agent *a = &w->agents.items[each->slot];
        /* One who is killed in this very tick has not yet fallen out of the way. */
        bool falling = !b->alive && b->kind != BODY_NONE && a->hit.by && a->hit.tick == w->tick;
        double distance =
            falling || target_in(w, each->slot, shooter) ? entry_distance(path, b) : INFINITY;
        if (distance < first.distance && a->id != shooter)
            first = (impact){distance, falling ? NOBODY : a->id};
    }
    if (first.victim == NOBODY || !world_body(w, first.victim)->crouching) return first;
    const body *b = world_body(w, first.victim);
    double cover = shelter_distance(w, b, shooting_of(all, first.victim)->cover_reach, path->from,
                                    path->muzzle);
    if (isinf(cover)) return first;
    return (impact){max_of(seen_from(path, b->position).x - cover, 0), NOBODY};
}

/* Gives the metres that it flew. */
static double fly_pellet(weapons *all, const discharge *round, const trajectory *path) {
    world *w = all->world;
    const weapon_def *def = weapon_for(all, round->shooter, round->kind);
    impact end = round->harm > 0 ? find_impact(all, round->shooter, path, def->range)
                                 : (impact){free_flight(w, path, def->range), NOBODY};
    place at = point_on(path, end.distance);
    at.z = max_of(at.z, space_floor(w, place_at(place_xy(at), at.z + path->muzzle)).z);
    world_log(w, (event){world_name(w, "shot"), round->kind, round->shooter, end.victim, .at = at});
    traces_add(w, &all->tracers, (tracer){w->tick + TRACER_TICKS, round->shooter, path->from, at});
    lamps_strike(w->lamps, &(lamp_blow){path->from, point_on(path, end.distance), path->muzzle,
                                        .by = round->shooter, .with = round->kind});
    if (end.victim == NOBODY) return end.distance;
    double amount =
        curve_at(&def->damage, place_distance(path->from, world_body(w, end.victim)->position)) *
        round->harm * shooting_of(all, end.victim)->vulnerability;
    harm_deal(w, end.victim,
              (harm){harm_kind(w, def->damage_kind, "shot"), round->kind, amount, round->shooter,
                     world_body(w, round->shooter)->position});
    return end.distance;
}

/* Tells the shooter's enemies that it passed close to, and those whose cover it struck. */
static void alarm_the_missed(weapons *all, agent_id shooter, const trajectory *path,
                             double length) {
    world *w = all->world;
    ARRAY_EACH (const neighbour, each, &all->near) {
        const body *b = target_in(w, each->slot, shooter);
        const agent *other = &w->agents.items[each->slot];
        if (!b || (other->hit.tick == w->tick && other->hit.by == shooter) ||
            !world_minds(w, other, world_agent(w, shooter)))
            continue;
        double along = seen_from(path, b->position).x;
        place nearest = point_on(path, min_of(along, length));
        if (along <= 0 ||
            place_distance(nearest, b->position) > shooting_of(all, other->id)->near_miss ||
            (along < length && space_wall_between(w, nearest, b->position)))
            continue;
        world_post(w, (event){world_name(w, "shot_at"), .agent = other->id, .other = shooter,
                              .at = world_body(w, shooter)->position});
    }
}

/* The sum of two draws, so that most shots go near the aim and none outside the spread. */
static trajectory strayed(trajectory path, double spread, random_stream *luck) {
    double first = random_unit(luck);
    vec2 turn = vec2_from_angle(spread * (first + random_unit(luck) - 1));
    path.direction =
        vec2_along(vec2_scale(path.direction, turn.x), vec2_right(path.direction), turn.y);
    return path;
}

void shots_fly(weapons *all, const discharge *round) {
    world *w = all->world;
    agent_id shooter = round->shooter;
    const weapon_def *def = world_has(w, shooter) ? weapon_for(all, shooter, round->kind) : NULL;
    if (!def) return;
    trajectory aimed = trajectory_to(world_body(w, shooter), round->aim);
    double stray = def->range * vec2_from_angle(round->spread).y;
    gather(w, &aimed, def->range, stray + all->rules->widest_miss, &all->near);
    if (!world_archetype(w, shooter)->playable &&
        passes_through_ally(all, shooter, &aimed, def->range))
        world_glitch(w, GLITCH_FRIENDLY_FIRE, shooter);
    if (def->sound)
        world_sound(all->world, (sound){def->sound, world_body(w, shooter)->position, def->carry,
                                        .maker = shooter});

    /* The pellet that flies farthest stands for them all, so that nobody is alarmed twice. */
    trajectory farthest = aimed;
    double longest = 0;
    for (int i = 0; i < def->pellets; i++) {
        trajectory path = strayed(aimed, round->spread, &world_agent(w, shooter)->random);
        double flown = fly_pellet(all, round, &path);
        if (flown < longest) continue;
        farthest = path;
        longest = flown;
    }
    alarm_the_missed(all, shooter, &farthest, longest);
}
