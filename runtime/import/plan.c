#include "import/plan.h"

#include "import/tile_data.h"

enum { MOST_THINGS = 1 << 18, FARTHEST_CELL = 1000000 };

static const char SYMBOLS[] = {
    [MEANS_WALL] = '#', [MEANS_LOW] = '=',       [MEANS_WINDOW] = 'o', [MEANS_GRASS] = '"',
    [MEANS_DOOR] = '+', [MEANS_OPEN_DOOR] = '/', [MEANS_FLOOR] = '.'};

facts facts_of_meaning(meaning m) {
    static const facts FACTS[MEANS_FLOOR] = {
        [MEANS_WALL] = FACT_WALL,   [MEANS_LOW] = FACT_LOW,   [MEANS_WINDOW] = FACT_WINDOW,
        [MEANS_GRASS] = FACT_GRASS, [MEANS_DOOR] = FACT_DOOR, [MEANS_OPEN_DOOR] = FACT_OPEN_DOOR};
    return m.kind < MEANS_FLOOR ? FACTS[m.kind] : 0;
}

/* A door blocks the way or not by itself. */
static bool settles_all(meaning m) {
    return m.mapped || m.kind == MEANS_DOOR || m.kind == MEANS_OPEN_DOOR || m.kind >= MEANS_IGNORE;
}

claims plan_read_claims(plan *p, properties list, meaning own) {
    static const struct {
        word_set words;
        facts about;
        bool reversed;
    } WAYS[] = {{SOLID, FACT_SOLID, false},
                {WALKABLE, FACT_SOLID, true},
                {OPAQUE, FACT_OPAQUE, false},
                {TRANSPARENT, FACT_OPAQUE, true}};
    claims said = {0};
    facts outranked = 0;
    property_rank rank = RANK_OWN;
    PROPERTY_EACH (each, list) {
        bool truth;
        if (!tree_as_truth(each->given, &truth)) continue;
        if (each->rank != rank) outranked = said.yes | said.no;
        rank = each->rank;
        for (int i = 0; i < COUNT_OF(WAYS); i++) {
            if (WAYS[i].about & outranked ||
                !vocabulary_has(&p->words, WAYS[i].words, each->given->name))
                continue;
            *(truth != WAYS[i].reversed ? &said.yes : &said.no) |= WAYS[i].about;
            said.walkable |= truth && WAYS[i].words == WALKABLE;
            each->used |= !settles_all(own);
        }
    }
    said.no &= ~said.yes;
    if (own.kind < MEANS_IGNORE) p->mentioned |= said.yes | (said.no & FACT_SOLID);
    return said;
}

facts facts_settled(claims said, meaning own, facts inherited) {
    facts known = own.kind ? facts_of_meaning(own) : inherited, added = said.yes;
    if (settles_all(own)) return known;

    /* In a layer of walls, solid and opaque say what sort of wall this is. */
    if (!own.kind && added) known &= ~FACT_WALL;
    if (!own.kind && added == (FACT_SOLID | FACT_OPAQUE)) known &= FACT_DOOR | FACT_OPEN_DOOR;
    if (said.no & FACT_SOLID) known &= FACT_GRASS | FACT_OPAQUE | FACT_OPEN_DOOR;

    /* What a terrain does already, it need not be told. */
    if (known & (FACT_LOW | FACT_WINDOW)) added &= ~FACT_SOLID;
    if (known & (FACT_LOW | FACT_GRASS)) added &= ~FACT_OPAQUE;
    known |= known & FACT_WINDOW && added ? FACT_WALL : added;

    if (!(said.no & FACT_OPAQUE)) return known;
    if (known & (FACT_WALL | FACT_SOLID)) known |= FACT_WINDOW;
    return known & ~(FACT_WALL | FACT_SOLID | FACT_OPAQUE | FACT_GRASS);
}

static meaning_kind weigh(const plan *p, facts known) {
    facts both = FACT_SOLID | FACT_OPAQUE;
    if (known & FACT_DOOR) return MEANS_DOOR;
    if (known & FACT_OPEN_DOOR) return MEANS_OPEN_DOOR;
    if (known & FACT_WALL || (known & both) == both || (known & both && p->mentioned != both))
        return MEANS_WALL;
    if (known & FACT_LOW) return MEANS_LOW;
    if (known & (FACT_WINDOW | FACT_SOLID)) return MEANS_WINDOW;
    return known ? MEANS_GRASS : MEANS_FLOOR;
}

const char *plan_terrain_word(const plan *p, facts known) {
    return known ? meaning_word(weigh(p, known)) : NULL;
}

void plan_open(plan *p, box tiles) {
    double scale = p->words.cells_per_tile;
    vec2 corner = vec2_scale(tiles.min, scale);
    vec2 size = vec2_scale(vec2_sub(tiles.max, tiles.min), scale);
    tile_data_check_size(p->job, p->source, size.x, size.y);
    if (fabs(corner.x) > FARTHEST_CELL || fabs(corner.y) > FARTHEST_CELL)
        job_refuse(p->job, p->source, "the map is over %d cells from the origin. Move it nearer.",
                   FARTHEST_CELL);
    p->area = (cell_area){(int)corner.x, (int)corner.y, (int)(corner.x + size.x),
                          (int)(corner.y + size.y)};
    p->cells = memory_alloc(&p->job->memory, (size_t)(size.x + 1) * (size_t)size.y + 1);
}

