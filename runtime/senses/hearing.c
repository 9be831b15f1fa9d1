/* Hearing: how loud a sound is where a listener stands, and whether that is enough. */
#include "grid/ray.h"
#include "senses/internal.h"

/* Two more rays go this far to either side of the source, so that a sound leaks round the edge of
 * a pillar or a door frame instead of being cut off there. */
static const double RAY_SPREAD = 0.8;

/* The share of a sound that gets through. Each metre of wall adds `muffle` to what divides it. */
static double share_through(const grid *map, vec2 ear, vec2 source, double muffle) {
    double direct = ray_wall_thickness(map, ear, source);
    if (direct == 0) return 1;
    double sum = 1 / (1 + muffle * direct);
    vec2 side = vec2_right(vec2_unit(vec2_sub(source, ear)));
    for (int sign = -1; sign <= 1; sign += 2) {
        vec2 beside = vec2_along(source, side, sign * RAY_SPREAD);
        double walls =
            ray_wall_thickness(map, ear, beside) + ray_wall_thickness(map, beside, source);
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
static double path_distance(senses *s, spreading *wave, vec2 ear) {
    const nav *layer = nav_for(s->world->grid, 0);
    cell node;
    int64_t work = 0;
    if (!wave->flooded) {
        if (!nav_nearest(layer, wave->made->at, NULL, &node, &work)) return INFINITY;
        flood_run(s->flood, layer, node, wave->farthest);
        wave->flooded = true;
    }
    return nav_node_at(layer, ear, &node) ? flood_distance(s->flood, node) : INFINITY;
}

static double loudness(senses *s, spreading *wave, const perceiver *p, vec2 ear) {
    const hearing_def *def = &p->def->hearing;
    double range = wave->radius * hearing_factor(p);
    double distance = vec2_distance(ear, wave->made->at);
    if (distance >= range || clouds_deafen(s->clouds, ear)) return 0;
    if (def->by_path)
        distance = max_of(distance, path_distance(s, wave, ear));
    else
        range *= share_through(s->world->grid, ear, wave->made->at, def->muffle);
    return distance < range ? wave->def->volume * (1 - distance / range) : 0;
}

/* A loud sound is enough at once. A noticeable one must have been going on. */
static bool is_enough(perceiver *p, double level, int now) {
    const hearing_def *def = &p->def->hearing;
    if (level >= (isnan(p->focus->loud) ? def->loud : p->focus->loud)) return true;
    if (level < (isnan(p->focus->noticeable) ? def->noticeable : p->focus->noticeable))
        return false;
    if (!p->heard || now - p->heard > ticks_from(def->gap)) p->hearing_since = now;
    p->heard = now;
    return now - p->hearing_since >= ticks_from(def->lasting);
}

static bool concerns(const senses *s, const spreading *wave, const agent *listener) {
    const world *w = s->world;
    const sound *made = wave->made;
    if (made->emitter) return !interests_known(s, listener->id, -made->emitter);
    if (!world_has(w, made->maker)) return true;
    return made->maker != listener->id &&
           (wave->def->alerts_allies ||
            world_relation(w, listener, world_agent(w, made->maker)) == RELATION_HOSTILE);
}

static int disturbance_of(senses *s, const sound *made) {
    if (made->emitter) return -made->emitter;
    return world_alive(s->world, made->maker) ? interests_trail(s, made->maker) : ++s->disturbances;
}

void hearing_spread(senses *s, const sound *made, double keenest) {
    const world *w = s->world;
    spreading wave = {.made = made, .def = sounds_def(s->sounds, made->kind)};
    wave.radius = wave.def->radius * made->carry;
    wave.farthest = wave.radius * keenest;
    spatial_query(&s->index, w->memory, made->at, wave.farthest, &s->near);
    ARRAY_EACH (const neighbour, each, &s->near) {
        const agent *listener = &w->agents.items[each->slot];
        perceiver *p = &s->slots.items[each->slot];
        if (!concerns(s, &wave, listener) || !w->bodies.items[each->slot].alive) continue;
        double level = loudness(s, &wave, p, each->position);
        if (level <= 0 || !is_enough(p, level, w->tick)) continue;
        if (!wave.id) wave.id = disturbance_of(s, made);
        senses_notice(s, listener->id,
                      (interest){wave.id, wave.def->priority, .lasting = made->emitter != 0,
                                 .kind = made->kind, .at = made->at, .cause = made->maker});
    }
}
