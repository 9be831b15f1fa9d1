#include "import/plan.h"

#include "grid/grid.h"
#include "import/tile_data.h"

enum {
    MOST_THINGS = 1 << 18,
    FARTHEST_CELL = 1000000,
    MOST_CELLS = 2 * GRID_LARGEST_SIDE * GRID_LARGEST_SIDE
};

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
    if (size.x * size.y * p->storeys.count > MOST_CELLS)
        job_refuse(p->job, p->source,
                   "%d storeys of %.0f by %.0f cells are more than the limit of %d in all. Make "
                   "the map smaller.",
                   p->storeys.count, size.x, size.y, MOST_CELLS);
    size_t bytes = (size_t)(size.x + 1) * (size_t)size.y + 1;
    ARRAY_EACH (plan_storey, each, &p->storeys) {
        each->cells = memory_alloc(&p->job->memory, bytes);
        if (each != &p->storeys.items[p->ground] || p->ground_has_gaps)
            each->floored = memory_alloc(&p->job->memory, bytes * sizeof(bool));
    }
}

/* Rows have a spare byte, so that they can become the map's text where they lie. */
static int index_at(const plan *p, int column, int row) {
    return (p->area.right - p->area.left + 1) * (row - p->area.top) + (column - p->area.left);
}

static plan_storey *storey_in_hand(const plan *p) {
    return &p->storeys.items[plan_storey_of(p, p->mark)];
}

void plan_add_thing(plan *p, const thing *added) {
    if (p->things.count == MOST_THINGS)
        job_refuse(p->job, added->shape.source,
                   "there are more than %d objects. Split the level up.", MOST_THINGS);
    array_push(&p->job->memory, &p->things, *added);
    p->things.items[p->things.count - 1].mark = p->mark;
}

/* With no facts, it lays a floor. */
static void paint_run(plan *p, plan_storey *on, const value *source, cell_run run, facts known) {
    int left = max_int(run.left, p->area.left), right = min_int(run.right, p->area.right);
    job_spend(p->job, source, max_int(right - left, 1));
    if (run.row < p->area.top || run.row >= p->area.bottom) return;
    for (int column = left; column < right; column++) {
        on->cells[index_at(p, column, run.row)] |= known;
        if (on->floored) on->floored[index_at(p, column, run.row)] = true;
    }
}

void plan_paint_run(plan *p, const value *source, cell_run run, facts known) {
    paint_run(p, storey_in_hand(p), source, run, known);
}

static void paint_box(plan *p, const value *source, box bounds, facts known) {
    cell_area area = box_cover(bounds, p->area);
    for (int row = area.top; row < area.bottom; row++)
        plan_paint_run(p, source, (cell_run){row, area.left, area.right}, known);
}

static void coat_run(plan *p, plan_storey *on, const value *source, cell_run run, int coat,
                     bool beneath) {
    job_spend(p->job, source, run.right - run.left);
    if (!on->coats)
        on->coats =
            memory_alloc(&p->job->memory, (size_t)index_at(p, p->area.left, p->area.bottom));
    for (int column = run.left; column < run.right; column++) {
        uint8_t *own = &on->coats[index_at(p, column, run.row)];
        if (!beneath || !*own) *own = (uint8_t)coat;
    }
}

void plan_coat(plan *p, const value *source, box bounds, int coat, bool beneath) {
    if (!coat) return;
    cell_area area = box_cover(bounds, p->area);
    for (int row = area.top; row < area.bottom; row++)
        coat_run(p, storey_in_hand(p), source, (cell_run){row, area.left, area.right}, coat,
                 beneath);
}

bool plan_lay_floor(plan *p, const value *source, box bounds) {
    if (storey_in_hand(p)->floored) paint_box(p, source, bounds, 0);
    return storey_in_hand(p)->floored != NULL;
}

bool plan_paint_tile(plan *p, const value *source, box bounds, meaning m, facts known,
                     properties list) {
    if (meaning_is_whole(m))
        plan_add_thing(p, &(thing){"placed tile", "", m.word, "", list, .meaning = m,
                                   .shape = shape_in_box(p->job, source, SHAPE_RECTANGLE, bounds)});
    else if (known)
        paint_box(p, source, bounds, known);
    else if (m.kind != MEANS_IGNORE)
        return plan_lay_floor(p, source, bounds);
    return false;
}

