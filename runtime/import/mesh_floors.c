/* A mesh is only surfaces, and often has some that face the wrong way. So which way a face points
 * settles nothing by itself: it is a vote on the whole hollow, or the whole floor, that it is in.
 */
#include "import/mesh_floors.h"

/* A shape that covers more of the mesh than this is the level, and not a block that stands in it.
 */
static const double LARGEST_BLOCK = 0.8;

/* The share of its faces that must be those of a room, or of a floor, for it to be one. */
static const double ENOUGH_VOTES = 0.1;

/* A marker may float this many centimetres above its floor, or be sunk by a step. */
enum { HIGHEST_MARKER = 250 };

/* Centimetres: a ladder's rails go on this far above the floor that it leads to. */
enum { ABOUT_LEVEL = 120 };

solid *solid_under(const solids *all, anchor at) {
    solid *found = NULL;
    COLUMN_EACH (each, all, at.column)
        if (each->top <= at.height + all->step && each->top >= at.height - HIGHEST_MARKER)
            found = each;
    return found;
}

static bool has_elbow_room(const solids *all, const solid *s) {
    for (int side = 0; side < SIDES_AND_CORNERS; side++) {
        const solid *reached = s;
        for (int i = 0; reached && i < all->body_cells / 2; i++)
            reached = floor_beside(all, reached, side);
        if (!reached) return false;
    }
    return s->is_floor;
}

const solid *floor_near(const solids *all, anchor at, double reach) {
    const solid *found = NULL;
    int cells = (int)ceil(reach / all->cell), nearest = cells * cells + 1;
    int x = at.column % all->width, y = at.column / all->width;
    for (int row = max_int(y - cells, 0); row <= min_int(y + cells, all->height - 1); row++) {
        for (int i = max_int(x - cells, 0); i <= min_int(x + cells, all->width - 1); i++) {
            int squared = (i - x) * (i - x) + (row - y) * (row - y);
            COLUMN_EACH (each, all, row * all->width + i)
                if (squared < nearest && abs(each->top - at.height) <= ABOUT_LEVEL &&
                    has_elbow_room(all, each))
                    found = each, nearest = squared;
        }
    }
    return found;
}

static bool has_headroom(const solids *all, const solid *s) {
    return solid_ceiling(s) - s->top >= all->headroom;
}

static void join_set(solids *all, solid_list *set, solid *s) {
    s->set = all->sets;
    array_push(&all->job->memory, set, s);
}

static void begin_set(solids *all, solid_list *set, solid *first) {
    all->sets++;
    set->count = 0;
    join_set(all, set, first);
}

static bool holds_anchor(const solids *all, const solid_list *anchored) {
    ARRAY_EACH (solid *const, each, anchored)
        if ((*each)->set == all->sets) return true;
    return false;
}

static solid_list solids_under(solids *all, const anchors *placed) {
    solid_list found = {0};
    ARRAY_EACH (const anchor, each, placed) {
        solid *under = solid_under(all, *each);
        if (under && has_headroom(all, under)) array_push(&all->job->memory, &found, under);
    }
    return found;
}

/* ---- Hollows: the air above solids, as far as it is connected ---- */

typedef struct hollow {
    solid_list under;
    bool leaks;
    int broad, tall, floors_down, ceilings_down; /* counts of its columns */
} hollow;

/* Whether sheets leave a gap, between two heights, on the way from one column to the next. */
static bool is_open(const solids *all, int column, int side, int low, int high) {
    int columns[] = {column, column_beside(all, column, side)};
    for (bool rose = true; rose && low + LEAST_GAP <= high;) {
        rose = false;
        for (int i = 0; i < 2 && columns[i] >= 0; i++) {
            for (int k = all->first_sheets[columns[i]]; k < all->first_sheets[columns[i] + 1];
                 k++) {
                const sheet *s = &all->sheets.items[k];
                if (s->side != (i ? side_opposite(side) : side) || s->top <= low ||
                    s->base >= low + LEAST_GAP)
                    continue;
                low = s->top;
                rose = true;
            }
        }
    }
    return low + LEAST_GAP <= high;
}

static void spread_hollow(solids *all, hollow *h, const solid *from) {
    int low = from->top, high = solid_ceiling(from), open_sides = 0;
    for (int side = 0; side < SIDES; side++) {
        int column = column_beside(all, from->column, side);
        int underworld = column >= 0 && all->lowest[column] ? all->lowest[column]->base : OPEN_SKY;
        h->leaks |= is_open(all, from->column, side, low, min_int(high, underworld));
        bool open = false;
        COLUMN_EACH (next, all, column) {
            if (!is_open(all, from->column, side, max_int(low, next->top),
                         min_int(high, solid_ceiling(next))))
                continue;
            open = true;
            h->leaks |= !next->above;
            if (next->above && !next->set) join_set(all, &h->under, next);
        }
        open_sides += open;
    }
    h->broad += open_sides == SIDES;
    h->tall += has_headroom(all, from);
    h->floors_down += from->face == FACE_DOWN;
    h->ceilings_down += from->above->face == FACE_DOWN;
}

