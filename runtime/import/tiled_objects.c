#include "import/tiled_objects.h"

#include "import/document.h"

#include <stdlib.h>

/* Tiled 1.9 alone says "class". */
static const char *type_of(const value *owner) {
    const char *type = tree_text_at(owner, "type");
    return *type ? type : tree_text_at(owner, "class");
}

properties library_properties(library *lib, const value *owner, const char *use) {
    const char *class_name =
        strcmp(use, "tile") == 0 ? type_of(owner) : tree_text_at(owner, "class");
    return tiled_properties(&lib->project, (property_owner){use, class_name, .own = owner});
}

static vec2 pair_at(job *j, const value *owner, const char *x, const char *y, vec2 fallback) {
    return (vec2){tree_number(j, value_get(owner, x), fallback.x),
                  tree_number(j, value_get(owner, y), fallback.y)};
}

/* ---- Tilesets ---- */

static int compare_tiles(const void *a, const void *b) {
    int64_t x = ((const tile *)a)->id, y = ((const tile *)b)->id;
    return (x > y) - (x < y);
}

static vec2 alignment_of(const char *word) {
    if (!*word || strcmp(word, "unspecified") == 0) return (vec2){0, 1};
    return (vec2){strstr(word, "left")    ? 0
                  : strstr(word, "right") ? 1
                                          : 0.5,
                  strstr(word, "top")      ? 0
                  : strstr(word, "bottom") ? 1
                                           : 0.5};
}

static tile read_tile(library *lib, const tileset *set, const value *source) {
    job *j = lib->job;
    tile t = {.set = set, .source = source, .type = type_of(source)};
    t.id = tree_whole(j, value_get(source, "id"), 0, 0, GID_NUMBER);
    t.properties = library_properties(lib, source, "tile");
    t.meaning = meaning_of(&lib->plan->words, t.type);
    if (t.meaning.kind > MEANS_IGNORE && !t.meaning.mapped && !meaning_is_whole(t.meaning))
        t.meaning = (meaning){0};
    t.claims = plan_read_claims(lib->plan, t.properties, t.meaning);
    t.size = pair_at(j, source, "imagewidth", "imageheight", set->plain.size);
    t.size = pair_at(j, source, "width", "height", t.size);
    t.size = (vec2){max_of(t.size.x, 1), max_of(t.size.y, 1)};
    return t;
}

/* Before Tiled 1.2, JSON had a map from ids to tiles, and another to their properties. */
static const value *list_tiles(job *j, const value *source) {
    const value *tiles = value_get(source, "tiles"), *apart = value_get(source, "tileproperties");
    if (!apart && !value_is_map(tiles)) return tiles;
    table list = table_new(j, source, NULL);
    const value *maps[] = {tiles, apart};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        VALUE_EACH (entry, maps[i]) {
            job_spend(j, entry, value_count(tiles) + value_count(apart));
            if (!entry->name || (i > 0 && value_get(tiles, entry->name))) continue;
            table joined = table_new(j, entry, NULL);
            const value *own = value_get(apart, entry->name);
            table_add_text(j, &joined, "id", entry->name);
            if (own) table_add_copy(j, &joined, "properties", own);
            VALUE_EACH (part, value_get(tiles, entry->name))
                table_add_copy(j, &joined, part->name, part);
            table_add(&list, joined.self);
        }
    }
    return list.self;
}

static tileset *read_tileset(library *lib, const value *source) {
    job *j = lib->job;
    tileset *set = JOB_NEW(j, tileset, 1);
    set->source = source;
    properties_report(j, library_properties(lib, source, "tileset"));
    set->offset = pair_at(j, value_get(source, "tileoffset"), "x", "y", (vec2){0, 0});
    set->alignment = alignment_of(tree_text_at(source, "objectalignment"));
    vec2 size = pair_at(j, source, "tilewidth", "tileheight", (vec2){1, 1});
    set->plain = (tile){.set = set, .type = "", .size = {max_of(size.x, 1), max_of(size.y, 1)}};
    VALUE_EACH (entry, list_tiles(j, source)) {
        job_spend(j, entry, 1000);
        tile next = read_tile(lib, set, entry);
        array_push(&j->memory, &set->tiles, next);
    }
    if (set->tiles.count > 0)
        qsort(set->tiles.items, (size_t)set->tiles.count, sizeof(tile), compare_tiles);
    array_push(&j->memory, &lib->tilesets, set);
    return set;
}

