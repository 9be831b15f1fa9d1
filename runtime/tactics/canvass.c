#include "tactics/canvass.h"

#include "base/bits.h"
#include "base/heap.h"
#include "grid/clearance.h"
#include "world/space.h"

/* The grid has an odd side, so that the agent is in its middle cell, and a row fits one word. */
enum { MOST_SIDE = 31, REMEMBERED_MOVES = 2 };
enum { WORK_PER_CELL = 1, WORK_PER_RAY = 6, KEYS_PER_CELL = 1000 };

/* A wider circle than this many metres allows has wider cells. */
static const double FINEST_CELL = 1;

/* How a move was ranked; only for tools. */
typedef struct ranking {
    name move;
    canvass_pose end;
    double score;
} ranking;

typedef struct canvass {
    agent_id id;
    place origin;
    double radius;
    int open;                    /* the cells that began unseen */
    int side, unseen[MOST_SIDE]; /* a bit for each cell, row by row */
    int recent_count;
    name recent[REMEMBERED_MOVES]; /* the latest first */
} canvass;

struct canvasses {
    world *world;
    ARRAY(canvass) present;
    ARRAY(int) numbers; /* by slot: its place in `present` plus one, or 0 */
    heap queue;

    agent_id ranked_for; /* the watched agent's latest choice, the best first */
    int ranked_count;
    ranking ranked[MOST_MOVES];
};

canvasses *canvasses_create(world *w) {
    canvasses *all = NEW(w->memory, canvasses);
    all->world = w;
    all->queue.memory = w->memory;
    return all;
}

bool canvasses_has(const canvasses *all, agent_id id) {
    return slot_of(id) < all->numbers.count && all->numbers.items[slot_of(id)] > 0;
}

static canvass *canvass_of(const canvasses *all, agent_id id) {
    return &all->present.items[all->numbers.items[slot_of(id)] - 1];
}

/* ---- The grid ---- */

static double cell_width(const canvass *area) {
    return max_of(area->radius / (MOST_SIDE - 1) * 2, FINEST_CELL);
}

static place centre_of(const canvass *area, int x, int y) {
    int middle = area->side / 2;
    return place_along(area->origin, (vec2){x - middle, y - middle}, cell_width(area));
}

/* Visits the unseen cells, as `x` and `y`. */
#define EACH_UNSEEN(x, y, area)                                                                    \
    for (int y = 0; y < (area)->side; y++)                                                         \
        for (int bits = (area)->unseen[y], x; bits && (x = lowest_bit((unsigned)bits), true);      \
             bits &= bits - 1)

static int count_unseen(const canvass *area) {
    int count = 0;
    for (int y = 0; y < area->side; y++)
        for (int bits = area->unseen[y]; bits; bits &= bits - 1)
            count++;
    return count;
}

static bool is_in_view(world *w, place from, place to) {
    w->work += WORK_PER_RAY;
    return !space_wall_between(w, from, point_place(world_grid_at(w, from), place_xy(to)));
}

static void end_canvass(void *self, agent_id id) {
    canvasses *all = self;
    if (all->ranked_for == id) all->ranked_count = 0;
    if (!canvasses_has(all, id)) return;
    canvass *gap = canvass_of(all, id);
    *gap = all->present.items[--all->present.count];
    all->numbers.items[slot_of(gap->id)] = all->numbers.items[slot_of(id)];
    all->numbers.items[slot_of(id)] = 0;
}

void canvasses_begin(canvasses *all, agent_id id, double radius) {
    world *w = all->world;
    canvass area = {id, world_body(w, id)->position, .radius = radius};
    const grid *floor = world_grid_at(w, area.origin);
    area.side = min_int(2 * (int)(radius / cell_width(&area) + 1e-9) + 1, MOST_SIDE);
    for (int y = 0; y < area.side; y++) {
        for (int x = 0; x < area.side; x++) {
            place at = centre_of(&area, x, y);
            double distance = place_distance(at, area.origin);
            if (distance > 0 && distance <= radius && !grid_solid(floor, cell_under(floor, at)) &&
                is_in_view(w, area.origin, at))
                area.unseen[y] |= 1 << x;
        }
    }
    area.open = count_unseen(&area);
    end_canvass(all, id);
    array_push(w->memory, &all->present, area);
    array_extend(w->memory, &all->numbers, slot_of(id) + 1);
    all->numbers.items[slot_of(id)] = all->present.count;
}

