#include "movement/journey.h"

#include "movement/path_following.h"
#include "world/space.h"

/* Metres. A leg with another after it never has less than the first beyond its end. */
static const double LEAST_BEYOND = 0.01, AT_A_SEAM = 0.3;

/* `marks` may be the journey's own. */
static void take_marks(steering *s, int slot, const itinerary *marks) {
    memory *owner = s->world->memory;
    polyline *leg = &s->requests.leg;
    int end = itinerary_leg_end(marks, 0), rest = marks->count - end;
    leg->count = 0;
    for (int i = 0; i < max_int(end, 2); i++)
        array_push(owner, leg, place_xy(marks->items[min_int(i, end - 1)].at));
    double beyond = itinerary_length(marks->items + end - 1, rest + 1);

    journey *trip = journey_of(s, slot);
    if (trip) {
        trip->storey = marks->items[0].storey;
        array_reserve(owner, &trip->onward, rest);
        if (rest > 0)
            memmove(trip->onward.items, marks->items + end, (size_t)rest * sizeof(waymark));
        trip->onward.count = rest;
    }
    path_take(s, slot, leg, rest > 0 ? max_of(beyond, LEAST_BEYOND) : 0);
}

void journey_take(steering *s, int slot, const itinerary *way) {
    traveller *t = &s->travellers.items[slot];
    take_marks(s, slot, way);
    t->path.from_game = false;
    t->path.planned_for = place_xy(t->goal.at);
}

void journey_next_leg(steering *s, int slot) {
    take_marks(s, slot, &journey_of(s, slot)->onward);
}

void journey_pass_seam(steering *s, int slot) {
    const traveller *t = &s->travellers.items[slot];
    const itinerary *onward = &journey_of(s, slot)->onward;
    place here = s->world->bodies.items[slot].position;
    if (onward->count == 0 || onward->items->link || t->need == NEED_PATH || !on_last_leg(&t->path))
        return;
    if (vec2_distance(place_xy(here), t->path.corner) < AT_A_SEAM ||
        world_grid_at(s->world, here)->storey == onward->items->storey)
        journey_next_leg(s, slot);
}

static bool can_walk(const steering *s, int slot, const waymark *from, place to) {
    bulk size = bulk_in(s, slot);
    const grid *map = grid_for(world_storey(s->world, from->storey), size.barred);
    return space_is_on(s->world, map, to) &&
           circle_can_slide(map, place_xy(from->at), place_xy(to), size.radius);
}

bool journey_move_end(steering *s, int slot, double *longer) {
    const itinerary *onward = &journey_of(s, slot)->onward;
    place goal = s->travellers.items[slot].goal.at;
    waymark *end = &onward->items[onward->count - 1];
    if (onward->count < 2 || waymark_begins_leg(end) || !can_walk(s, slot, end - 1, goal))
        return false;
    *longer += place_distance(end[-1].at, goal) - place_distance(end[-1].at, end->at);
    end->at = goal;
    return true;
}

/* Whether the agent may take the link that leads to a mark. */
static bool may_cross(const steering *s, int slot, const waymark *far_end) {
    link_set allowed = bulk_in(s, slot).links;
    ARRAY_EACH (const passage, each, &links_refresh(s->world)->passages)
        if (each->bit & allowed && each->kind == far_end->link &&
            place_equal(each->to, far_end->at))
            return true;
    return false;
}

bool journey_is_clear(const steering *s, int slot) {
    const journey *trip = journey_of(s, slot);
    for (int i = 0; trip && i < trip->onward.count; i++) {
        const waymark *mark = &trip->onward.items[i];
        if (mark->link && s->world->locks.link_locks > 0 && !may_cross(s, slot, mark)) return false;
        if (i > 0 && !waymark_begins_leg(mark) && !can_walk(s, slot, mark - 1, mark->at))
            return false;
    }
    return true;
}

static const field WAYMARK_FIELDS[] = {
    FIELD(waymark, at, FIELD_PLACE),
    FIELD(waymark, storey, FIELD_INT, .min = 0, .max = MOST_STOREYS - 1),
    FIELD(waymark, link, FIELD_NAME),
    END_OF_FIELDS,
};

static const field CROSSING_FIELDS[] = {
    FIELD(crossing, kind, FIELD_NAME),
    FIELD(crossing, from, FIELD_PLACE),
    FIELD(crossing, to, FIELD_PLACE),
    TICK_FIELD(crossing, since),
    FIELD(crossing, held, FIELD_BOOL),
    FIELD(crossing, begun, FIELD_BOOL),
    FIELD(crossing, along, FIELD_NUMBER),
    FIELD(crossing, offset, FIELD_VEC2),
    FIELD(crossing, pace, FIELD_NUMBER),
    FIELD(crossing, speed, FIELD_NUMBER, .min = 0, .max = 1e12),
    FIELD(crossing, farthest, FIELD_NUMBER),
    FIELD(crossing, idle_ticks, FIELD_INT, .min = 0, .max = NEVER),
    END_OF_FIELDS,
};

const field JOURNEY_FIELDS[] = {
    FIELD(journey, storey, FIELD_INT, .min = 0, .max = MOST_STOREYS - 1),
    ARRAY_FIELD(journey, onward, WAYMARK_FIELDS),
    FIELD_AS("toll_at", journey, toll.from, FIELD_PLACE),
    FIELD_AS("toll", journey, toll.metres, FIELD_NUMBER, .min = 0, .max = 1e12),
    FIELD(journey, link, FIELD_RECORD, .fields = CROSSING_FIELDS),
    END_OF_FIELDS,
};
