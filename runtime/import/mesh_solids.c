/* A cell is whatever lies at its centre, so that a doorway keeps its width. The voxels are finer
 * than that, so that what lies between two centres is not lost. */
#include "import/mesh_solids.h"

#include "grid/grid.h"

enum { VOXELS_A_CELL = 3, CENTRE = VOXELS_A_CELL / 2, STRIP_CELLS = 32 };

enum { MOST_COLUMNS = 2048 * 2048, MOST_SPANS = 1 << 24 };

/* Metres from the lowest point to the highest; and voxels that triangles cover, seen from above. */
static const double TALLEST_MESH = 300, MOST_COVERED = 2e8;

/* Metres, unless the mapping file says otherwise. A mesh of no more square metres than the second
 * can afford cells of half that. */
static const double USUAL_CELL = 0.2, SMALL_MESH = 900;

/* A voxel is part of the surface at a cell's centre if it is within this many cells of it. */
static const double SAME_SURFACE = 0.8;

extent extent_with(extent e, vertices more) {
    for (const vertex *v = more.items; v && v < more.items + more.count; v++)
        e = (extent){{min_of(e.min.x, v->x), min_of(e.min.y, v->y), min_of(e.min.z, v->z)},
                     {max_of(e.max.x, v->x), max_of(e.max.y, v->y), max_of(e.max.z, v->z)}};
    return e;
}

