/* What each of an editor's gestures comes to in a level's text. */
#include "base/lua_text.h"
#include "base/maths.h"
#include "level/pieces.h"
#include "world/entity_kinds.h"

#include <stdio.h>
#include <string.h>

typedef struct revision {
    const source_edit *source;
    const skulk_edit *wanted;
    address where;      /* of the piece */
    const value *entry; /* NULL if there is none */
    writer lua;         /* whatever is being written */
} revision;

static const char *finished(revision *r) {
    const char *text = arena_copy(r->source->scratch, r->lua.bytes, r->lua.size);
    r->lua.size = 0;
    return text;
}

static const char *quoted(revision *r, const char *text) {
    write_lua_string(&r->lua, text, strlen(text));
    return finished(r);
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
    return source_set(r->source, where, finished(r));
}

static bool set_place(revision *r, address table, skulk_point at) {
    bool keyed = value_get(address_follow(r->source->tree, table), "x");
    return set_number(r, table, keyed ? "x" : NULL, 0, at.x) &&
           set_number(r, table, keyed ? "y" : NULL, 1, at.y);
}

static double number_of(const value *table, const char *key) {
    return value_number(value_get(table, key));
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

static bool move_group(revision *r) {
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

/* ---- Paths, and the spawns that are linked to them ---- */

static address path_of(address stop) {
    stop.count = 2;
    return stop;
}

static bool unlink_spawn(revision *r, address spawn) {
    return source_remove(r->source, address_of(spawn, "waypoint", 0)) &&
           source_remove(r->source, address_of(spawn, "path", 0));
}

/* For the piece's path. `renamed` may be NULL. `change` is added to the links after its waypoint,
 * and with `gone` all are undone. */
static bool mend_links(revision *r, const char *renamed, int change, bool gone) {
    address spawn = address_of(address_of((address){0}, "spawns", 0), NULL, -1);
    VALUE_EACH (entry, value_get(r->source->tree, "spawns")) {
        spawn.steps[1].index++;
        const value *path = value_get(entry, "path"), *stop = value_get(entry, "waypoint");
        if (!path || strcmp(path->text, r->where.steps[1].key) != 0) continue;
        if (gone && !unlink_spawn(r, spawn)) return false;
        if (renamed && !source_set(r->source, address_of(spawn, "path", 0), quoted(r, renamed)))
            return false;
        bool later = stop && number_of(entry, "waypoint") > r->wanted->piece.stop + (change > 0);
        if (later && change &&
            !set_number(r, spawn, "waypoint", 0, max_of(number_of(entry, "waypoint") + change, 1)))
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
    return source_set(r->source, address_of(r->where, "path", 0), quoted(r, stop.steps[1].key)) &&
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

static bool add_piece(revision *r) {
    const source_edit *source = r->source;
    const skulk_edit *wanted = r->wanted;
    skulk_piece_kind kind = wanted->adds;
    address list = address_of((address){0}, ENTITY_KINDS[kind].key, 0);
    double x = rounded(wanted->at.x), y = rounded(wanted->at.y);
    if (kind == SKULK_PIECE_WAYPOINT && wanted->piece.kind == kind && r->entry) {
        if (!mend_links(r, NULL, 1, false)) return false;
        write_format(&r->lua, "{ %.10g, %.10g }", x, y);
        return source_insert(source, address_of(path_of(r->where), NULL, wanted->piece.stop + 1),
                             finished(r));
    }
    if (kind == SKULK_PIECE_WAYPOINT || kind == SKULK_PIECE_GROUP) {
        skulk_point from = wanted->from;
        if (kind == SKULK_PIECE_WAYPOINT) write_format(&r->lua, "{ { %.10g, %.10g } }", x, y);
        if (kind == SKULK_PIECE_GROUP)
            write_format(&r->lua, "{ x = %.10g, y = %.10g, w = %.10g, h = %.10g }",
                         rounded(min_of(x, from.x)), rounded(min_of(y, from.y)),
                         rounded(fabs(x - from.x)), rounded(fabs(y - from.y)));
        const char *called = fresh_name(source->scratch, source->tree, kind);
        return source_set(source, address_of(list, called, 0), finished(r));
    }
    const char *choice = ENTITY_KINDS[kind].choices->key;
    const char *what = choice && wanted->text ? quoted(r, wanted->text) : NULL;
    write_format(&r->lua, "{ ");
    if (what) write_format(&r->lua, "%s = %s, ", choice, what);
    write_format(&r->lua, "x = %.10g, y = %.10g }", x, y);
    int count = value_count(address_follow(source->tree, list));
    return source_insert(source, address_of(list, NULL, count), finished(r));
}

/* ---- A typed line, such as `wait = 2` ---- */

static const char *trimmed(revision *r, const char *start, const char *end) {
    start += strspn(start, " ");
    while (end > start && end[-1] == ' ')
        end--;
    return arena_copy(r->source->scratch, start, end > start ? (size_t)(end - start) : 0);
}

/* A word or two need no quotes. NULL for anything else, which is Lua. */
static const char *as_text(revision *r, const char *typed) {
    size_t size = strlen(typed);
    if (size >= 2 && typed[0] == '"' && strcspn(typed + 1, "\"\\") == size - 2)
        return trimmed(r, typed + 1, typed + size - 1);
    bool is_lua = strchr("0123456789-.{\"'", typed[0]) || !strcmp(typed, "true") ||
                  !strcmp(typed, "false") || !strcmp(typed, "nil");
    return is_lua ? NULL : typed;
}

static revision_result result_of(bool done) {
    return done ? REVISED : REVISION_BUILT_BY_CODE;
}

static revision_result rename_piece(revision *r, const char *text, problem *out) {
    address owner = path_of(r->where);
    if (!text || value_get(value_get(r->source->tree, owner.steps[0].key), text)) {
        problem_set(out, NULL, 0, "give a name that none of the other %s has", owner.steps[0].key);
        return REVISION_REFUSED;
    }
    return result_of(
        (r->wanted->piece.kind == SKULK_PIECE_GROUP || mend_links(r, text, 0, false)) &&
        source_rename(r->source, owner, text));
}

static revision_result set_typed(revision *r, problem *out) {
    const char *line = r->wanted->text, *equals = line ? strchr(line, '=') : NULL;
    if (!equals) {
        problem_set(out, NULL, 0, "write a key and a value, as in facing = 90");
        return REVISION_REFUSED;
    }
    const char *key = trimmed(r, line, equals), *typed = trimmed(r, equals + 1, strchr(equals, 0));
    const char *text = as_text(r, typed);
    skulk_piece_kind kind = r->wanted->piece.kind;
    if (kind <= SKULK_PIECE_WAYPOINT && !strcmp(key, "name")) return rename_piece(r, text, out);
    bool of_path = kind == SKULK_PIECE_WAYPOINT && !strcmp(key, "loop");
    address where = address_of(of_path ? path_of(r->where) : r->where, key, 0);
    if (!*typed || !strcmp(typed, "nil")) return result_of(source_remove(r->source, where));
    return result_of(source_set(r->source, where, text ? quoted(r, text) : typed));
}

static revision_result revise(revision *r, problem *out) {
    const skulk_edit *wanted = r->wanted;
    skulk_piece_kind kind = wanted->piece.kind;
    if (wanted->action == SKULK_EDIT_ADD) return result_of(add_piece(r));
    if (!r->entry) return problem_set(out, NULL, 0, "select something first"), REVISION_REFUSED;
    switch (wanted->action) {
    case SKULK_EDIT_MOVE:
        return result_of(kind == SKULK_PIECE_GROUP ? move_group(r)
                                                   : set_place(r, r->where, wanted->at));
    case SKULK_EDIT_TURN: return result_of(set_number(r, r->where, "facing", 0, wanted->facing));
    case SKULK_EDIT_LINK: return result_of(link_spawn(r));
    case SKULK_EDIT_DELETE:
        return result_of(kind == SKULK_PIECE_WAYPOINT ? remove_waypoint(r)
                                                      : source_remove(r->source, r->where));
    default: return set_typed(r, out);
    }
}

revision_result level_revise(const source_edit *source, const skulk_edit *wanted, problem *out) {
    revision r = {source, wanted, .lua.memory = source->scratch->memory};
    if (pieces_address(source->tree, wanted->piece, &r.where))
        r.entry = address_follow(source->tree, r.where);
    revision_result result = revise(&r, out);
    writer_free(&r.lua);
    return result;
}
