/* A mesh's storeys as the text of a native level. */
#include "base/lua_text.h"
#include "import/mesh_storeys.h"
#include "import/tile_data.h"

/* Centimetres: the least that sound takes for a wall. */
enum { WALL = 190 };

/* What is in the way is the tallest of these that it can be. Its cell's height and depth then make
 * it exact. In centimetres, from the lowest. */
static const struct {
    const char *symbol;
    int height;
} OBSTACLES[] = {{",", 5}, {"-", 50}, {"=", 110}, {"%", 150}, {"X", WALL}, {"#", 300}};

static const char BORROWED[] = ":";

/* Centimetres: the least depth of a floor, and the height of a door. */
enum { THINNEST = 1, DOOR_HEIGHT = 220 };

/* A surface is taken to go on in the next cell if it is no more than this many cells lower. */
static const double STEEPEST_SEAL = 1.5;

typedef struct written_cell {
    char symbol;
    int floor, base;
} written_cell;

/* Low enough that no ray slips between it and a surface that goes on from it, lower down. */
static int sealed_base(const solids *all, const solid *s) {
    int base = min_int(s->base, s->top - THINNEST);
    for (int side = 0; side < SIDES; side++) {
        int column = column_beside(all, s->column, side);
        COLUMN_EACH (next, all, column)
            if (!next->is_margin && next->top < base &&
                next->top >= s->base - centimetres(all->cell * STEEPEST_SEAL))
                base = next->top;
    }
    return base;
}

static char floor_symbol(const solid *s) {
    static const char PAINTS[MEANS_FLOOR] = {
        [MEANS_WINDOW] = 'o', [MEANS_GRASS] = '"', [MEANS_DOOR] = '+', [MEANS_OPEN_DOOR] = '/'};
    return s->paint ? PAINTS[s->paint] : '.';
}

/* A solid that is on several storeys is cut where each of them meets it. */
static written_cell cell_of(const stack *dealt, int storey, int column) {
    const slot *own = &dealt->storeys[storey][column];
    const solid *s = own->of;
    if (own->is_floor && s->storey != storey)
        return (written_cell){s->paint == MEANS_WINDOW ? 'o' : *BORROWED, s->top, s->top};
    if (s->is_margin) return (written_cell){own->is_floor ? floor_symbol(s) : '_', s->top, s->top};
    int base = sealed_base(dealt->all, s), top = s->top;
    int cut = min_int(own->foot, s->top) - THINNEST;
    for (int i = 0; i < dealt->count; i++) {
        const slot *other = &dealt->storeys[i][column];
        if (i == storey || other->of != s || (other->is_floor && s->storey != i)) continue;
        int other_cut = min_int(other->foot, s->top) - THINNEST;
        if (other_cut > cut)
            top = min_int(top, other->is_floor ? other_cut : max_int(other_cut, own->foot + WALL));
        if (other_cut < cut) base = max_int(base, cut);
    }
    if (own->is_floor) return (written_cell){floor_symbol(s), s->top, base};
    top = max_int(top, base + OBSTACLES->height);
    int kind = COUNT_OF(OBSTACLES) - 1;
    while (kind > 0 && OBSTACLES[kind].height > top - max_int(own->foot, base))
        kind--;
    return (written_cell){*OBSTACLES[kind].symbol, top - OBSTACLES[kind].height, base};
}

/* ---- Rows of numbers ---- */

typedef struct number_rows {
    writer text;
    int number, times;
} number_rows;

static void end_run(number_rows *rows, char after) {
    if (rows->times > 1) write_format(&rows->text, "%d*", rows->times);
    write_format(&rows->text, "%g%c", rows->number / 100.0, after);
    rows->times = 0;
}

static void add_number(number_rows *rows, int number) {
    if (rows->times > 0 && number != rows->number) end_run(rows, ' ');
    rows->number = number;
    rows->times++;
}

static void add_written(job *j, table *storey, const char *key, writer *text) {
    tile_data_adopt(table_add_text(j, storey, key, ""), text);
}

static void write_cells(const stack *dealt, int index, int z, table *out) {
    const solids *all = dealt->all;
    writer map = {.memory = &all->job->memory};
    number_rows heights = {.text = map}, depths = {.text = map};
    for (int column = 0; column < solids_columns(all); column++) {
        const solid *s = dealt->storeys[index][column].of;
        written_cell made = s ? cell_of(dealt, index, column) : (written_cell){'_', z, z};
        write_raw(&map, &made.symbol, 1);
        add_number(&heights, made.floor - z);
        add_number(&depths, made.floor - made.base);
        if ((column + 1) % all->width != 0) continue;
        write_raw(&map, "\n", 1);
        end_run(&heights, '\n');
        end_run(&depths, '\n');
    }
    add_written(all->job, out, "map", &map);
    add_written(all->job, out, "heights", &heights.text);
    add_written(all->job, out, "depths", &depths.text);
}

/* ---- The level ---- */

static int by_number(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

/* The median height of its floors; or, if it has none, of what it does have. */
static int usual_height(const stack *dealt, int index, bool *has_floor) {
    memory *owner = &dealt->all->job->memory;
    ARRAY(int) heights = {0};
    for (int pass = 0; pass < 2 && heights.count == 0; pass++) {
        *has_floor = pass == 0;
        for (int column = 0; column < solids_columns(dealt->all); column++) {
            const slot *each = &dealt->storeys[index][column];
            if (each->of && (pass > 0 || (each->is_floor && each->of->storey == index)))
                array_push(owner, &heights, each->foot);
        }
    }
    array_sort(&heights, by_number);
    int median = heights.count > 0 ? heights.items[heights.count / 2] : 0;
    array_free(owner, &heights);
    return median;
}

static table add_table(job *j, table *to, const char *key) {
    table made = table_new(j, to->self, key);
    table_add(to, made.self);
    return made;
}

static void write_legend(job *j, table *level) {
    table legend = add_table(j, level, "legend"), entry;
    for (int i = 0; i < COUNT_OF(OBSTACLES); i++) {
        entry = add_table(j, &legend, OBSTACLES[i].symbol);
        table_add_truth(j, &entry, "blocks_movement", true);
        table_add_truth(j, &entry, "stops_shots", true);
        table_add_number(j, &entry, "height", OBSTACLES[i].height / 100.0);
    }
    entry = add_table(j, &legend, BORROWED);
    table_add_truth(j, &entry, "borrowed", true);
    entry = add_table(j, &legend, "+");
    table_add_truth(j, &entry, "stops_shots", true);
    table_add_number(j, &entry, "height", DOOR_HEIGHT / 100.0);
    table_add_text(j, &entry, "opens_to", "/");
}

void stack_write(const stack *dealt, table *level) {
    job *j = dealt->all->job;
    write_legend(j, level);
    table list = add_table(j, level, "storeys");
    for (int i = 0, z = INT32_MIN; i < dealt->count; i++) {
        bool has_floor;
        z = max_int(z, usual_height(dealt, i, &has_floor));
        table storey = add_table(j, &list, NULL);
        table_add_text(j, &storey, "name",
                       i == 0 ? "ground"
                              : job_format(j, has_floor ? "floor %d" : "overhead %d", i));
        table_add_number(j, &storey, "z", z / 100.0);
        write_cells(dealt, i, z, &storey);
    }
}
