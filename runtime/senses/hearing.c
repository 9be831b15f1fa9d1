/* Hearing: how loud a sound is where a listener stands, and whether that is enough. */
#include "senses/internal.h"
#include "world/callbacks.h"
#include "world/footing.h"
#include "world/questions.h"
#include "world/space.h"

/* Two more rays go this far to either side of the source, so that a sound leaks round the edge of
 * a pillar or a door frame instead of being cut off there. */
static const double RAY_SPREAD = 0.8;

typedef struct muffling {
    double muffle; /* each metre of wall adds this to what divides a sound */
    double needed; /* a smaller share than this is as good as none */
    double thick;  /* metres after which a ray need count no more walls... */
    bool cut;      /* ...and whether one has come to that */
} muffling;

static double count_walls(const world *w, place from, place to, muffling *how) {
    double metres = space_wall_thickness(w, from, to, how->thick);
    how->cut |= metres >= how->thick;
    return metres;
}

/* Too much, if a count has been cut short. */
static double share_at_most(const world *w, place ear, place source, muffling *how) {
    double direct = count_walls(w, ear, source, how);
    if (direct == 0) return 1;
    double sum = 1 / (1 + how->muffle * direct);
    vec2 side = vec2_right(vec2_unit(place_sub(source, ear)));
    for (int sign = -1, rays_left = 2; rays_left > 0; sign += 2, rays_left--) {
        if (sum + rays_left < 3 * how->needed) return 0;
        place beside = place_along(source, side, sign * RAY_SPREAD);
        double walls = count_walls(w, ear, beside, how) + count_walls(w, beside, source, how);
        sum += 1 / (1 + how->muffle * walls);
    }
    return sum / 3;
}

/* The share of a sound that gets through. It is 0 as soon as it is sure to be less than `needed`.
 * That seldom takes the whole of a building: a ray stops once it has lost all but a third of that.
 */
static double share_through(const world *w, place ear, place source, double muffle, double needed) {
    bool can_cut = !w->storeys && muffle > 0 && needed > 0;
    muffling how = {muffle, needed, .thick = can_cut ? (3 / needed - 1) / muffle : INFINITY};
    double most = share_at_most(w, ear, source, &how);
    if (!how.cut) return most;
    how.thick = INFINITY;
    return most < needed ? 0 : share_at_most(w, ear, source, &how);
}

typedef struct spreading {
    const sound *made;
    const sound_def *def;
    double radius, farthest;
    double walk; /* the longest that could make it louder to anybody; or 0 */
    ways over;   /* once anybody has needed them... */
    foothold source;
    bool grounded; /* ...and whether it has a node there */
    int id;        /* of the disturbance; 0 until somebody takes notice */
} spreading;

/* The metres at which a sound has fallen to a level, and a hair more against rounding. */
static double carry_at(double range, double volume, double level) {
    return range * (1 - level / volume + 1e-9);
}

/* Has the sound go to a listener the way that a body would, if that may be within `reach`. */
static void ask_by_path(const world *w, spreading *wave, audition *heard, double reach) {
    if (!wave->over.net) {
        int64_t work = 0;
        wave->over = world_ways(w, bulk_round(0));
        wave->grounded = ways_footing(wave->over, wave->made->at, &wave->source, &work);
    }
    heard->by_path =
        wave->grounded &&
        ways_node_at(wave->over, w->bodies.items[heard->slot].position, &heard->node) &&
        ways_may_be_within(wave->over, wave->source, heard->node, reach);
    if (heard->by_path) wave->walk = max_of(wave->walk, min_of(reach, wave->farthest));
}

/* The share of its range that it has left by then. One flood from the source serves all who ask. */
static double share_by_path(senses *s, const spreading *wave, const audition *heard) {
    const world *w = s->world;
    const perceiver *p = &s->slots.items[heard->slot];
    double range = wave->radius * hearing_factor(p);
    double distance = max_of(place_distance(w->bodies.items[heard->slot].position, wave->made->at),
                             flood_distance(s->flood, heard->node));
    if (distance >= range) return 0;

    int doors = 0;
    s->way.count = 0;
    if (space_has_shut_doors(w)) flood_way(s->flood, heard->node, &s->way);
    for (int i = 1; i < s->way.count; i++) {
        const waymark *each = &s->way.items[i];
        const grid *map = world_storey(w, each->storey);
        doors += grid_shut_door(map, cell_under(map, each->at));
    }
    return 1 - distance / (range / (1 + p->def->hearing.muffle * (doors * space_grain(w))));
}

static double loud_level(const perceiver *p) {
    return isnan(p->focus->loud) ? p->def->hearing.loud : p->focus->loud;
}

static double noticeable_level(const perceiver *p) {
    return isnan(p->focus->noticeable) ? p->def->hearing.noticeable : p->focus->noticeable;
}

