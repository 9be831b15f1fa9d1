#include "import/meanings.h"

#include "base/letters.h"
#include "grid/surfaces.h"
#include "world/entity_kinds.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

const char *meaning_word(meaning_kind kind) {
    static const char *const WORDS[MEANS_GROUP] = {NULL,     "wall", "low",       "window",
                                                   "grass",  "door", "open_door", "floor",
                                                   "ignore", "dark", "lamp"};
    if (kind < MEANS_GROUP) return WORDS[kind];
    const entity_kind *row = ENTITY_KINDS + meaning_piece(kind);
    if (row >= ENTITY_KINDS_END) return NULL;
    return row->imported_as ? row->imported_as : row->word;
}

/* ---- Matching ---- */

/* Bytes beyond ASCII are letters of some alphabet. */
static bool is_letter(char c) {
    return isalpha((unsigned char)c) || (unsigned char)c >= 0x80;
}

typedef struct stem {
    char text[NAME_LONGEST + 1];
} stem;

/* The same for every case, spacing and number: "Enemies" and "enemy" are both "enemi". */
static stem stem_of(const char *text) {
    stem s = {{0}};
    size_t size = 0;
    for (; *text && size < NAME_LONGEST; text++)
        if (is_letter(*text) || isdigit((unsigned char)*text))
            s.text[size++] = (char)tolower((unsigned char)*text);
    if (size > 3 && s.text[size - 1] == 's' && s.text[size - 2] != 's') s.text[--size] = '\0';
    if (size > 3 && s.text[size - 1] == 'e') s.text[--size] = '\0';
    if (size > 3 && s.text[size - 1] == 'y') s.text[size - 1] = 'i';
    return s;
}

static int look_up(const vocabulary *words, const name_map *map, const char *text) {
    stem s = stem_of(text);
    name key = names_find(&words->job->names, s.text);
    return key ? name_map_get(map, key) : -1;
}

bool vocabulary_has(const vocabulary *words, word_set set, const char *word) {
    return look_up(words, &words->sets[set], word) > 0;
}

static meaning exact_meaning(const vocabulary *words, const name_map *among, const char *text) {
    int index = look_up(words, among, text);
    return index < 0 ? (meaning){0} : words->meanings.items[index];
}

/* A word ends where camel case starts another: "NPCSpawn" is "NPC" and "Spawn". */
static size_t word_size(const char *text) {
    const unsigned char *c = (const unsigned char *)text;
    size_t size = 1;
    while (is_letter(text[size]) &&
           !(isupper(c[size]) && (!isupper(c[size - 1]) || (size > 1 && islower(c[size + 1])))))
        size++;
    return size;
}

/* The words of a name, run together. */
typedef struct phrase {
    char text[NAME_LONGEST + 1];
    size_t starts[NAME_LONGEST], size;
    int count;
    bool negated;
} phrase;

static void split(const vocabulary *words, const char *text, bool with_fillers, phrase *out) {
    *out = (phrase){0};
    while (*text) {
        if (!is_letter(*text)) {
            text++;
            continue;
        }
        char *word = out->text + out->size;
        size_t size = word_size(text);
        memcpy(word, text, size);
        word[size] = '\0';
        text += size;
        out->negated |= vocabulary_has(words, NEGATIONS, word);
        if (!with_fillers && vocabulary_has(words, FILLERS, word)) continue;
        out->starts[out->count++] = out->size;
        out->size += size;
    }
    out->text[out->size] = '\0';
}

static meaning meaning_among(const vocabulary *words, const name_map *among, const char *text) {
    if (!*text || length_up_to(text, NAME_LONGEST + 1) > NAME_LONGEST) return (meaning){0};
    meaning found = exact_meaning(words, among, text);
    if (found.kind) return found;
    phrase p;
    split(words, text, true, &p);
    found = exact_meaning(words, among, p.text);
    if (found.kind || p.negated) return found;
    split(words, text, false, &p);
    for (int i = 0; i < p.count && !found.kind; i++)
        found = exact_meaning(words, among, p.text + p.starts[i]);
    return found;
}

meaning meaning_of(const vocabulary *words, const char *text) {
    return meaning_among(words, &words->by_stem, text);
}

meaning meaning_as_link(const vocabulary *words, const char *text) {
    return meaning_among(words, &words->links_by_stem, text);
}

double vocabulary_storey(const vocabulary *words, const char *text, bool *mapped) {
    int index = look_up(words, &words->storeys_by_stem, text);
    *mapped = index >= 0 && words->storeys.items[index].mapped;
    return index < 0 ? NAN : words->storeys.items[index].number;
}