static bool covers_only_wall(const plan *p, const facts *cells) {
    ARRAY_EACH (const cell_run, run, &p->runs)
        for (int column = run->left; column < run->right; column++)
            if (weigh(p, cells[index_at(p, column, run->row)]) != MEANS_WALL) return false;
    return true;
}

/* A door is often drawn a little wider than its gap, and must not eat the frame. But one drawn
 * wholly on a wall is meant to go through it. */
static void inset(plan *p, plan_storey *on, const thing *t) {
    bool cuts = covers_only_wall(p, on->cells);
    ARRAY_EACH (const cell_run, run, &p->runs) {
        job_spend(p->job, t->shape.source, run->right - run->left);
        for (int column = run->left; column < run->right; column++) {
            int index = index_at(p, column, run->row);
            if (on->floored) on->floored[index] = true;
            if (cuts)
                on->cells[index] = t->facts;
            else if (weigh(p, on->cells[index]) != MEANS_WALL)
                on->cells[index] |= t->facts;
        }
    }
}

static void paint_things(plan *p, bool insets) {
    enum { INSET = FACT_LOW | FACT_WINDOW | FACT_DOOR | FACT_OPEN_DOOR };
    ARRAY_EACH (const thing, t, &p->things) {
        plan_storey *on = &p->storeys.items[t->storey];
        if (!(t->facts || (t->is_floor && on->floored)) || insets != ((t->facts & INSET) != 0))
            continue;
        p->runs.count = 0;
        shape_cover(p->job, t->shape, p->area, &p->runs);
        if (insets)
            inset(p, on, t);
        else
            ARRAY_EACH (const cell_run, run, &p->runs)
                paint_run(p, on, t->shape.source, *run, t->facts);
    }
}

static void coat_things(plan *p) {
    ARRAY_EACH (const thing, t, &p->things) {
        if (!t->coat) continue;
        p->runs.count = 0;
        shape_cover(p->job, t->shape, p->area, &p->runs);
        ARRAY_EACH (const cell_run, run, &p->runs)
            coat_run(p, &p->storeys.items[t->storey], t->shape.source, *run, t->coat, false);
    }
}

static bool has_bare_floor(const plan *p, const plan_storey *on) {
    for (int i = 0; i < index_at(p, p->area.left, p->area.bottom); i++)
        if (on->floored[i] && !on->cells[i]) return true;
    return false;
}

/* Some designers draw only walls. The floor is then all that cannot be reached from the map's edge
 * without crossing one. */
static void floor_enclosures(plan *p, plan_storey *on) {
    memory *owner = &p->job->memory;
    int stride = p->area.right - p->area.left + 1,
        count = index_at(p, p->area.left, p->area.bottom);
    ARRAY(int) open = {0};
    job_spend(p->job, on->source, count);
    for (int i = 0; i < count; i++) {
        bool is_edge = i < stride || i >= count - stride || i % stride == stride - 1;
        on->floored[i] = on->cells[i] || !is_edge;
        if (!on->floored[i]) array_push(owner, &open, i);
    }
    while (open.count > 0) {
        int at = open.items[--open.count];
        const int beside[] = {at - 1, at + 1, at - stride, at + stride};
        for (const int *next = beside; next < beside + COUNT_OF(beside); next++) {
            if (*next < 0 || *next >= count || on->cells[*next] || !on->floored[*next]) continue;
            on->floored[*next] = false;
            array_push(owner, &open, *next);
        }
    }
    array_free(owner, &open);
}

void plan_draw(plan *p) {
    paint_things(p, false);
    paint_things(p, true);
    coat_things(p);
    ARRAY_EACH (plan_storey, on, &p->storeys) {
        if (on->floored && !has_bare_floor(p, on)) floor_enclosures(p, on);
        for (int row = p->area.top; row < p->area.bottom; row++) {
            int at = index_at(p, p->area.left, row), end = index_at(p, p->area.right, row);
            for (; at < end; at++)
                on->cells[at] = on->floored && !on->floored[at]
                                    ? OPEN_AIR_SYMBOL
                                    : (facts)SYMBOLS[weigh(p, on->cells[at])];
            on->cells[end] = '\n';
        }
    }
}

