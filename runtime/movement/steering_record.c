#include "movement/steering_record.h"

#include "movement/traveller.h"
#include "world/footing.h"

static const char *const AIM_WORDS[] = {"ahead", "angle", "point", NULL};
static const char *const NEED_WORDS[] = {"nothing", "detour", "path", NULL};

static const field DESTINATION_FIELDS[] = {
    FIELD(destination, at, FIELD_PLACE),
    FIELD(destination, speed, FIELD_NUMBER, .max = FASTEST_ORDER),
    FIELD(destination, within, FIELD_NUMBER),
    FIELD(destination, passing, FIELD_BOOL),
    END_OF_FIELDS,
};

static const field AIM_FIELDS[] = {
    FIELD(aim, kind, FIELD_ENUM, .words = AIM_WORDS),
    FIELD(aim, angle, FIELD_NUMBER),
    FIELD(aim, point, FIELD_VEC2),
    END_OF_FIELDS,
};

static const field COURSE_FIELDS[] = {
    ARRAY_FIELD(course, points, VEC2_ITEMS), FIELD(course, next, FIELD_INT),
    FIELD(course, beyond, FIELD_NUMBER),     FIELD(course, left, FIELD_NUMBER),
    FIELD(course, target, FIELD_VEC2),       FIELD(course, corner_speed, FIELD_NUMBER),
    FIELD(course, planned_for, FIELD_VEC2),  FIELD(course, radius, FIELD_NUMBER),
    FIELD(course, from_game, FIELD_BOOL),    END_OF_FIELDS,
};

static const field MANOEUVRE_FIELDS[] = {
    FIELD(manoeuvre, swerve, FIELD_VEC2),
    FIELD(manoeuvre, fastest, FIELD_NUMBER),
    FIELD(manoeuvre, slowest, FIELD_NUMBER),
    FIELD(manoeuvre, aside, FIELD_VEC2),
    FIELD(manoeuvre, aside_ticks, FIELD_INT, .max = NEVER),
    END_OF_FIELDS,
};

static const field TRAVELLER_FIELDS[] = {
    FIELD(traveller, status, FIELD_ENUM, .words = TRAVEL_WORDS),
    FIELD(traveller, goal, FIELD_RECORD, .fields = DESTINATION_FIELDS),
    FIELD(traveller, driven, FIELD_BOOL),
    FIELD(traveller, path_given, FIELD_BOOL),
    FIELD(traveller, crouch, FIELD_BOOL),
    FIELD(traveller, drive, FIELD_VEC2),
    FIELD(traveller, face, FIELD_RECORD, .fields = AIM_FIELDS),
    FIELD(traveller, look, FIELD_RECORD, .fields = AIM_FIELDS),
    FIELD(traveller, under_way, FIELD_BOOL),
    FIELD(traveller, settled, FIELD_BOOL),
    FIELD(traveller, settled_for, FIELD_VEC2),
    FIELD(traveller, way, FIELD_VEC2),
    FIELD(traveller, bearing, FIELD_VEC2),
    FIELD(traveller, coast_ticks, FIELD_INT, .max = NEVER),
    FIELD(traveller, heading, FIELD_NUMBER),
    FIELD(traveller, gained, FIELD_NUMBER),
    FIELD(traveller, best_gained, FIELD_NUMBER),
    FIELD(traveller, stalled_ticks, FIELD_INT, .max = NEVER),
    FIELD(traveller, overruled, FIELD_ENUM, .words = HINDRANCE_WORDS),
    FIELD(traveller, need, FIELD_ENUM, .words = NEED_WORDS),
    FIELD(traveller, path, FIELD_RECORD, .fields = COURSE_FIELDS),
    FIELD(traveller, dodge, FIELD_RECORD, .fields = MANOEUVRE_FIELDS),
    END_OF_FIELDS,
};

static const field REQUEST_FIELDS[] = {
    FIELD(path_request, agent, FIELD_AGENT),
    FIELD(path_request, tick, FIELD_INT, .max = NEVER),
    END_OF_FIELDS,
};

static const field QUEUE_FIELDS[] = {
    ARRAY_FIELD(path_requests, queue, REQUEST_FIELDS),
    FIELD(path_requests, spent, FIELD_NUMBER, .max = 1e12),
    FIELD(path_requests, typical_work, FIELD_NUMBER, .max = 1e12),
    FIELD(path_requests, weighing, FIELD_BOOL),
    END_OF_FIELDS,
};

const char *const EXCURSION_WORDS[] = {"path", "line_of_fire", NULL};

static const field EXCURSION_FIELDS[] = {
    FIELD(excursion, agent, FIELD_AGENT, .required = true),
    FIELD(excursion, cause, FIELD_ENUM, .words = EXCURSION_WORDS),
    TICK_FIELD(excursion, ends),
    FIELD(excursion, returns, FIELD_BOOL),
    FIELD(excursion, home, FIELD_PLACE),
    END_OF_FIELDS,
};

