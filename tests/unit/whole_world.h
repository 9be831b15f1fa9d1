/* A world with every system and the stock scripts. */
#ifndef SKULK_TESTS_WHOLE_WORLD_H
#define SKULK_TESTS_WHOLE_WORLD_H

#include "api/api.h"

#include <cmocka.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* `level` is the text of a level's file. */
static inline skulk_world *whole_world(const char *level) {
    char folder[] = "/tmp/skulk-XXXXXX", path[64];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/level.lua", folder);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(level, file) >= 0);
    assert_int_equal(fclose(file), 0);

    skulk_world_def def = skulk_default_world_def();
    def.level = path;
    def.script_folders = (const char *[]){"scripts"};
    def.extensions = (const skulk_extension *[]){skulk_stock_bindings()};
    def.script_folder_count = def.extension_count = 1;
    skulk_world *handle;
    assert_int_equal(skulk_world_create(&def, &handle, NULL), SKULK_OK);
    assert_false(remove(path) || rmdir(folder));
    return handle;
}

#endif
