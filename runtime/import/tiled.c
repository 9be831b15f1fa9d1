#include "import/editors.h"

#include "grid/grid.h"
#include "import/coats.h"
#include "import/link_things.h"
#include "import/storey_marks.h"
#include "import/tile_data.h"
#include "import/tiled_objects.h"

enum { FARTHEST_TILE = 100000000 };

typedef struct tile_layer {
    const value *source;
    vec2 offset; /* in tiles */
    heritage heritage;
    layer_summary summary;
    int mark;

    /* Of its tiles: whether any says that it can be walked on, that it blocks the way, that it does
     * not, or just what the layer says. */
    bool any_walkable, any_solid, any_clear, any_alike;
    facts unmarked; /* what those that say nothing are */
} tile_layer;

/* For the findings. */
typedef struct tile_use {
    const char *name;
    facts facts;
    bool shaped;
    int count;
} tile_use;

typedef struct map_reader {
    plan *plan;
    job *job;
    library library;
    double tile_pixels;
    bool infinite;
    ARRAY(tile_layer) layers;
    cell_numbers gids;
    ARRAY(tile *) painted; /* in the current layer */
    ARRAY(tile_use) uses;
    box used; /* in tiles; inside out while nothing is */
} map_reader;

/* ---- Collision shapes ---- */

typedef struct stamp_run {
    cell_run run;
    facts facts; /* 0 if it is whatever the tile is */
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
    bool on_grid = tree_says(t->set->source, "tilerendersize", "grid");
    vec2 size = on_grid ? (vec2){r->tile_pixels, r->tile_pixels} : t->size;

    /* A tile that is larger than the grid stands on the bottom left of its cell, even if turned. */
    box picture = tile_picture(t, (box){{0, r->tile_pixels - size.y}, {size.x, r->tile_pixels}});
    if (gid >> GID_FLIP_SHIFT & FLIP_DIAGONAL) {
        vec2 half = vec2_scale(vec2_sub(picture.max, picture.min), 0.5);
        double shift = (size.y - size.x) / 2;
        vec2 middle = vec2_add(vec2_add(picture.min, half), (vec2){shift, shift});
        half = (vec2){half.y, half.x};
        picture = (box){vec2_sub(middle, half), vec2_add(middle, half)};
    }
    placement in_cell = tile_placement(t, gid, picture);
    double scale = r->plan->words.cells_per_tile / r->tile_pixels;
    placement where = placement_within(placement_scaled(out->phase, scale, scale), in_cell);

    cell_runs *runs = &r->plan->runs;
    out->runs.count = 0;
    ARRAY_EACH (const collider, each, &t->colliders) {
        runs->count = 0;
        shape_cover(r->job, shape_placed(r->job, each->shape, where), ANYWHERE, runs);
        ARRAY_EACH (const cell_run, run, runs)
            array_push(&r->job->memory, &out->runs, (stamp_run){*run, each->facts});
    }
    out->made = true;
}

