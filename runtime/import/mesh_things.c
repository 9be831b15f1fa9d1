#include "import/mesh_things.h"

#include "import/things.h"
#include "world/entity_kinds.h"

#include <ctype.h>

/* Metres. A shape that stands for a body, a waypoint or an item is no larger than this; a volume
 * is at least that tall; and a door, a window or grass starts this near its floor. */
static const double LARGEST_MARKER = 2.5, THINNEST_VOLUME = 0.5, NEAR_THE_FLOOR = 0.6;

/* Metres by which the end of a link may be moved, so that a ladder can be drawn up a wall's face;
 * and the radius of an area that is only a point. */
static const double LINK_REACH = 0.6, POINT_RADIUS = 0.5;

typedef enum node_use {
    USE_NONE, /* it is empty, or only holds others */
    USE_GEOMETRY,
    USE_THING,
    USE_PAINT,
    USE_PART /* of the thing that it is in */
} node_use;

struct node_role {
    node_use use;
    meaning meaning;
    extent bounds; /* of its faces, and of those of all that it holds */
    int children;
};

static bool is_empty(extent e) {
    return e.min.x > e.max.x;
}

static bool is_small(extent e) {
    return max_of(max_of(e.max.x - e.min.x, e.max.y - e.min.y), e.max.z - e.min.z) <=
           LARGEST_MARKER;
}

/* ---- What each node is ---- */

/* Without the number that a modelling tool gives to a copy, as in "Guard.001". */
static size_t stem_size(const char *text) {
    size_t size = strlen(text);
    while (size > 0 && (isdigit((unsigned char)text[size - 1]) || strchr(" ._-()", text[size - 1])))
        size--;
    return size;
}

static bool is_whole_name(const char *text, meaning m) {
    const char *word = m.word, *end = text + stem_size(text);
    for (;; text++, word++) {
        while (text < end && strchr(" _-", *text))
            text++;
        word += strspn(word, " _-");
        if (text == end || tolower((unsigned char)*text) != tolower((unsigned char)*word))
            return text == end && !*word;
    }
}

/* Scenery has names such as "Brick wall", "Garden path" and "Fence post". So a word counts for a
 * node with faces only where its shape bears it out. */
static bool suits_its_faces(const char *called, meaning m, extent e) {
    bool is_volume = e.max.y - e.min.y >= THINNEST_VOLUME;
    if (m.mapped || m.kind == MEANS_IGNORE) return m.mapped || is_whole_name(called, m);
    if (m.kind == MEANS_SPAWN) return is_small(e);
    if (m.kind == MEANS_PATH) return is_small(e) && called[stem_size(called)];
    if (m.kind == MEANS_ITEM) return is_small(e) && !is_volume && is_whole_name(called, m);
    return m.kind != MEANS_LAMP && m.kind <= MEANS_GROUP && is_volume && is_whole_name(called, m);
}

static node_use use_of(const mesh_node *node, const node_role *role) {
    meaning m = role->meaning;
    node_use plain = node->as.corners.count > 0 ? USE_GEOMETRY : USE_NONE;
    if (!m.kind || m.kind == MEANS_WALL || m.kind == MEANS_LOW || m.kind == MEANS_FLOOR)
        return plain;
    bool only_holds = role->children > 0 && plain == USE_NONE && node->as.ends.count == 0;
    if (only_holds && m.kind != MEANS_IGNORE &&
        (is_empty(role->bounds) || !is_small(role->bounds) || m.kind == MEANS_PATH))
        return USE_NONE;
    if (!is_empty(role->bounds) && !suits_its_faces(node->as.name, m, role->bounds)) return plain;
    return m.kind < MEANS_IGNORE ? USE_PAINT : USE_THING;
}

static void measure(scene *s) {
    for (int i = 0; i < s->nodes.count; i++)
        s->roles[i].bounds = extent_with(NO_EXTENT, s->nodes.items[i].as.corners);
    for (int i = s->nodes.count - 1; i >= 0; i--) {
        int parent = s->nodes.items[i].as.parent;
        if (parent < 0) continue;
        node_role *outer = &s->roles[parent];
        extent inner = s->roles[i].bounds;
        outer->children++;
        if (!is_empty(inner))
            outer->bounds =
                extent_with(outer->bounds, (vertices){(vertex[]){inner.min, inner.max}, 2});
    }
}

