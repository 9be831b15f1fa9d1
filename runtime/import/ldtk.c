#include "import/editors.h"

#include "import/document.h"
#include "import/properties.h"
#include "import/things.h"
#include "import/tile_data.h"

#include <stdlib.h>
#include <strings.h>

enum { MOST_PIXELS = 100000000 };

typedef struct level_reader {
    plan *plan;
    job *job;
    const value *definitions;
    double tile_pixels;
    cell_numbers numbers;
} level_reader;

typedef struct layer {
    const value *source, *values; /* its IntGrid's */
    const char *name;
    double grid; /* pixels */
    placement to_cells;
    heritage heritage;
} layer;

/* ---- Finding the level ---- */

static const value *pick_from(const value *world, const char *wanted, bool exact, problem *listed) {
    VALUE_EACH (level, value_get(world, "levels")) {
        const char *called = tree_text_at(level, "identifier");
        if (!wanted || (exact ? strcmp : strcasecmp)(called, wanted) == 0) return level;
        if (exact) problem_append(listed, "%s%s", listed->message[0] ? ", " : "", called);
    }
    VALUE_EACH (inner, value_get(world, "worlds")) {
        const value *found = pick_from(inner, wanted, exact, listed);
        if (found) return found;
    }
    return NULL;
}

static const value *pick_level(job *j, const value *project) {
    const char *wanted = j->from->part;
    problem listed = {0};
    const value *level = pick_from(project, wanted, true, &listed);
    if (!level) level = pick_from(project, wanted, false, &listed);
    if (!level && !listed.message[0])
        job_refuse(j, project, "this project has no levels. Add one in LDtk.");
    if (!level)
        job_refuse(j, NULL, "there is no level \"%s\". The levels are: %s", wanted, listed.message);
    const value *reference = value_get(level, "externalRelPath");
    if (!reference || value_get(level, "layerInstances")) return level;
    level = document_follow(j, reference, "level file");
    if (!value_get(level, "layerInstances"))
        job_refuse(j, reference, "%s is not a level. Save the project again from LDtk.",
                   level->file);
    return level;
}

static const value *definition(level_reader *r, const value *list, const value *uid) {
    job_spend(r->job, uid, 10 * (int64_t)value_count(list));
    VALUE_EACH (entry, list) {
        const value *own = value_get(entry, "uid");
        if (value_is_numeric(own) && value_is_numeric(uid) &&
            value_number(own) == value_number(uid))
            return entry;
    }
    return NULL;
}

/* ---- Entities ---- */

static vec2 pair_of(job *j, const value *list) {
    const value *x = value_first(list);
    return (vec2){tree_number(j, x, 0), tree_number(j, x ? x->next : NULL, 0)};
}

/* NULL for what no property can hold: a point, a tile... */
static const value *plain_value(job *j, const value *given) {
    if (!given) return NULL;
    table made = table_new(j, given, NULL);
    double number;
    if (value_is_numeric(given))
        return tree_as_number(given, &number) ? table_add_number(j, &made, NULL, number) : NULL;
    if (given->type != VALUE_TABLE) return given;
    if (value_get(given, "entityIid"))
        return table_add_text(j, &made, NULL,
                              job_format(j, "#%s", tree_text_at(given, "entityIid")));
    if (!value_is_list(given)) return NULL;
    VALUE_EACH (item, given) {
        const value *plain = plain_value(j, item);
        if (plain) table_add_copy(j, &made, NULL, plain);
    }
    return made.self->count > 0 ? made.self : NULL;
}

/* The field "name" is the thing's name, and no property. */
static const value *fields_of(job *j, const value *owner, const char **called) {
    table all = table_new(j, owner, NULL);
    VALUE_EACH (field, value_get(owner, "fieldInstances")) {
        const value *given = plain_value(j, value_get(field, "__value"));
        if (tree_says(field, "__identifier", "name"))
            *called = tree_text(given);
        else
            properties_add(j, &all, tree_text_at(field, "__identifier"), given);
    }
    return all.self;
}

static bool is_drawn_as_loop(level_reader *r, const value *entity, const value *field) {
    const value *kind =
        definition(r, value_get(r->definitions, "entities"), value_get(entity, "defUid"));
    return tree_says(definition(r, value_get(kind, "fieldDefs"), value_get(field, "defUid")),
                     "editorDisplayMode", "PointPathLoop");
}