const surface *vocabulary_surface(const vocabulary *words, const char *text) {
    if (words->surfaces.count == 0 || length_up_to(text, NAME_LONGEST + 1) > NAME_LONGEST)
        return NULL;
    int index = look_up(words, &words->surfaces_by_stem, text);
    phrase p;
    split(words, text, false, &p);
    if (index < 0) index = look_up(words, &words->surfaces_by_stem, p.text);
    return index < 0 ? NULL : &words->surfaces.items[index];
}

static int compare_numbers(const void *a, const void *b) {
    int64_t x = ((const numbered_meaning *)a)->number, y = ((const numbered_meaning *)b)->number;
    return (x > y) - (x < y);
}

meaning meaning_of_number(const vocabulary *words, int64_t number) {
    if (words->tiles.count == 0) return (meaning){0};
    const numbered_meaning *found =
        bsearch(&(numbered_meaning){.number = number}, words->tiles.items,
                (size_t)words->tiles.count, sizeof *found, compare_numbers);
    return found ? found->meaning : (meaning){0};
}

meaning meaning_either(meaning first, meaning second) {
    bool yields = !first.which || ((first.generic || first.vague) && !second.vague);
    bool refines = second.kind == first.kind && second.which && yields;
    return !first.kind || refines ? second : first;
}

meaning meaning_of_typed(const vocabulary *words, const char *type, const char *called) {
    meaning typed = meaning_of(words, type), named = meaning_of(words, called);
    return named.mapped && !typed.mapped ? named : meaning_either(typed, named);
}

/* ---- Reading the words ---- */

typedef struct settings {
    const value *names, *tiles, *renamed, *sets[WORD_SETS], *script, *project, *mesh, *storeys,
        *leads, *surfaces;
    double light, tile_size, storey_height;
    int cells_per_tile, most_players;
} settings;

static const field SETTINGS_FIELDS[] = {
    FIELD(settings, names, FIELD_TABLE),
    FIELD(settings, tiles, FIELD_TABLE),
    FIELD_AS("properties", settings, renamed, FIELD_TABLE),
    FIELD_AS("fillers", settings, sets[FILLERS], FIELD_TABLE),
    FIELD_AS("negations", settings, sets[NEGATIONS], FIELD_TABLE),
    FIELD_AS("generic", settings, sets[GENERIC], FIELD_TABLE),
    FIELD_AS("vague", settings, sets[VAGUE], FIELD_TABLE),
    FIELD_AS("solid", settings, sets[SOLID], FIELD_TABLE),
    FIELD_AS("opaque", settings, sets[OPAQUE], FIELD_TABLE),
    FIELD_AS("walkable", settings, sets[WALKABLE], FIELD_TABLE),
    FIELD_AS("transparent", settings, sets[TRANSPARENT], FIELD_TABLE),
    FIELD(settings, most_players, FIELD_INT, .min = 1, .max = 1e6),
    FIELD(settings, project, FIELD_VALUE),
    FIELD(settings, tile_size, FIELD_NUMBER, .min = 0.1, .max = 256),
    FIELD(settings, cells_per_tile, FIELD_INT, .min = 1, .max = 16),
    FIELD(settings, storeys, FIELD_TABLE),
    FIELD(settings, storey_height, FIELD_NUMBER, .min = 0.1, .max = 1000),
    FIELD(settings, leads, FIELD_TABLE),
    FIELD(settings, surfaces, FIELD_TABLE),
    FIELD(settings, light, FIELD_NUMBER, .min = 0, .max = 1, .fallback = NAN),
    FIELD(settings, script, FIELD_VALUE),
    FIELD(settings, mesh, FIELD_TABLE),
    END_OF_FIELDS,
};

static const char *const MESH_KINDS[] = {"either", "geometry", "navmesh", NULL};
static const char *const UP_AXES[] = {"y", "z", NULL};

static const field MESH_FIELDS[] = {
    FIELD(mesh_settings, kind, FIELD_ENUM, .words = MESH_KINDS),
    FIELD(mesh_settings, up, FIELD_ENUM, .words = UP_AXES, .fallback = Y_IS_TAKEN_FOR_UP),
    FIELD(mesh_settings, scale, FIELD_NUMBER, .min = 1e-6, .max = 1e6, .fallback = 1),
    FIELD(mesh_settings, cell, FIELD_NUMBER, .min = 0.1, .max = 4),
    FIELD(mesh_settings, radius, FIELD_NUMBER, .min = 0.05, .max = 4, .fallback = 0.3),
    FIELD(mesh_settings, height, FIELD_NUMBER, .min = 0.5, .max = 10, .fallback = 1.8),
    FIELD(mesh_settings, step, FIELD_NUMBER, .min = 0.05, .max = 2, .fallback = 0.5),
    FIELD(mesh_settings, slope, FIELD_NUMBER, .min = 1, .max = 80, .fallback = 50),
    END_OF_FIELDS,
};

