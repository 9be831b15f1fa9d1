#include "import/editors.h"

#include "base/letters.h"
#include "import/coats.h"
#include "import/document.h"
#include "import/ldtk_stack.h"
#include "import/ldtk_tags.h"
#include "import/storey_marks.h"
#include "import/things.h"
#include "import/tile_data.h"

typedef struct level_reader {
    plan *plan;
    job *job;
    const value *definitions;
    double tile_pixels;
    vec2 corner; /* of the level being read, in pixels from that of its stack */
    cell_numbers numbers;
    tile_tags tags;
} level_reader;

typedef struct layer {
    const value *source, *values, *groups; /* of its IntGrid */
    const value *tileset;
    const char *name;
    double grid; /* pixels */
    placement to_cells;
    heritage heritage;
} layer;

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

/* The middle of a point's cell, in its layer's pixels. */
static vec2 point_in(job *j, const layer *in, const value *point) {
    return (vec2){(tree_number(j, value_get(point, "cx"), 0) + 0.5) * in->grid,
                  (tree_number(j, value_get(point, "cy"), 0) + 0.5) * in->grid};
}

/* A point in a layer becomes { x, y } in metres. NULL for what is not set. */
static const value *plain_value(level_reader *r, const layer *in, const value *given) {
    job *j = r->job;
    if (!given) return NULL;
    table made = table_new(j, given, NULL);
    double number;
    if (value_is_numeric(given))
        return tree_as_number(given, &number) ? table_add_number(j, &made, NULL, number) : NULL;
    if (given->type != VALUE_TABLE) return given;
    if (value_get(given, "entityIid"))
        return table_add_text(j, &made, NULL,
                              job_format(j, "#%s", tree_text_at(given, "entityIid")));
    if (in && value_get(given, "cx")) {
        vec2 at = vec2_along(in->to_cells.origin, point_in(j, in, given), in->to_cells.across.x);
        table_add_number(j, &made, "x", at.x * plan_cell_size(r->plan));
        table_add_number(j, &made, "y", at.y * plan_cell_size(r->plan));
        return made.self;
    }
    VALUE_EACH (item, given) {
        const value *plain = plain_value(r, in, item);
        if (plain) table_add_copy(j, &made, item->name, plain);
    }
    return made.self->count > 0 ? made.self : NULL;
}

static property *add_field(level_reader *r, const layer *in, properties *to, const value *field) {
    const value *given = plain_value(r, in, value_get(field, "__value"));
    const char *key = tree_text_at(field, "__identifier");
    return given ? properties_add(&r->plan->words, to, key, given, RANK_OWN) : NULL;
}

static properties fields_of(level_reader *r, const layer *in, const value *owner) {
    properties all = {0};
    VALUE_EACH (field, value_get(owner, "fieldInstances"))
        add_field(r, in, &all, field);
    properties_drop_empty(&all);
    return all;
}

/* Its first array of points, apart from those that are for its memory. */
static const value *route_field(const value *entity) {
    VALUE_EACH (field, value_get(entity, "fieldInstances"))
        if (tree_says(field, "__type", "Array<Point>") &&
            value_count(value_get(field, "__value")) > 0 &&
            caseless_order_up_to(tree_text_at(field, "__identifier"), "memory_",
                                 strlen("memory_")) != 0)
            return field;
    return NULL;
}

/* As LDtk draws it: from the entity, through the cells of the field. */
static shape route_of(level_reader *r, const layer *in, const value *kind, const value *field,
                      shape body) {
    job *j = r->job;
    const value *cells = value_get(field, "__value");
    bool loops = tree_says(definition(r, value_get(kind, "fieldDefs"), value_get(field, "defUid")),
                           "editorDisplayMode", "PointPathLoop");
    vec2 *points = JOB_NEW(j, vec2, value_count(cells) + 1);
    shape route = {loops ? SHAPE_POLYGON : SHAPE_LINE, points, 1, body.source};
    points[0] = shape_anchor(body);
    VALUE_EACH (square, cells) {
        if (!value_get(square, "cx")) continue;
        vec2 at = point_in(j, in, square);
        if (square == cells->first && vec2_distance(at, points[0]) < in->grid / 2) route.count = 0;
        points[route.count++] = at;
    }
    return shape_placed(j, route, in->to_cells);
}

/* A link ends at its first point or reference, whatever that field is called. */
static void read_far_end(level_reader *r, const layer *in, const value *entity, thing *t) {
    job *j = r->job;
    const value *field, *end = ldtk_far_end(entity, &field);
    if (!end) return;
    property *given = add_field(r, in, &t->properties, field);
    if (given) given->used = true;
    if (value_get(end, "entityIid")) {
        properties_add(&r->plan->words, &t->properties, "to", plain_value(r, in, end), RANK_OWN);
        return;
    }
    if (given && caseless_order(given->given->name, "to") == 0) given->given->name = "to.point";
    vec2 *points = JOB_NEW(j, vec2, 2);
    points[0] = shape_anchor(t->shape);
    points[1] = vec2_along(in->to_cells.origin, point_in(j, in, end), in->to_cells.across.x);
    t->shape = (shape){SHAPE_LINE, points, 2, entity};
}

