/* The one description of each thing that a level can hold. libskulk-import has a copy of this file,
 * so it may call nothing outside base/. */
#include "world/entity_kinds.h"

#include "world/entities.h"
#include "world/spawn.h"

#include <string.h>

const char *const PEEK_WORDS[] = {"none", "left", "right", "up", NULL};

static const field GROUP_FIELDS[] = {
    FIELD(group, name, FIELD_NAME, .required = true),
    ARRAY_FIELD(group, outline, VEC2_ITEMS),
    FIELD(group, light, FIELD_NUMBER, .min = 0, .max = 1, .fallback = 1),
    FIELD(group, z, FIELD_NUMBER, .fallback = NAN),
    FIELD(group, lamp, FIELD_BOOL),
    FIELD(group, data, FIELD_TABLE),
    END_OF_FIELDS,
};

static const field WAYPOINT_FIELDS[] = {
    POSITION_FIELDS(waypoint),
    FIELD(waypoint, wait, FIELD_NUMBER),
    FIELD(waypoint, facing, FIELD_NUMBER, .fallback = NAN),
    END_OF_FIELDS,
};

static const field ROUTE_FIELDS[] = {
    FIELD(route, name, FIELD_NAME, .required = true),
    FIELD(route, loop, FIELD_BOOL),
    FIELD(route, generated, FIELD_BOOL),
    ARRAY_FIELD(route, waypoints, WAYPOINT_FIELDS),
    END_OF_FIELDS,
};

const field POST_FIELDS[] = {
    POSITION_FIELDS(post),
    FIELD(post, facing, FIELD_NUMBER),
    FIELD(post, peek, FIELD_ENUM, .words = PEEK_WORDS),
    END_OF_FIELDS,
};

static const field POINT_FIELDS[] = {
    FIELD(point, name, FIELD_NAME),     POSITION_FIELDS(point),
    FIELD(point, facing, FIELD_NUMBER), ARRAY_FIELD(point, tags, NAME_ITEMS),
    FIELD(point, data, FIELD_TABLE),    END_OF_FIELDS,
};

static const field EMITTER_FIELDS[] = {
    FIELD(emitter, sound, FIELD_NAME, .required = true),
    POSITION_FIELDS(emitter),
    FIELD(emitter, every, FIELD_NUMBER, .min = 0, .max = 86400, .fallback = 0.5),
    END_OF_FIELDS,
};

static const field LINK_FIELDS[] = {
    FIELD(level_link, kind, FIELD_NAME, .required = true),
    FIELD(level_link, from, FIELD_PLACE, .required = true),
    FIELD(level_link, to, FIELD_PLACE, .required = true),
    FIELD(level_link, name, FIELD_NAME),
    FIELD(level_link, needs, FIELD_VALUE),
    END_OF_FIELDS,
};

static const field LAMP_FIELDS[] = {
    FIELD(lamp, name, FIELD_NAME),
    POSITION_FIELDS(lamp),
    FIELD(lamp, circuit, FIELD_NAME),
    FIELD(lamp, radius, FIELD_NUMBER, .min = 0.1, .max = 100, .fallback = 6),
    FIELD(lamp, brightness, FIELD_NUMBER, .min = 0, .max = 100, .fallback = 1),
    FIELD(lamp, on, FIELD_BOOL, .fallback = true),
    FIELD(lamp, height, FIELD_NUMBER, .min = 0.1, .max = 100, .fallback = 2.2),
    FIELD(lamp, size, FIELD_NUMBER, .min = 0, .max = 5, .fallback = 0.3),
    FIELD(lamp, data, FIELD_TABLE),
    END_OF_FIELDS,
};

const field ITEM_FIELDS[] = {
    FIELD(item, kind, FIELD_NAME, .required = true),
    POSITION_FIELDS(item),
    FIELD(item, rounds, FIELD_INT, .min = 0, .max = MOST_ROUNDS, .fallback = AS_ISSUED),
    FIELD(item, spare, FIELD_INT, .min = 0, .max = MOST_ROUNDS, .fallback = AS_ISSUED),
    END_OF_FIELDS,
};