static const struct {
    const char *module;
    meaning_kind kind;
} DEFINED[] = {{"links", MEANS_LINK},
               {"weapons", MEANS_ITEM},
               {"items", MEANS_ITEM},
               {"archetypes", MEANS_SPAWN}};

static void enter(vocabulary *words, name_map *map, const char *word, int number) {
    stem s = stem_of(word);
    if (s.text[0])
        name_map_set(&words->job->memory, map, names_intern(&words->job->names, s.text), number);
}

static void define(vocabulary *words, const char *word, meaning m) {
    m.word = word;
    m.generic = vocabulary_has(words, GENERIC, word);
    m.vague = !m.mapped && vocabulary_has(words, VAGUE, word);
    bool needs_more = m.kind == MEANS_LINK && !m.mapped;
    enter(words, needs_more ? &words->links_by_stem : &words->by_stem, word, words->meanings.count);
    array_push(&words->job->memory, &words->meanings, m);
}

static void define_all(vocabulary *words, const value *module, meaning_kind kind) {
    VALUE_EACH (entry, module) {
        const char *word = tree_text_at(entry, "imported_as");
        if (entry->name)
            define(words, *word ? word : entry->name, (meaning){kind, .which = entry->name});
    }
}

static meaning read_meaning(job *j, const value *written, bool mapped) {
    if (written->type != VALUE_STRING)
        job_refuse(j, written, "a meaning must be a string, such as \"wall\"");
    suggestion hint = {.typed = written->text};
    for (meaning_kind kind = MEANS_WALL; meaning_word(kind); kind++) {
        if (strcmp(written->text, meaning_word(kind)) == 0)
            return (meaning){kind, .word = written->text, .mapped = mapped};
        suggestion_offer(&hint, meaning_word(kind));
    }
    for (int i = COUNT_OF(DEFINED) - 1; i >= 0; i--) {
        const value *module = value_get(j->from->modules, DEFINED[i].module);
        if (value_get(module, written->text))
            return (meaning){DEFINED[i].kind, written->text, written->text, .mapped = mapped};
    }
    for (int i = 0; i < COUNT_OF(DEFINED); i++)
        VALUE_EACH (entry, value_get(j->from->modules, DEFINED[i].module))
            if (entry->name) suggestion_offer(&hint, entry->name);
    value_fail(written, j->from->problem, "there is no meaning \"%s\".", written->text);
    suggestion_append(&hint, j->from->problem);
    job_abandon(j);
}

static void read_tiles(vocabulary *words, const value *tiles, bool mapped) {
    job *j = words->job;
    int64_t position = 0;
    VALUE_EACH (entry, tiles) {
        if (entry->name || (entry->key && entry->key->type != VALUE_INTEGER))
            job_refuse(j, entry, "\"tiles\" goes by number, as in { [7] = \"wall\" }");
        numbered_meaning next = {entry->key ? entry->key->integer : ++position,
                                 read_meaning(j, entry, mapped)};
        array_push(&j->memory, &words->tiles, next);
    }
}

static void read_sets(vocabulary *words, const settings *written) {
    for (int set = 0; set < WORD_SETS; set++) {
        VALUE_EACH (entry, written->sets[set]) {
            if (!entry->name || entry->type != VALUE_BOOL)
                job_refuse(words->job, entry, "\"%s\" is a set of words, such as { word = true }",
                           written->sets[set]->name);
            enter(words, &words->sets[set], entry->name, entry->truth);
        }
    }
}

static void read_storeys(vocabulary *words, const settings *written, bool mapped) {
    job *j = words->job;
    VALUE_EACH (entry, written->storeys) {
        if (!entry->name || entry->type != VALUE_INTEGER)
            job_refuse(j, entry, "\"storeys\" gives whole numbers to names, such as { roof = 2 }");
        enter(words, &words->storeys_by_stem, entry->name, words->storeys.count);
        array_push(&j->memory, &words->storeys, (named_storey){value_number(entry), mapped});
    }
    VALUE_EACH (entry, written->leads) {
        const char *way = tree_text(entry);
        if (!entry->name ||
            (strcmp(way, "up") != 0 && strcmp(way, "down") != 0 && strcmp(way, "level") != 0))
            job_refuse(j, entry, "\"leads\" says \"up\", \"down\" or \"level\" for a kind of link");
    }
    words->leads = value_merge(&j->pool, words->leads, written->leads);
    if (written->storey_height > 0) words->storey_height = written->storey_height;
}

