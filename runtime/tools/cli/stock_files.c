#include "tools/cli/stock_files.h"

#include "tools/cli/program.h"
#include "tools/os/listing.h"

#include <string.h>

bool stock_find(const char *name, char path[SKULK_PATH_ROOM], skulk_error *error) {
    if (!skulk_stock_scripts(path, SKULK_PATH_ROOM))
        return complain(error, "skulk: the stock scripts are missing. They belong in "
                               "share/skulk/scripts, under the prefix that holds this program.");
    if (strcmp(name, "scripts") == 0) return true;
    char *last = strrchr(path, '/') + 1;
    int room = (int)(path + SKULK_PATH_ROOM - last);
    if (snprintf(last, (size_t)room, "%s", name) < room &&
        skulk_path_kind_of(path) != SKULK_PATH_NONE)
        return true;
    return complain(error, "%s: this part of Skulk is missing. Install it again.", path);
}

bool stock_find_level(const char *name, char path[SKULK_PATH_ROOM]) {
    char level[SKULK_PATH_ROOM];
    skulk_path_kind own = skulk_path_kind_of(name);
    if (strchr(name, '.') || skulk_path_leaf(name) != name ||
        (own != SKULK_PATH_NONE && own != SKULK_PATH_FOLDER))
        return false;
    return snprintf(level, sizeof level, "levels/%s.lua", name) < (int)sizeof level &&
           stock_find(level, path, &(skulk_error){""});
}

void stock_describe_levels(FILE *out) {
    char folder[SKULK_PATH_ROOM];
    if (!stock_find("levels", folder, &(skulk_error){""})) return;
    folder_names all = folder_names_read(folder);
    fputs("A stock level goes by its name:", out);
    for (int i = 0, shown = 0; i < all.count; i++) {
        int stem = (int)strcspn(all.names[i], ".");
        if (strcmp(all.names[i] + stem, ".lua") == 0)
            fprintf(out, "%s %.*s", shown++ ? "," : "", stem, all.names[i]);
    }
    folder_names_free(&all);
    fprintf(out, ".\nThey are in %s.\n", folder);
}
