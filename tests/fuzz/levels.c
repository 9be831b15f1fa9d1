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

/* Every file but a .tsx is the input, which may thus be its own template or level file. */
static const char *read_file(level_reading *self, const char *path, size_t *size) {
    const trial *t = (const trial *)self;
    bool is_tileset = path_ends_with(path, ".tsx");
    *size = is_tileset ? strlen(TILESET) : t->size;
    char *copy = memory_alloc(self->pool->memory, *size + 1);
    return memcpy(copy, is_tileset ? (const void *)TILESET : t->data, *size);
}

/* Opens a table for each word of `path` but the last, and gives that. */
static const char *open_tables(writer *out, const char *const *path) {
    for (; path[1]; path++)
        write_table(out, *path);
    return *path;
}

static void write_empty(writer *out, const char *module, const char *key) {
    write_table(out, open_tables(out, (const char *[]){module, key, NULL}));
    write_end(out);
    write_end(out);
}

/* Just enough of the scripts for each kind of meaning. */
static const value *small_scripts(arena *pool) {
    writer out = {.memory = pool->memory};
    write_table(&out, NULL);
    write_empty(&out, "archetypes", "hunter");
    write_empty(&out, "items", "brick");
    write_empty(&out, "weapons", "pistol");
    write_empty(&out, "sounds", "generator");
    write_empty(&out, "levels", "reach_the_exit");
    write_number(
        &out, open_tables(&out, (const char *[]){"skills", "patrol", "params", "speed", NULL}), 1);
    for (int i = 0; i < 3; i++)
        write_end(&out);
    write_string(&out, open_tables(&out, (const char *[]){"import", "names", "guard", NULL}),
                 "hunter");
    write_string(&out, "collision", "wall");
    write_string(&out, "obstacle", "wall");
    write_end(&out);
    static const char *const SETS[] = {"solid", "opaque", "fillers", "negations", "generic"};
    for (int i = 0; i < COUNT_OF(SETS); i++) {
        write_table(&out, SETS[i]);
        write_bool(&out, SETS[i], true);
        write_end(&out);
    }
    write_end(&out);
    write_end(&out);
    return value_decode(pool, out.bytes, out.size);
}

static void read_level(trial *t) {
    t->reading = (level_reading){&t->pool,         &t->problem,
                                 "level.tmx",      .modules = small_scripts(&t->pool),
                                 .exists = exists, .read = read_file};
    const value *tree;
    if (t->data[0] == 't') {
        size_t size;
        const char *text = read_file(&t->reading, "level.map", &size);
        tree = moving_ai_read(&t->pool, "level.map", text, size, &t->problem);
    } else {
        tree = skulk_standard_importer()->import(&t->reading);
    }
    level checked;
    if (tree) level_read(&(reader){&t->memory, &t->names, &t->problem}, &t->pool, tree, &checked);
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