static const field STEERING_FIELDS[] = {
    ARRAY_FIELD(steering, excursions, EXCURSION_FIELDS),
    END_OF_FIELDS,
};

void steering_save(void *self, writer *out) {
    const steering *s = self;
    world_save_slots(s->world, out, "travellers", TRAVELLER_FIELDS, s->travellers.items,
                     sizeof(traveller));
    if (s->world->storeys)
        world_save_slots(s->world, out, "journeys", JOURNEY_FIELDS, s->journeys.items,
                         sizeof(journey));
    record_write(out, "requests", QUEUE_FIELDS, &s->requests);
    record_write_fields(out, STEERING_FIELDS, s);
    obstacles_save(&s->obstacles, out, "obstacles");
}

static bool check_paths(const steering *s, const reader *in, const value *saved) {
    EACH_SLOT (slot, s->world) {
        course *path = &s->travellers.items[slot].path;
        if (path->points.count > 0 && (path->next < 1 || path->next >= path->points.count))
            return value_fail(saved, in->problem, "an agent is on leg %d of a path of %d points",
                              path->next, path->points.count);
        if (path->points.count > 0) path->corner = path->points.items[path->next];
    }
    return true;
}

static bool load_journeys(steering *s, const reader *in, const value *saved) {
    const world *w = s->world;
    if (!w->storeys) return true;
    array_extend(w->memory, &s->journeys, w->agents.count);
    if (!world_load_slots(w, in, saved, JOURNEY_FIELDS, s->journeys.items, sizeof(journey)))
        return false;
    ARRAY_EACH (const journey, each, &s->journeys) {
        int highest = each->storey;
        ARRAY_EACH (const waymark, mark, &each->onward)
            highest = max_int(highest, mark->storey);
        if (highest >= world_storey_count(w))
            return value_fail(saved, in->problem, "a path leads to a storey that is not there");
    }
    return true;
}

bool steering_load(void *self, const reader *in, const value *saved) {
    steering *s = self;
    const world *w = s->world;
    array_extend(w->memory, &s->travellers, w->agents.count);
    steering_adopt(s, s->rules);
    if (!world_load_slots(w, in, value_get(saved, "travellers"), TRAVELLER_FIELDS,
                          s->travellers.items, sizeof(traveller)) ||
        !check_paths(s, in, saved) || !load_journeys(s, in, value_get(saved, "journeys")) ||
        !obstacles_load(&s->obstacles, in, value_get(saved, "obstacles")) ||
        !record_read_some(in, saved, STEERING_FIELDS, s) ||
        !record_read(in, value_get(saved, "requests"), QUEUE_FIELDS, &s->requests))
        return false;
    ARRAY_EACH (const path_request, request, &s->requests.queue)
        if (world_has(w, request->agent))
            s->travellers.items[slot_of(request->agent)].queued = true;
    return true;
}

void steering_describe(void *self, agent_id id, writer *out) {
    const steering *s = self;
    const traveller *t = &s->travellers.items[slot_of(id)];
    write_string(out, "status", t->driven ? "driven" : TRAVEL_WORDS[t->status]);
    if (t->face.kind != AIM_AHEAD) record_write(out, "face", AIM_FIELDS, &t->face);
    if (t->look.kind != AIM_AHEAD) record_write(out, "look", AIM_FIELDS, &t->look);
    if (t->status != TRAVEL_GOING) return;
    record_write(out, "goal", DESTINATION_FIELDS, &t->goal);
    if (t->need != NEED_NOTHING) write_string(out, "waiting_for", NEED_WORDS[t->need]);
    if (!has_path(t)) return;
    write_number(out, "metres_left", t->path.left);
    write_number(out, "seconds_stalled", stalled_seconds(t));
}

static bool is_in_view(const itinerary *corners, place from, box view) {
    box bounds = box_near(from, 0);
    ARRAY_EACH (const waymark, each, corners)
        bounds = (box){{min_of(bounds.min.x, each->at.x), min_of(bounds.min.y, each->at.y)},
                       {max_of(bounds.max.x, each->at.x), max_of(bounds.max.y, each->at.y)}};
    return corners->count > 0 && box_overlaps(bounds, view);
}

void steering_draw(void *self, canvas *out) {
    steering *s = self;
    const world *w = s->world;
    obstacles_draw(&s->obstacles, out);
    if (!(out->layers & SKULK_LAYER_PATHS)) return;
    EACH_DRAWN_SLOT (slot, out) {
        const itinerary *corners = steering_corners(s, w->agents.items[slot].id);
        place from = w->bodies.items[slot].position;
        if (!is_in_view(corners, from, out->view)) continue;
        canvas_begin(out, (skulk_shape){.kind = SKULK_SHAPE_LINE,
                                        .style = SKULK_STYLE_PATH,
                                        .owner = {w->agents.items[slot].id}});
        canvas_point(out, from);
        ARRAY_EACH (const waymark, each, corners)
            canvas_point(out, each->at);
    }
}
