/* A level in a folder of its own, open for editing. */
#ifndef SKULK_TESTS_DRAFTING_H
#define SKULK_TESTS_DRAFTING_H

#include "whole_world.h"

#include "base/file.h"

#include <string.h>

#define MAP "  map = [[\n########\n#......#\n#......#\n########\n]],\n"

typedef struct desk {
    char folder[32], path[64];
    skulk_world *world;
    memory memory;
    arena pool;
} desk;

static inline int set_up(void **state) {
    desk *d = *state = calloc(1, sizeof *d);
    d->pool.memory = &d->memory;
    snprintf(d->folder, sizeof d->folder, "/tmp/skulk-XXXXXX");
    return !mkdtemp(d->folder);
}

static inline int tear_down(void **state) {
    desk *d = *state;
    problem ignored;
    skulk_world_destroy(d->world);
    for (const char *leaf = folder_list(&d->pool, d->folder, &ignored); *leaf;
         leaf += strlen(leaf) + 1)
        remove(path_join(&d->pool, d->folder, leaf));
    int failed = rmdir(d->folder);
    memory_release(&d->memory);
    free(d);
    return failed;
}

static inline void put(desk *d, const char *leaf, const char *text) {
    snprintf(d->path, sizeof d->path, "%s/%s", d->folder, leaf);
    FILE *file = fopen(d->path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static inline const char *contents(desk *d, const char *leaf) {
    problem why;
    size_t size;
    const char *text =
        file_read(&d->pool, path_join(&d->pool, d->folder, leaf), 1 << 20, &size, &why);
    return text ? text : "(no such file)";
}

static inline skulk_world *open_draft(desk *d, const char *leaf, const char *text) {
    skulk_world_destroy(d->world);
    put(d, leaf, text);
    d->world = whole_world_from(d->path, NULL);
    assert_int_equal(skulk_draft_open(d->world), SKULK_OK);
    return d->world;
}

static inline skulk_draft draft_in(const skulk_world *handle) {
    skulk_draft found;
    assert_true(skulk_draft_get(handle, &found));
    return found;
}

#define EDIT(handle, ...) apply(handle, (skulk_edit){.action = SKULK_EDIT_##__VA_ARGS__})
#define PIECE(kind, ...) ((skulk_piece_id){SKULK_PIECE_##kind, .index = __VA_ARGS__})

static inline void apply(skulk_world *handle, skulk_edit wanted) {
    if (skulk_draft_edit(handle, &wanted) != SKULK_OK) fail_msg("%s", skulk_world_error(handle));
}

static inline void assert_says(const skulk_world *handle, const char *part) {
    if (!strstr(draft_in(handle).text, part))
        fail_msg("no\n%s\nin\n%s", part, draft_in(handle).text);
}

static inline void assert_refuses(skulk_world *handle, skulk_edit wanted, const char *words) {
    char *before = strdup(draft_in(handle).text);
    assert_int_equal(skulk_draft_edit(handle, &wanted), SKULK_BAD_ARGUMENT);
    if (wanted.action != SKULK_EDIT_SETTLE) assert_string_equal(draft_in(handle).text, before);
    free(before);
    if (!strstr(skulk_world_error(handle), words)) fail_msg("%s", skulk_world_error(handle));
}

#define AT_DESK(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

#endif
