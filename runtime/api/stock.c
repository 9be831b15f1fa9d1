/* What came with this copy of Skulk: its version and its scripts. */
#include "base/os.h"
#include "script/embedded.h"

#include <stdio.h>
#include <string.h>

/* The Lua module lies deepest, in lib/lua/5.4. */
enum { MOST_LEVELS_BELOW_PREFIX = 3 };

const char *skulk_version(void) {
    return SKULK_VERSION;
}

static bool find_on_disk(char real[SKULK_PATH_ROOM]) {
    char folder[SKULK_PATH_ROOM], guess[SKULK_PATH_ROOM + sizeof "/share/skulk/scripts/"];
    if (!os_own_file(folder)) return false;
    for (int level = 0; level <= MOST_LEVELS_BELOW_PREFIX; level++) {
        char *slash = strrchr(folder, '/');
        if (!slash) break;
        *slash = '\0';
        snprintf(guess, sizeof guess, "%s/share/skulk/scripts/", folder);
        /* A build tree has a link here. It is followed, so that messages name the files to edit. */
        if (os_real_path(guess, real) == 0) return true;
    }
    return false;
}

bool skulk_stock_scripts(char *path, size_t size) {
    char found[SKULK_PATH_ROOM] = EMBEDDED_FOLDER;
    if (!path || size == 0) return false;
    path[0] = '\0';
    if ((!embedded_next(NULL) && !find_on_disk(found)) || strlen(found) >= size) return false;
    memcpy(path, found, strlen(found) + 1);
    return true;
}