const field SPAWN_FIELDS[] = {
    FIELD(spawn, archetype, FIELD_NAME, .required = true),
    POSITION_FIELDS(spawn),
    FIELD(spawn, facing, FIELD_NUMBER, .fallback = NAN),
    FIELD(spawn, name, FIELD_NAME),
    FIELD(spawn, faction, FIELD_NAME),
    FIELD(spawn, squad, FIELD_NAME),
    FIELD(spawn, path, FIELD_NAME),
    FIELD(spawn, waypoint, FIELD_INT, .min = 1, .max = 1e6),
    FIELD(spawn, bot, FIELD_NAME),
    FIELD(spawn, dormant, FIELD_BOOL),
    FIELD(spawn, weapon, FIELD_VALUE),
    FIELD(spawn, inventory, FIELD_TABLE),
    FIELD(spawn, params, FIELD_TABLE),
    FIELD(spawn, memory, FIELD_TABLE),
    END_OF_FIELDS,
};

#define KEPT_IN(member, item_fields) .list = ARRAY_FIELD(entities, member, item_fields)

const entity_kind ENTITY_KINDS[] = {
    [SKULK_PIECE_GROUP] = {"groups", "group", KEPT_IN(groups, GROUP_FIELDS),
                           .hint = "Drag out an area. Then name it, or set its light."},
    [SKULK_PIECE_WAYPOINT] = {"paths", "path", KEPT_IN(routes, ROUTE_FIELDS),
                              .hint = "Each click adds a waypoint after the selected one. "
                                      "Esc ends the path."},
    [SKULK_PIECE_SPAWN] = {"spawns", "spawn", .list.fields = SPAWN_FIELDS,
                           .choices = {{"archetype", {"archetypes"}, NULL},
                                       {"faction", {"factions"}, NULL},
                                       {"bot", {"bots"}, NULL},
                                       {"weapon", {"weapons"}, NULL}},
                           .hint = "Click to add one, and drag to face it."},
    [SKULK_PIECE_POST] = {"posts", "post", KEPT_IN(posts, POST_FIELDS), .access = ACCESS_STOOD_ON,
                          .hint = "Click to add a place to stand, and drag to face it."},
    [SKULK_PIECE_ITEM] = {"items", "item", .list.fields = ITEM_FIELDS,
                          .choices = {{"kind", {"items", "weapons"}, "item"}},
                          .access = ACCESS_REACHED, .hint = "Click to put one down."},
    {"points", "point", KEPT_IN(points, POINT_FIELDS), .layer = SKULK_LAYER_THINGS,
     .style = SKULK_STYLE_POINT, .hint = "Click to add a place for scripts to find. Then name it."},
    {"emitters", "emitter", KEPT_IN(emitters, EMITTER_FIELDS),
     .choices = {{"sound", {"sounds"}, "sound"}}, .layer = SKULK_LAYER_THINGS,
     .style = SKULK_STYLE_EMITTER, .hint = "Click to add something that keeps making a sound."},
    {"links", "link", KEPT_IN(links, LINK_FIELDS), .choices = {{"kind", {"links"}, "kind of link"}},
     .hint = "Click where it begins, change storey if need be, and click where it ends."},
    {"lamps", "lamp", KEPT_IN(lamps, LAMP_FIELDS), .imported_as = "light_source",
     .access = ACCESS_REACHED, .hint = "Click to hang a lamp. It shows where the level is dark."},
};

const entity_kind *const ENTITY_KINDS_END = ENTITY_KINDS + COUNT_OF(ENTITY_KINDS);
_Static_assert(COUNT_OF(ENTITY_KINDS) <= SKULK_MOST_PIECE_KINDS, "raise SKULK_MOST_PIECE_KINDS");

const field *entity_field(const entity_kind *kind, const char *key) {
    for (const field *each = kind->list.fields; key && each->key; each++)
        if (strcmp(each->key, key) == 0) return each;
    return NULL;
}

const entity_choice *entity_choice_for(const entity_kind *kind, const char *key) {
    for (int i = 0; i < MOST_CHOICES && kind->choices[i].key; i++)
        if (strcmp(kind->choices[i].key, key) == 0) return &kind->choices[i];
    return NULL;
}
