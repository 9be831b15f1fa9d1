/* From an OBJ or glTF file to a native level. */
#include "base/file.h"
#include "base/letters.h"
#include "import/editors.h"
#include "import/mesh_storeys.h"
#include "import/mesh_things.h"

/* Some slivers of a navigation mesh are too steep to walk on, but less of it than the first share.
 * If its name says what it is, the second will do. */
static const double FEW_SLIVERS = 0.005, MOST_SLIVERS = 0.1;

/* A face is sheer if its normal's y is less than this share of it. */
static const double SHEER = 0.17;

static const double MUCH_MORE = 1.5;

static bool mentions_navigation(const char *text) {
    for (; *text; text++)
        if (caseless_order_up_to(text, "nav", 3) == 0) return true;
    return false;
}

/* It has no walls and no steep ground; or it has next to none, and its name says what it is. */
static bool looks_like_a_navmesh(const scene *s, const mesh_settings *settings) {
    double area = 0, steep = 0, flattest_steep = vec2_from_angle(settings->slope).x;
    bool has_a_wall = false;
    ARRAY_EACH (const vertices, part, &s->geometry) {
        for (int i = 0; i + 2 < part->count; i += 3) {
            vertex n = triangle_normal(&part->items[i]);
            extent e = extent_with(NO_EXTENT, (vertices){&part->items[i], 3});
            double size = sqrt(n.x * n.x + n.y * n.y + n.z * n.z);
            area += size;
            if (fabs(n.y) < flattest_steep * size) steep += size;
            has_a_wall |= fabs(n.y) < SHEER * size && e.max.y - e.min.y > settings->step;
        }
    }
    bool is_named = mentions_navigation(path_leaf(s->plan->job->from->path)) ||
                    (s->nodes.count == 1 && mentions_navigation(s->nodes.items->as.name));
    return is_named ? steep < MOST_SLIVERS * area : !has_a_wall && steep < FEW_SLIVERS * area;
}

/* A level is as a rule broader than it is tall, and has more floor than it has walls of one way. */
static void check_upright(const scene *s) {
    extent whole = NO_EXTENT;
    vertex facing = {0};
    ARRAY_EACH (const vertices, part, &s->geometry) {
        whole = extent_with(whole, *part);
        for (int i = 0; i + 2 < part->count; i += 3) {
            vertex n = triangle_normal(&part->items[i]);
            facing = (vertex){facing.x + fabs(n.x), facing.y + fabs(n.y), facing.z + fabs(n.z)};
        }
    }
    double tall = whole.max.y - whole.min.y, deep = whole.max.z - whole.min.z;
    if (tall > MUCH_MORE * deep && facing.z > MUCH_MORE * max_of(facing.x, facing.y))
        job_warn(s->plan->job, NULL,
                 "this mesh seems to lie on its side: it is %.0f m tall and %.0f m deep. Say which "
                 "way is up, \"y\" or \"z\", in a mapping file: return { mesh = { up = \"z\" } }",
                 tall, deep);
}

void mesh_read(plan *p, table *level) {
    job *j = p->job;
    const mesh_settings *settings = &p->words.mesh;
    if (j->from->part)
        job_refuse(j, NULL, "a mesh is one level. Leave out \":%s\".", j->from->part);
    scene s = {p, .nodes = mesh_file_read(j, settings)};
    scene_sort(&s);
    if (s.geometry.count == 0)
        job_refuse(j, NULL, "there is no floor: the mesh has no faces%s",
                   s.nodes.count > 0 ? ", apart from those of markers" : "");
    if (settings->up == Y_IS_TAKEN_FOR_UP) check_upright(&s);
    bool is_navmesh = settings->kind == MESH_OF_EITHER_KIND ? looks_like_a_navmesh(&s, settings)
                                                            : settings->kind == MESH_NAVMESH;
    solids all = {j, .source = p->source};
    solids_build(&all, &s.geometry, settings, is_navmesh);
    anchors placed = scene_anchors(&s, &all);
    if (is_navmesh)
        floors_widen(&all);
    else
        floors_find(&all, &placed);
    stack dealt;
    stack_deal(&dealt, &all);

    p->words.tile_size = all.cell;
    p->words.cells_per_tile = 1;
    p->area = (cell_area){0, 0, j->from->width = all.width, j->from->height = all.height};
    job_report(j, (skulk_finding){"mesh", path_leaf(j->from->path),
                                  is_navmesh ? "navmesh" : "geometry", 1});
    scene_place(&s, &all);

    table origin = table_new(j, p->source, "origin");
    table_add(level, origin.self);
    table_add_number(j, &origin, NULL, all.origin.x);
    table_add_number(j, &origin, NULL, all.origin.y);
    table_add_number(j, level, "cell", all.cell);
    table_add_number(j, level, "step", all.step / 100.0);

    /* Past its edge there may be a drop, but there may as well be a wall. */
    if (is_navmesh) table_add_truth(j, level, "auto_links", false);
    stack_write(&dealt, level);
}