/* As LDtk draws it: from the entity, through the cells of its first array of points. */
static shape route_of(level_reader *r, const layer *in, const value *entity, vec2 start) {
    job *j = r->job;
    VALUE_EACH (field, value_get(entity, "fieldInstances")) {
        const value *cells = value_get(field, "__value");
        if (!tree_says(field, "__type", "Array<Point>") || value_count(cells) == 0) continue;
        vec2 *points = JOB_NEW(j, vec2, cells->count + 1);
        shape route = {is_drawn_as_loop(r, entity, field) ? SHAPE_POLYGON : SHAPE_LINE, points, 1,
                       entity};
        points[0] = start;
        VALUE_EACH (cell, cells) {
            if (!value_get(cell, "cx")) continue;
            vec2 at = {(tree_number(j, value_get(cell, "cx"), 0) + 0.5) * in->grid,
                       (tree_number(j, value_get(cell, "cy"), 0) + 0.5) * in->grid};
            if (cell == cells->first && vec2_distance(at, start) < in->grid / 2) route.count = 0;
            points[route.count++] = at;
        }
        return shape_placed(j, route, in->to_cells);
    }
    return (shape){0};
}

static void add_entity(level_reader *r, const layer *in, const value *entity) {
    job *j = r->job;
    thing t = {"entity", "", tree_text_at(entity, "__identifier"),
               .id = tree_text_at(entity, "iid")};
    t.properties = fields_of(j, entity, &t.name);
    vec2 size = {tree_number(j, value_get(entity, "width"), 0),
                 tree_number(j, value_get(entity, "height"), 0)};
    vec2 pivot = pair_of(j, value_get(entity, "__pivot"));
    vec2 corner =
        vec2_sub(pair_of(j, value_get(entity, "px")), (vec2){pivot.x * size.x, pivot.y * size.y});
    shape in_pixels =
        shape_in_box(j, entity, SHAPE_RECTANGLE, (box){corner, vec2_add(corner, size)});
    t.shape = shape_placed(j, in_pixels, in->to_cells);
    shape route = t.route = route_of(r, in, entity, shape_anchor(in_pixels));
    thing_interpret(r->plan, &t, in->heritage);

    /* A path with no points is a place to stand, not a walk around the entity's box. */
    if (t.meaning.kind == MEANS_PATH && route.count == 0) {
        vec2 middle = shape_anchor(t.shape);
        t.route = shape_in_box(j, entity, SHAPE_LINE, (box){middle, middle});
    }
    plan_add_thing(r->plan, &t);
}

/* ---- Cells ---- */

static void paint_square(level_reader *r, const layer *in, vec2 corner, meaning m, facts known) {
    double scale = in->to_cells.across.x;
    vec2 min = vec2_along(in->to_cells.origin, corner, scale);
    vec2 max = vec2_along(in->to_cells.origin, vec2_add(corner, (vec2){in->grid, in->grid}), scale);
    plan_paint_tile(r->plan, in->source, (box){min, max}, m, known);
}

/* What one IntGrid value stands for. */
typedef struct value_use {
    int64_t number;
    const char *name;
    meaning meaning;
    facts facts;
    int count;
} value_use;

static value_use use_of(level_reader *r, const layer *in, int64_t number) {
    value_use use = {number, "", .meaning = meaning_of_number(&r->plan->words, number)};
    int64_t position = 0;
    job_spend(r->job, in->source, 1000 + 10 * (int64_t)value_count(in->values));
    VALUE_EACH (entry, in->values)
        if (tree_whole(r->job, value_get(entry, "value"), ++position, 0, UINT32_MAX) == number)
            use.name = tree_text_at(entry, "identifier");
    if (!use.meaning.kind) use.meaning = meaning_of(&r->plan->words, use.name);
    if (in->heritage.meaning.kind == MEANS_IGNORE) use.meaning = in->heritage.meaning;
    use.facts = use.meaning.kind ? facts_of_meaning(use.meaning) : in->heritage.facts;
    return use;
}

typedef ARRAY(value_use) value_uses;

static value_use *find_use(level_reader *r, const layer *in, value_uses *uses, int64_t number) {
    job_spend(r->job, in->source, uses->count / 8);
    ARRAY_EACH (value_use, use, uses)
        if (use->number == number) return use;
    value_use added = use_of(r, in, number);
    array_push(&r->job->memory, uses, added);
    return &uses->items[uses->count - 1];
}

static layer_summary paint_int_grid(level_reader *r, const layer *in) {
    job *j = r->job;
    tile_data data = {in->source,
                      value_get(in->source, "intGridCsv"),
                      "",
                      "",
                      (int)tree_whole(j, value_get(in->source, "__cWid"), 0, 0, MOST_PIXELS),
                      (int)tree_whole(j, value_get(in->source, "__cHei"), 0, 0, MOST_PIXELS)};
    if (!data.text)
        job_refuse(j, in->source,
                   "this layer has no \"intGridCsv\". Save it with LDtk 0.8 or later.");
    tile_data_decode(j, &data, &r->numbers);
    layer_summary summary = {"IntGrid layer", in->name, .facts = in->heritage.facts};
    value_uses uses = {0};
    const uint32_t *number = r->numbers.items;
    for (int y = 0; y < data.height; y++) {
        for (int x = 0; x < data.width; x++, number++) {
            if (*number == 0) continue;
            value_use *use = find_use(r, in, &uses, *number);
            use->count++;
            paint_square(r, in, (vec2){x * in->grid, y * in->grid}, use->meaning, use->facts);
        }
    }
    ARRAY_EACH (const value_use, use, &uses) {
        const char *taken =
            use->meaning.which ? use->meaning.which : plan_terrain_word(r->plan, use->facts);
        name called = *use->name ? use->name : job_format(j, "%lld", (long long)use->number);
        job_tally(j, (skulk_finding){"IntGrid value", called, taken, use->count});
        summary.count += use->count;
        summary.by_tile |= taken != NULL;
    }
    return summary;
}