static thing read_entity(level_reader *r, const layer *in, const value *entity) {
    job *j = r->job;
    const value *kind =
        definition(r, value_get(r->definitions, "entities"), value_get(entity, "defUid"));
    thing t = {"entity", "", tree_text_at(entity, "__identifier"), tree_text_at(entity, "iid"),
               .properties = fields_of(r, in, entity)};
    t.name = tree_text(properties_take(t.properties, "name"));
    VALUE_EACH (word, value_get(entity, "__tags"))
        tags_add(&r->plan->words, &t.properties, word);
    t.meaning = tags_meaning(&r->plan->words, t.properties,
                             meaning_of_typed(&r->plan->words, t.type, t.name));

    vec2 size = {tree_number(j, value_get(entity, "width"), 0),
                 tree_number(j, value_get(entity, "height"), 0)};
    vec2 pivot = pair_of(j, value_get(entity, "__pivot"));
    vec2 corner =
        vec2_sub(pair_of(j, value_get(entity, "px")), (vec2){pivot.x * size.x, pivot.y * size.y});
    shape_kind drawn = tree_says(kind, "renderMode", "Ellipse") ? SHAPE_ELLIPSE : SHAPE_RECTANGLE;
    shape body = shape_in_box(j, entity, drawn, (box){corner, vec2_add(corner, size)});
    t.shape = shape_placed(j, body, in->to_cells);
    thing_interpret(r->plan, &t, in->heritage);
    if (t.meaning.kind == MEANS_LINK || (t.link && t.is_typed_as_link))
        read_far_end(r, in, entity, &t);

    /* A path with no points is a place to stand, not a walk around the entity's box. */
    const value *points = route_field(entity);
    if (t.meaning.kind == MEANS_PATH || (t.meaning.kind == MEANS_SPAWN && points)) {
        t.route = route_of(r, in, kind, points, body);
        property *walked = add_field(r, in, &t.properties, points);
        if (walked) walked->used = true;
    }
    return t;
}

/* ---- Cells ---- */

/* LDtk lists its layers from the top down. */
static bool paint_square(level_reader *r, const layer *in, vec2 corner, meaning m, facts known,
                         int coat) {
    double scale = in->to_cells.across.x;
    vec2 min = vec2_along(in->to_cells.origin, corner, scale);
    vec2 max = vec2_along(in->to_cells.origin, vec2_add(corner, (vec2){in->grid, in->grid}), scale);
    if (in->heritage.meaning.kind == MEANS_IGNORE) return false;
    plan_coat(r->plan, in->source, (box){min, max}, coat, true);
    return plan_paint_tile(r->plan, in->source, (box){min, max}, m, known, (properties){0});
}

/* What one IntGrid value stands for. */
typedef struct value_use {
    int64_t number;
    const char *name;
    meaning meaning;
    facts facts;
    int count, coat;
} value_use;

static value_use use_of(level_reader *r, const layer *in, int64_t number) {
    value_use use = {number, "", .meaning = meaning_of_number(&r->plan->words, number)};
    int64_t position = 0;
    job_spend(r->job, in->source, 1000 + 10 * (int64_t)value_count(in->values));
    const value *group = NULL;
    VALUE_EACH (entry, in->values) {
        if (tree_whole(r->job, value_get(entry, "value"), ++position, 0, UINT32_MAX) != number)
            continue;
        use.name = tree_text_at(entry, "identifier");
        group = definition(r, in->groups, value_get(entry, "groupUid"));
    }
    if (!use.meaning.kind) use.meaning = meaning_of(&r->plan->words, use.name);
    if (!use.meaning.kind)
        use.meaning = meaning_of(&r->plan->words, tree_text_at(group, "identifier"));
    if (in->heritage.meaning.kind == MEANS_IGNORE) use.meaning = in->heritage.meaning;
    use.facts = use.meaning.kind ? facts_of_meaning(use.meaning) : in->heritage.facts;
    use.coat = coat_of(r->plan, use.name, tree_text_at(group, "identifier"), (properties){0},
                       in->heritage.coat);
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
            summary.is_floor |= paint_square(r, in, (vec2){x * in->grid, y * in->grid},
                                             use->meaning, use->facts, use->coat);
        }
    }
    ARRAY_EACH (const value_use, use, &uses) {
        const char *taken =
            use->meaning.which ? use->meaning.which : plan_terrain_word(r->plan, use->facts);
        if (!taken && use->coat) taken = COAT_WORD;
        name called = *use->name ? use->name : job_format(j, "%lld", (long long)use->number);
        job_tally(j, (skulk_finding){"IntGrid value", called, taken, use->count});
        summary.count += use->count;
        summary.by_tile |= taken != NULL;
    }
    return summary;
}

