/* Hearing: how loud a sound is where a listener stands, and whether that is enough. */
#include "movement/doors.h"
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

/* One flood from the source serves every listener that hears by path. */
static double path_distance(senses *s, spreading *wave, place ear) {
    const nav *layer = world_layer_at(s->world, wave->made->at, 0);
    cell node;
    int64_t work = 0;
    if (!wave->flooded) {
        if (!footing_node(layer, wave->made->at, &node, &work)) return INFINITY;
        flood_run(s->flood, layer, node, wave->farthest);
        wave->flooded = true;
    }
    return node_under(layer, ear, &node) ? flood_distance(s->flood, node) : INFINITY;
}

/* The metres of shut door along that path. */
static double door_thickness(const senses *s, place ear) {
    grid *map = world_grid_at(s->world, ear);
    const nav *layer = nav_for(map, 0);
    cell node;
    if (map->shut_doors == 0 || !node_under(layer, ear, &node)) return 0;
    return doors_on_way(map, layer, s->flood, node) * map->cell_size;
}

static double loudness(senses *s, spreading *wave, const perceiver *p, place ear) {
    const hearing_def *def = &p->def->hearing;
    double range = wave->radius * hearing_factor(p);
    double distance = place_distance(ear, wave->made->at);
    if (distance >= range || clouds_deafen(s->clouds, ear)) return 0;
    if (!def->by_path) {
        range *= share_through(s->world, ear, wave->made->at, def->muffle);
    } else if (!space_clear(s->world, space_floor_line(s->world, ear, wave->made->at, 0, 0),
                            RAY_TOUCH)) {
        distance = max_of(distance, path_distance(s, wave, ear));
        if (distance < range) range /= 1 + def->muffle * door_thickness(s, ear);
    }
    return distance < range ? wave->def->volume * (1 - distance / range) : 0;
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

static bool concerns(const senses *s, const spreading *wave, const agent *listener) {
    const world *w = s->world;
    const sound *made = wave->made;
    if (made->emitter) return !interests_known(s, listener->id, -made->emitter);
    if (!world_has(w, made->maker)) return true;
    if (made->maker == listener->id) return false;
    return world_relation(w, listener, world_agent(w, made->maker)) == RELATION_HOSTILE
               ? !world_body(w, made->maker)->concealed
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
    return world_has(w, maker) && !wave->def->alerts_allies ? world_hunted_by(w, maker)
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
        bool enough = level > 0 && is_enough(p, level, w->tick);
        if (enough && !wave.id) wave.id = disturbance_of(s, made);
        bool heeded =
            enough &&
            senses_notice(s, listener->id,
                          (interest){wave.id, wave.def->priority, .lasting = made->emitter != 0,
                                     .kind = made->kind, .at = made->at, .cause = made->maker});
        if (listener->id == w->watched)
            note_echo(s, &wave,
                      (echo){made->kind, w->tick, level,
                             enough ? "something else is more pressing" : NULL, heeded});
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
    if (world_relation(w, world_agent(w, listener), world_agent(w, source)) != RELATION_HOSTILE ||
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
