#include "level/level.h"

#include "level/cells.h"
#include "level/storeys.h"

#include <string.h>

/* A level as it is written. */
typedef struct written_level {
    level level;
    int format;
    grid_def common; /* to all its storeys */
    const value *legend, *unread;
} written_level;

const field LEVEL_FIELDS[] = {
    FIELD(written_level, format, FIELD_INT, .min = 1, .max = INT32_MAX, .fallback = LEVEL_FORMAT),
    FIELD_AS("cell", written_level, common.cell_size, FIELD_NUMBER, .min = SMALLEST_CELL,
             .max = LARGEST_CELL, .fallback = 1),
    FIELD_AS("origin", written_level, level.origin, FIELD_VEC2),
    FIELD_AS("map", written_level, unread, FIELD_VALUE),
    FIELD_AS("storeys", written_level, unread, FIELD_TABLE),
    FIELD_AS("step", written_level, common.relief.step, FIELD_NUMBER, .min = 0, .max = 2,
             .fallback = 0.5),
    FIELD_AS("auto_links", written_level, level.auto_links, FIELD_VALUE),
    FIELD_AS("light", written_level, level.light, FIELD_NUMBER, .min = 0, .max = 1,
             .fallback = NAN),
    FIELD(written_level, legend, FIELD_TABLE),
    FIELD_AS("script", written_level, level.script, FIELD_NAME),
    FIELD_AS("data", written_level, unread, FIELD_VALUE),
    END_OF_FIELDS,
};

/* The lists of entities need only be tables, for now. */
static bool read_keys(const reader *in, const value *tree, written_level *out) {
    field fields[COUNT_OF(LEVEL_FIELDS) + SKULK_MOST_PIECE_KINDS] = {END_OF_FIELDS};
    field *next =
        (field *)memcpy(fields, LEVEL_FIELDS, sizeof LEVEL_FIELDS) + COUNT_OF(LEVEL_FIELDS) - 1;
    EACH_ENTITY_KIND (kind) {
        *next = (field)FIELD(written_level, unread, FIELD_TABLE);
        next++->key = kind->key;
    }
    return record_read(in, tree, fields, out);
}

/* Those that are kept as they are written. */
static bool read_lists(const reader *in, const value *tree, entities *out) {
    EACH_KIND_FROM (kind, SKULK_PIECE_SPAWN) {
        field list[] = {kind->list, END_OF_FIELDS};
        if (list->key && !record_read_some(in, tree, list, out)) return false;
    }
    return true;
}

typedef struct rectangle {
    vec2 at;
    double w, h, z, light;
    bool lamp;
    const value *data;
} rectangle;

#define AREA_FIELDS(type)                                                                          \
    FIELD(type, light, FIELD_NUMBER, .min = 0, .max = 1, .fallback = 1),                           \
        FIELD(type, z, FIELD_NUMBER, .fallback = NAN), FIELD(type, lamp, FIELD_BOOL),              \
        FIELD(type, data, FIELD_TABLE)

const field RECTANGLE_FIELDS[] = {
    XY_FIELDS(rectangle),
    FIELD(rectangle, w, FIELD_NUMBER, .required = true, .min = 0, .max = 1e6),
    FIELD(rectangle, h, FIELD_NUMBER, .required = true, .min = 0, .max = 1e6),
    AREA_FIELDS(rectangle),
    END_OF_FIELDS,
};

const field POLYGON_FIELDS[] = {
    FIELD_AS("polygon", group, outline, FIELD_ARRAY, .fields = VEC2_ITEMS,
             .item_size = sizeof(vec2)),
    AREA_FIELDS(group),
    END_OF_FIELDS,
};

const field WRITTEN_ROUTE_FIELDS[] = {FIELD(route, loop, FIELD_BOOL), END_OF_FIELDS};

const field WRITTEN_WAYPOINT_FIELDS[] = {
    FIELD_AS("z", waypoint, at.z, FIELD_HEIGHT),
    FIELD(waypoint, wait, FIELD_NUMBER, .min = 0, .max = 1e6),
    FIELD(waypoint, facing, FIELD_NUMBER, .fallback = NAN),
    END_OF_FIELDS,
};

static bool read_key(const reader *in, const value *entry, const char *what, name *out) {
    if (!entry->name[0] || strlen(entry->name) > NAME_LONGEST)
        return value_fail(entry, in->problem, "the name of a %s must be 1 to %d bytes long", what,
                          NAME_LONGEST);
    *out = names_intern(in->names, entry->name);
    return true;
}