static layer_summary paint_tiles(level_reader *r, const layer *in) {
    layer_summary summary = {"tile layer", in->name, .facts = in->heritage.facts};
    const value *corners = value_get(in->source, "gridTiles");
    for (const char *text = tree_text(corners); *text; summary.count++) {
        char *end;
        vec2 corner = {.x = strtod(text, &end)};
        if (*end == ',') corner.y = strtod(end + 1, &end);
        if (*end != ',' || !(fabs(corner.x) + fabs(corner.y) < MOST_PIXELS))
            job_refuse(r->job, corners, "each tile's \"px\" must be two numbers of pixels");
        paint_square(r, in, corner, (meaning){0}, summary.facts);
        text = end + 1;
    }
    return summary;
}

/* ---- The level ---- */

static layer layer_of(level_reader *r, const value *source) {
    job *j = r->job;
    const value *defined =
        definition(r, value_get(r->definitions, "layers"), value_get(source, "layerDefUid"));
    layer in = {source, value_get(defined, "intGridValues"),
                .name = tree_text_at(source, "__identifier")};
    in.grid = (double)tree_whole(j, value_get(source, "__gridSize"), (int64_t)r->tile_pixels, 1,
                                 MOST_PIXELS);
    double scale = r->plan->words.cells_per_tile / r->tile_pixels;
    vec2 offset = {tree_number(j, value_get(source, "__pxTotalOffsetX"), 0),
                   tree_number(j, value_get(source, "__pxTotalOffsetY"), 0)};
    in.to_cells = placement_scaled(vec2_scale(offset, scale), scale, scale);
    in.heritage.meaning = meaning_of(&r->plan->words, in.name);
    in.heritage.facts = facts_of_meaning(in.heritage.meaning);
    return in;
}

static bool holds_terrain(level_reader *r, const layer *in) {
    if (tree_says(in->source, "__type", "Tiles")) return in->heritage.facts;
    if (!tree_says(in->source, "__type", "IntGrid")) return false;
    int64_t position = 0;
    VALUE_EACH (entry, in->values)
        if (use_of(r, in, tree_whole(r->job, value_get(entry, "value"), ++position, 0, UINT32_MAX))
                .facts)
            return true;
    return in->heritage.facts;
}

/* A tile is a square of the finest grid that has terrain on it. */
static double finest_grid(level_reader *r, const value *level) {
    double finest = INFINITY;
    VALUE_EACH (source, value_get(level, "layerInstances")) {
        layer in = layer_of(r, source);
        if (holds_terrain(r, &in)) finest = min_of(finest, in.grid);
    }
    return isfinite(finest) ? finest : r->tile_pixels;
}

static int tiles_along(const level_reader *r, const value *level, const char *key) {
    return (int)ceil((double)tree_whole(r->job, value_get(level, key), 1, 1, MOST_PIXELS) /
                     r->tile_pixels);
}

void ldtk_read(plan *p, const value *project) {
    job *j = p->job;
    level_reader r = {p, j, .definitions = value_get(project, "defs")};
    const value *level = p->source = pick_level(j, project);
    const char *unused;
    p->properties = fields_of(j, level, &unused);
    r.tile_pixels =
        (double)tree_whole(j, value_get(project, "defaultGridSize"), 16, 1, MOST_PIXELS);
    r.tile_pixels = finest_grid(&r, level);
    j->from->width = tiles_along(&r, level, "pxWid");
    j->from->height = tiles_along(&r, level, "pxHei");
    plan_open(p, (box){{0, 0}, {j->from->width, j->from->height}});

    VALUE_EACH (source, value_get(level, "layerInstances")) {
        layer in = layer_of(&r, source);
        array_push(&j->memory, &p->layer_names, in.name);
        VALUE_EACH (entity, value_get(source, "entityInstances"))
            add_entity(&r, &in, entity);
        bool is_int_grid = tree_says(source, "__type", "IntGrid");
        if (!is_int_grid && !tree_says(source, "__type", "Tiles")) continue;
        layer_summary summary = is_int_grid ? paint_int_grid(&r, &in) : paint_tiles(&r, &in);
        array_push(&j->memory, &p->layers, summary);
    }
    array_free(&j->memory, &r.numbers);
}