static void sort_node(scene *s, const mesh_node *node, node_role *role) {
    const node_role *outer = node->as.parent < 0 ? &(node_role){0} : &s->roles[node->as.parent];
    if (outer->use >= USE_THING) {
        role->use = outer->use == USE_PAINT ? USE_PAINT : USE_PART;
        role->meaning = outer->meaning;
        return;
    }
    const value *extras = value_get(node->source, "extras");
    meaning own = meaning_of(&s->plan->words, node->as.name);
    if (*tree_text_at(extras, "archetype") && own.kind != MEANS_SPAWN)
        own = (meaning){MEANS_SPAWN, .word = "spawn"};

    /* Stairs with faces are walked, and a ladder with faces is scenery. */
    if (!own.kind && is_empty(role->bounds) && (node->as.ends.count > 0 || role->children > 0))
        own = meaning_as_link(&s->plan->words, node->as.name);

    /* What only holds others passes its meaning on, as a layer does. */
    meaning passed = outer->use == USE_NONE ? outer->meaning : (meaning){0};
    if (passed.vague) passed.which = NULL;
    role->meaning = passed.kind == MEANS_PATH ? passed : meaning_either(own, passed);
    role->use = use_of(node, role);
}

void scene_sort(scene *s) {
    job *j = s->plan->job;
    s->roles = JOB_NEW(j, node_role, s->nodes.count);
    measure(s);
    for (int i = 0; i < s->nodes.count; i++) {
        const mesh_node *node = &s->nodes.items[i];
        sort_node(s, node, &s->roles[i]);
        if (s->roles[i].use == USE_GEOMETRY) array_push(&j->memory, &s->geometry, node->as.corners);
    }
}

/* ---- Where each is ---- */

static vertex foot_of(const mesh_node *node, const node_role *role) {
    extent e = role->bounds;
    if (node->as.ends.count > 0) return node->as.ends.items[0];
    return is_empty(e) ? node->as.origin
                       : (vertex){(e.min.x + e.max.x) / 2, e.min.y, (e.min.z + e.max.z) / 2};
}

static vec2 in_cells(const solids *all, vertex at) {
    return vec2_scale(vec2_sub((vec2){at.x, at.z}, all->origin), 1 / all->cell);
}

static anchor anchor_at(const solids *all, vertex at) {
    vec2 point = in_cells(all, at);
    bool is_on_map = point.x >= 0 && point.y >= 0 && point.x < all->width && point.y < all->height;
    return (anchor){is_on_map ? (int)point.y * all->width + (int)point.x : -1, centimetres(at.y)};
}

anchors scene_anchors(const scene *s, const solids *all) {
    anchors found = {0};
    for (int i = 0; i < s->nodes.count; i++) {
        const node_role *role = &s->roles[i];
        bool stands = role->meaning.kind == MEANS_SPAWN || role->meaning.kind == MEANS_PATH;
        if (role->use == USE_THING && stands)
            array_push(&all->job->memory, &found,
                       anchor_at(all, foot_of(&s->nodes.items[i], role)));
    }
    return found;
}

/* The height of what it stands on, or else its own. */
static double resting_height(const solids *all, vertex at) {
    anchor point = anchor_at(all, at);
    const solid *under = solid_under(all, point);
    return (under ? under->top : point.height) / 100.0;
}

/* ---- Things ---- */

static void add_extras(const plan *p, properties *to, const char *prefix, const value *extras) {
    VALUE_EACH (entry, extras) {
        if (!entry->name) continue;
        name key = job_format(p->job, "%s%s", prefix, entry->name);
        if (value_count(entry) > 0 && value_first(entry)->name)
            add_extras(p, to, job_format(p->job, "%s.", key), entry);
        else
            properties_add(&p->words, to, key, entry, RANK_OWN);
    }
}