/* Steps along "gridTiles" or "autoLayerTiles". */
static bool next_tile(level_reader *r, const value *tiles, size_t *at, placed_tile *out) {
    if (!value_is(tiles, VALUE_STRING) || *at + sizeof *out > tiles->size) return false;
    memcpy(out, tiles->text + *at, sizeof *out);
    *at += sizeof *out;
    if (!(fabs(out->x) + fabs(out->y) < MOST_PIXELS))
        job_refuse(r->job, tiles, "each tile's \"px\" must be two numbers of pixels");
    return true;
}

/* Rules draw the tops and shadows of walls too, so their tiles take nothing from the layer. */
static layer_summary tiles_in(const layer *in, const value **tiles) {
    bool by_hand = tree_says(in->source, "__type", "Tiles");
    *tiles = value_get(in->source, by_hand ? "gridTiles" : "autoLayerTiles");
    return (layer_summary){by_hand ? "tile layer" : "auto-layer", in->name,
                           .facts = by_hand ? in->heritage.facts : 0};
}

static layer_summary paint_tiles(level_reader *r, const layer *in) {
    const value *tiles;
    layer_summary summary = tiles_in(in, &tiles);
    bool ignored = in->heritage.meaning.kind == MEANS_IGNORE;
    placed_tile placed;
    for (size_t at = 0; next_tile(r, tiles, &at, &placed); summary.count++) {
        tagged_tile *t = ignored ? NULL : tile_tags_find(&r->tags, in->tileset, placed.id);
        meaning m = t ? t->meaning : (meaning){0};
        heritage told = {in->heritage.meaning, .facts = summary.facts};
        facts known = t ? facts_of_tile_in(told, t->claims, m) : summary.facts;
        int coat = tree_says(in->source, "__type", "Tiles") ? in->heritage.coat : 0;
        if (t) coat = coat_of(r->plan, "", "", t->tags, coat);
        summary.is_floor |= paint_square(r, in, (vec2){placed.x, placed.y}, m, known, coat);
        summary.is_coated |= coat != 0;
        summary.by_tile |= known != summary.facts || meaning_is_whole(m);
        if (t && !t->is_painted) properties_report(r->job, t->tags);
        if (t) t->is_painted = true;
    }
    return summary;
}

/* ---- The level ---- */

static layer layer_of(level_reader *r, const value *source) {
    job *j = r->job;
    const value *defined =
        definition(r, value_get(r->definitions, "layers"), value_get(source, "layerDefUid"));
    layer in = {source, value_get(defined, "intGridValues"),
                value_get(defined, "intGridValuesGroups"),
                .name = tree_text_at(source, "__identifier")};
    const value *tileset = value_get(source, "__tilesetDefUid");
    in.tileset = definition(r, value_get(r->definitions, "tilesets"),
                            tileset ? tileset : value_get(defined, "tilesetDefUid"));
    tile_tags_read(&r->tags, in.tileset);
    in.grid = (double)tree_whole(j, value_get(source, "__gridSize"), (int64_t)r->tile_pixels, 1,
                                 MOST_PIXELS);
    double scale = r->plan->words.cells_per_tile / r->tile_pixels;
    vec2 offset = {tree_number(j, value_get(source, "__pxTotalOffsetX"), 0),
                   tree_number(j, value_get(source, "__pxTotalOffsetY"), 0)};
    in.to_cells = placement_scaled(vec2_scale(vec2_add(offset, r->corner), scale), scale, scale);
    in.heritage.meaning = meaning_of(&r->plan->words, in.name);
    in.heritage.facts = facts_of_meaning(in.heritage.meaning);
    in.heritage.is_floor = in.heritage.meaning.kind == MEANS_FLOOR;
    in.heritage.coat = coat_of(r->plan, "", in.name, (properties){0}, 0);
    return in;
}

static bool holds_terrain(level_reader *r, const layer *in) {
    const value *tiles;
    if (in->heritage.meaning.kind == MEANS_IGNORE) return false;
    if (tiles_in(in, &tiles).facts) return true;
    placed_tile placed;
    for (size_t at = 0; next_tile(r, tiles, &at, &placed);) {
        const tagged_tile *t = tile_tags_find(&r->tags, in->tileset, placed.id);
        if (t && facts_settled(t->claims, t->meaning, 0)) return true;
    }
    if (!tree_says(in->source, "__type", "IntGrid")) return false;
    int64_t position = 0;
    VALUE_EACH (entry, in->values)
        if (use_of(r, in, tree_whole(r->job, value_get(entry, "value"), ++position, 0, UINT32_MAX))
                .facts)
            return true;
    return in->heritage.facts;
}

