#include "skulk/import.h"

#include "base/file.h"
#include "import/coats.h"
#include "import/document.h"
#include "import/door_locks.h"
#include "import/editors.h"
#include "import/link_things.h"
#include "import/mesh_file.h"
#include "import/properties.h"
#include "import/storey_marks.h"
#include "import/things.h"
#include "world/entity_kinds.h"

static const char TILESET[] = "a tileset, not a map. Give the .tmx or .tmj file that uses it.",
                  TEMPLATE[] = "a template, not a map. Give the .tmx or .tmj file that uses it.",
                  PROJECT[] = "a Tiled project, not a map. Give one of its .tmx or .tmj files.",
                  WORLD[] = "a Tiled world, not a map. Give one of its .tmx or .tmj files.",
                  LDTK_LEVEL[] = "one level of an LDtk project. Give the project: FILE.ldtk:NAME.";

/* The editors' other files are taken too, in order to say what to give instead. */
static const struct {
    const char *ending, *instead;
} ENDINGS[] = {
    {".tmx", NULL},    {".tmj", NULL},         {".json", NULL},
    {".ldtk", NULL},   {".tsx", TILESET},      {".tsj", TILESET},
    {".tx", TEMPLATE}, {".tj", TEMPLATE},      {".tiled-project", PROJECT},
    {".world", WORLD}, {".ldtkl", LDTK_LEVEL},
};

static bool takes(const char *path) {
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (path_ends_with(path, ENDINGS[i].ending)) return true;
    return mesh_file_is_one(path);
}

/* What a document is, if that is not a Tiled map. */
static const char *other_than_map(const value *root) {
    if (tree_says(root, "type", "tileset") || value_get(root, "tilecount")) return TILESET;
    if (tree_says(root, "type", "template")) return TEMPLATE;
    if (tree_says(root, "type", "map") || value_get(root, "tilewidth")) return NULL;
    if (value_get(root, "folders")) return PROJECT;
    if (value_get(root, "maps")) return WORLD;
    if (value_get(root, "layerInstances")) return LDTK_LEVEL;
    return "neither a Tiled map nor an LDtk project. Give a file that one of them saved.";
}

static void read_level(plan *p) {
    job *j = p->job;
    const char *path = j->from->path;
    for (int i = 0; i < COUNT_OF(ENDINGS); i++)
        if (ENDINGS[i].instead && path_ends_with(path, ENDINGS[i].ending))
            job_refuse(j, NULL, "this is %s", ENDINGS[i].instead);
    const value *root = document_read(j, path);
    vocabulary_read(j, &p->words);
    if (value_get(root, "defs")) {
        ldtk_read(p, root);
        return;
    }
    const char *instead = other_than_map(root);
    if (instead) job_refuse(j, root, "this is %s", instead);
    if (j->from->part)
        job_refuse(j, NULL, "a Tiled map is one level. Leave out \":%s\".", j->from->part);
    tiled_read(p, root);
}

static void add_origin(const plan *p, table *level) {
    if (p->area.left == 0 && p->area.top == 0) return;
    table origin = table_new(p->job, p->source, "origin");
    table_add(level, origin.self);
    table_add_number(p->job, &origin, NULL, round(p->area.left * plan_cell_size(p) * 1000) / 1000);
    table_add_number(p->job, &origin, NULL, round(p->area.top * plan_cell_size(p) * 1000) / 1000);
}

static void add_script(const plan *p, table *level) {
    static const entity_choice SCRIPT = {"script", .modules = {"levels"}};
    const value *mapped = p->words.script;
    if (mapped && mapped->type != VALUE_STRING)
        job_refuse(p->job, mapped, "\"script\" must be the name of a file in levels/");
    if (mapped)
        table_add_copy(p->job, level, "script", mapped);
    else
        properties_copy(p->job, p->properties, &(field){SCRIPT.key, .kind = FIELD_NAME}, &SCRIPT,
                        level);
}

static void add_light(const plan *p, table *level) {
    double light = p->words.light;
    if (!isnan(light) || properties_number(p->job, p->properties, "light", 0, 1, &light))
        table_add_number(p->job, level, "light", light);
}

static const value *convert_mesh(job *j) {
    plan p = {.job = j, .source = &(value){.file = j->from->path}};
    vocabulary_read(j, &p.words);
    table level = table_new(j, p.source, NULL);
    mesh_read(&p, &level);
    add_script(&p, &level);
    add_light(&p, &level);
    things_write(&p, &level);
    return level.self;
}

static const value *convert(job *j) {
    plan p = {.job = j};
    read_level(&p);
    links_choose(&p);
    storeys_place_things(&p);
    plan_draw(&p);
    links_place(&p);
    plan_report(&p);

    table level = table_new(j, p.source, NULL);
    if (plan_cell_size(&p) != 1) table_add_number(j, &level, "cell", plan_cell_size(&p));
    add_origin(&p, &level);
    table legend = table_new(j, p.source, "legend");
    door_locks_write(&p, &legend);
    coats_write(&p, &legend);
    if (legend.self->count > 0) table_add(&level, legend.self);
    plan_write_cells(&p, &level);
    add_script(&p, &level);
    add_light(&p, &level);
    things_write(&p, &level);
    properties_report(j, p.properties);
    return level.self;
}

static const value *import(level_reading *from) {
    return job_run(from, mesh_file_is_one(from->path) ? convert_mesh : convert);
}

const skulk_importer *skulk_standard_importer(void) {
    static const skulk_importer STANDARD = {SKULK_VERSION, takes, import};
    return &STANDARD;
}
