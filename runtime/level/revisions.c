/* What each of an editor's gestures comes to in a level's text. */
#include "base/lua_text.h"
#include "base/maths.h"
#include "level/revision.h"
#include "world/entity_kinds.h"
#include "world/space.h"

#include <stdio.h>
#include <string.h>

revision_result revision_refuse(const revision *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(r->refusal, NULL, 0, format, arguments);
    va_end(arguments);
    return REVISION_REFUSED;
}

const char *revision_finished(revision *r) {
    const char *text = arena_copy(r->source->scratch, r->lua.bytes, r->lua.size);
    r->lua.size = 0;
    return text;
}

const char *revision_quoted(revision *r, const char *text) {
    write_lua_string(&r->lua, text, strlen(text));
    return revision_finished(r);
}

/* To the millimetre, and never -0. */
static double rounded(double number) {
    return round(number * 1000) / 1000 + 0.0;
}

/* One that has not changed keeps its text, which may be a sum or a name. */
static bool set_number(revision *r, address table, const char *key, int index, double number) {
    address where = address_of(table, key, index);
    const value *old = address_follow(r->source->tree, where);
    if (value_is_numeric(old) && rounded(value_number(old)) == rounded(number)) return true;
    write_format(&r->lua, "%.10g", rounded(number));
    return source_set(r->source, where, revision_finished(r));
}

static bool set_place(revision *r, address table, skulk_point at) {
    bool keyed = value_get(address_follow(r->source->tree, table), "x");
    return set_number(r, table, keyed ? "x" : NULL, 0, at.x) &&
           set_number(r, table, keyed ? "y" : NULL, 1, at.y);
}

static double number_of(const value *table, const char *key) {
    return value_number(value_get(table, key));
}

/* ---- Heights ---- */

/* Where there is only one storey, anything goes, and the level's own checks have their say. */
static bool has_floor(const revision *r, skulk_point at, int storey) {
    const grid *map = world_storey(r->world, storey);
    cell under = grid_cell_at(map, (vec2){at.x, at.y});
    if (world_storey_count(r->world) == 1 || !grid_contains(map, under)) return true;
    return !grid_terrain(map, under)->open_air && !grid_terrain(map, under)->borrowed;
}

/* The z to write for a place on a storey's floor. NaN where none is needed. */
static double height_on(const revision *r, skulk_point at, int storey) {
    vec2 xy = {at.x, at.y};
    double z = grid_floor_near(world_storey(r->world, storey), xy);
    return z == space_lowest(r->world, xy).z ? NAN : z;
}

/* What stood above its floor, as a camera does, stays as far above the new one. */
static bool move_place(revision *r, address table, skulk_point at, int storey) {
    const value *entry = address_follow(r->source->tree, table);
    place old = pieces_place(entry);
    double z = height_on(r, at, storey);
    if (!isnan(old.z))
        z = grid_floor_near(world_storey(r->world, storey), (vec2){at.x, at.y}) +
            space_elevation(r->world, old);
    if (!set_place(r, table, at)) return false;
    if (isnan(z)) return true;
    bool is_list = pieces_join(r->wanted->piece.kind) && !value_get(entry, "x");
    if (!is_list || !isnan(old.z)) return set_number(r, table, is_list ? NULL : "z", 2, z);
    write_format(&r->lua, "%.10g", rounded(z));
    return source_insert(r->source, address_of(table, NULL, 2), revision_finished(r));
}

static void write_height(revision *r, double z) {
    if (!isnan(z)) write_format(&r->lua, ", z = %.10g", rounded(z));
}

static void write_position(revision *r, skulk_point at, int storey) {
    write_format(&r->lua, "x = %.10g, y = %.10g", rounded(at.x), rounded(at.y));
    write_height(r, height_on(r, at, storey));
}

double revision_highest_floor(const grid *map, skulk_point a, skulk_point b) {
    cell first = grid_cell_at(map, (vec2){min_of(a.x, b.x), min_of(a.y, b.y)});
    cell last = grid_cell_at(map, (vec2){max_of(a.x, b.x), max_of(a.y, b.y)});
    double highest = -INFINITY;
    for (cell at = first; at.y <= last.y; at.y++)
        for (at.x = first.x; at.x <= last.x; at.x++)
            if (!grid_solid(map, at)) highest = max_of(highest, grid_floor(map, at));
    return isinf(highest) ? map->relief.z : highest;
}

/* The z of a group on a storey. NaN on the lowest. */
static double area_height(const revision *r, skulk_point a, skulk_point b, int storey) {
    return storey == 0 ? NAN : revision_highest_floor(world_storey(r->world, storey), a, b);
}

