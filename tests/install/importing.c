/* Usage: importing SCRIPTS LEVEL
 * A game that reads a Tiled level, has a Lua state of its own, and uses a name that Skulk uses
 * inside. It prints Skulk's version, and the stock scripts if it has any. */
#include <skulk/extend.h>
#include <skulk/import.h>

#include <stdio.h>

int problem_set(const char *message) {
    fprintf(stderr, "%s\n", message);
    return 1;
}

int main(int count, char **words) {
    if (count != 3) return problem_set("name the scripts and a level");
    const char *scripts = words[1];
    const skulk_extension *bindings = skulk_stock_bindings();
    skulk_world_def def = skulk_default_world_def();
    def.level = words[2];
#ifndef NATIVE_ONLY
    def.importer = skulk_standard_importer();
#endif
    def.script_folders = &scripts;
    def.script_folder_count = 1;
    def.extensions = &bindings;
    def.extension_count = 1;

    skulk_world *world;
    skulk_error error;
    if (skulk_world_create(&def, &world, &error) != SKULK_OK) return problem_set(error.message);
    lua_State *own = luaL_newstate();
    if (skulk_world_step(world) != SKULK_OK) return problem_set(skulk_world_error(world));
    lua_close(own);
    skulk_world_destroy(world);

    char stock[4096];
    if (skulk_stock_scripts(stock, 2) || skulk_stock_scripts(NULL, sizeof stock))
        return problem_set("a path was written where it cannot fit");
    printf("%s %s\n", skulk_version(), skulk_stock_scripts(stock, sizeof stock) ? stock : "none");
    return 0;
}
