#include "import/mesh_storeys.h"

/* Metres: how far a storey borrows the floor beyond its own, over and above a body's radius. */
static const double APRON = 0.4;

/* Square metres. A top of less than this is a crate's, and not a terrace. */
static const double LEAST_TERRACE = 4;

/* Centimetres: the rise that puts a terrace on the next storey, the difference within a floor that
 * is level, and the height below which a thing stands on a floor and does not hang over it. */
enum { STOREY_HEIGHT = 220, LEVEL = 2, STANDING = 100 };

/* The storeys that may be added only for what is overhead. */
enum { OVERHEAD = 1 };

typedef struct dealer {
    stack *out;
    solids *all;
    memory *memory;
    solid_list floors; /* from the lowest */
    solid_list patch;  /* a level piece of floor, and then its apron */
    int own;           /* how many of those are the piece itself */
    int *seen;         /* by column, the latest set to have it */
} dealer;

/* NULL past the most that there can be. */
static slot *storey_at(dealer *d, int index) {
    stack *out = d->out;
    if (index == out->count && index < MOST_STOREYS)
        out->storeys[out->count++] =
            memory_alloc(d->memory, (size_t)solids_columns(d->all) * sizeof(slot));
    return index < out->count ? out->storeys[index] : NULL;
}

static _Noreturn void refuse_depth(const solids *all, int column) {
    int x = column % all->width, y = column / all->width;
    job_refuse(all->job, all->source,
               "the mesh needs more storeys than the limit of %d, at (%.1f, %.1f) seen from above. "
               "Export fewer floors.",
               MOST_STOREYS, all->origin.x + x * all->cell, all->origin.y + y * all->cell);
}

/* ---- Floors ---- */

static int by_height(const void *left, const void *right) {
    const solid *a = *(solid *const *)left, *b = *(solid *const *)right;
    return a->top != b->top ? a->top - b->top : a->column - b->column;
}

static void gather(dealer *d, solid *s) {
    if (!s || d->seen[s->column] == d->all->sets) return;
    d->seen[s->column] = d->all->sets;
    array_push(d->memory, &d->patch, s);
}

static void gather_patch(dealer *d, solid *first) {
    solids *all = d->all;
    all->sets++;
    d->patch.count = 0;
    gather(d, first);
    for (int i = 0; i < d->patch.count; i++) {
        for (int side = 0; side < SIDES; side++) {
            solid *next = floor_beside(all, d->patch.items[i], side);
            if (next && next->storey < 0 && next->top <= first->top + LEVEL) gather(d, next);
        }
    }
    d->own = d->patch.count;

    /* Along x and then along y, so that the apron is square, yet goes through no corner. */
    int rings = (int)ceil(APRON / all->cell) + all->body_cells / 2;
    for (int pass = 0, done[2] = {0}; pass < 2 * rings; pass++) {
        int axis = pass % 2;
        for (int end = d->patch.count; done[axis] < end; done[axis]++) {
            const solid *from = d->patch.items[done[axis]];
            gather(d, floor_beside(all, from, axis));
            gather(d, floor_beside(all, from, side_opposite(axis)));
        }
    }
}

static bool towers_over(const dealer *d, const slot *storey, const solid *s) {
    for (int side = 0; side < SIDES; side++) {
        int column = s->column;
        /* The first may be the top of a wall. */
        for (int i = 0; i < 2 && (column = column_beside(d->all, column, side)) >= 0; i++)
            if (storey[column].of && storey[column].of->top <= s->top - STOREY_HEIGHT) return true;
    }
    return false;
}

static bool patch_fits(const dealer *d, const slot *storey) {
    bool is_terrace = d->own * d->all->cell * d->all->cell >= LEAST_TERRACE;
    for (int i = 0; i < d->patch.count; i++) {
        const solid *s = d->patch.items[i], *there = storey[s->column].of;
        if ((there && there != s) || (is_terrace && i < d->own && towers_over(d, storey, s)))
            return false;
    }
    return true;
}

/* A level piece of floor is never split. It goes on the lowest storey that has room for it and for
 * its apron, above any floor that it covers. */
static void deal_patch(dealer *d, solid *first) {
    gather_patch(d, first);
    int index = 0;
    for (int i = 0; i < d->own; i++)
        COLUMN_EACH (under, d->all, d->patch.items[i]->column)
            index = max_int(index, under->storey + 1);
    slot *storey;
    while ((storey = storey_at(d, index)) && !patch_fits(d, storey))
        index++;
    if (!storey) refuse_depth(d->all, first->column);
    for (int i = 0; i < d->patch.count; i++) {
        solid *s = d->patch.items[i];
        storey[s->column] = (slot){s, s->top, true};
        if (i < d->own) s->storey = (int8_t)index;
    }
}

/* ---- Cliffs. Of two floors side by side with more than a step between, one must give up a cell.
 * That is the upper as a rule, since its edge is then cover. ---- */

/* The cells of floor in a row, counting no further than `most`. */
static int run_from(const solids *all, const solid *s, int side, int most) {
    int count = 0;
    for (; s && count < most; count++)
        s = floor_beside(all, s, side);
    return count;
}

/* A stair or a catwalk, which has no width to spare. */
static bool is_narrow_way(const solids *all, const solid *upper, const solid *lower, int side) {
    int ample = 2 * all->body_cells, long_way = (int)(sqrt(LEAST_TERRACE) / all->cell) + 1;
    int width = run_from(all, upper, side_opposite(side), ample), along = (side + 1) % SIDES;
    return width < run_from(all, lower, side, ample) &&
           run_from(all, upper, along, long_way) +
                   run_from(all, upper, side_opposite(along), long_way) >
               long_way;
}

typedef struct given_up {
    solid *floor;
    int storey;
} given_up;

