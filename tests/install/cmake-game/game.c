/* Usage: game LEVEL TICKS
 * Prints the hash that `skulk run` would. It calls Lua, and has a name that Skulk uses inside.
 * It takes the stock scripts from where Skulk says, or failing that from where CMake said. */
#include <skulk/extend.h>
#include <skulk/import.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(FAST) && !defined(__FAST_MATH__)
#error Skulk has changed the flags of the game.
#elif defined(EXACT) && defined(__FAST_MATH__)
#error skulk::determinism has not overruled the flags of the game.
#endif

#ifndef SCRIPTS
#define SCRIPTS "scripts"
#endif

int problem_set(const char *message) {
    fprintf(stderr, "%s\n", message);
    return 1;
}

int main(int count, char **words) {
    if (count != 3) return problem_set("name a level and a number of ticks");
    lua_close(luaL_newstate());

    char stock[4096];
    const char *scripts = skulk_stock_scripts(stock, sizeof stock) ? stock : SCRIPTS;
    fprintf(stderr, "scripts: %s\n", scripts);
    const skulk_extension *bindings = skulk_stock_bindings();
    skulk_world_def def = skulk_default_world_def();
    def.level = words[1];
#ifdef IMPORTING
    def.importer = skulk_standard_importer();
#endif
    def.script_folders = &scripts;
    def.script_folder_count = 1;
    def.extensions = &bindings;
    def.extension_count = 1;

    skulk_world *world;
    skulk_error error;
    if (skulk_world_create(&def, &world, &error) != SKULK_OK) return problem_set(error.message);
    for (long left = strtol(words[2], NULL, 10); left > 0; left--)
        if (skulk_world_step(world) != SKULK_OK) return problem_set(skulk_world_error(world));
    uint64_t hash;
    if (skulk_world_hash(world, &hash) != SKULK_OK) return problem_set(skulk_world_error(world));
    printf("%016" PRIx64 "\n", hash);
    skulk_world_destroy(world);
    return 0;
}