/* The share of a sound that gets through by the game's geometry, or NaN if it does not say. */
static double share_by_game(const world *w, const sound *made, int slot) {
    agent_id listener = w->agents.items[slot].id;
    writer *out = questions_begin(w->questions, "sound");
    write_table(out, NULL);
    write_agent(out, "agent", listener);
    write_string(out, "kind", made->kind);
    question_write_place(out, "from", made->at);
    question_write_place(out, "to", w->bodies.items[slot].position);
    write_end(out);
    const value *answer = questions_ask(w->questions);
    if (!answer) return NAN;
    double share = value_is_numeric(answer) ? value_number(answer) : NAN;
    if (share >= 0 && share <= 1) return share;
    problem cause;
    problem_set(&cause, "the game's answer to \"sound\"", 0, "must be a number from 0 to 1");
    w->scripts->report(w->scripts->self, &(callback){.agent = listener}, &cause);
    return NAN;
}

/* From another floor it comes both through that and round by the stairs. The level is exact only
 * for the watched agent. For the rest, it is on the right side of the noticeable and loud levels.
 */
static audition listen(const senses *s, spreading *wave, int slot) {
    const world *w = s->world;
    const perceiver *p = &s->slots.items[slot];
    const hearing_def *def = &p->def->hearing;
    place source = wave->made->at, ear = w->bodies.items[slot].position;
    double range = wave->radius * hearing_factor(p), distance = place_distance(ear, source);
    bool exact = w->agents.items[slot].id == w->watched;
    double volume = wave->def->volume;
    double faintest = exact ? 0 : min_of(noticeable_level(p), loud_level(p));
    double reach = carry_at(range, volume, faintest);
    audition heard = {.slot = slot};
    /* What the game is asked must not depend on who is watched. */
    if (distance >= (def->ask_game ? range : min_of(range, reach)) || clouds_deafen(s->clouds, ear))
        return heard;
    double told = def->ask_game ? share_by_game(w, wave->made, slot) : NAN;
    if (isnan(told) && distance >= reach) return heard;
    double through = !isnan(told)   ? told
                     : def->by_path ? space_spread(w, ear, source, 0) >= 1
                                    : share_through(w, ear, source, def->muffle, distance / reach);
    heard.level = through > 0 ? volume * max_of(1 - distance / (range * through), 0) : 0;
    if (!isnan(told)) return heard;
    if (!exact && heard.level > 0 && heard.level >= faintest)
        reach = carry_at(range, volume, loud_level(p));
    if (through < 1 && distance < reach && (exact || heard.level < loud_level(p)) &&
        (def->by_path || world_grid_at(w, ear) != world_grid_at(w, source)))
        ask_by_path(w, wave, &heard, reach);
    return heard;
}

/* A loud sound is enough at once. A noticeable one must have been going on. */
static bool is_enough(perceiver *p, double level, int now) {
    const hearing_def *def = &p->def->hearing;
    if (level >= loud_level(p)) return true;
    if (level < noticeable_level(p)) return false;
    if (!p->heard || now - p->heard > ticks_from(def->gap)) p->hearing_since = now;
    p->heard = now;
    return now - p->hearing_since >= ticks_from(def->lasting);
}

static bool is_shut_away(const body *b) {
    return b->kind == BODY_NONE && b->def->kind != BODY_NONE;
}

/* The steps of somebody who has a right to be there mean nothing. */
static bool is_innocent(const senses *s, const spreading *wave, const agent *listener) {
    return world_is_suspicious(s->world, listener) && !wave->def->alerts_allies &&
           world_has(s->world, wave->made->maker) &&
           senses_notice_factor(s, listener->id, wave->made->maker, NULL) == 0;
}

static bool concerns(const senses *s, const spreading *wave, const agent *listener) {
    const world *w = s->world;
    const sound *made = wave->made;
    if (made->emitter) return !interests_known(s, listener->id, -made->emitter);
    if (!world_has(w, made->maker)) return true;
    if (made->maker == listener->id) return false;
    return world_minds(w, listener, world_agent(w, made->maker))
               ? !world_body(w, made->maker)->concealed && !is_shut_away(world_body(w, made->maker))
               : wave->def->alerts_allies;
}

static bool is_ignored(const senses *s, const sound *made, int slot) {
    const world *w = s->world;
    return s->slots.items[slot].focus->ignores.allies && world_has(w, made->maker) &&
           world_relation(w, &w->agents.items[slot], world_agent(w, made->maker)) == RELATION_ALLY;
}

static int disturbance_of(senses *s, const sound *made) {
    if (made->emitter) return -made->emitter;
    return world_alive(s->world, made->maker) ? interests_trail(s, made->maker) : ++s->disturbances;
}

static const char *why_unheard(const senses *s, const perceiver *p, place ear, double level) {
    if (clouds_deafen(s->clouds, ear)) return "it is deafened by a cloud";
    if (level <= 0) return "walls shut it out";
    return level < noticeable_level(p) ? "too faint"
                                       : "noticeable, but has not gone on for long enough";
}