static bool read_group(const reader *in, const value *entry, group *out) {
    if (!read_key(in, entry, "group", &out->name)) return false;
    if (value_get(entry, "polygon"))
        return record_read(in, entry, POLYGON_FIELDS, out) &&
               (out->outline.count >= 3 ||
                value_fail(entry, in->problem, "a polygon needs three corners"));
    rectangle r;
    if (!record_read(in, entry, RECTANGLE_FIELDS, &r)) return false;
    const vec2 corners[] = {
        r.at, {r.at.x + r.w, r.at.y}, {r.at.x + r.w, r.at.y + r.h}, {r.at.x, r.at.y + r.h}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        array_push(in->memory, &out->outline, corners[i]);
    out->light = r.light;
    out->z = r.z;
    out->lamp = r.lamp;
    out->data = r.data;
    return true;
}

/* Paths and waypoints are lists that also have keys. This is the one part, or the other. */
static value part_of(arena *pool, const value *mixed, bool keys) {
    value part = *mixed;
    if (mixed->type != VALUE_TABLE) return part;
    value **link = &part.first;
    part.count = 0;
    VALUE_EACH (entry, mixed) {
        if ((entry->name || entry->key) != keys) continue;
        *link = value_merge(pool, NULL, entry);
        link = &(*link)->next;
        part.count++;
    }
    *link = NULL;
    return part;
}

static bool read_route(const reader *in, arena *pool, const value *entry, route *out) {
    if (!read_key(in, entry, "path", &out->name)) return false;
    if (entry->type != VALUE_TABLE)
        return value_fail(entry, in->problem,
                          "path \"%s\" must be a list of waypoints, such as { { 1, 2 }, { 3, 4 } }",
                          entry->name);
    value keys = part_of(pool, entry, true), stops = part_of(pool, entry, false);
    if (!record_read(in, &keys, WRITTEN_ROUTE_FIELDS, out)) return false;
    if (stops.count == 0)
        return value_fail(entry, in->problem, "path \"%s\" has no waypoints", entry->name);
    VALUE_EACH (stop, &stops) {
        waypoint next;
        vec2 xy;
        value pair = part_of(pool, stop, false), options = part_of(pool, stop, true);
        if (!field_read(in, &pair, VEC2_ITEMS, &xy)) return false;
        next.at = place_at(xy, 0);
        if (!record_read(in, &options, WRITTEN_WAYPOINT_FIELDS, &next)) return false;
        array_push(in->memory, &out->waypoints, next);
    }
    return true;
}

static bool read_named(const reader *in, arena *pool, const value *tree, entities *out) {
    const value *groups = value_get(tree, "groups"), *paths = value_get(tree, "paths");
    if (!expect_map(in, groups) || !expect_map(in, paths)) return false;
    VALUE_EACH (entry, groups) {
        array_push(in->memory, &out->groups, (group){0});
        if (!read_group(in, entry, &out->groups.items[out->groups.count - 1])) return false;
    }
    VALUE_EACH (entry, paths) {
        array_push(in->memory, &out->routes, (route){0});
        route *next = &out->routes.items[out->routes.count - 1];
        if (!read_route(in, pool, entry, next)) return false;
        name_map_set(in->memory, &out->route_by_name, next->name, out->routes.count - 1);
    }
    return true;
}

bool level_read(const reader *in, arena *pool, const value *tree, level *out) {
    *out = (level){.source = tree};
    /* First, or a newer level would be refused for its new keys, which says less. */
    const value *format = value_get(tree, "format");
    if (value_is_numeric(format) && value_number(format) > LEVEL_FORMAT)
        return value_fail(format, in->problem,
                          "this level has format %g, but this Skulk reads up to %d. Update Skulk.",
                          value_number(format), LEVEL_FORMAT);
    written_level written = {0};
    bool read = read_keys(in, tree, &written);
    *out = written.level;
    out->source = tree;
    out->spawns = value_get(tree, "spawns");
    out->items = value_get(tree, "items");
    written.common.legend = out->legend;
    if (!read || !expect_list(in, out->spawns) || !expect_list(in, out->items) ||
        !cells_read_legend(in, written.legend, out->legend) ||
        !storeys_read(in, pool, tree, written.common, &out->map))
        return false;
    /* A flat level has only the links that it asks for. */
    static const value ALL = {.type = VALUE_BOOL, .truth = true};
    if (!out->auto_links && value_get(tree, "storeys")) out->auto_links = &ALL;
    if (value_is(out->auto_links, VALUE_BOOL) && !out->auto_links->truth) out->auto_links = NULL;
    out->map.has_height |= out->auto_links || value_count(value_get(tree, "links")) > 0;

    reader placing = storeys_reader(in, &out->map);
    return read_lists(&placing, tree, &out->entities) &&
           read_named(&placing, pool, tree, &out->entities);
}
