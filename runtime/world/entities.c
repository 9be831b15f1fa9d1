#include "world/entities.h"

const char *const PEEK_WORDS[] = {"none", "left", "right", "up", NULL};

static const field GROUP_FIELDS[] = {
    FIELD(group, name, FIELD_NAME, .required = true),
    ARRAY_FIELD(group, outline, VEC2_ITEMS),
    FIELD(group, light, FIELD_NUMBER, .min = 0, .max = 1, .fallback = 1),
    FIELD(group, lamp, FIELD_BOOL),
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

const field POINT_FIELDS[] = {
    FIELD(point, name, FIELD_NAME),     POSITION_FIELDS(point),
    FIELD(point, facing, FIELD_NUMBER), ARRAY_FIELD(point, tags, NAME_ITEMS),
    FIELD(point, data, FIELD_TABLE),    END_OF_FIELDS,
};

const field EMITTER_FIELDS[] = {
    FIELD(emitter, sound, FIELD_NAME, .required = true),
    POSITION_FIELDS(emitter),
    FIELD(emitter, every, FIELD_NUMBER, .min = 0, .max = 86400, .fallback = 0.5),
    END_OF_FIELDS,
};

const field ENTITIES_FIELDS[] = {
    ARRAY_FIELD(entities, groups, GROUP_FIELDS),     ARRAY_FIELD(entities, routes, ROUTE_FIELDS),
    ARRAY_FIELD(entities, posts, POST_FIELDS),       ARRAY_FIELD(entities, points, POINT_FIELDS),
    ARRAY_FIELD(entities, emitters, EMITTER_FIELDS), END_OF_FIELDS,
};

void entities_add_route(entities *all, memory *owner, route added) {
    name_map_set(owner, &all->route_by_name, added.name, all->routes.count);
    array_push(owner, &all->routes, added);
}

void entities_free(entities *all, memory *owner) {
    ARRAY_EACH (group, each, &all->groups)
        array_free(owner, &each->outline);
    ARRAY_EACH (route, each, &all->routes)
        array_free(owner, &each->waypoints);
    ARRAY_EACH (point, each, &all->points)
        array_free(owner, &each->tags);
    void *lists[] = {all->groups.items, all->routes.items,   all->posts.items,
                     all->points.items, all->emitters.items, all->route_by_name.entries};
    for (int i = 0; i < COUNT_OF(lists); i++)
        memory_free(owner, lists[i]);
    *all = (entities){0};
}

void entities_keep(entities *all, arena *pool) {
    for (int i = 0; i < all->routes.count; i++)
        name_map_set(pool->memory, &all->route_by_name, all->routes.items[i].name, i);
    ARRAY_EACH (point, each, &all->points)
        each->data = value_copy(pool, each->data);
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
bool group_contains(const group *area, vec2 at) {
    bool inside = false;
    const vec2 *corners = area->outline.items;
    for (int i = 0, j = area->outline.count - 1; i < area->outline.count; j = i++) {
        vec2 a = corners[j], b = corners[i];
        if ((a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

const group *entities_group_at(const entities *all, vec2 at) {
    ARRAY_EACH (const group, each, &all->groups)
        if (group_contains(each, at)) return each;
    return NULL;
}

void group_draw(const group *area, skulk_style style, canvas *out) {
    canvas_begin(out,
                 (skulk_shape){.kind = SKULK_SHAPE_OUTLINE, .style = style, .label = area->name});
    ARRAY_EACH (const vec2, corner, &area->outline)
        canvas_point(out, *corner);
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

void entities_draw(const entities *all, canvas *out) {
    if (out->layers & SKULK_LAYER_ROUTES) {
        ARRAY_EACH (const group, each, &all->groups)
            group_draw(each, SKULK_STYLE_GROUP, out);
        ARRAY_EACH (const route, each, &all->routes)
            if (!each->generated) route_draw(each, out);
    }
    if (out->layers & SKULK_LAYER_THINGS) {
        ARRAY_EACH (const point, each, &all->points)
            canvas_mark(out, marker(SKULK_STYLE_POINT, NOBODY, each->name), each->at);
        ARRAY_EACH (const emitter, each, &all->emitters)
            canvas_mark(out, marker(SKULK_STYLE_EMITTER, NOBODY, each->sound), each->at);
    }
}