/* Each kind keeps one place, or footsteps would push out everything else. */
static void note_echo(senses *s, const spreading *wave, echo added) {
    agent_id id = s->world->watched;
    const perceiver *p = &s->slots.items[slot_of(id)];
    place ear = world_body(s->world, id)->position;
    if (place_distance(ear, wave->made->at) >= wave->radius * hearing_factor(p)) return;
    if (added.heeded) added.verdict = "noticed";
    if (!added.verdict) added.verdict = why_unheard(s, p, ear, added.level);
    if (s->echoes_for != id) s->echo_count = 0;
    s->echoes_for = id;
    int index = 0;
    while (index < min_int(s->echo_count, REMEMBERED_ECHOES - 1) &&
           s->echoes[index].kind != added.kind)
        index++;
    s->echo_count = max_int(s->echo_count, index + 1);
    for (; index > 0; index--)
        s->echoes[index] = s->echoes[index - 1];
    s->echoes[0] = added;
}

const echo *senses_echoes(const senses *s, agent_id id, int *count) {
    *count = id == s->echoes_for && id == s->world->watched ? s->echo_count : 0;
    return s->echoes;
}

/* The factions that it may concern. */
static faction_set audience(const world *w, const spreading *wave) {
    agent_id maker = wave->made->maker;
    return world_has(w, maker) && !wave->def->alerts_allies ? world_minders(w, maker)
                                                            : ALL_FACTIONS;
}

void hearing_spread(senses *s, const sound *made, double keenest) {
    const world *w = s->world;
    spreading wave = {.made = made, .def = sounds_def(s->sounds, made->kind)};
    wave.radius = wave.def->radius * made->carry;
    wave.farthest = wave.radius * keenest;
    world_near_of(s->world, audience(w, &wave), made->at, wave.farthest, &s->near);
    s->auditions.count = 0;
    ARRAY_EACH (const neighbour, each, &s->near) {
        const agent *listener = &w->agents.items[each->slot];
        if (!concerns(s, &wave, listener) || !w->bodies.items[each->slot].alive) continue;
        if (!is_ignored(s, made, each->slot))
            array_push(w->memory, &s->auditions, listen(s, &wave, each->slot));
        else if (listener->id == w->watched)
            note_echo(s, &wave,
                      (echo){made->kind, w->tick, NAN, .verdict = "its skill ignores allies"});
    }
    if (wave.walk > 0) flood_run(s->flood, wave.over, wave.source, wave.walk);
    ARRAY_EACH (const audition, each, &s->auditions) {
        const agent *listener = &w->agents.items[each->slot];
        perceiver *p = &s->slots.items[each->slot];
        double level = each->level;
        if (each->by_path) level = max_of(level, wave.def->volume * share_by_path(s, &wave, each));
        bool innocent = level > 0 && is_innocent(s, &wave, listener);
        bool enough = level > 0 && !innocent && is_enough(p, level, w->tick);
        if (enough && !wave.id) wave.id = disturbance_of(s, made);
        bool heeded =
            enough &&
            senses_notice(s, listener->id,
                          (interest){wave.id, wave.def->priority, .lasting = made->emitter != 0,
                                     .kind = made->kind, .at = made->at, .cause = made->maker});
        if (listener->id == w->watched)
            note_echo(s, &wave,
                      (echo){made->kind, w->tick, level,
                             innocent ? "its maker gives no cause for concern"
                             : enough ? "something else is more pressing"
                                      : NULL,
                             heeded});
    }
}

/* ---- Drawing ---- */

/* The metres, over open ground, at which the loudest of a body's sounds falls to a level. */
static double reach_of_body(const senses *s, const perceiver *p, agent_id source, double level) {
    double farthest = 0;
    sound made;
    for (int i = 0; sounds_of_body(s->sounds, source, i, &made); i++) {
        const sound_def *def = sounds_def(s->sounds, made.kind);
        if (def->volume > level)
            farthest = max_of(farthest, def->radius * made.carry * hearing_factor(p) *
                                            (1 - level / def->volume));
    }
    return farthest;
}

void hearing_draw(const senses *s, agent_id listener, agent_id source, canvas *out) {
    const world *w = s->world;
    const perceiver *p = &s->slots.items[slot_of(listener)];
    const body *b = world_body(w, listener);
    if (!world_minds(w, world_agent(w, listener), world_agent(w, source)) ||
        clouds_deafen(s->clouds, b->position))
        return;
    for (int loud = 0; loud <= 1; loud++) {
        skulk_shape ring = {.kind = SKULK_SHAPE_RING,
                            .style = SKULK_STYLE_HEARING,
                            .owner = {listener},
                            .amount = loud};
        ring.radius = reach_of_body(s, p, source, loud ? loud_level(p) : noticeable_level(p));
        if (ring.radius > 2 * b->def->radius) canvas_mark(out, ring, b->position);
    }
}