/* Marks what a pose faces, and counts it. */
static int sweep(world *w, canvass *area, canvass_pose pose, double arc) {
    vec2 gaze = vec2_from_angle(pose.gaze);
    double edge = vec2_from_angle(arc / 2).x;
    bool moved = place_distance_squared(pose.at, area->origin) > 0;
    int count = 0;
    EACH_UNSEEN (x, y, area) {
        w->work += WORK_PER_CELL;
        place at = centre_of(area, x, y);
        vec2 offset = place_sub(at, pose.at);
        if (vec2_dot(offset, gaze) < edge * vec2_length(offset) ||
            (moved && !is_in_view(w, pose.at, at)))
            continue;
        area->unseen[y] &= ~(1 << x);
        count++;
    }
    return count;
}

double canvasses_look(canvasses *all, agent_id id, double arc) {
    canvass *area = canvass_of(all, id);
    const body *b = world_body(all->world, id);
    sweep(all->world, area, (canvass_pose){b->position, b->facing, b->gaze}, arc);
    return area->open > 0 ? 1 - (double)count_unseen(area) / area->open : 1;
}

bool canvasses_random_cell(canvasses *all, agent_id id, place *at) {
    const canvass *area = canvass_of(all, id);
    int wanted = random_below(&world_agent(all->world, id)->random, count_unseen(area));
    EACH_UNSEEN (x, y, area) {
        *at = centre_of(area, x, y);
        if (wanted-- == 0) return true;
    }
    return false;
}

/* ---- Moves ---- */

static canvass_pose end_of(const body *b, const canvass_move *move) {
    double facing = angle_wrap(b->facing + move->turn);
    double look = clamp(move->look, -b->def->gaze_limit, b->def->gaze_limit);
    return (canvass_pose){place_along(b->position, vec2_from_angle(facing), move->advance), facing,
                          angle_wrap(facing + look)};
}

static bool has_room(const world *w, const canvass *area, const body *b, const canvass_move *move) {
    place to = end_of(b, move).at;
    return move->advance == 0 ||
           (b->kind == BODY_MOBILE && place_distance(to, area->origin) <= area->radius &&
            space_can_slide(w, b->position, to, bulk_of(w, area->id)));
}

/* The penalty is whole for the latest move, and half for the one before. */
static double score_of(world *w, const canvass *area, const canvass_terms *terms,
                       const canvass_move *move) {
    canvass trial = *area;
    double score = sweep(w, &trial, end_of(world_body(w, area->id), move), move->arc);
    for (int i = 0; i < area->recent_count; i++)
        if (area->recent[i] == move->name) score -= terms->repeats / (i + 1);
    return score + terms->whim * random_unit(&world_agent(w, area->id)->random);
}

static void note_ranking(canvasses *all, agent_id id, const canvass_terms *terms, heap_entry next) {
    all->ranked_for = id;
    for (all->ranked_count = 0;; next = heap_pop(&all->queue)) {
        const canvass_move *move = &terms->moves[next.item];
        all->ranked[all->ranked_count++] =
            (ranking){move->name, end_of(world_body(all->world, id), move),
                      (double)-next.key / KEYS_PER_CELL};
        if (heap_is_empty(&all->queue)) return;
    }
}

int canvasses_choose(canvasses *all, agent_id id, const canvass_terms *terms, canvass_pose *end) {
    world *w = all->world;
    canvass *area = canvass_of(all, id);
    const body *b = world_body(w, id);
    if (count_unseen(area) == 0) return -1;
    heap_clear(&all->queue);
    for (int i = 0; i < terms->move_count; i++)
        if (has_room(w, area, b, &terms->moves[i]))
            heap_offer(&all->queue, i,
                       (int64_t)(-KEYS_PER_CELL * score_of(w, area, terms, &terms->moves[i])));
    if (heap_is_empty(&all->queue)) return -1;

    heap_entry best = heap_pop(&all->queue);
    if (id == w->watched) note_ranking(all, id, terms, best);
    area->recent[1] = area->recent[0];
    area->recent[0] = terms->moves[best.item].name;
    area->recent_count = min_int(area->recent_count + 1, REMEMBERED_MOVES);
    *end = end_of(b, &terms->moves[best.item]);
    return best.item;
}