static tileset *load_tileset(library *lib, const value *entry) {
    const value *reference = value_get(entry, "source");
    if (!reference) return read_tileset(lib, entry);
    name path = document_path(lib->job, reference);
    int index = name_map_get(&lib->tileset_by_path, path);
    if (index >= 0) return lib->tilesets.items[index];
    const value *source = document_follow(lib->job, reference, "tileset");
    if (!value_get(source, "tilewidth") || value_get(source, "layers"))
        job_refuse(lib->job, reference, "%s is not a tileset. Mend the path in Tiled.", path);
    name_map_set(&lib->job->memory, &lib->tileset_by_path, path, lib->tilesets.count);
    return read_tileset(lib, source);
}

static void add_use(job *j, tileset_uses *uses, const value *entry) {
    tileset_use use = {tree_whole(j, value_get(entry, "firstgid"), 1, 1, GID_NUMBER), entry, NULL};
    array_push(&j->memory, uses, use);
}

library library_of_map(plan *p, const value *map) {
    library lib = {.plan = p, .job = p->job, .project.words = &p->words};
    VALUE_EACH (entry, value_get(map, "tilesets"))
        add_use(p->job, &lib.of_map, entry);
    return lib;
}

/* ---- Templates and shapes ---- */

/* An object, and what it takes from its template. */
typedef struct instance {
    const value *own, *inherited;
    tileset_uses *tilesets; /* that its gid counts in */
} instance;

static object_template *load_template(library *lib, const value *reference) {
    job *j = lib->job;
    name path = document_path(j, reference);
    int index = name_map_get(&lib->template_by_path, path);
    if (index >= 0) return lib->templates.items[index];
    const value *source = document_follow(j, reference, "template");
    object_template *loaded = JOB_NEW(j, object_template, 1);
    loaded->object = value_get(source, "object");
    if (!loaded->object)
        job_refuse(j, reference, "%s is not a template. Mend the path in Tiled.", path);
    if (value_get(source, "tileset")) add_use(j, &loaded->tilesets, value_get(source, "tileset"));
    name_map_set(&j->memory, &lib->template_by_path, path, lib->templates.count);
    array_push(&j->memory, &lib->templates, loaded);
    return loaded;
}

static instance instance_of(library *lib, const value *object) {
    const value *reference = value_get(object, "template");
    if (!reference) return (instance){object, NULL, &lib->of_map};
    object_template *loaded = load_template(lib, reference);
    job_spend(lib->job, object, 10 * (int64_t)value_count(loaded->object));
    bool has_tile = tree_whole(lib->job, value_get(object, "gid"), 0, 0, UINT32_MAX) > 0;
    return (instance){object, loaded->object, has_tile ? &lib->of_map : &loaded->tilesets};
}

static const value *field_of(instance it, const char *key) {
    const value *own = value_get(it.own, key);
    return own ? own : value_get(it.inherited, key);
}

/* To Tiled, a size with no area is not an override. */
static vec2 size_of(job *j, instance it) {
    vec2 own = pair_at(j, it.own, "width", "height", (vec2){0, 0});
    if (!it.inherited || (own.x > 0 && own.y > 0)) return own;
    return pair_at(j, it.inherited, "width", "height", (vec2){0, 0});
}

/* Whichever of the two says what shape it is. */
static const value *shaper_of(instance it) {
    bool shaped = value_get(it.own, "polygon") || value_get(it.own, "polyline") ||
                  tree_is_true(value_get(it.own, "ellipse")) ||
                  tree_is_true(value_get(it.own, "capsule")) ||
                  tree_is_true(value_get(it.own, "point"));
    return shaped || !it.inherited ? it.own : it.inherited;
}

