/* Usage: files FOLDER DEEP_FOLDER LOCALE
 * Checks the rules for files on the platform that it is built for, and prints what breaks them.
 * check.lua has filled the folders. LOCALE has a decimal comma, or is empty. */
#include <skulk/skulk.h>

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define SLASH "\\"
#else
#define SLASH "/"
#endif

#define EXPECT(claim) ((claim) ? (void)0 : (void)(faults++, printf("%d: %s\n", __LINE__, #claim)))
#define FOREIGN "\xC3\xBC\xE5\xA4\x9C"

static const char LEVEL[] = "return { map = '.....', spawns = {"
                            "  { archetype = 'hunter', x = 0.5, y = 0.5, facing = 12.5 } } }";
static const char *folder;
static int faults;
static skulk_error error;

static const char *at(const char *leaf) {
    static char paths[4][4096];
    static int next;
    char *path = paths[next++ % 4];
    snprintf(path, sizeof *paths, "%s" SLASH "%s", folder, leaf);
    return path;
}

/* `own_scripts` may be NULL. */
static skulk_world *open_world(const char *level, const char *text, const char *own_scripts) {
    char stock[4096];
    skulk_stock_scripts(stock, sizeof stock);
    const char *folders[] = {stock, own_scripts};
    const skulk_extension *extensions[] = {skulk_stock_bindings()};
    skulk_world_def def = skulk_default_world_def();
    def.level = level;
    def.level_text = text;
    def.script_folders = folders;
    def.script_folder_count = own_scripts ? 2 : 1;
    def.extensions = extensions;
    def.extension_count = 1;
    skulk_world *world;
    skulk_world_create(&def, &world, &error);
    return world;
}

static uint64_t hash_of(skulk_world *world) {
    uint64_t hash = 0;
    skulk_world_hash(world, &hash);
    return hash;
}

static bool saves_and_opens(skulk_world *world, const char *path) {
    skulk_world_step(world);
    if (skulk_world_save_file(world, path) != SKULK_OK) return false;
    skulk_world *again = open_world(path, NULL, NULL);
    bool same = again && hash_of(again) == hash_of(world);
    skulk_world_destroy(again);
    return same;
}

static bool refused(skulk_status status, const skulk_world *world, const char *why) {
    return status == SKULK_BAD_FILE && strstr(skulk_world_error(world), why);
}

static void a_save_replaces_a_save_even_while_it_is_being_read(skulk_world *world) {
    EXPECT(saves_and_opens(world, at("a.save")));
    EXPECT(saves_and_opens(world, at("a.save")));
    FILE *reader = fopen(at("a.save"), "rb");
    EXPECT(reader && saves_and_opens(world, at("a.save")));
    if (reader) fclose(reader);
}

static void nothing_else_is_replaced(skulk_world *world) {
    EXPECT(refused(skulk_world_save_file(world, at("notes.txt")), world, "never overwritten"));
    EXPECT(refused(skulk_world_save_file(world, at("read-only.save")), world, "read-only"));
    EXPECT(refused(skulk_world_save_file(world, folder), world, "it is a folder"));
    EXPECT(refused(skulk_world_save_file(world, at("none/a.save")), world, "No such file"));
}

static void a_recording_keeps_writers_off_but_not_readers(skulk_world *world) {
    skulk_world *rival = open_world("yard", LEVEL, NULL);
    for (int turn = 0; turn < 2; turn++) { /* a new file, and then one that replaces it */
        EXPECT(skulk_world_record(world, at("a.rec")) == SKULK_OK);
        EXPECT(refused(skulk_world_record(rival, at("a.rec")), rival, "something else is writing"));
        skulk_world *reader = open_world(at("a.rec"), NULL, NULL);
        EXPECT(reader);
        skulk_world_destroy(reader);
        EXPECT(skulk_world_record(world, NULL) == SKULK_OK);
    }
    EXPECT(skulk_world_record(rival, at("a.rec")) == SKULK_OK);
    skulk_world_destroy(rival);
}

static void scripts_load_from_any_folder_and_reload(void) {
    skulk_world *world = open_world("yard", LEVEL, at(FOREIGN));
    EXPECT(skulk_world_populate(world, "sentry", 1) == SKULK_OK);
    skulk_world_destroy(world);

    const char *changed = NULL;
    world = open_world("yard", LEVEL, at("mine"));
    FILE *script = fopen(at("mine/archetypes/late.lua"), "w");
    EXPECT(script && fputs("return {\n  extends = 'hunter',\n}\n", script) >= 0);
    if (script) fclose(script);
    EXPECT(skulk_world_reload(world, &changed) == SKULK_OK && changed);
    EXPECT(skulk_world_populate(world, "late", 1) == SKULK_OK);
    skulk_world_destroy(world);
}

static void a_decimal_comma_changes_nothing_and_is_kept(const char *locale) {
    skulk_world *plain = open_world("yard", LEVEL, NULL);
    EXPECT(skulk_world_set_param(plain, (skulk_agent){0}, "patrol.speed", "1.5") == SKULK_OK);
    EXPECT(setlocale(LC_ALL, locale) && *localeconv()->decimal_point == ',');
    skulk_world *local = open_world("yard", LEVEL, NULL);
    EXPECT(skulk_world_set_param(local, (skulk_agent){0}, "patrol.speed", "1.5") == SKULK_OK);
    EXPECT(local && hash_of(local) == hash_of(plain));
    EXPECT(*localeconv()->decimal_point == ',');
    skulk_world_destroy(plain);
    skulk_world_destroy(local);
}

int main(int count, char **words) {
    if (count < 4) return puts("Usage: files FOLDER DEEP_FOLDER LOCALE"), 2;
    folder = words[1];
    skulk_world *world = open_world("yard", LEVEL, NULL);
    if (!world) return puts(error.message), 1;
    a_save_replaces_a_save_even_while_it_is_being_read(world);
    nothing_else_is_replaced(world);
    a_recording_keeps_writers_off_but_not_readers(world);
    scripts_load_from_any_folder_and_reload();
    if (*words[3]) a_decimal_comma_changes_nothing_and_is_kept(words[3]);
    EXPECT(saves_and_opens(world, at("linked.save")));
    folder = words[2];
    EXPECT(saves_and_opens(world, at(FOREIGN ".save")));
    skulk_world_destroy(world);
    if (faults == 0) puts("fine");
    return faults > 0;
}