static bool is_inside_a_shape(const solids *all, const hollow *h, int columns_in_use) {
    int count = h->under.count;
    if (h->leaks) return false;
    if (h->tall == 0 || (h->broad == 0 && all->body_cells > 2)) return true;
    if (h->ceilings_down > ENOUGH_VOTES * count) return false;
    return 2 * h->floors_down > count || count <= LARGEST_BLOCK * columns_in_use;
}

static void fill_hollows(solids *all, const anchors *placed) {
    memory *owner = &all->job->memory;
    solid_list anchored = solids_under(all, placed);
    int columns_in_use = 0;
    for (int column = 0; column < solids_columns(all); column++)
        columns_in_use += all->lowest[column] != NULL;
    hollow h = {0};
    SOLID_EACH (first, all) {
        if (first->set || !first->above) continue;
        h = (hollow){.under = h.under};
        begin_set(all, &h.under, first);
        for (int i = 0; i < h.under.count; i++)
            spread_hollow(all, &h, h.under.items[i]);
        if (!is_inside_a_shape(all, &h, columns_in_use) || holds_anchor(all, &anchored)) continue;
        ARRAY_EACH (solid *const, each, &h.under)
            (*each)->set = -1;
    }
    SOLID_EACH (each, all) {
        while (each->set < 0)
            solid_fill_above(each);
        each->set = 0;
    }
    array_free(owner, &anchored);
    array_free(owner, &h.under);
}

/* ---- Thin walls ---- */

/* Whether the solids of two columns, between them, already stand for it. */
static bool is_accounted_for(const solids *all, const sheet *s) {
    int columns[] = {s->column, column_beside(all, s->column, s->side)};
    int reached = s->base - 1, reach = max_int(centimetres(all->cell), LEAST_GAP) / 2;
    for (bool rose = true; rose && reached < s->top;) {
        rose = false;
        for (int i = 0; i < 2; i++) {
            COLUMN_EACH (each, all, columns[i]) {
                if (each->base - reach > reached + 1 || each->top + reach <= reached) continue;
                reached = each->top + reach;
                rose = true;
            }
        }
    }
    return reached >= s->top;
}

static bool has_solid(const solids *all, int column, int low, int high) {
    COLUMN_EACH (each, all, column)
        if (each->base <= high && each->top >= low) return true;
    return column < 0;
}

static bool has_sheet(const solids *all, int column, int side, int low, int high) {
    for (int i = 0; i < 2;
         i++, column = column_beside(all, column, side), side = side_opposite(side))
        for (int k = all->first_sheets[column]; k < all->first_sheets[column + 1]; k++) {
            const sheet *s = &all->sheets.items[k];
            if (s->side == side && s->base <= high && s->top >= low) return true;
        }
    return false;
}

typedef enum flank { FLANK_OPEN = 1, FLANK_SOLID = 2, FLANK_SHEET = 4 } flank;

/* What is met on the way round a sheet, through the two cells to one hand of it. */
static flank flank_of(const solids *all, const sheet *s, int hand) {
    int middle = (s->base + s->top) / 2;
    int low = min_int(s->base + all->step, middle), high = max_int(s->top - all->step, middle);
    int far = column_beside(all, s->column, s->side), by = column_beside(all, s->column, hand);
    if (far < 0 || by < 0) return FLANK_SHEET;
    if (has_solid(all, by, low, high) || has_solid(all, column_beside(all, far, hand), low, high))
        return FLANK_SOLID;
    bool is_barred = has_sheet(all, s->column, hand, low, high) ||
                     has_sheet(all, far, hand, low, high) || has_sheet(all, by, s->side, low, high);
    return is_barred ? FLANK_SHEET : FLANK_OPEN;
}

/* A wall, however thin, fills a cell. The tip of a corner does not, or every pillar would grow; and
 * a pole is in the way, as a pane is, but hides nobody. */