/* Rows have a spare byte, so that they can become the map's text where they lie. */
static facts *cell_at(const plan *p, int column, int row) {
    size_t stride = (size_t)(p->area.right - p->area.left) + 1;
    return p->cells + stride * (size_t)(row - p->area.top) + (column - p->area.left);
}

void plan_add_thing(plan *p, const thing *added) {
    if (p->things.count == MOST_THINGS)
        job_refuse(p->job, added->shape.source,
                   "there are more than %d objects. Split the level up.", MOST_THINGS);
    array_push(&p->job->memory, &p->things, *added);
}

void plan_paint_run(plan *p, const value *source, cell_run run, facts known) {
    int left = max_int(run.left, p->area.left), right = min_int(run.right, p->area.right);
    job_spend(p->job, source, max_int(right - left, 1));
    if (run.row < p->area.top || run.row >= p->area.bottom) return;
    for (int column = left; column < right; column++)
        *cell_at(p, column, run.row) |= known;
}

void plan_paint_tile(plan *p, const value *source, box bounds, meaning m, facts known,
                     properties list) {
    if (meaning_is_whole(m)) {
        plan_add_thing(p, &(thing){"placed tile", "", m.word, "", list, .meaning = m,
                                   .shape = shape_in_box(p->job, source, SHAPE_RECTANGLE, bounds)});
    } else if (known) {
        cell_area area = box_cover(bounds, p->area);
        for (int row = area.top; row < area.bottom; row++)
            plan_paint_run(p, source, (cell_run){row, area.left, area.right}, known);
    }
}

static bool covers_only_wall(const plan *p) {
    ARRAY_EACH (const cell_run, run, &p->runs)
        for (int column = run->left; column < run->right; column++)
            if (weigh(p, *cell_at(p, column, run->row)) != MEANS_WALL) return false;
    return true;
}

/* A door is often drawn a little wider than its gap, and must not eat the frame. But one drawn
 * wholly on a wall is meant to go through it. */
static void inset(plan *p, const thing *t) {
    bool cuts = covers_only_wall(p);
    ARRAY_EACH (const cell_run, run, &p->runs) {
        job_spend(p->job, t->shape.source, run->right - run->left);
        for (int column = run->left; column < run->right; column++) {
            facts *cell = cell_at(p, column, run->row);
            if (cuts)
                *cell = t->facts;
            else if (weigh(p, *cell) != MEANS_WALL)
                *cell |= t->facts;
        }
    }
}

static void paint_things(plan *p, bool insets) {
    enum { INSET = FACT_LOW | FACT_WINDOW | FACT_DOOR | FACT_OPEN_DOOR };
    ARRAY_EACH (const thing, t, &p->things) {
        if (!t->facts || insets != ((t->facts & INSET) != 0)) continue;
        p->runs.count = 0;
        shape_cover(p->job, t->shape, p->area, &p->runs);
        if (insets)
            inset(p, t);
        else
            ARRAY_EACH (const cell_run, run, &p->runs)
                plan_paint_run(p, t->shape.source, *run, t->facts);
    }
}

const char *plan_draw(plan *p) {
    paint_things(p, false);
    paint_things(p, true);
    for (int row = p->area.top; row < p->area.bottom; row++) {
        facts *cell = cell_at(p, p->area.left, row), *end = cell_at(p, p->area.right, row);
        for (; cell < end; cell++)
            *cell = (facts)SYMBOLS[weigh(p, *cell)];
        *end = '\n';
    }
    return (const char *)p->cells;
}

void plan_report(plan *p, const char *map) {
    ARRAY_EACH (const layer_summary, layer, &p->layers) {
        const char *taken = plan_terrain_word(p, layer->facts);
        if (!taken && layer->by_tile) taken = "what its tiles say";
        job_report(p->job, (skulk_finding){layer->what, layer->name, taken, layer->count});
    }
    if (!strchr(map, SYMBOLS[MEANS_FLOOR]))
        job_warn(p->job, p->source,
                 "there is no floor: every cell was taken for something else. Find the cause with "
                 "skulk check, and say in a mapping file what it is: "
                 "return { names = { [\"Its name\"] = \"floor\" } }");
    if (strchr(map, SYMBOLS[MEANS_WALL])) return;
    problem list = {0};
    for (int i = 0; i < p->layer_names.count; i++)
        problem_append(&list, "%s\"%s\"", i > 0 ? ", " : "", p->layer_names.items[i]);
    job_warn(p->job, p->source,
             "no walls were found. Call a layer \"walls\", or say in a mapping file which one is: "
             "return { names = { [\"Its name\"] = \"wall\" } }. The layers are: %s",
             p->layer_names.count > 0 ? list.message : "none");
}
