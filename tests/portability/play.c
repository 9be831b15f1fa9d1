/* Usage: play FOLDER TICKS LEVEL
 * A game that is built for each platform. It plays a level with a fight in it, and prints the
 * last hash, or else the error. Unless FOLDER is "-", it leaves a recording there, and a save from
 * half way. It reads the level itself, so it works with a Skulk that has no disk. */
#include <skulk/skulk.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static skulk_world *world;

static void must(skulk_status status) {
    if (status == SKULK_OK) return;
    fprintf(stderr, "%s\n", skulk_world_error(world));
    exit(1);
}

static const char *text_of(const char *path) {
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    if (!file) perror(path), exit(1);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* No code page of Windows has all of these letters. */
static const char *output(const char *folder, const char *ending) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/\xC3\xBC\xE5\xA4\x9C.%s", folder, ending);
    return path;
}

static void run(int ticks) {
    while (ticks-- > 0)
        must(skulk_world_step(world));
}

/* As the program's --set damage=0 --populate hunter=4,runner=3 --bot fight. */
static void pick_a_fight(void) {
    must(skulk_world_set_param(world, (skulk_agent){0}, "damage", "0"));
    must(skulk_world_populate(world, "hunter", 4));
    must(skulk_world_populate(world, "runner", 3));
    must(skulk_agent_set_bot(world, skulk_world_player(world), "fight"));
}

static void play(const char *folder, int ticks) {
    bool writing = strcmp(folder, "-") != 0;
    pick_a_fight();
    if (writing) must(skulk_world_record(world, output(folder, "rec")));
    if (writing) must(skulk_world_save_file(world, output(folder, "save")));
    run(ticks / 2);
    if (writing) must(skulk_world_save_file(world, output(folder, "save")));
    run(ticks - ticks / 2);
    must(skulk_world_record(world, NULL));
    uint64_t hash;
    must(skulk_world_hash(world, &hash));
    printf("%016" PRIx64 "\n", hash);
}

int main(int count, char **words) {
    char stock[4096];
    if (count != 4) return fputs("Usage: play FOLDER TICKS LEVEL\n", stderr), 2;
    if (!skulk_stock_scripts(stock, sizeof stock)) return fputs("no stock scripts\n", stderr), 1;
    const char *folders[] = {stock};
    const skulk_extension *extensions[] = {skulk_stock_bindings()};
    skulk_world_def def = skulk_default_world_def();
    def.script_folders = folders;
    def.script_folder_count = 1;
    def.extensions = extensions;
    def.extension_count = 1;
    def.level = words[3];
    def.level_text = text_of(words[3]);
    skulk_error error;
    if (skulk_world_create(&def, &world, &error) == SKULK_OK)
        play(words[1], (int)strtol(words[2], NULL, 10));
    else
        puts(error.message);
    skulk_world_destroy(world);
    return 0;
}
