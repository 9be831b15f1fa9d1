#include "movement/proximity.h"

#include "world/spatial.h"

/* Metres that a body may move before the index is rebuilt. */
static const double MARGIN = 0.5;
static const double TILE_SIZE = 2.5;

enum { MOST_CLOSE = 11 };

/* Bodies whose feet are this many metres apart in height pass over and under each other. */
static const double HEADROOM = 1.5;

/* A body as it was when the index was built. */
typedef struct anchor {
    vec2 position;
    double radius;              /* 0 if it was not solid */
    uint16_t close_count;       /* more than MOST_CLOSE if they did not all fit */
    uint16_t close[MOST_CLOSE]; /* all that it can touch while both keep within the margin */
} anchor;

/* A body as it is now. These lie close together, so that neighbours are seldom out of the cache. */
typedef struct disc {
    vec2 position;
    double radius; /* 0 if it is not solid */
} disc;

struct proximity {
    world *world;
    spatial_index index;
    neighbour_list candidates;
    ARRAY(anchor) anchors;
    ARRAY(disc) discs;
    ARRAY(int) crowded;
    double largest_radius;
};

proximity *proximity_create(world *w) {
    proximity *p = NEW(w->memory, proximity);
    p->world = w;
    p->index.tile_size = TILE_SIZE;
    return p;
}

static double solid_radius(const body *b) {
    return body_solid(b) ? b->def->radius : 0;
}

/* Returns whether the index still holds. */
static bool update_discs(proximity *p) {
    const world *w = p->world;
    bool holds = p->anchors.count == w->bodies.count;
    array_extend(w->memory, &p->anchors, w->bodies.count);
    array_extend(w->memory, &p->discs, w->bodies.count);
    for (int slot = 0; slot < w->bodies.count; slot++) {
        const anchor *was = &p->anchors.items[slot];
        const body *b = &w->bodies.items[slot];
        disc now = {place_xy(b->position), solid_radius(b)};
        p->discs.items[slot] = now;
        holds &= was->radius == now.radius &&
                 (now.radius == 0 ||
                  vec2_distance_squared(was->position, now.position) <= MARGIN * MARGIN);
    }
    return holds;
}

static void list_close(proximity *p, int slot) {
    anchor *own = &p->anchors.items[slot];
    double reach = own->radius + p->largest_radius + 2 * MARGIN;
    spatial_query(&p->index, p->world->memory, p->world->bodies.items[slot].position, reach,
                  &p->candidates);
    ARRAY_EACH (const neighbour, other, &p->candidates) {
        if (other->slot == slot || p->discs.items[other->slot].radius == 0) continue;
        if (own->close_count++ == MOST_CLOSE) break;
        own->close[own->close_count - 1] = (uint16_t)other->slot;
    }
    if (own->close_count > 0) p->crowded.items[p->crowded.count++] = slot;
}

void proximity_refresh(proximity *p) {
    if (update_discs(p)) return;
    const world *w = p->world;
    array_reserve(w->memory, &p->crowded, w->bodies.count);
    p->largest_radius = 0;
    for (int slot = 0; slot < w->bodies.count; slot++) {
        disc now = p->discs.items[slot];
        p->anchors.items[slot] = (anchor){.position = now.position, .radius = now.radius};
        p->largest_radius = max_of(p->largest_radius, now.radius);
    }
    spatial_build(&p->index, w);
    p->crowded.count = 0;
    for (int slot = 0; slot < w->bodies.count; slot++)
        if (p->anchors.items[slot].radius > 0) list_close(p, slot);
}

static bool nearer(const nearby_body *a, const nearby_body *b) {
    return a->gap < b->gap || (a->gap == b->gap && a->slot < b->slot);
}

static void insert(nearby *found, nearby_body other) {
    int at = found->count;
    if (at < MOST_NEARBY)
        found->count++;
    else if (!nearer(&other, &found->bodies[--at]))
        return;
    for (; at > 0 && nearer(&other, &found->bodies[at - 1]); at--)
        found->bodies[at] = found->bodies[at - 1];
    found->bodies[at] = other;
}

static inline void consider(const proximity *p, int slot, int other, double range, nearby *found) {
    const disc *discs = p->discs.items;
    double radii = discs[slot].radius + discs[other].radius;
    vec2 offset = vec2_sub(discs[other].position, discs[slot].position);
    if (vec2_dot(offset, offset) >= (radii + range) * (radii + range)) return;
    const body *bodies = p->world->bodies.items;
    if (fabs(bodies[slot].position.z - bodies[other].position.z) >= HEADROOM) return;
    double distance = vec2_length(offset);
    insert(found, (nearby_body){other, offset, distance, distance - radii});
}

void proximity_within(proximity *p, int slot, double range, nearby *found) {
    found->count = 0;
    disc own = p->discs.items[slot];
    double reach = own.radius + p->largest_radius + range + MARGIN;
    spatial_query(&p->index, p->world->memory, p->world->bodies.items[slot].position, reach,
                  &p->candidates);
    /* Which are in range is a coin toss, so they are sifted by arithmetic. */
    neighbour *candidates = p->candidates.items;
    int kept = 0;
    for (int i = 0; i < p->candidates.count; i++) {
        int other = candidates[kept].slot = candidates[i].slot;
        disc its = p->discs.items[other];
        double limit = own.radius + its.radius + range;
        kept += (other != slot) & (its.radius > 0) &
                (vec2_distance_squared(its.position, own.position) < limit * limit);
    }
    for (int i = 0; i < kept; i++)
        consider(p, slot, candidates[i].slot, range, found);
}

const int *proximity_crowded(const proximity *p, int *count) {
    *count = p->crowded.count;
    return p->crowded.items;
}

void proximity_overlapping(proximity *p, int slot, nearby *found) {
    const anchor *own = &p->anchors.items[slot];
    if (own->close_count > MOST_CLOSE) {
        proximity_within(p, slot, 0, found);
        return;
    }
    found->count = 0;
    for (int i = 0; i < own->close_count; i++)
        consider(p, slot, own->close[i], 0, found);
}
