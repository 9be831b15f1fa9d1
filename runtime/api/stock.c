/* What came with this copy of Skulk: its version and its scripts. */
#include "skulk/skulk.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The Lua module lies deepest, in lib/lua/5.4. */
enum { MOST_LEVELS_BELOW_PREFIX = 3 };

const char *skulk_version(void) {
    return SKULK_VERSION;
}

/* The program or library that holds this code. Unlike dladdr's answer, the kernel's is absolute and
 * has no links, whatever the file was opened as and wherever the working directory is now. */
static bool find_own_file(char path[PATH_MAX]) {
    FILE *mappings = fopen("/proc/self/maps", "re");
    if (!mappings) return false;
    uintptr_t here = (uintptr_t)find_own_file;
    char line[PATH_MAX + 128];
    const char *file = NULL;
    while (!file && fgets(line, sizeof line, mappings)) {
        char *dash;
        uintptr_t start = strtoull(line, &dash, 16);
        if (*dash == '-' && start <= here && here < strtoull(dash + 1, NULL, 16))
            file = strchr(line, '/');
    }
    fclose(mappings);
    return file && snprintf(path, PATH_MAX, "%s", file) < PATH_MAX;
}

bool skulk_stock_scripts(char *path, size_t size) {
    char folder[PATH_MAX], guess[PATH_MAX + sizeof "/share/skulk/scripts/"], real[PATH_MAX];
    if (!path || size == 0) return false;
    path[0] = '\0';
    if (!find_own_file(folder)) return false;
    for (int level = 0; level <= MOST_LEVELS_BELOW_PREFIX; level++) {
        char *slash = strrchr(folder, '/');
        if (!slash) break;
        *slash = '\0';
        snprintf(guess, sizeof guess, "%s/share/skulk/scripts/", folder);
        /* A build tree has a link here. It is followed, so that messages name the files to edit. */
        if (!realpath(guess, real)) continue;
        if (strlen(real) >= size) return false;
        memcpy(path, real, strlen(real) + 1);
        return true;
    }
    return false;
}
