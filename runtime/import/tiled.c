#include "import/editors.h"

#include "grid/grid.h"
#include "import/tile_data.h"
#include "import/tiled_objects.h"

enum { FARTHEST_TILE = 100000000 };

typedef struct tile_layer {
    const value *source;
    vec2 offset; /* in tiles */
    heritage heritage;
    layer_summary summary;
} tile_layer;

typedef struct map_reader {
    plan *plan;
    job *job;
    library library;
    double tile_pixels;
    bool infinite;
    ARRAY(tile_layer) layers;
    cell_numbers gids;
    box used; /* in tiles; inside out while nothing is */
} map_reader;

/* ---- Collision shapes ---- */

typedef struct stamp_run {
    cell_run run;
    facts facts;
} stamp_run;

/* The cells that a tile's shapes block, from the cell that holds its corner. */
typedef struct stamp {
    bool made;
    vec2 phase; /* where in that cell the corner is */
    ARRAY(stamp_run) runs;
} stamp;

static void make_stamp(map_reader *r, const tile *t, uint32_t gid, stamp *out) {
    static const cell_area ANYWHERE = {-GRID_LARGEST_SIDE, -GRID_LARGEST_SIDE, GRID_LARGEST_SIDE,
                                       GRID_LARGEST_SIDE};
    vec2 size = gid >> GID_FLIP_SHIFT & FLIP_DIAGONAL ? (vec2){t->size.y, t->size.x} : t->size;
    if (tree_says(t->set->source, "tilerendersize", "grid"))
        size = (vec2){r->tile_pixels, r->tile_pixels};

    /* A tile that is larger than the grid stands on the bottom left of its cell. */
    placement in_cell = tile_placement(t, gid, size);
    in_cell.origin = vec2_add(in_cell.origin, t->set->offset);
    in_cell.origin.y += r->tile_pixels - size.y;
    double scale = r->plan->words.cells_per_tile / r->tile_pixels;
    placement where = placement_within(placement_scaled(out->phase, scale, scale), in_cell);

    cell_runs *runs = &r->plan->runs;
    out->runs.count = 0;
    ARRAY_EACH (const collider, each, &t->colliders) {
        facts known = each->facts ? each->facts : t->facts ? t->facts : FACT_WALL;
        runs->count = 0;
        shape_cover(r->job, shape_placed(r->job, each->shape, where), ANYWHERE, runs);
        ARRAY_EACH (const cell_run, run, runs)
            array_push(&r->job->memory, &out->runs, (stamp_run){*run, known});
    }
    out->made = true;
}

static void press_stamp(map_reader *r, tile *t, uint32_t gid, const tile_layer *layer, vec2 at) {
    if (!box_overlaps(box_around(at, GRID_LARGEST_SIDE), box_around((vec2){0, 0}, FARTHEST_TILE)))
        return;
    if (!t->stamps) t->stamps = JOB_NEW(r->job, stamp, FLIPS);
    stamp *s = &t->stamps[gid >> GID_FLIP_SHIFT];
    vec2 corner = {floor(at.x), floor(at.y)}, phase = vec2_sub(at, corner);
    if (!s->made || vec2_distance_squared(phase, s->phase) > 1e-12) {
        s->phase = phase;
        make_stamp(r, t, gid, s);
    }
    int x = (int)corner.x, y = (int)corner.y;
    ARRAY_EACH (const stamp_run, each, &s->runs) {
        cell_run run = {each->run.row + y, each->run.left + x, each->run.right + x};
        plan_paint_run(r->plan, layer->source, run, each->facts);
    }
}

/* ---- Tile layers ---- */

/* `at` is in tiles, with the layer's offset. */
typedef void tile_visitor(map_reader *r, tile_layer *layer, vec2 at, uint32_t gid);