static void press_stamp(map_reader *r, tile *t, uint32_t gid, const tile_layer *layer, vec2 at,
                        facts whole) {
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
        plan_paint_run(r->plan, layer->source, run, each->facts ? each->facts : whole);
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

static bool is_marked(const tile *t) {
    return t->meaning.kind || t->claims.yes || t->claims.no;
}

static bool blocks_the_way(facts known) {
    return known & (FACT_WALL | FACT_LOW | FACT_WINDOW | FACT_SOLID);
}

static void survey_tile(map_reader *r, tile_layer *layer, vec2 at, uint32_t gid) {
    (void)at;
    if (meaning_of_number(&r->plan->words, gid & GID_NUMBER).kind) return;
    const tile *t = library_tile(&r->library, &r->library.of_map, gid);
    if (!t) return;
    facts own = facts_settled(t->claims, t->meaning, 0);
    layer->any_walkable |= t->claims.walkable;
    layer->any_solid |= blocks_the_way(own) || t->colliders.count > 0;
    layer->any_clear |= (t->claims.no & FACT_SOLID) != 0;
    layer->any_alike |= own && own == layer->heritage.facts;
}

/* Painting will do the same work and count it. */
static void survey(map_reader *r, tile_layer *layer) {
    int64_t steps = r->job->steps;
    visit_tiles(r, layer, survey_tile);
    r->job->steps = steps;
}

/* A designer marks the tiles that are the exception. Where some say that they can be walked on, the
 * rest cannot. Where some repeat their layer's property, that only turns the marks on. */
static facts facts_of_unmarked(map_reader *r, tile_layer *layer) {
    heritage told = layer->heritage;
    if (told.meaning.kind == MEANS_IGNORE || told.meaning.mapped) return told.facts;
    if (told.facts & FACT_SOLID) {
        survey(r, layer);
        return layer->any_alike && !layer->any_clear ? 0 : told.facts;
    }
    if (told.facts || told.has_claims) return told.facts;
    ARRAY_EACH (const tile_layer, other, &r->layers)
        if (told.meaning.kind == MEANS_FLOOR && blocks_the_way(other->heritage.facts)) return 0;
    survey(r, layer);
    return layer->any_walkable && !layer->any_solid ? FACT_WALL : 0;
}

static facts facts_of_tile(const tile_layer *layer, const tile *t) {
    return is_marked(t) ? facts_of_tile_in(layer->heritage, t->claims, t->meaning)
                        : layer->unmarked;
}

static bool is_shaped(const tile *t) {
    return t->colliders.count > 0 && !t->meaning.mapped && t->meaning.kind < MEANS_IGNORE &&
           (!(t->claims.no & FACT_SOLID) || t->claims.yes);
}

static void paint_tile(map_reader *r, tile_layer *layer, vec2 at, uint32_t gid) {
    plan *p = r->plan;
    layer->summary.count++;
    if (layer->heritage.meaning.kind == MEANS_IGNORE) return;
    double scale = p->words.cells_per_tile;
    box bounds = {vec2_scale(at, scale), vec2_scale(vec2_add(at, (vec2){1, 1}), scale)};
    meaning m = meaning_of_number(&p->words, gid & GID_NUMBER);
    facts known = m.kind ? facts_of_meaning(m) : layer->unmarked;
    tile *t = m.kind ? NULL : library_tile(&r->library, &r->library.of_map, gid);
    layer->summary.by_tile |= m.kind != MEANS_NOTHING;
    if (t) {
        m = t->meaning;
        known = facts_of_tile(layer, t);
        if (is_shaped(t))
            press_stamp(r, t, gid, layer, bounds.min,
                        known ? known : facts_settled(t->claims, (meaning){0}, FACT_WALL));
        if (t->uses++ == 0) {
            array_push(&p->job->memory, &r->painted, t);
            t->coat = m.kind < MEANS_IGNORE
                          ? coat_of(p, t->type, "", t->properties, layer->heritage.coat)
                          : 0;
        }
    }
    int coat = t ? t->coat : layer->heritage.coat;
    plan_coat(p, layer->source, bounds, coat, false);
    layer->summary.is_coated |= coat != 0;
    layer->summary.is_floor |=
        plan_paint_tile(p, layer->source, bounds, m, known, t ? t->properties : (properties){0});
}

static void paint_layer(map_reader *r, tile_layer *layer) {
    r->plan->mark = layer->mark;
    layer->unmarked = facts_of_unmarked(r, layer);
    layer->summary.facts = layer->heritage.facts & layer->unmarked;
    r->painted.count = 0;
    visit_tiles(r, layer, paint_tile);
    ARRAY_EACH (tile *const, each, &r->painted) {
        tile *t = *each;
        tile_use use = {*t->type ? t->type : tree_text_at(t->set->source, "name"),
                        facts_of_tile(layer, t), is_shaped(t), t->uses};
        bool speaks = use.shaped || use.facts != layer->heritage.facts ||
                      (use.facts && (is_marked(t) || !layer->summary.facts));
        layer->summary.by_tile |= speaks || meaning_is_whole(t->meaning);
        if (speaks && !meaning_is_whole(t->meaning)) array_push(&r->job->memory, &r->uses, use);
        if (!t->is_painted && !meaning_is_whole(t->meaning))
            properties_report(r->job, t->properties);
        t->is_painted = true;
        t->uses = 0;
    }
    array_push(&r->job->memory, &r->plan->layers, layer->summary);
}

static void report_tiles(const map_reader *r) {
    ARRAY_EACH (const tile_use, use, &r->uses) {
        const char *taken = use->facts    ? plan_terrain_word(r->plan, use->facts)
                            : use->shaped ? "collision shapes"
                                          : meaning_word(MEANS_FLOOR);
        job_tally(r->job, (skulk_finding){"tile", use->name, taken, use->count});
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
        if (thing_is_recognised(t) || (t->is_floor && plan_has_storeys(r->plan)))
            include_thing(r, t);
    return r->used.min.x < r->used.max.x ? r->used : declared;
}

/* ---- The map ---- */

/* It also sets the plan's mark, which is that of the group on entry. */
static heritage heritage_of(map_reader *r, const value *layer, heritage outer) {
    if (meaning_silences(outer.meaning)) return outer;
    meaning m = meaning_of_typed(&r->plan->words, tree_text_at(layer, "class"),
                                 tree_text_at(layer, "name"));
    properties list = library_properties(&r->library, layer, "layer");

    /* A layer of things may hold walls too. */
    meaning own = m.kind > MEANS_IGNORE && !m.mapped ? (meaning){.kind = MEANS_FLOOR} : m;
    claims said = plan_read_claims(r->plan, list, own);
    const char *called = tree_text_at(layer, "name");
    bool is_group = value_get(layer, "layers") || tree_says(layer, "type", "group");
    r->plan->mark = storey_mark_layer(r->plan, layer, called, list, is_group, r->plan->mark);
    int coat = m.kind < MEANS_IGNORE
                   ? coat_of(r->plan, tree_text_at(layer, "class"), called, list, outer.coat)
                   : 0;
    properties_report(r->job, list);
    meaning link = meaning_either(meaning_as_link(&r->plan->words, tree_text_at(layer, "class")),
                                  meaning_as_link(&r->plan->words, called));
    bool stands = (m.which && !m.vague) || m.mapped;
    return (heritage){stands ? m : meaning_either(m, outer.meaning),
                      facts_settled(said, own, outer.facts),
                      outer.has_claims || (said.yes | said.no) & FACT_SOLID,
                      m.kind == MEANS_FLOOR && !is_group,
                      link.which ? link.which : outer.link,
                      coat};
}

/* Adds the objects to the plan, and lists the tile layers. `offset` is in pixels. */
static void read_layers(map_reader *r, const value *group, vec2 offset, heritage outer) {
    job *j = r->job;
    int outer_mark = r->plan->mark;
    VALUE_EACH (layer, value_get(group, "layers")) {
        r->plan->mark = outer_mark;
        const char *called = tree_text_at(layer, "name");
        heritage own = heritage_of(r, layer, outer);
        vec2 shifted = {offset.x + tree_number(j, value_get(layer, "offsetx"), 0),
                        offset.y + tree_number(j, value_get(layer, "offsety"), 0)};
        vec2 in_tiles = {shifted.x / r->tile_pixels, shifted.y / r->tile_pixels};
        array_push(&j->memory, &r->plan->layer_names, called);
        if (tree_says(layer, "type", "tilelayer"))
            array_push(&j->memory, &r->layers,
                       (tile_layer){layer, in_tiles, own,
                                    .summary = {.what = "tile layer", .name = called},
                                    .mark = r->plan->mark});
        double cells = r->plan->words.cells_per_tile, scale = cells / r->tile_pixels;
        VALUE_EACH (object, value_get(layer, "objects"))
            tiled_add_object(&r->library, object,
                             placement_scaled(vec2_scale(in_tiles, cells), scale, scale), own);
        read_layers(r, layer, shifted, own);
    }
}

static void count_tile(map_reader *r, tile_layer *layer, vec2 at, uint32_t gid) {
    (void)r, (void)at, (void)gid;
    layer->summary.count++;
}

/* A new map's first layer is often left empty. */
static bool has_unmarked_terrain(map_reader *r) {
    ARRAY_EACH (const thing, t, &r->plan->things)
        if (!t->mark && (t->facts || t->is_floor)) return true;
    ARRAY_EACH (const tile_layer, layer, &r->layers) {
        tile_layer counted = *layer;
        if (layer->mark || layer->heritage.meaning.kind == MEANS_IGNORE) continue;
        visit_tiles(r, &counted, count_tile);
        if (counted.summary.count > 0) return true;
    }
    return false;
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
    p->properties = library_properties(&r.library, map, "map");
    read_header(&r, map);
    read_layers(&r, map, (vec2){0, 0}, (heritage){0});
    storeys_settle(p, p->marks.count > 0 && has_unmarked_terrain(&r), links_are_drawn(p));
    plan_open(p, bounds_of(&r));
    ARRAY_EACH (tile_layer, layer, &r.layers)
        paint_layer(&r, layer);
    report_tiles(&r);
    array_free(&p->job->memory, &r.gids);
}
