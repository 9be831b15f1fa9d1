/* A world as a game would make it: through the public headers, and with its files in memory. */
#ifndef SKULK_TESTS_PACKED_WORLD_H
#define SKULK_TESTS_PACKED_WORLD_H

#include "skulk/extend.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define assert_ok(call) assert_int_equal(call, SKULK_OK)
#define assert_refused(call) assert_int_equal(call, SKULK_BAD_ARGUMENT)

enum { MOST_PACKED = 256 };

/* The stock scripts under "stock/", and whatever a test puts in. */
typedef struct pack {
    struct {
        char *path, *text;
    } files[MOST_PACKED];
    int count;
    const skulk_extension *extensions[3];
    skulk_world_def def;
} pack;

static inline void pack_put(pack *p, const char *path, const char *text) {
    int i = 0;
    while (i < p->count && strcmp(p->files[i].path, path) != 0)
        i++;
    if (i == p->count) p->files[p->count++].path = strdup(path);
    free(p->files[i].text);
    p->files[i].text = strdup(text);
}

static inline bool pack_read(void *user, const char *path, const void **start, size_t *size) {
    const pack *p = user;
    for (int i = 0; i < p->count; i++) {
        if (strcmp(p->files[i].path, path) != 0) continue;
        *start = p->files[i].text;
        *size = strlen(p->files[i].text);
        return true;
    }
    return false;
}

static inline const char *pack_list(void *user, const char *folder, int index) {
    const pack *p = user;
    size_t size = strlen(folder);
    for (int i = 0; i < p->count; i++)
        if (strncmp(p->files[i].path, folder, size) == 0 && index-- == 0)
            return p->files[i].path + size + 1;
    return NULL;
}

static inline void pack_stock_file(pack *p, const char *path) {
    char text[1 << 15], packed[256];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_true(feof(file));
    fclose(file);
    snprintf(packed, sizeof packed, "stock%s", strchr(path, '/'));
    pack_put(p, packed, text);
}

static inline int pack_open(void **state) {
    static const char *const FOLDERS[] = {"stock", "mine"};
    pack *p = *state = calloc(1, sizeof *p);
    glob_t found;
    if (!p || glob("scripts/*.lua", 0, NULL, &found) ||
        glob("scripts/*/*.lua", GLOB_APPEND, NULL, &found) ||
        glob("scripts/*/*/*.lua", GLOB_APPEND, NULL, &found))
        return 1;
    for (size_t i = 0; i < found.gl_pathc; i++)
        pack_stock_file(p, found.gl_pathv[i]);
    globfree(&found);
    pack_put(
        p, "yard.lua",
        "return { map = [[\n"
        "####################\n"
        "#.........#........#\n"
        "#..................#\n"
        "#.........#........#\n"
        "####################]], paths = { beat = { { 12.5, 1.5 }, { 18.5, 3.5 } } }, spawns = {\n"
        "{ archetype = 'player', x = 1.5, y = 1.5 },\n"
        "{ archetype = 'hunter', name = 'guard', x = 12.5, y = 1.5, path = 'beat' } } }");
    p->extensions[0] = skulk_stock_bindings();
    p->def = skulk_default_world_def();
    p->def.level = "yard.lua";
    p->def.reader = (skulk_file_reader){pack_read, pack_list, p};
    p->def.script_folders = FOLDERS;
    p->def.script_folder_count = 2;
    p->def.extensions = p->extensions;
    p->def.extension_count = 1;
    return 0;
}

static inline int pack_close(void **state) {
    pack *p = *state;
    for (int i = 0; i < p->count; i++) {
        free(p->files[i].path);
        free(p->files[i].text);
    }
    free(p);
    return 0;
}

#define WITH_PACK(test) cmocka_unit_test_setup_teardown(test, pack_open, pack_close)

static inline skulk_world *pack_world(const pack *p) {
    skulk_world *world;
    skulk_error error;
    if (skulk_world_create(&p->def, &world, &error) != SKULK_OK) fail_msg("%s", error.message);
    return world;
}

static inline void run(skulk_world *world, int ticks) {
    while (ticks-- > 0)
        assert_ok(skulk_world_step(world));
}

static inline uint64_t hash_of(skulk_world *world) {
    uint64_t hash = 0;
    assert_ok(skulk_world_hash(world, &hash));
    return hash;
}

static inline skulk_agent guard_of(const skulk_world *world) {
    return skulk_world_find_agent(world, "guard");
}

static inline skulk_agent_state state_of(skulk_world *world, skulk_agent who) {
    skulk_agent_state state = {.size = sizeof state};
    assert_ok(skulk_agent_get(world, who, &state));
    return state;
}

/* The first of a kind in the latest tick; its `kind` is NULL if there was none. */
static inline skulk_event event_of(const skulk_world *world, const char *kind) {
    skulk_event each = {.size = sizeof each};
    for (int i = 0; skulk_world_event(world, i, &each); i++)
        if (strcmp(each.kind, kind) == 0) return each;
    return (skulk_event){0};
}

static inline skulk_event await_event(skulk_world *world, const char *kind, int ticks) {
    do
        run(world, 1);
    while (--ticks > 0 && !event_of(world, kind).kind);
    return event_of(world, kind);
}

#endif
