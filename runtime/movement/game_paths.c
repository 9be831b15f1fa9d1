#include "movement/game_paths.h"

#include "world/callbacks.h"
#include "world/questions.h"

#include <string.h>

/* Metres. Corners as near as the first are one; a link's ends may be as far off as the second. */
static const double SAME_CORNER = 0.01, NEAR_A_LINK = 1;

static void add_seam(const world *w, itinerary *way, place at, int storey) {
    waymark seam = {at, way->items[way->count - 1].storey, NULL};
    if (seam.storey == storey) return;
    array_push(w->memory, way, seam);
    seam.storey = storey;
    array_push(w->memory, way, seam);
}

/* A game knows nothing of storeys, so the ground is followed to find where one gives way to the
 * next. */
static void add_corner(const world *w, itinerary *way, place at) {
    waymark last = way->items[way->count - 1],
            next = {space_floor(w, at), world_grid_at(w, at)->storey, NULL};
    if (place_distance(last.at, next.at) < SAME_CORNER) return;
    vec2 offset = place_sub(next.at, last.at);
    int steps = (int)(2 * vec2_length(offset) / space_grain(w)) + 1;
    place walked = last.at;
    for (int i = 1; i < steps && way->items[way->count - 1].storey != next.storey; i++) {
        walked = space_floor(w, space_over_ground(w, walked, vec2_scale(offset, 1.0 / steps)));
        add_seam(w, way, walked, world_grid_at(w, walked)->storey);
    }
    if (way->items[way->count - 1].storey == next.storey)
        array_push(w->memory, way, next);
    else
        add_seam(w, way, next.at, next.storey);
}

/* False if the agent has no such link to take from the last corner. */
static bool add_link(steering *s, int slot, const char *kind, place to) {
    const world *w = s->world;
    itinerary *way = &s->requests.found;
    const passage *best = NULL;
    double least = INFINITY;
    if (!w->storeys) return false;
    ARRAY_EACH (const passage, each, &links_refresh(w)->passages) {
        double off = max_of(place_distance(each->from, way->items[way->count - 1].at),
                            place_distance(each->to, to));
        if (off > NEAR_A_LINK || off >= least || !(each->bit & bulk_in(s, slot).links) ||
            strcmp(each->kind, kind) != 0)
            continue;
        least = off;
        best = each;
    }
    if (!best) return false;
    add_corner(w, way, best->from);
    array_push(w->memory, way, (waymark){best->to, world_grid_at(w, best->to)->storey, best->kind});
    return true;
}

static double lowest_floor(const void *w, double x, double y) {
    return space_lowest(w, (vec2){x, y}).z;
}

static bool read_corners(steering *s, int slot, place from, const value *list, problem *out) {
    const world *w = s->world;
    itinerary *way = &s->requests.found;
    if (!value_is_list(list))
        return problem_set(out, NULL, 0, "must be a list of places, or false");
    way->count = 0;
    itinerary_add(way, world_grid_at(w, from), place_xy(from));
    reader in = {w->memory, w->names, out, lowest_floor, w};
    VALUE_EACH (corner, list) {
        place at;
        const value *kind = value_get(corner, "link");
        if (!field_read(&in, corner, &(field){"corner", .kind = FIELD_PLACE}, &at) ||
            !world_check_point(w, at, NULL, out))
            return false;
        if (!kind)
            add_corner(w, way, at);
        else if (kind->type != VALUE_STRING || !add_link(s, slot, kind->text, at))
            return problem_set(
                out, NULL, 0,
                "no link of that kind takes this agent to (%g, %g) from the corner before", at.x,
                at.y);
    }
    return true;
}

game_verdict game_paths_ask(steering *s, int slot, place goal) {
    const world *w = s->world;
    if (!s->travellers.items[slot].manners->ask_game) return GAME_SILENT;
    agent_id id = w->agents.items[slot].id;
    place from = steering_origin(s, id);
    writer *out = questions_begin(w->questions, "path");
    write_table(out, NULL);
    write_agent(out, "agent", id);
    question_write_place(out, "from", from);
    question_write_place(out, "to", goal);
    write_number(out, "radius", w->bodies.items[slot].def->radius);
    write_end(out);
    const value *answer = questions_ask(w->questions);
    if (!answer) return GAME_SILENT;
    if (answer->type == VALUE_BOOL && !answer->truth) return GAME_HAS_NONE;
    problem flaw, cause;
    if (read_corners(s, slot, from, answer, &flaw)) return GAME_HAS_PATH;
    problem_set(&cause, "the game's answer to \"path\"", 0, "%.500s", flaw.message);
    w->scripts->report(w->scripts->self, &(callback){.agent = id}, &cause);
    return GAME_SILENT;
}