/* From the object's own point. */
static shape outline_of(job *j, instance it) {
    const value *shaper = shaper_of(it), *line = value_get(shaper, "polyline");
    const value *listed = line ? line : value_get(shaper, "polygon");
    if (value_count(listed) == 0) {
        shape_kind kind = tree_is_true(value_get(shaper, "ellipse"))   ? SHAPE_ELLIPSE
                          : tree_is_true(value_get(shaper, "capsule")) ? SHAPE_CAPSULE
                                                                       : SHAPE_RECTANGLE;
        vec2 size = tree_is_true(value_get(shaper, "point")) ? (vec2){0, 0} : size_of(j, it);
        return shape_in_box(j, it.own, kind, (box){{0, 0}, size});
    }
    vec2 *points = JOB_NEW(j, vec2, listed->count);
    shape s = {listed == line ? SHAPE_LINE : SHAPE_POLYGON, points, 0, it.own};
    VALUE_EACH (point, listed)
        points[s.count++] = pair_at(j, point, "x", "y", (vec2){0, 0});
    return s;
}

/* All but its shape and meaning. `shown` is its tile, if it has one. */
static thing describe(library *lib, instance it, const tile *shown) {
    job *j = lib->job;
    thing t = {"object", tree_text_at(it.own, "name"), type_of(it.own), .id = ""};
    if (!*t.name) t.name = tree_text_at(it.inherited, "name");
    if (!*t.type) t.type = type_of(it.inherited);
    if (!*t.type && shown) t.type = shown->type;
    double id;
    if (tree_as_number(value_get(it.own, "id"), &id)) t.id = job_format(j, "%.0f", id);
    t.rotation = tree_number(j, field_of(it, "rotation"), 0);
    property_owner owner = {"object", t.type, it.own, it.inherited, shown ? shown->source : NULL};
    t.properties = tiled_properties(&lib->project, owner);
    return t;
}

static placement placement_of(job *j, instance it, const thing *t) {
    return placement_turned(pair_at(j, it.own, "x", "y", (vec2){0, 0}), t->rotation);
}

static void read_colliders(library *lib, tile *owner) {
    job *j = lib->job;
    owner->has_read_colliders = true;
    VALUE_EACH (object, value_get(value_get(owner->source, "objectgroup"), "objects")) {
        instance it = instance_of(lib, object);
        thing t = describe(lib, it, NULL);
        t.shape = shape_placed(j, outline_of(j, it), placement_of(j, it, &t));
        thing_interpret(lib->plan, &t, (heritage){.facts = FACT_WALL});
        bool speaks = t.meaning.kind || t.facts != FACT_WALL;
        properties_report(j, t.properties);
        if (t.facts && !tree_is_true(value_get(shaper_of(it), "point")))
            array_push(&j->memory, &owner->colliders, (collider){t.shape, speaks ? t.facts : 0});
    }
}

static tileset_use *use_of(library *lib, tileset_uses *uses, int64_t number) {
    tileset_use *use = NULL;
    job_spend(lib->job, lib->plan->source, uses->count / 8);
    ARRAY_EACH (tileset_use, each, uses)
        if (each->first_gid <= number && (!use || each->first_gid >= use->first_gid)) use = each;
    return use;
}

tile *library_tile(library *lib, tileset_uses *uses, uint32_t gid) {
    int64_t number = gid & GID_NUMBER;
    tileset_use *use = use_of(lib, uses, number);
    if (!use) return NULL;
    if (!use->set) use->set = load_tileset(lib, use->entry);
    tileset *set = use->set;
    tile wanted, *found = NULL;
    wanted.id = number - use->first_gid;
    if (set->tiles.count > 0)
        found = bsearch(&wanted, set->tiles.items, (size_t)set->tiles.count, sizeof(tile),
                        compare_tiles);
    if (found && !found->has_read_colliders) read_colliders(lib, found);
    return found ? found : &set->plain;
}

box tile_picture(const tile *t, box room) {
    vec2 size = vec2_sub(room.max, room.min), scale = {size.x / t->size.x, size.y / t->size.y};
    if (tree_says(t->set->source, "fillmode", "preserve-aspect-fit"))
        scale.x = scale.y = min_of(scale.x, scale.y);
    vec2 half = {t->size.x * scale.x / 2, t->size.y * scale.y / 2};
    vec2 middle = vec2_add(vec2_lerp(room.min, room.max, 0.5),
                           (vec2){t->set->offset.x * scale.x, t->set->offset.y * scale.y});
    return (box){vec2_sub(middle, half), vec2_add(middle, half)};
}

