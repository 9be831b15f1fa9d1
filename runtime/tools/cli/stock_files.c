#include "tools/cli/stock_files.h"

#include "tools/cli/program.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool stock_find(const char *name, char path[PATH_MAX], skulk_error *error) {
    if (!skulk_stock_scripts(path, PATH_MAX))
        return complain(error, "skulk: the stock scripts are missing. They belong in "
                               "share/skulk/scripts, under the prefix that holds this program.");
    if (strcmp(name, "scripts") == 0) return true;
    char *last = strrchr(path, '/') + 1;
    int room = (int)(path + PATH_MAX - last);
    if (snprintf(last, (size_t)room, "%s", name) < room && access(path, F_OK) == 0) return true;
    return complain(error, "%s: this part of Skulk is missing. Install it again.", path);
}

bool stock_find_level(const char *name, char path[PATH_MAX]) {
    char level[NAME_MAX];
    struct stat own;
    if (strpbrk(name, "./") || (stat(name, &own) == 0 && !S_ISDIR(own.st_mode))) return false;
    return snprintf(level, sizeof level, "levels/%s.lua", name) < (int)sizeof level &&
           stock_find(level, path, &(skulk_error){""});
}

static int is_native_level(const struct dirent *entry) {
    const char *ending = strchr(entry->d_name, '.');
    return ending && strcmp(ending, ".lua") == 0;
}

void stock_describe_levels(FILE *out) {
    char folder[PATH_MAX];
    struct dirent **levels;
    if (!stock_find("levels", folder, &(skulk_error){""})) return;
    int count = scandir(folder, &levels, is_native_level, alphasort);
    if (count < 0) return;
    fputs("A stock level goes by its name:", out);
    for (int i = 0; i < count; i++) {
        const char *name = levels[i]->d_name;
        fprintf(out, "%s %.*s", i ? "," : "", (int)strcspn(name, "."), name);
        free(levels[i]);
    }
    free(levels);
    fprintf(out, ".\nThey are in %s.\n", folder);
}
