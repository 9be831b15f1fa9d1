#include "level/pieces.h"

#include "base/maths.h"
#include "world/entity_kinds.h"

bool pieces_exist(skulk_piece_kind kind) {
    return kind > SKULK_PIECE_NONE && (int)kind < ENTITY_KINDS_END - ENTITY_KINDS;
}

static const value *nth(const value *table, int index) {
    VALUE_EACH (entry, table)
        if (index-- == 0) return entry;
    return NULL;
}

bool pieces_address(const value *tree, skulk_piece_id id, address *out) {
    if (!pieces_exist(id.kind)) return false;
    const value *entry = nth(value_get(tree, ENTITY_KINDS[id.kind].key), id.index);
    if (!entry) return false;
    *out =
        address_of(address_of((address){0}, ENTITY_KINDS[id.kind].key, 0), entry->name, id.index);
    if (id.kind == SKULK_PIECE_WAYPOINT) *out = address_of(*out, NULL, id.stop);
    return address_follow(tree, *out) != NULL;
}

static double number_at(const value *table, const char *key, int index, double otherwise) {
    const value *found = address_follow(table, address_of((address){0}, key, index));
    return value_is_numeric(found) ? value_number(found) : otherwise;
}

static skulk_point place_of(const value *entry) {
    bool keyed = value_get(entry, "x");
    return (skulk_point){number_at(entry, keyed ? "x" : NULL, 0, 0),
                         number_at(entry, keyed ? "y" : NULL, 1, 0)};
}

static const char *text_at(const value *table, const char *key) {
    const value *found = value_get(table, key);
    return value_is(found, VALUE_STRING) ? found->text : NULL;
}

static skulk_piece piece_of(const value *entry, skulk_piece_id id) {
    const char *choice = ENTITY_KINDS[id.kind].choices->key;
    skulk_piece made = {id, entry->name, place_of(entry), number_at(entry, "facing", 0, NAN),
                        .dormant = value_is(value_get(entry, "dormant"), VALUE_BOOL) &&
                                   value_get(entry, "dormant")->truth};
    if (!made.title) made.title = text_at(entry, "name");
    if (!made.title && choice) made.title = text_at(entry, choice);
    return made;
}

static void outline_group(arena *pool, const value *entry, skulk_piece *out) {
    const value *polygon = value_get(entry, "polygon");
    out->corner_count = polygon ? polygon->count : 4;
    skulk_point *corners = ARENA_NEW(pool, skulk_point, out->corner_count), at = out->at;
    out->corners = corners;
    VALUE_EACH (corner, polygon)
        *corners++ = place_of(corner);
    skulk_point far = {at.x + number_at(entry, "w", 0, 0), at.y + number_at(entry, "h", 0, 0)};
    for (int i = 0; !polygon && i < 4; i++)
        corners[i] = (skulk_point){i == 1 || i == 2 ? far.x : at.x, i >= 2 ? far.y : at.y};
    out->at = out->corners[0];
}

/* To the waypoint that it names, or else to the nearest of its path. */
static void link_spawn(const value *tree, const value *entry, skulk_piece *out) {
    const char *path = text_at(entry, "path");
    int named = (int)number_at(entry, "waypoint", 0, 0), number = 0;
    double nearest = INFINITY;
    VALUE_EACH (stop, path ? value_get(value_get(tree, "paths"), path) : NULL) {
        if (stop->name) continue;
        skulk_point at = place_of(stop);
        double gap =
            ++number == named ? -1 : vec2_length((vec2){at.x - out->at.x, at.y - out->at.y});
        if (gap >= nearest) continue;
        nearest = gap;
        out->link = at;
        out->linked = true;
    }
}

static void list_waypoints(arena *pool, const value *path, skulk_piece_id id, piece_list *out) {
    VALUE_EACH (stop, path) {
        if (stop->name) continue;
        skulk_piece made = piece_of(stop, id);
        made.title = path->name;
        array_push(pool->memory, out, made);
        id.stop++;
    }
}

static void list_kind(arena *pool, const value *tree, skulk_piece_kind kind, piece_list *out) {
    int index = 0;
    VALUE_EACH (entry, value_get(tree, ENTITY_KINDS[kind].key)) {
        skulk_piece_id id = {kind, index++, 0};
        if (kind == SKULK_PIECE_WAYPOINT) {
            list_waypoints(pool, entry, id, out);
            continue;
        }
        skulk_piece made = piece_of(entry, id);
        if (kind == SKULK_PIECE_GROUP) outline_group(pool, entry, &made);
        if (kind == SKULK_PIECE_SPAWN) link_spawn(tree, entry, &made);
        array_push(pool->memory, out, made);
    }
}

void pieces_list(arena *pool, const value *tree, piece_list *out) {
    out->count = 0;
    for (skulk_piece_kind kind = SKULK_PIECE_GROUP; pieces_exist(kind); kind++)
        if (kind != SKULK_PIECE_SPAWN) list_kind(pool, tree, kind, out);
    list_kind(pool, tree, SKULK_PIECE_SPAWN, out);
}