static void read_surfaces(vocabulary *words, const settings *written) {
    static const field FIELDS[] = {
        FIELD(surface, noise, FIELD_NUMBER, .min = 0, .max = LOUDEST_SURFACE, .fallback = 1),
        FIELD(surface, pace, FIELD_NUMBER, .min = SLOWEST_SURFACE, .max = 1, .fallback = 1),
        FIELD(surface, crawl, FIELD_BOOL),
        END_OF_FIELDS,
    };
    job *j = words->job;
    reader in = {&j->memory, &j->names, .problem = j->from->problem};
    if (!expect_map(&in, written->surfaces)) job_abandon(j);
    VALUE_EACH (entry, written->surfaces) {
        surface next;
        if (!record_read(&in, entry, FIELDS, &next)) job_abandon(j);
        enter(words, &words->surfaces_by_stem, entry->name, words->surfaces.count);
        array_push(&j->memory, &words->surfaces, next);
    }
}

static settings read_settings(job *j, const value *written) {
    reader in = {&j->memory, &j->names, .problem = j->from->problem};
    settings read;
    if (!record_read(&in, written, SETTINGS_FIELDS, &read) || !expect_map(&in, read.names))
        job_abandon(j);
    return read;
}

/* "maps/yard.tmx" has "maps/yard.skulk.lua". */
static const value *run_mapping(job *j) {
    static const char ENDING[] = ".skulk.lua";
    const char *level = j->from->path, *dot = strrchr(level, '.');
    size_t size = dot ? (size_t)(dot - level) : strlen(level);
    char *path = arena_alloc(j->from->pool, size + sizeof ENDING);
    memcpy(path, level, size);
    memcpy(path + size, ENDING, sizeof ENDING);
    if (!j->from->exists(j->from, path)) return NULL;
    const value *mapping = j->from->run(j->from, path);
    if (!mapping) job_abandon(j);
    return mapping;
}

static void read_options(vocabulary *words, const settings *written) {
    if (written->tile_size > 0) words->tile_size = written->tile_size;
    if (written->cells_per_tile > 0) words->cells_per_tile = written->cells_per_tile;
    if (written->most_players > 0) words->most_players = written->most_players;
    if (written->script) words->script = written->script;
    if (written->project && written->project->type != VALUE_STRING)
        job_refuse(words->job, written->project, "\"project\" must be the path of a file");
    VALUE_EACH (entry, written->renamed)
        if (!entry->name || entry->type != VALUE_STRING)
            job_refuse(words->job, entry,
                       "\"properties\" gives new names, such as { angle = \"facing\" }");
    words->renamed = value_merge(&words->job->pool, words->renamed, written->renamed);
}

void vocabulary_read(job *j, vocabulary *out) {
    const value *mapping = run_mapping(j);
    settings stock = read_settings(j, value_get(j->from->modules, "import"));
    settings own = read_settings(j, mapping);
    *out = (vocabulary){j, .tile_size = 1, .storey_height = 3, .cells_per_tile = 1,
                        .most_players = INT_MAX};
    read_sets(out, &stock);
    read_sets(out, &own);
    read_options(out, &stock);
    read_options(out, &own);
    read_surfaces(out, &stock);
    read_surfaces(out, &own);
    out->light = isnan(own.light) ? stock.light : own.light;
    read_storeys(out, &stock, false);
    read_storeys(out, &own, true);
    reader in = {&j->memory, &j->names, .problem = j->from->problem};
    if (!record_read(&in, value_merge(&j->pool, stock.mesh, own.mesh), MESH_FIELDS, &out->mesh))
        job_abandon(j);
    out->project = own.project;
    if (stock.project)
        job_refuse(j, stock.project, "\"project\" belongs in the mapping file beside a level");
    double side = out->tile_size / out->cells_per_tile;
    if (side < 0.1 || side > 16)
        job_refuse(j, mapping,
                   "tile_size and cells_per_tile make a cell %g m, but it must be from 0.1 to 16",
                   side);

    /* Later ones win, so a game's own archetype "guard" is not taken for a hunter. */
    for (meaning_kind kind = MEANS_WALL; meaning_word(kind); kind++)
        define(out, meaning_word(kind), (meaning){.kind = kind});
    VALUE_EACH (entry, stock.names)
        define(out, entry->name, read_meaning(j, entry, false));
    for (int i = 0; i < COUNT_OF(DEFINED); i++)
        define_all(out, value_get(j->from->modules, DEFINED[i].module), DEFINED[i].kind);
    VALUE_EACH (entry, own.names)
        define(out, entry->name, read_meaning(j, entry, true));

    read_tiles(out, own.tiles ? own.tiles : stock.tiles, true);
    if (out->tiles.count > 0)
        qsort(out->tiles.items, (size_t)out->tiles.count, sizeof(numbered_meaning),
              compare_numbers);
}
