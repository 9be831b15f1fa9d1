/* Feeds levels to the readers of Tiled, LDtk and Moving AI files, and what they give to the reader
 * of native levels. No world is made, and no file is touched. */
#include "base/file.h"
#include "level/level.h"
#include "level/moving_ai.h"
#include "level/reading.h"
#include "skulk/import.h"

#include <stdlib.h>

static const size_t MOST_MEMORY = (size_t)8 << 20;

static const char TILESET[] =
    "<tileset tilewidth='8' tileheight='8'><tile id='1'><objectgroup><object width='4' height='8'/>"
    "</objectgroup></tile></tileset>";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct trial {
    level_reading reading; /* first, so that the callbacks can find the rest */
    const uint8_t *data;
    size_t size, used;
    size_t allocations; /* left before one is refused */
    memory memory;
    arena pool;
    names names;
    problem problem;
} trial;

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    trial *t = user;
    if (new_size > old_size &&
        (t->allocations-- == 0 || new_size - old_size > MOST_MEMORY - t->used))
        return NULL;
    t->used += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static bool exists(level_reading *self, const char *path) {
    (void)self;
    return !path_ends_with(path, ".lua");
}

/* Every file but a .tsx is the input, which may thus be its own template, project or level file. */
static const char *read_file(level_reading *self, const char *path, size_t *size) {
    const trial *t = (const trial *)self;
    bool is_tileset = path_ends_with(path, ".tsx");
    *size = is_tileset ? strlen(TILESET) : t->size;
    char *copy = memory_alloc(self->pool->memory, *size + 1);
    return memcpy(copy, is_tileset ? (const void *)TILESET : t->data, *size);
}

static const char *find(level_reading *self, const char *folder, const char *ending, int index) {
    (void)self, (void)folder, (void)ending;
    return index == 0 ? "game.tiled-project" : NULL;
}

/* The table at a path of keys, made if need be. */
static value *table_at(arena *pool, value *table, const char *const *keys) {
    if (!*keys) return table;
    if (!value_get(table, *keys)) value_append(table, value_new_table(pool, *keys));
    return table_at(pool, (value *)value_get(table, *keys), keys + 1);
}

/* Just enough of the scripts for each kind of meaning. */
static const value *small_scripts(arena *pool) {
    static const struct {
        const char *keys[4];
        value entry;
    } ENTRIES[] = {
        {{"archetypes"}, {VALUE_TABLE, .name = "hunter"}},
        {{"items"}, {VALUE_TABLE, .name = "brick"}},
        {{"weapons"}, {VALUE_TABLE, .name = "pistol"}},
        {{"sounds"}, {VALUE_TABLE, .name = "generator"}},
        {{"levels"}, {VALUE_TABLE, .name = "reach_the_exit"}},
        {{"skills", "patrol", "params"}, {VALUE_NUMBER, .name = "speed"}},
        {{"import", "names"}, {VALUE_STRING, .name = "guard", .text = "hunter"}},
        {{"import", "names"}, {VALUE_STRING, .name = "collision", .text = "wall"}},
        {{"import", "names"}, {VALUE_STRING, .name = "obstacle", .text = "wall"}},
        {{"import", "solid"}, {VALUE_BOOL, .name = "solid", .truth = true}},
        {{"import", "opaque"}, {VALUE_BOOL, .name = "opaque", .truth = true}},
        {{"import", "fillers"}, {VALUE_BOOL, .name = "layer", .truth = true}},
    };
    value *modules = value_new_table(pool, NULL);
    for (int i = 0; i < COUNT_OF(ENTRIES); i++)
        value_append(table_at(pool, modules, ENTRIES[i].keys),
                     value_merge(pool, NULL, &ENTRIES[i].entry));
    return modules;
}

static void read_level(trial *t) {
    t->reading = (level_reading){
        &t->pool,         &t->problem,       "level.tmx", .modules = small_scripts(&t->pool),
        .exists = exists, .read = read_file, .find = find};
    const value *tree;
    if (t->data[0] == 't') {
        size_t size;
        const char *text = read_file(&t->reading, "level.map", &size);
        tree = moving_ai_read(&t->pool, "level.map", text, size, &t->problem);
    } else {
        tree = skulk_standard_importer()->import(&t->reading);
    }
    level checked;
    if (tree)
        level_read(&(reader){&t->memory, &t->names, .problem = &t->problem}, &t->pool, tree,
                   &checked);
    if (!tree && !t->problem.message[0]) abort();
}

static void attempt(trial *t) {
    jmp_buf escape;
    t->memory.escape = &escape;
    if (!setjmp(escape)) read_level(t);
    t->memory.escape = NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return -1;

    /* One size in eight runs out of memory early on. */
    trial t = {.data = data, .size = size, .allocations = size % 8 ? SIZE_MAX : size / 8 % 64};
    t.memory.allocator = (skulk_allocator){resize, &t};
    t.pool.memory = t.names.text.memory = &t.memory;
    attempt(&t);
    memory_release(&t.memory);
    if (t.used != 0) abort();
    return 0;
}