vertex triangle_normal(const vertex *c) {
    vertex a = {c[1].x - c[0].x, c[1].y - c[0].y, c[1].z - c[0].z};
    vertex b = {c[2].x - c[0].x, c[2].y - c[0].y, c[2].z - c[0].z};
    return (vertex){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

void solid_fill_above(solid *s) {
    const solid *next = s->above;
    if (next->top > s->top) {
        s->top = next->top;
        s->face = next->face;
        s->set = next->set;
    }
    s->above = next->above;
}

solid *solids_add(solids *all, int column, int base, int top, face top_face) {
    solid **link = &all->lowest[column];
    while (*link && (*link)->top + LEAST_GAP <= base)
        link = &(*link)->above;
    solid *s = *link;
    if (!s || top + LEAST_GAP <= s->base) {
        *link = JOB_NEW(all->job, solid, 1);
        **link = (solid){s, base, top, column, .face = (uint8_t)top_face, .storey = -1};
        return *link;
    }
    s->base = min_int(s->base, base);
    if (top > s->top) s->top = top, s->face = (uint8_t)top_face;
    while (s->above && s->above->base < s->top + LEAST_GAP)
        solid_fill_above(s);
    return s;
}

/* ---- The field of voxels ---- */

typedef struct voxel_field {
    solids *all;
    int bottom, layer; /* the height of the lowest voxels' centres, and of each voxel */
    ARRAY(triangle) triangles;
    voxel_strip strip;
} voxel_field;

static void lay_out(solids *all, extent whole, double margin) {
    all->origin = (vec2){floor(whole.min.x - margin), floor(whole.min.z - margin)};
    double width = max_of(ceil((whole.max.x + margin - all->origin.x) / all->cell - 1e-3), 1);
    double height = max_of(ceil((whole.max.z + margin - all->origin.y) / all->cell - 1e-3), 1);
    if (max_of(width, height) > GRID_LARGEST_SIDE || width * height > MOST_COLUMNS)
        job_refuse(all->job, all->source,
                   "the mesh is %.0f by %.0f m, which makes %.0f by %.0f cells, but the limit is "
                   "%d a side and %d in all. If it is not in metres, give its scale in a mapping "
                   "file: return { mesh = { scale = 0.01 } }. Or give a larger cell.",
                   whole.max.x - whole.min.x, whole.max.z - whole.min.z, width, height,
                   GRID_LARGEST_SIDE, MOST_COLUMNS);
    if (whole.max.y - whole.min.y > TALLEST_MESH)
        job_refuse(all->job, all->source,
                   "the mesh is %.0f m tall, but the limit is %.0f. If it is not in metres with y "
                   "up, say so in a mapping file: return { mesh = { scale = 0.01, up = \"z\" } }",
                   whole.max.y - whole.min.y, TALLEST_MESH);
    all->width = (int)width;
    all->height = (int)height;
}

/* Gives how many columns of voxels it may touch. */
static double add_triangle(voxel_field *f, const vertex *corners, double flattest_steep) {
    const solids *all = f->all;
    vertex n = triangle_normal(corners);
    double size = sqrt(n.x * n.x + n.y * n.y + n.z * n.z), across = VOXELS_A_CELL / all->cell;
    if (size == 0) return 0;
    triangle made = {.face = fabs(n.y) < flattest_steep * size ? FACE_STEEP
                             : n.y < 0                         ? FACE_DOWN
                                                               : FACE_UP};
    for (int i = 0; i < 3; i++) {
        /* A wall along the far edge belongs to the last cell. */
        made.corners[i][0] = (float)min_of((corners[i].x - all->origin.x) * across,
                                           all->width * VOXELS_A_CELL - 0.01);
        made.corners[i][1] = (float)((corners[i].y * 100 - f->bottom) / f->layer + 0.5);
        made.corners[i][2] = (float)min_of((corners[i].z - all->origin.y) * across,
                                           all->height * VOXELS_A_CELL - 0.01);
    }
    array_push(&all->job->memory, &f->triangles, made);
    extent e = extent_with(NO_EXTENT, (vertices){corners, 3});
    return (fabs(n.y) / 2 * across + e.max.x - e.min.x + e.max.z - e.min.z) * across;
}

static void fill_strip(voxel_field *f, int first_row, int rows) {
    job *j = f->all->job;
    voxel_strip *strip = &f->strip;
    strip->first_row = first_row * VOXELS_A_CELL;
    strip->rows = rows * VOXELS_A_CELL;
    for (int count; (count = voxelise(f->triangles.items, f->triangles.count, strip)) < 0 ||
                    count > strip->capacity;) {
        if (count < 0) job_end(j, JOB_STARVED);
        strip->capacity = 2 * count;
        strip->spans =
            memory_resize(&j->memory, strip->spans, (size_t)strip->capacity * sizeof(voxel_span));
    }
}

/* ---- From voxels to cells ---- */

typedef struct span_list {
    const voxel_span *first, *end;
} span_list;

/* `side` is -1 for the centre. */
static span_list spans_at(const voxel_field *f, int column, int side) {
    int x = column % f->all->width * VOXELS_A_CELL + CENTRE + (side < 0 ? 0 : SIDE_X[side]);
    int y = column / f->all->width * VOXELS_A_CELL + CENTRE + (side < 0 ? 0 : SIDE_Y[side]);
    const int *start = &f->strip.starts[(y - f->strip.first_row) * f->strip.width + x];
    if (start[0] == start[1]) return (span_list){0};
    return (span_list){f->strip.spans + start[0], f->strip.spans + start[1]};
}

static int height_of(const voxel_field *f, int voxel) {
    return f->bottom + voxel * f->layer;
}

static bool is_near_a_solid(const solids *all, int column, int base, int top, int reach) {
    COLUMN_EACH (each, all, column)
        if (base >= each->base - reach && top <= each->top + reach) return true;
    return false;
}

static void read_geometry(const voxel_field *f, int column) {
    solids *all = f->all;
    span_list centre = spans_at(f, column, -1);
    for (const voxel_span *s = centre.first; s != centre.end; s++)
        solids_add(all, column, height_of(f, s->first), height_of(f, s->last), s->face);
    int reach = centimetres(all->cell * SAME_SURFACE);
    for (int side = 0; side < SIDES; side++) {
        span_list off = spans_at(f, column, side);
        for (const voxel_span *s = off.first; s != off.end; s++) {
            sheet found = {column, side, height_of(f, s->first), height_of(f, s->last)};
            if (!is_near_a_solid(all, column, found.base, found.top, reach))
                array_push(&all->job->memory, &all->sheets, found);
        }
    }
    all->first_sheets[column + 1] = all->sheets.count;
}

static bool covers_its_cell(const voxel_field *f, int column, int top) {
    int sides = 0;
    for (int side = 0; side < SIDES; side++) {
        span_list spans = spans_at(f, column, side);
        const voxel_span *s = spans.first;
        while (s != spans.end && abs(height_of(f, s->last) - top) > f->all->step)
            s++;
        sides += s != spans.end;
    }
    return sides == SIDES;
}

/* A navigation mesh can be thinner than a cell, so any part of it counts. */
static void read_navmesh(const voxel_field *f, int column) {
    for (int side = -1; side < SIDES_AND_CORNERS; side++) {
        span_list spans = spans_at(f, column, side);
        for (const voxel_span *s = spans.first; s != spans.end; s++) {
            int top = height_of(f, (s->first + s->last) / 2);
            if (is_near_a_solid(f->all, column, top, top, f->all->step)) continue;
            solid *added = solids_add(f->all, column, top, top, FACE_UP);
            added->is_margin = !covers_its_cell(f, column, top);
        }
    }
}

static void read_strips(voxel_field *f, bool is_navmesh) {
    solids *all = f->all;
    memory *owner = &all->job->memory;
    f->strip.width = all->width * VOXELS_A_CELL;
    f->strip.capacity = 2 * f->strip.width * STRIP_CELLS * VOXELS_A_CELL;
    f->strip.starts = memory_alloc(owner, (size_t)f->strip.capacity * sizeof(int));
    f->strip.spans = memory_alloc(owner, (size_t)f->strip.capacity * sizeof(voxel_span));
    int64_t spans = 0;
    for (int row = 0; row < all->height; row += STRIP_CELLS) {
        int rows = min_int(STRIP_CELLS, all->height - row);
        fill_strip(f, row, rows);
        spans += f->strip.starts[(size_t)f->strip.width * (size_t)f->strip.rows];
        if (spans / VOXELS_A_CELL / VOXELS_A_CELL > MOST_SPANS)
            job_refuse(all->job, all->source,
                       "the mesh has more surfaces over its cells than the limit of %d. Export "
                       "less of it, or give a larger cell in a mapping file.",
                       MOST_SPANS);
        for (int column = row * all->width; column < (row + rows) * all->width; column++)
            (is_navmesh ? read_navmesh : read_geometry)(f, column);
    }
    memory_free(owner, f->strip.starts);
    memory_free(owner, f->strip.spans);
}

void solids_build(solids *out, const geometry *triangles, const mesh_settings *settings,
                  bool is_navmesh) {
    out->step = centimetres(settings->step);
    out->headroom = centimetres(settings->height);
    extent whole = NO_EXTENT;
    ARRAY_EACH (const vertices, part, triangles)
        whole = extent_with(whole, *part);
    bool is_small = (whole.max.x - whole.min.x) * (whole.max.z - whole.min.z) <= SMALL_MESH;
    out->cell = settings->cell > 0 ? settings->cell : is_small ? USUAL_CELL / 2 : USUAL_CELL;
    out->body_cells = (int)ceil(2 * settings->radius / out->cell - 1e-9);
    lay_out(out, whole, is_navmesh ? settings->radius + out->cell : 0);

    voxel_field f = {out, .bottom = centimetres(whole.min.y) - 1};
    f.layer = (centimetres(whole.max.y) - f.bottom) / TALLEST_FIELD + 1;
    double covered = 0, flattest_steep = vec2_from_angle(settings->slope).x;
    ARRAY_EACH (const vertices, part, triangles)
        for (int i = 0; i + 2 < part->count; i += 3)
            covered += add_triangle(&f, &part->items[i], flattest_steep);
    if (covered > MOST_COVERED)
        job_refuse(out->job, out->source,
                   "the triangles cover %.0f million voxels in all, but the limit is %.0f million. "
                   "Export fewer, or give a larger cell in a mapping file.",
                   covered / 1e6, MOST_COVERED / 1e6);
    out->lowest = memory_alloc(&out->job->memory, (size_t)solids_columns(out) * sizeof(solid *));
    out->first_sheets =
        memory_alloc(&out->job->memory, ((size_t)solids_columns(out) + 1) * sizeof(int));
    read_strips(&f, is_navmesh);
    array_free(&out->job->memory, &f.triangles);
}
