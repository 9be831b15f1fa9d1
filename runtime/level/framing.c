/* Changes to a level's size and to its storeys, which all that it holds must keep up with. */
#include "base/lua_text.h"
#include "base/maths.h"
#include "level/lines.h"
#include "level/revision.h"
#include "source/shifts.h"
#include "world/entity_kinds.h"
#include "world/footing.h"

#include <string.h>

/* Metres from the highest floor up to a new storey. */
static const double STOREY_HEIGHT = 3;

/* What is beyond the map, on the lowest storey and on the others. */
static const char WALL = '#', AIR = '_';

/* ---- Taking things along ---- */

static void note_shift(const revision *r, const value *table, int axis, double by,
                       number_shifts *all) {
    const value *number = pieces_coordinate(table, axis);
    if (number && by != 0)
        array_push(r->source->scratch->memory, all, (number_shift){number, by, 0, 0});
}

static void note_move(const revision *r, const value *table, vec2 by, number_shifts *all) {
    note_shift(r, table, 0, by.x, all);
    note_shift(r, table, 1, by.y, all);
}

static const value *entry_of(const revision *r, const skulk_piece *piece) {
    address where;
    pieces_address(r->source->tree, piece->id, &where);
    return address_follow(r->source->tree, where);
}

static bool apply_shifts(const revision *r, number_shifts *all) {
    bool done = source_shift(r->source, all);
    array_free(r->source->scratch->memory, all);
    return done;
}

/* The origin moves the other way, so a world that is being played stays on the same ground. */
static bool move_contents(revision *r, vec2 by) {
    number_shifts all = {0};
    if (by.x == 0 && by.y == 0) return true;
    ARRAY_EACH (const skulk_piece, each, r->pieces) {
        const value *entry = entry_of(r, each);
        note_move(r, entry, by, &all);
        for (const field *key = ENTITY_KINDS[each->id.kind].list.fields; key->key; key++)
            if (key->kind == FIELD_PLACE) note_move(r, value_get(entry, key->key), by, &all);
        VALUE_EACH (corner, value_get(entry, "polygon"))
            note_move(r, corner, by, &all);
    }
    address where = address_of((address){0}, "origin", 0);
    const value *written = address_follow(r->source->tree, where);
    note_move(r, written, vec2_scale(by, -1), &all);
    if (!apply_shifts(r, &all)) return false;
    vec2 origin = vec2_sub(place_xy(pieces_place(written)), by);
    if (written) return vec2_length(origin) > 1e-6 || source_remove(r->source, where);
    write_format(&r->lua, "{ %.10g, %.10g }", origin.x + 0.0, origin.y + 0.0);
    return source_set(r->source, where, revision_finished(r));
}

bool framing_raise_contents(revision *r, double z) {
    int storey = r->wanted->piece.index;
    double by = z - world_storey(r->world, storey)->relief.z;
    number_shifts all = {0};
    ARRAY_EACH (const skulk_piece, each, r->pieces) {
        const value *entry = entry_of(r, each);
        if (each->storey == storey) note_shift(r, entry, 2, by, &all);
        for (const field *key = ENTITY_KINDS[each->id.kind].list.fields; key->key; key++) {
            const value *end = key->kind == FIELD_PLACE ? value_get(entry, key->key) : NULL;
            if (end && pieces_storey(r->world, pieces_place(end)) == storey)
                note_shift(r, end, 2, by, &all);
        }
    }
    return apply_shifts(r, &all);
}

/* ---- What would be lost ---- */

typedef struct losses {
    const skulk_piece *first;
    int count;
} losses;

static void note_loss(losses *all, const skulk_piece *lost) {
    if (all->count++ == 0) all->first = lost;
}

static revision_result refuse_losses(const revision *r, losses all) {
    const skulk_piece *first = all.first;
    revision_refuse(r, "that would cut off the %s ", ENTITY_KINDS[first->id.kind].word);
    if (first->title) problem_append(r->refusal, "\"%s\" ", first->title);
    problem_append(r->refusal, "at (%g, %g)", first->at.x, first->at.y);
    if (world_storey_count(r->world) > 1)
        problem_append(r->refusal, " on storey %d", first->storey + 1);
    if (all.count > 1) problem_append(r->refusal, ", and %d more", all.count - 1);
    problem_append(r->refusal, ". Move or delete %s first.", all.count > 1 ? "them" : "it");
    return REVISION_REFUSED;
}