void plan_mark_door(plan *p, const thing *door, char symbol) {
    facts *cells = p->storeys.items[door->storey].cells;
    p->runs.count = 0;
    shape_cover(p->job, door->shape, p->area, &p->runs);
    ARRAY_EACH (const cell_run, run, &p->runs) {
        job_spend(p->job, door->shape.source, run->right - run->left);
        for (int column = run->left; column < run->right; column++) {
            facts *each = &cells[index_at(p, column, run->row)];
            if (*each == (facts)SYMBOLS[MEANS_DOOR]) *each = (facts)symbol;
        }
    }
}

char plan_symbol_at(const plan *p, int storey, vec2 at) {
    if (!(at.x >= p->area.left && at.x < p->area.right && at.y >= p->area.top &&
          at.y < p->area.bottom))
        return 0;
    return (char)p->storeys.items[storey].cells[index_at(p, (int)floor(at.x), (int)floor(at.y))];
}

const char *plan_obstacle_word(char symbol) {
    if (symbol == SYMBOLS[MEANS_WALL]) return "in a wall";
    if (symbol == SYMBOLS[MEANS_LOW]) return "in low cover";
    if (symbol == SYMBOLS[MEANS_WINDOW]) return "in a window";
    return symbol == OPEN_AIR_SYMBOL ? "in open air" : symbol ? NULL : "off the map";
}

static bool can_name(const plan *p, const plan_storey *own) {
    for (const plan_storey *below = p->storeys.items; below < own; below++)
        if (strcmp(below->name, own->name) == 0) return false;
    return *own->name && strlen(own->name) <= NAME_LONGEST;
}

void plan_write_cells(const plan *p, table *level) {
    job *j = p->job;
    if (!plan_has_storeys(p)) {
        table_add_text(j, level, "map", (const char *)p->storeys.items->cells);
        return;
    }
    table list = table_new(j, p->source, "storeys");
    table_add(level, list.self);
    ARRAY_EACH (const plan_storey, each, &p->storeys) {
        table entry = table_new(j, each->source, NULL);
        table_add(&list, entry.self);
        if (can_name(p, each)) table_add_text(j, &entry, "name", each->name);
        table_add_number(j, &entry, "z", each->z);
        table_add_text(j, &entry, "map", (const char *)each->cells);
    }
}

static bool has_any(const plan *p, meaning_kind terrain_kind) {
    ARRAY_EACH (const plan_storey, each, &p->storeys)
        if (strchr((const char *)each->cells, SYMBOLS[terrain_kind])) return true;
    return false;
}

static void report_storey(plan *p, const plan_storey *each) {
    int floors = 0;
    for (const facts *symbol = each->cells; *symbol; symbol++)
        floors += *symbol != '\n' && !plan_obstacle_word((char)*symbol);
    name called = *each->name ? each->name : job_format(p->job, "%g", each->number);
    job_report(p->job, (skulk_finding){"storey", called,
                                       job_format(p->job, "floor at %g m", each->z), floors});
    if (floors == 0)
        job_warn(
            p->job, each->source,
            "the storey \"%s\" has no floor. Paint tiles where it has one, or close its walls.",
            called);
}

void plan_report(plan *p) {
    for (int i = 0; plan_has_storeys(p) && i < p->storeys.count; i++)
        report_storey(p, &p->storeys.items[i]);
    ARRAY_EACH (const layer_summary, layer, &p->layers) {
        const char *taken = plan_terrain_word(p, layer->facts);
        if (!taken && layer->by_tile) taken = "what its tiles say";
        if (!taken && layer->is_coated) taken = COAT_WORD;
        if (!taken && layer->is_floor) taken = meaning_word(MEANS_FLOOR);
        job_report(p->job, (skulk_finding){layer->what, layer->name, taken, layer->count});
    }
    if (!has_any(p, MEANS_FLOOR))
        job_warn(p->job, p->source,
                 "there is no floor: every cell was taken for something else. Find the cause with "
                 "skulk check, and say in a mapping file what it is: "
                 "return { names = { [\"Its name\"] = \"floor\" } }");
    if (has_any(p, MEANS_WALL)) return;
    problem list = {0};
    for (int i = 0; i < p->layer_names.count; i++)
        problem_append(&list, "%s\"%s\"", i > 0 ? ", " : "", p->layer_names.items[i]);
    job_warn(p->job, p->source,
             "no walls were found. Call a layer \"walls\", or say in a mapping file which one is: "
             "return { names = { [\"Its name\"] = \"wall\" } }. The layers are: %s",
             p->layer_names.count > 0 ? list.message : "none");
}