placement tile_placement(const tile *t, uint32_t gid, box picture) {
    vec2 size = vec2_sub(picture.max, picture.min);
    unsigned flips = gid >> GID_FLIP_SHIFT;
    placement unit = placement_scaled((vec2){0, 0}, 1 / t->size.x, 1 / t->size.y);
    if (flips & FLIP_DIAGONAL)
        unit = placement_within((placement){.across = {0, 1}, .down = {1, 0}}, unit);
    if (flips & FLIP_ACROSS) unit = placement_within(placement_scaled((vec2){1, 0}, -1, 1), unit);
    if (flips & FLIP_DOWN) unit = placement_within(placement_scaled((vec2){0, 1}, 1, -1), unit);
    return placement_within(placement_scaled(picture.min, size.x, size.y), unit);
}

/* ---- Objects ---- */

/* Where a tile object's picture is, from the object's own point. */
static box picture_of(job *j, instance it, const tile *shown) {
    vec2 size = size_of(j, it), hang = shown ? shown->set->alignment : (vec2){0, 1};
    if (shown && size.x == 0) size.x = shown->size.x;
    if (shown && size.y == 0) size.y = shown->size.y;
    vec2 corner = {-hang.x * size.x, -hang.y * size.y};
    box room = {corner, vec2_add(corner, size)};
    return shown ? tile_picture(shown, room) : room;
}

/* The number that the map has for an object's tile, which may be its template's; or 0. */
static int64_t number_in_map(library *lib, instance it, uint32_t gid) {
    int64_t number = gid & GID_NUMBER;
    if (it.tilesets == &lib->of_map) return number;
    const tileset_use *own = use_of(lib, it.tilesets, number);
    const value *source = own ? value_get(own->entry, "source") : NULL;
    if (!source || lib->plan->words.tiles.count == 0) return 0;
    name path = document_path(lib->job, source);
    ARRAY_EACH (const tileset_use, use, &lib->of_map) {
        const value *other = value_get(use->entry, "source");
        job_spend(lib->job, it.own, 100);
        if (other && document_path(lib->job, other) == path)
            return number - own->first_gid + use->first_gid;
    }
    return 0;
}

/* The tile's collision shapes stand in for the whole picture. */
static void add_colliders(library *lib, thing part, const tile *shown, placement where) {
    facts whole = part.facts;
    const value *source = part.shape.source;
    ARRAY_EACH (const collider, each, &shown->colliders) {
        part.shape = shape_placed(lib->job, each->shape, where);
        part.shape.source = source;
        part.facts = each->facts ? each->facts : whole;
        plan_add_thing(lib->plan, &part);
        part.is_part = true;
    }
}

void tiled_add_object(library *lib, const value *object, placement to_cells, heritage layer) {
    job *j = lib->job;
    instance it = instance_of(lib, object);
    const value *bearer = it.tilesets == &lib->of_map ? it.own : it.inherited;
    uint32_t gid = (uint32_t)tree_whole(j, value_get(bearer, "gid"), 0, 0, UINT32_MAX);
    const tile *shown = gid ? library_tile(lib, it.tilesets, gid) : NULL;
    thing t = describe(lib, it, shown);
    placement where = placement_within(to_cells, placement_of(j, it, &t));
    box picture = picture_of(j, it, shown);
    t.shape = shape_placed(
        j, gid ? shape_in_box(j, object, SHAPE_RECTANGLE, picture) : outline_of(j, it), where);
    int64_t number = number_in_map(lib, it, gid);
    if (number) t.meaning = meaning_of_number(&lib->plan->words, number);
    if (value_get(shaper_of(it), "text") && !*t.type) t.meaning.kind = MEANS_IGNORE;
    thing_interpret(lib->plan, &t, layer);

    claims said = plan_read_claims(lib->plan, t.properties, t.meaning);
    bool waived = !t.facts && (t.meaning.kind || said.no & FACT_SOLID);
    if (!shown || shown->colliders.count == 0 || waived) {
        plan_add_thing(lib->plan, &t);
        return;
    }
    if (!t.facts) t.facts = facts_settled(said, t.meaning, FACT_WALL);
    add_colliders(lib, t, shown, placement_within(where, tile_placement(shown, gid, picture)));
}