/* Of a floor and the one to one side of it, whichever must give up its cell; or NULL. */
static solid *loser_at(const solids *all, const slot *storey, solid *s, int side) {
    int column = column_beside(all, s->column, side);
    solid *lower = column < 0 ? NULL : storey[column].of;
    if (!lower || s->top - lower->top <= max_int(all->step, centimetres(all->cell))) return NULL;
    if (lower->is_margin != s->is_margin) return lower->is_margin ? lower : s;
    return is_narrow_way(all, s, lower, side) ? lower : s;
}

/* A borrowed cell is only handed back. One that is a storey's own is lost to all of them. */
static void give_up(stack *out, solid *s, int storey) {
    bool is_own = s->storey == storey;
    for (int i = 0; i < out->count; i++)
        if (out->storeys[i][s->column].of == s && (is_own || i == storey))
            out->storeys[i][s->column] = (slot){0};
    if (!is_own) return;
    s->is_floor = false;
    s->storey = -1;
}

static void give_up_edges(dealer *d) {
    ARRAY(given_up) edges = {0};
    for (int i = 0; i < d->out->count; i++) {
        const slot *storey = d->out->storeys[i];
        for (const slot *each = storey; each < storey + solids_columns(d->all); each++) {
            for (int side = 0; each->of && side < SIDES; side++) {
                solid *loser = loser_at(d->all, storey, each->of, side);
                if (loser) array_push(d->memory, &edges, (given_up){loser, i});
            }
        }
    }
    ARRAY_EACH (const given_up, each, &edges)
        give_up(d->out, each->floor, each->storey);
    array_free(d->memory, &edges);
}

/* ---- What is in the way ---- */

/* What somebody on a floor at this height would find in a column. */
static solid *obstacle_in(const solids *all, int column, int foot) {
    solid *found = NULL;
    COLUMN_EACH (each, all, column)
        if (each->base < foot + STANDING &&
            each->top > (each->is_floor ? foot + all->step : foot - STANDING))
            found = each;
    return found;
}

/* From the floors outward, the lowest first, so that a wall is on the storey of each floor that
 * it stands beside. */
static void deal_obstacles(dealer *d, slot *storey) {
    ARRAY(int) reached = {0};
    ARRAY_EACH (solid *const, each, &d->floors)
        if (storey[(*each)->column].of == *each) array_push(d->memory, &reached, (*each)->column);
    for (int i = 0; i < reached.count; i++) {
        const slot *from = &storey[reached.items[i]];
        /* Only the edge of the floor above is in the way of those on the stairs. */
        if (from->of->is_floor && from->of->base > from->foot) continue;
        for (int side = 0; side < SIDES_AND_CORNERS; side++) {
            int column = column_beside(d->all, reached.items[i], side);
            if (column < 0 || storey[column].of) continue;
            storey[column] = (slot){obstacle_in(d->all, column, from->foot), from->foot, false};
            if (storey[column].of) array_push(d->memory, &reached, column);
        }
    }
    array_free(d->memory, &reached);
}

static int highest_storey_of(const stack *dealt, const solid *s) {
    int index = dealt->count - 1;
    while (index >= 0 && dealt->storeys[index][s->column].of != s)
        index--;
    return index;
}

/* One above `below` if possible; or else any; or else the count of them. */
static int free_storey(const stack *dealt, int column, int below) {
    for (int i = 1; i <= dealt->count; i++) {
        int index = (below + i) % dealt->count;
        if (!dealt->storeys[index][column].of) return index;
    }
    return dealt->count;
}

/* Beams, lintels and roofs, which are beside no floor but still stop rays. Every ray asks every
 * storey, so none is added for the ground under a table; nor, once there are `enough`, for what can
 * be joined to the next below. */
static void deal_the_rest(dealer *d, int column, int enough) {
    solid **link = &d->all->lowest[column], *under = NULL;
    for (int below = -1; *link;) {
        solid *s = *link;
        int index = highest_storey_of(d->out, s);
        if (index < 0) index = free_storey(d->out, column, below);
        if (index == d->out->count && solid_ceiling(s) - s->top < STANDING) {
            s->above->base = s->base;
            *link = s->above;
        } else if (index == d->out->count && index >= enough && under && !under->is_floor) {
            solid_fill_above(under);
        } else {
            slot *storey = storey_at(d, below = index);
            if (!storey) refuse_depth(d->all, column);
            if (!storey[column].of) storey[column] = (slot){s, s->base, false};
            link = &(under = s)->above;
        }
    }
}

void stack_deal(stack *out, solids *all) {
    *out = (stack){.all = all};
    dealer d = {out, all, .memory = &all->job->memory};
    SOLID_EACH (each, all)
        if (each->is_floor) array_push(d.memory, &d.floors, each);
    if (d.floors.count == 0)
        job_refuse(all->job, all->source,
                   "there is no floor: nothing is level enough and has room for a body. If the "
                   "mesh is not in metres with y up, say so in a mapping file: "
                   "return { mesh = { scale = 100, up = \"z\" } }");
    array_sort(&d.floors, by_height);
    d.seen = memory_alloc(d.memory, (size_t)solids_columns(all) * sizeof(int));
    ARRAY_EACH (solid *const, each, &d.floors)
        if ((*each)->storey < 0) deal_patch(&d, *each);
    give_up_edges(&d);
    for (int i = 0; i < out->count; i++)
        deal_obstacles(&d, out->storeys[i]);
    for (int column = 0, enough = min_int(out->count + OVERHEAD, MOST_STOREYS);
         column < solids_columns(all); column++)
        deal_the_rest(&d, column, enough);
    void *blocks[] = {d.floors.items, d.patch.items, d.seen};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        memory_free(d.memory, blocks[i]);
}
