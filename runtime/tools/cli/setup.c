#include "tools/cli/setup.h"

#include "plugin/plugin.h"
#include "skulk/import.h"
#include "skulk/tools.h"
#include "tools/cli/program.h"
#include "tools/cli/stock_files.h"

#include <stdlib.h>
#include <string.h>

/* The stock bindings, and then each plugin once. Returns how many, or 0 on failure. */
static int load_extensions(const options *given, const skulk_extension **extensions,
                           skulk_error *error) {
    int count = 0;
    extensions[count++] = skulk_stock_bindings();
    for (int i = 0; i < given->plugin_count; i++)
        if (!plugin_load(given->plugins[i], extensions, &count, error)) return 0;
    return count;
}

static skulk_status create(const options *given, const char *level, skulk_world **world,
                           skulk_error *error) {
    char stock[SKULK_PATH_ROOM];
    if (!stock_find("scripts", stock, error)) return SKULK_BAD_FILE;
    const char **folders = resize(NULL, 1 + given->script_folder_count, sizeof *folders);
    folders[0] = stock;
    for (int i = 0; i < given->script_folder_count; i++)
        folders[1 + i] = given->script_folders[i];
    const skulk_extension **extensions = resize(NULL, 1 + given->plugin_count, sizeof *extensions);

    skulk_world_def def = skulk_default_world_def();
    def.level = level;
    def.level_text = given->level_text;
    def.importer = skulk_standard_importer();
    def.seed = given->seed;
    def.difficulty = given->difficulty;
    def.script_folders = folders;
    def.script_folder_count = 1 + given->script_folder_count;
    def.extensions = extensions;
    def.extension_count = load_extensions(given, extensions, error);
    def.history_limit = given->history ? SKULK_USUAL_HISTORY : 0;
    skulk_status status = SKULK_BAD_FILE;
    if (def.extension_count > 0)
        status = !level          ? skulk_world_create_empty(&def, world, error)
                 : given->follow ? skulk_world_follow(&def, world, error)
                                 : skulk_world_create(&def, world, error);
    free(extensions);
    free(folders);
    return status;
}

/* Passes a status on, and explains a failure as the fault of an option. */
static skulk_status blame(skulk_status status, const skulk_world *world, const char *option,
                          skulk_error *error) {
    if (status != SKULK_OK) complain(error, "skulk: %s: %s", option, skulk_world_error(world));
    return status;
}

static skulk_status start_bot(skulk_world *world, const char *bot, skulk_error *error) {
    skulk_agent player = skulk_world_player(world);
    if (player.id) return blame(skulk_agent_set_bot(world, player, bot), world, "--bot", error);
    complain(error, "skulk: --bot: the level has no player for the bot to play. Give it a spawn "
                    "for one, or use --populate, which adds one.");
    return SKULK_BAD_ARGUMENT;
}

static skulk_status apply(const options *given, skulk_world *world, skulk_error *error) {
    const skulk_agent everyone = {0};
    for (int i = 0; i < given->setting_count; i++) {
        setting set = given->settings[i];
        skulk_status status = skulk_world_set_param(world, everyone, set.param, set.text);
        if (status == SKULK_OK) continue;
        complain(error, "skulk: --set %.80s=%.80s: %s", set.param, set.text,
                 skulk_world_error(world));
        return status;
    }
    for (int i = 0; i < given->population_count; i++) {
        population add = given->populations[i];
        skulk_status status = skulk_world_populate(world, add.archetype, add.count);
        if (status != SKULK_OK) return blame(status, world, "--populate", error);
    }
    skulk_status status = given->bot ? start_bot(world, given->bot, error) : SKULK_OK;
    if (status != SKULK_OK || !given->record) return status;
    return blame(skulk_world_record(world, given->record), world, "--record", error);
}

static bool is_recorded(const skulk_world *world) {
    int first, last;
    return skulk_world_span(world, &first, &last) && last > first;
}

static skulk_status check_storey(const char *wanted, const skulk_world *world, skulk_error *error) {
    if (!wanted || viewer_find_storey(world, wanted) >= 0) return SKULK_OK;
    complain(error, "skulk: --storey: the level has no storey \"%.80s\". It has", wanted);
    skulk_map map;
    for (int i = 0; skulk_world_storey(world, i, &map); i++) {
        complain(error, "%s %d", i ? "," : "", i + 1);
        if (map.name) complain(error, " (%.40s)", map.name);
    }
    complain(error, ".");
    return SKULK_BAD_ARGUMENT;
}

/* Passes a status on. */
static skulk_status hint_at_scripts(skulk_status status, const options *given, skulk_error *error) {
    if (given->script_folder_count == 0 && strstr(error->message, "there is no archetype") &&
        !strstr(error->message, "Did you mean"))
        complain(error, " For scripts of your own, name their folder with --scripts.");
    return status;
}

skulk_status setup_world(const options *given, const char *level, skulk_world **world,
                         skulk_error *error) {
    *world = NULL;
    error->message[0] = '\0';
    skulk_status status = create(given, level, world, error);
    if (status != SKULK_OK) return hint_at_scripts(status, given, error);
    if (is_recorded(*world) && given->script_folder_count > 0)
        status = blame(skulk_world_use_folders(*world), *world, "--scripts", error);
    if (status == SKULK_OK) status = apply(given, *world, error);
    if (status == SKULK_OK) status = check_storey(given->storey, *world, error);
    if (status != SKULK_OK) {
        skulk_world_destroy(*world);
        *world = NULL;
    }
    return status;
}
