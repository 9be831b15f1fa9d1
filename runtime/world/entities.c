#include "world/entities.h"

#include <string.h>

typedef ARRAY(char) any_array;

static any_array array_in(const void *record, const field *list) {
    any_array found;
    memcpy(&found, (const char *)record + list->offset, sizeof found);
    return found;
}

typedef struct layout {
    field fields[SKULK_MOST_PIECE_KINDS];
} layout;

static layout layout_of_entities(void) {
    layout made = {{END_OF_FIELDS}};
    field *next = made.fields;
    EACH_ENTITY_KIND (kind)
        if (kind->list.key) *next++ = kind->list;
    return made;
}

void entities_save(const entities *all, writer *out, const char *key) {
    layout lists = layout_of_entities();
    record_write(out, key, lists.fields, all);
}

bool entities_load(entities *all, const reader *in, const value *saved) {
    layout lists = layout_of_entities();
    return record_read(in, saved, lists.fields, all);
}

void entities_add_route(entities *all, memory *owner, route added) {
    name_map_set(owner, &all->route_by_name, added.name, all->routes.count);
    array_push(owner, &all->routes, added);
}

static void free_arrays(const void *record, const field *fields, memory *owner) {
    for (const field *each = fields; each->key; each++) {
        if (each->kind != FIELD_ARRAY) continue;
        any_array list = array_in(record, each);
        for (int i = 0; i < list.count; i++)
            free_arrays(list.items + (size_t)i * each->item_size, each->fields, owner);
        memory_free(owner, list.items);
    }
}

void entities_free(entities *all, memory *owner) {
    layout lists = layout_of_entities();
    free_arrays(all, lists.fields, owner);
    memory_free(owner, all->route_by_name.entries);
    *all = (entities){0};
}

static void keep_values(void *record, const field *fields, arena *pool) {
    for (const field *each = fields; each->key; each++) {
        void *member = (char *)record + each->offset;
        if (each->kind == FIELD_TABLE || each->kind == FIELD_VALUE)
            *(const value **)member = value_copy(pool, *(const value **)member);
        if (each->kind != FIELD_ARRAY) continue;
        any_array list = array_in(record, each);
        for (int i = 0; i < list.count; i++)
            keep_values(list.items + (size_t)i * each->item_size, each->fields, pool);
    }
}

void entities_keep(entities *all, arena *pool) {
    for (int i = 0; i < all->routes.count; i++)
        name_map_set(pool->memory, &all->route_by_name, all->routes.items[i].name, i);
    layout lists = layout_of_entities();
    keep_values(all, lists.fields, pool);
}

const group *entities_group(const entities *all, name wanted) {
    ARRAY_EACH (const group, each, &all->groups)
        if (each->name == wanted) return each;
    return NULL;
}

const route *entities_route(const entities *all, name wanted) {
    int index = name_map_get(&all->route_by_name, wanted);
    return index < 0 ? NULL : &all->routes.items[index];
}

box group_bounds(const group *area) {
    box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    ARRAY_EACH (const vec2, corner, &area->outline) {
        bounds.min = (vec2){min_of(bounds.min.x, corner->x), min_of(bounds.min.y, corner->y)};
        bounds.max = (vec2){max_of(bounds.max.x, corner->x), max_of(bounds.max.y, corner->y)};
    }
    return bounds;
}

/* Counts the edges that a ray to the right crosses. */
bool group_outlines(const group *area, vec2 at) {
    bool inside = false;
    const vec2 *corners = area->outline.items;
    for (int i = 0, j = area->outline.count - 1; i < area->outline.count; j = i++) {
        vec2 a = corners[j], b = corners[i];
        if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

void group_draw(const group *area, skulk_style style, canvas *out) {
    canvas_begin(out,
                 (skulk_shape){.kind = SKULK_SHAPE_OUTLINE, .style = style, .label = area->name});
    ARRAY_EACH (const vec2, corner, &area->outline)
        canvas_point(out, place_at(*corner, isnan(area->z) ? -HIGHEST_PLACE : area->z));
}

void route_draw(const route *path, canvas *out) {
    box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    ARRAY_EACH (const waypoint, stop, &path->waypoints) {
        bounds.min = (vec2){min_of(bounds.min.x, stop->at.x), min_of(bounds.min.y, stop->at.y)};
        bounds.max = (vec2){max_of(bounds.max.x, stop->at.x), max_of(bounds.max.y, stop->at.y)};
    }
    if (!box_overlaps(bounds, out->view)) return;
    canvas_begin(out, (skulk_shape){.kind = path->loop ? SKULK_SHAPE_OUTLINE : SKULK_SHAPE_LINE,
                                    .style = SKULK_STYLE_ROUTE,
                                    .label = path->name});
    ARRAY_EACH (const waypoint, stop, &path->waypoints)
        canvas_point(out, stop->at);
}

/* Each is labelled with its name, or if the kind has none, with what it is. */
static void draw_markers(const entities *all, const entity_kind *kind, canvas *out) {
    const field *x = entity_field(kind, "x"), *label = entity_field(kind, "name");
    if (!label) label = entity_field(kind, kind->choices->key);
    any_array list = array_in(all, &kind->list);
    for (int i = 0; i < list.count; i++) {
        const char *record = list.items + (size_t)i * kind->list.item_size;
        skulk_shape shape = marker(kind->style, NOBODY, NULL);
        place at;
        memcpy(&at, record + x->offset, sizeof at);
        if (label) memcpy((void *)&shape.label, record + label->offset, sizeof(name));
        shape.color = kind->color;
        canvas_mark(out, shape, at);
    }
}

void entities_draw(const entities *all, canvas *out) {
    if (out->layers & SKULK_LAYER_ROUTES) {
        ARRAY_EACH (const group, each, &all->groups)
            group_draw(each, SKULK_STYLE_GROUP, out);
        ARRAY_EACH (const route, each, &all->routes)
            if (!each->generated) route_draw(each, out);
    }
    EACH_ENTITY_KIND (kind)
        if (out->layers & kind->layer) draw_markers(all, kind, out);
}