static bool holds_walls(level_reader *r, const layer *in) {
    VALUE_EACH (entity, value_get(in->source, "entityInstances"))
        if (read_entity(r, in, entity).facts) return true;
    return false;
}

/* A tile is a square of the finest grid that has terrain on it. An entities' grid is often finer
 * only so that they can be placed freely, and so it counts only if no cells or tiles do. */
static double finest_grid(level_reader *r, const ldtk_stack *stack) {
    static bool (*const TESTS[])(level_reader *, const layer *) = {holds_terrain, holds_walls};
    double finest = INFINITY;
    for (int i = 0; i < COUNT_OF(TESTS) && !isfinite(finest); i++) {
        ARRAY_EACH (const ldtk_level, level, stack) {
            VALUE_EACH (source, value_get(level->source, "layerInstances")) {
                layer in = layer_of(r, source);
                if (TESTS[i](r, &in)) finest = min_of(finest, in.grid);
            }
        }
    }
    return isfinite(finest) ? finest : r->tile_pixels;
}

static void read_layer(level_reader *r, const value *source) {
    plan *p = r->plan;
    layer in = layer_of(r, source);
    array_push(&r->job->memory, &p->layer_names, in.name);
    VALUE_EACH (entity, value_get(source, "entityInstances")) {
        thing next = read_entity(r, &in, entity);
        plan_add_thing(p, &next);
    }
    if (tree_says(source, "__type", "Entities")) return;
    layer_summary summary = paint_tiles(r, &in);
    if (tree_says(source, "__type", "IntGrid")) {
        bool by_tile = summary.by_tile;
        summary = paint_int_grid(r, &in);
        summary.by_tile |= by_tile;
    }
    array_push(&r->job->memory, &p->layers, summary);
}

/* Lists the mark of each level, followed by those of its layers. */
static const int *settle_storeys(level_reader *r, const ldtk_stack *stack) {
    plan *p = r->plan;
    int count = 0;
    ARRAY_EACH (const ldtk_level, level, stack)
        count += 1 + value_count(value_get(level->source, "layerInstances"));
    int *marks = JOB_NEW(r->job, int, count), *next = marks;
    bool has_unmarked = false;
    ARRAY_EACH (const ldtk_level, level, stack) {
        int own = 0;
        if (stack->count > 1) {
            properties fields =
                level == stack->items ? p->properties : fields_of(r, NULL, level->source);
            own = storey_mark_level(p, level->source, tree_text_at(level->source, "identifier"),
                                    fields, level->depth);
            if (level != stack->items) properties_report(r->job, fields);
        }
        *next++ = own;
        VALUE_EACH (source, value_get(level->source, "layerInstances")) {
            int mark = storey_mark_layer(p, source, tree_text_at(source, "__identifier"),
                                         (properties){0}, false, own);
            has_unmarked |= !mark && !tree_says(source, "__type", "Entities");
            *next++ = mark;
        }
    }
    storeys_settle(p, has_unmarked, false);
    p->ground_has_gaps = stack->count > 1 && plan_has_storeys(p);
    return marks;
}

void ldtk_read(plan *p, const value *project) {
    job *j = p->job;
    level_reader r = {p, j, .definitions = value_get(project, "defs"), .tags.plan = p};
    ldtk_stack stack = ldtk_pick_stack(p, project);
    p->source = stack.items->source;
    p->properties = fields_of(&r, NULL, p->source);
    p->has_no_dots = true;
    r.tile_pixels =
        (double)tree_whole(j, value_get(project, "defaultGridSize"), 16, 1, MOST_PIXELS);
    r.tile_pixels = finest_grid(&r, &stack);
    j->from->width = j->from->height = 0;
    ARRAY_EACH (const ldtk_level, level, &stack) {
        j->from->width = max_int(j->from->width, (int)ceil(level->bounds.max.x / r.tile_pixels));
        j->from->height = max_int(j->from->height, (int)ceil(level->bounds.max.y / r.tile_pixels));
    }
    const int *mark = settle_storeys(&r, &stack);
    plan_open(p, (box){{0, 0}, {j->from->width, j->from->height}});

    double scale = p->words.cells_per_tile / r.tile_pixels;
    ARRAY_EACH (const ldtk_level, level, &stack) {
        r.corner = level->bounds.min;
        p->mark = *mark++;
        if (plan_storey_of(p, p->mark) == p->ground)
            plan_lay_floor(
                p, level->source,
                (box){vec2_scale(r.corner, scale), vec2_scale(level->bounds.max, scale)});
        VALUE_EACH (source, value_get(level->source, "layerInstances")) {
            p->mark = *mark++;
            read_layer(&r, source);
        }
    }
    array_free(&j->memory, &r.numbers);
}