/* A group may reach beyond the map, so long as some of it is on it. */
static bool lies_within(const skulk_piece *piece, box frame) {
    box own = {{piece->at.x, piece->at.y}, {piece->at.x, piece->at.y}};
    for (int i = 0; i < piece->corner_count; i++) {
        skulk_point at = piece->corners[i];
        own = (box){{min_of(own.min.x, at.x), min_of(own.min.y, at.y)},
                    {max_of(own.max.x, at.x), max_of(own.max.y, at.y)}};
    }
    if (piece->id.kind == SKULK_PIECE_GROUP)
        return own.max.x > frame.min.x && own.max.y > frame.min.y && own.min.x < frame.max.x &&
               own.min.y < frame.max.y;
    return own.min.x >= frame.min.x && own.min.y >= frame.min.y && own.max.x < frame.max.x &&
           own.max.y < frame.max.y;
}

/* The cells that a map is to have, in terms of those that it has. `end` is just past the last. */
typedef struct framing {
    cell start, end;
} framing;

static box frame_box(const grid *map, framing frame) {
    double side = map->cell_size;
    return (box){{frame.start.x * side, frame.start.y * side},
                 {frame.end.x * side, frame.end.y * side}};
}

static int cells_cut(const grid *map, framing kept) {
    int count = 0;
    for (int y = 0; y < map->height; y++) {
        for (int x = 0; x < map->width; x++) {
            bool stays = x >= kept.start.x && x < kept.end.x && y >= kept.start.y && y < kept.end.y;
            count += !stays && map->symbols[y * map->width + x] != (map->storey ? AIR : WALL);
        }
    }
    return count;
}

static void remark_on_cells(const revision *r, const grid *map, framing kept) {
    int count = cells_cut(map, kept);
    if (count == 0) return;
    problem_append(r->remark, "%sCut off %d painted cell%s", *r->remark->message ? " " : "", count,
                   count == 1 ? "" : "s");
    if (world_storey_count(r->world) > 1)
        problem_append(r->remark, " of storey %d", map->storey + 1);
    problem_append(r->remark, ".");
}

/* ---- Resizing ---- */

/* A space is floor, but not at the end of a row. */
static void write_map_row(revision *r, const grid *map, framing next, int y) {
    char *row = (char *)writer_claim(&r->lua, (size_t)(next.end.x - next.start.x));
    for (int x = next.start.x; x < next.end.x; x++)
        *row++ = (char)(grid_contains(map, (cell){x, y}) ? map->symbols[y * map->width + x]
                        : map->storey                    ? AIR
                                                         : WALL);
    if (row[-1] == ' ') row[-1] = '.';
}

/* Of a row such as "0 0.25 3*0.5", whose first and last numbers go on for ever. A run that is
 * kept whole keeps its text, and the spaces before it. */
static void write_number_row(revision *r, const lines *row, int width, framing next) {
    const char *end = row->text + row->trimmed_size;
    size_t began = r->lua.size;
    int x = 0;
    for (const char *gap = row->text, *after; gap < end; gap = after) {
        const char *run = gap + strspn(gap, " \t"), *number = run;
        for (after = run; after < end && *after != ' ' && *after != '\t';)
            if (*after++ == '*') number = after;
        int times = number > run ? (int)strtod(run, NULL) : 1;
        int from = x == 0 ? next.start.x : max_int(x, next.start.x);
        x += times;
        int kept = (x == width ? next.end.x : min_int(x, next.end.x)) - from;
        if (kept <= 0) continue;
        if (r->lua.size > began || gap == row->text) write_raw(&r->lua, gap, (size_t)(run - gap));
        if (kept != times && kept > 1) write_format(&r->lua, "%d*", kept);
        if (kept != times) run = number;
        write_raw(&r->lua, run, (size_t)(after - run));
    }
}

static void write_numbers(revision *r, const value *old, const grid *map, framing next) {
    lines *rows = ARENA_NEW(r->source->scratch, lines, map->height), *last = rows;
    const char *end = source_line_break(r->source);
    for (lines row = {.next = old->text, .end = old->text + old->size}; lines_advance(&row);)
        if (row.trimmed_size > 0) *last++ = row;
    for (int y = next.start.y; y < next.end.y; y++) {
        write_number_row(r, &rows[max_int(min_int(y, map->height - 1), 0)], map->width, next);
        write_format(&r->lua, "%s", end);
    }
}

static bool resize_storey(revision *r, const grid *map, framing next) {
    static const char *const RELIEF[] = {"heights", "depths"};
    const source_edit *source = r->source;
    const char *end = source_line_break(source);
    for (int y = next.start.y; y < next.end.y; y++) {
        write_map_row(r, map, next, y);
        write_format(&r->lua, "%s", end);
    }
    if (!source_set_lines(source, characters_address(source->tree, map->storey, "map"),
                          revision_finished(r)))
        return false;
    for (int i = 0; i < COUNT_OF(RELIEF); i++) {
        address where = characters_address(source->tree, map->storey, RELIEF[i]);
        const value *old = address_follow(source->tree, where);
        if (!old) continue;
        write_numbers(r, old, map, next);
        if (!source_set_lines(source, where, revision_finished(r))) return false;
    }
    remark_on_cells(r, map, next);
    return true;
}

