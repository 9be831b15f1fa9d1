/* Usage: game SCRIPTS LEVEL [extended]
 * Prints the hash after ten seconds, or why there is no world. clash_spec.lua links it with a
 * plugin, and with one Lua or another. */
#include <skulk/extend.h>

#include <inttypes.h>
#include <stdio.h>

int main(int count, char **arguments) {
    if (count < 3) return 2;
    const char *folders[] = {"scripts", arguments[1]};
    const skulk_extension *extensions[] = {skulk_stock_bindings(), skulk_plugin()};
    skulk_world_def def = skulk_default_world_def();
    def.level = arguments[2];
    def.script_folders = folders;
    def.script_folder_count = 2;
    def.extensions = extensions;
    def.extension_count = count > 3 ? 2 : 1;

    skulk_world *world;
    skulk_error error;
    if (skulk_world_create(&def, &world, &error) != SKULK_OK) return puts(error.message), 1;
    for (int tick = 0; tick < 10 * SKULK_TICKS_PER_SECOND; tick++)
        skulk_world_step(world);
    uint64_t hash;
    skulk_world_hash(world, &hash);
    printf("%016" PRIx64 "\n", hash);
    skulk_world_destroy(world);
    return 0;
}