static void thicken_sheets(solids *all) {
    memory *owner = &all->job->memory;
    ARRAY(const sheet *) walls = {0};
    ARRAY_EACH (const sheet, each, &all->sheets) {
        if (is_accounted_for(all, each)) continue;
        int hand = (each->side + 1) % SIDES;
        unsigned flanks = flank_of(all, each, hand) | flank_of(all, each, side_opposite(hand));
        if (flanks == (FLANK_OPEN | FLANK_SOLID)) continue;
        if (flanks != FLANK_OPEN) array_push(owner, &walls, each);
        COLUMN_EACH (under, all, flanks == FLANK_OPEN ? each->column : -1)
            if (each->top > under->top + all->step && each->base < under->top + all->headroom)
                under->paint = MEANS_WINDOW;
    }
    ARRAY_EACH (const sheet *const, each, &walls)
        if (!is_accounted_for(all, *each))
            solids_add(all, (*each)->column, (*each)->base, (*each)->top, FACE_STEEP);
    array_free(owner, &walls);
    array_free(owner, &all->sheets);
}

/* ---- Floors ---- */

/* A bevel or a kerb, which is steep but has floor within a step on either side. */
static bool is_stepped_over(const solids *all, const solid *s) {
    for (int side = 0; side < SIDES / 2; side++) {
        const solid *one = floor_beside(all, s, side);
        const solid *other = floor_beside(all, s, side_opposite(side));
        if (one && other && one->face != FACE_STEEP && other->face != FACE_STEEP) return true;
    }
    return false;
}

static bool starts_a_block(const solids *all, const solid *corner) {
    for (int row = 0; row < all->body_cells; row++, corner = floor_beside(all, corner, 1)) {
        const solid *s = corner;
        for (int i = 1; s && i < all->body_cells; i++)
            s = floor_beside(all, s, 0);
        if (!s) return false;
    }
    return true;
}

/* Faces that look down are a ceiling or a shape's underside, unless they are the open ground. */
static bool is_a_floor(const solids *all, const solid_list *region, bool trusting) {
    int up = 0, lowest = 0, outdoors = 0;
    bool has_room = false;
    ARRAY_EACH (solid *const, each, region) {
        up += (*each)->face == FACE_UP;
        lowest += *each == all->lowest[(*each)->column];
        outdoors += !(*each)->above;
        has_room = has_room || starts_a_block(all, *each);
    }
    return has_room && (!trusting || up > ENOUGH_VOTES * region->count ||
                        (2 * lowest > region->count && outdoors > 0));
}

/* Gives whether any is left. */
static bool mark_floors(solids *all, const anchors *placed, bool trusting) {
    SOLID_EACH (each, all) {
        each->is_floor = each->face != FACE_STEEP && has_headroom(all, each);
        each->set = 0;
    }
    SOLID_EACH (each, all)
        each->is_floor |=
            each->face == FACE_STEEP && has_headroom(all, each) && is_stepped_over(all, each);
    solid_list anchored = solids_under(all, placed), region = {0};
    bool any = false;
    SOLID_EACH (first, all) {
        if (first->set || !first->is_floor) continue;
        begin_set(all, &region, first);
        for (int i = 0; i < region.count; i++) {
            for (int side = 0; side < SIDES; side++) {
                solid *next = floor_beside(all, region.items[i], side);
                if (next && !next->set) join_set(all, &region, next);
            }
        }
        bool kept = is_a_floor(all, &region, trusting && !holds_anchor(all, &anchored));
        ARRAY_EACH (solid *const, each, &region)
            (*each)->is_floor = kept;
        any |= kept;
    }
    array_free(&all->job->memory, &anchored);
    array_free(&all->job->memory, &region);
    return any;
}

void floors_find(solids *all, const anchors *placed) {
    fill_hollows(all, placed);
    thicken_sheets(all);
    if (!mark_floors(all, placed, true)) mark_floors(all, placed, false);
}

/* ---- Navigation meshes ---- */

/* It never closes a gap, however narrow: that is where a wall stands. */
static void grow(solids *all, const solid *from, int side) {
    int column = column_beside(all, from->column, side);
    if (column < 0) return;
    COLUMN_EACH (each, all, column)
        if (abs(each->top - from->top) < all->headroom) return;
    if (floor_beside(all, &(solid){.top = from->top, .column = column}, side)) return;
    solid *added = solids_add(all, column, from->top, from->top, FACE_UP);
    added->is_floor = added->is_margin = true;
    added->set = all->sets;
}

/* A side at a time, so that corners stay square. */
void floors_widen(solids *all) {
    SOLID_EACH (each, all)
        each->is_floor = true;
    for (int pass = 0; pass < all->body_cells / 2 * SIDES; pass++) {
        all->sets++;
        SOLID_EACH (each, all)
            if (each->set != all->sets) grow(all, each, pass % SIDES);
    }
}