static bool is_same(vertex a, vertex b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

typedef ARRAY(vertex) trail;

static void set_route(const solids *all, thing *t, const trail *stops) {
    bool loops = stops->count > 2 && is_same(stops->items[0], stops->items[stops->count - 1]);
    int count = stops->count - loops;
    vec2 *points = JOB_NEW(all->job, vec2, count);
    double *heights = JOB_NEW(all->job, double, count);
    for (int i = 0; i < count; i++) {
        points[i] = in_cells(all, stops->items[i]);
        heights[i] = resting_height(all, stops->items[i]);
    }
    t->shape = (shape){loops ? SHAPE_POLYGON : SHAPE_LINE, points, count, t->shape.source};
    t->heights = heights;
}

/* A modelling tool writes a line's pieces in any order, and each either way round. */
static void follow_lines(job *j, const mesh_node *node, trail *out) {
    const vertex *ends = node->as.ends.items;
    int count = node->as.ends.count, start = 0;
    job_spend(j, node->source, (int64_t)count * count);
    bool *used = JOB_NEW(j, bool, count / 2);
    for (int i = count - 1; i >= 0; i--) {
        int meeting = 0;
        for (int k = 0; k < count; k++)
            meeting += is_same(ends[i], ends[k]);
        if (meeting == 1) start = i;
    }
    array_push(&j->memory, out, ends[start]);
    for (int i = 0; i < count; i++) {
        if (used[i / 2] || !is_same(ends[i], out->items[out->count - 1])) continue;
        used[i / 2] = true;
        array_push(&j->memory, out, ends[i ^ 1]);
        i = -1;
    }
}

/* One of the nodes that make up a route. */
typedef struct stop {
    name route;
    long number;
    int node;
} stop;

static int by_route(const void *left, const void *right) {
    const stop *a = left, *b = right;
    if (a->route != b->route) return strcmp(a->route, b->route);
    return a->number != b->number ? (a->number > b->number) - (a->number < b->number)
                                  : a->node - b->node;
}

/* The node that a waypoint is in, if that is a route; or else itself. */
static int route_node_of(const scene *s, int index) {
    int parent = s->nodes.items[index].as.parent;
    if (parent < 0 || s->roles[parent].meaning.kind != MEANS_PATH) return index;
    const char *called = s->nodes.items[index].as.name;
    return meaning_of(&s->plan->words, called).kind == MEANS_PATH ? index : parent;
}

static stop stop_of(const scene *s, int index) {
    const char *called = s->nodes.items[index].as.name, *digits = called + strlen(called);
    while (digits > called && isdigit((unsigned char)digits[-1]))
        digits--;
    int holder = route_node_of(s, index), size = (int)(digits - called);
    while (size > 0 && strchr(" ._-", called[size - 1]))
        size--;
    return (stop){holder == index ? job_format(s->plan->job, "%.*s", size, called)
                                  : s->nodes.items[holder].as.name,
                  strtol(digits, NULL, 10), index};
}

static thing thing_of(const scene *s, const solids *all, int index) {
    const mesh_node *node = &s->nodes.items[index];
    const node_role *role = &s->roles[index];
    job *j = s->plan->job;
    vertex foot = foot_of(node, role), ahead = node->as.forward;
    box bounds = {in_cells(all, foot), in_cells(all, foot)};
    thing made = {"node", node->as.name, "", "", .meaning = role->meaning};
    add_extras(s->plan, &made.properties, "", value_get(node->source, "extras"));
    bool is_area = meaning_piece(role->meaning.kind) == SKULK_PIECE_GROUP;
    if (is_area && !is_empty(role->bounds))
        bounds = (box){in_cells(all, role->bounds.min), in_cells(all, role->bounds.max)};
    else if (is_area && !properties_find(made.properties, "radius"))
        bounds = box_around(bounds.min, POINT_RADIUS / all->cell);
    made.shape = shape_in_box(j, node->source, SHAPE_RECTANGLE, bounds);
    if (fabs(ahead.x) + fabs(ahead.z) > fabs(ahead.y))
        made.rotation = vec2_angle((vec2){ahead.x, ahead.z});
    double *heights = JOB_NEW(j, double, made.shape.count);
    for (int i = 0; i < made.shape.count; i++)
        heights[i] = resting_height(all, foot);
    made.heights = heights;

    /* A lamp hangs where its node is. */
    double above = centimetres(foot.y - heights[0]) / 100.0;
    table spare = table_new(j, node->source, NULL);
    if (above > NEAR_THE_FLOOR &&
        entity_field(&ENTITY_KINDS[meaning_piece(role->meaning.kind)], "height"))
        properties_add(&s->plan->words, &made.properties, "height",
                       table_add_number(j, &spare, NULL, above), RANK_OWN);
    return made;
}

static void add_thing(const scene *s, thing *t) {
    thing_interpret(s->plan, t, (heritage){0});
    t->facts = 0;
    t->coat = 0;
    plan_add_thing(s->plan, t);
}

static void add_routes(const scene *s, const solids *all, const stop *stops, int count) {
    trail points = {0};
    for (int first = 0, i = 0; first < count; first = i) {
        for (points.count = 0; i < count && stops[i].route == stops[first].route; i++)
            array_push(&all->job->memory, &points,
                       foot_of(&s->nodes.items[stops[i].node], &s->roles[stops[i].node]));
        thing route = thing_of(s, all, route_node_of(s, stops[first].node));
        route.name = stops[first].route;
        set_route(all, &route, &points);
        add_thing(s, &route);
    }
}

/* ---- Links ---- */

/* Moves an end to where a body can stand; or else says where it is. */
static const char *settle_end(const solids *all, vertex *end) {
    anchor at = anchor_at(all, *end);
    if (at.column < 0) return "off the map";
    const solid *floor = floor_near(all, at, LINK_REACH);
    if (!floor) {
        COLUMN_EACH (each, all, at.column)
            if (each->top > at.height + all->step && each->base < at.height + all->headroom)
                return "in a wall";
        return "in open air, or on too narrow a ledge";
    }
    int across = floor->column % all->width - at.column % all->width;
    int down = floor->column / all->width - at.column / all->width;
    *end = (vertex){end->x + across * all->cell, floor->top / 100.0, end->z + down * all->cell};
    return NULL;
}

/* Why it cannot be a link; or NULL. */
static const char *shape_link(const scene *s, const solids *all, thing *t, const trail *line) {
    if (line->count < 2) return "it has no ends. Draw it as a line.";
    if (!t->meaning.which && !(t->meaning.which = t->link))
        return "it has no kind. Name it after one in links.lua.";
    vertex ends[] = {line->items[0], line->items[line->count - 1]};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        const char *fault = settle_end(all, &ends[i]);
        if (fault)
            return job_format(all->job, "its end at (%g, %g, %g) is %s. Move it onto a floor.",
                              ends[i].x, ends[i].y, ends[i].z, fault);
    }
    if (is_same(ends[0], ends[1])) return "it ends where it begins.";

    /* A modelling tool does not show which way a line goes. */
    const char *way = ends[0].y < ends[1].y ? "down" : ends[0].y > ends[1].y ? "up" : "";
    int first = tree_says(s->plan->words.leads, t->meaning.which, way) && *way;
    set_route(all, t, &(trail){.items = (vertex[]){ends[first], ends[!first]}, .count = 2});
    return NULL;
}

