/* Hearing: how loud a sound is where a listener stands, and whether that is enough. */
#include "senses/internal.h"
#include "world/footing.h"
#include "world/space.h"

/* Two more rays go this far to either side of the source, so that a sound leaks round the edge of
 * a pillar or a door frame instead of being cut off there. */
static const double RAY_SPREAD = 0.8;

/* The share of a sound that gets through. Each metre of wall adds `muffle` to what divides it. */
static double share_through(const world *w, place ear, place source, double muffle) {
    double direct = space_wall_thickness(w, ear, source);
    if (direct == 0) return 1;
    double sum = 1 / (1 + muffle * direct);
    vec2 side = vec2_right(vec2_unit(place_sub(source, ear)));
    for (int sign = -1; sign <= 1; sign += 2) {
        place beside = place_along(source, side, sign * RAY_SPREAD);
        double walls =
            space_wall_thickness(w, ear, beside) + space_wall_thickness(w, beside, source);
        sum += 1 / (1 + muffle * walls);
    }
    return sum / 3;
}

typedef struct spreading {
    const sound *made;
    const sound_def *def;
    double radius, farthest;
    bool flooded;
    int id; /* of the disturbance; 0 until somebody takes notice */
} spreading;

/* The share of its range that a sound has left at an ear, when it goes the way that a body would.
 * One flood from the source serves every listener. */
static double share_by_path(senses *s, spreading *wave, place ear, double range, double muffle) {
    const world *w = s->world;
    ways over = world_ways(w, bulk_round(0));
    foothold node;
    int64_t work = 0;
    if (!wave->flooded) {
        if (!ways_footing(over, wave->made->at, &node, &work)) return 0;
        flood_run(s->flood, over, node, wave->farthest);
        wave->flooded = true;
    }
    if (!ways_node_at(over, ear, &node)) return 0;
    double distance = max_of(place_distance(ear, wave->made->at), flood_distance(s->flood, node));
    if (distance >= range) return 0;

    int doors = 0;
    s->way.count = 0;
    if (space_has_shut_doors(w)) flood_way(s->flood, node, &s->way);
    for (int i = 1; i < s->way.count; i++) {
        const waymark *each = &s->way.items[i];
        const grid *map = world_storey(w, each->storey);
        doors += grid_shut_door(map, cell_under(map, each->at));
    }
    return 1 - distance / (range / (1 + muffle * (doors * space_grain(w))));
}

/* From another floor it comes both through that and round by the stairs. */
static double loudness(senses *s, spreading *wave, const perceiver *p, place ear) {
    const world *w = s->world;
    const hearing_def *def = &p->def->hearing;
    place source = wave->made->at;
    double range = wave->radius * hearing_factor(p), distance = place_distance(ear, source);
    if (distance >= range || clouds_deafen(s->clouds, ear)) return 0;
    double through = def->by_path ? space_spread(w, ear, source, 0) >= 1
                                  : share_through(w, ear, source, def->muffle);
    double share = through > 0 ? 1 - distance / (range * through) : 0;
    if (through < 1 && (def->by_path || world_grid_at(w, ear) != world_grid_at(w, source)))
        share = max_of(share, share_by_path(s, wave, ear, range, def->muffle));
    return wave->def->volume * max_of(share, 0);
}

static double loud_level(const perceiver *p) {
    return isnan(p->focus->loud) ? p->def->hearing.loud : p->focus->loud;
}

static double noticeable_level(const perceiver *p) {
    return isnan(p->focus->noticeable) ? p->def->hearing.noticeable : p->focus->noticeable;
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
    ARRAY_EACH (const neighbour, each, &s->near) {
        const agent *listener = &w->agents.items[each->slot];
        perceiver *p = &s->slots.items[each->slot];
        if (!concerns(s, &wave, listener) || !w->bodies.items[each->slot].alive) continue;
        double level = loudness(s, &wave, p, w->bodies.items[each->slot].position);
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