static const field MOVE_FIELDS[] = {
    FIELD(canvass_move, name, FIELD_NAME, .required = true),
    FIELD(canvass_move, turn, FIELD_NUMBER, .min = -180, .max = 180),
    FIELD(canvass_move, advance, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(canvass_move, look, FIELD_NUMBER, .min = -180, .max = 180),
    FIELD(canvass_move, arc, FIELD_NUMBER, .required = true, .min = 0, .max = 360),
    FIELD(canvass_move, seconds, FIELD_NUMBER, .required = true, .min = 0.05, .max = 600),
    END_OF_FIELDS,
};

const field CANVASS_TERMS_FIELDS[] = {
    LIST_FIELD(canvass_terms, moves, move_count, MOVE_FIELDS),
    FIELD(canvass_terms, repeats, FIELD_NUMBER, .min = 0, .max = 1e6),
    FIELD(canvass_terms, whim, FIELD_NUMBER, .min = 0, .max = 1e6),
    END_OF_FIELDS,
};

/* ---- The system ---- */

static bool is_ranked(const canvasses *all, agent_id id) {
    return id == all->ranked_for && id == all->world->watched;
}

static void draw_grid(const canvass *area, canvas *out) {
    skulk_shape shape = {.kind = SKULK_SHAPE_RING,
                         .style = SKULK_STYLE_CANVASS,
                         .owner = {area->id},
                         .radius = area->radius};
    canvas_mark(out, shape, area->origin);
    shape.kind = SKULK_SHAPE_BOX;
    EACH_UNSEEN (x, y, area) {
        box square = box_near(centre_of(area, x, y), 0.42 * cell_width(area));
        canvas_begin(out, shape);
        canvas_point(out, place_at(square.min, area->origin.z));
        canvas_point(out, place_at(square.max, area->origin.z));
    }
}

static void draw_moves(const canvasses *all, const canvass *area, canvas *out) {
    for (const ranking *each = all->ranked; each < all->ranked + all->ranked_count; each++) {
        canvas_begin(out, (skulk_shape){.kind = SKULK_SHAPE_LINE,
                                        .style = SKULK_STYLE_MOVE,
                                        .owner = {area->id},
                                        .amount = each == all->ranked,
                                        .figure = each->score,
                                        .label = each->move});
        canvas_point(out, each->end.at);
        canvas_point(
            out, place_along(each->end.at, vec2_from_angle(each->end.gaze), 0.7 * area->radius));
    }
}

static void draw(void *self, canvas *out) {
    const canvasses *all = self;
    if (!(out->layers & SKULK_LAYER_SEARCH)) return;
    ARRAY_EACH (const canvass, area, &all->present) {
        if (!box_overlaps(out->view, box_near(area->origin, area->radius))) continue;
        draw_grid(area, out);
        if (is_ranked(all, area->id)) draw_moves(all, area, out);
    }
}

static void describe(void *self, agent_id id, writer *out) {
    const canvasses *all = self;
    if (!canvasses_has(all, id)) return;
    write_integer(out, "open", canvass_of(all, id)->open);
    write_integer(out, "unseen", count_unseen(canvass_of(all, id)));
    write_table(out, "moves");
    for (int i = 0; is_ranked(all, id) && i < all->ranked_count; i++) {
        write_table(out, NULL);
        write_string(out, "name", all->ranked[i].move);
        write_number(out, "score", all->ranked[i].score);
        write_end(out);
    }
    write_end(out);
}

static const field CANVASS_FIELDS[] = {
    FIELD(canvass, id, FIELD_AGENT),
    FIELD(canvass, origin, FIELD_PLACE),
    FIELD(canvass, radius, FIELD_NUMBER, .min = 0, .max = 100),
    FIELD(canvass, open, FIELD_INT, .min = 0, .max = MOST_SIDE * MOST_SIDE),
    LIST_FIELD(canvass, unseen, side, INT_ITEMS),
    LIST_FIELD(canvass, recent, recent_count, NAME_ITEMS),
    END_OF_FIELDS,
};

static const field SAVED_FIELDS[] = {ARRAY_FIELD(canvasses, present, CANVASS_FIELDS),
                                     END_OF_FIELDS};

static void save(void *self, writer *out) {
    record_write_fields(out, SAVED_FIELDS, self);
}

static bool load(void *self, const reader *in, const value *saved) {
    canvasses *all = self;
    array_extend(in->memory, &all->numbers, all->world->agents.count);
    if (!record_read(in, saved, SAVED_FIELDS, all)) return false;
    for (int i = 0; i < all->present.count; i++) {
        canvass *area = &all->present.items[i];
        if (!world_has(all->world, area->id) || canvasses_has(all, area->id))
            return value_fail(saved, in->problem, "a canvass has no agent of its own");
        all->numbers.items[slot_of(area->id)] = i + 1;
        for (int y = 0; y < area->side; y++)
            area->unseen[y] &= INT32_MAX;
    }
    return true;
}

const system_type CANVASS_SYSTEM = {
    .name = "canvass",
    .save = save,
    .load = load,
    .describe = describe,
    .draw = draw,
    .agent_removed = end_canvass,
    .skill_ended = end_canvass,
};