static void add_link(const scene *s, const solids *all, thing *t, const trail *line) {
    thing_interpret(s->plan, t, (heritage){0});
    const char *fault = shape_link(s, all, t, line);
    if (fault) {
        job_warn(all->job, t->shape.source, "the link \"%s\" was skipped: %s", t->name, fault);
        t->meaning.kind = MEANS_IGNORE;
    }
    plan_add_thing(s->plan, t);
}

/* ---- Doors, windows and grass ---- */

static void paint_run(solids *all, cell_run run, const node_role *role) {
    for (int x = run.left; x < run.right; x++)
        COLUMN_EACH (each, all, run.row * all->width + x)
            if (each->is_floor && fabs(each->top / 100.0 - role->bounds.min.y) <= NEAR_THE_FLOOR)
                each->paint = (uint8_t)role->meaning.kind;
}

static void paint(const scene *s, solids *all, const mesh_node *node, const node_role *role) {
    cell_runs *runs = &s->plan->runs;
    for (int i = 0; i + 2 < node->as.corners.count; i += 3) {
        const vertex *c = &node->as.corners.items[i];
        vec2 points[] = {in_cells(all, c[0]), in_cells(all, c[1]), in_cells(all, c[2])};
        runs->count = 0;
        shape_cover(all->job, (shape){SHAPE_POLYGON, points, 3, node->source}, s->plan->area, runs);
        ARRAY_EACH (const cell_run, run, runs) {
            job_spend(all->job, node->source, run->right - run->left);
            paint_run(all, *run, role);
        }
    }
}

void scene_place(const scene *s, solids *all) {
    job *j = all->job;
    ARRAY(stop) stops = {0};
    for (int i = 0; i < s->nodes.count; i++) {
        const mesh_node *node = &s->nodes.items[i];
        const node_role *role = &s->roles[i];
        if (role->use == USE_THING && role->meaning.kind == MEANS_PATH && !node->as.ends.count) {
            array_push(&j->memory, &stops, stop_of(s, i));
        } else if (role->use == USE_THING) {
            thing made = thing_of(s, all, i);
            trail line = {0};
            if (node->as.ends.count > 0) {
                follow_lines(j, node, &line);
                set_route(all, &made, &line);
            }
            if (role->meaning.kind == MEANS_LINK)
                add_link(s, all, &made, &line);
            else
                add_thing(s, &made);
        } else if (role->use != USE_PART && (role->children == 0 || node->as.corners.count > 0)) {
            if (role->use == USE_PAINT) paint(s, all, node, role);
            const char *taken = role->use == USE_PAINT      ? meaning_word(role->meaning.kind)
                                : role->use == USE_GEOMETRY ? "geometry"
                                                            : NULL;
            name stem = job_format(j, "%.*s", (int)stem_size(node->as.name), node->as.name);
            job_tally(j, (skulk_finding){"node", stem, taken, 1});
        }
    }
    array_sort(&stops, by_route);
    add_routes(s, all, stops.items, stops.count);
}