static void visit_block(map_reader *r, tile_layer *layer, const value *block, tile_visitor *visit) {
    job *j = r->job;
    tile_data data = {
        block,
        value_get(block, "data"),
        tree_text_at(layer->source, "encoding"),
        tree_text_at(layer->source, "compression"),
        (int)tree_whole(j, value_get(block, "width"), r->job->from->width, 0, FARTHEST_TILE),
        (int)tree_whole(j, value_get(block, "height"), r->job->from->height, 0, FARTHEST_TILE)};
    vec2 corner = layer->offset;
    corner.x += (double)tree_whole(j, value_get(block, "x"), 0, -FARTHEST_TILE, FARTHEST_TILE);
    corner.y += (double)tree_whole(j, value_get(block, "y"), 0, -FARTHEST_TILE, FARTHEST_TILE);
    tile_data_decode(j, &data, &r->gids);
    const uint32_t *gid = r->gids.items;
    for (int y = 0; y < data.height; y++)
        for (int x = 0; x < data.width; x++, gid++)
            if (*gid & GID_NUMBER) visit(r, layer, (vec2){corner.x + x, corner.y + y}, *gid);
}

static void visit_tiles(map_reader *r, tile_layer *layer, tile_visitor *visit) {
    const value *chunks = value_get(layer->source, "chunks");
    const value *data = value_get(layer->source, "data");
    VALUE_EACH (chunk, chunks)
        visit_block(r, layer, chunk, visit);
    bool blank = !value_is(data, VALUE_STRING) || strspn(data->text, " \t\r\n") >= data->size;
    if (!chunks && !(r->infinite && blank)) visit_block(r, layer, layer->source, visit);
}

static void paint_tile(map_reader *r, tile_layer *layer, vec2 at, uint32_t gid) {
    plan *p = r->plan;
    layer->summary.count++;
    if (layer->heritage.meaning.kind == MEANS_IGNORE) return;
    double scale = p->words.cells_per_tile;
    box bounds = {vec2_scale(at, scale), vec2_scale(vec2_add(at, (vec2){1, 1}), scale)};
    meaning m = meaning_of_number(&p->words, gid & GID_NUMBER);
    facts known = m.kind ? facts_of_meaning(m) : layer->heritage.facts;
    tile *t = m.kind ? NULL : library_tile(&r->library, &r->library.of_map, gid);
    bool speaks = m.kind;
    if (t) {
        m = t->meaning;
        bool shaped = t->colliders.count > 0 && !m.mapped && m.kind < MEANS_IGNORE;
        if (shaped) press_stamp(r, t, gid, layer, bounds.min);
        known = m.mapped ? facts_of_meaning(m) : known | t->facts;
        speaks = shaped || t->facts || meaning_is_whole(m);
        t->uses += speaks && !meaning_is_whole(m);
    }
    layer->summary.by_tile |= speaks;
    plan_paint_tile(p, layer->source, bounds, m, known);
}

static void report_tiles(const map_reader *r) {
    ARRAY_EACH (tileset *const, set, &r->library.tilesets) {
        ARRAY_EACH (const tile, t, &(*set)->tiles) {
            if (t->uses == 0) continue;
            const char *called = *t->type ? t->type : tree_text_at((*set)->source, "name");
            const char *taken =
                t->facts ? plan_terrain_word(r->plan, t->facts) : "collision shapes";
            job_tally(r->job, (skulk_finding){"tile", called, taken, t->uses});
        }
    }
}

/* ---- Bounds ---- */

static void include(map_reader *r, vec2 min, vec2 max) {
    r->used = (box){{min_of(r->used.min.x, min.x), min_of(r->used.min.y, min.y)},
                    {max_of(r->used.max.x, max.x), max_of(r->used.max.y, max.y)}};
}

static void include_tile(map_reader *r, tile_layer *layer, vec2 at, uint32_t gid) {
    (void)layer, (void)gid;
    vec2 corner = {ceil(at.x - 0.5), ceil(at.y - 0.5)};
    include(r, corner, vec2_add(corner, (vec2){1, 1}));
}

static void include_thing(map_reader *r, const thing *t) {
    box b = shape_bounds(t->shape);
    double scale = r->plan->words.cells_per_tile;
    vec2 min = {floor(b.min.x / scale), floor(b.min.y / scale)};
    vec2 max = vec2_scale(b.max, 1 / scale);

    /* A line or a point on a grid line is in the tile beyond it. */
    bool thin = t->shape.kind == SHAPE_LINE || t->route.count;
    include(r, min,
            (vec2){thin ? floor(max.x) + 1 : max_of(ceil(max.x), min.x + 1),
                   thin ? floor(max.y) + 1 : max_of(ceil(max.y), min.y + 1)});
}