revision_result framing_resize(revision *r) {
    const grid *map = world_storey(r->world, 0);
    const int *growth = r->wanted->growth;
    int64_t width = (int64_t)map->width + growth[SKULK_LEFT] + growth[SKULK_RIGHT];
    int64_t height = (int64_t)map->height + growth[SKULK_TOP] + growth[SKULK_BOTTOM];
    bool fits =
        width > 0 && height > 0 && width <= GRID_LARGEST_SIDE && height <= GRID_LARGEST_SIDE;
    for (int side = 0; side < SKULK_SIDES; side++)
        fits &= growth[side] > -GRID_LARGEST_SIDE && growth[side] < GRID_LARGEST_SIDE;
    if (!fits)
        return revision_refuse(
            r, "a map has from 1 to %d cells a side, and that would be %lld by %lld",
            GRID_LARGEST_SIDE, (long long)width, (long long)height);
    framing now = {{0, 0}, {map->width, map->height}};
    framing next = {{-growth[SKULK_LEFT], -growth[SKULK_TOP]},
                    {map->width + growth[SKULK_RIGHT], map->height + growth[SKULK_BOTTOM]}};
    if (memcmp(&now, &next, sizeof now) == 0) return REVISED;
    box frame = frame_box(map, next);
    losses lost = {0};
    ARRAY_EACH (const skulk_piece, each, r->pieces)
        if (lies_within(each, frame_box(map, now)) && !lies_within(each, frame))
            note_loss(&lost, each);
    if (lost.count > 0) return refuse_losses(r, lost);

    vec2 by = {0 - frame.min.x, 0 - frame.min.y};
    if (!move_contents(r, by)) return REVISION_BUILT_BY_CODE;
    problem_append(r->remark, "The map is %d by %d.", (int)width, (int)height);
    for (int storey = 0; storey < world_storey_count(r->world); storey++)
        if (!resize_storey(r, world_storey(r->world, storey), next)) return REVISION_BUILT_BY_CODE;
    if (by.x != 0 || by.y != 0)
        problem_append(r->remark, " Places have moved by (%g, %g), except in data and in scripts.",
                       by.x, by.y);
    return REVISED;
}

/* ---- Storeys ---- */

static void write_empty_storey(revision *r, const char *end) {
    const grid *top = world_storey(r->world, world_storey_count(r->world) - 1);
    double z = max_of(top->relief.z, revision_highest_floor(top, (skulk_point){0, 0},
                                                            (skulk_point){INFINITY, INFINITY}));
    write_format(&r->lua, "{%s      z = %.10g,%s      map = [[%s", end, z + STOREY_HEIGHT, end,
                 end);
    for (int row = 0; row < top->height; row++) {
        memset(writer_claim(&r->lua, (size_t)top->width), AIR, (size_t)top->width);
        write_format(&r->lua, "%s", end);
    }
    write_format(&r->lua, "]],%s    }", end);
}

revision_result framing_add_storey(revision *r) {
    const source_edit *source = r->source;
    const char *end = source_line_break(source);
    address map = address_of((address){0}, "map", 0), list = address_of((address){0}, "storeys", 0);
    if (address_follow(source->tree, list)) {
        write_empty_storey(r, end);
        return result_of(source_insert(source, address_of(list, NULL, world_storey_count(r->world)),
                                       revision_finished(r)));
    }
    const char *ground = source_expression(source, map);
    if (!ground) return REVISION_BUILT_BY_CODE;
    write_format(&r->lua, "{%s    {%s      map = %s,%s    },%s    ", end, end, ground, end, end);
    write_empty_storey(r, end);
    write_format(&r->lua, ",%s  }", end);
    return result_of(source_set(source, map, revision_finished(r)) &&
                     source_rename(source, map, "storeys"));
}

revision_result framing_remove_storey(revision *r) {
    int storey = r->wanted->piece.index;
    losses lost = {0};
    if (world_storey_count(r->world) == 1) return revision_refuse(r, "this is the only storey");
    ARRAY_EACH (const skulk_piece, each, r->pieces)
        if (each->storey == storey || each->far_storey == storey) note_loss(&lost, each);
    if (lost.count > 0) return refuse_losses(r, lost);
    remark_on_cells(r, world_storey(r->world, storey), (framing){{0, 0}, {0, 0}});
    return result_of(source_remove(r->source, r->where));
}
