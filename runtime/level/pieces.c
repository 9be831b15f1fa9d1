#include "level/pieces.h"

#include "base/maths.h"
#include "world/entity_kinds.h"
#include "world/footing.h"

bool pieces_exist(skulk_piece_kind kind) {
    return kind > SKULK_PIECE_NONE && (int)kind < ENTITY_KINDS_END - ENTITY_KINDS;
}

bool pieces_join(skulk_piece_kind kind) {
    return pieces_exist(kind) && entity_field(&ENTITY_KINDS[kind], "to");
}

static const value *nth(const value *table, int index) {
    VALUE_EACH (entry, table)
        if (index-- == 0) return entry;
    return NULL;
}

/* Of those that lie nowhere. */
static bool part_address(const value *tree, skulk_piece_id id, address *out) {
    *out = (address){0};
    if (id.kind == SKULK_PIECE_LEVEL) return true;
    if (id.kind == SKULK_PIECE_STOREY) {
        *out = address_of(address_of(*out, "storeys", 0), NULL, id.index);
        return address_follow(tree, *out) != NULL;
    }
    const value *entry = value_get(value_get(tree, "legend"), (char[]){(char)id.index, '\0'});
    if (id.kind != SKULK_PIECE_CHARACTER || !entry || id.index != *entry->name) return false;
    *out = address_of(address_of(*out, "legend", 0), entry->name, 0);
    return true;
}

bool pieces_address(const value *tree, skulk_piece_id id, address *out) {
    if (!pieces_exist(id.kind)) return part_address(tree, id, out);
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

const value *pieces_coordinate(const value *entry, int axis) {
    static const char *const COORDINATES[] = {"x", "y", "z"};
    const value *found = value_get(entry, COORDINATES[axis]);
    if (!found) found = address_follow(entry, address_of((address){0}, NULL, axis));
    return value_is_numeric(found) ? found : NULL;
}

place pieces_place(const value *entry) {
    double at[] = {0, 0, NAN};
    for (int axis = 0; axis < COUNT_OF(at); axis++)
        if (pieces_coordinate(entry, axis)) at[axis] = value_number(pieces_coordinate(entry, axis));
    return (place){at[0], at[1], at[2]};
}

int pieces_storey(const world *w, place written) {
    if (isnan(written.z)) written.z = -INFINITY;
    return world_grid_at(w, written)->storey;
}

/* It is sampled, since a group can be as large as the map. */
int pieces_area_storey(const world *w, const skulk_point *corners, int count, double z) {
    enum { SAMPLES = 8 };
    if (!w->storeys || isnan(z)) return 0;
    box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (const skulk_point *each = corners; each < corners + count; each++) {
        bounds.min = (vec2){min_of(bounds.min.x, each->x), min_of(bounds.min.y, each->y)};
        bounds.max = (vec2){max_of(bounds.max.x, each->x), max_of(bounds.max.y, each->y)};
    }
    vec2 stride = vec2_scale(vec2_sub(bounds.max, bounds.min), 1.0 / SAMPLES);
    int highest = 0;
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            place at = {bounds.min.x + (column + 0.5) * stride.x,
                        bounds.min.y + (row + 0.5) * stride.y, z};
            highest = max_int(highest, world_grid_at(w, at)->storey);
        }
    }
    return highest;
}

static skulk_point place_of(const value *entry) {
    place at = pieces_place(entry);
    return (skulk_point){at.x, at.y};
}

static const char *text_at(const value *table, const char *key) {
    const value *found = value_get(table, key);
    return value_is(found, VALUE_STRING) ? found->text : NULL;
}

static skulk_piece piece_of(const world *w, const value *entry, skulk_piece_id id) {
    const char *choice = ENTITY_KINDS[id.kind].choices->key;
    skulk_piece made = {id, entry->name, place_of(entry), number_at(entry, "facing", 0, NAN),
                        .dormant = value_is(value_get(entry, "dormant"), VALUE_BOOL) &&
                                   value_get(entry, "dormant")->truth};
    const field *radius = entity_field(&ENTITY_KINDS[id.kind], "radius");
    if (radius) made.radius = number_at(entry, "radius", 0, radius->fallback);
    made.storey = made.far_storey = pieces_storey(w, pieces_place(entry));
    if (!made.title) made.title = text_at(entry, "name");
    if (!made.title && choice) made.title = text_at(entry, choice);
    return made;
}

static void outline_group(arena *pool, const world *w, const value *entry, skulk_piece *out) {
    const value *polygon = value_get(entry, "polygon");
    out->is_polygon = polygon != NULL;
    out->corner_count = polygon ? polygon->count : 4;
    skulk_point *corners = ARENA_NEW(pool, skulk_point, out->corner_count), at = out->at;
    out->corners = corners;
    VALUE_EACH (corner, polygon)
        *corners++ = place_of(corner);
    skulk_point far = {at.x + number_at(entry, "w", 0, 0), at.y + number_at(entry, "h", 0, 0)};
    for (int i = 0; !polygon && i < 4; i++)
        corners[i] = (skulk_point){i == 1 || i == 2 ? far.x : at.x, i >= 2 ? far.y : at.y};
    out->at = out->corners[0];
    out->storey = out->far_storey =
        pieces_area_storey(w, out->corners, out->corner_count, pieces_place(entry).z);
}

static void list_ends(arena *pool, const world *w, const value *entry, skulk_piece *out) {
    const value *from = value_get(entry, "from"), *to = value_get(entry, "to");
    skulk_point *ends = ARENA_NEW(pool, skulk_point, 2);
    out->at = ends[0] = place_of(from);
    ends[1] = place_of(to);
    out->corners = ends;
    out->corner_count = 2;
    out->storey = pieces_storey(w, pieces_place(from));
    out->far_storey = pieces_storey(w, pieces_place(to));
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

static void list_waypoints(arena *pool, const world *w, const value *path, skulk_piece_id id,
                           piece_list *out) {
    VALUE_EACH (stop, path) {
        if (stop->name) continue;
        skulk_piece made = piece_of(w, stop, id);
        made.title = path->name;
        array_push(pool->memory, out, made);
        id.stop++;
    }
}

static void list_kind(arena *pool, const world *w, const value *tree, skulk_piece_kind kind,
                      piece_list *out) {
    int index = 0;
    VALUE_EACH (entry, value_get(tree, ENTITY_KINDS[kind].key)) {
        skulk_piece_id id = {kind, index++, 0};
        if (kind == SKULK_PIECE_WAYPOINT) {
            list_waypoints(pool, w, entry, id, out);
            continue;
        }
        skulk_piece made = piece_of(w, entry, id);
        if (kind == SKULK_PIECE_GROUP) outline_group(pool, w, entry, &made);
        if (pieces_join(kind)) list_ends(pool, w, entry, &made);
        if (kind == SKULK_PIECE_SPAWN) link_spawn(tree, entry, &made);
        array_push(pool->memory, out, made);
    }
}

void pieces_list(arena *pool, const world *w, const value *tree, piece_list *out) {
    out->count = 0;
    for (skulk_piece_kind kind = SKULK_PIECE_GROUP; pieces_exist(kind); kind++)
        if (kind != SKULK_PIECE_SPAWN) list_kind(pool, w, tree, kind, out);
    list_kind(pool, w, tree, SKULK_PIECE_SPAWN, out);
}