static box bounds_of(map_reader *r) {
    box declared = {{0, 0}, {max_int(r->job->from->width, 1), max_int(r->job->from->height, 1)}};
    if (!r->infinite) return declared;
    r->used = (box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    ARRAY_EACH (tile_layer, layer, &r->layers)
        visit_tiles(r, layer, include_tile);
    ARRAY_EACH (const thing, t, &r->plan->things)
        if (thing_is_recognised(t)) include_thing(r, t);
    return r->used.min.x < r->used.max.x ? r->used : declared;
}

/* ---- The map ---- */

static heritage heritage_of(plan *p, const value *layer, heritage outer) {
    if (meaning_silences(outer.meaning)) return outer;
    meaning m =
        meaning_of_typed(&p->words, tree_text_at(layer, "class"), tree_text_at(layer, "name"));
    facts named = facts_of_meaning(m);
    if (named || m.mapped || m.kind == MEANS_IGNORE) return (heritage){m, named};
    facts said = plan_read_facts(p, tiled_properties(p->job, layer), m.kind ? 0 : outer.facts);
    return (heritage){m.which ? m : meaning_either(m, outer.meaning), said};
}

/* Adds the objects to the plan, and lists the tile layers. `offset` is in pixels. */
static void read_layers(map_reader *r, const value *group, vec2 offset, heritage outer) {
    job *j = r->job;
    VALUE_EACH (layer, value_get(group, "layers")) {
        const char *called = tree_text_at(layer, "name");
        heritage own = heritage_of(r->plan, layer, outer);
        vec2 shifted = {offset.x + tree_number(j, value_get(layer, "offsetx"), 0),
                        offset.y + tree_number(j, value_get(layer, "offsety"), 0)};
        vec2 in_tiles = {shifted.x / r->tile_pixels, shifted.y / r->tile_pixels};
        array_push(&j->memory, &r->plan->layer_names, called);
        if (tree_says(layer, "type", "tilelayer"))
            array_push(
                &j->memory, &r->layers,
                (tile_layer){layer, in_tiles, own, {"tile layer", called, .facts = own.facts}});
        double cells = r->plan->words.cells_per_tile, scale = cells / r->tile_pixels;
        VALUE_EACH (object, value_get(layer, "objects"))
            tiled_add_object(&r->library, object,
                             placement_scaled(vec2_scale(in_tiles, cells), scale, scale), own);
        read_layers(r, layer, shifted, own);
    }
}

static int header_number(job *j, const value *map, const char *key, int least) {
    if (!value_get(map, key))
        job_refuse(j, map, "the map has no \"%s\". Save it again from Tiled.", key);
    return (int)tree_whole(j, value_get(map, key), 0, least, FARTHEST_TILE);
}

static void read_header(map_reader *r, const value *map) {
    job *j = r->job;
    const value *orientation = value_get(map, "orientation");
    if (orientation && !tree_says(map, "orientation", "orthogonal"))
        job_refuse(j, orientation,
                   "this map is %s, but Skulk reads only orthogonal ones. Change its orientation "
                   "in Map Properties.",
                   tree_text(orientation));
    r->infinite = tree_is_true(value_get(map, "infinite"));
    j->from->width = header_number(j, map, "width", !r->infinite);
    j->from->height = header_number(j, map, "height", !r->infinite);
    int across = header_number(j, map, "tilewidth", 1),
        down = header_number(j, map, "tileheight", 1);
    if (across != down)
        job_refuse(j, value_get(map, "tilewidth"),
                   "the tiles are %d by %d pixels, but cells must be square. Give them one size in "
                   "Map Properties.",
                   across, down);
    r->tile_pixels = across;
}

void tiled_read(plan *p, const value *map) {
    map_reader r = {p, p->job, .library = library_of_map(p, map)};
    p->source = map;
    p->properties = tiled_properties(p->job, map);
    read_header(&r, map);
    read_layers(&r, map, (vec2){0, 0}, (heritage){0});
    plan_open(p, bounds_of(&r));
    ARRAY_EACH (tile_layer, layer, &r.layers) {
        visit_tiles(&r, layer, paint_tile);
        array_push(&p->job->memory, &p->layers, layer->summary);
    }
    report_tiles(&r);
    array_free(&p->job->memory, &r.gids);
}