/* ---- Links ---- */

/* With a corner, 1 or 2, only that end moves. Otherwise each stays on its own storey. */
static bool move_link(revision *r) {
    const skulk_edit *wanted = r->wanted;
    address from = address_of(r->where, "from", 0), to = address_of(r->where, "to", 0);
    if (wanted->corner > 0)
        return move_place(r, wanted->corner == 1 ? from : to, wanted->at, wanted->storey);
    place near = pieces_place(value_get(r->entry, "from")),
          far = pieces_place(value_get(r->entry, "to"));
    skulk_point end = {far.x + wanted->at.x - near.x, far.y + wanted->at.y - near.y};
    return move_place(r, from, wanted->at, pieces_storey(r->world, near)) &&
           move_place(r, to, end, pieces_storey(r->world, far));
}

/* ---- Groups ---- */

static skulk_point corner_of(const value *pair) {
    return (skulk_point){value_number(pair->first), value_number(pair->first->next)};
}

/* With a corner, from 1, only that moves. Otherwise the first goes to `to`, and takes the rest. */
static bool move_polygon(revision *r, const value *polygon, int corner, skulk_point to) {
    address corners = address_of(r->where, "polygon", 0);
    if (corner > 0) return set_place(r, address_of(corners, NULL, corner - 1), to);
    skulk_point first = corner_of(polygon->first);
    int index = 0;
    VALUE_EACH (pair, polygon) {
        skulk_point at = {corner_of(pair).x + to.x - first.x, corner_of(pair).y + to.y - first.y};
        if (!set_place(r, address_of(corners, NULL, index++), at)) return false;
    }
    return true;
}

static void write_corner(revision *r, skulk_point at) {
    write_format(&r->lua, "{ %.10g, %.10g }", rounded(at.x), rounded(at.y));
}

/* Adds one, or deletes one. */
static revision_result change_corners(revision *r) {
    int count = value_count(value_get(r->entry, "polygon")), corner = r->wanted->corner;
    address corners = address_of(r->where, "polygon", 0);
    if (corner < 1 || corner > count) return revision_refuse(r, "that is no corner of a polygon");
    if (r->wanted->action == SKULK_EDIT_DELETE)
        return result_of(source_remove(r->source, address_of(corners, NULL, corner - 1)));
    write_corner(r, r->wanted->at);
    return result_of(
        source_insert(r->source, address_of(corners, NULL, corner), revision_finished(r)));
}

