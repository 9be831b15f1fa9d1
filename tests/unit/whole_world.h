/* A world with every system and the stock scripts. */
#ifndef SKULK_TESTS_WHOLE_WORLD_H
#define SKULK_TESTS_WHOLE_WORLD_H

#include "api/api.h"

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static inline skulk_world *whole_world_from(const char *path, const char *text) {
    skulk_world_def def = skulk_default_world_def();
    def.level = path;
    def.level_text = text;
    def.script_folders = (const char *[]){"scripts"};
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.script_folder_count = def.extension_count = 1;
    skulk_world *handle;
    assert_int_equal(skulk_world_create(&def, &handle, NULL), SKULK_OK);
    return handle;
}

static inline skulk_world *whole_world(const char *text) {
    return whole_world_from("level.lua", text);
}

/* The first row with a key, in the latest explanation. Its text is "" if there is none. */
static inline skulk_row row_with_key(const skulk_world *handle, const char *key) {
    skulk_row row = {.size = sizeof row};
    for (int i = 0; skulk_world_row(handle, i, &row); i++)
        if (row.text && strcmp(row.key, key) == 0) return row;
    return (skulk_row){.text = ""};
}

#endif