static bool encloses_ground(const skulk_point *corners, int count) {
    for (int i = 2; i < count; i++) {
        skulk_point a = corners[0], b = corners[i - 1], c = corners[i];
        if (fabs((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) > 1e-9) return true;
    }
    return false;
}

static bool reshape_group(revision *r) {
    const skulk_edit *wanted = r->wanted;
    const value *polygon = value_get(r->entry, "polygon");
    if (polygon)
        return move_polygon(r, polygon, min_int(wanted->corner, polygon->count), wanted->at);
    if (wanted->corner == 0) return set_place(r, r->where, wanted->at);
    skulk_point a = wanted->at, b = wanted->from;
    return set_place(r, r->where, (skulk_point){min_of(a.x, b.x), min_of(a.y, b.y)}) &&
           set_number(r, r->where, "w", 0, fabs(a.x - b.x)) &&
           set_number(r, r->where, "h", 0, fabs(a.y - b.y));
}

static bool move_group(revision *r) {
    const skulk_edit *wanted = r->wanted;
    if (!reshape_group(r)) return false;
    if (wanted->storey == wanted->from_storey) return true;
    double z = area_height(r, wanted->at, wanted->at, wanted->storey);
    return isnan(z) ? source_remove(r->source, address_of(r->where, "z", 0))
                    : set_number(r, r->where, "z", 0, z);
}

/* ---- Paths, and the spawns that are linked to them ---- */

static address path_of(address stop) {
    stop.count = 2;
    return stop;
}

static bool unlink_spawn(revision *r, address owner) {
    return source_remove(r->source, address_of(owner, "waypoint", 0)) &&
           source_remove(r->source, address_of(owner, "path", 0));
}

/* For the piece's path. `renamed` may be NULL. `change` is added to the links after its waypoint,
 * and with `gone` all are undone. */
static bool mend_links(revision *r, const char *renamed, int change, bool gone) {
    address owner = address_of(address_of((address){0}, "spawns", 0), NULL, -1);
    VALUE_EACH (entry, value_get(r->source->tree, "spawns")) {
        owner.steps[1].index++;
        const value *path = value_get(entry, "path"), *stop = value_get(entry, "waypoint");
        if (!path || strcmp(path->text, r->where.steps[1].key) != 0) continue;
        if (gone && !unlink_spawn(r, owner)) return false;
        if (renamed &&
            !source_set(r->source, address_of(owner, "path", 0), revision_quoted(r, renamed)))
            return false;
        bool later = stop && number_of(entry, "waypoint") > r->wanted->piece.stop + (change > 0);
        if (later && change &&
            !set_number(r, owner, "waypoint", 0, max_of(number_of(entry, "waypoint") + change, 1)))
            return false;
    }
    return true;
}

static bool remove_waypoint(revision *r) {
    const source_edit *source = r->source;
    bool only = !address_follow(source->tree, address_of(path_of(r->where), NULL, 1));
    return mend_links(r, NULL, only ? 0 : -1, only) &&
           source_remove(source, only ? path_of(r->where) : r->where);
}

static bool link_spawn(revision *r) {
    address stop;
    skulk_piece_id other = r->wanted->other;
    if (other.kind != SKULK_PIECE_WAYPOINT || !pieces_address(r->source->tree, other, &stop))
        return unlink_spawn(r, r->where);
    return source_set(r->source, address_of(r->where, "path", 0),
                      revision_quoted(r, stop.steps[1].key)) &&
           set_number(r, r->where, "waypoint", 0, other.stop + 1);
}

/* ---- Adding ---- */

static const char *fresh_name(arena *pool, const value *tree, skulk_piece_kind kind) {
    char text[32];
    int number = 1;
    do
        snprintf(text, sizeof text, "%s%d", ENTITY_KINDS[kind].word, number++);
    while (value_get(value_get(tree, ENTITY_KINDS[kind].key), text));
    return arena_copy(pool, text, strlen(text));
}

static void write_waypoint(revision *r) {
    const skulk_edit *wanted = r->wanted;
    write_format(&r->lua, "{ %.10g, %.10g", rounded(wanted->at.x), rounded(wanted->at.y));
    write_height(r, height_on(r, wanted->at, wanted->storey));
    write_format(&r->lua, " }");
}

static void write_rectangle(revision *r) {
    skulk_point a = r->wanted->at, b = r->wanted->from;
    write_format(&r->lua, "x = %.10g, y = %.10g, w = %.10g, h = %.10g", rounded(min_of(a.x, b.x)),
                 rounded(min_of(a.y, b.y)), rounded(fabs(a.x - b.x)), rounded(fabs(a.y - b.y)));
    write_height(r, area_height(r, a, b, r->wanted->storey));
}

static void write_polygon(revision *r) {
    const skulk_edit *wanted = r->wanted;
    skulk_point min = wanted->corners[0], max = min;
    for (int i = 0; i < wanted->corner_count; i++) {
        skulk_point at = wanted->corners[i];
        write_format(&r->lua, i == 0 ? "polygon = { " : ", ");
        write_corner(r, at);
        min = (skulk_point){min_of(min.x, at.x), min_of(min.y, at.y)};
        max = (skulk_point){max_of(max.x, at.x), max_of(max.y, at.y)};
    }
    write_format(&r->lua, " }");
    write_height(r, area_height(r, min, max, wanted->storey));
}

static void write_ends(revision *r) {
    write_format(&r->lua, "from = { ");
    write_position(r, r->wanted->from, r->wanted->from_storey);
    write_format(&r->lua, " }, to = { ");
    write_position(r, r->wanted->at, r->wanted->storey);
    write_format(&r->lua, " }");
}

static bool add_piece(revision *r) {
    const source_edit *source = r->source;
    const skulk_edit *wanted = r->wanted;
    skulk_piece_kind kind = wanted->adds;
    address list = address_of((address){0}, ENTITY_KINDS[kind].key, 0);
    if (kind == SKULK_PIECE_WAYPOINT && wanted->piece.kind == kind && r->entry) {
        if (!mend_links(r, NULL, 1, false)) return false;
        write_waypoint(r);
        return source_insert(source, address_of(path_of(r->where), NULL, wanted->piece.stop + 1),
                             revision_finished(r));
    }
    if (kind == SKULK_PIECE_WAYPOINT || kind == SKULK_PIECE_GROUP) {
        write_format(&r->lua, "{ ");
        (kind == SKULK_PIECE_WAYPOINT ? write_waypoint
         : wanted->corners            ? write_polygon
                                      : write_rectangle)(r);
        write_format(&r->lua, " }");
        const char *called = fresh_name(source->scratch, source->tree, kind);
        return source_set(source, address_of(list, called, 0), revision_finished(r));
    }
    const char *choice = ENTITY_KINDS[kind].choices->key;
    const char *what = choice && wanted->text ? revision_quoted(r, wanted->text) : NULL;
    write_format(&r->lua, "{ ");
    if (what) write_format(&r->lua, "%s = %s, ", choice, what);
    if (pieces_join(kind))
        write_ends(r);
    else
        write_position(r, wanted->at, wanted->storey);
    write_format(&r->lua, " }");
    int count = value_count(address_follow(source->tree, list));
    return source_insert(source, address_of(list, NULL, count), revision_finished(r));
}

/* ---- The whole ---- */

revision_result revision_rename(revision *r, const char *wanted) {
    address owner = path_of(r->where);
    if (!*wanted || value_get(value_get(r->source->tree, owner.steps[0].key), wanted))
        return revision_refuse(r, "give a name that none of the other %s has", owner.steps[0].key);
    return result_of(
        (r->wanted->piece.kind == SKULK_PIECE_GROUP || mend_links(r, wanted, 0, false)) &&
        source_rename(r->source, owner, wanted));
}

/* Over open air it would be on a floor below, where it was not put. */
static bool lands_on_floor(const revision *r) {
    const skulk_edit *wanted = r->wanted;
    bool adds = wanted->action == SKULK_EDIT_ADD;
    skulk_piece_kind kind = adds ? wanted->adds : wanted->piece.kind;
    if ((!adds && wanted->action != SKULK_EDIT_MOVE) || kind == SKULK_PIECE_GROUP ||
        !pieces_exist(kind))
        return true;
    return has_floor(r, wanted->at, wanted->storey) &&
           (!adds || !pieces_join(kind) || has_floor(r, wanted->from, wanted->from_storey));
}

static bool move_piece(revision *r) {
    skulk_piece_kind kind = r->wanted->piece.kind;
    if (kind == SKULK_PIECE_GROUP) return move_group(r);
    return pieces_join(kind) ? move_link(r)
                             : move_place(r, r->where, r->wanted->at, r->wanted->storey);
}

static revision_result add(revision *r) {
    const skulk_edit *wanted = r->wanted;
    if (wanted->adds == SKULK_PIECE_STOREY) return framing_add_storey(r);
    if (wanted->adds == SKULK_PIECE_CHARACTER) return characters_add(r);
    if (!pieces_exist(wanted->adds)) return revision_refuse(r, "a level holds no such thing");
    if (wanted->corners && !encloses_ground(wanted->corners, wanted->corner_count))
        return revision_refuse(r, "a polygon needs three corners that are not in a line");
    return result_of(add_piece(r));
}

static revision_result take_away(revision *r) {
    switch (r->wanted->piece.kind) {
    case SKULK_PIECE_LEVEL: return revision_refuse(r, "the level itself cannot be deleted");
    case SKULK_PIECE_STOREY: return framing_remove_storey(r);
    case SKULK_PIECE_CHARACTER: return characters_remove(r);
    case SKULK_PIECE_WAYPOINT: return result_of(remove_waypoint(r));
    default:
        return r->wanted->corner ? change_corners(r)
                                 : result_of(source_remove(r->source, r->where));
    }
}

static revision_result revise(revision *r) {
    const skulk_edit *wanted = r->wanted;
    if (!lands_on_floor(r))
        return revision_refuse(
            r, "this storey has no floor there. Paint one, or go to another storey.");
    if (wanted->action == SKULK_EDIT_ADD) return add(r);
    if (wanted->action == SKULK_EDIT_FILL) return characters_fill(r);
    if (wanted->action == SKULK_EDIT_RESIZE) return framing_resize(r);
    if (!r->entry) return revision_refuse(r, "select something first");
    if (wanted->action == SKULK_EDIT_DELETE) return take_away(r);
    if (wanted->action == SKULK_EDIT_SET || wanted->action == SKULK_EDIT_ADD_ENTRY)
        return assignment_make(r);
    if (!pieces_exist(wanted->piece.kind))
        return revision_refuse(r, "that has no place on the map");
    switch (wanted->action) {
    case SKULK_EDIT_MOVE: return result_of(move_piece(r));
    case SKULK_EDIT_TURN: return result_of(set_number(r, r->where, "facing", 0, wanted->facing));
    case SKULK_EDIT_LINK: return result_of(link_spawn(r));
    default: return change_corners(r);
    }
}

revision_result level_revise(revision r) {
    r.lua = (writer){.memory = r.source->scratch->memory};
    if (pieces_address(r.source->tree, r.wanted->piece, &r.where))
        r.entry = address_follow(r.source->tree, r.where);
    revision_result result = revise(&r);
    writer_free(&r.lua);
    return result;
}
